//! Reports that pile up behind a slow change, and so are saved together.

use futures_util::future::join_all;

use super::{GAMES, Stall, full_hall, scores};
use crate::support::*;

#[tokio::test]
async fn each_report_of_a_group_has_its_own_answer_and_its_own_place_in_the_history() {
    let event = full_hall(Server::start().await).await;
    let round = event.draw(1).await;
    let games = items(&round["games"]);
    let before = event.get("").await.ok()["revision"].as_i64().unwrap();
    let send = async |game: &Value, player: &Value, expected: u16| {
        let report = if expected == 422 { json!({"a": {"vp": 1}, "b": {}}) } else { scores(7, 2) };
        let path = format!("/games/{}/reports", game["id"]);
        let answer = event.as_player(event.name(player)).post(&path, report).await;
        assert_eq!(answer.status, expected, "{}", answer.text());
    };
    let hall = games.iter().zip(games.iter().cycle().skip(1)).flat_map(|(game, other)| {
        let twice_over_bad_wifi = [send(game, &game["a"], 200), send(game, &game["a"], 200)];
        let rest = [send(game, &other["a"], 403), send(game, &game["b"], 422), send(game, &game["b"], 200)];
        twice_over_bad_wifi.into_iter().chain(rest)
    });
    let stall = Stall::begin(&event.server).await;
    tokio::join!(join_all(hall), async move { stall.holds_a_change().await });

    assert_eq!(event.round(1).await["status"], "finished");
    let reports = 2 * GAMES as i64;
    assert_eq!(event.get("").await.ok()["revision"], before + reports);
    let figures = "SELECT count(DISTINCT coded->'actor'), max(revision), count(DISTINCT xmin::text) \
                   FROM history WHERE revision > $1";
    let row = connect(&event.server.database_url).await.query_one(figures, &[&before]).await.unwrap();
    let [actors, last, transactions]: [i64; 3] = [0, 1, 2].map(|column| row.get(column));
    assert_eq!((actors, last), (reports, before + reports));
    assert!(transactions < reports, "none were saved together");
}

#[tokio::test]
async fn a_phone_that_hangs_up_stops_nobody() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let reports = format!("{}/reports", event.game_path(1, "A").await);
    let (stall, phone) = (Stall::begin(&event.server).await, event.as_player("A"));
    tokio::select! {
        _ = phone.post(&reports, scores(7, 2)) => panic!("it was answered before its commit"),
        () = stall.holds_a_change() => drop(stall),
    }
    assert_eq!(event.as_player("B").post(&reports, scores(7, 2)).await.ok()["status"], "confirmed");
}
