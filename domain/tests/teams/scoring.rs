//! Who wins a match, what that is worth, and what is still needed.

use adjutant_domain::scoring::Verdict::{Draw, Loss, Win};
use adjutant_domain::scoring::{Preset, Scoring, Seat, Winner};
use adjutant_domain::teams::{Compare, Earns, MatchUps, Need, Tally, TeamPreset, TeamRules};

/// What the players of a game share, where every way to split it is tried.
const SHARED: i64 = 4;

fn add(mut tally: Tally, [a, b]: [i64; 2]) -> Tally {
    tally.add(Winner::by_score(a as i32, b as i32), [a, b]);
    tally
}

fn tally(size: usize, games: &[[i64; 2]]) -> Tally {
    games.iter().copied().fold(Tally::of(size), add)
}

/// Every way in which `games` more games can end.
fn futures(from: Tally, games: usize) -> Vec<Tally> {
    let mut all = vec![from];
    for _ in 0..games {
        all = all.iter().flat_map(|tally| (0..=SHARED).map(|a| add(*tally, [a, SHARED - a]))).collect();
    }
    all
}

#[test]
fn with_five_a_side_53_to_47_wins_and_52_to_48_is_a_draw() {
    let rules = TeamPreset::GamesWorkshop.rules(5);
    for (a, winner) in [(13, Winner::A), (12, Winner::Draw), (8, Winner::Draw), (7, Winner::B)] {
        let games = [[10, 10], [10, 10], [20, 0], [0, 20], [a, 20 - a]];
        assert_eq!(rules.winner(&tally(5, &games)), Some(winner));
        assert_eq!(rules.winner(&tally(5, &games[..4])), None);
    }
}

#[test]
fn the_lead_that_wins_grows_with_the_team() {
    let leads: Vec<i32> = (2..=12).map(|size| TeamPreset::GamesWorkshop.rules(size).lead).collect();
    assert_eq!(leads, [4, 4, 6, 6, 8, 10, 12, 14, 16, 18, 20]);
}

#[test]
fn each_preset_has_its_points_and_tiebreaks() {
    for (preset, compare, earned, tiebreaks) in [
        (TeamPreset::GamesWorkshop, Compare::Points, [3, 2, 1], "games-won game-points"),
        (TeamPreset::BestOfGames, Compare::GamesWon, [1, 0, 0], "sos-sum games-won vp"),
        (TeamPreset::Squads, Compare::GamesWon, [2, 1, 0], "sos-average game-points"),
        (TeamPreset::Totals, Compare::Points, [47, 47, 47], "game-points margin"),
    ] {
        let rules = preset.rules(5);
        assert_eq!(
            (rules.compare, [Win, Draw, Loss].map(|end| rules.earns.points(end, 47))),
            (compare, earned)
        );
        assert_eq!(rules.tiebreaks.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), tiebreaks);
        assert_eq!(TeamPreset::of(&TeamRules { match_ups: MatchUps::Random, ..rules.clone() }), Some(preset));
        assert_eq!(TeamPreset::of(&TeamRules { lead: 3, ..rules }), None);
    }
}

#[test]
fn games_won_take_no_account_of_points() {
    let rules = TeamPreset::Squads.rules(3);
    assert_eq!(rules.winner(&tally(3, &[[11, 9], [11, 9], [0, 20]])), Some(Winner::A));
    assert_eq!(rules.winner(&tally(3, &[[11, 9], [10, 10], [0, 20]])), Some(Winner::Draw));
}

#[test]
fn totals_are_held_between_their_limits() {
    let earns = Earns::Total { min: Some(60), max: Some(100) };
    assert_eq!([59, 60, 83, 100, 101].map(|total| earns.points(Win, total)), [60, 60, 83, 100, 100]);
    let unlimited = Earns::Total { min: None, max: None };
    assert_eq!([-5, i64::MAX].map(|total| unlimited.points(Loss, total)), [-5, 1_000_000]);
}

/// The least that is enough, whatever else happens.
fn need_by_brute_force(rules: &TeamRules, now: Tally, seat: Seat) -> Need {
    let ends = futures(now, now.left);
    let wins = |end: &Tally| rules.winner(end).unwrap().seat() == Some(seat);
    let gained = |end: &Tally| rules.score(end, seat) - rules.score(&now, seat);
    match ends.iter().filter(|end| !wins(end)).map(gained).max() {
        None => Need::Nothing,
        Some(_) if !ends.iter().any(wins) => Need::OutOfReach,
        Some(most) if rules.compare == Compare::GamesWon => Need::Wins(most + 1),
        Some(most) => Need::Points(most + 1),
    }
}

#[test]
fn what_is_needed_is_what_brute_force_finds() {
    for (size, lead, compare) in (2..=5).flat_map(|size| {
        (1..=size as i32)
            .flat_map(move |lead| [Compare::GamesWon, Compare::Points].map(|by| (size, lead, by)))
    }) {
        let rules = TeamRules { size: size as u32, lead, compare, ..TeamRules::default() };
        for now in (0..=size).flat_map(|played| futures(Tally::of(size), played)) {
            for seat in Seat::BOTH {
                let expected = need_by_brute_force(&rules, now, seat);
                assert_eq!(rules.need(&now, seat, Some(SHARED)), expected, "{now:?} {rules:?}");
            }
        }
    }
}

#[test]
fn where_games_share_no_fixed_sum_the_need_is_the_gain_that_just_wins() {
    let rules = TeamRules { lead: 3, ..TeamPreset::Totals.rules(2) };
    for (first, gain) in [([2, 9], 10), ([5, 2], 0), ([9, 2], -4)] {
        assert_eq!(rules.need(&tally(2, &[first]), Seat::A, None), Need::Gain(gain));
        let (enough, too_little) = (tally(2, &[first, [20 + gain, 20]]), tally(2, &[first, [19 + gain, 20]]));
        assert_eq!((rules.winner(&enough), rules.winner(&too_little)), (Some(Winner::A), Some(Winner::Draw)));
        assert_eq!(rules.need(&enough, Seat::A, None), Need::Nothing);
        assert_eq!(rules.need(&too_little, Seat::A, None), Need::OutOfReach);
    }
}

#[test]
fn only_games_workshops_preset_needs_points_and_a_games_own_come_first() {
    let own = [Preset::of("20-0", "Its own", &Scoring::default())];
    assert_eq!(TeamPreset::GamesWorkshop.points_needed(&[]).unwrap().name, "20–0");
    assert_eq!(TeamPreset::GamesWorkshop.points_needed(&own).unwrap().name, "Its own");
    assert_eq!(TeamPreset::Squads.points_needed(&own), None);
}
