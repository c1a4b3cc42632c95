//! Results files that carry stages. The simulation sends every format through its own export.

use reqwest::Method;

use super::*;

async fn import(event: &Event, file: &str) -> Answer {
    event.send(Method::POST, "/games/import", file.to_owned()).await
}

const SWISS: &str = "Round,A,B,Score A,Score B\n1,A,F,9,1\n1,B,E,8,2\n1,C,D,7,3\n";

#[tokio::test]
async fn a_file_with_no_stages_in_it_follows_the_events_format() {
    let event = Event::with(cut(4), "ABCDEF").await;
    import(&event, &format!("{SWISS}2,A,D,2,8\n2,B,C,8,2\n3,B,D,2,8\n")).await.ok();
    assert_eq!(event.totals().await, "D19 B18 A11 C9 E2 F1");
    let file = event.public().get("/standings.csv").await.text();
    assert_has(file.lines().nth(1).unwrap(), "Winner, seed 4");
}

#[tokio::test]
async fn a_file_that_breaks_a_formats_rules_is_refused_whole() {
    let event = Event::with(cut(4), "ABCDEF").await;
    for (rows, cause) in [
        ("2,A,D,5,5\n2,B,C,8,2\n", "winner"),
        ("2,A,D,2,8\n2,B,C,8,2\n3,A,B,2,8\n", "row 7: A has no place in round 3"),
    ] {
        assert_has(import(&event, &format!("{SWISS}{rows}")).await.text(), cause);
        event.get("/rounds/1").await.refused(404, "Round 1");
    }
}

/// Imports the event's results into an empty one with the same stages, which must then export the same.
async fn assert_comes_back(event: &Event, stages: &Value) {
    let (file, copy) = (event.get("/games.csv").await.text(), Event::with(stages.clone(), "").await);
    copy.send(Method::POST, "/games/import?add_players=true", file.clone()).await.ok();
    assert_eq!(copy.get("/games.csv").await.text(), file);
}

#[tokio::test]
async fn a_group_comes_back_in_which_two_who_dropped_never_met() {
    let stages = json!({"stages": [{"format": "round-robin"}, {"format": "knockout", "size": 2}]});
    let event = Event::with(stages.clone(), "ABCDEF").await;
    event.play(1, "AE BF CD").await;
    for name in ["E", "F"] {
        event.edit_player(name, json!({"status": "dropped"})).await;
    }
    for round in 2..=6 {
        event.finish(&event.draw(round).await, 8, 2).await;
    }
    assert_comes_back(&event, &stages).await;
}

#[tokio::test]
async fn a_league_comes_back_from_which_a_player_was_removed() {
    let stages = json!({"stages": [{"format": "league"}]});
    let event = Event::with(stages.clone(), "ABC").await;
    let first = event.draw(1).await;
    event.delete(&format!("/players/{}?force=true", first["games"][0]["a"])).await.ok();
    assert_comes_back(&event, &stages).await;
}
