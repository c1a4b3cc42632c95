use adjutant_domain::rulesets::{FieldKind, LineValue, Pack, Report};
use adjutant_domain::scoring::{Outcome, Seat, Winner};
use adjutant_domain::tournament::scenario;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{SPEARHEADS, from_json, pack};

/// Scenario, role, the other role, the costs of Options A and B, and the exits that it may claim.
type Part =
    (&'static str, Option<&'static str>, Option<&'static str>, [Option<i32>; 2], &'static [&'static str]);

const EXITS: [&str; 2] = ["breakthrough", "tank_exits"];
const PARTS: [Part; 9] = [
    ("hasty-attack", Some("attacker"), Some("defender"), [Some(-1), None], &EXITS),
    ("hasty-attack", Some("defender"), Some("attacker"), [Some(-1), None], &[]),
    ("deliberate-attack", Some("attacker"), Some("defender"), [Some(-1), Some(-3)], &EXITS),
    ("deliberate-attack", Some("defender"), Some("attacker"), [Some(-1), None], &[]),
    ("spoiling-attack", Some("attacker"), Some("defender"), [None, Some(0)], &EXITS),
    ("spoiling-attack", Some("defender"), Some("attacker"), [Some(-1), None], &[]),
    ("advance-to-contact", Some("high"), Some("low"), [Some(0), Some(-3)], &["tank_exits"]),
    ("advance-to-contact", Some("low"), Some("high"), [Some(-1), Some(-3)], &["tank_exits"]),
    ("mutual-encounter", None, None, [Some(-1), Some(-3)], &["tank_exits"]),
];

fn encounter(a: Value) -> Value {
    json!({"scenario": "mutual-encounter", "a": {"sheet": a}, "b": {}})
}

fn judged(pack: &Pack, report: Value) -> Result<Outcome, String> {
    let claim =
        scenario::judge(pack, pack.scoring().at_size(None), &from_json(report), ["Player A", "Player B"]);
    claim.map(|claim| claim.outcome).map_err(|refusal| refusal.to_string())
}

#[test]
fn the_worked_examples_hold_in_both_rulesets() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("score-sheets.json")).unwrap();
    assert_eq!(cases.len(), 22);
    for (pack, case) in cases.iter().flat_map(|case| SPEARHEADS.map(|id| (pack(id), case))) {
        let result = judged(pack, case["report"].clone()).ok().map(|outcome| {
            let scoring = pack.scoring();
            let scheme = scoring.at_size(None);
            json!([
                outcome.a.vp,
                outcome.b.vp,
                scheme.points(&outcome, Seat::A),
                scheme.points(&outcome, Seat::B),
                outcome.winner
            ])
        });
        assert_eq!(json!(result), case["result"], "{}", case["name"]);
    }
}

#[test]
fn every_role_is_offered_and_allowed_just_its_own_options_and_exits() {
    for (pack, (scenario, role, other, [a, b], exits)) in
        PARTS.iter().flat_map(|part| SPEARHEADS.map(|id| (pack(id), *part)))
    {
        let score = |sheet: Value| {
            let report = json!({"scenario": scenario, "a": {"role": role, "sheet": sheet}, "b": {"role": other, "sheet": {"objectives_held": 5}}});
            pack.score(&from_json(report)).ok().map(|scored| scored.total(Seat::A))
        };
        let form = pack.form(Some(scenario), role, None).unwrap();
        let FieldKind::Choice { options } = &form.last().unwrap().kind else { panic!("no options") };
        for (id, cost) in [("none", Some(0)), ("a", a), ("b", b), ("c", None)] {
            assert_eq!(score(json!({"option": id})), cost, "{scenario} {role:?} {id}");
            let offered = options.iter().find(|option| option.id == id);
            assert_eq!(json!(offered)["points"], json!(cost));
        }
        for (key, claim, points) in [("breakthrough", json!(true), 3), ("tank_exits", json!(2), 2)] {
            assert_eq!(score(json!({key: claim})), exits.contains(&key).then_some(points));
            assert_eq!(form.iter().any(|field| field.key == key), exits.contains(&key));
        }
        assert_eq!(score(json!({"breakthrough": false, "tank_exits": 0})), Some(0));
        assert_eq!(form.len(), 9 + exits.len());
    }
}

#[test]
fn a_form_knows_its_limits_and_reads_what_is_typed() {
    let form = pack("spearhead").form(Some("hasty-attack"), Some("attacker"), Some(3)).unwrap();
    assert_eq!(form[0].kind, FieldKind::Count { max: 3, points: 2 });
    assert_eq!(form[1].kind, FieldKind::Count { max: 3, points: -1 });
    assert_eq!(form[2].kind, FieldKind::Tick { points: 3 });
    let typed = [" 2 ", "", "two"].map(|text| form[0].read(text));
    assert_eq!(typed, [Some(LineValue::Count(2)), None, Some(LineValue::Choice("two".into()))]);
    assert_eq!(form[2].read("on"), Some(LineValue::Tick(true)));
}

