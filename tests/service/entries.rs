use crate::support::*;

async fn sign_up(event: &Event, name: &str, armies: Value) -> Value {
    event.public().post("/players", json!({"name": name, "armies": armies})).await.ok()
}

async fn statuses(event: &Event) -> String {
    let players = event.get("/players").await.ok();
    items(&players["players"])
        .iter()
        .map(|player| &player["status"].as_str().unwrap()[..3])
        .collect::<Vec<_>>()
        .join(" ")
}

#[tokio::test]
async fn the_events_page_shows_the_organisers_text_made_safe() {
    let event = Event::of("A").await;
    let about = "# Welcome\n**Bring dice** <script>x</script> [map](https://example.org/map) [bad](JavaScript:alert(1)) ![i](data:x)";
    let typed =
        [("about", about), ("venue", "The Old Drill Hall"), ("timetable", "09:00 Doors\r\n09:30 Round 1")];
    event.desk().await.get("/e/trial/desk/settings/page").await.submit("Save the settings", &typed).await;
    let page = event.server.visitor().get("/e/trial").await;
    page.says("The Old Drill Hall").says("<script>x</script>");
    for markup in ["<strong>Bring dice</strong>", "href=\"https://example.org/map\"", "09:00 Doors<br"] {
        assert_has(&page.html, markup);
    }
    for markup in ["<script>x", "JavaScript:", "data:x"] {
        assert_lacks(&page.html, markup);
    }
}

#[tokio::test]
async fn names_are_in_one_order_on_screen_and_on_paper() {
    let mut event = Event::of("Z").await;
    let sorted = ["Łukasz", "Luz", "Øystein", "Pip"];
    for name in sorted.iter().rev() {
        event.add(json!({"name": name})).await;
    }
    let screen = event.desk().await.get("/e/trial/desk/check-in").await.all(".list .name");
    assert_eq!(screen, [&sorted[..], &["Z"]].concat());
    let paper = event.get("/check-in.pdf").await.pdf();
    assert!(sorted.map(|name| paper.find(name).unwrap()).is_sorted(), "{paper}");
}

#[tokio::test]
async fn registration_waits_for_its_opening_time() {
    let event =
        Event::with(json!({"registration": {"open": true, "opens_at": "2999-01-01T09:00"}}), "").await;
    event.server.visitor().get("/e/trial").await.says("Opens on 1 January 2999, 09:00");
    event.public().post("/players", json!({"name": "Early"})).await.refused(403, "not open");
    event.patch("", json!({"registration": {"opens_at": "2020-01-01T09:00"}})).await.ok();
    sign_up(&event, "On time", json!([])).await;
}

#[tokio::test]
async fn the_waiting_list_moves_up_in_order_within_each_sides_cap() {
    let event = Event::with(
        json!({"ruleset": "spearhead", "registration": {"open": true, "cap": 3, "side_cap": 2}}),
        "",
    )
    .await;
    let mut entered = Vec::new();
    for (nation, name) in
        ["german", "german", "italian", "british", "soviet", "american"].into_iter().zip('A'..)
    {
        entered.push(sign_up(&event, &name.to_string(), json!([{"nation": nation}])).await);
    }
    assert_eq!(statuses(&event).await, "act act wai act wai wai");
    event.server.visitor().get("/e/trial").await.says("The event is full").says("Waiting list");
    assert_eq!(items(&event.get("/standings").await.ok()["rows"]).len(), 3);

    let british = event.server.visitor();
    british
        .get(&format!("/p/{}", entered[3]["token"].as_str().unwrap()))
        .await
        .submit("Withdraw", &[])
        .await
        .says("You have left");
    assert_eq!(statuses(&event).await, "act act wai wit act wai", "the Axis is still full");
    event.patch("", json!({"registration": {"cap": null, "side_cap": null}})).await.ok();
    assert_eq!(statuses(&event).await, "act act act wit act act");
}

#[tokio::test]
async fn absentees_are_settled_before_the_draw() {
    let event = Event::of("ABC").await;
    event.as_player("A").act("/me/check-in").await.refused(409, "cannot check yourself in");
    let door = event.desk().await.get("/e/trial/desk/check-in").await.submit("Open check-in", &[]).await;
    event.phone("A").await.get("/e/trial/me").await.submit("Check in", &[]).await.says("You are checked in");
    let door = door.submit("Here: B", &[]).await.submit("Paid: B", &[]).await;
    assert_eq!(event.get("/players").await.ok()["players"][1]["paid"], true);
    assert_lacks(event.public().get("/players").await.text(), "paid");

    event.act("/rounds/1").await.refused(409, "Not checked in: C.");
    door.follow("Now").await.says("Check the players in");
    door.submit("They are absent", &[]).await.says("Draw round 1");
    assert_eq!(
        (pairs(&event, &event.draw(1).await).as_str(), event.totals().await.as_str()),
        ("AB", "A0 B0")
    );
}

