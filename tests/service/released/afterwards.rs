//! What can be done with the first release's events, in its database and from its archives.

use super::*;

/// Publishes a round if it is a draft, and enters every result that it lacks.
async fn finish(event: &Api, number: u64) {
    let path = format!("/rounds/{number}");
    if event.get(&path).await.ok()["status"] == "draft" {
        event.act(&format!("{path}/publish")).await.ok();
    }
    let round = event.get(&path).await.ok();
    for game in items(&round["games"]).iter().filter(|game| game["status"] != "confirmed") {
        event
            .post(&format!("/games/{}/reports", game["id"]), json!({"a": {"vp": 7}, "b": {"vp": 2}}))
            .await
            .ok();
    }
    assert_eq!(event.get(&path).await.ok()["status"], "finished");
}

/// Holds that a fresh archive restores as the same event.
async fn assert_comes_back(server: &Server, slug: &str, copy: &str) {
    let original = event(server, slug);
    let copy = restore(server, copy, original.get("/archive").await.text()).await;
    for path in ["/standings.csv", "/games.csv"] {
        assert_eq!(copy.get(path).await.text(), original.get(path).await.text(), "{slug}");
    }
    assert_eq!(history(&copy).await[1..], history(&original).await, "{slug}");
}

#[tokio::test]
async fn play_goes_on_and_fresh_archives_restore() {
    for server in both().await {
        for (slug, recorded) in events() {
            assert_comes_back(&server, slug, &format!("{slug}-before")).await;
            let event = event(&server, slug);
            if recorded["answers"][""]["status"] != "open" {
                event.act("/reopen").await.ok();
                event.patch("", json!({"rounds": 3})).await.ok();
            }
            let drawn = fields(&recorded["answers"]).filter(|(_, answer)| answer["games"].is_array()).count();
            let next = u64::try_from(drawn).unwrap() + 1;
            for number in 1..next {
                finish(&event, number).await;
            }
            assert_ne!(event.act(&format!("/rounds/{next}")).await.ok()["games"], json!([]), "{slug}");
            finish(&event, next).await;
            assert_eq!(event.get("/standings").await.ok()["after"], next, "{slug}");
            assert_comes_back(&server, slug, &format!("{slug}-after")).await;
            // New entries may be worded afresh, but those beneath them may not.
            assert_history_ends_with(&event, items(&recorded["history"])).await;
        }
    }
}

#[tokio::test]
async fn players_finish_what_they_had_begun() {
    let recorded = &RECORDED["events"][TEACUP];
    let old_games = items(&recorded["answers"]["/rounds/3"]["games"]);
    for server in both().await {
        let event = event(&server, TEACUP);
        let round = event.get("/rounds/3").await.ok();
        let phone = |table: usize, seat: &str| {
            let token = recorded["links"][old_games[table - 1][seat].to_string()].as_str();
            event.with_token(token).under(&format!("/games/{}", round["games"][table - 1]["id"]))
        };
        assert_eq!(phone(3, "a").act("/agree").await.ok()["status"], "confirmed");

        // At table 2 only the second player has sealed, and at table 4 both have.
        phone(2, "a").post("/set-up", json!({"do": "seal", "option": "a"})).await.ok();
        for (table, sealed) in [(2, ["a", "a"]), (4, ["a", "b"])] {
            let step = phone(table, "a").get("/set-up").await.ok()["next"]["step"].clone();
            phone(table, "a")
                .post("/set-up", json!({"do": "choose", "step": step, "choice": "done"}))
                .await
                .ok();
            for seat in ["a", "b"] {
                phone(table, seat).post("/reports", json!({"a": {"vp": 5}, "b": {"vp": 3}})).await.ok();
            }
            let shown = phone(table, "a").public().get("/set-up").await.ok();
            assert_eq!(["a", "b"].map(|seat| shown["reinforcements"][seat]["id"].clone()), sealed);
        }
    }
}

#[tokio::test]
async fn every_events_pages_open() {
    for server in both().await {
        let desk = server.signed_in(ORGANISER).await;
        let pages = "/ /standings /pairings /statistics /projector /rounds/1 /desk /desk/players /desk/rounds/2 \
                     /desk/planning /desk/scenarios /desk/hall /desk/prizes /desk/settings /desk/staff /desk/history";
        for (slug, recorded) in events() {
            for path in pages.split_whitespace() {
                let page = desk.get(format!("/e/{slug}{path}").trim_end_matches('/')).await;
                assert_eq!(page.status, 200, "{slug}{path}: {}", page.text);
                assert_has(&page.html, recorded["answers"][""]["name"].as_str().unwrap());
            }
        }
        desk.get("/e/tin-moon-open/standings").await.says("Final standings");
    }
}
