//! Writing to players. It works in a closed event too.

use chrono::{SubsecRound, TimeDelta};

use super::{Change, Mail};
use crate::history::{EventDeed, Record};
use crate::refusal::{Refusal, Result};
use crate::tournament::entry::Entry;
use crate::tournament::lists::States;
use crate::tournament::messages::{Draft, MOST_MESSAGES, Message};

/// The same words to the same players within this time, with no other change between, are one message sent twice.
const REPEAT_WITHIN: TimeDelta = TimeDelta::minutes(10);

impl Change<'_> {
    /// Returns its id.
    pub fn send_message(&mut self, draft: Draft, lists: &States) -> Result<i64> {
        let mut content: Draft = draft.checked()?;
        let players: Vec<&Entry> = self.before.readers_of(&content, lists)?;
        content.players = players.iter().map(|player| player.id).collect();
        let is_repeat = |last: &&Message| {
            last.content == content
                && last.id == self.before.event.revision
                && self.context.now - last.sent_at < REPEAT_WITHIN
        };
        if let Some(last) = self.before.messages.last().filter(is_repeat) {
            return Ok(last.id);
        }
        if self.before.messages.len() >= MOST_MESSAGES {
            return Err(Refusal::conflict(format!(
                "An event keeps {MOST_MESSAGES} messages. Remove an old one first."
            )));
        }
        let id: i64 = self.after.event.revision;
        for player in &players {
            self.mail(player.id, Mail::Message(id));
        }
        self.record = Some(Record::new(EventDeed::SentMessage(players.len())));
        self.after.messages.push(Message { id, sent_at: self.context.now.trunc_subsecs(0), content });
        Ok(id)
    }

    /// One that has gone already is no fault.
    pub fn remove_message(&mut self, id: i64) -> Result<()> {
        if self.before.message(id).is_some() {
            self.after.messages.retain(|message| message.id != id);
            self.record = Some(Record::new(EventDeed::RemovedMessage));
        }
        Ok(())
    }
}
