//! A change makes stale the forms that show what it changed, and no others.

use std::collections::BTreeMap;

use crate::eventful::eventful;
use crate::support::*;

type Command = fn(&mut Event) -> Result<()>;

fn versions(event: &Event) -> BTreeMap<String, i64> {
    let tournament = event.tournament();
    let mut versions = BTreeMap::from([("event".to_owned(), tournament.event.version)]);
    versions.extend(tournament.roster.all().iter().map(|player| (player.name().to_owned(), player.version)));
    versions.extend((1..=4).map(|round| (format!("plan {round}"), tournament.plan(round).version)));
    for round in &tournament.rounds {
        versions.insert(format!("round {}", round.number), round.version);
        for game in round.games() {
            let seats = [game.a, game.b].map(|player| tournament.roster.name(player));
            versions.insert(format!("game {}", seats.concat()), game.version);
        }
    }
    versions
}

/// Of the records that are there both before and after.
fn raised_by(command: Command) -> String {
    let mut event = eventful();
    let (before, revision) = (versions(&event), event.revision());
    command(&mut event).unwrap();
    assert_eq!(event.revision(), revision + 1);
    let mut after = versions(&event);
    after.retain(|record, version| before.get(record).is_some_and(|earlier| earlier != version));
    assert!(after.iter().all(|(record, version)| *version > before[record]));
    after.into_keys().collect::<Vec<_>>().join(", ")
}

#[test]
fn a_version_rises_only_on_what_has_changed() {
    let commands: [(Command, &str); 11] = [
        (|event| event.set(|settings| settings.rounds = 5), "event"),
        (|event| event.edit("B", |details| details.paid = true), "B"),
        (|event| event.plan(2, |plan| plan.title = "The Ford".to_owned()), "plan 2"),
        (|event| event.says(2, "B", 1, 1).map(drop), "game BC"),
        (|event| event.rule_on(1, "A", scores(1, 9)).map(drop), "game AB"),
        (|event| event.repair(2, Edit::Move { game: event.game(2, "B").id, table: 9 }), "game BC, round 2"),
        (|event| event.repair(2, Edit::Forfeit { player: event.id("B"), drop: true }), "B, round 2"),
        (|event| event.add(named("F")).map(drop), ""),
        (|event| event.adjust("A", 1, "Early"), ""),
        (|event| event.run(|change| change.announce("Tea")), ""),
        (|event| event.set_table(3, Table { closed: true, ..Table::default() }).map(drop), ""),
    ];
    for (index, (command, expected)) in commands.into_iter().enumerate() {
        assert_eq!(raised_by(command), expected, "command {index}");
    }
}

#[test]
fn a_command_that_changes_nothing_saves_nothing() {
    let commands: [Command; 9] = [
        |event| event.set(|_| {}),
        |event| event.edit("A", |details| details.name = " A ".to_owned()),
        |event| event.plan(1, |_| {}),
        |event| event.publish(2),
        |event| event.repair(2, Edit::Bye { player: event.id("E") }),
        |event| event.set_table(1, Table::default()).map(drop),
        |event| event.run(|change| change.announce("Lunch")),
        |event| event.run(|change| change.take_down(0)),
        |event| event.run(|change| change.reopen(None)),
    ];
    let mut event = eventful();
    let revision = event.revision();
    for (index, command) in commands.into_iter().enumerate() {
        command(&mut event).unwrap();
        assert_eq!(event.revision(), revision, "command {index}");
    }
}

#[test]
fn an_edit_of_an_older_version_is_stale_unless_it_changes_nothing() {
    let mut event = Event::of("A");
    let (player, settings) = (event.player("A").clone(), event.settings().clone());
    event.edit("A", |details| details.paid = true).unwrap();
    event.set(|settings| settings.rounds = 5).unwrap();
    let same = event.player("A").details.clone();
    event.run(|change| change.edit_player(player.id, same, Some(1), &[])).unwrap();
    event
        .run(|change| change.edit_player(player.id, player.details, Some(1), &[]))
        .refused(Stale, "has changed");
    event.run(|change| change.change_settings(settings, Some(1), None)).refused(Stale, "has changed");
    event.run(|change| change.close(Some(1))).refused(Stale, "has changed");
}

#[test]
fn a_round_that_is_deleted_and_drawn_again_never_repeats_a_version() {
    let mut event = Event::of("AB");
    event.draft(1).unwrap();
    let first = event.round(1).version;
    event.delete(1, false).unwrap();
    event.draft(1).unwrap();
    assert!(event.round(1).version > first);
}

#[test]
fn an_edit_reaches_other_phones_only_if_it_bears_on_places() {
    let mut event = Event::of("AB");
    event.edit("A", |details| details.paid = true).unwrap();
    assert_eq!(event.effects.audience, Audience::Players(vec![event.id("A")]));
    event.set_status("A", Dropped).unwrap();
    assert_eq!(event.effects.audience, Audience::Everyone);
}
