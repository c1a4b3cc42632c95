//! The one thing that an organiser should do next, and whether a draw may go ahead.

use super::ids::PlayerId;
use super::round::Round;
use super::snapshot::Snapshot;
use super::text;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub enum NextStep<'a> {
    AddPlayers,
    /// Check-in is open, and this many have not come.
    SettleAbsentees(usize),
    Draw(u32),
    Publish(&'a Round),
    CollectResults(&'a Round),
    Close,
    /// The event is closed.
    Nothing,
}

impl Snapshot {
    pub fn next_step(&self) -> NextStep<'_> {
        let awaiting = self.published().iter().rfind(|round| round.is_in_play());
        match (self.draft(), awaiting) {
            _ if self.event.closed => NextStep::Nothing,
            (Some(draft), _) => NextStep::Publish(draft),
            (None, Some(round)) => NextStep::CollectResults(round),
            _ if self.next_round() > self.event.settings.rounds => NextStep::Close,
            _ if !self.has_a_field() => NextStep::AddPlayers,
            _ if self.is_missing_players() => NextStep::SettleAbsentees(self.absentees().len()),
            _ => NextStep::Draw(self.next_round()),
        }
    }

    pub fn check_can_make_round(&self, number: u32) -> Result<()> {
        let (next, planned) = (self.next_round(), self.event.settings.rounds);
        let previous = self.rounds.last();
        let awaited: Vec<u32> =
            previous.iter().flat_map(|round| round.awaited()).map(|game| game.table).collect();
        let refusal = if number == 0 {
            return Err(Error::invalid("Rounds are numbered from 1."));
        } else if number < next {
            format!("Round {number} has already been drawn.")
        } else if number > planned {
            format!(
                "The event has {}. Add another in its settings first.",
                text::count(planned as usize, "round")
            )
        } else if let Some(draft) = self.draft() {
            format!("Round {} is still a draft. Publish or delete it first.", draft.number)
        } else if number > next {
            format!("Round {next} comes first.")
        } else if !awaited.is_empty() {
            let tables = if awaited.len() == 1 { "table" } else { "tables" };
            format!(
                "Round {} has no confirmed result for {tables} {}. Enter what is missing, or postpone it.",
                number - 1,
                text::list(awaited)
            )
        } else if self.is_missing_players() {
            let names = text::list(self.absentees().iter().map(|player| player.name()));
            format!("Not checked in: {names}. Close check-in first, and say whether they are absent.")
        } else if !self.has_a_field() {
            "A round needs two players at least. Add or reinstate some first.".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::conflict(refusal))
    }

    /// What closing the event now would leave unplayed, in sentences. Empty if nothing.
    pub fn unplayed(&self) -> Vec<String> {
        let mut postponed: Vec<String> = Vec::new();
        for game in
            self.published().iter().flat_map(|round| &round.games).filter(|game| game.reports.postponed)
        {
            let (a, b) = (self.roster.name(game.a), self.roster.name(game.b));
            postponed.push(format!("{a} v {b} (round {}, table {})", game.round, game.table));
        }
        let mut unplayed: Vec<String> = Vec::new();
        if !postponed.is_empty() {
            unplayed.push(format!("Postponed and still without a result: {}.", text::list(postponed)));
        }
        if let Some(last) = self.published().last() {
            let left_out: Vec<PlayerId> = self.unpaired(last).iter().map(|player| player.id).collect();
            if !left_out.is_empty() {
                unplayed.push(format!(
                    "Unpaired in round {}: {}.",
                    last.number,
                    self.roster.names(&left_out)
                ));
            }
        }
        let (played, planned) = (self.published().len(), self.event.settings.rounds as usize);
        if played < planned {
            unplayed
                .push(format!("Only {played} of the event’s {} took place.", text::count(planned, "round")));
        }
        unplayed
    }

    fn is_missing_players(&self) -> bool {
        self.event.settings.check_in && !self.absentees().is_empty()
    }

    fn has_a_field(&self) -> bool {
        self.roster.all().iter().filter(|player| player.is_active()).count() >= 2
    }
}
