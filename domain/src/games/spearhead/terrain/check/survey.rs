//! A map measured once, for all the rules to read.

use std::fmt;
use std::ops::Deref;

use geo::{
    Area, BooleanOps, BoundingRect, Contains, Coord, Distance, Euclidean, Geometry, Intersects, Length,
    MultiLineString, MultiPolygon, Rect,
};

use super::super::ZONE_SIDE;
use super::Battlefields;
use crate::terrain::geometry::{coord, line, polygon};
use crate::terrain::{Kind, Piece, TableMap};

/// Half the width of a road. Two things that are no further apart are joined.
pub(super) const TOUCHING: f64 = 10.0;
const ZONE_AREA: f64 = (ZONE_SIDE * ZONE_SIDE) as f64;
/// Smaller than any area or length on a map of whole millimetres, and larger than any error of arithmetic.
pub(super) const TRACE: f64 = 0.1;

pub(super) struct Survey<'a> {
    pub rules: Battlefields,
    pub map: &'a TableMap,
    pub pieces: Vec<Sited<'a>>,
}

pub(super) struct Sited<'a> {
    piece: &'a Piece,
    pub shape: Geometry,
    bounds: Rect,
    /// By zone, the area or length of it that lies there.
    extents: [f64; 6],
}

impl<'a> Survey<'a> {
    pub(super) fn new(rules: Battlefields, map: &'a TableMap) -> Self {
        Self { rules, map, pieces: map.pieces.iter().map(|piece| Sited::new(map, piece)).collect() }
    }

    pub(super) fn all(&self, wanted: impl Fn(&Sited<'a>) -> bool) -> Vec<&Sited<'a>> {
        self.pieces.iter().filter(|piece| wanted(piece)).collect()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> Vec<&Sited<'a>> {
        self.all(|piece| piece.kind == kind)
    }

    /// Those that were placed with the zone.
    pub(super) fn placed_in(&self, zone: u32, kind: Kind) -> Vec<&Sited<'a>> {
        self.all(|piece| piece.zone == zone && piece.kind == kind)
    }

    pub(super) fn candidates_of(&self, zone: u32) -> Vec<&Sited<'a>> {
        self.all(|piece| piece.zone == zone && piece.candidate)
    }

