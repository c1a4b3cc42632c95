//! Armies, sides and the seeded first round.

use adjutant_domain::pairing::{FirstRound, Request, draw, same_side, seat};

use crate::simulation::play;
use crate::small::{entry, field, pairs, player, record, warnings, with_sides};

#[test]
fn players_field_their_first_army_where_they_can() {
    for (sides, armies, same) in [
        ("r b", (0, 0), false),
        ("rb b", (0, 0), false),
        ("rb r", (1, 0), false),
        ("r rrb", (0, 2), false),
        ("rb rb", (0, 1), false),
        ("r- r", (1, 0), false),
        ("- -", (0, 0), false),
        ("rr r", (0, 0), true),
    ] {
        let request = with_sides(sides);
        let [a, b] = &request.contenders[..] else { unreachable!() };
        let fielded = |opposite_sides| {
            let game = seat(&Request { opposite_sides, ..request.clone() }, &[(a.entry, b.entry)])[0];
            (game.army_a, game.army_b)
        };
        assert_eq!((fielded(true), same_side(a, b, armies)), (armies, same), "{sides}");
        assert_eq!(fielded(false), (0, 0));
    }
}

#[test]
fn same_side_games_are_shared_out() {
    let mut request = Request { rounds: 3, ..with_sides("r r r r r r b b b b") };
    for _ in 0..3 {
        let drawn = draw(&request).unwrap();
        play(&mut request, &drawn, || 1);
    }
    let games = request.history.iter().flat_map(|round| &round.games).filter(|game| game.same_side);
    let mut players: Vec<_> = games.flat_map(|game| [game.a.0, game.b.0]).collect();
    players.sort();
    assert_eq!(players, [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_player_who_has_met_the_whole_other_side_plays_their_own() {
    let mut request = with_sides("r r r r b b b b");
    for round in ["A>E", "A>F", "A>G", "A>H"] {
        record(&mut request, round);
    }
    let said = warnings(&request, &draw(&request).unwrap());
    assert_eq!(said, "same side: both are Red; same side: both are Blue");
}

fn seeded(players: u32, seeds: &str) -> Request {
    let mut request = Request { first_round: FirstRound::Seeded, ..field(players) };
    for (seeding, letter) in (1..).zip(seeds.chars()) {
        player(&mut request, letter).seeding = Some(seeding);
    }
    request
}

#[test]
fn the_top_half_of_the_seeding_meets_the_bottom_half() {
    let drawn = draw(&seeded(7, "GFEDCBA")).unwrap();
    let games: Vec<_> = drawn.games.iter().map(|game| (game.a.0, game.b.0, game.table)).collect();
    assert_eq!((games, drawn.bye.unwrap().0), (vec![(7, 4, 1), (6, 3, 2), (5, 2, 3)], 1));
}

#[test]
fn unseeded_players_come_after_the_seeded() {
    for seed in 0..10 {
        let drawn = draw(&Request { seed, ..seeded(6, "DEF") }).unwrap();
        assert_eq!(drawn.games.iter().map(|game| game.a.0).collect::<Vec<_>>(), [4, 5, 6]);
    }
}

#[test]
fn clubs_outweigh_the_seeding() {
    let mut request = Request { clubs_apart: true, ..seeded(4, "ABCD") };
    "AC".chars().for_each(|letter| player(&mut request, letter).club = Some("Owls".to_owned()));
    assert_eq!(pairs(&draw(&request).unwrap()), "AD BC");
}

#[test]
fn a_seed_kept_from_the_whole_bottom_half_plays_in_the_top() {
    let keep_apart = "EFGH".chars().map(|other| (entry('A'), entry(other))).collect();
    let request = Request { keep_apart, ..seeded(8, "ABCDEFGH") };
    let drawn = draw(&request).unwrap();
    assert_eq!((pairs(&drawn).as_str(), warnings(&request, &drawn).as_str()), ("AB CG DH EF", ""));
}
