use super::*;

const HEADINGS: &str = "Round,Table,Player A,Player B,Score A,Score B,Winner,Status,Team A,Team B\n";

async fn everything(api: &Api) -> [String; 3] {
    [
        api.get("/games.csv").await.text(),
        api.get("/team-standings.csv").await.text(),
        api.get("/standings.csv").await.text(),
    ]
}

/// The export changes nothing in its own event, and brings a fresh one with the same teams to the same place.
async fn assert_comes_back(event: &Event, settings: &Value) -> String {
    let (before, copy) = (everything(event).await, another(event, settings).await);
    let again = send(event, "/games/import", &before[0]).await.ok();
    assert_eq!([&again["added"], &again["updated"]], [0, 0], "{again}");
    assert_eq!(everything(event).await, before);
    import(&copy, "/players/import", &event.get("/players.csv").await.text()).await;
    import(&copy, "/games/import", &before[0]).await;
    assert_eq!(everything(&copy).await, before);
    before[0].clone()
}

#[tokio::test]
async fn games_forfeits_reserves_and_byes_come_back() {
    let settings = teams_of(3, "seats");
    let event = event_of(&settings, &roster(&[4, 3, 3, 2, 3])).await;
    let round = meet(&event, 1, &[["Auks", "Bitterns"], ["Cranes", "Dunlins"]], &["Egrets"]).await;
    let first = &round["matches"][0];
    make_move(&event, first, json!({"do": "field", "player": id(&event, "Auk d").await, "seat": 2})).await;
    make_move(&event, first, json!({"do": "missing", "player": id(&event, "Bittern a").await})).await;
    event.finish(&event.round(1).await, 8, 2).await;
    event.finish(&event.draw(2).await, 3, 7).await;
    event.draw(3).await;

    let file = assert_comes_back(&event, &settings).await;
    for row in [
        HEADINGS.trim_end(),
        "1,1,,,,,,,Auks,Bitterns",
        "1,2,Auk d,Bittern b,8,2,,played,Auks,Bitterns",
        "1,,Auk a,Bittern a,,,Auk a,forfeit win,Auks,Bitterns",
        "1,,Crane c,,,,,forfeit win,Cranes,",
        "1,,,,,,,bye,Egrets,",
    ] {
        assert_has(&file, row);
    }
    let [_, teams, players] = everything(&event).await;
    assert_has(&teams, "Place,Team,Club,Players,Round 1,");
    assert_has(&teams, r#",Dunlins,,"Dunlin a, Dunlin b",0,"#);
    assert!(players.lines().next().unwrap().ends_with(",Played,Team"), "{players}");
    assert!(players.lines().any(|row| row.contains(",Auk d,") && row.ends_with(",Auks")), "{players}");
}

#[tokio::test]
async fn matches_that_the_captains_have_not_settled_come_back_and_a_file_can_settle_them() {
    let settings = teams_of(5, "captains");
    let event = event_of(&settings, &roster(&[5; 4])).await;
    let round = meet(&event, 1, &[["Auks", "Bitterns"], ["Cranes", "Dunlins"]], &[]).await;
    play_one_exchange(&event, &round["matches"][0], ["Auk a", "Bittern a"]).await;
    let file = assert_comes_back(&event, &settings).await;
    assert_has(&file, "1,6,,,,,,,Cranes,Dunlins");
    assert_eq!(items(&event.round(1).await["games"]).len(), 2);

    let game = |(a, b): (char, char)| format!("1,,Dunlin {b},Crane {a},2,8,,,,\n");
    let games: String = "abcde".chars().zip("edcba".chars()).map(game).collect();
    assert_eq!(import(&event, "/games/import", &format!("{HEADINGS}{games}")).await, [5, 0, 0]);
    assert_eq!(event.round(1).await["matches"][1]["result"]["a"]["score"], 5);
}

#[tokio::test]
async fn groups_and_the_named_winner_of_a_level_knockout_match_come_back() {
    let mut settings = teams_of(2, "random");
    settings["stages"] = json!([{"format": "round-robin"}, {"format": "knockout", "size": 2}]);
    let event = event_of(&settings, &roster(&[2; 3])).await;
    for round in 1..=3 {
        event.finish(&event.draw(round).await, 6 + round as i32, 2).await;
    }
    let last = event.draw(4).await;
    event.finish(&last, 5, 5).await;
    let met = &last["matches"][0];
    make_move(&event, met, json!({"do": "winner", "team": met["b"]})).await;
    let winner = event.get(&format!("/teams/{}", met["b"])).await.ok()["name"].as_str().unwrap().to_owned();
    assert_has(assert_comes_back(&event, &settings).await, &format!("4,1,,,,,{winner},played,"));
}

#[tokio::test]
async fn a_league_of_teams_comes_back() {
    let mut settings = teams_of(2, "seats");
    settings["stages"] = json!([{"format": "league"}]);
    let event = event_of(&settings, &roster(&[2, 2, 2, 1])).await;
    event.finish(&event.draw(1).await, 8, 2).await;
    assert_has(assert_comes_back(&event, &settings).await, "forfeit win");
}

#[tokio::test]
async fn the_forfeits_of_players_who_have_left_come_back() {
    let settings = teams_of(3, "seats");
    let event = event_of(&settings, &roster(&[3, 3]).replace("Bitterns", "Bye")).await;
    let round = meet(&event, 1, &[["Auks", "Bye"]], &[]).await;
    event.finish(&json!({"games": [round["games"][1]]}), 2, 8).await;
    make_move(&event, &round["matches"][0], json!({"do": "missing", "player": id(&event, "Auk c").await}))
        .await;
    for player in ["Bittern a", "Bittern c"] {
        event
            .patch(&format!("/players/{}", id(&event, player).await), json!({"status": "dropped"}))
            .await
            .ok();
    }
    let file = assert_comes_back(&event, &settings).await;
    for row in [
        "1,1,,,,,,open,Auks,Bye",
        "1,,Auk a,Bittern a,,,Auk a,retired,",
        "1,,Bittern c,Auk c,,,Bittern c,forfeit win,",
    ] {
        assert_has(&file, row);
    }
}

#[tokio::test]
async fn a_team_that_has_dropped_comes_back_with_its_results() {
    let settings = teams_of(2, "seats");
    let event = event_of(&settings, &roster(&[3, 2, 2, 2])).await;
    let round = meet(&event, 1, &[["Auks", "Bitterns"], ["Cranes", "Dunlins"]], &[]).await;
    event.finish(&round, 8, 2).await;
    event.patch(&format!("/teams/{}", id(&event, "Auks").await), json!({"status": "dropped"})).await.ok();
    event.finish(&event.draw(2).await, 3, 7).await;
    assert_comes_back(&event, &settings).await;
}

#[tokio::test]
async fn a_bye_stays_with_the_players_who_had_it() {
    let settings = teams_of(2, "seats");
    let event = event_of(&settings, &roster(&[2, 2, 3])).await;
    event.finish(&meet(&event, 1, &[["Auks", "Bitterns"]], &["Cranes"]).await, 8, 2).await;
    event
        .patch(&format!("/players/{}", id(&event, "Crane a").await), json!({"status": "dropped"}))
        .await
        .ok();
    assert_has(assert_comes_back(&event, &settings).await, "1,,Crane a,,,,,bye,Cranes,");
    for (rows, cause) in [
        ("1,,Crane a,,,,,absent,,", "who have “Bye” in this round"),
        ("1,,Crane a,,,,,bye,,\n1,,Crane b,,,,,bye,,\n1,,Crane c,,,,,bye,,", "Cranes field 2 players"),
    ] {
        send(&event, "/games/import", &format!("{HEADINGS}{rows}")).await.refused(422, cause);
    }
}

#[tokio::test]
async fn namesakes_are_told_apart_by_their_teams() {
    let settings = teams_of(2, "seats");
    let event = event_of(&settings, "Name,Team\nBo,Auks\nAda,Cranes\nAda,Auks\nAda,Cranes").await;
    event.finish(&event.draw(1).await, 8, 2).await;
    send(&event, "/games/import", "Round,A,B\n2,Bo,Ada")
        .await
        .refused(422, "Add the columns Team A and Team B");
    let (file, copy) = (event.get("/games.csv").await.text(), another(&event, &settings).await);
    assert_eq!(import(&event, "/games/import", &file).await, [0, 0, 2]);
    import(&copy, "/players/import", &event.get("/players.csv").await.text()).await;
    assert_eq!(import(&copy, "/games/import", &file).await, [2, 0, 0]);
    assert_eq!(copy.get("/games.csv").await.text(), file);
}

#[tokio::test]
async fn rows_that_make_no_match_are_refused_with_their_cause() {
    let event = event_of(&teams_of(2, "seats"), &(roster(&[2; 3]) + "Lone Wolf,,\n")).await;
    let whole = "1,,Auk a,Bittern a,8,2,,,,\n1,,Auk b,Bittern b,8,2,,,,\n";
    for (rows, cause) in [
        ("1,,Auk a,Auk b,8,2,,,,", "both play for Auks"),
        ("1,,Auk a,Bittern a,8,2,,,,", "Auk b and Bittern b have no game"),
        ("1,,Auk a,Bittern a,8,2,,,,\n1,,Auk b,Crane a,8,2,,,,", "Auks meet another team in row 2"),
        ("1,,Auk a,Bittern a,8,2,,,,\n1,,Auk a,Bittern b,8,2,,,,", "Auk a"),
        ("1,,Auk a,Bittern a,8,2,,,Cranes,", "does not play for"),
        ("1,,Auk a,Lone Wolf,8,2,,,,", "Lone Wolf is in no team"),
        ("1,,Auk a,Nemo,8,2,,,,", "import the teams and their players first"),
        ("1,,Auk a,Cranes,8,2,,,,", "a player and a team"),
        ("1,,,,2,0,,,Auks,Bitterns", "follows from its games"),
        ("1,,Crane a,,,,,bye,,", "give one row with the team and no player"),
        (&format!("{whole}1,,,,,,,bye,Auks,"), "already has Auks placed differently"),
    ] {
        send(&event, "/games/import?add_players=true", &format!("{HEADINGS}{rows}"))
            .await
            .refused(422, cause);
    }
    assert_eq!(import(&event, "/games/import", &format!("{HEADINGS}{whole}")).await, [2, 0, 0]);
    for rows in ["1,,Auk a,Bittern b,8,2,,,,", "1,,Auk a,Bittern a,,,A,forfeit win,,"] {
        send(&event, "/games/import", &format!("{HEADINGS}{rows}"))
            .await
            .refused(422, "already have other games");
    }
}

#[tokio::test]
async fn doubles_name_the_pairs_and_come_back() {
    let settings = json!({"doubles": true});
    let event = event_of(&settings, PAIRS).await;
    let rows =
        "Round,Team 1,Team 2,Score\n1,Tin Hats,Di Vale and Cy Frost,8-2\n1,Ed Pike,Gus Thorn & Hal Moss,3-4";
    assert_eq!(import(&event, "/games/import", rows).await, [2, 0, 0]);
    event.draw(2).await;
    let file = assert_comes_back(&event, &settings).await;
    assert_has(&file, "Round,Table,Pair A,Pair B,");
    assert_has(&file, "Tin Hats (Ada Quill & Bo Marsh),Cy Frost & Di Vale,8,2");
    assert_has(event.get("/standings.csv").await.text(), "1,Tin Hats (Ada Quill & Bo Marsh),,Elves & Orcs,");
}
