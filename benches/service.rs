//! Times whole requests against the real program. `scripts/bench` runs it; `docs/performance.md` has the figures.

#![expect(clippy::unwrap_used, clippy::expect_used, reason = "a benchmark that cannot run should stop")]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

const REPEATS: usize = 9;

/// The program, on its built-in database.
struct Service {
    process: Child,
    events: String,
    token: String,
    http: reqwest::Client,
    _folder: TempDir,
}

impl Service {
    fn start() -> Self {
        let program =
            std::env::var("ADJUTANT_PROGRAM").unwrap_or_else(|_| env!("CARGO_BIN_EXE_adjutant").to_owned());
        let folder = tempfile::tempdir().unwrap();
        std::fs::set_permissions(folder.path(), std::fs::Permissions::from_mode(0o755)).unwrap();
        let spawn = |arguments: &[&str]| {
            let mut command = Command::new(&program);
            command.args(arguments).arg("--data-dir").arg(folder.path()).env_remove("DATABASE_URL");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
        };
        let mut adding = spawn(&["organiser", "add", "bench@example.org"]);
        adding.stdin.take().unwrap().write_all(b"only for the benchmark").unwrap();
        adding.wait().unwrap();
        let token = spawn(&["organiser", "token", "bench@example.org"]).wait_with_output().unwrap().stdout;

        let mut process = spawn(&["serve", "--bind", "127.0.0.1:0"]);
        let origin = (BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap))
            .find_map(|line| {
                line.split_whitespace().find(|word| word.starts_with("http://")).map(str::to_owned)
            })
            .expect("the program did not start");
        Self {
            process,
            events: format!("{origin}/api/v1/events"),
            token: String::from_utf8(token).unwrap().trim().to_owned(),
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
            _folder: folder,
        }
    }

    /// The answer, and the time until its last byte.
    async fn send(&self, method: Method, path: &str, body: Value) -> (Vec<u8>, Duration) {
        let started = Instant::now();
        let request = self.http.request(method, format!("{}{path}", self.events)).bearer_auth(&self.token);
        let response = request.json(&body).send().await.unwrap().error_for_status().unwrap();
        (response.bytes().await.unwrap().into(), started.elapsed())
    }

    async fn post(&self, path: &str, body: Value) -> Value {
        serde_json::from_slice(&self.send(Method::POST, path, body).await.0).unwrap()
    }

    /// An event whose players are in clubs of eight.
    async fn event(&self, settings: Value, players: usize, nations: &[&str]) {
        let path = format!("/{}/players", self.post("", settings).await["slug"].as_str().unwrap());
        for number in 0..players {
            let army = json!({"nation": nations.get(number % nations.len().max(1))});
            self.post(&path, json!({"name": format!("Player {number}"), "club": format!("Club {}", number / 8), "armies": [army]})).await;
        }
    }

    async fn publish(&self, slug: &str, round: u32) -> Value {
        self.post(&format!("/{slug}/rounds/{round}"), json!({})).await;
        self.post(&format!("/{slug}/rounds/{round}/publish"), json!({})).await
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGTERM).unwrap();
        self.process.wait().unwrap();
    }
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|index| times[index].as_millis());
    format!("median {median} ms (from {least} to {most}, {} runs)", times.len())
}

/// Each draw follows a change, so it must load the event, draw, save, and load it again to answer.
async fn draw(service: &Service) {
    let settings = json!({"slug": "draw", "name": "Draw", "ruleset": "generic", "rounds": 5, "pairing": {"seed": 1, "club_apart_rounds": 5}});
    service.event(settings, 1024, &[]).await;
    let mut state: u64 = 1;
    let mut score = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        json!({"vp": (state >> 33) % 11})
    };
    for round in 1..=4 {
        for game in service.publish("draw", round).await["games"].as_array().unwrap() {
            service
                .post(&format!("/draw/games/{}/reports", game["id"]), json!({"a": score(), "b": score()}))
                .await;
        }
    }
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..REPEATS {
        times.push(service.send(Method::POST, "/draw/rounds/5", json!({})).await.1);
        service.send(Method::DELETE, "/draw/rounds/5", json!({})).await;
    }
    println!("drawing and saving round 5 of 1,024 players: {}", summary(times));
}

async fn cards(service: &Service) {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    let settings = json!({"slug": "cards", "name": "Cards", "ruleset": "spearhead", "period": period, "pairing": {"seed": 1}});
    service.event(settings, 1000, &["german", "british"]).await;
    service.publish("cards", 1).await;
    for plan in ["at-table", "pre-rolled"] {
        service.send(Method::PATCH, "/cards/rounds/1/scenario", json!({"scenario": plan})).await;
        let (mut times, mut size): (Vec<Duration>, usize) = (Vec::new(), 0);
        for _ in 0..3 {
            let (pdf, time) = service.send(Method::GET, "/cards/rounds/1/cards.pdf", json!({})).await;
            times.push(time);
            size = pdf.len();
        }
        println!("500 Spearhead cards, {plan}: {}, {:.2} MB", summary(times), size as f64 / 1e6);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let service = Service::start();
    draw(&service).await;
    cards(&service).await;
}
