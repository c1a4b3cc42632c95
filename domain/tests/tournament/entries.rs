//! Entering players and editing them, and what no two may share.

use adjutant_domain::tournament::entry::MOST_PLAYERS;

use crate::support::*;

fn open(letters: &str) -> Event {
    Event::with("generic", letters, |settings| settings.registration.open = true)
}

fn spare(name: &str) -> Details {
    Details { spare: true, ..named(name) }
}

#[test]
fn the_public_signs_up_only_between_the_opening_time_and_the_first_round() {
    let mut event = Event::of("A");
    event.sign_up(named("B")).refused(Forbidden, "not open");
    event.set(|settings| settings.registration.open = true).unwrap();
    event.set(|settings| settings.registration.opens_at = time("2027-03-06T09:01")).unwrap();
    event.sign_up(named("B")).refused(Forbidden, "not open");
    event.context.now += chrono::TimeDelta::minutes(2);
    assert!(event.sign_up(named("B")).unwrap().is_active());
    event.draw(1);
    assert_eq!(event.effects.news, ["Sign-up is closed."]);
    event.sign_up(named("C")).refused(Forbidden, "not open");
}

#[test]
fn sign_up_closes_by_the_clocks_of_the_events_zone() {
    let mut event = open("");
    event.set(|settings| settings.registration.closes_at = time("2027-03-06T10:00")).unwrap();
    for (zone, is_open) in [("Asia/Tokyo", false), ("America/Lima", true)] {
        event.set(|settings| settings.time_zone = parsed(json!(zone))).unwrap();
        assert_eq!(event.sign_up(named("Late")).is_ok(), is_open, "{zone}");
    }
}

#[test]
fn a_sign_up_sets_nothing_that_is_the_organisers_to_set() {
    let mut event = open("");
    let entered = event.sign_up(Details { paid: true, seeding: Some(1), ..spare("A") }).unwrap();
    assert_eq!(Details { armies: Vec::new(), ..entered.details }, named("A"));
    let armies = vec![Army { modifier: Some(3), ..Army::default() }];
    event.sign_up(Details { armies, ..named("B") }).refused(Invalid, "Only the organiser");
}

#[test]
fn an_email_address_is_entered_once_whatever_its_case() {
    let mut event = open("B");
    event.add(with_email("A", "ada@example.org")).unwrap();
    let again = with_email("C", "ADA@example.org");
    for attempt in [
        event.sign_up(again.clone()).map(drop),
        event.add(again.clone()).map(drop),
        event.edit("B", |details| details.email = again.email),
    ] {
        assert_eq!(attempt.refused(Conflict, "already entered").field, text("email"));
    }
    event.edit("A", |details| details.email = text("ADA@example.org")).unwrap();
}

#[test]
fn a_second_sign_up_under_one_name_needs_an_email() {
    let mut event = open("A");
    event.sign_up(named(" á ")).refused(Conflict, "already entered");
    event.sign_up(with_email("A", "other@example.org")).unwrap();
    event.add(named("A")).unwrap();
}

#[test]
fn an_event_has_one_spare_at_a_time() {
    let mut event = Event::of("A");
    event.add(spare("S")).unwrap();
    event.add(spare("T")).refused(Conflict, "one spare player, and S is it");
    event.edit("A", |details| details.spare = true).refused(Conflict, "one spare");
    event.set_status("S", Dropped).unwrap();
    event.add(spare("T")).unwrap();
    event.set_status("S", Active).refused(Conflict, "T is it");
}

#[test]
fn several_players_are_added_together_or_not_at_all() {
    let mut event = Event::of("A");
    let twice = vec![with_email("B", "b@example.org"), with_email("C", "b@example.org")];
    event.run(|change| change.add_players(twice)).refused(Conflict, "already entered");
    let added = event.run(|change| change.add_players(vec![named("B"), named("C")])).unwrap();
    assert_eq!([added[0].number.0, added[1].number.0], [2, 3]);
    assert_eq!(event.record().deed, Deed::AddedPlayers(vec![added[0].id, added[1].id]));
}

#[test]
fn the_largest_event_takes_nobody_more() {
    let mut event = Event::of("");
    event.run(|change| change.add_players(vec![named("Jo"); MOST_PLAYERS])).unwrap();
    event.add(named("Late")).refused(Invalid, "4,096 players at most");
}

#[test]
fn a_newcomer_with_an_address_is_mailed_and_no_phone_is_disturbed() {
    let mut event = Event::of("A");
    assert_eq!((&event.effects.mail, &event.effects.audience), (&vec![], &Audience::NO_PLAYER));
    for (status, mail) in [(Active, Mail::News(News::Entered)), (Waiting, Mail::News(News::Waiting))] {
        let details = Details { status, ..with_email("B", &format!("{}@example.org", status.word())) };
        let id = event.add(details).unwrap();
        assert_eq!(event.effects.mail, [(id, mail)]);
    }
}

#[test]
fn text_that_would_not_show_as_it_was_meant_is_refused() {
    let mut event = Event::of("A");
    for (name, cause) in [("\u{200B}", "only invisible"), ("Ada\u{202E}", "direction")] {
        event.set(|settings| settings.name = name.to_owned()).refused(Invalid, cause);
        event.add(named(name)).refused(Invalid, cause);
        event.add(fielding("Cy", &[name])).refused(Invalid, cause);
        let a = event.id("A");
        event.run(|change| change.add_army(a, army(name))).refused(Invalid, cause);
        event.edit("A", |details| details.club = text(name)).refused(Invalid, cause);
    }
}

