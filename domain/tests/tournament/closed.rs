//! Nothing in a closed event changes until it is reopened, but for a few things that say so.

use adjutant_domain::commands::drawing::{Order, Wanted};
use adjutant_domain::history::ListDeed;
use adjutant_domain::tournament::hall::ClockMove;
use adjutant_domain::tournament::lists;

use crate::eventful::eventful;
use crate::support::*;

const CLOSED: &str = "The event is closed";

fn closed() -> Event {
    let mut event = eventful();
    event.finish(2, 8, 2);
    event.close();
    event
}

#[test]
fn no_player_is_entered_or_changed() {
    let mut event = closed();
    let (a, list) = (event.id("A"), event.player("A").details.armies[0].id.unwrap());
    for attempt in [
        event.sign_up(named("F")).map(drop),
        event.add(named("F")).map(drop),
        event.run(|change| change.add_players(vec![named("F")])).map(drop),
        event.edit("A", |details| details.paid = true),
        event.leave("A"),
        event.run(|change| change.rejoin(a)).map(drop),
        event.run(|change| change.remove_player(a, &[])),
        event.run(|change| change.settle_absentees(true)),
        event.player("A").clone().check_in(&event.tournament().event).map(drop),
        event.run(|change| change.add_army(a, army("british"))).map(drop),
        event.run(|change| change.note_list(list, ListDeed::Edited)),
        event.run(|change| change.import_players(Vec::new())).map(drop),
        event.run(|change| change.enter_for_results(Vec::new()).map(drop)),
    ] {
        attempt.refused(Conflict, CLOSED);
    }
}

#[test]
fn no_round_or_result_is_made_or_changed() {
    let mut event = closed();
    for attempt in [
        event.draft(3).map(drop),
        event.redraw(2).map(drop),
        event.make(3, "AB"),
        event.publish(2),
        event.unpublish(2),
        event.delete(2, true),
        event.swap(2, "AB"),
        event.plan(3, |plan| plan.title = "The Ford".to_owned()),
        event.says(2, "A", 8, 2).map(drop),
        event.rule_on(2, "A", Ruling::Clear).map(drop),
        event.run(|change| change.import_results(Vec::new(), Default::default())).map(drop),
    ] {
        attempt.refused(Conflict, CLOSED);
    }
}

#[test]
fn no_setting_arrangement_or_prize_is_changed() {
    let mut event = closed();
    let was = event.tournament().clone();
    let required = lists::Settings { required: true, revealed: true, ..Default::default() };
    for attempt in [
        event.set(|settings| settings.rounds = 5),
        event.run(|change| change.change_list_settings(&Default::default(), required)),
        event.set_table(1, Table { closed: true, ..Table::default() }).map(drop),
        event.arrange(Arrangement::Bye { round: 3, player: event.id("A") }).map(drop),
        event.run(|change| change.cancel_arrangement(was.arrangements[0].0)),
        event.adjust("A", 1, "Early"),
        event.run(|change| change.cancel_adjustment(was.adjustments[0].0)),
        event.run(|change| change.set_soft_scores(Vec::new())),
        event.award("A", "Cup"),
        event.run(|change| change.remove_award(was.own_awards[0].0)),
        event.run(|change| change.announce("Tea")),
        event.run(|change| change.move_clock(ClockMove::Stop)),
    ] {
        attempt.refused(Conflict, CLOSED);
    }
}

#[test]
fn a_draw_that_was_worked_out_before_the_event_closed_is_not_taken() {
    let mut event = Event::of("AB");
    let drawn = Order { round: Wanted::New(1), opposite_sides: None }.work_out(event.tournament()).unwrap();
    event.close();
    event.run(|change| change.take_draw(drawn, &Default::default())).refused(Conflict, CLOSED);
}

#[test]
fn erasing_revealing_lists_taking_a_notice_down_and_printing_still_work() {
    let mut event = closed();
    let notice = event.tournament().event.hall.announcements[0].id;
    let revealed = lists::Settings { revealed: true, ..Default::default() };
    event.erase("A").unwrap();
    event.run(|change| change.change_list_settings(&Default::default(), revealed)).unwrap();
    event.run(|change| change.take_down(notice)).unwrap();
    event.run(|change| change.note_printed("http://hall.example".to_owned())).unwrap();
    let hall = &event.tournament().event.hall;
    assert_eq!((hall.announcements.len(), &hall.printed_origin), (0, &text("http://hall.example")));
    assert!(event.whole.list_settings.revealed && event.player("Player 1").is_active());
}

#[test]
fn the_standings_are_final_and_public_until_the_event_is_reopened() {
    let mut event = Event::with("generic", "AB", |settings| settings.standings_held = true);
    let state =
        |event: &Event| (event.tournament().standings().title(), event.tournament().event.holds_standings());
    event.play(1, "AB");
    event.close();
    assert_eq!(state(&event), ("Final standings".to_owned(), false));
    event.run(|change| change.reopen(None)).unwrap();
    assert_eq!(state(&event), ("Standings after round 1".to_owned(), true));
    event.add(named("C")).unwrap();
}
