//! Correcting a knockout game after later rounds have been drawn from it.

use super::Change;
use super::results::{LoneGame, Ruling, Seen};
use crate::history::{Record, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result};
use crate::scoring::Seat;
use crate::tournament::edit::Edit;
use crate::tournament::game::Game;
use crate::tournament::round::Round;
use crate::tournament::scenario::Background;

impl Change<'_> {
    /// A ruling on a game that [leads on](LoneGame::leads_on). A new winner takes the old one's place in the later
    /// rounds, unless the old one has played on.
    pub fn rule(&mut self, id: GameId, ruling: Ruling, seen: Seen, background: &Background) -> Result<Game> {
        let lone: LoneGame = self.before.lone_game(id)?;
        let (game, record) = lone.rule(&self.before.event, ruling, seen, self.context.plays_as)?;
        let Some(mut record) = record else { return Ok(game) };
        for own in self.after.rounds.iter_mut().flat_map(Round::games_mut).filter(|own| own.id == id) {
            // Its versions rise when the change is finished.
            *own = Game { version: own.version, staff_version: own.staff_version, ..game.clone() };
        }
        let earlier: Vec<Round> = self.after.rounds.clone();
        match (self.before.seat_that_went_on(&game), game.winner()) {
            (Some(went_on), Some(winner)) if went_on != winner => {
                self.send_on(game.round, game.player(winner), game.player(went_on), &mut record)?;
            }
            (Some(went_on), None) if lone.game.winner().is_some() => self.check_can_clear(&game, went_on)?,
            _ => {}
        }
        self.conclude_rounds(&earlier, background)?;
        self.record = Some(record);
        Ok(game)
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

    fn check_can_clear(&self, game: &Game, went_on: Seat) -> Result<()> {
        self.before.check_not_played_on(game.round, game.player(went_on))?;
        // With no winner, nothing would say which of the two is in the final.
        if self.before.round(game.round + 1)?.placed().contains(&game.player(went_on.other())) {
            return Err(Refusal::conflict(
                "The final and the game for third place were drawn from this result. Correct it, or delete their round first.",
            ));
        }
        Ok(())
    }
}
