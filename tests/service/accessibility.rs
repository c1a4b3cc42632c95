//! axe-core, on the main pages and on forms that have been refused.

use crate::support::*;

const PUBLIC: &str = "/ /sign-in /no-such-page /s/tea-and-dice-trophy /e/operation-teacup /e/operation-teacup/pairings \
    /e/operation-teacup/standings /e/operation-teacup/statistics /e/operation-teacup/join /e/operation-teacup/projector \
    /e/paper-crown-masters/bracket /e/biscuit-tin-league/standings /e/five-kettles-cup/team-standings \
    /rulesets/command-horizon/odds";
const ORGANISERS: &str =
    "/ /events/new /account /people /rulesets /seasons/new /e/five-kettles-cup/desk/teams";
const DESK: &str = "announcements penalties history players lists check-in players/messages rounds/3 scenarios terrain \
    planning hall prizes files archive settings settings/page settings/draw settings/sign-up settings/entry settings/scoring \
    settings/factions format staff delete";

async fn barriers_on(
    tab: &Tab,
    origin: &str,
    paths: impl IntoIterator<Item = impl AsRef<str>>,
) -> Vec<String> {
    let mut found = Vec::new();
    for path in paths {
        tab.go(&format!("{origin}{}", path.as_ref())).await;
        found.extend(tab.barriers().await);
    }
    found
}

#[track_caller]
fn assert_none(barriers: &[String]) {
    assert!(barriers.is_empty(), "{}", barriers.join("\n"));
}

#[tokio::test]
async fn the_main_pages_have_no_barriers() {
    let folder = scratch_folder();
    let demo = Server::launch(adjutant().arg("demo").arg("--data-dir").arg(folder.path()), folder);
    let (browser, origin) = (Browser::start().await, &demo.origin);

    let phone = browser.phone(origin).await;
    let mut found = barriers_on(&phone, origin, PUBLIC.split_whitespace()).await;
    found.extend(
        barriers_on(&phone, origin, ["/demo/captain", "/demo/player", "/e/operation-teacup/lists"]).await,
    );
    phone.prefer_dark().await;
    found.extend(
        barriers_on(&phone, origin, ["/demo/player", "/e/operation-teacup/standings", "/demo/organiser"])
            .await,
    );

    let laptop = browser.laptop(&format!("{origin}/demo/organiser")).await;
    found.extend(laptop.barriers().await);
    found.extend(barriers_on(&laptop, origin, ORGANISERS.split_whitespace()).await);
    let desk = DESK.split_whitespace().map(|page| format!("/e/operation-teacup/desk/{page}"));
    found.extend(barriers_on(&laptop, origin, desk).await);
    assert_none(&found);
}

#[tokio::test]
async fn this_computer_and_refused_forms_have_no_barriers() {
    let mut launched = Launched::not_yet();
    launched.start(&["--port", "0"]);
    let browser = Browser::start().await;
    let tab = browser.laptop(&launched.link().await).await;
    let mut found = tab.sees("Welcome to Adjutant").await.barriers().await;
    tab.fill("Email", ORGANISER).await.fill("Password", PASSWORD).await.fill("Password again", "other").await;
    assert_eq!(tab.read("document.forms[0].again.validationMessage").await, "The two passwords differ.");
    tab.read("document.forms[0].noValidate = true").await;
    found.extend(tab.press("Make the account").await.sees("passwords differ").await.barriers().await);
    tab.fill("Email", ORGANISER)
        .await
        .fill("Password", PASSWORD)
        .await
        .fill("Password again", PASSWORD)
        .await
        .press("Make the account")
        .await;

    tab.fill("Name", "Shed Cup").await.fill("Game", "Any other").await.press("Create the event").await;
    found.extend(tab.sees("Choose how the game is scored").await.barriers().await);
    tab.fill("0–10 victory points", "").await.press("Create the event").await.press("Add players").await;
    tab.press("Open sign-up").await;
    let phone = browser.phone(&tab.all(".link").await.remove(0)).await;
    found.extend(phone.fill("Name", " ").await.press("Sign up").await.sees("missing").await.barriers().await);
    phone.go(&format!("{}/sign-in", launched.origin)).await;
    phone.fill("Email", ORGANISER).await.fill("Password", "not this one").await.press("Sign in").await;
    found.extend(phone.sees("do not match").await.barriers().await);

    let pages =
        ["/computer", "/computer/mail", "/computer/password", "/computer/restore", "/computer/backups"];
    found.extend(barriers_on(&tab, &launched.origin, pages).await);
    tab.fill("Or type a folder’s full path", "nowhere").await.press("Turn the daily backup on").await;
    found.extend(tab.sees("There is no folder").await.barriers().await);
    assert_none(&found);

    tab.read("document.querySelector('main').insertAdjacentHTML('beforeend', '<input>')").await;
    assert_has(tab.barriers().await.join(" "), "label");
}
