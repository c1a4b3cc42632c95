//! Pages and reports a second, each beside the most that its surroundings allow.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::service::{Seat, Service, output, report, seats, with_token};

const SECONDS: u64 = 3;
const RUNS: usize = 5;

pub fn pages(service: &Service) {
    const PATHS: [&str; 2] = ["/e/pages/standings", "/assets/adjutant.css"];
    let sizes = || PATHS.map(|path| service.spectator().get(path).len());
    service.event("pages", &json!({}), 64, &[]);
    // The program serves no files but its own, so the page is grown until it is at least their size.
    for round in (1..=5).take_while(|_| sizes()[0] < sizes()[1]) {
        service.play("pages", round);
    }
    let [page, file] = sizes();
    let rate = |path: &str| {
        let url = format!("http://{}{path}", service.address);
        let printed =
            run("wrk", &["--threads=1", "--connections=64", &format!("--duration={SECONDS}"), &url]);
        assert!(!printed.contains("Non-2xx") && !printed.contains("errors"), "{printed}");
        figure_after("Requests/sec:", &printed)
    };
    side_by_side(
        (&format!("standings of 64 players, {page} bytes"), &|| rate(PATHS[0])),
        (&format!("a static file, {file} bytes"), &|| rate(PATHS[1])),
    );
}

pub fn reports(service: &Service) {
    let tokens = service.event("reports", &json!({}), 2048, &[]);
    let games = service.publish("reports", 1);
    let (seats, url) = (&seats(&games, &tokens)[..games.len()], service.database_url());
    run("pgbench", &["--initialize", &url]);
    let pgbench =
        || figure_after("tps =", &run("pgbench", &["-N", "--client=1", &format!("--time={SECONDS}"), &url]));
    for phones in [16, 1] {
        side_by_side(
            (&format!("reports from {phones} at a time"), &|| report_rate(service, &seats[..phones])),
            ("pgbench -N, one client", &pgbench),
        );
    }
}

/// Each phone keeps replacing its report with another. Only what the event's history gains is counted.
fn report_rate(service: &Service, seats: &[Seat]) -> f64 {
    let revision =
        || service.json("GET", "/reports/history", &json!({}))["entries"][0]["revision"].as_f64().unwrap();
    let (before, started, address) = (revision(), Instant::now(), service.address);
    thread::scope(|threads| {
        for Seat { game, token } in seats {
            threads.spawn(move || {
                let (mut phone, path) =
                    (with_token(address, token), format!("/api/v1/events/reports/games/{game}/reports"));
                for score in (0..).take_while(|_| started.elapsed() < Duration::from_secs(SECONDS)) {
                    phone.send("POST", &path, &report(score, 0));
                }
            });
        }
    });
    let taken = started.elapsed();
    (revision() - before) / taken.as_secs_f64()
}

type Contender<'a> = (&'a str, &'a dyn Fn() -> f64);

/// They take turns, so that a busy moment slows both.
fn side_by_side(ours: Contender<'_>, yardstick: Contender<'_>) {
    let runs: Vec<[f64; 2]> = (0..RUNS).map(|_| [ours.1(), yardstick.1()]).collect();
    let [ours, yardstick] = [(0, ours.0), (1, yardstick.0)].map(|(index, name)| {
        let mut rates: Vec<f64> = runs.iter().map(|run| run[index]).collect();
        rates.sort_by(f64::total_cmp);
        let [least, median, most] = [0, RUNS / 2, RUNS - 1].map(|at| rates[at]);
        println!("  {name}: median {median:.0} a second (from {least:.0} to {most:.0}, {RUNS} runs)");
        median
    });
    println!("  ratio {:.2}", ours / yardstick);
}

fn run(program: &str, arguments: &[&str]) -> String {
    let started = Command::new(program).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    output(started.expect("wrk and pgbench must be on the PATH"))
}

fn figure_after(label: &str, printed: &str) -> f64 {
    printed.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}
