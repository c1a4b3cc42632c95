//! Which places the roads join. They grow as one network, from a first settlement out to the edges.

use std::ops::Range;

use geo::Coord;

use super::super::ZONE_SIDE;
use super::super::edge::{BOTTOM, Edge, RIGHT};
use super::draft::Draft;
use super::plot::Cell;
use super::route::Stop;
use crate::terrain::geometry::{between, coord, point};
use crate::terrain::{Kind, Piece};

/// Between a corner and an exit, and between two exits.
const EXIT_MARGIN: f64 = 170.0;
/// A road would rather go this much further to a settlement than join another road.
const PULL_OF_A_SETTLEMENT: f64 = 110.0;

impl Draft<'_> {
    /// Returns how much of the roads lies on other pieces.
    pub(super) fn lay_roads(&mut self) -> Option<u32> {
        let mut settlements: Vec<&Piece> =
            self.map.pieces.iter().filter(|piece| piece.kind.is_settlement()).collect();
        settlements.sort_by_key(|settlement| settlement.kind);
        let has_town: bool = settlements.first().is_some_and(|largest| largest.kind.is_town());
        let mut waiting: Vec<Stop> = settlements.into_iter().map(stop_at).collect();
        let first: Stop = if waiting.is_empty() { self.crossroads()? } else { waiting.remove(0) };
        if self.is_desert() {
            return self.lay_desert_roads(first, has_town);
        }
        let (mut joined, mut trespass): (Vec<Stop>, u32) = (vec![first], 0);
        waiting.sort_by(|one, other| between(other.at, first.at).total_cmp(&between(one.at, first.at)));
        while let Some(next) = waiting.pop() {
            trespass += self.lay_road(Kind::Road, &self.ways_in(next, &joined))?;
            joined.push(next);
        }
        self.close_a_loop(&joined);
        for edge in [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right] {
            let count: u32 = edge.fewest_exits() + u32::from(self.luck.chance(0.15));
            let stretch: f64 = edge.length() / f64::from(count);
            for place in (0..count).map(f64::from) {
                let along: Range<f64> = stretch * place + EXIT_MARGIN..stretch * (place + 1.0) - EXIT_MARGIN;
                let exits: Vec<Stop> = self.exits(edge, along);
                let pairs: Vec<[Stop; 2]> =
                    exits.into_iter().flat_map(|exit| self.ways_in(exit, &joined)).collect();
                trespass += self.lay_road(Kind::Road, &pairs)?;
            }
        }
        Some(trespass)
    }

    /// So that there is more than one way across the table.
    fn close_a_loop(&mut self, settlements: &[Stop]) {
        let mut pairs: Vec<[Stop; 2]> = Vec::new();
        for (index, one) in settlements.iter().enumerate() {
            for other in &settlements[..index] {
                let joins_them =
                    |road: &Piece| [one, other].iter().all(|stop| road.outline.contains(&point(stop.at)));
                if between(one.at, other.at) > 420.0 && !self.map.pieces.iter().any(joins_them) {
                    pairs.push([*one, *other]);
                }
            }
        }
        self.lay_short_cut(&pairs);
    }

    /// One road from long edge to long edge, so that a breakthrough is possible.
    fn lay_desert_roads(&mut self, hub: Stop, is_town: bool) -> Option<u32> {
        let side: f64 = f64::from(ZONE_SIDE);
        let column: f64 = (hub.at.x / side).floor() * side;
        let straight: Range<f64> =
            (column + 60.0).max(EXIT_MARGIN)..(column + side - 60.0).min(RIGHT - EXIT_MARGIN);
        let slanting: Range<f64> =
            (hub.at.x - 600.0).max(EXIT_MARGIN)..(hub.at.x + 600.0).min(RIGHT - EXIT_MARGIN);
        let (near, far): (Edge, Edge) =
            if hub.at.y < BOTTOM / 2.0 { (Edge::Top, Edge::Bottom) } else { (Edge::Bottom, Edge::Top) };
        let mut legs: Vec<(Kind, Edge, Range<f64>)> =
            vec![(Kind::DesertRoad, near, straight), (Kind::DesertRoad, far, slanting)];
        if is_town && hub.at.x.min(RIGHT - hub.at.x) < hub.at.y.min(BOTTOM - hub.at.y) {
            let edge: Edge = if hub.at.x < RIGHT / 2.0 { Edge::Left } else { Edge::Right };
            legs.push((Kind::Road, edge, (hub.at.y - 150.0).max(0.0)..(hub.at.y + 150.0).min(BOTTOM)));
        }
        let mut trespass: u32 = 0;
        for (kind, edge, along) in legs {
            let pairs: Vec<[Stop; 2]> = self.exits(edge, along).into_iter().map(|exit| [exit, hub]).collect();
            trespass += self.lay_road(kind, &pairs)?;
        }
        Some(trespass)
    }

    /// Where the roads meet on a table with no settlement.
    fn crossroads(&mut self) -> Option<Stop> {
        for _ in 0..20 {
            let at: Coord = Coord { x: self.luck.within(500.0..1300.0), y: self.luck.within(400.0..800.0) };
            if !self.plot.at(at).taken {
                return Some(Stop { at, reach: 70.0 });
            }
        }
        None
    }

    fn exits(&mut self, edge: Edge, along: Range<f64>) -> Vec<Stop> {
        (0..3).map(|_| Stop { at: edge.at(self.luck.within(along.clone())), reach: 80.0 }).collect()
    }

    /// The few nearest places where a road from `start` could join the network.
    fn ways_in(&self, start: Stop, joined: &[Stop]) -> Vec<[Stop; 2]> {
        let mut stops: Vec<(f64, Stop)> = Vec::new();
        for stop in joined {
            stops.push((between(stop.at, start.at) - PULL_OF_A_SETTLEMENT, *stop));
        }
        for road in self.map.pieces.iter().filter(|piece| piece.kind.is_road()) {
            for at in road.outline.iter().step_by(4).copied().map(coord) {
                let cell: Cell = self.plot.at(at);
                let is_clear: bool =
                    !cell.by_water && joined.iter().all(|stop| between(stop.at, at) > stop.reach + 60.0);
                if is_clear && self.map.inset(at) > 230.0 && between(at, start.at) > start.reach {
                    stops.push((between(at, start.at), Stop { at, reach: 62.0 }));
                }
            }
        }
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        stops.into_iter().take(3).map(|(_, stop)| [start, stop]).collect()
    }
}

fn stop_at(settlement: &Piece) -> Stop {
    let at: Coord = coord(settlement.centre());
    let radius: f64 = settlement.outline.iter().map(|corner| between(coord(*corner), at)).fold(0.0, f64::max);
    Stop { at, reach: radius + 35.0 }
}
