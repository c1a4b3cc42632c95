//! Choosing the bye and the games: the rules, applied in their order.

use std::cmp::Reverse;

use super::bye::{Candidate, Priority, candidates};
use super::field::Field;
use super::lineup::{Lineup, Pair};
use super::look_ahead::{self, LookAhead, Outlook};
use super::request::unordered;
use super::{ByeReason, Origin, matching};

/// In a field up to this size, equal priority for the bye goes to whoever leaves the best games. In a
/// larger one, where each try is dearer and one player matters less, the shuffle settles it.
const LARGEST_FIELD_TO_COMPARE_BYES: usize = 128;

/// A draw of the players who are not pinned, as indices in the field.
#[derive(Default)]
pub(super) struct Choice {
    pub games: Vec<((usize, usize), Origin)>,
    pub bye: Option<(usize, ByeReason)>,
    pub exact: bool,
}

/// A candidate for the bye, and what would follow.
struct Trial<'a> {
    candidate: Candidate,
    lineup: Lineup<'a>,
    /// The cheapest games, with no thought for later rounds.
    pairs: Vec<Pair>,
    rematches: u32,
    outlook: Outlook,
}

impl Trial<'_> {
    /// Rules 2 to 4. The least is the best.
    fn merit(&self) -> (u32, bool, Reverse<usize>, Priority) {
        (self.rematches, self.candidate.is_second_bye(), Reverse(self.outlook.depth), self.candidate.priority)
    }
}

pub(super) fn choose(field: &Field) -> Choice {
    let matters: bool = look_ahead::matters(field);
    let mut look_ahead: Option<LookAhead> = matters.then(|| LookAhead::new(field)).flatten();
    let candidates: Vec<Candidate> = candidates(field);
    let trials: Vec<Trial> = best_trials(field, &candidates, &mut look_ahead);

    if let Some(look_ahead) = &mut look_ahead {
        look_ahead.begin_phase();
    }
    let draws = trials.iter().map(|trial| match &mut look_ahead {
        Some(look_ahead) => (trial, look_ahead.cheapest(&trial.lineup, &trial.pairs, &trial.outlook)),
        None => (trial, trial.pairs.clone()),
    });
    let Some((winner, pairs)) = draws.min_by_key(|(trial, pairs)| trial.lineup.total_cost(pairs)) else {
        return Choice::default();
    };

    let origin = |(a, b): Pair| -> Origin {
        let anyway: bool = !matters || winner.pairs.iter().any(|&(x, y)| unordered(x, y) == unordered(a, b));
        if anyway { Origin::Drawn } else { Origin::LookAhead }
    };
    Choice {
        games: pairs.iter().map(|&pair| (winner.lineup.in_field(pair), origin(pair))).collect(),
        bye: winner.candidate.player.map(|player| (player, winner.candidate.reason(&candidates))),
        exact: look_ahead.map_or(!matters, |look_ahead| look_ahead.is_exact()),
    }
}

/// The candidates who are best, and level, by rules 2 to 4.
fn best_trials<'a>(
    field: &'a Field,
    candidates: &[Candidate],
    look_ahead: &mut Option<LookAhead>,
) -> Vec<Trial<'a>> {
    let mut best: Vec<Trial> = Vec::new();
    for &candidate in candidates {
        let leader: Option<&Trial> = best.first();
        let level: bool = field.players.len() <= LARGEST_FIELD_TO_COMPARE_BYES
            && leader.is_some_and(|leader| leader.candidate.priority == candidate.priority);
        if !level && leader.is_some_and(|leader| is_unbeatable(leader, look_ahead.as_ref())) {
            break;
        }

        let lineup: Lineup = Lineup::new(field, candidate.player);
        let pairs: Vec<Pair> = matching::cheapest(&lineup);
        let rematches: u32 = lineup.total_cost(&pairs).rematches;
        let faults: (u32, bool) = (rematches, candidate.is_second_bye());
        let depth_needed: usize = match leader.map(Trial::merit) {
            Some((rematches, second_bye, ..)) if (rematches, second_bye) < faults => continue,
            Some((rematches, second_bye, Reverse(depth), _)) if (rematches, second_bye) == faults => {
                depth + usize::from(!level)
            }
            _ => 0,
        };
        let outlook: Option<Outlook> = match look_ahead {
            Some(look_ahead) => look_ahead.outlook(&lineup, rematches, depth_needed),
            None => (depth_needed == 0).then(Outlook::default),
        };
        let Some(outlook) = outlook else { continue };

        let trial: Trial = Trial { candidate, lineup, pairs, rematches, outlook };
        best.retain(|rival| rival.merit() == trial.merit());
        best.push(trial);
    }
    best
}

/// Whether no candidate with a lower priority can do better by rules 2 and 3.
fn is_unbeatable(leader: &Trial, look_ahead: Option<&LookAhead>) -> bool {
    let deepest = |look_ahead: &LookAhead| -> bool {
        !leader.candidate.is_second_bye() && leader.outlook.depth >= look_ahead.ceiling()
    };
    leader.rematches == 0 && look_ahead.is_none_or(deepest)
}
