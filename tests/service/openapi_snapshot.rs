//! Scripts depend on the API, so a change to it must show in a commit.

use crate::support::{Server, Value, added, assert_no_differences, lost_or_changed};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/openapi.json");

#[tokio::test]
async fn the_document_is_the_committed_one() {
    let served = Server::start().await.api().public().get("/openapi.json").await.ok();
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(SNAPSHOT, format!("{served:#}\n")).unwrap();
    }
    let committed: Value = std::fs::read_to_string(SNAPSHOT).unwrap().parse().unwrap();
    assert_no_differences(
        &[lost_or_changed("", &committed, &served), added("", &committed, &served)].concat(),
        "If the API was meant to change, run this and commit fixtures/openapi.json:\n  \
         UPDATE_OPENAPI=1 scripts/test --workspace --test service openapi_snapshot::",
    );
}
