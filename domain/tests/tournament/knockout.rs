//! Brackets, byes, places and what a correction does to them.

use adjutant_domain::EntryNumber;
use adjutant_domain::formats::{Format, Qualifier};
use adjutant_domain::tournament::labels::run_label;

use crate::support::*;

fn knockout(letters: &str) -> Event {
    Event::staged(letters, json!([{"format": "knockout"}]))
}

fn runs(event: &Event) -> Vec<String> {
    event.tournament().standings().rows().map(|(_, row)| run_label(row.run().unwrap())).collect()
}

#[test]
fn the_best_meets_the_worst_in_a_fixed_bracket_and_places_go_by_round_and_then_seed() {
    let mut event = knockout("ABCDEFGH");
    assert_eq!(event.draw(1), "AH BG CF DE");
    for winner in ["H", "B", "C", "E"] {
        event.wins(1, winner).unwrap();
    }
    assert_eq!(event.play_to_form(2), "BC EH");
    assert_eq!(event.draw(3), "BE");
    assert_eq!(event.tournament().champion(), None);
    event.wins(3, "E").unwrap();
    assert_eq!((event.places().as_str(), event.tournament().champion()), ("EBCHADFG", Some(event.id("E"))));
    assert_eq!(runs(&event)[..3], ["Winner", "Lost in the final", "Lost in the semi-finals"]);
    let titles = [1, 2, 3].map(|round| event.tournament().round_title(round));
    assert_eq!(titles, ["Quarter-finals", "Semi-finals", "Final"]);
    assert_eq!([2, 3].map(|round| event.warnings(round)), ["", ""], "those who are out raise no warning");
    event.draft(4).refused(Conflict, "3 rounds");
}

#[test]
fn reseeding_gives_the_best_who_is_left_the_worst() {
    let mut event = Event::staged("ABCDEFGH", json!([{"format": "knockout", "reseed": true}]));
    event.draw(1);
    for winner in ["H", "B", "C", "E"] {
        event.wins(1, winner).unwrap();
    }
    assert_eq!(event.play_to_form(2), "BH CE");
    assert_eq!(event.draw(3), "BC");
}

#[test]
fn byes_go_to_the_top_seeds() {
    let mut event = knockout("ABCDE");
    assert_eq!([1, 2, 3].map(|round| event.play_to_form(round)), ["DE A B C", "AD BC", "AB"]);
}

#[test]
fn in_a_bracket_of_every_size_the_top_two_seeds_can_meet_only_in_the_final() {
    let mut dice = fastrand::Rng::with_seed(13);
    for (size, reseed) in (2..=64_u32).flat_map(|size| [(size, false), (size, true)]) {
        let mut event = Event::staged("AB", json!([{"format": "knockout", "reseed": reseed}]));
        for seeding in 3..=size {
            event.add(Details { seeding: Some(seeding), ..named(&seeding.to_string()) }).unwrap();
        }
        let (top, rounds) = (event.ids::<2>("AB"), size.next_power_of_two().ilog2());
        for round in 1..rounds {
            event.draw(round);
            for game in event.round(round).games().cloned().collect::<Vec<_>>() {
                assert!(!top.contains(&game.b), "{size} players, round {round}: the better seed has seat A");
                let a_wins = top.contains(&game.a) || dice.bool();
                event.rule(game.id, if a_wins { scores(8, 2) } else { scores(2, 8) }, ANY).unwrap();
            }
        }
        assert_eq!(event.draw(rounds), "AB", "{size} players");
        assert_eq!(event.round(1).byes().count() as u32, size.next_power_of_two() - size);
    }
}

#[test]
fn the_game_for_third_place_is_played_beside_the_final() {
    let mut event = Event::staged("ABCD", json!([{"format": "knockout", "third_place": true}]));
    event.play_to_form(1);
    assert_eq!(event.draw(2), "AB CD");
    assert_eq!(
        ["A", "C"].map(|name| event.tournament().game_title(event.game(2, name))),
        ["Final", "Third place"]
    );
    event.rule_on(1, "A", Ruling::Clear).refused(Conflict, "third place");
    for winner in ["B", "D"] {
        event.wins(2, winner).unwrap();
    }
    assert_eq!(event.places(), "BADC");
    assert_eq!(runs(&event)[2], "Won the game for third place");
}

#[test]
fn a_game_needs_a_winner() {
    let mut event = knockout("ABCD");
    event.draw(1);
    event.says(1, "A", 5, 5).refused(Invalid, "winner");
    event.rule_on(1, "A", scores(5, 5)).refused(Invalid, "winner");
    event.rule_on(1, "A", Ruling::Postpone).unwrap();
    event.wins(1, "B").unwrap();
    event.draft(2).refused(Conflict, "no winner yet for A and D");

    let report: Report = parsed(json!({"a": {"vp": 5}, "b": {"vp": 5}, "winner": "b"}));
    for name in ["A", "D"] {
        event.report(event.game(1, name).id, event.id(name), Said::Scores(&report), ANY).unwrap();
    }
    assert_eq!(event.draw(2), "BD");
}

