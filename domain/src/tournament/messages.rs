//! What the organiser writes to players.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Entry;
use super::lists::States;
use super::questions::first_missing;
use super::roster::by_name;
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result, require};
use crate::text;

pub(crate) const MOST_MESSAGES: usize = 200;
const LONGEST_SUBJECT: usize = 120;
const LONGEST_TEXT: usize = 5000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    /// The revision that sent it.
    pub id: i64,
    pub sent_at: DateTime<Utc>,
    pub content: Draft,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "NewMessage"))]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub to: Recipients,
    /// Those who are `chosen`. Once it is sent, everyone whom it went to.
    #[serde(default)]
    pub players: Vec<EntryId>,
    pub subject: String,
    /// Plain text. In mail, the player’s private link follows it.
    pub text: String,
    /// Keeps it off the players’ pages.
    #[serde(default)]
    pub mail_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Recipients {
    /// Everyone who has a place, or has dropped after playing.
    Everyone,
    Unpaid,
    /// They have not submitted one, or it was sent back.
    WithoutList,
    /// They have a place, and have not answered some required question.
    Unanswered,
    Waiting,
    Chosen,
}

impl Draft {
    pub fn checked(self) -> Result<Self> {
        let subject: String = text::required_line("subject", &self.subject, LONGEST_SUBJECT)?;
        text::check_visible("subject", &subject)?;
        let text: Option<String> = text::paragraphs("text", Some(&self.text), LONGEST_TEXT)?;
        Ok(Self { subject, text: text.ok_or_else(|| text::missing("text"))?, ..self })
    }
}

impl HoldsIds for Message {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.content.players.for_each_id(visit);
    }
}

impl Tournament {
    /// In the order of their names. Only [`Recipients::Chosen`] goes by `chosen`.
    pub fn recipients(&self, to: Recipients, chosen: &[EntryId], lists: &States) -> Result<Vec<&Entry>> {
        if to != Recipients::Chosen && !chosen.is_empty() {
            return Err(
                Refusal::invalid("Name `players` only in a message to those who are `chosen`.").at("players")
            );
        }
        let everyone = self.roster.players();
        let mut players: Vec<&Entry> = match to {
            Recipients::Everyone => everyone.filter(|player| self.keeps_place(player)).collect(),
            Recipients::Unpaid => everyone.filter(|player| self.is_unpaid(player)).collect(),
            Recipients::WithoutList => {
                self.roster.active_players().filter(|player| lists.lacks_one(player)).collect()
            }
            Recipients::Unanswered => {
                let lacks_one = |player: &&Entry| {
                    first_missing(&player.details.answers, &self.event.settings.questions).is_some()
                };
                self.guests().into_iter().filter(lacks_one).collect()
            }
            Recipients::Waiting => everyone.filter(|player| self.is_waiting(player)).collect(),
            Recipients::Chosen => {
                chosen.iter().map(|id| self.roster.named_player(*id)).collect::<Result<_>>()?
            }
        };
        players.sort_by_key(|player| player.number);
        players.dedup_by_key(|player| player.id);
        Ok(by_name(players))
    }

    /// Its [recipients](Self::recipients), of whom there must be some.
    pub fn readers_of(&self, draft: &Draft, lists: &States) -> Result<Vec<&Entry>> {
        let players: Vec<&Entry> = self.recipients(draft.to, &draft.players, lists)?;
        require(!players.is_empty(), "to", "That is nobody just now. Choose other players.")?;
        Ok(players)
    }

    /// Newest first. A message to everyone is also for those who have been given a place since.
    pub fn messages_for(&self, player: &Entry) -> Vec<&Message> {
        let is_for_them = |Message { content, .. }: &&Message| {
            let is_for_all: bool = content.to == Recipients::Everyone && self.keeps_place(player);
            !content.mail_only && (is_for_all || content.players.contains(&player.id))
        };
        self.messages.iter().rev().filter(is_for_them).collect()
    }

    pub fn message(&self, id: i64) -> Option<&Message> {
        self.messages.iter().find(|message| message.id == id)
    }

    /// By themself, or with their team.
    pub fn is_waiting(&self, player: &Entry) -> bool {
        player.is_waiting() || (player.is_active() && self.roster.entrant_of(player).is_waiting())
    }
}
