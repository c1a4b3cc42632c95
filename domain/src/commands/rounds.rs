//! Publishing, unpublishing and deleting rounds.

use super::Change;
use crate::history::{Deed, Record, RoundDeed, Subject, Value};
use crate::ids::PlayerId;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::scoring::Seat;
use crate::tournament::Tournament;
use crate::tournament::game::Game;
use crate::tournament::round::{Benched, Round};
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

    fn find_latest(self, tournament: &Tournament) -> Result<&Round> {
        let (round, last): (&Round, u32) = (self.find(tournament)?, tournament.next_round() - 1);
        if last != round.number {
            return Err(Refusal::conflict(format!(
                "Round {last} was drawn after round {}. Delete it first.",
                round.number
            )));
        }
        Ok(round)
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
        let mut round: Round = Round { published: true, ..draft.clone() };
        round.bench.retain(|(player, _)| self.before.roster.with_place(*player).is_ok());
        self.hand_out_to_all(&round, background)?;
        self.put_round(round);

        let mut record: Record =
            Record::new(Deed::Round { number: target.number, did: RoundDeed::Published });
        self.close_doors(&mut record);
        self.record = Some(record);
        Ok(())
    }

    pub fn unpublish(&mut self, target: Target) -> Result<()> {
        self.before.event.check_open()?;
        let round: &Round = target.find_latest(self.before)?;
        if !round.published {
            return Ok(());
        }
        if round.has_results() {
            return Err(Refusal::conflict(format!(
                "Round {} has results. Clear them first, or repair its games.",
                round.number
            )));
        }
        let mut draft: Round = Round { published: false, ..round.clone() };
        for game in draft.games_mut().filter(|game| game.reports.postponed) {
            game.reports.postponed = false;
            self.tell(format!("The game at table {} is no longer postponed.", game.table));
        }
        self.put_round(draft);
        self.record = Some(Record::new(Deed::Round { number: round.number, did: RoundDeed::Unpublished }));
        Ok(())
    }

    /// The history keeps every result that goes with the round. `set_ups` are those of its games.
    pub fn delete_round(&mut self, target: Target, with_results: bool, set_ups: &SetUps) -> Result<()> {
        self.before.event.check_open()?;
        let round: &Round = target.find_latest(self.before)?;
        if round.has_results() && !with_results {
            return Err(Refusal::conflict(format!(
                "Round {} has results, which would be deleted with it. Confirm that you mean to (in the API, ?force=true).",
                round.number
            )));
        }
        if !with_results {
            self.note_losses(&round.games().collect::<Vec<&Game>>(), set_ups);
            self.note_lost_points(round);
        }
        self.after.rounds.pop();
        self.after.event.hall.clock.take_if(|clock| clock.round == round.number);

        let mut record: Record = Record::new(Deed::Round { number: round.number, did: RoundDeed::Deleted });
        for (player, why) in &round.bench {
            record.note(Subject::Player(*player), Some(Value::Bench(*why)), None);
        }
        for game in round.games() {
            let result: Option<Value> = game.reports.outcome().map(|outcome| Value::outcome(game, outcome));
            record.note(Subject::Game { a: game.a, b: game.b }, result, None);
        }
        self.record = Some(record);
        Ok(())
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

    /// Notes what their players have entered for games that are ended, or given to other players.
    pub(super) fn note_losses(&mut self, undone: &[&Game], set_ups: &SetUps) {
        let unsettled: Vec<&Game> =
            undone.iter().copied().filter(|game| game.reports.confirmed.is_none()).collect();
        for game in &unsettled {
            for seat in Seat::BOTH.into_iter().filter(|seat| game.reports.claim(*seat).is_some()) {
                let name: &str = self.before.roster.name(game.player(seat));
                let loss: String = format!(
                    "{name} has reported a result for table {}, and that report will be discarded.",
                    game.table
                );
                self.effects.losses.push(loss);
            }
        }
        self.note_lost_set_ups(&unsettled, set_ups);
        if !self.effects.losses.is_empty() {
            self.tell("What the players had entered for the changed games is discarded.");
        }
    }

    fn note_lost_points(&mut self, round: &Round) {
        let ruled =
            round.bench.iter().filter(|(_, why)| matches!(why, Benched::ForfeitWin | Benched::Credit { .. }));
        let ruled: Vec<PlayerId> = ruled.map(|(player, _)| *player).collect();
        if round.published && !ruled.is_empty() {
            let names: String = self.before.roster.names(&ruled);
            self.effects
                .losses
                .push(format!("{names} will lose the points that were awarded in this round."));
        }
    }
}
