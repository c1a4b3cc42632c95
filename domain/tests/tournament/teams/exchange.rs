//! Captains settling who plays whom: by the exchange, or by entering the games.

use adjutant_domain::commands::rounds::Target;
use adjutant_domain::teams::Exchange;
use fastrand::Rng;

use super::support::*;

fn three() -> Event {
    Event::one_match("ABCR XYZ", 3, "captains")
}

fn five() -> Event {
    Event::one_match("ABCDE XVWYZ", 5, "captains")
}

#[test]
fn five_a_side_go_through_two_exchanges() {
    let mut event = five();
    assert_eq!(event.boards(1, "a"), "");
    event.exchange("A V BC WX X B");
    assert_eq!(event.boards(1, "a"), "AX BV");
    let first_games = event.met(1, "a").games.clone();
    event.exchange("C Y W D");
    assert_eq!(event.boards(1, "a"), "AX BV CW DY EZ");
    assert_eq!(event.met(1, "a").games[..2], first_games);
    event.choose("A", "E").refused(Conflict, "settled");
}

#[test]
fn at_every_size_resends_are_harmless_late_choices_are_stale_and_steps_go_back() {
    for size in 3..=12 {
        let mut rng = Rng::with_seed(size as u64);
        let teams = format!("{} {}", &"ABCDEFGHIJKL"[..size], &"XMNOPQRSTUVW"[..size]);
        let mut event = Event::one_match(&teams, size as u32, "captains");
        let mut earlier = Vec::new();
        while let Some(step) = event.met(1, "a").progress().step {
            let before = event.met(1, "a").clone();
            let mut moves = [("A", "a"), ("X", "x")].map(|(captain, team)| {
                let options = before.progress().options(before.seat_of(event.id(team)).unwrap());
                let seats = rng.choose_multiple(options.into_iter().map(|at| at + 1), step.count());
                (captain, MatchMove::Choose { seats })
            });
            rng.shuffle(&mut moves);
            for sent in 1..=2 {
                let (captain, chosen) = moves[sent - 1].clone();
                event.move_as_of(before.version, 1, "a", captain, chosen).unwrap();
                let revision = event.revision();
                for (captain, chosen) in moves[..sent].iter().cloned() {
                    event.move_as_of(before.version, 1, "a", captain, chosen).unwrap();
                }
                assert_eq!(event.revision(), revision);
            }
            event
                .move_as_of(before.version - 1, 1, "a", moves[0].0, moves[0].1.clone())
                .refused(Stale, "moved on");
            earlier.push(before);
        }
        assert_eq!(event.met(1, "a").games.len(), size);
        for before in earlier.into_iter().rev() {
            event.step_back(1, "a").unwrap();
            assert_eq!((&event.met(1, "a").state, &event.met(1, "a").games), (&before.state, &before.games));
        }
        event.step_back(1, "a").refused(Conflict, "no step to take back");
    }
}

#[test]
fn the_history_says_that_a_captain_chose_and_never_what() {
    let records = ["A", "B"].map(|defender| {
        let mut event = three();
        event.choose("A", defender).unwrap();
        assert_eq!(event.effects.audience, Audience::Players(event.all_ids("ax")));
        (event.record().clone(), event.met(1, "a").version)
    });
    assert_eq!(records[0], records[1]);
}

#[test]
fn only_the_captains_of_the_match_choose_and_only_staff_do_the_rest() {
    let mut event = Event::one_match("ABC XYZ PQR", 3, "captains");
    event.choose("B", "B").refused(Forbidden, "Only a team’s captain");
    event.make_move(1, "a", "P", event.choice("A")).refused(Forbidden, "your own team’s match");
    event.make_move(1, "a", STAFF, event.choice("A")).refused(Forbidden, "Only a captain chooses");
    let [player, team] = event.ids("Xa");
    for chosen in [MatchMove::Back, MatchMove::Missing { player }, MatchMove::Winner { team }] {
        event.make_move(1, "a", "A", chosen).refused(Forbidden, "staff");
    }
    event.unpublish(1).unwrap();
    event.choose("A", "A").refused(NotFound, "no such match");
}

#[test]
fn a_choice_needs_a_version_and_seats_that_fit() {
    let mut event = three();
    for seats in [vec![], vec![0], vec![4], vec![1, 2], vec![usize::MAX]] {
        event.make_move(1, "a", "A", MatchMove::Choose { seats }).refused(Invalid, "Choose one defender");
    }
    let (id, by, chosen) = (event.met(1, "a").id, Mover::Captain(event.id("A")), event.choice("A"));
    let background = event.background();
    event.run(|change| change.move_in_match(id, by, chosen, None, &background)).refused(Invalid, "version");
}

#[test]
fn a_step_back_counts_once_and_makes_a_choice_on_its_way_stale() {
    let mut event = five();
    event.exchange("A X BC");
    let seen = event.met(1, "a").version;
    event.step_back(1, "a").unwrap();
    event.move_as_of(seen, 1, "a", STAFF, MatchMove::Back).refused(Stale, "moved on");
    event.move_as_of(seen, 1, "a", "A", event.choice("BC")).refused(Stale, "moved on");
    assert!(
        event.met(1, "a").state.exchange.has_begun() && !event.met(1, "a").state.exchange.has_sealed(Seat::A)
    );
}

