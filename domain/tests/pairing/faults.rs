//! Faults that other tournament software has shipped.

use adjutant_domain::pairing::{ByeReason, Note, Origin, Request, draw, review};

use crate::simulation::{Dice, play};
use crate::small::{entry, field, pairs, player, record, warnings, with_sides};

#[test]
fn the_bye_passes_over_last_placed_players_who_have_had_one() {
    let mut request = field(5);
    record(&mut request, "A>B C>D E");
    record(&mut request, "A>C B>E D");
    for (place, letter) in (1..).zip("ABCDE".chars()) {
        player(&mut request, letter).place = place;
    }
    let drawn = draw(&request).unwrap();
    assert_eq!((drawn.bye, drawn.bye_reason), (Some(entry('C')), Some(ByeReason::Lowest)));
}

#[test]
fn awarded_byes_leave_the_rest_to_pair_among_themselves() {
    let mut request = field(5);
    request.contenders.remove(0);
    let drawn = draw(&request).unwrap();
    assert_eq!((drawn.games.len(), drawn.bye), (2, None));
    assert_eq!(review(&request, &drawn.games, &[entry('A')]).warnings, []);

    request.contenders.remove(0);
    let drawn = draw(&request).unwrap();
    assert_eq!(drawn.games.len(), 1);
    assert_eq!(review(&request, &drawn.games, &[entry('A'), entry('B'), drawn.bye.unwrap()]).warnings, []);
}

#[test]
fn same_side_games_come_before_rematches() {
    let mut request = with_sides("r r b b");
    record(&mut request, "A>C B>D");
    record(&mut request, "A>D B>C");
    let drawn = draw(&request).unwrap();
    assert_eq!(pairs(&drawn), "AB CD");
    assert_eq!(warnings(&request, &drawn), "same side: both are Red; same side: both are Blue");
}

#[test]
fn the_bottom_two_are_not_stranded_in_a_rematch() {
    for seed in 0..20 {
        let mut request = Request { seed, ..field(6) };
        record(&mut request, "A>C B>D E>F");
        record(&mut request, "A>E C>B D>F");
        assert_eq!(warnings(&request, &draw(&request).unwrap()), "");
    }
}

#[test]
fn an_unavoidable_rematch_is_the_only_one_and_says_why() {
    let mut request = field(6);
    for round in ["A>D B>E C>F", "A>E B>F C>D", "A>F B>D C>E"] {
        record(&mut request, round);
    }
    let said = warnings(&request, &draw(&request).unwrap());
    assert!(
        (1..=3).any(|round| said == format!("rematch of round {round}: no draw without one exists")),
        "{said}"
    );
}

#[test]
fn a_round_of_drawn_games_pairs_like_any_other() {
    let mut request = Request { rounds: 5, ..field(200) };
    let first = draw(&request).unwrap();
    play(&mut request, &first, || 5);
    let second = draw(&request).unwrap();
    assert_eq!(review(&request, &second.games, &[]).games, vec![[Note::Level { total: 5 }]; 100]);
}

#[test]
fn a_club_is_the_same_from_a_phone_as_from_a_keyboard() {
    for spellings in
        [["St John’s", "St John's"], ["Leeds – North", "Leeds  - North"], ["Jäger", "Ja\u{308}ger"]]
    {
        let mut request = Request { clubs_apart: true, ..field(4) };
        for (letter, club) in "AB".chars().zip(spellings) {
            player(&mut request, letter).club = Some(club.to_owned());
        }
        for seed in 0..20 {
            assert_ne!(pairs(&draw(&Request { seed, ..request.clone() }).unwrap()), "AB CD", "{spellings:?}");
        }
    }
}

#[test]
fn players_with_no_club_are_not_club_mates() {
    let mut request = Request { clubs_apart: true, ..field(4) };
    for (letter, club) in [('A', "Große Füchse"), ('B', " GROSSE FÜCHSE "), ('C', ""), ('D', " ")] {
        player(&mut request, letter).club = Some(club.to_owned());
    }
    for seed in 0..20 {
        assert_ne!(pairs(&draw(&Request { seed, ..request.clone() }).unwrap()), "AB CD");
    }
    player(&mut request, 'B').club = None;
    record(&mut request, "A>C B>D");
    let drawn = draw(&request).unwrap();
    assert_eq!((pairs(&drawn).as_str(), warnings(&request, &drawn).as_str()), ("AB CD", ""));
}

#[test]
fn history_alone_keeps_players_off_their_last_table() {
    for seed in 0..20 {
        let mut request = Request { seed, table_count: Some(4), ..field(8) };
        record(&mut request, "A>B C>D E>F G>H");
        for game in draw(&request).unwrap().games {
            assert!(
                game.table <= 4 && [game.a, game.b].iter().all(|player| player.0.div_ceil(2) != game.table)
            );
        }
    }
}

#[test]
fn round_robins_never_reach_a_dead_end() {
    let mut changed = 0;
    for (seed, players) in (0..).zip([5, 6, 6, 6, 6, 7, 8, 9, 10, 10, 10, 13, 14, 16, 20]) {
        let mut dice = Dice::new(seed);
        let mut request = Request { seed, rounds: players - 1 + players % 2, ..field(players) };
        while request.round <= request.rounds {
            let drawn = draw(&request).unwrap();
            assert_eq!((warnings(&request, &drawn).as_str(), drawn.exact), ("", true));
            changed += drawn.games.iter().filter(|game| game.origin == Origin::LookAhead).count();
            play(&mut request, &drawn, || dice.below(11) as i64);
        }
    }
    assert!(changed > 0);
}

#[test]
fn two_odd_sides_keep_back_the_games_that_a_round_robin_needs() {
    let mut dice = Dice::new(1);
    let mut request = Request { rounds: 13, ..with_sides("r r r r r r r b b b b b b b") };
    while request.round <= request.rounds {
        let drawn = draw(&request).unwrap();
        assert!(drawn.exact && !warnings(&request, &drawn).contains("rematch"));
        play(&mut request, &drawn, || dice.below(11) as i64);
    }
}
