//! What is said about games, however they were made.

use adjutant_domain::pairing::{FirstRound, Origin, Pairing, Request, draw, review};

use crate::small::{by_hand, entry, field, pin, player, record, said, warnings, with_sides};

fn notes(request: &Request, games: &[Pairing]) -> Vec<String> {
    review(request, games, &[]).games.iter().map(said).collect()
}

#[test]
fn a_game_gives_its_totals_and_the_sides_fielded() {
    let mut request = with_sides("r b rb r");
    player(&mut request, 'A').total = 17;
    player(&mut request, 'B').total = 17;
    player(&mut request, 'C').total = 4;
    assert_eq!(
        notes(&request, &by_hand(&request, "AB CD")),
        ["level on 17; Red v Blue", "4 v 0 points; Blue v Red"]
    );
}

#[test]
fn a_seeded_game_gives_its_seeds() {
    let mut request = Request { first_round: FirstRound::Seeded, ..field(2) };
    player(&mut request, 'B').seeding = Some(1);
    assert_eq!(notes(&request, &draw(&request).unwrap().games), ["seed 1 v unseeded"]);
}

#[test]
fn an_edit_is_warned_of_everything_that_it_breaks() {
    let mut request = Request { clubs_apart: true, closed_tables: vec![1], ..with_sides("r r") };
    request.keep_apart.push((entry('B'), entry('A')));
    request.contenders.iter_mut().for_each(|contender| contender.club = Some(" Owls".to_owned()));
    player(&mut request, 'B').fixed_table = Some(4);
    record(&mut request, "A=B");
    let game = Pairing { table: 1, ..by_hand(&request, "AB")[0] };
    assert_eq!(
        notes(&request, &[game]),
        ["level on 1; rematch of round 1; A and B were to be kept apart; same side: both are Red; \
          club-mates: both are from Owls; A had this table in round 1; B is not at their fixed table, 4; \
          table 1 is closed"]
    );
    assert_eq!(review(&request, &[game], &[]).games[0].iter().filter(|note| note.is_warning()).count(), 7);
}

#[test]
fn a_rematch_forced_by_a_pin_is_not_called_unavoidable() {
    let mut request = field(4);
    record(&mut request, "A>B C>D");
    request.pinned.push(pin('A', 'B', None));
    assert_eq!(
        warnings(&request, &draw(&request).unwrap()).split("; ").collect::<std::collections::BTreeSet<_>>(),
        [
            "rematch of round 1",
            "rematch of round 1: the games pinned or made by hand leave no draw without one"
        ]
        .into()
    );
}

#[test]
fn a_game_chosen_for_later_rounds_says_so() {
    let mut request = Request { rounds: 5, ..field(6) };
    record(&mut request, "A>D B>E C>F");
    record(&mut request, "A>E B>F C>D");
    // These would be level games, but would leave two triangles, which cannot be paired.
    for (letters, total) in [("AF", 20), ("BD", 10), ("CE", 0)] {
        letters.chars().for_each(|letter| player(&mut request, letter).total = total);
    }
    let games = draw(&request).unwrap().games;
    assert_eq!(games.iter().filter(|game| game.origin == Origin::LookAhead).count(), 2);
    for (game, notes) in games.iter().zip(notes(&request, &games)) {
        assert_eq!(
            notes.contains("chosen to keep later rounds free of rematches"),
            game.origin == Origin::LookAhead
        );
    }
}

#[test]
fn the_round_warns_of_anyone_not_placed_once() {
    let mut request = field(5);
    record(&mut request, "A>B D>E C");
    let games = by_hand(&request, "AZ BD");
    let review = review(&request, &games, &[entry('C'), entry('D')]);
    assert_eq!(
        said(&review.warnings),
        "D is in the round more than once; E has no game and no bye; C has another bye, after one in round 1"
    );
    assert!(said(&review.games[0]).ends_with("Z is not available this round"));
}

#[test]
fn two_games_at_one_table_are_both_warned() {
    let request = field(4);
    let games: Vec<_> =
        by_hand(&request, "AB CD").into_iter().map(|game| Pairing { table: 2, ..game }).collect();
    assert_eq!(notes(&request, &games), ["level on 0; table 2 has more than one game"; 2]);
}
