//! The check that a restore makes, and what an archive would lose.

use adjutant_domain::ids::ArmyId;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::whole_event::WholeEvent;

use crate::eventful::eventful;
use crate::support::*;

const STRANGER: EntryId = EntryId(99);

type Fault = fn(&mut WholeEvent);

#[track_caller]
fn assert_each_is_named(faults: &[(&str, Fault)]) {
    let good = eventful().whole;
    let listed: Vec<EntryId> = good.tournament.roster.all().iter().map(|player| player.id).collect();
    assert_eq!(good.clone().check(&listed), Ok(()));
    for (place, spoil) in faults {
        let mut faulty = good.clone();
        spoil(&mut faulty);
        assert_eq!(faulty.check(&listed).err().and_then(|refusal| refusal.field), text(place));
    }
}

fn second_player(whole: &mut WholeEvent, edit: fn(&mut Entry)) {
    let mut player = whole.tournament.roster.all()[1].clone();
    edit(&mut player);
    whole.tournament.roster.put(player);
}

fn game(whole: &mut WholeEvent, round: usize, index: usize) -> &mut Game {
    whole.tournament.rounds[round].games_mut().nth(index).unwrap()
}

#[test]
fn a_fault_in_the_event_or_its_history_is_named_by_its_place() {
    assert_each_is_named(&[
        ("slug", |w| w.tournament.event.slug = "No Good".to_owned()),
        ("settings.ruleset", |w| w.tournament.event.settings.ruleset = "generic".to_owned()),
        ("settings.rounds", |w| w.tournament.event.settings.rounds = 31),
        ("hall.clock.round", |w| w.tournament.event.hall.clock.as_mut().unwrap().round = 0),
        ("hall.announcements[0].text", |w| w.tournament.event.hall.announcements[0].text.clear()),
        ("arrangements[0].a", |w| {
            w.tournament.arrangements[0].1 = Arrangement::Apart { a: STRANGER, b: STRANGER }
        }),
        ("adjustments[0].reason", |w| w.tournament.adjustments[0].1.reason = " ".to_owned()),
        ("adjustments[0].player", |w| w.tournament.adjustments[0].1.player = STRANGER),
        ("awards[0].player", |w| w.tournament.own_awards[0].1.player = STRANGER),
        ("history[1].revision", |w| w.history[1].revision = w.history[0].revision),
        ("history[1].at", |w| w.history[1].made_at = chrono::DateTime::<chrono::Utc>::MAX_UTC),
    ]);
}

#[test]
fn a_fault_in_a_player_is_named_by_its_place() {
    assert_each_is_named(&[
        ("players[1].entry", |w| second_player(w, |player| player.number.0 = 0)),
        ("players[1].name", |w| second_player(w, |player| player.details.name.clear())),
        ("players[1].club", |w| second_player(w, |player| player.details.club = text("a\0b"))),
        ("players[1].email", |w| second_player(w, |player| player.details.email = text("a@EXAMPLE.org"))),
        ("players[1].armies", |w| second_player(w, |player| player.details.armies.clear())),
        ("players[1].link_hashes", |w| {
            w.links = w.tournament.roster.all().iter().map(|player| (player.id, [[7; 32]].into())).collect()
        }),
    ]);
}

#[test]
fn a_fault_in_a_round_is_named_by_its_place() {
    assert_each_is_named(&[
        ("rounds", |w| w.tournament.event.settings.rounds = 1),
        ("rounds[1].number", |w| w.tournament.rounds[1].number = 3),
        ("rounds[1].stage", |w| w.tournament.rounds[1].stage = 2),
        ("rounds[0].published", |w| w.tournament.rounds[0].published = false),
        ("rounds[0].games[0].postponed", |w| game(w, 0, 0).reports.postponed = true),
        ("rounds[0].games[1].table", |w| game(w, 0, 1).table = game(w, 0, 0).table),
        ("rounds[0].games[0].a.player", |w| game(w, 0, 0).a = STRANGER),
        ("rounds[0].games[0].b.army", |w| game(w, 0, 0).army_b = Some(ArmyId(99))),
        ("rounds[0].games[0].a.report.outcome", |w| {
            let mut wild = outcome(1, 0);
            wild.a.vp = i32::MAX;
            game(w, 0, 0).reports.from_a = Some(wild.into());
        }),
        ("rounds[0].games[0]", |w| {
            w.tournament.rounds.truncate(1);
            w.tournament.rounds[0].published = false;
        }),
        ("rounds[1].bench[0].player", |w| w.tournament.rounds[1].bench[0].0 = game(w, 1, 0).a),
    ]);
}

#[test]
fn an_archive_that_only_carries_the_event_on_loses_nothing_and_an_older_one_says_what() {
    let mut event = Event::of("AB");
    let older = event.whole.clone();
    event.context.now += chrono::TimeDelta::minutes(1);
    event.add(named("C")).unwrap();
    event.play(1, "AB");
    assert_eq!(older.loss_if_replaced_by(&event.whole), None);
    let loss = event.whole.loss_if_replaced_by(&older).unwrap();
    for part in ["the pairings of round 1", "1 result", "1 player: C", "lacks 4 changes"] {
        assert_has(&loss, part);
    }
}
