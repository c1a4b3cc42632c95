mod results;
mod rosters;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use reqwest::Method;

use crate::support::*;

const HEADINGS: &str = "Round,Table,Player A,Player B,Score A,Score B\n";

/// How many rows were added, updated and left unchanged.
async fn import(api: &Api, path: &str, file: impl Into<reqwest::Body>) -> [u64; 3] {
    let answer = api.send(Method::POST, path, file).await.ok();
    ["added", "updated", "unchanged"].map(|count| answer[count].as_u64().unwrap())
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/imports/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

async fn players(api: &Api, field: &str) -> Vec<Value> {
    items(&api.get("/players").await.ok()["players"]).iter().map(|player| player[field].clone()).collect()
}

async fn everything(api: &Api) -> [String; 3] {
    [
        api.get("/players.csv").await.text(),
        api.get("/games.csv").await.text(),
        api.get("/standings.csv").await.text(),
    ]
}

async fn new_event(server: &Server, slug: &str) -> Api {
    server.api().post("/events", json!({"slug": slug, "name": slug, "ruleset": "generic"})).await.ok();
    server.api().under(&format!("/events/{slug}"))
}

#[tokio::test]
async fn a_roster_gives_the_same_players_however_it_was_saved() {
    let event = Event::of("").await;
    let fixture =
        |name| std::fs::read(format!("{}/fixtures/rosters/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert_eq!(import(&event, "/players/import?dry_run=true", fixture("clean.csv")).await, [4, 0, 0]);
    event.send(Method::POST, "/players/import?dry_run=yes", "Ada").await.refused(422, "`dry_run`");
    event.public().send(Method::POST, "/players/import", "Ada").await.refused(401, "organiser");
    event.public().get("/players.csv").await.refused(401, "organiser");
    assert!(players(&event, "name").await.is_empty());

    assert_eq!(import(&event, "/players/import", fixture("clean.csv")).await, [4, 0, 0]);
    for name in ["excel-german.csv", "excel-utf8-bom.csv", "workbook.xlsx"] {
        assert_eq!(import(&event, "/players/import", fixture(name)).await, [0, 0, 4], "{name}");
    }
}

#[tokio::test]
async fn any_reader_gets_the_exported_names_back() {
    let mut event = Event::of("").await;
    event.add(json!({"name": "Stone, Jr.", "club": "The \"Few\""})).await;
    event.add(json!({"name": "Nguyễn"})).await;
    let file = event.get("/players.csv").await.bytes;
    let mut reader = csv::Reader::from_reader(file.strip_prefix("\u{feff}".as_bytes()).unwrap());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[0][1], &rows[1][0]], ["Stone, Jr.", "The \"Few\"", "Nguyễn"]);
}

#[tokio::test]
async fn importing_again_updates_and_keeps_personal_details_out_of_the_history() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    event.add(json!({"name": "Ada", "email": "ada@example.org", "club": "North", "seeding": 2})).await;
    event.add(json!({"name": "Bo", "email": "bo@example.org"})).await;
    let file = "Name,Email,Club,Army,Army 2\nAda Pike,ADA@example.org,South,German,Soviet\nBo,,,,\nCy,,,,";
    assert_eq!(import(&event, "/players/import", file).await, [1, 1, 1]);
    assert_eq!(players(&event, "name").await, ["Ada Pike", "Bo", "Cy"]);
    assert_eq!(players(&event, "email").await[1], "bo@example.org");
    assert_eq!(players(&event, "seeding").await[0], 2);
    assert_has(event.get("/players.csv").await.text(), "South,ADA@example.org,German,,Soviet");
    let history = event.get("/history").await.text();
    assert_has(&history, "Imported players: 1 added, 1 updated");
    ["North", "South", "ADA@"].into_iter().for_each(|detail| assert_lacks(&history, detail));

    let before = everything(&event).await;
    for (file, cause) in [
        ("Name,Side\nDi,\nEd,Martian", "Row 3"),
        ("Name,Spare\nBo,yes\nDi,yes", "Row 3: An event has one spare"),
    ] {
        event.send(Method::POST, "/players/import", file).await.refused(422, cause);
    }
    assert_eq!(everything(&event).await, before);
    assert_eq!(import(&event, "/players/import", before[0].replace("South", "")).await, [0, 1, 2]);
    assert_eq!(players(&event, "club").await[0], Value::Null);
}

