//! What the tests share.

mod accessibility;
mod api;
mod browser;
mod cluster;
mod differences;
mod event;
mod launched;
mod pointing;
mod routes;
mod server;
mod stream;
mod visitor;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub use api::{Answer, Api};
pub use browser::{Browser, Tab};
pub use cluster::{connect, new_database, scratch_folder};
pub use differences::{added, assert_no_differences, lost_or_changed};
pub use event::{Event, first_answer, pairs};
pub use launched::Launched;
pub use routes::{computer_routes, routes};
pub use serde_json::{Value, json};
pub use server::{ORGANISER, PASSWORD, Server, adjutant, run, without_settings};
pub use stream::Stream;
pub use visitor::{Page, Visitor};

/// It gives up an idle connection well before the program does, so that no request is sent on one that is closing.
fn client() -> reqwest::ClientBuilder {
    reqwest::Client::builder().no_proxy().pool_idle_timeout(Duration::from_secs(2))
}

/// A PDF's text, as poppler reads it, with single spaces.
pub fn pdf_text(pdf: &[u8]) -> String {
    let mut reader = Command::new("pdftotext")
        .args(["-layout", "-", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("pdftotext is missing: run scripts/test");
    reader.stdin.take().unwrap().write_all(pdf).unwrap();
    squeeze(&String::from_utf8(reader.wait_with_output().unwrap().stdout).unwrap())
}

pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, wanted: &str) {
    assert!(text.as_ref().contains(wanted), "{wanted:?} is not in:\n{}", text.as_ref());
}

#[track_caller]
pub fn assert_lacks(text: impl AsRef<str>, unwanted: &str) {
    assert!(!text.as_ref().contains(unwanted), "{unwanted:?} is in:\n{}", text.as_ref());
}

/// The items of a JSON array.
#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("{array} is not an array"))
}

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds().await {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}
