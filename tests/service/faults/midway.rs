//! A cut, a captain's choice, mail and a migration, each cut short by every kind of failure.

use nix::sys::signal::Signal;

use super::crashes::{Victim, cut_short};
use super::is_back;
use crate::mail::sink::Sink;
use crate::released;
use crate::support::*;

const VICTIMS: [Victim; 3] = [Victim::Program, Victim::Database, Victim::Both];

/// The same request to two processes at once. Returns their statuses, lowest first.
async fn race(apis: [Api; 2], path: &str, body: &Value) -> [u16; 2] {
    let (one, other) = tokio::join!(apis[0].post(path, body.clone()), apis[1].post(path, body.clone()));
    [one.status.min(other.status), one.status.max(other.status)]
}

#[tokio::test]
async fn a_cut_is_made_whole_or_not_at_all_and_once() {
    let stages = json!({"rounds": null, "stages": [{"format": "swiss", "rounds": 1}, {"format": "knockout", "size": 4}]});
    let mut event = Event::on(Server::with_own_database(), stages, "ABCDEFGH").await;
    event.play(1, "AB CD EF GH").await;
    let (before, api) = (event.get("/stages").await.ok(), event.server.api().under("/events/trial"));
    for victim in VICTIMS {
        cut_short(&mut event, victim, &api, "/rounds/2", &json!({})).await;
        assert_eq!(
            (event.get("/stages").await.ok(), event.get("/rounds/2").await.status),
            (before.clone(), 404)
        );
    }
    let other = event.server.another();
    assert_eq!(race([api, other.api().under("/events/trial")], "/rounds/2", &json!({})).await, [201, 409]);
    let round = event.act("/rounds/2/publish").await.ok();
    let mut players: Vec<char> = pairs(&event, &round).chars().filter(char::is_ascii_uppercase).collect();
    players.sort_unstable();
    assert_eq!(players, ['A', 'C', 'E', 'G']);
}

#[tokio::test]
async fn a_captains_choice_is_sealed_whole_or_not_at_all_and_outlasts_a_crash() {
    let mut event = Event::on(Server::with_own_database(), json!({"teams": {"size": 3}}), "ABCDEF").await;
    for name in ["ABC", "DEF"] {
        let players: Vec<i64> = name.chars().map(|letter| event.id(&letter.to_string())).collect();
        event.post("/teams", json!({"name": name, "players": players})).await.ok();
    }
    let path = format!("/matches/{}", event.draw(1).await["matches"][0]["id"]);
    let (moves, first, second) = (format!("{path}/moves"), event.as_player("A"), event.as_player("D"));
    let choice = async |captain: &Api, seat: u32| json!({"do": "choose", "seats": [seat], "version": captain.get(&path).await.ok()["version"]});
    first.post(&moves, choice(&first, 2).await).await.ok();
    let views = async || [first.get(&path).await.ok(), second.get(&path).await.ok()];
    let (sealed, answer) = (views().await, choice(&second, 3).await);

    let revision = async |event: &Event| event.get("").await.ok()["revision"].as_i64().unwrap();
    let before = revision(&event).await;
    for victim in VICTIMS {
        cut_short(&mut event, victim, &second, &moves, &answer).await;
        assert_eq!(views().await, sealed, "the first choice is kept, and is still secret");
    }
    let other = event.server.another();
    let elsewhere = other.api().with_token(Some(event.token("D"))).under("/events/trial");
    assert_eq!(race([event.as_player("D"), elsewhere], &moves, &answer).await[0], 200);
    let exchange = event.public().get(&path).await.ok()["exchange"].take();
    let mut defenders = ["a", "b"].map(|seat| exchange["defenders"][seat].as_u64().unwrap());
    defenders.sort_unstable();
    assert_eq!(defenders, [2, 3]);
    assert_eq!(revision(&event).await, before + 1, "the choice counts once");
}

#[tokio::test]
async fn mail_goes_only_for_a_change_that_was_saved_and_once_from_two_processes() {
    let (mut sink, mut lender) = (Sink::listen(None).await, Server::with_own_database());
    let flags = sink.flags();
    let mut servers =
        [(); 2].map(|()| Server::on(&lender.database_url, &flags.each_ref().map(String::as_str)));
    servers.iter_mut().for_each(|server| server.token.clone_from(&lender.token));
    let [server, other] = servers;
    let mut event = Event::on(server, json!({"registration": {"open": true}}), "").await;
    let sign_up = |name: &str| json!({"name": name, "email": format!("{name}@example.org")});
    let public = event.public();
    cut_short(&mut event, Victim::Program, &public, "/players", &sign_up("lost")).await;

    // The database goes away while the letters wait.
    let blocker = connect(&lender.database_url).await;
    blocker.batch_execute("ALTER TABLE outbox ADD CONSTRAINT unsent CHECK (tries = 0)").await.unwrap();
    let names = ["ada", "ben", "cat", "dov", "eve", "fay"];
    for name in names {
        public.post("/players", sign_up(name)).await.ok();
    }
    lender.stop(Signal::SIGTERM);
    lender.restart();
    is_back(&other).await;
    assert!(sink.is_empty());
    let database = connect(&lender.database_url).await;
    database.batch_execute("ALTER TABLE outbox DROP CONSTRAINT unsent").await.unwrap();

    let mut recipients = Vec::new();
    for _ in names {
        recipients.push(sink.next().await.header("To").to_owned());
    }
    recipients.sort();
    assert_eq!(recipients, names.map(|name| format!("{name}@example.org")));
    eventually("the outbox is empty", async || {
        database.query("SELECT 1 FROM outbox", &[]).await.unwrap().is_empty()
    })
    .await;
    assert!(sink.is_empty());
}

#[tokio::test]
async fn an_upgrade_that_is_cut_short_is_finished_by_the_next_two_to_start() {
    let url = released::database().await;
    let (watcher, folder) = (connect(&url).await, scratch_folder());
    let applied =
        async || watcher.query("SELECT 1 FROM __diesel_schema_migrations", &[]).await.unwrap().len();
    let waiting = "SELECT pid FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
    for is_program_killed in [true, false] {
        // A migration in the middle alters this table.
        let blocker = connect(&url).await;
        blocker.batch_execute("BEGIN; LOCK TABLE rounds IN ACCESS SHARE MODE").await.unwrap();
        let mut command = adjutant();
        command
            .args(["serve", "--bind", "127.0.0.1:0", "--database-url", &url, "--data-dir"])
            .arg(folder.path());
        let mut program = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        eventually("a migration waits", async || !watcher.query(waiting, &[]).await.unwrap().is_empty())
            .await;
        if is_program_killed {
            program.kill().unwrap();
        }
        watcher
            .batch_execute(&format!("SELECT pg_terminate_backend(pid, 30000) FROM ({waiting}) AS stuck"))
            .await
            .unwrap();
        assert!(!program.wait().unwrap().success());
    }
    let halfway = applied().await;

    let servers = std::thread::scope(|threads| {
        [(); 2].map(|()| threads.spawn(|| Server::on(&url, &[]))).map(|started| started.join().unwrap())
    });
    assert!(7 < halfway && halfway < applied().await, "{halfway} migrations is not halfway");
    let undisturbed = Server::on(&released::database().await, &[]);
    let standings =
        async |server: &Server| server.api().public().get("/events/operation-teacup/standings").await.ok();
    for server in &servers {
        assert_eq!(standings(server).await, standings(&undisturbed).await);
    }
}
