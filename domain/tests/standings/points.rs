use adjutant_domain::EntryNumber;
use adjutant_domain::scoring::{
    Band, ByePoints, Outcome, PointsScheme, Preset, Score, Scoring, ScoringError, Seat, Tiebreak, Verdict,
    Winner,
};
use adjutant_domain::standings::rank;

use crate::{entries, outcome, preset, round};

fn points(id: &str, outcome: Outcome) -> [i32; 2] {
    Seat::BOTH.map(|seat| preset(id).at_size(None).points(&outcome, seat))
}

#[test]
fn clamping_changes_the_points_but_not_the_winner() {
    assert_eq!((points("clamped", outcome(13, 11)), outcome(13, 11).winner), ([10, 10], Winner::A));
    assert_eq!((points("clamped", outcome(-3, -1)), outcome(-3, -1).winner), ([0, 0], Winner::B));
    assert_eq!(points("uncapped", outcome(13, -1)), [13, -1]);
}

#[test]
fn win_draw_loss_follows_the_declared_winner() {
    let declared = |winner| Outcome { winner, ..outcome(9, 1) };
    assert_eq!(points("3-1-0", outcome(9, 1)), [3, 0]);
    assert_eq!(points("3-1-0", declared(Winner::B)), [0, 3]);
    assert_eq!(points("3-1-0", declared(Winner::Draw)), [1, 1]);
    assert_eq!(points("3-1-0", declared(Winner::Neither)), [0, 0]);
}

#[test]
fn a_gap_table_changes_at_the_edge_of_each_band() {
    for (gap, wanted) in
        [(0, [10, 10]), (5, [10, 10]), (6, [11, 9]), (50, [19, 1]), (51, [20, 0]), (900, [20, 0])]
    {
        assert_eq!(points("20-0", outcome(20 + gap, 20)), wanted, "gap {gap}");
    }
    assert_eq!(points("20-0", outcome(0, 12)), [8, 12]);
    assert_eq!(points("20-0", Outcome { winner: Winner::B, ..outcome(60, 0) }), [10, 10]);
    assert_eq!(points("20-0", Outcome { winner: Winner::Neither, ..outcome(60, 0) }), [0, 0]);
}

#[test]
fn running_totals_take_in_byes_credits_and_missed_rounds() {
    let mut second = round(&[(1, 3, 4, 5)], &[]);
    second.credits.push((EntryNumber(4), 3));
    let rows =
        rank(Scoring::default().at_size(None), &entries(4), &[round(&[(1, 2, 13, 7)], &[3]), second], &[]);
    let seen: Vec<_> = rows.iter().map(|row| (row.entry.0, row.running(), row.count(Verdict::Win))).collect();
    assert_eq!(seen, [(1, vec![10, 14], 1), (3, vec![6, 11], 2), (2, vec![7, 7], 0), (4, vec![0, 3], 0)]);
}

#[test]
fn an_average_bye_rounds_half_up_and_follows_later_games() {
    let mut scoring = preset("uncapped");
    scoring.bye.points = ByePoints::Average;
    let bye_after = |scores: &[i32]| {
        let mut rounds = vec![round(&[], &[1])];
        rounds.extend(scores.iter().map(|&vp| round(&[(1, 2, vp, 0)], &[])));
        rank(scoring.at_size(None), &entries(1), &rounds, &[])[0].lines[0].points()
    };
    assert_eq!(
        [bye_after(&[]), bye_after(&[2, 3]), bye_after(&[2, 2, 3]), bye_after(&[-2, -3])],
        [6, 3, 2, -2]
    );
}

#[test]
fn impossible_settings_and_scores_are_refused() {
    let with = |points| Scoring { points, ..Scoring::default() }.validate(None);
    let band = |from| Band { from, winner: 1, loser: 0 };
    assert_eq!(
        with(PointsScheme::VictoryPoints { min: Some(5), max: Some(4) }),
        Err(ScoringError::MinAboveMax { min: 5, max: 4 })
    );
    assert_eq!(with(PointsScheme::GapTable { bands: vec![] }), Err(ScoringError::FirstBandNotZero));
    assert_eq!(
        with(PointsScheme::GapTable { bands: vec![band(0), band(6), band(6)] }),
        Err(ScoringError::BandsOutOfOrder { previous: 6, next: 6 })
    );
    let twice = Scoring { tiebreaks: vec![Tiebreak::Vp, Tiebreak::Wins, Tiebreak::Vp], ..Scoring::default() };
    assert_eq!(twice.validate(None), Err(ScoringError::RepeatedTiebreak("Victory points".into())));
    let score = Score::bare;
    assert!(Outcome::new(score(1_000_000), score(-1_000_000), None).is_ok());
    assert!(Outcome::new(score(0), score(i32::MIN), None).is_err());
    assert!(Preset::common().iter().all(|one| preset(&one.id).validate(None).is_ok()));
}

#[test]
fn tiebreak_ids_are_their_json_names() {
    for (tiebreak, id) in Tiebreak::PLAIN {
        assert_eq!(serde_json::to_value(tiebreak).unwrap(), id);
    }
}

#[test]
fn an_adjustment_counts_whatever_has_become_of_its_round() {
    let penalty = [adjutant_domain::standings::Adjustment { entry: entries(1)[0], round: 2, points: -7 }];
    let rounds = [(); 3].map(|()| round(&[(1, 2, 8, 2)], &[]));
    for (played, running, total) in
        [(0, vec![], -7), (1, vec![1], 1), (2, vec![8, 9], 9), (3, vec![8, 9, 17], 17)]
    {
        let row = rank(Scoring::default().at_size(None), &entries(1), &rounds[..played], &penalty).remove(0);
        assert_eq!((row.running(), row.points, row.adjusted), (running, total, -7));
    }
}

#[test]
fn a_bye_that_is_not_stated_follows_the_scheme() {
    let twenty_nil = serde_json::to_string(&preset("20-0").points).unwrap();
    for (points, bye, worth) in [
        (r#"{"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0}"#, "{}", 3),
        (r#"{"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0}"#, r#"{"points": 6}"#, 6),
        (r#"{"scheme": "victory-points", "min": 0, "max": 10}"#, r#"{"vp": 50}"#, 6),
        (r#"{"scheme": "victory-points", "min": 0, "max": 4}"#, "{}", 4),
        (&twenty_nil, "{}", 13),
    ] {
        let scoring: Scoring =
            serde_json::from_str(&format!(r#"{{"points": {points}, "bye": {bye}}}"#)).unwrap();
        assert_eq!(scoring.bye.points, ByePoints::Fixed(worth), "{points} {bye}");
    }
}
