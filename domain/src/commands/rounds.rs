//! Publishing, unpublishing and deleting rounds.

use super::Change;
use crate::formats::Format;
use crate::history::{Deed, Record, RoundDeed, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::tournament::Tournament;
use crate::tournament::game::Game;
use crate::tournament::round::Round;
use crate::tournament::scenario::{Background, SetUps};

/// A round, and the version of it that the caller saw.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub number: u32,
    pub version: Option<i64>,
}

impl Target {
    pub fn find(self, tournament: &Tournament) -> Result<&Round> {
        let round: &Round = tournament.round(self.number)?;
        check_fresh(
            self.version,
            round.version,
            format_args!("Round {} has changed since you loaded it.", self.number),
        )?;
        Ok(round)
    }

    /// The latest round, or if this is the first round of the latest stage and that is a league, all of its rounds.
    fn find_latest(self, tournament: &Tournament) -> Result<&[Round]> {
        let (round, last): (&Round, u32) = (self.find(tournament)?, tournament.next_round() - 1);
        let is_league: bool =
            tournament.format_of(round).is_league() && round.stage == tournament.latest_stage();
        if is_league && round.lineup.is_none() {
            let first: u32 = tournament.stage_of(round.number).first_round;
            return Err(Refusal::conflict(format!(
                "A league’s rounds stand or go together. Unpublish or delete round {first} to take back all of them."
            )));
        }
        if last != round.number && !is_league {
            return Err(Refusal::conflict(format!(
                "Round {last} was drawn after round {}. Delete it first.",
                round.number
            )));
        }
        Ok(&tournament.rounds[round.number as usize - 1..])
    }
}

impl Tournament {
    /// Whether no other round stands in the way of unpublishing or deleting it. For a league, that takes all its rounds.
    pub fn can_take_back(&self, round: &Round) -> bool {
        Target { number: round.number, version: None }.find_latest(self).is_ok()
    }
}

