use std::collections::{BTreeSet, HashSet};

use adjutant_domain::rulesets::{Answer, Ask, SetUp, SetUpError};
use adjutant_domain::scoring::Seat;
use serde_json::json;

use crate::game::{Game, all_rolls, fixture};
use crate::{SPEARHEADS, from_json};

/// The game after each answer that its next step takes.
fn successors(game: &Game) -> Vec<Game> {
    let Some(prompt) = game.progress().next else { return Vec::new() };
    assert!(prompt.text.ends_with(['.', '?']), "{}", prompt.text);
    assert_eq!(prompt.text.contains('§'), game.pack.has_generator(), "{}", prompt.text);
    let answers: Vec<_> = match prompt.ask {
        Ask::Dice { labels } if labels.len() == 1 => (1..=6).map(|face| Answer::Dice(vec![face])).collect(),
        Ask::Dice { .. } => all_rolls().map(|roll| Answer::Dice(roll.to_vec())).collect(),
        Ask::Choice { choices, .. } => choices.into_iter().map(|choice| Answer::Choice(choice.id)).collect(),
        Ask::Seal { waiting } => waiting.into_iter().map(|(seat, _)| Answer::OnPaper(seat)).collect(),
    };
    let played = answers.into_iter().filter_map(|answer| {
        let mut next = game.clone();
        match next.set_up.answer(game.pack, prompt.step, answer) {
            Err(SetUpError::Tie | SetUpError::ZoneFilled(_)) => None,
            other => other.map(|()| next).map(Some).unwrap(),
        }
    });
    played.collect()
}

/// Gives every answer at every step, and returns the steps and scenarios that it met. Games that
/// differ only in what no later step reads are followed once.
fn walk(start: Game) -> (BTreeSet<&'static str>, BTreeSet<String>) {
    let (mut steps, mut scenarios, mut seen) = (BTreeSet::new(), BTreeSet::new(), HashSet::new());
    let mut games = vec![start];
    while let Some(game) = games.pop() {
        let before = game.progress();
        if let Some(prompt) = &before.next {
            steps.insert(prompt.step);
        } else {
            let (situation, mut report) = (&before.situation, before.situation.report());
            let held = report.objectives.unwrap();
            report.a.sheet = Some(from_json(
                json!({game.pack.form(report.scenario.as_deref(), report.a.role.as_deref(), None).unwrap()[0].key.clone(): held}),
            ));
            assert!(game.pack.score(&game.set_up.fill(game.pack, report, &[]).unwrap()).is_ok());
            if game.pack.has_generator() {
                assert!(game.fact("Edges").contains("zones 1 to 3") && game.fact("Lists").contains("list"));
                assert_eq!(before.facts.last().unwrap().name, "Weather");
            }
            scenarios.extend(situation.scenario.clone());
        }
        for next in successors(&game) {
            let after = next.progress();
            assert_eq!(after.log[..after.log.len() - 1], before.log);
            assert!(after.log.last().unwrap().ends_with('.'));
            let situation = &after.situation;
            let ground = after.facts.first().filter(|fact| fact.name == "Ground");
            if seen.insert(format!(
                "{:?}",
                (&after.next, &situation.possible, next.roles(), ground, situation.report().objectives)
            )) {
                let mut undone = next.clone();
                undone.set_up.undo(game.pack, None).unwrap();
                assert_eq!(
                    (undone.progress().next, undone.situation()),
                    (before.next.clone(), before.situation.clone())
                );
                games.push(next);
            }
        }
    }
    (steps, scenarios)
}

#[test]
fn every_path_ends_in_a_game_that_can_be_scored() {
    for id in SPEARHEADS {
        let (steps, scenarios) = walk(Game::of(id, json!({}), &fixture([None; 2])));
        assert_eq!((steps.len(), scenarios.len()), (34, 5), "{steps:?}");
    }
    let (steps, scenarios) = walk(Game::new("lantern-wars", json!({})));
    assert_eq!((Vec::from_iter(steps), scenarios.len()), (vec!["reinforcements", "roles", "scenario"], 2));
}

