//! The built-in packs, held against worked cases.

use adjutant_domain::rulesets::{Pack, Report, built_in};
use adjutant_domain::scoring::{Given, Outcome, Scoring, Seat};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, from_value, json};

fn pack(id: &str) -> &'static Pack {
    built_in().iter().find(|pack| pack.id() == id).unwrap_or_else(|| panic!("no pack {id}"))
}

fn under(id: &str, preset: &str) -> Scoring {
    pack(id).presets().iter().find(|own| own.id == preset).unwrap().applied_to(&pack(id).scoring())
}

fn judged(scoring: &Scoring, size: Option<u32>, report: Value) -> Result<Outcome, String> {
    scoring
        .at_size(size)
        .judge(&from_value::<Report>(report).unwrap().given())
        .map_err(|fault| fault.to_string())
}

fn result(scoring: &Scoring, size: Option<u32>, report: Value) -> Value {
    judged(scoring, size, report).map_or(Value::Null, |outcome| {
        let [a, b] = Seat::BOTH.map(|seat| scoring.at_size(size).points(&outcome, seat));
        json!([a, b, outcome.winner])
    })
}

fn scores(a: i32, b: i32) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}

#[test]
fn the_worked_cases_hold() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("game-scores.json")).unwrap();
    assert_eq!(cases.len(), 19);
    for case in cases {
        let pack = pack(case["ruleset"].as_str().unwrap());
        let size = from_value::<Option<u32>>(case["army_size"].clone()).unwrap().or(pack.army_size());
        assert_eq!(result(&pack.scoring(), size, case["report"].clone()), case["result"], "{}", case["name"]);
    }
}

#[test]
fn the_presets_score_as_their_games_say() {
    let casualties = json!({"a": {"vp": 1, "counters": {"casualties": 4}}, "b": {"vp": 1}});
    for (id, preset, report, wanted) in [
        ("warhammer-40000", "20-0", scores(75, 70), json!([10, 10, "draw"])),
        ("warhammer-40000", "20-0", scores(76, 70), json!([11, 9, "a"])),
        ("middle-earth", "major-minor", scores(8, 4), json!([6, 0, "a"])),
        ("middle-earth", "major-minor", scores(7, 4), json!([5, 1, "a"])),
        ("middle-earth", "major-minor", scores(0, 1), json!([0, 6, "b"])),
        ("middle-earth", "major-minor", scores(0, 0), json!([2, 2, "draw"])),
        ("blood-bowl", "4-2-0", scores(2, 1), json!([4, 1, "a"])),
        ("blood-bowl", "4-2-0", scores(3, 1), json!([4, 0, "a"])),
        ("blood-bowl", "1000-400-0", casualties, json!([411, 403, "draw"])),
    ] {
        assert_eq!(result(&under(id, preset), None, report.clone()), wanted, "{id} {preset} {report}");
    }
}

#[test]
fn a_share_of_the_army_size_is_met_exactly() {
    let scoring = pack("the-9th-age").scoring();
    for (size, gap, points) in
        [(4000, 200, 10), (4000, 201, 11), (4500, 225, 10), (4510, 226, 11), (4000, 2001, 16)]
    {
        assert_eq!(result(&scoring, Some(size), scores(gap, 0))[0], points, "{gap} of {size}");
    }
}

#[test]
fn an_impossible_result_is_refused_with_its_reason() {
    let counters = |a: Value| json!({"a": {"vp": 1, "counters": a}, "b": {"vp": 1, "counters": a}});
    for (id, report, reason) in [
        ("warhammer-40000", scores(101, 0), "“Victory points” is 101, but cannot be more than 100."),
        ("blood-bowl", scores(-1, 0), "“Touchdowns” is -1, but cannot be less than 0."),
        ("blood-bowl", counters(json!({"casualties": -1})), "cannot be less than 0"),
        ("blood-bowl", counters(json!({"fouls": 1})), "no counter “fouls”. Use casualties."),
        ("the-old-world", counters(json!({"general_slain": 2})), "cannot be more than 1"),
        (
            "the-9th-age",
            counters(json!({"primary_objective": 1})),
            "Only one player can have “Primary objective”",
        ),
        ("warmachine", scores(3, 1), "Name the winner."),
        ("warmachine", json!({"a": {}, "b": {}, "winner": "a"}), "The score is missing."),
        (
            "flames-of-war",
            json!({"a": {"vp": 8}, "b": {}, "winner": "a"}),
            "no main score. Leave it out, or give it as Units lost.",
        ),
        ("flames-of-war", json!({"a": {}, "b": {}, "winner": "draw"}), "has no draws"),
        ("middle-earth", json!({"a": {}, "b": {}, "winner": "a", "conceded": "a"}), "who concedes loses"),
    ] {
        let refusal = judged(&pack(id).scoring(), pack(id).army_size(), report).unwrap_err();
        assert!(refusal.contains(reason), "{id}: {refusal}");
    }
}

#[test]
fn a_concession_sets_the_scores_whatever_they_were() {
    let scoring = under("middle-earth", "major-minor");
    let conceded = judged(&scoring, None, json!({"a": {}, "b": {}, "conceded": "a"})).unwrap();
    let while_ahead = json!({"a": {"vp": 5}, "b": {"vp": 1}, "conceded": "a"});
    assert_eq!((conceded.a.vp, conceded.b.vp), (0, 12));
    assert_eq!(judged(&scoring, None, while_ahead.clone()).unwrap(), conceded);
    assert_eq!(result(&scoring, None, while_ahead), json!([0, 6, "b"]));
}

