//! What matches come to, for teams and for their players.

use adjutant_domain::reporting::SetPoints;
use adjutant_domain::scoring::{Preset, Tiebreak};
use adjutant_domain::teams::TeamPreset;
use adjutant_domain::tournament::standings::Scope;

use super::support::*;

/// With games scored 20–0.
fn under(preset: TeamPreset, teams: &str, size: u32) -> Event {
    let rules = TeamRules { match_ups: MatchUps::Seats, ..preset.rules(size) };
    let mut event = Event::of_teams(teams, json!(rules), json!([]));
    let twenty_nil = Preset::common().iter().find(|preset| preset.id == "20-0").unwrap();
    event.set(|settings| settings.scoring = twenty_nil.applied_to(&settings.scoring)).unwrap();
    event
}

fn described(event: &Event) -> String {
    event.tournament().describe_match(event.met(1, "a")).join(" ")
}

#[test]
fn a_match_shows_what_is_needed_and_counts_once_its_last_game_is_confirmed() {
    let mut event = under(TeamPreset::GamesWorkshop, "ABCDE XVWYZ", 5);
    event.pair(1, "ax");
    assert_eq!(described(&event), "53 more points give a the match. 53 more points give x the match.");
    for name in ["A", "B", "C", "D"] {
        event.rule_on(1, name, scores(50, 50)).unwrap();
    }
    event.says(1, "E", 66, 50).unwrap();
    assert_eq!(described(&event), "13 more points give a the match. 13 more points give x the match.");
    assert_eq!((event.totals().as_str(), event.figures("a")), ("a0 x0", vec!["0".to_owned(); 2]));
    assert_has(event.players_totals(), "A10 ");
    event.says(1, "Z", 66, 50).unwrap();
    assert_eq!((event.totals().as_str(), described(&event).as_str()), ("a3 x1", "a won the match."));
    assert_eq!(event.figures("a"), ["1", "53"]);
    event.rule_on(1, "E", scores(65, 50)).unwrap();
    assert_eq!((event.totals().as_str(), described(&event).as_str()), ("a2 x2", "The match is a draw."));
}

#[test]
fn totals_are_held_between_limits_for_a_match_and_for_a_bye() {
    let mut event = under(TeamPreset::Totals, "AB XY PQ", 2);
    event.pair(1, "ax p");
    event.finish(1, 100, 0);
    assert_eq!(event.totals(), "a40 p26 x0");
    event.set_rules(|rules| rules.earns = parsed(json!({"scheme": "total", "min": 15, "max": 25}))).unwrap();
    assert_eq!(event.totals(), "a25 p25 x15");
    assert_eq!(event.figures("a"), ["40", "200"]);
}

