use crate::support::*;

#[tokio::test]
async fn three_fields_make_an_event_with_the_usual_settings() {
    let server = Server::start().await;
    let new = json!({"slug": "spring", "name": " Spring ", "ruleset": "spearhead"});
    let event = server.api().post("/events", new.clone()).await.ok();
    assert_eq!(
        (&event["name"], &event["rounds"], &event["pairing"]["opposite_sides"]),
        (&json!("Spring"), &json!(4), &json!(true))
    );
    assert_eq!(
        event["scoring"],
        json!({"points": {"scheme": "victory-points", "min": 0, "max": 10}, "bye": {"points": 6, "vp": 6, "margin": 0},
               "margin_base": 0, "tiebreaks": ["wins", "sos-average", "margin"]})
    );
    assert!(event["pairing"]["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(server.api().public().get("/events/spring").await.ok()["pairing"].get("seed"), None);
    server.api().post("/events", new).await.refused(409, "slug");
}

#[tokio::test]
async fn a_patch_changes_only_what_it_names() {
    let event = Event::of("").await;
    let read = event.get("").await.ok();
    assert_eq!(event.patch("", read.clone()).await.ok(), read, "sending back what was read changes nothing");

    let scheme = json!({"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0});
    let patched =
        event.patch("", json!({"scoring": {"points": scheme, "bye": {"points": "average"}}})).await.ok();
    assert_eq!(patched["scoring"]["points"], scheme);
    assert_eq!(patched["scoring"]["bye"], json!({"points": "average", "vp": 6, "margin": 0}));
    event.patch("", json!({"name": "Late", "version": read["version"]})).await.refused(409, "has changed");
}

#[tokio::test]
async fn bad_settings_are_refused_by_name_and_change_nothing() {
    let event = Event::of("AB").await;
    let before = event.get("").await.ok();
    for (patch, cause) in [
        (json!({"rounds": 31}), "1 to 30"),
        (json!({"rounds": "four"}), "`rounds`"),
        (json!({"colour": "red"}), "unknown field `colour`"),
        (json!({"slug": "other"}), "cannot change"),
        (json!({"time_zone": "Mars/Olympus"}), "time_zone"),
        (json!({"scoring": {"points": {"min": 11}}}), "above the most"),
        (json!({"scoring": {"tiebreaks": ["luck"]}}), "sos-average"),
        (json!([]), "JSON object"),
    ] {
        event.patch("", patch).await.refused(422, cause);
    }
    assert_eq!(event.get("").await.ok(), before);
}

#[tokio::test]
async fn times_are_kept_and_shown_in_the_events_zone() {
    let settings = json!({"time_zone": "Europe/Berlin", "lists_due_at": "2027-07-01T23:55"});
    let event = Event::with(settings, "AB").await;
    event.server.visitor().get("/e/trial").await.says("1 July 2027, 23:55 CEST (Europe/Berlin)");
    assert_has(event.get("/standings.pdf").await.pdf(), "(Europe/Berlin)");

    // The same wall-clock time, an hour ahead of UTC's, has passed in Tokyo and is still to come in Lima.
    let soon = (chrono::Utc::now() + chrono::TimeDelta::hours(1)).format("%Y-%m-%dT%H:%M").to_string();
    for (zone, status) in [("Asia/Tokyo", 403), ("America/Lima", 201)] {
        event
            .patch("", json!({"time_zone": zone, "registration": {"open": true, "closes_at": soon}}))
            .await
            .ok();
        assert_eq!(event.public().post("/players", json!({"name": "Late"})).await.status, status, "{zone}");
    }
}

#[tokio::test]
async fn a_closed_event_changes_only_once_it_is_reopened() {
    let event = Event::of("AB").await;
    let round = event.pair(1, "AB").await;
    event.act("/close").await.refused(409, "table 1");
    event.finish(&round, 8, 2).await;
    assert_eq!(event.act("/close").await.ok()["status"], "closed");
    event.post("/players", json!({"name": "C"})).await.refused(409, "closed");
    event.server.visitor().get("/e/trial/standings").await.says("Final standings");
    event.act("/reopen").await.ok();
    event.post("/players", json!({"name": "C"})).await.ok();
}

#[tokio::test]
async fn the_settings_pages_apply_presets_and_keep_what_was_typed() {
    let event = Event::of("").await;
    let desk = event.desk().await;
    let (before, form) = (event.get("").await.ok(), desk.get("/e/trial/desk/settings").await);
    form.submit("Save the settings", &[]).await.says("saved");
    assert_eq!(event.get("").await.ok(), before, "an untouched form changes nothing");

    let refused = form.submit("Save the settings", &[("name", "Renamed"), ("rounds", "99")]).await;
    assert_eq!((refused.says("1 to 30").status, refused.value("name")), (422, "Renamed".to_owned()));
    refused.submit("Save the settings", &[("rounds", "5")]).await;
    let rules = desk.get("/e/trial/desk/settings/scoring").await.submit("3–1–0", &[]).await;
    let rules = rules.submit("Save the scoring", &[]).await;
    let scoring = &event.get("").await.ok()["scoring"];
    assert_eq!((&scoring["points"]["win"], &scoring["bye"]["points"]), (&json!(3), &json!(3)));

    let stale = form.submit("Save the settings", &[("name", "Stale")]).await;
    stale.says("has changed").submit("Save the settings", &[]).await.says("saved");
    let merged = event.get("").await.ok();
    assert_eq!(
        json!([merged["name"], merged["rounds"], merged["scoring"]]),
        json!(["Stale", 5, scoring]),
        "neither change is lost"
    );
    let own = [("scheme", "gap-table"), ("bands", "0 5 5\r\n3, 7, 3"), ("bye_points", "7")];
    rules
        .submit("Save the scoring", &own)
        .await
        .says("has changed")
        .submit("Save the scoring", &[])
        .await
        .says("saved");
    assert_eq!(
        event.get("").await.ok()["scoring"]["points"]["bands"][1],
        json!({"from": 3, "winner": 7, "loser": 3})
    );
}

#[tokio::test]
async fn deleting_an_event_takes_its_name() {
    let event = Event::of("ABC").await;
    event.play(1, "AB C").await;
    let form = event.desk().await.get("/e/trial/desk/delete").await;
    form.submit("Delete the event", &[("event_name", "trial")]).await.says("Nothing was deleted");
    form.submit("Delete the event", &[("event_name", "trial event")]).await.says("is deleted");
    event.get("").await.refused(404, "no event");
}
