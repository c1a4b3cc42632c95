//! Bonus and penalty points, soft scores and awards.

use super::Change;
use crate::history::{Deed, EventDeed, Personal, PlayerDeed, Record, Subject, Value};
use crate::ids::{AdjustmentId, AwardId, EntryId};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::standings::Row;
use crate::text;
use crate::tournament::entry::{Details, Entry};
use crate::tournament::prizes::{Adjustment, MOST_ADJUSTMENTS_EACH, MOST_AWARDS, OwnAward};
use crate::tournament::round::Round;
use crate::tournament::soft_score::SoftScore;

/// One player's painting and sportsmanship, and the version of the player that the sender saw.
pub struct SoftScores {
    pub player: EntryId,
    pub version: Option<i64>,
    pub painting: Option<SoftScore>,
    pub sportsmanship: Option<SoftScore>,
}

impl Change<'_> {
    /// The points count from the round being played, and so shape later draws. For someone who is not in the
    /// stage being played, they count in the last stage that they were in.
    pub fn adjust(&mut self, player: EntryId, points: i32, reason: String) -> Result<()> {
        let row: Option<&Row> =
            self.before.roster.get(player).and_then(|own| self.before.standings_with(own).row(own));
        let is_member: bool = self.before.roster.get(player).is_some_and(|own| !own.is_entrant());
        let stage: u32 = if is_member { self.before.current_stage() } else { row.map_or(1, |row| row.stage) };
        let current: Option<&Round> = self.before.current_round().filter(|round| round.stage == stage);
        let round: u32 = current.or(self.before.published_of(stage).last()).map_or(1, |round| round.number);
        let adjustment: Adjustment = Adjustment { player, stage, round, points, reason }.checked()?;
        text::check_visible("reason", &adjustment.reason)?;
        self.before.event.check_open()?;
        let named: &Entry = self.before.roster.with_place(player)?;
        let name: &str = named.name();
        if row.is_none() {
            return Err(Refusal::invalid(format!(
                "{name} has no place in the standings, so the points would not count."
            )));
        }
        if self.before.adjustments.iter().filter(|(_, earlier)| earlier.player == player).count()
            >= MOST_ADJUSTMENTS_EACH
        {
            return Err(Refusal::invalid(format!(
                "{name} has {MOST_ADJUSTMENTS_EACH} adjustments, which is the limit. Merge some."
            )));
        }
        let mut record: Record = Record::new(Deed::Player { player, did: PlayerDeed::GavePoints(points) });
        record.note(Subject::Personal(Personal::Reason), None, Some(Value::text(&adjustment.reason)));
        if row.is_some_and(|row| row.run().is_some()) {
            self.tell("A knockout’s places do not depend on points, so theirs stays as it is.");
        }
        self.after.adjustments.push((AdjustmentId(self.ids.take()), adjustment));
        self.record = Some(record);
        Ok(())
    }

    pub fn cancel_adjustment(&mut self, id: AdjustmentId) -> Result<()> {
        self.before.event.check_open()?;
        let Some(index) = self.after.adjustments.iter().position(|(own, _)| *own == id) else {
            return Err(Refusal::not_found("Those points have already been taken back."));
        };
        let (_, Adjustment { player, points, reason, .. }) = self.after.adjustments.remove(index);
        let mut record: Record =
            Record::new(Deed::Player { player, did: PlayerDeed::TookBackPoints(points) });
        record.note(Subject::Personal(Personal::Reason), Some(Value::Text(reason)), None);
        self.record = Some(record);
        Ok(())
    }

    /// Saves them all, or none.
    pub fn set_soft_scores(&mut self, scores: Vec<SoftScores>) -> Result<()> {
        self.before.event.check_open()?;
        let mut record: Record = Record::new(EventDeed::EnteredSoftScores);
        for SoftScores { player, version, painting, sportsmanship } in scores {
            let before: &Entry = self.before.roster.named_player(player)?;
            let details: Details = Details { painting, sportsmanship, ..before.details.clone() };
            if details == before.details {
                continue;
            }
            check_fresh(
                version,
                before.version,
                format_args!("The entry of {} has changed since you loaded it.", before.name()),
            )?;
            self.after.roster.put(Entry { details: details.checked(&self.before.pack)?, ..before.clone() });
            for (field, from, to) in [
                ("painting", before.details.painting, painting),
                ("sportsmanship", before.details.sportsmanship, sportsmanship),
            ] {
                let subject: Subject = Subject::FieldOf { player, field: field.to_owned() };
                record.note(subject, from.map(Value::text), to.map(Value::text));
            }
        }
        if !record.differences.is_empty() {
            self.tell_only(&[]);
            self.record = Some(record);
        }
        Ok(())
    }

    pub fn give_award(&mut self, award: OwnAward) -> Result<()> {
        let award: OwnAward = award.checked()?;
        text::check_visible("title", &award.title)?;
        self.before.event.check_open()?;
        let winner: &Entry = self.before.roster.named(award.player)?;
        if !self.before.participants().contains(&winner.id) {
            return Err(Refusal::invalid(format!(
                "{} did not take part, so cannot win an award.",
                winner.name()
            )));
        }
        if self.before.own_awards.len() >= MOST_AWARDS {
            return Err(Refusal::invalid(format!(
                "An event can have {MOST_AWARDS} awards of your own. Remove one first."
            )));
        }
        let mut record: Record = Record::new(Deed::Player { player: winner.id, did: PlayerDeed::GaveAward });
        record.note(Subject::field("title"), None, Some(Value::text(&award.title)));
        self.after.own_awards.push((AwardId(self.ids.take()), award));
        self.record = Some(record);
        Ok(())
    }

    pub fn remove_award(&mut self, id: AwardId) -> Result<()> {
        self.before.event.check_open()?;
        let Some(index) = self.after.own_awards.iter().position(|(own, _)| *own == id) else {
            return Err(Refusal::not_found("That award has already been removed."));
        };
        let (_, OwnAward { title, player }) = self.after.own_awards.remove(index);
        let mut record: Record = Record::new(Deed::Player { player, did: PlayerDeed::TookAward });
        record.note(Subject::field("title"), Some(Value::Text(title)), None);
        self.record = Some(record);
        Ok(())
    }
}
