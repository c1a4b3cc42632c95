//! Entries that were stored as sentences, before the history had codes.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Act, Actor, Deed, Difference, Logged, Personal, PlayerDeed, Record, Subject, Value};
use crate::ids::{EntryId, HoldsIds, IdKind};

/// Control characters, which nothing that a person types may contain.
const MENTION_MARKS: [char; 2] = ['\u{2}', '\u{3}'];

/// Words, with the players in them picked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prose(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Piece {
    Words(String),
    Player(EntryId),
}

/// An entry in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Worded {
    pub actor: String,
    pub summary: String,
    pub differences: Vec<WordedDifference>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Difference"))]
pub struct WordedDifference {
    pub what: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// How stored sentences, and those in an archive, name a player.
pub fn mention(player: EntryId) -> String {
    format!("{}{player}{}", MENTION_MARKS[0], MENTION_MARKS[1])
}

/// The players whom a history has erased. The first release said so in words.
pub fn erased_players(history: &[Logged]) -> HashSet<EntryId> {
    let erased = |logged: &Logged| match &logged.act.record.deed {
        Deed::Player { player, did: PlayerDeed::Erased } => Some(*player),
        Deed::Earlier(Prose(pieces)) => match &pieces[..] {
            [Piece::Words(words), Piece::Player(player)] if words == "Removed the personal details of " => {
                Some(*player)
            }
            _ => None,
        },
        _ => None,
    };
    history.iter().filter_map(erased).collect()
}

impl Prose {
    fn read(text: &str) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut is_between_marks: bool = false;
        for part in text.split(MENTION_MARKS) {
            match part.parse() {
                Ok(id) if is_between_marks => pieces.push(Piece::Player(EntryId(id))),
                _ if part.is_empty() => {}
                _ => pieces.push(Piece::Words(part.to_owned())),
            }
            is_between_marks = !is_between_marks;
        }
        Self(pieces)
    }

    pub fn naming(&self, name: &dyn Fn(EntryId) -> String) -> String {
        let mut text: String = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Words(words) => text += words,
                Piece::Player(player) => text += &name(*player),
            }
        }
        text
    }

    pub(crate) fn words_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().filter_map(|piece| match piece {
            Piece::Words(words) => Some(words),
            Piece::Player(_) => None,
        })
    }
}

impl HoldsIds for Prose {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        for piece in &mut self.0 {
            if let Piece::Player(player) = piece {
                player.for_each_id(visit);
            }
        }
    }
}

/// The words that are matched here are those of a released format. They stay, whatever the pages now say.
impl From<Worded> for Act {
    fn from(Worded { actor, summary, differences }: Worded) -> Self {
        let actor: Actor = match (actor.as_str(), &Prose::read(&actor).0[..]) {
            (_, [Piece::Player(player)]) => Actor::Player(*player),
            ("A visitor", _) => Actor::Visitor,
            ("A restored backup", _) => Actor::Backup,
            _ => Actor::Staff(actor),
        };
        let mut record: Record = Record::new(Deed::Earlier(Prose::read(&summary)));
        for WordedDifference { what, from, to } in differences {
            let subject: Subject = match what.as_str() {
                "name" => Subject::Personal(Personal::Name),
                "club" => Subject::Personal(Personal::Club),
                "email" => Subject::Personal(Personal::Email),
                "reason" => Subject::Personal(Personal::Reason),
                _ => Subject::Earlier(Prose::read(&what)),
            };
            record.differences.push(Difference { subject, from: from.map(value), to: to.map(value) });
        }
        Self { actor, record }
    }
}

fn value(text: String) -> Value {
    if text.contains(MENTION_MARKS) { Value::Earlier(Prose::read(&text)) } else { Value::Text(text) }
}
