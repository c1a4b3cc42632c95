//! Teams and their results from the rows of a file.

use adjutant_domain::commands::imports::{Effect, Placement, ResultRow, RosterRow, State, TeamCell};
use adjutant_domain::scoring::Given;

use super::support::*;

/// "Aa Ba" puts A and B in team a. Gives how many rows have changed something.
fn import_players(event: &mut Event, rows: &str) -> Result<usize> {
    let row = |(cells, row): (&str, usize)| {
        let (name, team) = cells.split_at(1);
        let known = event.tournament().roster.players().find(|player| player.name() == name);
        let details = known.map_or(named(name), |player| player.details.clone());
        let team = Some(TeamCell { name: team.to_owned(), captaincy: None, status: None });
        RosterRow { row, player: known.map(|player| player.id), details, team }
    };
    let rows = rows.split(' ').zip(2..).map(row).collect();
    let imported = event.run(|change| change.import_players(rows))?;
    Ok(imported.rows.len() - imported.count(Effect::Unchanged))
}

/// The first of each two wins, in round 1.
fn import_games(event: &mut Event, layout: &str) -> Result<usize> {
    let row = |(Pair { a, b }, row): (Pair, usize)| {
        let placement = Placement::Game { table: None, a, b, state: State::Played(Given::bare(8, 2), None) };
        ResultRow { row, round: 1, placement, staging: Default::default() }
    };
    let (rows, background) =
        (event.games(layout).into_iter().zip(2..).map(row).collect(), event.background());
    let imported = event.run(|change| change.import_results(rows, background))?;
    Ok(imported.rows.len() - imported.count(Effect::Unchanged))
}

#[test]
fn a_roster_makes_teams_and_moves_those_who_have_not_played() {
    let mut event = Event::swiss_teams("", 2, "seats");
    assert_eq!(import_players(&mut event, "Aa Xx Ba Yx"), Ok(4));
    assert_eq!(import_players(&mut event, "Aa Xx Ba Yx"), Ok(0));
    event.make(1, "ax").unwrap();
    assert_eq!(import_players(&mut event, "Bx Ya"), Ok(2));
    assert_eq!(event.boards(1, "a"), "AX YB");
    event.publish(1).unwrap();
    import_players(&mut event, "Ba").refused(Invalid, "Row 2: B has been in a round for x");
}

#[test]
fn the_players_games_make_their_teams_matches() {
    let mut event = Event::swiss_teams("ABR XY", 2, "captains");
    import_games(&mut event, "AB XY").refused(Invalid, "both play for a");
    import_games(&mut event, "AX AY").refused(Invalid, "two games");
    import_games(&mut event, "AX").refused(Invalid, "have no game");
    assert_eq!(import_games(&mut event, "AY RX"), Ok(2));
    assert_eq!(import_games(&mut event, "AY RX"), Ok(0));
    assert_eq!((event.boards(1, "a").as_str(), event.totals().as_str()), ("AY RX", "a2 x0"));
}

#[test]
fn a_row_may_name_either_team_first() {
    let mut event = Event::swiss_teams("ABC XYZ", 3, "seats");
    assert_eq!(import_games(&mut event, "AX YB ZC"), Ok(3));
    assert_eq!(event.totals(), "x2 a0");
}
