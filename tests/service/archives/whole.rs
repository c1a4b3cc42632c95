//! Nothing of an event is lost on the way.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Each table of an event's data, and the columns that an archive carries or that follow from it.
/// Give a new one a place in the archive and a value in `eventful`, and then add it here.
const ARCHIVED: [(&str, &str); 20] = [
    ("adjustments", "stage round points reason"),
    ("armies", "position nation side modifier"),
    ("army_lists", "approval status"),
    ("arrangements", "kind round table_number"),
    ("awards", "title"),
    ("bench", "round reason-'over'"),
    ("events", "settings pack closed handouts"),
    (
        "games",
        "round table_number kind same_side origin pinned report_a report_b result postponed edited_by_own_player",
    ),
    ("hall_tables", "number name terrain closed"),
    ("history", "revision made_at"),
    ("list_files", "digest content"),
    ("list_settings", "settings"),
    ("matches", "round state->'exchange'"),
    ("messages", "id sent_at content->'text'"),
    ("mission_pictures", "digest content"),
    (
        "players",
        "entry name club email email_key status spare bye_volunteer seeding fixed_table paid checked_in painting \
         sportsmanship queue_number contact answers note fee",
    ),
    ("round_plans", "round plan finishes_at play_by pictures published_ahead"),
    ("rounds", "number stage published opposite_sides basis look_ahead_cut_short"),
    ("set_ups", "set_up sealed"),
    ("table_maps", "number map kept"),
];
/// Carried too, but they are or hold ids, which differ from copy to copy.
const RENUMBERED: &str = "id event_id player_id army_id game_id a b army_a army_b events.slug events.hall \
    players.kind rounds.lineup rounds.benched_squads matches.state messages.content bench.reason \
    history.coded history.actor history.summary history.differences carried_links.digest";
/// These belong to an installation.
const LEFT_OUT: &str = "installation.* organisers.* credentials.* packs.* staff.* archive_marks.* \
    people.* person_entries.* events_to_link.* events.keeper_id seasons.* season_organisers.* season_events.* placings.* \
    outbox.* sent_mail.* receipts.* erasures.* version table_maps.earlier \
    games.staff_version events.revision events.created_at players.link_generation carried_links.generation";

#[tokio::test]
async fn every_column_is_archived_or_left_out_on_purpose() {
    let event = eventful().await;
    assert_eq!(compare_with_copy(&event).await, ["matches"], "the event has nothing in these tables");
    assert!(!compare_with_copy(&crate::teams::in_mid_exchange().await).await.contains(&"matches"));
    compare_with_copy(&in_stages().await).await;

    let database = connect(&event.server.database_url).await;
    let mut known: BTreeSet<String> =
        [RENUMBERED, LEFT_OUT].iter().flat_map(|names| names.split_whitespace()).map(str::to_owned).collect();
    for (table, columns) in ARCHIVED {
        known.extend(columns.split_whitespace().map(|column| format!("{table}.{column}")));
    }
    known.extend(ARCHIVED.map(|(table, _)| table.to_owned()).into_iter().chain(["carried_links".to_owned()]));
    let all = "SELECT table_name::text, column_name::text FROM information_schema.columns \
               WHERE table_schema = 'public' AND table_name !~ '^__'";
    for row in database.query(all, &[]).await.unwrap() {
        let (table, column): (String, String) = (row.get(0), row.get(1));
        let is_known = known.contains(&format!("{table}.*"))
            || known.contains(&format!("{table}.{column}"))
            || (known.contains(&table) && is_common(&column));
        assert!(is_known, "{table}.{column} has no place in the archive");
    }
}

/// A league with a date, a walkover and a way to reach a player, and then a knockout with a bonus.
async fn in_stages() -> Event {
    let stages = json!([{"format": "league"}, {"format": "knockout", "size": 3}]);
    let event = Event::with(json!({"stages": stages}), "ABCD").await;
    event.post("/play-by", json!({"rounds": [{"number": 2, "play_by": "2027-03-06"}]})).await.ok();
    event.patch("/list-settings", json!({"required": true})).await.ok();
    event.edit_player("A", json!({"contact": "Ask at the bar"})).await;
    event.finish(&event.draw(1).await, 8, 2).await;
    event.edit_player("D", json!({"status": "dropped"})).await;
    for round in [2, 3] {
        event.finish(&event.round(round).await, 8, 2).await;
    }
    event.draw(4).await;
    event.post("/adjustments", json!({"player": event.id("B"), "points": 2, "reason": "Paint"})).await.ok();
    event
}

