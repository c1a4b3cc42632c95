//! A round robin that is played over weeks.

use std::collections::BTreeMap;

use crate::support::*;

fn league(letters: &str) -> Event {
    let mut event = Event::staged(letters, json!([{"format": "league"}]));
    event.draw(1);
    event
}

fn opponents(event: &Event, name: &str) -> String {
    let games = event.tournament().published().iter().flat_map(Round::games);
    let others = games.filter_map(|game| Some(game.player(game.seat_of(event.id(name))?.other())));
    let mut names: Vec<&str> = others.map(|id| event.tournament().roster.name(id)).collect();
    names.sort_unstable();
    names.concat()
}

fn play_by(event: &mut Event, round: u32, date: &str) -> Result<()> {
    event.run(|change| change.set_play_by(&BTreeMap::from([(round, Some(date.parse().unwrap()))])))
}

#[test]
fn every_round_is_published_at_once_with_no_tables_and_is_reported_in_any_order() {
    let mut event = league("ABCD");
    assert_eq!((event.tournament().published().len(), event.game(3, "A").at_table()), (3, None));
    for name in ["A", "B"] {
        event.says(3, name, 7, 2).unwrap();
    }
    assert_eq!(["A", "C"].map(|name| event.row(name).played()), [1, 0]);
    assert_eq!(event.tournament().standings().title(), "Standings after 1 of 6 games");
}

#[test]
fn a_latecomer_gets_a_game_against_everyone_and_no_other_game_moves() {
    for letters in ["ABC", "ABCD"] {
        let mut event = league(letters);
        event.finish_to_form(1);
        let before: Vec<_> = event.tournament().rounds.iter().flat_map(Round::games).cloned().collect();
        event.add(named("Z")).unwrap();
        assert_eq!(opponents(&event, "Z"), letters);
        assert!(before.iter().all(|game| event.tournament().game(game.id).is_ok_and(|same| same == game)));
    }
}

#[test]
fn a_drop_forfeits_only_the_games_that_are_left_and_a_return_gives_them_back() {
    let mut event = league("ABCD");
    event.finish_to_form(3);
    event.leave("A").unwrap();
    assert_eq!((opponents(&event, "A").as_str(), event.totals().as_str()), ("B", "C6 D3 A3 B0"));
    event.set_status("A", Active).unwrap();
    assert_eq!((opponents(&event, "A").as_str(), event.row("D").points), ("BCD", 0));
}

#[test]
fn a_game_is_overdue_once_its_date_has_passed_with_no_report() {
    let mut event = league("ABCD");
    play_by(&mut event, 1, "2027-03-05").unwrap();
    play_by(&mut event, 2, "2027-03-06").unwrap();
    play_by(&mut event, 4, "2027-03-07").refused(Invalid, "not one of a league’s");
    event.says(1, "B", 7, 2).unwrap();
    let is_overdue = |round, name| event.tournament().is_overdue(event.game(round, name), event.context.now);
    assert_eq!([is_overdue(1, "A"), is_overdue(1, "B"), is_overdue(2, "A")], [true, false, false]);
}

#[test]
fn closing_says_how_many_games_were_never_played() {
    let mut event = league("ABCD");
    event.finish_to_form(2);
    event.close();
    assert_has(event.effects.losses.join(" "), "4 of the league’s 6 games were never played.");
    assert!(event.record().differences.contains(&difference(Subject::NeverPlayed, None, Value::Games(4))));
}

#[test]
fn its_rounds_stand_or_go_together() {
    let mut event = league("ABCD");
    event.delete(3, false).refused(Conflict, "stand or go together");
    event.says(2, "A", 7, 2).unwrap();
    event.unpublish(1).refused(Conflict, "Round 2 has results");
    event.rule_on(2, "A", Ruling::Clear).unwrap();
    event.unpublish(1).unwrap();
    assert_eq!((event.tournament().rounds.len(), event.round(1).published), (1, false));
}

#[test]
fn a_way_to_reach_a_player_is_shown_only_to_those_who_have_still_to_play_them() {
    let mut event = league("ABCD");
    let [a, b, c] = event.ids("ABC");
    event.run(|change| change.set_contact(a, text("Ask at the bar"))).unwrap();
    event.finish_to_form(3);
    assert_eq!(
        [b, c].map(|viewer| event.tournament().contact_for(viewer, a)),
        [None, Some("Ask at the bar")]
    );
    event.close();
    assert_eq!(event.tournament().contact_for(c, a), None);
    event.erase("A").unwrap();
    assert_lacks(format!("{:?}", (&event.tournament().roster, &event.whole.history)), "Ask at the bar");
}

#[test]
fn one_unplayed_game_does_not_hold_the_league_back_and_the_clock_runs_on_across_rounds() {
    let mut event = league("ABCDEF");
    event.run(|change| change.move_clock(parsed(json!({"do": "start", "minutes": 90})))).unwrap();
    event.finish_to_form(1);
    event.rule_on(1, "A", Ruling::Clear).unwrap();
    assert_eq!(event.tournament().current_round().unwrap().number, 2);
    assert!(event.tournament().clock().is_some());
}

#[test]
fn it_ends_when_the_next_stage_is_drawn_and_catches_up_if_that_is_deleted() {
    let mut event = Event::staged("ABCD", json!([{"format": "league"}, {"format": "knockout", "size": 2}]));
    event.play_to_form(1);
    event.draft(4).unwrap();
    event.says(2, "C", 7, 2).refused(Conflict, "The league has ended");
    event.set_status("D", Dropped).unwrap();
    event.add(named("Z")).unwrap();

    event.delete(4, false).unwrap();
    assert_eq!([opponents(&event, "Z"), opponents(&event, "D")], ["ABC", "B"]);
    event.says(3, "A", 7, 2).unwrap();
}

#[test]
fn nobody_is_absent_from_it_for_missing_an_evening() {
    let mut event = league("ABCD");
    event.set(|settings| settings.check_in = true).unwrap();
    assert_eq!(event.tournament().absentees().len(), 0);
}
