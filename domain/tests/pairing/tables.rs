//! Giving games their tables.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Pairing, PastGame, PastRound, Request, draw, seat};

use crate::simulation::Dice;
use crate::small::{by_hand, entry, field, pin, player, record, warnings};

fn tables(games: &[Pairing]) -> Vec<u32> {
    games.iter().map(|game| game.table).collect()
}

#[test]
fn top_games_get_low_numbers_and_keep_their_players_in_order() {
    let mut request = field(6);
    player(&mut request, 'F').total = 9;
    player(&mut request, 'A').total = 5;
    let games = by_hand(&request, "DC BA EF");
    assert_eq!(tables(&games), [3, 2, 1]);
    assert_eq!((games[2].a, games[2].b), (entry('E'), entry('F')));
}

#[test]
fn fixed_tables_hold_and_closed_ones_stay_empty() {
    let mut request = Request { closed_tables: vec![1, 4], ..field(6) };
    player(&mut request, 'F').fixed_table = Some(3);
    record(&mut request, "A>D B>C F>E");
    assert_eq!(tables(&by_hand(&request, "AC BD EF")), [2, 5, 3]);
}

#[test]
fn a_game_with_two_fixed_tables_takes_the_one_that_nobody_else_needs() {
    let mut request = field(4);
    for (letter, table) in [('A', 5), ('B', 6), ('C', 5)] {
        player(&mut request, letter).fixed_table = Some(table);
    }
    assert_eq!(tables(&by_hand(&request, "AB CD")), [6, 5]);
}

#[test]
fn a_pinned_game_keeps_its_table_unless_that_is_closed() {
    let mut request = Request { pinned: vec![pin('B', 'A', Some(7))], ..field(4) };
    assert_eq!(tables(&draw(&request).unwrap().games), [1, 7]);
    request.closed_tables = vec![7];
    assert_eq!(tables(&draw(&request).unwrap().games), [1, 2]);
}

#[test]
fn a_spare_table_is_used_to_avoid_a_repeat() {
    let mut request = field(2);
    record(&mut request, "A>B");
    assert_eq!(tables(&by_hand(&request, "AB")), [1]);
    request.table_count = Some(u32::MAX);
    assert_eq!(tables(&by_hand(&request, "AB")), [2]);
}

#[test]
fn too_few_tables_are_numbered_on_with_a_warning() {
    let request = Request { table_count: Some(2), closed_tables: vec![1, 1, 9], ..field(4) };
    let drawn = draw(&request).unwrap();
    assert_eq!(tables(&drawn.games), [2, 3]);
    assert_eq!(
        warnings(&request, &drawn),
        "there is no table 3: the hall has 2 tables; the round has 2 games but the hall has 1 open table"
    );
}

/// The least cost of seating games from `game` on, trying every table not in `used`.
fn least(costs: &[Vec<u32>], game: usize, used: usize, known: &mut [Option<u32>]) -> u32 {
    let Some(row) = costs.get(game) else { return 0 };
    if known[used].is_none() {
        let free = (0..row.len()).filter(|table| used & (1 << table) == 0);
        known[used] = free.map(|table| row[table] + least(costs, game + 1, used | (1 << table), known)).min();
    }
    known[used].unwrap()
}

#[test]
fn seating_is_as_good_as_brute_force() {
    let mut dice = Dice::new(3);
    for _ in 0..500 {
        let games = 1 + dice.below(9) as u32;
        let table_count = games + dice.below(3) as u32;
        let mut request = Request { table_count: Some(table_count), ..field(games * 2) };
        request.contenders.iter_mut().for_each(|contender| contender.place = contender.entry.0);
        for _ in 0..dice.below(10) {
            let game = |a| PastGame {
                a,
                b: EntryNumber(99),
                table: 1 + dice.below(table_count as usize) as u32,
                same_side: false,
            };
            request.history.push(PastRound {
                games: (1..=games * 2).map(EntryNumber).map(game).collect(),
                byes: vec![],
            });
        }
        let pairs: Vec<_> =
            (1..=games).map(|game| (EntryNumber(game * 2 - 1), EntryNumber(game * 2))).collect();
        let had = |player, table| {
            u32::from(
                request
                    .history
                    .iter()
                    .flat_map(|round| &round.games)
                    .any(|game| (game.a, game.table) == (player, table)),
            )
        };
        let cost =
            |rank: u32, (a, b), table| (had(a, table) + had(b, table)) * 10_000 + rank.abs_diff(table).pow(2);
        let costs: Vec<Vec<_>> = (1..)
            .zip(&pairs)
            .map(|(rank, &pair)| (1..=table_count).map(|table| cost(rank, pair, table)).collect())
            .collect();

        let mut seated = tables(&seat(&request, &pairs));
        let total: u32 = costs.iter().zip(&seated).map(|(row, &table)| row[table as usize - 1]).sum();
        assert_eq!(total, least(&costs, 0, 0, &mut vec![None; 1 << table_count]), "{request:?}");
        seated.sort();
        assert!(seated.is_sorted_by(|one, next| one < next));
    }
}
