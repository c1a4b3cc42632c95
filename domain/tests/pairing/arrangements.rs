//! What is arranged for later rounds counts as already made.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{LaterGame, Request, draw};

use crate::small::field;

fn first_round(players: u32, seed: u64) -> Request {
    Request { rounds: 3, seed, ..field(players) }
}

#[test]
fn two_players_who_are_to_meet_later_are_not_paired_now() {
    for (players, seed) in (4..=7).flat_map(|players| (0..30).map(move |seed| (players, seed))) {
        let later_games = vec![LaterGame { a: EntryNumber(1), b: EntryNumber(2), round: 3 }];
        let drawn = draw(&Request { later_games, ..first_round(players, seed) }).unwrap();
        assert!(
            drawn.games.iter().all(|game| game.a.max(game.b) != EntryNumber(2)),
            "{players} players, seed {seed}"
        );
    }
}

#[test]
fn someone_who_is_to_have_a_bye_later_does_not_get_one_now() {
    for seed in 0..30 {
        let drawn = draw(&Request { later_byes: vec![EntryNumber(1)], ..first_round(5, seed) }).unwrap();
        assert_ne!(drawn.bye, Some(EntryNumber(1)), "seed {seed}");
    }
}