#[test]
fn a_fixed_scenario_skips_what_is_settled() {
    for (scenario, expected) in [
        ("hasty-attack", "bad-weather edge-die name-edge orders reinforcements weather"),
        (
            "deliberate-attack",
            "bad-weather edge-die minefields name-edge night orders reconnaissance reinforcements weather",
        ),
        ("spoiling-attack", "bad-weather edge-die minefields name-edge night orders reinforcements weather"),
        (
            "advance-to-contact",
            "bad-weather edge-roll-off lists low-scorer-hq orders pick-edge reinforcements weather",
        ),
        ("mutual-encounter", "bad-weather edge-roll-off lists orders pick-edge reinforcements weather"),
    ] {
        let plan = json!({"scenario": {"fixed": scenario}, "terrain": {"ground": "desert", "objectives": 3}});
        let (steps, scenarios) = walk(Game::new("spearhead", plan));
        assert_eq!(Vec::from_iter(steps).join(" "), expected);
        assert_eq!(Vec::from_iter(scenarios), [scenario]);
    }
}

#[test]
fn a_spoiling_attack_swaps_the_roles_and_the_new_defender_rolls_for_an_edge() {
    let named = Game::in_snow()
        .dice(&[6, 1])
        .choose("deliberate-attack")
        .choose("spoiling-attack")
        .choose("zones-1-3");
    assert_eq!(named.roles().map(Option::unwrap), ["defender", "attacker"]);
    assert_eq!(named.fact("Lists"), "Bob uses the Defend list, and Ann the Defend list.");
    for die in 1..=6 {
        let edge =
            if die <= 4 { "Ann has the edge by zones 1 to 3" } else { "Ann has the edge by zones 4 to 6" };
        assert!(named.clone().dice(&[die]).fact("Edges").starts_with(edge));
    }
    let night = named.until("night");
    assert!(matches!(night.progress().next.unwrap().ask, Ask::Choice { seat: Some(Seat::B), .. }));
    assert_eq!(night.choose("3").fact("Time"), "3 night turns, then dawn.");
}

#[test]
fn desert_candidates_give_an_odd_number_of_objectives() {
    let desert = Game::new("spearhead", json!({})).choose("desert").choose("laid");
    let objectives = ["2", "3", "4", "5", "6"]
        .map(|count| desert.clone().choose(count).situation().report().objectives.unwrap());
    assert_eq!(objectives, [1, 1, 3, 3, 5]);
}

#[test]
fn high_intensity_makes_defend_lists_likelier() {
    for (id, period, least) in [
        ("spearhead", json!({"year": 1944, "theatre": "far-east"}), 5),
        ("modern-spearhead", json!({"year": 1985, "theatre": "europe"}), 4),
        ("modern-spearhead", json!({"year": 1985, "theatre": "europe", "intensity": "low"}), 5),
    ] {
        let (period, mut fixture) = (from_json(period), fixture([None; 2]));
        fixture.period = Some(&period);
        let plan = json!({"scenario": {"fixed": "mutual-encounter"}});
        let game = Game::of(id, plan, &fixture).until("edge-roll-off").dice(&[5, 2]).choose("zones-4-6");
        assert!(game.fact("Edges").starts_with("Ann has the edge by zones 4 to 6"));
        assert_eq!(game.progress().next.unwrap().ask, Ask::Dice { labels: vec!["Bob".into()] });
        for die in 1..=6 {
            assert_eq!(game.clone().dice(&[die]).fact("Lists").contains("Defend"), die >= least);
        }
    }
}

