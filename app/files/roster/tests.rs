use std::collections::BTreeMap;

use adjutant_domain::commands::imports::Captaincy;
use proptest::option::of;
use proptest::prelude::*;

use super::*;
use crate::files::spreadsheet::tests::{awkward_cell, fixture, seeded};
use crate::files::spreadsheet::{read as read_spreadsheet, write};

fn form(entrants: Entrants) -> Form<'static> {
    Form { entrants, questions: &[] }
}

fn roster(text: impl AsRef<[u8]>) -> Result<PlayerLines, RosterError> {
    read(&read_spreadsheet(text.as_ref()).unwrap(), Form::default(), None, None)
}

fn summary(roster: PlayerLines) -> Vec<[String; 3]> {
    let cells = |line: Line| [line.name, line.club.unwrap_or_default(), line.email.unwrap_or_default()];
    roster.players.into_iter().map(cells).collect()
}

fn players(text: &str) -> Vec<[String; 3]> {
    summary(roster(text).unwrap_or_else(|error| panic!("{text:?}: {error}")))
}

#[test]
fn the_sample_files_give_their_players() {
    let expected: BTreeMap<String, Option<Vec<[String; 3]>>> =
        serde_json::from_slice(&fixture("expected.json")).unwrap();
    assert_eq!(expected.len(), 10);
    for (name, players) in expected {
        assert_eq!(roster(fixture(&name)).map(summary), players.ok_or(RosterError::NoNameColumn), "{name}");
    }
}

#[test]
fn headings_order_and_titles_make_no_difference() {
    for text in [
        "Ada Pike,North,ada@example.org",
        "Entries 2027\n1,ada@example.org,Ada Pike,North,Paid",
        "Spring Offensive\n\nAda Pike\tNorth\tada@example.org",
        "Players\nE-MAIL;Group;player_name\nmailto:ada@example.org;North;Ada Pike\nTotal;1;",
        "Event,Spring Offensive\nSurname,Name,Team,Mail\nPike,Ada,North,ada@example.org",
        "Vorname;Name;Verein;E-Mail\nAda;Pike;North;ada@example.org\nVorname;Name;Verein;E-Mail",
        "Name,First name,Club,Email\nAda Pike,Ada,North,ada@example.org",
        "Emergency contact name,Army name,What is your name?,Club (if any),Your e-mail\n\
         Bo Reed,The Wall,Ada Pike,North,ada@example.org",
        "| Name | Club | Email |\n|---|---|---|\n| Ada Pike | North | ada@example.org |",
    ] {
        assert_eq!(players(text), [["Ada Pike", "North", "ada@example.org"]], "{text:?}");
    }
}

#[test]
fn a_pasted_list_keeps_its_names_whole() {
    assert_eq!(players("Stone, Jr.\nAda Pike"), [["Stone, Jr.", "", ""], ["Ada Pike", "", ""]]);
    assert_eq!(players("1. Ada Pike\n\n2. Player 2"), [["Ada Pike", "", ""], ["Player 2", "", ""]]);
    assert_eq!(players("Ada Pike, North\nBo Reed"), [["Ada Pike", "North", ""], ["Bo Reed", "", ""]]);
}

#[test]
fn every_field_is_read() {
    let roster = roster(
        "Name,Faction,Side,2nd army,Dropped,Spare,Paid,Seed,Fixed table,Bye volunteer\n\
         Ada,German,Axis,Soviet,x,no,£20,3.0,12,TRUE",
    )
    .unwrap();
    let expected = Line {
        row: 2,
        name: "Ada".into(),
        armies: vec![(Some("German".into()), Some("Axis".into())), (Some("Soviet".into()), None)],
        status: Some(EntryStatus::Dropped),
        spare: Some(false),
        paid: Some(true),
        seeding: Some(3),
        fixed_table: Some(12),
        bye_volunteer: Some(true),
        ..Line::default()
    };
    assert_eq!((&roster.players[..], &roster.warnings[..]), (&[expected][..], &[][..]));
}

#[test]
fn whatever_is_left_out_is_reported() {
    let text =
        "Spring\nName,Email,Paid,Diet\nAda,a@example.org,maybe,vegan\nAda,a@example.org,,\n,,,fish\nTotal: 1";
    let roster = roster(text).unwrap();
    assert_eq!(roster.players.len(), 1);
    let starts =
        ["Row 1, \"Spring\"", "Column D", "Row 3 has \"maybe\"", "Row 4 repeats", "Row 5 has", "Row 6 was"];
    assert_eq!(roster.warnings.len(), starts.len(), "{:?}", roster.warnings);
    assert!(roster.warnings.iter().zip(starts).all(|(warning, start)| warning.starts_with(start)));
}

#[test]
fn doubtful_readings_are_reported() {
    for (text, warning) in [
        ("Ada Pike   North", "Spaces do not separate"),
        ("Ada Pike,ask Bo\nBo Reed,b@example.org", "Row 1, \"Ada Pike\", was taken for a title or headings"),
        ("Name,Seed\nAda,\"1,200\"", "Row 2 has \"1,200\""),
    ] {
        assert!(roster(text).unwrap().warnings[0].contains(warning), "{text}");
    }
    assert_eq!(
        players("Jméno,Oddíl,Pošta\nAda Pike,North,a@example.org"),
        [["Ada Pike", "", "a@example.org"]]
    );
    assert_eq!(players("Ada Pike,no email\nBo Reed,b@example.org").len(), 2);
}

