//! Stages through the API, the pages and paper. Their rules are tested in the domain crate.

mod files;
mod in_browser;
mod knockout;
mod league;

use crate::support::*;

fn cut(size: u32) -> Value {
    json!({"stages": [{"format": "swiss", "rounds": 1}, {"format": "knockout", "size": size}]})
}

/// The Swiss round is over, and the standings are in alphabetical order.
async fn before_the_cut(size: u32) -> Event {
    let event = Event::with(cut(size), "ABCDEF").await;
    event.pair(1, "AF BE CD").await;
    for (name, a, b) in [("A", 9, 1), ("B", 8, 2), ("C", 7, 3)] {
        enter(&event, 1, name, a, b).await.ok();
    }
    event
}

async fn enter(event: &Event, round: u32, name: &str, a: i32, b: i32) -> Answer {
    let path = format!("{}/reports", event.game_path(round, name).await);
    event.post(&path, json!({"a": {"vp": a}, "b": {"vp": b}})).await
}

#[tokio::test]
async fn each_answer_on_the_new_event_page_gives_its_stages() {
    let server = Server::start().await;
    let desk = server.signed_in(ORGANISER).await;
    for (format, stages) in [
        ("swiss", "Swiss"),
        ("cut", "Swiss, Top 4"),
        ("groups", "Groups, Top 4"),
        ("knockout", "Knockout"),
        ("league", "League"),
    ] {
        let typed = [("name", format), ("ruleset", "spearhead"), ("format", format)];
        desk.get("/events/new").await.submit("Create the event", &typed).await.says("Add players");
        let made = server.api().get(&format!("/events/{format}/stages")).await.ok();
        let names: Vec<&str> =
            items(&made["stages"]).iter().map(|stage| stage["name"].as_str().unwrap()).collect();
        assert_eq!(names.join(", "), stages);
    }
    let typed = [("name", "Shed Cup"), ("ruleset", "spearhead"), ("format", "cut"), ("cut", "1")];
    let refused = desk.get("/events/new").await.submit("Create the event", &typed).await;
    assert_eq!(refused.says("from 2 to 256 players").value("name"), "Shed Cup");
}

#[tokio::test]
async fn a_cut_is_added_and_removed_on_the_desk_and_rounds_alone_still_mean_swiss() {
    let event = Event::with(json!({"rounds": 1}), "ABCD").await;
    event.play(1, "AB CD").await;
    let desk = event.desk().await;
    let format = desk.get("/e/trial/desk").await.follow("Add a top cut").await;
    let typed = [("stages[1].format", "knockout"), ("stages[1].size", "2")];
    format.submit("Save the format", &typed).await.says("Draw the top 2");

    let longer = event.patch("", json!({"rounds": 2})).await.ok();
    assert_eq!((&longer["stages"][0]["rounds"], &longer["stages"][1]["size"]), (&json!(2), &json!(2)));
    let format = desk.get("/e/trial/desk/format").await;
    format.submit("Save the format", &[("stages[1].format", "none")]).await.says("Draw round 2");
    assert_eq!(items(&event.get("").await.ok()["stages"]).len(), 1);
}

#[tokio::test]
async fn bad_input_is_refused_and_changes_nothing() {
    let event = before_the_cut(4).await;
    event.draw(2).await;
    let before = event.get("/archive").await.ok();
    event.patch("", cut(1)).await.refused(422, "from 2 to 256 players, and not 1");
    event.patch("", cut(2)).await.refused(409, "has been drawn");
    event.patch("", json!({"stages": [{"format": "ladder"}]})).await.refused(422, "ladder");
    enter(&event, 2, "A", 5, 5).await.refused(422, "winner");
    event.get("/standings?stage=3").await.refused(404, "no stage 3");
    event
        .post("/play-by", json!({"rounds": [{"number": 1, "play_by": "2027-03-06"}]}))
        .await
        .refused(422, "league");
    assert_eq!(event.get("/archive").await.ok(), before);
}

#[tokio::test]
async fn groups_are_changed_in_their_draft_and_have_tables_on_screen_and_on_paper() {
    let mut event = Event::with(json!({"stages": [{"format": "round-robin", "groups": 2}]}), "").await;
    for (name, seeding) in ["A", "B", "C", "D", "E", "F"].into_iter().zip(1..) {
        event.add(json!({"name": name, "seeding": seeding})).await;
    }
    event.draft(1).await;
    let (draft, player) = (event.desk().await.get("/e/trial/desk/rounds/1").await, event.id("D").to_string());
    let moved = draft.submit("Move them", &[("regroup.player", &player), ("regroup.group", "2")]).await;
    assert_eq!(moved.all(".groups li"), ["A", "E", "B", "C", "D", "F"]);
    moved.submit("Publish round 1", &[]).await;
    event.finish(&event.round(1).await, 8, 2).await;

    let page = event.server.visitor().get("/e/trial/standings").await;
    assert_eq!(page.all("h2"), ["Group A", "Group B", "Results"]);
    assert_eq!(page.all(".standings td.place"), ["1", "2", "=1", "=1", "=3", "=3"]);
    for path in ["/standings.pdf", "/grid.pdf"] {
        assert_has(event.public().get(path).await.pdf(), "Group B");
    }
}

#[tokio::test]
async fn the_way_that_swiss_is_paired_is_chosen_on_the_desk() {
    let event = Event::of("AB").await;
    let format = event.desk().await.get("/e/trial/desk/format").await;
    format.submit("Save the format", &[("stages[0].pair_by", "win-path")]).await.says("The format is saved.");
    assert_eq!(event.get("").await.ok()["stages"][0]["pair_by"], "win-path");
}
