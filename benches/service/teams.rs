//! What teams cost, beside as many players in singles.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::service::{Seat, Service, Tokens, report, seats, with_token};
use crate::timings::{Timings, time};

const TEAMS: usize = 256;
const SIZE: usize = 8;
const DRAWS: usize = 15;
const PHONES: usize = 16;
/// A round's games are reported in this many turns.
const TURNS: usize = 8;
const EXCHANGES: usize = 64;

/// The two events take turns, so that a busy moment slows both.
pub fn compare(service: &Service) {
    let singles: Tokens = service.event("singles", &json!({}), TEAMS * SIZE, &[]);
    let teams: Tokens = team_event(service, "teams", "seats");
    let events: [(&str, &Tokens); 2] = [("singles", &singles), ("teams", &teams)];
    for (slug, _) in events {
        (1..=2).for_each(|round| service.play(slug, round));
    }

    let draw = |slug: &str| -> Duration {
        let taken: Duration = time(|| service.send("POST", &format!("/{slug}/rounds/3"), ""));
        service.send("DELETE", &format!("/{slug}/rounds/3"), "");
        taken
    };
    show("drawing and saving round 3", (0..DRAWS).map(|_| events.map(|(slug, _)| draw(slug))).collect());

    let halls: [Vec<Seat>; 2] = events.map(|(slug, tokens)| seats(&service.publish(slug, 3), tokens));
    let games: usize = TEAMS * SIZE / 2;
    let turn = |first: usize| -> [Duration; 2] {
        [0, 1].map(|event| {
            // Each game's first report, and then the one that confirms it.
            let [a, b]: [&[Seat]; 2] =
                [first, games + first].map(|from| &halls[event][from..][..games / TURNS]);
            time(|| [a, b].map(|seats| send_reports(service, events[event].0, seats)))
        })
    };
    let what: String = format!("{} reports from {PHONES} phones at a time", 2 * games / TURNS);
    show(&what, (0..games).step_by(games / TURNS).map(turn).collect());
    for (slug, _) in events {
        let round: Value = service.json("GET", &format!("/{slug}/rounds/3"), &json!({}));
        assert_eq!(round["status"], "finished", "a report was lost");
    }

    exchange(service);
}

/// Its teams are made of the clubs that the singles have.
fn team_event(service: &Service, slug: &str, match_ups: &str) -> Tokens {
    let settings: Value = json!({"teams": {"size": SIZE, "match_ups": match_ups}});
    let tokens: Tokens = service.event(slug, &settings, TEAMS * SIZE, &[]);
    let mut players: Vec<u64> = tokens.keys().copied().collect();
    players.sort_unstable();
    for (number, members) in players.chunks(SIZE).enumerate() {
        service.json(
            "POST",
            &format!("/{slug}/teams"),
            &json!({"name": format!("Team {number}"), "players": members}),
        );
    }
    tokens
}

fn send_reports(service: &Service, slug: &str, seats: &[Seat]) {
    let address = service.address;
    thread::scope(|threads| {
        for own in seats.chunks(seats.len().div_ceil(PHONES)) {
            threads.spawn(move || {
                for Seat { game, token } in own {
                    let path: String = format!("/api/v1/events/{slug}/games/{game}/reports");
                    with_token(address, token).send("POST", &path, &report(game % 11, 4));
                }
            });
        }
    });
}

fn show(what: &str, runs: Vec<[Duration; 2]>) {
    let [singles, teams]: [Timings; 2] = [0, 1].map(|event| runs.iter().map(|run| run[event]).collect());
    let ratio: f64 = teams.percentile(50) / singles.percentile(50);
    println!("  {what}: {ratio:.2} times as long, where the target is at most 1.5");
    println!("    {} singles: {singles}\n    {TEAMS} teams of {SIZE}: {teams}", TEAMS * SIZE);
}

/// Both captains of a match name their defenders. The first choice is sealed, and the second shows both.
fn exchange(service: &Service) {
    let tokens: Tokens = team_event(service, "captains", "captains");
    service.publish("captains", 1);
    let round: Value = service.json("GET", "/captains/rounds/1", &json!({}));
    let choose = |met: &Value, seat: &str| -> Duration {
        let captain: u64 = met["squads"][seat][0]["player"].as_u64().unwrap();
        let mut phone = with_token(service.address, &tokens[&captain]);
        let path: String = format!("/api/v1/events/captains/matches/{}/moves", met["id"]);
        let choice: String = json!({"do": "choose", "seats": [1], "version": met["version"]}).to_string();
        time(|| phone.send("POST", &path, &choice))
    };
    let matches: &[Value] = &round["matches"].as_array().unwrap()[..EXCHANGES];
    let (sealed, shown): (Vec<Duration>, Vec<Duration>) =
        matches.iter().map(|met| (choose(met, "a"), choose(met, "b"))).unzip();
    let after: Value = service.json("GET", &format!("/captains/matches/{}", matches[0]["id"]), &json!({}));
    assert_eq!(after["exchange"]["step"], "attackers", "the exchange did not move on");
    println!("  a step of the captains’ exchange");
    println!("    the first choice, which is sealed: {}", Timings::from_iter(sealed));
    println!("    the second, which shows both: {}", Timings::from_iter(shown));
}
