//! Entering teams, joining them, and taking people out again.

use adjutant_domain::commands::teams::Rearrangement;

use super::support::*;

fn open_for(cap: u32) -> Event {
    let mut event = Event::swiss_teams("", 2, "seats");
    event
        .set(|settings| (settings.registration.open, settings.registration.cap) = (true, Some(cap)))
        .unwrap();
    event
}

fn sign_up_team(event: &mut Event, name: &str, captain: &str, captain_plays: bool) -> Result<Entry> {
    let captain = with_email(captain, &format!("{captain}@example.org"));
    event.run(|change| change.sign_up_team(TeamSignUp { name: text(name), captain, captain_plays }))
}

fn sign_up_for(event: &mut Event, team: &str, name: &str) -> Result<Entry> {
    let (team, details) = (event.id(team), with_email(name, &format!("{name}@example.org")));
    event.run(|change| change.sign_up_for(team, details))
}

fn join(event: &mut Event, team: &str, name: &str) -> Result<()> {
    let (team, player) = (event.id(team), event.id(name));
    event.run(|change| change.join_team(team, player))
}

fn everything(event: &Event) -> String {
    format!("{:?} {:?}", event.tournament().roster.all(), event.whole.history)
}

#[test]
fn a_captain_signs_up_a_team_and_others_join_until_it_is_full() {
    let mut event = open_for(4);
    sign_up_team(&mut event, "a", "A", false).unwrap();
    assert_eq!(
        sign_up_team(&mut event, " A ", "X", true).refused(Conflict, "already a team").field,
        text("team")
    );
    assert_eq!(sign_up_team(&mut event, " ", "X", true).unwrap_err().field, text("team"));
    for name in ["B", "C", "D", "E"] {
        sign_up_for(&mut event, "a", name).unwrap();
    }
    sign_up_for(&mut event, "a", "F").refused(Conflict, "a is full");
    assert_eq!(event.tournament().first_choice(event.id("a")), event.all_ids("BC"));
    assert_eq!(event.tournament().roster.captain(event.id("a")), Some(event.player("A")));
}

#[test]
fn the_cap_and_the_waiting_list_count_teams() {
    let mut event = open_for(1);
    sign_up_team(&mut event, "a", "A", true).unwrap();
    sign_up_team(&mut event, "x", "X", true).unwrap();
    sign_up_for(&mut event, "x", "Y").unwrap();
    assert_eq!(event.effects.mail, [(event.id("Y"), Mail::News(News::Waiting))]);
    assert_eq!(event.sign_up(named("L")).unwrap().details.status, Active);
    event.set_status("L", Waiting).refused(Invalid, "Only teams wait");
    sign_up_for(&mut event, "a", "C").unwrap();
    event.leave("A").unwrap();
    assert_eq!(event.player("x").details.status, Waiting);
    event.leave("a").unwrap();
    assert_eq!(event.effects.mail, event.ids::<2>("XY").map(|id| (id, Mail::News(News::HasPlace))));
    sign_up_for(&mut event, "a", "B").refused(Conflict, "has left the event");
    let team = event.id("a");
    assert_eq!(event.run(|change| change.rejoin(team)), Ok(Waiting));
}

#[test]
fn a_lone_player_joins_one_team_and_only_before_play() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    event.add(named("L")).unwrap();
    event.add(named("M")).unwrap();
    assert_has(event.desk_warnings(), "In no team, and so not drawn: L and M.");
    join(&mut event, "a", "L").unwrap();
    let revision = event.revision();
    join(&mut event, "a", "L").unwrap();
    assert_eq!((event.members("a").as_str(), event.revision()), ("ABL", revision));
    join(&mut event, "x", "L").refused(Conflict, "L is already in a");
    join(&mut event, "x", "a").refused(Invalid, "not one player");
    join(&mut event, "A", "M").refused(NotFound, "no team");
    event.draw(1);
    join(&mut event, "x", "M").refused(Forbidden, "Play has begun");
}

