use reqwest::Method;

use super::{HEADINGS, everything, import, sample};
use crate::support::*;

async fn event_of_four(settings: Value) -> Event {
    let mut event = Event::with(settings, "").await;
    for name in ["Ada Pike", "Bo Reed", "Cy Marsh", "Di Frost"] {
        event.add(json!({"name": name})).await;
    }
    event
}

/// "Ada Pike 7–2 Bo Reed, …", as a dry run reads them.
async fn games(api: &Api, query: &str, file: impl Into<reqwest::Body>) -> String {
    let answer = api.send(Method::POST, &format!("/games/import?dry_run=true{query}"), file).await.ok();
    let describe = |game: &Value| ["a", "result", "b"].map(|field| game[field].as_str().unwrap()).join(" ");
    items(&answer["games"]).iter().map(describe).collect::<Vec<_>>().join(", ")
}

async fn preview(event: &Event, file: &[u8]) -> Page {
    let files = event.desk().await.get("/e/trial/desk/files").await;
    files.upload("Preview", &[("holds", "results")], "file", "results.csv", file).await
}

#[tokio::test]
async fn results_from_other_programs_give_their_games() {
    let event = event_of_four(json!({})).await;
    for (name, expected) in [
        ("results-board-column-b.csv", "Ada Pike 7–2 Bo Reed, Cy Marsh 3–9 Di Frost"),
        ("results-winner-column.csv", "Ada Pike 9–4 Bo Reed, Di Frost 7–6 Cy Marsh"),
        ("results-white-black.csv", "Ada Pike 1–0 Bo Reed, Cy Marsh 0–1 Di Frost"),
        ("results-half-points.csv", "Ada Pike 1–0 Bo Reed, Cy Marsh 0–0 Di Frost"),
    ] {
        assert_eq!(games(&event, "", sample(name)).await, expected, "{name}");
    }
    for (file, expected) in [
        ("Round,A,B,Result\n1,Ada Pike,Bo Reed,½ - ½", "Ada Pike 0–0 Bo Reed"),
        ("Round,A,B,VP A,VP B\n1,Ada Pike,Bo Reed,0.5,0.5", "Ada Pike 0–0 Bo Reed"),
        ("Round,#B,White,Black,Result\n1,1,Ada Pike,Bo Reed,0-1", "Ada Pike 0–1 Bo Reed"),
        ("Round,Loser,Loser VP,Winner,Winner VP\n1,Ada Pike,2,Bo Reed,7", "Bo Reed 7–2 Ada Pike"),
    ] {
        assert_eq!(games(&event, "", file).await, expected, "{file}");
    }
}

#[tokio::test]
async fn results_that_would_be_misread_are_refused() {
    let event = event_of_four(json!({})).await;
    for (file, cause) in [
        (sample("unsaved-formula.xlsx"), "Row 2 has a formula with no saved value"),
        (sample("unsaved-formula.ods"), "Row 2 has a formula with no saved value"),
        ("Round,A,B,Result\n1,Ada Pike,Bo Reed,1.5-0.5".into(), "both players' scores"),
        ("Round,A,B,Score,Winner,Result\n1,Ada Pike,Bo Reed,5-5,B,win".into(), "columns disagree"),
        ("Round,A,B,Winner,Winner VP,Loser VP\n1,Ada Pike,Bo Reed,B,7,2".into(), "no scores"),
    ] {
        event.send(Method::POST, "/games/import", file).await.refused(422, cause);
    }
}

#[tokio::test]
async fn running_totals_are_not_taken_for_scores() {
    let (event, file) = (event_of_four(json!({})).await, sample("results-running-totals.csv"));
    event.send(Method::POST, "/games/import", file.clone()).await.refused(422, "columns disagree");
    let columns = "&columns=round,table,a,ignored,result-a,ignored,b";
    assert_has(games(&event, columns, file.clone()).await, "Ada Pike 7–2 Bo Reed");

    let refused = preview(&event, &file).await;
    let ignored = [("D: Pts", "Ignored"), ("F: Pts", "Ignored")];
    let preview = refused.says("columns disagree").submit("Preview again", &ignored).await;
    preview.submit("Save the import", &[]).await.says("4 results added");
    assert_eq!(event.totals().await, "Ada Pike15 Di Frost10 Bo Reed8 Cy Marsh7");
}

#[tokio::test]
async fn the_preview_asks_for_the_round_of_a_sheet_that_names_none() {
    let (event, file) = (event_of_four(json!({})).await, sample("results-one-round-no-round-column.csv"));
    for (query, cause) in [("", "?round="), ("?round=0", "out of range"), ("?round=2", "Round 1 comes first")]
    {
        event.send(Method::POST, &format!("/games/import{query}"), file.clone()).await.refused(422, cause);
    }
    let asked = preview(&event, &file).await;
    let preview = asked.says("which round").submit("Preview again", &[("round", "1")]).await;
    preview.submit("Save the import", &[]).await.says("2 results added");
    assert_eq!(import(&event, "/games/import?round=2", file).await, [2, 0, 0]);
    assert_eq!(event.totals().await, "Di Frost18 Ada Pike14 Cy Marsh6 Bo Reed4");
    let numbered = sample("results-white-black.csv");
    event.send(Method::POST, "/games/import?round=3", numbered).await.refused(422, "chose another round");
}