#[test]
fn refusals_name_the_row_and_the_cause() {
    for (text, message) in [
        ("Name,Club", "no players"),
        ("Name,Club\n\n,North", "Row 3 has \"North\" but no name"),
        ("Name,Club,Email\nPike,Ada,North,a@example.org", "Row 2 has \"North\" where an email"),
        ("Name,Email\nAda,a@example.org\nBo,A@example.org", "Rows 2 and 3 both have the email"),
        ("Ada Pike a@example.org", "several cells run together"),
        ("Pike, Ada\nReed, Bo", "Row 1 has \"Pike\" and \"Ada\""),
        (&"é".repeat(101), "row 1 is over the limit of 100"),
        (&"Ada Pike\n".repeat(4097), "Row 4097 is past the limit"),
    ] {
        let error = roster(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_organiser_can_mend_a_refused_file() {
    let spreadsheet = read_spreadsheet(b"Gamer,Club\nAda,North").unwrap();
    assert_eq!(read(&spreadsheet, Form::default(), None, None), Err(RosterError::NoNameColumn));
    let gamer = outline(&spreadsheet, Form::default(), None).columns.remove(0);
    assert_eq!([&gamer.label, &gamer.samples[0], &gamer.role], ["A: Gamer", "Ada", "ignored"]);
    assert_eq!(
        summary(read(&spreadsheet, Form::default(), None, Some(&[Role::Name, Role::Club])).unwrap()),
        [["Ada", "North", ""]]
    );
    assert_eq!(
        read(&spreadsheet, Form::default(), None, Some(&[Role::Name, Role::LastName])),
        Err(RosterError::NameTwice)
    );
}

#[test]
fn each_role_is_known_by_its_label() {
    for entrants in [Entrants::Players, Entrants::Pairs, Entrants::Teams] {
        for role in Role::all(form(entrants)) {
            assert_eq!(
                Role::of_heading(&role.label(), entrants).map_or(Role::Ignored, |(role, _)| role),
                role
            );
        }
    }
}

#[test]
fn a_team_is_a_club_only_in_a_singles_event() {
    for (heading, in_singles, in_teams) in [
        ("Team", Some(Role::Club), Role::Team),
        ("Équipe", Some(Role::Club), Role::Team),
        ("Which team are you in?", Some(Role::Club), Role::Team),
        ("Club or team", Some(Role::Club), Role::Club),
        ("Squad", None, Role::Team),
        ("Pair (optional)", None, Role::Team),
        ("Team captain", None, Role::Captain),
    ] {
        let role = |entrants| Role::of_heading(heading, entrants).map(|(role, _)| role);
        assert_eq!(
            (role(Entrants::Players), role(Entrants::Teams)),
            (in_singles, Some(in_teams)),
            "{heading}"
        );
    }
}

prop_compose! {
    fn text()(text in prop_oneof![awkward_cell(), "Ada|ADA|Total|Name|n/a"]) -> String {
        if text.is_empty() { "Ada".to_owned() } else { text }
    }
}

prop_compose! {
    fn line()(
        (name, club, email) in (text(), of(text()), of("[-+=a-z']{1,3}")),
        mut armies in prop::collection::vec((of(text()), of(text())), 0..=4),
        status in of(prop::sample::select(&[EntryStatus::Active, EntryStatus::Waiting, EntryStatus::Dropped, EntryStatus::Withdrawn])),
        (spare, paid, bye_volunteer) in any::<(Option<bool>, Option<bool>, Option<bool>)>(),
        (seeding, fixed_table) in (of(1..5000_u32), of(1..5000_u32)),
    ) -> Line {
        while armies.pop_if(|army| *army == (None, None)).is_some() {}
        Line { row: 0, name, club, email, armies, status, has_cancelled: false, spare, paid, seeding, fixed_table, bye_volunteer, ..Line::default() }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_export_imports_unchanged(mut lines in prop::collection::vec(line(), 1..8)) {
        for (line, row) in lines.iter_mut().zip(2..) {
            line.row = row;
            line.email = line.email.take().map(|user| format!("{user}{row}@example.org"));
        }
        prop_assert_eq!(&roster(write(rows(&lines, Form::default()))).unwrap().players, &lines);
    }

    #[test]
    fn an_export_of_teams_imports_unchanged(
        cells in prop::collection::vec(
            (line(), of(text()), prop::sample::select(&[Captaincy::None, Captaincy::Playing, Captaincy::NotPlaying])),
            1..8,
        ),
    ) {
        let line = |((line, team, said), row): ((Line, Option<String>, Captaincy), usize)| {
            Line { row, email: None, team: team.map(|name| TeamCell { name, captaincy: Some(said), status: Some(EntryStatus::Waiting) }), ..line }
        };
        let lines: Vec<Line> = cells.into_iter().zip(2..).map(line).collect();
        let spreadsheet = read_spreadsheet(&write(rows(&lines, form(Entrants::Teams)))).unwrap();
        prop_assert_eq!(read(&spreadsheet, form(Entrants::Teams), None, None).unwrap().players, lines);
    }

    #[test]
    fn any_spreadsheet_has_a_preview_and_no_nameless_player(
        rows in prop::collection::vec(prop::collection::vec("|Name|Last|Club|Army|Ada|B o|a@x|7|Total", 0..5), 0..6),
    ) {
        let spreadsheet = Spreadsheet { rows, notes: Vec::new() };
        prop_assert_eq!(outline(&spreadsheet, Form::default(), None).columns.len(), spreadsheet.width());
        prop_assert!(read(&spreadsheet, Form::default(), None, None).iter().flat_map(|it| &it.players).all(|line| !line.name.is_empty()));
    }
}
