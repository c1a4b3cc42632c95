//! Bonuses, penalties, soft scores and awards. Only those who took part win anything.

use adjutant_domain::commands::prizes::SoftScores;
use adjutant_domain::tournament::soft_score::SoftScore;

use crate::support::*;

fn two_sides() -> Event {
    let mut event = Event::spearhead(&["german", "british", "soviet", "german", "italian"]);
    event.play(1, "AB CD E");
    event.play(2, "AC BE D");
    event
}

fn judged(event: &Event, name: &str, painting: Option<f64>, sportsmanship: Option<f64>) -> SoftScores {
    let [painting, sportsmanship] = [painting, sportsmanship].map(|score| score.map(SoftScore));
    SoftScores { player: event.id(name), version: Some(1), painting, sportsmanship }
}

#[test]
fn a_penalty_needs_a_reason_counts_from_its_round_and_can_be_taken_back() {
    let mut event = two_sides();
    event.adjust("A", -7, " ").refused(Invalid, "reason is missing");
    event.adjust("A", -7, "Late list").unwrap();
    assert_eq!(event.totals(), "B10 C10 A9 D8 E8");
    assert_eq!(event.tournament().totals_before(event.round(2))[&event.id("A")], 8);
    let id = event.tournament().adjustments[0].0;
    event.run(|change| change.cancel_adjustment(id)).unwrap();
    assert_eq!(event.row("A").points, 16);
    event.run(|change| change.cancel_adjustment(id)).refused(NotFound, "already been taken back");
}

#[test]
fn a_penalty_counts_whatever_happens_to_its_round() {
    let mut event = Event::of("ABCD");
    event.play(1, "AB CD");
    event.pair(2, "AC BD");
    event.adjust("A", -7, "Late").unwrap();
    event.delete(2, false).unwrap();
    assert_eq!(event.totals(), "C8 B2 D2 A1");
    let is_stale = |event: &Event, round| event.tournament().review(event.round(round), true).stale;
    event.draw(2);
    assert_eq!((is_stale(&event, 2), event.totals().as_str()), (false, "C8 B2 D2 A1"));

    for round in [2, 1] {
        event.delete(round, true).unwrap();
    }
    assert_eq!(event.totals(), "B0 C0 D0 A-7");
    event.draw(1);
    assert!(!is_stale(&event, 1));
}

#[test]
fn adjustments_and_awards_have_their_limits() {
    let mut event = Event::of("A");
    event.add(Details { spare: true, ..named("S") }).unwrap();
    event.adjust("S", 1, "Helpful").refused(Invalid, "no place in the standings");
    (0..30).for_each(|_| event.adjust("A", 1, "Again").unwrap());
    event.adjust("A", 1, "Again").refused(Invalid, "30 adjustments");
    (0..100).for_each(|_| event.award("A", "Spoon").unwrap());
    event.award("A", "Spoon").refused(Invalid, "100 awards");
}

#[test]
fn awards_follow_the_standings_and_soft_scores_touch_neither_them_nor_the_draw() {
    let mut event = two_sides();
    let (totals, draft) = (event.totals(), event.draft(3));
    let scores = [("E", Some(90.0), None), ("B", None, Some(5.0)), ("D", Some(7.5), Some(5.0))]
        .map(|(name, painting, sportsmanship)| judged(&event, name, painting, sportsmanship));
    event.run(|change| change.set_soft_scores(scores.into())).unwrap();
    event.award("E", "Wooden Spoon").unwrap();
    assert_eq!((event.totals(), event.redraw(3)), (totals, draft));
    assert_eq!(
        event.awards(),
        [
            "Overall winner: A",
            "Second: B and C",
            "Best Allied player: B and C",
            "Best Axis player: A",
            "Best painted army: E",
            "Most sporting player: B and D",
            "Wooden Spoon: E"
        ]
    );
}

#[test]
fn the_organisers_own_award_can_be_removed() {
    let mut event = Event::of("A");
    event.award("A", "Spoon").unwrap();
    let id = event.tournament().awards()[0].id.unwrap();
    event.run(|change| change.remove_award(id)).unwrap();
    assert!(event.awards().is_empty());
    event.run(|change| change.remove_award(id)).refused(NotFound, "already been removed");
}

