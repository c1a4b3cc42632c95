//! What an event puts to the draw, and when a draw stands. The `pairing` tests prove that it is the best one.

use adjutant_domain::commands::drawing::{Order, Taken, Wanted};
use adjutant_domain::pairing::FirstRound;
use adjutant_domain::scoring::ByePoints;

use crate::support::*;

const FIRST: Order = Order { round: Wanted::New(1), opposite_sides: None };

fn remarks(event: &Event, round: u32) -> String {
    let review = event.tournament().review(event.round(round), true);
    review.matches.into_iter().flat_map(|game| [game.reasons, game.warnings].concat()).collect()
}

/// Works round 1 out, and takes it only after something else has happened.
fn draw_around(event: &mut Event, meanwhile: impl FnOnce(&mut Event) -> Result<()>) -> Result<Taken> {
    let drawn = FIRST.work_out(event.tournament()).unwrap();
    meanwhile(event).unwrap();
    event.run(|change| change.take_draw(drawn, &Default::default()))
}

#[test]
fn a_draw_is_overtaken_by_a_change_to_what_it_was_made_from() {
    let changes: [fn(&mut Event) -> Result<()>; 5] = [
        |event| event.leave("D"),
        |event| event.add(named("E")).map(drop),
        |event| event.set(|settings| settings.pairing.seed = 2),
        |event| event.arrange(Arrangement::Apart { a: event.id("A"), b: event.id("B") }).map(drop),
        |event| event.set_table(1, Table { closed: true, ..Table::default() }).map(drop),
    ];
    for meanwhile in changes {
        let mut event = Event::of("ABCD");
        let revision = event.revision();
        assert_eq!(draw_around(&mut event, meanwhile), Ok(Taken::Overtaken));
        assert_eq!((event.tournament().rounds.len(), event.revision()), (0, revision + 1));
    }
}

#[test]
fn a_draw_stands_over_a_change_that_does_not_bear_on_it() {
    let mut event = Event::of("ABCD");
    let taken = draw_around(&mut event, |event| event.edit("A", |details| details.paid = true));
    assert_eq!((taken, event.pairs(1)), (Ok(Taken::NewPlaces), Event::of("ABCD").draw(1)));
    assert!(event.player("A").details.paid);
}

#[test]
fn of_two_draws_of_one_round_the_second_is_refused() {
    let mut event = Event::of("ABCD");
    draw_around(&mut event, |event| event.make(1, "AB")).refused(Conflict, "already been drawn");
    assert_eq!(event.pairs(1), "AB");
}

