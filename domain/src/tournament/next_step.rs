//! The one thing that an organiser should do next, and whether a draw may go ahead.

use super::round::{Round, RoundStatus};
use super::stages::Stage;
use super::team_match::TeamMatch;
use super::{Tournament, table};
use crate::formats::Format;
use crate::ids::EntryId;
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
    /// A knockout match between teams has ended level.
    NameWinner(&'a TeamMatch),
    /// A league has games to play.
    RunLeague,
    Close,
    /// The event is closed.
    Nothing,
}

impl Tournament {
    pub fn next_step(&self) -> NextStep<'_> {
        if let Some(level) =
            self.level_matches().next().filter(|_| !self.event.closed && self.awaited_round().is_none())
        {
            return NextStep::NameWinner(level);
        }
        match (self.draft(), self.awaited_round()) {
            _ if self.event.closed => NextStep::Nothing,
            (Some(draft), _) => NextStep::Publish(draft),
            (None, Some(round)) => NextStep::CollectResults(round),
            _ if self.unplayed_in_league().is_some() => NextStep::RunLeague,
            _ if self.next_round() > self.planned_rounds() => NextStep::Close,
            _ if !self.has_a_field() => NextStep::AddPlayers,
            _ if self.is_missing_players() => NextStep::SettleAbsentees(self.absentees().len()),
            _ => NextStep::Draw(self.next_round()),
        }
    }

    /// The latest round whose results the event is waiting for. A league waits for none, and a knockout cannot go
    /// on past a postponed game.
    fn awaited_round(&self) -> Option<&Round> {
        self.published().iter().rfind(|round| match self.format_of(round) {
            Format::League(_) => false,
            Format::Knockout(_) if round.number < self.planned_rounds() => {
                round.status() == RoundStatus::Published
            }
            _ => round.is_in_play(),
        })
    }

    /// The first round that stops the event from being closed.
    pub(crate) fn round_to_finish(&self) -> Option<&Round> {
        self.published().iter().find(|round| round.is_in_play() && !self.format_of(round).is_league())
    }

    /// Whether round `number` could come next, whoever is here and whatever results are missing.
    pub(crate) fn check_round_follows(&self, number: u32) -> Result<()> {
        let (next, planned) = (self.next_round(), self.planned_rounds());
        if number == 0 {
            return Err(Refusal::invalid("Rounds are numbered from 1."));
        }
        if number < next {
            return Err(Refusal::conflict(format!("Round {number} has already been drawn.")));
        }
        if number > planned {
            let planned: String = text::count(planned as usize, "round");
            let is_swiss: bool = self.stage_of(number).format.is_swiss();
            let fix: &str =
                if is_swiss { "Add more in its settings first." } else { "Check its format first." };
            return Err(Refusal::conflict(format!(
                "This is round {number}, but the event has {planned}. {fix}"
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
        if let Some(previous) =
            self.rounds.last().filter(|round| round.is_in_play() && !self.format_of(round).is_league())
        {
            let tables: String = table::named(previous.awaited_tables());
            return Err(Refusal::conflict(format!(
                "Round {} has no confirmed result for {tables}. Enter what is missing, or postpone it.",
                previous.number
            )));
        }
        self.check_none_level()?;
        self.check_winners_known()?;
        if self.is_missing_players() {
            let names: String = text::list(self.absentees().iter().map(|player| player.name()));
            return Err(Refusal::conflict(format!(
                "Not checked in: {names}. Close check-in first, and say whether they are absent."
            )));
        }
        if !self.has_a_field() {
            return Err(Refusal::conflict(format!(
                "A round needs two {} at least. Add or reinstate some first.",
                self.entrants().many()
            )));
        }
        Ok(())
    }

    fn check_winners_known(&self) -> Result<()> {
        let rounds: &[Round] = self.rounds_of(self.latest_stage());
        let Some(bracket) = self.bracket(rounds) else { return Ok(()) };
        for (ties, round) in bracket.rounds.iter().zip(rounds) {
            if let Some(tie) = ties.iter().find(|tie| !tie.is_decided) {
                let players = tie.entrants().filter_map(|entry| self.roster.entered_as(entry));
                return Err(Refusal::conflict(format!(
                    "Round {} has no winner yet for {}, and a knockout needs one. On that round’s page, enter the result, give a forfeit, or place whoever has no game.",
                    round.number,
                    text::list(players.map(|player| player.name()))
                )));
            }
        }
        Ok(())
    }

    /// What to ask before the event is closed, if that can be done now and would leave anything unplayed.
    pub fn loss_by_closing(&self) -> Option<String> {
        let unplayed: Vec<String> = self.unplayed();
        if unplayed.is_empty() || self.event.closed || self.round_to_finish().is_some() {
            return None;
        }
        Some(format!("{} Closing makes the standings final as they are now.", unplayed.join(" ")))
    }

    /// What closing the event now would leave unplayed, in sentences.
    pub fn unplayed(&self) -> Vec<String> {
        let mut postponed: Vec<String> = Vec::new();
        for game in self
            .published()
            .iter()
            .flat_map(Round::games)
            .filter(|game| game.reports.postponed && game.at_table().is_some())
        {
            let (a, b) = (self.roster.name(game.a), self.roster.name(game.b));
            postponed.push(format!("{a} v {b} (round {}, table {})", game.round, game.table));
        }
        let mut unplayed: Vec<String> = Vec::from_iter(self.unplayed_in_league());
        if !postponed.is_empty() {
            unplayed.push(format!("Postponed and still without a result: {}.", text::list(postponed)));
        }
        if let Some(last) = self.published().last() {
            let left_out: Vec<EntryId> = self.unpaired(last).iter().map(|player| player.id).collect();
            if !left_out.is_empty() {
                unplayed.push(format!(
                    "Unpaired in round {}: {}.",
                    last.number,
                    self.roster.names(&left_out)
                ));
            }
        }
        let (played, planned) = (self.published().len(), self.planned_rounds() as usize);
        if played < planned {
            unplayed
                .push(format!("Only {played} of the event’s {} took place.", text::count(planned, "round")));
        }
        if self.has_bracket() && self.champion().is_none() {
            unplayed
                .push("Nobody has won the final, so those who are still in are placed by seed.".to_owned());
        }
        unplayed
    }

    /// Whether the latest stage has been played out, and the next is all that there is to draw.
    pub(crate) fn is_between_stages(&self) -> bool {
        let is_over: bool = self.awaited_round().is_none() && self.unplayed_in_league().is_none();
        is_over && self.draft().is_none() && self.stage_of(self.next_round()).number > self.latest_stage()
    }

    fn is_missing_players(&self) -> bool {
        self.event.settings.check_in && !self.absentees().is_empty()
    }

    fn has_a_field(&self) -> bool {
        // A stage with fixtures goes on by walkovers, however many have left.
        let stage: Stage = self.stage_of(self.next_round());
        let is_under_way: bool = !stage.format.is_swiss() && self.lineup(stage.number).is_some();
        is_under_way || self.roster.active().count() >= 2
    }
}

pub(crate) fn still_a_draft(draft: &Round) -> Refusal {
    Refusal::conflict(format!("Round {} is still a draft. Publish or delete it first.", draft.number))
}
