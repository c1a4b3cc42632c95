use serde_json::{Value, json};

use super::{choose, in_mid_exchange, meet, team, team_totals, with_teams};
use crate::support::*;

fn by_seats() -> Value {
    json!({"teams": {"size": 2, "match_ups": "seats"}})
}

#[tokio::test]
async fn a_round_has_matches_and_a_bye_and_both_standings_follow() {
    let event = with_teams(by_seats(), "AB CD EF").await;
    let [ab, cd, ef] = [team(&event, "AB").await, team(&event, "CD").await, team(&event, "EF").await]
        .map(|team| team["id"].clone());
    event.post("/rounds/1", json!({"matches": [{"a": ab, "b": cd}], "team_byes": [ef]})).await.ok();
    let round = event.act("/rounds/1/publish").await.ok();
    assert_eq!((pairs(&event, &round), &round["team_byes"]), ("AC BD E F".to_owned(), &json!([ef])));
    assert_eq!(
        (&round["matches"][0]["tables"], &round["matches"][0]["result"]),
        (&json!([1, 2]), &Value::Null)
    );

    event.finish(&round, 8, 2).await;
    let result = json!({"a": {"score": 2, "points": 2}, "b": {"score": 0, "points": 0}, "winner": "a"});
    assert_eq!(event.round(1).await["matches"][0]["result"], result);
    assert_eq!(team_totals(&event).await, "AB2 EF2 CD0");
    assert_eq!(event.totals().await, "A8 B8 E6 F6 C2 D2");
    let first = event.public().get("/team-standings").await.ok()["rows"][0].clone();
    assert_eq!((&first["team"], &first["tiebreaks"]["game-points"]), (&ab, &json!(16)));
    assert_eq!(event.row("A").await["team"], ab);

    event.post("/adjustments", json!({"player": ab, "points": -3, "reason": "Late"})).await.ok();
    assert_eq!(team_totals(&event).await, "EF2 CD0 AB-1");
}

#[tokio::test]
async fn bad_input_is_refused_by_name() {
    let event = with_teams(by_seats(), "AB CD").await;
    let (ab, cd) = (team(&event, "AB").await["id"].clone(), team(&event, "CD").await["id"].clone());
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| event.id(name));
    event.post("/teams", json!({"name": "Again", "players": [a]})).await.refused(409, "A is already in AB");
    let by_hand = |games: Value| json!({"matches": [{"a": ab, "b": cd, "games": games}]});
    event
        .post("/rounds/1", by_hand(json!([{"a": a, "b": c}, {"a": a, "b": d}])))
        .await
        .refused(422, "A is in two games");
    event
        .post("/rounds/1", by_hand(json!([{"a": a, "b": b}, {"a": c, "b": d}])))
        .await
        .refused(422, "both play for AB");
    event.post("/rounds/1", json!({"games": [{"a": a, "b": c}]})).await.refused(422, "Name their team");
    event.draw(1).await;
    event
        .patch("", json!({"teams": {"size": 3}}))
        .await
        .refused(409, "size of the teams can no longer change");
    event.get(&format!("/players/{ab}")).await.refused(404, "no player");
    event.act(&format!("/players/{ab}/erase")).await.refused(404, "no player");
}

#[tokio::test]
async fn a_level_knockout_match_waits_for_its_winner() {
    let mut settings = by_seats();
    settings["stages"] = json!([{"format": "knockout"}]);
    let event = with_teams(settings, "AB CD").await;
    let round = event.draw(1).await;
    for (game, [a, b]) in items(&round["games"]).iter().zip([[8, 2], [2, 8]]) {
        event
            .post(&format!("/games/{}/reports", game["id"]), json!({"a": {"vp": a}, "b": {"vp": b}}))
            .await
            .ok();
    }
    event.act("/close").await.refused(409, "a knockout match needs a winner");
    let page = event.desk().await.get("/e/trial/desk").await.follow("Go to the match").await;
    page.submit("Name the winner", &[("The winner", "CD")]).await.says("has named CD as its winner");
    event.act("/close").await.ok();
    assert_eq!(team_totals(&event).await, "CD2 AB0");
}

