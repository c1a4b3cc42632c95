//! What captains and staff do within one team match: settle who plays, and whom.

mod moving;

use moving::Moving;
use serde::Deserialize;

use super::Change;
use crate::history::{Deed, MatchDeed, Record, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::scoring::Seat;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::game::Game;
use crate::tournament::match_ups::MatchMaker;
use crate::tournament::matches::Match;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;
use crate::tournament::team_match::TeamMatch;

const STALE: &str = "The match has moved on since you loaded it.";

/// A seat here is a place in a team’s squad, from 1.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum MatchMove {
    /// A captain’s secret choice at this step of the exchange. At the last step, the seat is one of the other team’s.
    Choose { seats: Vec<usize> },
    /// All the games. From staff they stand at once. From a captain they stand once the other sends the same.
    Games { games: Vec<Pair> },
    /// A reserve takes a seat, or two of the squad change seats. A missing player who takes their own is back.
    Field { player: EntryId, seat: usize },
    /// For staff. The player forfeits their game.
    Missing { player: EntryId },
    /// For staff. Takes back a sealed choice, or else the last step, or else the games that were entered.
    Back,
    /// For staff. The team that goes on from a knockout match which has ended level.
    Winner { team: EntryId },
}

/// Who makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Captain(EntryId),
    Staff,
}

impl Change<'_> {
    /// `seen` is the version of the match that the mover saw.
    pub fn move_in_match(
        &mut self,
        id: GameId,
        by: Mover,
        chosen: MatchMove,
        seen: Option<i64>,
        background: &Background,
    ) -> Result<()> {
        self.before.event.check_open()?;
        let before: &TeamMatch = self.before.visible_teams(id, by == Mover::Staff)?;
        let round: &Round = self.before.round(before.round)?;
        let seat: Option<Seat> = match by {
            Mover::Captain(player) => Some(self.before.captains_seat(before, player)?),
            Mover::Staff => None,
        };
        let mut moving: Moving<'_> = Moving::new(self.before, before, seat);
        let Some(did) = moving.apply(chosen, seen)? else { return Ok(()) };
        let (mut after, positions): (TeamMatch, Vec<[usize; 2]>) = moving.finish();
        let maker: MatchMaker<'_> = self.before.match_maker(round);
        if matches!(did, MatchDeed::Fielded | MatchDeed::MarkedMissing) {
            maker.follow_squads(&mut after, before, &mut self.ids);
        } else {
            maker.set_boards(&mut after, &positions, &mut self.ids);
        }
        // A request that changes nothing is never stale, so that one sent twice over bad wifi counts once.
        if after == *before {
            return Ok(());
        }
        check_fresh(seen, before.version, STALE)?;
        self.before.check_reports_kept(before, &after)?;
        if did == MatchDeed::TookBack {
            // A choice that is still on its way was made for the step as it was.
            after.version += 1;
        }
        let own_team: Option<EntryId> =
            self.context.plays_as.and_then(|own| self.before.roster.get(own)?.team());
        if by == Mover::Staff && own_team.is_some_and(|team| before.seat_of(team).is_some()) {
            after.state.details.edited_by_own_player = true;
        }
        after.state.details.pinned |= !round.published && self.before.format_of(round).is_swiss();

        let mut record: Record = record(before, &after, did);
        let earlier: Vec<Round> = self.after.rounds.clone();
        for own in self.after.rounds.iter_mut().flat_map(Round::team_matches_mut).filter(|own| own.id == id) {
            *own = after.clone();
        }
        self.follow_winner(&Match::Teams(before.clone()), &Match::Teams(after), &mut record)?;
        self.conclude_rounds(&earlier, background)?;
        if by != Mover::Staff {
            self.check_nothing_is_lost()?;
            // While a hall of captains is at work, the desk could otherwise never send a repair in time.
            self.after.rounds[round.number as usize - 1].version = round.version;
        }
        if !round.published {
            self.tell_only(&[]);
        } else if !self.before.leads_on(round.number) {
            self.tell_only(&[before.a, before.b]);
        }
        self.record = Some(record);
        Ok(())
    }

    /// A set-up holds the opponent's dice and choices too, so a captain cannot agree to lose it.
    fn check_nothing_is_lost(&self) -> Result<()> {
        if self.effects.losses.is_empty() {
            return Ok(());
        }
        Err(Refusal::forbidden("That game is being set up already. Ask the organiser to change it."))
    }
}

impl Tournament {
    pub fn captains_seat(&self, teams: &TeamMatch, player: EntryId) -> Result<Seat> {
        let team: &Entry = self.team_led_by(player)?;
        teams
            .seat_of(team.id)
            .ok_or_else(|| Refusal::forbidden("You can do that only for your own team’s match."))
    }

    fn check_reports_kept(&self, before: &TeamMatch, after: &TeamMatch) -> Result<()> {
        let is_lost = |game: &&Game| game.has_reports() && after.games.iter().all(|kept| kept.id != game.id);
        let Some(lost) = before.games.iter().find(is_lost) else { return Ok(()) };
        Err(Refusal::conflict(format!(
            "A result has been reported for {}, so that game must stay. Staff can clear it on the game’s page.",
            self.roster.name_game(lost)
        )))
    }
}

/// It never holds a choice: only the games and seats that everyone can see.
fn record(before: &TeamMatch, after: &TeamMatch, did: MatchDeed) -> Record {
    let mut record: Record = Record::new(Deed::Match { a: before.a, b: before.b, round: before.round, did });
    for (from, to) in before.state.squads.concat().into_iter().zip(after.state.squads.concat()) {
        record.note(Subject::field("seat"), Some(Value::Spot(from)), Some(Value::Spot(to)));
    }
    for &table in &before.state.tables {
        let [from, to] = [before, after].map(|teams| {
            let game: &Game = teams.games.iter().find(|game| game.table == table)?;
            Some(Value::Pairing { a: game.a, b: game.b, pinned: false })
        });
        record.note(
            if before.state.details.kind.has_table() {
                Subject::Table(table)
            } else {
                Subject::field("game")
            },
            from,
            to,
        );
    }
    let [from, to] = [before, after].map(|teams| Some(Value::Players(vec![teams.team(teams.state.winner?)])));
    record.note(Subject::GoesThrough, from, to);
    record
}
