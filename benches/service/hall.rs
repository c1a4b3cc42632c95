//! A whole hall reports from its phones, with every page live.

use std::io::{BufRead, BufReader};
use std::net::{Shutdown, TcpStream};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::Client;
use crate::service::{Seat, Service, Tokens, seats};
use crate::timings::{Timings, time};

const PLAYERS: usize = 2048;
const SPECTATORS: usize = 50;
/// As in `assets/web/live.js`, which waits longer for a page as large as these standings.
const LEAST_GAP: Duration = Duration::from_secs(1);
/// Long enough to start every thread, and at the end for the last news to arrive.
const SETTLING: Duration = Duration::from_secs(3);
const FORM_TOKEN: &str = "benchmark";
const OWN_PAGE: &str = "/e/hall/me";

pub fn report(service: &Service) {
    let tokens = service.event("hall", &json!({}), PLAYERS, &[]);
    (1..=3).for_each(|round| service.play("hall", round));
    println!("  {PLAYERS} players and {SPECTATORS} spectators, each with a live connection");
    for (round, seconds) in [(4, 9), (5, 0)] {
        println!("  round {round}, sent over {seconds} seconds");
        play(service, &tokens, round, Duration::from_secs(seconds));
    }
}

fn play(service: &Service, tokens: &Tokens, round: u32, window: Duration) {
    let mut seats = seats(&service.publish("hall", round), tokens);
    fastrand::Rng::with_seed(1).shuffle(&mut seats);
    let phone = |seat: &Seat| {
        Client::new(
            service.address,
            format!("cookie: adjutant_player={}; adjutant_form={FORM_TOKEN}\r\n", seat.token),
        )
    };
    let phones = seats.iter().map(|seat| LivePage::open(phone(seat), OWN_PAGE, true));
    let spectators = (0..SPECTATORS).map(|_| LivePage::open(service.spectator(), "/e/hall/standings", false));
    let pages: Vec<LivePage> = phones.chain(spectators).collect();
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
    let is_as_sent = |game: &Value| game["result"]["a"]["vp"] == score(game["id"].as_u64().unwrap());
    assert!(games.as_array().unwrap().iter().all(is_as_sent), "a report was lost");
    assert!(refreshes.iter().all(|times| !times.is_empty()), "a page heard nothing");

    let last = reports.iter().map(|report| report.due + report.saved - start).max().unwrap();
    let all = |refreshes: &[Vec<Duration>]| refreshes.iter().flatten().copied().collect::<Timings>();
    println!("    all saved after {last:.1?}, with no error and none lost");
    println!("    report saved: {}", reports.iter().map(|report| report.saved).collect::<Timings>());
    println!("    and its page shown: {}", reports.iter().map(|report| report.shown).collect::<Timings>());
    println!("    a phone's refresh: {}", all(&refreshes[..PLAYERS]));
    println!("    the standings' refresh: {}", all(&refreshes[PLAYERS..]));
    if let Some(megabytes) = service.peak_megabytes() {
        println!("    the program's peak memory so far: {megabytes:.0} MB");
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
    let form = format!("form_token={page_token}&version=1&a-{game}={}&b-{game}=4", score(game));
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
