use adjutant_domain::rulesets::{Fixture, FixtureArmy, ModifierOverrides, Pack, Period, RoundPlan};
use serde_json::json;

use crate::game::{Game, all_rolls, fixture};
use crate::{SPEARHEADS, from_json, pack};

fn force(nation: &str) -> FixtureArmy<'_> {
    let (nation, class) =
        nation.split_once(' ').map_or((nation, None), |(nation, class)| (nation, Some(class)));
    FixtureArmy { nation: Some(nation), class, modifier: None }
}

fn period(year: i32, theatre: &str) -> Period {
    from_json(json!({"year": year, "theatre": theatre}))
}

/// What the first of two forces adds in a game between them.
fn modifier(
    pack: &Pack,
    period: Option<&Period>,
    overrides: &ModifierOverrides,
    own: FixtureArmy,
    other: FixtureArmy,
) -> Option<i32> {
    let mut fixture = Fixture { period, overrides, ..fixture([None; 2]) };
    (fixture.a.force, fixture.b.force) = (own, other);
    from_json(json!(pack.assign(&RoundPlan::default(), &fixture).unwrap())["modifiers"][0].take())
}

#[test]
fn every_spearhead_nation_has_the_books_modifier_in_every_year() {
    let spearhead = pack("spearhead");
    for nation in spearhead.nations() {
        let row = match nation.id.as_str() {
            "german" => [0, 1, 1, 1, 1, 1, 0, 0],
            "italian" => [1, 0, 1, 1, 0, 0, 0, 0],
            "japanese" => [0, 1, 1, 1, 2, 1, 0, 0],
            "american" | "british" | "commonwealth" | "free-french" => [0, 0, 0, 0, 1, 1, 1, 2],
            "soviet" => [1, 0, 1, 0, 0, 1, 1, 2],
            _ => [0; 8],
        };
        for year in spearhead.years().unwrap() {
            let period = period(year, "far-east");
            let got =
                modifier(spearhead, Some(&period), &Default::default(), force(&nation.id), force("other"));
            assert_eq!(got, Some(row[(year - 1938).max(0) as usize]), "{} in {year}", nation.id);
        }
    }
}

#[test]
fn modern_modifiers_follow_nation_opponent_year_theatre_and_class() {
    for (year, theatre, a, b, expected) in [
        (1985, "europe", "soviet", "american", [1, 0]),
        (1991, "europe", "east-german", "british nato-1", [1, 0]),
        (1992, "europe", "polish", "british", [0, 0]),
        (1980, "other", "soviet", "afghan", [1, 0]),
        (1985, "middle-east", "soviet", "american", [0, 1]),
        (2008, "europe", "russian", "ex-soviet", [1, 0]),
        (1991, "middle-east", "british nato-1", "iraqi", [1, 0]),
        (1991, "middle-east", "british nato-2", "canadian nato-1", [0, 0]),
        (1999, "europe", "american", "yugoslavian", [1, 0]),
        (1999, "europe", "french nato-1", "yugoslavian", [1, 0]),
        (1973, "middle-east", "syrian", "israeli", [1, 0]),
        (1973, "middle-east", "egyptian", "israeli", [0, 1]),
        (1982, "middle-east", "syrian", "israeli", [0, 1]),
        (1977, "other", "cuban", "other-african", [1, 0]),
        (1987, "other", "cuban", "south-african", [0, 1]),
        (1987, "other", "angolan", "south-african", [0, 1]),
    ] {
        let period = period(year, theatre);
        let got = [(a, b), (b, a)].map(|(own, other)| {
            modifier(pack("modern-spearhead"), Some(&period), &Default::default(), force(own), force(other))
        });
        assert_eq!(got, expected.map(Some), "{a} v {b} in {year}");
    }
}

#[test]
fn an_armys_figure_beats_the_events_which_beats_the_books() {
    let (spearhead, period) = (pack("spearhead"), period(1941, "mediterranean"));
    let overrides: ModifierOverrides = from_json(json!({"german": -1}));
    let modifier = |period, own| modifier(spearhead, period, &overrides, own, FixtureArmy::default());
    assert_eq!(modifier(Some(&period), force("italian")), Some(1));
    assert_eq!(modifier(Some(&period), force("german")), Some(-1));
    assert_eq!(modifier(Some(&period), FixtureArmy { modifier: Some(3), ..force("german") }), Some(3));
    assert_eq!(modifier(None, force("german")), Some(-1));
    assert_eq!(modifier(None, force("italian")), None);
    assert_eq!(modifier(Some(&period), FixtureArmy::default()), None);

    assert_eq!(spearhead.check_overrides(&overrides), Ok(()));
    assert!(spearhead.check_overrides(&from_json(json!({"elves": 1}))).is_err());
    assert!(spearhead.check_overrides(&from_json(json!({"german": 6}))).is_err());
    assert!(pack("generic").check_modifier(1).is_err());
}

#[test]
fn all_36_situation_rolls_give_the_books_scenario_for_each_pair_of_modifiers() {
    let pairs = (-1..=3).flat_map(|a| (-1..=3).map(move |b| [a, b]));
    for (id, [add_a, add_b]) in pairs.flat_map(|pair| SPEARHEADS.map(|id| (id, pair))) {
        let game = Game::of(id, json!({"terrain": {"ground": "snow"}}), &fixture([Some(add_a), Some(add_b)]));
        for roll in all_rolls() {
            let lead = i32::from(roll[0]) + add_a - i32::from(roll[1]) - add_b;
            let mut game = game.clone().dice(&roll);
            if lead.abs() >= 2 {
                assert_eq!(
                    game.situation().possible,
                    ["hasty-attack", "deliberate-attack", "spoiling-attack"]
                );
                game = game.choose("hasty-attack");
            }
            let (scenario, roles) = match lead {
                ..=-2 => ("hasty-attack", ["defender", "attacker"]),
                -1 => ("advance-to-contact", ["low", "high"]),
                0 => ("mutual-encounter", ["", ""]),
                1 => ("advance-to-contact", ["high", "low"]),
                2.. => ("hasty-attack", ["attacker", "defender"]),
            };
            assert_eq!(game.situation().scenario.unwrap(), scenario);
            assert_eq!(game.roles().map(Option::unwrap_or_default), roles);
        }
    }
}

#[test]
fn a_modifier_that_cannot_be_told_is_asked_for() {
    let game = Game::of("spearhead", json!({"terrain": {}}), &fixture([Some(-1), None]));
    assert_eq!(game.step(), "modifier-b");
    assert_eq!(
        game.choose("2").dice(&[4, 1]).progress().log.last().unwrap(),
        "For the situation, Ann rolled 4 − 1 = 3 and Bob rolled 1 + 2 = 3. Equal totals make a Mutual Encounter."
    );
}
