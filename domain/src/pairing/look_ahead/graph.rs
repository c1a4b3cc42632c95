//! The games still to be had in a field of up to 64, and quick tests of how many rounds they allow.

use std::iter::{from_fn, successors};
use std::ops::RangeInclusive;

/// A set of vertices, with one bit for each.
pub(super) type Set = u64;

pub(super) const MAX_VERTICES: usize = Set::BITS as usize;

pub(super) fn only(vertex: usize) -> Set {
    1 << vertex
}

pub(super) fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let first: usize = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// Each vertex's neighbours: those whom a player has not met.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Graph(Vec<Set>);

impl Graph {
    pub(super) fn empty(vertices: usize) -> Self {
        Self(vec![0; vertices])
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn everyone(&self) -> Set {
        Set::MAX.checked_shr((MAX_VERTICES - self.len()) as u32).unwrap_or(0)
    }

    pub(super) fn neighbours(&self, vertex: usize) -> Set {
        self.0[vertex]
    }

    pub(super) fn degree(&self, vertex: usize) -> usize {
        size(self.0[vertex])
    }

    pub(super) fn least_degree(&self) -> usize {
        self.0.iter().copied().map(size).min().unwrap_or_default()
    }

    pub(super) fn has(&self, a: usize, b: usize) -> bool {
        self.0[a] & only(b) != 0
    }

    pub(super) fn add(&mut self, a: usize, b: usize) {
        self.0[a] |= only(b);
        self.0[b] |= only(a);
    }

    pub(super) fn remove(&mut self, a: usize, b: usize) {
        self.0[a] &= !only(b);
        self.0[b] &= !only(a);
    }

    /// The edges to use last, and with care, in pairing `open` and then `rounds` whole rounds: those
    /// that could be left over, and those through a bottleneck. `None` if it is sure to be impossible.
    pub(super) fn reserve(&self, open: Set, rounds: usize) -> Option<Self> {
        let need = |vertex: usize| -> usize { rounds + size(open & only(vertex)) };
        let surplus: Option<Vec<usize>> =
            (0..self.len()).map(|vertex| self.degree(vertex).checked_sub(need(vertex))).collect();
        let mut reserve: Self = Surplus::place(self, &surplus?)?;
        let Some((edges_out, inside)) = self.bottleneck() else { return Some(reserve) };
        // Every round needs an edge out of an odd set.
        if edges_out < rounds + size(inside & open) % 2 {
            return None;
        }
        if edges_out < 3 * rounds {
            for a in members(inside) {
                members(self.0[a] & !inside).for_each(|b| reserve.add(a, b));
            }
        }
        Some(reserve)
    }

    /// An odd set with few edges out of it, and their number. The usual case is a side that has had
    /// most of its games against the other. Sets are grown greedily, so the narrowest may be missed.
    fn bottleneck(&self) -> Option<(usize, Set)> {
        // A set well under the least degree in size has edges out to spare.
        let smallest: usize = self.least_degree().saturating_sub(2).max(3);
        let sizes: RangeInclusive<usize> = smallest..=self.len().saturating_sub(smallest);
        if sizes.is_empty() {
            return None;
        }
        let grown = (0..self.len()).step_by(self.len().div_ceil(3)).flat_map(|start| self.grow(start));
        grown.filter(|&(_, inside)| size(inside) % 2 == 1 && sizes.contains(&size(inside))).min()
    }

    /// Ever larger sets, each adding whoever is most closely tied to the last, and their edges out.
    fn grow(&self, start: usize) -> impl Iterator<Item = (usize, Set)> {
        successors(Some((self.degree(start), only(start))), |&(edges_out, inside)| {
            let ties = |vertex: usize| -> usize { size(self.0[vertex] & inside) };
            let next: usize = members(self.everyone() & !inside).max_by_key(|&vertex| ties(vertex))?;
            Some((edges_out + self.degree(next) - 2 * ties(next), inside | only(next)))
        })
    }
}

/// Each vertex must leave its surplus of edges unused, and an unused edge counts at both its ends.
/// Letting the two ends be chosen apart makes that a flow problem, which is easier and still has a
/// solution whenever the true one does.
struct Surplus<'a> {
    graph: &'a Graph,
    /// How many more arcs may arrive at each vertex, and the vertices for which that is not zero.
    room: Vec<usize>,
    with_room: Set,
    arcs_from: Vec<Set>,
    arcs_to: Vec<Set>,
}

impl<'a> Surplus<'a> {
    fn place(graph: &'a Graph, surplus: &[usize]) -> Option<Graph> {
        let vertices: usize = graph.len();
        let mut flow: Self = Self {
            graph,
            room: surplus.to_vec(),
            with_room: (0..vertices).filter(|&vertex| surplus[vertex] > 0).map(only).sum(),
            arcs_from: vec![0; vertices],
            arcs_to: vec![0; vertices],
        };
        let placed: bool =
            (0..vertices).all(|vertex| (0..surplus[vertex]).all(|_| flow.add_arc(vertex, &mut 0)));
        placed.then(|| Graph(flow.arcs_from.iter().zip(&flow.arcs_to).map(|(from, to)| from | to).collect()))
    }

    /// Adds an arc out of `from`, turning others aside if need be.
    fn add_arc(&mut self, from: usize, tried: &mut Set) -> bool {
        *tried |= only(from);
        let options: Set = self.graph.neighbours(from) & !self.arcs_from[from];
        if let Some(to) = members(options & self.with_room).next() {
            self.room[to] -= 1;
            if self.room[to] == 0 {
                self.with_room &= !only(to);
            }
            self.toggle(from, to);
            return true;
        }
        for to in members(options) {
            while let Some(rival) = members(self.arcs_to[to] & !*tried).next() {
                if self.add_arc(rival, tried) {
                    self.toggle(rival, to);
                    self.toggle(from, to);
                    return true;
                }
            }
        }
        false
    }

    fn toggle(&mut self, from: usize, to: usize) {
        self.arcs_from[from] ^= only(to);
        self.arcs_to[to] ^= only(from);
    }
}
