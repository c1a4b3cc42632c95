//! Walks all that anyone can fetch, and looks for what is private.

use std::collections::BTreeSet;

use super::*;
use crate::permissions::rules;

/// Every public route, with each id that the event has in its place.
async fn public_paths(event: &Event) -> Vec<String> {
    let mut ids = BTreeSet::from(["generic".to_owned()]);
    for player in items(&event.get("/players").await.ok()["players"]) {
        ids.extend([player["id"].to_string(), player["armies"][0]["id"].to_string()]);
    }
    for round in [1, 2] {
        ids.extend(items(&event.round(round).await["games"]).iter().map(|game| game["id"].to_string()));
    }
    let is_open = |who: &str| who == "anyone" || who == "player staff";
    let routes = rules()
        .into_iter()
        .filter(|(_, who)| is_open(who))
        .filter_map(|(route, _)| route.strip_prefix("GET "));
    let with_ids = |route: &str| {
        let path = route.replace("{slug}", "trial").replace("{number}", "1");
        ids.iter().map(|id| path.replace("{id}", id)).collect::<Vec<_>>()
    };
    routes.filter(|route| !route.ends_with("/live")).flat_map(with_ids).collect()
}

/// What everything public says, by its address. It follows every link that it finds.
async fn everything_public(event: &Event) -> BTreeMap<String, Vec<u8>> {
    let (visitor, mut found, mut waiting) =
        (event.server.visitor(), BTreeMap::new(), public_paths(event).await);
    while let Some(path) = waiting.pop() {
        if found.contains_key(&path) {
            continue;
        }
        let (status, bytes) = download(&visitor, &path).await;
        assert!(status < 500, "{path}: {status}");
        if bytes.starts_with(b"<!") {
            let html = String::from_utf8_lossy(&bytes);
            let links = [attributes(&html, "a", "href"), attributes(&html, "img", "src")].concat();
            waiting
                .extend(links.into_iter().filter(|link| link.starts_with("/e/") || link.starts_with("/s/")));
        }
        found.insert(path, bytes);
    }
    for of in ["/e/trial", "/s/trial"] {
        found.extend(
            site(event, of).await.into_iter().map(|(path, file)| (format!("{of}/site.zip/{path}"), file)),
        );
    }
    found
}

#[tokio::test]
async fn no_public_page_picture_or_static_file_has_an_email_an_answer_or_an_unrevealed_list() {
    let event = played().await;
    let tokens = ["A", "B", "C", "D"].map(|name| event.token(name).to_lowercase());
    for is_closed in [false, true] {
        if is_closed {
            event.act("/close").await.ok();
        }
        let found = everything_public(&event).await;
        assert!(found.len() > 150, "only {} were found", found.len());
        for (path, bytes) in found.iter().filter(|(path, _)| path.contains("trial") || *path == "/") {
            let is_printed = bytes.starts_with(b"%PDF-1");
            let text = if is_printed { pdf_text(bytes) } else { String::from_utf8_lossy(bytes).into_owned() };
            let private = ["hush", "secret list", "secret.pdf", ORGANISER].into_iter();
            for word in private.chain(tokens.iter().map(String::as_str)) {
                assert!(!text.to_lowercase().contains(word), "{path} has {word}");
            }
        }
    }
}

/// Words in a picture cannot be searched for, so this holds that no pixel depends on them.
#[tokio::test]
async fn a_picture_is_the_same_whatever_is_private() {
    let event = played().await;
    let pictures = async || {
        event.act("/close").await.ok();
        let both =
            [event.get("/results.png").await, event.server.api().get("/seasons/trial/results.png").await];
        both.map(|picture| picture.bytes)
    };
    let before = pictures().await;
    event.act("/reopen").await.ok();
    for name in ["A", "B", "C", "D"] {
        event
            .edit_player(
                name,
                json!({"email": null, "contact": null, "note": null, "answers": {"diet": null}}),
            )
            .await;
    }
    event.patch("/list-settings", json!({"revealed": true})).await.ok();
    assert!(pictures().await == before && before.iter().all(|picture| picture.starts_with(b"\x89PNG")));
}
