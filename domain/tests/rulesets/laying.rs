//! Players who lay their own terrain, or take a generated table.

use adjutant_domain::rulesets::{Answer, SetUpError};
use adjutant_domain::terrain::{Ground, TableMap};
use serde_json::json;

use crate::from_json;
use crate::game::Game;

fn asked_for_terrain(ground: &str) -> Game {
    Game::new("spearhead", json!({})).choose(ground)
}

/// Bob fills the first zone.
fn filling(ground: &str) -> Game {
    asked_for_terrain(ground).choose("lay").dice(&[2, 5])
}

fn prompt(game: &Game) -> String {
    game.progress().next.unwrap().text
}

#[track_caller]
fn assert_asks(game: &Game, words: &str) {
    assert!(prompt(game).contains(words), "{}", prompt(game));
}

fn map_after_following(game: &mut Game) -> Option<TableMap> {
    game.set_up.follow_request_for_table(game.pack, 7).unwrap();
    game.set_up.assignment().map().map(|map| (**map).clone())
}

#[test]
fn the_players_take_turns_to_roll_for_a_zone_and_fill_it() {
    let mut game = filling("temperate");
    assert_asks(&game, "Bob rolls a D6 for the first zone");
    for (zone, filler, roller) in [(4, "Bob", "Ann"), (2, "Ann", "Bob"), (6, "Bob", "Ann"), (1, "Ann", "Bob")]
    {
        game = game.dice(&[zone]);
        assert_asks(&game, &format!("{filler} fills zone {zone} with everything but ordinary roads"));
        assert_asks(&game, &format!("Then {roller} rolls a D6 for the next zone"));
        assert_eq!(prompt(&game).contains("a bridge over a stream"), zone == 2);
    }
    let last = game.dice(&[5]);
    assert_asks(&last, "Bob fills zone 5");
    assert_asks(&last, "Then Ann fills zone 3 in the same way");
}

#[test]
fn a_zone_that_is_filled_is_rolled_again() {
    let mut game = filling("temperate").dice(&[4]);
    let again = game.set_up.answer(game.pack, "second-zone", Answer::Dice(vec![4]));
    assert_eq!(again, Err(SetUpError::ZoneFilled(4)));

    for seed in 0..20 {
        let rolled = (0..4).fold(game.clone(), |game, _| game.answer(Answer::Roll { seed }));
        let log = rolled.progress().log;
        let mut zones: Vec<&str> =
            log.iter().filter_map(|line| Some(line.split_once("rolled zone ")?.1)).collect();
        zones.sort_unstable();
        zones.dedup();
        assert_eq!(zones.len(), 5, "{log:?}");
    }
}

#[test]
fn moving_ends_when_the_higher_roller_has_used_all_their_moves() {
    let shift = filling("temperate").until("shift");
    assert_asks(&shift.clone().dice(&[3, 2]), "The turns are: Ann, Bob, Ann, Bob, Ann.");
    assert_asks(&shift.clone().dice(&[1, 6]), "The turns are: Bob, Ann, Bob, Bob, Bob, Bob, Bob.");
    assert_eq!(shift.dice(&[4, 4]).step(), "roads");
}

#[test]
fn roads_come_before_objectives_and_both_suit_the_ground() {
    let roads = filling("temperate").until("roads");
    assert_asks(&roads, "Each long edge has 2 or 3 exits");
    assert_asks(&roads.choose("done").dice(&[6, 1]), "The turns are: Ann, Bob, Ann, Bob and Ann");

    let roads = filling("desert").until("candidates").choose("5").until("roads");
    assert_asks(&roads, "Lay no other road");
    assert_asks(&roads.choose("done").dice(&[1, 6]), "The turns are: Bob, Ann and Bob");
}

#[test]
fn a_set_up_that_was_stored_without_those_steps_keeps_its_place() {
    let mut game = Game::new("spearhead", json!({}));
    let mut stored = json!(game.set_up);
    stored["turns"] = json!([
        {"step": "ground", "reply": {"choice": "snow"}}, {"step": "laying", "reply": {"choice": "lay"}},
        {"step": "first-terrain", "reply": {"own-dice": [2, 1]}}, {"step": "shift", "reply": {"own-dice": [3, 1]}},
        {"step": "first-objective", "reply": {"own-dice": [1, 4]}}, {"step": "situation", "reply": {"own-dice": [2, 2]}},
    ]);
    game.set_up = from_json(stored);
    assert_eq!(game.situation().scenario.as_deref(), Some("mutual-encounter"));
    assert_eq!(game.step(), "edge-roll-off");
}

#[test]
fn a_generated_table_is_legal_and_gives_the_game_its_objectives() {
    for ground in Ground::ALL {
        let mut game = asked_for_terrain(ground.id()).choose("generate");
        let map = map_after_following(&mut game).unwrap();
        assert_eq!(game.pack.terrain_rules(None).unwrap().findings(&map), []);
        assert_eq!((map.ground, map.objectives().count(), game.step()), (ground, 5, "situation"));
        assert_eq!(game.card().map.as_deref(), Some(&map));
        assert_eq!(game.until("").situation().report().objectives, Some(5));
    }
}

#[test]
fn taking_the_request_back_forgets_the_table_and_asking_again_gives_no_other() {
    let mut game = asked_for_terrain("desert").choose("generate");
    let first = map_after_following(&mut game);
    game.set_up.undo(game.pack, None).unwrap();
    assert_eq!(map_after_following(&mut game), None);
    assert_eq!(map_after_following(&mut game.choose("generate")), first);
}
