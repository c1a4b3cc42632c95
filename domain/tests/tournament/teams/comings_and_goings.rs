//! Players and teams who drop, come back or join: each touches only the games that are still to be played.

use super::support::*;

fn by_seat() -> Event {
    Event::one_match("ABCR XYZ", 3, "seats")
}

#[test]
fn a_player_who_drops_forfeits_one_game_and_has_it_back_on_returning() {
    let mut event = by_seat();
    let other = event.game(1, "A").clone();
    event.leave("B").refused(Conflict, "You have a game");
    event.set_status("B", Withdrawn).refused(Conflict, "Drop them instead");
    event.set_status("B", Dropped).unwrap();
    assert_eq!(event.boards(1, "a"), "AX -Y CZ");
    assert_eq!(event.effects.news, ["B forfeits their game in round 1, unless a reserve takes their seat."]);
    event.set_status("B", Active).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.game(1, "A")), ("AX BY CZ", &other));
}

#[test]
fn a_player_who_drops_keeps_a_reported_game_and_a_reserve_plays_the_next() {
    let mut event = by_seat();
    event.all_win(1, "ABC");
    event.leave("B").unwrap();
    event.pair(2, "ax");
    assert_eq!([event.boards(1, "a"), event.boards(2, "a")], ["AX BY CZ", "AX CY RZ"]);
}

#[test]
fn a_win_by_forfeit_outlasts_its_winner_and_their_team() {
    let mut event = by_seat();
    event.mark_missing(1, "Y").unwrap();
    event.all_win(1, "AZ");
    let totals = event.players_totals();
    event.leave("B").unwrap();
    assert_eq!((event.totals().as_str(), event.players_totals()), ("a2 x0", totals));

    let mut event = by_seat();
    event.mark_missing(1, "Y").unwrap();
    event.all_win(1, "AZ");
    event.leave("a").unwrap();
    assert_eq!((event.totals().as_str(), event.boards(1, "a").as_str()), ("a2 x0", "AX B- CZ"));
}

#[test]
fn nobody_is_given_a_game_against_someone_who_has_left_meanwhile() {
    let mut event = by_seat();
    event.set_status("B", Dropped).unwrap();
    event.set_status("Y", Dropped).unwrap();
    event.set_status("B", Active).unwrap();
    assert_eq!(event.boards(1, "a"), "AX B- CZ");

    let mut event = by_seat();
    event.mark_missing(1, "B").unwrap();
    event.set_status("Y", Dropped).unwrap();
    event.field(1, STAFF, "R", 2).unwrap();
    assert_eq!(event.boards(1, "a"), "AX R- CZ");
}

#[test]
fn coming_back_for_the_next_round_does_not_reopen_a_finished_one() {
    let mut event = by_seat();
    event.set_status("B", Dropped).unwrap();
    event.all_win(1, "AZ");
    event.set_status("B", Active).unwrap();
    assert_eq!(event.totals(), "x2 a0");
    event.draw(2);
    assert_eq!(event.boards(2, "a"), "AX BY CZ");
}

#[test]
fn a_result_that_is_cleared_can_be_entered_again_whoever_has_come_or_gone() {
    let mut event = by_seat();
    event.all_win(1, "ABC");
    event.leave("B").unwrap();
    event.rule_on(1, "B", Ruling::Clear).unwrap();
    event.recruit("a", "S").unwrap();
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
}

#[test]
fn a_team_that_drops_before_any_result_leaves_its_opponent_stranded() {
    let mut event = by_seat();
    event.leave("x").refused(Conflict, "Finish it first");
    event.set_team_status("x", Dropped).unwrap();
    assert_has(event.desk_warnings(), "x has dropped, so a has no opponent at tables 1–3.");
    event.repair(1, Edit::Forfeit { player: event.id("x"), drop: false }).unwrap();
    assert_eq!(event.totals(), "a2");
    assert_has(event.players_totals(), "A3 B3 C3 ");
}

