//! Making, publishing, unpublishing and deleting rounds, and the clock.

use adjutant_domain::commands::rounds::Target;
use adjutant_domain::tournament::draw::Pair;
use adjutant_domain::tournament::hall::ClockMove;

use crate::support::*;

fn seating(event: &Event, round: u32) -> Vec<(u32, EntryId, EntryId)> {
    event.round(round).games().map(|game| (game.table, game.a, game.b)).collect()
}

#[test]
fn a_draft_is_hidden_and_counts_for_nothing() {
    let mut event = Event::of("ABC");
    event.make(1, "AB C").unwrap();
    assert_eq!((event.totals().as_str(), &event.effects.audience), ("A0 B0 C0", &Audience::NO_PLAYER));
    event.tournament().visible_round(1, false).refused(NotFound, "not been published");
    event.says(1, "A", 1, 0).refused(NotFound, "no such game");
    event.rule_on(1, "A", scores(1, 0)).refused(Conflict, "still a draft");
    event.publish(1).unwrap();
    assert_eq!((event.totals().as_str(), &event.effects.audience), ("C6 A0 B0", &Audience::Everyone));
}

#[test]
fn a_bye_needs_no_result_and_someone_left_out_scores_nothing() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB C");
    assert_eq!((event.round(1).status(), event.totals().as_str()), (RoundStatus::Finished, "A8 C6 B2 D0"));
    assert_eq!(event.tournament().unpaired(event.round(1)), [event.player("D")]);
}

#[test]
fn impossible_rounds_are_refused_with_the_reason() {
    let mut event = Event::with("generic", "ABC", |settings| settings.rounds = 2);
    event.set_status("C", Dropped).unwrap();
    for (layout, cause) in [("AA", "twice"), ("AB B", "twice"), ("C", "has dropped")] {
        event.make(1, layout).refused(Invalid, cause);
    }
    let with_stranger = [Pair { a: event.id("A"), b: EntryId(999) }.into()];
    event.run(|change| change.make_round(1, None, &with_stranger, &[])).refused(Invalid, "no player 999");
    event.draft(2).refused(Conflict, "Round 1 comes first");
    event.draft(3).refused(Conflict, "has 2 rounds");
    event.draft(0).refused(Invalid, "from 1");
    event.draft(1).unwrap();
    event.draft(1).refused(Conflict, "already been drawn");
    event.draft(2).refused(Conflict, "still a draft");
    Event::of("A").draft(1).refused(Conflict, "two players at least");
}

#[test]
fn the_next_draw_waits_for_every_table_that_is_not_postponed() {
    let mut event = Event::of("ABCD");
    event.pair(1, "AB CD");
    event.rule_on(1, "A", scores(8, 2)).unwrap();
    event.draft(2).refused(Conflict, "no confirmed result for table 2.");
    event.rule_on(1, "C", Ruling::Postpone).unwrap();
    assert_lacks(event.draw(2), "CD");
    event.rule_on(1, "C", scores(1, 9)).unwrap();
    assert_eq!(event.totals(), "D9 A8 B2 C1");
}

#[test]
fn a_draft_is_not_published_empty_or_with_anyone_who_has_dropped() {
    let mut event = Event::of("ABC");
    event.make(1, "").unwrap();
    event.publish(1).refused(Conflict, "no games yet");
    event.delete(1, false).unwrap();
    event.make(1, "AB C").unwrap();
    event.leave("C").unwrap();
    event.publish(1).refused(Conflict, "C has dropped, but still has a bye");
    event.leave("A").unwrap();
    event.publish(1).refused(Conflict, "A has dropped, so B has no opponent");
}

