//! Giving games their tables.

mod assignment;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::armies::choose_armies;
use super::request::unordered;
use super::{Contender, Origin, Pairing, Request, TableNumber};
use crate::EntryNumber;

/// Gives tables and armies to `pairs`, and returns their games in the same order, with `a` and `b`
/// as given.
///
/// Closed tables stay empty, and pinned and fixed tables hold. Then as few players as possible
/// repeat a table, and then the top games get the low numbers. If the hall has too few tables the
/// numbers run on, and [`review`](super::review) says so.
pub fn seat(request: &Request, pairs: &[(EntryNumber, EntryNumber)]) -> Vec<Pairing> {
    let mut contenders: HashMap<EntryNumber, &Contender> = request.contenders_by_entry();
    // A game that is made by hand may have a player who is not among the contenders.
    let mut strangers: Vec<Contender> = Vec::new();
    for entry in pairs.iter().flat_map(|&(a, b)| [a, b]) {
        if !contenders.contains_key(&entry) {
            strangers.push(Contender::stranger(entry));
        }
    }
    contenders.extend(strangers.iter().map(|stranger| (stranger.entry, stranger)));
    let players: Vec<[&Contender; 2]> = pairs.iter().map(|(a, b)| [contenders[a], contenders[b]]).collect();

    let mut taken: HashSet<TableNumber> = request.closed_tables.iter().copied().chain([0]).collect();
    let mut tables: Vec<Option<TableNumber>> = reserved_tables(request, pairs, &players, &mut taken);

    let mut waiting: Vec<usize> = (0..pairs.len()).filter(|&game| tables[game].is_none()).collect();
    waiting.sort_by_cached_key(|&game| prominence(request, players[game]));
    let open: Vec<TableNumber> = open_tables(request, &taken, waiting.len());
    let visited: Vec<Vec<usize>> = visited(request, waiting.iter().map(|&game| pairs[game]), &open);
    for (&game, slot) in waiting.iter().zip(assignment::assign(&visited, open.len())) {
        tables[game] = Some(open[slot]);
    }

    let mut pairings: Vec<Pairing> = Vec::with_capacity(pairs.len());
    for ([a, b], table) in players.into_iter().zip(tables.into_iter().flatten()) {
        let (army_a, army_b): (usize, usize) = choose_armies(a, b, request.opposite_sides);
        pairings.push(Pairing { a: a.entry, b: b.entry, table, army_a, army_b, origin: Origin::ByHand });
    }
    pairings
}

/// The table, if any, that each game has by a pin or by a player's need.
fn reserved_tables(
    request: &Request,
    pairs: &[(EntryNumber, EntryNumber)],
    players: &[[&Contender; 2]],
    taken: &mut HashSet<TableNumber>,
) -> Vec<Option<TableNumber>> {
    let pinned: HashMap<(EntryNumber, EntryNumber), TableNumber> =
        request.pinned.iter().filter_map(|pin| Some((unordered(pin.a, pin.b), pin.table?))).collect();
    let mut tables: Vec<Option<TableNumber>> = pairs
        .iter()
        .map(|&(a, b)| pinned.get(&unordered(a, b)).copied().filter(|&table| taken.insert(table)))
        .collect();

    // A game with two fixed tables to choose from goes after those with one.
    let fixed = |game: usize| players[game].into_iter().filter_map(|player| player.fixed_table);
    let mut needy: Vec<usize> =
        (0..pairs.len()).filter(|&game| tables[game].is_none() && fixed(game).next().is_some()).collect();
    needy.sort_by_key(|&game| fixed(game).min() != fixed(game).max());
    for game in needy {
        tables[game] = fixed(game).find(|&table| taken.insert(table));
    }
    tables
}

/// Sorts the top game first.
fn prominence(request: &Request, [a, b]: [&Contender; 2]) -> (Reverse<(i64, i64)>, u32) {
    let standing = |player: &Contender| -> u32 {
        match (player.spare, request.is_seeded()) {
            (true, _) => u32::MAX,
            (false, true) => player.seeding.unwrap_or(u32::MAX),
            (false, false) => player.place,
        }
    };
    (Reverse((a.total.max(b.total), a.total.min(b.total))), standing(a).min(standing(b)))
}

/// The tables that `games` games may use, in order: at least one each.
fn open_tables(request: &Request, taken: &HashSet<TableNumber>, games: usize) -> Vec<TableNumber> {
    // Among this many, every game has a free table at or after its own that is new to both players.
    let useful: usize = 2 * (games + request.history.len());
    let in_hall = |table: TableNumber| -> bool { request.table_count.is_some_and(|count| table <= count) };
    (1..=TableNumber::MAX)
        .filter(|table| !taken.contains(table))
        .enumerate()
        .take_while(|&(slot, table)| slot < games || (slot < useful && in_hall(table)))
        .map(|(_, table)| table)
        .collect()
}

/// For each game, the indices in `open` of the tables that its players have had: once for each
/// player who has.
fn visited(
    request: &Request,
    pairs: impl Iterator<Item = (EntryNumber, EntryNumber)>,
    open: &[TableNumber],
) -> Vec<Vec<usize>> {
    let seat_of: Vec<EntryNumber> = pairs.flat_map(|(a, b)| [a, b]).collect();
    let seats: HashMap<EntryNumber, usize> = seat_of.iter().copied().zip(0..).collect();
    let mut by_seat: Vec<Vec<usize>> = vec![Vec::new(); seat_of.len()];
    for (_, game) in request.past_games() {
        let Ok(slot) = open.binary_search(&game.table) else { continue };
        for &seat in [game.a, game.b].iter().filter_map(|entry| seats.get(entry)) {
            if !by_seat[seat].contains(&slot) {
                by_seat[seat].push(slot);
            }
        }
    }
    by_seat.chunks(2).map(<[Vec<usize>]>::concat).collect()
}
