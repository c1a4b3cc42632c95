use nix::sys::signal::Signal;

use super::*;
use crate::backups::{on_server, restart};
use crate::erasure::assert_no_trace;

#[tokio::test]
async fn a_returning_player_brings_a_name_club_and_email_and_nothing_else() {
    let server = Server::start().await;
    let ada = json!({"name": "Ada Pike", "club": "Rooks", "email": "ada@example.org", "paid": true, "checked_in": true,
        "seeding": 1, "note": "Late", "armies": [{"nation": "Orcs"}]});
    finished(&server.api(), "spring", json!([ada, "Bo Reed"])).await;
    let autumn = entered(&server.api(), "autumn", json!([])).await;

    let found = server.signed_in(ORGANISER).await.get("/e/autumn/desk/players/returning?q=PIK").await;
    assert_eq!(found.all("#people .name"), ["Ada Pike"]);
    let tick = person(&server.api(), "Ada Pike").await.replace("/people/", "pick-");
    for _twice in 0..2 {
        found.submit("Add those who are ticked", &[(&tick, "true")]).await;
    }
    let [back] = &players_of(&autumn).await[..] else { panic!("she is entered twice, or not at all") };
    assert_eq!([&back["club"], &back["email"]], ["Rooks", "ada@example.org"]);
    assert_eq!([&back["paid"], &back["checked_in"]], [false, false]);
    assert_eq!([&back["seeding"], &back["note"], &back["armies"][0]["nation"]], [&Value::Null; 3]);
    assert_eq!(names(&server.api()).await, ["Ada Pike", "Bo Reed"]);
}

#[tokio::test]
async fn a_public_sign_up_learns_nothing_and_counts_once_staff_have_said_who_it_is() {
    let server = Server::start().await;
    let api = server.api();
    finished(
        &api,
        "spring",
        json!([{"name": "Ada Pike", "club": "Rooks", "email": "ada@example.org"}, "Bo"]),
    )
    .await;
    let autumn = entered(&api, "autumn", json!([])).await;
    autumn.patch("", json!({"registration": {"open": true}})).await.ok();

    let mut answers = Vec::new();
    for (name, email) in [("A. P.", "ada@example.org"), ("Cy", "cy@example.org")] {
        let answer = autumn.public().post("/players", json!({"name": name, "email": email})).await.ok();
        assert_lacks(answer.to_string(), "Rooks");
        answers.push(answer.as_object().unwrap().keys().cloned().collect::<Vec<_>>());
    }
    assert_eq!(answers[0], answers[1]);
    assert_eq!(names(&api).await, ["A. P.", "Ada Pike", "Bo", "Cy"]);

    let desk = server.signed_in(ORGANISER).await.get("/e/autumn/desk/players").await;
    desk.says("may be Ada Pike of Rooks, from spring. They have the same email.");
    desk.submit("A. P. is the same person", &[]).await;
    desk.submit("A. P. is someone else", &[]).await.says("answered already");
    assert_eq!(names(&api).await.len(), 3);
}

#[tokio::test]
async fn a_persons_page_has_their_record_and_is_their_organisers_alone() {
    let server = Server::start().await;
    let (api, ada) = (server.api(), |nation| json!({"name": "Ada", "armies": [{"nation": nation}]}));
    finished(&api, "spring", json!([ada("Orcs"), "Bo"])).await;
    finished(&api, "summer", json!(["Bo", ada("orcs")])).await;
    finished(&api, "autumn", json!([ada("Elves"), "Cy"])).await;
    let path = person(&api, "Ada").await;
    let career = api.get(&path).await.ok();
    assert_eq!(career["record"], json!({"wins": 2, "draws": 0, "losses": 1}));
    assert_eq!(items(&career["events"]).iter().map(|event| &event["place"]).collect::<Vec<_>>(), [1, 2, 1]);
    let even = json!({"wins": 1, "draws": 0, "losses": 1});
    assert_eq!([&career["opponents"][0]["record"], &career["factions"][0]["record"]], [&even, &even]);
    server.signed_in(ORGANISER).await.get(&path).await.says("Elves").says("Cy");

    let stranger = api.with_token(Some(&server.add_organiser("sam@example.org")));
    assert!(names(&stranger).await.is_empty());
    stranger.get(&path).await.refused(404, "no such person");
    stranger.act(&format!("{path}/erase")).await.refused(404, "no such person");
    let theirs = entered(&stranger, "theirs", json!([])).await;
    theirs.post("/returning", json!({"people": [career["id"]]})).await.refused(422, "Choose again");
}

