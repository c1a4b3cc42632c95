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
    score: i64,
    /// Their half of the seeding, 0 or 1, in a seeded round.
    pub half: Option<usize>,
}

impl<'a> Lineup<'a> {
    pub(super) fn new(field: &'a Field, bye: Option<usize>) -> Self {
        let players = field.free.iter().copied().filter(|&player| Some(player) != bye);
        let mut members: Vec<Member> =
            players.map(|player| Member { player, score: field.players[player].total, half: None }).collect();
        if field.seeded {
            // The first of each half get the same score, then the second of each, and so on.
            let half_size: usize = (members.len() / 2).max(1);
            for (rank, member) in members.iter_mut().enumerate() {
                member.score = -((rank % half_size) as i64);
                member.half = Some(rank / half_size);
            }
            members.sort_by_key(|member| Reverse(member.score));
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
        let (one, other): (&Player, &Player) = (self.player(a), self.player(b));
        let (a, b): (&Member, &Member) = (&self.members[a], &self.members[b]);
        let shared = |x: Option<usize>, y: Option<usize>| -> bool { x.is_some() && x == y };
        let same_side: u32 = shared(one.side, other.side).into();
        Cost {
            rematches: one.met.contains(&b.player).into(),
            same_side,
            earlier_same_side: same_side
                * (u32::from(one.same_side_games) + u32::from(other.same_side_games)),
            too_close: (shared(one.club, other.club) || one.kept_from.contains(&b.player)).into(),
            same_half: shared(a.half, b.half).into(),
            squared_gap: (a.score - b.score).pow(2).into(),
            other_path: (one.path != other.path).into(),
        }
    }

    pub(super) fn total_cost(&self, pairs: &[Pair]) -> Cost {
        pairs.iter().map(|&(a, b)| self.cost(a, b)).sum()
    }
}
