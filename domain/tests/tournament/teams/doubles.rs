//! A pair is one entrant, and plays one game.

use super::support::*;

fn doubles() -> Event {
    let mut event = Event::new("generic", |settings| settings.doubles = true);
    for partners in ["AB", "XY"] {
        event.add_team(TeamDetails::default(), partners).unwrap();
    }
    event
}

fn say(event: &mut Event, name: &str, said: Said<'_>) -> Result<bool> {
    let pair = event.tournament().roster.seated_as(event.id(name));
    let game = event.round(1).games().next().unwrap().id;
    Ok(event.report(game, pair, said, ANY)?.reports.confirmed.is_some())
}

#[test]
fn a_pair_goes_by_its_partners_and_by_any_title() {
    let mut event = doubles();
    event.edit("B", |details| details.name = "Bo".to_owned()).unwrap();
    event.edit_team("A & Bo", |pair| pair.name = text("Allies")).unwrap();
    event.leave("X").unwrap();
    assert_eq!(event.totals(), "Allies (A & Bo)0 Y0");
    assert_has(event.desk_warnings(), "Short of players: Y (1 of 2).");
    event.edit_team("X", |_| {}).refused(NotFound, "no team");
    event.add_team(team("allies"), "PQ").refused(Conflict, "already a pair called Allies");
}

#[test]
fn a_pair_has_two_players_who_both_play() {
    let mut event = doubles();
    event.recruit("A & B", "C").refused(Conflict, "A pair has two players");
    let (players, captain) = (event.all_ids("A"), Some(event.id("B")));
    event
        .edit_team("A & B", |pair| (pair.players, pair.captain) = (players, captain))
        .refused(Invalid, "Both");
}

#[test]
fn one_signs_up_and_the_other_joins() {
    let mut event = doubles();
    event.set(|settings| settings.registration.open = true).unwrap();
    let first = TeamSignUp { name: None, captain: named("P"), captain_plays: true };
    let pair = event.run(|change| change.sign_up_team(first)).unwrap().team().unwrap();
    event.run(|change| change.sign_up_for(pair, named("Q"))).unwrap();
    event.run(|change| change.sign_up_for(pair, named("R"))).refused(Conflict, "full");
    assert_eq!(event.tournament().roster.led_by(event.id("Q")).map(Entry::name), Some("P & Q"));
}

#[test]
fn either_partner_reports_or_agrees_but_cannot_confirm_the_other() {
    let mut event = doubles();
    event.draw(1);
    assert_eq!(event.round(1).games().count(), 1);
    assert_eq!(say(&mut event, "A", Said::Scores(&Report::bare(8, 2))), Ok(false));
    say(&mut event, "B", Said::Agreement).refused(Conflict, "no report to agree with");
    assert_eq!(say(&mut event, "B", Said::Scores(&Report::bare(8, 2))), Ok(false));
    assert_eq!(event.tournament().current_games_of(event.id("Y")).len(), 1);
    assert_eq!(say(&mut event, "Y", Said::Agreement), Ok(true));
    event.adjust("A", -1, "Late").refused(Invalid, "no place in the standings");
}

#[test]
fn each_partner_has_half_the_army_size_unless_the_organiser_says_otherwise() {
    let mut event = doubles();
    event.set(|settings| settings.army_size = Some(2000)).unwrap();
    assert_eq!(event.settings().list_size(), Some(1000));
    event.set(|settings| settings.partner_army_size = Some(750)).unwrap();
    assert_eq!(event.settings().list_size(), Some(750));
    event.set(|settings| settings.doubles = false).unwrap();
    assert_eq!(event.settings().list_size(), Some(2000));
}

#[test]
fn both_armies_show_wherever_the_pair_does() {
    let mut event = doubles();
    event.edit("B", |details| details.armies[0].nation = text("Orks")).unwrap();
    let names = ["A & B", "X & Y"].map(|pair| event.tournament().army_names(event.player(pair)));
    assert_eq!(names, ["? & Orks", ""]);
}

#[test]
fn a_partner_who_has_played_is_dropped_and_not_removed_and_can_be_replaced() {
    let mut event = doubles();
    event.draw(1);
    event.leave("B").refused(Conflict, "You have a game");
    event.finish(1, 5, 5);
    event.remove("B").refused(Conflict, "cannot be removed");
    event.leave("B").unwrap();
    event.recruit("A & B", "C").unwrap();
    assert_eq!(event.totals(), "A & C5 X & Y5");
}

#[test]
fn no_erased_or_removed_name_survives_in_a_pairs_name() {
    let mut event = doubles();
    event.edit("A", |details| details.name = "Zelda".to_owned()).unwrap();
    event.edit_team("Zelda & B", |pair| pair.name = text("Zelda’s Own")).unwrap();
    event.remove("X").unwrap();
    event.draw(1);
    event.erase("Zelda").unwrap();
    assert_eq!(event.totals(), "Player 2 & B0 Y0");
    assert_lacks(format!("{:?} {:?}", event.tournament().roster.all(), event.whole.history), "Zelda");
}

#[test]
fn a_partner_who_is_replaced_has_no_more_part_in_the_pair() {
    let mut event = doubles();
    event.leave("B").unwrap();
    event.recruit("A", "E").unwrap();
    event.draw(1);
    assert!(!event.tournament().has_played(event.id("B")));
    event.set_status("X", Dropped).unwrap();
    assert!(event.tournament().current_games_of(event.id("X")).is_empty());
    event.recruit("X & Y", "Z").unwrap();
    assert_eq!(event.tournament().roster.affiliation(event.player("Y")), "Y & Z");
}

#[test]
fn a_pair_goes_with_its_last_partner_and_gives_up_its_place() {
    let mut event = doubles();
    event.set(|settings| settings.registration.cap = Some(2)).unwrap();
    event.add_team(TeamDetails { status: Waiting, ..TeamDetails::default() }, "PQ").unwrap();
    event.leave("X").unwrap();
    assert!(event.player("P & Q").is_waiting());
    event.leave("Y").unwrap();
    assert_eq!(event.totals(), "A & B0 P & Q0");
}

#[test]
fn there_is_no_cap_on_a_side() {
    doubles().set(|settings| settings.registration.side_cap = Some(1)).refused(Invalid, "has no side");
}
