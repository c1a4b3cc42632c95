//! The order of deployment, and what the steps say of the book's rules.

use std::sync::LazyLock;

use adjutant_domain::rulesets::{Answer, Ask, Pack, SetUpError};
use adjutant_domain::scoring::Seat;
use serde_json::{Value, json};

use crate::game::Game;
use crate::{SPEARHEADS, from_json};

/// The copy that events of the first release keep.
static RELEASED: LazyLock<Pack> =
    LazyLock::new(|| Pack::parse(include_str!("released/spearhead.toml")).unwrap());

/// Plays a game out, and gives the steps that it asked.
fn remaining(mut game: Game) -> String {
    let mut steps = Vec::new();
    while let Some(prompt) = game.progress().next {
        steps.push(prompt.step);
        game = match prompt.ask {
            Ask::Dice { .. } => game.dice(&[1, 2]),
            Ask::Choice { choices, .. } => game.choose(&choices[0].id),
            Ask::Seal { waiting } => game.answer(Answer::OnPaper(waiting[0].0)),
        };
    }
    steps.join(" ")
}

/// Ann attacks, and Bob gets the edge that he names.
fn deliberate_attack(bobs_edge: &str) -> Game {
    Game::in_snow()
        .dice(&[6, 1])
        .choose("deliberate-attack")
        .choose("deliberate-attack")
        .choose(bobs_edge)
        .dice(&[1])
}

#[test]
fn the_low_scorer_places_an_hq_before_anything_is_sealed() {
    let mut game = Game::in_snow().dice(&[4, 3]).until("lists").dice(&[1]);
    assert_eq!(game.seal(Seat::A, "a"), Err(SetUpError::Stale));
    assert!(game.progress().next.unwrap().text.contains("Bob places the HQ"));
    assert_eq!(remaining(game), "low-scorer-hq reinforcements reinforcements orders weather");
    for id in SPEARHEADS {
        let card = Game::new(id, json!({"scenario": {"fixed": "advance-to-contact"}})).card();
        let place = |name| card.steps.iter().position(|step| step.name.starts_with(name)).unwrap();
        assert_eq!(place("Low scorer") + 1, place("Reinforcements"));
    }
}

#[test]
fn a_deliberate_attack_has_minefields_and_then_reconnaissance() {
    let game = deliberate_attack("zones-1-3");
    assert_eq!(
        remaining(game.clone()),
        "reinforcements reinforcements minefields reconnaissance orders night weather"
    );
    let mut mines = game.until("minefields");
    assert_eq!(
        mines.set_up.answer(mines.pack, "orders", Answer::Choice("done".into())),
        Err(SetUpError::Stale)
    );

    for (bobs_edge, expected) in
        [("zones-1-3", "4-5 4-6 5-6 4-1 5-2 6-3"), ("zones-4-6", "1-2 1-3 2-3 1-4 2-5 3-6")]
    {
        let ask = deliberate_attack(bobs_edge).until("reconnaissance").progress().next.unwrap().ask;
        let Ask::Choice { seat: Some(Seat::A), choices } = ask else { panic!("{ask:?}") };
        assert_eq!(choices.into_iter().map(|choice| choice.id).collect::<Vec<_>>().join(" "), expected);
    }
    let seen = mines.choose("done").choose("5-2").fact("Reconnaissance");
    assert!(seen.starts_with("Ann reconnoitres zones 5 and 2. Bob shows three or more stands"), "{seen}");
}

#[test]
fn shifting_rain_and_cloud_are_as_the_book_has_them() {
    for id in SPEARHEADS {
        let shift = Game::new(id, json!({})).choose("temperate").choose("lay").until("shift").dice(&[2, 3]);
        let said = shift.progress().next.unwrap().text;
        assert!(said.contains("The turns are: Bob, Ann, Bob, Ann, Bob."), "{said}");

        let bad = shift.until("weather").dice(&[6, 6]);
        let [rain, cloud] = [1, 6].map(|die| bad.clone().dice(&[die]).fact("Weather"));
        assert!(rain.contains("halved for stands without night vision") && !cloud.contains("halved"));
        assert!([rain, cloud].iter().all(|text| text.contains("air missions arrive the turn after")));

        let card = json!(bad.card().steps).to_string();
        for words in
            ["Stop when the higher has no moves left", "without night vision", "arrive the turn after"]
        {
            assert!(card.contains(words), "{words}");
        }
    }
}

/// The first `count` of these answers, as the first release stored them.
fn stored(turns: &Value, count: usize) -> Game {
    let turns = turns.as_array().unwrap()[..count].iter();
    let turns: Vec<_> = turns.map(|turn| json!({"step": turn[0], "reply": turn[1]})).collect();
    let assignment = json!({
        "round": 1, "entries": [1, 2], "period": null, "scenario": "at-table", "title": "", "text": "",
        "terrain": {"ground": "snow", "objectives": 5}, "environment": null, "modifiers": [0, 0],
        "first_role": null, "rolled": [],
    });
    Game {
        pack: &RELEASED,
        set_up: from_json(json!({"assignment": assignment, "turns": turns, "taken_back": []})),
    }
}

#[test]
fn an_advance_stored_without_the_hq_step_keeps_its_seals_and_finishes() {
    let turns = json!([
        ["situation", {"own-dice": [4, 3]}], ["edge-roll-off", {"own-dice": [2, 1]}],
        ["pick-edge", {"choice": "zones-1-3"}], ["lists", {"own-dice": [1]}],
        ["reinforcements", {"sealed": "a"}], ["reinforcements", {"on-paper": "b"}],
        ["orders", {"choice": "done"}], ["weather", {"own-dice": [1, 2]}],
    ]);
    assert_eq!(remaining(stored(&turns, 4)), "low-scorer-hq reinforcements reinforcements orders weather");
    assert_eq!(remaining(stored(&turns, 5)), "reinforcements orders weather");
    let finished = stored(&turns, 8);
    assert_eq!((finished.step(), finished.set_up.is_sealed(&RELEASED, Seat::A)), ("", true));
}

#[test]
fn an_attack_stored_without_minefields_or_reconnaissance_keeps_its_weather_and_finishes() {
    let turns = json!([
        ["situation", {"own-dice": [6, 1]}], ["attack", {"choice": "deliberate-attack"}],
        ["spoil", {"choice": "deliberate-attack"}], ["name-edge", {"choice": "zones-1-3"}],
        ["edge-die", {"own-dice": [1]}], ["reinforcements", {"sealed": "a"}], ["reinforcements", {"sealed": "b"}],
        ["orders", {"choice": "done"}], ["night", {"choice": "2"}], ["weather", {"own-dice": [1, 2]}],
    ]);
    assert_eq!(remaining(stored(&turns, 7)), "minefields reconnaissance orders night weather");
    assert_eq!(remaining(stored(&turns, 8)), "night weather");
    let mut finished = stored(&turns, 10);
    assert_eq!((finished.step(), finished.fact("Weather").as_str()), ("", "Fair."));
    assert_eq!(finished.card().steps.last().unwrap().name, "Weather, last of all");
    for _ in 0..3 {
        finished.set_up.undo(&RELEASED, None).unwrap();
    }
    assert_eq!(remaining(finished), "minefields reconnaissance orders night weather");
}
