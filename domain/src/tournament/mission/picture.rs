//! What an event knows of a mission's picture. Its content is kept apart, under its SHA-256.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::TableSet;
use crate::refusal::{Refusal, Result, Within, check_count, require};
use crate::text;
use crate::tournament::scenario::Plan;

/// In one mission.
pub const MOST_PICTURES_EACH: usize = 20;
/// In one event. A picture that several rounds use counts once.
pub const MOST_PICTURES_IN_ALL: usize = 200;
/// In pixels: more than a projector has, and 275 to the inch across a sheet of A4.
pub const LARGEST_SIDE: u32 = 2000;
const LONGEST_CAPTION: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub sha256: String,
    pub width: u32,
    pub height: u32,
    pub label: Label,
}

/// What the organiser says about a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "PictureLabel"))]
#[serde(default, deny_unknown_fields)]
pub struct Label {
    pub caption: String,
    /// The tables that it is a layout for, such as `1-4, 9`. Empty for a picture that is for everyone.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub tables: TableSet,
}

impl Label {
    pub fn typed(caption: &str, tables: &str) -> Result<Self> {
        Self { caption: caption.to_owned(), tables: tables.parse()? }.checked()
    }

    pub(crate) fn checked(self) -> Result<Self> {
        let caption: Option<String> = text::line("caption", Some(&self.caption), LONGEST_CAPTION)?;
        Ok(Self { caption: caption.unwrap_or_default(), ..self })
    }

    pub fn is_layout(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn is_for(&self, table: Option<u32>) -> bool {
        !self.is_layout() || table.is_some_and(|table| self.tables.contains(table))
    }

    /// "Tables 1–4, 9 · Ruins". It may be empty.
    pub fn in_words(&self) -> String {
        text::joined(&[self.tables.in_words(), self.caption.clone()])
    }
}

impl Picture {
    pub(crate) fn checked(self) -> Result<Self> {
        let is_digest: bool = self.sha256.len() == 64
            && self.sha256.chars().all(|digit| matches!(digit, '0'..='9' | 'a'..='f'));
        require(is_digest, "sha256", "A SHA-256 is 64 hexadecimal digits.")?;
        text::check_range("width", self.width, 1..=LARGEST_SIDE)?;
        text::check_range("height", self.height, 1..=LARGEST_SIDE)?;
        Ok(Self { label: self.label.checked()?, ..self })
    }
}

impl Plan {
    pub(crate) fn checked_pictures(&self) -> Result<Vec<Picture>> {
        check_count("pictures", self.pictures.len(), MOST_PICTURES_EACH)?;
        let (mut pictures, mut seen): (Vec<Picture>, HashSet<&str>) = Default::default();
        for (index, picture) in self.pictures.iter().enumerate() {
            let place: String = format!("pictures[{index}]");
            require(seen.insert(&picture.sha256), "sha256", "This picture is there twice.").within(&place)?;
            pictures.push(picture.clone().checked().within(&place)?);
        }
        Ok(pictures)
    }
}

pub fn no_such_picture() -> Refusal {
    Refusal::not_found("This round has no such picture. It may have been removed.")
}
