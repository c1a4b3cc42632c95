//! What the organiser settles ahead of a draw.

use serde::{Deserialize, Serialize};

use super::matches::Match;
use super::roster::Roster;
use super::round::{Benched, Place, Round};
use super::table;
use crate::formats::MOST_ROUNDS;
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result};
use crate::text;

/// Enough for every player of the largest event to have one.
pub(crate) const MOST_ARRANGEMENTS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Arranged"))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Arrangement {
    Bye {
        round: u32,
        player: EntryId,
    },
    SitOut {
        round: u32,
        player: EntryId,
    },
    /// A grudge match, or any other game that must take place.
    Game {
        round: u32,
        a: EntryId,
        b: EntryId,
        table: Option<u32>,
    },
    /// Two players who should not meet in any round.
    Apart {
        a: EntryId,
        b: EntryId,
    },
}

impl Arrangement {
    pub fn round(&self) -> Option<u32> {
        match *self {
            Self::Bye { round, .. } | Self::SitOut { round, .. } | Self::Game { round, .. } => Some(round),
            Self::Apart { .. } => None,
        }
    }

    pub fn players(&self) -> Vec<EntryId> {
        match *self {
            Self::Bye { player, .. } | Self::SitOut { player, .. } => vec![player],
            Self::Game { a, b, .. } | Self::Apart { a, b } => vec![a, b],
        }
    }

    /// What holds for any arrangement, however the event has changed since it was made.
    pub(crate) fn check<'a>(
        &self,
        roster: &Roster,
        earlier: impl IntoIterator<Item = &'a Self>,
    ) -> Result<()> {
        self.players().into_iter().try_for_each(|id| roster.entrant(id).map(drop))?;
        if let Self::Game { a, b, .. } | Self::Apart { a, b } = self
            && a == b
        {
            return Err(Refusal::invalid("Choose two different players.").at("b"));
        }
        if let Self::Game { table: Some(table), .. } = self {
            table::check_number(*table)?;
        }
        if let Some(round) = self.round() {
            text::check_range("round", round, 1..=MOST_ROUNDS)?;
        }
        match earlier.into_iter().find(|earlier| earlier.clashes_with(self)) {
            Some(clash) => Err(Refusal::conflict(format!(
                "It is already arranged that {}. Cancel that first.",
                clash.in_words(roster)
            ))),
            None => Ok(()),
        }
    }

    /// Whether both cannot hold, or say the same.
    fn clashes_with(&self, other: &Self) -> bool {
        if self.round() != other.round() {
            return false;
        }
        let shared: usize = self.players().iter().filter(|player| other.players().contains(player)).count();
        match (self, other) {
            (Self::Game { table: Some(one), .. }, Self::Game { table: Some(two), .. }) if one == two => true,
            (Self::Apart { .. }, _) => shared == 2,
            _ => shared > 0,
        }
    }

    /// Whether `round` is as this asks.
    pub fn is_met_by(&self, round: &Round) -> bool {
        match *self {
            Self::Bye { player, .. } => matches!(round.place_of(player), Place::Bench(why) if why.is_bye()),
            Self::SitOut { player, .. } => matches!(round.place_of(player), Place::Bench(Benched::SitsOut)),
            Self::Game { a, b, table, .. } => round.match_of(a).is_some_and(|(met, _)| {
                met.has(b) && table.is_none_or(|table| met.tables().contains(&table))
            }),
            Self::Apart { .. } => true,
        }
    }

    pub fn asks_for(&self, met: &Match) -> bool {
        matches!(*self, Self::Game { round, a, b, .. } if round == met.round() && met.has(a) && met.has(b))
    }

    /// A round without the pin, bye or rest that this gave it; `None` if it has none. A published round keeps
    /// everyone where they are, and loses only the pin, which would count again if it were unpublished.
    pub fn taken_out_of(&self, round: &Round) -> Option<Round> {
        let mut after = round.clone();
        match *self {
            _ if self.round() != Some(round.number) || round.has_results() => return None,
            Self::Game { .. } => {
                after.matches.iter_mut().find(|met| self.asks_for(met))?.details_mut().pinned = false
            }
            _ if round.published => return None,
            Self::Bye { player, .. } => after.bench.retain(|place| *place != (player, Benched::AwardedBye)),
            Self::SitOut { player, .. } => after.bench.retain(|place| *place != (player, Benched::SitsOut)),
            Self::Apart { .. } => {}
        }
        (after != *round).then_some(after)
    }

    pub fn in_words(&self, roster: &Roster) -> String {
        self.describe(|id| roster.name(id).to_owned())
    }

    pub fn describe(&self, name: impl Fn(EntryId) -> String) -> String {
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

impl HoldsIds for Arrangement {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        match self {
            Self::Bye { player, .. } | Self::SitOut { player, .. } => player.for_each_id(visit),
            Self::Game { a, b, .. } | Self::Apart { a, b } => {
                a.for_each_id(visit);
                b.for_each_id(visit);
            }
        }
    }
}
