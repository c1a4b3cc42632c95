//! What a player's own pages say, without scripts.

use super::*;

#[tokio::test]
async fn a_change_of_scenario_keeps_the_lines_without_scripts() {
    let event = spearhead_game(None).await;
    let question = event.phone("A").await.get("/e/trial/me").await.follow("Fill in the score sheet").await;
    let sheet = question.submit("Go on", &[("situation", "hasty-attack.attacker")]).await;
    let typed = [("a.sheet.objectives_held", "2"), ("a.sheet.breakthrough", "true"), ("situation", "Mutual")];
    let other = sheet.submit("Go on", &typed).await;
    assert_eq!(other.all(".running-total strong"), ["4", "0"]);

    let unseen = other.submit("Report this sheet", &[("situation", "hasty-attack.attacker")]).await;
    assert_eq!(unseen.says("Check it, and report it again").all(".running-total strong"), ["7", "0"]);
    unseen.submit("Report this sheet", &[("b.sheet.objectives_held", "3")]).await.says("7 to you, 6 to B");
}

#[tokio::test]
async fn a_confirmed_game_offers_no_sheet_to_report() {
    let event = spearhead_game(Some("mutual-encounter")).await;
    let (phone, game) = (event.phone("A").await, event.game_path(1, "A").await);
    let sheet = phone.get(&format!("/e/trial/me{game}/sheet")).await;
    event.post(&format!("{game}/reports"), scores(7, 3)).await.ok();
    for page in [phone.get(&sheet.path).await, sheet.submit("Report this sheet", &[]).await] {
        assert_lacks(&page.says("result is confirmed: A v B, 7–3").text, "Report this sheet");
    }
}

#[tokio::test]
async fn a_set_up_step_that_has_waited_is_not_taken_against_another_opponent() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "ABCD").await;
    event.patch("/rounds/1/scenario", json!({"terrain": {}})).await.ok();
    event.pair(1, "AB CD").await;
    let (phone, game) = (event.phone("A").await, event.game_path(1, "A").await);
    let page = phone.get(&format!("/e/trial{game}")).await;
    let basis = page.html.split("data-basis=\"").nth(1).unwrap().split('"').next().unwrap();
    let (action, fields) = page.form(&page.all("section.accent button")[0], &[]);
    let swap = json!({"edit": "swap", "a": event.id("B"), "b": event.id("C")});
    event.post("/rounds/1/edits?force=true", swap).await.ok();
    let late = phone.load(phone.http.post(phone.url(&action)).header("x-basis", basis).form(&fields)).await;
    late.says("changed while your step was waiting");
    assert_eq!(event.get(&format!("{game}/set-up")).await.ok()["steps_done"], 0);
}

#[tokio::test]
async fn a_players_total_is_the_sum_of_their_games_bonuses_and_penalties() {
    let event = Event::of("ABCD").await;
    let adjust = async |points: i32, reason: &str| {
        event
            .post("/adjustments", json!({"player": event.id("A"), "points": points, "reason": reason}))
            .await
            .ok()
    };
    event.play(1, "AB CD").await;
    adjust(-3, "Late list").await;
    event.pair(2, "AC BD").await;
    adjust(2, "Painted army").await;
    let page = event.phone("A").await.get("/e/trial/me").await;
    let rows =
        ["1 B Won 8–2 8 8", "1 Penalty Late list -3 5", "2 C No result yet – –", "2 Bonus Painted army 2 7"];
    assert_eq!(page.all("tbody td").join(" "), rows.join(" "));
    assert_eq!(event.row("A").await["points"], 7);

    page.says("Place 2 · 7 points");
    event.desk().await.get("/e/trial/desk/prizes").await.submit("Hold the standings back", &[]).await;
    let held = event.phone("D").await.get("/e/trial/me").await;
    assert_lacks(&held.text, "Place");
    assert_eq!(held.all("tbody td").join(" "), "1 C Lost 2–8 2 2 2 B No result yet – –");
}

#[tokio::test]
async fn a_win_by_forfeit_is_not_called_a_bye() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    event.post("/rounds/1/edits", json!({"edit": "forfeit", "player": event.id("B")})).await.ok();
    let page = event.phone("A").await.get("/e/trial/me").await;
    assert_lacks(page.says("You win round 1 by forfeit").text.to_lowercase(), "bye");
}

#[tokio::test]
async fn a_player_who_has_withdrawn_is_offered_sign_up_while_it_is_open() {
    let event = Event::with(json!({"registration": {"open": true}}), "A").await;
    let phone = event.phone("A").await;
    let (action, fields) =
        phone.get("/e/trial/me").await.submit("Withdraw", &[]).await.form("Sign up again", &[]);
    assert_eq!((action.as_str(), fields.len()), ("/e/trial/sign-up", 1));
    event.patch("", json!({"registration": {"open": false}})).await.ok();
    assert_lacks(&phone.get("/e/trial/me").await.says("You have left").text, "Sign up again");
}
