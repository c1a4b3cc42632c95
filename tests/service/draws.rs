//! What shapes a draw, through the service. The domain crate proves that a draw is the best one.

use crate::support::*;

fn reasons(round: &Value) -> String {
    items(&round["games"]).iter().map(|game| game["reasons"].to_string()).collect()
}

#[tokio::test]
async fn awarded_byes_come_on_top_of_the_one_that_evens_the_field() {
    let event = Event::of("ABCDE").await;
    let page = event.desk().await.get("/e/trial/desk/planning").await;
    page.submit("Award a bye", &[("miss.player", "A")]).await.says("A has a bye in round 1");
    let draft = event.draft(1).await;
    assert_eq!((items(&draft["games"]).len(), &draft["byes"]), (2, &json!([event.id("A")])));

    event.post("/arrangements", json!({"kind": "bye", "round": 1, "player": event.id("B")})).await.ok();
    assert_has(event.round(1).await["warnings"].to_string(), "B has a bye in round 1, but the draft differs");
    let draft = event.act("/rounds/1/redraw").await.ok();
    assert_eq!((items(&draft["games"]).len(), items(&draft["byes"]).len()), (1, 3));
}

#[tokio::test]
async fn sitting_out_lasts_one_round_and_a_volunteer_takes_the_bye() {
    let event = Event::of("ABCD").await;
    event
        .desk()
        .await
        .get("/e/trial/desk/planning")
        .await
        .submit("Sit out, for no points", &[("miss.player", "A")])
        .await;
    event.edit_player("C", json!({"bye_volunteer": true})).await;
    let first = event.draw(1).await;
    assert_eq!(pairs(&event, &first), "BD C");
    event.finish(&first, 5, 5).await;
    assert_eq!(event.row("A").await["points"], 0);
    assert_has(pairs(&event, &event.draft(2).await), "A");
}

#[tokio::test]
async fn when_opposite_sides_run_out_same_side_games_come_before_rematches() {
    let mut event = Event::with(json!({"ruleset": "spearhead", "rounds": 3}), "").await;
    for (name, nation) in [("A", "german"), ("B", "italian"), ("C", "british"), ("D", "soviet")] {
        event.add(json!({"name": name, "armies": [{"nation": nation}]})).await;
    }
    event.desk().await.get("/e/trial/desk").await.says("same-side");
    for number in 1..=2 {
        let round = event.draw(number).await;
        assert_has(reasons(&round), "Axis");
        event.finish(&round, 8, 2).await;
    }
    let third = event.draft(3).await;
    assert_eq!(pairs(&event, &third), "AB CD");
    assert_has(third["warnings"].to_string(), "same side: both are Axis");
}

#[tokio::test]
async fn a_player_with_two_armies_is_told_which_to_field() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    event.add(json!({"name": "A", "armies": [{"nation": "german"}]})).await;
    event.add(json!({"name": "B", "armies": [{"nation": "german"}, {"nation": "british"}]})).await;
    event.draw(1).await;
    event.phone("B").await.get("/e/trial/me").await.says("You field your British army");
    let only_one = json!({"armies": [{"nation": "german"}]});
    event
        .patch(&format!("/players/{}", event.id("B")), only_one)
        .await
        .refused(409, "fields that army in round 1");
}

#[tokio::test]
async fn sides_can_be_turned_off_so_that_the_top_two_meet() {
    let mut event = Event::with(json!({"rounds": 2, "pairing": {"opposite_sides": true}}), "").await;
    for (name, side) in [("A", "Red"), ("B", "blue"), ("C", "red"), ("D", "Blue")] {
        event.add(json!({"name": name, "armies": [{"side": side}]})).await;
    }
    event.play(1, "AB CD").await;
    assert_eq!(pairs(&event, &event.draft(2).await), "AD BC");
    event
        .desk()
        .await
        .get("/e/trial/desk/rounds/2")
        .await
        .submit("Draw again", &[("opposite_sides", "false")])
        .await;
    assert_eq!(pairs(&event, &event.round(2).await), "AC BD");
}

#[tokio::test]
async fn club_mates_and_named_pairs_are_kept_apart_in_private() {
    let event = Event::of("ABCD").await;
    event.edit_player("A", json!({"club": "North"})).await;
    event.edit_player("B", json!({"club": "north "})).await;
    let page = event.desk().await.get("/e/trial/desk/planning").await;
    page.submit("Keep them apart", &[("apart.player", "A"), ("apart.other_player", "C")])
        .await
        .says("A and C are kept apart");
    let draft = event.draft(1).await;
    assert_eq!(pairs(&event, &draft), "AD BC");
    assert_lacks(reasons(&draft), "club-mates");

    event.post("/rounds/1/edits", json!({"edit": "swap", "a": event.id("C"), "b": event.id("D")})).await.ok();
    assert_has(event.act("/rounds/1/publish").await.text(), "kept apart");
    assert_lacks(event.public().get("/rounds/1").await.text(), "kept apart");
}

