//! Seeds, limits and requests that make no sense.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{
    ByeReason, Contender, DrawError, FirstRound, Origin, PastGame, PastRound, Pin, Request, draw, forecast,
    review, seat,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::proof::{complete_graph, rustworkx};
use crate::rules::Costs;
use crate::simulation::{Dice, newcomer, play};
use crate::small::{entry, field, pairs, pin, player};

#[test]
fn a_seed_gives_the_same_draw_in_every_release() {
    assert_eq!(pairs(&draw(&Request { seed: 7, ..field(10) }).unwrap()), "AC BH DJ EI FG");
    assert_ne!(pairs(&draw(&Request { seed: 8, ..field(10) }).unwrap()), "AC BH DJ EI FG");
}

#[test]
fn stored_names_stay_as_they_are() {
    let stored = serde_json::to_string(&(FirstRound::Seeded, Origin::LookAhead, ByeReason::LargerSide));
    assert_eq!(stored.unwrap(), r#"["seeded","look-ahead","larger-side"]"#);
}

#[test]
fn contradictions_are_refused() {
    let pinning = |pinned| draw(&Request { pinned, ..field(4) }).unwrap_err();
    assert_eq!(pinning(vec![pin('A', 'E', None)]), DrawError::PinnedButAbsent(entry('E')));
    assert_eq!(pinning(vec![pin('A', 'A', None)]), DrawError::PinnedTwice(entry('A')));
    assert_eq!(pinning(vec![pin('A', 'B', None), pin('C', 'B', None)]), DrawError::PinnedTwice(entry('B')));
    assert_eq!(pinning(vec![pin('A', 'B', Some(2)), pin('C', 'D', Some(2))]), DrawError::TablePinnedTwice(2));

    let mut request = field(2);
    player(&mut request, 'B').total = i64::MIN;
    assert_eq!(draw(&request), Err(DrawError::TotalOutOfRange(entry('B'))));
    request.contenders.push(newcomer(entry('A')));
    assert_eq!(draw(&request), Err(DrawError::EnteredTwice(entry('A'))));
    assert_eq!(draw(&field(4097)), Err(DrawError::TooManyPlayers(4097)));
}

#[test]
fn fields_of_none_and_one_have_no_games() {
    assert_eq!(draw(&Request { rounds: 3, ..field(0) }).unwrap().games, []);
    let drawn = draw(&Request { rounds: 3, ..field(1) }).unwrap();
    assert_eq!((drawn.games.len(), drawn.bye), (0, Some(entry('A'))));
}

#[test]
fn the_largest_field_is_drawn() {
    let mut request = Request { rounds: 30, ..field(4096) };
    request
        .contenders
        .iter_mut()
        .for_each(|contender| contender.total = (i64::from(contender.entry.0) - 2048) * 14_000);
    let games = draw(&request).unwrap().games;
    assert_eq!(games.len(), 2048);
    assert!(games.iter().all(|game| game.a.0 == game.b.0 + 1 && game.table == 2049 - game.a.0 / 2));
}

#[test]
fn huge_totals_in_a_large_complete_graph_do_not_overflow() {
    let mut dice = Dice::new(4);
    let mut request = Request { rounds: 3, opposite_sides: true, clubs_apart: true, ..field(130) };
    for contender in &mut request.contenders {
        contender.sides = vec![Some(["red", "red", "blue"][dice.below(3)].to_owned())];
        contender.club = Some(dice.below(3).to_string());
    }
    let first = draw(&request).unwrap();
    play(&mut request, &first, || dice.below(2_000_000_001) as i64 - 1_000_000_000);
    let costs = Costs::new(&request, None);
    let cheapest = rustworkx(&complete_graph(&costs.weights()));
    assert_eq!(costs.of_pairs(costs.pairs(&draw(&request).unwrap())), costs.of_pairs(cheapest));
}

fn any_entry() -> impl Strategy<Value = EntryNumber> {
    (0..12_u32).prop_map(EntryNumber)
}

fn any_number() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 0..8_u32, 1 => Just(u32::MAX)]
}

prop_compose! {
    fn any_contender()(
        total in -3..3_i64,
        (place, seeding, fixed_table) in (any_number(), option::of(any_number()), option::of(any_number())),
        sides in vec(option::of(prop::sample::select(vec![String::new(), "red".to_owned()])), 0..3),
        spare in prop::bool::weighted(0.2),
    ) -> Contender {
        Contender { total, place, seeding, sides, spare, fixed_table, ..newcomer(EntryNumber(0)) }
    }
}

prop_compose! {
    fn any_round()(games in vec((any_entry(), any_entry(), any_number()), 0..9), byes in vec(any_entry(), 0..3)) -> PastRound {
        PastRound { games: games.into_iter().map(|(a, b, table)| PastGame { a, b, table, same_side: true }).collect(), byes }
    }
}

prop_compose! {
    fn any_request()(
        (round, rounds, table_count) in (any_number(), any_number(), option::of(any_number())),
        first_round in prop_oneof![Just(FirstRound::Random), Just(FirstRound::Seeded)],
        contenders in vec(any_contender(), 0..11),
        history in vec(any_round(), 0..6),
        keep_apart in vec((any_entry(), any_entry()), 0..4),
        pin in option::of((any_entry(), any_entry(), option::of(any_number()))),
        closed_tables in vec(any_number(), 0..4),
    ) -> Request {
        let contenders = (0..).zip(contenders).map(|(number, contender)| Contender { entry: EntryNumber(number), ..contender }).collect();
        let pinned = pin.into_iter().map(|(a, b, table)| Pin { a, b, table }).collect();
        Request {
            round, rounds, first_round, contenders, history, keep_apart, pinned, closed_tables, table_count,
            opposite_sides: true,
            ..Request::default()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_request_is_drawn_or_refused(request in any_request(), pairs in vec((any_entry(), any_entry()), 0..6)) {
        prop_assert!(forecast(&request).iter().all(|caution| caution.describe("players").ends_with('.')));
        prop_assert_eq!(review(&request, &seat(&request, &pairs), &[]).games.len(), pairs.len());
        match draw(&request) {
            Ok(drawn) => {
                let placed = |entry| drawn.games.iter().flat_map(|game| [game.a, game.b]).chain(drawn.bye).filter(|&other| other == entry).count();
                prop_assert!(request.contenders.iter().all(|contender| contender.spare || placed(contender.entry) == 1));
            }
            Err(_) => prop_assert!(!request.pinned.is_empty()),
        }
    }
}

#[test]
fn one_large_class_against_many_lone_totals_is_paired_across_the_sides() {
    let contender = |number: u32| Contender {
        total: if number > 190 { 0 } else { number.into() },
        sides: vec![Some(if number > 190 { "red" } else { "blue" }.to_owned())],
        club: Some(format!("Club {}", number % 9)),
        ..newcomer(EntryNumber(number))
    };
    let contenders = (1..=400).map(contender).collect();
    let request = Request {
        round: 1,
        rounds: 3,
        opposite_sides: true,
        clubs_apart: true,
        contenders,
        ..Request::default()
    };
    let (costs, drawn) = (Costs::new(&request, None), draw(&request).unwrap());
    let squares: i128 = (1..=190).map(|total| total * total).sum();
    assert_eq!(costs.of_pairs(costs.pairs(&drawn)), [0, 10, 0, 0, 0, squares, 0]);
}