#[test]
fn no_step_back_or_new_games_undo_a_reported_game() {
    let mut event = five();
    event.exchange("A V BC WX X B");
    event.says(1, "A", 8, 2).unwrap();
    event.step_back(1, "a").refused(Conflict, "must stay");
    event.enter(1, STAFF, "AV BX CW DY EZ").refused(Conflict, "must stay");
    let reported = event.game(1, "A").clone();
    event.enter(1, STAFF, "AX BW CV DY EZ").unwrap();
    assert_eq!((event.game(1, "A"), &event.met(1, "a").state.exchange), (&reported, &Exchange::default()));
}

#[test]
fn a_sealed_choice_goes_when_its_squad_has_other_players_in_its_seats() {
    let is_sealed = |event: &Event| event.met(1, "a").state.exchange.has_sealed(Seat::A);
    let mut event = three();
    event.choose("A", "B").unwrap();
    event.field(1, "X", "Y", 1).unwrap();
    event.mark_missing(1, "C").unwrap();
    assert!(is_sealed(&event));
    event.field(1, "A", "B", 1).unwrap();
    assert!(!is_sealed(&event));
}

#[test]
fn games_from_one_captain_stand_once_the_other_sends_the_same() {
    let mut event = three();
    let seen = event.met(1, "a").version;
    for _ in 0..2 {
        event.enter(1, "A", "AY BZ CX").unwrap();
    }
    event.enter(1, "X", "AZ BY CX").unwrap();
    assert_eq!(event.boards(1, "a"), "");
    let agreement = MatchMove::Games { games: event.games("XC YB ZA") };
    event.move_as_of(seen, 1, "a", "A", agreement.clone()).unwrap();
    let revision = event.revision();
    event.move_as_of(seen, 1, "a", "A", agreement).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.revision()), ("AZ BY CX", revision));
    event.enter(1, "A", "AX BY CZ").unwrap();
    assert_eq!(event.boards(1, "a"), "AZ BY CX");
}

#[test]
fn a_proposal_lapses_when_a_squad_changes() {
    let mut event = three();
    event.enter(1, "A", "RX BY CZ").refused(Invalid, "R has no seat");
    event.enter(1, "A", "AX BY CZ").unwrap();
    event.field(1, "A", "R", 2).unwrap();
    event.enter(1, "X", "AX RY CZ").unwrap();
    assert_eq!(event.boards(1, "a"), "");
}

#[test]
fn two_a_side_just_enter_their_games_and_staff_can_take_those_back() {
    let mut event = Event::one_match("AB XY", 2, "captains");
    event.choose("A", "A").refused(Conflict, "Enter its games instead");
    event.enter(1, STAFF, "AY BX").unwrap();
    assert_eq!(event.boards(1, "a"), "AY BX");
    event.step_back(1, "a").unwrap();
    assert_eq!(event.boards(1, "a"), "");
    event.draft(2).refused(Conflict, "no confirmed result");
    event.run(|change| change.close(None)).refused(Conflict, "still waits");
}

#[test]
fn bad_games_are_refused() {
    let mut event = Event::one_match("ABCR XYZS PQ", 3, "captains");
    for (layout, cause) in [
        ("AX AY CZ", "A is in two games"),
        ("AB XY CZ", "both play for a"),
        ("AA BY CZ", "both play for a"),
        ("AX BY CP", "P plays for neither"),
        ("ax", "plays for neither"),
        ("AX BY", "C and Z have no game"),
        ("AX BY CZ RS", "has 3 games, and not 4"),
    ] {
        event.enter(1, STAFF, layout).refused(Invalid, cause);
        event.enter(1, "A", layout).refused(Invalid, cause);
    }
}

#[test]
fn captains_at_work_do_not_make_the_desks_repairs_stale() {
    let mut event = Event::swiss_teams("ABC XYZ DEF PQR", 3, "captains");
    event.pair(1, "ax dp");
    let seen = Target { number: 1, version: Some(event.round(1).version) };
    event.exchange("A X Y B");
    let (edit, background) = (Edit::Forfeit { player: event.id("p"), drop: false }, event.background());
    event.run(|change| change.edit_round(seen, edit, &background)).unwrap();
    assert_eq!((event.boards(1, "a").as_str(), event.totals().as_str()), ("AY BX CZ", "d2 a0 x0 p0"));
}

#[test]
fn a_repair_that_ends_an_exchange_says_so() {
    let mut event = Event::swiss_teams("ABC XYZ DEF PQR", 3, "captains");
    event.pair(1, "ax dp");
    event.exchange("A X");
    event.swap(1, "xp").unwrap();
    assert_eq!(event.effects.losses, ["What has been settled about who plays whom will be lost for a v x."]);
    assert_eq!(event.met(1, "a").state.exchange, Exchange::default());
}

#[test]
fn teams_who_meet_again_in_a_new_draw_keep_what_they_have_settled() {
    for format in ["swiss", "round-robin", "knockout"] {
        let mut event = Event::teams_in(format, "ABC XYZ", 3, "captains");
        event.draw(1);
        event.exchange("A X Y B");
        event.unpublish(1).unwrap();
        event.redraw(1).unwrap();
        assert_eq!(event.boards(1, "a"), "AY BX CZ", "{format}");
    }
}

#[test]
fn staff_who_play_are_marked_when_they_use_their_powers_on_their_own_match() {
    let mut event = three();
    event.context.plays_as = Some(event.id("B"));
    event.choose("A", "A").unwrap();
    assert!(!event.met(1, "a").state.details.edited_by_own_player);
    event.step_back(1, "a").unwrap();
    assert!(event.met(1, "a").state.details.edited_by_own_player);
}
