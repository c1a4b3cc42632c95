//! Which edits are worth offering for a round.

use std::collections::HashSet;

use crate::formats::Format;
use crate::ids::EntryId;
use crate::tournament::Tournament;
use crate::tournament::round::Round;

impl Tournament {
    /// The entrants who could be given a game in `round`, and have none.
    pub fn free_in(&self, round: &Round) -> HashSet<EntryId> {
        let mut free: HashSet<EntryId> = self.eligible_for(round);
        for entrant in round.matches.iter().flat_map(|met| met.entrants()) {
            free.remove(&entrant);
        }
        free
    }

    /// A league has all its games, and a knockout's follow from its bracket unless someone has been left without one.
    pub fn can_pair_in(&self, round: &Round) -> bool {
        let format: Format = self.format_of(round);
        let is_full: bool = format.knockout().is_some()
            && self.unpaired(round).is_empty()
            && (self.latecomers().is_empty() || round.byes().next().is_none());
        !format.is_league() && !is_full && self.free_in(round).len() > 1
    }

    /// Whether an entrant who is [free](Self::free_in) may take the seat of one who has not come.
    pub fn can_step_in(&self, round: &Round, entrant: EntryId) -> bool {
        !self.format_of(round).is_league() && !self.has_knockout_bye(round, entrant)
    }

    /// Whether the opponent of someone who has not come may be left free, to be paired with someone else.
    pub fn can_leave_free(&self, round: &Round) -> bool {
        matches!(self.format_of(round), Format::Swiss(_) | Format::RoundRobin(_))
    }

    pub(super) fn has_knockout_bye(&self, round: &Round, entrant: EntryId) -> bool {
        self.format_of(round).knockout().is_some() && round.byes().any(|holder| holder == entrant)
    }
}
