use super::*;

/// Whom a token signs in at an event, or nothing.
async fn holder(event: &Api, token: &str) -> String {
    let answer = event.with_token(Some(token)).get("/me").await;
    if matches!(answer.status, 401 | 403) {
        return String::new();
    }
    let me = answer.ok();
    me.get("player").unwrap_or(&me)["name"].as_str().unwrap().to_owned()
}

async fn player(event: &Api, name: &str) -> Value {
    let roster = event.get("/players").await.ok();
    let found = items(&roster["players"]).iter().find(|player| player["name"] == name).unwrap();
    event.get(&format!("/players/{}", found["id"])).await.ok()
}

async fn token(event: &Api, name: &str) -> String {
    player(event, name).await["token"].as_str().unwrap().to_owned()
}

async fn act_on(event: &Api, name: &str, action: &str) {
    event.act(&format!("/players/{}/{action}", player(event, name).await["id"])).await.ok();
}

#[tokio::test]
async fn links_follow_an_event_to_a_laptop_and_back_unless_either_side_revokes_them() {
    let mut hosted = Event::of("ABCD").await;
    hosted.post("/staff/me", json!({"player": hosted.id("A")})).await.ok();
    hosted.server.add_organiser("uma@example.org");
    hosted.post("/staff", json!({"email": "uma@example.org", "role": "umpire"})).await.ok();
    let (taken, code) = (archive(&hosted).await, player(&hosted, "A").await["code"].clone());
    for secret in [hosted.token("A"), code.as_str().unwrap(), &hosted.server.token, "argon2"] {
        assert_lacks(taken.to_string(), secret);
    }
    let server = Server::start().await;
    let laptop = restore(&server.api(), "hall", &taken).await;
    assert_eq!(server.visitor().get(&format!("/p/{}", hosted.token("A"))).await.path, "/e/hall/me");

    act_on(&laptop, "B", "link").await;
    act_on(&laptop, "C", "erase").await;
    act_on(&hosted, "D", "link").await;
    for (name, signed_in) in [("A", "A"), ("B", ""), ("C", ""), ("D", "D")] {
        assert_eq!(holder(&laptop, hosted.token(name)).await, signed_in);
    }
    // Each side gives entry number 5 to someone else.
    hosted.add(json!({"name": "E"})).await;
    laptop.post("/players", json!({"name": "F"})).await.ok();

    let (renewed, staff) = (token(&hosted, "D").await, hosted.get("/staff").await.ok());
    replace(&hosted, &archive(&laptop).await).await;
    for (name, signed_in) in [("A", "A"), ("B", ""), ("C", ""), ("D", ""), ("E", "")] {
        assert_eq!(holder(&hosted, hosted.token(name)).await, signed_in, "{name}");
    }
    for (name, signed_in) in [("A", "A"), ("B", "B"), ("D", ""), ("F", "F")] {
        assert_eq!(holder(&hosted, &token(&laptop, name).await).await, signed_in, "{name}");
    }
    assert_eq!(holder(&hosted, &renewed).await, "D");
    assert_eq!(player(&hosted, "A").await["code"], code);
    assert_eq!(hosted.get("/staff").await.ok(), staff);
}

#[tokio::test]
async fn beside_a_copy_a_link_opens_the_original_for_as_long_as_there_is_one() {
    let event = Event::of("AB").await;
    let other = event.server.api().with_token(Some(&event.server.add_organiser("rita@example.org")));
    let copy = restore(&other, "copy", &archive(&event).await).await;
    event.server.api().get("/events/copy/archive").await.refused(403, "organisers");
    let opened = async || event.server.visitor().get(&format!("/p/{}", event.token("A"))).await.path;
    assert_eq!(opened().await, "/e/trial/me");
    assert_eq!(holder(&copy, event.token("A")).await, "A");
    assert_eq!(holder(&event, &token(&copy, "A").await).await, "");

    act_on(&event, "B", "link").await;
    assert_eq!(holder(&copy, event.token("B")).await, "");
    event.delete("").await.ok();
    assert_eq!(opened().await, "/e/copy/me");
    copy.delete("").await.ok();
}
