//! Why a match is played, where its format has an answer of its own.

use std::collections::HashMap;

use crate::formats::Format;
use crate::formats::swiss::{PairBy, Swiss};
use crate::ids::EntryId;
use crate::pairing::Origin;
use crate::tournament::Tournament;
use crate::tournament::lineup::{Lineup, group_name};
use crate::tournament::matches::Match;
use crate::tournament::round::Round;

impl Tournament {
    /// One for each match, in the round's order.
    pub(super) fn reasons(&self, round: &Round, shows_totals: bool) -> Vec<Option<String>> {
        match (self.format_of(round), self.lineup(round.stage)) {
            (Format::Swiss(Swiss { pair_by: PairBy::WinPath, .. }), _) if shows_totals => {
                self.win_paths(round)
            }
            (Format::Swiss(Swiss { pair_by: PairBy::Random, .. }), _) => {
                round.matches.iter().map(by_chance).collect()
            }
            (Format::RoundRobin(_) | Format::League(_), Some(lineup)) if lineup.has_groups() => {
                group_names(round, lineup)
            }
            (Format::Knockout(_), lineup) => {
                let shown: Option<&Lineup> = lineup.filter(|_| shows_totals);
                round.matches.iter().map(|met| self.place_in_bracket(met, shown)).collect()
            }
            _ => vec![None; round.matches.len()],
        }
    }

    /// "WWL v WLW".
    fn win_paths(&self, round: &Round) -> Vec<Option<String>> {
        let mut paths: HashMap<EntryId, String> = HashMap::new();
        for (player, row) in self.stage_standings_after(round.stage, round.number - 1).rows() {
            let (_, path) = PairBy::WinPath.measure(row);
            if !path.is_empty() {
                paths.insert(player.id, path);
            }
        }
        let both = round.matches.iter().map(Match::entrants);
        both.map(|[a, b]| Some(format!("{} v {}", paths.get(&a)?, paths.get(&b)?))).collect()
    }

    /// Without a `lineup` it gives no seeds away.
    fn place_in_bracket(&self, met: &Match, lineup: Option<&Lineup>) -> Option<String> {
        let [a, b] = met.entrants();
        if self.is_for_third_place(met.round(), a) {
            return Some("for third place".to_owned());
        }
        Some(format!("seed {} v seed {}", lineup?.seed_of(a)?, lineup?.seed_of(b)?))
    }
}

fn by_chance(met: &Match) -> Option<String> {
    (met.details().origin != Origin::ByHand).then(|| "drawn at random".to_owned())
}

fn group_names(round: &Round, lineup: &Lineup) -> Vec<Option<String>> {
    let groups: HashMap<EntryId, u32> = lineup.groups_by_player();
    round.matches.iter().map(Match::entrants).map(|[a, _]| groups.get(&a).copied().map(group_name)).collect()
}
