//! A match's games are at neighbouring tables.

use super::support::*;

fn four_teams() -> Event {
    Event::swiss_teams("ABC XYZ DEF PQR", 3, "seats")
}

fn tables(event: &Event, team: &str) -> Vec<u32> {
    event.met(1, team).state.tables.clone()
}

fn all_tables(event: &Event) -> Vec<Vec<u32>> {
    event.round(1).team_matches().map(|teams| teams.state.tables.clone()).collect()
}

#[test]
fn each_match_takes_the_next_open_tables() {
    let mut event = four_teams();
    event.draft(1).unwrap();
    assert_eq!(all_tables(&event), [[1, 2, 3], [4, 5, 6]]);
    for number in [1, 3] {
        event.set_table(number, Table { closed: true, ..Table::default() }).unwrap();
    }
    assert_has(event.warnings(1), "closed");
    event.redraw(1).unwrap();
    assert_eq!(all_tables(&event), [[2, 4, 5], [6, 7, 8]]);
    assert_lacks(event.warnings(1), "closed");
}

#[test]
fn a_hall_that_is_too_small_is_numbered_on_with_a_warning() {
    for count in [1, 2, 5] {
        let mut event = four_teams();
        event.set(|settings| settings.pairing.tables = Some(count)).unwrap();
        event.draft(1).unwrap();
        assert_eq!(all_tables(&event), [[1, 2, 3], [4, 5, 6]]);
        assert_has(event.desk_warnings(), "table");
    }
}

#[test]
fn a_players_fixed_table_brings_their_match_and_their_own_game() {
    for (match_ups, table) in [("seats", 4), ("random", 41), ("captains", 6)] {
        let mut event = Event::swiss_teams("ABC XYZ DEF PQR", 3, match_ups);
        event.edit("B", |details| details.fixed_table = Some(table)).unwrap();
        event.pair(1, "ax dp");
        if match_ups == "captains" {
            event.exchange("A X Y B");
        }
        assert_eq!((event.game(1, "B").table, event.warnings(1).as_str()), (table, ""));
    }
}

#[test]
fn a_match_that_is_moved_changes_places_with_the_one_that_is_there() {
    let mut event = four_teams();
    event.pair(1, "ax dp");
    event.all_win(1, "B");
    let (game, first) = (event.met(1, "a").id, tables(&event, "a"));
    event.repair(1, Edit::Move { game, table: tables(&event, "d")[1] }).unwrap();
    assert_eq!(tables(&event, "d"), first);
    event.repair(1, Edit::Move { game, table: 20 }).unwrap();
    event.repair(1, Edit::Move { game, table: 21 }).unwrap();
    assert_eq!((tables(&event, "a"), event.game(1, "B").table), (vec![21, 22, 23], 22));
    assert_eq!(event.game(1, "B").winner(), Some(Seat::A));
    event.repair(1, Edit::Move { game, table: 4095 }).refused(Invalid, "4096");
}

#[test]
fn one_game_can_be_moved_alone() {
    let mut event = four_teams();
    event.pair(1, "ax dp");
    let [own, other] = ["A", "E"].map(|name| event.game(1, name).clone());
    event.repair(1, Edit::Move { game: own.id, table: other.table }).unwrap();
    assert_eq!([event.game(1, "A").table, event.game(1, "E").table], [other.table, own.table]);
    assert_eq!([event.boards(1, "a"), event.boards(1, "d")], ["AX BY CZ", "DP EQ FR"]);
}

#[test]
fn a_match_that_is_pinned_or_arranged_far_down_the_hall_is_drawn_there() {
    let mut event = four_teams();
    let [a, b] = event.ids("ax");
    event.arrange(Arrangement::Game { round: 1, a, b, table: Some(61) }).unwrap();
    event.draft(1).unwrap();
    assert_eq!(tables(&event, "a"), [61, 62, 63]);
    let game = event.met(1, "d").id;
    event.repair(1, Edit::Move { game, table: 91 }).unwrap();
    event.repair(1, Edit::Pin { game, pinned: true }).unwrap();
    event.redraw(1).unwrap();
    assert_eq!(all_tables(&event), [[61, 62, 63], [91, 92, 93]]);
}

#[test]
fn a_match_that_is_added_takes_tables_that_are_free() {
    let mut event = four_teams();
    event.pair(1, "ax");
    event.repair(1, Edit::Move { game: event.met(1, "a").id, table: 2 }).unwrap();
    let [a, b] = event.ids("dp");
    event.repair(1, Edit::Pair { a, b }).unwrap();
    assert_eq!(all_tables(&event), [[2, 3, 4], [7, 8, 9]]);
}
