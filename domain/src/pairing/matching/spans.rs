//! The games that a best draw might still contain, as spans from an earlier rank to a later one.
//!
//! If another game reaches into a span, the two can swap partners and shorten. In a best draw every
//! such swap is spoiled by a blocker of one of the span's ends. So a span is no longer than its ends
//! have blockers within reach.

use super::blockers::Blockers;

pub(super) struct Spans<'a> {
    /// The blockers of the players at the spans' starts, and of those at their ends.
    starts: &'a Blockers,
    ends: &'a Blockers,
    /// The length of a span that needs no blocker: 1 within one list, and 0 between two.
    free_length: usize,
    spans: Vec<(usize, usize)>,
}

/// How far the games that could swap with a span extend.
pub(super) struct Reach {
    /// The earliest rank that anyone after this one can meet.
    earliest: Vec<usize>,
    /// One past the latest rank that anyone before this one can meet.
    beyond_latest: Vec<usize>,
}

impl<'a> Spans<'a> {
    pub(super) fn new(starts: &'a Blockers, ends: &'a Blockers, free_length: usize) -> Self {
        let size: usize = starts.players();
        let most_at_end: usize = ends.most();
        let longest: usize = starts.most() + most_at_end + free_length;
        let reach: Reach = Reach {
            earliest: (0..size).map(|rank| rank.saturating_sub(longest)).collect(),
            beyond_latest: (0..size).map(|rank| rank + longest).collect(),
        };
        let all = (0..size).flat_map(|start| {
            let last: usize = (start + starts.total(start) + most_at_end + free_length).min(size - 1);
            (start + 1..=last).map(move |end| (start, end))
        });
        let none: Self = Self { starts, ends, free_length, spans: Vec::new() };
        Self { spans: all.filter(|&span| none.survives(span, &reach)).collect(), ..none }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// Drops the spans that have too few blockers within `reach`.
    pub(super) fn prune(&mut self, reach: &Reach) {
        let mut spans: Vec<(usize, usize)> = std::mem::take(&mut self.spans);
        spans.retain(|&span| self.survives(span, reach));
        self.spans = spans;
    }

    fn survives(&self, (start, end): (usize, usize), reach: &Reach) -> bool {
        let needed: usize = end - start - self.free_length;
        needed <= self.starts.total(start) + self.ends.total(end)
            && needed
                <= self.starts.count(start, reach.earliest[start]..end)
                    + self.ends.count(end, start + 1..reach.beyond_latest[end])
    }

    pub(super) fn reach(&self) -> Reach {
        let size: usize = self.starts.players();
        let mut earliest: Vec<usize> = (1..=size).collect();
        let mut beyond_latest: Vec<usize> = (0..size).collect();
        for &(start, end) in &self.spans {
            earliest[end - 1] = earliest[end - 1].min(start);
            beyond_latest[start + 1] = beyond_latest[start + 1].max(end + 1);
        }
        for rank in 1..size {
            beyond_latest[rank] = beyond_latest[rank].max(beyond_latest[rank - 1]);
            earliest[size - 1 - rank] = earliest[size - 1 - rank].min(earliest[size - rank]);
        }
        Reach { earliest, beyond_latest }
    }

    /// For the cut before each rank, the fewer of the distinct starts and the distinct ends among the
    /// spans that cross it. It is 2 or more exactly when two spans with no player in common cross.
    pub(super) fn crossings(&self) -> Vec<usize> {
        let size: usize = self.starts.players();
        let mut from_start: Vec<(usize, usize)> = (0..size).map(|rank| (rank, rank)).collect();
        let mut to_end: Vec<(usize, usize)> = from_start.clone();
        for &(start, end) in &self.spans {
            from_start[start].1 = from_start[start].1.max(end);
            to_end[end].0 = to_end[end].0.min(start);
        }
        coverage(&from_start).zip(coverage(&to_end)).map(|(starts, ends)| starts.min(ends)).collect()
    }
}

/// How many of `spans`, one for each rank, cross the cut before each rank.
fn coverage(spans: &[(usize, usize)]) -> impl Iterator<Item = usize> + use<> {
    let mut changes: Vec<isize> = vec![0; spans.len() + 1];
    for &(start, end) in spans {
        changes[start + 1] += 1;
        changes[end + 1] -= 1;
    }
    changes.into_iter().scan(0, |open: &mut usize, change| {
        *open = open.saturating_add_signed(change);
        Some(*open)
    })
}
