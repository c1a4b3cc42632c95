//! Odds and dice: the pages, the API, and what they show of army lists.

use reqwest::Method;

use crate::support::*;

const HORIZON: &str = "/rulesets/command-horizon/odds";
const QUICK_PLAY: &str = "/rulesets/modern-quick-play/odds";

/// Sends the form as a browser does, in the address.
async fn press(browser: &Visitor, page: &Page, button: &str, typed: &[(&str, &str)]) -> Page {
    let (action, fields) = page.form(button, typed);
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    browser.get(&format!("{}?{query}", action.trim_end_matches("#odds-result"))).await
}

fn chances(page: &Page) -> Vec<String> {
    page.all(".odds-chances li")
}

/// Drafts a list of one base, which has three medium guns.
async fn save_list(event: &Event, name: &str, formation: &str, chassis: &str) -> Api {
    let army = event.as_player(name).get("/me").await.ok()["armies"][0]["id"].clone();
    let list = event.as_player(name).under(&format!("/lists/{army}"));
    let bases = json!([{"chassis": chassis, "weapons": [{"class": "medium", "count": 3}]}]);
    let force =
        json!({"nation": "human", "formations": [{"name": formation, "role": "battalion", "bases": bases}]});
    list.send(Method::PUT, "/draft", json!({"content": {"command-horizon": force}}).to_string()).await.ok();
    list
}

/// A plays B, and each has submitted a list and gone on to draft another. Gives the address of their odds.
async fn with_lists() -> (Event, String) {
    let mut event = Event::with(json!({"ruleset": "command-horizon"}), "").await;
    for name in ["A", "B", "C", "D"] {
        event.add(json!({"name": name, "armies": [{"nation": "human"}]})).await;
    }
    for (name, formation, chassis) in [("A", "Aardvarks", "medium-tank"), ("B", "Basilisks", "heavy-tank")] {
        save_list(&event, name, formation, chassis).await.act("/submit").await.ok();
        save_list(&event, name, "Unfinished", "scout").await;
    }
    save_list(&event, "C", "Cormorants", "light-tank").await;
    event.pair(1, "AB CD").await;
    let address = format!("/e/trial{}/odds", event.game_path(1, "A").await);
    (event, address)
}

async fn formations_seen(browser: &Visitor, address: &str) -> Vec<&'static str> {
    let mut html = String::new();
    for calculation in ["shoot", "artillery", "saves", "sky-combat"] {
        html += &browser.get(&format!("{address}?calculation={calculation}")).await.html;
    }
    ["Aardvarks", "Basilisks", "Cormorants", "Unfinished"]
        .into_iter()
        .filter(|name| html.contains(name))
        .collect()
}

#[tokio::test]
async fn a_ruleset_has_its_odds_with_no_event_and_keeps_what_was_chosen() {
    let server = Server::start().await;
    let rulesets = server.signed_in(ORGANISER).await.get("/rulesets").await;
    assert_eq!(rulesets.follow("Odds and dice").await.path, HORIZON);
    assert_eq!(rulesets.all("a[href$='/odds']").len(), 2);

    let browser = server.visitor();
    let start = browser.get(QUICK_PLAY).await;
    assert_lacks(&start.text, "Where the rules are not clear");
    let shot = press(&browser, &start, "Show the odds", &[("target_moves", "true")]).await;
    assert_eq!(chances(&shot), ["Knocked out 49/144 34%", "Neutralised 7/72 9.7%", "No effect 9/16 56.3%"]);
    shot.says("6+ on a D12").says("inferred A modifier to hit raises the number needed.");

    let law = press(
        &browser,
        &shot,
        "Show the odds",
        &[("Fire control", "Basic"), ("Weapon", "LAW"), ("range", "4,5")],
    )
    .await;
    assert_lacks(&law.text, "Fire control");
    let spotting = law.follow("Spot").await;
    assert_eq!(spotting.value("range"), "4,5");
    let back = press(&browser, &spotting, "Show the odds", &[]).await.follow("Shoot").await;
    assert_eq!([back.value("weapon"), back.value("target_moves")], ["law", "true"]);
    let gun = press(&browser, &back, "Show the odds", &[("Weapon", "NATO 105")]).await;
    assert_eq!(gun.value("fire_control"), "basic");
}

#[tokio::test]
async fn every_calculation_opens_and_rolls() {
    let server = Server::start().await;
    let browser = server.visitor();
    for (address, count) in [(HORIZON, 8), (QUICK_PLAY, 7)] {
        let start = browser.get(address).await;
        assert_eq!(start.all("#odds nav a").len(), count);
        for name in start.all("#odds nav a") {
            let rolled = press(&browser, &start.follow(&name).await, "Roll the dice", &[]).await;
            let outcome = rolled.all(".odds-roll h2").concat();
            assert!(rolled.all(".odds-chances .name").contains(&outcome), "{name}: {}", rolled.text);
            assert!(!rolled.all(".odds-dice > *").is_empty(), "{name}: {}", rolled.text);
        }
    }
}

