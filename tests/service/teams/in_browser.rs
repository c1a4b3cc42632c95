use serde_json::json;

use super::{meet, team_totals, with_teams};
use crate::support::*;

async fn seal(phone: &Tab, question: &str, names: &[&str]) {
    phone.sees(question).await;
    for name in names {
        phone.fill(name, "").await;
    }
    phone.press("Seal my choice").await;
}

#[tokio::test]
async fn two_captains_phones_go_through_a_five_a_side_exchange_to_a_confirmed_match() {
    let event = with_teams(json!({"teams": {"size": 5}}), "ABCDE VWXYZ").await;
    let browser = Browser::start().await;
    let link = |name: &str| format!("{}/p/{}", event.server.origin, event.token(name));
    let (home, away, last) =
        (browser.phone(&link("A")).await, browser.phone(&link("V")).await, browser.phone(&link("E")).await);
    meet(&event, 1, "ABCDE", "VWXYZ").await;
    home.press("Settle who plays whom").await;
    away.press("Settle who plays whom").await;

    // What one captain has ticked outlasts the news that the other has chosen, and a sealed choice outlasts a reload.
    away.fill("V", "").await;
    seal(&home, "Who defends for you?", &["A"]).await;
    home.reload().await.sees("Your choice is sealed.").await;
    away.sees("has chosen").await.press("Seal my choice").await;

    // A phone comes back to its match by itself when a round that was taken back is published again.
    event.act("/rounds/1/unpublish").await.ok();
    home.sees("no such match").await;
    event.act("/rounds/1/publish").await.ok();

    // A choice that is made with no wifi goes through when that comes back.
    home.sees("Which two do you offer against V?").await.set_offline(true).await;
    home.fill("B", "").await.fill("C", "").await.tap("Seal my choice").await.sees("Not sent.").await;
    seal(&away, "Which two do you offer against A?", &["W", "X"]).await;
    home.set_offline(false).await;

    seal(&away, "Whom does V play?", &["B"]).await;
    seal(&home, "Whom does A play?", &["X"]).await;
    seal(&home, "Who defends for you?", &["C"]).await;
    seal(&away, "Who defends for you?", &["Y"]).await;
    seal(&away, "Whom does Y play?", &["D"]).await;
    seal(&home, "Whom does C play?", &["W"]).await;
    away.sees("3 more wins give VWXYZ the match.").await;
    let round = event.round(1).await;
    assert_eq!(pairs(&event, &round), "AX BV CW DY EZ");

    for name in ["A", "B", "C", "D"] {
        let scores = if name < "C" {
            json!({"a": {"vp": 9}, "b": {"vp": 1}})
        } else {
            json!({"a": {"vp": 3}, "b": {"vp": 5}})
        };
        event.post(&format!("{}/reports", event.game_path(1, name).await), scores).await.ok();
    }
    last.sees("One more win gives ABCDE the match.").await;
    last.fill("E", "6").await.fill("Z", "4").await.press("Report the result").await;
    event.as_player("Z").act(&format!("{}/agree", event.game_path(1, "Z").await)).await.ok();
    away.sees("ABCDE won the match.").await.sees("confirmed").await;
    assert_eq!(team_totals(&event).await, "ABCDE2 VWXYZ0");
}

#[tokio::test]
async fn a_doubles_round_is_played_from_sign_up() {
    let server = Server::start().await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&server, "/events/new").await;
    desk.fill("Name", "Doubles Day").await.fill("Game", "Warhammer 40,000").await.fill("Doubles", "").await;
    desk.press("Create the event").await.press("Add pairs").await.press("Open sign-up").await;
    let address = desk.all(".link").await.remove(0);

    let mut phones = Vec::new();
    for [(first, own), (second, theirs)] in
        [[("Ida", "Orks"), ("Jo", "Necrons")], [("Kit", "Aeldari"), ("Lou", "Tyranids")]]
    {
        let phone = browser.phone(&address).await;
        phone.sees("Each brings an army of 1000.").await;
        phone
            .fill("Name", first)
            .await
            .fill("Faction", own)
            .await
            .press("Sign up")
            .await
            .sees("needs 1 more")
            .await;
        let partner = browser.phone(&phone.all("#invitation").await.remove(0)).await;
        partner.fill("Name", second).await.fill("Faction", theirs).await.press("Sign up and join").await;
        phone.sees(&format!("{second} {theirs}")).await;
        phones.extend([phone, partner]);
    }
    let [ida, jo, kit, lou] = &phones[..] else { unreachable!() };
    desk.reload()
        .await
        .press("On to round 1")
        .await
        .press("Draw round 1")
        .await
        .press("Publish round 1")
        .await;

    jo.sees("Kit & Lou").await.sees("Aeldari & Tyranids").await;
    jo.fill("Ida & Jo", "80").await.fill("Kit & Lou", "55").await.press("Report the result").await;
    ida.sees("You reported 80 to you, 55 to Kit & Lou").await;
    assert!(!ida.all("button").await.contains(&"Agree".to_owned()));
    lou.press("Agree").await;
    kit.sees("confirmed").await.press("Standings").await.sees("Ida & Jo 2").await;
    assert_eq!(kit.all(".standings .own .name").await, ["Kit & Lou"]);
    let standings = browser.laptop(kit.read("location.href").await.as_str().unwrap()).await;
    standings.sees("Ida & Jo Orks & Necrons").await;
}
