use super::*;

#[tokio::test]
async fn an_error_blocks_approval_until_it_is_waived_and_an_edit_needs_a_new_one() {
    let event = spearhead().await;
    let (own, desk) = hands(&event, "A").await;
    own.act("/submit").await.refused(409, "no list to submit");
    let list = submit(&own, army(30)).await;
    let error = list["priced"]["findings"][0]["id"].as_str().unwrap();
    assert_eq!((&list["status"], error), (&json!("submitted"), "over-budget/attack-list"));

    own.post("/approve", json!({"submission": 1})).await.refused(403, "organiser");
    desk.post("/approve", json!({"submission": 1})).await.refused(422, "Waive each error");
    let approved =
        desk.post("/approve", json!({"submission": 1, "waivers": {error: "A handicap"}})).await.ok();
    assert_eq!(approved["submissions"][0]["reviews"][0]["checker"], ORGANISER);
    assert_lacks(own.get("").await.text(), ORGANISER);

    assert_eq!(save(&own, army(10)).await["status"], "approved", "a draft changes nothing");
    assert_eq!(
        desk.get("").await.ok()["content"]["spearhead"]["lists"][1]["formations"][1]["stands"][0]["count"],
        30
    );
    assert_eq!(own.act("/submit").await.ok()["status"], "submitted");
    assert_has(desk.get("").await.ok()["changes"].to_string(), "Panther");
    desk.post("/approve", json!({"submission": 1})).await.refused(409, "latest is version 2");
    assert_eq!(desk.get("?show=1").await.ok()["priced"]["findings"][0]["code"], "over-budget");
}

#[tokio::test]
async fn after_the_deadline_only_staff_write_a_list_unless_they_reopen_it() {
    let event = spearhead().await;
    let (own, desk) = hands(&event, "A").await;
    // Two hours ago in Auckland is still hours ahead on a UTC clock.
    let due = |hours| {
        let time = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(hours);
        let time = time.in_tz("Pacific/Auckland").unwrap().strftime("%Y-%m-%dT%H:%M").to_string();
        json!({"time_zone": "Pacific/Auckland", "lists_due_at": time})
    };
    event.patch("", due(2)).await.ok();
    save(&own, army(10)).await;
    event.patch("", due(-2)).await.ok();
    own.act("/submit").await.refused(409, "deadline");
    event.as_player("A").post("/me/armies", json!({"nation": "british"})).await.refused(409, "deadline");
    let path = format!("/e/trial{}", list_of(&event, "A").await);
    event
        .phone("A")
        .await
        .get(&format!("{path}/build"))
        .await
        .says("The deadline was")
        .says("(Pacific/Auckland)");

    event.desk().await.get(&path).await.submit("Reopen it for the player", &[]).await.says("once more");
    own.act("/submit").await.ok();
    own.send(Method::PUT, "/draft", json!({"content": army(9)}).to_string()).await.refused(409, "deadline");
    assert_eq!(submit(&desk, army(9)).await["submissions"][1]["by"], "staff");
}

#[tokio::test]
async fn clean_lists_may_approve_themselves_and_a_new_budget_requeues_them() {
    let (event, desk) = (spearhead().await, "/e/trial/desk/lists");
    let laptop = event.desk().await;
    laptop.get(desk).await.says("does not ask for lists");
    assert_eq!(event.as_player("A").get("/me/lists").await.ok()["lists"], json!([]));
    let settings = laptop.get(desk).await.follow("List settings").await;
    let settings = settings.submit("Save the list settings", &[("approve_clean_lists", "true")]).await;
    assert_eq!(submit(&hands(&event, "A").await.0, army(10)).await["status"], "approved");
    assert_eq!(submit(&hands(&event, "C").await.0, army(30)).await["status"], "submitted");
    laptop
        .get(desk)
        .await
        .says("B, C and D have an army with no approved list")
        .says("Waiting for a checker 1");

    let refused = settings.submit("Save the list settings", &[("Attack", "lots")]).await;
    assert_eq!(refused.says("“lots” will not do").value("budget-attack"), "lots");
    refused.submit("Save the list settings", &[("Attack", "100")]).await.says("saved");
    let queue = laptop.get(desk).await;
    let list = queue.says("Waiting for a checker 2").follow("A").await;
    list.submit("Waive and approve", &[("Reason to waive", "It came first")])
        .await
        .says("The list of A is approved. C German");
    laptop.get(desk).await.says("Waiting for a checker 1");
    settings.submit("Save the list settings", &[]).await.says("has changed since");
}

#[tokio::test]
async fn a_run_of_saves_is_one_entry_in_the_history_and_a_stale_one_is_refused() {
    let event = spearhead().await;
    let (own, _) = hands(&event, "A").await;
    let first = save(&own, army(1)).await;
    for panthers in 2..5 {
        save(&own, army(panthers)).await;
    }
    let stale = json!({"content": army(9), "version": first["version"]});
    own.send(Method::PUT, "/draft", stale.to_string()).await.refused(409, "has changed");
    assert_eq!(event.get("/history").await.text().matches("Edited the German list of A").count(), 1);
    assert_eq!(own.delete("/draft").await.ok()["status"], "missing");
}

