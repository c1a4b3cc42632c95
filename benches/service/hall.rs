//! A whole hall reports from its phones, with every page live.

use std::io::{BufRead, BufReader};
use std::net::{Shutdown, TcpStream};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::Client;
use crate::service::{Seat, Service, Tokens, seats, with_token};
use crate::timings::{Timings, time};

const PLAYERS: usize = 2048;
/// Of the players, these have the standings open in place of their own page.
const READERS: usize = 200;
const SPECTATORS: usize = 50;
/// As in `assets/web/live.js`, which waits longer for a page as large as these standings.
const LEAST_GAP: Duration = Duration::from_secs(1);
/// Long enough to start every thread, and at the end for the last news to arrive.
const SETTLING: Duration = Duration::from_secs(3);
const FORM_TOKEN: &str = "benchmark";
const OWN_PAGE: &str = "/e/hall/me";
const STANDINGS: &str = "/e/hall/standings";

pub fn over_nine_seconds(service: &Service) {
    play(service, &prepare(service), 4, Duration::from_secs(9));
}

pub fn in_one_instant(service: &Service) {
    play(service, &prepare(service), 4, Duration::ZERO);
}

/// The same standings for a spectator and for a player: first as they stand, and then just after a change.
pub fn read_standings(service: &Service) {
    let tokens: Tokens = prepare(service);
    let mut readers: Vec<Client> = tokens.values().take(READERS).map(|token| phone(service, token)).collect();
    let mut spectator: Client = browser(service, "");
    for is_changed in [false, true] {
        let (mut watched, mut played): (Vec<Duration>, Vec<Duration>) = (Vec::new(), Vec::new());
        for (turn, player) in readers.iter_mut().enumerate() {
            player.get("/health");
            for (name, reader, times) in
                [("Hall", &mut spectator, &mut watched), ("Shed", player, &mut played)]
            {
                if is_changed {
                    service.json("PATCH", "/hall", &json!({"name": format!("{name} {turn}")}));
                }
                times.push(time(|| reader.get(STANDINGS)));
            }
        }
        let (watched, played) = (Timings::from_iter(watched), Timings::from_iter(played));
        println!(
            "  {}: {:.2} times as long",
            if is_changed { "after a change" } else { "unchanged" },
            played.percentile(50) / watched.percentile(50)
        );
        println!("    a spectator: {watched}\n    a player: {played}");
    }
    let sizes = [spectator.get(STANDINGS), readers[0].get(STANDINGS), readers[0].get(OWN_PAGE)]
        .map(|page| page.len() / 1000);
    println!("  KB sent: standings {} and {}, the player's own page {}", sizes[0], sizes[1], sizes[2]);
}

/// Three rounds of a game with two counters, in which everyone has a list that the others can read.
fn prepare(service: &Service) -> Tokens {
    let counters: Value =
        json!([{"id": "casualties", "name": "Casualties"}, {"id": "objectives", "name": "Objectives"}]);
    let tokens: Tokens = service.event("hall", &json!({"scoring": {"counters": counters}}), PLAYERS, &[]);
    let list: String =
        json!({"content": {"text": "Ten riflemen and a sergeant, 120 points\n".repeat(20)}}).to_string();
    for player in service.json("GET", "/hall/players", &json!({}))["players"].as_array().unwrap() {
        let mut own: Client = with_token(service.address, &tokens[&player["id"].as_u64().unwrap()]);
        let path: String = format!("/api/v1/events/hall/lists/{}", player["armies"][0]["id"]);
        own.send("PUT", &format!("{path}/draft"), &list);
        own.send("POST", &format!("{path}/submit"), "");
    }
    service.json("PATCH", "/hall/list-settings", &json!({"revealed": true}));
    (1..=3).for_each(|round| service.play("hall", round));
    tokens
}

fn browser(service: &Service, cookies: &str) -> Client {
    Client::new(service.address, format!("accept-encoding: gzip, deflate\r\ncookie: {cookies}\r\n"))
}

fn phone(service: &Service, token: &str) -> Client {
    browser(service, &format!("adjutant_player={token}; adjutant_form={FORM_TOKEN}"))
}