#[tokio::test]
async fn merging_and_splitting_flow_into_the_season() {
    let server = Server::start().await;
    let api = server.api();
    finished(&api, "spring", json!(["Robert Reed", "Ada"])).await;
    finished(&api, "autumn", json!(["Bob Reed", "Ada"])).await;
    let year = season(&api, &["spring", "autumn"]).await;
    assert_eq!(table(&year).await, "Ada 18, Bob Reed 10, Robert Reed 10");

    let (bob, desk) = (person(&api, "Bob Reed").await, server.signed_in(ORGANISER).await);
    let merged = desk.get(&format!("{bob}?q=robert")).await.submit("Merge with Robert Reed", &[]).await;
    assert_eq!(table(&year).await, "Bob Reed 20, Ada 18");
    let ada = api.get(&person(&api, "Ada").await).await.ok();
    api.post(&format!("{bob}/merge"), json!({"person": ada["id"]}))
        .await
        .refused(409, "cannot be one person");

    merged.submit("Split spring off", &[]).await;
    assert_eq!(table(&year).await, "Ada 18, Bob Reed 10, Robert Reed 10");
}

#[tokio::test]
async fn a_person_goes_with_their_last_entry() {
    let server = Server::start().await;
    let api = server.api();
    let spring = entered(&api, "spring", json!(["Ada", "Bo", "Mistake"])).await;
    entered(&api, "autumn", json!(["Ada"])).await;
    spring.delete(&format!("/players/{}", players_of(&spring).await[2]["id"])).await.ok();
    assert_eq!(names(&api).await, ["Ada", "Bo"]);
    spring.delete("?force=true").await.ok();
    assert_eq!(names(&api).await, ["Ada"]);
}

#[tokio::test]
async fn a_person_is_erased_from_every_event_and_season_and_stays_so_after_a_restore() {
    let (mut event, folder) = (Event::of("").await, scratch_folder());
    let (api, backup) = (event.server.api(), folder.path().join("backup"));
    for slug in ["spring", "autumn"] {
        finished(&api, slug, json!([{"name": "Zelda Quillon", "email": "zelda@quillon.example"}, "Bo"]))
            .await;
    }
    let year = season(&api, &["spring", "autumn"]).await;
    import(&year, "event=Away", "Place,Name\n1,Zelda Quillon\n2,Bo").await.ok();
    assert_eq!(table(&year).await, "Zelda Quillon 30, Bo 27");
    on_server(&event.server, "backup", &backup).unwrap();

    let erase = format!("{}/erase", person(&api, "Zelda Quillon").await);
    assert_eq!(api.act(&erase).await.status, 409);
    api.act(&format!("{erase}?force=true")).await.ok();
    assert_eq!((table(&year).await, names(&api).await), ("Bo 27".to_owned(), vec!["Bo".to_owned()]));
    assert_no_trace(&event.server).await;

    event.server.stop(Signal::SIGTERM);
    on_server(&event.server, "restore", &backup).unwrap();
    assert_no_trace(&event.server).await;
    restart(&mut event).await;
    assert_eq!(table(&event.server.api().under("/seasons/year")).await, "Bo 27");
}

