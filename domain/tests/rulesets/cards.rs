use adjutant_domain::rulesets::{Card, Fixture, MarkKind, built_in};
use serde_json::{Value, json};

use crate::game::{Game, fixture};
use crate::{SPEARHEADS, from_json, pack};

fn steps(card: &Card) -> Vec<&str> {
    card.steps.iter().map(|step| step.name.split([' ', ',']).next().unwrap()).collect()
}

fn fixed(id: &str, scenario: &str) -> Card {
    Game::new(id, json!({"scenario": {"fixed": scenario}, "terrain": {}})).card()
}

#[test]
fn a_card_for_the_table_has_the_whole_generator() {
    for id in SPEARHEADS {
        let card = Game::of(id, json!({}), &fixture([Some(1), None])).card();
        assert_eq!(card.settled, ["Situation modifiers: Ann +1; Bob as in §4.1."]);
        assert_eq!((card.briefing.len(), card.sections[0].rows.len()), (5, 9));
        assert_eq!((steps(&card)[0], *steps(&card).last().unwrap()), ("Terrain", "Weather"));
        assert_eq!(card.sheet.blanks, ["Scenario", "Attacker or High scorer", "Objectives on the table"]);
        assert_eq!(card.sheet.lines[2].limits, "Attacker only.");
        assert_eq!(card.sheet.lines[3].limits, "Not for Defender. At most 2. Not with “Breakthrough”.");
    }
}

#[test]
fn a_fixed_scenarios_card_has_only_what_bears_on_it() {
    let card = fixed("spearhead", "deliberate-attack");
    assert_eq!(card.title, "Deliberate Attack");
    assert_eq!(
        steps(&card),
        [
            "Season",
            "Edges",
            "Reinforcements",
            "Defender",
            "Minefields",
            "Reconnaissance",
            "Orders",
            "Night",
            "Weather"
        ]
    );
    assert_eq!(card.sections[0].columns, ["", "Attacker", "Defender"]);
    assert_eq!(card.sections[0].rows[0], ["Reinforcements", "Option A (−1), Option B (−3)", "Option A (−1)"]);
    assert_eq!(card.sheet.lines[2].open, card.roles.map(|role| role.unwrap() == "Attacker"));
    assert!(card.sheet.blanks.is_empty());
    assert!(
        fixed("spearhead", "mutual-encounter").sheet.lines.iter().all(|line| line.label != "Breakthrough")
    );
}

#[test]
fn each_scenarios_diagram_has_its_zones_limits_and_flanks() {
    for (scenario, limit, deep) in [
        ("hasty-attack", Some(950), 2),
        ("deliberate-attack", Some(950), 0),
        ("spoiling-attack", Some(950), 0),
        ("advance-to-contact", Some(600), 2),
        ("mutual-encounter", None, 2),
    ] {
        for id in SPEARHEADS {
            let diagram = fixed(id, scenario).diagram.unwrap();
            let marks = |kind| diagram.marks.iter().filter(move |mark| mark.kind == kind);
            assert_eq!(
                (diagram.zones.len(), diagram.zones[5].from, diagram.zones[5].to),
                (6, [1200, 600], [1800, 1200])
            );
            assert_eq!(marks(MarkKind::Limit).next().map(|mark| mark.from[1]), limit);
            assert_eq!(
                [MarkKind::Edge, MarkKind::Flank, MarkKind::DeepFlank].map(|kind| marks(kind).count()),
                [2, 2, deep]
            );
        }
    }
}

#[test]
fn a_pre_rolled_card_shows_its_dice_and_leaves_the_weather_to_roll() {
    for seed in 0..50 {
        let card =
            Game::of("spearhead", json!({"scenario": "pre-rolled"}), &Fixture { seed, ..fixture([None; 2]) })
                .card();
        assert!(card.settled[1].starts_with("For the situation, Ann rolled "));
        assert!(card.settled.iter().all(|sentence| !sentence.contains("weather roll was")));
        let steps = steps(&card);
        assert!(["Terrain", "Situation", "Season", "Roll"].iter().all(|settled| !steps.contains(settled)));
        assert_eq!(steps.contains(&"Kind"), card.title == "Attack and defence");
        assert_eq!(steps.last(), Some(&"Weather"));
    }
}

