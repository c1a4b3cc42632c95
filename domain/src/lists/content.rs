//! What a list holds, whatever its game.

use serde::{Deserialize, Serialize};

use super::{Content, ListError, bounds};

const LONGEST_FILE_NAME: usize = 255;

/// A file whose bytes are kept elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub name: String,
    /// The SHA-256 of its bytes, in hexadecimal: it finds the file, and tells whether it changed.
    pub sha256: String,
}

/// A part of a built list that its player may take as a reinforcement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListOption {
    /// Its place in the army's lists, and in the priced ones, counted from 0.
    pub index: usize,
    /// As [`PricedList::kind`](super::PricedList::kind).
    pub kind: &'static str,
    /// The id of the pack's option that it is taken as.
    pub option: &'static str,
    pub title: String,
}

impl Content {
    /// The nation that a built list is for.
    pub fn nation(&self) -> Option<&str> {
        Some(self.built()?.nation())
    }

    /// Whether it is a built list into which no work has gone.
    pub fn is_blank(&self) -> bool {
        self.built().is_some_and(|list| list.is_blank())
    }

    /// Whether it is within the size limits. It may still be unfinished, or break the game's rules.
    pub(super) fn validate(&self) -> Result<(), ListError> {
        match self {
            Self::Text(text) => bounds::prose("list's text", text, bounds::TEXT),
            Self::File(file) => {
                bounds::filled("file's name", &file.name)?;
                bounds::printable("file's name", &file.name, LONGEST_FILE_NAME, &[])?;
                bounds::name("file's SHA-256", &file.sha256)
            }
            _ => self.built().map_or(Ok(()), |list| list.check_size()),
        }
    }
}
