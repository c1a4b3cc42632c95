//! The files on an event's page. Their content is kept apart, under its SHA-256.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Tournament;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handouts {
    /// A JPEG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logo: Option<String>,
    /// A PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players_pack: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handout {
    Logo,
    PlayersPack,
}

impl Handouts {
    pub fn get(&self, handout: Handout) -> Option<&str> {
        match handout {
            Handout::Logo => self.logo.as_deref(),
            Handout::PlayersPack => self.players_pack.as_deref(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Tournament {
    /// The SHA-256 of every file that the organiser has given it.
    pub fn files(&self) -> BTreeSet<&str> {
        let Handouts { logo, players_pack } = &self.event.handouts;
        let mut files: BTreeSet<&str> = self.picture_files();
        files.extend(logo.iter().chain(players_pack).map(String::as_str));
        files
    }
}
