//! Choosing the bye and the games.

use super::bye::candidates;
use super::field::Field;
use super::lineup::Lineup;
use super::{ByeReason, Origin, matching};

pub(super) struct Choice {
    pub games: Vec<((usize, usize), Origin)>,
    pub bye: Option<(usize, ByeReason)>,
    pub exact: bool,
}

pub(super) fn choose(field: &Field) -> Choice {
    let candidates = candidates(field);
    let mut best: Option<((u32, bool), Choice)> = None;
    for candidate in &candidates {
        let lineup = Lineup::new(field, candidate.player);
        let pairs = matching::cheapest(&lineup);
        let faults = (lineup.total_cost(&pairs).rematches, candidate.is_second_bye());
        if best.as_ref().is_none_or(|(least, _)| faults < *least) {
            let games = pairs.iter().map(|&pair| (lineup.in_field(pair), Origin::Drawn)).collect();
            let bye = candidate.player.map(|player| (player, candidate.reason(&candidates)));
            best = Some((faults, Choice { games, bye, exact: field.later_rounds == 0 }));
        }
        if faults.0 == 0 {
            break;
        }
    }
    best.map_or(Choice { games: Vec::new(), bye: None, exact: true }, |(_, choice)| choice)
}