#[test]
fn a_team_that_drops_after_a_result_forfeits_only_the_games_that_are_left() {
    let mut event = Event::swiss_teams("ABC XYZ DEF PQR", 3, "seats");
    event.pair(1, "ax dp");
    event.all_win(1, "X");
    event.set_team_status("x", Dropped).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.row("a").points), ("AX B- C-", 2));
    event.set_team_status("x", Active).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.row("a").points), ("AX BY CZ", 0));
}

#[test]
fn a_team_that_drops_in_the_middle_of_an_exchange_forfeits_the_rest() {
    let mut event = Event::one_match("ABCDE XVWYZ", 5, "captains");
    event.exchange("A V BC WX X B");
    event.all_win(1, "X");
    event.set_team_status("x", Dropped).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.totals().as_str()), ("AX B- C- D- E-", "a2 x0"));
}

#[test]
fn a_captain_who_drops_in_an_exchange_keeps_their_seat_and_the_next_player_goes_on() {
    let mut event = Event::one_match("ABC XYZ", 3, "captains");
    event.exchange("A X");
    event.leave("A").unwrap();
    event.choose("A", "Y").refused(Forbidden, "captain");
    event.choose("B", "Y").unwrap();
    event.choose("X", "B").unwrap();
    assert_eq!(event.boards(1, "a"), "-Y BX CZ");
}

#[test]
fn in_a_draft_a_reserve_stands_in_until_the_player_is_back() {
    let mut event = Event::swiss_teams("ABCR XYZ", 3, "seats");
    event.make(1, "ax").unwrap();
    event.leave("A").unwrap();
    assert_eq!(event.boards(1, "a"), "RX BY CZ");
    event.set_status("A", Active).unwrap();
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
}

#[test]
fn someone_who_withdraws_from_a_draft_has_not_played_and_can_be_removed() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    event.make(1, "ax").unwrap();
    event.leave("B").unwrap();
    event.publish(1).unwrap();
    assert_eq!(event.players_totals(), "Y3 A0 X0");
    event.remove("B").unwrap();
    assert_eq!(event.boards(1, "a"), "AX -Y");
}

#[test]
fn someone_who_dropped_from_a_round_that_is_a_draft_again_can_be_removed() {
    let mut event = Event::one_match("AB XY", 2, "seats");
    event.set_status("B", Dropped).unwrap();
    event.unpublish(1).unwrap();
    event.remove("B").unwrap();
    assert_eq!(event.met(1, "a").squad(Seat::A), [Spot::Plays(event.id("A")), Spot::Empty]);
}

#[test]
fn in_a_league_a_reserve_or_a_newcomer_plays_the_matches_that_are_still_to_come() {
    let mut event = Event::teams_in("league", "ABR XY PQ", 2, "seats");
    event.draw(1);
    let [played, ahead, theirs] = ["ap", "ax", "xp"].map(|teams| event.round_of(teams));
    event.all_win(played, "AB");
    event.leave("A").unwrap();
    assert_eq!([event.boards(played, "a"), event.boards(ahead, "a")], ["AP BQ", "RX BY"]);
    event.set_status("A", Active).unwrap();
    // No change of order moves anyone in a published match, or a captain could choose the match-ups.
    event.set_players("a", "BAR").unwrap();
    assert_eq!(event.boards(ahead, "a"), "RX BY");
    event.field(ahead, STAFF, "A", 1).unwrap();
    event.leave("X").unwrap();
    assert_eq!(event.boards(theirs, "x"), "-P YQ");
    event.recruit("x", "Z").unwrap();
    assert_eq!([event.boards(ahead, "x"), event.boards(theirs, "x")], ["ZA YB", "ZP YQ"]);
}

#[test]
fn a_stage_that_is_over_is_not_touched_by_a_later_drop() {
    let stages = json!([{"format": "league"}, {"format": "knockout", "size": 2}]);
    let mut event = Event::of_teams("AB XY PQ", json!({"size": 2, "match_ups": "seats"}), stages);
    event.draw(1);
    event.all_win(event.round_of("ap"), "AB");
    event.all_win(event.round_of("xp"), "XY");
    event.draw(4);
    let league = event.tournament().rounds_of(1).to_vec();
    event.set_status("A", Dropped).unwrap();
    assert_eq!((event.tournament().rounds_of(1), event.boards(4, "a").as_str()), (&league[..], "-X BY"));
}
