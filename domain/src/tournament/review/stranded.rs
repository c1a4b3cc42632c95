//! Those whom a round still has as they were when it was drawn, though they have left or come back since.

use crate::ids::EntryId;
use crate::scoring::Seat;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::lineup::Lineup;
use crate::tournament::round::{Benched, Round};

#[derive(Debug)]
pub struct Stranded {
    pub dropped: EntryId,
    pub description: String,
}

impl Tournament {
    pub fn stranded(&self, round: &Round) -> Vec<Stranded> {
        let has_dropped = |id: EntryId| self.roster.get(id).is_some_and(|player| !player.is_active());
        let mut stranded: Vec<Stranded> = Vec::new();
        for met in round.matches.iter().filter(|met| !met.has_reports()) {
            for seat in Seat::BOTH.into_iter().filter(|seat| has_dropped(met.entrant(*seat))) {
                let gone: &str = self.roster.name(met.entrant(seat));
                let left: &str = self.roster.name(met.entrant(seat.other()));
                let description: String = match met.place() {
                    Some(place) => format!("{gone} has dropped, so {left} has no opponent at {place}."),
                    None => format!("{gone} has dropped, so {left} has no opponent."),
                };
                stranded.push(Stranded { dropped: met.entrant(seat), description });
            }
        }
        if round.published {
            return stranded;
        }

        for dropped in round.byes().filter(|player| has_dropped(*player)) {
            let description: String =
                format!("{} has dropped, but still has a bye.", self.roster.name(dropped));
            stranded.push(Stranded { dropped, description });
        }
        for dropped in round.lineup.iter().flat_map(Lineup::players) {
            if let Some(description) =
                self.roster.get(dropped).and_then(|player| fault_in_lineup(player, round))
                && stranded.iter().all(|earlier| earlier.dropped != dropped)
            {
                stranded.push(Stranded { dropped, description });
            }
        }
        stranded
    }
}

fn fault_in_lineup(player: &Entry, draft: &Round) -> Option<String> {
    let name: &str = player.name();
    if !player.is_active() {
        Some(format!("{name} has dropped, but is still in the stage."))
    } else if player.details.spare {
        Some(format!("{name} is now the spare, but is still in the stage."))
    } else if draft.benched(player.id) == Some(Benched::Retired) {
        Some(format!("{name} has come back, but has no game."))
    } else {
        None
    }
}
