use crate::support::*;

#[tokio::test]
async fn the_public_signs_up_only_while_registration_is_open() {
    let event = Event::of("A").await;
    let ada = json!({"name": "Ada", "email": "ada@example.org"});
    event.public().post("/players", ada.clone()).await.refused(403, "not open");
    event.patch("", json!({"registration": {"open": true}})).await.ok();
    let entered = event.public().post("/players", ada).await.ok();
    assert_eq!(event.with_token(entered["token"].as_str()).get("/me").await.ok()["name"], "Ada");

    event
        .public()
        .post("/players", json!({"name": "Eve", "email": "ADA@example.org"}))
        .await
        .refused(409, "already entered");
    event.public().post("/players", json!({"name": "Eve", "spare": true})).await.refused(422, "`spare`");
    event.public().post("/players", json!({"name": "Ada", "email": "ada@example.net"})).await.ok();
    assert_lacks(event.public().get("/players").await.text(), "example.org");
    assert_lacks(event.server.visitor().get("/e/trial").await.html, "example.org");
    assert_has(event.get("/players").await.text(), "ada@example.org");

    event.draw(1).await;
    event.public().post("/players", json!({"name": "Late"})).await.refused(403, "not open");
}

#[tokio::test]
async fn a_refused_sign_up_keeps_what_was_typed() {
    let event = Event::with(json!({"ruleset": "spearhead", "registration": {"open": true}}), "").await;
    let typed = [("name", "Zoë <b>"), ("email", "not an address"), ("Nation", "German")];
    let refused = event.server.visitor().get("/e/trial").await.submit("Sign up", &typed).await;
    refused.says("not an email address");
    assert_eq!([refused.value("name"), refused.value("nation-1")], ["Zoë <b>", "german"]);
    refused.submit("Sign up", &[("email", "")]).await.says("Zoë <b>").says("/p/");
    assert_eq!(event.get("/players").await.ok()["players"][0]["armies"][0]["side"], "axis");
}

#[tokio::test]
async fn anonymous_sign_ups_are_limited_but_an_organisers_are_not() {
    let event = Event::with(json!({"registration": {"open": true}}), "").await;
    let public = event.public();
    let burst = futures_util::future::join_all(
        (0..100).map(|bot| public.post("/players", json!({"name": format!("Bot {bot}")}))),
    )
    .await;
    assert!(burst.iter().any(|answer| answer.status == 429));
    assert!(burst.iter().filter(|answer| answer.status == 201).count() >= 60);
    event.post("/players", json!({"name": "Real"})).await.ok();
}

#[tokio::test]
async fn armies_keep_their_ids_and_an_unlisted_nation_is_kept_as_typed() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let added = event
        .add(json!({"name": "A", "armies": [{"nation": "German"}, {"nation": "italian", "side": "allied"}]}))
        .await;
    assert_eq!([&added["armies"][0]["side"], &added["armies"][1]["side"]], ["axis", "allied"]);
    let edited = event.edit_player("A", json!({"armies": [{"nation": "soviet"}]})).await;
    assert_eq!(
        edited["armies"],
        json!([{"id": added["armies"][0]["id"], "nation": "soviet", "side": "allied"}])
    );
    let unlisted =
        event.post("/players", json!({"name": "Zed", "armies": [{"nation": "Ruritanian"}]})).await.ok();
    assert_eq!(unlisted["armies"][0]["nation"], "Ruritanian");
    event
        .patch(&format!("/players/{}", added["id"]), json!({"club": "X", "version": 1}))
        .await
        .refused(409, "has changed");
}

#[tokio::test]
async fn a_replaced_link_signs_its_phones_out() {
    let event = Event::of("A").await;
    let phone = event.phone("A").await;
    phone.get("/e/trial/me").await.says("You are entered");
    let page = event.desk().await.get(&format!("/e/trial/desk/players/{}", event.id("A"))).await;
    page.says(event.token("A"));
    let link = page.submit("Replace the link", &[]).await.all(".link").remove(0);

    assert_eq!(phone.get("/e/trial/me").await.status, 401);
    event.as_player("A").get("/standings").await.refused(401, "revoked");
    phone.get(&link.replace(&event.server.origin, "")).await.says("You are entered");
}

#[tokio::test]
async fn a_player_is_dropped_from_their_page() {
    let event = Event::of("ABCD").await;
    event.play(1, "DA BC").await;
    let page = event.desk().await.get(&format!("/e/trial/desk/players/{}", event.id("D"))).await;
    page.submit("Drop from the event", &[]).await.says("D has dropped");
    assert_eq!(event.row("D").await["status"], "dropped");
}
