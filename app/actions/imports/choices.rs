//! What the organiser says about a table that could be read in more than one way.

use adjutant_domain::rulesets::Pack;

use crate::error::{Error, Result};
use crate::files::table::{identity, quoted};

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
    pub meanings: Vec<Meaning>,
}

/// What a nation or side that the game does not know stands for.
#[derive(Clone)]
pub struct Meaning {
    pub part: ArmyPart,
    pub typed: String,
    /// `None` to leave it out.
    pub id: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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

    pub(super) fn check(self, pack: &Pack, text: &str) -> Result<()> {
        let resolved = match self {
            Self::Nation => pack.resolve_nation(text),
            Self::Side => pack.resolve_side(text),
        };
        resolved.map(drop).map_err(Error::invalid)
    }
}

impl Choices {
    /// What to take a nation or side in the file for.
    pub(super) fn meaning_of(&self, part: ArmyPart, typed: &str) -> Option<String> {
        match self.meanings.iter().find(|it| it.part == part && identity(&it.typed) == identity(typed)) {
            Some(meaning) => meaning.id.clone(),
            None => Some(typed.to_owned()),
        }
    }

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
            if id != "ignored" && self.columns[..index].contains(id) {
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