#[tokio::test]
async fn an_event_begun_on_paper_carries_on() {
    let event = Event::with(json!({"ruleset": "spearhead", "registration": {"open": true}}), "ABCDE").await;
    let file = format!("{HEADINGS}1,,A,B,7,2\n1,1,C,D,3,3\n1,,E,,,\n2,,A,C,,\n2,,E,D,1,6\n2,,B,,,");
    assert_eq!(import(&event, "/games/import?dry_run=true", file.clone()).await, [6, 0, 0]);
    assert_eq!(event.get("/rounds/1").await.status, 404);
    assert_eq!(import(&event, "/games/import", file).await, [6, 0, 0]);
    let first = event.round(1).await;
    assert_eq!((pairs(&event, &first), &first["status"]), ("AB CD E".to_owned(), &json!("finished")));
    assert_eq!(event.game(1, "C").await["table"], 1);
    assert_eq!(event.get("").await.ok()["registration"]["open"], false);
    event.get(&format!("{}/set-up", event.game_path(2, "A").await)).await.ok();

    assert_eq!(import(&event, "/games/import", format!("{HEADINGS}2,,C,A,1,9\n1,,A,B,,")).await, [0, 1, 1]);
    let games = event.public().get("/games.csv").await.text();
    ["A,C,9,1,,played", "A,B,7,2,,played"].into_iter().for_each(|game| assert_has(&games, game));
    event.draw(3).await;
}

#[tokio::test]
async fn results_that_do_not_fit_change_nothing_and_name_their_row() {
    let event = Event::of("ABCD").await;
    event.play(1, "AB CD").await;
    let before = everything(&event).await;
    for (rows, cause) in [
        ("2,,A,C,1,0\n2,,B,Zed,1,0", "\"Zed\" (row 3)"),
        ("2,,A,C,1,0\n4,,A,D,1,0", "Row 3: Round 3 comes first"),
        ("5,,A,C,1,0", "Row 2: This is round 5, but the event has 4 rounds"),
        ("1,,A,B,0,5\n1,,C,,,", "Row 3: Round 1 already has C placed differently"),
    ] {
        event.send(Method::POST, "/games/import", format!("{HEADINGS}{rows}")).await.refused(422, cause);
    }
    assert_eq!(everything(&event).await, before);
    import(&event, "/games/import?add_players=true", format!("{HEADINGS}2,,B,Zed,1,0\n3,,zed,A,1,0")).await;
    assert_eq!(players(&event, "name").await, ["A", "B", "C", "D", "Zed"]);
}

