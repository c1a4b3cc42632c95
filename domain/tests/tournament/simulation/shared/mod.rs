//! Random events, played through a [`Driver`] and held against a simple model after every step.
//! No step may change a part of the event that it did not name.
//!
//! `tests/service/simulation` includes this folder too, so it uses nothing from either crate.

mod day;
mod desk;
pub mod driver;
mod ledger;
pub mod model;
pub mod parts;
pub mod staged;

use std::collections::BTreeMap;
use std::thread;

use day::Day;
use driver::{Driver, NewEvent};
use fastrand::Rng;
use model::{MOST_ROUNDS, Model, Rules, TIEBREAKS};
use serde_json::{Value, json};

const STEPS: usize = 40;
const KINDS_OF_STEP: usize = 33;
const AT_ONCE: usize = 4;

/// What has happened at one event. It is printed at any panic, even one from within the program.
struct Story {
    seed: u64,
    steps: Vec<&'static str>,
}

impl Drop for Story {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("seed {}, after {:?}", self.seed, self.steps);
        }
    }
}

/// Plays `events` Swiss events. `check` sees each when it is over.
pub fn simulate<D: Driver>(
    events: u64,
    create: impl Fn(NewEvent) -> D + Sync,
    check: impl Fn(&D, &Model) + Sync,
) {
    play_all(events, KINDS_OF_STEP, |seed| play(seed, &create, &check));
}

/// Plays `events` seeds, or as many as `SIMULATED_EVENTS` says. Each of the `kinds` of step must come up.
fn play_all(events: u64, kinds: usize, play: impl Fn(u64) -> Vec<&'static str> + Sync) {
    let events = std::env::var("SIMULATED_EVENTS").map_or(events, |events| events.parse().unwrap());
    let play_from = |first: u64| -> Vec<&str> { (first..events).step_by(AT_ONCE).flat_map(&play).collect() };
    let steps: Vec<&str> = thread::scope(|scope| {
        let threads: Vec<_> =
            (0..AT_ONCE as u64).map(|first| scope.spawn(move || play_from(first))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });

    let mut tally: BTreeMap<&str, usize> = BTreeMap::new();
    steps.iter().for_each(|step| *tally.entry(step).or_default() += 1);
    println!("{events} events, {} steps: {tally:?}", steps.len());
    assert_eq!(tally.len(), kinds, "some kind of step never came up: {tally:?}");
}

/// Returns what happened.
fn play<D: Driver>(
    seed: u64,
    create: impl Fn(NewEvent) -> D,
    check: impl Fn(&D, &Model),
) -> Vec<&'static str> {
    let mut story = Story { seed, steps: Vec::new() };
    let mut dice = Rng::with_seed(seed);
    let (rules, entries) = (rules(&mut dice), dice.usize(3..=8));
    let (has_set_ups, waiting) = (seed.is_multiple_of(3), dice.usize(..3));
    let ruleset = if has_set_ups { "spearhead" } else { "generic" };
    let stages = json!([{"format": "swiss", "rounds": MOST_ROUNDS}]);
    let mut program = create(NewEvent { seed, ruleset, stages, cap: entries, scoring: rules.settings() });
    let (players, rounds, queue, arrangements) = Default::default();
    let model = Model { rules, players, rounds, cap: entries, queue, arrangements };
    let mut day = Day { program: &mut program, model, dice, has_set_ups, named: Vec::new() };

    let mut before = day.program.whole();
    while story.steps.len() < entries + waiting + STEPS {
        day.named.clear();
        let step = match story.steps.len() {
            count if count < entries => day.enter_player("active"),
            count if count < entries + waiting => day.enter_player("waiting"),
            _ => day.anything(),
        };
        let Some(step) = step else { continue };
        story.steps.push(step);
        let after = day.program.whole();
        let unnamed = parts::changed_beyond(&before, &after, &day.named);
        assert!(unnamed.is_empty(), "{step} changed what it did not name:\n{}", unnamed.join("\n"));
        before = after;
        let (shown, modelled) = (day.program.standings(None), Value::from(day.model.standings()));
        assert!(
            agree(&modelled, &shown),
            "the standings differ\nthe program: {shown}\nthe model: {modelled}"
        );
    }
    let model = day.model;
    check(&program, &model);
    std::mem::take(&mut story.steps)
}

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

/// Whether all that the model says is shown too, to the four places that the API rounds to.
fn agree(modelled: &Value, shown: &Value) -> bool {
    match (modelled, shown) {
        (Value::Object(fields), _) => fields.iter().all(|(name, value)| agree(value, &shown[name])),
        (Value::Array(all), Value::Array(shown)) => {
            all.len() == shown.len() && all.iter().zip(shown).all(|(one, shown)| agree(one, shown))
        }
        (Value::Number(one), Value::Number(shown)) if one.is_f64() => {
            (one.as_f64().unwrap() - shown.as_f64().unwrap()).abs() < 0.000_051
        }
        _ => modelled == shown,
    }
}
