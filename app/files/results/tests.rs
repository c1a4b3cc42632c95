use adjutant_domain::commands::imports::State;
use adjutant_domain::scoring::{Given, GivenScore, SCORE_LIMIT, Winner};
use adjutant_domain::tournament::round::Benched;
use adjutant_domain::tournament::table::MOST_TABLES;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::files::spreadsheet::tests::{awkward_cell, seeded};
use crate::files::spreadsheet::{read as read_spreadsheet, write};

fn results(text: impl AsRef<[u8]>) -> Result<Results, ResultsError> {
    read(&read_spreadsheet(text.as_ref()).unwrap(), &Scoring::default(), Entrants::Players, None, None, None)
}

fn placements(text: &str) -> Vec<(u32, Placement<Person>)> {
    let results = results(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    results.lines.into_iter().map(|line| (line.round, line.placement)).collect()
}

fn person(name: &str) -> Person {
    Person { name: name.into(), ..Person::default() }
}

fn game(state: State) -> Placement<Person> {
    Placement::Game { table: None, a: person("Ada"), b: person("Bo"), state }
}

fn played(a: i32, b: i32, winner: Option<Winner>) -> Placement<Person> {
    game(State::Played(Given { winner, ..Given::bare(a, b) }, None))
}

fn no_game(name: &str, reason: Benched) -> Placement<Person> {
    Placement::NoGame { player: person(name), reason }
}

#[test]
fn a_doubtful_result_is_not_read_in_silence() {
    for (text, doubt) in [
        ("Round,Player A,Pts,Player B,Pts,Winner\n1,Ada,3,Bo,3,Ada", "does not have the higher score"),
        ("Round,Winner,Loser,Score\n1,Ada,Bo,2-7", "does not have the higher score"),
        ("Round,Player A,Player B,Result\n1,Ada,Bo,+/-", "was not read"),
    ] {
        assert!(results(text).unwrap().warnings.concat().contains(doubt), "{text}");
    }
}

#[test]
fn layouts_and_spellings_make_no_difference() {
    for text in [
        "round,a,b,vp_a,vp_b,winner\n2,Ada,Bo,7,-2,",
        "Spring\nRound,Player 1,Player 2,Score\nR2,Ada,Bo,7 – -2\nTotal,1",
        "Runde;Spieler;Punkte;Spieler;Punkte\n2;Ada;7,0;Bo;−2",
        "Rnd,P2 VP,P1 Points,P2 Name,P1 VP,P1 Name,P2 Points\n2,-2,3,Bo,7,Ada,0",
        "Round,Opponent,Score,Player,Score\n２,Bo,-2,Ada,７",
        "Round,A,B,A VP against,VP A,VP B\n2,Ada,Bo,-2,7,-2",
        "Round,A,B,VP A,VP B\n2E+00,Ada,Bo,7.0E+00,-2E+00",
        "Round 2\nHome,Away,Result\nAda,Bo,7:-2",
        "Round,Player,Opponent,Score,Opponent's score\n2,Ada,Bo,7,-2\n2,Bo,Ada,-2,7",
        "Round,Player A,Player B,Score (A),Score (B)\nRound 2\n,Ada,Bo,+7,-2",
    ] {
        assert_eq!(placements(text), [(2, played(7, -2, None))], "{text:?}");
    }
}

#[test]
fn a_winner_is_a_name_or_a_word() {
    for (text, winner) in [("BO", Winner::B), ("A", Winner::A), ("Tie", Winner::Draw), ("loss", Winner::B)] {
        for heading in ["Winner", "Result"] {
            let file = format!("Round,A,B,Score,{heading}\n1,Ada,Bo,5-5,{text}");
            assert_eq!(placements(&file), [(1, played(5, 5, Some(winner)))]);
        }
    }
    assert_eq!(
        placements("Round,A,B,Result A,Result B\n1,Ada,Bo,Loss,Loss"),
        [(1, game(State::Played(Given { winner: Some(Winner::Neither), ..Given::default() }, None)))]
    );
}

#[test]
fn rows_without_a_result_are_understood() {
    for (row, expected) in [
        ("Ada,,,", vec![no_game("Ada", Benched::AwardedBye)]),
        ("Ada,BYE,6-0,", vec![no_game("Ada", Benched::AwardedBye)]),
        ("(bye),Ada,,", vec![no_game("Ada", Benched::AwardedBye)]),
        ("Ada,-,sits out,", vec![no_game("Ada", Benched::SitsOut)]),
        ("Ada,,,No-show", vec![no_game("Ada", Benched::NoShow)]),
        ("Ada,,4,points given", vec![no_game("Ada", Benched::Credit { points: 4 })]),
        (
            "Ada,Bo,0-6,forfeit",
            vec![Placement::Walkover { winner: person("Bo"), loser: person("Ada"), has_dropped: false }],
        ),
        ("Ada,Bo,-,", vec![game(State::Open)]),
        ("Ada,Bo,Postponed,", vec![game(State::Postponed)]),
    ] {
        let expected: Vec<_> = expected.into_iter().map(|placement| (1, placement)).collect();
        assert_eq!(placements(&format!("Round,A,B,Score,Status\n1,{row}")), expected, "{row}");
    }
}

#[test]
fn refusals_name_the_row_and_the_cause() {
    for (rows, message) in [
        ("", "no games"),
        (",1,Ada,Bo,7,2", "Row 2 does not say which round"),
        ("101,1,Ada,Bo,7,2", "Row 2 has \"101\" for the round"),
        ("1,1,Ada,Bo,7,", "Row 2 has a score for only one"),
        ("1,1,Ada,Bo,7.5,2", "Row 2 has \"7.5\" for a score"),
        ("1,1,Ada,Bo,1.000,2", "no thousands separator"),
        ("1,1,Ada,Bo,1000001,2", "within ±1000000"),
        ("1,1,Ada,Bo,07-Feb,", "turned into a date"),
        ("1,1,Ada,Bo,7,2,Cy", "Row 2 has \"Cy\" for the winner"),
        ("1,1,Ada,Bo,7,2,,postponed", "but has a result"),
        ("1,1,Ada,Bo,,,,bye", "but names two players"),
        ("1,1,Ada,,7,2", "the opponent"),
        ("1,1,,Bo,7,2", "the opponent"),
        ("1,1,,,7,2", "Row 2 names no player"),
        ("1,1,Ada,ada,7,2", "plays themselves"),
        ("1,1,Ada,Bo,7,2\n\n1,1,Bo,Ada,7,2", "Rows 2 and 4 both have \"Bo\""),
        ("1,1,Ada,Bo,7,2\n1,1,Cy,Di,7,2", "both have table 1"),
    ] {
        let error =
            results(format!("Round,Table,A,B,VP A,VP B,Winner,Status\n{rows}")).unwrap_err().to_string();
        assert!(error.contains(message), "{rows}: {error}");
    }
    assert_eq!(results("1,Ada,Bo,7,2"), Err(ResultsError::NoHeader));
    assert!(matches!(results("Round,A,B,Kills\n1,Ada,Bo,7-2"), Err(ResultsError::NoScoreColumn(_))));
}

#[test]
fn the_organiser_can_say_what_each_column_holds() {
    let scoring = Scoring::default();
    let roles = |ids: &str| {
        ids.split(' ')
            .map(|id| {
                Role::all(&scoring, Entrants::Players)
                    .into_iter()
                    .find(|role| role.id(&scoring) == id)
                    .unwrap()
            })
            .collect::<Vec<_>>()
    };
    for text in ["2,Ada,Bo,7-2", "Spring\nKolo,Bílý,Černý,Body\n2,Ada,Bo,7-2"] {
        let spreadsheet = read_spreadsheet(text.as_bytes()).unwrap();
        assert_eq!(outline(&spreadsheet, &scoring, Entrants::Players, None).columns[1].samples, ["Ada"]);
        let lines =
            read(&spreadsheet, &scoring, Entrants::Players, None, Some(&roles("round a b score-a")), None)
                .unwrap()
                .lines;
        assert_eq!((lines.len(), &lines[0].placement), (1, &played(7, 2, None)));
        assert_eq!(
            read(&spreadsheet, &scoring, Entrants::Players, None, Some(&roles("round a")), None),
            Err(ResultsError::RoleMissing("Player B".into()))
        );
    }
}

fn with_counters(text: &str) -> Result<Vec<Placement<Person>>, ResultsError> {
    let scoring: Scoring = serde_json::from_value(serde_json::json!({
        "score": {"name": "Touchdowns", "short": "TD"},
        "counters": [{"id": "cas", "name": "Casualties", "short": "Cas"}, {"id": "first", "name": "First blood (1)", "tick": true}]}))
    .unwrap();
    let lines =
        read(&read_spreadsheet(text.as_bytes()).unwrap(), &scoring, Entrants::Players, None, None, Some(1))?
            .lines;
    let again = read(
        &read_spreadsheet(&write(rows(&lines, &scoring, Entrants::Players))).unwrap(),
        &scoring,
        Entrants::Players,
        None,
        None,
        None,
    )?
    .lines;
    assert_eq!(rows(&again, &scoring, Entrants::Players), rows(&lines, &scoring, Entrants::Players));
    Ok(lines.into_iter().map(|line| line.placement).collect())
}

#[test]
fn counters_are_read_by_the_games_own_names_however_they_are_headed() {
    let mut wanted = Given::bare(2, 1);
    (wanted.a.counters, wanted.b.counters) = ([("cas".into(), 3)].into(), [("cas".into(), 0)].into());
    for text in [
        "Player A,Player B,Score A,Score B,Casualties A,Casualties B\nAda,Bo,2,1,3,0",
        "Home,Away,Home touchdowns,Away touchdowns,Home casualties,Away casualties\nAda,Bo,2,1,3,",
        "Player 1,TD,Cas,Player 2,TD,Cas\nAda,2,3,Bo,1,-",
        "A,B,Touchdowns,CASUALTIES\nAda,Bo,2-1,3-0",
    ] {
        assert_eq!(with_counters(text).unwrap(), [game(State::Played(wanted.clone(), None))], "{text}");
    }
    let ticked = with_counters("A,B,TD,First blood (1) A,First blood (1) B\nAda,Bo,2-1,no,X").unwrap();
    (wanted.a.counters, wanted.b.counters) = ([("first".into(), 0)].into(), [("first".into(), 1)].into());
    assert_eq!(ticked, [game(State::Played(wanted, None))]);
}

#[test]
fn counters_without_a_result_are_refused_unless_they_are_nought() {
    let file =
        |casualties: u32| with_counters(&format!("A,B,TD A,TD B,Cas A,Cas B\nAda,Bo,,,{casualties},0"));
    assert_eq!(file(0).unwrap(), [game(State::Open)]);
    assert!(file(2).unwrap_err().to_string().contains("Give the scores or the winner"));
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof![awkward_cell(), "Ada|a|b|Bye|draw|Total|-"].prop_filter("blank", |name| !name.is_empty())
}

fn placement() -> impl Strategy<Value = Placement<Person>> {
    let number = || -SCORE_LIMIT..=SCORE_LIMIT;
    let scores = (number(), number(), of((number(), number()))).prop_map(|(a, b, secondary)| {
        (
            GivenScore { vp: Some(a), secondary: secondary.map(|it| it.0), ..Default::default() },
            GivenScore { vp: Some(b), secondary: secondary.map(|it| it.1), ..Default::default() },
        )
    });
    let winner = of(select(&[Winner::A, Winner::B, Winner::Draw, Winner::Neither]));
    let state = prop_oneof![
        select(vec![State::Open, State::Postponed]),
        (scores, winner)
            .prop_map(|((a, b), winner)| State::Played(Given { a, b, winner, conceded: None }, None)),
    ];
    let reason = prop_oneof![
        select(&[Benched::AwardedBye, Benched::SitsOut, Benched::NoShow, Benched::ForfeitWin]),
        number().prop_map(|points| Benched::Credit { points }),
    ];
    let game = (of(1..=MOST_TABLES), name(), name(), state).prop_map(|(table, a, b, state)| {
        let namesakes = cell::identity(&a) == cell::identity(&b);
        let b = Person { name: b, namesake: namesakes.then_some(2), ..Person::default() };
        Placement::Game { table, a: person(&a), b, state }
    });
    prop_oneof![2 => game, 1 => (name(), reason).prop_map(|(name, reason)| no_game(&name, reason))]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_export_imports_unchanged(placements in prop::collection::vec(placement(), 1..10)) {
        let line = |(placement, round)| Line { row: round as usize + 1, round, placement, staging: Default::default() };
        let lines: Vec<Line> = placements.into_iter().zip(1..).map(line).collect();
        prop_assert_eq!(results(write(rows(&lines, &Scoring::default(), Entrants::Players))).map(|it| it.lines), Ok(lines));
    }
}
