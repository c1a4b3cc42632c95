//! Players and results from the rows of a file, under the same rules as a form's.

use adjutant_domain::commands::imports::{
    Applied, Effect, GameChange, Placement, PlayerChange, ResultRow, RosterRow, State,
};
use adjutant_domain::scoring::{Given, PointsScheme, Winner};

use crate::support::*;

/// Rows from 2 on. One that has a player's name updates them.
fn import_players(event: &mut Event, rows: Vec<Details>) -> Result<Applied<PlayerChange>> {
    let row = |(details, row): (Details, usize)| {
        let namesake = event.tournament().roster.all().iter().find(|player| player.name() == details.name);
        RosterRow { row, player: namesake.map(|player| player.id), details, team: None }
    };
    let rows = rows.into_iter().zip(2..).map(row).collect();
    event.run(|change| change.import_players(rows))
}

fn edited(event: &Event, name: &str, edit: impl FnOnce(&mut Details)) -> Details {
    let mut details = event.player(name).details.clone();
    edit(&mut details);
    details
}

fn import_status(event: &mut Event, name: &str, status: EntryStatus) -> Applied<PlayerChange> {
    import_players(event, vec![edited(event, name, |details| details.status = status)]).unwrap()
}

/// Rows from 2 on, each with its round: "AB" is a game, and "C" a bye.
fn import_results(event: &mut Event, rows: &[(u32, &str, State)]) -> Result<Applied<GameChange>> {
    let row = |((round, names, state), row): ((u32, &str, State), usize)| {
        let placement = match names.split_at(1) {
            (alone, "") => Placement::NoGame { player: event.id(alone), reason: Benched::AwardedBye },
            (a, b) => Placement::Game { table: None, a: event.id(a), b: event.id(b), state },
        };
        ResultRow { row, round, placement, staging: Default::default() }
    };
    let (rows, background) = (rows.iter().cloned().zip(2..).map(row).collect(), event.background());
    event.run(|change| change.import_results(rows, background))
}

fn played(a: i32, b: i32) -> State {
    State::Played(Given::bare(a, b), None)
}

fn won_by(winner: Winner) -> State {
    State::Played(Given { winner: Some(winner), ..Given::default() }, None)
}

fn counts<T>(imported: Result<Applied<T>>) -> [usize; 3] {
    let imported = imported.unwrap();
    [Effect::Added, Effect::Updated, Effect::Unchanged].map(|effect| imported.count(effect))
}

fn remarks<T>(imported: &Applied<T>) -> Vec<&str> {
    imported.remarks.iter().map(|(_, remark)| remark.as_str()).collect()
}

fn one_waiting(cap: u32) -> Event {
    let mut event = Event::with("generic", "AB", |settings| settings.registration.cap = Some(cap));
    event.add(with_status("C", Waiting)).unwrap();
    event
}

#[test]
fn a_roster_adds_and_updates_and_keeps_personal_details_out_of_the_history() {
    let mut event = Event::of("AB");
    let moved = edited(&event, "A", |details| (details.club, details.paid) = (text("South"), true));
    let rows = vec![moved.clone(), edited(&event, "B", |_| {}), named("C")];
    assert_eq!(counts(import_players(&mut event, rows)), [1, 1, 1]);
    assert_eq!(event.player("A").details, moved);
    let field = |field: &str| Subject::FieldOf { player: event.id("A"), field: field.to_owned() };
    assert_eq!(
        event.record().differences,
        [
            difference(Subject::NewPlayers, None, Value::Players(vec![event.id("C")])),
            difference(field("club"), None, Value::Changed),
            difference(field("paid"), Value::Switch(false), Value::Switch(true)),
        ]
    );
}

#[test]
fn a_file_sends_someone_who_left_the_waiting_list_to_the_back_of_it_as_the_form_does() {
    for (cap, granted, remarked) in [(2, Waiting, 1), (3, Active, 0)] {
        let mut event = one_waiting(cap);
        event.leave("C").unwrap();
        let imported = import_status(&mut event, "C", Active);
        assert_eq!((event.statuses(), remarks(&imported).len()), (vec![Active, Active, granted], remarked));
    }
}

#[test]
fn a_roster_is_refused_in_the_words_of_the_form_with_its_row() {
    let mut event = Event::spearhead(&["german"]);
    event.add(Details { spare: true, ..with_email("S", "s@example.org") }).unwrap();
    let faults: [fn(&mut Details); 6] = [
        |details| details.email = text("S@example.org"),
        |details| details.email = text("not an address"),
        |details| details.spare = true,
        |details| details.club = text("\u{200B}"),
        |details| details.armies = vec![Army { side: text("Martian"), ..army("german") }],
        |details| details.seeding = Some(0),
    ];
    for fault in faults {
        let expected = format!("Row 3: {}", event.edit("A", fault).unwrap_err());
        for name in ["A", "New"] {
            let faulty = Details { name: name.to_owned(), ..edited(&event, "A", fault) };
            import_players(&mut event, vec![named("Fine"), faulty]).refused(Invalid, &expected);
        }
    }
}

