//! A few of the domain's random events, played through the real program and its database.

mod over_http;
#[path = "../../../domain/tests/tournament/simulation/shared/mod.rs"]
mod shared;

use over_http::OverHttp;
use shared::model::Model;
use shared::parts;
use tokio::runtime::Runtime;

use crate::support::*;

/// Enough for every kind of step to come up.
const EVENTS: u64 = 20;

#[test]
fn the_standings_match_a_simple_model_after_every_step_of_random_events() {
    let runtime = Runtime::new().unwrap();
    let server = runtime.block_on(Server::start());
    shared::simulate(
        EVENTS,
        |new| OverHttp::create(&runtime, &server, new),
        |event, model| {
            runtime.block_on(check_views(&server, event, model));
            runtime.block_on(check_restore(&server, event));
        },
    );
}

#[test]
fn random_events_in_every_format_keep_its_rules_and_come_back_from_their_files() {
    let runtime = Runtime::new().unwrap();
    let server = runtime.block_on(Server::start());
    shared::staged::simulate(
        EVENTS,
        |new| OverHttp::create(&runtime, &server, new),
        |event| {
            runtime.block_on(check_restore(&server, event));
            runtime.block_on(check_results_file(&server, event));
            runtime.block_on(check_pages(&server, event));
        },
    );
}

/// An event with the same format and no players is given the results file, and then exports the same.
async fn check_results_file(server: &Server, event: &OverHttp<'_>) {
    let (settings, slug) = (event.api.get("").await.ok(), format!("{}-import", event.slug));
    let mut new = json!({"slug": slug});
    for field in ["name", "ruleset", "stages", "scoring", "pairing"] {
        new[field] = settings[field].clone();
    }
    server.api().post("/events", new).await.ok();
    let copy = server.api().under(&format!("/events/{slug}"));
    let games = event.api.get("/games.csv").await;
    copy.send(reqwest::Method::POST, "/games/import?add_players=true", games.bytes.clone()).await.ok();
    assert_eq!(copy.get("/games.csv").await.text(), games.text(), "{slug}");
}

/// Every page and sheet opens, whatever has happened.
async fn check_pages(server: &Server, event: &OverHttp<'_>) {
    let mut paths: Vec<String> =
        ["", "/pairings", "/standings", "/standings.pdf", "/projector", "/statistics"]
            .map(String::from)
            .into();
    let rows = event.api.get("/standings").await.ok()["rows"].take();
    paths.extend(items(&rows).iter().map(|row| format!("/standings/{}", row["player"])));
    for path in paths {
        assert_eq!(server.visitor().get(&format!("/e/{}{path}", event.slug)).await.status, 200, "{path}");
    }
}

/// The standings page, the spreadsheet and a player's explanation give the model's totals, and the last adds up.
async fn check_views(server: &Server, event: &OverHttp<'_>, model: &Model) {
    let (rows, slug) = (model.standings(), &event.slug);
    let totals: Vec<String> = rows.iter().map(|row| row["points"].to_string()).collect();
    let visitor = server.visitor();
    let on_page = visitor.get(&format!("/e/{slug}/standings")).await.all("td.total");
    assert_eq!(
        on_page.iter().map(|cell| cell.split(' ').next().unwrap()).collect::<Vec<_>>(),
        totals,
        "{slug}"
    );

    let sheet = event.api.get("/standings.csv").await.bytes;
    let mut sheet = csv::Reader::from_reader(&sheet[..]);
    let headings = sheet.headers().unwrap().clone();
    let sum = |row: &csv::StringRecord, starts: &[&str]| -> i64 {
        let cells = headings
            .iter()
            .zip(row)
            .filter(|(heading, _)| starts.iter().any(|start| heading.starts_with(start)));
        cells.map(|(_, cell)| cell.parse::<i64>().unwrap()).sum()
    };
    let in_sheet = sheet
        .records()
        .map(Result::unwrap)
        .map(|row| [sum(&row, &["Points"]), sum(&row, &["Round", "Bonus"])]);
    let modelled = rows.iter().map(|row| [row["points"].as_i64().unwrap(); 2]);
    assert_eq!(in_sheet.collect::<Vec<_>>(), modelled.collect::<Vec<_>>(), "{slug}");

    for row in &rows {
        let explained = visitor
            .get(&format!("/e/{slug}/standings/{}", row["player"]))
            .await
            .all("section:first-of-type dd");
        let figures: Vec<i64> = explained.iter().map(|figure| figure.parse().unwrap_or(0)).collect();
        assert_eq!([figures[0], figures[1..].iter().sum()], [row["points"].as_i64().unwrap(); 2], "{slug}");
    }
}

async fn check_restore(server: &Server, event: &OverHttp<'_>) {
    let (archive, slug) = (event.api.get("/archive").await, format!("{}-copy", event.slug));
    let path = format!("/archives?slug={slug}");
    server.api().send(reqwest::Method::POST, &path, archive.bytes.clone()).await.ok();
    let copy = server.api().get(&format!("/events/{slug}/archive")).await.ok();
    assert_eq!(parts::changed_beyond(&archive.ok(), &copy, &[]), [""; 0], "the restored archive differs");
}
