//! The cut and the bracket, as the desk, the players and the hall see them.

use super::*;

#[tokio::test]
async fn the_desk_says_who_is_in_who_is_level_and_who_has_left() {
    let event = before_the_cut(2).await;
    enter(&event, 1, "C", 8, 2).await.ok();
    let desk = event.desk().await;
    desk.get("/e/trial/desk").await.says("level on every tiebreak at the line").says("is next in line");
    event.edit_player("A", json!({"status": "dropped"})).await;
    let page = desk.get("/e/trial/desk").await;
    let mut names = page.says("Passed over, because they have left: A.").all(".seeds a");
    names.sort();
    assert_eq!(names, ["B", "C"]);

    page.submit("Draw the top 2", &[]).await;
    assert_eq!(event.public().get("/stages").await.ok()["stages"][1]["entrants"], Value::Null);
    event.server.visitor().get("/e/trial/bracket").await.says("will appear here");
    event.public().get("/bracket.pdf").await.refused(404, "bracket");
    desk.get("/e/trial/desk/history").await.says("assed over");
}

#[tokio::test]
async fn players_are_told_their_seed_and_next_opponent_or_their_place() {
    let event = before_the_cut(4).await;
    event.draw(2).await;
    let outlook =
        async |name: &str| event.phone(name).await.get("/e/trial/me").await.all("#outlook").remove(0);
    assert_has(outlook("A").await, "You are seed 1. If you win, you meet B or C in the final.");
    assert_has(outlook("E").await, "You are not in the top 4. You finish in place 5.");
    for name in ["A", "B"] {
        enter(&event, 2, name, 2, 8).await.ok();
    }
    assert_has(outlook("D").await, "You meet C in the final.");
    assert_has(outlook("A").await, "You went out in the semi-finals. You finish in place 3.");
    let explained = event.server.visitor().get(&format!("/e/trial/standings/{}", event.id("A"))).await;
    explained.says("Lost in the semi-finals").says("They went on to the top 4 as seed 1.");
}

#[tokio::test]
async fn correcting_the_swiss_says_who_would_have_been_in() {
    let event = before_the_cut(2).await;
    let bracket = event.draw(2).await["games"].take();
    let id = event.game(1, "B").await["id"].take();
    let (path, [a, b]) = (format!("/e/trial/desk/games/{id}"), ["a", "b"].map(|seat| format!("{seat}-{id}")));
    let asked =
        event.desk().await.get(&path).await.submit("Preview the correction", &[(&a, "2"), (&b, "8")]).await;
    asked.says("E would have been in the top 2, in place of B");
    enter(&event, 1, "B", 2, 8).await.ok();
    assert_eq!(event.round(2).await["games"], bracket);
}

#[tokio::test]
async fn seeds_are_held_back_with_the_standings() {
    let event = before_the_cut(4).await;
    event.draw(2).await;
    event.patch("", json!({"standings_held": true})).await.ok();
    let entrants = event.public().get("/stages").await.ok()["stages"][1]["entrants"].take();
    assert!(items(&entrants).iter().all(|entrant| entrant["seed"].is_null()));
    assert_lacks(event.server.visitor().get("/e/trial/bracket").await.html, "Seed ");
    assert_lacks(event.phone("A").await.get("/e/trial/me").await.html, "seed 1");
}

#[tokio::test]
async fn a_bracket_of_any_size_names_everyone_on_the_page_the_projector_and_paper() {
    let server = Server::start().await;
    for (size, byes) in [(4, 0), (7, 1), (13, 3), (50, 14)] {
        let slug = format!("of-{size}");
        let settings =
            json!({"slug": slug, "name": "Cup", "ruleset": "generic", "stages": [{"format": "knockout"}]});
        server.api().post("/events", settings).await.ok();
        let event = server.api().under(&format!("/events/{slug}"));
        let names: Vec<String> = (1..=size).map(|number| format!("Entrant{number:02}")).collect();
        for name in &names {
            event.post("/players", json!({"name": name})).await.ok();
        }
        event.act("/rounds/1").await.ok();
        event.act("/rounds/1/publish").await.ok();

        let paper = event.public().get("/bracket.pdf").await.pdf();
        assert!(names.iter().all(|name| paper.contains(name)) && paper.contains("Final"), "{paper}");
        assert_eq!(paper.matches("Bye").count(), byes);
        for path in ["bracket", "projector"] {
            let shown = server.visitor().get(&format!("/e/{slug}/{path}")).await.all(".bracket .entrant");
            assert!(names.iter().all(|name| shown.contains(name)), "{path} of {size}");
        }
    }
}

#[tokio::test]
async fn a_knockout_has_scenarios_cards_tables_and_a_clock() {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    let event = Event::with(
        json!({"ruleset": "spearhead", "period": period, "stages": [{"format": "knockout"}]}),
        "ABCD",
    )
    .await;
    event.patch("/tables/2", json!({"name": "The Mill"})).await.ok();
    event.patch("/rounds/1/scenario", json!({"scenario": {"fixed": "hasty-attack"}})).await.ok();
    event.draw(1).await;
    event.post("/clock", json!({"do": "start", "minutes": 90})).await.ok();
    let pack = event.get("/rounds/1/pack.pdf").await.pdf();
    for part in ["Semi-finals pairings", "The Mill", "Hasty"] {
        assert_has(&pack, part);
    }
    let page = event.phone("A").await.get("/e/trial/me").await;
    assert_eq!(page.says("Semi-finals").says("Set up the game").all(".clock").len(), 1);
}
