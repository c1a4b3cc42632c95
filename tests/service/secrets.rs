//! Whatever is secret or held back is on no route that others can see, and on no paper for the hall.

use reqwest::Method;

use crate::support::*;

const FOR_THE_HALL: [&str; 9] = [
    "pairings.pdf",
    "slips.pdf",
    "cards.pdf",
    "pack.pdf",
    "signs.pdf",
    "wall.pdf",
    "reference.pdf",
    "/projector",
    "/pairings",
];

/// An event in which everything that can be secret is, each under words or figures that stand out.
async fn full_of_secrets() -> (Event, Vec<String>, Vec<Value>) {
    let mut event = Event::with(json!({"ruleset": "spearhead", "pairing": {"seed": 918_273_645}}), "").await;
    let details =
        json!({"name": "A", "email": "hidden@example.org", "painting": 8642.5, "sportsmanship": 7531.25});
    let army = event.add(details).await["armies"][0]["id"].clone();
    for name in ["B", "C", "D"] {
        event.add(json!({"name": name})).await;
    }
    let list = event.under(&format!("/lists/{army}"));
    list.send(Method::PUT, "/draft", json!({"content": {"text": "Twelve Zeppelins"}}).to_string()).await.ok();
    list.act("/submit").await.ok();
    list.post("/send-back", json!({"submission": 1, "comment": "Too many airships"})).await.ok();
    event.post("/arrangements", json!({"kind": "apart", "a": event.id("A"), "b": event.id("C")})).await.ok();
    event.play(1, "AB CD").await;
    event
        .post("/adjustments", json!({"player": event.id("A"), "points": 735_100, "reason": "Quiet bonus"}))
        .await
        .ok();
    event.post("/awards", json!({"title": "Golden Die", "player": event.id("A")})).await.ok();
    event.play(2, "AC BD").await;
    event.patch("/rounds/3/scenario", json!({"title": "Secret Bridge"})).await.ok();
    crate::missions::add_picture(&event, 3, "caption=Secret+Bridge+from+above", 1).await;
    event.draft(3).await;

    let code = event.get(&format!("/players/{}", event.id("A"))).await.ok()["code"].clone();
    let secrets = [
        "918273645",
        "hidden@example.org",
        "8642.5",
        "7531.25",
        "Twelve Zeppelins",
        "Too many airships",
        "kept apart",
        "735108",
        "735116",
        "Quiet bonus",
        "Golden Die",
        "Secret Bridge",
        ORGANISER,
        event.token("A"),
        code.as_str().unwrap(),
    ]
    .map(str::to_owned);
    let mut ids = vec![json!(event.id("A")), army];
    for round in [2, 3] {
        ids.push(event.game(round, "A").await["id"].clone());
    }
    ids.dedup();
    (event, secrets.into(), ids)
}

/// Every address that can be read, with each id and round in it.
fn addresses(ids: &[Value]) -> Vec<String> {
    let mut addresses = Vec::new();
    for route in routes() {
        let Some(path) = route.strip_prefix("GET ").filter(|path| !path.ends_with("/live")) else { continue };
        for (id, number) in ids.iter().flat_map(|id| [(id, "2"), (id, "3")]) {
            addresses.push(
                path.replace("{slug}", "trial").replace("{id}", &id.to_string()).replace("{number}", number),
            );
        }
    }
    addresses.sort();
    addresses.dedup();
    addresses
}

async fn read(reader: &Visitor, token: Option<&str>, address: &str) -> String {
    let request =
        token.iter().fold(reader.http.get(reader.url(address)), |request, token| request.bearer_auth(token));
    let bytes = request.send().await.unwrap().bytes().await.unwrap();
    if bytes.starts_with(b"%PDF") { pdf_text(&bytes) } else { String::from_utf8_lossy(&bytes).into_owned() }
}

#[tokio::test]
async fn no_route_gives_a_secret_to_anyone_else_or_puts_one_on_the_wall() {
    let (event, secrets, ids) = full_of_secrets().await;
    let addresses = addresses(&ids);
    let stranger_token = event.server.add_organiser("stranger@example.org");
    let others = [
        ("nobody", event.server.visitor(), None),
        ("an opponent", event.phone("C").await, Some(event.token("C"))),
        (
            "another organiser",
            event.server.signed_in("stranger@example.org").await,
            Some(stranger_token.as_str()),
        ),
    ];
    // Whatever was shared while the standings were public must not be handed out afterwards.
    for address in addresses.iter().filter(|address| address.starts_with("/e/")) {
        read(&others[0].1, None, address).await;
    }
    event.patch("", json!({"standings_held": true})).await.ok();

    let (desk, mut unseen, mut leaks) = (event.desk().await, secrets.clone(), Vec::new());
    for address in &addresses {
        let own = read(&desk, Some(&event.server.token), address).await;
        unseen.retain(|secret| !own.contains(secret));
        let is_for_the_hall = FOR_THE_HALL.iter().any(|end| address.ends_with(end));
        // A draft's cards are printed to be handed out when it is published.
        let mut views =
            Vec::from_iter(is_for_the_hall.then(|| ("the hall", own.replace("Secret Bridge", ""))));
        for (who, reader, token) in &others {
            views.push((who, read(reader, *token, address).await));
        }
        for (who, view) in views {
            let shown = secrets.iter().filter(|secret| view.contains(*secret));
            leaks.extend(shown.map(|secret| format!("{address} shows {who} {secret:?}")));
        }
    }
    assert!(unseen.is_empty(), "not even the organiser sees {unseen:?}, so this proves nothing of them");
    assert!(leaks.is_empty(), "{}", leaks.join("\n"));
}

#[tokio::test]
async fn no_browser_stores_a_page_or_a_download() {
    let event = Event::of("AB").await;
    let (phone, desk) = (event.phone("A").await, event.desk().await);
    for (reader, path) in [(&phone, "/e/trial/me"), (&desk, "/e/trial/desk"), (&desk, "/e/trial/links.pdf")] {
        assert_eq!(reader.get(path).await.headers["cache-control"], "no-store", "{path}");
    }
}
