//! Whom the forms that edit a round can name.

use std::collections::{HashMap, HashSet};

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::GameKind;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::round::{Benched, Round};

use crate::web::forms::Choice;

/// The players whom an edit of a round can name, each with where they are now.
pub struct PlayerChoices {
    pub everyone: Vec<Choice>,
    pub free: Vec<Choice>,
}

impl PlayerChoices {
    pub fn new(tournament: &Tournament, round: &Round) -> Self {
        let seated = round.matches.iter().flat_map(|met| met.entrants().map(|entrant| (entrant, met)));
        let tables: HashMap<EntryId, &Match> = seated.collect();
        let eligible: HashSet<EntryId> = tournament.eligible_for(round);
        let bench: HashMap<EntryId, Benched> = round.bench.iter().copied().collect();
        let is_swiss: bool = tournament.format_of(round).is_swiss();
        let mut choices = Self { everyone: Vec::new(), free: Vec::new() };
        for player in tournament.roster.entrants_by_name() {
            let place = match (tables.get(&player.id), bench.get(&player.id)) {
                (Some(met), _) => met.place().unwrap_or_default(),
                (_, Some(why)) => why.label().to_lowercase(),
                _ => player.badge().unwrap_or(if is_swiss { "unpaired" } else { "no game" }).to_owned(),
            };
            choices.everyone.push(Choice::player(&tournament.roster, player, &place));
            if eligible.contains(&player.id) && !tables.contains_key(&player.id) {
                choices.free.push(Choice::player(&tournament.roster, player, &place));
            }
        }
        choices
    }

    /// What can become of a match when one of its entrants has not come.
    pub fn remedies(&self, tournament: &Tournament, round: &Round) -> Vec<Choice> {
        let has_rule: bool = tournament.event.settings.scoring.forfeit.is_some();
        let forfeit: &str =
            if has_rule { "Forfeit: the opponent wins" } else { "Forfeit: the opponent wins, as by a bye" };
        let (mut remedies, mut free): (Vec<Choice>, Vec<&Choice>) =
            (vec![Choice::new("forfeit", forfeit)], self.free.iter().collect());
        let kind: GameKind = GameKind::of(tournament.format_of(round));
        if kind == GameKind::Knockout {
            free.retain(|one| round.byes().all(|holder| holder.to_string() != one.value));
        }
        if kind.has_table() {
            remedies.extend(
                free.into_iter().map(|one| Choice::new(&one.value, format!("Bring in {}", one.label))),
            );
        }
        if kind == GameKind::Usual {
            remedies.push(Choice::new("wait", "Leave the opponent free, to pair with someone else"));
        }
        remedies
    }
}
