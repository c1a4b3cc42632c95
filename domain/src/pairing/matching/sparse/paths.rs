//! The state of one search for a shortest path, in the transportation problem.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The shortest ways from one sender, as far as the first receiver with room.
pub(super) struct Paths {
    pub end: usize,
    /// For each receiver, the shortest way so far, and the sender on it.
    pub distances: Vec<i128>,
    pub sender_before: Vec<Option<usize>>,
    /// For each sender but the first, the receiver from which it would take some back.
    pub receiver_before: Vec<Option<usize>>,
    pub steps: BinaryHeap<Reverse<(i128, Step)>>,
    /// The shortest way so far to a receiver with room. No longer one matters.
    limit: i128,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Receive {
        is_full: bool,
        receiver: usize,
    },
    /// From here on, a receiver who is not on the sender's shortlist could be the nearest.
    LookFurther {
        sender: usize,
        head_start: i128,
    },
}

impl Paths {
    pub(super) fn new(size: usize) -> Self {
        Self {
            end: 0,
            distances: vec![i128::MAX; size],
            sender_before: vec![None; size],
            receiver_before: vec![None; size],
            steps: BinaryHeap::new(),
            limit: i128::MAX,
        }
    }

    #[inline]
    pub(super) fn offer(&mut self, sender: usize, receiver: usize, distance: i128, is_full: bool) {
        if distance >= self.limit || distance >= self.distances[receiver] {
            return;
        }
        (self.distances[receiver], self.sender_before[receiver]) = (distance, Some(sender));
        self.steps.push(Reverse((distance, Step::Receive { is_full, receiver })));
        if !is_full {
            self.limit = distance;
        }
    }

    pub(super) fn next_step(&mut self) -> Option<(i128, Step)> {
        let is_current = |Reverse((distance, step)): &Reverse<(i128, Step)>| match step {
            Step::Receive { receiver, .. } => *distance == self.distances[*receiver],
            Step::LookFurther { .. } => true,
        };
        // Otherwise those that a shorter way has replaced could come to the square of the field.
        if self.steps.len() > 8 * self.distances.len() {
            self.steps.retain(is_current);
        }
        std::iter::from_fn(|| self.steps.pop()).find(is_current).map(|Reverse(step)| step)
    }
}