#[tokio::test]
async fn a_roll_shows_every_die_and_stays_the_same_when_it_is_loaded_again() {
    let server = Server::start().await;
    let browser = server.visitor();
    let form = browser.get(&format!("{HORIZON}?barrels=20")).await;
    let dice = async |page: &Page| {
        let rolled = press(&browser, page, "Roll the dice", &[]).await;
        (rolled.all(".odds-roll li:first-child .odds-dice > *"), rolled)
    };
    let (first, rolled) = dice(&form).await;
    assert_eq!(first.len(), 40);
    let reloaded = browser.load(browser.http.get(rolled.url.clone())).await;
    assert_eq!(reloaded.all(".odds-roll li:first-child .odds-dice > *"), first);
    assert_ne!(dice(&form).await.0, first);
    assert_ne!(dice(&rolled).await.0, first);
}

#[tokio::test]
async fn a_page_refuses_bad_input_beside_what_was_typed() {
    let server = Server::start().await;
    let browser = server.visitor();
    let refused = press(&browser, &browser.get(HORIZON).await, "Roll the dice", &[("range", "<b>far")]).await;
    assert_eq!((refused.status, refused.value("range")), (422, "<b>far".to_owned()));
    refused.says("“Range in BW” cannot be “<b>far”. Give a number from 0 to 999");
    assert_eq!((refused.all("[name=range][aria-invalid]").len(), refused.all(".odds-roll").len()), (1, 0));

    for (address, status, cause) in [
        (format!("{HORIZON}?barrels=101"), 422, "202 attack dice, and the limit is 200"),
        (
            format!("{HORIZON}?calculation=morale"),
            422,
            "There is no calculation “morale”. Use shoot, artillery",
        ),
        (format!("{HORIZON}?range={}", "0".repeat(20_000)), 422, "Give a number from 0 to 999"),
        (format!("{HORIZON}?range=1,000"), 422, "Give a number from 0 to 999"),
        (format!("{HORIZON}?roll=x"), 422, "will not do for the roll"),
        ("/rulesets/generic/odds".to_owned(), 404, "has no odds"),
    ] {
        assert_eq!(browser.get(&address).await.says(cause).status, status);
    }
}

#[tokio::test]
async fn a_game_leads_to_its_odds_in_its_tables_environment() {
    let event = Event::with(json!({"ruleset": "command-horizon"}), "ABCD").await;
    let desk = event.desk().await;
    let plan = desk.get("/e/trial/desk/scenarios/1").await;
    plan.submit("Save the mission", &[("environment", "Type 1"), ("environment-2", "Type 4")]).await;
    event.pair(1, "AB CD").await;
    for name in ["A", "C"] {
        let wanted = if event.game(1, name).await["table"] == 2 { "low-g-airless" } else { "high-g" };
        let (phone, game) = (event.phone(name).await, event.game_path(1, name).await);
        for page in [
            phone.get("/e/trial/me").await,
            phone.get(&format!("/e/trial{game}")).await,
            desk.get(&format!("/e/trial/desk{game}")).await,
        ] {
            assert_eq!(page.follow("Odds and dice").await.value("environment"), wanted);
        }
    }
}

#[tokio::test]
async fn a_game_without_odds_has_no_link_and_a_draft_has_no_page() {
    let event = Event::of("AB").await;
    event.draw(1).await;
    assert_lacks(event.phone("A").await.get("/e/trial/me").await.text, "Odds and dice");

    let event = Event::with(json!({"ruleset": "modern-quick-play"}), "AB").await;
    let address = format!("/e/trial/games/{}/odds", event.draft(1).await["games"][0]["id"]);
    assert_eq!(event.server.visitor().get(&address).await.status, 404);
    event.act("/rounds/1/publish").await.ok();
    event.server.visitor().get(&address).await.says("Knocked out");
}

#[tokio::test]
async fn an_event_saved_as_a_game_of_ones_own_keeps_its_odds() {
    let event = Event::with(json!({"ruleset": "modern-quick-play"}), "AB").await;
    let own = event.post("/ruleset", json!({"name": "Club rules"})).await.ok();
    let address = format!("/rulesets/{}/odds", own["id"].as_str().unwrap());
    let request = json!({"calculation": "communications", "support": "air-support"});
    assert_eq!(event.server.api().post(&address, request.clone()).await.ok()["granted"], "3/10");
    event.server.api().public().post(&address, request).await.refused(404, "missing or unknown");
}

#[tokio::test]
async fn a_player_picks_from_their_own_list_and_from_the_opponents_once_it_is_revealed() {
    let (event, address) = with_lists().await;
    let phone = event.phone("B").await;
    let typed = [("firer_base", "Heavy tank, 3 × medium gun"), ("range", "2")];
    let page = press(&phone, &phone.get(&address).await, "Show the odds", &typed).await;
    page.says("6 dice, hitting on 5+").says("3 dice, hitting on 6").says("5312536719362/7625597484987");

    event.desk().await.get("/e/trial/desk/lists").await.submit("Reveal the lists", &[]).await;
    let page = phone.get(&address).await;
    assert_eq!(page.all("[name=firer_base] [selected]"), ["Heavy tank, 3 × medium gun"]);
    let page = press(&phone, &page, "Show the odds", &[("target_base", "Medium tank")]).await;
    page.says("2 dice for each hit").says("143279864/387420489");
    assert_eq!(formations_seen(&event.server.visitor(), &address).await, ["Aardvarks", "Basilisks"]);
}

