//! Players who are alike, and what games weigh. Here a player is known by their index in the block.

use std::collections::BTreeMap;

use crate::pairing::cost::{Cost, Scale};
use crate::pairing::lineup::{Lineup, Traits};

/// The members of a smaller club can nearly always avoid one another within their classes.
const SHARE_OF_A_LARGE_CLUB: usize = 4;

pub(super) struct Classes<'a> {
    lineup: &'a Lineup<'a>,
    block: &'a [usize],
    scale: Scale,
    /// Each set of traits but for the score, which is 0 here.
    kinds: Vec<Traits>,
    classes: Vec<Class>,
    pub members: Vec<Vec<usize>>,
    pub class_of: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Class {
    kind: usize,
    score: i64,
}

impl<'a> Classes<'a> {
    pub(super) fn new(lineup: &'a Lineup<'a>, block: &'a [usize]) -> Self {
        let all: Vec<Traits> = block.iter().map(|&position| lineup.members[position].traits).collect();
        let mut club_sizes: BTreeMap<usize, usize> = BTreeMap::new();
        all.iter()
            .filter_map(|traits| traits.club)
            .for_each(|club| *club_sizes.entry(club).or_default() += 1);
        let mut alike: BTreeMap<Traits, Vec<usize>> = BTreeMap::new();
        for (player, traits) in all.iter().enumerate() {
            let club: Option<usize> =
                traits.club.filter(|club| club_sizes[club] * SHARE_OF_A_LARGE_CLUB > all.len());
            alike.entry(Traits { club, ..*traits }).or_default().push(player);
        }
        let (traits, members): (Vec<Traits>, Vec<Vec<usize>>) = alike.into_iter().unzip();
        let mut class_of: Vec<usize> = vec![0; all.len()];
        for (class, members) in members.iter().enumerate() {
            members.iter().for_each(|&player| class_of[player] = class);
        }
        let (mut kinds, mut classes): (Vec<Traits>, Vec<Class>) = (Vec::new(), Vec::new());
        for traits in &traits {
            let kind: Traits = Traits { score: 0, ..*traits };
            if kinds.last() != Some(&kind) {
                kinds.push(kind);
            }
            classes.push(Class { kind: kinds.len() - 1, score: traits.score });
        }
        let scale: Scale = Scale::new(highest(&traits).tiers(), all.len() / 2);
        Self { lineup, block, scale, kinds, classes, members, class_of }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// For each class, the least that a game between it and `class` can weigh.
    pub(super) fn weights_from(&self, class: usize) -> impl Fn(usize) -> i128 {
        let own: Class = self.classes[class];
        let to_kind = |kind: &Traits| self.weigh(self.kinds[own.kind].cost(kind));
        let (to_kinds, unit_of_gap): (Vec<i128>, i128) = (
            self.kinds.iter().map(to_kind).collect(),
            self.weigh(Cost { squared_gap: 1, ..Cost::default() }),
        );
        move |other: usize| {
            let other: Class = self.classes[other];
            to_kinds[other.kind] + i128::from(own.score.abs_diff(other.score).pow(2)) * unit_of_gap
        }
    }

    pub(super) fn weight(&self, a: usize, b: usize) -> i128 {
        self.weigh(self.lineup.cost(self.block[a], self.block[b]))
    }

    pub(super) fn differ_only_in_score(&self, one: usize, other: usize) -> bool {
        self.classes[one].kind == self.classes[other].kind
    }

    /// Weights are even, so that half of one is whole.
    fn weigh(&self, cost: Cost) -> i128 {
        2 * self.scale.weigh(cost.tiers())
    }
}

/// No game has more of any tier.
fn highest(all: &[Traits]) -> Cost {
    let scores = || all.iter().map(|traits| traits.score);
    Cost {
        rematches: 1,
        same_side: 1,
        earlier_same_side: 2 * all.iter().map(|traits| u32::from(traits.same_side_games)).max().unwrap_or(0),
        too_close: 1,
        same_half: all.iter().any(|traits| traits.half.is_some()).into(),
        squared_gap: (scores().max().unwrap_or(0) - scores().min().unwrap_or(0)).pow(2).into(),
        other_path: all.iter().any(|traits| traits.path > 0).into(),
    }
}

/// The least `count` of many, in order, with no need to keep them all.
pub(super) fn least(all: impl Iterator<Item = (i128, usize)>, count: usize) -> Vec<(i128, usize)> {
    let (mut kept, mut limit): (Vec<(i128, usize)>, i128) = (Vec::new(), i128::MAX);
    for item in all {
        if item.0 < limit {
            kept.push(item);
        }
        if kept.len() > 4 * count {
            limit = kept.select_nth_unstable(count).1.0;
            kept.truncate(count);
        }
    }
    kept.sort_unstable();
    kept.truncate(count);
    kept
}
