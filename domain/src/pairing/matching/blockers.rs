//! A player's blockers are those against whom their game carries a penalty.

use std::ops::Range;

use crate::pairing::field::Player;
use crate::pairing::lineup::Lineup;

/// Something that players share, and that makes a game between them cost more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    Side,
    Half,
}

impl Grouping {
    fn group(self, lineup: &Lineup, position: usize) -> Option<usize> {
        match self {
            Self::Side => lineup.player(position).side,
            Self::Half => lineup.members[position].traits.half,
        }
    }

    /// The positions in each group, if the whole lineup is two groups of one size.
    pub(super) fn equal_groups(self, lineup: &Lineup) -> Option<[Vec<usize>; 2]> {
        let groups = members_by(lineup, |position| self.group(lineup, position));
        let halves: Vec<Vec<usize>> =
            groups.into_iter().filter(|group| !group.is_empty() && group.len() * 2 == lineup.len()).collect();
        halves.try_into().ok()
    }
}

/// For each of a list of players, the ranks of their blockers in a list of opponents, in order.
pub(super) struct Blockers(Vec<Vec<usize>>);

impl Blockers {
    /// With the whole lineup as both lists. `None` if there are too many for pruning to pay.
    pub(super) fn among_all(lineup: &Lineup) -> Option<Self> {
        find(lineup, None).map(Self)
    }

    /// Each group's blockers in the other. `None` if there are too many for pruning to pay.
    pub(super) fn across(lineup: &Lineup, grouping: Grouping, groups: &[Vec<usize>; 2]) -> Option<[Self; 2]> {
        let mut blockers: Vec<Vec<usize>> = find(lineup, Some(grouping))?;
        Some([(0, 1), (1, 0)].map(|(own, other)| {
            let mut rank: Vec<Option<usize>> = vec![None; lineup.len()];
            for (index, &position) in groups[other].iter().enumerate() {
                rank[position] = Some(index);
            }
            let ranked = |&position: &usize| -> Vec<usize> {
                std::mem::take(&mut blockers[position])
                    .into_iter()
                    .filter_map(|blocker| rank[blocker])
                    .collect()
            };
            Self(groups[own].iter().map(ranked).collect())
        }))
    }

    pub(super) fn players(&self) -> usize {
        self.0.len()
    }

    pub(super) fn total(&self, player: usize) -> usize {
        self.0[player].len()
    }

    /// The most that any player has.
    pub(super) fn most(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or_default()
    }

    pub(super) fn count(&self, player: usize, ranks: Range<usize>) -> usize {
        let before = |end: usize| -> usize { self.0[player].partition_point(|&rank| rank < end) };
        before(ranks.end).saturating_sub(before(ranks.start))
    }
}

/// Each position's blockers, but for those who only share its group of `ignored`.
fn find(lineup: &Lineup, ignored: Option<Grouping>) -> Option<Vec<Vec<usize>>> {
    let size: usize = lineup.len();
    let mut groups: Vec<Vec<usize>> = members_by(lineup, |position| lineup.player(position).club);
    for grouping in [Grouping::Side, Grouping::Half].into_iter().filter(|&grouping| Some(grouping) != ignored)
    {
        groups.extend(members_by(lineup, |position| grouping.group(lineup, position)));
    }
    // Spans stop shrinking once a quarter of the players within reach of each end are its blockers.
    let too_large: bool = groups.iter().any(|group| group.len() > (size / 4).max(8));
    // With an eighth of all pairs blocked they shrink, but seldom leave anywhere to cut.
    let blocked: usize = groups.iter().map(|group| group.len().pow(2)).sum();
    if too_large || blocked > (size.pow(2) / 8).max(1024) {
        return None;
    }

    let mut position_of: Vec<Option<usize>> = vec![None; lineup.field.players.len()];
    for (position, member) in lineup.members.iter().enumerate() {
        position_of[member.player] = Some(position);
    }
    let personal = |position: usize| -> Vec<usize> {
        let player: &Player = lineup.player(position);
        player.met.iter().chain(&player.kept_from).filter_map(|&other| position_of[other]).collect()
    };
    let mut blockers: Vec<Vec<usize>> = (0..size).map(personal).collect();
    for group in &groups {
        for &member in group {
            blockers[member].extend(group.iter().filter(|&&other| other != member));
        }
    }
    for list in &mut blockers {
        list.sort_unstable();
        list.dedup();
    }
    Some(blockers)
}

/// The positions in each group, by the group's number.
fn members_by(lineup: &Lineup, group_of: impl Fn(usize) -> Option<usize>) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for position in 0..lineup.len() {
        let Some(group) = group_of(position) else { continue };
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(position);
    }
    groups
}
