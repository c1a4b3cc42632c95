use adjutant_domain::rulesets::EXAMPLE_PACK;
use reqwest::Method;

use crate::support::*;

/// A is German and B British, in 1944; C and D likewise.
async fn spearhead(letters: &str) -> Event {
    let mut event = Event::with(
        json!({"ruleset": "spearhead", "period": {"year": 1944, "theatre": "western-europe"}}),
        "",
    )
    .await;
    for (name, nation) in letters.chars().zip(["german", "british"].iter().cycle()) {
        event.add(json!({"name": name, "armies": [{"nation": nation}]})).await;
    }
    event
}

async fn set_up(event: &Event, round: u32, player: &str) -> Value {
    event.as_player(player).get(&format!("{}/set-up", event.game_path(round, player).await)).await.ok()
}

/// Takes the first choice and rolls every die until the players must seal.
async fn walk_to_sealing(event: &Event, path: &str) {
    let phone = event.as_player("A");
    loop {
        let next = phone.get(path).await.ok()["next"].clone();
        let step = match &next["ask"] {
            ask if ask.get("seal").is_some() => return,
            ask if ask.get("dice").is_some() => json!({"do": "roll", "step": next["step"]}),
            ask => json!({"do": "choose", "step": next["step"], "choice": ask["choice"]["choices"][0]["id"]}),
        };
        phone.post(path, step).await.ok();
    }
}

#[tokio::test]
async fn nothing_public_shows_a_scenario_before_its_round_is_published() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let page = event.desk().await.get("/e/trial/desk/scenarios/2").await;
    page.submit(
        "Save the mission",
        &[("title", "Secret Bridge"), ("text", "Hold it.\r\nThen leave."), ("finishes_at", "14:30")],
    )
    .await;
    let blank = event.get("/rounds/2/cards.pdf").await.pdf();
    assert_has(&blank, "Secret Bridge");
    assert_has(&blank, "14:30");

    let game = event.draft(2).await["games"][0]["id"].clone();
    let phone = event.phone("A").await;
    let secret = ["cards.pdf", "cards.pdf?blank=true", "cards.pdf?table=1", "pack.pdf", "slips.pdf"]
        .map(|file| format!("/rounds/2/{file}"));
    for path in secret.iter().map(String::as_str).chain([
        "/rounds/2/scenario",
        &format!("/games/{game}"),
        &format!("/games/{game}/set-up"),
    ]) {
        assert_eq!(event.as_player("A").get(path).await.status, 404, "{path}");
        assert_eq!(phone.get(&format!("/e/trial{path}")).await.status, 404, "{path}");
    }
    for path in ["", "/me", "/pairings", "/statistics", "/projector"] {
        assert_lacks(phone.get(&format!("/e/trial{path}")).await.html, "Secret Bridge");
    }
    event.act("/rounds/2/publish").await.ok();
    phone.get("/e/trial/me").await.follow("The mission").await.says("Secret Bridge").says("Then leave.");
}

#[tokio::test]
async fn a_fixed_scenario_shares_attacking_out() {
    let event = spearhead("ABCDEFGH").await;
    for round in 1..=2 {
        event
            .patch(&format!("/rounds/{round}/scenario"), json!({"scenario": {"fixed": "hasty-attack"}}))
            .await
            .ok();
    }
    event.play(1, "AB CD EF GH").await;
    let (mut attackers, mut defenders) = (Vec::new(), Vec::new());
    for [a, b] in [["A", "B"], ["C", "D"], ["E", "F"], ["G", "H"]] {
        let a_attacked = set_up(&event, 1, a).await["situation"]["roles"][0] == "attacker";
        attackers.push(if a_attacked { a } else { b });
        defenders.push(if a_attacked { b } else { a });
    }
    defenders.rotate_left(1);
    let layout: Vec<String> =
        attackers.iter().zip(&defenders).map(|(one, other)| format!("{one}{other}")).collect();
    event.pair(2, &layout.join(" ")).await;
    for earlier_attacker in attackers {
        assert_eq!(
            set_up(&event, 2, earlier_attacker).await["situation"]["roles"],
            json!(["defender", "attacker"])
        );
    }
}

