//! Places, the waiting list and check-in.

use adjutant_domain::tournament::next_step::NextStep;

use crate::support::*;

/// Two places, which A and B have. The others wait, in order.
fn full(waiting: &str) -> Event {
    let mut event = Event::with("generic", "AB", |settings| {
        (settings.registration.open, settings.registration.cap) = (true, Some(2));
    });
    for name in waiting.chars() {
        event.sign_up(with_email(&name.to_string(), &format!("{name}@example.org"))).unwrap();
    }
    event
}

fn with_sides(nations: &[&str], cap: Option<u32>, side_cap: u32) -> Event {
    let mut event = Event::with("spearhead", "", |Settings { registration, .. }| {
        (registration.open, registration.cap, registration.side_cap) = (true, cap, Some(side_cap));
    });
    for (nation, name) in nations.iter().zip('A'..) {
        event.sign_up(fielding(&name.to_string(), &[nation])).unwrap();
    }
    event
}

/// "AB|CD": who is in, and who waits.
fn lists(event: &Event) -> String {
    let roster = &event.tournament().roster;
    let waiting: String = roster.waiting().into_iter().map(Entry::name).collect();
    format!("{}|{waiting}", roster.active().map(Entry::name).collect::<String>())
}

fn rejoin(event: &mut Event, name: &str) -> Result<EntryStatus> {
    let id = event.id(name);
    event.run(|change| change.rejoin(id))
}

/// With those players ticked.
fn open_check_in(event: &mut Event, here: &[&str]) {
    event.set(|settings| settings.check_in = true).unwrap();
    for name in here {
        event.edit(name, |details| details.checked_in = true).unwrap();
    }
}

fn close_check_in(event: &mut Event, assume_present: bool) {
    event.run(|change| change.settle_absentees(assume_present)).unwrap();
}

fn absentees(event: &Event) -> String {
    event.tournament().absentees().into_iter().map(Entry::name).collect()
}

#[test]
fn the_list_moves_when_a_place_comes_free_and_says_so() {
    let mut event = full("CD");
    event.set_status("A", Dropped).unwrap();
    let c = event.id("C");
    assert_eq!(lists(&event), "BC|D");
    assert_eq!(event.effects.news, ["A place has gone to C, from the waiting list."]);
    assert_eq!(event.effects.mail, [(c, Mail::News(News::HasPlace))]);
    let moved = difference(Subject::Player(c), Value::Status(Waiting), Value::HasPlace);
    assert_eq!(event.record().differences.last(), Some(&moved));
}

#[test]
fn the_list_moves_up_in_order_within_each_sides_cap() {
    let mut event = with_sides(&["german", "german", "italian", "british", "soviet", "american"], Some(3), 2);
    assert_eq!((lists(&event).as_str(), event.totals().as_str()), ("ABD|CEF", "A0 B0 D0"));
    event.leave("D").unwrap();
    assert_eq!(lists(&event), "ABE|CF", "the Axis is still full");
    event.set(|settings| settings.registration = Default::default()).unwrap();
    assert_eq!(lists(&event), "ABCEF|");
}

#[test]
fn a_place_on_one_side_goes_to_that_side() {
    let mut event = with_sides(&["german", "british", "german", "british"], None, 1);
    open_check_in(&mut event, &["B"]);
    close_check_in(&mut event, false);
    event.leave("B").unwrap();
    assert_eq!(lists(&event), "D|C");
}

#[test]
fn a_player_with_an_army_for_each_side_counts_against_neither() {
    let mut event = with_sides(&["german", "british"], None, 1);
    assert!(event.sign_up(fielding("C", &["german", "british"])).unwrap().is_active());
}

#[test]
fn staff_can_go_past_the_cap_and_whoever_they_move_up_is_mailed() {
    let mut event = full("CD");
    event.add(named("E")).unwrap();
    event.set_status("D", Active).unwrap();
    assert_eq!(lists(&event), "ABDE|C");
    assert_eq!(event.effects.mail, [(event.id("D"), Mail::News(News::HasPlace))]);
}

#[test]
fn the_list_stands_still_once_play_has_begun() {
    let mut event = full("C");
    event.play(1, "AB");
    event.leave("A").unwrap();
    assert_eq!(lists(&event), "B|C");
}

#[test]
fn places_that_absentees_leave_go_to_nobody_unasked() {
    let mut event = full("CDE");
    open_check_in(&mut event, &[]);
    close_check_in(&mut event, false);
    assert_eq!(event.effects.news, ["Out of the draw: A and B."]);
    assert!(event.sign_up(named("F")).unwrap().is_waiting(), "nobody passes those who wait");
    event.set_status("A", Active).unwrap();
    assert_eq!(lists(&event), "A|CDEF");
}