/// Restores the event's archive, and asserts that the copy is the same. Returns the tables that had nothing of it.
async fn compare_with_copy(event: &Event) -> Vec<&'static str> {
    let taken = archive(event).await;
    let copy = restore(&event.server.api(), "copy", &taken).await;
    assert_same(&taken, &archive(&copy).await);
    assert_eq!(seen(&copy).await, seen(event).await);

    let (database, mut empty) = (connect(&event.server.database_url).await, Vec::new());
    for (table, columns) in ARCHIVED {
        let columns = columns.split_whitespace().collect::<Vec<_>>().join(", ");
        let key = if table == "events" { "id" } else { "event_id" };
        let only = if table == "history" {
            r#"AND NOT coded @> '{"record": {"deed": {"event": "restored"}}}'"#
        } else {
            ""
        };
        let sql = format!(
            "SELECT array_agg(ROW({columns})::text ORDER BY ROW({columns})::text) FROM {table} \
             WHERE {key} = (SELECT id FROM events WHERE slug = $1) {only}"
        );
        let rows = async |slug: &str| {
            database.query_one(&sql, &[&slug]).await.unwrap().get::<_, Option<Vec<String>>>(0)
        };
        empty.extend(rows("trial").await.is_none().then_some(table));
        assert_eq!(rows("copy").await, rows("trial").await, "{table}");
    }
    empty
}

fn is_common(column: &str) -> bool {
    RENUMBERED.split_whitespace().chain(LEFT_OUT.split_whitespace()).any(|name| name == column)
}

/// The standings, lists and history, as people see them, but for the entry that a restoring adds.
async fn seen(event: &Api) -> Value {
    let (mut history, mut before) = (Vec::new(), json!(i64::MAX));
    while !before.is_null() {
        let page = event.get(&format!("/history?before={before}")).await.ok();
        history.extend(
            items(&page["entries"])
                .iter()
                .filter(|entry| entry["summary"] != "Restored the event from an archive")
                .cloned(),
        );
        before = page["earlier"].clone();
    }
    let mut lists = Vec::new();
    for player in items(&event.get("/players").await.ok()["players"]) {
        for army in items(&player["armies"]) {
            let mut list = event.get(&format!("/lists/{}", army["id"])).await.ok();
            list.as_object_mut()
                .unwrap()
                .retain(|field, _| !["id", "army", "player", "version"].contains(&field.as_str()));
            lists.push(list);
        }
    }
    json!({"standings": event.get("/standings.csv").await.text(), "lists": lists, "history": history})
}

#[tokio::test]
async fn the_restored_demo_has_the_same_standings_lists_and_history() {
    let folder = scratch_folder();
    let mut demo =
        Server::launch(adjutant().arg("--data-dir").arg(folder.path()).arg("demo"), scratch_folder());
    let token = ["organiser", "token", "organiser@demo.example", "--data-dir"];
    demo.token = run(adjutant().args(token).arg(folder.path().join("demo")), "").unwrap();
    let laptop = Server::start().await;
    for slug in ["operation-teacup", "tin-moon-open", "paper-crown-masters", "biscuit-tin-league"] {
        let original = demo.api().under(&format!("/events/{slug}"));
        let copy = restore(&laptop.api(), slug, &archive(&original).await).await;
        assert_eq!(seen(&copy).await, seen(&original).await);
    }
}

#[tokio::test]
async fn an_event_comes_back_whatever_has_changed_since_its_parts_were_entered() {
    let mut event = Event::with(json!({"ruleset": "spearhead"}), "").await;
    let prices = json!([{"nation": "italian", "unit": "Semovente", "cost": "9"}]);
    event.patch("/list-settings", json!({"overrides": {"prices": prices}})).await.ok();
    let database = connect(&event.server.database_url).await;
    // The first release let the game change under its prices. Later rules for a zone can skip any time.
    let (other, modern) =
        (json!({"slug": "modern", "name": "M", "ruleset": "modern-spearhead"}), "slug = 'modern'");
    event.server.api().post("/events", other).await.ok();
    let changes = json!({"ruleset": "modern-spearhead", "time_zone": "Europe/Berlin", "lists_due_at": "2127-03-30T02:30"});
    let switch = format!(
        "UPDATE events SET settings = settings || '{changes}', revision = revision + 1, \
         pack = (SELECT pack FROM events WHERE {modern}) WHERE slug = 'trial'"
    );
    database.batch_execute(&switch).await.unwrap();
    event.add(json!({"name": "A"})).await;
    let taken = archive(&event).await;
    assert_same(&taken, &archive(&restore(&event.server.api(), "copy", &taken).await).await);

    let mut renamed = archive(&*eventful().await).await;
    renamed["players"][0]["armies"][1]["list"]["versions"][0]["content"]["file"]["name"] = json!("my list");
    assert_same(&renamed, &archive(&restore(&event.server.api(), "renamed", &renamed).await).await);
}