#[tokio::test]
async fn a_player_adds_an_army_for_the_other_side_and_takes_only_approved_options() {
    let event = spearhead().await;
    let lists = event.phone("B").await.get("/e/trial/lists").await;
    lists.submit("Add the army", &[("Nation", "American")]).await.says("an army for that side");
    let added = lists.submit("Add the army", &[("Nation", "Italian")]).await;
    let path = added.says("needs a list of its own").path.replace("/e/trial", "");
    let (own, desk) = (event.as_player("B").under(&path), event.under(&path));

    submit(&own, army(10)).await;
    assert_eq!(
        event.as_player("B").get("/me").await.ok()["armies"][1]["nation"],
        "german",
        "it follows its list"
    );
    assert_eq!(own.get("/reinforcements?base=defend").await.ok()["reinforcements"], Value::Null);
    desk.post("/approve", json!({"submission": 1})).await.ok();
    assert_eq!(
        own.get("/reinforcements?base=defend").await.ok()["reinforcements"][0]["title"],
        "Option A “Guns”"
    );
    assert_eq!(own.get("/reinforcements?base=attack").await.ok()["reinforcements"], json!([]));

    event.pair(1, "AB CD").await;
    save(&hands(&event, "D").await.0, army(10)).await;
    hands(&event, "D").await.0.act("/submit").await.refused(409, "play has begun");
}

#[tokio::test]
async fn an_army_is_checked_outside_any_event() {
    let api = Server::start().await;
    let (public, period) = (api.api().public(), json!({"year": 1944, "theatre": "western-europe"}));
    let body = json!({"period": period, "army": army(30)["spearhead"]});
    let checked = public.post("/rulesets/spearhead/check", body.clone()).await.ok();
    assert_eq!(
        (&checked["lists"][1]["budget"], &checked["findings"][0]["code"]),
        (&json!("650"), &json!("over-budget"))
    );
    public.post("/rulesets/spearhead/check", json!({"army": body["army"]})).await.refused(422, "period");
    public.post("/rulesets/generic/check", body.clone()).await.refused(422, "no list rules");
    public.post("/rulesets/chess/check", body).await.refused(404, "no such ruleset");
}

#[tokio::test]
async fn the_demo_has_lists_in_each_state() {
    let folder = scratch_folder();
    let demo = Server::launch(adjutant().arg("--data-dir").arg(folder.path()).arg("demo"), folder);
    let desk = demo.visitor();
    desk.get("/demo/organiser").await;
    let queue = desk.get("/e/operation-teacup/desk/lists").await;
    let mut states = queue.all("main .badge");
    states.sort();
    states.dedup();
    assert_eq!(states, ["Approved", "Changes requested", "Draft", "No list", "Submitted"]);
    queue.follow("Dmitri Samovarov").await.says("Waived");
}

#[tokio::test]
async fn the_sealed_reinforcement_is_one_of_the_players_own_approved_options() {
    let event = spearhead().await;
    for name in ["A", "C"] {
        let (player, checker) = hands(&event, name).await;
        submit(&player, army(10)).await;
        checker.post("/approve", json!({"submission": 1})).await.ok();
    }
    event
        .patch("/rounds/1/scenario", json!({"scenario": {"fixed": "hasty-attack"}, "terrain": {}}))
        .await
        .ok();
    event.pair(1, "AC").await;
    let game = event.game_path(1, "A").await;
    let attacks_first =
        event.get(&format!("{game}/set-up")).await.ok()["situation"]["roles"][0] == "attacker";
    let (attacker, defender) = if attacks_first { ("A", "C") } else { ("C", "A") };
    let mut page = event.phone(defender).await.get(&format!("/e/trial{game}")).await;
    page.says(&format!("You face: German, {DIVISION}."));
    while page.all("button[name=option]").is_empty() {
        page = page.submit(&page.all("section.accent button")[0], &[]).await;
    }

    // The guns go with the Defend list only.
    let offered = page.all("button[name=option]");
    assert!(offered.len() == 2 && offered[1].contains("Guns"), "{offered:?}");
    let others = event.phone(attacker).await.get(&format!("/e/trial{game}")).await;
    assert_eq!(others.all("button[name=option]").len(), 1);
    event
        .as_player(attacker)
        .post(&format!("{game}/set-up"), json!({"do": "seal", "option": "a"}))
        .await
        .refused(422, "not open to you");

    page.submit(&offered[1], &[]).await.says("Sealed by").says("Guns");
    assert_lacks(event.phone(attacker).await.get(&format!("/e/trial{game}")).await.html, "Guns");
}

#[tokio::test]
async fn round_one_warns_of_unapproved_lists_and_can_still_be_published() {
    let event = spearhead().await;
    let (player, checker) = hands(&event, "A").await;
    submit(&player, army(10)).await;
    checker.post("/approve", json!({"submission": 1})).await.ok();
    event.desk().await.get("/e/trial/desk").await.says("B, C and D");
    assert_has(event.draft(1).await["warnings"].to_string(), "B, C and D");
    assert_has(event.get("/check-in.pdf").await.pdf(), "No list");
    event.act("/rounds/1/publish").await.ok();
}

#[tokio::test]
async fn the_check_in_sheet_shows_the_list_that_is_furthest_from_approval() {
    let event = spearhead().await;
    submit(&hands(&event, "A").await.0, army(10)).await;
    assert_eq!(event.get("/check-in.pdf").await.pdf().matches("No list").count(), 3);
    event.as_player("A").post("/me/armies", json!({"nation": "british"})).await.ok();
    assert_eq!(event.get("/check-in.pdf").await.pdf().matches("No list").count(), 4);
}

#[tokio::test]
async fn the_desk_counts_lists_to_check_and_stops_chasing_those_it_never_asked_for() {
    let event = spearhead().await;
    submit(&hands(&event, "A").await.0, army(10)).await;
    let (laptop, now) = (event.desk().await, "/e/trial/desk");
    laptop.get(now).await.says("There is 1 list to check").says("no approved list");

    event.pair(1, "AB CD").await;
    assert_lacks(&laptop.get(now).await.says("There is 1 list to check").text, "no approved list");
    let settings = laptop.get("/e/trial/desk/lists/settings").await;
    settings.submit("Save the list settings", &[("required", "true")]).await;
    laptop.get(now).await.says("A, B, C and D have an army with no approved list");
}
