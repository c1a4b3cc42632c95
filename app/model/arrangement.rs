//! What the organiser settles ahead of a draw.

use serde::{Deserialize, Serialize};

use super::ids::PlayerId;
use super::roster::Roster;
use super::round::{Benched, Game, Place, Round};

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

    /// Whether `round` is as this asks.
    pub fn is_met_by(&self, round: &Round) -> bool {
        match *self {
            Self::Bye { player, .. } => matches!(round.place_of(player), Place::Bench(why) if why.is_bye()),
            Self::SitOut { player, .. } => matches!(round.place_of(player), Place::Bench(Benched::SitsOut)),
            Self::Game { a, b, table, .. } => matches!(
                round.place_of(a),
                Place::Table(game, seat)
                    if game.player(seat.other()) == b && table.is_none_or(|table| table == game.table)
            ),
            Self::Apart { .. } => true,
        }
    }

    pub fn asks_for(&self, game: &Game) -> bool {
        matches!(*self, Self::Game { round, a, b, .. }
            if round == game.round && game.seat_of(a).is_some() && game.seat_of(b).is_some())
    }

    /// A round without the pin, bye or rest that this gave it; `None` if it has none. A published round keeps
    /// everyone where they are, and loses only the pin, which would count again if it were unpublished.
    pub fn taken_out_of(&self, round: &Round) -> Option<Round> {
        let mut after = round.clone();
        match *self {
            _ if self.round() != Some(round.number) || round.has_results() => return None,
            Self::Game { .. } => after.games.iter_mut().find(|game| self.asks_for(game))?.pinned = false,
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
