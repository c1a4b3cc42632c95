//! What a list holds, whatever its game.

use serde::{Deserialize, Serialize};

use super::{Content, ListError, MOST_LISTS_EACH, bounds};
use crate::list_files::ReadList;

const LONGEST_FILE_NAME: usize = 255;

/// A file whose bytes are kept elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub name: String,
    /// The SHA-256 of its bytes, in hexadecimal: it finds the file, and tells whether it changed.
    pub sha256: String,
    /// What was read from it, if it is a list builder’s. It is kept here so that checks need not load the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read: Option<Box<ReadList>>,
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

    /// Each of its lists. Most have one.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Several(parts) => parts,
            one => std::slice::from_ref(one),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Attachment> {
        self.parts().iter().filter_map(|part| if let Self::File(file) = part { Some(file) } else { None })
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut Attachment> {
        let parts: &mut [Self] = match self {
            Self::Several(parts) => parts,
            one => std::slice::from_mut(one),
        };
        parts.iter_mut().filter_map(|part| if let Self::File(file) = part { Some(file) } else { None })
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
                if let Some(list) = &file.read {
                    list.check().map_err(|fault| ListError::Invalid(fault.to_string()))?;
                }
                bounds::name("file's SHA-256", &file.sha256)
            }
            Self::Several(parts) => {
                bounds::within("number of lists", parts.len() as u32, 2..=MOST_LISTS_EACH)?;
                if !parts.iter().all(|part| matches!(part, Self::Text(_) | Self::File(_))) {
                    return Err(ListError::Invalid(
                        "Each of several lists is a text or a file. Send them so.".to_owned(),
                    ));
                }
                parts.iter().try_for_each(Self::validate)
            }
            _ => self.built().map_or(Ok(()), |list| list.check_size()),
        }
    }
}
