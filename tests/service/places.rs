//! Finding one's way on the desk, and words that need no terminal.

use std::path::Path;

use crate::layers::files_under;
use crate::support::*;

#[tokio::test]
async fn the_desk_has_six_places_which_hide_what_the_event_does_not_use() {
    let event = Event::of("AB").await;
    let desk = event.desk().await;
    let now = desk.get("/e/trial/desk").await;
    assert_eq!(now.all(".places a"), ["Now", "Players", "Rounds", "Hall", "Results", "Settings"]);
    assert_eq!(now.all(".place-pages a"), ["Next", "Announcements", "Penalties", "History"]);
    assert_eq!(
        now.follow("Players").await.all(".place-pages a"),
        ["Everyone", "Lists", "Check-in", "Messages"]
    );
    assert_eq!(now.follow("Rounds").await.all(".place-pages a"), ["Missions", "Tables and byes"]);

    event.patch("", json!({"fee": {"amount": "10", "currency": "£"}})).await.ok();
    assert_has(now.follow("Players").await.all(".place-pages a").join(" "), "Money");
    let game = event.draw(1).await["games"][0]["id"].to_string();
    for (path, wanted) in [
        ("", "Now Next"),
        ("/history", "Now History"),
        (&format!("/players/{}", event.id("A")), "Players Everyone"),
        ("/players/money", "Players Money"),
        ("/lists/settings", "Players Lists"),
        ("/rounds/1", "Rounds Round 1"),
        (&format!("/games/{game}"), "Rounds"),
        ("/archive", "Results Archive"),
        ("/format", "Settings"),
        ("/settings/draw", "Settings"),
    ] {
        let page = desk.get(&format!("/e/trial/desk{path}")).await;
        assert_eq!(
            page.all(".places [aria-current], .place-pages [aria-current]").join(" "),
            wanted,
            "{path}"
        );
    }
}

#[tokio::test]
async fn the_results_open_on_the_standings() {
    let event = Event::of("AB").await;
    event.draw(1).await;
    event.finish(&event.round(1).await, 7, 3).await;
    let results = event.desk().await.get("/e/trial/desk").await.follow("Results").await;
    assert_eq!(results.all(".place-pages a"), ["Standings", "Prizes", "Files", "Archive"]);
    assert_eq!(results.all(".place-pages [aria-current]"), ["Standings"]);
    let public = event.server.visitor().get("/e/trial/standings").await;
    assert_eq!(results.all(".standings tbody tr").len(), 2);
    assert_eq!(results.all(".standings tbody tr"), public.all(".standings tbody tr"));
}

#[tokio::test]
async fn staff_are_shown_only_pages_that_they_may_open() {
    let event = Event::of("AB").await;
    event.draw(1).await;
    for (role, pages) in [("umpire", vec!["Next", "Announcements"]), ("checker", vec![])] {
        let email = format!("{role}@example.org");
        event.server.add_organiser(&email);
        event.post("/staff", json!({"email": email, "role": role})).await.ok();
        let desk = event.server.signed_in(&email).await.get("/e/trial/desk").await;
        assert_eq!(desk.all(".places a"), ["Now", "Lists", "Hall", "Staff"]);
        assert_eq!(desk.all(".place-pages a"), pages);
        for label in desk.all(".places a, .place-pages a") {
            assert_eq!(desk.follow(&label).await.status, 200, "{label}");
        }
    }
}

#[tokio::test]
async fn each_page_of_the_settings_changes_only_what_it_shows() {
    let settings = json!({
        "ruleset": "spearhead", "rounds": 3, "starts_on": "2127-03-06", "ends_on": "2127-03-07", "time_zone": "Pacific/Auckland",
        "period": {"year": 1944, "theatre": "western-europe"}, "venue": "The shed", "about": "Bring dice", "timetable": "09:00 Doors",
        "unlisted": true, "pairing": {"opposite_sides": false, "club_apart_rounds": 2, "tables": 9, "seed": 7, "first_round": "seeded"},
        "registration": {"open": true, "cap": 20, "side_cap": 10}, "confirmation": "one-player", "paper": "letter",
    });
    let event = Event::with(settings, "AB").await;
    let desk = event.desk().await;
    for (title, field, typed, pointer, wanted) in [
        ("The event’s page", "venue", "The barn", "/venue", json!("The barn")),
        ("The draw", "pairing.tables", "", "/pairing/tables", Value::Null),
        ("Sign-up and deadlines", "registration.cap", "24", "/registration/cap", json!(24)),
        ("Results and paper", "paper", "A4", "/paper", json!("a4")),
        ("Settings", "name", "Renamed", "/name", json!("Renamed")),
    ] {
        let mut expected = event.get("").await.ok();
        let page = desk.get("/e/trial/desk/settings").await.follow(title).await;
        page.submit("Save the settings", &[(field, typed)]).await.says("The settings are saved");
        let found = event.get("").await.ok();
        *expected.pointer_mut(pointer).unwrap() = wanted;
        for count in ["version", "revision"] {
            expected[count] = found[count].clone();
        }
        assert_eq!(found, expected, "{title}");
    }
}

#[test]
fn no_page_or_paper_names_a_flag() {
    let help = run(adjutant().args(["serve", "--help"]), "").unwrap();
    let flags: Vec<&str> = help.split_whitespace().filter(|word| word.starts_with("--")).collect();
    assert!(flags.contains(&"--lan") && flags.contains(&"--data-dir"));
    for folder in
        ["templates", "app/web", "app/print", "app/wording", "app/actions", "app/computer", "domain/src"]
    {
        for file in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            let text = std::fs::read_to_string(&file).unwrap();
            assert_eq!(flags.iter().find(|flag| text.contains(**flag)), None, "{}", file.display());
        }
    }
}

#[tokio::test]
async fn a_figure_has_one_name_on_pages_and_paper_and_the_csv_keeps_its_column() {
    let event = Event::with(json!({"scoring": {"tiebreaks": ["vp"]}}), "AB").await;
    event.draw(1).await;
    event.phone("A").await.get("/e/trial/me").await.says("Victory points");
    event.finish(&event.round(1).await, 7, 3).await;
    let page = event.server.visitor().get("/e/trial/standings").await;
    for shown in [page.text, event.get("/standings.pdf").await.pdf()] {
        assert_has(&shown, "Points");
        assert_has(shown.to_lowercase(), "victory points");
        assert_lacks(shown.to_lowercase(), "raw score");
        assert_lacks(&shown, "Total");
    }
    assert_has(event.get("/standings.csv").await.text(), "Points,Won,Drawn,Lost,Raw score");
}

#[tokio::test]
async fn a_penalty_takes_points_away_with_or_without_a_minus() {
    let event = Event::of("AB").await;
    let page = event.desk().await.get("/e/trial/desk/penalties").await;
    for (button, points, said) in [
        ("Take the points away", "2", "A loses 2 points."),
        ("Take the points away", "-3", "A loses 3 points."),
        ("Give the points", "1", "A gains 1 point."),
    ] {
        page.submit(button, &[("player", "A"), ("points", points), ("reason", "Late")]).await.says(said);
    }
}
