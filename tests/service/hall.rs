use crate::support::*;

#[tokio::test]
async fn a_phone_hears_only_its_own_game_from_any_process_and_a_stop_ends_its_stream() {
    let event = Event::of("ABCD").await;
    event.pair(1, "AB CD").await;
    let mut other = event.server.another();
    assert!(
        Stream::open(&other.origin, "own=true&seen=1", event.token("A")).await.changed().await,
        "it catches up"
    );

    let mut own = Stream::open(&other.origin, "own=true", event.token("A")).await;
    let scores = json!({"a": {"vp": 7}, "b": {"vp": 2}});
    event
        .as_player("B")
        .post(&format!("{}/reports", event.game_path(1, "A").await), scores.clone())
        .await
        .ok();
    assert!(own.changed().await);

    let mut elsewhere = Stream::open(&event.server.origin, "own=true", event.token("C")).await;
    let mut desk = Stream::open(&event.server.origin, "", &event.server.token).await;
    event.as_player("A").post(&format!("{}/reports", event.game_path(1, "A").await), scores).await.ok();
    assert!(desk.changed().await);
    let Event { mut server, .. } = event;
    assert!(
        server.stop(nix::sys::signal::Signal::SIGTERM).success()
            && other.stop(nix::sys::signal::Signal::SIGINT).success()
    );
    assert!(!elsewhere.changed().await, "table 2 was told nothing before the stream ended");
}

#[tokio::test]
async fn printing_warns_of_links_that_no_phone_can_open() {
    let event = Event::of("AB").await;
    event.draw(1).await;
    for file in ["links.pdf", "wall.pdf", "signs.pdf", "rounds/1/cards.pdf"] {
        assert_has(event.get(&format!("/{file}")).await.pdf(), "Let phones in");
    }
    event
        .desk()
        .await
        .get("/e/trial/desk/hall")
        .await
        .says("No phone can reach Adjutant")
        .says("hotspot")
        .says("firewall");
}

#[tokio::test]
async fn after_a_change_of_address_one_wall_code_and_the_short_codes_are_enough() {
    let day_one = Server::start_with(&["--public-url", "http://first.example"]).await;
    let event = Event::on(day_one, json!({}), "AB").await;
    let slips = event.get("/links.pdf").await.pdf();
    let code =
        event.get(&format!("/players/{}", event.id("B"))).await.ok()["code"].as_str().unwrap().to_owned();
    assert_has(&slips, &code);
    assert_has(&slips, "first.example");
    assert_lacks(&slips, "Let phones in");

    let day_two =
        Server::on(&event.server.database_url, &["--public-url", "http://second.example", "--behind-proxy"]);
    let desk = day_two.signed_in(ORGANISER).await;
    let hall = desk.get("/e/trial/desk").await.says("lead to http://first.example").follow("Fix this").await;
    hall.says("Scan this with your own phone");
    desk.get("/e/trial/wall.pdf").await;
    assert_lacks(desk.get("/e/trial/desk").await.text, "first.example");

    let phone = day_two.visitor();
    let form =
        phone.load(phone.http.get(phone.url("/e/trial/join")).header("X-Forwarded-For", "192.0.2.7")).await;
    desk.get("/e/trial/desk/hall").await.says("A phone got through");
    assert_eq!(
        form.submit("Sign in", &[("code", &code.to_lowercase().replace('-', " "))]).await.all("h1"),
        ["B"]
    );
}

#[tokio::test]
async fn guessing_at_a_short_code_is_limited() {
    let event = Event::of("AB").await;
    let code = async |name| {
        event.get(&format!("/players/{}", event.id(name))).await.ok()["code"].as_str().unwrap().to_owned()
    };
    let form = event.server.visitor().get("/e/trial/join").await;
    for _ in 0..10 {
        assert_eq!(form.submit("Sign in", &[("code", "1-AAAAAA")]).await.status, 422);
    }
    assert_eq!(form.submit("Sign in", &[("code", &code("A").await)]).await.status, 429);
    assert_eq!(form.submit("Sign in", &[("code", &code("B").await)]).await.path, "/e/trial/me");
    event.phone("A").await.get("/e/trial/me").await.says("You are entered");
}

#[tokio::test]
async fn every_document_of_the_day_reads_back() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let names = ["Petrić", "Παππάς", "Иванов", "山田"];
    for name in names {
        event.add(json!({"name": name})).await;
    }
    event.patch("/tables/2", json!({"name": "Bocage"})).await.ok();
    event.finish(&event.draw(1).await, 8, 2).await;
    let of_round = ["pairings", "slips", "cards", "pack"].map(|file| format!("rounds/1/{file}"));
    for file in of_round.iter().map(String::as_str).chain(["standings", "crosstable", "links", "check-in"]) {
        let text = event.get(&format!("/{file}.pdf")).await.pdf();
        names.iter().for_each(|name| assert_has(&text, name));
    }
    assert_has(event.get("/signs.pdf").await.pdf(), "Bocage");
    assert_has(event.get("/wall.pdf").await.pdf(), "/e/trial/join");
    assert_lacks(event.desk().await.get("/e/trial/desk").await.text, "cannot be printed");
    for public in ["cards", "slips", "pack"] {
        assert_lacks(event.get(&format!("/rounds/1/{public}.pdf")).await.pdf(), event.token("山田"));
    }
}

#[tokio::test]
async fn a_desk_a_projector_and_two_phones_keep_up_without_reloading() {
    let event = Event::with(json!({"rounds": 1}), "ABCD").await;
    let browser = Browser::start().await;
    let link = |name| format!("{}/p/{}", event.server.origin, event.token(name));
    let (a, b) = (browser.phone(&link("A")).await, browser.phone(&link("B")).await);
    let projector = browser.laptop(&format!("{}/e/trial/projector", event.server.origin)).await;
    let desk = browser.signed_in(&event.server, "/e/trial/desk/check-in").await;
    projector.sees("Welcome").await.read("window.neverReloaded = true").await;

    desk.press("Open check-in").await;
    a.press("Check in").await;
    desk.sees("3 still to come").await.press("They are all here").await.press("Pair by hand").await;
    for (one, other) in [("A ·", "B ·"), ("C ·", "D ·")] {
        desk.fill("Player", one).await.fill("Opponent", other).await.press("Pair them").await;
    }
    desk.press("Publish round 1").await;
    a.sees("against B").await;
    projector.sees("Round 1: find your table").await;

    b.fill("A", "9").await;
    desk.fill("Minutes", "90").await.press("Start the clock").await.press("Pause").await;
    projector.sees("1:29:").await.sees("paused").await;
    desk.press("Announcements")
        .await
        .fill("For the projector and every phone", "Lunch is served")
        .await
        .press("Announce")
        .await
        .press("Now")
        .await;
    projector.sees("Lunch is served").await;
    b.sees("Lunch is served").await.fill("B", "4").await.press("Report the result").await;

    desk.sees("B says 9–4").await;
    a.sees("9 to you, 4 to B").await.press("Agree").await;
    desk.sees("1 of 2 tables without a result").await;
    b.sees("Lost 4–9").await;
    event
        .post(&format!("{}/reports", event.game_path(1, "A").await), json!({"a": {"vp": 3}, "b": {"vp": 4}}))
        .await
        .ok();
    b.sees("Won 4–3").await;

    projector.read("document.body.click()").await;
    projector.sees("Tables without a result").await.read("document.body.click()").await;
    projector.sees("Standings during round 1").await;
    assert_eq!(projector.read("window.neverReloaded").await, true);
}
