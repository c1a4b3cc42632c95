//! Reserves, and players who are missing.

use super::support::*;

fn by_seat() -> Event {
    Event::one_match("ABCR XYZ", 3, "seats")
}

#[test]
fn a_reserve_takes_one_seat_for_one_round_and_touches_no_other_game() {
    let mut event = by_seat();
    let others = [event.game(1, "A").clone(), event.game(1, "C").clone()];
    event.field(1, "A", "R", 2).unwrap();
    let revision = event.revision();
    event.field(1, "A", "R", 2).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.revision()), ("AX RY CZ", revision));
    assert_eq!([event.game(1, "A"), event.game(1, "C")], others.each_ref());
    assert_eq!(event.game(1, "R").table, 2);
    event.all_win(1, "ARC");
    event.pair(2, "ax");
    assert_eq!(event.boards(2, "a"), "AX BY CZ");
}

#[test]
fn only_an_active_player_of_the_team_takes_a_seat_that_exists() {
    let mut event = Event::one_match("ABCRS XYZ PQ", 3, "seats");
    let (players, captain) = (event.all_ids("ABCR"), Some(event.id("S")));
    event.edit_team("a", |team| (team.players, team.captain) = (players, captain)).unwrap();
    event.field(1, "S", "S", 1).refused(Invalid, "captain who does not play");
    event.field(1, "X", "R", 1).refused(Forbidden, "only your own team’s players");
    for seat in [0, 4, usize::MAX] {
        event.field(1, STAFF, "R", seat).refused(Invalid, "seat");
    }
    for player in event.all_ids("Pa") {
        event.make_move(1, "a", STAFF, MatchMove::Field { player, seat: 1 }).refused(Invalid, "neither");
    }
    event.set_status("R", Dropped).unwrap();
    event.field(1, STAFF, "R", 1).refused(Invalid, "has dropped");
    event.mark_missing(1, "R").refused(Invalid, "no seat");
}

#[test]
fn a_captain_cannot_choose_the_match_ups_by_moving_players_about() {
    let mut event = by_seat();
    event.field(1, "A", "B", 1).refused(Forbidden, "keep their seats");
    event.field(1, "A", "R", 1).unwrap();
    event.field(1, "A", "A", 2).refused(Forbidden, "keep their seats");
    event.field(1, "A", "A", 1).unwrap();
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
}

#[test]
fn once_a_match_has_begun_only_staff_bring_in_a_reserve_and_not_for_a_reported_game() {
    let mut event = by_seat();
    event.says(1, "A", 8, 2).unwrap();
    event.field(1, "A", "R", 2).refused(Forbidden, "has begun");
    event.field(1, STAFF, "R", 1).refused(Conflict, "must stay");
    event.mark_missing(1, "X").refused(Conflict, "must stay");
    event.field(1, STAFF, "R", 2).unwrap();
    assert_eq!(event.boards(1, "a"), "AX RY CZ");
}

#[test]
fn a_missing_player_forfeits_their_game_until_they_come() {
    let mut event = by_seat();
    event.mark_missing(1, "Y").unwrap();
    assert_eq!(event.boards(1, "a"), "AX B- CZ");
    assert_eq!(event.tournament().running_score(event.met(1, "a"), Seat::A), Some(1));
    event.field(1, "X", "Y", 2).refused(Forbidden, "marked as missing");
    event.field(1, STAFF, "Y", 2).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.game(1, "Y").table), ("AX BY CZ", 2));
}

#[test]
fn where_both_are_missing_neither_wins() {
    let mut event = by_seat();
    event.mark_missing(1, "Y").unwrap();
    event.mark_missing(1, "B").unwrap();
    event.all_win(1, "AZ");
    assert_eq!(event.totals(), "a1 x1");
    assert_eq!(event.round(1).status(), RoundStatus::Finished);
}

#[test]
fn a_short_team_forfeits_its_empty_seat_until_someone_joins() {
    let mut event = Event::one_match("ABC XY", 3, "seats");
    assert_eq!(event.boards(1, "a"), "AX BY C-");
    assert_has(event.desk_warnings(), "Short of players: x (2 of 3).");
    event.recruit("x", "Z").unwrap();
    assert_eq!(
        (event.boards(1, "a").as_str(), &event.effects.news[..]),
        ("AX BY CZ", &["Z plays in round 1.".to_owned()][..])
    );
}

#[test]
fn someone_who_joins_after_the_match_does_not_reopen_it() {
    let mut event = Event::one_match("ABC XY", 3, "seats");
    event.all_win(1, "AY");
    event.recruit("x", "Z").unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.totals().as_str()), ("AX BY C-", "a2 x0"));
}

#[test]
fn captains_can_leave_someone_over_only_against_an_empty_seat() {
    let mut event = Event::one_match("ABC XY", 3, "captains");
    event.enter(1, "A", "CX BY").unwrap();
    event.enter(1, "X", "YB XC").unwrap();
    assert_eq!(event.boards(1, "a"), "A- BY CX");
}

#[test]
fn a_teams_order_decides_who_plays_in_a_draft_and_not_in_a_published_round() {
    let mut event = Event::swiss_teams("ABCR XYZ", 3, "seats");
    event.make(1, "ax").unwrap();
    event.set_players("a", "RABC").unwrap();
    assert_eq!(event.boards(1, "a"), "RX AY BZ");
    event.publish(1).unwrap();
    event.set_players("a", "CBAR").unwrap();
    assert_eq!(event.boards(1, "a"), "RX AY BZ");
}

#[test]
fn a_captain_cannot_undo_what_staff_have_settled() {
    let mut event = by_seat();
    event.mark_missing(1, "B").unwrap();
    event.field(1, "A", "B", 2).refused(Forbidden, "marked as missing");
    for player in ["A", "C"] {
        event.mark_missing(1, player).unwrap();
    }
    event.field(1, "A", "R", 2).refused(Forbidden, "The match is over");
}

#[test]
fn a_captain_can_neither_leave_the_team_nor_bench_a_player_who_has_played() {
    let mut event = by_seat();
    let mut arrange = |players: &str, captain: &str| {
        let (by, players, captain) = (event.id("A"), event.all_ids(players), event.id(captain));
        event.run(|change| change.arrange_team(by, players, Some(captain), None))
    };
    arrange("BCR", "B").refused(Forbidden, "cannot take yourself out");
    arrange("ACR", "B").refused(Conflict, "has been in a round");
}

#[test]
fn the_outlook_asks_for_no_more_than_the_games_can_give() {
    let rules = json!({"size": 3, "match_ups": "seats", "compare": "points"});
    let mut event = Event::of_teams("ABC XYZ", rules, json!([]));
    event.pair(1, "ax");
    event.all_win(1, "AB");
    let outlook = event.tournament().describe_match(event.met(1, "a"));
    assert_eq!(outlook, ["a can no longer be caught.", "x can no longer win."]);
}

#[test]
fn the_players_of_a_team_that_has_withdrawn_can_join_another() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    event.leave("a").unwrap();
    let [team, player] = event.ids("xB");
    event.run(|change| change.join_team(team, player)).unwrap();
    assert_eq!(event.members("x"), "XYB");
}
