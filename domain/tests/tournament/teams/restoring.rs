//! The check that a restore makes of teams and their matches.

use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::membership::{EntryKind, Membership};
use adjutant_domain::tournament::team_match::Proposal;
use adjutant_domain::tournament::whole_event::WholeEvent;
use fastrand::Rng;
use serde_json::Value as Json;

use super::support::*;

type Fault = fn(&mut TeamMatch);

/// With two games fixed, a choice sealed, games proposed, and a team that has a bye.
fn in_mid_exchange() -> Event {
    let mut event = Event::swiss_teams("ABCDE XVWYZ MNOPQR", 5, "captains");
    event.pair(1, "ax m");
    event.exchange("A V BC WX X B C");
    event.enter(1, "X", "AX BV CW DY EZ").unwrap();
    event.all_win(1, "A");
    event
}

fn the_match(whole: &mut WholeEvent) -> &mut TeamMatch {
    let Match::Teams(teams) = &mut whole.tournament.rounds[0].matches[0] else { panic!("one game") };
    teams
}

fn check(whole: &mut WholeEvent) -> Result<()> {
    let listed: Vec<EntryId> = whole.tournament.roster.all().iter().map(|entry| entry.id).collect();
    whole.check(&listed)
}

#[test]
fn a_fault_in_a_match_is_named_by_its_place() {
    let faults: [(&str, Fault); 14] = [
        ("tables", |teams| teams.state.tables.clear()),
        ("tables", |teams| teams.state.tables.swap(0, 1)),
        ("tables", |teams| teams.state.tables[4] = u32::MAX),
        ("squads", |teams| teams.state.squads[0].clear()),
        ("squads", |teams| teams.state.squads.swap(0, 1)),
        ("squads", |teams| teams.state.squads[0][4] = teams.state.squads[0][3]),
        ("squads", |teams| teams.state.squads[0][4] = Spot::Left(EntryId(999))),
        ("boards", |teams| teams.state.boards[0].positions[0] = usize::MAX),
        ("boards", |teams| teams.state.boards[0].table = teams.state.boards[1].table),
        ("boards", |teams| teams.state.boards.clear()),
        ("boards", |teams| teams.games.clear()),
        ("exchange", |teams| teams.state.exchange = parsed(json!({"shown": [[[], []]]}))),
        ("exchange", |teams| teams.state.exchange = parsed(json!({"sealed": ["a", [5]]}))),
        ("proposal", |teams| {
            teams.state.proposal = Some(Proposal { by: Seat::A, positions: vec![[0, 0]; 5] })
        }),
    ];
    let good = in_mid_exchange().whole;
    for (field, spoil) in faults {
        let mut whole = good.clone();
        spoil(the_match(&mut whole));
        assert_eq!(check(&mut whole).unwrap_err().field, Some(format!("rounds[0].matches[0].{field}")));
    }
}

#[test]
fn a_bye_cannot_go_to_more_players_than_a_match_has() {
    let event = in_mid_exchange();
    let mut whole = event.whole.clone();
    whole.tournament.rounds[0].benched_squads[0].1.push(event.id("R"));
    check(&mut whole).refused(Invalid, "5 spots");
}

#[test]
fn a_team_has_one_captain_and_nobody_else_who_does_not_play() {
    let event = Event::swiss_teams("AB", 2, "seats");
    for (captain, plays, cause) in [(true, true, "more than one captain"), (false, false, "does not suit")] {
        let mut whole = event.whole.clone();
        for player in [event.player("A"), event.player("B")] {
            let kind = EntryKind::Member(Membership { captain, plays, ..player.membership().unwrap() });
            whole.tournament.roster.put(Entry { kind, ..player.clone() });
        }
        check(&mut whole).refused(Invalid, cause);
    }
}

/// Changes one number, or takes an item out of one list, or repeats one.
fn damage(json: &mut Json, rng: &mut Rng) {
    match json {
        Json::Number(_) => {
            *json = json!([0, 1, 2, 3, 4, 5, 6, u64::from(u32::MAX), u64::MAX][rng.usize(..9)])
        }
        Json::Array(items) if !items.is_empty() => {
            let index = rng.usize(..items.len());
            match rng.u8(..6) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => damage(&mut items[index], rng),
            }
        }
        Json::Object(members) => {
            let index = rng.usize(..members.len());
            damage(members.values_mut().nth(index).unwrap(), rng);
        }
        _ => {}
    }
}

#[test]
fn a_damaged_match_is_refused_or_can_be_played_to_its_end() {
    let mut event = in_mid_exchange();
    let (good, mut refused) = (event.whole.clone(), 0);
    for seed in 0..600 {
        event.whole = good.clone();
        let mut state = json!(the_match(&mut event.whole).state);
        damage(&mut state, &mut Rng::with_seed(seed));
        let Ok(state) = serde_json::from_value(state) else { continue };
        the_match(&mut event.whole).state = state;
        if check(&mut event.whole).is_err() {
            refused += 1;
            continue;
        }
        event.enter(1, STAFF, "AX BV CW DY EZ").unwrap();
        event.all_win(1, "BCDE");
        assert_eq!(event.row("a").points, 2, "seed {seed}");
    }
    assert!(refused > 150, "{refused}");
}
