//! What the first release wrote must still open, and mean the same. See `fixtures/released/`.

mod afterwards;
mod answers;
mod coverage;
mod stored_history;

use std::sync::LazyLock;

use crate::support::*;

/// The Spearhead event, which has the changed seed and the renamed player.
const TEACUP: &str = "operation-teacup";

static RECORDED: LazyLock<Value> = LazyLock::new(|| fixture("answers.json").parse().unwrap());

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/fixtures/released/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fields(object: &Value) -> impl DoubleEndedIterator<Item = (&String, &Value)> {
    object.as_object().unwrap().iter()
}

/// Each event's slug, and what was recorded of it.
fn events() -> impl DoubleEndedIterator<Item = (&'static String, &'static Value)> {
    fields(&RECORDED["events"])
}

/// The URL of the first release's database, which no later program has opened yet.
pub async fn database() -> String {
    let url = new_database().await;
    connect(&url).await.batch_execute(&fixture("database.sql")).await.unwrap();
    url
}

async fn opened() -> Server {
    let mut server = Server::on(&database().await, &[]);
    server.token = RECORDED["organiser_token"].as_str().unwrap().to_owned();
    server
}

/// A new installation, with every archive restored under its own slug.
async fn restored() -> Server {
    let server = Server::start().await;
    for (slug, _) in events() {
        restore(&server, slug, fixture(&format!("archives/{slug}.json"))).await;
    }
    server
}

async fn both() -> [Server; 2] {
    [opened().await, restored().await]
}

async fn restore(server: &Server, slug: &str, archive: String) -> Api {
    server.api().send(reqwest::Method::POST, &format!("/archives?slug={slug}"), archive).await.ok();
    event(server, slug)
}

fn event(server: &Server, slug: &str) -> Api {
    server.api().under(&format!("/events/{slug}"))
}

/// Every entry, newest first.
async fn history(event: &Api) -> Vec<Value> {
    let (mut entries, mut before) = (Vec::new(), json!(i64::MAX));
    while !before.is_null() {
        let page = event.get(&format!("/history?before={before}")).await.ok();
        entries.extend_from_slice(items(&page["entries"]));
        before = page["earlier"].clone();
    }
    entries
}

async fn assert_history_ends_with(event: &Api, oldest: &[Value]) {
    let now = history(event).await;
    let lines = lost_or_changed("", &oldest.into(), &now[now.len() - oldest.len()..].into());
    assert_no_differences(&lines, "A stored entry must read as it did.");
}
