//! Round robins: who meets whom, the groups, and who goes on from them.

use std::collections::BTreeMap;

use crate::support::*;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefg";

fn groups(players: usize, groups: u32) -> Event {
    Event::staged(
        &LETTERS[..players],
        json!([{"format": "round-robin", "groups": groups}, {"format": "knockout", "size": 2 * groups}]),
    )
}

fn play_stage(event: &mut Event) {
    for round in 1..=event.tournament().stages()[0].last_round {
        event.play_to_form(round);
    }
}

#[test]
fn everyone_meets_exactly_as_often_as_stated_in_the_fewest_rounds() {
    let fields = (2..=32).map(|players| (players, 1, 1)).chain((2..=13).map(|players| (players, 1, 2)));
    for (players, groups, meetings) in fields.chain([(7, 2, 1), (11, 3, 2), (16, 4, 1), (33, 2, 1)]) {
        let stages = json!([{"format": "league", "groups": groups, "meetings": meetings}]);
        let mut event = Event::staged(&LETTERS[..players], stages);
        event.draw(1);
        let mut met: BTreeMap<(EntryId, EntryId), Vec<EntryId>> = BTreeMap::new();
        for game in event.tournament().rounds.iter().flat_map(Round::games) {
            met.entry((game.a.min(game.b), game.a.max(game.b))).or_default().push(game.a);
        }
        for group in event.tournament().lineup(1).unwrap().groups() {
            for (a, b) in
                group.iter().flat_map(|a| group.iter().map(move |b| (*a, *b))).filter(|(a, b)| a < b)
            {
                let mut in_seat_a = met.remove(&(a, b)).unwrap();
                assert_eq!(in_seat_a.len(), meetings, "{players} players");
                in_seat_a.dedup();
                assert_eq!(in_seat_a.len(), meetings, "a return game has the other seats");
            }
        }
        assert_eq!(met, BTreeMap::new(), "nobody meets outside their group");
        let rounds = (players.div_ceil(groups).next_multiple_of(2) - 1) * meetings;
        assert_eq!(event.tournament().rounds.len(), rounds, "{players} players");
    }
}

#[test]
fn in_an_odd_group_each_rests_once_and_scores_nothing_for_it() {
    let mut event = groups(5, 1);
    play_stage(&mut event);
    let rests = (1..=5).flat_map(|round| event.tournament().resting(event.round(round)));
    let mut names: Vec<&str> = rests.map(Entry::name).collect();
    names.sort_unstable();
    assert_eq!((names.concat().as_str(), event.totals().as_str()), ("ABCDE", "A12 B9 C6 D3 E0"));
    assert_eq!((event.row("A").played(), event.warnings(1).as_str()), (4, ""));
}

#[test]
fn groups_are_dealt_in_a_snake_with_club_mates_spread_out() {
    let mut event = groups(9, 3);
    event.draft(1).unwrap();
    assert_eq!(event.lineup(1), "AFG BEH CDI");
    for name in ["A", "F"] {
        event.edit(name, |details| details.club = text("North")).unwrap();
    }
    event.redraw(1).unwrap();
    assert_eq!(event.lineup(1), "AEG BFH CDI");
}

#[test]
fn the_organiser_moves_people_until_the_draft_is_published() {
    let mut event = groups(6, 2);
    event.draft(1).unwrap();
    event.swap(1, "EF").unwrap();
    event.repair(1, Edit::Regroup { player: event.id("D"), group: 2 }).unwrap();
    assert_eq!(event.lineup(1), "AF BCDE");
    event.repair(1, Edit::Regroup { player: event.id("F"), group: 2 }).refused(Invalid, "from 2 to 32");
    event.publish(1).unwrap();
    event.repair(1, Edit::Regroup { player: event.id("D"), group: 1 }).refused(Conflict, "only in the draft");
    event.swap(1, "AB").refused(Conflict, "different groups");
}

#[test]
fn a_group_past_the_limit_is_refused() {
    groups(33, 1).draft(1).refused(Invalid, "from 2 to 32 players, and one group would have 33");
}

#[test]
fn the_games_left_to_someone_who_drops_are_forfeits() {
    let mut event = groups(4, 1);
    event.play_to_form(1);
    event.leave("A").unwrap();
    event.play_to_form(2);
    event.play_to_form(3);
    assert_eq!(event.totals(), "B9 A3 C3 D3");
    assert_eq!((event.row("A").played(), event.round(3).games().count()), (3, 1));
}

#[test]
fn head_to_head_is_the_first_tiebreak_unless_it_is_turned_off() {
    for (head_to_head, places) in [(true, "BADC"), (false, "ABDC")] {
        let mut event =
            Event::staged("ABCD", json!([{"format": "round-robin", "head_to_head": head_to_head}]));
        event.set(|settings| settings.scoring.tiebreaks = parsed(json!(["vp"]))).unwrap();
        for (round, layout, a, b) in [(1, "AC BD", 9, 0), (2, "BA DC", 1, 0), (3, "AD CB", 9, 0)] {
            event.pair(round, layout);
            event.finish(round, a, b);
        }
        event.rule_on(3, "C", scores(1, 0)).unwrap();
        event.rule_on(2, "D", scores(5, 0)).unwrap();
        assert_eq!(event.places(), places);
    }
}

#[test]
fn across_groups_the_order_is_by_place_and_then_points_per_game() {
    let mut event = groups(7, 2);
    play_stage(&mut event);
    assert_eq!(event.lineup(1), "ADE BCFG");
    event.adjust("A", 1, "Painting").unwrap();
    assert_eq!(event.totals(), "A7 B9 C6 D3 F3 E0 G0");
}

#[test]
fn group_winners_are_seeded_first_and_group_mates_meet_as_late_as_they_can() {
    for count in [2, 3, 4, 6, 8] {
        let mut event = groups(3 * count, count as u32);
        play_stage(&mut event);
        event.draw(4);
        let (tournament, winners) = (event.tournament(), &LETTERS[..count]);
        assert!(event.lineup(2)[..count].chars().all(|seed| winners.contains(seed)), "{}", event.lineup(2));
        let bracket = tournament.bracket(tournament.rounds_of(2)).unwrap();
        for half in bracket.rounds[0].chunks(bracket.rounds[0].len() / 2) {
            let players =
                half.iter().flat_map(|tie| tie.entrants()).map(|entry| tournament.roster.entered_as(entry));
            let mut groups: Vec<_> =
                players.map(|one| tournament.lineup(1).unwrap().group_of(one.unwrap().id)).collect();
            let all = groups.len();
            groups.sort_unstable();
            groups.dedup();
            assert_eq!(groups.len(), all, "{count} groups: {}", event.lineup(2));
        }
    }
}

#[test]
fn a_round_made_by_hand_changes_the_order_but_not_who_meets() {
    let mut event = groups(4, 1);
    event.play(1, "AB CD");
    event.make(2, "AB CD").refused(Conflict, "already have a game");
    let mut rest = [2, 3].map(|round| event.play_to_form(round));
    rest.sort();
    assert_eq!(rest, ["AC BD", "AD BC"]);
}

#[test]
fn a_latecomer_adds_rounds_until_they_are_removed_and_is_too_late_once_the_groups_are_over() {
    let mut event = groups(4, 1);
    event.play_to_form(1);
    let late = event.add(named("Y")).unwrap();
    assert_has(event.effects.news.join(" "), "That adds 2 rounds");
    event.run(|change| change.remove_player(late, &[])).unwrap();
    for round in [2, 3] {
        event.play_to_form(round);
    }
    event.add(named("Z")).unwrap();
    assert_eq!(event.draw(4), "AB");
}
