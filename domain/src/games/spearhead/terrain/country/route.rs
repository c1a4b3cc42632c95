//! Finding a way for one road.

use geo::{Coord, Intersects, Line, Polygon, Vector2DOps};

use super::super::CENTRE_INSET;
use super::draft::Draft;
use super::plot::Cell;
use super::shapes::{self, winding};
use crate::terrain::geometry::{Crossing, between, coord, crossings, polygon};
use crate::terrain::{Kind, Piece, Point, Supply};

const BENDS_TRIED: u32 = 9;
/// What each point of a road costs where it should not be, in millimetres of road.
const OVER_A_PIECE: f64 = 1500.0;
const BESIDE_A_ROAD: f64 = 170.0;
const BESIDE_WATER: f64 = 60.0;
const ALONG_AN_EDGE: f64 = 150.0;
const DEAREST_SHORT_CUT: f64 = 1100.0;
/// The sine of the least angle at which a road crosses water.
const SQUARE_ENOUGH: f64 = 0.78;

/// Where a road may begin or end.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub at: Coord,
    /// How far round it the road cannot help being on a piece, or beside another road or an edge.
    pub reach: f64,
}

struct Route {
    line: Vec<Point>,
    cost: f64,
    /// How many of its points are on other pieces.
    trespass: u32,
    /// How many are beside another road.
    shared: u32,
}

impl Draft<'_> {
    /// Lays the best road that it finds between any of the pairs, and returns how much of it is on other pieces.
    pub(super) fn lay_road(&mut self, kind: Kind, pairs: &[[Stop; 2]]) -> Option<u32> {
        let routes: Vec<Route> = self.routes(pairs);
        self.lay_first_possible(kind, routes)
    }

    /// Lays a road that is not needed, if one of the pairs has a short and clear way between them.
    pub(super) fn lay_short_cut(&mut self, pairs: &[[Stop; 2]]) {
        let mut routes: Vec<Route> = self.routes(pairs);
        routes.retain(|route| route.cost < DEAREST_SHORT_CUT && route.shared == 0);
        self.lay_first_possible(Kind::Road, routes);
    }

    /// The best first.
    fn routes(&mut self, pairs: &[[Stop; 2]]) -> Vec<Route> {
        let mut routes: Vec<Route> = Vec::new();
        for &[from, to] in pairs {
            for attempt in 0..BENDS_TRIED {
                let swing: f64 = between(from.at, to.at) * (0.1 + 0.025 * f64::from(attempt));
                let line: Vec<Point> =
                    winding(from.at, to.at, &[swing, swing * 0.45, swing * 0.15], self.luck);
                routes.extend(self.price(line, [from, to]));
            }
        }
        routes.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        routes
    }

    fn lay_first_possible(&mut self, kind: Kind, routes: Vec<Route>) -> Option<u32> {
        for route in routes {
            let Some(bridges) = self.bridges_for(&route.line) else { continue };
            self.put(Piece::new(kind, route.line));
            bridges.into_iter().for_each(|bridge| self.put(bridge));
            return Some(route.trespass);
        }
        None
    }

    /// `None` if it leaves the table.
    fn price(&self, line: Vec<Point>, ends: [Stop; 2]) -> Option<Route> {
        let (mut cost, mut trespass, mut shared): (f64, u32, u32) = (between(ends[0].at, ends[1].at), 0, 0);
        for corner in line.iter().copied().map(coord) {
            let (cell, inset): (Cell, f64) = (self.plot.at(corner), self.map.inset(corner));
            if inset < 0.0 {
                return None;
            }
            cost += if cell.by_water { BESIDE_WATER } else { 0.0 };
            let is_at = |end: &Stop| between(end.at, corner) <= end.reach;
            if cell.blocked && !ends.iter().any(|end| is_at(end) && self.map.inset(end.at) > 0.0) {
                trespass += 1;
            }
            if !ends.iter().any(is_at) {
                shared += u32::from(cell.by_road);
                cost += if inset < 70.0 { ALONG_AN_EDGE } else { 0.0 };
            }
        }
        cost += f64::from(trespass) * OVER_A_PIECE + f64::from(shared) * BESIDE_A_ROAD;
        Some(Route { line, cost, trespass, shared })
    }

    /// `None` if it meets water where it cannot cross. Where a stream can have no bridge, the road fords it.
    fn bridges_for(&self, line: &[Point]) -> Option<Vec<Piece>> {
        let mut bridges: Vec<Piece> = Vec::new();
        for water in self.map.pieces.iter().filter(|piece| piece.kind.is_watercourse()) {
            let places: Vec<Crossing> = crossings(line, &water.outline);
            if places.len() > 1 {
                return None;
            }
            for Crossing { at, stretches: [road, bank] } in places {
                let mut bridge: Piece = shapes::bridge(road.dy().atan2(road.dx()).to_degrees());
                bridge.shift(at);
                if sine_between(road, bank) < SQUARE_ENOUGH {
                    return None;
                }
                if self.can_stand(&bridge, water.kind, &bridges) {
                    bridges.push(bridge);
                } else if water.kind.is_river() {
                    return None;
                }
            }
        }
        Some(bridges)
    }

    fn can_stand(&self, bridge: &Piece, over: Kind, others: &[Piece]) -> bool {
        let at: Coord = bridge.exact_centre();
        let deck: Polygon = polygon(&bridge.outline);
        let is_under = |piece: &Piece| !piece.kind.is_line() && deck.intersects(&polygon(&piece.outline));
        let kept_for_river: u32 = if self.has_river() && over == Kind::Stream { 2 } else { 0 };
        self.left(Supply::Bridges) > others.len() as u32 + kept_for_river
            && self.map.inset(at) >= CENTRE_INSET + 1.0
            && self.is_in_one_zone(bridge)
            && !self.map.pieces.iter().chain(others).any(is_under)
    }
}

fn sine_between(one: Line, other: Line) -> f64 {
    one.delta().wedge_product(other.delta()).abs() / (one.delta().magnitude() * other.delta().magnitude())
}
