//! The heaviest requests that an organiser waits for.

use std::time::Duration;

use serde_json::json;

use crate::service::Service;
use crate::timings::{Timings, time};

/// Each round of two events, which take turns. Each draw follows a change.
pub fn draw(service: &Service) {
    let settings = json!({"ruleset": "spearhead", "pairing": {"club_apart_rounds": 5}});
    service.event("equal", &settings, 2048, &["german", "british"]);
    service.event("uneven", &settings, 2048, &["german", "british", "german", "british", "german"]);
    for round in 1..=5 {
        let draw = |slug: &str| -> Duration {
            let taken: Duration = time(|| service.send("POST", &format!("/{slug}/rounds/{round}"), ""));
            service.send("DELETE", &format!("/{slug}/rounds/{round}"), "");
            taken
        };
        let (equal, uneven): (Vec<Duration>, Vec<Duration>) =
            (0..9).map(|_| (draw("equal"), draw("uneven"))).unzip();
        let (equal, uneven) = (Timings::from_iter(equal), Timings::from_iter(uneven));
        println!(
            "  round {round} of 2,048 players: {:.2} times as long",
            uneven.percentile(50) / equal.percentile(50)
        );
        println!("    equal sides: {equal}\n    60:40: {uneven}");
        ["equal", "uneven"].into_iter().for_each(|slug| service.play(slug, round));
    }
}

/// A league is drawn and published, which makes all of its games. The two events take turns.
pub fn league(service: &Service) {
    service.event("swiss", &json!({}), 2048, &[]);
    service.play("swiss", 1);
    service.event(
        "league",
        &json!({"rounds": null, "stages": [{"format": "league", "meetings": 2}]}),
        32,
        &[],
    );
    let turn = |_| -> (Duration, Duration) {
        let swiss: Duration = time(|| service.send("POST", "/swiss/rounds/2", ""));
        let league: Duration = time(|| service.publish("league", 1));
        service.send("DELETE", "/swiss/rounds/2", "");
        service.send("DELETE", "/league/rounds/1?force=true", "");
        (swiss, league)
    };
    let (swiss, league): (Vec<Duration>, Vec<Duration>) = (0..15).map(turn).unzip();
    let (swiss, league) = (Timings::from_iter(swiss), Timings::from_iter(league));
    println!("  drawing round 2 of 2,048 players: {swiss}");
    println!("  drawing and publishing a double league of 32: {league}");
    println!("  ratio: {:.2}", league.percentile(50) / swiss.percentile(50));
}

pub fn cards(service: &Service) {
    let settings = json!({"ruleset": "spearhead", "period": {"year": 1944, "theatre": "western-europe"}});
    service.event("cards", &settings, 1000, &["german", "british"]);
    service.publish("cards", 1);
    for plan in ["at-table", "pre-rolled"] {
        service.json("PATCH", "/cards/rounds/1/scenario", &json!({"scenario": plan}));
        let print = || service.send("GET", "/cards/rounds/1/cards.pdf", "");
        let timings: Timings = (0..3).map(|_| time(print)).collect();
        println!("  500 Spearhead cards, {plan}: {timings}, {:.2} MB", print().len() as f64 / 1e6);
    }
}

/// A hall of 100 Spearhead tables.
pub fn terrain(service: &Service) {
    let settings = json!({"ruleset": "spearhead", "period": {"year": 1944, "theatre": "western-europe"}});
    service.event("maps", &settings, 200, &["german", "british"]);
    let measure = |what: &str, method: &str, path: &str, body: &str| {
        let timings: Timings = (0..5).map(|_| time(|| service.send(method, path, body))).collect();
        println!("  {what}: {timings}");
    };
    measure("generating, saving and showing 100 maps", "POST", "/maps/maps", "{}");
    measure("turning one piece", "POST", "/maps/maps/1/edits", r#"{"do": "turn", "piece": 5, "degrees": 1}"#);
    service.publish("maps", 1);
    measure("100 set-up sheets", "GET", "/maps/terrain.pdf", "");
    measure("100 cards with maps", "GET", "/maps/rounds/1/cards.pdf", "");
}