#[test]
fn a_pre_rolled_attack_names_its_attacker_and_defender() {
    for id in SPEARHEADS {
        for (modifiers, roles) in
            [([Some(9), Some(0)], ["Attacker", "Defender"]), ([Some(0), Some(9)], ["Defender", "Attacker"])]
        {
            let card = Game::of(id, json!({"scenario": "pre-rolled"}), &fixture(modifiers)).card();
            assert_eq!(card.title, "Attack and defence");
            assert_eq!(card.roles.map(Option::unwrap), roles);
        }
        assert_eq!(Game::new(id, json!({})).card().roles, [None, None]);
    }
}

#[test]
fn a_typed_scenario_keeps_the_games_rules_but_not_the_generators() {
    let card =
        |id| Game::new(id, json!({"scenario": "own", "title": "The Bridge", "text": "Hold it."})).card();
    for id in SPEARHEADS {
        assert_eq!(card(id).sections, []);
    }
    assert_eq!(card("modern-quick-play").sections, pack("modern-quick-play").reference());
}

#[test]
fn a_blank_card_lists_the_events_modifiers() {
    let period = from_json(json!({"year": 1940, "theatre": "western-europe"}));
    let card = pack("spearhead").blank_card(
        &Default::default(),
        Some(&period),
        &from_json(json!({"french": -1})),
        None,
    );
    assert_eq!(card.period.unwrap(), "1940, Western Europe");
    assert_eq!(
        card.settled,
        [
            "Situation modifiers: +1 for German, Italian, Japanese and Soviet; −1 for French; 0 for all others."
        ]
    );
}

#[test]
fn a_typed_scenario_goes_on_any_packs_card() {
    for pack in built_in() {
        let card = Game::new(
            pack.id(),
            json!({"scenario": "own", "title": " The Bridge ", "text": "Hold it.\r\n\r\nTwo days."}),
        )
        .card();
        assert_eq!((card.title.as_str(), card.mission.as_str()), ("The Bridge", "Hold it.\r\n\r\nTwo days."));
        assert!(card.steps.is_empty() && card.sheet.lines.is_empty() && card.diagram.is_none());
    }
}

#[test]
fn a_tables_environment_comes_before_the_rounds() {
    let plan = json!({"environment": "terran", "table_environments": {"2": "low-g-airless"}});
    for (table, ranges) in [(1, "3 / 3 / 3"), (2, "6 / 5 / 4")] {
        let card = Game::of("command-horizon", plan.clone(), &Fixture { table, ..fixture([None; 2]) }).card();
        assert_eq!(card.sections[0].rows[0], ["Range: light gun / beam / launcher", ranges]);
    }
    let blank = pack("command-horizon").blank_card(&from_json(plan), None, &Default::default(), None);
    assert_eq!(blank.sections[0].columns.len(), 3);
    assert_eq!(pack("command-horizon").reference()[0].columns.len(), 6);
}

#[test]
fn the_quick_play_card_is_its_whole_reference_sheet() {
    let card = Game::new("modern-quick-play", json!({})).card();
    assert_eq!((card.sections.len(), card.sections), (8, pack("modern-quick-play").reference()));
    assert!(pack("generic").reference().is_empty());
}

fn characters(value: &Value) -> usize {
    match value {
        Value::String(text) => text.chars().count(),
        Value::Array(items) => items.iter().map(characters).sum(),
        Value::Object(fields) => fields.values().map(characters).sum(),
        _ => 0,
    }
}

/// About what two sides of A4 hold in 8-point type, beside a heading and a diagram.
#[test]
fn no_built_in_card_outgrows_its_sheet() {
    for pack in built_in() {
        let length = characters(&json!(Game::new(pack.id(), json!({})).card()));
        assert!(length < 8000, "{} has {length} characters", pack.id());
    }
}

#[test]
fn a_games_briefing_loses_the_scenarios_that_its_dice_rule_out() {
    let briefing = |game: &Game| game.pack.briefing(game.set_up.assignment(), &game.situation());
    let game = Game::in_snow();
    assert_eq!(briefing(&game), game.card().briefing);
    let left = briefing(&game.dice(&[3, 3]));
    assert!(left.len() == 1 && left[0].starts_with("Mutual Encounter. "), "{left:?}");
}
