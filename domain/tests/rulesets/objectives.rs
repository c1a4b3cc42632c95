//! A number of objectives that the organiser sets without presetting the ground.

use adjutant_domain::rulesets::{Report, RoundPlan, SetUpError};
use serde_json::json;

use crate::game::{Game, fixture};
use crate::{from_json, pack};

#[test]
fn it_holds_on_whatever_ground_the_players_choose() {
    for ground in ["temperate", "snow", "desert"] {
        let game = Game::new("spearhead", json!({"objectives": 3})).choose(ground).choose("lay");
        assert_eq!(game.clone().until("last-zones").choose("done").step(), "shift");
        let named = game.until("naming").choose("done");
        assert_eq!(named.progress().log.last().unwrap(), "The players have named 3 objectives.");
        assert_eq!(named.until("").situation().report().objectives, Some(3));
    }
}

#[test]
fn it_is_on_the_card_and_binds_the_sheet() {
    for plan in [json!({"objectives": 3}), json!({"objectives": 3, "scenario": "pre-rolled"})] {
        let game = Game::new("spearhead", plan);
        let card = game.card();
        assert!(card.settled[0].contains("3 objectives"), "{:?}", card.settled);
        assert!(!card.sheet.blanks.iter().any(|blank| blank.contains("Objectives")));

        let sheet = game.clone().until("").situation().report();
        let fill = |objectives| game.set_up.fill(game.pack, Report { objectives, ..sheet.clone() }, &[]);
        assert_eq!(fill(None).unwrap().objectives, Some(3));
        assert_eq!(fill(Some(5)), Err(SetUpError::Differs("number of objectives")));
    }
}

#[test]
fn it_must_suit_the_game_and_any_preset_terrain() {
    for (id, plan, says) in [
        ("spearhead", json!({"objectives": 4}), "cannot have 4 objectives. Give it 5, 3 or 1."),
        ("spearhead", json!({"objectives": 3, "terrain": {}}), "its preset terrain has 5"),
        ("generic", json!({"objectives": 3}), "has no objectives"),
    ] {
        let error = pack(id).assign(&from_json(plan), &fixture([None; 2])).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn a_plan_without_it_is_written_as_before() {
    let plan = json!({"scenario": "at-table", "title": "", "text": "", "environment": null,
        "terrain": {"ground": "desert", "objectives": 3}, "table_environments": {}});
    assert_eq!(json!(from_json::<RoundPlan>(plan.clone())), plan);
}
