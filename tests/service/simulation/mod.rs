//! Random events, played through the real program and held against a simple model after every step.

mod day;
mod model;

use std::collections::BTreeMap;

use fastrand::Rng;
use futures_util::{StreamExt, stream};

use crate::support::*;
use day::Day;
use model::{MOST_ROUNDS, Model, Rules, TIEBREAKS};

/// `SIMULATED_EVENTS=5000` plays more.
const EVENTS: u64 = 200;
const STEPS: usize = 40;
const KINDS_OF_STEP: usize = 22;

fn rules(dice: &mut Rng) -> Rules {
    let mut tiebreaks = TIEBREAKS.to_vec();
    dice.shuffle(&mut tiebreaks);
    tiebreaks.truncate(dice.usize(..=4));
    Rules {
        three_one_nil: dice.bool(),
        bye_points: Some(dice.i64(0..8)).filter(|_| dice.u8(..3) > 0),
        bye_vp: dice.i64(1..12),
        bye_margin: dice.i64(0..4),
        margin_base: dice.choice([0, 20]).unwrap(),
        tiebreaks,
    }
}

/// Returns what happened.
async fn play(server: &Server, seed: u64) -> Vec<&'static str> {
    let mut dice = Rng::with_seed(seed);
    let (rules, entries, slug) = (rules(&mut dice), dice.usize(3..=8), format!("seed-{seed}"));
    let event = json!({"slug": slug, "name": slug, "ruleset": "generic", "rounds": MOST_ROUNDS,
                       "scoring": rules.settings(), "pairing": {"seed": seed}});
    server.api().post("/events", event).await.ok();
    let model = Model { rules, players: Vec::new(), rounds: Vec::new() };
    let mut day = Day { api: server.api().under(&format!("/events/{slug}")), model, dice };

    let mut steps = Vec::new();
    while steps.len() < entries + STEPS {
        let step = if steps.len() < entries { day.enter_player().await } else { day.anything().await };
        let Some(step) = step else { continue };
        steps.push(step);
        let (shown, modelled) = (day.api.public().get("/standings").await.ok(), day.model.standings());
        assert!(
            agree(&json!(modelled), &shown["rows"]),
            "seed {seed}, after {steps:?}\nthe program: {}\nthe model: {}",
            shown["rows"],
            json!(modelled)
        );
    }
    steps
}

/// Whether all that the model says is shown too, to the four places that the API rounds to.
fn agree(modelled: &Value, shown: &Value) -> bool {
    match (modelled, shown) {
        (Value::Object(fields), _) => fields.iter().all(|(name, value)| agree(value, &shown[name])),
        (Value::Array(all), Value::Array(shown)) => {
            all.len() == shown.len() && all.iter().zip(shown).all(|(one, shown)| agree(one, shown))
        }
        (Value::Number(one), Value::Number(shown)) => {
            (one.as_f64().unwrap() - shown.as_f64().unwrap()).abs() < 0.000_051
        }
        _ => modelled == shown,
    }
}

#[tokio::test]
async fn the_standings_match_a_simple_model_after_every_step_of_random_events() {
    let events = std::env::var("SIMULATED_EVENTS").map_or(EVENTS, |events| events.parse().unwrap());
    let server = Server::start().await;
    let steps = stream::iter(0..events).map(|seed| play(&server, seed)).buffer_unordered(4).concat().await;

    let mut tally: BTreeMap<&str, usize> = BTreeMap::new();
    steps.iter().for_each(|step| *tally.entry(step).or_default() += 1);
    println!("{events} events, {} steps: {tally:?}", steps.len());
    assert_eq!(tally.len(), KINDS_OF_STEP, "some kind of step never came up: {tally:?}");
}
