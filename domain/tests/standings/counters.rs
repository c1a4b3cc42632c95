//! Bonuses, tiebreaks on counters, and games that were not played.

use adjutant_domain::EntryNumber;
use adjutant_domain::scoring::{Outcome, Scoring, Seat, Verdict};
use adjutant_domain::standings::{PlayedGame, RoundResults, Row, explain, rank};
use serde_json::{Value, from_value, json};

use crate::entries;

const SIZE: Option<u32> = Some(2000);

/// 3–1–0 with a counter of kills, and then `more`.
fn unchecked(more: Value) -> Scoring {
    let mut rules = json!({"points": {"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0},
        "counters": [{"id": "kills", "name": "Kills"}], "tiebreaks": []});
    rules.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    from_value(rules).unwrap()
}

fn scoring(more: Value) -> Scoring {
    let scoring = unchecked(more);
    scoring.validate(SIZE).unwrap();
    assert_eq!(from_value::<Scoring>(json!(scoring)).unwrap(), scoring);
    scoring
}

/// Each seat's score and kills.
fn outcome(a: (i32, i32), b: (i32, i32)) -> Outcome {
    let [a, b] =
        [a, b].map(|(vp, kills)| from_value(json!({"vp": vp, "counters": {"kills": kills}})).unwrap());
    Outcome::new(a, b, None).unwrap()
}

fn game(a: u32, b: u32, outcome: Outcome) -> RoundResults {
    let game = PlayedGame { a: EntryNumber(a), b: EntryNumber(b), outcome, set_points: None };
    RoundResults { games: vec![game], ..RoundResults::default() }
}

fn ranked(scoring: &Scoring, players: u32, rounds: &[RoundResults]) -> Vec<Row> {
    let in_force = Scoring { tiebreaks: scoring.tiebreaks_in_force(), ..scoring.clone() };
    rank(in_force.at_size(SIZE), &entries(players), rounds, &[])
}

/// Each player's number and tiebreaks, best first.
fn table(scoring: &Scoring, players: u32, rounds: &[RoundResults]) -> String {
    let row = |row: &Row| {
        format!(
            "{}: {}",
            row.entry.0,
            row.tiebreaks.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
        )
    };
    ranked(scoring, players, rounds).iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_kind_of_bonus_adds_to_the_base() {
    let bands = json!([{"from": 2, "points": 1}, {"over": 5, "points": 4}]);
    for (bonus, wanted) in [
        (json!({"kind": "each", "points": 2}), [15, 4]),
        (json!({"kind": "each", "points": 2, "cap": 3}), [9, 4]),
        (json!({"kind": "each", "points": -1, "measure": "opponent"}), [1, -6]),
        (json!({"kind": "each", "points": 1, "measure": "difference", "cap": 3}), [6, -3]),
        (json!({"kind": "each", "points": 1, "transfer": true}), [7, -4]),
        (json!({"kind": "condition", "points": 1, "at_least": 2, "at_most": 5}), [3, 1]),
        (json!({"kind": "condition", "points": 1, "at_least": 2, "on": "loss"}), [3, 1]),
        (json!({"kind": "condition", "points": 1, "at_least": 2, "on": "win-or-draw"}), [4, 0]),
        (json!({"kind": "condition", "points": 1, "at_least": 300, "measure": "ratio"}), [4, 0]),
        (json!({"kind": "condition", "points": 1, "at_least": 301, "measure": "ratio"}), [3, 0]),
        (json!({"kind": "bands", "bands": bands}), [7, 1]),
        (json!({"kind": "bands", "bands": bands, "measure": "winner"}), [7, 4]),
        (json!({"kind": "bands", "bands": bands, "measure": "gap"}), [4, 1]),
    ] {
        let mut rule = bonus.clone();
        rule["of"] = json!("kills");
        let scoring = scoring(json!({"bonuses": [rule]}));
        assert_eq!(
            Seat::BOTH.map(|seat| scoring.at_size(SIZE).points(&outcome((2, 6), (1, 2)), seat)),
            wanted,
            "{bonus}"
        );
    }
}

#[test]
fn the_floor_and_the_ceiling_come_last_and_no_sum_overflows() {
    let bonuses = json!([{"kind": "each", "of": "kills", "points": 1_000_000, "transfer": true}]);
    let huge = outcome((1, 1_000_000), (0, 0));
    let points = |scoring: Scoring| Seat::BOTH.map(|seat| scoring.at_size(SIZE).points(&huge, seat));
    assert_eq!(points(scoring(json!({"bonuses": bonuses, "floor": 1, "ceiling": 20}))), [20, 1]);
    assert_eq!(points(scoring(json!({"bonuses": bonuses}))), [1_000_000, -1_000_000]);
}

#[test]
fn tiebreaks_go_by_any_figure_and_less_against_is_better() {
    let rounds = [
        game(1, 2, outcome((1, 9), (1, 2))),
        game(1, 3, outcome((4, 1), (4, 5))),
        game(2, 3, outcome((0, 0), (0, 0))),
    ];
    for (tiebreak, wanted) in [
        ("for:kills", "1: 10, 3: 5, 2: 2"),
        ("for:kills:3", "1: 4, 3: 3, 2: 2"),
        ("against:kills", "3: 1, 1: 7, 2: 9"),
        ("difference:kills", "3: 4, 1: 3, 2: -7"),
        ("difference:kills:2", "3: 2, 1: 0, 2: -2"),
        ("opponents:kills", "2: 15, 3: 12, 1: 7"),
        ("against:vp", "2: 1, 3: 4, 1: 5"),
    ] {
        let scoring = scoring(json!({"tiebreaks": [tiebreak]}));
        assert_eq!(table(&scoring, 3, &rounds), wanted, "{tiebreak}");
        let rows = ranked(&scoring, 3, &rounds);
        let terms = explain(scoring.at_size(SIZE), &rounds, &rows, &rows[0]).remove(0);
        assert_eq!(
            Some(terms.iter().map(|term| term.value.whole().unwrap()).sum()),
            rows[0].tiebreaks[0].whole()
        );
    }
}

#[test]
fn wins_can_come_before_points() {
    let rounds = [
        game(1, 2, outcome((1, 0), (0, 9))),
        game(3, 4, outcome((1, 2), (0, 0))),
        game(1, 4, outcome((0, 0), (0, 0))),
    ];
    let with = |rank_by: &str, tiebreaks: Value| {
        let bonuses = json!([{"kind": "each", "of": "kills", "points": 1}]);
        table(&scoring(json!({"bonuses": bonuses, "rank_by": rank_by, "tiebreaks": tiebreaks})), 4, &rounds)
    };
    assert_eq!(with("points", json!(["opponents-wins"])), "2: 1, 3: 0, 1: 0, 4: 2");
    assert_eq!(with("wins", json!([])), "3: 5, 1: 4, 2: 9, 4: 1");
    assert_eq!(with("wins", json!(["opponents-wins", "points"])), "3: 0 5, 1: 0 4, 4: 2 1, 2: 1 9");
}

#[test]
fn a_bye_and_a_forfeit_each_set_their_own_figures() {
    let [one, two, three, four, five] = [1, 2, 3, 4, 5].map(EntryNumber);
    let round = [RoundResults {
        byes: vec![one, two],
        forfeit_wins: vec![two],
        absent: vec![three, five],
        walkovers: vec![(four, five)],
        ..RoundResults::default()
    }];
    let mut rules = json!({"tiebreaks": ["vp", "margin", "for:kills"], "bye": {"vp": 6, "margin": 4, "counters": {"kills": "50%"}}});
    let as_byes = scoring(rules.clone());
    assert_eq!(table(&as_byes, 5, &round), "1: 6 4 1000, 2: 6 4 1000, 4: 6 4 1000, 3: 0 0 0, 5: 0 0 0");
    assert_eq!(ranked(&as_byes, 5, &round)[3].count(Verdict::Loss), 0);

    rules["forfeit"] = json!({"winner": {"vp": 11, "margin": 11}, "loser": {"points": -1, "margin": -11}});
    let set = scoring(rules);
    assert_eq!(table(&set, 5, &round), "2: 11 11 1000, 4: 11 11 1000, 1: 6 4 1000, 3: 0 -11 0, 5: 0 -11 0");
    let absent = ranked(&set, 5, &round).remove(3);
    assert_eq!((absent.points, absent.count(Verdict::Loss)), (-1, 1));
}

#[test]
fn rules_that_cannot_work_are_refused_with_the_fix() {
    let counters = |name: &str, id: &str| json!({"counters": [{"id": "kills", "name": "Kills"}, {"id": id, "name": name}]});
    let bonus = |bonus: Value| json!({"bonuses": [bonus]});
    for (rules, size, reason) in [
        (
            json!({"tiebreaks": ["for:fouls"]}),
            SIZE,
            "Tiebreak 1: There is no counter “fouls”. Add it, or use kills.",
        ),
        (json!({"bye": {"counters": {"fouls": 1}}}), SIZE, "no counter “fouls”"),
        (json!({"bye": {"counters": {"kills": "50%"}}}), None, "Set the army size."),
        (json!({"score": {"used": false}}), SIZE, "Let the players say who won."),
        (json!({"floor": 5, "ceiling": 4}), SIZE, "Swap them."),
        (counters("KILLS", "other"), SIZE, "The name “KILLS” is taken."),
        (counters("Score", "other"), SIZE, "The name “Score” is taken."),
        (counters("Other", "vp"), SIZE, "The id “vp” is taken."),
        (counters("Other", "a:b"), SIZE, "cannot be an id"),
        (bonus(json!({"kind": "condition", "points": 1})), SIZE, "Bonus 1: It has no condition."),
        (bonus(json!({"kind": "each"})), SIZE, "It gives no points."),
        (bonus(json!({"kind": "bands", "bands": [{"points": 1}]})), SIZE, "either `from` or `over`"),
        (
            bonus(json!({"kind": "bands", "bands": [{"from": 5, "points": 1}, {"from": 2, "points": 2}]})),
            SIZE,
            "2 follows 5",
        ),
    ] {
        let refusal = unchecked(rules).validate(size).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert!(from_value::<Scoring>(json!({"tiebreaks": ["for:kills:0"]})).is_err());
}
