use chrono::{Days, Utc};

use super::*;

async fn create(api: &Api, slug: &str, mut settings: Value) {
    json_patch::merge(&mut settings, &json!({"slug": slug, "name": slug, "ruleset": "generic"}));
    api.post("/events", settings).await.ok();
}

#[tokio::test]
async fn it_shows_what_is_on_what_is_open_and_what_is_past_but_nothing_unlisted() {
    let server = Server::start().await;
    let (api, today) = (server.api(), Utc::now().date_naive());
    create(&api, "weekend", json!({"starts_on": today - Days::new(2), "ends_on": today + Days::new(2)}))
        .await;
    create(&api, "open", json!({"starts_on": today + Days::new(30), "registration": {"open": true}})).await;
    create(&api, "later", json!({"starts_on": today + Days::new(20)})).await;
    create(&api, "gone", json!({"starts_on": today - Days::new(9)})).await;
    create(&api, "private", json!({"unlisted": true})).await;
    season(&api, &["private"]).await;

    let front = server.visitor().get("/").await;
    assert_eq!(
        front.all("h2, .name").join("|"),
        "On now|weekend|Open for entry|open|Coming up|later|Past events|gone|Seasons|The Year"
    );
    assert_lacks(server.visitor().get("/s/year").await.html, "/e/private");
    assert_has(server.visitor().get("/e/private").await.html, "noindex");
    server.signed_in(ORGANISER).await.get("/").await.says("private");
}

#[tokio::test]
async fn a_long_past_is_paged_and_hides_nothing_that_is_to_come() {
    let server = Server::start().await;
    let today = Utc::now().date_naive();
    create(&server.api(), "far-off", json!({"starts_on": today + Days::new(900)})).await;
    for days in 2..54 {
        create(&server.api(), &format!("past-{days}"), json!({"starts_on": today - Days::new(days)})).await;
    }
    let first = server.visitor().get("/").await;
    assert_eq!(first.all(".name")[..2], ["far-off", "past-2"]);
    assert_eq!(first.follow("More events").await.all(".name"), ["past-51", "past-52", "past-53"]);
}

#[tokio::test]
async fn the_settings_page_gives_an_event_a_last_day_and_unlists_it() {
    let event = Event::with(json!({"starts_on": "2127-03-06"}), "").await;
    let settings = event.desk().await.get("/e/trial/desk/settings").await;
    settings.submit("Save the settings", &[("ends_on", "2127-03-07")]).await;
    event
        .desk()
        .await
        .get("/e/trial/desk/settings/page")
        .await
        .submit("Save the settings", &[("unlisted", "true")])
        .await;
    event.server.visitor().get("/e/trial").await.says("6–7 March 2127");
    event.server.visitor().get("/").await.says("There are no events yet");
}
