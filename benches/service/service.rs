//! The program on its built-in database, and events to measure it with.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;

pub struct Service {
    pub address: SocketAddr,
    organiser: RefCell<Client>,
    process: Child,
    folder: TempDir,
}

/// One player's place in a round.
pub struct Seat {
    pub game: u64,
    pub token: String,
}

/// Each player's token, by their id.
pub type Tokens = HashMap<u64, String>;

impl Service {
    pub fn start() -> Self {
        // Not the system's temporary folder, which may be in memory, where `fsync` is free.
        let folder = tempfile::tempdir_in("/var/tmp").unwrap();
        std::fs::set_permissions(folder.path(), std::fs::Permissions::from_mode(0o755)).unwrap();
        let mut adding = spawn(folder.path(), &["organiser", "add", "bench@example.org"]);
        adding.stdin.take().unwrap().write_all(b"only for the benchmark").unwrap();
        adding.wait().unwrap();
        let token = output(spawn(folder.path(), &["organiser", "token", "bench@example.org"]));

        let mut process = spawn(folder.path(), &["serve", "--bind", "127.0.0.1:0"]);
        let address = (BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap))
            .find_map(|line| {
                line.split_whitespace().find_map(|word| word.strip_prefix("http://")?.parse().ok())
            })
            .expect("the program did not start");
        Self { address, organiser: RefCell::new(with_token(address, &token)), process, folder }
    }

    pub fn database_url(&self) -> String {
        output(spawn(self.folder.path(), &["database-url"]))
    }

    /// The most memory that the program has ever had in use. Only Linux tells.
    pub fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }

    pub fn spectator(&self) -> Client {
        Client::new(self.address, String::new())
    }

    /// Calls the API under `/events`, as the organiser.
    pub fn send(&self, method: &str, path: &str, body: &str) -> Vec<u8> {
        self.call(method, &format!("/events{path}"), body)
    }

    /// Calls any part of the API, as the organiser.
    pub fn call(&self, method: &str, path: &str, body: &str) -> Vec<u8> {
        self.organiser.borrow_mut().send(method, &format!("/api/v1{path}"), body)
    }

    pub fn json(&self, method: &str, path: &str, body: &Value) -> Value {
        serde_json::from_slice(&self.send(method, path, &body.to_string())).unwrap()
    }

    /// A generic event of five rounds unless `settings` say otherwise, whose players are in clubs of eight.
    pub fn event(&self, slug: &str, settings: &Value, players: usize, nations: &[&str]) -> Tokens {
        let mut event =
            json!({"slug": slug, "name": slug, "ruleset": "generic", "rounds": 5, "pairing": {"seed": 1}});
        json_patch::merge(&mut event, settings);
        self.json("POST", "", &event);
        let enter = |number: usize| {
            let army = json!({"nation": nations.get(number % nations.len().max(1))});
            let player = json!({"name": format!("Player {number}"), "club": format!("Club {}", number / 8), "armies": [army]});
            let entered = self.json("POST", &format!("/{slug}/players"), &player);
            (entered["id"].as_u64().unwrap(), entered["token"].as_str().unwrap().to_owned())
        };
        (0..players).map(enter).collect()
    }

    /// Draws and publishes a round, and returns its games.
    pub fn publish(&self, slug: &str, round: u32) -> Vec<Value> {
        self.send("POST", &format!("/{slug}/rounds/{round}"), "");
        let published = self.json("POST", &format!("/{slug}/rounds/{round}/publish"), &json!({}));
        published["games"].as_array().unwrap().clone()
    }

    /// Plays a whole round, with seeded scores.
    pub fn play(&self, slug: &str, round: u32) {
        let mut dice = fastrand::Rng::with_seed(round.into());
        for game in self.publish(slug, round) {
            let scores = report(dice.u64(0..=10), dice.u64(0..=10));
            self.send("POST", &format!("/{slug}/games/{}/reports", game["id"]), &scores);
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.process.id().cast_signed()), Signal::SIGTERM).unwrap();
        self.process.wait().unwrap();
    }
}

/// The first seat of every game, and then the second.
pub fn seats(games: &[Value], tokens: &Tokens) -> Vec<Seat> {
    let seat = |game: &Value, seat: &str| Seat {
        game: game["id"].as_u64().unwrap(),
        token: tokens[&game[seat].as_u64().unwrap()].clone(),
    };
    ["a", "b"].into_iter().flat_map(|letter| games.iter().map(move |game| seat(game, letter))).collect()
}

pub fn report(a: u64, b: u64) -> String {
    format!(r#"{{"a": {{"vp": {a}}}, "b": {{"vp": {b}}}}}"#)
}

pub fn with_token(address: SocketAddr, token: &str) -> Client {
    Client::new(address, format!("authorization: Bearer {token}\r\n"))
}

/// What a program prints, once it has succeeded.
pub fn output(program: Child) -> String {
    let output = program.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn spawn(folder: &Path, arguments: &[&str]) -> Child {
    let program =
        std::env::var_os("ADJUTANT_PROGRAM").unwrap_or_else(|| env!("CARGO_BIN_EXE_adjutant").into());
    let mut command = Command::new(program);
    command.args(arguments).arg("--data-dir").arg(folder).env_remove("DATABASE_URL");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}
