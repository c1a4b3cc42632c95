//! The players left to pair once the pins and the bye are settled.

use std::cmp::Reverse;

use super::cost::Cost;
use super::field::{Field, Player};

/// Two positions in a [`Lineup`].
pub(super) type Pair = (usize, usize);

/// An even number of players, in falling order of the score that opponents should be close in.
pub(super) struct Lineup<'a> {
    pub field: &'a Field,
    pub bye: Option<usize>,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    /// Their index in the field.
    pub player: usize,
    pub traits: Traits,
}

/// All that a game's cost depends on, except for whom a player has met or is kept from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Traits {
    pub side: Option<usize>,
    /// 0 for a player with no side, for whom they cost nothing.
    pub same_side_games: u8,
    pub club: Option<usize>,
    /// Their half of the seeding, 0 or 1, in a seeded round.
    pub half: Option<usize>,
    pub path: usize,
    pub score: i64,
}

impl Traits {
    fn of(player: &Player) -> Self {
        let same_side_games: u8 = if player.side.is_some() { player.same_side_games } else { 0 };
        Self {
            side: player.side,
            same_side_games,
            club: player.club,
            half: None,
            path: player.path,
            score: player.total,
        }
    }

    #[inline]
    pub(super) fn cost(&self, other: &Self) -> Cost {
        let shared = |x: Option<usize>, y: Option<usize>| -> bool { x.is_some() && x == y };
        let same_side: u32 = shared(self.side, other.side).into();
        Cost {
            rematches: 0,
            same_side,
            earlier_same_side: same_side
                * (u32::from(self.same_side_games) + u32::from(other.same_side_games)),
            too_close: shared(self.club, other.club).into(),
            same_half: shared(self.half, other.half).into(),
            squared_gap: (self.score - other.score).pow(2).into(),
            other_path: (self.path != other.path).into(),
        }
    }
}

impl<'a> Lineup<'a> {
    pub(super) fn new(field: &'a Field, bye: Option<usize>) -> Self {
        let players = field.free.iter().copied().filter(|&player| Some(player) != bye);
        let mut members: Vec<Member> =
            players.map(|player| Member { player, traits: Traits::of(&field.players[player]) }).collect();
        if field.seeded {
            // The first of each half get the same score, then the second of each, and so on.
            let half_size: usize = (members.len() / 2).max(1);
            for (rank, member) in members.iter_mut().enumerate() {
                member.traits.score = -((rank % half_size) as i64);
                member.traits.half = Some(rank / half_size);
            }
            members.sort_by_key(|member| Reverse(member.traits.score));
        }
        Self { field, bye, members }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn player(&self, position: usize) -> &'a Player {
        &self.field.players[self.members[position].player]
    }

    /// The pair as indices in the field.
    pub(super) fn in_field(&self, (a, b): Pair) -> (usize, usize) {
        (self.members[a].player, self.members[b].player)
    }

    pub(super) fn cost(&self, a: usize, b: usize) -> Cost {
        let (one, other): (&Player, &Member) = (self.player(a), &self.members[b]);
        let mut cost: Cost = self.members[a].traits.cost(&other.traits);
        cost.rematches = one.met.contains(&other.player).into();
        cost.too_close |= u32::from(one.kept_from.contains(&other.player));
        cost
    }

    pub(super) fn total_cost(&self, pairs: &[Pair]) -> Cost {
        pairs.iter().map(|&(a, b)| self.cost(a, b)).sum()
    }
}
