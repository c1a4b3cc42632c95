//! An event's settings.

use adjutant_domain::commands::event::NewRuleset;
use adjutant_domain::scoring::{Band, PointsScheme};
use adjutant_domain::tournament::lists;

use adjutant_domain::tournament::maps::{Scope, Style};

use crate::support::*;

type Choice = fn(&mut Settings);

fn change_game(event: &mut Event, ruleset: &str) -> Result<()> {
    let other = Event::with(ruleset, "", |_| {});
    let new = NewRuleset {
        pack: other.tournament().pack.clone(),
        list_settings: event.whole.list_settings.clone(),
    };
    event.run(|change| change.change_settings(other.settings().clone(), None, Some(new)))
}

#[test]
fn bad_settings_are_refused_by_name() {
    let faults: [(Choice, &str, &str); 7] = [
        (|s| s.rounds = 31, "rounds", "1 to 30"),
        (|s| s.name = "x".repeat(101), "name", "limit is 100"),
        (|s| s.name = "a\0b".to_owned(), "name", "hidden character"),
        (|s| s.pairing.seed = 1 << 53, "pairing.seed", "seed"),
        (|s| s.registration.cap = Some(0), "registration.cap", "out of range"),
        (|s| s.period = parsed(json!({"year": 1944, "theatre": "europe"})), "period", "period"),
        (
            |s| s.scoring.points = PointsScheme::VictoryPoints { min: Some(11), max: Some(10) },
            "scoring",
            "above the most",
        ),
    ];
    for (choose, field, cause) in faults {
        assert_eq!(Event::of("").set(choose).refused(Invalid, cause).field, text(field));
    }
}

#[test]
fn settings_that_cannot_be_meant_are_refused() {
    let mut event = Event::with("generic", "", |s| s.registration.opens_at = time("2027-03-02T09:00"));
    event
        .set(|s| s.registration.closes_at = time("2027-03-01T09:00"))
        .refused(Invalid, "close before it opens");
    event.set(|s| s.time_zone = parsed(json!("Europe/Berlin"))).unwrap();
    event.set(|s| s.lists_due_at = time("2027-03-28T02:30")).refused(Invalid, "the clocks skip it");
    for points in [
        PointsScheme::WinDrawLoss { win: 0, draw: 1, loss: 3 },
        PointsScheme::GapTable { bands: vec![Band { from: 0, winner: 1, loser: 9 }] },
    ] {
        event.set(|s| s.scoring.points = points).refused(Invalid, "worth more");
    }
}

#[test]
fn there_cannot_be_fewer_rounds_than_have_been_drawn() {
    let mut event = Event::of("AB");
    event.play(1, "AB");
    event.draft(2).unwrap();
    event.set(|settings| settings.rounds = 1).refused(Conflict, "Round 2 has been drawn");
    event.set(|settings| settings.rounds = 2).unwrap();
}

#[test]
fn a_new_scheme_scores_the_rounds_that_have_been_played_and_the_bye_can_follow_it() {
    let mut event = Event::of("ABC");
    event.play(1, "AB C");
    let mut settings = event.settings().clone();
    settings.scoring.points = PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 };
    settings.let_bye_follow(event.settings());
    event.run(|change| change.change_settings(settings, None, None)).unwrap();
    assert_eq!(event.totals(), "A3 C3 B0");
}

#[test]
fn the_game_changes_only_until_there_are_players_or_scenarios() {
    let mut planned = Event::of("");
    planned.plan(1, |plan| plan.title = "The Bridge".to_owned()).unwrap();
    for mut event in [Event::of("A"), planned] {
        change_game(&mut event, "spearhead").refused(Conflict, "The game cannot change");
    }
    let mut event = Event::of("");
    change_game(&mut event, "spearhead").unwrap();
    assert_eq!((event.tournament().pack.id(), event.effects.losses.len()), ("spearhead", 0));
}

#[test]
fn a_change_of_game_loses_the_old_games_prices_and_no_other_list_setting() {
    let mut event = Event::spearhead(&[]);
    let prices = json!([{"nation": "italian", "unit": "Semovente", "cost": "9"}]);
    let own = parsed(json!({"required": true, "overrides": {"prices": prices}}));
    event.run(|change| change.change_list_settings(&lists::Settings::default(), own)).unwrap();
    change_game(&mut event, "modern-spearhead").unwrap();
    assert_has(event.effects.losses.concat(), "own prices");
    assert_eq!(event.whole.list_settings, lists::Settings { required: true, ..Default::default() });
}

#[test]
fn a_change_of_game_loses_the_maps() {
    let mut event = Event::spearhead(&[]);
    let rolled = event.tournament().roll_maps(Scope::Table(1), Style::default(), 1).unwrap();
    event.run(|change| change.lay_maps(rolled, None, &Default::default())).unwrap();
    change_game(&mut event, "generic").unwrap();
    assert_has(event.effects.losses.concat(), "maps");
    assert!(event.tournament().maps.is_empty());
}

#[test]
fn a_copy_leaves_behind_the_name_the_dates_the_seed_and_what_is_open() {
    let lasting: Choice = |s| (s.rounds, s.venue, s.registration.cap) = (6, text("Drill Hall"), Some(8));
    let mut event = Event::with("spearhead", "", lasting);
    let expected = Settings { name: String::new(), ..event.settings().clone() };
    event.set(|s| (s.registration.open, s.check_in, s.standings_held) = (true, true, true)).unwrap();
    event.set(|s| (s.lists_due_at, s.pairing.seed) = (time("2027-01-01T09:00"), 7)).unwrap();
    assert_eq!(event.settings().copied(1), expected);
}

#[test]
fn a_copy_has_the_tables_and_missions_but_no_players_and_nothing_that_was_made_public() {
    let mut event = Event::of("AB");
    event.set_table(2, Table { closed: true, ..Table::default() }).unwrap();
    event.plan(1, |plan| plan.title = "Bridges".to_owned()).unwrap();
    let mut model = event.tournament().clone();
    let plan = model.plans.get_mut(&1).unwrap();
    (plan.published_ahead, plan.play_by) = (true, Some("2027-03-06".parse().unwrap()));

    let copy = Event::of("").tournament().modelled_on(&model);
    assert!(copy.table(2).closed && copy.roster.all().is_empty());
    let plan = copy.plan(1);
    assert_eq!((plan.scenario.title.as_str(), plan.published_ahead, plan.play_by), ("Bridges", false, None));

    let shown = lists::Settings { required: true, revealed: true, ..lists::Settings::default() };
    assert_eq!(shown.copied(), lists::Settings { required: true, ..lists::Settings::default() });
}