#[test]
fn a_roster_cannot_take_away_an_army_that_has_been_fielded() {
    let mut event = Event::spearhead(&["german"]);
    event.add(fielding("B", &["german", "british"])).unwrap();
    event.draw(1);
    let one_army = edited(&event, "B", |details| details.armies.truncate(1));
    import_players(&mut event, vec![one_army]).refused(Invalid, "Row 2: B fields that army in round 1");
}

#[test]
fn a_roster_can_exchange_two_addresses_but_not_give_two_rows_one() {
    let mut event = Event::of("");
    let twice = vec![with_email("A", "a@example.org"), with_email("B", "A@example.org")];
    import_players(&mut event, twice).refused(Invalid, "Row 3: a@example.org is already entered");
    import_players(&mut event, vec![with_email("A", "a@example.org"), with_email("B", "b@example.org")])
        .unwrap();
    let exchanged = [("A", "b@example.org"), ("B", "a@example.org")]
        .map(|(name, email)| edited(&event, name, |details| details.email = text(email)));
    assert_eq!(counts(import_players(&mut event, exchanged.into())), [0, 2, 0]);
}

#[test]
fn a_roster_takes_no_place_from_someone_who_has_played() {
    let mut event = Event::of("AB");
    event.play(1, "AB");
    assert_has(remarks(&import_status(&mut event, "A", Withdrawn)).concat(), "dropped, not withdrawn");
    assert_has(remarks(&import_status(&mut event, "B", Waiting)).concat(), "cannot wait for a place");
    assert_eq!(event.statuses(), [Dropped, Active]);
}

#[test]
fn an_import_that_moves_the_waiting_list_says_so() {
    let mut event = one_waiting(2);
    assert_has(import_status(&mut event, "A", Withdrawn).warnings.concat(), "waiting list, which has C");
    assert_eq!(event.statuses(), [Withdrawn, Active, Active]);
    assert_has(
        remarks(&import_status(&mut one_waiting(2), "C", Active)).concat(),
        "C moves off the waiting list",
    );
}

#[test]
fn an_import_that_frees_no_place_leaves_the_waiting_list_alone() {
    let mut event = one_waiting(3);
    let rows = vec![edited(&event, "A", |details| details.club = text("North"))];
    assert_eq!(counts(import_players(&mut event, rows)), [0, 1, 0]);
    assert_eq!(event.statuses(), [Active, Active, Waiting]);
}

#[test]
fn an_import_that_puts_anyone_on_the_waiting_list_has_the_last_word() {
    let mut event = one_waiting(2);
    import_status(&mut event, "A", Waiting);
    assert_eq!(event.statuses(), [Waiting, Active, Waiting]);
}

#[test]
fn an_event_begun_on_paper_carries_on() {
    let mut event = Event::with("spearhead", "ABCDE", |settings| settings.registration.open = true);
    let first = [(1, "AB", played(7, 2)), (1, "CD", played(3, 3)), (1, "E", State::Open)];
    let second = [(2, "AC", State::Open), (2, "ED", played(1, 6)), (2, "B", State::Open)];
    assert_eq!(counts(import_results(&mut event, &[second, first].concat())), [6, 0, 0]);
    assert_eq!((event.pairs(1).as_str(), event.round(1).status()), ("AB CD E", RoundStatus::Finished));
    assert_eq!((event.settings().registration.open, event.whole.set_ups.len()), (false, 4));

    assert_eq!(
        counts(import_results(&mut event, &[(2, "CA", played(1, 9)), (1, "AB", State::Open)])),
        [0, 1, 1]
    );
    assert_eq!(event.totals(), "A16 D9 B8 E7 C4");
    event.draft(3).unwrap();
}