#[tokio::test]
async fn pre_rolled_dice_use_the_overrides_and_outlast_a_change_of_seed() {
    let event = spearhead("AB").await;
    let desk = event.desk().await;
    desk.get("/e/trial/desk/scenarios")
        .await
        .submit("Save the modifier", &[("nation", "German"), ("modifier", "3")])
        .await
        .says("+3");
    desk.get(&format!("/e/trial/desk/players/{}", event.id("B")))
        .await
        .submit("Save", &[("modifier-1", "-3")])
        .await
        .says("is saved");
    desk.get("/e/trial/desk/scenarios/1")
        .await
        .submit("Save the scenario", &[("scenario", "Pre-rolled")])
        .await;
    event.pair(1, "AB").await;

    let before = set_up(&event, 1, "A").await;
    assert_has(before["log"].to_string(), "+ 3");
    assert_has(before["log"].to_string(), "− 3");
    assert_has(event.public().get("/rounds/1/cards.pdf").await.pdf(), "+ 3");
    event.patch("", json!({"pairing": {"seed": 99}})).await.ok();
    assert_eq!(set_up(&event, 1, "A").await, before);
    assert_lacks(event.get("/history").await.ok()["entries"][0]["changes"].to_string(), "99");
}

#[tokio::test]
async fn a_sealed_choice_stays_secret_until_a_result_is_reported_and_then_fills_in_the_sheet() {
    let event = spearhead("AB").await;
    event
        .patch("/rounds/1/scenario", json!({"scenario": {"fixed": "mutual-encounter"}, "terrain": {}}))
        .await
        .ok();
    event.pair(1, "AB").await;
    let game = event.game_path(1, "A").await;
    let path = format!("{game}/set-up");
    walk_to_sealing(&event, &path).await;
    event.as_player("B").post(&path, json!({"do": "seal", "option": "b"})).await.ok();
    event
        .as_player("A")
        .post(&path, json!({"do": "undo"}))
        .await
        .refused(422, "other player’s sealed choice");

    assert_eq!(set_up(&event, 1, "B").await["reinforcements"]["b"]["id"], "b");
    for onlooker in [event.as_player("A"), event.public(), (*event).clone()] {
        assert_eq!(onlooker.get(&path).await.ok()["reinforcements"], json!({"a": null, "b": null}));
    }
    assert_lacks(event.get("/history").await.text(), "Option B");
    let sheet = event.phone("A").await.get(&format!("/e/trial/me{game}/sheet")).await;
    let added = sheet.submit("Add it up", &[("b.sheet.objectives_held", "2")]).await;
    assert_eq!(
        added.all(".running-total strong"),
        ["0", "4"],
        "the running total must not give the penalty away"
    );

    added.submit("Report this sheet", &[]).await.says("0 to you, 1 to B");
    assert_eq!(set_up(&event, 1, "A").await["reinforcements"]["b"]["id"], "b");
    event.as_player("B").post(&path, json!({"do": "undo"})).await.refused(409, "has been reported");
}

