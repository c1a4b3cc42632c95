//! The OpenAPI document against the router, its page, and organisers' tokens.

use std::collections::BTreeSet;

use crate::support::{Event, ORGANISER, Server, Value, assert_has, assert_lacks, items, json, routes};

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Each method, path and description.
fn operations(document: &Value) -> Vec<(String, &str, &Value)> {
    let paths = entries(&document["paths"]);
    paths
        .flat_map(|(path, all)| entries(all).map(|(verb, one)| (verb.to_uppercase(), path.as_str(), one)))
        .collect()
}

/// Stricter than JSON Schema: a field that the schema does not name is a fault.
fn check(document: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let named = named_fields(document, schema, value)?;
    let stray = entries(value).find(|(name, _)| !named.contains(name));
    stray.map_or(Ok(()), |(name, _)| Err(format!("`{name}` is not documented")))
}

/// If the value fits the schema, those of its fields that the schema names.
fn named_fields(document: &Value, schema: &Value, value: &Value) -> Result<Vec<String>, String> {
    let list = |keyword: &str| schema[keyword].as_array().map_or(&[][..], Vec::as_slice);
    let allows = |one: &str, many: &str, test: &dyn Fn(&Value) -> bool| {
        let options: Vec<&Value> =
            schema.get(one).filter(|one| !one.is_array()).into_iter().chain(list(many)).collect();
        options.is_empty() || options.into_iter().any(test)
    };
    let is_kind = |kind: &Value| match kind.as_str().unwrap() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        _ => value.is_object(),
    };
    let has = |name: &Value| !value.is_object() || value.get(name.as_str().unwrap()).is_some();
    if !allows("type", "type", &is_kind)
        || !allows("const", "enum", &|one| one == value)
        || !list("required").iter().all(has)
    {
        return Err(format!("{value} does not fit {schema}"));
    }

    let mut named = Vec::new();
    if let Some(target) = schema["$ref"].as_str() {
        named = named_fields(document, document.pointer(&target[1..]).unwrap(), value)?;
    }
    for part in list("allOf") {
        named.extend(named_fields(document, part, value)?);
    }
    let options = list("oneOf").iter().chain(list("anyOf"));
    let (fits, faults): (Vec<_>, Vec<_>) =
        options.map(|one| named_fields(document, one, value)).partition(Result::is_ok);
    if fits.is_empty() && !faults.is_empty() {
        return Err(format!("no alternative fits: {faults:?}"));
    }
    named.extend(fits.into_iter().flatten().flatten());
    for (name, field) in entries(value) {
        let any_key = entries(&schema["patternProperties"]).map(|(_, values)| values).next();
        let any_key = any_key.or(schema.get("additionalProperties").filter(|values| values.is_object()));
        if let Some(inner) = schema["properties"].get(name).or(any_key) {
            check(document, inner, field).map_err(|fault| format!("{name}: {fault}"))?;
            named.push(name.clone());
        }
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list("prefixItems")
            .get(index)
            .or(schema.get("items"))
            .map_or(Ok(()), |inner| check(document, inner, item))?;
    }
    Ok(named)
}

#[tokio::test]
async fn every_route_is_in_the_document() {
    let server = Server::start().await;
    let document = server.api().public().get("/openapi.json").await.ok();
    let declared: BTreeSet<String> = routes().into_iter().filter(|route| route.contains("/api/v1")).collect();
    let documented = operations(&document).into_iter().map(|(verb, path, _)| format!("{verb} /api/v1{path}"));
    assert_eq!(declared, documented.collect());

    for (verb, path, operation) in operations(&document) {
        let in_path = items(&operation["parameters"]).iter().filter(|parameter| parameter["in"] == "path");
        assert_eq!(in_path.count(), path.matches('{').count(), "{verb} {path} has an unknown parameter");
        let (status, answer) = entries(&operation["responses"]).next().unwrap();
        assert_eq!(status == "204", answer["content"].is_null(), "{verb} {path} must say what it gives");
        let address = path.replace("{slug}", "absent").replace("{id}", "0").replace("{number}", "0");
        let answer = server.api().public().send(verb.parse().unwrap(), &address, "").await;
        assert!(!answer.text().contains("The API has no such route. "), "{verb} {path} is not served");
        if verb == "PATCH" {
            let patch = &operation["requestBody"]["content"]["application/json"]["schema"];
            assert!(patch["properties"].is_object() && patch["required"].is_null(), "{path}: {patch}");
        }
    }
    for (name, _) in entries(&document["components"]["schemas"]) {
        assert!(!name.ends_with(char::is_numeric), "two types are called {name}: rename one's schema");
    }
}

