//! Today's answers against the first release's.

use std::collections::BTreeMap;

use super::*;

/// What each recorded id has become in a restored event. An opened database keeps its ids, and has none.
#[derive(Default)]
struct NewIds(BTreeMap<(&'static str, String), Value>);

impl NewIds {
    /// A player is known by their entry number, an army by its place among theirs, and a game by its table.
    async fn of(event: &Api, answers: &Value) -> Self {
        let mut ids = BTreeMap::new();
        let players = event.get("/players").await.ok();
        for old in items(&answers["/players"]["players"]) {
            let new = items(&players["players"]).iter().find(|new| new["entry"] == old["entry"]).unwrap();
            ids.insert(("players", old["id"].to_string()), new["id"].clone());
            for (old, new) in items(&old["armies"]).iter().zip(items(&new["armies"])) {
                ids.insert(("lists", old["id"].to_string()), new["id"].clone());
            }
        }
        for (path, round) in fields(answers).filter(|(_, answer)| answer["games"].is_array()) {
            let now = event.get(path).await.ok();
            for (old, new) in items(&round["games"]).iter().zip(items(&now["games"])) {
                ids.insert(("games", old["id"].to_string()), new["id"].clone());
            }
        }
        Self(ids)
    }

    fn id(&self, kind: &'static str, old: &str) -> Value {
        self.0.get(&(kind, old.to_owned())).cloned().unwrap_or_else(|| old.parse().unwrap())
    }

    fn path(&self, path: &str) -> String {
        let mut parts: Vec<String> = path.split('/').map(str::to_owned).collect();
        if let Some(kind) = ["games", "lists"].into_iter().find(|kind| parts.len() > 2 && parts[1] == *kind) {
            parts[2] = self.id(kind, &parts[2]).to_string();
        }
        parts.join("/")
    }

    /// Renumbers what an answer refers to, and drops its own ids and versions, which no archive carries.
    fn apply(&self, name: &str, value: &mut Value) {
        match value {
            _ if self.0.is_empty() => {}
            Value::Object(fields) => {
                fields.retain(|name, field| {
                    !(field.is_number() && ["id", "version", "revision"].contains(&name.as_str()))
                });
                fields.iter_mut().for_each(|(name, field)| self.apply(name, field));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.apply(name, item)),
            Value::Number(old) => match name {
                "player" | "players" | "a" | "b" | "byes" | "unpaired" => {
                    *value = self.id("players", &old.to_string())
                }
                "army" | "army_a" | "army_b" => *value = self.id("lists", &old.to_string()),
                _ => {}
            },
            _ => {}
        }
    }
}

/// The only ways in which an answer may differ, each with its reason.
fn allow_for_changes(path: &str, recorded: &mut Value, now: &mut Value) {
    match path {
        // A running clock has run on.
        "/hall" if recorded["clock"]["paused"] == false => {
            recorded["clock"].as_object_mut().unwrap().remove("seconds_left");
        }
        // The first release's invitations opened any event, so an upgrade replaces them.
        "/staff" => {
            let staff = recorded["staff"].as_array_mut().unwrap().iter_mut();
            for invited in staff.filter(|member| member["invitation"].is_string()) {
                invited.as_object_mut().unwrap().remove("invitation");
            }
        }
        // The first release did not warn of towed guns with no tows.
        "/lists/2" | "/lists/4" => {
            now["priced"]["findings"].as_array_mut().unwrap().retain(|finding| finding["code"] != "tows");
        }
        // In Advance to Contact it asked for reinforcements before the low scorer's HQ was placed.
        "/games/1/set-up" => {
            assert_eq!(recorded["next"]["step"], "reinforcements");
            recorded["next"] = json!({"step": "low-scorer-hq"});
        }
        // It did not say when programmed air missions arrive after low cloud.
        "/games/4/set-up" => {
            for place in ["/facts/4/text", "/log/10"] {
                let text = recorded.pointer_mut(place).unwrap();
                let old = text.as_str().unwrap();
                *text = format!("{old} Programmed air missions arrive the turn after that.").into();
            }
        }
        _ => {}
    }
}

async fn compare(api: &Api, answers: &Value, ids: &NewIds) -> Vec<String> {
    let mut lines = Vec::new();
    // Staff belong to an installation, and are not archived.
    for (path, recorded) in fields(answers).filter(|(path, _)| ids.0.is_empty() || *path != "/staff") {
        let mut recorded = recorded.clone();
        ids.apply("", &mut recorded);
        let answer = api.get(&ids.path(path)).await;
        let mut now = if recorded.is_string() { answer.text().into() } else { answer.ok() };
        allow_for_changes(path, &mut recorded, &mut now);
        let slug = api.base.rsplit('/').next().unwrap();
        lines.extend(lost_or_changed(&format!("{slug}{path} "), &recorded, &now));
    }
    lines
}

/// As the organiser, and as each player who was shown more: their own sealed choice.
async fn compare_event(event: &Api, recorded: &Value, ids: &NewIds) -> Vec<String> {
    let mut lines = compare(event, &recorded["answers"], ids).await;
    for (player, answers) in fields(&recorded["players_answers"]) {
        lines.extend(compare(&event.with_token(recorded["links"][player].as_str()), answers, ids).await);
    }
    lines
}

const ADVICE: &str = "If a mended fault is the cause, say so in `allow_for_changes`. Never edit the fixture.";

async fn assert_links_work(server: &Server, slug: &str, recorded: &Value, ids: &NewIds) {
    let event = event(server, slug);
    for (player, token) in fields(&recorded["links"]) {
        let me = event.with_token(token.as_str()).get("/me").await.ok();
        assert_eq!(me["id"], ids.id("players", player), "{slug}");
        let page = server.visitor().get(&format!("/p/{}", token.as_str().unwrap())).await;
        assert_eq!((page.status, page.path), (200, format!("/e/{slug}/me")));
    }
    // These were replaced, or their players erased or removed.
    for token in items(&recorded["dead_links"]) {
        assert_eq!(event.with_token(token.as_str()).get("/me").await.status, 401, "{slug}");
        let page = server.visitor().get(&format!("/p/{}", token.as_str().unwrap())).await;
        assert!((400..500).contains(&page.status), "{slug}: {}", page.text);
    }
}

#[tokio::test]
async fn the_database_gives_the_same_answers_and_history() {
    let (server, mut lines) = (opened().await, Vec::new());
    for (slug, recorded) in events() {
        let event = event(&server, slug);
        lines.extend(compare_event(&event, recorded, &NewIds::default()).await);
        let now = history(&event).await.into();
        lines.extend(lost_or_changed(&format!("{slug}/history "), &recorded["history"], &now));
    }
    assert_no_differences(&lines, ADVICE);
}

#[tokio::test]
async fn each_archive_gives_the_same_answers_and_history() {
    let (server, mut lines) = (restored().await, Vec::new());
    for (slug, recorded) in events() {
        let event = event(&server, slug);
        lines.extend(compare_event(&event, recorded, &NewIds::of(&event, &recorded["answers"]).await).await);
        let mut now = history(&event).await;
        assert_eq!(now.remove(0)["summary"], "Restored the event from an archive");
        lines.extend(lost_or_changed(&format!("{slug}/history "), &recorded["history"], &now.into()));
    }
    assert_no_differences(&lines, ADVICE);
}

#[tokio::test]
async fn the_databases_links_codes_tokens_and_passwords_work() {
    let server = opened().await;
    for (slug, recorded) in events() {
        assert_links_work(&server, slug, recorded, &NewIds::default()).await;
        for (player, code) in fields(&recorded["codes"]) {
            let shown = event(&server, slug).get(&format!("/players/{player}")).await.ok();
            assert_eq!(shown["code"], *code, "{slug}");
            let phone = server.visitor();
            let form = phone.get(&format!("/e/{slug}/join")).await;
            let page = form.submit("Sign in", &[("code", code.as_str().unwrap())]).await;
            assert_eq!(page.path, format!("/e/{slug}/me"));
            page.says(shown["name"].as_str().unwrap());
        }
    }
    let with = |token: &str| event(&server, TEACUP).with_token(RECORDED[token].as_str());
    with("labelled_token").get("/history").await.ok();
    with("umpire_token").post("/clock", json!({"do": "resume"})).await.ok();
    assert_eq!(with("umpire_token").get("/history").await.status, 403);
    server.signed_in(ORGANISER).await.get("/account").await.says("Club website");
}

#[tokio::test]
async fn each_archives_links_work() {
    let server = restored().await;
    for (slug, recorded) in events() {
        let ids = NewIds::of(&event(&server, slug), &recorded["answers"]).await;
        assert_links_work(&server, slug, recorded, &ids).await;
    }
}

/// An unstated bye now follows the scheme, but the first release stored 6 under every one.
#[tokio::test]
async fn an_event_keeps_its_stored_bye_when_its_settings_are_saved_again() {
    for server in both().await {
        event(&server, "tin-moon-open").act("/reopen").await.ok();
        for (slug, recorded) in events() {
            let event = event(&server, slug);
            event.patch("", json!({"venue": "Another hall"})).await.ok();
            assert_eq!(event.get("").await.ok()["scoring"]["bye"], recorded["answers"][""]["scoring"]["bye"]);
            let points = |standings: &Value| -> Vec<Value> {
                items(&standings["rows"]).iter().map(|row| row["running"].clone()).collect()
            };
            assert_eq!(
                points(&event.get("/standings").await.ok()),
                points(&recorded["answers"]["/standings"])
            );
        }
    }
}

#[tokio::test]
async fn attached_files_are_whole() {
    for server in both().await {
        let event = event(&server, TEACUP);
        let ids = NewIds::of(&event, &RECORDED["events"][TEACUP]["answers"]).await;
        assert_eq!(event.get(&ids.path("/lists/10/file")).await.bytes, b"%PDF-1.4\n\0\xfe Second army");
    }
}

#[tokio::test]
async fn the_organisers_own_pack_is_kept_and_can_be_uploaded_again() {
    let fresh = Server::start().await;
    fresh.api().send(reqwest::Method::POST, "/rulesets", fixture("candle-wars.toml")).await.ok();
    for server in [fresh, opened().await] {
        let new = json!({"slug": "next", "name": "Next", "ruleset": "candle-wars"});
        let made = server.api().post("/events", new).await.ok();
        assert_eq!(made["scoring"], RECORDED["events"]["candle-league"]["answers"][""]["scoring"]);
    }
}
