//! Changing an event's settings, and ending it.

use super::Change;
use crate::history::{EventDeed, Record};
use crate::lists::Overrides;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::rulesets::Pack;
use crate::text;
use crate::tournament::event::Settings;
use crate::tournament::{Tournament, lists};

const STALE: &str = "The event has changed since you loaded it.";

/// For settings that name another ruleset.
pub struct NewRuleset {
    pub pack: Pack,
    /// As they are now.
    pub list_settings: lists::Settings,
}

impl Change<'_> {
    /// `seen` is the version of the event that the settings were made from.
    pub fn change_settings(
        &mut self,
        settings: Settings,
        seen: Option<i64>,
        ruleset: Option<NewRuleset>,
    ) -> Result<()> {
        let before: &Settings = &self.before.event.settings;
        self.before.event.check_open()?;
        check_fresh(seen, self.before.event.version, STALE)?;
        let settings: Settings =
            settings.checked(ruleset.as_ref().map_or(&self.before.pack, |new| &new.pack))?;
        settings.check_sensible(before)?;
        if settings == *before {
            return Ok(());
        }
        if settings.rounds < before.rounds {
            check_rounds_unused(self.before, settings.rounds)?;
        }
        if let Some(count) = settings.pairing.tables
            && settings.pairing.tables != before.pairing.tables
            && let Some(arranged) = self.before.game_arranged_at(|table| table > count)
        {
            return Err(Refusal::conflict(format!(
                "It is arranged that {arranged}. Cancel that to have fewer tables."
            )));
        }
        if let Some(ruleset) = ruleset {
            self.change_ruleset(ruleset)?;
        }

        let mut record: Record = Record::new(EventDeed::ChangedSettings);
        record.compare_settings(before, &settings);
        if settings.check_in && !before.check_in {
            self.start_check_in_afresh(&mut record);
        }
        self.after.event.settings = settings;
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// Ends the event: its standings are final, and nothing in it changes until it is reopened.
    pub fn close(&mut self, seen: Option<i64>) -> Result<()> {
        if let Some(round) = self.before.published().iter().find(|round| round.is_in_play()) {
            return Err(Refusal::conflict(format!(
                "Round {} still waits for a result (table {}). Enter it, or postpone the game, and then close the event.",
                round.number,
                text::list(round.awaited().map(|game| game.table))
            )));
        }
        self.set_closed(true, seen)
    }

    pub fn reopen(&mut self, seen: Option<i64>) -> Result<()> {
        self.set_closed(false, seen)
    }

    fn set_closed(&mut self, closed: bool, seen: Option<i64>) -> Result<()> {
        if self.before.event.closed == closed {
            return Ok(());
        }
        check_fresh(seen, self.before.event.version, STALE)?;
        self.after.event.closed = closed;
        self.record = Some(Record::new(if closed { EventDeed::Closed } else { EventDeed::Reopened }));
        Ok(())
    }

    fn change_ruleset(&mut self, NewRuleset { pack, list_settings }: NewRuleset) -> Result<()> {
        if !self.before.roster.all().is_empty() || !self.before.plans.is_empty() {
            let refusal: &str =
                "The game cannot change once there are players or scenarios. Create a new event.";
            return Err(Refusal::conflict(refusal).at("ruleset"));
        }
        self.after.pack = pack;
        // One game's prices, budgets and limits mean nothing in another, and would keep every list from being checked.
        if list_settings.overrides != Overrides::default() {
            let loss: &str = "The event’s own prices, budgets and limits for lists are for its present game, and will be removed.";
            self.effects.losses.push(loss.to_owned());
            self.effects.list_settings =
                Some(lists::Settings { overrides: Overrides::default(), ..list_settings });
        }
        Ok(())
    }
}

fn check_rounds_unused(tournament: &Tournament, rounds: u32) -> Result<()> {
    let drawn: usize = tournament.rounds.len();
    if drawn > rounds as usize {
        let refusal: String = format!("Round {drawn} has been drawn. Delete it to have fewer rounds.");
        return Err(Refusal::conflict(refusal).at("rounds"));
    }
    if let Some((_, beyond)) = tournament.arrangements.iter().find(|(_, one)| one.round() > Some(rounds)) {
        let arranged: String = beyond.in_words(&tournament.roster);
        let refusal: String = format!("It is arranged that {arranged}. Cancel that to have fewer rounds.");
        return Err(Refusal::conflict(refusal).at("rounds"));
    }
    Ok(())
}