#[tokio::test]
async fn the_document_names_the_callers_whom_the_permissions_admit() {
    let document = Server::start().await.api().get("/openapi.json").await.ok();
    let rules = crate::permissions::rules();
    for (verb, path, operation) in operations(&document) {
        let wording = match rules[format!("{verb} /api/v1{path}").as_str()] {
            "anyone" => "Anyone",
            "account" => "Any organiser’s account",
            "owner" => "The event’s owner",
            "season-owner" => "The season’s owner",
            "steward" => "The season’s owner, and those with whom it is shared",
            "organiser" => "The event’s organisers",
            "referee" => "The event’s organisers and umpires",
            "checker" => "The event’s organisers and list checkers",
            "staff" => "The event’s staff",
            "player" => "A player, for themselves",
            "captain" => "A team’s captain, or either partner of a pair",
            "captain referee" => "The match’s captains, and the event’s organisers and umpires",
            "player referee" => "The game’s players, and the event’s organisers and umpires",
            "player checker" => "The army’s player, and the event’s organisers and list checkers",
            "player staff" => "The army’s player, and the event’s staff",
            "anonymous organiser" => "The event’s organisers",
            other => panic!("the document has no wording for {other}"),
        };
        let stated = operation["x-access"].as_str().unwrap();
        assert_eq!(stated.split("; ").next(), Some(wording), "{verb} {path}");
    }
}

#[tokio::test]
async fn real_requests_and_answers_fit_their_schemas() {
    let settings = json!({"ruleset": "spearhead", "period": {"year": 1944, "theatre": "western-europe"}});
    let mut event = Event::with(settings, "BC").await;
    let army =
        event.add(json!({"name": "A", "armies": [{"nation": "german"}]})).await["armies"][0]["id"].clone();
    let (api, a) = (event.server.api(), event.id("A"));
    let document = api.get("/openapi.json").await.ok();
    let game = event.pair(1, "AB C").await["games"][0]["id"].clone();
    let person = api.get("/people").await.ok()["people"][0]["id"].clone();
    let address = |path: &str| {
        let ids = [
            ("lists", army.clone()),
            ("games", game.clone()),
            ("players", json!(a)),
            ("people", person.clone()),
            ("rulesets", json!("spearhead")),
        ];
        let fill = |path: String, (kind, id): (&str, Value)| {
            path.replace(&format!("{kind}/{{id}}"), &format!("{kind}/{}", id.to_string().trim_matches('"')))
        };
        let path = path.replace("{slug}", "trial").replace("{event}", "trial");
        ids.into_iter().fold(path.replace("{number}", "1"), fill)
    };
    let fits = |message: &Value, value: &Value, path: &str| {
        let schema = &message["content"]["application/json"]["schema"];
        assert!(schema.is_object(), "{path} has no schema for {value}");
        check(&document, schema, value).unwrap_or_else(|fault| panic!("{path}: {fault}"));
    };

    let formation = json!({"name": "HQ", "role": "brigade-hq", "stands": [{"unit": "Rifles", "count": 1}]});
    let list = json!({"nation": "german", "lists": [{"kind": "attack", "formations": [formation]}]});
    let report = json!({"a": {"vp": 8, "secondary": 1}, "b": {"vp": 2}});
    for (verb, path, body) in [
        (
            "post",
            "/events",
            json!({"slug": "other", "name": "Other", "ruleset": "generic", "pairing": {"seed": 7}}),
        ),
        ("patch", "/events/{slug}", json!({"scoring": {"bye": {"points": "average"}}, "venue": "The Hall"})),
        ("post", "/events/{slug}/players", json!({"name": "D", "email": "d@example.org"})),
        ("patch", "/events/{slug}/tables/{number}", json!({"name": "The Ridge"})),
        ("post", "/events/{slug}/arrangements", json!({"kind": "bye", "round": 2, "player": a})),
        ("put", "/events/{slug}/lists/{id}/draft", json!({"content": {"spearhead": list}})),
        ("post", "/events/{slug}/lists/{id}/submit", json!({})),
        ("post", "/events/{slug}/lists/{id}/send-back", json!({"submission": 1, "comment": "Too small."})),
        (
            "post",
            "/rulesets/{id}/check",
            json!({"period": {"year": 1944, "theatre": "western-europe"}, "army": list}),
        ),
        ("post", "/rulesets/{id}/score", report.clone()),
        ("post", "/rulesets/{id}/terrain", json!({"seed": 1, "ground": "snow", "owned": {"hills": 4}})),
        ("post", "/events/{slug}/maps", json!({"tables": 1, "density": "dense"})),
        ("post", "/events/{slug}/maps/{number}/edits", json!({"do": "add", "kind": "small-town", "zone": 2})),
        ("post", "/events/{slug}/maps/{number}/undo", json!({})),
        ("patch", "/events/{slug}/maps/{number}", json!({"kept": false})),
        ("post", "/events/{slug}/clock", json!({"do": "start", "minutes": 90})),
        ("post", "/events/{slug}/announcements", json!({"text": "Lunch"})),
        ("post", "/events/{slug}/games/{id}/preview", report.clone()),
        ("post", "/events/{slug}/games/{id}/reports", report),
        ("post", "/events/{slug}/adjustments", json!({"player": a, "points": -1, "reason": "Late"})),
        ("post", "/events/{slug}/awards", json!({"title": "Best hat", "player": a})),
        (
            "patch",
            "/events/{slug}",
            json!({"fee": {"amount": "5", "currency": "£"}, "questions": [{"label": "Diet"}]}),
        ),
        ("post", "/events/{slug}/players/edits", json!({"do": "mark-paid", "players": [a]})),
        ("post", "/events/{slug}/messages", json!({"to": "everyone", "subject": "Lunch", "text": "At one"})),
        ("post", "/seasons", json!({"slug": "trial", "name": "Year", "best": 3})),
        ("put", "/seasons/{slug}/events/{event}", json!({"weight": "1.5"})),
    ] {
        let operation = &document["paths"][path][verb];
        fits(&operation["requestBody"], &body, path);
        let forced = format!("{}?force=true", address(path));
        let answer = api.send(verb.to_uppercase().parse().unwrap(), &forced, body.to_string()).await;
        fits(&operation["responses"][answer.status.to_string()], &answer.ok(), path);
    }

    let teams = crate::teams::in_mid_exchange().await;
    let met = teams.round(1).await["matches"][0].take();
    let of_teams = |path: &str| {
        let path = path.replace("matches/{id}", &format!("matches/{}", met["id"]));
        address(&path.replace("teams/{id}", &format!("teams/{}", met["a"])))
    };
    let mut unanswered = BTreeSet::new();
    for (verb, path, operation) in operations(&document) {
        let expected = &operation["responses"]["200"];
        if verb != "GET" || !expected["content"]["application/json"]["schema"]["$ref"].is_string() {
            continue;
        }
        unanswered.insert(path);
        for token in [Some(event.server.token.as_str()), Some(event.token("A")), Some(event.token("B")), None]
        {
            let answer = api.with_token(token).get(&format!("{}?base=attack&q=rifles", address(path))).await;
            if answer.status == 200 {
                fits(expected, &answer.ok(), path);
                unanswered.remove(path);
            }
        }
        let answer = teams.server.api().get(&of_teams(path)).await;
        if answer.status == 200 {
            fits(expected, &answer.ok(), path);
            unanswered.remove(path);
        }
    }
    assert_eq!(unanswered, BTreeSet::new());

    let problem =
        &document["components"]["responses"]["Problem"]["content"]["application/problem+json"]["schema"];
    let refusal = serde_json::from_slice(&event.post("/players", json!({})).await.bytes).unwrap();
    assert_eq!(check(&document, problem, &refusal), Ok(()));
    for wrong in [json!({"status": "422"}), json!({"detail": null}), json!({"extra": 1})] {
        let mut spoiled = refusal.clone();
        json_patch::merge(&mut spoiled, &wrong);
        assert!(check(&document, problem, &spoiled).is_err(), "{wrong} went unnoticed");
    }
}

