use adjutant_domain::scoring::{SCORE_LIMIT, Scoring, Tiebreak};
use adjutant_domain::standings::{RoundResults, rank};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{entries, preset, round};

const PLAYERS: u32 = 15;

/// Rounds that any number of players miss, so that averages have every denominator.
fn rounds(limit: i32) -> impl Strategy<Value = Vec<RoundResults>> {
    let order = Just((1..=PLAYERS).collect::<Vec<_>>()).prop_shuffle();
    let one = (order, vec((-limit..=limit, -limit..=limit), 0..=7)).prop_map(|(order, scores)| {
        let games: Vec<_> =
            order.chunks(2).zip(scores).map(|(pair, (a, b))| (pair[0], pair[1], a, b)).collect();
        round(&games, &order[14..])
    });
    vec(one, 0..=30)
}

fn every_tiebreak(id: &str) -> Scoring {
    Scoring { tiebreaks: Tiebreak::PLAIN.map(|(tiebreak, _)| tiebreak).into(), ..preset(id) }
}

#[test]
fn opponents_who_have_played_every_number_of_rounds_up_to_100_overflow_no_fraction() {
    // The opponent of round n has a bye in each earlier round, and so 3 − 2/n points a round.
    let rounds: Vec<RoundResults> =
        (1..=100).map(|n| round(&[(1, n + 1, 5, 5)], &(n + 2..=101).collect::<Vec<_>>())).collect();
    let scoring = Scoring { tiebreaks: vec![Tiebreak::SosAverage, Tiebreak::SosExtended], ..preset("3-1-0") };
    let rows = rank(scoring.at_size(None), &entries(101), &rounds, &[]);
    let figures = |entry| &rows.iter().find(|row| row.entry.0 == entry).unwrap().tiebreaks;
    assert_eq!(figures(1)[0].rounded(9), 2.896_252_450);
    assert_eq!(figures(2)[1], figures(1)[0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_place_is_one_more_than_the_number_of_better_players(rounds in rounds(SCORE_LIMIT)) {
        let rows = rank(every_tiebreak("uncapped").at_size(None), &entries(PLAYERS), &rounds, &[]);
        for row in &rows {
            let better = rows.iter().filter(|other| (other.points, &other.tiebreaks) > (row.points, &row.tiebreaks));
            prop_assert_eq!(row.place as usize, better.count() + 1);
            prop_assert_eq!(row.running().last().copied().unwrap_or(0), row.points);
        }
    }

    #[test]
    fn the_order_of_players_and_results_makes_no_difference(mut rounds in rounds(2)) {
        let scoring = every_tiebreak("3-1-0");
        let mut players = entries(PLAYERS);
        let forwards = rank(scoring.at_size(None), &players, &rounds, &[]);
        players.reverse();
        rounds.iter_mut().for_each(|round| round.games.reverse());
        prop_assert_eq!(rank(scoring.at_size(None), &players, &rounds, &[]), forwards);
    }
}
