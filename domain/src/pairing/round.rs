//! Drawing a round.

use serde::{Deserialize, Serialize};

use super::choice::{Choice, choose};
use super::field::{Field, MAX_CONTENDERS, MAX_TOTAL};
use super::tables::seat;
use super::{ByeReason, Request, TableNumber};
use crate::EntryNumber;

/// A round as drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// In order of table.
    pub games: Vec<Pairing>,
    pub bye: Option<EntryNumber>,
    /// Why that player has the bye.
    pub bye_reason: Option<ByeReason>,
    /// False if the look-ahead ran out of steps. The draw still has the fewest rematches, but may
    /// not be the best by the later rules.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub table: TableNumber,
    /// The army that `a` fields, as an index into their `sides`; 0 if they have none.
    pub army_a: usize,
    pub army_b: usize,
    pub origin: Origin,
}

/// How two players came to be paired. Keep it with the game, and set it to `ByHand` when either
/// player is changed: [`review`](super::review) gives the draw's reasons only for the draw's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Origin {
    Drawn,
    /// Drawn in place of another game, which would have forced a rematch or a second bye later.
    LookAhead,
    /// Pinned, made or edited by the organiser.
    ByHand,
}

/// A request that contradicts itself, or is beyond what an event can hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    #[error("Player {} is in the field twice. List each player once.", .0.0)]
    EnteredTwice(EntryNumber),
    #[error("Player {} is in a pinned game but is not available this round. Unpin that game.", .0.0)]
    PinnedButAbsent(EntryNumber),
    #[error("Player {} is pinned twice. Unpin one of their games.", .0.0)]
    PinnedTwice(EntryNumber),
    #[error("Two games are pinned to table {0}. Move one of them.")]
    TablePinnedTwice(TableNumber),
    #[error("A draw takes at most {MAX_CONTENDERS} players, and this one has {0}. Split the event.")]
    TooManyPlayers(usize),
    #[error("Player {} has a total beyond ±{MAX_TOTAL}. Correct their results.", .0.0)]
    TotalOutOfRange(EntryNumber),
}

/// Draws a round. The same request gives the same draw on any machine, whatever the order of its
/// contenders.
pub fn draw(request: &Request) -> Result<Draw, DrawError> {
    let field: Field = Field::new(request)?;
    let choice: Choice = choose(&field);
    let entry = |player: usize| -> EntryNumber { field.players[player].entry };

    let pinned = field.pinned.iter().map(|&pair| (pair, Origin::ByHand));
    let drawn = choice.games.iter().map(|&((a, b), origin)| (field.higher_first(a, b), origin));
    let (pairs, origins): (Vec<(EntryNumber, EntryNumber)>, Vec<Origin>) =
        pinned.chain(drawn).map(|((a, b), origin)| ((entry(a), entry(b)), origin)).unzip();

    let mut games: Vec<Pairing> = seat(request, &pairs)
        .into_iter()
        .zip(origins)
        .map(|(game, origin)| Pairing { origin, ..game })
        .collect();
    games.sort_by_key(|game| game.table);
    Ok(Draw {
        games,
        bye: choice.bye.map(|(player, _)| entry(player)),
        bye_reason: choice.bye.map(|(_, reason)| reason),
        exact: choice.exact,
    })
}
