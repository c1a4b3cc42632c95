use super::*;

const ROSTER: &str = "Name,Squad,Club,Captain\nAda Quill,Auks,North,\nCy Frost,Cranes,South,non-playing\n\
                      Bo Marsh,auks,North,yes\nDi Vale,Cranes,,\nEd Pike,Cranes,,\nFlo Reed,,,";

/// "Auks: Ada, Bo; led by Bo", for each team.
async fn teams(api: &Api) -> Vec<String> {
    let (players, teams) = (api.get("/players").await.ok(), api.get("/teams").await.ok());
    let name = |id: &Value| {
        let found = items(&players["players"]).iter().find(|player| player["id"] == *id);
        found.map_or("nobody", |player| player["name"].as_str().unwrap())
    };
    let line = |team: &Value| {
        let players: Vec<&str> = items(&team["players"]).iter().map(name).collect();
        format!(
            "{}: {}; led by {}",
            team["name"].as_str().unwrap_or("-"),
            players.join(", "),
            name(&team["captain"])
        )
    };
    items(&teams["teams"]).iter().map(line).collect()
}

/// The export changes nothing in its own event, and gives a fresh one the same teams.
async fn assert_comes_back(event: &Event, settings: &Value, players: u64) -> String {
    let (file, copy) = (event.get("/players.csv").await.text(), another(event, settings).await);
    let again = send(event, "/players/import", &file).await.ok();
    assert_eq!(again["unchanged"], players, "{again}");
    assert_eq!(import(&copy, "/players/import", &file).await, [players, 0, 0]);
    assert_eq!(teams(&copy).await, teams(event).await);
    assert_eq!(copy.get("/players.csv").await.text(), file);
    file
}

#[tokio::test]
async fn a_roster_makes_teams_with_their_captains_and_its_export_comes_back() {
    let settings = teams_of(2, "seats");
    let event = Event::with(settings.clone(), "").await;
    let answer = send(&event, "/players/import", ROSTER).await.ok();
    assert_eq!([&answer["players"][0]["team"], &answer["players"][0]["club"]], ["Auks", "North"]);
    assert_has(answer["warnings"].to_string(), "New teams: Auks and Cranes.");
    assert_has(answer["warnings"].to_string(), "No team is given for Flo Reed.");
    assert_eq!(
        teams(&event).await,
        ["Auks: Ada Quill, Bo Marsh; led by Bo Marsh", "Cranes: Di Vale, Ed Pike; led by Cy Frost"]
    );

    let order = [id(&event, "Ed Pike").await, id(&event, "Di Vale").await];
    event.patch(&format!("/teams/{}", id(&event, "Cranes").await), json!({"players": order})).await.ok();
    let file = assert_comes_back(&event, &settings, 6).await;
    assert_has(&file, "Bye volunteer,Team,Team status,Captain");
    assert_has(&file, "Cy Frost,South,,,,active,no,no,,,no,Cranes,active,non-playing");
    assert_eq!(file.lines().count(), 7);
}

#[tokio::test]
async fn a_new_team_takes_its_status_from_the_file_and_one_that_is_entered_keeps_its_own() {
    let settings = teams_of(2, "seats");
    let event = event_of(&settings, "Name,Team,Team status\nAda,Auks,\nBo,Auks,waiting\nCy,Cranes,").await;
    assert_has(assert_comes_back(&event, &settings, 3).await, "Auks,waiting,");
    let answer = send(&event, "/players/import", "Name,Team,Team status\nCy,Cranes,dropped").await.ok();
    assert_has(answer["warnings"].to_string(), "Cranes stays active, though the file says dropped.");
}

#[tokio::test]
async fn a_player_who_has_a_teams_name_or_a_namesake_is_still_matched() {
    let settings = teams_of(2, "seats");
    let event = event_of(&settings, "Name,Team\nAda,Auks\nAda,Cranes\nBo,Auks\nDi,Cranes").await;
    assert_eq!(import(&event, "/players/import", "Name,Team\nAuks,Auks").await, [1, 0, 0]);
    assert_comes_back(&event, &settings, 5).await;
}

#[tokio::test]
async fn in_a_singles_event_a_team_is_still_a_club() {
    let event = event_of(&json!({}), "Name,Team\nAda,Auks").await;
    let file = event.get("/players.csv").await.text();
    assert_has(&file, "Ada,Auks,");
    assert_lacks(&file, "Team");
    send(&event, "/players/import?columns=name,team", "Ada,Auks").await.refused(422, "cannot hold");
}

#[tokio::test]
async fn pairs_go_by_a_title_or_a_number_and_are_not_made_twice() {
    let settings = json!({"doubles": true});
    let event = event_of(&settings, PAIRS).await;
    let before = teams(&event).await;
    assert_eq!(
        before[..2],
        ["Tin Hats: Ada Quill, Bo Marsh; led by nobody", "-: Cy Frost, Di Vale; led by nobody"]
    );
    assert_eq!(import(&event, "/players/import", PAIRS).await, [0, 0, 8]);
    assert_eq!(teams(&event).await, before);
    assert_has(assert_comes_back(&event, &settings, 8).await, ",no,Cy Frost & Di Vale");
    send(&event, "/players/import", "Name,Pair\nIvy Holt,Tin Hats").await.refused(422, "this one is full");
}

#[tokio::test]
async fn a_roster_that_breaks_a_rule_of_teams_changes_nothing() {
    let event = event_of(&teams_of(2, "seats"), &roster(&[2, 2])).await;
    let before = teams(&event).await;
    let two = "Name,Team,Captain\nAuk a,Auks,yes\nAuk b,Auks,x";
    send(&event, "/players/import", two).await.refused(422, "both marked as captain");
    send(&event, "/players/import", &roster(&[5])).await.refused(422, "Auks is full");
    let moved = "Name,Team\nAuk a,Terns\nAuk b,Terns";
    assert_has(send(&event, "/players/import?dry_run=true", moved).await.text(), "Nobody is left in Auks.");
    event.draw(1).await;
    send(&event, "/players/import", moved).await.refused(422, "has been in a round for Auks");
    assert_eq!(teams(&event).await, before);
}

#[tokio::test]
async fn the_desk_previews_the_teams_of_what_is_pasted() {
    let event = Event::with(teams_of(2, "seats"), "").await;
    let desk = event.desk().await;
    let paste =
        async |rows: &str| desk.get("/e/trial/desk/files").await.submit("Preview", &[("text", rows)]).await;
    let preview = paste(&ROSTER.replace(',', "\t")).await;
    preview.says("Ada Quill team Auks · North").says("Cy Frost non-playing captain of Cranes");
    preview.submit("Save the import", &[]).await.says("6 players added");

    let preview = paste("Ada Quill, <b>Terns</b>\nFlo Reed, <b>Terns</b>").await;
    preview.says("Team: Auks → <b>Terns</b>").says("Team: none → <b>Terns</b>");
    preview.submit("Save the import", &[]).await.says("2 players updated");
    assert_eq!(teams(&event).await[2], "<b>Terns</b>: Ada Quill, Flo Reed; led by nobody");
}
