use super::*;

#[tokio::test]
async fn the_scoring_form_gives_back_every_games_rules_unchanged() {
    let server = Server::start().await;
    let (api, desk) = (server.api(), server.signed_in(ORGANISER).await);
    let period = |id: &str| match id {
        "spearhead" => json!({"year": 1944, "theatre": "western-europe"}),
        "modern-spearhead" => json!({"year": 1985, "theatre": "europe"}),
        _ => Value::Null,
    };
    for id in adjutant_domain::rulesets::built_in().iter().map(|pack| pack.id()) {
        let made = api
            .post("/events", json!({"slug": id, "name": id, "ruleset": id, "period": period(id)}))
            .await
            .ok();
        for (page, button) in [("/scoring", "Save the scoring"), ("/factions", "Save the list")] {
            desk.get(&format!("/e/{id}/desk/settings{page}")).await.submit(button, &[]).await.says("saved");
        }
        let after = api.get(&format!("/events/{id}")).await.ok();
        for field in ["scoring", "army_size", "version"] {
            assert_eq!(after[field], made[field], "{id}");
        }
    }
}

#[tokio::test]
async fn a_trial_saves_nothing_and_a_faulty_rule_keeps_what_was_typed() {
    let event = match_day().await;
    let page = event.desk().await.get(SCORING).await;
    let trial = [("win", "30"), ("a-trial", "2"), ("b-trial", "1"), ("counter-counter-1-a-trial", "4")];
    let page = page.submit("Try it", &trial).await;
    assert_eq!(page.says("The first player wins.").all("#trial-result .sum dd"), ["34", "0"]);
    assert_eq!(event.get("").await.ok()["scoring"]["points"]["win"], 2);

    let page =
        page.submit("Save the scoring", &[("bonus-2.kind", "bands"), ("bonus-2.bands", "lots 1")]).await;
    assert_eq!(
        (page.status, page.value("win"), page.value("bonus-2.bands")),
        (422, "30".into(), "lots 1".into())
    );
    page.submit("Save the scoring", &[("bonus-2.bands", "3 5")]).await.says("The scoring is saved");
    enter(&event, "A", played([3, 0], [1, 0])).await.ok();
    assert_eq!(event.row("A").await["points"], 36);
}

#[tokio::test]
async fn an_unlisted_faction_is_kept_flagged_and_then_put_right() {
    let mut event = Event::with(json!({"ruleset": "warhammer-40000"}), "").await;
    event.add(json!({"name": "A", "armies": [{"nation": "Tau"}]})).await;
    let file = "Name,Faction\nB,T'au Empire\nC,Space Fish";
    event.send(Method::POST, "/players/import", file).await.ok();
    let desk = event.desk().await;
    desk.get("/e/trial/desk").await.says("Space Fish");

    let page = desk.get("/e/trial/desk/settings/factions").await;
    page.submit("Save the list", &[("Space Fish", "It means T’au Empire")]).await.says("now follow the list");
    let players = event.get("/players").await.ok()["players"].take();
    let mut nations: Vec<&Value> =
        items(&players).iter().map(|player| &player["armies"][0]["nation"]).collect();
    nations.dedup();
    assert_eq!((items(&players).len(), nations.len()), (3, 1));
    assert_lacks(desk.get("/e/trial/desk").await.text, "Space Fish");
}

#[tokio::test]
async fn an_events_rules_become_a_game_and_a_pack_that_another_organiser_can_use() {
    let event = match_day().await;
    let desk = event.desk().await;
    let factions = desk.get("/e/trial/desk/settings/factions").await;
    factions.submit("Save the list", &[("Add more", "Teddy Bears")]).await;
    let (settings, name) = (desk.get("/e/trial/desk/settings/game").await, [("game_name", "Club Bowl")]);
    let pack = settings.submit("Download it as a pack", &name).await.html;
    for _ in 0..2 {
        settings.submit("Save it as my game", &name).await.says("Club Bowl is among your games");
    }

    let other = event.server.api().with_token(Some(&event.server.add_organiser("other@example.org")));
    other.send(Method::POST, "/rulesets", pack).await.ok();
    for (api, slug) in [(event.server.api(), "own"), (other, "shared")] {
        let made =
            api.post("/events", json!({"slug": slug, "name": slug, "ruleset": "club-bowl"})).await.ok();
        assert_eq!(made["scoring"], event.get("").await.ok()["scoring"]);
        assert_has(api.get(&format!("/events/{slug}/factions")).await.text(), "Teddy Bears");
    }
}

#[tokio::test]
async fn a_new_event_takes_its_games_own_version_of_a_preset_and_a_new_game_brings_its_rules() {
    let server = Server::start().await;
    let page = server.signed_in(ORGANISER).await.get("/events/new").await;
    page.submit("Create the event", &[("name", "Grim"), ("ruleset", "Warhammer 40,000"), ("preset", "20-0")])
        .await;
    let scoring = server.api().get("/events/grim").await.ok()["scoring"].take();
    assert_eq!([&scoring["draw_within"], &scoring["bye"]["points"]], [5, 15]);

    let event = Event::on(server, json!({"ruleset": "flames-of-war"}), "").await;
    let changed = event.patch("", json!({"ruleset": "blood-bowl"})).await.ok();
    assert_eq!(
        (&changed["scoring"]["score"]["name"], &changed["army_size"]),
        (&json!("Touchdowns"), &json!(1_150_000))
    );
}

#[tokio::test]
async fn a_built_in_game_is_hidden_only_by_a_changed_pack_and_only_after_asking() {
    let event = match_day().await;
    let (api, desk) = (event.server.api(), event.desk().await);
    let settings = desk.get("/e/trial/desk/settings/game").await;
    settings.submit("Save it as my game", &[("game_name", "Blood Bowl")]).await.says("takes its place");
    api.send(Method::POST, "/rulesets", desk.get("/rulesets/blood-bowl/pack.toml").await.html).await.ok();
    assert_eq!(api.get("/rulesets/blood-bowl").await.ok()["built_in"], true);
    assert!(
        connect(&event.server.database_url).await.query("SELECT FROM packs", &[]).await.unwrap().is_empty()
    );
}

#[tokio::test]
async fn going_back_from_a_question_keeps_the_form_and_a_tick_needs_no_threshold() {
    let event = match_day().await;
    enter(&event, "A", played([2, 1], [3, 0])).await.ok();
    let typed = [("win", "9"), ("counter-1.tick", "true"), ("bonus-1.kind", "condition")];
    let asked = event.desk().await.get(SCORING).await.submit("Save the scoring", &typed).await;
    let back = asked.says("Are you sure?").submit("Go back", &[]).await;
    assert_eq!(
        (back.says("+1 for casualties").value("win").as_str(), event.totals().await.as_str()),
        ("9", "A5 C0 D0 B0")
    );
    back.submit("Save the scoring", &[]).await.submit("Go ahead", &[]).await;
    assert_eq!(event.row("A").await["points"], 10);
}
