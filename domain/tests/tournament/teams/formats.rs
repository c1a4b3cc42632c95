//! Teams in each format, and repairs to their rounds.

use super::support::*;

/// Semi-finals of a v p and x v d, with two a side.
fn knockout() -> Event {
    let mut event = Event::teams_in("knockout", "AB XY DE PQ", 2, "seats");
    event.draw(1);
    event
}

/// a has been named the winner of a level match, and is in the final against x.
fn final_after_a_level_match() -> Event {
    let mut event = knockout();
    event.all_win(1, "AQXY");
    event.name_winner(1, "a").unwrap();
    event.draw(2);
    event
}

#[test]
fn swiss_pairs_teams_by_their_points_and_gives_each_one_bye_at_most() {
    let mut event = Event::swiss_teams("AB XY DE PQ MN", 2, "seats");
    event.play(1, "ax dp m");
    event.play(2, "ad mp x");
    event.draw(3);
    assert_eq!(event.boards(3, "a"), "AM BN");
    assert_eq!(Vec::from_iter(event.round(3).byes()), event.all_ids("p"));
}

#[test]
fn groups_of_teams_lead_to_a_final() {
    let stages = json!([{"format": "round-robin", "groups": 2}, {"format": "knockout", "size": 2}]);
    let mut event = Event::of_teams("AB XY DE PQ", json!({"size": 2, "match_ups": "seats"}), stages);
    event.play_to_form(1);
    assert_eq!(event.lineup(1), "ap xd");
    event.draw(2);
    event.all_win(2, "XY");
    assert_eq!((&event.places()[..2], event.tournament().champion()), ("xa", Some(event.id("x"))));
}

#[test]
fn a_team_that_leaves_a_league_gives_walkovers_and_has_its_matches_back_on_returning() {
    let mut event = Event::teams_in("league", "AB XY PQ", 2, "seats");
    event.draw(1);
    event.all_win(event.round_of("ax"), "XY");
    event.leave("x").unwrap();
    assert_eq!((event.row("p").points, event.row("x").points), (2, 2));
    assert_eq!(event.players_totals(), "X3 Y3 P3 Q3 A0 B0");
    event.set_team_status("x", Active).unwrap();
    assert_eq!((event.boards(event.round_of("xp"), "x").as_str(), event.row("p").points), ("XP YQ", 0));
}

#[test]
fn a_late_team_meets_everyone_in_a_league_and_can_be_removed_again() {
    let mut event = Event::teams_in("league", "AB XY PQ", 2, "seats");
    event.draw(1);
    event.add_team(team("d"), "DE").unwrap();
    assert_eq!(event.boards(event.round_of("dp"), "d"), "DP EQ");
    event.remove("d").unwrap();
    assert_eq!(event.tournament().rounds.iter().flat_map(Round::team_matches).count(), 3);
    event.remove("D").unwrap();
}

#[test]
fn a_level_knockout_match_holds_everything_up_until_it_has_a_winner() {
    let mut event = knockout();
    event.name_winner(1, "a").refused(Conflict, "left it level");
    event.rule_on(1, "A", scores(5, 5)).unwrap();
    event.rule_on(1, "B", scores(5, 5)).unwrap();
    event.all_win(1, "XY");
    event.name_winner(1, "x").refused(Conflict, "left it level");
    event.draft(2).refused(Conflict, "a and p are level");
    event.run(|change| change.close(None)).refused(Conflict, "a and p are level");
    assert_has(event.desk_warnings(), "a and p are level");
    event.make_move(1, "a", STAFF, MatchMove::Winner { team: event.id("x") }).refused(Invalid, "two teams");
    event.name_winner(1, "p").unwrap();
    event.draw(2);
    assert_eq!(event.boards(2, "p"), "PX QY");
}

#[test]
fn a_level_swiss_match_takes_no_winner() {
    let mut event = Event::one_match("AB XY", 2, "seats");
    event.all_win(1, "AY");
    event.name_winner(1, "a").refused(Conflict, "only for a knockout");
}

#[test]
fn another_winner_takes_the_place_in_the_final_until_that_has_a_result() {
    let mut event = final_after_a_level_match();
    event.name_winner(1, "p").unwrap();
    assert_eq!(event.boards(2, "p"), "PX QY");
    assert_has(event.effects.news.join(" "), "p takes the place of a in the final.");
    event.all_win(2, "P");
    event.name_winner(1, "a").refused(Conflict, "already played on");
    event.wins(1, "B").refused(Conflict, "already played on");
}

