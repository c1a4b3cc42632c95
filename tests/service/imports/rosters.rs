use reqwest::Method;

use super::{import, new_event, players, sample};
use crate::support::*;

async fn dry_run(api: &Api, query: &str, file: impl Into<reqwest::Body>) -> Value {
    api.send(Method::POST, &format!("/players/import?dry_run=true{query}"), file).await.ok()
}

/// "Ada Pike/North Guard/Dwarf, Bo Reed".
fn summary(answer: &Value) -> String {
    let describe = |player: &Value| {
        let parts = [&player["name"], &player["club"], &player["armies"][0]["nation"]];
        parts.into_iter().filter_map(Value::as_str).collect::<Vec<_>>().join("/")
    };
    items(&answer["players"]).iter().map(describe).collect::<Vec<_>>().join(", ")
}

async fn paste(event: &Event, rows: &str) -> Page {
    event.desk().await.get("/e/trial/desk/players").await.submit("Add them all", &[("Names", rows)]).await
}

#[tokio::test]
async fn rosters_from_other_programs_give_their_players() {
    let event = Event::of("").await;
    let visible = "Ada Pike/North Guard, Cy Marsh/North Guard";
    for (name, expected, warning) in [
        ("roster-bye-row.csv", "Ada Pike, Bo Reed, Cy Marsh", "Row 5 stands for the bye"),
        (
            "roster-team-number.csv",
            "Ada Pike/North Guard, Bo Reed/North Guard, Cy Marsh/South Watch, Di Frost/South Watch",
            "team_name",
        ),
        ("roster-trade-mark.csv", "Ada Pike/Lantern™ Society", "not Unicode"),
        ("roster-two-surnames.csv", "Inés Robledo Cano, Tomás Vidal Soto, Inés Arnau Prieto", "Column A"),
        ("roster-club-city-race.csv", "Ada Pike/North Guard/Dwarf, Bo Reed/South Watch/Orc", ""),
        ("roster-double-spaces.csv", "Pike Ada/North Guard, Reed Bo/South Watch", ""),
        ("roster-unknown-headings.csv", "Ada Pike, Bo Reed, Cy Marsh", "taken for a title or headings"),
        ("roster-ticket-report.csv", "Ada Pike, Cy Marsh", "Bo Reed is not coming"),
        ("hidden-row.xlsx", visible, "Hidden rows were left out: 3."),
        ("hidden-row.xls", visible, "Hidden rows were left out: 3."),
        ("hidden-row.ods", visible, "Hidden rows were left out: 3."),
    ] {
        let answer = dry_run(&event, "", sample(name)).await;
        assert_eq!(summary(&answer), expected, "{name}");
        assert_eq!(items(&answer["warnings"]).is_empty(), warning.is_empty(), "{name}: {answer}");
        assert_has(answer["warnings"].to_string(), warning);
    }
}

#[tokio::test]
async fn someone_who_has_cancelled_their_ticket_is_withdrawn() {
    let mut event = Event::of("").await;
    event.add(json!({"name": "Bo Reed", "email": "bo@example.org"})).await;
    assert_eq!(import(&event, "/players/import", sample("roster-ticket-report.csv")).await, [2, 1, 0]);
    assert_eq!(players(&event, "status").await, ["withdrawn", "active", "active"]);
}

#[tokio::test]
async fn the_organiser_says_which_row_has_the_headings_and_what_each_column_holds() {
    let event = Event::of("").await;
    let rows = "Who they are,Where from\nAda Pike,North Guard";
    assert_eq!(
        summary(&dry_run(&event, "&heading_row=1&columns=name,club", rows).await),
        "Ada Pike/North Guard"
    );
    assert_eq!(summary(&dry_run(&event, "&heading_row=0", "Name\nAda").await), "Name, Ada");
    for (query, cause) in [
        ("columns=name", "has 2 columns, but 1"),
        ("columns=name,name", "More than one column"),
        ("columns=name,colour", "Choose one of: ignored, name"),
        ("heading_row=9&columns=name,club", "no players"),
        ("heading_row=first", "whole number"),
    ] {
        event.send(Method::POST, &format!("/players/import?{query}"), rows).await.refused(422, cause);
    }

    let preview = paste(&event, rows).await;
    let preview = preview.says("2 players to add").submit("Save the import", &[("Headings", "Row 1")]).await;
    preview.says("have changed since").submit("Save the import", &[]).await.says("1 player added");
    assert_eq!(players(&event, "club").await, ["North Guard"]);
}

#[tokio::test]
async fn an_unknown_nation_or_side_can_be_mapped() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let rows = "Name,Nation,Side\nAda,Canadian,\nBo,German,Reds\nCy,Martian,\nDi,canadian,";
    event.send(Method::POST, "/players/import", rows).await.refused(422, "?sides=");
    let as_typed = dry_run(&event, "&sides=Reds:allied", rows).await;
    assert_has(summary(&as_typed), "Cy/Martian");
    assert_has(as_typed["warnings"].to_string(), "kept as typed");
    let answer = dry_run(&event, "&nations=Canadian:british,Martian:&sides=Reds:allied", rows).await;
    assert_eq!(summary(&answer), "Ada/british, Bo/german, Cy, Di/british");
    assert_eq!(answer["players"][1]["armies"][0]["side"], "allied");

    let asked =
        paste(&event, rows).await.submit("Preview again", &[("The nation \"Canadian\"", "British")]).await;
    let rest = [("The nation \"Martian\"", "Leave it blank"), ("The side \"Reds\"", "Axis")];
    let preview = asked.says("Row 3").submit("Preview again", &rest).await;
    preview.submit("Save the import", &[]).await.says("4 players added");
    assert_eq!(summary(&event.get("/players").await.ok()), "Ada/british, Bo/german, Cy, Di/british");
}