#[test]
fn a_drop_gives_a_walkover_and_a_return_takes_it_back() {
    let mut event = knockout("ABCD");
    event.draw(1);
    event.set_status("A", Dropped).unwrap();
    assert_eq!(event.round(1).benched(event.id("D")), Some(Benched::Walkover { over: event.id("A") }));
    event.set_status("A", Active).unwrap();
    assert_eq!(event.pairs(1), "AD BC");

    event.finish_to_form(1);
    event.leave("A").unwrap();
    event.draw(2);
    assert_eq!((event.places().as_str(), event.tournament().champion()), ("BACD", Some(event.id("B"))));
}

#[test]
fn a_new_winner_takes_the_old_ones_place_unless_they_have_played_on() {
    let mut event = knockout("ABCD");
    event.play_to_form(1);
    event.play_to_form(2);
    event.rule_on(1, "A", scores(9, 1)).unwrap();
    event.wins(1, "D").refused(Conflict, "A has already played on, in the final. Clear the result");
    event.rule_on(1, "A", Ruling::Clear).refused(Conflict, "played on");
    let preview = |event: &Event| event.tournament().consequences_if(event.game(1, "A"), outcome(2, 8));
    preview(&event).refused(Conflict, "played on");

    event.rule_on(2, "A", Ruling::Clear).unwrap();
    assert_eq!(preview(&event).unwrap().warnings, ["D takes the place of A in the final."]);
    event.wins(1, "D").unwrap();
    assert_eq!(event.pairs(2), "BD");
    let [from, to] = ["A", "D"].map(|name| Value::Players(vec![event.id(name)]));
    assert!(event.record().differences.contains(&difference(Subject::GoesThrough, from, to)));
}

#[test]
fn only_those_who_have_come_through_can_be_paired() {
    let mut event = knockout("ABCD");
    event.play_to_form(1);
    event.make(2, "AC").refused(Conflict, "A and C cannot meet in round 2");
    event.draw(2);
    event.swap(2, "BC").refused(Conflict, "A and C cannot meet");
}

#[test]
fn a_first_stage_must_have_room_for_everyone() {
    let mut event = Event::staged("ABCDE", json!([{"format": "knockout", "size": 4}]));
    event.draft(1).refused(Invalid, "takes 4 players, and would have 5");
}

#[test]
fn a_first_draft_is_not_published_with_anyone_in_the_wrong_state() {
    let mut event = knockout("ABCD");
    event.draft(1).unwrap();
    event.leave("D").unwrap();
    event.swap(1, "BC").unwrap();
    event.publish(1).refused(Conflict, "D has dropped, but is still in the stage");
    event.set_status("D", Active).unwrap();
    event.publish(1).refused(Conflict, "D has come back");
    assert_eq!(event.redraw(1).unwrap(), "AD BC");
    event.publish(1).unwrap();
    event.edit("A", |details| details.spare = true).refused(Conflict, "cannot become the spare");
}

#[test]
fn whoever_comes_back_after_both_had_left_has_the_walkover_and_then_the_game() {
    let mut event = knockout("ABCD");
    event.play_to_form(1);
    for name in ["A", "B"] {
        event.leave(name).unwrap();
    }
    event.draw(2);
    event.set_status("B", Active).unwrap();
    assert_eq!(event.tournament().champion(), Some(event.id("B")));
    event.set_status("A", Active).unwrap();
    assert_eq!(event.pairs(2), "AB");
}

#[test]
fn a_field_past_the_limit_is_still_seeded_so_that_it_can_be_refused() {
    let qualifier =
        |entry| Qualifier { entry: EntryNumber(entry), tier: 2, group: Some(entry / 2), club: None };
    let qualifiers: Vec<Qualifier> = (0..1024).map(qualifier).collect();
    assert_eq!(Format::Knockout(Default::default()).seed(&qualifiers).len(), 1024);
}

#[test]
fn someone_with_a_bye_cannot_step_in_for_an_absentee() {
    let mut event = knockout("ABCDE");
    event.draw(1);
    let edit = Edit::NoShow { player: event.id("D"), substitute: Some(event.id("B")), drop: false };
    event.repair(1, edit).refused(Conflict, "cannot step in");
}

#[test]
fn closing_before_the_final_says_that_the_seeds_decide() {
    let mut event = knockout("ABCD");
    event.play_to_form(1);
    assert_has(event.tournament().loss_by_closing().unwrap(), "those who are still in are placed by seed");
}
