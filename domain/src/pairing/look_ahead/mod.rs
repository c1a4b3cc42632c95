//! Keeping later rounds free of rematches and second byes.
//!
//! A later round is a perfect matching in the graph of games not yet played. In an odd field the bye
//! is one more vertex, joined to those who have not had it. A draw's *depth* is how many later rounds
//! can follow it.

mod cheapest;
mod graph;
mod search;

use graph::{Graph, MAX_VERTICES, Set, only};
use search::{Goal, Search};

use super::field::Field;
use super::lineup::{Lineup, Pair};

pub(super) struct LookAhead {
    /// The games still to be had once the pinned ones are played.
    graph: Graph,
    bye_vertex: usize,
    later_rounds: usize,
    /// The greatest depth of any draw with no rematch and no second bye.
    ceiling: usize,
    search: Search,
}

/// A depth, and a draw that reaches it.
#[derive(Default)]
pub(super) struct Outlook {
    pub depth: usize,
    /// As indices in the field; empty at depth 0, which any draw reaches.
    witness: Vec<(usize, usize)>,
}

/// Whether some draws of this field could have more depth than others.
///
/// By Dirac's theorem a round can be paired while everyone can still meet half of the others, so
/// this is false unless the event has about half as many rounds as players.
pub(super) fn matters(field: &Field) -> bool {
    let players: usize = field.players.len();
    let most_met: usize = field.players.iter().map(|player| player.met.len()).max().unwrap_or_default();
    // Out of reach in the last round: oneself, past opponents, and whoever has the bye.
    let out_of_reach: usize = (1 + most_met + players % 2).saturating_add(field.later_rounds);
    field.later_rounds > 0 && !field.free.is_empty() && players.saturating_sub(out_of_reach) < players / 2
}

impl LookAhead {
    /// `None` if the field is too large to search, which takes more than 30 rounds to matter.
    pub(super) fn new(field: &Field) -> Option<Self> {
        let players: usize = field.players.len();
        if players > MAX_VERTICES {
            return None;
        }
        let mut look_ahead: Self = Self {
            graph: unplayed(field),
            bye_vertex: players,
            later_rounds: field.later_rounds,
            ceiling: 0,
            search: Search::new(),
        };
        let pinned: Set = field.pinned.iter().map(|&(a, b)| only(a) | only(b)).sum();
        let graph: Graph = look_ahead.graph.clone();
        let anyone: Goal = Goal { open: graph.everyone() & !pinned, rematches: 0, rounds: 0 };
        // With no pins this round is like any other, and the search is quicker for knowing so.
        let goal = |rounds: usize| -> Goal {
            if pinned == 0 {
                Goal { open: 0, rounds: rounds + 1, ..anyone }
            } else {
                Goal { rounds, ..anyone }
            }
        };
        look_ahead.ceiling =
            look_ahead.deepest(&graph, 1..=field.later_rounds, goal).map_or(0, |best| best.depth);
        look_ahead.search.begin_phase();
        Some(look_ahead)
    }

    pub(super) fn ceiling(&self) -> usize {
        self.ceiling
    }

    pub(super) fn is_exact(&self) -> bool {
        !self.search.gave_up()
    }

    /// The greatest depth of the lineup's draws that have so many `rematches`, if it is `at_least`.
    pub(super) fn outlook(&mut self, lineup: &Lineup, rematches: u32, at_least: usize) -> Option<Outlook> {
        let first_bye: bool = lineup.bye.is_none_or(|player| self.graph.has(player, self.bye_vertex));
        let most: usize = if rematches == 0 && first_bye { self.ceiling } else { self.later_rounds };
        let open: Set = lineup.members.iter().map(|member| only(member.player)).sum();
        let graph: Graph = self.after_bye(lineup);
        self.deepest(&graph, at_least.max(1)..=most, |rounds| Goal { open, rematches, rounds })
            .or_else(|| (at_least == 0).then(Outlook::default))
    }

    /// The cheapest of the lineup's draws that reach the outlook's depth, given the cheapest of all.
    pub(super) fn cheapest(
        &mut self,
        lineup: &Lineup,
        unconstrained: &[Pair],
        outlook: &Outlook,
    ) -> Vec<Pair> {
        if outlook.depth == 0 {
            return unconstrained.to_vec();
        }
        let graph: Graph = self.after_bye(lineup);
        cheapest::find(&mut self.search, &graph, lineup, unconstrained, outlook)
    }

    /// Gives the search a fresh allowance of steps.
    pub(super) fn begin_phase(&mut self) {
        self.search.begin_phase();
    }

    /// Tries the depths in rising order, so that there is an answer whenever the steps run out.
    fn deepest(
        &mut self,
        graph: &Graph,
        depths: std::ops::RangeInclusive<usize>,
        goal: impl Fn(usize) -> Goal,
    ) -> Option<Outlook> {
        depths
            .map_while(|depth| Some(Outlook { depth, witness: self.search.solve(graph, goal(depth))? }))
            .last()
    }

    fn after_bye(&self, lineup: &Lineup) -> Graph {
        let mut graph: Graph = self.graph.clone();
        if let Some(player) = lineup.bye {
            graph.remove(player, self.bye_vertex);
        }
        graph
    }
}

fn unplayed(field: &Field) -> Graph {
    let players: usize = field.players.len();
    let mut graph: Graph = Graph::empty(players.next_multiple_of(2));
    for (a, player) in field.players.iter().enumerate() {
        for b in (0..a).filter(|b| !player.met.contains(b)) {
            graph.add(a, b);
        }
        if players % 2 == 1 && player.byes == 0 && !player.spare {
            graph.add(a, players);
        }
    }
    for &(a, b) in &field.pinned {
        graph.remove(a, b);
    }
    graph
}