#[test]
fn nothing_is_done_to_a_round_that_has_changed_since_it_was_seen() {
    let mut event = Event::of("ABCD");
    event.make(1, "AB CD").unwrap();
    let (seen, background) =
        (Target { number: 1, version: Some(event.round(1).version) }, event.background());
    let unpair = Edit::Unpair { player: event.id("A") };
    event.swap(1, "BC").unwrap();
    event.run(|change| change.publish(seen, &background)).refused(Stale, "has changed");
    event.run(|change| change.edit_round(seen, unpair, &background)).refused(Stale, "has changed");
    event.run(|change| change.delete_round(seen, true, &background.set_ups)).refused(Stale, "has changed");
    event.publish(1).unwrap();
    event.run(|change| change.unpublish(seen, &background.set_ups)).refused(Stale, "has changed");
    assert_eq!(event.run(|change| change.publish(seen, &background)), Ok(()), "publishing twice is harmless");
}

#[test]
fn only_the_latest_round_is_unpublished_and_only_while_it_has_no_results() {
    let mut event = Event::of("ABC");
    event.play(1, "AB C");
    event.unpublish(1).refused(Conflict, "has results");
    event.pair(2, "AC B");
    event.unpublish(1).refused(Conflict, "Round 2 was drawn after round 1");
    event.rule_on(2, "A", Ruling::Postpone).unwrap();
    event.unpublish(2).unwrap();
    assert_eq!((event.round(2).status(), event.totals().as_str()), (RoundStatus::Draft, "A8 C6 B2"));
    assert_has(event.effects.news.concat(), "is no longer postponed");
}

#[test]
fn deleting_a_round_leaves_no_trace_of_it_but_in_the_history() {
    let mut event = Event::of("ABCDE");
    event.draw(1);
    event.finish(1, 8, 2);
    let (totals, first) = (event.totals(), seating(&event, 1));
    event.draw(2);
    event.finish(2, 3, 9);
    let second = seating(&event, 2);

    event.delete(1, true).refused(Conflict, "Delete it first");
    event.delete(2, false).refused(Conflict, "has results");
    event.delete(2, true).unwrap();
    assert_eq!(event.totals(), totals);
    for &(_, a, b) in &second {
        let result =
            difference(Subject::Game { a, b }, Value::Outcome { a, b, outcome: outcome(3, 9) }, None);
        assert!(event.record().differences.contains(&result));
    }
    event.draft(2).unwrap();
    assert_eq!(seating(&event, 2), second);
    event.delete(2, false).unwrap();
    event.delete(1, true).unwrap();
    event.draft(1).unwrap();
    assert_eq!(seating(&event, 1), first);
}

#[test]
fn deleting_a_round_with_a_forfeit_is_a_loss_and_is_recorded() {
    let mut event = Event::of("AB");
    let [a, b] = event.ids("AB");
    event.pair(1, "AB");
    event.repair(1, Edit::Forfeit { player: b, drop: false }).unwrap();
    event.delete(1, false).unwrap();
    assert_eq!(event.effects.losses, ["A will lose the points that were awarded in this round."]);
    let forfeit = difference(Subject::Player(a), Value::Bench(Benched::ForfeitWin), None);
    assert_eq!(event.record().differences[0], forfeit);
}

#[test]
fn the_clock_runs_only_for_the_round_in_play_and_goes_with_it() {
    let mut event = Event::of("AB");
    let start = |change: &mut Change<'_>| change.move_clock(ClockMove::Start { minutes: 90 });
    event.run(start).refused(Conflict, "No round is being played");
    event.pair(1, "AB");
    event.run(|change| change.move_clock(ClockMove::Pause)).refused(Conflict, "not been started");
    event.run(start).unwrap();
    assert_eq!(event.tournament().finishing_time(1), "10:30:00".parse().ok());
    event.delete(1, false).unwrap();
    event.pair(1, "AB");
    assert_eq!(event.tournament().clock(), None);
}

#[test]
fn only_the_latest_round_or_a_whole_league_can_be_taken_back() {
    let mut swiss = Event::of("ABCD");
    swiss.play(1, "AB CD");
    swiss.pair(2, "AC BD");
    assert_eq!([1, 2].map(|round| swiss.tournament().can_take_back(swiss.round(round))), [false, true]);

    let mut league = Event::staged("ABCD", json!([{"format": "league"}]));
    league.draw(1);
    let offered = [1, 2, 3].map(|round| league.tournament().can_take_back(league.round(round)));
    assert_eq!(offered, [true, false, false]);
}