#[test]
fn results_that_do_not_fit_are_refused_with_their_row() {
    let mut event = Event::of("ABCD");
    event.add(with_status("W", Waiting)).unwrap();
    event.play(1, "AB CD");
    for (row, cause) in [
        ((4, "BD", played(1, 0)), "Round 3 comes first"),
        ((5, "BD", played(1, 0)), "This is round 5, but the event has 4 rounds"),
        ((1, "C", State::Open), "Round 1 already has C placed differently"),
        ((1, "AD", played(1, 0)), "Round 1 already has A placed differently"),
        ((2, "AB", played(1, 0)), "A is in round 2 twice"),
        ((2, "BW", played(1, 0)), "W has no place"),
        ((2, "W", State::Open), "W has no place"),
        ((2, "BD", played(1_000_001, 0)), "more than 1000000"),
    ] {
        let refusal = import_results(&mut event, &[(2, "AC", played(1, 0)), row]).refused(Invalid, cause);
        assert_has(refusal.detail, "Row 3: ");
    }
    event.draft(2).unwrap();
    import_results(&mut event, &[(2, "AC", played(1, 0))])
        .refused(Invalid, "Row 2: Round 2 is still a draft");
}

#[test]
fn those_whom_results_bring_in_are_entered_as_by_the_form() {
    let (mut event, newcomer) = (Event::of("A"), |name| vec![(2, named(name))]);
    let (a, background) = (event.id("A"), event.background());
    let invisible = event.run(|change| change.enter_for_results(newcomer("\u{200B}")).map(drop));
    assert_has(invisible.refused(Invalid, "only invisible").detail, "Row 2: ");
    let imported = event.run(|change| {
        let b = change.enter_for_results(newcomer("Z"))?.all()[1].id;
        let placement = Placement::Game { table: Some(3), a, b, state: played(2, 7) };
        change.import_results(
            vec![ResultRow { row: 2, round: 1, placement, staging: Default::default() }],
            background,
        )
    });
    assert_eq!(imported.unwrap().warnings, ["New to the event: Z."]);
    assert_eq!((event.totals().as_str(), event.game(1, "Z").table), ("Z7 A2", 3));
}

#[test]
fn a_winner_without_scores_needs_an_event_that_scores_wins() {
    let rows = [(1, "AB", won_by(Winner::A)), (1, "CD", won_by(Winner::Draw))];
    let mut event = Event::of("ABCD");
    import_results(&mut event, &rows).refused(Invalid, "takes its points from the scores");
    event.set(|s| s.scoring.points = PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 }).unwrap();
    import_results(&mut event, &rows).unwrap();
    assert_eq!(event.totals(), "A3 C1 D1 B0");
}

#[test]
fn an_import_remarks_on_whatever_it_replaces() {
    let mut event = Event::of("ABCDEF");
    event.pair(1, "AB CD EF");
    event.rule_on(1, "A", scores(5, 3)).unwrap();
    event.says(1, "C", 5, 3).unwrap();
    event.rule_on(1, "E", Ruling::Postpone).unwrap();
    let rows = [(1, "AB", played(7, 2)), (1, "CD", played(1, 9)), (1, "EF", State::Open)];
    assert_eq!(
        remarks(&import_results(&mut event, &rows).unwrap()),
        [
            "A v B has the result 5–3, which this replaces.",
            "C reported 5–3 for C v D, which this overrules.",
            "E v F will no longer be postponed."
        ]
    );
}

#[test]
fn an_import_leaves_other_games_and_their_set_ups_alone() {
    let mut event = Event::with("spearhead", "ABCD", |_| {});
    event.pair(1, "AB");
    let game = event.game(1, "A").clone();
    assert_eq!(
        counts(import_results(&mut event, &[(1, "BA", State::Open), (1, "CD", played(4, 2))])),
        [1, 0, 1]
    );
    assert_eq!(*event.game(1, "A"), game);
    assert_eq!(event.effects.set_ups.keys().collect::<Vec<_>>(), [&event.game(1, "C").id]);
}

#[test]
fn an_imported_result_makes_forms_stale_and_marks_a_playing_organiser_as_a_ruling_does() {
    let [mut ruled, mut imported] = [(); 2].map(|()| Event::of("ABCD"));
    for event in [&mut ruled, &mut imported] {
        event.pair(1, "AB CD");
        event.context.plays_as = Some(event.id("A"));
    }
    ruled.finish(1, 7, 2);
    import_results(&mut imported, &[(1, "BA", played(2, 7)), (1, "CD", played(7, 2))]).unwrap();
    assert_eq!(imported.round(1), ruled.round(1));
}

#[test]
fn a_file_that_says_nothing_new_saves_nothing() {
    let mut event = Event::of("ABC");
    event.play(1, "AB C");
    let (revision, same) = (event.revision(), vec![edited(&event, "A", |_| {})]);
    import_players(&mut event, same).unwrap();
    import_results(&mut event, &[(1, "BA", played(2, 8)), (1, "C", State::Open)]).unwrap();
    assert_eq!(event.revision(), revision);
}