#[test]
fn each_tiebreak_is_explained_by_what_each_round_adds() {
    let mut event = Event::swiss_teams("AB XY PQ", 2, "seats");
    let tiebreaks = json!(["sos-sum", "games-won", "game-points", "vp", "margin", "wins", "against:vp"]);
    event.set_rules(|rules| rules.tiebreaks = parsed(tiebreaks)).unwrap();
    event.pair(1, "ax p");
    event.all_win(1, "A");
    event.rule_on(1, "B", scores(5, 5)).unwrap();
    event.pair(2, "xp a");
    event.all_win(2, "XY");
    assert_eq!(event.totals(), "a4 x2 p2");
    assert_eq!(event.figures("a"), ["2", "3", "10", "25", "6", "2", "7"]);
    let standings = event.tournament().standings();
    let explained = standings.explain(event.row("a")).into_iter().map(|terms| {
        terms.iter().map(|term| format!("{}:{}", term.round, term.value)).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(
        Vec::from_iter(explained),
        ["1:2", "1:1 2:2", "1:4 2:6", "1:13 2:12", "1:6 2:0", "1:1 2:1", "1:7"]
    );
    assert_eq!(standings.title_of(&Tiebreak::Wins), "Matches won");
}

#[test]
fn a_bye_goes_to_the_first_players_whatever_their_order_is_later() {
    let mut event = Event::swiss_teams("ABR XY PQ", 2, "seats");
    event.pair(1, "xp a");
    event.set_players("a", "RAB").unwrap();
    assert_eq!(event.players_totals(), "A3 B3 R0 X0 Y0 P0 Q0");
    event.set_players("a", "RA").refused(Conflict, "B has been in a round for a");
}

#[test]
fn a_rule_for_forfeits_holds_for_a_missing_player_and_a_missing_team() {
    let mut event = under(TeamPreset::GamesWorkshop, "AB XY DE PQ", 2);
    let forfeit = json!({"winner": {"points": 17}, "loser": {"points": 2}});
    event.set(|settings| settings.scoring.forfeit = parsed(forfeit)).unwrap();
    event.pair(1, "ax dp");
    event.mark_missing(1, "Y").unwrap();
    event.rule_on(1, "A", scores(50, 50)).unwrap();
    event.repair(1, Edit::Forfeit { player: event.id("p"), drop: false }).unwrap();
    assert_eq!(event.totals(), "d3 a3 x1 p1");
    assert_eq!(
        ["d", "a", "x", "p"].map(|team| event.figures(team).join(" ")),
        ["2 34", "1 27", "0 12", "0 4"]
    );
}

#[test]
fn points_that_are_set_for_a_game_count_in_its_match() {
    let mut event = under(TeamPreset::GamesWorkshop, "AB XY", 2);
    event.pair(1, "ax");
    event.finish(1, 50, 50);
    let points = SetPoints { a: 6, b: 10, reason: "Late".to_owned() };
    event.rule_on(1, "A", Ruling::SetPoints(Some(points))).unwrap();
    assert_eq!(event.totals(), "x3 a1");
}

#[test]
fn a_penalty_counts_only_for_the_team_or_the_player_who_is_given_it() {
    let mut event = Event::one_match("AB XY", 2, "seats");
    event.all_win(1, "AB");
    event.adjust("a", -3, "Late lists").unwrap();
    event.adjust("B", -1, "Slow play").unwrap();
    assert_eq!((event.totals().as_str(), event.players_totals().as_str()), ("x0 a-1", "A3 B2 X0 Y0"));
    assert_eq!(event.figures("a"), ["0", "6"]);
    let (teams, players) = (event.tournament().standings(), event.tournament().player_standings());
    assert_eq!([teams.adjustments().len(), players.adjustments().len()], [1, 1]);
}

#[test]
fn places_go_to_teams_and_other_awards_to_either() {
    let mut event = Event::one_match("AB XY", 2, "seats");
    event.all_win(1, "A");
    event.rule_on(1, "B", scores(5, 5)).unwrap();
    event.award("x", "Best shirts").unwrap();
    event.award("Y", "Best general").unwrap();
    let awards = ["Overall winner: a", "Second: x", "Best player: A", "Best shirts: x", "Best general: Y"];
    assert_eq!(event.awards(), awards);
}

#[test]
fn a_reserve_who_never_played_has_no_final_place() {
    let mut event = Event::one_match("ABR XY", 2, "seats");
    event.all_win(1, "AY");
    assert_has(event.players_totals(), "R0");
    event.close();
    assert_eq!(event.players_totals(), "A3 Y3 B0 X0");
    let of_stage = Scope { stage: Some(1), of_players: true, after: None };
    event.tournament().standings_for(of_stage).refused(Invalid, "whole event");
}

#[test]
fn rules_that_make_no_sense_are_refused() {
    let mut event = Event::swiss_teams("", 3, "seats");
    for (rules, field) in [
        (json!({"size": 1}), "teams.size"),
        (json!({"size": 13}), "teams.size"),
        (json!({"lead": 0}), "teams.lead"),
        (json!({"size": 3, "lead": 4}), "teams.lead"),
        (json!({"earns": {"scheme": "win-draw-loss", "win": 1, "draw": 2, "loss": 0}}), "teams.earns"),
        (json!({"earns": {"scheme": "total", "min": 2, "max": 1}}), "teams.earns"),
        (json!({"earns": {"scheme": "total", "max": i32::MAX}}), "teams.earns"),
        (json!({"tiebreaks": ["vp", "vp"]}), "teams.tiebreaks"),
        (json!({"tiebreaks": ["for:nothing"]}), "teams.tiebreaks"),
        (json!({"tiebreaks": ["opponents:vp"]}), "teams.tiebreaks"),
    ] {
        assert_eq!(event.set_rules(|own| *own = parsed(rules)).unwrap_err().field, text(field));
    }
    event.set(|settings| settings.doubles = true).refused(Invalid, "for teams or for doubles");
    event
        .set(|settings| settings.scoring.tiebreaks = vec![Tiebreak::GamesWon])
        .refused(Invalid, "only for teams");
}
