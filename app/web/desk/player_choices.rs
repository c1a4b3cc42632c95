//! Whom the forms that edit a round can name.

use std::collections::{HashMap, HashSet};

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::round::{Benched, Round};

use crate::web::forms::Choice;

/// The players whom an edit of a round can name, each with where they are now.
pub struct PlayerChoices {
    pub everyone: Vec<Choice>,
    pub free: Vec<Choice>,
    /// Those of the free who may take an absentee's seat.
    substitutes: Vec<Choice>,
}

impl PlayerChoices {
    pub fn new(tournament: &Tournament, round: &Round) -> Self {
        let seated = round.matches.iter().flat_map(|met| met.entrants().map(|entrant| (entrant, met)));
        let tables: HashMap<EntryId, &Match> = seated.collect();
        let free: HashSet<EntryId> = tournament.free_in(round);
        let bench: HashMap<EntryId, Benched> = round.bench.iter().copied().collect();
        let is_swiss: bool = tournament.format_of(round).is_swiss();
        let mut choices = Self { everyone: Vec::new(), free: Vec::new(), substitutes: Vec::new() };
        for player in tournament.roster.entrants_by_name() {
            let place = match (tables.get(&player.id), bench.get(&player.id)) {
                (Some(met), _) => met.place().unwrap_or_default(),
                (_, Some(why)) => why.label().to_lowercase(),
                _ => player.badge().unwrap_or(if is_swiss { "unpaired" } else { "no game" }).to_owned(),
            };
            choices.everyone.push(Choice::player(&tournament.roster, player, &place));
            if free.contains(&player.id) {
                choices.free.push(Choice::player(&tournament.roster, player, &place));
                if tournament.can_step_in(round, player.id) {
                    choices.substitutes.push(Choice::player(&tournament.roster, player, &place));
                }
            }
        }
        choices
    }

    /// What can become of a match when one of its entrants has not come.
    pub fn remedies(&self, tournament: &Tournament, round: &Round) -> Vec<Choice> {
        let has_rule: bool = tournament.event.settings.scoring.forfeit.is_some();
        let forfeit: &str =
            if has_rule { "Forfeit: the opponent wins" } else { "Forfeit: the opponent wins, as by a bye" };
        let mut remedies: Vec<Choice> = vec![Choice::new("forfeit", forfeit)];
        for one in &self.substitutes {
            remedies.push(Choice::new(&one.value, format!("Bring in {}", one.label)));
        }
        if tournament.can_leave_free(round) {
            remedies.push(Choice::new("wait", "Leave the opponent free, to pair with someone else"));
        }
        remedies
    }
}