impl Change<'_> {
    pub fn publish(&mut self, target: Target, background: &Background) -> Result<()> {
        self.before.event.check_open()?;
        let draft: &Round = self.before.round(target.number)?;
        if draft.published {
            return Ok(());
        }
        check_fresh(target.version, draft.version, "The draft has changed since you loaded it.")?;
        if let Some(stranded) = self.before.stranded(draft).first() {
            return Err(Refusal::conflict(format!(
                "{} Fix that, or draw the round again, and then publish.",
                stranded.description
            )));
        }
        if draft.placed().is_empty() {
            return Err(Refusal::conflict("The draft has no games yet. Pair some players first."));
        }
        let format: Format = self.before.format_of(draft);
        if let Some(player) = self.before.unpaired(draft).first().filter(|_| format.knockout().is_some()) {
            let name: &str = player.name();
            return Err(Refusal::conflict(format!(
                "{name} is in the knockout, but has no game. Pair them, or draw the round again, and then publish."
            )));
        }
        let mut round: Round = Round { published: true, ..draft.clone() };
        round.bench.retain(|(player, _)| self.before.roster.with_place(*player).is_ok());
        self.hand_out_to_all(&round, background)?;
        self.put_round(round);

        let did: RoundDeed =
            if format.is_league() { RoundDeed::PublishedLeague } else { RoundDeed::Published };
        let mut record: Record = Record::new(Deed::Round { number: target.number, did });
        if format.round_robin().is_some() {
            self.complete_round_robin(&mut record, background)?;
        } else {
            self.after.check_stage(draft.stage)?;
        }
        self.close_doors(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// Takes in anyone whom the lineup of the first stage lacks, gives a league all its games, and checks the stage.
    pub(super) fn complete_round_robin(
        &mut self,
        record: &mut Record,
        background: &Background,
    ) -> Result<()> {
        let earlier: Vec<Round> = self.after.rounds.clone();
        let latecomers: Vec<EntryId> = self.after.latecomers().iter().map(|player| player.id).collect();
        self.join(&latecomers, record);
        if !self.after.league().is_empty() {
            self.after.fill_league(&mut self.ids);
        }
        let mut background: Background = background.clone();
        background.set_ups.extend(self.effects.set_ups.clone());
        self.conclude_rounds(&earlier, &background)
    }

    /// A league goes back to the draft of its first round. `set_ups` are those from that round on.
    pub fn unpublish(&mut self, target: Target, set_ups: &SetUps) -> Result<()> {
        self.before.event.check_open()?;
        let [round, later @ ..] = target.find_latest(self.before)? else { return Ok(()) };
        if !round.published {
            return Ok(());
        }
        if let Some(played) = [round].into_iter().chain(later).find(|round| round.has_results()) {
            return Err(Refusal::conflict(format!(
                "Round {} has results. Clear them first, or repair its games.",
                played.number
            )));
        }
        self.note_losses(&later.iter().flat_map(Round::games).collect::<Vec<&Game>>(), set_ups);
        self.note_lost_points(later);
        self.note_lost_rounds(later);
        let mut draft: Round = Round { published: false, ..round.clone() };
        for game in draft.games_mut().filter(|game| game.reports.postponed) {
            game.reports.postponed = false;
            let place: String = game
                .at_table()
                .map_or_else(|| self.before.roster.name_game(game), |table| format!("at table {table}"));
            self.tell(format!("The game {place} is no longer postponed."));
        }
        self.after.rounds.truncate(round.number as usize);
        self.put_round(draft);
        let did: RoundDeed =
            if later.is_empty() { RoundDeed::Unpublished } else { RoundDeed::UnpublishedLeague };
        self.record = Some(Record::new(Deed::Round { number: round.number, did }));
        Ok(())
    }

    /// The history keeps every result that goes with the round. `set_ups` are those from that round on.
    pub fn delete_round(&mut self, target: Target, with_results: bool, set_ups: &SetUps) -> Result<()> {
        self.before.event.check_open()?;
        let rounds: &[Round] = target.find_latest(self.before)?;
        if let Some(played) = rounds.iter().find(|round| round.has_results() && !with_results) {
            return Err(Refusal::conflict(format!(
                "Round {} has results, which would be deleted with it. Confirm that you mean to (in the API, ?force=true).",
                played.number
            )));
        }
        let games: Vec<&Game> = rounds.iter().flat_map(Round::games).collect();
        if !with_results {
            self.note_losses(&games, set_ups);
            self.note_lost_points(rounds);
            self.note_lost_rounds(rounds);
            if rounds.len() > 1 {
                self.effects
                    .losses
                    .push(format!("All {} rounds of the league will be deleted.", rounds.len()));
            }
        }
        self.after.rounds.truncate(target.number as usize - 1);
        self.keep_adjustments();
        self.after.event.hall.clock.take_if(|clock| clock.round >= target.number);

        let did: RoundDeed = if rounds.len() > 1 { RoundDeed::DeletedLeague } else { RoundDeed::Deleted };
        let mut record: Record = Record::new(Deed::Round { number: target.number, did });
        for (player, why) in rounds.iter().flat_map(|round| &round.bench) {
            record.note(Subject::Player(*player), Some(Value::Bench(*why)), None);
        }
        for game in games {
            let result: Option<Value> = game.reports.outcome().map(|outcome| Value::outcome(game, outcome));
            record.note(Subject::Game { a: game.a, b: game.b }, result, None);
        }
        self.record = Some(record);
        Ok(())
    }

    /// A bonus or penalty always counts, so one whose stage is no longer played goes to the stage before.
    fn keep_adjustments(&mut self) {
        let (stage, round): (u32, u32) = (self.after.current_stage(), self.after.coming_round() - 1);
        let mut players: Vec<EntryId> = Vec::new();
        for (_, adjustment) in self.after.adjustments.iter_mut().filter(|(_, one)| one.stage > stage) {
            (adjustment.stage, adjustment.round) = (stage, round);
            if !players.contains(&adjustment.player) {
                players.push(adjustment.player);
            }
        }
        if !players.is_empty() {
            let (names, stage) =
                (self.after.roster.names(&players), self.after.event.settings.stage_phrase(stage));
            self.tell(format!("The bonus and penalty points of {names} now count in {stage}."));
        }
    }

    /// Adds the next round, or replaces an earlier one, as a new version.
    pub(super) fn put_round(&mut self, mut round: Round) {
        round.version = self.after.event.revision;
        round.bench.sort_by_key(|(player, _)| *player);
        match self.after.rounds.iter_mut().find(|earlier| earlier.number == round.number) {
            Some(earlier) => *earlier = round,
            None => self.after.rounds.push(round),
        }
    }
}
