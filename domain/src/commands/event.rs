//! Changing an event's settings, and ending it.

use super::Change;
use crate::formats::Format;
use crate::formats::swiss::Swiss;
use crate::history::{EventDeed, Record, Subject, Value};
use crate::lists::Overrides;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::rulesets::Pack;
use crate::text;
use crate::tournament::event::Settings;
use crate::tournament::handouts::{Handout, Handouts};
use crate::tournament::league::Progress;
use crate::tournament::round::Round;
use crate::tournament::stages::Stage;
use crate::tournament::{Tournament, lists};

pub(super) const STALE: &str = "The event has changed since you loaded it.";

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
        let settings: Settings = settings
            .following(before)?
            .checked(ruleset.as_ref().map_or(&self.before.pack, |new| &new.pack))?;
        settings.check_sensible(before)?;
        if settings == *before {
            return Ok(());
        }
        check_stages_kept(self.before, &settings)?;
        self.regroup(&settings)?;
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
        self.follow_questions(&settings);
        self.follow_fee(&settings);
        self.score_again(&settings, &mut record)?;
        self.after.event.settings = settings;
        self.check_arrangements_kept()?;
        self.check_winners_kept()?;
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// With `None`, it is removed. The caller keeps the file itself.
    pub fn set_handout(&mut self, handout: Handout, sha256: Option<String>) -> Result<()> {
        self.before.event.check_open()?;
        let handouts: &mut Handouts = &mut self.after.event.handouts;
        let (kept, deed): (&mut Option<String>, EventDeed) = match handout {
            Handout::Logo => (&mut handouts.logo, EventDeed::ChangedLogo),
            Handout::PlayersPack => (&mut handouts.players_pack, EventDeed::ChangedPlayersPack),
        };
        if *kept != sha256 {
            *kept = sha256;
            self.record = Some(Record::new(deed));
        }
        Ok(())
    }

    /// Ends the event: its standings are final, and nothing in it changes until it is reopened.
    pub fn close(&mut self, seen: Option<i64>) -> Result<()> {
        if let Some(round) = self.before.round_to_finish() {
            return Err(Refusal::conflict(format!(
                "Round {} still waits for a result (table {}). Enter it, or postpone the game, and then close the event.",
                round.number,
                text::list(round.awaited_tables())
            )));
        }
        self.before.check_none_level()?;
        self.set_closed(true, seen)?;
        let progress: Progress = self.before.league_progress(self.before.league());
        if let Some(record) = self.record.as_mut().filter(|_| progress.settled < progress.games) {
            record.note(Subject::NeverPlayed, None, Some(Value::Games(progress.games - progress.settled)));
            self.effects.losses.extend(self.before.loss_by_closing());
        }
        Ok(())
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

    /// An arrangement must not lose its round, or find that it is no longer a Swiss one.
    fn check_arrangements_kept(&self) -> Result<()> {
        if self.after.event.settings.formats() == self.before.event.settings.formats() {
            return Ok(());
        }
        let [was, is] = [self.before, &self.after].map(Tournament::stages);
        let is_swiss = |stages: &[Stage], round: u32| {
            stages.iter().any(|stage| stage.format.is_swiss() && stage.has(round))
        };
        for (_, arrangement) in &self.before.arrangements {
            if arrangement.round().is_some_and(|round| is_swiss(&was, round) && !is_swiss(&is, round)) {
                let arranged: String = arrangement.in_words(&self.before.roster);
                let refusal: String =
                    format!("It is arranged that {arranged}. Cancel that to have fewer rounds.");
                return Err(Refusal::conflict(refusal).at("rounds"));
            }
        }
        Ok(())
    }

    fn change_ruleset(&mut self, NewRuleset { pack, list_settings }: NewRuleset) -> Result<()> {
        if !self.before.roster.all().is_empty() || !self.before.plans.is_empty() {
            let refusal: &str =
                "The game cannot change once there are players or scenarios. Create a new event.";
            return Err(Refusal::conflict(refusal).at("ruleset"));
        }
        self.after.pack = pack;
        if !self.before.maps.is_empty() {
            self.effects
                .losses
                .push("The tables’ maps are for the event’s present game, and will be removed.".to_owned());
            self.after.maps.clear();
        }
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

/// A stage is settled once it is drawn. Only a Swiss stage that is still being played can change its length.
fn check_stages_kept(tournament: &Tournament, settings: &Settings) -> Result<()> {
    let (was, is) = (tournament.event.settings.formats(), settings.formats());
    for (index, format) in was.iter().enumerate() {
        let stage: u32 = index as u32 + 1;
        let drawn: &[Round] = tournament.rounds_of(stage);
        let (Some(first), Some(last)) = (drawn.first(), drawn.last()) else { break };
        match (format, is.get(index)) {
            (_, Some(same)) if same == format => {}
            (Format::Swiss(old), Some(Format::Swiss(new)))
                if Swiss { rounds: new.rounds, ..*old } == *new && stage == tournament.latest_stage() =>
            {
                if drawn.len() > new.rounds as usize {
                    let refusal: String =
                        format!("Round {} has been drawn. Delete it to have fewer rounds.", last.number);
                    return Err(Refusal::conflict(refusal).at("rounds"));
                }
            }
            _ => {
                let name: String = tournament.event.settings.stage_name(stage);
                let fix: String = match tournament.published_of(stage) {
                    [] => format!("Delete the draft of round {} first.", first.number),
                    _ => "Only the stages that are still to come can.".to_owned(),
                };
                let refusal: String =
                    format!("Stage {stage}, “{name}”, has been drawn, so it can no longer change. {fix}");
                return Err(Refusal::conflict(refusal).at("stages"));
            }
        }
    }
    Ok(())
}
