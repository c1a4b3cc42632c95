//! Factions and sides. Packs and the API call every faction a nation, and pages use the game's own word.

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::text::{LONGEST_NAME, in_sentence, joined, plain};
use crate::typed::{folded, squashed};
use crate::words::{quoted, series};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub id: String,
    pub name: String,
    /// Other names that people type for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Faction"))]
#[serde(deny_unknown_fields)]
pub struct Nation {
    pub id: String,
    pub name: String,
    /// The side that it usually fights on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// The best player of each group has an award.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Other names that people type for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
}

/// A side or a nation, as the history tells of it.
pub(crate) struct Described {
    /// It outlasts a new name.
    pub(crate) key: String,
    /// "side", or the game's word for a nation.
    pub(crate) kind: String,
    /// All that the pack says of it.
    pub(crate) words: String,
}

/// Why some text names no nation or side. `what` is the word for that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    #[error("The {what} is blank. Name one, or leave it out.")]
    Blank { what: String },
    #[error("The {what} is longer than {LONGEST_NAME} characters. Shorten it.")]
    TooLong { what: String },
    #[error("{game} has no {what} {}. Choose {}.", quoted(.text), series(.known, "or"))]
    Unknown { what: String, game: String, text: String, known: Vec<String> },
}

impl Pack {
    /// What the game calls a faction, with a capital: "Nation", "Race".
    pub fn faction_word(&self) -> &str {
        self.data.faction_word.as_deref().unwrap_or(if self.nations().is_empty() { "Army" } else { "Nation" })
    }

    /// The id of the nation with this id or one of whose names this is, however it is spelt. A pack
    /// that lists no nations takes any text.
    pub fn resolve_nation(&self, text: &str) -> Result<String, NameError> {
        let known = self.nations().iter().map(|nation| Known {
            id: &nation.id,
            name: &nation.name,
            also: &nation.also,
        });
        self.resolve(in_sentence(self.faction_word()), text, &known.collect::<Vec<Known<'_>>>())
    }

    /// As [`Pack::resolve_nation`], for sides.
    pub fn resolve_side(&self, text: &str) -> Result<String, NameError> {
        let known =
            self.sides().iter().map(|side| Known { id: &side.id, name: &side.name, also: &side.also });
        self.resolve("side".to_owned(), text, &known.collect::<Vec<Known<'_>>>())
    }

    /// Whether the game lists its nations, and this id is not among them.
    pub fn is_unlisted(&self, id: &str) -> bool {
        !self.nations().is_empty() && self.nation(id).is_none()
    }

    /// The side that an army fights on: the one it states, or else its nation's usual one.
    pub fn side_of(&self, nation: Option<&str>, side: Option<&str>) -> Option<String> {
        side.map(str::to_owned).or_else(|| self.nation(nation?)?.side.clone())
    }

    /// The name to show for a nation. Text that is no id stands for itself.
    pub fn nation_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.nation(id).map_or(id, |nation| &nation.name)
    }

    /// The name to show for a side. Text that is no id stands for itself.
    pub fn side_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.sides().iter().find(|side| side.id == id).map_or(id, |side| &side.name)
    }

    /// Each side, and then each nation.
    pub(crate) fn describe_factions(&self) -> Vec<Described> {
        let also = |names: &[String]| {
            if names.is_empty() { String::new() } else { format!("also {}", names.join(", ")) }
        };
        let mut all: Vec<Described> = Vec::new();
        for side in self.sides() {
            let words: String = joined(&[&side.name, &also(&side.also)]);
            all.push(Described { key: format!("side {}", side.id), kind: "side".to_owned(), words });
        }
        for Nation { id, name, side, group, also: names } in self.nations() {
            let side: &str = side.as_deref().map_or("", |side| self.side_name(side));
            let words: String = joined(&[name, side, group.as_deref().unwrap_or_default(), &also(names)]);
            all.push(Described { key: id.clone(), kind: in_sentence(self.faction_word()), words });
        }
        all
    }

    pub fn nation(&self, id: &str) -> Option<&Nation> {
        self.nations().iter().find(|nation| nation.id == id)
    }

    fn resolve(&self, what: String, text: &str, known: &[Known<'_>]) -> Result<String, NameError> {
        let text = text.trim();
        if text.is_empty() {
            return Err(NameError::Blank { what });
        }
        if text.chars().count() > LONGEST_NAME {
            return Err(NameError::TooLong { what });
        }
        if known.is_empty() {
            return Ok(text.to_owned());
        }
        // An id must stand for itself, even beside another that is spelt much like it.
        let exact: Option<&Known<'_>> = known.iter().find(|each| each.id == text);
        match exact.or_else(|| spelt_as(known, text, spelling)).or_else(|| spelt_as(known, text, letters)) {
            Some(found) => Ok(found.id.to_owned()),
            None => Err(NameError::Unknown {
                what,
                game: self.name().to_owned(),
                text: text.to_owned(),
                known: known.iter().map(|each| each.name.to_owned()).collect(),
            }),
        }
    }
}

/// A nation or a side.
struct Known<'a> {
    id: &'a str,
    name: &'a str,
    also: &'a [String],
}

fn spelt_as<'a>(known: &'a [Known<'a>], text: &str, fold: fn(&str) -> String) -> Option<&'a Known<'a>> {
    let wanted: String = Some(fold(text)).filter(|wanted| !wanted.is_empty())?;
    let by_id: Option<&Known<'a>> = known.iter().find(|each| fold(each.id) == wanted);
    by_id
        .or_else(|| known.iter().find(|each| fold(each.name) == wanted))
        .or_else(|| known.iter().find(|each| each.also.iter().any(|name| fold(name) == wanted)))
}

/// Makes "West  German", "west-german" and "WEST_GERMAN" alike.
pub(super) fn spelling(text: &str) -> String {
    folded(&folded(text).replace(['-', '_'], " "))
}

/// Makes "Tau" and "T’au" alike, and "Votann" and "Vótann".
fn letters(text: &str) -> String {
    squashed(&plain(&text.replace('&', " and ")))
}
