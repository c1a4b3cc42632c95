use super::*;

async fn print(event: &Event, path: &str) -> String {
    event.public().get(path).await.pdf()
}

#[tokio::test]
async fn a_match_sheet_is_one_page_with_the_exchanges_that_its_size_needs() {
    for (size, match_ups, exchanges) in
        [(2, "captains", 0), (3, "captains", 1), (4, "captains", 1), (5, "seats", 0), (12, "captains", 5)]
    {
        let event = event_of(&teams_of(size, match_ups), &roster(&[2 * size, size])).await;
        meet(&event, 1, &[["Auks", "Bitterns"]], &[]).await;
        let sheet = print(&event, "/rounds/1/matches.pdf").await;
        assert_has(&sheet, &format!("Round 1 match sheet · Tables 1–{size}"));
        assert_has(&sheet, "Page 1 of 1");
        assert_has(&sheet, "2 Auk b Host b 2 Bittern b Host b");
        assert_has(&sheet, &format!("In reserve: Auk {}", ('a'..).nth(size).unwrap()));
        assert_has(&sheet, "The team that wins more games wins the match.");
        assert_has(&sheet, "Signed for Auks Signed for Bitterns");
        assert_eq!(sheet.matches("Exchange ").count(), 2 * exchanges, "{sheet}");
        assert_eq!(sheet.contains("The other two"), size == 3, "{sheet}");
    }
}

#[tokio::test]
async fn only_a_team_event_has_match_sheets_and_a_draft_is_for_staff() {
    let singles = Event::of("AB").await;
    singles.draw(1).await;
    singles.get("/rounds/1/matches.pdf").await.refused(404, "Only a team event");
    assert_lacks(print(&singles, "/rounds/1/pack.pdf").await, "match sheet");

    let event = event_of(&teams_of(3, "captains"), &roster(&[3; 4])).await;
    event.draft(1).await;
    event.public().get("/rounds/1/matches.pdf").await.refused(404, "has not been published");
    assert_has(event.get("/rounds/1/matches.pdf").await.pdf(), "DRAFT");
    event.act("/rounds/1/publish").await.ok();
    assert_eq!(print(&event, "/rounds/1/pack.pdf").await.matches("match sheet").count(), 2);
    assert_eq!(
        event.server.visitor().get("/e/trial/rounds/1/matches.pdf").await.headers["content-type"],
        "application/pdf"
    );
}

#[tokio::test]
async fn a_rounds_paper_serves_before_during_and_after_the_exchange() {
    let event = event_of(&teams_of(5, "captains"), &roster(&[5; 5])).await;
    let round = meet(&event, 1, &[["Auks", "Bitterns"], ["Cranes", "Dunlins"]], &["Egrets"]).await;
    let pairings = print(&event, "/rounds/1/pairings.pdf").await;
    for words in [
        "pairings by team",
        "Team Tables Opponent",
        "Dunlins 6–10 Cranes",
        "Egrets Bye",
        "The captains settle",
    ] {
        assert_has(&pairings, words);
    }
    let slips = print(&event, "/rounds/1/slips.pdf").await;
    assert_eq!(
        ["Round 1 result", "Auks", "Dunlins", "Auk a"].map(|words| slips.matches(words).count()),
        [10, 5, 5, 0]
    );
    assert_has(print(&event, "/rounds/1/cards.pdf").await, "Page 10 of 10");
    assert_has(print(&event, "/rounds/1/cards.pdf?table=7").await, "Player A · Cranes Player B · Dunlins");
    event.get("/rounds/1/cards.pdf?table=11").await.refused(404, "no game at table 11");

    play_one_exchange(&event, &round["matches"][0], ["Auk a", "Bittern a"]).await;
    make_move(&event, &round["matches"][0], json!({"do": "missing", "player": id(&event, "Auk b").await}))
        .await;
    let pairings = print(&event, "/rounds/1/pairings.pdf").await;
    for words in ["Auk a Bittern b", "Auk b (missing)", "Wins by forfeit"] {
        assert_has(pairings.replace(" 1 ", " "), words);
    }
    assert_has(print(&event, "/rounds/1/matches.pdf").await, "1 Auk a Bittern b 2 Auk b (missing) Bittern a");
    let slips = print(&event, "/rounds/1/slips.pdf").await;
    assert_eq!(["Round 1 result", "Auks · Host a"].map(|words| slips.matches(words).count()), [9, 1]);
}

#[tokio::test]
async fn results_on_paper_speak_of_teams() {
    let mut settings = teams_of(2, "seats");
    settings["stages"] = json!([{"format": "round-robin"}, {"format": "knockout", "size": 2}]);
    let event = event_of(&settings, &roster(&[2; 2])).await;
    event.finish(&event.draw(1).await, 8, 2).await;
    let teams = print(&event, "/team-standings.pdf").await;
    assert_has(&teams, "Place Team R1 Points");
    assert_has(&teams, "The team that wins more games wins the match.");
    let players = print(&event, "/standings.pdf").await;
    assert_has(&players, "Place Player Team Army");
    assert_has(&players, "Auk b Auks Host b");
    assert_has(print(&event, "/crosstable.pdf").await, "shows the team’s score");
    assert_has(print(&event, "/grid.pdf").await, "that team’s own score");
    event.draw(2).await;
    assert_has(print(&event, "/bracket.pdf").await, "From table 1");
    assert_lacks(print(&event, "/rounds/2/slips.pdf").await, "Tick if won");
}

#[tokio::test]
async fn the_door_lists_teams_with_their_players_and_only_people_have_links() {
    let event = event_of(&teams_of(2, "seats"), &(roster(&[3, 1, 2]) + "Lone Wolf,,\n")).await;
    event.patch(&format!("/teams/{}", id(&event, "Cranes").await), json!({"status": "withdrawn"})).await.ok();
    let door = event.get("/check-in.pdf").await.pdf().replace("☐ ", "");
    assert_has(
        &door,
        "Auks Auk a Captain · Host a Auk b Host b Auk c Reserve · Host c Bitterns 1 player short",
    );
    assert_has(&door, "Others Lone Wolf No team yet");
    assert_lacks(&door, "Crane");

    let links = event.get("/links.pdf").await.pdf();
    assert_eq!(["Scan this", "Auks", "Crane"].map(|words| links.matches(words).count()), [5, 3, 0]);
    event.get(&format!("/links.pdf?player={}", id(&event, "Auks").await)).await.refused(404, "no player");
}

#[tokio::test]
async fn a_pair_has_both_partners_and_both_armies_on_paper() {
    let event = event_of(&json!({"doubles": true}), PAIRS).await;
    event.draw(1).await;
    for path in ["/rounds/1/pairings.pdf", "/rounds/1/slips.pdf", "/standings.pdf"] {
        let paper = print(&event, path).await;
        for words in ["Pair ", "Tin Hats (Ada Quill & Bo Marsh)", "Elves & Orcs"] {
            assert_has(&paper, words);
        }
    }
    assert_eq!(event.get("/links.pdf").await.pdf().matches("Scan this").count(), 8);
    event.get("/rounds/1/matches.pdf").await.refused(404, "Only a team event");
}
