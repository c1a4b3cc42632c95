//! The one thing that an organiser should do next, and whether a draw may go ahead.

use super::round::Round;
use super::{Tournament, table};
use crate::ids::PlayerId;
use crate::refusal::{Refusal, Result};
use crate::text;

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

impl Tournament {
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

    /// Whether round `number` could come next, whoever is here and whatever results are missing.
    pub(crate) fn check_round_follows(&self, number: u32) -> Result<()> {
        let (next, planned) = (self.next_round(), self.event.settings.rounds);
        if number == 0 {
            return Err(Refusal::invalid("Rounds are numbered from 1."));
        }
        if number < next {
            return Err(Refusal::conflict(format!("Round {number} has already been drawn.")));
        }
        if number > planned {
            let planned: String = text::count(planned as usize, "round");
            return Err(Refusal::conflict(format!(
                "This is round {number}, but the event has {planned}. Add more in its settings first."
            )));
        }
        if let Some(draft) = self.draft() {
            return Err(still_a_draft(draft));
        }
        if number > next {
            return Err(Refusal::conflict(format!(
                "Round {next} comes first. Add it before round {number}."
            )));
        }
        Ok(())
    }

    pub fn check_can_make_round(&self, number: u32) -> Result<()> {
        self.check_round_follows(number)?;
        if let Some(previous) = self.rounds.last().filter(|round| round.is_in_play()) {
            let tables: String = table::named(previous.awaited().map(|game| game.table).collect());
            return Err(Refusal::conflict(format!(
                "Round {} has no confirmed result for {tables}. Enter what is missing, or postpone it.",
                previous.number
            )));
        }
        if self.is_missing_players() {
            let names: String = text::list(self.absentees().iter().map(|player| player.name()));
            return Err(Refusal::conflict(format!(
                "Not checked in: {names}. Close check-in first, and say whether they are absent."
            )));
        }
        if !self.has_a_field() {
            return Err(Refusal::conflict(
                "A round needs two players at least. Add or reinstate some first.",
            ));
        }
        Ok(())
    }

    /// What to ask before the event is closed, if that can be done now and would leave anything unplayed.
    pub fn loss_by_closing(&self) -> Option<String> {
        let unplayed: Vec<String> = self.unplayed();
        if unplayed.is_empty() || self.event.closed || self.published().iter().any(Round::is_in_play) {
            return None;
        }
        Some(format!("{} Closing makes the standings final as they are now.", unplayed.join(" ")))
    }

    /// What closing the event now would leave unplayed, in sentences.
    pub fn unplayed(&self) -> Vec<String> {
        let mut postponed: Vec<String> = Vec::new();
        for game in self.published().iter().flat_map(Round::games).filter(|game| game.reports.postponed) {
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
        self.roster.active().count() >= 2
    }
}

pub(crate) fn still_a_draft(draft: &Round) -> Refusal {
    Refusal::conflict(format!("Round {} is still a draft. Publish or delete it first.", draft.number))
}
