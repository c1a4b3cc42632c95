//! The round clock, announcements, and the address on the hall's paper.

use super::Change;
use crate::history::{EventDeed, Record, Subject, Value};
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::hall::{Announcement, ClockMove, LONGEST_ANNOUNCEMENT, MOST_ANNOUNCEMENTS};

impl Change<'_> {
    pub fn move_clock(&mut self, step: ClockMove) -> Result<()> {
        self.before.event.check_open()?;
        let Some(round) = self.before.in_play() else {
            return Err(Refusal::conflict("No round is being played. Publish one first."));
        };
        self.after.event.hall.clock = step.apply(self.before.clock(), round.number, self.context.now)?;
        self.record = Some(Record::new(EventDeed::MovedClock(step)));
        Ok(())
    }

    pub fn announce(&mut self, typed: &str) -> Result<()> {
        let text: String = text::required_line("announcement", typed, LONGEST_ANNOUNCEMENT)?;
        self.before.event.check_open()?;
        let announcements: &mut Vec<Announcement> = &mut self.after.event.hall.announcements;
        if announcements.iter().any(|earlier| earlier.text == text) {
            return Ok(());
        }
        if announcements.len() >= MOST_ANNOUNCEMENTS {
            return Err(Refusal::invalid(format!(
                "There can be {MOST_ANNOUNCEMENTS} announcements at a time. Take one down first."
            )));
        }
        announcements.insert(0, Announcement { id: self.after.event.revision, text: text.clone() });
        let mut record: Record = Record::new(EventDeed::Announced);
        record.note(Subject::field("text"), None, Some(Value::Text(text)));
        self.record = Some(record);
        Ok(())
    }

    /// Works in a closed event too.
    pub fn take_down(&mut self, announcement: i64) -> Result<()> {
        let announcements: &mut Vec<Announcement> = &mut self.after.event.hall.announcements;
        if let Some(index) = announcements.iter().position(|one| one.id == announcement) {
            let mut record: Record = Record::new(EventDeed::TookDownAnnouncement);
            record.note(Subject::field("text"), Some(Value::Text(announcements.remove(index).text)), None);
            self.record = Some(record);
        }
        Ok(())
    }

    /// Remembers the address in printed links, so that the desk can notice when it stops being right. Works in a
    /// closed event too.
    pub fn note_printed(&mut self, origin: String) -> Result<()> {
        let earlier: Option<String> = self.after.event.hall.printed_origin.replace(origin.clone());
        if earlier.as_ref() != Some(&origin) {
            let mut record: Record = Record::new(EventDeed::PrintedLinks);
            record.note(Subject::field("address"), earlier.map(Value::Text), Some(Value::Text(origin)));
            self.record = Some(record);
            self.tell_only(&[]);
        }
        Ok(())
    }
}