#[test]
fn someone_whom_staff_have_dropped_cannot_come_back_by_a_teams_link() {
    let mut event = Event::swiss_teams("AB", 2, "seats");
    event.add(with_status("L", Dropped)).unwrap();
    join(&mut event, "a", "L").refused(Conflict, "See the organiser");
}

#[test]
fn a_player_is_in_one_team_once_and_stays_in_it_after_playing() {
    let mut event = Event::one_match("ABR XY", 2, "seats");
    event.set_players("x", "XYR").refused(Conflict, "can be in only one team");
    event.set_players("x", "XYX").refused(Invalid, "named twice");
    event.set_players("a", "AR").refused(Conflict, "stays in it");
    event.edit_team("a", |team| team.players.push(EntryId(999))).refused(Invalid, "no player 999");
    event.set_players("a", "AB").unwrap();
    event.set_players("x", "XYR").unwrap();
    assert_eq!(event.members("x"), "XYR");
}

#[test]
fn a_captain_arranges_only_their_own_players_and_not_from_a_stale_form() {
    let mut event = Event::swiss_teams("ABC XY", 2, "seats");
    let arrange = |event: &mut Event, by: &str, letters: &str, seen: i64| {
        let (by, players) = (event.id(by), event.all_ids(letters));
        event.run(|change| change.arrange_team(by, players, Some(by), Some(seen)))
    };
    let seen = event.player("a").version;
    arrange(&mut event, "B", "BA", seen).refused(Forbidden, "Only a team’s captain");
    arrange(&mut event, "A", "ABX", seen).refused(Forbidden, "only your own players");
    arrange(&mut event, "A", "CBA", seen).unwrap();
    arrange(&mut event, "A", "CBA", seen).unwrap();
    arrange(&mut event, "A", "AB", seen).refused(Stale, "This team has changed");
    assert_eq!(event.members("a"), "CBA");
}

#[test]
fn check_in_counts_teams() {
    let mut event = Event::swiss_teams("AB XY PQ", 2, "seats");
    event.set(|settings| settings.check_in = true).unwrap();
    event
        .player("A")
        .clone()
        .check_in(&event.tournament().event)
        .refused(Conflict, "cannot check yourself in");
    for team in ["a", "x"] {
        event.edit_team(team, |details| details.checked_in = true).unwrap();
    }
    event.draft(1).refused(Conflict, "Not checked in: p.");
    event.run(|change| change.settle_absentees(false)).unwrap();
    event.draw(1);
    assert_eq!(event.players_totals(), "A0 B0 X0 Y0");
}

#[test]
fn an_event_can_forbid_a_faction_twice_in_a_team() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    for name in ["A", "B", "X"] {
        event.edit(name, |details| details.armies[0].nation = text("Orks")).unwrap();
    }
    event.set_rules(|rules| rules.distinct_factions = true).refused(Conflict, "A and B would both play Orks");
    event.edit("B", |details| details.armies[0].nation = None).unwrap();
    event.set_rules(|rules| rules.distinct_factions = true).unwrap();
    event.edit("Y", |details| details.armies[0].nation = text("orks")).refused(Conflict, "X and Y");
}

#[test]
fn a_team_that_is_removed_leaves_its_players_and_one_that_has_played_stays() {
    let mut event = Event::one_match("ABR XY PQ", 2, "seats");
    event.remove("a").refused(Conflict, "cannot be removed");
    event.remove("B").refused(Conflict, "cannot be removed");
    event.remove("R").unwrap();
    event.remove("p").unwrap();
    assert_eq!(Vec::from_iter(event.tournament().roster.lone().map(Entry::name)), ["P", "Q"]);
}

#[test]
fn no_erased_name_survives_in_a_teams_name_or_the_history() {
    let mut event = Event::one_match("AB XY PQ", 2, "seats");
    event.edit("A", |details| details.name = "Zelda".to_owned()).unwrap();
    event.edit_team("a", |team| team.name = text("Zelda and Friends")).unwrap();
    event.edit_team("Zelda and Friends", |team| team.name = text("Zelda’s Own")).unwrap();
    event.edit_team("p", |team| team.name = text("Team #1")).unwrap();
    event.finish(1, 8, 2);
    event.close();
    event.erase("Zelda").unwrap();
    assert_lacks(everything(&event), "Zelda");
    assert_has(event.totals(), "Team #1 (2)2");
}

