//! The fixture holds something of everything. These read the dump as it is, with no program on it.

use super::*;

/// Each line is a kind, and the rows that are of it.
const KINDS: &str = r#"
    volunteer's bye: bench WHERE reason @> '{"reason": "bye", "why": "volunteer"}'
    bye for the lowest: bench WHERE reason @> '{"reason": "bye", "why": "lowest"}'
    bye for one of the lowest: bench WHERE reason @> '{"reason": "bye", "why": "joint-lowest"}'
    bye on the larger side: bench WHERE reason @> '{"reason": "bye", "why": "larger-side"}'
    bye that avoids a rematch: bench WHERE reason @> '{"reason": "bye", "why": "avoids-rematch"}'
    swapped bye, which was stored as awarded: history WHERE summary = 'Edited the draft of round 1' AND differences @> '[{"from": "bye", "to": null}]'
    awarded bye: bench WHERE reason->>'reason' = 'awarded-bye'
    forfeit win: bench WHERE reason->>'reason' = 'forfeit-win'
    no-show: bench WHERE reason->>'reason' = 'no-show'
    sits out: bench WHERE reason->>'reason' = 'sits-out'
    credit: bench WHERE reason->>'reason' = 'credit'

    open game: games WHERE num_nonnulls(report_a, report_b, result) = 0 AND NOT postponed
    postponed game: games WHERE postponed
    one report: games WHERE num_nonnulls(report_a, report_b) = 1 AND result IS NULL
    dispute: games WHERE report_a <> report_b AND result IS NULL
    confirmed by both: games WHERE result->>'by' = 'both-players'
    confirmed by one player: games WHERE result->>'by' = 'one-player'
    confirmed by staff: games WHERE result->>'by' = 'staff'
    bare scores: games WHERE NOT result->'claim' ? 'sheet'
    secondary scores: games WHERE result @@ '$.claim.outcome.a.secondary > 0'
    overridden winner: games WHERE result @@ '$.claim.outcome.a.vp == $.claim.outcome.b.vp && $.claim.outcome.winner == "a"'
    both lose: games WHERE result @@ '$.claim.outcome.winner == "neither"'
    confirmed sheet: games WHERE result @? '$.claim.sheet.a.sheet'
    unconfirmed sheet: games WHERE report_b @? '$.sheet.a.sheet' AND result IS NULL
    game edited by its own player: games WHERE edited_by_own_player
    pinned game in a draft: games JOIN rounds USING (event_id) WHERE number = round AND pinned AND NOT published

    arranged bye: arrangements WHERE kind = 'bye'
    arranged sit-out: arrangements WHERE kind = 'sit-out'
    arranged game at a table: arrangements WHERE kind = 'game' AND table_number IS NOT NULL
    arranged game anywhere: arrangements WHERE kind = 'game' AND table_number IS NULL
    kept apart: arrangements WHERE kind = 'apart'

    active player: players WHERE status = 'active'
    dropped player: players WHERE status = 'dropped'
    waiting player: players WHERE status = 'waiting'
    withdrawn player: players WHERE status = 'withdrawn'
    spare player: players WHERE spare
    soft scores: players WHERE painting > 0 AND sportsmanship > 0
    two armies: armies GROUP BY player_id HAVING count(*) = 2
    erased player: players WHERE name = 'Player ' || entry
    renamed, with a new email: history WHERE differences @> '[{"from": "Ottoline Fizzwick"}, {"from": "fizzwick@old.example"}]'
    renewed link: players WHERE link_generation > 1 AND name NOT LIKE 'Player %'
    carried link: carried_links JOIN players ON id = player_id WHERE generation = link_generation
    replaced carried link: carried_links JOIN players ON id = player_id WHERE generation < link_generation

    Spearhead list: army_lists WHERE approval @? '$.**.spearhead ? (@.nation == "german")'
    Modern Spearhead list: army_lists WHERE approval @? '$.**.spearhead.quality ? (@ == "nato-1")'
    Command Horizon list: army_lists WHERE approval @? '$.**."command-horizon"'
    text list: army_lists WHERE approval @? '$.**.content.text'
    file list: army_lists WHERE approval @? '$.**.file.sha256'
    draft list: army_lists WHERE status = 'draft'
    submitted list: army_lists WHERE status = 'submitted'
    list approved with a waiver: army_lists WHERE status = 'approved' AND approval @? '$.**.waivers[*].reason'
    list sent back: army_lists WHERE status = 'changes-requested'
    list submitted by staff: army_lists WHERE approval @? '$.**.submitted_by ? (@ == "staff")'
    reopened list: army_lists WHERE approval @@ '$.reopened == true'
    own prices: list_settings WHERE settings @? '$.overrides.prices[*]'

    begun set-up: set_ups WHERE set_up @? '$.turns[*]' AND sealed = '[]'
    one sealed choice: set_ups WHERE jsonb_array_length(sealed) = 1
    two sealed choices: set_ups WHERE jsonb_array_length(sealed) = 2
    finished set-up: set_ups WHERE set_up @? '$.turns[*] ? (@.step == "bad-weather")'
    pre-rolled plan: round_plans WHERE plan->>'scenario' = 'pre-rolled' AND finishes_at IS NOT NULL
    fixed plan: round_plans WHERE plan @? '$.scenario.fixed'
    own plan: round_plans WHERE plan->>'scenario' = 'own'
    named table: hall_tables WHERE name IS NOT NULL
    closed table: hall_tables WHERE closed
    paused clock: events WHERE hall->'clock'->>'paused_at' IS NOT NULL
    running clock: events WHERE hall->'clock'->>'ends_at' IS NOT NULL AND hall->'clock'->>'paused_at' IS NULL
    announcement: events WHERE hall @? '$.announcements[*]'
    bonus: adjustments WHERE points > 0
    penalty: adjustments WHERE points < 0

    invited staff: staff JOIN organisers ON id = organiser_id WHERE password_hash = ''
    umpire: staff WHERE role = 'umpire'
    staff who play: staff WHERE player_id IS NOT NULL
    API token: credentials WHERE label IS NOT NULL
    event on an own pack: events JOIN packs ON pack = source
    closed event: events WHERE closed
    changed seed: history WHERE differences @> '[{"what": "pairing seed"}]'
