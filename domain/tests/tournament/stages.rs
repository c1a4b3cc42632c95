//! The change from one stage to the next, and which stages an event can have.

use adjutant_domain::formats::{Suggestion, check_stages};
use serde_json::Value as Json;

use crate::support::*;

fn cut(size: u32) -> Json {
    json!([{"format": "swiss", "rounds": 1}, {"format": "knockout", "size": size}])
}

/// The Swiss round is over, and the standings are in alphabetical order.
fn before_the_cut(size: u32) -> Event {
    let mut event = Event::of("ABCDEF");
    event.set(|settings| settings.stages = parsed(cut(size))).unwrap();
    event.pair(1, "AF BE CD");
    for (name, a, b) in [("A", 9, 1), ("B", 8, 2), ("C", 7, 3)] {
        event.rule_on(1, name, scores(a, b)).unwrap();
    }
    event
}

fn set_stages(event: &mut Event, stages: Json) -> Result<()> {
    event.set(|settings| settings.stages = parsed(stages))
}

#[test]
fn the_winner_of_the_cut_wins_the_event_and_the_swiss_stays_as_it_was() {
    let mut event = before_the_cut(4);
    let swiss = |event: &Event| -> Vec<_> {
        event.tournament().stage_standings(1).rows().map(|(_, row)| row.clone()).collect()
    };
    let before = swiss(&event);
    assert_eq!(event.draw(2), "AD BC");
    for winner in ["D", "B"] {
        event.wins(2, winner).unwrap();
    }
    event.draw(3);
    event.wins(3, "D").unwrap();
    event.adjust("A", 5, "Painting").unwrap();
    event.add(named("Z")).unwrap();
    assert_eq!((event.places().as_str(), swiss(&event)), ("DBACEF", before));
    assert_eq!(event.tournament().awards()[0].players, [event.id("D")]);
}

#[test]
fn someone_who_has_left_is_passed_over_and_the_seeds_close_up() {
    let mut event = before_the_cut(4);
    event.leave("B").unwrap();
    assert_eq!(event.draw(2), "AE CD");
    assert_eq!(event.places(), "ACDEBF");
    let passage = event.tournament().passage(event.round(2), event.player("B")).unwrap();
    assert_eq!(passage, "They had left when the top 4 was drawn, and so were passed over.");
}

#[test]
fn a_draft_with_someone_in_it_who_has_since_left_is_drawn_again() {
    let mut event = before_the_cut(4);
    event.draft(2).unwrap();
    event.leave("B").unwrap();
    event.publish(2).refused(Conflict, "draw the round again");
    assert_eq!(event.redraw(2).unwrap(), "AE CD");
}

#[test]
fn a_tie_at_the_line_is_settled_by_the_seed_and_the_organiser_can_change_it() {
    let mut event = before_the_cut(2);
    event.rule_on(1, "C", scores(8, 2)).unwrap();
    event.draft(2).unwrap();
    assert_has(event.warnings(2), "are level on every tiebreak at the line");
    let drawn = event.lineup(2);
    event.swap(2, "BC").unwrap();
    let mut both = [drawn, event.lineup(2)];
    both.sort();
    assert_eq!(both, ["AB", "AC"]);
    event.publish(2).unwrap();
}

#[test]
fn a_cut_larger_than_the_field_shrinks_to_it_and_says_so() {
    let mut event = before_the_cut(16);
    assert_eq!(event.draft(2).unwrap(), "CF DE A B");
    assert_has(event.warnings(2), "only 6 players for the top 16");
    assert_eq!(event.tournament().planned_rounds(), 4);
}

#[test]
fn correcting_an_earlier_stage_leaves_the_bracket_and_says_who_would_have_been_in() {
    let mut event = before_the_cut(2);
    event.draw(2);
    let said = "E would have been in the top 2, in place of B";
    let foreseen = event.tournament().consequences_if(event.game(1, "B"), outcome(2, 8)).unwrap();
    assert_has(foreseen.warnings.join(" "), said);
    event.wins(1, "E").unwrap();
    assert_eq!((event.pairs(2).as_str(), event.places().as_str()), ("AB", "ABECDF"));
    assert_has(event.warnings(2), said);
}

