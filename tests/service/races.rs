//! Each race runs through two processes, so that only the database's lock can settle it.

use futures_util::future::join_all;

use crate::support::*;

fn second_process(event: &Event) -> (Server, Api) {
    let server = event.server.another();
    let api = server.api().under("/events/trial");
    (server, api)
}

#[tokio::test]
async fn draws_at_once_make_one_round() {
    let event = Event::of("ABCDEF").await;
    let (_server, other) = second_process(&event);
    let answers = join_all([&*event, &other, &*event, &other].map(|api| api.act("/rounds/1"))).await;
    let mut statuses: Vec<u16> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409]);
    assert_eq!(items(&other.get("/rounds/1").await.ok()["games"]).len(), 3);
}

#[tokio::test]
async fn reports_at_once_make_one_result_and_the_organisers_stands() {
    let event = Event::of("ABCDEFGHIJKL").await;
    let (_server, other) = second_process(&event);
    let round = event.pair(1, "AB CD EF GH IJ KL").await;
    let (event, other) = (&event, &other);
    join_all(items(&round["games"]).iter().map(|game| async move {
        let path = format!("/games/{}/reports", game["id"]);
        let (a, b) = (
            event.as_player(event.name(&game["a"])),
            other.with_token(Some(event.token(event.name(&game["b"])))),
        );
        let (agreed, ruled) =
            (json!({"a": {"vp": 9}, "b": {"vp": 0}}), json!({"a": {"vp": 4}, "b": {"vp": 3}}));
        let (a, b, staff) =
            tokio::join!(a.post(&path, agreed.clone()), b.post(&path, agreed), other.post(&path, ruled));
        assert!([a.status, b.status].iter().all(|status| [200, 409].contains(status)));
        staff.ok();
    }))
    .await;
    assert_eq!(event.totals().await, "A4 C4 E4 G4 I4 K4 B3 D3 F3 H3 J3 L3");
}

#[tokio::test]
async fn both_players_at_once_confirm_the_game() {
    let event = Event::of("AB").await;
    let (_server, other) = second_process(&event);
    event.pair(1, "AB").await;
    let (path, scores) =
        (format!("{}/reports", event.game_path(1, "A").await), json!({"a": {"vp": 9}, "b": {"vp": 1}}));
    let phones = [event.as_player("A"), other.with_token(Some(event.token("B")))];
    join_all(phones.iter().map(|phone| phone.post(&path, scores.clone()))).await;
    assert_eq!(event.totals().await, "A9 B1");
}

#[tokio::test]
async fn one_email_enters_once() {
    let event = Event::of("").await;
    let (_server, other) = second_process(&event);
    let entries = [&*event, &other, &*event, &other]
        .map(|api| api.post("/players", json!({"name": "A", "email": "a@example.org"})));
    assert_eq!(join_all(entries).await.iter().filter(|answer| answer.status == 409).count(), 3);
}

#[tokio::test]
async fn a_draft_that_was_drawn_again_is_not_published_unseen() {
    let event = Event::of("ABCD").await;
    event.draft(1).await;
    let seen = event.desk().await.get("/e/trial/desk/rounds/1").await;
    event.delete("/rounds/1").await.ok();
    event.draft(1).await;
    seen.submit("Publish round 1", &[]).await.says("has changed");
    assert_eq!(event.round(1).await["status"], "draft");
}

#[tokio::test]
async fn the_schema_itself_refuses_a_player_in_a_round_twice() {
    let mut event = Event::of("ABCDE").await;
    event.pair(1, "AB CD E").await;
    let late = event.add(json!({"name": "F"})).await["id"].clone();
    let database = connect(&event.server.database_url).await;
    for intruder in [event.id("A"), event.id("B"), event.id("E")] {
        let moved = format!("UPDATE games SET b = {intruder}, army_b = NULL WHERE b = {}", event.id("D"));
        let added = format!(
            "INSERT INTO games (event_id, round, table_number, a, b, same_side, origin, pinned) \
             SELECT event_id, 1, 3, {late}, {intruder}, false, origin, false FROM games LIMIT 1"
        );
        for sql in [moved, added] {
            let error = database.batch_execute(&sql).await.unwrap_err();
            assert_has(error.as_db_error().unwrap().message(), "twice");
        }
    }
}

#[tokio::test]
async fn two_owners_who_demote_each_other_at_once_leave_one() {
    let event = Event::of("").await;
    let (_server, other) = second_process(&event);
    let olga = other.with_token(Some(&event.server.add_organiser("olga@example.org")));
    event.post("/staff", json!({"email": "olga@example.org", "role": "owner"})).await.ok();
    tokio::join!(
        event.post("/staff", json!({"email": "olga@example.org", "role": "umpire"})),
        olga.post("/staff", json!({"email": ORGANISER, "role": "umpire"})),
    );
    let staff = event.get("/staff").await.ok();
    assert_eq!(items(&staff["staff"]).iter().filter(|member| member["role"] == "owner").count(), 1);
}