#[test]
fn bad_weather_is_11_or_more_and_only_the_season_roll_adds_to_it() {
    let temperate = Game::new("spearhead", json!({})).until("season");
    for (season, fields) in (1..).zip(["ploughed", "low", "low", "low", "tall", "tall"]) {
        assert!(temperate.clone().dice(&[season]).fact("Season").contains(fields));
    }
    for (game, least) in
        [(temperate.clone().dice(&[1]), 10), (temperate.dice(&[2]), 11), (Game::in_snow(), 11)]
    {
        let game = game.until("weather");
        for roll in all_rolls() {
            assert_eq!(game.clone().dice(&roll).step() == "bad-weather", roll[0] + roll[1] >= least);
        }
    }
    for (ground, die, weather) in [
        ("snow", 3, "Heavy rain"),
        ("snow", 4, "Low cloud"),
        ("desert", 3, "no effect"),
        ("desert", 4, "Low cloud"),
    ] {
        let game = Game::new("spearhead", json!({"terrain": {"ground": ground}})).until("weather");
        assert!(game.dice(&[6, 6]).dice(&[die]).fact("Weather").contains(weather));
    }
}

#[test]
fn a_refused_answer_changes_nothing() {
    let mut game = Game::in_snow().dice(&[3, 3]);
    let before = game.set_up.clone();
    for (step, answer, error) in [
        ("situation", Answer::Dice(vec![6, 1]), SetUpError::Stale),
        ("weather", Answer::Roll { seed: 1 }, SetUpError::Stale),
        ("no such step", Answer::Roll { seed: 1 }, SetUpError::Stale),
        ("edge-roll-off", Answer::Dice(vec![2, 2]), SetUpError::Tie),
        ("edge-roll-off", Answer::Dice(vec![7, 2]), SetUpError::Dice(2)),
        ("edge-roll-off", Answer::Dice(vec![2]), SetUpError::Dice(2)),
        ("edge-roll-off", Answer::Choice("a".into()), SetUpError::Dice(2)),
    ] {
        assert_eq!(game.set_up.answer(game.pack, step, answer), Err(error));
    }
    assert_eq!(game.set_up, before);
    let mut game = game.dice(&[2, 1]);
    for answer in [Answer::Choice("north".into()), Answer::Roll { seed: 1 }] {
        assert!(matches!(game.set_up.answer(game.pack, "pick-edge", answer), Err(SetUpError::Choice(_))));
    }
}

#[test]
fn undoing_a_roll_gains_nothing_and_stays_on_record() {
    let mut game = Game::in_snow().answer(Answer::Roll { seed: 99 });
    let first = game.progress().log;
    game.set_up.undo(game.pack, Some(Seat::B)).unwrap();
    assert_eq!(game.set_up.undo(game.pack, None), Err(SetUpError::NothingToUndo));
    let again = game.answer(Answer::Roll { seed: 99 }).progress().log;
    assert_eq!(again, [first, vec!["Taken back along the way: Situation.".to_owned()]].concat());
}

#[test]
fn a_stored_set_up_keeps_its_shape() {
    let stored = json!({
        "assignment": {
            "round": 1, "entries": [1, 2], "period": null, "scenario": "at-table", "title": "", "text": "",
            "terrain": {"ground": "snow", "objectives": 5}, "environment": null, "modifiers": [0, 0],
            "first_role": null, "rolled": [],
        },
        "turns": [
            {"step": "situation", "reply": {"own-dice": [6, 1]}},
            {"step": "attack", "reply": {"choice": "hasty-attack"}},
        ],
        "taken_back": [],
    });
    assert_eq!(from_json::<SetUp>(stored), Game::in_snow().dice(&[6, 1]).choose("hasty-attack").set_up);
}

#[test]
fn some_games_have_nothing_to_set_up() {
    for game in [
        Game::new("generic", json!({})),
        Game::new("spearhead", json!({"scenario": "own", "title": "Arnhem"})),
    ] {
        assert_eq!((game.step(), game.progress().log.len()), ("", 0));
    }
}