#[tokio::test]
async fn players_who_were_stored_before_there_were_people_are_linked() {
    let url = crate::released::database().await;
    let database = connect(&url).await;
    let alike = "UPDATE public.players SET name = CASE event_id % 2 WHEN 0 THEN 'Zoë Twice' ELSE 'zoe twice' END, \
                 email = NULL, email_key = NULL WHERE id IN (SELECT min(id) FROM public.players GROUP BY event_id)";
    let events = database.execute(alike, &[]).await.unwrap();
    let server = Server::on(&url, &[]);

    let count = async |sql: &str| database.query_one(sql, &[]).await.unwrap().get::<_, i64>(0);
    let hers = "FROM public.person_entries WHERE name_key = 'zoe twice'";
    assert_eq!(count(&format!("SELECT count(*) {hers}")).await.cast_unsigned(), events);
    let keepers = count("SELECT count(DISTINCT keeper_id) FROM public.events").await;
    assert_eq!(count(&format!("SELECT count(DISTINCT person_id) {hers}")).await, keepers);
    assert!(keepers.cast_unsigned() < events);
    let unlinked =
        "SELECT count(*) FROM public.players WHERE id NOT IN (SELECT player_id FROM public.person_entries)";
    assert_eq!(count(unlinked).await, 1, "only the player who was erased is nobody");
    drop(server);
}

#[tokio::test]
async fn another_organiser_is_offered_only_those_whose_entries_they_can_see_anyway() {
    let server = Server::start().await;
    let (api, token) = (server.api(), server.add_organiser("sam@example.org"));
    entered(&api, "private", json!([{"name": "Ada", "email": "hush@example.org"}, "Bo"])).await;
    let joint = entered(&api, "joint", json!(["Ada"])).await;
    let next = entered(&api, "next", json!([])).await;
    for event in [&joint, &next] {
        event.post("/staff", json!({"email": "sam@example.org", "role": "organiser"})).await.ok();
    }
    let (as_sam, everyone) =
        (next.with_token(Some(&token)), next.get("/returning").await.ok()["people"].take());
    assert_eq!(as_sam.get("/returning").await.ok()["people"], json!([everyone[0]]));
    as_sam.post("/returning", json!({"people": [everyone[1]["id"]]})).await.refused(422, "Choose again");
    as_sam.post("/returning", json!({"people": [everyone[0]["id"]]})).await.ok();
    assert_lacks(as_sam.get("/players").await.text(), "hush");
    assert_eq!(names(&api).await, ["Ada", "Bo"]);
}

#[tokio::test]
async fn a_doubt_holds_an_erasure_back_and_outlives_the_person_it_was_about() {
    let server = Server::start().await;
    let (api, zed) = (server.api(), json!({"name": "Zed", "email": "zed@example.org"}));
    let first = entered(&api, "first", json!([zed])).await;
    for slug in ["second", "third"] {
        let event = entered(&api, slug, json!([])).await;
        event.patch("", json!({"registration": {"open": true}})).await.ok();
        event.public().post("/players", zed.clone()).await.ok();
    }
    api.act(&format!("{}/erase?force=true", person(&api, "Zed").await)).await.refused(409, "may also be Zed");
    first.delete("?force=true").await.ok();
    let people = api.get("/people").await.ok()["people"].take();
    assert_eq!([&people[0]["may_be"], &people[1]["may_be"]], [&Value::Null, &people[0]["id"]]);
}

#[tokio::test]
async fn staff_are_asked_whether_a_new_name_is_a_correction_or_someone_else() {
    let server = Server::start().await;
    entered(&server.api(), "spring", json!(["Mike Oak"])).await;
    let autumn = entered(&server.api(), "autumn", json!(["Mike Oak"])).await;
    autumn
        .patch(&format!("/players/{}", players_of(&autumn).await[0]["id"]), json!({"name": "Michael Oak"}))
        .await
        .ok();
    assert_eq!(autumn.get("/returning").await.ok()["doubts"][0]["may_be"]["name"], "Mike Oak");
}

#[tokio::test]
async fn a_restore_tells_an_erased_player_from_one_who_is_called_player_2() {
    let server = Server::start().await;
    let api = server.api();
    let spring = finished(&api, "spring", json!(["Ada", "Player 2"])).await;
    spring.act(&format!("/players/{}/erase", players_of(&spring).await[0]["id"])).await.ok();
    crate::archives::replace(&spring, &crate::archives::archive(&spring).await).await;
    assert_eq!(names(&api).await, ["Player 2"]);
}