#[tokio::test]
async fn the_reference_page_shows_every_route_and_its_links_lead_somewhere() {
    let server = Server::start().await;
    let document = server.api().get("/openapi.json").await.ok();
    let page = server.signed_in(ORGANISER).await.get("/account").await.follow("The API reference").await;
    let shown = page.all(".routes summary");
    for (verb, path, operation) in operations(&document) {
        let line = format!("{verb} {path} {}", operation["summary"].as_str().unwrap());
        assert!(shown.contains(&line), "{line} is not shown");
    }
    assert_has(page.all("#post-events").concat(), "slug string required");
    for target in page.html.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(page.html.contains(&format!("id=\"{target}\"")), "#{target} leads nowhere");
    }
    assert_eq!(server.visitor().get("/api").await.status, 200);
}

#[tokio::test]
async fn a_token_is_shown_once_and_works_until_it_is_revoked() {
    let server = Server::start().await;
    let browser = server.signed_in(ORGANISER).await;
    let refused = browser.get("/account").await.submit("Make a token", &[("label", " ")]).await;
    refused.says("The label is missing");
    let made = refused.submit("Make a token", &[("label", "Club website")]).await;
    assert_eq!(made.headers["cache-control"], "no-store");
    let token = made.all(".secret").concat();
    let script = server.api().with_token(Some(&token));
    script.get("/events").await.ok();

    let account = browser.get("/account").await;
    assert_lacks(&account.html, &token);
    assert_eq!(account.all("main .name"), ["Club website", "From the command line"]);
    account.submit("Revoke Club website", &[]).await.says("The token is revoked");
    script.get("/events").await.refused(401, "revoked");
    server.api().get("/events").await.ok();
    account.submit("Revoke Club website", &[]).await.says("The token is revoked");
}

#[tokio::test]
async fn nobody_sees_or_revokes_another_organisers_token() {
    let server = Server::start().await;
    server.add_organiser("rival@example.org");
    let own = server.signed_in(ORGANISER).await.get("/account").await;
    let mut rival = server.signed_in("rival@example.org").await.get("/account").await;
    assert_eq!(rival.all("main .name").len(), 1);
    let [own_form, rival_form] = [&own, &rival].map(|page| page.form("Revoke", &[]).0);
    rival.html = rival.html.replace(&rival_form, &own_form);
    rival.submit("Revoke", &[]).await.says("no such token");
    server.api().get("/events").await.ok();
}