#[tokio::test]
async fn closing_check_in_can_take_everyone_to_be_here() {
    let event = Event::of("ABC").await;
    event.patch("", json!({"check_in": true})).await.ok();
    let settled = event.post("/check-in/close", json!({"assume_present": true})).await.ok();
    assert!(items(&settled["players"]).iter().all(|player| player["checked_in"] == true));
    assert_eq!(statuses(&event).await, "act act act");
}

#[tokio::test]
async fn a_player_drops_between_rounds_and_keeps_their_place() {
    let event = Event::of("AB").await;
    let round = event.pair(1, "AB").await;
    let page = event.phone("A").await.get("/e/trial/me").await;
    page.submit("Drop out", &[]).await.says("Report its result first");
    event.finish(&round, 8, 2).await;
    page.submit("Drop out", &[]).await.says("You have left");
    assert_eq!(
        (&event.row("A").await["status"], &event.row("A").await["place"]),
        (&json!("dropped"), &json!(1))
    );
    event
        .patch(&format!("/players/{}", event.id("A")), json!({"status": "withdrawn"}))
        .await
        .refused(409, "keeps a place");
}

#[tokio::test]
async fn an_earlier_events_settings_can_be_copied() {
    let settings = json!({"ruleset": "spearhead", "rounds": 6, "venue": "Drill Hall", "lists_due_at": "2027-01-01T09:00"});
    let event = Event::with(settings, "A").await;
    event.patch("/tables/2", json!({"name": "Bocage"})).await.ok();
    event.patch("/rounds/3/scenario", json!({"scenario": "pre-rolled"})).await.ok();
    let lists = json!({"required": true, "revealed": true, "overrides": {"limits": {"aircraft": 2}}});
    event.patch("/list-settings", lists).await.ok();
    event
        .desk()
        .await
        .get("/events/new")
        .await
        .submit("Create the copy", &[("copy_of", "Trial"), ("copy.name", "Again")])
        .await;

    let copy = event.server.api().under("/events/again");
    let read = copy.get("").await.ok();
    assert_eq!(
        json!([read["ruleset"], read["rounds"], read["venue"], read["lists_due_at"]]),
        json!(["spearhead", 6, "Drill Hall", null])
    );
    assert_ne!(read["pairing"]["seed"], 1);
    assert_eq!(copy.get("/tables").await.ok()["tables"][0]["name"], "Bocage");
    assert_eq!(copy.get("/rounds/3/scenario").await.ok()["scenario"], "pre-rolled");
    assert_eq!(copy.get("/players").await.ok()["players"], json!([]));
    let lists = copy.get("/list-settings").await.ok();
    assert_eq!(
        json!([lists["required"], lists["revealed"], lists["overrides"]["limits"]["aircraft"]]),
        json!([true, false, 2])
    );

    let stranger = event.server.api().with_token(Some(&event.server.add_organiser("stranger@example.org")));
    stranger
        .post("/events", json!({"slug": "mine", "name": "Mine", "copy_of": "trial"}))
        .await
        .refused(403, "organisers");
}

#[tokio::test]
async fn erasing_a_player_leaves_the_results_whole_and_their_details_nowhere() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    event
        .edit_player("A", json!({"name": "Wilhelmina", "club": "Wombats", "email": "wilma@example.org"}))
        .await;
    event
        .desk()
        .await
        .get(&format!("/e/trial/desk/players/{}", event.id("A")))
        .await
        .submit("Remove their personal details", &[])
        .await;
    assert_eq!(event.totals().await, "Player 18 B2");
    event.as_player("A").get("/me").await.refused(401, "revoked");

    let database = connect(&event.server.database_url).await;
    for table in database
        .query("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'", &[])
        .await
        .unwrap()
    {
        let search = format!(
            "SELECT FROM {} AS row WHERE row::text ~* 'wilhelmina|wombats|wilma'",
            table.get::<_, &str>(0)
        );
        assert!(database.query(&search, &[]).await.unwrap().is_empty(), "{search}");
    }
}
