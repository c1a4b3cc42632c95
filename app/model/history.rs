//! Who changed what, from what to what.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ids::PlayerId;
use super::player::Player;
use super::round::Game;
use super::text;

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "HistoryEntry")]
pub struct Entry {
    pub revision: i64,
    #[serde(rename = "at")]
    pub made_at: DateTime<Utc>,
    pub actor: String,
    #[serde(flatten)]
    pub record: Record,
}

/// What one change did. Players appear in it as [`mention`]s, so that it follows a change of name.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
#[schemars(rename = "Change")]
pub struct Record {
    pub summary: String,
    #[serde(rename = "changes")]
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Difference {
    pub what: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// Control characters, which nothing that a person types may contain.
const MENTION_MARKS: [char; 2] = ['\u{2}', '\u{3}'];

pub fn mention(player: PlayerId) -> String {
    format!("{}{player}{}", MENTION_MARKS[0], MENTION_MARKS[1])
}

/// "Ada, Ben and Cat", in mentions.
pub fn mentions(players: &[Player]) -> String {
    text::list(players.iter().map(|player| mention(player.id)))
}

impl Entry {
    /// Replaces every mention of a player.
    #[must_use]
    pub fn naming(mut self, name: impl Fn(PlayerId) -> String) -> Self {
        let differences = self.record.differences.iter_mut();
        let texts = differences.flat_map(|d| [Some(&mut d.what), d.from.as_mut(), d.to.as_mut()]).flatten();
        for text in texts.chain([&mut self.actor, &mut self.record.summary]) {
            let parts = text.split(MENTION_MARKS).enumerate();
            *text = parts
                .map(|(index, part)| match part.parse() {
                    Ok(id) if index % 2 == 1 => name(PlayerId(id)),
                    _ => part.to_owned(),
                })
                .collect();
        }
        self
    }
}

impl Record {
    pub fn new(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), differences: Vec::new() }
    }

    /// Adds a difference, if there is one.
    #[must_use]
    pub fn with(mut self, what: impl Into<String>, from: Option<String>, to: Option<String>) -> Self {
        if from != to {
            self.differences.push(Difference { what: what.into(), from, to });
        }
        self
    }

    /// Adds a line that names the players, if there are any.
    #[must_use]
    pub fn listing(self, what: &str, players: &[Player]) -> Self {
        self.with(what, None, (!players.is_empty()).then(|| mentions(players)))
    }

    /// Adds a difference for each field in which two versions of a record differ.
    #[must_use]
    pub fn comparing<T: Serialize>(mut self, before: &T, after: &T) -> Self {
        let mut fields: BTreeMap<String, [Option<String>; 2]> = BTreeMap::new();
        for (index, record) in [before, after].into_iter().enumerate() {
            let value = serde_json::to_value(record).unwrap_or_default();
            for_each_leaf("", &value, &mut |path, text| fields.entry(path).or_default()[index] = Some(text));
        }
        for (what, [from, to]) in fields {
            self = self.with(what, from, to);
        }
        self
    }
}

fn for_each_leaf(path: &str, value: &Value, visit: &mut impl FnMut(String, String)) {
    let below = |step: &str| format!("{path} {}", step.replace('_', " ")).trim().to_owned();
    match value {
        Value::Null => {}
        Value::Bool(on) => visit(path.to_owned(), if *on { "yes" } else { "no" }.to_owned()),
        Value::Number(number) => visit(path.to_owned(), number.to_string()),
        Value::String(text) => visit(path.to_owned(), text.clone()),
        Value::Array(items) => {
            items
                .iter()
                .zip(1_u32..)
                .for_each(|(item, n)| for_each_leaf(&below(&n.to_string()), item, visit));
        }
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, _)| *name != "id")
            .for_each(|(name, field)| for_each_leaf(&below(name), field, visit)),
    }
}

/// "Ada v Ben", in mentions.
pub fn opponents(game: &Game) -> String {
    format!("{} v {}", mention(game.a), mention(game.b))
}