#[tokio::test]
async fn the_sheet_offers_only_what_the_role_allows_and_refuses_the_impossible() {
    let event = spearhead("AB").await;
    event.pair(1, "AB").await;
    let phone = event.phone("A").await;
    let question = phone.get("/e/trial/me").await.follow("Fill in the score sheet").await;
    question.says("What did you play?").says("Hasty Attack (attacker: B)");
    let sheet = phone.get(&format!("{}?situation=hasty-attack.attacker", question.path)).await;
    assert_has(&sheet.html, "a.sheet.breakthrough");
    assert_lacks(&sheet.html, "b.sheet.breakthrough");

    let typed = [
        ("a.sheet.objectives_held", "4"),
        ("a.sheet.breakthrough", "true"),
        ("b.sheet.objectives_held", "2"),
    ];
    let refused = sheet.submit("Report this sheet", &typed).await;
    assert_eq!((refused.status, refused.value("a.sheet.breakthrough")), (422, "true".to_owned()));
    assert_has(refused.all("[role=alert]").remove(0), "5");
    let added = refused.submit("Add it up", &[("b.sheet.objectives_held", "1")]).await;
    added.says("11 counts as 10").submit("Report this sheet", &[]).await;
    event.phone("B").await.get("/e/trial/me").await.says("Hasty Attack").submit("Agree", &[]).await;

    let game = event.game(1, "A").await;
    assert_eq!(
        (&game["result"]["a"], &game["sheet"]["scenario"]),
        (&json!({"vp": 11, "points": 10}), &json!("hasty-attack"))
    );
    let bare = event
        .post(&format!("/games/{}/reports", game["id"]), json!({"a": {"vp": 3}, "b": {"vp": 9}}))
        .await
        .ok();
    assert_eq!(bare.get("sheet"), None, "staff can always enter bare scores");
    event
        .patch("/rounds/1/scenario", json!({"scenario": "own", "title": "Too late"}))
        .await
        .refused(409, "has results");
}

#[tokio::test]
async fn three_objectives_hold_when_the_players_lay_the_terrain() {
    let event = spearhead("AB").await;
    let desk = event.desk().await;
    let typed = [("ground", "The players lay it"), ("objectives", "3")];
    desk.get("/e/trial/desk/scenarios/1").await.submit("Save the scenario", &typed).await;
    let reopened = desk.get("/e/trial/desk/scenarios/1").await;
    assert_eq!((reopened.value("ground"), reopened.value("objectives")), (String::new(), "3".to_owned()));
    let plan = event.get("/rounds/1/scenario").await.ok();
    assert_eq!((&plan["objectives"], &plan["terrain"]), (&json!(3), &Value::Null));

    event.pair(1, "AB").await;
    assert_has(event.public().get("/rounds/1/cards.pdf").await.pdf(), "has set 3 objectives");
    let started = set_up(&event, 1, "A").await;
    assert_eq!(
        (&started["next"]["step"], &started["situation"]["objectives"]),
        (&json!("ground"), &json!(3))
    );
    let archive = event.get("/archive").await.ok();
    event.server.api().post("/archives?slug=copy", archive).await.ok();
    assert_eq!(event.server.api().get("/events/copy/rounds/1/scenario").await.ok()["objectives"], 3);

    let game = event.game_path(1, "A").await;
    let sheet =
        event.phone("A").await.get(&format!("/e/trial/me{game}/sheet?situation=hasty-attack.attacker")).await;
    let held = |a, b| [("a.sheet.objectives_held", a), ("b.sheet.objectives_held", b)];
    let refused = sheet.submit("Report this sheet", &held("3", "2")).await;
    refused
        .says("the table has 3")
        .submit("Report this sheet", &held("2", "1"))
        .await
        .says("4 to you, 2 to B");
}

#[tokio::test]
async fn each_table_can_have_its_own_environment_on_its_card() {
    let event = Event::with(json!({"ruleset": "command-horizon"}), "ABCD").await;
    let environments = event.server.api().get("/rulesets/command-horizon").await.ok()["environments"].clone();
    let [usual, odd] = [0, 4].map(|index| environments[index]["name"].as_str().unwrap());
    let page = event.desk().await.get("/e/trial/desk/scenarios/1").await;
    let saved = page.submit("Save the mission", &[("environment", usual), ("environment-2", odd)]).await;
    saved.follow("Missions").await.says(usual);
    event.draw(1).await;
    assert_has(event.public().get("/rounds/1/cards.pdf?table=2").await.pdf(), odd);
    assert_lacks(event.public().get("/rounds/1/cards.pdf?table=1").await.pdf(), odd);
    event.get("/rounds/1/cards.pdf?table=3").await.refused(404, "no game at table 3");
    assert_has(event.public().get("/reference.pdf").await.pdf(), "Command Horizon");
}

