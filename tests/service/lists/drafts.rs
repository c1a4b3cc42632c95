//! A draft is lost only when its author agrees, and its player can always tell where it stands.

use super::*;

const PAST: &str = "2020-01-01T09:00";

#[tokio::test]
async fn whatever_would_replace_a_draft_asks_first() {
    let event = spearhead().await;
    let ((own, _), phone) = (hands(&event, "A").await, event.phone("A").await);
    let path = format!("/e/trial{}", list_of(&event, "A").await);
    let content = async || own.get("").await.ok()["content"].clone();
    let csv = b"List,Formation,Unit,Count\nAttack,Foot,Rifles,3";
    for button in ["Start building", "Save the text", "Discard all that is not submitted"] {
        let draft = save(&own, army(10)).await["content"].clone();
        let typed: &[(&str, &str)] = if button == "Save the text" { &[("text", "Ten tanks")] } else { &[] };
        let question = phone.get(&path).await.submit(button, typed).await;
        assert_eq!((question.says("They would be lost").status, content().await), (409, draft.clone()));
        question.submit("Go ahead", &[]).await;
        assert_ne!(content().await, draft);
    }
    for (button, field) in [("Attach it", "file"), ("Import it", "sheet")] {
        let draft = save(&own, army(10)).await["content"].clone();
        let refused = phone.get(&path).await.upload(button, &[], field, "list.csv", csv).await;
        assert_eq!((refused.says("tick “Replace my draft”").status, content().await), (409, draft.clone()));
        refused.upload(button, &[("agreed", "true")], field, "list.csv", csv).await;
        assert_ne!(content().await, draft);
    }
}

#[tokio::test]
async fn nothing_is_asked_where_nothing_would_be_lost() {
    let event = spearhead().await;
    let (phone, path) = (event.phone("A").await, format!("/e/trial{}", list_of(&event, "A").await));
    submit(&hands(&event, "A").await.0, army(10)).await;
    phone.get(&path).await.submit("Start building", &[]).await.says("Add a formation");
    let page = phone.get(&path).await.submit("Save the text", &[("text", "Ten")]).await;
    page.says("It is saved").submit("Save the text", &[("text", "Ten tanks")]).await.says("It is saved");
}

#[tokio::test]
async fn the_builder_asks_before_it_removes_a_formation_or_a_list() {
    let event = spearhead().await;
    let ((own, _), phone) = (hands(&event, "A").await, event.phone("A").await);
    let builder = format!("/e/trial{}/build?list=1&formation=1", list_of(&event, "A").await);
    let lists = async || own.get("").await.ok()["content"]["spearhead"]["lists"].clone();
    save(&own, army(10)).await;
    let question = phone.get(&builder).await.submit("Remove", &[]).await;
    assert_eq!(items(&lists().await[1]["formations"]).len(), 2);
    let page = question.says("This formation would be removed").submit("Go ahead", &[]).await;
    assert_eq!(items(&lists().await[1]["formations"]).len(), 1);
    let question = page.submit("Remove the list", &[]).await;
    assert_eq!(items(&lists().await).len(), 3);
    question.says("This list would be removed").submit("Go ahead", &[]).await;
    assert_eq!(items(&lists().await).len(), 2);
}

#[tokio::test]
async fn a_pasted_list_that_misses_the_deadline_stays_in_the_form() {
    let event = Event::of("A").await;
    let list = list_of(&event, "A").await;
    let page = event.phone("A").await.get(&format!("/e/trial{list}")).await;
    event.patch("", json!({"lists_due_at": PAST})).await.ok();
    let refused = page.submit("Save the text", &[("text", "Ten tanks")]).await;
    assert_eq!(
        refused.says("deadline for lists has passed").all("form:not([hidden]) textarea"),
        ["Ten tanks"]
    );
    event.post(&format!("{list}/reopen"), json!({})).await.ok();
    refused.submit("Try saving it again", &[]).await.says("It is saved as a draft");
}

#[tokio::test]
async fn my_game_shows_unsubmitted_changes_the_deadline_and_a_reopening() {
    let event = spearhead().await;
    let ((own, desk), phone) = (hands(&event, "A").await, event.phone("A").await);
    submit(&own, army(10)).await;
    desk.post("/approve", json!({"submission": 1})).await.ok();
    assert_eq!(phone.get("/e/trial/me").await.all("#lists .badge"), ["Approved"]);
    save(&own, army(9)).await;
    event.patch("", json!({"lists_due_at": "2999-01-01T09:00"})).await.ok();
    for path in ["/e/trial/me", "/e/trial/lists"] {
        let page = phone.get(path).await;
        assert_eq!(
            page.says("the version that was approved counts").all(".own-list .badge"),
            ["Not submitted"]
        );
        page.says("The deadline is").says("2999");
    }
    event.patch("", json!({"lists_due_at": PAST})).await.ok();
    assert_lacks(&phone.get("/e/trial/me").await.says("The deadline was").text, "reopened");
    desk.post("/send-back", json!({"submission": 1, "comment": "Too few tanks"})).await.ok();
    let page = phone.get("/e/trial/me").await;
    let list = page.says("your list is reopened").follow("Your German list").await;
    list.follow("Edit the list").await.says("The checker asks for changes: Too few tanks");
}

#[tokio::test]
async fn a_list_cannot_put_both_armies_on_one_side() {
    let event = spearhead().await;
    let second = event.as_player("A").post("/me/armies", json!({"nation": "british"})).await.ok();
    let path = format!("/lists/{}", second["army"]);
    save(&event.as_player("A").under(&path), army(10)).await;
    for author in [event.as_player("A").under(&path), event.under(&path)] {
        author.act("/submit").await.refused(409, "both armies on one side");
    }
    assert_eq!(event.as_player("A").get("/me").await.ok()["armies"][1]["nation"], "british");
    assert_eq!(event.as_player("A").get(&path).await.ok()["status"], "draft");
}

#[tokio::test]
async fn the_queue_follows_each_submission_review_price_and_setting() {
    let event = spearhead().await;
    let ((own, desk), laptop) = (hands(&event, "A").await, event.desk().await);
    let has_error = async || laptop.get("/e/trial/desk/lists").await.text.contains("1 error");
    submit(&own, army(10)).await;
    assert!(!has_error().await);
    let error = submit(&own, army(30)).await["priced"]["findings"][0]["id"].clone();
    assert!(has_error().await);
    event.send(Method::PUT, "/prices.csv", "Unit,Cost\nPzkpfw V Panther,1").await.ok();
    assert!(!has_error().await);
    event.patch("/list-settings", json!({"overrides": null})).await.ok();
    assert!(has_error().await);
    desk.post("/approve", json!({"submission": 2, "waivers": {error.as_str().unwrap(): "A handicap"}}))
        .await
        .ok();
    assert!(!has_error().await);
}
