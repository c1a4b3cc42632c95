//! Making a draft: by the draw, or by hand.
//!
//! A draw can take longer than an event should be locked for. So it is [worked out](Order::work_out) first, and
//! [stands](Change::take_draw) if nothing that it was made from has changed since.

use std::collections::HashSet;

use serde::Deserialize;

use super::Change;
use super::rounds::Target;
use crate::history::{Deed, Record, RoundDeed, Subject};
use crate::ids::EntryId;
use crate::pairing::Draw;
use crate::refusal::{Refusal, Result};
use crate::tournament::Tournament;
use crate::tournament::by_hand::Named;
use crate::tournament::draw::{DrawPlan, Pair};
use crate::tournament::intake::Intake;
use crate::tournament::match_ups::MatchMaker;
use crate::tournament::matches::Match;
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::SetUps;

/// What the organiser asks of the draw.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub round: Wanted,
    /// Overrides the event's setting for this round.
    pub opposite_sides: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    New(u32),
    /// A draft, around its pinned games.
    Again(Target),
}

/// A match as the organiser names it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NamedMatch {
    pub a: EntryId,
    pub b: EntryId,
    /// Between two teams, who plays whom. Without them, that is settled as the event says.
    pub games: Option<Vec<Pair>>,
}

impl From<Pair> for NamedMatch {
    fn from(Pair { a, b }: Pair) -> Self {
        Self { a, b, games: None }
    }
}

/// A draw that has yet to be taken.
pub struct Drawn {
    order: Order,
    revision: i64,
    plan: DrawPlan,
    draw: Option<Draw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    NewPlaces,
    SamePlaces,
    /// The tournament has moved on, so the draw must be worked out again.
    Overtaken,
}

impl Order {
    /// This can take many seconds.
    pub fn work_out(self, tournament: &Tournament) -> Result<Drawn> {
        let plan: DrawPlan = self.plan(tournament)?;
        Ok(Drawn { order: self, revision: tournament.event.revision, draw: plan.draw()?, plan })
    }

    fn plan(self, tournament: &Tournament) -> Result<DrawPlan> {
        tournament.event.check_open()?;
        let mut draft: Round = match self.round {
            Wanted::New(number) => {
                tournament.check_can_make_round(number)?;
                tournament.blank_round(number)
            }
            Wanted::Again(target) => target.find(tournament)?.clone(),
        };
        if draft.published {
            return Err(Refusal::conflict(
                "A published round is not drawn again. Repair its games, or unpublish it first.",
            ));
        }
        draft.opposite_sides = self.opposite_sides.unwrap_or(draft.opposite_sides);
        tournament.plan_draw(draft)
    }
}

impl Change<'_> {
    /// `set_ups` are those of the draft, if there is one.
    pub fn take_draw(&mut self, drawn: Drawn, set_ups: &SetUps) -> Result<Taken> {
        let Drawn { order, revision, plan, draw } = drawn;
        if revision != self.before.event.revision && order.plan(self.before)? != plan {
            return Ok(Taken::Overtaken);
        }
        let round: Round = self.before.drawn(plan, draw, &mut self.ids);
        let Some(before) = self.before.draft() else {
            self.save_draft(round, RoundDeed::Drew)?;
            return Ok(Taken::NewPlaces);
        };
        let taken: Taken = if round.has_same_places(before) { Taken::SamePlaces } else { Taken::NewPlaces };
        if round != *before {
            self.note_losses(&before.games_undone_by(&round), set_ups);
            self.note_lost_exchanges(before, &round);
            if before.lineup.as_ref().is_some_and(|lineup| lineup.by_hand) {
                self.effects
                    .losses
                    .push("The seeds and groups that you have changed will be worked out afresh.".to_owned());
            }
            self.save_draft(round, RoundDeed::DrewAgain)?;
        }
        Ok(taken)
    }

    /// A draft with the organiser's own games and byes.
    pub fn make_round(
        &mut self,
        number: u32,
        opposite_sides: Option<bool>,
        matches: &[NamedMatch],
        byes: &[EntryId],
    ) -> Result<()> {
        self.before.event.check_open()?;
        self.before.check_can_make_round(number)?;
        let mut named: HashSet<EntryId> = HashSet::new();
        let games: Vec<Pair> = matches.iter().map(|met| Pair { a: met.a, b: met.b }).collect();
        for id in games.iter().flat_map(|game| [game.a, game.b]).chain(byes.iter().copied()) {
            let name: &str = self.before.roster.playing(id)?.name();
            if !named.insert(id) {
                return Err(Refusal::invalid(format!(
                    "{name} is in the round twice. Name each {} once.",
                    self.before.entrants().one()
                )));
            }
        }
        let mut round: Round = self.before.blank_round(number);
        round.opposite_sides = opposite_sides.unwrap_or(round.opposite_sides);
        if self.before.settles_lineup(&round) {
            self.before
                .line_up(&mut round, &Named { players: named, pairs: games.clone(), ..Named::default() });
        }
        round.matches = self.before.seated(&round, &games, &mut self.ids);
        self.name_games(&mut round, matches)?;
        round.sort_by_table();
        round.bench = byes.iter().map(|player| (*player, Benched::AwardedBye)).collect();
        if self.before.format_of(&round).round_robin().is_some() && !byes.is_empty() {
            return Err(Refusal::invalid("A round robin has no byes. Leave out whoever rests."));
        }
        self.before.check_only_members(&round)?;
        self.before.add_bracket_byes(&mut round);
        for game in round.games_mut() {
            game.mark_edit_by(self.context.plays_as);
        }
        self.save_draft(round, RoundDeed::MadeByHand)
    }

    /// The round's matches must still be in the order in which they were `named`.
    fn name_games(&mut self, round: &mut Round, named: &[NamedMatch]) -> Result<()> {
        let maker: MatchMaker<'_> = self.before.match_maker(round);
        for (met, games) in
            round.matches.iter_mut().zip(named).filter_map(|(met, named)| Some((met, named.games.as_ref()?)))
        {
            let Match::Teams(teams) = met else {
                return Err(Refusal::invalid("In this event a match is one game. Leave out its `games`."));
            };
            let positions: Vec<[usize; 2]> = self.before.positions_for(teams, games)?;
            teams.state.boards.clear();
            maker.set_boards(teams, &positions, &mut self.ids);
        }
        Ok(())
    }

    fn save_draft(&mut self, round: Round, did: RoundDeed) -> Result<()> {
        let mut record: Record = Record::new(Deed::Round { number: round.number, did });
        if let Some(lineup) = &round.lineup {
            record.compare_lineups(self.before.lineup(round.stage), lineup);
        }
        if round.lineup.is_some() && round.basis.is_some() {
            let intake: Intake<'_> = self.before.intake(round.stage);
            let passed_over: Vec<EntryId> = intake.passed_over.iter().map(|player| player.id).collect();
            record.note_players(Subject::PassedOver, &passed_over);
            intake.level.iter().for_each(|tie| record.note_players(Subject::SettledBySeed, tie));
        }
        if self.before.draft().is_none()
            && let Some(unplayed) = self.before.unplayed_in_league()
        {
            self.effects
                .losses
                .push(format!("{unplayed} The next stage is drawn from the standings as they are now."));
        }
        let stage: u32 = round.stage;
        self.put_round(round);
        self.after.check_stage(stage)?;
        self.tell_only(&[]);
        self.record = Some(record);
        Ok(())
    }
}