#[tokio::test]
async fn a_winner_without_scores_needs_an_event_that_scores_wins() {
    let file = "Round,A,B,Winner\n1,A,B,A\n1,C,D,draw";
    let event = Event::of("ABCD").await;
    event.send(Method::POST, "/games/import", file).await.refused(422, "takes its points from the scores");
    event.play(1, "AB CD").await;
    assert_eq!(import(&event, "/games/import", "Round,A,B,Winner\n1,B,A,A").await, [0, 0, 1]);

    let points = json!({"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0});
    let event = Event::with(json!({"scoring": {"points": points}}), "ABCD").await;
    import(&event, "/games/import", file).await;
    assert_eq!(event.totals().await, "A3 C1 D1 B0");
}

#[tokio::test]
async fn the_preview_shows_whatever_would_be_replaced() {
    let event = Event::of("ABCDEFG").await;
    event.pair(1, "AB CD EF G").await;
    let report = json!({"a": {"vp": 5}, "b": {"vp": 3}});
    event.post(&format!("{}/reports", event.game_path(1, "A").await), report.clone()).await.ok();
    event.as_player("C").post(&format!("{}/reports", event.game_path(1, "C").await), report).await.ok();
    event.act(&format!("{}/postpone", event.game_path(1, "E").await)).await.ok();
    let file = "Round,A,B,Score,Status\n1,A,B,7-2,\n1,C,D,1-9,\n1,E,F,,\n1,G,,,absent";
    let preview = preview(&event, file.as_bytes()).await;
    preview.says("A v B has the result 5–3, which this replaces").says("5–3 → 7–2");
    preview.says("C reported 5–3 for C v D, which this overrules");
    preview.says("E v F will no longer be postponed").says("in round 1, which this replaces");
}

#[tokio::test]
async fn a_result_that_arrives_after_the_preview_is_not_replaced_unseen() {
    let event = Event::of("AB").await;
    let round = event.pair(1, "AB").await;
    let first = preview(&event, format!("{HEADINGS}1,,A,B,7,2").as_bytes()).await;
    event.finish(&round, 1, 9).await;
    let second = first.submit("Save the import", &[]).await;
    assert_eq!(event.totals().await, "B9 A1");
    second.says("has the result 1–9, which this replaces").submit("Save the import", &[]).await;
    assert_eq!(event.totals().await, "A7 B2");
}

#[tokio::test]
async fn several_rounds_of_new_players_are_saved_as_they_were_previewed() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let file = "Round,A,B,Score\n1,A,B,7-2\n1,C,D,3-4\n1,E,F,1-0\n2,A,D,1-1\n2,C,E,2-1\n2,B,F,5-0";
    let preview =
        preview(&event, file.as_bytes()).await.submit("Preview again", &[("add_players", "true")]).await;
    preview.submit("Save the import", &[]).await.says("6 results added");
}

#[tokio::test]
async fn only_those_who_take_part_get_games_and_byes() {
    let mut event = Event::of("ABC").await;
    event.add(json!({"name": "Wen", "status": "waiting"})).await;
    event.add(json!({"name": "Xi", "status": "withdrawn"})).await;
    event.play(1, "AB C").await;
    event.edit_player("C", json!({"status": "dropped"})).await;
    let before = everything(&event).await;
    for rows in ["2,,A,Wen,7,2", "2,,Xi,A,7,2", "2,,Wen,,,", "2,,Xi,,,"] {
        let answer =
            event.send(Method::POST, "/games/import?add_players=true", format!("{HEADINGS}{rows}")).await;
        answer.refused(422, "has no place in the event");
    }
    assert_eq!(everything(&event).await, before);
    preview(&event, format!("{HEADINGS}2,,C,,,").as_bytes()).await.says("players who have dropped: C");
}

#[tokio::test]
async fn the_standings_file_marks_those_who_have_dropped() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    event.edit_player("B", json!({"status": "dropped"})).await;
    let file = event.public().get("/standings.csv").await.text();
    let statuses: Vec<&str> = file.lines().filter_map(|line| line.rsplit(',').nth(1)).collect();
    assert_eq!(statuses, ["Status", "active", "dropped"]);
    assert_has(&file, "Place,Player,Club,Army,Round 1,Points,Won,Drawn,Lost,");
}

#[tokio::test]
async fn a_playing_organisers_own_games_are_marked() {
    let event = Event::of("ABCD").await;
    event.desk().await.get("/e/trial/desk/staff").await.submit("Save", &[("player", "A")]).await;
    event.pair(1, "AB CD").await;
    import(&event, "/games/import", format!("{HEADINGS}1,,B,A,2,7\n1,,C,D,3,3\n2,,A,C,,\n2,,B,D,,")).await;
    for round in 1..=2 {
        assert_eq!(event.game(round, "A").await["edited_by_own_player"], true);
        assert_eq!(event.game(round, "D").await["edited_by_own_player"], false);
    }
}
