//! Random events, played through the real program and held against a simple model after every step.
//! No step may change a part of the event that it did not name.

mod day;
mod desk;
mod model;
mod whole;

use std::collections::BTreeMap;

use fastrand::Rng;
use futures_util::{StreamExt, stream};

use crate::support::*;
use day::Day;
use model::{MOST_ROUNDS, Model, Rules, TIEBREAKS};
use whole::Parts;

/// `SIMULATED_EVENTS=5000` plays more.
const EVENTS: u64 = 200;
const STEPS: usize = 40;
const KINDS_OF_STEP: usize = 33;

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
    let (has_set_ups, waiting) = (seed.is_multiple_of(3), dice.usize(..3));
    let event = json!({"slug": slug, "name": slug, "ruleset": if has_set_ups { "spearhead" } else { "generic" },
                       "rounds": MOST_ROUNDS, "scoring": rules.settings(), "pairing": {"seed": seed},
                       "registration": {"cap": entries}});
    server.api().post("/events", event).await.ok();
    let (players, rounds, queue, arrangements) = Default::default();
    let model = Model { rules, players, rounds, cap: entries, queue, arrangements };
    let mut day = Day {
        api: server.api().under(&format!("/events/{slug}")),
        model,
        dice,
        has_set_ups,
        named: Vec::new(),
    };

    let (mut steps, mut before) = (Vec::new(), Parts::of(&day.api).await);
    while steps.len() < entries + waiting + STEPS {
        day.named.clear();
        let step = match steps.len() {
            count if count < entries => day.enter_player("active").await,
            count if count < entries + waiting => day.enter_player("waiting").await,
            _ => day.anything().await,
        };
        let Some(step) = step else { continue };
        steps.push(step);
        let after = Parts::of(&day.api).await;
        let unnamed = before.changed_beyond(&after, &day.named);
        assert!(unnamed.is_empty(), "seed {seed}, after {steps:?}\n{}", unnamed.join("\n"));
        before = after;
        let (shown, modelled) = (day.api.public().get("/standings").await.ok(), day.model.standings());
        assert!(
            agree(&json!(modelled), &shown["rows"]),
            "seed {seed}, after {steps:?}\nthe program: {}\nthe model: {}",
            shown["rows"],
            json!(modelled)
        );
    }
    check_views(server, &day, &slug).await;
    let archive = day.api.get("/archive").await.bytes;
    server.api().send(reqwest::Method::POST, &format!("/archives?slug={slug}-copy"), archive).await.ok();
    let copy = Parts::of(&server.api().under(&format!("/events/{slug}-copy"))).await;
    assert_eq!(before.changed_beyond(&copy, &[]), [""; 0], "seed {seed}: the restored archive differs");
    steps
}

/// The standings page, the spreadsheet and a player's explanation give the model's totals, and the last adds up.
async fn check_views(server: &Server, day: &Day, slug: &str) {
    let rows = day.model.standings();
    let totals: Vec<String> = rows.iter().map(|row| row["points"].to_string()).collect();
    let visitor = server.visitor();
    let on_page = visitor.get(&format!("/e/{slug}/standings")).await.all("td.total");
    assert_eq!(
        on_page.iter().map(|cell| cell.split(' ').next().unwrap()).collect::<Vec<_>>(),
        totals,
        "{slug}"
    );

    let sheet = day.api.get("/standings.csv").await.bytes;
    let mut sheet = csv::Reader::from_reader(&sheet[..]);
    let headings = sheet.headers().unwrap().clone();
    let sum = |row: &csv::StringRecord, starts: &[&str]| -> i64 {
        let cells = headings
            .iter()
            .zip(row)
            .filter(|(heading, _)| starts.iter().any(|start| heading.starts_with(start)));
        cells.map(|(_, cell)| cell.parse::<i64>().unwrap()).sum()
    };
    let in_sheet = sheet
        .records()
        .map(Result::unwrap)
        .map(|row| [sum(&row, &["Points"]), sum(&row, &["Round", "Bonus"])]);
    let modelled = rows.iter().map(|row| [row["points"].as_i64().unwrap(); 2]);
    assert_eq!(in_sheet.collect::<Vec<_>>(), modelled.collect::<Vec<_>>(), "{slug}");

    for row in &rows {
        let explained = visitor
            .get(&format!("/e/{slug}/standings/{}", row["player"]))
            .await
            .all("section:first-of-type dd");
        let figures: Vec<i64> = explained.iter().map(|figure| figure.parse().unwrap_or(0)).collect();
        assert_eq!([figures[0], figures[1..].iter().sum()], [row["points"].as_i64().unwrap(); 2], "{slug}");
    }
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
