//! Holds every route to the table in `permissions.txt`.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::*;

/// Each caller, with the words of the table that take them in.
const CALLERS: [(&str, &str); 8] = [
    ("nobody", "anonymous"),
    ("stranger", "account steward"),
    ("player", "player"),
    ("captain", "player captain"),
    ("checker", "account staff checker"),
    ("umpire", "account staff referee"),
    ("organiser", "account staff checker referee organiser"),
    ("owner", "account staff checker referee organiser owner steward season-owner"),
];

/// These spoil the event or the caller's token for whatever follows, so they go last, in this order.
const LAST: [&str; 2] = ["DELETE /api/v1/events/{slug}", "POST /sign-out"];

pub fn rules() -> BTreeMap<&'static str, &'static str> {
    let (mut rules, mut who) = (BTreeMap::new(), "");
    for line in
        include_str!("permissions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        match line.strip_prefix('[') {
            Some(heading) => who = heading.trim_end_matches(']'),
            None => assert_eq!(rules.insert(line, who), None, "{line} is listed twice"),
        }
    }
    rules
}

#[test]
fn every_route_has_a_rule() {
    let listed: BTreeSet<String> = rules().into_keys().map(str::to_owned).collect();
    assert_eq!(routes().symmetric_difference(&listed).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[tokio::test]
async fn every_route_admits_exactly_those_whom_its_rule_names() {
    let event = Event::with(json!({"teams": {"size": 2}}), "AB").await;
    event.post("/teams", json!({"name": "Rooks", "players": [event.id("B"), event.id("A")]})).await.ok();
    let mut armies = BTreeMap::new();
    for name in ["A", "B"] {
        armies.insert(name, event.as_player(name).get("/me").await.ok()["armies"][0]["id"].to_string());
    }
    let mut tokens = BTreeMap::from([
        ("player", event.token("A").to_owned()),
        ("captain", event.token("B").to_owned()),
        ("owner", event.server.token.clone()),
    ]);
    for role in ["stranger", "checker", "umpire", "organiser"] {
        let email = format!("{role}@example.org");
        tokens.insert(role, event.server.add_organiser(&email));
        if role != "stranger" {
            event.post("/staff", json!({"email": email, "role": role})).await.ok();
        }
    }
    let seasons = event.server.api();
    seasons.post("/seasons", json!({"slug": "trial", "name": "Year"})).await.ok();
    seasons.put("/seasons/trial/events/trial", json!({})).await.ok();
    seasons.post("/seasons/trial/organisers", json!({"email": "stranger@example.org"})).await.ok();
    let http =
        reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap();
    let mut ordered: Vec<_> = rules().into_iter().collect();
    ordered.sort_by_key(|(route, _)| LAST.iter().position(|last| last == route));

    // A closed event takes almost no change, and nothing but the player's own army has the id asked for.
    event.act("/close").await.ok();
    let mut faults = Vec::new();
    for (route, who) in ordered {
        let (method, path) = route.split_once(' ').unwrap();
        for (caller, words) in CALLERS {
            let id = if path.contains("/lists/") {
                &armies[if caller == "captain" { "B" } else { "A" }]
            } else {
                "0"
            };
            let path = path.replace("{slug}", "trial").replace("{number}", "1").replace("{id}", id);
            let token = tokens.get(caller);
            let mut request =
                http.request(method.parse().unwrap(), format!("{}{path}?base=defend", event.server.origin));
            if path.starts_with("/api/") {
                request = token.iter().fold(request, |request, token| request.bearer_auth(token));
            } else {
                let cookie = if words.contains("player") { "adjutant_player" } else { "adjutant_sign_in" };
                let cookies = format!("adjutant_form=x; {cookie}={}", token.map_or("", String::as_str));
                request = request.header("Cookie", cookies).form(&[("form_token", "x")]);
            }
            let response = request.send().await.unwrap();
            let status = response.status().as_u16();
            let to_sign_in =
                response.headers().get("location").is_some_and(|to| to.as_bytes().starts_with(b"/sign-in?"));
            let is_admitted = !(to_sign_in || status == 401 || status == 403);
            let may = who == "anyone" || who.split(' ').any(|word| words.split(' ').any(|own| own == word));
            if is_admitted != may || status >= 500 {
                faults.push(format!("{route} as {caller}: {status}"));
            }
            if route.ends_with("{slug}/reopen") {
                event.act("/close").await.ok();
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