"#;

/// How each kind of entry in the history begins. A `%` stands for any text.
const ENTRIES: &str = "Accepted a report|Added an army|Answered a step|Approved|Arranged|Cancelled|\
    Changed table|Changed the clock|Changed the list settings|Changed the settings|Changed the staff|Checked in|\
    Cleared|Closed check-in|Closed the % list|Closed the event|Corrected|Created|Deleted round|Discarded|\
    Downloaded|Drew round|Drew round % again|Dropped|Edited the % list|Edited the draft|Entered painting|\
    Entered the result|Gave % points|Gave an award|Imported players|Imported results|Made an announcement|\
    Made round|Made the lists secret|Paused|Planned|Postponed|Printed links|Published|Reinstated|\
    Removed a player|Removed the personal details|Reopened the % list|Reopened the event|Repaired|\
    Replaced the event|Replaced the private link|Reported|Restarted|Restored|Resumed|Revealed|Said which player|\
    Sealed|Sent back|Signed up|Started|Stopped|Submitted|Submitted % approved itself|Took an award|\
    Took back % points|Took back a step|Took down|Unpublished|Withdrew";

#[tokio::test]
async fn the_database_has_rows_in_every_table_and_of_every_kind() {
    let database = connect(&database().await).await;
    let tables = database
        .query("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'", &[])
        .await
        .unwrap();
    assert_eq!(tables.len(), 24);
    let mut wanted: Vec<String> =
        tables.iter().map(|table| format!("{0}: {0}", table.get::<_, &str>(0))).collect();
    wanted.extend(KINDS.lines().filter(|line| !line.is_empty()).map(str::to_owned));
    wanted.extend(ENTRIES.split('|').map(|start| format!("entry: history WHERE summary LIKE '{start}%'")));
    for scheme in ["victory-points", "win-draw-loss", "gap-table"] {
        wanted.extend(["=", "<>"].map(|is| {
            format!(
                r#"stored bye: events JOIN bench ON event_id = id WHERE reason->>'reason' LIKE '%bye'
                AND settings #>> '{{scoring,points,scheme}}' = '{scheme}'
                AND settings #> '{{scoring,bye}}' {is} '{{"points": 6, "vp": 6, "margin": 0}}'"#
            )
        }));
    }
    let mut missing = Vec::new();
    for line in &wanted {
        let rows = line.split_once(": ").unwrap().1;
        if database.query(&format!("SELECT 1 FROM {rows}"), &[]).await.unwrap().is_empty() {
            missing.push(line.trim());
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[tokio::test]
async fn every_game_player_list_and_entry_in_the_database_was_recorded() {
    let database = connect(&database().await).await;
    let mut recorded = [0; 5];
    for (_, event) in events() {
        let set_ups = fields(&event["answers"]).filter(|(path, _)| path.ends_with("/set-up")).count();
        let lists = fields(&event["answers"]).filter(|(path, _)| path.starts_with("/lists/"));
        let lists = lists.filter(|(_, list)| list["version"] != 0).count();
        let players = items(&event["answers"]["/players"]["players"]).len();
        let counts = [1, players, lists, set_ups, items(&event["history"]).len()];
        recorded.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    for (table, count) in ["events", "players", "army_lists", "set_ups", "history"].into_iter().zip(recorded)
    {
        assert_eq!(
            database.query(&format!("SELECT 1 FROM {table}"), &[]).await.unwrap().len(),
            count,
            "{table}"
        );
    }
    assert_eq!(events().flat_map(|(_, event)| items(&event["dead_links"])).count(), 4);
    assert_eq!(fields(&RECORDED["events"][TEACUP]["players_answers"]).count(), 3);
}
