//! kill -9, of the program and of its built-in PostgreSQL.

use std::cell::RefCell;

use futures_util::{StreamExt, stream};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{GAMES, Stall, full_hall, is_back, scores};
use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Victim {
    Program,
    Database,
    /// As in a power cut, though the system's own caches survive.
    Both,
}

impl Victim {
    async fn processes(self, server: &Server) -> Vec<Pid> {
        let mut processes = Vec::from_iter((self != Self::Database).then(|| server.pid()));
        if self != Self::Program {
            let pid_file = server.folder.path().join("postgres/cluster/postmaster.pid");
            let postmaster = std::fs::read_to_string(pid_file).unwrap().lines().next().unwrap().parse();
            processes.push(Pid::from_raw(postmaster.unwrap()));
            let others = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()";
            let others = connect(&server.database_url).await.query(others, &[]).await.unwrap();
            processes.extend(others.iter().map(|row| Pid::from_raw(row.get(0))));
        }
        processes
    }

    /// The program is only started again if it was killed, and nothing is repaired.
    async fn recover(self, server: &mut Server) {
        if self != Self::Database {
            server.restart();
        }
        is_back(server).await;
    }
}

fn kill_all(processes: &[Pid]) {
    kill(processes[0], Signal::SIGKILL).unwrap();
    // Some end by themselves once the first has gone.
    processes[1..].iter().for_each(|process| _ = kill(*process, Signal::SIGKILL));
}

/// How many entries record a deed of this kind.
async fn history(event: &Event, kind: &str, did: &str) -> usize {
    let count = "SELECT count(*) FROM history WHERE coded->'record'->'deed'->$1::text->>'did' = $2";
    let row = connect(&event.server.database_url).await.query_one(count, &[&kind, &did]).await.unwrap();
    row.get::<_, i64>(0).try_into().unwrap()
}

async fn killed_during_reports(victim: Victim) {
    let mut event = full_hall(Server::with_own_database()).await;
    let round = event.draw(1).await;
    let reports: Vec<(&Value, &str)> =
        items(&round["games"]).iter().flat_map(|game| [(game, "a"), (game, "b")]).collect();
    let send = async |event: &Event, (game, seat): (&Value, &str)| {
        let (path, vp) = (format!("/games/{}/reports", game["id"]), game["table"].as_i64().unwrap());
        event.as_player(event.name(&game[seat])).try_post(&path, scores(vp, 0)).await
    };

    let (processes, acknowledged) = (victim.processes(&event.server).await, RefCell::new(Vec::new()));
    let hall =
        stream::iter(&reports).for_each_concurrent(16, async |report| match send(&event, *report).await {
            Some(answer) if answer.status == 200 => {
                acknowledged.borrow_mut().push(*report);
                if acknowledged.borrow().len() == GAMES / 2 {
                    kill_all(&processes);
                }
            }
            Some(answer) => answer.refused(503, "not answering"),
            None => assert!(victim != Victim::Database, "the program went down with its database"),
        });
    hall.await;
    assert!(acknowledged.borrow().len() < reports.len(), "the kill came too late");
    victim.recover(&mut event.server).await;

    let after = event.round(1).await;
    for (game, seat) in acknowledged.take() {
        let saved = items(&after["games"]).iter().find(|saved| saved["id"] == game["id"]).unwrap();
        assert_eq!(saved["reports"][seat]["a"]["vp"], game["table"], "an acknowledged report is lost");
    }
    for report in &reports {
        send(&event, *report).await.unwrap().ok();
    }
    assert_eq!(event.round(1).await["status"], "finished");
    assert_eq!(history(&event, "game", "reported").await, reports.len(), "each report counts once");
}

/// Kills the victim when this request has saved all but its last row, and brings it back.
pub async fn cut_short(event: &mut Event, victim: Victim, api: &Api, path: &str, body: &Value) {
    let stall = Stall::begin(&event.server).await;
    let (answer, ()) = tokio::join!(api.try_post(path, body.clone()), async {
        stall.holds_a_change().await;
        kill_all(&victim.processes(&event.server).await);
    });
    match victim {
        Victim::Database => answer.unwrap().refused(503, "not answering"),
        _ => assert!(answer.is_none()),
    }
    drop(stall);
    victim.recover(&mut event.server).await;
}

async fn killed_during_a_draw(victim: Victim) {
    let mut event = full_hall(Server::with_own_database()).await;
    let api = event.server.api().under("/events/trial");
    cut_short(&mut event, victim, &api, "/rounds/1", &json!({})).await;

    assert_eq!(event.get("/rounds/1").await.status, 404);
    let games = connect(&event.server.database_url).await.query("SELECT 1 FROM games", &[]).await;
    assert_eq!((games.unwrap().len(), history(&event, "round", "drew").await), (0, 0));
    assert_eq!(items(&event.draw(1).await["games"]).len(), GAMES);
}

#[tokio::test]
async fn killing_the_program_loses_no_acknowledged_report() {
    killed_during_reports(Victim::Program).await;
}

#[tokio::test]
async fn killing_the_database_loses_no_acknowledged_report() {
    killed_during_reports(Victim::Database).await;
}

#[tokio::test]
async fn killing_both_loses_no_acknowledged_report() {
    killed_during_reports(Victim::Both).await;
}

#[tokio::test]
async fn killing_the_program_leaves_no_round_half_made() {
    killed_during_a_draw(Victim::Program).await;
}

#[tokio::test]
async fn killing_the_database_leaves_no_round_half_made() {
    killed_during_a_draw(Victim::Database).await;
}

#[tokio::test]
async fn killing_both_leaves_no_round_half_made() {
    killed_during_a_draw(Victim::Both).await;
}
