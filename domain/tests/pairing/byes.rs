//! Who has the bye, and when the spare plays.

use adjutant_domain::pairing::{ByeReason, Request, draw};

use crate::small::{entry, field, pairs, pin, player, record, warnings, with_sides};

/// Places the players in alphabetical order, and gives the bye and its reason.
fn bye_in_order(mut request: Request) -> (u32, ByeReason) {
    request.contenders.iter_mut().for_each(|contender| contender.place = contender.entry.0);
    let drawn = draw(&request).unwrap();
    (drawn.bye.unwrap().0, drawn.bye_reason.unwrap())
}

#[test]
fn a_volunteer_has_the_bye_but_not_twice() {
    let mut request = field(5);
    player(&mut request, 'A').bye_volunteer = true;
    assert_eq!(bye_in_order(request.clone()), (1, ByeReason::Volunteer));
    record(&mut request, "B>C D>E A");
    assert_eq!(bye_in_order(request), (5, ByeReason::Lowest));
}

#[test]
fn the_larger_side_has_the_bye_only_from_the_bottom_half() {
    assert_eq!(bye_in_order(with_sides("r r b r b")), (4, ByeReason::LargerSide));
    assert_eq!(bye_in_order(with_sides("r r r b b - -")), (7, ByeReason::Lowest));
}

#[test]
fn the_bye_moves_up_to_avoid_a_rematch() {
    let mut request = field(3);
    record(&mut request, "A>B");
    assert_eq!(bye_in_order(request), (2, ByeReason::AvoidsRematch));
}

#[test]
fn among_equals_the_bye_leaves_the_best_games() {
    for seed in 0..10 {
        let mut request = Request { seed, clubs_apart: true, ..field(5) };
        "ABC".chars().for_each(|letter| player(&mut request, letter).club = Some("Owls".to_owned()));
        let drawn = draw(&request).unwrap();
        assert_eq!(
            (warnings(&request, &drawn).as_str(), drawn.bye_reason),
            ("", Some(ByeReason::JointLowest))
        );
    }
}

#[test]
fn the_spare_plays_only_to_even_the_field() {
    let mut request = field(3);
    player(&mut request, 'A').spare = true;
    let drawn = draw(&request).unwrap();
    assert_eq!((pairs(&drawn).as_str(), drawn.bye, warnings(&request, &drawn).as_str()), ("BC", None, ""));

    request.contenders.pop();
    assert_eq!(pairs(&draw(&request).unwrap()), "AB");
}

#[test]
fn a_pinned_spare_keeps_their_game() {
    let mut request = Request { pinned: vec![pin('A', 'B', None)], ..field(3) };
    player(&mut request, 'A').spare = true;
    let drawn = draw(&request).unwrap();
    assert_eq!((pairs(&drawn).as_str(), drawn.bye), ("AB", Some(entry('C'))));
}
