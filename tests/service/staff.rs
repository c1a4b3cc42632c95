mod invitations;

use crate::support::*;

#[tokio::test]
async fn someone_new_joins_the_staff_by_an_invitation_and_can_be_removed() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let page = event.desk().await.get("/e/trial/desk/staff").await;
    let page =
        page.submit("Put them on the staff", &[("email", "uma@example.org"), ("role", "Umpire")]).await;
    let umpire = event.server.visitor();
    umpire
        .get("/sign-in")
        .await
        .submit("Sign in", &[("email", "uma@example.org")])
        .await
        .says("do not match");
    let invitation = page.all(".invitation").remove(0).replace(&event.server.origin, "");
    umpire
        .get(&invitation)
        .await
        .submit("Set the password", &[("password", PASSWORD), ("again", PASSWORD)])
        .await
        .says("Trial Event");

    let desk = umpire.get("/e/trial/desk").await;
    assert_lacks(&desk.text, "Settings");
    desk.submit("Save", &[("table", "1"), ("a-slip", "7"), ("b-slip", "3")])
        .await
        .says("Nothing for you just now");
    let page = page.follow("Settings").await.follow("Staff").await;
    assert_eq!(page.all(".invitation"), [""; 0]);
    page.submit("Remove uma@example.org", &[]).await;
    assert_eq!(umpire.get("/e/trial/desk").await.status, 403);
    event.post("/staff", json!({"email": ORGANISER, "role": "umpire"})).await.refused(409, "your own role");
}

#[tokio::test]
async fn an_organiser_who_plays_sees_their_game_but_not_the_secrets() {
    let event = Event::with(json!({"ruleset": "spearhead", "pairing": {"seed": 424_242}}), "ABCD").await;
    let desk = event.desk().await;
    desk.get("/e/trial/desk/staff").await.submit("Save", &[("player", "A")]).await;
    event.patch("/rounds/1/scenario", json!({"scenario": "pre-rolled"})).await.ok();
    event.draft(1).await;
    event.get("/rounds/1/cards.pdf").await.refused(403, "dice are hidden");
    event.get("/rounds/1/pack.pdf").await.refused(403, "dice are hidden");
    for path in ["/api/v1/events/trial", "/api/v1/events"] {
        assert_lacks(
            Api::new(event.server.origin.clone(), Some(&event.server.token)).get(path).await.text(),
            "424242",
        );
    }
    let settings = desk.get("/e/trial/desk/settings/draw").await;
    assert_lacks(&settings.html, "424242");
    settings.submit("Save the settings", &[]).await;

    let round = event.act("/rounds/1/publish").await.ok();
    desk.get("/e/trial/desk").await.says("Your game").follow("Go to it").await.says("against");
    event.finish(&round, 8, 2).await;
    assert_eq!(event.game(1, "A").await["edited_by_own_player"], true);
    let pairings = event.server.visitor().get("/e/trial/pairings").await;
    assert_eq!(pairings.text.matches("Edited as staff by one of its own players").count(), 1);

    event.act("/close").await.ok();
    assert_eq!(event.public().get("").await.ok()["pairing"]["seed"], 424_242);
}

#[tokio::test]
async fn an_umpire_cannot_claim_to_be_any_player() {
    let event = Event::of("AB").await;
    let umpire = event.with_token(Some(&event.server.add_organiser("uma@example.org")));
    event.post("/staff", json!({"email": "uma@example.org", "role": "umpire"})).await.ok();
    umpire.post("/staff/me", json!({"player": event.id("A")})).await.refused(403, "private link");

    let browser = event.server.signed_in("uma@example.org").await;
    browser.get(&format!("/p/{}", event.token("A"))).await;
    browser.get("/e/trial/desk/staff").await.submit("Save", &[("player", "A")]).await;
    assert_eq!(umpire.get("/me").await.ok()["name"], "A");
}

#[tokio::test]
async fn only_an_owner_is_offered_the_deletion_of_the_event() {
    let event = Event::of("AB").await;
    event.server.add_organiser("olga@example.org");
    event.post("/staff", json!({"email": "olga@example.org", "role": "organiser"})).await.ok();
    let settings = event.server.signed_in("olga@example.org").await.get("/e/trial/desk/delete").await;
    assert_lacks(&settings.says("owner can delete it").html, "/desk/delete");
    assert_has(event.desk().await.get("/e/trial/desk/delete").await.html, "/desk/delete");
}
