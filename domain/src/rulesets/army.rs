//! Nations and sides.

use serde::Deserialize;

use super::Pack;
use crate::typed::folded;
use crate::words::{quoted, series};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Side {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Nation {
    pub id: String,
    pub name: String,
    /// The side that it usually fights on.
    pub side: Option<String>,
    /// Other names that people type for it.
    #[serde(default)]
    also: Vec<String>,
}

/// Why some text names no nation or side. `what` is the word "nation" or "side".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    #[error("The {what} is blank. Name one, or leave it out.")]
    Blank { what: &'static str },
    #[error("The {what} is longer than {LONGEST_NAME} characters. Shorten it.")]
    TooLong { what: &'static str },
    #[error("{game} has no {what} {}. Choose {}.", quoted(.text), series(.known, "or"))]
    Unknown { what: &'static str, game: String, text: String, known: Vec<String> },
}

impl Pack {
    /// The id of the nation with this id or one of whose names this is, in any letter case. A pack
    /// that lists no nations takes any text.
    pub fn resolve_nation(&self, text: &str) -> Result<String, NameError> {
        let known = self.nations().iter().map(|nation| (&nation.id, &nation.name)).collect();
        self.resolve("nation", text, known).or_else(|unknown| {
            let is_also = |nation: &&Nation| nation.also.iter().any(|name| spelling(name) == spelling(text));
            self.nations().iter().find(is_also).map(|nation| nation.id.clone()).ok_or(unknown)
        })
    }

    /// As [`Pack::resolve_nation`], for sides.
    pub fn resolve_side(&self, text: &str) -> Result<String, NameError> {
        self.resolve("side", text, self.sides().iter().map(|side| (&side.id, &side.name)).collect())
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

    fn nation(&self, id: &str) -> Option<&Nation> {
        self.nations().iter().find(|nation| nation.id == id)
    }

    fn resolve(
        &self,
        what: &'static str,
        text: &str,
        known: Vec<(&String, &String)>,
    ) -> Result<String, NameError> {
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
        let wanted = spelling(text);
        // An id must stand for itself, even beside another that is spelt much like it.
        let found = (known.iter().find(|(id, _)| *id == text))
            .or_else(|| known.iter().find(|(id, _)| spelling(id) == wanted))
            .or_else(|| known.iter().find(|(_, name)| spelling(name) == wanted));
        match found {
            Some((id, _)) => Ok((*id).clone()),
            None => Err(NameError::Unknown {
                what,
                game: self.name().to_owned(),
                text: text.to_owned(),
                known: known.iter().map(|(_, name)| (*name).clone()).collect(),
            }),
        }
    }
}

/// Makes "West  German", "west-german" and "WEST_GERMAN" alike.
fn spelling(text: &str) -> String {
    folded(&folded(text).replace(['-', '_'], " "))
}
