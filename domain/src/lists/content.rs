//! The forms that a list can take.

use serde::{Deserialize, Serialize};

use super::{ListError, bounds, horizon, spearhead};

const LONGEST_FILE_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Content {
    /// For Spearhead or Modern Spearhead.
    Spearhead(spearhead::Army),
    CommandHorizon(horizon::Force),
    Text(String),
    File(Attachment),
}

/// A file whose bytes are kept elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub name: String,
    /// The SHA-256 of its bytes, in hexadecimal: it finds the file, and tells whether it changed.
    pub sha256: String,
}

impl Content {
    /// Whether it is within the size limits. It may still be unfinished, or break the game's rules.
    pub(super) fn validate(&self) -> Result<(), ListError> {
        match self {
            Self::Spearhead(army) => army.validate(),
            Self::CommandHorizon(force) => force.validate(),
            Self::Text(text) => bounds::prose("list's text", text, bounds::TEXT),
            Self::File(file) => {
                bounds::filled("file's name", &file.name)?;
                bounds::printable("file's name", &file.name, LONGEST_FILE_NAME, &[])?;
                bounds::name("file's SHA-256", &file.sha256)
            }
        }
    }
}