#[test]
fn the_kind_of_event_and_the_size_of_teams_change_only_before_round_1() {
    let mut event = Event::swiss_teams("ABC XYZ", 3, "seats");
    event.set_rules(|rules| rules.size = 2).unwrap();
    assert_eq!(event.members("a"), "ABC");
    event.draft(1).unwrap();
    event.set_rules(|rules| rules.size = 3).refused(Conflict, "Delete its draft first");
    event.publish(1).unwrap();
    event.set_rules(|rules| rules.size = 3).refused(Conflict, "size of the teams can no longer change");
    event.set(|settings| settings.teams = None).refused(Conflict, "singles, doubles and teams");
    event
        .set(|settings| (settings.teams, settings.doubles) = (None, true))
        .refused(Conflict, "singles, doubles");
}

#[test]
fn players_stay_when_the_event_changes_between_teams_singles_and_doubles() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    event.set_team_status("x", Waiting).unwrap();
    event.adjust("a", 1, "Early lists").unwrap();
    event.set(|settings| settings.teams = None).unwrap();
    assert_has(event.effects.losses.join(" "), "This breaks up 2 teams. The players stay in the event. All");
    assert_eq!(
        (event.statuses(), event.totals().as_str()),
        (vec![Active, Active, Waiting, Waiting], "A0 B0")
    );
    event.add_team(team("p"), "PQ").refused(Conflict, "singles event");
    event.set(|settings| settings.doubles = true).unwrap();
    assert_has(event.effects.losses.join(" "), "waiting list will be emptied");
    assert_eq!(event.tournament().roster.lone().count(), 4);
    event.draft(1).refused(Conflict, "needs two pairs");
}

#[test]
fn opening_check_in_brings_back_no_team_that_the_same_change_breaks_up() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    event.set(|settings| settings.check_in = true).unwrap();
    event.edit_team("a", |details| details.checked_in = true).unwrap();
    event.set(|settings| settings.check_in = false).unwrap();
    event.set(|settings| (settings.teams, settings.check_in) = (None, true)).unwrap();
    assert_eq!(event.tournament().roster.all().iter().map(Entry::name).collect::<String>(), "ABXY");
}

#[test]
fn a_club_that_a_team_has_only_from_an_erased_player_goes_with_them() {
    let mut event = Event::swiss_teams("AB XY", 2, "seats");
    for (team, players) in [("a", "A"), ("x", "XY")] {
        event.edit_team(team, |details| details.club = text("North")).unwrap();
        for player in players.chars() {
            event.edit(&player.to_string(), |details| details.club = text("North")).unwrap();
        }
        event.erase(&players[..1]).unwrap();
    }
    assert_eq!(["a", "x"].map(|team| event.player(team).club()), ["", "North"]);
}

#[test]
fn rearranging_a_team_loses_nobody_but_whoever_is_taken_out() {
    let [a, b, c] = [1, 2, 3].map(EntryId);
    let mut details = TeamDetails { players: vec![a, b, c], ..TeamDetails::default() };
    for (player, how, players, captain) in [
        (a, Rearrangement::MoveUp, vec![a, b, c], None),
        (c, Rearrangement::MoveUp, vec![a, c, b], None),
        (a, Rearrangement::Watch, vec![c, b], Some(a)),
        (c, Rearrangement::Watch, vec![b, a], Some(c)),
        (c, Rearrangement::Play, vec![b, a, c], Some(c)),
        (b, Rearrangement::Watch, vec![a, c], Some(b)),
        (a, Rearrangement::MakeCaptain, vec![a, c, b], Some(a)),
        (a, Rearrangement::TakeOut, vec![c, b], None),
    ] {
        details.rearrange(player, how);
        assert_eq!((&details.players, details.captain), (&players, captain), "{how:?}");
    }
}
