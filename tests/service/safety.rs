use reqwest::Method;

use crate::support::*;

#[tokio::test]
async fn an_organiser_reaches_only_their_own_events() {
    let event = Event::of("AB").await;
    let game = event.pair(1, "AB").await["games"][0]["id"].clone();
    let stranger = event.server.api().with_token(Some(&event.server.add_organiser("stranger@example.org")));
    assert_eq!(stranger.get("/events").await.ok()["events"], json!([]));
    stranger.patch("/events/trial", json!({"name": "Mine"})).await.refused(403, "Only this event’s");
    assert_eq!(event.server.signed_in("stranger@example.org").await.get("/e/trial/desk").await.status, 403);

    stranger.post("/events", json!({"slug": "own", "name": "Own", "ruleset": "generic"})).await.ok();
    let own = stranger.under("/events/own");
    own.patch(&format!("/players/{}", event.id("A")), json!({"name": "X"})).await.refused(404, "no player");
    own.post(&format!("/games/{game}/reports"), json!({"a": {"vp": 1}, "b": {"vp": 0}}))
        .await
        .refused(404, "no such game");
    own.with_token(Some(event.token("A"))).get("/me").await.refused(403, "private link");
}

#[tokio::test]
async fn a_bad_token_is_never_taken_for_none() {
    let event = Event::of("A").await;
    for token in ["nonsense", "adj_nonsense", &format!("{}-00", event.id("A")), "99999999999999999999-x"] {
        event.with_token(Some(token)).get("/standings").await.refused(401, "not valid");
    }
}

#[tokio::test]
async fn a_form_from_elsewhere_is_refused_and_the_api_ignores_cookies() {
    let event = Event::of("").await;
    let desk = event.desk().await;
    let (action, fields) =
        desk.get("/e/trial/desk/players").await.form("Add the player", &[("name", "Forged")]);
    let post = || desk.http.post(desk.url(&action));
    let without_token: Vec<_> = fields.iter().filter(|(name, _)| name != "form_token").collect();
    assert_eq!(desk.load(post().form(&without_token)).await.status, 403);
    assert_eq!(desk.load(post().form(&fields).header("Sec-Fetch-Site", "cross-site")).await.status, 403);
    assert_eq!(desk.get("/api/v1/events").await.status, 401);
    assert_eq!(event.totals().await, "");
}

#[tokio::test]
async fn what_people_type_stays_text() {
    let name = "<script>alert('x')</script>\"'; DROP TABLE players; --";
    let mut event = Event::with(json!({"name": name}), "A").await;
    let id = event.add(json!({"name": name, "club": name, "armies": [{"nation": name}]})).await["id"].clone();
    let game = event.draw(1).await["games"][0]["id"].clone();
    let desk = event.desk().await;
    let own = [format!("/desk/players/{id}"), format!("/desk/games/{game}")];
    for path in ["", "/pairings", "/standings", "/desk", "/desk/history", "/desk/rounds/1", &own[0], &own[1]]
    {
        let page = desk.get(&format!("/e/trial{path}")).await;
        assert_lacks(&page.says(name).html, "<script>alert");
        assert_has(page.headers["content-security-policy"].to_str().unwrap(), "script-src 'self';");
    }
}

#[tokio::test]
async fn cookies_are_secure_only_behind_https() {
    let server = Server::start().await;
    let visitor = server.visitor();
    for (scheme, is_secure) in [("http", false), ("https", true)] {
        let page = visitor
            .load(server.visitor().http.get(visitor.url("/sign-in")).header("X-Forwarded-Proto", scheme))
            .await;
        let cookie = page.headers["set-cookie"].to_str().unwrap();
        assert_eq!((cookie.contains("Secure"), cookie.contains("HttpOnly")), (is_secure, true), "{cookie}");
    }
}

#[tokio::test]
async fn malformed_and_oversized_requests_get_a_clear_refusal() {
    let event = Event::of("AB").await;
    event.send(Method::POST, "/players", "{\"name\": ").await.refused(422, "not valid JSON");
    event.send(Method::POST, "/players", "[".repeat(30_000)).await.refused(422, "not valid JSON");
    event.send(Method::POST, "/players", vec![b' '; 5 * 1024 * 1024 + 1]).await.refused(413, "32 KB");
    for path in
        ["/rounds/-1", "/rounds/4294967295", "/games/x", "/players/99999999999999999999", "/nothing", "%00"]
    {
        assert_eq!(event.get(path).await.status, 404, "{path}");
    }
    event.act("/rounds/4294967295").await.refused(409, "has 4 rounds");
}
