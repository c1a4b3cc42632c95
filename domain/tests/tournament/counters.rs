//! Counters, bonuses and set points in an event, and what a change of the rules does to its results.

use adjutant_domain::commands::imports::{Placement, ResultRow, State};
use adjutant_domain::reporting::SetPoints;
use adjutant_domain::scoring::{Seat, Winner};
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario;

use crate::support::*;

/// Blood Bowl with a point for each casualty. A plays B, and C plays D.
fn match_day() -> Event {
    let mut event = Event::with("blood-bowl", "ABCD", |settings| {
        settings.scoring.bonuses = parsed(json!([{"kind": "each", "of": "casualties", "points": 1}]));
    });
    event.pair(1, "AB CD");
    event
}

fn played([a, b]: [i32; 2], [by_a, by_b]: [i32; 2]) -> Report {
    parsed(
        json!({"a": {"vp": a, "counters": {"casualties": by_a}}, "b": {"vp": b, "counters": {"casualties": by_b}}}),
    )
}

fn enter(event: &mut Event, name: &str, report: &Report) -> Result<Game> {
    let claim = scenario::judge(&event.tournament().pack, event.settings().scorer(), report, ["A", "B"])?;
    event.rule_on(1, name, Ruling::Enter(Box::new(claim)))
}

fn tell(event: &mut Event, name: &str, report: &Report) -> Result<Game> {
    event.report(event.game(1, name).id, event.id(name), Said::Scores(report), ANY)
}

fn set_points(event: &mut Event, a: i32, b: i32, reason: &str) -> Result<Game> {
    event.rule_on(1, "A", Ruling::SetPoints(Some(SetPoints { a, b, reason: reason.to_owned() })))
}

fn winner(event: &Event, name: &str) -> Winner {
    event.game(1, name).reports.outcome().unwrap().winner
}

#[test]
fn a_bonus_adds_points_and_leaves_a_draw_a_draw() {
    let mut event = match_day();
    enter(&mut event, "A", &played([1, 1], [4, 0])).unwrap();
    assert_eq!((winner(&event, "A"), event.totals().as_str()), (Winner::Draw, "A5 B1 C0 D0"));
}

#[test]
fn reports_that_differ_only_in_a_counter_are_a_dispute() {
    let mut event = match_day();
    tell(&mut event, "A", &played([2, 1], [3, 0])).unwrap();
    assert_eq!(tell(&mut event, "B", &played([2, 1], [2, 0])).unwrap().reports.outcome(), None);
    tell(&mut event, "B", &played([2, 1], [3, 0])).unwrap();
    assert_eq!(event.row("A").points, 5);
}

#[test]
fn an_impossible_counter_is_refused_at_its_field() {
    let mut event = match_day();
    let refusal = tell(&mut event, "A", &played([2, 1], [0, -1])).refused(Invalid, "cannot be less than 0");
    assert_eq!(refusal.field.as_deref(), Some("b.counters.casualties"));
    let unknown = parsed(json!({"a": {"vp": 1, "counters": {"fouls": 1}}, "b": {"vp": 0}}));
    tell(&mut event, "A", &unknown).refused(Invalid, "no counter “fouls”");
}

#[test]
fn the_most_of_a_counter_wins_its_award_and_nothing_wins_none() {
    let mut event = match_day();
    enter(&mut event, "A", &played([2, 0], [0, 0])).unwrap();
    assert!(event.awards().iter().all(|award| !award.starts_with("Most")));
    enter(&mut event, "C", &played([1, 0], [1, 3])).unwrap();
    assert!(event.awards().contains(&"Most casualties: D".to_owned()), "{:?}", event.awards());
}

#[test]
fn set_points_need_a_result_and_a_reason_and_go_when_it_is_corrected() {
    let mut event = match_day();
    set_points(&mut event, 1, 1, "Wrong pitch").refused(Conflict, "no result yet");
    enter(&mut event, "A", &played([2, 0], [1, 0])).unwrap();
    set_points(&mut event, 0, 2, " ").refused(Invalid, "reason is missing");
    set_points(&mut event, 0, 2, "Twelve on the pitch").unwrap();
    assert_eq!((winner(&event, "A"), event.totals().as_str()), (Winner::A, "B2 A0 C0 D0"));

    enter(&mut event, "A", &played([2, 0], [1, 0])).unwrap();
    assert_eq!(event.row("B").points, 2);
    event.rule_on(1, "A", Ruling::SetPoints(None)).unwrap();
    assert_eq!(event.row("A").points, 3);

    set_points(&mut event, 0, 2, "Twelve on the pitch").unwrap();
    enter(&mut event, "A", &played([3, 0], [0, 0])).unwrap();
    assert_eq!((event.row("A").points, event.row("B").points), (2, 0));
}

#[test]
fn erasing_a_player_removes_the_reason_for_their_set_points() {
    let mut event = match_day();
    enter(&mut event, "A", &played([2, 0], [1, 0])).unwrap();
    set_points(&mut event, 0, 2, "Loaded dice").unwrap();
    event.erase("A").unwrap();
    assert_lacks(format!("{:?}", (event.tournament(), &event.whole.history)), "Loaded dice");
    assert_eq!(event.row("B").points, 2);
}