#[tokio::test]
async fn no_list_is_shown_to_someone_from_whom_it_is_secret() {
    let (event, address) = with_lists().await;
    let (desk, phone) = (event.desk().await, event.phone("A").await);
    assert_eq!(formations_seen(&desk, &address).await, ["Aardvarks", "Basilisks"]);
    assert_eq!(formations_seen(&phone, &address).await, ["Aardvarks"]);
    assert_eq!(formations_seen(&event.phone("C").await, &address).await, [""; 0]);
    assert_eq!(formations_seen(&event.server.visitor(), &address).await, [""; 0]);

    let other_table = format!("/e/trial{}/odds", event.game_path(1, "C").await);
    assert_eq!(formations_seen(&event.phone("C").await, &other_table).await, ["Cormorants"]);
    assert_eq!(formations_seen(&desk, &other_table).await, [""; 0]);

    // A base that exists is answered just as one that does not.
    let secret =
        press(&desk, &desk.get(&address).await, "Show the odds", &[("target_base", "Heavy tank")]).await;
    let guess = async |id: &str| phone.get(&format!("{address}?target_base={id}")).await;
    let real = guess(&secret.value("target_base")).await;
    assert_eq!(real.says("not in a list that you can see").text, guess("0-9-9").await.text);

    let playing = "UPDATE staff SET player_id = $1";
    connect(&event.server.database_url).await.execute(playing, &[&event.id("A")]).await.unwrap();
    assert_eq!(formations_seen(&desk, &address).await, ["Aardvarks"]);
}

#[tokio::test]
async fn the_api_gives_fractions_and_rolls() {
    let server = Server::start().await;
    let api = server.api().public();
    let odds =
        api.post(HORIZON, json!({"attacks": [{"dice": 3, "hits_on": 6}], "defence_dice": 1})).await.ok();
    assert_eq!(
        [&odds["unharmed"], &odds["zipped"], &odds["zapped"]],
        ["29791/46656", "2977/46656", "217/729"]
    );
    assert_eq!((&odds["assumptions"][0]["basis"], odds.get("roll")), (&json!("inference"), None));

    let shot =
        json!({"calculation": "shoot", "weapon": "rifles", "range": 4, "target": "half-team", "seed": 5});
    let rolled = api.post(QUICK_PLAY, shot.clone()).await.ok();
    assert_eq!(rolled["knocked_out"], "7/20");
    assert_eq!(rolled["needed"][0], json!({"name": "To hit", "text": "4+ on a D10."}));
    assert_eq!(rolled["roll"]["throws"][0]["sides"], 10);
    assert_eq!(api.post(QUICK_PLAY, shot).await.ok(), rolled);

    let unzip =
        api.post(HORIZON, json!({"calculation": "unzip", "unzip_points": 2, "roll": true})).await.ok();
    let dice = items(&unzip["roll"]["throws"][0]["dice"]);
    let is_unzipped = dice.iter().any(|die| die["face"].as_u64() >= Some(5));
    assert_eq!((dice.len(), unzip["roll"]["outcome"] == "unzipped"), (3, is_unzipped));
}

#[tokio::test]
async fn the_api_refuses_what_it_cannot_work_out() {
    let server = Server::start().await;
    let api = server.api().public();
    let attacks = |dice: u64| json!([{"dice": dice, "hits_on": 6}]);
    for (address, body, cause) in [
        (HORIZON, json!({"attacks": attacks(3), "defence_dice": 1, "luck": 1}), "“luck” is unknown"),
        (HORIZON, json!({"attacks": attacks(u64::MAX), "defence_dice": 1}), "limit of 200"),
        (HORIZON, json!({"attacks": attacks(3), "defence_dice": 1, "seed": -1}), "`seed` does not fit"),
        (HORIZON, json!([]), "a JSON object"),
        (QUICK_PLAY, json!({}), "The calculation is missing. Use shoot, spot"),
        (QUICK_PLAY, json!({"calculation": "spot", "size": "small"}), "`range` is missing"),
    ] {
        api.post(address, body).await.refused(422, cause);
    }
    api.post("/rulesets/generic/odds", json!({})).await.refused(404, "has no odds");
}

#[tokio::test]
async fn with_a_script_the_fields_and_the_odds_follow_each_change() {
    let server = Server::start().await;
    let browser = Browser::start().await;
    let phone = browser.phone(&format!("{}{QUICK_PLAY}", server.origin)).await;
    phone.fill("Weapon", "Light guided missile").await.sees("If it sees the missile").await;
    phone.fill("Range in inches", "61").await.sees("No chance at this range.").await;
    phone.reload().await.sees("No chance at this range.").await;
    phone.press("Roll the dice").await.sees("No dice are needed.").await;
}

#[tokio::test]
async fn a_visitor_reaches_the_odds_from_the_front_page() {
    let server = Server::start().await;
    server.visitor().get("/").await.follow("Command Horizon").await.says("Roll the dice");
}