#[test]
fn an_impossible_report_is_refused_with_the_reason() {
    for (report, says) in [
        (json!({"a": {"vp": 3}, "b": {}}), "Player B: The score is missing"),
        (json!({"a": {"vp": 1_000_001}, "b": {"vp": 0}}), "cannot be more than 1000000"),
        (json!({"a": {"sheet": {}}, "b": {"sheet": {}}}), "needs its scenario"),
        (json!({"scenario": "siege", "a": {}, "b": {}}), "no scenario “siege”"),
        (json!({"scenario": "hasty-attack", "a": {"role": "high"}, "b": {}}), "Choose attacker or defender"),
        (json!({"scenario": "mutual-encounter", "a": {"role": "high"}, "b": {}}), "has no roles"),
        (json!({"scenario": "mutual-encounter", "objectives": 4, "a": {}, "b": {}}), "5, 3 or 1"),
        (json!({"scenario": "mutual-encounter", "a": {"vp": 3}, "b": {}}), "one or the other"),
        (encounter(json!({"flags": 1})), "no line “flags”"),
        (encounter(json!({"brigade_hqs": -1})), "is -1. Make it from 0 to 99"),
        (encounter(json!({"objectives_held": i64::MAX})), "from 0 to 5"),
        (encounter(json!({"brigade_hqs": true})), "must be a whole number"),
        (encounter(json!({"division_hq": 2})), "must be true or false"),
        (encounter(json!({"option": 1})), "Option A (a), Option B (b) or none"),
    ] {
        let error = judged(pack("spearhead"), report).unwrap_err();
        assert!(error.contains(says), "{error}");
    }
    let error = pack("spearhead").score(&from_json(encounter(json!({"tank_exits": 3})))).unwrap_err();
    assert_eq!((error.seat, error.key.as_deref()), (Some(Seat::A), Some("tank_exits")));
    assert!(
        pack("generic")
            .score(&from_json(encounter(json!({}))))
            .unwrap_err()
            .reason
            .contains("no score sheet")
    );
    for unknown in [json!({"a": {}, "b": {}, "c": {}}), json!({"a": {"points": 1}, "b": {}})] {
        assert!(serde_json::from_value::<Report>(unknown).is_err());
    }
}

#[test]
fn bare_scores_suit_a_pack_with_a_sheet_and_a_winner_overrides_them() {
    for id in ["generic", "spearhead"] {
        let report = json!({"a": {"vp": 150, "secondary": 4}, "b": {"vp": 150}, "winner": "b"});
        let outcome = judged(pack(id), report).unwrap();
        assert_eq!((outcome.winner, outcome.a.secondary), (Winner::B, 4));
    }
}

#[test]
fn reports_that_say_the_same_become_equal() {
    let uniform = |report| pack("spearhead").score(&from_json(report)).unwrap().report;
    let wordy = json!({"scenario": "mutual-encounter", "objectives": 5, "winner": "a",
        "a": {"sheet": {"brigade_hqs": 1, "option": "none"}}, "b": {"secondary": 0, "sheet": {"division_hq": false}}});
    assert_eq!(uniform(wordy), uniform(encounter(json!({"brigade_hqs": 1}))));
}

#[test]
fn a_half_filled_sheet_is_tallied_line_by_line() {
    let report = json!({"scenario": "hasty-attack", "b": {"sheet": {"objectives_held": 4}}, "a": {"role": "attacker",
        "sheet": {"objectives_held": 2, "tank_exits": 9, "brigade_hqs": "x", "reserve_kept": true, "option": "a"}}});
    let scored = pack("spearhead").tally(&from_json(report));
    let lines: Vec<_> = scored
        .lines(Seat::A)
        .iter()
        .map(|line| (line.label.as_str(), line.points, line.note.is_some()))
        .collect();
    assert_eq!(
        lines,
        [
            ("Objectives held", 4, false),
            ("Tank battalions off the enemy’s edge", 2, false),
            ("Reserve kept", 0, true),
            ("Option A", -1, false)
        ]
    );
    assert_eq!((scored.total(Seat::A), scored.total(Seat::B)), (5, 8));
}

fn any_sheet() -> impl Strategy<Value = Value> {
    let keys = vec![
        "objectives_held",
        "objectives_contested",
        "tank_exits",
        "brigade_hqs",
        "reserve_kept",
        "option",
    ];
    let claims =
        vec![json!(0), json!(1), json!(2), json!(true), json!("a"), json!(i64::MAX), json!(i64::MIN)];
    prop::collection::btree_map(prop::sample::select(keys), prop::sample::select(claims), 0..3)
        .prop_map(|sheet| json!(sheet))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sheet_scores_alike_from_either_seat(part in 0..PARTS.len(), a in any_sheet(), b in any_sheet()) {
        let (spearhead, (scenario, role, other, ..)) = (pack("spearhead"), PARTS[part]);
        let report: Report = from_json(json!({"scenario": scenario, "a": {"role": role, "sheet": a}, "b": {"role": other, "sheet": b}}));
        let swapped = Report { a: report.b.clone(), b: report.a.clone(), ..report.clone() };
        let (tally, swapped_tally) = (spearhead.tally(&report), spearhead.tally(&swapped));
        prop_assert_eq!(tally.lines(Seat::A), swapped_tally.lines(Seat::B));
        prop_assert_eq!(spearhead.score(&report).is_ok(), spearhead.score(&swapped).is_ok());
        if let Ok(scored) = spearhead.score(&report) {
            prop_assert_eq!(spearhead.score(&scored.report), Ok(scored));
        }
    }
}
