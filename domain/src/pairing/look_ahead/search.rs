//! A depth-first search for rounds that share no game.

use std::collections::HashMap;

use super::graph::{Graph, Set, members, only, size};

/// Steps for one question. They are counted, not timed, so that every machine gives up alike.
const STEPS_PER_QUESTION: usize = 400_000;
/// Steps for all the questions of one phase of a draw.
const STEPS_PER_PHASE: usize = 4_000_000;

pub(super) struct Search {
    phase_steps: usize,
    question_steps: usize,
    gave_up: bool,
    /// The fewest rounds that each graph is known not to allow.
    dead_ends: HashMap<Graph, usize>,
    /// The games of the first round found, last first.
    found: Vec<(usize, usize)>,
}

/// What is left to pair.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Those still to pair in this round.
    pub open: Set,
    /// How many of their games may be rematches.
    pub rematches: u32,
    /// The whole rounds after it.
    pub rounds: usize,
}

impl Goal {
    fn after(self, a: usize, b: usize) -> Self {
        Self { open: self.open & !only(a) & !only(b), ..self }
    }

    /// Those who are sure to need an edge in this round.
    fn needing_edges(self) -> Set {
        if self.rematches == 0 { self.open } else { 0 }
    }
}

impl Search {
    pub(super) fn new() -> Self {
        Self {
            phase_steps: STEPS_PER_PHASE,
            question_steps: 0,
            gave_up: false,
            dead_ends: HashMap::new(),
            found: Vec::new(),
        }
    }

    /// Whether any answer of "no" meant only that the steps ran out.
    pub(super) fn gave_up(&self) -> bool {
        self.gave_up
    }

    pub(super) fn begin_phase(&mut self) {
        self.phase_steps = STEPS_PER_PHASE;
    }

    /// Takes `steps` from the phase's allowance, or returns false if it has run out.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.phase_steps = self.phase_steps.saturating_sub(steps);
        self.gave_up |= self.phase_steps == 0;
        self.phase_steps > 0
    }

    /// Games for `goal.open` that leave its later rounds possible.
    pub(super) fn solve(&mut self, graph: &Graph, goal: Goal) -> Option<Vec<(usize, usize)>> {
        let allowed: usize = STEPS_PER_QUESTION.min(self.phase_steps);
        self.question_steps = allowed;
        let reserve: Graph = graph.reserve(goal.needing_edges(), goal.rounds)?;
        let solved: bool = self.finish_round(&mut graph.clone(), goal, &reserve);
        self.phase_steps -= allowed - self.question_steps;
        self.gave_up |= !solved && self.question_steps == 0;
        solved.then(|| std::mem::take(&mut self.found))
    }

    fn step(&mut self, steps: usize) -> bool {
        self.question_steps = self.question_steps.saturating_sub(steps);
        self.question_steps > 0
    }

    fn finish_round(&mut self, graph: &mut Graph, goal: Goal, reserve: &Graph) -> bool {
        let Some(a) = members(goal.open).min_by_key(|&vertex| size(graph.neighbours(vertex) & goal.open))
        else {
            let solved: bool = self.whole_rounds(graph, goal.rounds);
            self.found.clear();
            return solved;
        };
        let rematches: Set = if goal.rematches > 0 { goal.open & !graph.neighbours(a) & !only(a) } else { 0 };
        let opponents = likeliest_first(graph.neighbours(a) & goal.open, reserve.neighbours(a));
        for b in opponents.chain(members(rematches)) {
            if self.play(graph, (a, b), goal, reserve) {
                self.found.push((a, b));
                return true;
            }
        }
        false
    }

    /// Whether the goal can be met with this game next. The graph is left as it was.
    fn play(&mut self, graph: &mut Graph, (a, b): (usize, usize), goal: Goal, reserve: &Graph) -> bool {
        if !self.step(1) {
            return false;
        }
        let fresh: bool = graph.has(a, b);
        let rest: Goal = Goal { rematches: goal.rematches - u32::from(!fresh), ..goal.after(a, b) };
        graph.remove(a, b);
        let solved: bool = if reserve.has(a, b) || goal.rematches > 0 {
            self.step(graph.len())
                && graph
                    .reserve(rest.needing_edges(), rest.rounds)
                    .is_some_and(|reserve| self.finish_round(graph, rest, &reserve))
        } else {
            self.finish_round(graph, rest, reserve)
        };
        if fresh {
            graph.add(a, b);
        }
        solved
    }

    fn whole_rounds(&mut self, graph: &Graph, rounds: usize) -> bool {
        // Dirac's theorem: there is a perfect matching while everyone can meet half of the field.
        if rounds == 0 || graph.least_degree() + 1 >= graph.len() / 2 + rounds {
            return true;
        }
        if self.dead_ends.get(graph).is_some_and(|&too_many| too_many <= rounds) {
            return false;
        }
        let goal: Goal = Goal { open: graph.everyone(), rematches: 0, rounds: rounds - 1 };
        let a: usize = (0..graph.len()).min_by_key(|&vertex| graph.degree(vertex)).unwrap_or_default();
        // The order of the rounds does not matter, so a game that fails in the next one fails in all.
        let mut rest: Graph = graph.clone();
        while self.step(graph.len())
            && let Some(reserve) = rest.reserve(0, rounds)
            && let Some(b) = likeliest_first(rest.neighbours(a), reserve.neighbours(a)).next()
        {
            if self.play(&mut rest, (a, b), goal, &reserve) {
                return true;
            }
            rest.remove(a, b);
        }
        if self.question_steps > 0 {
            self.dead_ends.insert(graph.clone(), rounds);
        }
        false
    }
}

fn likeliest_first(opponents: Set, reserve: Set) -> impl Iterator<Item = usize> {
    members(opponents & !reserve).chain(members(opponents & reserve))
}
