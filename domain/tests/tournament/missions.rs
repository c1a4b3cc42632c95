//! A mission's pictures, who may see it, and how it is printed.

use adjutant_domain::tournament::mission::{Label, MOST_PICTURES_EACH, Picture, TableSet};

use crate::support::*;

type Step<'a> = &'a dyn Fn(&mut Change<'_>) -> Result<()>;

fn picture(number: usize, caption: &str, tables: &str) -> Picture {
    Picture {
        sha256: format!("{number:064x}"),
        width: 60,
        height: 44,
        label: Label::typed(caption, tables).unwrap(),
    }
}

fn add(event: &mut Event, round: u32, picture: Picture) -> Result<()> {
    event.run(|change| change.add_picture(round, picture))
}

fn write(event: &mut Event, round: u32) {
    event.plan(round, |plan| plan.title = format!("Bridge {round}")).unwrap();
}

fn publish(event: &mut Event, round: u32) -> Result<()> {
    event.run(|change| change.publish_mission(round, None))
}

fn withdraw(event: &mut Event, round: u32) -> Result<()> {
    event.run(|change| change.withdraw_mission(round))
}

#[test]
fn tables_are_read_as_people_type_them() {
    for (typed, read) in
        [("", ""), ("9", "9"), (" 9;1 – 4 ", "1-4, 9"), ("3 1,2,, 2-6", "1-6"), ("1-9, 2-3", "1-9")]
    {
        assert_eq!(typed.parse::<TableSet>().unwrap().to_string(), read);
    }
    let scattered: String = (1..=201).map(|table| format!("{} ", 2 * table)).collect();
    for (typed, cause) in [
        ("one", "“one” is not a table"),
        ("1-", "“1-” is not"),
        ("1-2-3", "is not"),
        ("4-1", "Type 1-4"),
        ("0", "from 1 to 4096"),
        ("1-4294967295", "from 1 to 4096"),
        (&scattered, "200 tables or ranges"),
    ] {
        typed.parse::<TableSet>().refused(Invalid, cause);
    }
}

#[test]
fn a_mission_is_public_while_it_or_its_round_is_published() {
    let mut event = Event::of("ABCD");
    publish(&mut event, 1).refused(Conflict, "no mission yet");
    for round in [1, 2, 3] {
        write(&mut event, round);
    }
    event.draft(1).unwrap();
    event.tournament().visible_plan(1, false).refused(NotFound, "not been published");
    publish(&mut event, 3).unwrap();
    event.publish(1).unwrap();
    assert_eq!(event.tournament().public_missions(), [1, 3]);
    withdraw(&mut event, 1).refused(Conflict, "Unpublish the round first");

    // Late, and so it must not keep the mission public once the round is not.
    publish(&mut event, 1).unwrap();
    event.unpublish(1).unwrap();
    assert_eq!(event.tournament().public_missions(), [3]);
    publish(&mut event, 1).unwrap();
    event.delete(1, false).unwrap();
    assert_eq!(event.tournament().public_missions(), [1, 3]);
    withdraw(&mut event, 1).unwrap();
    event.set(|settings| settings.rounds = 2).unwrap();
    assert_eq!(event.tournament().public_missions(), [0; 0]);
}

#[test]
fn what_is_sent_twice_counts_once_and_what_is_stale_is_refused() {
    let mut event = Event::of("AB");
    let map = picture(1, "Map", "");
    let steps: [Step<'_>; 5] = [
        &|change| change.add_picture(1, map.clone()),
        &|change| change.publish_mission(1, Some(1)),
        &|change| change.label_picture(1, &map.sha256, Label::typed("Ruins", "2")?, Some(2)),
        &|change| change.withdraw_mission(1),
        &|change| change.remove_picture(1, &map.sha256),
    ];
    for step in steps {
        let before = event.revision();
        event.run(step).unwrap();
        event.run(step).unwrap();
        assert_eq!(event.revision(), before + 1);
    }
    event.run(steps[2]).refused(NotFound, "no such picture");
    event.run(steps[0]).unwrap();
    event.run(steps[1]).refused(Stale, "mission has changed");
    event.run(steps[2]).refused(Stale, "has changed");
    add(&mut event, 1, picture(1, "Map", "3")).refused(Conflict, "already has that picture");
    add(&mut event, 99, map.clone()).refused(Invalid, "out of range");
    event.close();
    for step in steps {
        event.run(step).refused(Conflict, "The event is closed");
    }
}

#[test]
fn a_table_sees_the_pictures_for_everyone_and_its_own_layout() {
    let mut event = Event::of("AB");
    for (number, (caption, tables)) in
        [("Map", ""), ("Ruins", "1-4, 9"), ("Woods", "5")].into_iter().enumerate()
    {
        add(&mut event, 1, picture(number, caption, tables)).unwrap();
    }
    let plan = event.tournament().plan(1);
    let seen =
        |table| plan.pictures_at(table).iter().map(|one| one.label.in_words()).collect::<Vec<_>>().join("|");
    assert_eq!(
        [Some(9), Some(5), Some(6), None].map(seen),
        ["Map|Tables 1–4, 9 · Ruins", "Map|Table 5 · Woods", "Map", "Map"]
    );
}

#[test]
fn a_round_and_an_event_have_room_for_so_many_pictures() {
    let mut event = Event::with("generic", "", |settings| settings.rounds = 11);
    for number in 0..200 {
        add(&mut event, (number / MOST_PICTURES_EACH) as u32 + 1, picture(number, "", "")).unwrap();
    }
    add(&mut event, 1, picture(50, "", "")).refused(Conflict, "20 pictures");
    add(&mut event, 11, picture(200, "", "")).refused(Conflict, "200 different pictures");
    add(&mut event, 11, picture(50, "", "")).unwrap();
}

#[test]
fn the_hall_sees_the_mission_in_play_or_else_the_next() {
    let mut event = Event::of("AB");
    write(&mut event, 1);
    write(&mut event, 2);
    assert_eq!(event.tournament().mission_for_the_hall(), None);
    event.pair(1, "AB");
    publish(&mut event, 2).unwrap();
    assert_eq!(event.tournament().mission_for_the_hall(), Some(1));
    event.finish(1, 8, 2);
    assert_eq!(event.tournament().mission_for_the_hall(), Some(2));
    event.close();
    assert_eq!(event.tournament().mission_for_the_hall(), None);
}

#[test]
fn only_a_mission_with_no_roles_sheet_or_set_up_is_one_sheet() {
    let (mut generic, mut spearhead) = (Event::of("AB"), Event::spearhead(&[]));
    write(&mut generic, 1);
    assert_eq!([1, 2].map(|round| generic.tournament().has_one_mission_sheet(round)), [true, false]);
    let kinds =
        [ScenarioPlan::Own, ScenarioPlan::AtTable, ScenarioPlan::Fixed("mutual-encounter".to_owned())];
    for (scenario, round) in kinds.into_iter().zip(1..) {
        write(&mut spearhead, round);
        spearhead.plan(round, |plan| plan.scenario = scenario).unwrap();
    }
    assert_eq!(
        [1, 2, 3].map(|round| spearhead.tournament().has_one_mission_sheet(round)),
        [true, false, false]
    );
}

#[test]
fn an_erased_name_leaves_the_captions() {
    let mut event = Event::of("");
    event.add(named("Zelda Quillon")).unwrap();
    add(&mut event, 1, picture(1, "Drawn by Zelda Quillon", "")).unwrap();
    event.erase("Zelda Quillon").unwrap();
    assert_eq!(event.tournament().plan(1).pictures[0].label.caption, "Drawn by […]");
    assert_lacks(format!("{:?}", event.whole.history), "Zelda");
}
