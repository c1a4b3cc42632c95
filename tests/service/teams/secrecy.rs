use serde_json::{Value, json};

use super::{choose, meet, with_teams};
use crate::support::*;

/// All that anyone can read of the match. An organiser can use any link, so that includes the captain's own.
async fn readable(event: &Event, met: &Value) -> Vec<String> {
    let id = &met["id"];
    let mut seen = Vec::new();
    for api in [
        event.with_token(Some(&event.server.token)),
        event.as_player("A"),
        event.as_player("V"),
        event.as_player("B"),
        event.public(),
    ] {
        for path in [format!("/matches/{id}"), "/rounds/1".to_owned()] {
            let mut answer = api.get(&path).await.ok();
            answer.as_object_mut().unwrap().remove("version");
            seen.push(answer.to_string());
        }
    }
    seen.push(event.get("/archive").await.ok()["rounds"].to_string());
    seen.push(event.get("/history").await.ok()["entries"][0]["changes"].to_string());
    for visitor in
        [event.desk().await, event.phone("A").await, event.phone("V").await, event.phone("B").await]
    {
        for path in [format!("/matches/{id}"), "/me".to_owned(), "/pairings".to_owned()] {
            seen.push(visitor.get(&format!("/e/trial{path}")).await.text);
        }
    }
    seen.push(event.desk().await.get(&format!("/e/trial/desk/matches/{id}")).await.text);
    seen
}

#[tokio::test]
async fn nothing_that_can_be_read_depends_on_a_sealed_choice() {
    let event = with_teams(json!({"teams": {"size": 5}}), "ABCDE VWXYZ").await;
    event.post("/staff/me", json!({"player": event.id("V")})).await.ok();
    let met = meet(&event, 1, "ABCDE", "VWXYZ").await;

    assert_eq!(
        choose(&event, "A", &met, &[2]).await["exchange"]["has_chosen"],
        json!({"a": true, "b": false})
    );
    let with_one = readable(&event, &met).await;
    choose(&event, "A", &met, &[5]).await;
    assert_eq!(readable(&event, &met).await, with_one);

    let path = format!("/matches/{}/moves", met["id"]);
    let shown =
        event.post(&path, json!({"do": "choose", "seats": [1], "version": met["version"]})).await.ok();
    assert_eq!(shown["exchange"]["defenders"], json!({"a": 5, "b": 1}));
}

#[tokio::test]
async fn only_a_matchs_own_captains_choose_and_a_late_choice_does_not_count() {
    let event = with_teams(json!({"teams": {"size": 3}}), "ABC DEF GHI").await;
    let met = meet(&event, 1, "ABC", "DEF").await;
    let (path, first) = (
        format!("/matches/{}/moves", met["id"]),
        json!({"do": "choose", "seats": [1], "version": met["version"]}),
    );
    event.as_player("B").post(&path, first.clone()).await.refused(403, "Only a team’s captain");
    event.as_player("G").post(&path, first.clone()).await.refused(403, "only for your own team’s match");
    event.post(&path, first.clone()).await.refused(403, "Only a captain chooses");
    event.as_player("A").post(&path, json!({"do": "back"})).await.refused(403, "Only the event’s staff");

    event.as_player("A").post(&path, first.clone()).await.ok();
    event.post(&path, json!({"do": "back", "version": met["version"]})).await.ok();
    event.as_player("A").post(&path, first).await.refused(409, "has moved on");
}

#[tokio::test]
async fn staff_who_rule_on_a_team_mates_game_are_marked() {
    let event = with_teams(json!({"teams": {"size": 2, "match_ups": "seats"}}), "AB XY").await;
    event.post("/staff/me", json!({"player": event.id("A")})).await.ok();
    meet(&event, 1, "AB", "XY").await;
    let report = json!({"a": {"vp": 9}, "b": {"vp": 1}});
    event.post(&format!("{}/reports", event.game_path(1, "B").await), report).await.ok();
    assert_eq!(event.game(1, "B").await["edited_by_own_player"], true);
}

#[tokio::test]
async fn a_partner_who_has_left_no_longer_reports_for_the_pair() {
    let event = with_teams(json!({"doubles": true}), "AB XY").await;
    let game = event.draw(1).await["games"][0]["id"].take();
    event.edit_player("B", json!({"status": "dropped"})).await;
    let (path, report) = (format!("/games/{game}/reports"), json!({"a": {"vp": 9}, "b": {"vp": 1}}));
    assert_eq!(event.as_player("B").post(&path, report.clone()).await.status, 403);
    event.as_player("A").post(&path, report).await.ok();
}

#[tokio::test]
async fn a_captain_cannot_discard_a_set_up_by_bringing_in_a_reserve() {
    let settings = json!({"ruleset": "spearhead", "teams": {"size": 2, "match_ups": "seats"}});
    let event = with_teams(settings, "ABR XY").await;
    let met = meet(&event, 1, "ABR", "XY").await;
    let game = format!("/e/trial/games/{}", event.game(1, "X").await["id"]);
    let page = event.phone("X").await.get(&game).await;
    page.submit(&page.all("main form button")[0], &[]).await;
    let (path, field) = (
        format!("/matches/{}/moves?force=true", met["id"]),
        json!({"do": "field", "player": event.id("R"), "seat": 1}),
    );
    event.as_player("A").post(&path, field.clone()).await.refused(403, "being set up");
    event.post(&path, field).await.ok();
}
