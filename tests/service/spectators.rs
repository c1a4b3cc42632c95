//! Public pages are made once for all spectators. Nobody's own view may get among them.

use crate::support::*;

const SHARED: [&str; 4] = ["standings", "statistics", "pairings", "rounds/1"];

#[tokio::test]
async fn each_kind_of_visitor_gets_their_own_page_whoever_came_first() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    let (desk, phone, spectator) = (event.desk().await, event.phone("A").await, event.server.visitor());
    for page in SHARED {
        for (visitor, first_tab) in [(&desk, "Desk"), (&spectator, "Pairings"), (&phone, "My game")].repeat(2)
        {
            assert_eq!(visitor.get(&format!("/e/trial/{page}")).await.all(".tabs a")[0], first_tab);
        }
    }
}

#[tokio::test]
async fn a_notice_is_shown_once_and_only_to_its_own_browser() {
    let event = Event::of("AB").await;
    let (own, phone) = (event.phone("A").await, event.server.visitor());
    let notice = base64::Engine::encode(&base64::engine::general_purpose::URL_SAFE_NO_PAD, "+Only for you");
    let with_notice = || {
        phone.http.get(phone.url("/e/trial/standings")).header("cookie", format!("adjutant_notice={notice}"))
    };
    for _ in 0..2 {
        phone.load(with_notice()).await.says("Only for you");
        assert_lacks(event.server.visitor().get("/e/trial/standings").await.text, "Only for you");
    }
    assert_lacks(own.get("/e/trial/standings").await.text, "Only for you");
}

#[tokio::test]
async fn a_shared_page_follows_its_address_and_every_change() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    event.play(2, "AB").await;
    let spectator = event.server.visitor();
    for _ in 0..2 {
        spectator.get("/e/trial/standings").await.says("after round 2");
        spectator.get("/e/trial/standings?after=1").await.says("after round 1");
        assert_eq!(spectator.get("/e/trial/standings?after=3").await.says("Round 3").status, 404);
    }
    event.patch("", json!({"standings_held": true, "rounds": 2})).await.ok();
    assert_lacks(spectator.get("/e/trial/standings").await.text, "after round 2");

    event.delete("").await.ok();
    assert_eq!(spectator.get("/e/trial/standings").await.says("no event").status, 404);
    let event = Event::on(event.server, json!({}), "C").await;
    assert_eq!(event.server.visitor().get("/e/trial/standings").await.all(".who .name"), ["C"]);
}

#[tokio::test]
async fn a_page_asked_for_just_before_the_standings_are_held_is_not_kept_for_those_who_come_after() {
    let event = Event::of("AB").await;
    event.play(1, "AB").await;
    let (blocker, database) =
        (connect(&event.server.database_url).await, connect(&event.server.database_url).await);
    let (visitor, change) = (event.server.visitor(), "UPDATE events SET revision = revision + 1");
    let standings = async || visitor.get("/e/trial/standings").await;
    // The first request's load is stuck. The second finds the event, and waits for the load after that.
    database.batch_execute(change).await.unwrap();
    blocker.batch_execute("BEGIN; LOCK TABLE awards").await.unwrap();
    tokio::join!(standings(), async {
        let stuck = "SELECT 1 FROM pg_locks WHERE relation = 'awards'::regclass AND NOT granted";
        eventually("a load is stuck", async || !database.query(stuck, &[]).await.unwrap().is_empty()).await;
        database.batch_execute(change).await.unwrap();
        tokio::join!(standings(), async {
            tokio::time::sleep(std::time::Duration::from_millis(300)).await;
            let hold = format!(r#"{change}, settings = settings || '{{"standings_held": true}}'"#);
            database.batch_execute(&hold).await.unwrap();
            drop(blocker);
        })
    });
    standings().await.says("held back");
}

/// The answer's size on the wire, and its text.
async fn compressed(visitor: &Visitor, path: &str) -> (usize, String) {
    let answer =
        visitor.http.get(visitor.url(path)).header("accept-encoding", "gzip, br").send().await.unwrap();
    assert_eq!(answer.headers()["content-encoding"], "gzip", "{path}");
    let file = answer.bytes().await.unwrap();
    (file.len(), std::io::read_to_string(flate2::read::GzDecoder::new(&*file)).unwrap())
}

#[tokio::test]
async fn players_share_the_standings_and_each_gets_just_what_would_be_made_for_them() {
    let league = Event::with(json!({"rounds": null, "stages": [{"format": "league"}]}), "ABCD").await;
    league.draw(1).await;
    let teams = crate::teams::in_mid_exchange().await;
    for (event, path) in [(&league, "standings"), (&teams, "standings"), (&teams, "team-standings")] {
        let path = format!("/e/trial/{path}");
        for name in ["A", "D", "A"] {
            let phone = event.phone(name).await;
            let shared = phone.get(&path).await;
            assert!(!shared.all("tr.own").is_empty());
            // A notice that cannot be read is not shown, but has the page made afresh.
            let cookies = format!("adjutant_player={}; adjutant_notice=!", event.token(name));
            let own = phone.load(phone.http.get(phone.url(&path)).header("cookie", cookies)).await;
            assert_eq!(shared.html, own.html);
            assert_eq!(compressed(&phone, &path).await.1, own.html);
        }
        assert_eq!(event.server.visitor().get(&path).await.all("tr.own, [data-player]"), [""; 0]);
    }
}

#[tokio::test]
async fn a_returning_phone_fetches_only_its_page_in_under_30_kb() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "ABCD").await;
    event.draw(1).await;
    let phone = event.phone("A").await;
    let (size, html) = compressed(&phone, "/e/trial/me").await;
    assert!(size < 30_000 && size * 2 < html.len(), "{size} bytes");
    for asset in ["adjutant.css", "adjutant.js"].map(|name| format!("/assets/{name}")) {
        assert_eq!(compressed(&phone, &asset).await.1, phone.get(&asset).await.html);
    }
    let refused =
        phone.http.get(phone.url("/e/trial/me")).header("accept-encoding", "gzip;q=0").send().await.unwrap();
    assert_eq!(refused.headers().get("content-encoding"), None);

    let browser = Browser::start().await;
    let tab = browser.phone(&format!("{}/p/{}", event.server.origin, event.token("A"))).await;
    tab.press("Pairings").await.press("My game").await.sees("against").await;
    let sent =
        tab.read("performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)").await;
    assert!((1_000..30_000).contains(&sent.as_u64().unwrap()), "{sent} bytes");
}
