use super::*;

/// Words found only inside the lists, their drafts and their reviews.
const SECRETS: [&str; 8] = ["Zinnober", "Panther", "Pak 40", "Quince", "Medlar", "Sloe", "Damson", "Bullace"];

/// All that the event's routes give to a browser and a token, for every id in use.
async fn everything(browser: &Visitor, token: Option<&str>) -> String {
    everything_but(&[], browser, token).await
}

async fn everything_but(endings: &[&str], browser: &Visitor, token: Option<&str>) -> String {
    let routes: Vec<String> =
        routes().iter().filter_map(|route| Some(route.strip_prefix("GET ")?.to_owned())).collect();
    let mut seen = String::new();
    for route in routes
        .iter()
        .filter(|route| route.contains("{slug}") && !endings.iter().any(|end| route.ends_with(end)))
    {
        let ids = if route.contains("{id}") { 1..=4 } else { 1..=1 };
        let shows = if route.contains("/lists/") { &["", "draft", "1"][..] } else { &[""] };
        for (id, show) in ids.flat_map(|id| shows.iter().map(move |show| (id, show))) {
            let path =
                route.replace("{slug}", "trial").replace("{number}", "1").replace("{id}", &id.to_string());
            let request = browser.http.get(browser.url(&format!("{path}?show={show}&base=defend")));
            let response =
                token.iter().fold(request, |request, token| request.bearer_auth(token)).send().await.unwrap();
            if response.headers().get("content-type").is_some_and(|kind| kind == "text/event-stream") {
                continue;
            }
            let bytes = response.bytes().await.unwrap();
            let text = if bytes.starts_with(b"%PDF") {
                pdf_text(&bytes)
            } else {
                String::from_utf8_lossy(&bytes).into()
            };
            seen.push_str(&text);
        }
    }
    seen
}

fn leaked(seen: &str) -> Vec<&'static str> {
    SECRETS.into_iter().filter(|secret| seen.contains(secret)).collect()
}

/// A has a built list and a later draft, and C an attached file that was sent back. A plays B.
async fn with_secrets() -> Event {
    let event = spearhead().await;
    let (own, desk) = hands(&event, "A").await;
    submit(&own, army(30)).await;
    desk.post("/approve", json!({"submission": 1, "waivers": {"over-budget/attack-list": "Quince"}}))
        .await
        .ok();
    save(&own, json!({"text": "Medlar"})).await;
    let (own, desk) = hands(&event, "C").await;
    own.send(Method::PUT, "/file?name=Sloe.txt", "Damson").await.ok();
    own.act("/submit").await.ok();
    desk.post("/send-back", json!({"submission": 1, "comment": "Bullace"})).await.ok();
    event.pair(1, "AB CD").await;
    event
}

#[tokio::test]
async fn no_page_route_or_pdf_gives_a_list_to_an_opponent_or_the_public_before_the_reveal() {
    let event = with_secrets().await;
    let staff = everything(&event.desk().await, Some(&event.server.token)).await;
    assert_eq!(leaked(&staff), SECRETS, "the search must be able to find them");

    let opponent = everything(&event.phone("B").await, Some(event.token("B"))).await;
    assert_eq!((leaked(&opponent), opponent.contains(DIVISION)), (vec![], true));
    let other = everything(&event.phone("D").await, Some(event.token("D"))).await;
    assert_eq!((leaked(&other), other.contains(DIVISION)), (vec![], false));
    let public = everything(&event.server.visitor(), None).await;
    assert_eq!((leaked(&public), public.contains(DIVISION)), (vec![], false));

    event
        .desk()
        .await
        .get("/e/trial/desk/lists")
        .await
        .submit("Reveal the lists", &[])
        .await
        .says("Everyone can now");
    let public = everything(&event.server.visitor(), None).await;
    assert_eq!(leaked(&public), ["Zinnober", "Panther", "Pak 40"], "drafts and reviews stay private");
}

#[tokio::test]
async fn staff_who_play_see_lists_only_if_nobody_else_can_check_them() {
    let event = with_secrets().await;
    let list = list_of(&event, "A").await;
    let playing = appoint(&event, "dee@example.org", "organiser", Some("D")).await;
    let token = event.server.command(&["organiser", "token", "dee@example.org"], "").unwrap();
    // They may take the archive, and the history then says so.
    let seen = everything_but(
        &["/archive", "/archive.json"],
        &event.server.signed_in("dee@example.org").await,
        Some(&token),
    )
    .await;
    assert_eq!(leaked(&seen), [""; 0]);
    assert_has(&seen, "Approved version 1 of the German list of A");
    playing
        .post(&format!("{list}/send-back"), json!({"submission": 1, "comment": "No"}))
        .await
        .refused(403, "You play");
    playing.delete(&format!("{list}/draft")).await.refused(403, "Only its player");
    let own = playing.under(&list_of(&event, "D").await);
    assert_eq!(submit(&own, json!({"text": "Mine"})).await["submissions"][0]["by"], "player");
    own.post("/approve", json!({"submission": 1})).await.refused(403, "You play");

    let database = connect(&event.server.database_url).await;
    database.execute("UPDATE staff SET role = 'umpire' WHERE role = 'owner'", &[]).await.unwrap();
    assert_has(playing.get(&list).await.text(), "Zinnober");
    own.post("/approve", json!({"submission": 1})).await.ok();
}

#[tokio::test]
async fn an_umpire_sees_lists_but_neither_decides_nor_writes_them() {
    let event = with_secrets().await;
    let umpire = appoint(&event, "una@example.org", "umpire", None).await;
    assert_has(umpire.get("/rosters.pdf").await.pdf(), "Zinnober");
    let list = list_of(&event, "A").await;
    umpire.post(&format!("{list}/approve"), json!({"submission": 1})).await.refused(403, "list checkers");
    for outsider in [umpire, event.as_player("B")] {
        outsider.act(&format!("{list}/submit")).await.refused(403, "Only its player");
    }
    event.public().act(&format!("{list}/submit")).await.refused(401, "private link");
}
