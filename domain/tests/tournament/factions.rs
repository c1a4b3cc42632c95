//! An event's own list of factions and sides, and the game that an organiser makes of it.

use adjutant_domain::rulesets::{Factions, Pack};

use crate::support::*;

fn change(event: &mut Event, edit: impl FnOnce(&mut Factions)) -> Result<()> {
    let mut factions = event.tournament().pack.factions();
    edit(&mut factions);
    event.run(|change| change.change_factions(factions, None))
}

fn nation(event: &Event, name: &str) -> String {
    event.player(name).details.armies[0].nation.clone().unwrap()
}

fn with_armies(ruleset: &str, nations: &[&str]) -> Event {
    let mut event = Event::with(ruleset, "", |_| {});
    for (nation, letter) in nations.iter().zip('A'..) {
        event.add(fielding(&letter.to_string(), &[nation])).unwrap();
    }
    event
}

#[test]
fn every_spelling_of_a_faction_is_one_faction() {
    let event = with_armies("warhammer-40000", &["Tau", "T'au Empire", "t’au  EMPIRE"]);
    assert_eq!([nation(&event, "B"), nation(&event, "C")], [nation(&event, "A"), nation(&event, "A")]);
    assert!(event.tournament().pack.nation(&nation(&event, "A")).is_some());
}

#[test]
fn a_typed_faction_follows_the_list_and_a_removed_one_stays_as_typed() {
    let mut event = with_armies("blood-bowl", &["Greenskins", "Skaven"]);
    assert_eq!(nation(&event, "A"), "Greenskins");
    change(&mut event, |factions| {
        factions.nations.retain(|nation| nation.id != "skaven");
        factions.nations.iter_mut().find(|nation| nation.id == "orc").unwrap().also.push("greenskins".into());
    })
    .unwrap();
    assert_eq!([nation(&event, "A"), nation(&event, "B")], ["orc", "Skaven"]);
    assert_has(event.effects.losses.concat(), "“Skaven” is the army of B.");
}

#[test]
fn the_same_list_again_changes_nothing() {
    let mut event = with_armies("blood-bowl", &["Orc"]);
    let revision = event.revision();
    change(&mut event, |_| {}).unwrap();
    assert_eq!(event.revision(), revision);
}

#[test]
fn a_list_that_cannot_work_is_refused() {
    let mut event = with_armies("blood-bowl", &[]);
    change(&mut event, |factions| factions.nations[0].also.push("ORCS".into()))
        .refused(Invalid, "in the list twice");
    change(&mut event, |factions| factions.nations[0].side = text("chaos")).refused(Invalid, "chaos");
    change(&mut event, |factions| factions.word.clear()).refused(Invalid, "missing");
    let factions = event.tournament().pack.factions();
    event.run(|change| change.change_factions(factions, Some(0))).refused(Stale, "");

    let mut event = Event::spearhead(&["german"]);
    change(&mut event, |factions| factions.nations.retain(|nation| nation.id != "soviet"))
        .refused(Invalid, "Keep it");
}

#[test]
fn a_side_stays_while_an_army_has_chosen_it() {
    let mut event = with_armies("generic", &[]);
    change(&mut event, |factions| {
        factions.sides = parsed(json!([{"id": "day", "name": "Day"}, {"id": "night", "name": "Night"}]))
    })
    .unwrap();
    event.add(Details { armies: vec![Army { side: text("Night"), ..army("Moths") }], ..named("A") }).unwrap();
    change(&mut event, |factions| factions.sides.truncate(1)).refused(Conflict, "on the side “Night”");
}

#[test]
fn a_new_list_gives_a_team_no_army() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    let before = event.player("a").clone();
    change(&mut event, |factions| {
        factions.sides = parsed(json!([{"id": "day", "name": "Day"}, {"id": "night", "name": "Night"}]))
    })
    .unwrap();
    assert_eq!(*event.player("a"), before);
}

#[test]
fn a_group_and_each_faction_can_have_an_award() {
    let mut event = with_armies("blood-bowl", &["Orc", "Goblins", "Orcs", "Halfling"]);
    event.set(|settings| settings.scoring.faction_awards = true).unwrap();
    event.pair(1, "AB CD");
    event.rule_on(1, "A", scores(3, 0)).unwrap();
    event.rule_on(1, "C", scores(1, 1)).unwrap();
    for award in ["Best Stunty player: D", "Best Orc player: A", "Best Goblin player: B"] {
        assert!(event.awards().contains(&award.to_owned()), "{:?}", event.awards());
    }
}

#[test]
fn every_game_can_be_kept_as_it_is_played_and_opens_again() {
    for pack in adjutant_domain::rulesets::built_in() {
        let mut settings = Settings::defaults(pack, 1);
        (settings.army_size, settings.scoring.faction_awards) = (Some(750), true);
        let own = pack.as_played("club-night", "Club night", &settings, &Default::default()).unwrap();
        let opened = Pack::parse(own.source()).unwrap();
        let again = Settings::defaults(&opened, 1);
        assert_eq!(
            (again.scoring, again.army_size, again.stages),
            (settings.scoring, Some(750), settings.stages)
        );
        assert_eq!(opened.factions(), pack.factions());
        assert_eq!(
            opened.builder().map(|builder| builder.key()),
            pack.builder().map(|builder| builder.key())
        );
    }
}

#[test]
fn an_unlisted_faction_does_not_get_round_a_full_side() {
    let mut event = Event::with("bolt-action", "", |settings| {
        (settings.registration.open, settings.registration.side_cap) = (true, Some(1));
    });
    let allied = Details { armies: vec![Army { side: text("Allies"), ..army("Ruritanian") }], ..named("D") };
    for details in
        [fielding("A", &["Elbonian"]), fielding("B", &["German"]), fielding("C", &["Ruritanian"]), allied]
    {
        event.sign_up(details).unwrap();
    }
    assert_eq!(event.statuses(), [Active, Active, Waiting, Active]);
}

#[test]
fn another_game_brings_its_own_rules_but_for_those_that_were_chosen() {
    let pack = |id: &str| adjutant_domain::rulesets::built_in().iter().find(|pack| pack.id() == id).unwrap();
    let (old, new) = (pack("flames-of-war"), pack("warhammer-40000"));
    let settings = Settings { army_size: Some(85), ..Settings::defaults(old, 1) }.carried_over(old, new);
    assert_eq!((settings.scoring, settings.army_size), (new.scoring(), Some(85)));
    assert!(!settings.pairing.opposite_sides);
}

#[test]
fn the_usual_preset_of_ones_own_game_keeps_its_bounds() {
    let event = Event::with("blood-bowl", "", |settings| {
        (settings.scoring.floor, settings.scoring.ceiling) = (Some(1), Some(2))
    });
    let own = event.tournament().pack.as_played("own", "Own", event.settings(), &Default::default()).unwrap();
    assert_eq!(own.presets()[0].applied_to(&own.scoring()), event.settings().scoring);
}
