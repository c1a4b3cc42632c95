use serde_json::{Value, json};

use super::{choose, meet, with_teams};
use crate::support::*;

/// All that the organiser, the other captain and the public can read of the match.
async fn seen_by_others(event: &Event, met: &Value) -> Vec<String> {
    let id = &met["id"];
    let mut seen = Vec::new();
    for api in [
        event.with_token(Some(&event.server.token)),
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
    for visitor in [event.desk().await, event.phone("V").await, event.phone("B").await] {
        for path in [format!("/matches/{id}"), "/me".to_owned(), "/pairings".to_owned()] {
            seen.push(visitor.get(&format!("/e/trial{path}")).await.text);
        }
    }
    seen.push(event.desk().await.get(&format!("/e/trial/desk/matches/{id}")).await.text);
    seen
}

#[tokio::test]
async fn nothing_that_others_can_read_depends_on_a_sealed_choice() {
    let event = with_teams(json!({"teams": {"size": 5}}), "ABCDE VWXYZ").await;
    event.post("/staff/me", json!({"player": event.id("V")})).await.ok();
    let met = meet(&event, 1, "ABCDE", "VWXYZ").await;

    assert_eq!(choose(&event, "A", &met, &[2]).await["exchange"]["own_choice"], json!([2]));
    let with_one = seen_by_others(&event, &met).await;
    choose(&event, "A", &met, &[5]).await;
    assert_eq!(seen_by_others(&event, &met).await, with_one);

    // The organiser can open any link, and still does not see it.
    let desk = event.desk().await;
    desk.get(&format!("/p/{}", event.token("A"))).await;
    let page = desk.get(&format!("/e/trial/matches/{}", met["id"])).await;
    assert!(!page.says("This team’s choice is in").text.contains("You have chosen"));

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
