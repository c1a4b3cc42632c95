//! What the organiser settles ahead of a draw.

use crate::support::*;

fn grudge(event: &Event, round: u32, letters: &str, table: Option<u32>) -> Arrangement {
    let [a, b] = event.ids(letters);
    Arrangement::Game { round, a, b, table }
}

fn cancel(event: &mut Event, id: ArrangementId) -> Result<()> {
    event.run(|change| change.cancel_arrangement(id))
}

#[test]
fn awarded_byes_come_on_top_of_the_one_that_evens_the_field() {
    let mut event = Event::of("ABCDE");
    let [a, b] = event.ids("AB");
    event.arrange(Arrangement::Bye { round: 1, player: a }).unwrap();
    event.draft(1).unwrap();
    assert_eq!(event.round(1).bench, [(a, Benched::AwardedBye)]);
    event.arrange(Arrangement::Bye { round: 1, player: b }).unwrap();
    assert_has(event.warnings(1), "B has a bye in round 1, but the draft differs");
    event.redraw(1).unwrap();
    assert_eq!((event.round(1).games().count(), event.round(1).byes().count()), (1, 3));
}

#[test]
fn sitting_out_lasts_one_round_and_a_volunteer_takes_the_bye() {
    let mut event = Event::of("ABCD");
    event.arrange(Arrangement::SitOut { round: 1, player: event.id("A") }).unwrap();
    event.edit("C", |details| details.bye_volunteer = true).unwrap();
    assert_eq!(event.draw(1), "BD C");
    event.finish(1, 5, 5);
    assert_eq!(event.row("A").points, 0);
    assert_has(event.draft(2).unwrap(), "A");
}

#[test]
fn a_draft_that_is_drawn_again_follows_what_is_arranged_now() {
    let mut event = Event::of("ABCDEF");
    let unarranged = event.draft(1).unwrap();
    let [player, stranger] = [0, 3].map(|at| event.id(&unarranged[at..=at]));
    for arrangement in [
        Arrangement::Game { round: 1, a: player, b: stranger, table: None },
        Arrangement::Bye { round: 1, player },
        Arrangement::SitOut { round: 1, player },
    ] {
        let id = event.arrange(arrangement).unwrap();
        assert_ne!(event.redraw(1).unwrap(), unarranged);
        cancel(&mut event, id).unwrap();
        assert_has(event.effects.news.concat(), "Draw it again");
        assert_eq!(event.redraw(1).unwrap(), unarranged);
        cancel(&mut event, id).refused(NotFound, "already been cancelled");
    }
}

#[test]
fn two_who_are_to_meet_later_are_not_drawn_together_first() {
    let mut event = Event::of("ABCD");
    let first = event.draft(1).unwrap()[..2].to_owned();
    event.arrange(grudge(&event, 3, &first, None)).unwrap();
    assert_has(event.warnings(1), "also to meet in round 3");
    assert_lacks(event.redraw(1).unwrap(), &first);
}

#[test]
fn a_grudge_match_leaves_no_pin_behind() {
    let mut event = Event::of("ABCD");
    let arranged = event.arrange(grudge(&event, 1, "AB", None)).unwrap();
    event.draft(1).unwrap();
    assert!(event.game(1, "A").details.pinned);
    event.swap(1, "BC").unwrap();
    assert!(!event.game(1, "A").details.pinned);

    event.delete(1, false).unwrap();
    event.draw(1);
    cancel(&mut event, arranged).unwrap();
    event.unpublish(1).unwrap();
    assert!(!event.game(1, "A").details.pinned);
}

#[test]
fn what_cannot_be_arranged_is_refused_with_the_reason() {
    let mut event = Event::with("generic", "ABCD", |settings| settings.pairing.tables = Some(3));
    let [a, b] = event.ids("AB");
    event.play(1, "AB CD");
    event.set_table(3, Table { closed: true, ..Table::default() }).unwrap();
    event.arrange(grudge(&event, 2, "AB", Some(1))).unwrap();
    event.arrange(Arrangement::Apart { a, b }).unwrap();
    for (arrangement, kind, cause) in [
        (Arrangement::Bye { round: 1, player: a }, Conflict, "already published"),
        (Arrangement::Bye { round: 5, player: a }, Invalid, "1 to 4"),
        (Arrangement::Bye { round: 2, player: EntryId(999) }, Invalid, "no player 999"),
        (Arrangement::SitOut { round: 2, player: b }, Conflict, "already arranged that A plays B"),
        (Arrangement::Apart { a: b, b: a }, Conflict, "already arranged that A and B are kept apart"),
        (grudge(&event, 2, "CC", None), Invalid, "two different players"),
        (grudge(&event, 2, "CD", Some(1)), Conflict, "already arranged"),
        (grudge(&event, 2, "CD", Some(3)), Invalid, "Table 3 is closed"),
        (grudge(&event, 2, "CD", Some(4)), Invalid, "the hall has 3"),
    ] {
        event.arrange(arrangement).refused(kind, cause);
    }
}

#[test]
fn the_round_and_table_of_an_arrangement_cannot_be_taken_away() {
    let mut event = Event::of("AB");
    let closed = Table { closed: true, ..Table::default() };
    event.arrange(Arrangement::Bye { round: 4, player: event.id("A") }).unwrap();
    event.set(|settings| settings.rounds = 3).refused(Conflict, "A has a bye in round 4");
    event.arrange(grudge(&event, 2, "AB", Some(2))).unwrap();
    event.set_table(2, closed.clone()).refused(Conflict, "A plays B in round 2 at table 2");
    event.set(|settings| settings.pairing.tables = Some(1)).refused(Conflict, "to have fewer tables");
    event.play(1, "AB");
    event.draw(2);
    assert!(event.set_table(2, closed).is_ok(), "the game is no longer to come");
}