#[test]
fn a_corrected_game_sends_the_other_team_on_only_if_it_changes_the_match() {
    let mut event = final_after_a_level_match();
    let the_final = event.met(2, "a").clone();
    event.all_win(1, "B");
    event.all_win(1, "Q");
    assert_eq!(event.met(2, "a"), &the_final);
    let foreseen = event.tournament().consequences_if(event.game(1, "A"), outcome(2, 8)).unwrap();
    assert_eq!(foreseen.warnings, ["p takes the place of a in the final."]);
    event.all_win(1, "P");
    assert_eq!(event.boards(2, "p"), "PX QY");
}

#[test]
fn a_correction_that_leaves_a_match_level_asks_for_its_winner_again() {
    let mut event = final_after_a_level_match();
    event.all_win(1, "D");
    assert_has(event.desk_warnings(), "x and d are level");
    event.name_winner(1, "d").unwrap();
    assert_eq!(event.boards(2, "a"), "AD BE");
}

#[test]
fn nothing_but_a_correction_changes_a_match_that_a_later_round_was_drawn_from() {
    let mut event = final_after_a_level_match();
    event.set_rules(|rules| rules.lead = 2).unwrap();
    let by_points = json!({"size": 2, "compare": "points", "lead": 7, "match_ups": "seats"});
    event.set_rules(|rules| *rules = parsed(by_points)).refused(Conflict, "Delete the later rounds first");
    event.rule_on(1, "A", Ruling::Clear).unwrap();
    event.set_status("A", Dropped).unwrap();
    assert_eq!([event.boards(1, "a"), event.boards(2, "a")], ["AP BQ", "-X BY"]);
}

#[test]
fn no_swap_takes_a_result_away_whichever_match_has_it() {
    for reporter in ["A", "D"] {
        for teams in ["ad", "ap", "xd", "xp"] {
            let mut event = Event::swiss_teams("AB XY DE PQ", 2, "seats");
            event.pair(1, "ax dp");
            event.all_win(1, reporter);
            event.swap(1, teams).refused(Conflict, "Clear it first");
        }
    }
}

#[test]
fn repairs_move_whole_teams_and_never_a_match_with_a_result() {
    let mut event = Event::swiss_teams("AB XY DE PQ MN", 2, "seats");
    event.pair(1, "ax dp m");
    event.swap(1, "xm").unwrap();
    assert_eq!((event.boards(1, "a").as_str(), &event.players_totals()[..5]), ("AM BN", "X3 Y3"));
    event.swap(1, "AD").refused(Invalid, "not drawn alone");
    event.swap(1, "am").refused(Invalid, "two teams who are not in the same match");
    event.says(1, "B", 8, 2).unwrap();
    event.repair(1, Edit::Bye { player: event.id("m") }).refused(Conflict, "Clear it first");
    event.arrange(Arrangement::Bye { round: 2, player: event.id("A") }).refused(Invalid, "not drawn alone");
}

#[test]
fn a_leagues_grid_shows_a_match_only_once_it_counts() {
    let mut event = Event::teams_in("league", "AB XY", 2, "seats");
    event.draw(1);
    let cell = |event: &Event| {
        let grids = event.tournament().standings().grids();
        grids[0].rows[0].cells[1].as_ref().unwrap()[0].score.clone()
    };
    event.all_win(1, "A");
    assert_eq!(cell(&event), "");
    event.all_win(1, "B");
    assert_eq!(cell(&event), "2–0");
}

#[test]
fn in_a_league_only_the_opponent_and_their_captain_can_reach_a_player() {
    let mut event = Event::teams_in("league", "ABC XYZ", 3, "seats");
    event.edit("B", |details| details.contact = text("At the bar")).unwrap();
    event.draw(1);
    let can_reach =
        |name: &char| event.tournament().contact_for(event.id(&name.to_string()), event.id("B")).is_some();
    assert_eq!("ACXYZ".chars().filter(can_reach).collect::<String>(), "XY");
}

#[test]
fn a_draft_warns_of_a_team_that_is_short() {
    let mut event = Event::swiss_teams("AB X", 2, "seats");
    event.draft(1).unwrap();
    assert_has(event.tournament().review(event.round(1), true).warnings.join(" "), "x (1 of 2)");
}
