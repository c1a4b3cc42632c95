//! Editing a draft and repairing a published round: what moves, what is lost, and who is told.

use adjutant_domain::scoring::Seat;

use crate::support::*;

fn paired(letters: &str, layout: &str) -> Event {
    let mut event = Event::of(letters);
    event.pair(1, layout);
    event
}

#[test]
fn a_swap_that_makes_a_rematch_warns_at_once() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB CD");
    assert_eq!(event.draft(2).unwrap(), "AC BD");
    event.swap(2, "BC").unwrap();
    assert_has(event.warnings(2), "rematch of round 1");
    assert_lacks(event.warnings(2), "no draw without one");
}

#[test]
fn a_pinned_game_keeps_its_players_and_table_when_the_rest_is_drawn_again() {
    let mut event = Event::of("ABCDEF");
    event.make(1, "AF").unwrap();
    let game = event.game(1, "A").id;
    event.repair(1, Edit::Move { game, table: 3 }).unwrap();
    event.repair(1, Edit::Pin { game, pinned: true }).unwrap();
    assert_has(event.redraw(1).unwrap(), "AF");
    assert_eq!(
        (event.game(1, "A").id, event.game(1, "A").table, event.round(1).games().count()),
        (game, 3, 3)
    );
    event.publish(1).unwrap();
    event.repair(1, Edit::Pin { game, pinned: false }).refused(Conflict, "need no pin");
}

#[test]
fn a_swap_with_the_bye_holder_awards_nothing() {
    let mut event = Event::of("ABC");
    let draft = event.draft(1).unwrap();
    event.swap(1, &[&draft[..1], &draft[3..]].concat()).unwrap();
    event.add(named("D")).unwrap();
    event.redraw(1).unwrap();
    assert_eq!(event.round(1).bench, []);
}

#[test]
fn a_forfeit_is_a_bye_after_which_the_two_have_not_met() {
    let mut event = paired("AB", "AB");
    let player = event.id("A");
    event.repair(1, Edit::Forfeit { player, drop: false }).unwrap();
    assert_eq!((event.totals().as_str(), event.round(1).status()), ("B6 A0", RoundStatus::Finished));
    event.draw(2);
    assert_lacks(event.warnings(2), "rematch");
    event.repair(2, Edit::Forfeit { player, drop: true }).unwrap();
    assert_eq!(event.statuses(), [Dropped, Active]);
    assert_eq!(event.totals(), "B12", "A never came, and so has no place");
}

#[test]
fn the_bye_holder_takes_a_no_shows_seat_and_nobody_else_moves() {
    let mut event = paired("ABCDE", "AB CD E");
    let ([a, e], other) = (event.ids("AE"), event.game(1, "C").clone());
    event.repair(1, Edit::NoShow { player: a, substitute: Some(e), drop: false }).unwrap();
    assert_eq!((event.pairs(1).as_str(), event.game(1, "E").table), ("BE CD", 1));
    assert_eq!((event.game(1, "C"), &event.round(1).bench), (&other, &vec![(a, Benched::NoShow)]));
    assert!(event.effects.news.is_empty() && event.effects.losses.is_empty());
}

#[test]
fn two_stranded_players_are_named_and_can_be_paired() {
    let mut event = paired("ABCD", "AB CD");
    let [a, b, c, d] = event.ids("ABCD");
    for player in [a, c] {
        event.repair(1, Edit::NoShow { player, substitute: None, drop: false }).unwrap();
    }
    assert_eq!(event.effects.news, ["D was at table 2, and is now unpaired."]);
    event.repair(1, Edit::Pair { a: b, b: d }).unwrap();
    assert_eq!(event.pairs(1), "BD");
}

#[test]
fn a_move_names_everyone_else_whom_it_moves() {
    let mut event = paired("ABCD", "AB CD");
    event.repair(1, Edit::Move { game: event.game(1, "A").id, table: 2 }).unwrap();
    let moved = ["C", "D"].map(|name| format!("{name} was at table 2, and is now at table 1."));
    assert_eq!(event.effects.news, moved);
}

#[test]
fn a_latecomer_who_plays_the_bye_holder_ends_the_bye() {
    let mut event = Event::of("ABCDE");
    event.play(1, "AB CD E");
    let late = event.add(named("F")).unwrap();
    event.repair(1, Edit::Pair { a: event.id("E"), b: late }).unwrap();
    assert_eq!((event.pairs(1).as_str(), event.game(1, "F").table), ("AB CD EF", 3));
    event.finish(1, 8, 2);
    assert_eq!((event.row("E").points, event.row("E").lines.len()), (8, 1));
    assert_lacks(event.draft(2).unwrap(), "EF");
}

#[test]
fn a_latecomer_can_be_given_points_for_a_missed_round() {
    let mut event = Event::of("AB");
    event.play(1, "AB");
    let player = event.add(named("C")).unwrap();
    event.repair(1, Edit::Credit { player, points: 4 }).unwrap();
    assert_eq!((event.totals().as_str(), event.row("C").lines[0].verdict()), ("A8 C4 B2", None));
    event.repair(1, Edit::Unpair { player }).unwrap();
    assert_eq!(event.totals(), "A8 B2 C0");
}

