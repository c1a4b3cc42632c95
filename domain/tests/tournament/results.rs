//! Players' reports and the staff's rulings.

use adjutant_domain::history::GameDeed;
use adjutant_domain::reporting::{Confirmation, Status};
use adjutant_domain::scoring::{Seat, Verdict, Winner};

use crate::support::*;

fn two_tables() -> Event {
    let mut event = Event::of("ABCD");
    event.pair(1, "AB CD");
    event
}

fn status(event: &Event) -> Status {
    event.game(1, "A").reports.status()
}

/// At A's table.
fn send(event: &mut Event, name: &str, said: Said<'_>, seen: Seen) -> Result<()> {
    event.report(event.game(1, "A").id, event.id(name), said, seen).map(drop)
}

#[test]
fn a_player_reports_only_their_own_game() {
    send(&mut two_tables(), "C", Said::Scores(&Report::bare(9, 0)), ANY).refused(Forbidden, "your own game");
}

#[test]
fn a_result_counts_once_the_opponent_agrees_and_is_then_not_the_players_to_change() {
    let mut event = two_tables();
    send(&mut event, "B", Said::Agreement, ANY).refused(Conflict, "no report to agree with");
    event.says(1, "A", 13, 1).unwrap();
    assert_eq!((status(&event), event.totals().as_str()), (Status::Reported, "A0 B0 C0 D0"));
    send(&mut event, "B", Said::Agreement, ANY).unwrap();
    assert_eq!((status(&event), event.totals().as_str()), (Status::Confirmed, "A10 B1 C0 D0"));
    event.says(1, "A", 13, 0).refused(Conflict, "Ask the organiser");
}

#[test]
fn differing_reports_are_a_dispute_that_staff_settle() {
    let mut event = two_tables();
    event.rule_on(1, "A", Ruling::Accept(None)).refused(Conflict, "no such report");
    event.says(1, "A", 7, 2).unwrap();
    event.says(1, "B", 2, 7).unwrap();
    assert_eq!((status(&event), event.totals().as_str()), (Status::Disputed, "A0 B0 C0 D0"));
    event.rule_on(1, "A", Ruling::Accept(None)).refused(Conflict, "Say whose to accept");
    event.rule_on(1, "A", Ruling::Accept(Some(Seat::B))).unwrap();
    assert_eq!(event.totals(), "B7 A2 C0 D0");
}

#[test]
fn one_report_can_count_until_it_is_disputed() {
    let mut event = two_tables();
    event.set(|settings| settings.confirmation = Confirmation::OnePlayer).unwrap();
    event.says(1, "A", 7, 2).unwrap();
    assert_eq!(event.totals(), "A7 B2 C0 D0");
    event.says(1, "B", 3, 3).unwrap();
    assert_eq!(event.totals(), "A0 B0 C0 D0");
}

#[test]
fn a_declared_winner_overrides_the_scores_and_wild_scores_are_refused() {
    let mut event = two_tables();
    event.says(1, "A", 1_000_001, 0).refused(Invalid, "more than 1000000");
    let conceded = Report { winner: Some(Winner::B), ..Report::bare(5, 1) };
    for name in ["A", "B"] {
        send(&mut event, name, Said::Scores(&conceded), ANY).unwrap();
    }
    assert_eq!(event.row("B").lines[0].verdict(), Some(Verdict::Win));
}

#[test]
fn nobody_agrees_to_or_rules_on_a_report_that_has_changed_since_they_saw_it() {
    let mut event = two_tables();
    let game = event.says(1, "A", 7, 2).unwrap();
    let seen = Seen::Exactly(Some(game.version));
    event.says(1, "A", 9, 2).unwrap();
    send(&mut event, "B", Said::Agreement, seen).refused(Stale, "has changed");
    event.rule(game.id, Ruling::Accept(None), seen).refused(Stale, "has changed");
}

#[test]
fn a_form_left_open_survives_the_opponents_report_but_not_a_change_by_staff() {
    let by_staff: [fn(&mut Event) -> Result<()>; 2] =
        [|event| event.swap(1, "BD"), |event| event.rule_on(1, "A", Ruling::Postpone).map(drop)];
    for change in by_staff {
        let mut event = two_tables();
        let seen = Seen::ButForReports(Some(event.game(1, "A").version));
        event.says(1, "B", 2, 7).unwrap();
        send(&mut event, "A", Said::Scores(&Report::bare(7, 2)), seen).unwrap();
        change(&mut event).unwrap();
        send(&mut event, "A", Said::Scores(&Report::bare(8, 2)), seen).refused(Stale, "has changed");
    }
}

#[test]
fn a_request_that_is_sent_twice_counts_once_and_is_not_stale() {
    let mut event = two_tables();
    let (revision, seen) = (event.revision(), Seen::Exactly(Some(1)));
    for _ in 0..2 {
        send(&mut event, "A", Said::Scores(&Report::bare(7, 2)), seen).unwrap();
        event.rule(event.game(1, "C").id, scores(5, 5), seen).unwrap();
    }
    assert_eq!(event.revision(), revision + 2);
}

#[test]
fn a_game_with_a_result_is_postponed_only_once_that_is_cleared() {
    let mut event = two_tables();
    event.says(1, "A", 7, 2).unwrap();
    event.rule_on(1, "A", Ruling::Accept(None)).unwrap();
    event.rule_on(1, "A", Ruling::Postpone).refused(Conflict, "Clear it first");
    for (ruling, expected) in
        [(Ruling::Clear, Status::Open), (Ruling::Postpone, Status::Postponed), (Ruling::Resume, Status::Open)]
    {
        event.rule_on(1, "A", ruling).unwrap();
        assert_eq!((status(&event), event.totals().as_str()), (expected, "A0 B0 C0 D0"));
    }
}

#[test]
fn a_late_correction_is_foreseen_recorded_and_flags_the_draft() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB CD");
    let (draft, game) = (event.draft(2).unwrap(), event.game(1, "A").clone());
    let moves = event.tournament().consequences_if(&game, outcome(1, 9)).unwrap().moves;
    let places: Vec<_> = moves.iter().map(|one| (one.name.as_str(), one.from.place, one.to.place)).collect();
    assert_eq!(places, [("B", 3, 1), ("C", 1, 2), ("A", 1, 4)]);

    event.rule_on(1, "A", scores(1, 9)).unwrap();
    let [from, to] = [outcome(8, 2), outcome(1, 9)].map(|outcome| Value::outcome(&game, &outcome));
    assert_eq!(event.record().deed, Deed::to_game(&game, GameDeed::Corrected));
    assert_eq!(event.record().differences, [difference(Subject::Result, from, to)]);
    assert_eq!((event.totals().as_str(), event.pairs(2)), ("B9 C8 D2 A1", draft));
    assert_has(event.warnings(2), "Results have changed");
    assert_eq!(event.redraw(2).unwrap(), "AD BC");
    assert_lacks(event.warnings(2), "Results have changed");
}

#[test]
fn a_playing_organiser_who_rules_on_their_own_game_is_marked() {
    let mut event = two_tables();
    event.context.plays_as = Some(event.id("A"));
    event.finish(1, 8, 2);
    assert_eq!(["A", "C"].map(|name| event.game(1, name).details.edited_by_own_player), [true, false]);
}