#[tokio::test]
async fn a_team_signs_up_by_its_captain_and_waits_as_one() {
    let event =
        Event::with(json!({"teams": {"size": 2}, "registration": {"open": true, "cap": 1}}), "").await;
    let sign_up = async |team: &str, captain: &str| {
        event.public().post("/team-sign-ups", json!({"name": team, "captain": {"name": captain}})).await.ok()
    };
    let (first, second) = (sign_up("Rooks", "Ada").await, sign_up("Pawns", "Ben").await);
    assert_eq!(team(&event, "Pawns").await["status"], "waiting");

    let own = format!("/teams/{}", first["team"]);
    let as_captain = |captain: &Value| event.with_token(captain["token"].as_str());
    let link = as_captain(&first).get(&own).await.ok()["link"].as_str().unwrap().to_owned();
    assert_eq!(as_captain(&second).get(&own).await.ok().get("link"), None);
    let joined = event.public().post(&format!("/team-links/{link}"), json!({"name": "Cat"})).await.ok();
    assert_eq!((&joined["team"], &team(&event, "Rooks").await["short_by"]), (&first["team"], &json!(0)));
    event.with_token(Some(&link)).get("/me").await.refused(401, "");
    as_captain(&second)
        .post(&format!("/team-links/{link}"), json!({}))
        .await
        .refused(409, "Ben is already in Pawns");

    event.act(&format!("{own}/link")).await.ok();
    event
        .public()
        .post(&format!("/team-links/{link}"), json!({"name": "Dan"}))
        .await
        .refused(404, "has been replaced");
    as_captain(&first).act("/me/team/leave").await.ok();
    assert_eq!(team(&event, "Pawns").await["status"], "active");
}

#[tokio::test]
async fn an_archive_carries_an_event_in_the_middle_of_an_exchange() {
    let event = in_mid_exchange().await;
    let a = team(&event, "ABCG").await["id"].clone();
    let archive = event.get("/archive").await.ok();

    let api = event.server.api();
    api.post("/archives?slug=copy", archive.clone()).await.ok();
    let copy = api.under("/events/copy");
    let again = copy.get("/archive").await.ok();
    assert_eq!(again["rounds"], archive["rounds"]);
    assert_eq!(
        copy.get("/rounds/1").await.ok()["matches"][0]["exchange"]["defenders"],
        json!({"a": 1, "b": 3})
    );

    event.send(reqwest::Method::PUT, "/archive?force=true", archive.to_string()).await.ok();
    assert_eq!(team(&event, "ABCG").await["id"], a);
    let met = event.round(1).await["matches"][0].clone();
    choose(&event, "A", &met, &[1]).await;
    choose(&event, "D", &met, &[2]).await;
    assert_eq!(pairs(&event, &event.round(1).await), "AD BF CE H I J");
}

#[tokio::test]
async fn one_partner_cannot_confirm_the_others_report() {
    let event = with_teams(json!({"doubles": true}), "AB CD").await;
    let met = meet(&event, 1, "AB", "CD").await;
    let game = format!("/games/{}", met["games"][0]);
    let report = json!({"a": {"vp": 7}, "b": {"vp": 3}});
    for partner in ["A", "B"] {
        assert_eq!(
            event.as_player(partner).post(&format!("{game}/reports"), report.clone()).await.ok()["status"],
            "reported"
        );
    }
    event.as_player("B").act(&format!("{game}/agree")).await.refused(409, "no report to agree with");
    assert_eq!(event.as_player("D").act(&format!("{game}/agree")).await.ok()["status"], "confirmed");
    assert_eq!(team_totals(&event).await, "AB (A & B)7 CD (C & D)3");
}

#[tokio::test]
async fn a_singles_event_shows_nothing_of_teams() {
    let event = Event::of("AB").await;
    let round = event.draw(1).await;
    assert_eq!(
        [round.get("matches"), round.get("team_byes"), event.get("").await.ok().get("teams")],
        [None; 3]
    );
    event.get("/team-standings").await.refused(404, "singles event");
    event.post("/teams", json!({"name": "Rooks"})).await.refused(409, "singles event");
    let desk = event.desk().await;
    for path in ["", "/pairings", "/standings", "/desk", "/desk/players", "/desk/rounds/1", "/desk/settings"]
    {
        let html = desk.get(&format!("/e/trial{path}")).await.html.to_lowercase();
        assert!(!html.contains("team") && !html.contains("captain"), "{path}");
    }
}
