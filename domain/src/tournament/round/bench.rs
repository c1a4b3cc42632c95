//! The ways in which a round accounts for an entrant who has no match.

use serde::{Deserialize, Serialize};

use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::pairing::ByeReason;
use crate::refusal::Result;
use crate::scoring::SCORE_LIMIT;
use crate::text;

/// Why a player is not at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Benched {
    /// The draw's, in an odd field.
    Bye {
        why: ByeReason,
    },
    AwardedBye,
    /// Their opponent did not come.
    ForfeitWin,
    /// The same in a round robin or a knockout, where the two do not meet again.
    Walkover {
        over: EntryId,
    },
    NoShow,
    /// They have dropped, and so given up this fixture.
    Retired,
    SitsOut,
    /// Points for a round that they missed.
    Credit {
        points: i32,
    },
}

impl Benched {
    pub fn is_bye(self) -> bool {
        matches!(self, Self::Bye { .. } | Self::AwardedBye | Self::ForfeitWin | Self::Walkover { .. })
    }

    pub fn is_absence(self) -> bool {
        matches!(self, Self::NoShow | Self::Retired)
    }

    /// Whether it is a bye that no absent opponent has caused.
    pub fn is_true_bye(self) -> bool {
        matches!(self, Self::Bye { .. } | Self::AwardedBye)
    }

    /// Whether the players of a team that is benched so have a win or a loss by it.
    pub fn scores_players(self) -> bool {
        self.is_bye() || self.is_absence()
    }

    /// As its player sees it, to whom the draw's bye is like any other.
    pub(crate) fn plain(self) -> Self {
        match self {
            Self::Bye { .. } => Self::AwardedBye,
            other => other,
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::Credit { points } => text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT),
            _ => Ok(()),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Bye { .. } | Self::AwardedBye => "Bye".to_owned(),
            Self::ForfeitWin => "Wins by forfeit".to_owned(),
            Self::Walkover { .. } => "Wins by walkover".to_owned(),
            Self::NoShow => "Absent".to_owned(),
            Self::Retired => "Dropped".to_owned(),
            Self::SitsOut => "Sits out".to_owned(),
            Self::Credit { points } => format!("Missed, given {points}"),
        }
    }
}

impl HoldsIds for Benched {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Self::Walkover { over } = self {
            over.for_each_id(visit);
        }
    }
}