#[test]
fn soft_scores_are_stale_only_for_a_player_whom_they_would_change() {
    let mut event = Event::of("AB");
    event.edit("B", |details| details.paid = true).unwrap();
    let mut send = |a, b| {
        let scores = vec![judged(&event, "A", a, None), judged(&event, "B", b, None)];
        event.run(|change| change.set_soft_scores(scores))
    };
    send(Some(7.0), Some(8.0)).refused(Stale, "The entry of B has changed");
    send(Some(f64::NAN), None).refused(Invalid, "out of range");
    send(Some(7.0), None).unwrap();
    assert_eq!(event.awards(), ["Best painted army: A"]);
}

#[test]
fn only_those_who_took_part_get_places_byes_and_awards() {
    let mut event = Event::of("AB");
    for (name, status) in [("W", Waiting), ("X", Withdrawn), ("Y", Dropped)] {
        event.add(Details { painting: Some(SoftScore(10.0)), ..with_status(name, status) }).unwrap();
    }
    event.edit("B", |details| details.painting = Some(SoftScore(7.5))).unwrap();
    event.play(1, "AB");
    assert_eq!(event.totals(), "A8 B2");
    assert_eq!(event.awards(), ["Overall winner: A", "Second: B", "Best painted army: B"]);
    for name in ["W", "X"] {
        let player = event.id(name);
        let credit = parsed(json!({"edit": "credit", "player": player, "points": 3}));
        event.repair(1, credit).refused(Invalid, "has no place");
        event.repair(1, Edit::Bye { player }).refused(Invalid, "has no place");
        event.arrange(Arrangement::Bye { round: 2, player }).refused(Invalid, "has no place");
        event.adjust(name, 3, "Early").refused(Invalid, "has no place");
        event.award(name, "Spoon").refused(Invalid, "did not take part");
    }
}

#[test]
fn a_latecomer_or_a_no_show_who_never_played_takes_no_place_or_award() {
    let mut event = Event::of("ABCD");
    event.pair(1, "AB CD");
    event.repair(1, Edit::Forfeit { player: event.id("D"), drop: true }).unwrap();
    event.finish(1, 8, 2);
    event.add(Details { painting: Some(SoftScore(9.0)), ..named("E") }).unwrap();
    event.adjust("E", 9, "Far to come").unwrap();
    assert_eq!(event.totals(), "E9 A8 C6 B2");
    assert_eq!(event.awards(), ["Overall winner: A", "Second: C", "Third: B"]);
    event.close();
    assert_eq!(event.totals(), "A8 C6 B2");
}

#[test]
fn results_are_tallied_by_side_and_nation() {
    let event = two_sides();
    let statistics = event.tournament().statistics(&event.whole.set_ups);
    let tallies = [&statistics.sides[1], &statistics.nations[1]];
    let figures = tallies.map(|tally| (tally.name.as_str(), tally.wins, tally.losses, tally.points));
    assert_eq!(figures, [("Axis", 2, 2, 20), ("German", 2, 1, 18)]);
}

#[test]
fn with_one_prize_each_an_award_passes_down_while_there_is_someone_to_take_it() {
    let mut event = Event::of("ABCDEF");
    let games = [(9, 1), (8, 2), (7, 3)];
    event.pair(1, "AF BE CD");
    for (name, (a, b)) in ["A", "B", "C"].into_iter().zip(games) {
        event.rule_on(1, name, scores(a, b)).unwrap();
    }
    for (name, painting, sportsmanship) in [("A", 9.0, Some(9.0)), ("B", 8.0, None), ("E", 7.0, Some(5.0))] {
        let judged = (Some(SoftScore(painting)), sportsmanship.map(SoftScore));
        event.edit(name, |details| (details.painting, details.sportsmanship) = judged).unwrap();
    }
    assert_eq!(event.awards()[3..], ["Best painted army: A", "Most sporting player: A"]);
    event.set(|settings| settings.one_prize_each = true).unwrap();
    assert_eq!(event.awards()[3..], ["Best painted army: E", "Most sporting player: A"]);
    assert_eq!(event.tournament().awards()[3].passed_from, [event.id("A")]);
}