#[test]
fn a_cut_is_added_resized_or_removed_until_it_is_drawn() {
    let mut event = before_the_cut(4);
    set_stages(&mut event, json!([{"format": "swiss", "rounds": 1}])).unwrap();
    event.draft(2).refused(Conflict, "1 round");
    set_stages(&mut event, cut(2)).unwrap();
    set_stages(&mut event, json!([{"format": "league"}]))
        .refused(Conflict, "Stage 1, “Swiss”, has been drawn");
    event.draft(2).unwrap();
    set_stages(&mut event, cut(4)).refused(Conflict, "Delete the draft of round 2");
    event.publish(2).unwrap();
    event.set(|settings| settings.rounds = 2).refused(Conflict, "Stage 1");
}

#[test]
fn a_later_swiss_stage_begins_from_nothing_with_its_own_players() {
    let mut event = before_the_cut(4);
    set_stages(
        &mut event,
        json!([{"format": "swiss", "rounds": 1}, {"format": "swiss", "rounds": 2, "size": 4}]),
    )
    .unwrap();
    event.play(2, "DA CB");
    assert_eq!(event.draw(3), "AB CD");
    assert_eq!(event.tournament().stage_standings(2).row(event.player("A")).unwrap().points, 2);
}

#[test]
fn by_win_path_equal_records_meet_in_the_order_that_they_were_won() {
    let mut event = Event::of("ABCDEFGH");
    set_stages(&mut event, json!([{"format": "swiss", "rounds": 3, "pair_by": "win-path"}])).unwrap();
    event.play(1, "AB CD EF GH");
    event.play(2, "AC EG BD FH");
    event.rule_on(2, "A", scores(10, 9)).unwrap();
    event.rule_on(2, "E", scores(1, 0)).unwrap();
    assert_eq!(event.draw(3), "AE BF CG DH");
}

#[test]
fn at_random_the_results_make_no_difference() {
    let draws = [(8, 2), (2, 8), (5, 5)].map(|(a, b)| {
        let mut event = Event::of("ABCDEFGHIJ");
        set_stages(&mut event, json!([{"format": "swiss", "rounds": 2, "pair_by": "random"}])).unwrap();
        event.play(1, "AB CD EF GH IJ");
        event.rule_on(1, "A", scores(a, b)).unwrap();
        event.draw(2)
    });
    assert!(draws.iter().all(|draw| *draw == draws[0] && !draw.contains("AB")), "{draws:?}");
}

#[test]
fn stages_that_make_no_sense_are_refused_with_the_cause() {
    let swiss = |rounds: u32| json!({"format": "swiss", "rounds": rounds});
    for (stages, cause) in [
        (cut(1), "from 2 to 256 players, and not 1"),
        (cut(257), "from 2 to 256"),
        (json!([swiss(31)]), "from 1 to 30 rounds"),
        (json!(vec![swiss(1); 5]), "4 stages at most"),
        (json!(vec![swiss(30); 4]), "120 rounds"),
        (json!([{"format": "knockout"}, swiss(1)]), "must be the last stage"),
        (json!([{"format": "league", "size": 4}]), "everyone plays in the first stage"),
        (json!([{"format": "league", "meetings": 3}]), "once or twice"),
        (json!([{"format": "league", "groups": 0}]), "groups"),
        (json!([swiss(1), {"format": "league", "size": 33}]), "33 need 2 groups"),
        (
            json!([swiss(1), {"format": "league", "size": 4}, {"format": "knockout", "size": 8}]),
            "cannot take 8",
        ),
    ] {
        check_stages(&parsed::<Vec<_>>(stages)).refused(Invalid, cause);
    }
}

#[test]
fn the_suggested_rounds_leave_one_player_unbeaten() {
    assert_eq!([0, 2, 8, 9, 100].map(|players| Suggestion::for_field(players).swiss_rounds), [1, 1, 3, 4, 7]);
}

#[test]
fn a_penalty_outlasts_the_stage_in_which_it_was_given() {
    let mut event = before_the_cut(2);
    event.draw(2);
    event.adjust("A", -5, "Late").unwrap();
    event.delete(2, false).unwrap();
    assert_eq!(event.effects.news, ["The bonus and penalty points of A now count in the Swiss rounds."]);
    assert_eq!(event.row("A").points, 4);
}

#[test]
fn the_next_in_line_can_take_the_place_of_someone_who_has_not_come() {
    let mut event = before_the_cut(4);
    event.draw(2);
    event
        .repair(2, Edit::NoShow { player: event.id("B"), substitute: Some(event.id("E")), drop: true })
        .unwrap();
    assert_eq!((event.pairs(2).as_str(), event.places().as_str()), ("AD CE", "AECDBF"));
}