#[tokio::test]
async fn a_pasted_list_changes_no_player_without_a_preview() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    event
        .add(json!({"name": "Peter Jones", "email": "jones@example.org", "armies": [{"nation": "german"}]}))
        .await;
    let before = event.get("/players.csv").await.text();
    let renamed = paste(&event, "Name,Email\nTommy Jones,jones@example.org").await;
    renamed.says("\"Peter Jones\" will be renamed \"Tommy Jones\"").says("Name: Peter Jones → Tommy Jones");
    paste(&event, "Name,Email\nPeter Jones,other@example.org").await.says("will change from");
    paste(&event, "Name,Army\nPeter Jones,British").await.says("Army: German → British");
    paste(&event, "PETER JONES").await.says("Nothing has been saved");
    assert_eq!(event.get("/players.csv").await.text(), before);

    renamed.submit("Save the import", &[]).await.says("1 player updated");
    assert_eq!(players(&event, "name").await, ["Tommy Jones"]);
}

#[tokio::test]
async fn players_are_matched_by_email_and_then_by_name() {
    let mut event = Event::of("").await;
    event.add(json!({"name": "Ada", "email": "a@example.org"})).await;
    event.add(json!({"name": "Zoé Weiß"})).await;
    for (rows, expected) in [
        ("ZOÉ  WEISS,z@example.org\nAda Pike,A@example.org\nBo,", [1, 2, 0]),
        ("Ada,new@example.org", [0, 1, 0]),
        ("Ada,other@example.org\nAda,a@example.org", [1, 0, 1]),
    ] {
        assert_eq!(
            import(&event, "/players/import?dry_run=true", format!("Name,Email\n{rows}")).await,
            expected
        );
    }
    event.add(json!({"name": "Ada"})).await;
    for rows in ["Name\nAda", "Name\nAda\nAda", "Name\nZoé Weiß\nZoé Weiß"] {
        event.send(Method::POST, "/players/import", rows).await.refused(422, "unclear who is meant");
    }
}

#[tokio::test]
async fn a_name_that_is_much_like_another_gets_a_hint() {
    let mut event = Event::of("A").await;
    event.add(json!({"name": "José García"})).await;
    paste(&event, "Jose Garcia").await.says("\"Jose Garcia\" is much like \"José García\"");
    paste(&event, "Ada Pike\nPike Ada").await.says("\"Pike Ada\" is much like \"Ada Pike\"");
    let game = "Round,A,B,Score\n1,A,Jose Garcia,7-2";
    event.send(Method::POST, "/games/import", game).await.refused(422, "is much like \"José García\"");
    assert_eq!(players(&event, "name").await.len(), 2);
}

#[tokio::test]
async fn another_events_roster_leaves_its_ticks_behind() {
    let event = Event::of("").await;
    let last = new_event(&event.server, "last-year").await;
    last.post("/players", json!({"name": "Ada", "club": "North", "paid": true, "status": "dropped"}))
        .await
        .ok();
    let file = last.get("/players.csv").await.bytes;
    assert_has(dry_run(&event, "", file.clone()).await["warnings"].to_string(), "new players as paid: Ada");
    assert_has(dry_run(&event, "&keep_ticks=false", file.clone()).await["warnings"].to_string(), "unpaid");

    let files = event.desk().await.get("/e/trial/desk/files").await;
    let preview = files.upload("Preview", &[], "file", "players.csv", &file).await;
    preview.submit("Preview again", &[("keep_ticks", "true")]).await.says("North · dropped · paid");
    preview.submit("Save the import", &[]).await.says("1 player added");
    assert_has(event.get("/players.csv").await.text(), "Ada,North,,,,active,no,no,");
}

#[tokio::test]
async fn an_ignored_column_of_an_export_clears_nothing() {
    let mut event = Event::of("").await;
    event.add(json!({"name": "Ada", "club": "North", "paid": true})).await;
    let path = format!("/players/import?columns=name{}", ",ignored".repeat(10));
    assert_eq!(import(&event, &path, event.get("/players.csv").await.bytes).await, [0, 0, 1]);
}

#[tokio::test]
async fn an_import_that_moves_the_waiting_list_says_so() {
    let mut event = Event::with(json!({"registration": {"cap": 2}}), "AB").await;
    event.add(json!({"name": "Cy", "status": "waiting"})).await;
    paste(&event, "Name,Status\nCy,active").await.says("Cy moves off the waiting list");
    let preview = paste(&event, "Name,Status\nA,withdrawn").await;
    preview.says("goes to the waiting list, which has Cy").submit("Save the import", &[]).await;
    assert_eq!(players(&event, "status").await, ["withdrawn", "active", "active"]);
}

#[tokio::test]
async fn a_pack_is_decoded_as_a_table_is() {
    let server = Server::start().await;
    let page = server.signed_in(ORGANISER).await.get("/rulesets").await;
    let pack = b"format = 1\nid = \"lantern\"\nname = \"Lantern\x99 Wars\"\n";
    page.upload("Upload the pack", &[], "pack", "pack.toml", pack)
        .await
        .says("Lantern™ Wars")
        .says("not Unicode");
}