    /// The zones in which any of the pieces lies.
    pub(super) fn zones_of(&self, pieces: &[&Sited<'a>]) -> Vec<u32> {
        self.map.zones().filter(|zone| pieces.iter().any(|piece| piece.is_in(*zone))).collect()
    }

    /// How much of a zone the pieces cover together, less the clearings of any villages and towns.
    fn covered(&self, zone: u32, pieces: &[&Sited<'a>]) -> f64 {
        let mut cover: MultiPolygon = MultiPolygon::empty();
        for piece in pieces {
            cover = cover.union(&polygon(&piece.outline));
        }
        for settlement in self.all(|piece| piece.kind.is_settlement() && piece.is_in(zone)) {
            cover = cover.difference(&polygon(&settlement.outline));
        }
        cover.intersection(&self.map.zone_area(zone).to_polygon()).unsigned_area()
    }

    pub(super) fn covers(&self, zone: u32, pieces: &[&Sited<'a>], share: f64) -> bool {
        let least: f64 = ZONE_AREA * share - TRACE;
        pieces.iter().map(|piece| piece.extent_in(zone)).sum::<f64>() >= least
            && self.covered(zone, pieces) >= least
    }

    /// Whether each player's share of `zones` is `allowed`. If it is not known who filled which, any three and three will do.
    pub(super) fn is_shared_well(&self, zones: &[u32], allowed: impl Fn(usize) -> bool) -> bool {
        let suits = |first_players: [u32; 3]| {
            let own: usize = zones.iter().filter(|zone| first_players.contains(zone)).count();
            allowed(own) && allowed(zones.len() - own)
        };
        match self.map.filled[..] {
            [first, _, third, _, fifth, _] => suits([first, third, fifth]),
            _ => (2..=6).any(|second| (second + 1..=6).any(|third| suits([1, second, third]))),
        }
    }

    /// Never, if the order of filling is not known.
    pub(super) fn was_filled_before(&self, zone: u32, other: u32) -> bool {
        let turn = |zone: u32| self.map.filled.iter().position(|filled| *filled == zone);
        turn(zone) < turn(other)
    }

    pub(super) fn touches_zone(&self, piece: &Sited<'_>, zone: u32) -> bool {
        piece.shape.intersects(&self.map.zone_area(zone))
    }

    /// The pieces in groups, each of which is joined together.
    pub(super) fn networks<'s>(&self, mut pieces: Vec<&'s Sited<'a>>) -> Vec<Vec<&'s Sited<'a>>> {
        let mut networks: Vec<Vec<&Sited<'a>>> = Vec::new();
        while let Some(first) = pieces.pop() {
            let (mut network, mut done): (Vec<&Sited<'a>>, usize) = (vec![first], 0);
            while let Some(&reached) = network.get(done) {
                let is_joined = |other: &mut &Sited<'a>| {
                    (reached.kind.is_road() || other.kind.is_road()) && reached.touches(other)
                };
                network.extend(pieces.extract_if(.., is_joined));
                done += 1;
            }
            network.sort_by_key(|piece| piece.number);
            networks.push(network);
        }
        networks
    }
}

impl<'a> Sited<'a> {
    fn new(map: &TableMap, piece: &'a Piece) -> Self {
        let shape: Geometry = piece.shape();
        let bounds: Rect = shape.bounding_rect().unwrap_or(Rect::new(Coord::zero(), Coord::zero()));
        let mut extents: [f64; 6] = [0.0; 6];
        for (zone, extent) in map.zones().zip(&mut extents) {
            let area: Rect = map.zone_area(zone);
            // No rule asks where an ordinary road lies.
            if piece.kind != Kind::Road && area.intersects(&bounds) {
                *extent = extent_within(piece, bounds, area);
            }
        }
        Self { piece, shape, bounds, extents }
    }

    fn extent_in(&self, zone: u32) -> f64 {
        self.extents[zone as usize - 1]
    }

    pub(super) fn is_in(&self, zone: u32) -> bool {
        self.extent_in(zone) > TRACE
    }

    pub(super) fn touches(&self, other: &Self) -> bool {
        let margin: Coord = Coord { x: TOUCHING, y: TOUCHING };
        Rect::new(self.bounds.min() - margin, self.bounds.max() + margin).intersects(&other.bounds)
            && Euclidean.distance(&self.shape, &other.shape) <= TOUCHING
    }

    pub(super) fn reaches(&self, place: Coord) -> bool {
        Euclidean.distance(&geo::Point(place), &self.shape) <= TOUCHING
    }

    /// Of a line.
    pub(super) fn ends(&self) -> impl Iterator<Item = Coord> {
        self.outline.first().into_iter().chain(self.outline.last()).copied().map(coord)
    }
}

fn extent_within(piece: &Piece, bounds: Rect, zone: Rect) -> f64 {
    if piece.kind.is_line() {
        Euclidean.length(&part_within(piece, zone))
    } else if zone.contains(&bounds) {
        polygon(&piece.outline).unsigned_area()
    } else {
        polygon(&piece.outline).intersection(&zone.to_polygon()).unsigned_area()
    }
}

/// Of a line. One that runs along the boundary only touches the zone.
pub(super) fn part_within(piece: &Piece, zone: Rect) -> MultiLineString {
    let margin: Coord = Coord { x: TRACE / 2.0, y: TRACE / 2.0 };
    let inside: Rect = Rect::new(zone.min() + margin, zone.max() - margin);
    inside.to_polygon().clip(&MultiLineString(vec![line(&piece.outline)]), false)
}

impl Deref for Sited<'_> {
    type Target = Piece;

    fn deref(&self) -> &Piece {
        self.piece
    }
}

impl fmt::Display for Sited<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.piece.fmt(formatter)
    }
}
