//! What the organiser says about a table that could be read in more than one way.

use std::collections::HashMap;

use adjutant_domain::rulesets::{NameError, Pack};

use crate::error::{Error, Result};
use crate::files::spreadsheet::{IGNORED, identity, quoted};

/// Whatever is not given is read from the table, or refused if the table leaves it open.
#[derive(Clone, Default)]
pub struct Choices {
    /// 0 if the table has no headings.
    pub heading_row: Option<usize>,
    /// The id of what each column holds.
    pub columns: Vec<String>,
    /// For a sheet of one round.
    pub round: Option<u32>,
    /// Whether results may name someone who is not in the event yet.
    pub add_players: bool,
    /// Whether an exported roster's new players keep the status and ticks that they had in its event.
    pub keep_ticks: bool,
    pub meanings: Meanings,
}

/// What the nations and sides that the game does not know stand for: an id, or `None` to leave one blank.
#[derive(Clone, Default)]
pub struct Meanings(HashMap<(ArmyPart, String), Option<String>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArmyPart {
    Nation,
    Side,
}

impl ArmyPart {
    pub const BOTH: [Self; 2] = [Self::Nation, Self::Side];

    pub fn word(self) -> &'static str {
        match self {
            Self::Nation => "nation",
            Self::Side => "side",
        }
    }

    pub(super) fn is_unknown(self, pack: &Pack, text: &str) -> bool {
        let resolved = match self {
            Self::Nation => pack.resolve_nation(text),
            Self::Side => pack.resolve_side(text),
        };
        matches!(resolved, Err(NameError::Unknown { .. }))
    }
}

impl Meanings {
    pub fn insert(&mut self, part: ArmyPart, typed: &str, id: Option<&str>) {
        self.0.insert((part, identity(typed)), id.map(str::to_owned));
    }

    pub fn get(&self, part: ArmyPart, typed: &str) -> Option<&Option<String>> {
        self.0.get(&(part, identity(typed)))
    }
}

impl Choices {
    /// One of the `known` roles for each column, or `None` if none were chosen.
    pub(super) fn roles<R: Copy>(&self, width: usize, known: &[(String, R)]) -> Result<Option<Vec<R>>> {
        if self.columns.is_empty() {
            return Ok(None);
        }
        if self.columns.len() != width {
            let given = self.columns.len();
            return Err(Error::invalid(format!(
                "The file has {width} columns, but {given} were described. Say what each one holds."
            )));
        }
        let mut roles = Vec::new();
        for (index, id) in self.columns.iter().enumerate() {
            let Some((_, role)) = known.iter().find(|(other, _)| other == id) else {
                let ids: Vec<&str> = known.iter().map(|(id, _)| id.as_str()).collect();
                let (id, ids) = (quoted(id), ids.join(", "));
                return Err(Error::invalid(format!("A column cannot hold {id}. Choose one of: {ids}.")));
            };
            if id != IGNORED && self.columns[..index].contains(id) {
                return Err(Error::invalid(format!(
                    "More than one column is set to {}. Keep one.",
                    quoted(id)
                )));
            }
            roles.push(*role);
        }
        Ok(Some(roles))
    }
}
