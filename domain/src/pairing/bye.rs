//! Who should have the bye, and why.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::field::{Field, Player};

/// Why the draw gave a player the bye. It displays as a phrase to follow their name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ByeReason {
    Volunteer,
    Lowest,
    /// Several were level at the bottom.
    JointLowest,
    LargerSide,
    /// Others had a better claim, but their bye would have cost a rematch or a second bye.
    AvoidsRematch,
    /// The organiser had them change places with the one who had it.
    Swapped,
    /// A knockout has nobody for them to meet.
    Bracket,
}

impl fmt::Display for ByeReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Volunteer => "volunteered for the bye",
            Self::Swapped => "changed places with the player who had the bye",
            Self::Bracket => "the bracket has no opponent for them",
            Self::Lowest => "lowest of those with the fewest byes",
            Self::JointLowest => "drawn from those level at the bottom with the fewest byes",
            Self::LargerSide => "lowest on the larger side of those with the fewest byes",
            Self::AvoidsRematch => {
                "a bye for anyone with a better claim would force a rematch or a second bye, now or later"
            }
        })
    }
}

/// How much a player should have the bye. The least comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    byes: u8,
    unwilling: bool,
    top_half: bool,
    not_larger_side: bool,
    standing: Reverse<u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    /// `None` stands for no bye, the only candidate in an even field.
    pub player: Option<usize>,
    pub priority: Priority,
}

impl Candidate {
    pub(super) fn is_second_bye(self) -> bool {
        self.priority.byes > 0
    }

    /// Why this one of `candidates` has the bye.
    pub(super) fn reason(self, candidates: &[Self]) -> ByeReason {
        let priority: Priority = self.priority;
        let rivals =
            || candidates.iter().filter(|rival| rival.player != self.player).map(|rival| rival.priority);
        if rivals().any(|rival| rival < priority) {
            ByeReason::AvoidsRematch
        } else if !priority.unwilling {
            ByeReason::Volunteer
        } else if rivals().any(|rival| rival.byes == priority.byes && rival.standing < priority.standing) {
            ByeReason::LargerSide
        } else if rivals().any(|rival| rival.byes == priority.byes && rival.standing == priority.standing) {
            ByeReason::JointLowest
        } else {
            ByeReason::Lowest
        }
    }
}

/// Everyone who could have the bye, highest priority first. Never empty.
pub(super) fn candidates(field: &Field) -> Vec<Candidate> {
    if field.free.len().is_multiple_of(2) {
        return vec![Candidate::default()];
    }
    let middle: u32 = middle_standing(field);
    let larger_side: Option<usize> = larger_side(field);
    let candidate = |&index: &usize| -> Candidate {
        let player: &Player = &field.players[index];
        let priority: Priority = Priority {
            byes: player.byes,
            unwilling: !player.volunteer,
            top_half: player.standing < middle,
            not_larger_side: larger_side.is_none() || player.side != larger_side,
            standing: Reverse(player.standing),
        };
        Candidate { player: Some(index), priority }
    };
    let mut candidates: Vec<Candidate> = field.free.iter().rev().map(candidate).collect();
    candidates.sort_by_key(|candidate| candidate.priority);
    candidates
}

/// Where the bottom half starts. It takes in the middle player, and anyone level with them.
fn middle_standing(field: &Field) -> u32 {
    let mut standings: Vec<u32> =
        field.players.iter().filter(|player| !player.spare).map(|player| player.standing).collect();
    standings.sort_unstable();
    standings.get(standings.len() / 2).copied().unwrap_or_default()
}

/// The side with more players to pair than any other.
fn larger_side(field: &Field) -> Option<usize> {
    let mut sizes: Vec<usize> = vec![0; field.players.len()];
    for side in field.free.iter().filter_map(|&player| field.players[player].side) {
        sizes[side] += 1;
    }
    let (side, largest): (usize, &usize) = sizes.iter().enumerate().max_by_key(|&(_, size)| size)?;
    (sizes.iter().filter(|&size| size == largest).count() == 1).then_some(side)
}