#[tokio::test]
async fn a_seeded_first_round_keeps_a_grudge_match() {
    let event = Event::with(json!({"pairing": {"first_round": "seeded"}}), "ABCDEF").await;
    for (name, seeding) in [("A", 1), ("B", 2), ("C", 3), ("D", 4)] {
        event.edit_player(name, json!({"seeding": seeding})).await;
    }
    let page = event.desk().await.get("/e/trial/desk/planning").await;
    page.submit("Fix the game", &[("game.player", "E"), ("game.opponent", "F"), ("game.table", "2")]).await;
    page.submit("Award a bye", &[("miss.player", "E")]).await.says("already arranged");
    assert_eq!(pairs(&event, &event.draft(1).await), "AC BD EF");
    assert_eq!(event.game(1, "E").await["table"], 2);
}

#[tokio::test]
async fn tables_are_named_fixed_and_closed() {
    let event = Event::of("ABCD").await;
    let desk = event.desk().await;
    let page = desk.get("/e/trial/desk/planning").await;
    page.submit("Save the table", &[("number", "1"), ("closed", "true")]).await;
    page.submit("Save the table", &[("number", "5"), ("name", "Bocage"), ("terrain", "Deep hedges")]).await;
    desk.get(&format!("/e/trial/desk/players/{}", event.id("A")))
        .await
        .submit("Save", &[("fixed_table", "5")])
        .await;
    let round = event.draw(1).await;
    assert_eq!([&round["games"][0]["table"], &event.game(1, "A").await["table"]], [2, 5]);
    event.phone("A").await.get("/e/trial/me").await.says("Bocage · Deep hedges");
}

#[tokio::test]
async fn nobody_repeats_a_table_after_a_restart() {
    let event = Event::of("ABCDEFGH").await;
    let first = event.draw(1).await;
    event.finish(&first, 8, 2).await;
    let restarted = Server::on(&event.server.database_url, &[]);
    let second =
        restarted.api().with_token(Some(&event.server.token)).act("/events/trial/rounds/2").await.ok();
    let seats = |round: &Value| -> Vec<Value> {
        items(&round["games"])
            .iter()
            .flat_map(|game| ["a", "b"].map(|seat| json!([game[seat], game["table"]])))
            .collect()
    };
    assert!(seats(&second).iter().all(|seat| !seats(&first).contains(seat) && seat[1].as_u64() <= Some(4)));
}

#[tokio::test]
async fn the_desk_warns_of_too_many_rounds_before_the_first() {
    let event = Event::with(json!({"rounds": 5}), "ABCD").await;
    event.desk().await.get("/e/trial/desk").await.says("rematch");
}

#[tokio::test]
async fn a_draw_takes_as_many_queries_for_a_large_field_as_for_a_small_one() {
    let folder = scratch_folder();
    let in_folder = |arguments: &[&str], input| {
        run(adjutant().args(arguments).arg("--data-dir").arg(folder.path()), input).unwrap()
    };
    let server =
        Server::launch(adjutant().arg("serve").arg("--data-dir").arg(folder.path()), scratch_folder());
    in_folder(&["organiser", "add", ORGANISER], PASSWORD);
    let api = server.api().with_token(Some(&in_folder(&["organiser", "token", ORGANISER], "")));
    let database = connect(&in_folder(&["database-url"], "")).await;
    database.batch_execute("ALTER SYSTEM SET log_statement = 'all'").await.unwrap();
    database.batch_execute("SELECT pg_reload_conf()").await.unwrap();
    // Archives are written in the background, so this counts only the latest draw's own two transactions: the one
    // that loads the event, and the one that saves the round.
    let logged = || {
        let log = std::fs::read_to_string(folder.path().join("postgres/server.log")).unwrap();
        let lines: Vec<&str> = log.lines().filter(|line| line.contains("] LOG:")).collect();
        let saving = lines.iter().rposition(|line| line.contains("INSERT INTO games")).unwrap();
        let loading =
            lines[..saving].iter().rposition(|line| line.contains(r#"FROM "arrangements""#)).unwrap();
        let transaction_around = |at: usize| {
            let backend = format!("[{}]", lines[at].split(['[', ']']).nth(1).unwrap());
            let is_own = |line: &&&str| line.contains(&backend);
            lines[..at].iter().rev().filter(is_own).take_while(|line| !line.contains(": BEGIN")).count()
                + lines[at..].iter().filter(is_own).take_while(|line| !line.ends_with("COMMIT")).count()
        };
        transaction_around(loading) + transaction_around(saving)
    };

    let mut queries = Vec::new();
    for size in [5, 101] {
        api.post("/events", json!({"slug": format!("of-{size}"), "name": "Trial", "ruleset": "generic"}))
            .await
            .ok();
        let event = api.under(&format!("/events/of-{size}"));
        for number in 0..size {
            event.post("/players", json!({"name": format!("Player {number}")})).await.ok();
        }
        event.act("/rounds/1").await.ok();
        queries.push(logged());
    }
    assert!(queries[0] > 10 && queries[0] == queries[1], "{queries:?}");
}