/// One thing that an organiser might try, whether or not the event then allows it.
async fn meddle(event: &Api, (what, one, other, text): (u8, usize, usize, String)) {
    let (players, rounds) = (event.get("/players").await.ok(), archive(event).await["rounds"].clone());
    let pick = |list: &Value, n: usize| {
        list.get(n % list.as_array().map_or(1, |list| list.len().max(1)))
            .map(|item| item["id"].clone())
            .unwrap_or_default()
    };
    let (a, b, last) =
        (pick(&players["players"], one), pick(&players["players"], other), items(&rounds).len());
    let round: Value = serde_json::from_slice(&event.get(&format!("/rounds/{last}")).await.bytes).unwrap();
    let (game, edits) = (pick(&round["games"], one), format!("/rounds/{last}/edits"));
    let score = json!({"a": {"vp": one % 11}, "b": {"vp": other % 11}});
    let answer = match what {
        0 => event.post("/players", json!({"name": text, "club": text, "spare": one % 4 == 0})).await,
        1 => event.delete(&format!("/players/{a}")).await,
        2 => {
            let status = ["active", "dropped", "waiting", "withdrawn"][other % 4];
            event.patch(&format!("/players/{a}"), json!({"status": status})).await
        }
        3 => event.act(&format!("/players/{a}/erase")).await,
        4 => event.post("/arrangements", json!({"kind": "apart", "a": a, "b": b})).await,
        5 => event.post("/adjustments", json!({"player": a, "points": other, "reason": text})).await,
        6 => event.post("/announcements", json!({"text": text})).await,
        7 => event.post(&edits, json!({"edit": "swap", "a": a, "b": b})).await,
        8 => event.post(&edits, json!({"edit": "forfeit", "player": a})).await,
        9 => event.post(&edits, json!({"edit": "credit", "player": a, "points": other})).await,
        10 => event.act(&format!("/games/{game}/postpone")).await,
        11 => event.post(&format!("/games/{game}/reports"), score).await,
        12 => event.act(&format!("/rounds/{last}/unpublish")).await,
        _ if round["status"] == "draft" => event.act(&format!("/rounds/{last}/publish")).await,
        _ => {
            for game in round["games"].as_array().into_iter().flatten() {
                event.post(&format!("/games/{}/reports", game["id"]), score.clone()).await.ok();
            }
            event.act(&format!("/rounds/{}", last + 1)).await
        }
    };
    assert!(answer.status < 500, "{}", answer.text());
}

#[tokio::test]
async fn any_event_comes_back_as_it_was_archived() {
    let server = Server::start().await;
    let (api, mut runner) = (server.api(), TestRunner::deterministic());
    let steps =
        prop::collection::vec((0..20_u8, 0..100_usize, 0..100_usize, r#"[a-c1é山😀"\\{\[ ]{1,8}"#), 10..40);
    for case in 0..8 {
        let slug = format!("case-{case}");
        let ruleset = ["generic", "spearhead", "modern-spearhead", "command-horizon"][case % 4];
        let settings = json!({"slug": slug, "name": "Case", "ruleset": ruleset, "pairing": {"seed": case}});
        api.post("/events", settings).await.ok();
        let event = api.under(&format!("/events/{slug}"));
        for number in 0..4 + case {
            event.post("/players", json!({"name": format!("Player {number}")})).await.ok();
        }
        for step in steps.new_tree(&mut runner).unwrap().current() {
            meddle(&event, step).await;
        }
        let taken = archive(&event).await;
        let copy = restore(&api, &format!("{slug}-copy"), &taken).await;
        assert_same(&taken, &archive(&copy).await);
        assert_eq!(seen(&copy).await, seen(&event).await);
        replace(&event, &taken).await;
        assert_same(&taken, &archive(&event).await);
    }
}