#[test]
fn points_are_explained_line_by_line() {
    let scoring = pack("the-9th-age").scoring();
    let report = json!({"a": {"vp": 1500}, "b": {"vp": 1000, "counters": {"primary_objective": 1}}});
    let outcome = judged(&scoring, Some(4000), report).unwrap();
    assert_eq!(
        json!(scoring.at_size(Some(4000)).explain(&outcome, Seat::A)),
        json!([
            ["For every game", 10],
            ["The lead in victory points: 500, or 12.5% of 4000", 2],
            ["To the opponent: primary objective", -3]
        ])
    );
}

#[test]
fn every_spelling_of_a_faction_names_only_that_faction() {
    assert_eq!(built_in().len(), 22);
    for pack in built_in() {
        for nation in pack.nations() {
            for name in nation.also.iter().chain([&nation.name, &nation.id]) {
                assert_eq!(pack.resolve_nation(name).as_ref(), Ok(&nation.id), "{}", pack.id());
            }
        }
    }
    for typed in ["Tau", "T'au Empire", "t’au", " TAU  EMPIRE ", "T´au-Empire"] {
        assert_eq!(pack("warhammer-40000").resolve_nation(typed).unwrap(), "tau-empire", "{typed}");
    }
    assert_eq!(pack("bolt-action").resolve_side("allied").unwrap(), "allies");
}

fn row_of_manual(pack: &Pack) -> String {
    let scoring = pack.scoring();
    let mut reported = scoring.boxes(false);
    reported.retain(|figure| figure != "Tick if won");
    let tiebreaks: Vec<String> = scoring.tiebreaks.iter().map(|tiebreak| tiebreak.title(&scoring)).collect();
    let presets: Vec<String> = pack
        .presets()
        .into_iter()
        .skip(1)
        .take_while(|own| !adjutant_domain::scoring::Preset::common().contains(own))
        .map(|own| own.name)
        .collect();
    let others =
        if presets.is_empty() { String::new() } else { format!(" Other presets: {}.", presets.join("; ")) };
    let size = pack.army_size().map_or("none".to_owned(), |size| size.to_string());
    format!(
        "| {} (`{}`) | {size}; {} minutes | {} | {} {}{others} | {} | {} |\n",
        pack.name(),
        pack.id(),
        pack.minutes().unwrap(),
        reported.join("; "),
        scoring.describe_points().join(" "),
        scoring.describe_unplayed().join(" "),
        tiebreaks.join("; "),
        pack.scoring_note().split(": a starting point").next().unwrap().split(". Check them").next().unwrap(),
    )
}

/// With `UPDATE_GAMES` set, it writes the table.
#[test]
fn the_manuals_table_of_games_is_what_the_packs_say() {
    const HEAD: &str = "| --- | --- | --- | --- | --- | --- |\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/games.md");
    let page = std::fs::read_to_string(path).unwrap();
    let (before, rest) = page.split_once(HEAD).unwrap();
    let after = &rest[rest.find("\n#").unwrap()..];
    let ready = built_in().iter().filter(|pack| !pack.scoring_note().is_empty());
    let rows: Vec<String> = ready.map(row_of_manual).collect();
    assert_eq!(rows.len(), 17);
    let wanted = format!("{before}{HEAD}{}{after}", rows.concat());
    if std::env::var_os("UPDATE_GAMES").is_some() {
        std::fs::write(path, &wanted).unwrap();
    } else {
        assert!(page == wanted, "docs/games.md is out of date. Run this test with UPDATE_GAMES=1.");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 256,
        rng_seed: RngSeed::Fixed(1987),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_result_of_any_game_is_fair_to_both_seats_and_adds_up(
        figures in prop::array::uniform6(prop_oneof![0..2, 0..12, 0..3000]),
        winner in prop::option::of(prop::sample::select(vec!["a", "b", "draw", "neither"])),
    ) {
        for pack in built_in() {
            for preset in pack.presets() {
                let scoring = preset.applied_to(&pack.scoring());
                let scorer = scoring.at_size(pack.army_size());
                let mut given = Given { winner: from_value(json!(winner)).unwrap(), ..Given::default() };
                for (own, figures) in [&mut given.a, &mut given.b].into_iter().zip(figures.chunks(3)) {
                    own.vp = scoring.score.used.then_some(figures[0]);
                    own.counters = scoring.counters.iter().map(|one| one.id.clone()).zip(figures[1..].iter().copied()).collect();
                }
                let (outcome, swapped) = (scorer.judge(&given), scorer.judge(&given.swapped()));
                prop_assert_eq!(outcome.is_ok(), swapped.is_ok());
                let (Ok(outcome), Ok(swapped)) = (outcome, swapped) else { continue };
                prop_assert_eq!(&scorer.judge(&scorer.given(&outcome)).unwrap(), &outcome);
                prop_assert_eq!(&scorer.judge_again(scorer, &outcome), &outcome);
                for seat in Seat::BOTH {
                    let points = scorer.points(&outcome, seat);
                    prop_assert_eq!(scorer.points(&swapped, seat.other()), points);
                    prop_assert_eq!(scorer.explain(&outcome, seat).iter().map(|line| line.1).sum::<i64>(), i64::from(points));
                }
            }
        }
    }
}
