use adjutant_domain::EntryNumber;
use adjutant_domain::scoring::{ByeAward, ByePoints, PointsScheme, Scoring, Tiebreak};
use adjutant_domain::standings::{RoundResults, rank};

use crate::{entries, round};

fn one_point_a_win(tiebreaks: &[Tiebreak]) -> Scoring {
    Scoring {
        points: PointsScheme::WinDrawLoss { win: 1, draw: 0, loss: 0 },
        bye: ByeAward { points: ByePoints::Fixed(1), vp: 6, margin: 150, ..ByeAward::default() },
        margin_base: 100,
        tiebreaks: tiebreaks.to_vec(),
        ..Scoring::default()
    }
}

/// Each player's figure, in entry order.
fn figures(tiebreak: Tiebreak, players: u32, rounds: &[RoundResults]) -> Vec<String> {
    let mut rows = rank(one_point_a_win(&[tiebreak]).at_size(None), &entries(players), rounds, &[]);
    rows.sort_by_key(|row| row.entry);
    rows.iter().map(|row| row.tiebreaks[0].to_string()).collect()
}

fn five_players() -> [RoundResults; 2] {
    [round(&[(1, 2, 9, 1), (3, 4, 5, 4)], &[5]), round(&[(1, 5, 7, 2), (3, 2, 12, 3)], &[4])]
}

#[test]
fn totals_count_a_bye_as_it_is_set() {
    assert_eq!(figures(Tiebreak::Wins, 5, &five_players()), ["2", "0", "2", "1", "1"]);
    assert_eq!(figures(Tiebreak::Vp, 5, &five_players()), ["16", "4", "17", "10", "8"]);
    assert_eq!(figures(Tiebreak::Margin, 5, &five_players()), ["213", "183", "210", "249", "245"]);
}

#[test]
fn secondary_scores_add_up() {
    let mut rounds = five_players();
    rounds[0].games[0].outcome.b.secondary = 40;
    rounds[1].games[1].outcome.b.secondary = 2;
    assert_eq!(figures(Tiebreak::Secondary, 5, &rounds), ["0", "42", "0", "0", "0"]);
}

#[test]
fn a_bye_is_no_opponent_but_is_a_round_played() {
    assert_eq!(figures(Tiebreak::SosSum, 5, &five_players()), ["1", "4", "1", "2", "2"]);
    assert_eq!(figures(Tiebreak::SosAverage, 5, &five_players()), ["1/4", "1", "1/4", "1", "1"]);
    assert_eq!(figures(Tiebreak::SosExtended, 5, &five_players()), ["1", "1/4", "1", "1/4", "1/4"]);
    assert_eq!(figures(Tiebreak::SosAverage, 1, &[round(&[], &[1])]), ["0"]);
}

#[test]
fn an_unranked_opponent_counts_but_takes_no_place() {
    let rows = rank(
        one_point_a_win(&[Tiebreak::SosSum]).at_size(None),
        &entries(1),
        &[round(&[(1, 9, 0, 5)], &[])],
        &[],
    );
    assert_eq!(rows.iter().map(|row| (row.entry, row.place)).collect::<Vec<_>>(), [(EntryNumber(1), 1)]);
    assert_eq!(rows[0].tiebreaks[0].whole(), Some(1));
}

#[test]
fn head_to_head_applies_only_when_all_who_are_level_have_met() {
    let met = [round(&[(2, 1, 1, 0)], &[]), round(&[(1, 3, 1, 0)], &[])];
    assert_eq!(figures(Tiebreak::HeadToHead, 3, &met), ["0", "1", "0"]);
    let with_a_stranger = [round(&[(2, 1, 1, 0)], &[4]), round(&[(1, 3, 1, 0)], &[])];
    assert_eq!(figures(Tiebreak::HeadToHead, 4, &with_a_stranger), ["0", "0", "0", "0"]);
}

#[test]
fn head_to_head_looks_only_at_those_whom_earlier_tiebreaks_left_level() {
    let rounds = [round(&[(2, 1, 1, 0)], &[4]), round(&[(1, 3, 1, 0)], &[])];
    let rows =
        rank(one_point_a_win(&[Tiebreak::Vp, Tiebreak::HeadToHead]).at_size(None), &entries(4), &rounds, &[]);
    assert_eq!(
        rows.iter().map(|row| (row.entry.0, row.place)).collect::<Vec<_>>(),
        [(4, 1), (2, 2), (1, 3), (3, 4)]
    );
}

#[test]
fn players_level_on_everything_share_a_place() {
    let rows = rank(
        Scoring::default().at_size(None),
        &entries(4),
        &[round(&[(1, 2, 9, 1), (4, 3, 5, 5)], &[])],
        &[],
    );
    let places: Vec<_> = rows.iter().map(|row| (row.entry.0, row.place, row.shares_place)).collect();
    assert_eq!(places, [(1, 1, false), (3, 2, true), (4, 2, true), (2, 4, false)]);
}