#[test]
fn drawing_again_changes_nothing_if_nothing_else_has_and_is_only_for_a_draft() {
    let mut event = Event::of("ABCDE");
    event.draft(1).unwrap();
    let (again, revision) = (Order { round: Wanted::Again(target(1)), ..FIRST }, event.revision());
    assert_eq!((event.order(again), event.revision()), (Ok(Taken::SamePlaces), revision));
    event.publish(1).unwrap();
    event.order(again).refused(Conflict, "not drawn again");
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_not_had_one() {
    let mut event = Event::with("generic", "ABCDE", |s| s.scoring.bye.points = ByePoints::Fixed(0));
    for (round, layout, losing_score) in [(1, "AB CD E", 1), (2, "AE CB D", 2)] {
        event.pair(round, layout);
        event.finish(round, 9, losing_score);
    }
    assert!(event.totals().ends_with(" B3 E2 D1"));
    event.draft(3).unwrap();
    assert_eq!(event.round(3).byes().collect::<Vec<_>>(), [event.id("B")]);
}

#[test]
fn a_round_of_nothing_but_draws_is_followed_by_another() {
    let mut event = Event::of("ABCDEFGH");
    let first = event.draw(1);
    event.finish(1, 5, 5);
    assert_eq!(event.draw(2).split(' ').filter(|game| game.len() == 2 && !first.contains(game)).count(), 4);
}

#[test]
fn when_opposite_sides_run_out_same_side_games_come_before_rematches() {
    let mut event = Event::spearhead(&["german", "italian", "british", "soviet"]);
    event.set(|settings| settings.rounds = 3).unwrap();
    for round in 1..=2 {
        event.draw(round);
        assert_has(remarks(&event, round), "Axis");
        event.finish(round, 8, 2);
    }
    assert_eq!(event.draft(3).unwrap(), "AB CD");
    assert_has(event.warnings(3), "same side: both are Axis");
}

#[test]
fn sides_can_be_turned_off_for_one_round_so_that_the_top_two_meet() {
    let mut event = Event::with("generic", "", |s| (s.rounds, s.pairing.opposite_sides) = (2, true));
    for (name, side) in [("A", "Red"), ("B", "blue"), ("C", "red"), ("D", "Blue")] {
        let armies = vec![Army { side: text(side), ..Army::default() }];
        event.add(Details { armies, ..named(name) }).unwrap();
    }
    event.play(1, "AB CD");
    assert_eq!(event.draft(2).unwrap(), "AD BC");
    event.order(Order { round: Wanted::Again(target(2)), opposite_sides: Some(false) }).unwrap();
    assert_eq!(event.pairs(2), "AC BD");
    assert_eq!(event.redraw(2).unwrap(), "AC BD", "the round remembers");
}

#[test]
fn a_rematch_comes_only_when_it_must_and_says_why() {
    let mut event = Event::of("ABCDEF");
    event.play(1, "AC BD EF");
    event.play(2, "AE CB DF");
    event.draft(3).unwrap();
    assert_lacks(remarks(&event, 3), "rematch of");

    let mut event = Event::of("ABCDEF");
    for (round, layout) in [(1, "AD BE CF"), (2, "AE BF CD"), (3, "AF BD CE")] {
        event.play(round, layout);
    }
    event.draft(4).unwrap();
    assert_eq!(remarks(&event, 4).matches("no draw without one exists").count(), 1);
}

#[test]
fn club_mates_and_named_pairs_are_kept_apart_in_private() {
    let mut event = Event::of("ABCD");
    event.edit("A", |details| details.club = text("North")).unwrap();
    event.edit("B", |details| details.club = text("north ")).unwrap();
    event.arrange(Arrangement::Apart { a: event.id("A"), b: event.id("C") }).unwrap();
    assert_eq!(event.draw(1), "AD BC");
    event.swap(1, "CD").unwrap();
    assert_has(event.warnings(1), "kept apart");
    assert_lacks(format!("{:?}", event.tournament().review(event.round(1), false)), "kept apart");
}

#[test]
fn a_seeded_first_round_keeps_a_grudge_match_at_its_table() {
    let mut event = Event::with("generic", "ABCDEF", |s| s.pairing.first_round = FirstRound::Seeded);
    for (name, seeding) in [("A", 1), ("B", 2), ("C", 3), ("D", 4)] {
        event.edit(name, |details| details.seeding = Some(seeding)).unwrap();
    }
    let [a, b] = event.ids("EF");
    event.arrange(Arrangement::Game { round: 1, a, b, table: Some(2) }).unwrap();
    assert_eq!((event.draft(1).unwrap().as_str(), event.game(1, "E").table), ("AC BD EF", 2));
}

#[test]
fn a_fixed_table_is_kept_and_a_closed_one_is_left_empty() {
    let mut event = Event::of("ABCD");
    event.set_table(1, Table { closed: true, ..Table::default() }).unwrap();
    event.edit("A", |details| details.fixed_table = Some(5)).unwrap();
    event.draw(1);
    assert_eq!(event.round(1).games().map(|game| game.table).collect::<Vec<_>>(), [2, 5]);
    assert_eq!(event.game(1, "A").table, 5);
}

#[test]
fn the_spare_plays_only_to_even_the_field_and_takes_no_place() {
    let mut event = Event::of("AB");
    event.add(Details { spare: true, ..named("S") }).unwrap();
    assert_eq!(event.draw(1), "AB");
    event.finish(1, 5, 5);
    event.leave("B").unwrap();
    assert_eq!((event.draw(2).as_str(), event.totals().as_str()), ("AS", "A5 B5"));
}
