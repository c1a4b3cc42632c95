//! The next step, the desk's warnings, and announcements.

use adjutant_domain::tournament::desk::Concern;
use adjutant_domain::tournament::next_step::NextStep;

use crate::support::*;

fn warnings(event: &Event, about: Concern) -> String {
    let all = event.tournament().warnings().into_iter();
    all.filter(|warning| warning.concerns == about).map(|warning| warning.text).collect()
}

#[test]
fn there_is_always_one_next_step() {
    let mut event = Event::with("generic", "A", |settings| settings.rounds = 1);
    assert!(matches!(event.tournament().next_step(), NextStep::AddPlayers));
    event.add(named("B")).unwrap();
    assert!(matches!(event.tournament().next_step(), NextStep::Draw(1)));
    event.draft(1).unwrap();
    assert!(matches!(event.tournament().next_step(), NextStep::Publish(Round { number: 1, .. })));
    event.publish(1).unwrap();
    assert!(matches!(event.tournament().next_step(), NextStep::CollectResults(Round { number: 1, .. })));
    event.finish(1, 8, 2);
    assert!(matches!(event.tournament().next_step(), NextStep::Close));
    assert_eq!(event.tournament().loss_by_closing(), None);
    event.close();
    assert!(matches!(event.tournament().next_step(), NextStep::Nothing));
}

#[test]
fn a_game_that_is_resumed_is_collected_before_the_next_draw() {
    let mut event = Event::of("ABCD");
    event.pair(1, "AB");
    event.rule_on(1, "A", Ruling::Postpone).unwrap();
    event.play(2, "AC BD");
    event.rule_on(1, "A", Ruling::Resume).unwrap();
    assert!(matches!(event.tournament().next_step(), NextStep::CollectResults(Round { number: 1, .. })));
}

#[test]
fn closing_waits_for_results_and_names_whatever_it_leaves_unplayed() {
    let mut event = Event::of("ABC");
    event.pair(1, "AB");
    event.run(|change| change.close(None)).refused(Conflict, "table 1");
    event.rule_on(1, "A", Ruling::Postpone).unwrap();
    let loss = event.tournament().loss_by_closing().unwrap();
    for part in ["A v B (round 1, table 1)", "Unpaired in round 1: C.", "Only 1 of the event’s 4 rounds"] {
        assert_has(&loss, part);
    }
}

#[test]
fn disputes_head_the_games_that_are_out_and_postponed_ones_come_last() {
    let mut event = Event::of("ABCDEFGHIJ");
    event.pair(1, "AB CD EF GH IJ");
    event.rule_on(1, "A", Ruling::Postpone).unwrap();
    event.rule_on(1, "I", scores(5, 5)).unwrap();
    for (name, a) in [("E", 7), ("G", 7), ("H", 1)] {
        event.says(1, name, a, 2).unwrap();
    }
    assert_eq!(
        event.tournament().outstanding(event.context.now),
        ["G", "E", "C", "A"].map(|name| event.game(1, name))
    );
}

#[test]
fn too_few_tables_are_a_matter_for_the_draws_settings() {
    let event = Event::with("generic", "ABCDEF", |settings| settings.pairing.tables = Some(2));
    assert_has(warnings(&event, Concern::Draw), "table");
}

#[test]
fn the_desk_warns_of_too_many_rounds_until_the_first_is_published() {
    let mut event = Event::with("generic", "ABCD", |settings| settings.rounds = 5);
    assert_has(warnings(&event, Concern::Settings), "rematch");
    event.draw(1);
    assert_eq!(warnings(&event, Concern::Settings), "");
}

#[test]
fn the_desk_names_a_player_with_no_side_once_others_have_one() {
    let mut event = Event::with("spearhead", "A", |_| {});
    assert_eq!(warnings(&event, Concern::Players), "");
    event.add(fielding("B", &["german"])).unwrap();
    assert_eq!(warnings(&event, Concern::Players), "With no known side, A can be drawn against anyone.");
}

#[test]
fn the_desk_asks_for_the_period_of_a_game_that_has_one() {
    assert_has(warnings(&Event::with("spearhead", "", |_| {}), Concern::Settings), "Set the year");
    assert_eq!(warnings(&Event::spearhead(&[]), Concern::Settings), "");
}

#[test]
fn the_desk_names_the_stranded_and_the_unpaired_while_their_round_lasts() {
    let mut event = Event::of("ABC");
    event.pair(1, "AB");
    event.set_status("A", Dropped).unwrap();
    assert_has(warnings(&event, Concern::Round(1)), "A has dropped, so B has no opponent at table 1.");
    assert_has(warnings(&event, Concern::Round(1)), "Unpaired in round 1: C.");
    event.finish(1, 0, 9);
    assert_eq!(warnings(&event, Concern::Round(1)), "");
}

#[test]
fn ten_announcements_are_up_at_a_time_each_once_and_the_newest_first() {
    let mut event = Event::of("");
    for number in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1] {
        event.run(|change| change.announce(&format!("Notice {number}"))).unwrap();
    }
    event.run(|change| change.announce("Lunch")).refused(Invalid, "Take one down first");
    let newest = event.tournament().event.hall.announcements[0].clone();
    assert_eq!(newest.text, "Notice 10");
    event.run(|change| change.take_down(newest.id)).unwrap();
    event.run(|change| change.announce("Lunch")).unwrap();
}
