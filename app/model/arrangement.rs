//! What the organiser settles ahead of a draw.

use serde::{Deserialize, Serialize};

use super::ids::PlayerId;
use super::roster::Roster;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "Arranged")]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Arrangement {
    Bye {
        round: u32,
        player: PlayerId,
    },
    SitOut {
        round: u32,
        player: PlayerId,
    },
    /// A grudge match, or any other game that must take place.
    Game {
        round: u32,
        a: PlayerId,
        b: PlayerId,
        table: Option<u32>,
    },
    /// Two players who should not meet in any round.
    Apart {
        a: PlayerId,
        b: PlayerId,
    },
}

impl Arrangement {
    pub fn round(&self) -> Option<u32> {
        match *self {
            Self::Bye { round, .. } | Self::SitOut { round, .. } | Self::Game { round, .. } => Some(round),
            Self::Apart { .. } => None,
        }
    }

    pub fn players(&self) -> Vec<PlayerId> {
        match *self {
            Self::Bye { player, .. } | Self::SitOut { player, .. } => vec![player],
            Self::Game { a, b, .. } | Self::Apart { a, b } => vec![a, b],
        }
    }

    /// Whether both cannot hold, or say the same.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let shared = self.players().iter().filter(|player| other.players().contains(player)).count();
        match (self, other) {
            _ if self.round() != other.round() => false,
            (Self::Game { table: Some(one), .. }, Self::Game { table: Some(two), .. }) if one == two => true,
            (Self::Apart { .. }, _) => shared == 2,
            _ => shared > 0,
        }
    }

    pub fn in_words(&self, roster: &Roster) -> String {
        self.describe(|id| roster.name(id).to_owned())
    }

    pub fn describe(&self, name: impl Fn(PlayerId) -> String) -> String {
        match *self {
            Self::Bye { round, player } => format!("{} has a bye in round {round}", name(player)),
            Self::SitOut { round, player } => format!("{} sits out round {round}", name(player)),
            Self::Game { round, a, b, table } => {
                let place = table.map(|table| format!(" at table {table}")).unwrap_or_default();
                format!("{} plays {} in round {round}{place}", name(a), name(b))
            }
            Self::Apart { a, b } => format!("{} and {} are kept apart", name(a), name(b)),
        }
    }
}