#[test]
fn someone_who_left_the_list_rejoins_at_the_back_however_they_come_back() {
    let mut event = full("CDEF");
    for name in ["C", "D", "E"] {
        event.leave(name).unwrap();
    }
    event.set_status("E", Active).unwrap();
    assert_eq!(rejoin(&mut event, "D"), Ok(Waiting));
    event.sign_up(with_email("C", "c@example.org")).unwrap();
    assert_eq!(lists(&event), "AB|FEDC");
}

#[test]
fn a_withdrawn_entry_gives_up_its_address_and_cannot_then_be_taken_up_again() {
    let mut event = full("C");
    event.leave("C").unwrap();
    let (earlier, again) = (event.id("C"), event.sign_up(with_email("C", "c@example.org")).unwrap());
    assert_ne!(again.id, earlier);
    let taken = difference(Subject::EmailTakenFrom, None, Value::Players(vec![earlier]));
    assert_eq!(event.record().differences, [taken]);
    event.run(|change| change.rejoin(earlier)).refused(Conflict, "open the newer link");
}

#[test]
fn only_an_ordinary_player_who_withdrew_signs_up_again_and_only_while_others_can() {
    let mut event = full("");
    event.add(Details { spare: true, ..with_status("S", Withdrawn) }).unwrap();
    rejoin(&mut event, "A").refused(Conflict, "already entered");
    rejoin(&mut event, "S").refused(Conflict, "You were the spare");
    event.leave("A").unwrap();
    event.set(|settings| settings.registration.open = false).unwrap();
    rejoin(&mut event, "A").refused(Forbidden, "not open");
}

#[test]
fn a_player_checks_in_once_and_only_with_a_place_while_check_in_is_open() {
    let mut event = full("C");
    let (mut a, mut c) = (event.player("A").clone(), event.player("C").clone());
    a.check_in(&event.tournament().event).refused(Conflict, "cannot check yourself in");
    open_check_in(&mut event, &[]);
    c.check_in(&event.tournament().event).refused(Conflict, "cannot check yourself in");
    let recorded = [(); 2].map(|()| a.check_in(&event.tournament().event).unwrap().is_some());
    assert_eq!((recorded, a.details.checked_in, a.version), ([true, false], true, 2));
}

#[test]
fn absentees_are_settled_before_the_draw() {
    let mut event = Event::of("ABC");
    open_check_in(&mut event, &["A", "B"]);
    assert!(matches!(event.tournament().next_step(), NextStep::SettleAbsentees(1)));
    event.draft(1).refused(Conflict, "Not checked in: C.");
    close_check_in(&mut event, false);
    assert_eq!((event.draw(1).as_str(), event.totals().as_str()), ("AB", "A0 B0"));
}

#[test]
fn closing_check_in_settles_each_absentee_by_whether_they_have_played() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB CD");
    event.add(named("E")).unwrap();
    open_check_in(&mut event, &["A"]);
    event.edit("B", |details| details.painting = Some(parsed(json!(9)))).unwrap();
    let before = event.player("B").clone();
    close_check_in(&mut event, false);
    assert_eq!(event.statuses(), [Active, Dropped, Dropped, Dropped, Withdrawn]);
    let details = Details { status: Dropped, ..before.details.clone() };
    assert_eq!(*event.player("B"), Entry { details, version: before.version + 1, ..before });
}

#[test]
fn closing_check_in_can_take_everyone_to_be_here() {
    let mut event = Event::of("ABC");
    open_check_in(&mut event, &[]);
    close_check_in(&mut event, true);
    assert_eq!((lists(&event).as_str(), absentees(&event).as_str()), ("ABC|", ""));
    assert!(!event.settings().check_in);
}

#[test]
fn closing_a_check_in_that_is_not_open_takes_nobody_out() {
    let mut event = full("");
    close_check_in(&mut event, false);
    assert_eq!(lists(&event), "AB|");
}

#[test]
fn an_arranged_bye_outlasts_check_in_and_each_check_in_starts_afresh() {
    let mut event = Event::of("ABC");
    event.arrange(Arrangement::Bye { round: 1, player: event.id("C") }).unwrap();
    event.edit("A", |details| details.checked_in = true).unwrap();
    open_check_in(&mut event, &["B"]);
    assert_eq!(absentees(&event), "", "a tick that is made before the first check-in stands");
    assert_eq!(event.draw(1), "AB C");
    assert_eq!(event.effects.news, ["Check-in is closed."]);

    event.finish(1, 8, 2);
    open_check_in(&mut event, &[]);
    assert_eq!(event.effects.news, ["The ticks of the last check-in are cleared."]);
    assert_eq!(absentees(&event), "ABC");
}
