//! A double click, and the "This computer" pages.

mod backups;
mod first_round;
mod settings;

use std::net::TcpListener;

use nix::sys::signal::Signal;

use crate::support::*;

async fn event_with_a_round(api: &Api, slug: &str) -> Value {
    api.post("/events", json!({"slug": slug, "name": slug, "ruleset": "generic"})).await.ok();
    for name in ["Ada", "Ben"] {
        api.post(&format!("/events/{slug}/players"), json!({"name": name})).await.ok();
    }
    api.post(&format!("/events/{slug}/rounds/1"), json!({})).await.ok();
    api.act(&format!("/events/{slug}/rounds/1/publish")).await.ok()
}

/// The status of every route of "This computer", asked for with a form that would pass.
async fn statuses(origin: &str, cookie: &str) -> Vec<u16> {
    let (visitor, mut statuses) = (Visitor::new(origin), Vec::new());
    assert!(computer_routes().len() > 15);
    for route in computer_routes() {
        let (method, path) = route.split_once(' ').unwrap();
        let request = visitor.http.request(method.parse().unwrap(), visitor.url(path));
        let request =
            request.header("Cookie", format!("adjutant_form=x; {cookie}")).form(&[("form_token", "x")]);
        statuses.push(visitor.load(request).await.status);
    }
    statuses.dedup();
    statuses
}

#[tokio::test]
async fn a_server_has_no_such_pages() {
    let server = Server::start().await;
    assert_eq!(statuses(&server.origin, &format!("adjutant_sign_in={}", server.token)).await, [404]);
    assert_lacks(server.signed_in(ORGANISER).await.get("/").await.html, "This computer");
}

#[tokio::test]
async fn only_a_browser_that_the_launcher_opened_gets_in_and_its_link_works_once() {
    let (launched, first) = Launched::with_account().await;
    let token = run(&mut launched.command(&["organiser", "token", ORGANISER]), "").unwrap();
    let cookies = format!("adjutant_sign_in={token}; adjutant_computer=guess");
    assert_eq!(
        statuses(&launched.origin, &cookies).await,
        [403],
        "neither loopback nor an account is enough"
    );

    let said = run(&mut launched.command(&["launch"]), "").unwrap();
    assert_eq!(
        said,
        format!("Adjutant is at {}", launched.origin),
        "a second double click only opens the browser"
    );
    let (link, second, thief) =
        (launched.link().await, Visitor::new(&launched.origin), Visitor::new(&launched.origin));
    let front = second.load(second.http.get(&link)).await;
    assert_eq!(front.path, "/");
    front.follow("This computer").await.says("Let phones in");
    thief.load(thief.http.get(&link)).await.says("works only once");
    assert_eq!(thief.get("/computer").await.status, 403);
    assert_eq!(first.get("/computer").await.status, 200);

    event_with_a_round(&launched.api(), "cup").await;
    assert_has(second.get("/e/cup/standings").await.html, "This computer");
    assert_lacks(thief.get("/e/cup/standings").await.html, "This computer");
}

#[tokio::test]
async fn the_first_account_is_offered_only_to_the_launchers_browser_with_the_demo_beside_it() {
    let mut launched = Launched::not_yet();
    launched.start(&["--port", "0"]);
    let (browser, welcome) = launched.browser().await;
    welcome.says("Run your first event").says("Open the demo");
    let stranger = Visitor::new(&launched.origin).get("/").await;
    assert_lacks(&stranger.says("start it again from its icon").html, "/setup/");

    let demo = welcome.follow("Open the demo").await;
    demo.says("3 of 6 tables without a result");
    assert_eq!(demo.url.host_str(), Some("localhost"));
    assert_has(&demo.html, &format!(r#"href="{}/""#, launched.origin));
    assert_eq!(welcome.follow("Open the demo").await.url, demo.url);
    browser.get("/").await.says("Run your first event");

    browser.get("/computer").await.submit("Quit Adjutant", &[]).await.says("Adjutant has stopped");
    assert!(launched.wait().success());
    for cluster in ["postgres/cluster", "demo/postgres/cluster"].map(|path| launched.data_dir().join(path)) {
        assert!(cluster.exists() && !cluster.join("postmaster.pid").exists(), "{cluster:?}");
    }
}

#[tokio::test]
async fn a_busy_port_is_passed_over_and_a_killed_launcher_comes_back_on_the_one_it_had() {
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port().to_string();
    let mut launched = Launched::not_yet();
    launched.start(&["--port", &port]);
    let origin = launched.origin.clone();
    assert!(!origin.ends_with(&port));
    launched.browser().await;
    run(&mut launched.command(&["organiser", "add", ORGANISER]), PASSWORD).unwrap();
    let round = event_with_a_round(&launched.api(), "cup").await;

    launched.signal(Signal::SIGKILL);
    launched.start(&[]);
    assert_eq!(launched.origin, origin);
    launched.browser().await.1.says("cup");
    assert_eq!(launched.api().get("/events/cup/rounds/1").await.ok()["games"], round["games"]);

    launched.signal(Signal::SIGKILL);
    run(&mut launched.command(&["quit"]), "").unwrap();
    assert!(
        !launched.data_dir().join("postgres/cluster/postmaster.pid").exists(),
        "quit stops what was left"
    );
}

#[tokio::test]
async fn a_data_folder_that_cannot_be_made_is_one_line_for_the_starter_to_show() {
    let launched = Launched::not_yet();
    std::fs::write(launched.data_dir(), "a file").unwrap();
    let said = run(&mut launched.command(&["launch"]), "").unwrap_err();
    assert_has(&said, "cannot start from the data folder");
    assert_eq!(said.lines().count(), 1);
}

#[tokio::test]
async fn the_computer_stays_awake_only_while_a_round_is_on() {
    let (launched, browser) = Launched::with_account().await;
    let (api, mark) = (launched.api(), launched.home.path().join("awake"));
    browser.get("/computer").await.says("No round is on now");
    assert!(!mark.exists());

    let round = event_with_a_round(&api, "cup").await;
    eventually("it is kept awake", async || mark.exists()).await;
    eventually("the page says so", async || {
        browser.get("/computer").await.text.contains("keeping this computer awake")
    })
    .await;
    browser.get("/computer").await.submit("Quit Adjutant", &[]).await.says("A round is on. If you quit");
    let report = json!({"a": {"vp": 7}, "b": {"vp": 3}});
    api.post(&format!("/events/cup/games/{}/reports", round["games"][0]["id"]), report).await.ok();
    eventually("it may sleep again", async || !mark.exists()).await;
}