#[test]
fn a_wider_draw_changes_the_winners_that_nobody_declared() {
    let mut event = match_day();
    enter(&mut event, "A", &played([2, 1], [0, 0])).unwrap();
    enter(&mut event, "C", &Report { winner: Some(Winner::B), ..played([2, 1], [0, 0]) }).unwrap();
    event.set(|settings| settings.scoring.draw_within = 1).unwrap();
    assert_eq!([winner(&event, "A"), winner(&event, "C")], [Winner::Draw, Winner::B]);
    assert_has(event.effects.news.concat(), "end differently");
    event.set(|settings| settings.scoring.draw_within = 0).unwrap();
    assert_eq!([winner(&event, "A"), winner(&event, "C")], [Winner::A, Winner::B]);
}

#[test]
fn a_knockout_game_keeps_its_winner_under_new_rules() {
    let mut event = Event::staged("ABCD", json!([{"format": "knockout", "size": 4}]));
    event.play_to_form(1);
    let before = winner(&event, "A");
    event.set(|settings| settings.scoring.draw_within = 10).unwrap();
    assert_eq!(winner(&event, "A"), before);
}

#[test]
fn removing_a_counter_says_what_is_lost_and_is_refused_while_a_rule_needs_it() {
    let mut event = match_day();
    enter(&mut event, "A", &played([2, 1], [3, 0])).unwrap();
    event.set(|settings| settings.scoring.counters.clear()).refused(Invalid, "casualties");
    event
        .set(|settings| {
            let scoring = &mut settings.scoring;
            (scoring.counters, scoring.bonuses, scoring.tiebreaks) = Default::default();
        })
        .unwrap();
    assert_eq!(event.effects.losses, ["What was recorded for “Casualties” in 1 game will be lost."]);
    assert_eq!(event.game(1, "A").reports.outcome().unwrap().score(Seat::A).figure("casualties"), 0);
}

#[test]
fn an_imported_result_is_judged_like_a_reported_one() {
    let mut event = match_day();
    let import = |event: &mut Event, report: Report| {
        let ([a, b], background) = (event.ids("AB"), event.background());
        let placement = Placement::Game { table: None, a, b, state: State::Played(report.given(), None) };
        let rows = vec![ResultRow { row: 2, round: 1, placement, staging: Default::default() }];
        event.run(|change| change.import_results(rows, background))
    };
    import(&mut event, played([1, 0], [-2, 0])).refused(Invalid, "Row 2: A: “Casualties” is -2");
    import(&mut event, played([1, 0], [2, 0])).unwrap();
    assert_eq!(event.row("A").points, 4);

    let ([a, b], background) = (event.ids("AB"), event.background());
    let set = SetPoints { a: 0, b: 1, reason: "Late".to_owned() };
    let placement = Placement::Game {
        table: None,
        a,
        b,
        state: State::Played(played([1, 0], [2, 0]).given(), Some(set)),
    };
    let rows = vec![ResultRow { row: 2, round: 1, placement, staging: Default::default() }];
    event.run(|change| change.import_results(rows, background)).unwrap();
    assert!(event.record().differences.contains(&difference(Subject::Points, None, Value::text("0–1"))));
}

#[test]
fn a_change_that_cannot_be_undone_says_so_and_is_in_the_history() {
    let conceded = Report { conceded: Some(Seat::B), ..played([2, 1], [0, 0]) };
    type Edit = fn(&mut Settings);
    let changes: [(Report, Edit); 3] = [
        (conceded, |settings| {
            settings.scoring.concession = parsed(json!({"winner": {"vp": 5}, "loser": {"vp": 0}}))
        }),
        (played([1, 0], [5, 0]), |settings| settings.scoring.counters[0].tick = true),
        (Report { winner: Some(Winner::Draw), ..played([2, 1], [0, 0]) }, |settings| {
            settings.scoring.no_draws = true
        }),
    ];
    for (report, change) in changes {
        let mut event = match_day();
        enter(&mut event, "A", &report).unwrap();
        enter(&mut event, "C", &played([1, 1], [1, 0])).unwrap();
        event.set(change).unwrap();
        assert_has(event.effects.losses.concat(), "what was recorded for table 1 in round 1. Changing");
        assert!(
            event.record().differences.iter().any(|it| matches!(it.subject, Subject::GameInRound { .. }))
        );
    }
}

#[test]
fn a_dispute_over_a_counter_ends_when_the_counter_goes() {
    let mut event = Event::with("blood-bowl", "AB", |settings| settings.scoring.tiebreaks.clear());
    event.pair(1, "AB");
    tell(&mut event, "A", &played([2, 1], [3, 0])).unwrap();
    tell(&mut event, "B", &played([2, 1], [2, 0])).unwrap();
    event.set(|settings| settings.scoring.counters.clear()).unwrap();
    assert_eq!(event.totals(), "A2 B0");
}

#[test]
fn a_concession_does_not_let_a_raw_score_into_a_game_that_has_none() {
    let mut event = Event::with("bolt-action", "AB", |settings| {
        settings.scoring.concession = parsed(json!({"winner": {"vp": 12}, "loser": {}}));
    });
    event.pair(1, "AB");
    let report = parsed(json!({"a": {"vp": 2_000_000_000}, "b": {}, "conceded": "b"}));
    tell(&mut event, "A", &report).refused(Invalid, "no main score");
}

#[test]
fn no_figure_takes_the_name_of_a_column_in_a_results_file() {
    let mut event = match_day();
    for name in ["Table", "round", "A", "Winner"] {
        event
            .set(|settings| settings.scoring.counters[0].name = name.to_owned())
            .refused(Invalid, "is taken");
        event.set(|settings| settings.scoring.score.name = text(name)).refused(Invalid, "is taken");
    }
    event.set(|settings| settings.scoring.score.name = text("Score")).unwrap();
}
