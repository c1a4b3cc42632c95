use adjutant_domain::rulesets::{Answer, Report, SetUpError};
use adjutant_domain::scoring::Seat;
use serde_json::json;

use crate::from_json;
use crate::game::Game;

/// Ann makes a Deliberate Attack on Bob.
fn choosing() -> Game {
    Game::in_snow().dice(&[6, 1]).choose("deliberate-attack").until("reinforcements")
}

fn sheet(scenario: &str, a: &str, b: &str) -> Report {
    from_json(json!({"scenario": scenario,
        "a": {"role": a, "sheet": {"objectives_held": 3, "option": "none"}},
        "b": {"role": b, "sheet": {"objectives_held": 2}}}))
}

#[test]
fn a_set_up_is_the_same_whatever_was_sealed() {
    let sealed = ["none", "a", "b"].map(|option| {
        let mut game = choosing();
        let sealed = game.seal(Seat::A, option).unwrap();
        (game.set_up, format!("{sealed:?}"))
    });
    assert!(sealed.iter().all(|each| *each == sealed[0]));
}

#[test]
fn only_its_owner_sees_a_choice_before_the_result_is_reported() {
    let mut game = choosing();
    let sealed = game.seal(Seat::A, "b").unwrap();
    let seen = |viewer, reported| {
        game.set_up.reveal(game.pack, &sealed, viewer, reported).map(|option| option.label())
    };
    assert_eq!(seen(Some(Seat::A), false).unwrap(), "Option B (−3)");
    assert_eq!((seen(Some(Seat::B), false), seen(None, false)), (None, None));
    assert_eq!(seen(Some(Seat::B), true).unwrap(), "Option B (−3)");
}

#[test]
fn a_choice_is_sealed_once_at_its_step_from_the_roles_own_options() {
    assert_eq!(Game::in_snow().seal(Seat::A, "a"), Err(SetUpError::Stale));
    let mut game = choosing();
    assert_eq!(
        game.seal(Seat::B, "b").unwrap_err().to_string(),
        "That is not one of the choices. Choose None or Option A (−1)."
    );
    assert_eq!(
        game.set_up.answer(game.pack, "reinforcements", Answer::Choice("a".into())),
        Err(SetUpError::MustSeal)
    );
    game.seal(Seat::B, "a").unwrap();
    assert_eq!(game.seal(Seat::B, "none"), Err(SetUpError::Stale));
    assert_eq!(game.answer(Answer::OnPaper(Seat::A)).step(), "minefields");
}

#[test]
fn an_opponent_cannot_undo_a_seal_and_an_undone_one_is_void() {
    let mut game = choosing();
    let sealed = game.seal(Seat::A, "b").unwrap();
    assert_eq!(game.set_up.undo(game.pack, Some(Seat::B)), Err(SetUpError::NotYours));
    game.set_up.undo(game.pack, Some(Seat::A)).unwrap();
    assert!(game.progress().log.last().unwrap().ends_with("Reinforcements (Ann)."));
    assert_eq!(game.set_up.reveal(game.pack, &sealed, Some(Seat::A), true), None);
    let filled = game.set_up.fill(game.pack, sheet("deliberate-attack", "attacker", "defender"), &[sealed]);
    assert_eq!(game.pack.score(&filled.unwrap()).unwrap().total(Seat::A), 6);
}

#[test]
fn sealed_choices_fill_in_the_sheet_and_hold_it_to_the_set_up() {
    let mut game = choosing();
    let sealed = [game.seal(Seat::A, "b").unwrap(), game.seal(Seat::B, "a").unwrap()];
    let fill = |report| game.set_up.fill(game.pack, report, &sealed);
    let scored = game.pack.score(&fill(sheet("deliberate-attack", "attacker", "defender")).unwrap()).unwrap();
    assert_eq!((scored.total(Seat::A), scored.total(Seat::B)), (3, 3));
    // Were these scored, "Option B is not open to…" would give Ann's choice away.
    assert_eq!(fill(sheet("hasty-attack", "attacker", "defender")), Err(SetUpError::Differs("scenario")));
    assert!(fill(sheet("deliberate-attack", "defender", "attacker")).is_err());
    assert_eq!(fill(Report::bare(4, 2)), Ok(Report::bare(4, 2)));
}

#[test]
fn players_are_held_to_the_organisers_plan_but_not_to_a_set_up_they_left() {
    let fill = |game: &Game, report| game.set_up.fill(game.pack, report, &[]).is_ok();
    assert!(fill(&choosing(), sheet("advance-to-contact", "low", "high")));
    assert!(!fill(&choosing(), Report { objectives: Some(3), ..sheet("advance-to-contact", "low", "high") }));

    let ann_attacks =
        Game::of("spearhead", json!({"scenario": "pre-rolled"}), &crate::game::fixture([Some(5), Some(-5)]));
    assert!(fill(&ann_attacks, sheet("hasty-attack", "attacker", "defender")));
    assert!(fill(&ann_attacks, sheet("spoiling-attack", "defender", "attacker")));
    assert!(!fill(&ann_attacks, sheet("hasty-attack", "defender", "attacker")));
    assert!(!fill(&ann_attacks, sheet("advance-to-contact", "high", "low")));
}