#[tokio::test]
async fn any_event_survives_export_and_import() {
    let server = Server::start().await;
    let text = || "Ada|ADA|Bye|Total|draw|=1\\+1|Stone, Jr\\.|[a-zễ]{1,3}[\";,' \u{200B}][A-Z]";
    let entrant = (text(), prop::option::of(text()), text(), any::<(bool, bool)>());
    let scores = prop::collection::vec((-9..9, -9..9, 0..6), 12);
    let (strategy, mut runner) =
        ((prop::collection::vec(entrant, 3..9), scores), TestRunner::deterministic());
    for case in 0..8 {
        let (entrants, mut scores) = strategy.new_tree(&mut runner).unwrap().current();
        let event = new_event(&server, &format!("event-{case}")).await;
        for (index, (name, club, nation, (has_email, paid))) in entrants.iter().enumerate() {
            let email = has_email.then(|| format!("p{index}@example.org"));
            let player = json!({"name": name, "club": club, "email": email, "paid": paid, "armies": [{"nation": nation}]});
            event.post("/players", player).await.ok();
        }
        event.post("/players", json!({"name": "Ada", "status": "withdrawn"})).await.ok();
        for round in 1..=2 {
            event.post(&format!("/rounds/{round}"), json!({})).await.ok();
            let round = event.act(&format!("/rounds/{round}/publish")).await.ok();
            for game in items(&round["games"]) {
                let (a, b, kind) = scores.pop().unwrap();
                let report = json!({"a": {"vp": a, "secondary": kind / 4}, "b": {"vp": b}, "winner": (kind == 1).then_some("b")});
                let (action, body) = if kind == 0 { ("postpone", json!({})) } else { ("reports", report) };
                event.post(&format!("/games/{}/{action}", game["id"]), body).await.ok();
            }
        }

        let (files, history) = (everything(&event).await, event.get("/history").await.text());
        assert_lacks(&files[1], "example.org");
        let copy = new_event(&server, &format!("copy-{case}")).await;
        for (path, file) in ["/players/import", "/games/import"].into_iter().zip(&files) {
            assert_eq!(import(&event, path, file.clone()).await[..2], [0, 0], "{file}");
            import(&copy, path, file.clone()).await;
        }
        assert_eq!(event.get("/history").await.text(), history);
        assert_eq!(everything(&copy).await, files);
    }
}

#[tokio::test]
async fn the_desk_saves_only_what_it_has_previewed() {
    let event = Event::of("").await;
    let desk = event.desk().await;
    let files = desk.get("/e/trial/desk/files").await;
    let refused = files.upload("Preview", &[], "file", "entries.csv", b"Gamer,Club\nAda,North\nBo,").await;
    let preview = refused.says("No column holds").submit("Preview again", &[("A: Gamer", "Name")]).await;
    let changed = preview.says("2 players to add").submit("Save the import", &[("B: Club", "Ignored")]).await;
    changed.says("Nothing has been saved").submit("Save the import", &[]).await.says("2 players added");
    assert_eq!(players(&event, "club").await, [Value::Null, Value::Null]);

    let rows = "Round,A,B,Score\n1,Ada,Cy,7-2";
    let refused = files.submit("Preview", &[("holds", "results"), ("text", rows)]).await;
    assert_eq!(refused.says("\"Cy\" (row 2)").value("text"), rows);
    let preview = refused.submit("Preview again", &[("add_players", "true")]).await;
    preview.says("Round 1 leaves out Bo").submit("Save the import", &[]).await.says("1 result added");
    assert_has(files.follow("Games as CSV").await.html, "Ada,Cy,7,2");
}

#[tokio::test]
async fn a_pasted_list_is_previewed_only_if_it_leaves_a_doubt() {
    let event = Event::of("").await;
    let page = event.desk().await.get("/e/trial/desk/players").await;
    page.submit("Add them all", &[("Names", "Stone, Jr.\r\nAda Pike")]).await.says("2 players added");
    let preview = page.submit("Add them all", &[("Names", "Bo Reed\tNorth")]).await;
    assert_eq!(players(&event, "name").await.len(), 2);
    preview.says("was read as \"Club\"").submit("Save the import", &[]).await.says("1 player added");
}

#[tokio::test]
async fn a_file_near_the_size_limit_passes_through_the_preview() {
    let event = Event::of("").await;
    let rows = (1..=100).map(|number| format!("Gamer {number},{}\n", "note ".repeat(10_400)));
    let file = format!("Name,Remarks\n{}", rows.collect::<String>());
    let files = event.desk().await.get("/e/trial/desk/files").await;
    let preview = files.upload("Preview", &[], "file", "entries.csv", file.as_bytes()).await;
    preview.submit("Save the import", &[]).await.says("100 players added");
}
