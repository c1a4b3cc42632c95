//! A round's plan, and each game's set-up.

use adjutant_domain::commands::set_up::{Move, Surroundings};
use adjutant_domain::rulesets::{Ask, Progress, Terrain};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::scenario::GameSetUp;

use crate::support::*;

fn fixed(scenario: &str) -> impl Fn(&mut RoundPlan) {
    move |plan| plan.scenario = ScenarioPlan::Fixed(scenario.to_owned())
}

fn set_up<'a>(event: &'a Event, round: u32, name: &str) -> &'a GameSetUp {
    &event.whole.set_ups[&event.game(round, name).id]
}

fn progress(event: &Event) -> Progress {
    set_up(event, 1, "A").steps.progress(&event.tournament().pack, ["A", "B"])
}

fn steps_done(event: &Event) -> usize {
    set_up(event, 1, "A").steps.steps_done()
}

/// Does something to the set-up at A's table in round 1.
fn at_table(
    event: &mut Event,
    act: impl FnOnce(&mut GameSetUp, Surroundings<'_>) -> Result<Record>,
) -> Result<Record> {
    let (game, mut set_up) = (event.lone(event.game(1, "A").id), set_up(event, 1, "A").clone());
    let tournament = event.tournament();
    let record =
        act(&mut set_up, Surroundings { event: &tournament.event, pack: &tournament.pack, game: &game })?;
    event.whole.set_ups.insert(game.game.id, set_up);
    Ok(record)
}

fn play(event: &mut Event, name: &str, chosen: Move) -> Result<Record> {
    let player = event.id(name);
    at_table(event, |set_up, around| set_up.play(around, player, chosen, None))
}

/// Rolls the dice or takes the first choice, unless it is time to seal.
fn plainest_move(event: &Event) -> Option<Move> {
    let next = progress(event).next.unwrap();
    let step = next.step.to_owned();
    match next.ask {
        Ask::Dice { .. } => Some(Move::Roll { step }),
        Ask::Choice { choices, .. } => Some(Move::Choose { step, choice: choices[0].id.clone() }),
        Ask::Seal { .. } => None,
    }
}

/// Round 1 is A v B and C v D, with a bye for E. A and B have taken a step in setting up.
fn under_way() -> Event {
    let mut event = Event::spearhead(&["german", "british", "german", "british", "german"]);
    event.plan(1, |plan| plan.title = "The Brigde".to_owned()).unwrap();
    event.pair(1, "AB CD E");
    let first = plainest_move(&event).unwrap();
    play(&mut event, "A", first).unwrap();
    event
}

/// B has sealed option B, and A has yet to choose.
fn half_sealed() -> Event {
    let mut event = Event::spearhead(&["german", "british", "german"]);
    event.plan(1, fixed("mutual-encounter")).unwrap();
    event.plan(1, |plan| plan.terrain = Some(Terrain::default())).unwrap();
    event.pair(1, "AB C");
    while let Some(chosen) = plainest_move(&event) {
        play(&mut event, "A", chosen).unwrap();
    }
    play(&mut event, "B", Move::Seal { option: "b".to_owned(), list: None }).unwrap();
    event
}

#[test]
fn a_plan_must_suit_the_event_and_be_made_from_the_latest_version() {
    let mut event = Event::spearhead(&[]);
    event.plan(5, fixed("hasty-attack")).refused(Invalid, "1 to 4");
    event.plan(1, fixed("picnic")).refused(Invalid, "picnic");
    event.plan(1, fixed("hasty-attack")).unwrap();
    let background = event.background();
    let stale = event.run(|change| change.plan_round(1, RoundPlan::default(), None, Some(0), &background));
    stale.refused(Stale, "has changed");
}

#[test]
fn a_draft_gets_its_set_ups_when_it_is_published() {
    let mut event = Event::spearhead(&["german", "british"]);
    event.draft(1).unwrap();
    event.plan(1, fixed("hasty-attack")).unwrap();
    assert!(event.whole.set_ups.is_empty());
    event.publish(1).unwrap();
    assert_eq!(progress(&event).situation.scenario, text("hasty-attack"));
}

#[test]
fn a_fixed_scenario_shares_attacking_out() {
    let mut event = Event::spearhead(&["german", "british"].repeat(4));
    let role = |event: &Event, round, name| {
        let heading = set_up(event, round, name).steps.situation(&event.tournament().pack).report();
        heading.seat(event.game(round, name).seat_of(event.id(name)).unwrap()).role.clone().unwrap()
    };
    (1..=2).for_each(|round| event.plan(round, fixed("hasty-attack")).unwrap());
    event.play(1, "AB CD EF GH");
    let names = ["A", "B", "C", "D", "E", "F", "G", "H"].into_iter();
    let (attackers, mut defenders): (Vec<&str>, Vec<&str>) =
        names.partition(|name| role(&event, 1, *name) == "attacker");
    defenders.rotate_left(1);
    let layout: Vec<String> = attackers.iter().zip(defenders).map(|(a, b)| format!("{a}{b}")).collect();
    event.pair(2, &layout.join(" "));
    assert_eq!(attackers.iter().map(|name| role(&event, 2, name)).collect::<Vec<_>>(), ["defender"; 4]);
}

#[test]
fn pre_rolled_dice_use_the_overrides_and_outlast_a_change_of_seed() {
    let mut event = Event::spearhead(&["german", "british"]);
    event.set(|settings| settings.modifiers = parsed(json!({"german": 3}))).unwrap();
    event.edit("B", |details| details.armies[0].modifier = Some(-3)).unwrap();
    event.plan(1, |plan| plan.scenario = ScenarioPlan::PreRolled).unwrap();
    event.pair(1, "AB");
    let log = progress(&event).log;
    assert_has(log.concat(), "+ 3");
    assert_has(log.concat(), "− 3");
    event.set(|settings| settings.pairing.seed = 99).unwrap();
    assert_eq!(progress(&event).log, log);
}

#[test]
fn a_set_up_outlasts_a_new_briefing_a_new_table_and_being_unpublished() {
    let mut event = under_way();
    event.plan(1, |plan| plan.title = "The Bridge".to_owned()).unwrap();
    assert!(event.effects.losses.is_empty());
    event.repair(1, Edit::Move { game: event.game(1, "A").id, table: 7 }).unwrap();
    event.unpublish(1).unwrap();
    event.publish(1).unwrap();
    assert_eq!(steps_done(&event), 1);
    assert_lacks(format!("{:?}", event.whole.set_ups), "Brigde");
}

#[test]
fn once_a_round_has_results_only_its_briefing_can_change() {
    let mut event = under_way();
    event.says(1, "C", 8, 2).unwrap();
    event.plan(1, fixed("hasty-attack")).refused(Conflict, "has results");
    event.plan(1, |plan| plan.text = "Hold it.".to_owned()).unwrap();
    assert_eq!(format!("{:?}", event.whole.set_ups).matches("Hold it.").count(), 2);
}

#[test]
fn whatever_ends_a_set_up_is_a_loss_even_in_a_draft() {
    let endings: [fn(&mut Event) -> Result<()>; 4] = [
        |event| event.plan(1, fixed("hasty-attack")),
        |event| event.swap(1, "AC"),
        |event| event.repair(1, Edit::Unpair { player: event.id("B") }),
        |event| event.delete(1, false),
    ];
    for (end, is_draft) in endings.into_iter().flat_map(|end| [(end, false), (end, true)]) {
        let mut event = under_way();
        if is_draft {
            event.unpublish(1).unwrap();
        }
        end(&mut event).unwrap();
        assert_has(event.effects.losses.concat(), "Setting up has begun at table 1");
        assert!(event.whole.set_ups.values().all(|set_up| !set_up.steps.is_started()));
    }
}

#[test]
fn a_substitute_gets_a_set_up_of_their_own() {
    let mut event = half_sealed();
    let [a, c] = event.ids("AC");
    event.repair(1, Edit::NoShow { player: a, substitute: Some(c), drop: false }).unwrap();
    let theirs = set_up(&event, 1, "C");
    assert_eq!((theirs.steps.steps_done(), theirs.sealed.len()), (0, 0));
}

#[test]
fn only_its_players_set_a_game_up_and_a_double_tap_undoes_one_step() {
    let mut event = under_way();
    let undo = || Move::Undo { steps_done: Some(1) };
    play(&mut event, "C", undo()).refused(Forbidden, "your own game");
    play(&mut event, "B", undo()).unwrap();
    play(&mut event, "B", undo()).refused(Stale, "has moved on");
    assert_eq!(steps_done(&event), 0);
}

#[test]
fn a_sealed_choice_is_secret_until_a_result_is_reported_and_the_set_up_then_stands() {
    let mut event = half_sealed();
    let can_see = |event: &Event| {
        let (pack, game) = (&event.tournament().pack, event.game(1, "A"));
        let viewers = [Some(Seat::A), Some(Seat::B), None];
        viewers.map(|viewer| set_up(event, 1, "A").choice(pack, game, Seat::B, viewer).is_some())
    };
    assert_eq!(can_see(&event), [false, true, false]);
    event.says(1, "A", 0, 1).unwrap();
    assert_eq!(can_see(&event), [true; 3]);
    play(&mut event, "B", Move::Undo { steps_done: None }).refused(Conflict, "has been reported");
}

#[test]
fn a_sealed_choice_is_taken_back_by_staff_but_not_by_the_opponent_even_as_staff() {
    let mut event = half_sealed();
    let (opponent, cause) = (Some(event.id("A")), "other player’s sealed choice");
    play(&mut event, "A", Move::Undo { steps_done: None }).refused(Invalid, cause);
    at_table(&mut event, |set_up, around| set_up.take_back(around, opponent, None)).refused(Invalid, cause);
    at_table(&mut event, |set_up, around| set_up.take_back(around, None, None)).unwrap();
    assert!(!set_up(&event, 1, "A").steps.is_sealed(&event.tournament().pack, Seat::B));
}

#[test]
fn a_sheet_gets_the_sealed_choice_written_in_and_outlasts_the_same_bare_scores() {
    let mut event = half_sealed();
    let (pack, set_up) = (event.tournament().pack.clone(), set_up(&event, 1, "A").clone());
    let mut sheet = progress(&event).situation.report();
    sheet.b.sheet = parsed(json!({"objectives_held": 2}));
    let said = Said::Sheet { sheet: &sheet, pack: &pack, set_up: Some(&set_up) };
    event.report(event.game(1, "A").id, event.id("A"), said, ANY).unwrap();
    event.rule_on(1, "A", Ruling::Accept(None)).unwrap();
    assert_eq!(event.totals(), "C6 B1 A0", "option B costs three of the four points");
    assert!(event.rule_on(1, "A", scores(0, 1)).unwrap().sheet().is_some());
    assert!(event.rule_on(1, "A", scores(3, 9)).unwrap().sheet().is_none());
}

#[test]
fn a_closed_event_stops_its_set_ups() {
    let mut event = under_way();
    for name in ["A", "C"] {
        event.rule_on(1, name, Ruling::Postpone).unwrap();
    }
    event.close();
    play(&mut event, "A", Move::Undo { steps_done: None }).refused(Conflict, "is closed");
    at_table(&mut event, |set_up, around| set_up.take_back(around, None, None))
        .refused(Conflict, "is closed");
}
