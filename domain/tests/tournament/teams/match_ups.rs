//! Match-ups that are made by a rule, or by hand with the round.

use std::collections::BTreeSet;

use adjutant_domain::commands::drawing::NamedMatch;

use super::support::*;

fn at_random(teams: &str, size: u32, seed: u64) -> Event {
    let mut event = Event::swiss_teams(teams, size, "random");
    event.set(|settings| settings.pairing.seed = seed).unwrap();
    event.pair(1, "ax");
    event
}

#[test]
fn by_seat_the_first_meet_and_captains_have_no_say() {
    let mut event = Event::one_match("ABCR XYZ", 3, "seats");
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
    event.choose("A", "A").refused(Forbidden, "do not settle");
    event.enter(1, "A", "AY BX CZ").refused(Forbidden, "do not settle");
    event.step_back(1, "a").refused(Conflict, "Enter other games instead");
    event.enter(1, STAFF, "AY RX CZ").unwrap();
    assert_eq!(event.boards(1, "a"), "AY RX CZ");
}

#[test]
fn by_standings_the_best_meet_whatever_order_their_team_is_put_in() {
    let mut event = Event::one_match("ABC XYZ", 3, "standings");
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
    event.all_win(1, "XC");
    event.rule_on(1, "B", scores(5, 5)).unwrap();
    event.make(2, "ax").unwrap();
    assert_eq!(event.boards(2, "a"), "AZ BY CX");
    event.set_players("a", "BAC").unwrap();
    assert_eq!(event.boards(2, "a"), "BY AZ CX");
}

#[test]
fn at_random_every_way_comes_up_and_the_seed_decides() {
    let ways: BTreeSet<String> = (0..40).map(|seed| at_random("ABC XYZ", 3, seed).boards(1, "a")).collect();
    assert_eq!(ways.len(), 6);
    assert_eq!(at_random("ABCDE XYZVW", 5, 7).boards(1, "a"), at_random("ABCDE XYZVW", 5, 7).boards(1, "a"));
}

#[test]
fn at_random_short_teams_play_as_many_games_as_they_can_and_anyone_may_be_left_over() {
    let mut left_over = BTreeSet::new();
    for seed in 0..20 {
        let event = at_random("ABC XY", 4, seed);
        assert_eq!(event.met(1, "a").games.len(), 2);
        left_over
            .extend(event.boards(1, "a").split(' ').filter(|board| board.ends_with('-')).map(str::to_owned));
    }
    assert_eq!(Vec::from_iter(left_over), ["--", "A-", "B-", "C-"]);
}

#[test]
fn a_new_rule_remakes_a_draft_and_leaves_the_games_of_a_published_round() {
    let mut event = Event::swiss_teams("ABC XYZ", 3, "captains");
    event.make(1, "ax").unwrap();
    for (rule, boards) in
        [(MatchUps::Seats, "AX BY CZ"), (MatchUps::Captains, ""), (MatchUps::Seats, "AX BY CZ")]
    {
        event.set_rules(|rules| rules.match_ups = rule).unwrap();
        assert_eq!(event.boards(1, "a"), boards);
    }
    event.publish(1).unwrap();
    event.set_rules(|rules| rules.match_ups = MatchUps::Captains).unwrap();
    assert_eq!(event.boards(1, "a"), "AX BY CZ");
}

#[test]
fn a_new_rule_holds_for_the_matches_of_a_league_that_have_not_begun() {
    let mut event = Event::teams_in("league", "AB XY PQ", 2, "seats");
    event.draw(1);
    let [begun, ahead] = ["ax", "ap"].map(|teams| event.round_of(teams));
    event.all_win(begun, "A");
    event.set_rules(|rules| rules.match_ups = MatchUps::Captains).unwrap();
    assert_eq!([event.boards(begun, "a"), event.boards(ahead, "a")], ["AX BY", ""]);
}

#[test]
fn a_rule_finishes_an_exchange_that_the_captains_no_longer_can() {
    let mut event = Event::one_match("ABCDE XVWYZ", 5, "captains");
    event.exchange("A V BC WX W B C");
    event.set_rules(|rules| rules.match_ups = MatchUps::Seats).unwrap();
    assert_eq!(event.boards(1, "a"), "AW BV CX DY EZ");

    let mut event = Event::one_match("ABC XYZ", 3, "captains");
    event.exchange("A X Y B");
    event.set_rules(|rules| rules.match_ups = MatchUps::Seats).unwrap();
    event.step_back(1, "a").refused(Conflict, "Enter other games instead");
}

#[test]
fn a_round_by_hand_can_name_its_games_and_they_outlast_a_new_rule() {
    let mut event = Event::swiss_teams("ABR XY", 2, "captains");
    let make = |event: &mut Event, teams: &str, layout: &str| {
        let ([a, b], games) = (event.ids(teams), Some(event.games(layout)));
        event.run(|change| change.make_round(1, None, &[NamedMatch { a, b, games }], &[]))
    };
    make(&mut event, "AX", "AX BY").refused(Invalid, "not drawn alone");
    make(&mut event, "aa", "AX BY").refused(Invalid, "Name each team once");
    make(&mut event, "ax", "AX AY").refused(Invalid, "two games");
    make(&mut event, "ax", "YA RX").unwrap();
    event.set_rules(|rules| rules.match_ups = MatchUps::Seats).unwrap();
    assert_eq!(event.boards(1, "a"), "AY RX");
}

#[test]
fn a_draft_that_staff_have_worked_on_keeps_its_games_in_a_new_draw() {
    let mut event = Event::swiss_teams("AB XY DE PQ", 2, "seats");
    event.make(1, "ax dp").unwrap();
    event.enter(1, STAFF, "AY BX").unwrap();
    event.redraw(1).unwrap();
    assert_eq!(event.boards(1, "a"), "AY BX");
}