fn play(service: &Service, tokens: &Tokens, round: u32, window: Duration) {
    let mut seats = seats(&service.publish("hall", round), tokens);
    fastrand::Rng::with_seed(1).shuffle(&mut seats);
    let phone = |seat: &Seat| phone(service, &seat.token);
    let phones = seats[READERS..].iter().map(|seat| LivePage::open(phone(seat), OWN_PAGE, true));
    let readers = seats[..READERS].iter().map(phone).chain((0..SPECTATORS).map(|_| browser(service, "")));
    let pages: Vec<LivePage> =
        phones.chain(readers.map(|reader| LivePage::open(reader, STANDINGS, false))).collect();
    let streams: Vec<TcpStream> =
        pages.iter().map(|page| page.stream.get_ref().try_clone().unwrap()).collect();

    let start = Instant::now() + SETTLING;
    let (reports, refreshes) = thread::scope(|threads| {
        let following: Vec<_> = pages.into_iter().map(|page| threads.spawn(|| page.follow())).collect();
        let reporting = seats.iter().zip(0..).map(|(seat, turn)| {
            let (phone, due) = (phone(seat), start + window * turn / PLAYERS as u32);
            threads.spawn(move || send_report(phone, seat, due))
        });
        let reports: Vec<Report> = join(reporting.collect());
        thread::sleep(SETTLING);
        streams.iter().for_each(|stream| stream.shutdown(Shutdown::Both).unwrap());
        (reports, join(following))
    });

    let games = service.json("GET", &format!("/hall/rounds/{round}"), &json!({}))["games"].take();
    let is_as_sent = |game: &Value| {
        game["result"]["a"]["vp"] == score(game["id"].as_u64().unwrap())
            && game["result"]["b"]["counters"]["objectives"] == 2
    };
    assert!(games.as_array().unwrap().iter().all(is_as_sent), "a report was lost");
    assert!(refreshes.iter().all(|times| !times.is_empty()), "a page heard nothing");

    let last = reports.iter().map(|report| report.due + report.saved - start).max().unwrap();
    let all = |refreshes: &[Vec<Duration>]| refreshes.iter().flatten().copied().collect::<Timings>();
    println!("    all saved after {last:.1?}, with no error and none lost");
    println!("    report saved: {}", reports.iter().map(|report| report.saved).collect::<Timings>());
    println!("    and its page shown: {}", reports.iter().map(|report| report.shown).collect::<Timings>());
    println!("    a phone's refresh: {}", all(&refreshes[..PLAYERS - READERS]));
    println!("    the standings' refresh: {}", all(&refreshes[PLAYERS - READERS..]));
    if let Some(megabytes) = service.peak_megabytes() {
        println!("    the program's peak memory: {megabytes:.0} MB");
    }
}

/// Times are from when it was due, so a client that is held up cannot flatter them.
struct Report {
    due: Instant,
    saved: Duration,
    shown: Duration,
}

fn send_report(mut phone: Client, seat: &Seat, due: Instant) -> Report {
    let game = seat.game;
    // Each page has a token of its own, which makes the server keep a receipt.
    let page_token = format!("{FORM_TOKEN}.{}", seat.token);
    let counters: String = ["casualties-a", "casualties-b", "objectives-a", "objectives-b"]
        .map(|field| format!("&counter-{field}-{game}=2"))
        .concat();
    let form = format!("form_token={page_token}&version=1&a-{game}={}&b-{game}=4{counters}", score(game));
    thread::sleep(due.saturating_duration_since(Instant::now()));
    phone.send("POST", &format!("{OWN_PAGE}/games/{game}/report"), &form);
    let saved = due.elapsed();
    phone.get(OWN_PAGE);
    Report { due, saved, shown: due.elapsed() }
}

fn score(game: u64) -> u64 {
    game % 11
}

struct LivePage {
    browser: Client,
    path: &'static str,
    stream: BufReader<TcpStream>,
}

impl LivePage {
    fn open(mut browser: Client, path: &'static str, own: bool) -> Self {
        Self { stream: browser.listen(&format!("/e/hall/live?own={own}")), browser, path }
    }

    /// Fetches the page after each change, as its script would, until the stream is shut.
    fn follow(mut self) -> Vec<Duration> {
        let mut times: Vec<Duration> = Vec::new();
        while let Ok(news @ [_, ..]) = self.stream.fill_buf() {
            let (has_changed, length) = (String::from_utf8_lossy(news).contains("changed"), news.len());
            self.stream.consume(length);
            if has_changed {
                times.push(time(|| self.browser.get(self.path)));
                thread::sleep(LEAST_GAP);
            }
        }
        times
    }
}

fn join<T>(threads: Vec<ScopedJoinHandle<'_, T>>) -> Vec<T> {
    threads.into_iter().map(|thread| thread.join().unwrap()).collect()
}
