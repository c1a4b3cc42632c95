//! Correcting a knockout game after later rounds have been drawn from it.

use super::Change;
use super::results::{LoneGame, Ruling, Seen};
use crate::history::{Record, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result};
use crate::scoring::{Seat, Winner};
use crate::tournament::edit::Edit;
use crate::tournament::game::Game;
use crate::tournament::matches::Match;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;

impl Change<'_> {
    /// A ruling on a game that [leads on](LoneGame::leads_on), or by staff who play in a team. A new winner takes
    /// the old one's place in the later rounds, unless the old one has played on.
    pub fn rule(&mut self, id: GameId, ruling: Ruling, seen: Seen, background: &Background) -> Result<Game> {
        let lone: LoneGame = self.before.lone_game(id)?;
        // Any game of their team's match is their own.
        let team_of = |player: EntryId| self.before.roster.get(player)?.team();
        let own_team: Option<EntryId> = self.context.plays_as.and_then(team_of);
        let team_mate: Option<EntryId> = [lone.game.a, lone.game.b]
            .into_iter()
            .find(|player| own_team.is_some() && team_of(*player) == own_team);
        let (game, record) =
            lone.rule(&self.before.event, ruling, seen, team_mate.or(self.context.plays_as))?;
        let Some(mut record) = record else { return Ok(game) };
        for own in self.after.rounds.iter_mut().flat_map(Round::games_mut).filter(|own| own.id == id) {
            // Its versions rise when the change is finished.
            *own = Game { version: own.version, staff_version: own.staff_version, ..game.clone() };
        }
        let earlier: Vec<Round> = self.after.rounds.clone();
        let [before, after] =
            [self.before, &self.after].map(|own| own.round(game.round).ok()?.match_with(id).cloned());
        if let Some((before, after)) = before.zip(after) {
            self.follow_winner(&before, &after, &mut record)?;
        }
        self.conclude_rounds(&earlier, background)?;
        self.record = Some(record);
        Ok(game)
    }

    /// For a match that has been corrected. It does nothing unless a later round was drawn from that.
    pub(super) fn follow_winner(&mut self, before: &Match, after: &Match, record: &mut Record) -> Result<()> {
        let [was, is] = [before, after].map(|met| self.after.winner_of(met).and_then(Winner::seat));
        match (self.before.seat_that_went_on(before), is) {
            (Some(went_on), Some(winner)) if went_on != winner => {
                self.send_on(after.round(), after.entrant(winner), after.entrant(went_on), record)
            }
            (Some(went_on), None) if was.is_some() => self.check_can_clear(after, went_on),
            _ => Ok(()),
        }
    }

    fn send_on(&mut self, after: u32, winner: EntryId, loser: EntryId, record: &mut Record) -> Result<()> {
        self.tell(self.before.check_can_replace(after, loser, winner)?);
        for index in after as usize..self.after.rounds.len() {
            let round: &Round = &self.after.rounds[index];
            if round.placed().contains(&loser) {
                let swap: Edit = Edit::Swap { a: loser, b: winner };
                self.after.rounds[index] = swap.applied_to_games(&self.after, round, &mut self.ids)?;
            }
        }
        let [from, to] = [loser, winner].map(|player| Value::Players(vec![player]));
        record.note(Subject::GoesThrough, Some(from), Some(to));

        let (here, gone): (Vec<EntryId>, Vec<EntryId>) =
            [winner, loser].into_iter().partition(|id| self.before.roster.is_active(*id));
        self.settle_walkovers(&gone, &here, record);
        Ok(())
    }

    fn check_can_clear(&self, met: &Match, went_on: Seat) -> Result<()> {
        self.before.check_not_played_on(met.round(), met.entrant(went_on))?;
        // With no winner, nothing would say which of the two is in the final.
        if self.before.round(met.round() + 1)?.placed().contains(&met.entrant(went_on.other())) {
            return Err(Refusal::conflict(
                "The final and the game for third place were drawn from this result. Correct it, or delete their round first.",
            ));
        }
        Ok(())
    }
}
