//! Where a player stands, in sentences for their own page.

use adjutant_domain::formats::knockout::{Bracket, Slot, Tie, round_name};
use adjutant_domain::standings::{Fate, Row, Run};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::labels::{group_place_label, place_label};
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::round::{Benched, Place, Round, RoundStatus};

/// Why they have no game in the latest round, unless they are not expected in it.
pub fn without_game(tournament: &Tournament, player: &Entry) -> Option<String> {
    let round: &Round = tournament.published().last().filter(|_| tournament.league().is_empty())?;
    let (name, format) = (tournament.round_phrase(round.number), tournament.format_of(round));
    let is_outside: bool = tournament.lineup(round.stage).is_some_and(|lineup| !lineup.has(player.id));
    Some(match round.place_of(player.id) {
        Place::Table(..) | Place::Match(..) => return None,
        _ if !player.is_entrant() => return None,
        Place::Bench(Benched::ForfeitWin) => {
            format!("You win {name} by forfeit, because your opponent is absent.")
        }
        Place::Bench(Benched::Walkover { over }) => {
            format!("You have a walkover in {name}, because {} is not playing.", tournament.roster.name(over))
        }
        Place::Bench(why) if why.is_bye() => format!("You have a bye in {name}. It counts as a win."),
        Place::Unpaired if player.details.spare => format!("The spare is not needed in {name}."),
        _ if is_outside || format.knockout().is_some() => return None,
        Place::Unpaired if !format.is_swiss() => {
            format!("You rest in {name}. Your other games are in other rounds.")
        }
        _ => format!("You have no game in {name}. If you expected one, see the organiser."),
    })
}

/// Their group, or their seed and next opponent, or that they are out. Places and seeds are told only
/// `with_places`. `None` in a first stage without groups, where the standings say it all.
pub fn in_stage(tournament: &Tournament, player: &Entry, with_places: bool) -> Option<String> {
    let stage: u32 =
        tournament.published().last().filter(|_| player.is_entrant() && !player.details.spare)?.stage;
    let place = |row: &Row| {
        let is_settled: bool = row.stage < stage
            || tournament.event.closed
            || tournament.published().last().map(Round::status) == Some(RoundStatus::Finished);
        match (with_places, is_settled) {
            (false, _) => String::new(),
            (true, true) => format!(" You finish in place {}.", place_label(row)),
            (true, false) => format!(" For now, you are in place {}.", place_label(row)),
        }
    };
    let overall: String = tournament.standings().row(player).map(place).unwrap_or_default();
    let Some(row) = tournament.stage_standings(stage).row(player) else {
        let name: String = tournament.event.settings.stage_phrase(stage);
        return tournament.lineup(stage).map(|_| format!("You are not in {name}.{overall}"));
    };
    if let Some(own) = row.group() {
        let place: String = if with_places && row.played() > 0 {
            format!(", in place {}", group_place_label(row))
        } else {
            String::new()
        };
        return Some(format!("You are in {}{place}.", group_name(own.group)));
    }
    let run: Run = row.run()?;
    let seed: String = if with_places { format!("You are seed {}. ", run.seed) } else { String::new() };
    Some(match run.fate {
        Fate::StillIn if run.last_of == 1 => "You have won the final. Well played!".to_owned(),
        Fate::StillIn | Fate::PlaysForThirdPlace if tournament.event.closed => {
            format!("The knockout was not played to its end.{overall}")
        }
        Fate::StillIn => format!("{seed}{}", next_game(tournament, player, run)?),
        Fate::PlaysForThirdPlace => "You lost in the semi-finals, and play for third place.".to_owned(),
        Fate::WonThirdPlace => "You have won the game for third place.".to_owned(),
        Fate::Out => format!("You went out in {}.{overall}", phrase(run.last_of)),
    })
}

fn next_game(tournament: &Tournament, player: &Entry, run: Run) -> Option<String> {
    let rounds: &[Round] = tournament.published_of(tournament.current_stage());
    let bracket: Bracket = tournament.bracket(rounds)?;
    let reached: usize = bracket.rounds.iter().position(|ties| 2 * ties.len() == run.last_of as usize)?;
    // The round after the one that they are playing, or else the one that they are waiting for.
    let (index, lead): (usize, &str) =
        if reached < rounds.len() { (reached + 1, "If you win, you") } else { (reached, "You") };
    let (Some(earlier), Some(ties)) = (bracket.rounds.get(index.checked_sub(1)?), bracket.rounds.get(index))
    else {
        return Some("You are in the final.".to_owned());
    };
    let own: usize = earlier.iter().position(|tie| tie.has(player.number))?;
    let round: String = phrase(2 * ties.len() as u32);
    let is_reseeded: bool = tournament.format_of(rounds.first()?).knockout()?.reseed && ties.len() > 1;
    let names = |tie: &Tie| -> Vec<&str> {
        tie.entrants().filter_map(|entry| tournament.roster.entered_as(entry)).map(Entry::name).collect()
    };
    Some(match (ties[own / 2].slots[(own + 1) % 2], &names(&earlier[own ^ 1])[..]) {
        (Slot::Taken(entry), _) => {
            format!("{lead} meet {} in {round}.", tournament.roster.entered_as(entry)?.name())
        }
        (Slot::Empty, _) => format!("{lead} have a bye in {round}."),
        (Slot::Awaited, [a, b]) if !is_reseeded => format!("{lead} meet {a} or {b} in {round}."),
        (Slot::Awaited, _) => format!("{lead} play in {round}."),
    })
}

/// "the semi-finals".
fn phrase(places: u32) -> String {
    format!("the {}", round_name(places).to_lowercase())
}
