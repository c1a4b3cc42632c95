//! The list builder, and the other ways to give a list.

use nix::sys::signal::Signal;
use reqwest::Method;

use super::*;

/// A's list, with three lines in its first formation and an empty second one. Returns the list's path too.
async fn drafted() -> (Event, String) {
    let period = json!({"year": 1944, "theatre": "western-europe"});
    let mut event = Event::with(json!({"ruleset": "spearhead", "period": period}), "").await;
    let player = event.add(json!({"name": "A", "armies": [{"nation": "german"}]})).await;
    let path = format!("/lists/{}", player["armies"][0]["id"]);
    write(&event, &path, &["Rifles", "Pak 40", "Pzkpfw V Panther"]).await;
    (event, path)
}

async fn write(event: &Event, path: &str, units: &[&str]) {
    let stands: Vec<Value> = units.iter().map(|unit| json!({"unit": unit})).collect();
    let formations = json!([{"name": "First", "role": "battalion", "stands": stands}, {"name": "Second", "role": "support", "stands": []}]);
    let army = json!({"nation": "german", "lists": [{"kind": "defend", "formations": formations}]});
    let body = json!({"content": {"spearhead": army}}).to_string();
    event.as_player("A").send(Method::PUT, &format!("{path}/draft"), body).await.ok();
}

/// "First: 1 Rifles, 2 Pak 40; Second: ".
async fn saved(event: &Event, path: &str) -> String {
    let list = event.as_player("A").get(path).await.ok();
    let mut formations = Vec::new();
    for formation in items(&list["content"]["spearhead"]["lists"][0]["formations"]) {
        let line = |stand: &Value| {
            format!("{} {}", stand["count"].as_i64().unwrap_or(1), stand["unit"].as_str().unwrap())
        };
        let lines: Vec<String> = formation["stands"].as_array().into_iter().flatten().map(line).collect();
        formations.push(format!("{}: {}", formation["name"].as_str().unwrap(), lines.join(", ")));
    }
    formations.join("; ")
}

async fn open_builder(browser: &Browser, wifi: &Wifi, event: &Event, path: &str) -> Tab {
    let phone = browser.phone(&wifi.url(&format!("/p/{}", event.token("A")))).await;
    phone.go(&wifi.url(&format!("/e/trial{path}/build?list=0&formation=0"))).await;
    phone
}

#[tokio::test]
async fn edits_made_offline_follow_their_lines_and_outlast_a_reload() {
    let (event, path) = drafted().await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = open_builder(&browser, &wifi, &event, &path).await;
    phone.set_offline(true).await.tap("Remove Rifles").await.tap("One more Pak 40").await;
    phone
        .tap("Duplicate")
        .await
        .tap("One more Pzkpfw V Panther")
        .await
        .fill("Formation’s name", "Tanks")
        .await;
    phone.tap("Edit Second").await.sees("Not sent. There is no connection").await;
    phone.reload().await.set_offline(false).await.reload().await.sees("Saved").await;
    assert_eq!(
        saved(&event, &path).await,
        "Tanks: 2 Pak 40, 2 Pzkpfw V Panther; First: 2 Pak 40, 1 Pzkpfw V Panther; Second: "
    );
    assert_eq!(phone.all(".formation.open .formation-head .name").await, ["Second"]);
}

#[tokio::test]
async fn the_builder_does_not_conflict_with_its_own_edit_whose_answer_was_lost() {
    let (mut event, path) = drafted().await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = open_builder(&browser, &wifi, &event, &path).await;
    for (restarts, name, rifles) in [(false, "Foot", 3), (true, "Infantry", 5)] {
        wifi.set(Fault::LoseAnswer);
        phone.tap("One more Rifles").await.sees("Not sent.").await;
        phone.fill("Formation’s name", name).await.tap("One more Rifles").await;
        if restarts {
            event.server.stop(Signal::SIGTERM);
            event.server.restart();
        }
        wifi.set(Fault::None);
        phone.sees("Saved").await;
        let wanted = format!("{name}: {rifles} Rifles, 1 Pak 40, 1 Pzkpfw V Panther; Second: ");
        assert_eq!(saved(&event, &path).await, wanted);
    }
}

#[tokio::test]
async fn edits_that_waited_are_named_and_not_applied_to_a_list_that_has_changed() {
    let (event, path) = drafted().await;
    let (wifi, browser) = (Wifi::to(&event.server).await, Browser::start().await);
    let phone = open_builder(&browser, &wifi, &event, &path).await;
    phone
        .set_offline(true)
        .await
        .tap("Remove Rifles")
        .await
        .tap("One more Pak 40")
        .await
        .sees("Not sent.")
        .await;
    write(&event, &path, &["Pak 40"]).await;
    phone
        .set_offline(false)
        .await
        .sees("has changed since")
        .await
        .sees("Remove Rifles; One more Pak 40")
        .await;
    assert_eq!(saved(&event, &path).await, "First: 1 Pak 40; Second: ");
}

#[tokio::test]
async fn a_pasted_list_outlasts_the_deadline_and_a_large_file_is_refused_before_it_is_sent() {
    let (event, path) = drafted().await;
    let browser = Browser::start().await;
    let phone = browser.phone(&link(&event, "A")).await;
    phone.go(&format!("{}/e/trial{path}", event.server.origin)).await;
    phone.tap("Attach a file").await.choose_file("File", "list.pdf", 6 << 20).await;
    phone.sees("That file is 6 MB, and the limit is 5 MB").await;

    phone.tap("Paste it as text").await.fill("The list", "Ten tanks").await.press("Save the text").await;
    phone.sees("Are you sure?").await.press("Go back").await.sees("This is the draft").await;
    event.patch("", json!({"lists_due_at": "2020-01-01T09:00"})).await.ok();
    phone.reload().await.sees("The text that you typed").await;
    assert_eq!(phone.values("textarea").await, ["Ten tanks"]);

    event.post(&format!("{path}/reopen"), json!({})).await.ok();
    phone.press("Try saving it again").await.press("Go ahead").await.sees("It is saved as a draft").await;
    phone
        .tap("Attach a file")
        .await
        .choose_file("File", "list.pdf", 100)
        .await
        .fill("Replace my draft", "")
        .await;
    phone.set_offline(true).await.tap("Attach it").await.sees("Keep this page open").await;
    phone.set_offline(false).await.sees("list.pdf").await;
}
