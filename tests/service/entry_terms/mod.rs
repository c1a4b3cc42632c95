//! What an event asks of those who enter, and the desk's table of them.

mod handouts;
mod players_table;

use reqwest::Method;

use crate::support::*;

/// Open for sign-up, with a fee and one question of each kind.
async fn with_terms() -> Event {
    let questions = json!([
        {"label": "Lunch", "kind": "choice", "choices": ["Soup", "Pie"], "required": true},
        {"label": "Phone"},
        {"label": "Photos", "kind": "tick"},
    ]);
    let fee = json!({"amount": "12.50", "currency": "£", "how_to_pay": "Pay at https://example.org/pay"});
    Event::with(json!({"registration": {"open": true}, "fee": fee, "questions": questions}), "").await
}

#[tokio::test]
async fn an_organiser_sets_the_terms_on_a_page_that_keeps_what_was_typed() {
    let event = Event::of("").await;
    let page = event.desk().await.get("/e/trial/desk/settings/entry").await;
    let typed = [
        ("fee.amount", "12,505"),
        ("fee.currency", "€"),
        ("questions[0].label", "Lunch"),
        ("questions[0].kind", "choice"),
        ("questions[0].choices", "Soup\r\nPie\r\n"),
    ];
    let refused = page.submit("Save", &typed).await;
    assert_eq!(refused.says("12.50").value("questions[0].label"), "Lunch");
    let saved = refused.submit("Save", &[("fee.amount", "12,5")]).await;
    let settings = event.public().get("").await.ok();
    assert_eq!(settings["fee"]["amount"], "12.50");
    assert_eq!(settings["questions"][0]["choices"], json!(["Soup", "Pie"]));

    event.post("/players", json!({"name": "A", "answers": {"lunch": "Pie"}})).await.ok();
    saved.submit("Save", &[("questions[0].label", "")]).await.says("This removes 1 answer to “Lunch”.");
    assert_eq!(items(&event.get("").await.ok()["questions"]).len(), 1);
}

#[tokio::test]
async fn a_player_sees_the_price_answers_the_questions_and_is_told_what_they_owe() {
    let event = with_terms().await;
    let front = event.server.visitor().get("/e/trial").await;
    assert!(front.text.find("£12.50 for each player").unwrap() < front.text.find("Lunch").unwrap());
    let refused = front.submit("Sign up", &[("Name", "Ada"), ("answers.phone", "<i>555")]).await;
    assert_eq!(refused.says("“Lunch” needs an answer").value("answers.phone"), "<i>555");
    let own = refused.submit("Sign up", &[("answers.lunch", "Pie"), ("answers.photos", "yes")]).await;
    assert_has(&own.says("You owe £12.50").html, r#"href="https://example.org/pay""#);
    own.submit("Save my answers", &[("answers.lunch", "Soup")]).await;

    let ada = event.get("/players").await.ok()["players"][0].take();
    assert_eq!(ada["answers"], json!({"lunch": "Soup", "phone": "<i>555", "photos": "yes"}));
    let desk = event.desk().await;
    desk.get("/e/trial/desk/players/answers").await.says("Soup Ada 1").says("<i>555");
    assert_eq!(desk.get("/e/trial/desk/players/money").await.all("dd"), ["£0", "£12.50"]);

    event.patch(&format!("/players/{}", ada["id"]), json!({"paid": true, "note": "Sharp"})).await.ok();
    let phone = event.server.visitor();
    let own = phone
        .get(&format!(
            "/p/{}",
            event.get(&format!("/players/{}", ada["id"])).await.ok()["token"].as_str().unwrap()
        ))
        .await;
    assert_lacks(&own.says("The organiser has your fee of £12.50").html, "Sharp");
    assert_eq!(event.get("/money").await.ok()["paid"]["total"], "12.50");
}

#[tokio::test]
async fn only_organisers_write_or_read_a_note_and_nobody_sets_their_own_fee() {
    let mut event = with_terms().await;
    for field in [json!({"fee": "0"}), json!({"note": "A friend"}), json!({"paid": true})] {
        let mut player = json!({"name": "Sly", "answers": {"lunch": "Pie"}});
        json_patch::merge(&mut player, &field);
        assert!(event.public().post("/players", player).await.status >= 400, "{field}");
    }
    event.add(json!({"name": "A", "note": "Sharp", "answers": {"phone": "555 0101"}})).await;
    event.edit_player("A", json!({"answers": {"phone": "555 0102"}})).await;
    let own = event.as_player("A").get("/me").await.text();
    assert_has(&own, "555 0102");
    assert_lacks(own, "Sharp");
    let umpire = event.with_token(Some(&event.server.add_organiser("uma@example.org")));
    event.post("/staff", json!({"email": "uma@example.org", "role": "umpire"})).await.ok();
    let seen = umpire.get("/players").await.text();
    assert_lacks(&seen, "Sharp");
    assert_lacks(&seen, "555");
}

#[tokio::test]
async fn answers_notes_and_fees_go_out_as_text_and_come_back_the_same() {
    let mut event = with_terms().await;
    let answers = json!({"lunch": "Pie", "phone": "+44 555, \"home\"", "photos": "yes"});
    event.add(json!({"name": "A", "answers": answers, "note": "=1+1", "fee": "7.05"})).await;
    let export = event.get("/players.csv").await;
    assert_has(export.text(), "'=1+1");
    let for_the_caterer = event.get("/answers.csv").await.text();
    assert_eq!(for_the_caterer.lines().last(), Some(r#"A,Pie,"'+44 555, ""home""",yes"#));

    let settings = event.get("").await.ok();
    let copy = json!({"slug": "copy", "name": "Copy", "ruleset": "generic", "fee": settings["fee"], "questions": settings["questions"]});
    event.server.api().post("/events", copy).await.ok();
    let copy = event.server.api().under("/events/copy");
    copy.send(Method::POST, "/players/import", export.bytes).await.ok();
    copy.send(Method::POST, "/players/import", "Name;lunch;PHOTOS;Own fee\nB;soup;No;7,5 €\nC;;x;")
        .await
        .ok();
    let players = copy.get("/players").await.ok()["players"].take();
    assert_eq!(players[1]["fee"], "7.50");
    assert_eq!(
        [&players[0]["answers"], &players[0]["note"], &players[0]["fee"]],
        [&answers, &json!("=1+1"), &json!("7.05")]
    );
    assert_eq!(
        [&players[1]["answers"], &players[2]["answers"]],
        [&json!({"lunch": "Soup"}), &json!({"photos": "yes"})]
    );
}

#[tokio::test]
async fn a_team_can_pay_once_for_all_its_players() {
    let fee = json!({"amount": "40", "currency": "EUR", "per_team": true});
    let event = Event::with(json!({"teams": {"size": 2}, "fee": fee}), "AB").await;
    event.post("/teams", json!({"name": "Rooks", "players": [event.id("A"), event.id("B")]})).await.ok();
    assert_eq!(event.get("/money").await.ok()["owing"]["total"], "40.00");
    event.phone("B").await.get("/e/trial/me").await.says("owes 40 EUR");
    event.post("/players/edits", json!({"do": "mark-paid", "players": [event.id("A")]})).await.ok();
    let money = event.get("/money").await.ok();
    assert_eq!([&money["paid"]["total"], &money["owing"]["total"]], ["40.00", "0.00"]);
}