#[test]
fn a_confirmed_result_stays_with_its_table_when_the_wrong_people_played() {
    let mut event = Event::of("ABCD");
    let [a, b, c] = event.ids("ABC");
    event.play(1, "AB CD");
    event.pair(2, "AD BC");
    event.swap(1, "BC").unwrap();
    assert_eq!([event.pairs(1), event.pairs(2), event.totals()], ["AC BD", "AD BC", "A8 B8 C2 D2"]);
    let [from, to] = [b, c].map(|b| Value::Pairing { a, b, pinned: false });
    assert_eq!(event.record().differences[0], difference(Subject::Table(1), from, to));
    assert!(event.effects.losses.is_empty());
}

#[test]
fn a_swap_that_discards_a_report_is_a_loss_and_is_recorded() {
    let mut event = paired("ABCD", "AB CD");
    let [a, b] = event.ids("AB");
    event.says(1, "A", 7, 3).unwrap();
    event.swap(1, "BC").unwrap();
    assert_eq!(
        event.effects.losses,
        ["A has reported a result for table 1, and that report will be discarded."]
    );
    assert_eq!(event.effects.news, ["What the players had entered for the changed games is discarded."]);
    assert_eq!(event.game(1, "A").reports.claim(Seat::A), None);
    let report = difference(Subject::ReportFrom(a), Value::Outcome { a, b, outcome: outcome(7, 3) }, None);
    assert!(event.record().differences.contains(&report));
}

#[test]
fn no_repair_throws_a_result_away() {
    let mut event = Event::of("ABC");
    event.play(1, "AB C");
    for edit in ["forfeit", "no-show", "bye", "sit-out", "unpair"] {
        let edit = parsed(json!({"edit": edit, "player": event.id("A")}));
        event.repair(1, edit).refused(Conflict, "Clear it first");
    }
}

#[test]
fn a_repair_that_makes_no_sense_is_refused_with_the_reason() {
    let mut event = paired("ABCDE", "AB C");
    let ([a, b, c, d, e], w) = (event.ids("ABCDE"), event.add(with_status("W", Waiting)).unwrap());
    for (edit, kind, cause) in [
        (Edit::Swap { a: w, b: a }, Invalid, "W has no place"),
        (Edit::Pair { a: w, b: c }, Invalid, "W has no place"),
        (Edit::Swap { a, b }, Invalid, "not in the same game"),
        (Edit::Swap { a: d, b: e }, Invalid, "Pair them instead"),
        (Edit::Pair { a: d, b: d }, Invalid, "two different players"),
        (Edit::Pair { a, b: d }, Conflict, "A has a game at table 1"),
        (Edit::Credit { player: a, points: 1 }, Conflict, "A has a game at table 1"),
        (Edit::Forfeit { player: c, drop: false }, Conflict, "C has no game"),
        (Edit::NoShow { player: a, substitute: Some(w), drop: false }, Invalid, "has no place"),
    ] {
        event.repair(1, edit).refused(kind, cause);
    }
}

#[test]
fn a_playing_organiser_who_pairs_themself_again_is_marked() {
    let mut event = paired("ABCD", "AB CD");
    let [a, b] = event.ids("AB");
    event.context.plays_as = Some(a);
    let marks = |event: &Event| ["B", "D"].map(|name| event.game(1, name).details.edited_by_own_player);
    event.repair(1, Edit::Unpair { player: a }).unwrap();
    event.repair(1, Edit::Pair { a, b }).unwrap();
    assert_eq!(marks(&event), [true, false]);
    event.swap(1, "AC").unwrap();
    assert_eq!(marks(&event), [true, true]);
}

#[test]
fn a_swiss_round_offers_whoever_has_no_game_to_pair_or_to_step_in() {
    let mut event = Event::of("ABC");
    event.pair(1, "AB C");
    let (tournament, round, c) = (event.tournament(), event.round(1), event.id("C"));
    assert_eq!(Vec::from_iter(tournament.free_in(round)), [c]);
    assert!(tournament.can_step_in(round, c) && tournament.can_leave_free(round));
    assert!(!tournament.can_pair_in(round));
    event.add(named("D")).unwrap();
    assert!(event.tournament().can_pair_in(event.round(1)));
}

#[test]
fn a_full_knockout_and_a_league_offer_no_pairing_and_no_substitute() {
    for format in ["knockout", "league"] {
        let mut event = Event::staged("ABCDE", json!([{"format": format}]));
        event.draw(1);
        let (tournament, round) = (event.tournament(), event.round(1));
        let free = tournament.free_in(round);
        assert!(!free.is_empty() && free.iter().all(|one| !tournament.can_step_in(round, *one)), "{format}");
        assert!(!tournament.can_pair_in(round) && !tournament.can_leave_free(round), "{format}");
    }
}