#[tokio::test]
async fn an_uploaded_pack_is_its_organisers_own_and_an_event_keeps_its_copy() {
    let server = Server::start().await;
    let page = server.signed_in(ORGANISER).await.get("/rulesets").await;
    let faulty = format!("colour = 3\n{EXAMPLE_PACK}");
    page.upload("Upload the pack", &[], "pack", "mine.toml", faulty.as_bytes())
        .await
        .says("ine 1")
        .says("colour");
    let as_windows_saves_it: Vec<u8> = format!("\u{feff}{}", EXAMPLE_PACK.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let listed = page.upload("Upload the pack", &[], "pack", "mine.toml", &as_windows_saves_it).await;
    listed.says("Lantern Wars is ready");
    server.api().public().get("/rulesets/lantern-wars").await.refused(404, "unknown");
    server
        .api()
        .send(Method::POST, "/rulesets", EXAMPLE_PACK.replace("\"lantern-wars\"", "\"saga\""))
        .await
        .ok();
    for (api, name) in [(server.api(), "Lantern Wars"), (server.api().public(), "SAGA")] {
        assert_eq!(api.get("/rulesets/saga").await.ok()["name"], name);
    }
    server.api().delete("/rulesets/saga").await.ok();

    let event = Event::on(server, json!({"ruleset": "lantern-wars"}), "AB").await;
    listed.submit("Remove Lantern Wars", &[]).await;
    event.draw(1).await;
    assert_has(event.get("/rounds/1/cards.pdf").await.pdf(), "Lantern Wars");
    event
        .phone("A")
        .await
        .get("/e/trial/me")
        .await
        .follow("Fill in the score sheet")
        .await
        .says("Score sheet");
}

#[tokio::test]
async fn two_phones_go_from_set_up_to_an_agreed_sheet() {
    let event = spearhead("AB").await;
    event.patch("/rounds/1/scenario", json!({"terrain": {}})).await.ok();
    event.pair(1, "AB").await;
    let browser = Browser::start().await;
    let link = |name| format!("{}/p/{}", event.server.origin, event.token(name));
    let (a, b) = (browser.phone(&link("A")).await, browser.phone(&link("B")).await);
    a.press("Set up the game").await;
    b.press("Set up the game").await;

    // The British have +1 in 1944, so 1 against 6 makes B the attacker.
    let dice = a.all(".scores .field > span").await;
    a.fill(&dice[0], "1").await.fill(&dice[1], "6").await.press("Use our own dice").await;
    b.sees("Take back: Situation").await;
    while a.all("button[name=option]").await.is_empty() {
        let next = a.all("section.accent button").await.remove(0);
        a.press(&next).await;
    }
    a.press("Seal: Option A (−1)").await;
    b.sees("Seal: Option A").await.press(&b.all("button[name=option]").await.remove(0)).await;
    assert_lacks(b.text().await, "Sealed by A");
    a.press("Our orders are written").await.sees("Weather").await.press("Roll for us").await;
    if a.text().await.contains("Roll for us") {
        a.press("Roll for us").await;
    }
    b.sees("The game is set up").await.press("Fill in the score sheet").await;

    let held = b.all(".sheet-line > span").await.remove(0);
    let held = held.split(" +2").next().unwrap();
    b.fill_nth(held, 0, "1").await.fill_nth(held, 1, "4").await.sees("× 4 +8").await;
    assert_eq!(b.all(".running-total strong").await, ["2", "8"]);
    a.press("My game").await;
    b.press("Report this sheet").await;
    a.sees("1 to you, 8 to B").await.press("Agree").await;
    b.sees("Won 8–1").await;
}
