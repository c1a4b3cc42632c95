//! A form that is sent twice counts once.

use crate::support::*;

type Typed<'a> = &'a [(&'a str, &'a str)];

/// Sends a form twice at once, then again, and then to another process. Returns the answers.
async fn send_often(
    event: &Event,
    other: &Server,
    sender: &Visitor,
    path: &str,
    button: &str,
    typed: Typed<'_>,
) -> Vec<Page> {
    let (action, fields) = sender.get(path).await.form(button, typed);
    let send = |origin: &str| sender.load(sender.http.post(format!("{origin}{action}")).form(&fields));
    let (first, second) = tokio::join!(send(&event.server.origin), send(&event.server.origin));
    vec![first, second, send(&event.server.origin).await, send(&other.origin).await]
}

#[tokio::test]
async fn each_form_that_adds_something_counts_once_in_any_process() {
    let event = Event::with(json!({"rounds": 2}), "AB").await;
    event.pair(1, "AB").await;
    event.post("/clock", json!({"do": "start", "minutes": 60})).await.ok();
    event.post("/clock", json!({"do": "pause"})).await.ok();
    let (desk, other) = (event.desk().await, event.server.another());
    let own = format!("/e/trial/desk/players/{}", event.id("A"));
    let forms: [(&str, &str, Typed); 5] = [
        (
            "/e/trial/desk/penalties",
            "Give the points",
            &[("player", "A"), ("points", "-2"), ("reason", "Late")],
        ),
        ("/e/trial/desk/prizes", "Add the award", &[("title", "Spoon"), ("winner", "B")]),
        ("/e/trial/desk/players", "Add the player", &[("name", "C")]),
        ("/e/trial/desk", "Add 5 minutes", &[]),
        (&own, "Replace the link", &[]),
    ];
    for (path, button, typed) in forms {
        let before = event.get("").await.ok()["revision"].as_i64().unwrap();
        let answers = send_often(&event, &other, &desk, path, button, typed).await;
        assert!(answers.iter().all(|answer| answer.status == 200), "{button}");
        answers[3].says("counts once");
        assert_eq!(event.get("").await.ok()["revision"], before + 1, "{button}");
    }
    let new = [("name", "Next"), ("ruleset", "Spearhead")];
    send_often(&event, &other, &desk, "/events/new", "Create the event", &new).await;
    assert_eq!(items(&event.server.api().get("/events").await.ok()["events"]).len(), 2);

    let penalty = [("player", "A"), ("points", "-2"), ("reason", "Late")];
    desk.get("/e/trial/desk/penalties").await.submit("Give the points", &penalty).await;
    assert_eq!(event.row("A").await["points"], -4, "the same again from a new page is meant");
}

#[tokio::test]
async fn a_sign_up_whose_answer_was_lost_still_signs_the_phone_in() {
    let event = Event::with(json!({"registration": {"open": true}}), "").await;
    let phone = event.server.visitor();
    let (action, fields) = phone.get("/e/trial").await.form("Sign up", &[("name", "A")]);
    let secret = fields.iter().find(|(name, _)| name == "form_token").unwrap().1.split('.').next().unwrap();
    let lost =
        reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap();
    let lost = lost.post(phone.url(&action)).header("Cookie", format!("adjutant_form={secret}"));
    assert_eq!(lost.form(&fields).send().await.unwrap().status(), 303);
    let other = event.server.another();
    let again = phone.http.post(format!("{}{action}", other.origin)).form(&fields);
    assert_eq!(phone.load(again).await.all("h1"), ["A"]);
    assert_eq!(event.totals().await, "A0");
}

#[tokio::test]
async fn a_late_copy_of_a_report_does_not_undo_the_next() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let (phone, other) = (event.phone("A").await, event.server.another());
    let (action, first) = phone.get("/e/trial/me").await.form("Report the result", &[("A", "7"), ("B", "3")]);
    phone.load(phone.http.post(phone.url(&action)).form(&first)).await;
    let path = format!("{}/reports", event.game_path(1, "A").await);
    event.as_player("A").post(&path, json!({"a": {"vp": 8}, "b": {"vp": 3}})).await.ok();
    phone.load(phone.http.post(format!("{}{action}", other.origin)).form(&first)).await;
    assert_eq!(event.game(1, "A").await["reports"]["a"]["a"]["vp"], 8);
}