#[test]
fn armies_keep_their_ids_and_an_unlisted_nation_is_kept_as_typed() {
    let mut event = Event::spearhead(&["German", "british"]);
    let (own, other) = (event.player("A").details.armies[0].id, event.player("B").details.armies[0].id);
    event.edit("A", |details| details.armies = vec![army("Soviet")]).unwrap();
    assert_eq!(event.player("A").details.armies, [Army { id: own, ..army("soviet") }]);
    event.edit("A", |details| details.armies[0].id = other).refused(Invalid, "not this player’s");
    event.add(fielding("C", &["Free Ruritanian"])).unwrap();
    assert_eq!(event.player("C").details.armies[0].nation, text("Free Ruritanian"));
}

#[test]
fn an_army_that_has_been_fielded_can_be_changed_but_not_removed() {
    let mut event = Event::spearhead(&["german"]);
    event.add(fielding("B", &["german", "british"])).unwrap();
    event.draw(1);
    event.edit("B", |details| details.armies.truncate(1)).refused(Conflict, "fields that army in round 1");
    event.edit("B", |details| details.armies = vec![details.armies[1].clone()]).unwrap();
    event.edit("B", |details| details.armies[0].nation = text("soviet")).unwrap();
}

#[test]
fn removing_an_army_with_a_list_is_a_loss() {
    let mut event = Event::of("");
    let id = event.add(fielding("A", &["Elves", "Orcs"])).unwrap();
    let with_list = [event.player("A").details.armies[1].id.unwrap()];
    event.run(|change| change.edit_player(id, fielding("A", &["Elves"]), None, &with_list)).unwrap();
    assert_eq!(event.effects.losses, ["This removes an army of A, and its army list goes with it."]);
}

#[test]
fn a_player_adds_an_army_only_for_the_other_side_and_before_lists_are_due() {
    let mut event = Event::spearhead(&["german", "german"]);
    let [a, b] = event.ids("AB");
    event.run(|change| change.add_army(a, army("italian"))).refused(Conflict, "an army for that side");
    event.run(|change| change.add_army(a, Army::default())).refused(Invalid, "which side");
    let added = event.run(|change| change.add_army(a, army("british"))).unwrap();
    assert_eq!(event.player("A").details.armies[1], Army { id: Some(added), ..army("british") });
    event.set(|settings| settings.lists_due_at = time("2027-03-01T09:00")).unwrap();
    event.run(|change| change.add_army(b, army("british"))).refused(Conflict, "deadline");
}

#[test]
fn a_drop_and_a_late_entry_leave_earlier_rounds_as_they_were() {
    let mut event = Event::of("ABCD");
    for (round, layout) in [(1, "DA BC"), (2, "DB AC"), (3, "DC AB")] {
        event.play(round, layout);
    }
    let (rounds, row) = (event.tournament().rounds.clone(), format!("{:?}", event.row("A")));
    event.set_status("D", Dropped).unwrap();
    event.add(named("E")).unwrap();
    assert_eq!(event.tournament().rounds, rounds);
    assert!(rounds.iter().all(|round| round.status() == RoundStatus::Finished));
    assert_eq!((event.totals().as_str(), format!("{:?}", event.row("A"))), ("D24 A18 B12 C6 E0", row));
    assert_lacks(event.draft(4).unwrap(), "D");
    event.set_status("D", Active).unwrap();
    assert_has(event.redraw(4).unwrap(), "D");
}

#[test]
fn a_player_drops_between_rounds_and_keeps_their_place() {
    let mut event = Event::of("AB");
    event.pair(1, "AB");
    event.leave("A").refused(Conflict, "Report its result first");
    event.finish(1, 8, 2);
    event.leave("A").unwrap();
    assert_eq!((event.statuses(), event.row("A").place), (vec![Dropped, Active], 1));
    for status in [Withdrawn, Waiting] {
        event.set_status("A", status).refused(Conflict, "keeps a place");
    }
}

#[test]
fn there_is_room_for_a_second_army_until_it_is_added_or_lists_are_due() {
    let has_room = |event: &Event, name: &str| {
        event.tournament().has_room_for_army(event.player(name), "2027-03-06T09:00:00Z".parse().unwrap())
    };
    let mut event = Event::spearhead(&["german", "german"]);
    let a = event.id("A");
    event.run(|change| change.add_army(a, army("british"))).unwrap();
    assert!(!has_room(&event, "A") && has_room(&event, "B"));
    event.set(|settings| settings.lists_due_at = time("2027-03-01T09:00")).unwrap();
    assert!(!has_room(&event, "B"));
    assert!(!has_room(&Event::of("A"), "A"), "its game has no sides");
}

#[test]
fn a_new_name_is_repeated_if_it_is_entered_or_given_twice() {
    let event = Event::of("AB");
    let roster = &event.tournament().roster;
    assert_eq!(roster.first_repeated(&["C", "D"]), None);
    assert_eq!(roster.first_repeated(&["C", "b"]), Some("b"));
    assert_eq!(roster.first_repeated(&["C", "D", "c"]), Some("c"));
}
