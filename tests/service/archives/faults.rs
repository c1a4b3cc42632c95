use super::*;

/// "rounds[0].number" as a JSON pointer.
fn pointer(place: &str) -> String {
    format!("/{}", place.replace(['[', '.'], "/").replace(']', ""))
}

fn with(archive: &Value, pointer: &str, value: Value) -> Value {
    let mut edited = archive.clone();
    *edited.pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = value;
    edited
}

#[tokio::test]
async fn a_fault_is_refused_by_its_place_and_changes_nothing() {
    let event = eventful().await;
    let (api, good) = (event.server.api(), archive(&event).await);
    let far_future = json!("+200000-01-01T00:00:00Z");
    for (place, value) in [
        ("slug", json!("No Good")),
        ("pack", json!("id = ")),
        ("settings.ruleset", json!("generic")),
        ("settings.rounds", json!(31)),
        ("hall.clock.ends_at", far_future.clone()),
        ("players[1].entry", json!(2)),
        ("players[1].name", json!("")),
        ("players[1].club", json!("a\0b")),
        ("players[1].email", json!("a@EXAMPLE.org")),
        ("players[1].status", json!("asleep")),
        ("players[1].link_hashes", good["players"][0]["link_hashes"].clone()),
        ("players[1].link_hashes[0]", json!("é".repeat(32))),
        ("players[0].armies[1].attachments[0].base64", json!("!")),
        ("players[0].armies[1].list.versions[0].number", json!(0)),
        ("tables[0].number", json!(u32::MAX)),
        ("arrangements[0].b", json!(2)),
        ("plans[1].round", json!(1)),
        ("plans[1].plan", json!({"scenario": {"fixed": "picnic"}})),
        ("rounds[1].number", json!(3)),
        ("rounds[0].published", json!(false)),
        ("rounds[0].games[0].postponed", json!(true)),
        ("rounds[0].games[0].result.claim.outcome", json!({"a": {"vp": 1}, "b": {"vp": 0}, "winner": "a"})),
        ("rounds[1].games[1].table", good["rounds"][1]["games"][0]["table"].clone()),
        ("rounds[1].games[0].a.player", json!(99)),
        ("rounds[1].games[0].a.army", json!(3)),
        (
            "rounds[1].games[0].a.report.outcome",
            json!({"a": {"vp": i32::MAX}, "b": {"vp": 0}, "winner": "a"}),
        ),
        ("rounds[1].games[0].set_up.steps.assignment.modifiers", json!([i32::MAX, 0])),
        ("rounds[1].bench[0].player", json!(2)),
        ("adjustments[0].reason", json!(" ")),
        ("awards[0].player", json!(1)),
        ("history[1].revision", json!(1)),
        ("history[1].at", far_future),
        ("history[1].summary", json!("\0")),
    ] {
        let faulty = with(&good, &pointer(place), value);
        api.post("/archives?slug=copy", faulty.clone()).await.refused(422, &format!("`{place}`"));
        event.send(Method::PUT, "/archive", faulty.to_string()).await.refused(422, &format!("`{place}`"));
    }
    for (record, field) in [
        ("players[1]", "status"),
        ("players[1]", "paid"),
        ("tables[0]", "closed"),
        ("rounds[0].games[0]", "pinned"),
    ] {
        let mut lacking = good.clone();
        lacking.pointer_mut(&pointer(record)).unwrap().as_object_mut().unwrap().remove(field);
        let answer = api.post("/archives?slug=copy", lacking).await;
        assert!(answer.text().contains(&format!("missing field `{field}`")), "{}", answer.text());
        answer.refused(422, &format!("`{record}`"));
    }
    let mut misspelt = good.clone();
    misspelt["players"][1]["payed"] = json!(true);
    api.post("/archives?slug=copy", misspelt).await.refused(422, "`players[1].payed`");
    let other_bytes = with(&good, "/players/0/armies/1/attachments/0/base64", json!("AAAA"));
    api.post("/archives?slug=copy", other_bytes).await.refused(422, "attached file is damaged");
    api.get("/events/copy").await.refused(404, "no event");
    assert_eq!(archive(&event).await, good);
}

#[tokio::test]
async fn a_file_that_is_no_archive_for_this_version_is_refused() {
    let event = Event::of("AB").await;
    let (api, good) = (event.server.api(), archive(&event).await.to_string());
    let send = async |file: String| api.send(Method::POST, "/archives?slug=copy", file).await;
    let newer = json!({"novelty": 1, "format": "adjutant-archive", "version": 99});
    send(newer.to_string()).await.refused(422, "newer Adjutant");
    for other in ["", "Name,Club", "{}", "[1]"] {
        send(other.to_owned()).await.refused(422, "not an Adjutant archive");
    }
    send(good.chars().take(good.len() / 2).collect()).await.refused(422, "cut short");
    send(good.replacen(':', ";", 1)).await.refused(422, "damaged");
    send(format!("{{\"players\": {}", "[".repeat(1_000_000))).await.refused(422, "levels deep");
    send(" ".repeat((100 << 20) + 1)).await.refused(413, "100 MB");
    assert_eq!(send(format!("\u{feff}{good}\r\n")).await.status, 201);
    send(good).await.refused(409, "already has the address");
}

fn numbers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Number(_) => found.push(at),
        Value::Array(items) => {
            items.iter().take(2).enumerate().for_each(|(n, item)| numbers(item, format!("{at}/{n}"), found))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| numbers(field, format!("{at}/{name}"), found))
        }
        _ => {}
    }
}

#[tokio::test]
async fn a_huge_number_anywhere_is_refused_or_leaves_the_pages_working() {
    let event = eventful().await;
    let (api, desk, good) = (event.server.api(), event.desk().await, archive(&event).await);
    let mut places = Vec::new();
    numbers(&good, String::new(), &mut places);
    assert!(places.len() > 50);
    for place in places {
        let answer = api.post("/archives?slug=copy", with(&good, &place, json!(i32::MAX))).await;
        if answer.status == 422 {
            continue;
        }
        assert_eq!(answer.status, 201, "{place}: {}", answer.text());
        let game = &api.get("/events/copy/rounds/2").await.ok()["games"][0]["id"];
        for page in ["/desk", "/standings", "/statistics", "/desk/history", &format!("/games/{game}")] {
            assert_eq!(desk.get(&format!("/e/copy{page}")).await.status, 200, "{place}: {page}");
        }
        api.delete("/events/copy").await.ok();
    }
}
