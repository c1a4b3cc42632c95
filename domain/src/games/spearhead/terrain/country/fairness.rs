//! Either player may get either long edge, so a table must be as good from one as from the other.

use geo::{Area, BooleanOps, Coord, Polygon, Rect};

use super::super::{DEPTH, WIDTH};
use crate::terrain::geometry::{crossings, polygon};
use crate::terrain::{Ground, Kind, Piece, TableMap};

const CENTRE_LINE: f64 = DEPTH as f64 / 2.0;
/// How far the objectives may be from the centre line on average.
const MEAN_OFFSET: f64 = 25.0;
/// The same for a lone one, which cannot stand on the line, since it keeps to its zone.
const LONE_OFFSET: f64 = 75.0;
/// How far the middle one may be, which decides who has more of them near.
const MIDDLE_OFFSET: f64 = 110.0;
/// How far a river's bridges may be on average.
const BRIDGE_OFFSET: f64 = 130.0;
/// What part of the cover, or of the high ground, one half of the table may have beyond its half.
const LEAD: f64 = 0.08;

/// Up to 1 is fair, here and below.
pub(super) fn unfairness(map: &TableMap) -> f64 {
    // A desert's only cover is a settlement or two.
    let cover: f64 = if map.ground == Ground::Desert { 0.0 } else { imbalance(by_half(map, is_cover)) };
    unfairness_of_places(map).max(cover).max(imbalance(by_half(map, is_high_ground)))
}

/// Of the objectives, and of the ways over any river. No scenery can mend it.
pub(super) fn unfairness_of_places(map: &TableMap) -> f64 {
    let objectives: Vec<Coord> = map.objectives().map(Piece::exact_centre).collect();
    let mut bridges: Vec<f64> = Vec::new();
    for river in map.pieces.iter().filter(|piece| piece.kind.is_river()) {
        for road in map.pieces.iter().filter(|piece| piece.kind.is_road()) {
            bridges.extend(
                crossings(&road.outline, &river.outline).iter().map(|crossing| crossing.at.y - CENTRE_LINE),
            );
        }
    }
    tilt(&objectives).max(mean(&bridges).abs() / BRIDGE_OFFSET)
}

pub(super) fn tilt(objectives: &[Coord]) -> f64 {
    let mut offsets: Vec<f64> = objectives.iter().map(|at| at.y - CENTRE_LINE).collect();
    offsets.sort_by(f64::total_cmp);
    let allowed: f64 = if offsets.len() == 1 { LONE_OFFSET } else { MEAN_OFFSET };
    let middle: f64 = offsets.get(offsets.len() / 2).copied().unwrap_or_default();
    (mean(&offsets).abs() / allowed).max(middle.abs() / MIDDLE_OFFSET)
}

pub(super) fn imbalance([top, bottom]: [f64; 2]) -> f64 {
    (top - bottom).abs() / (top + bottom).max(1.0) / (2.0 * LEAD)
}

pub(super) fn is_cover(kind: Kind) -> bool {
    kind == Kind::Wood || kind.is_settlement()
}

pub(super) fn is_high_ground(kind: Kind) -> bool {
    kind == Kind::Hill
}

/// The area of some kinds of piece in the top half of the table, and in the bottom half.
pub(super) fn by_half(map: &TableMap, counts: fn(Kind) -> bool) -> [f64; 2] {
    let top_half: Polygon = Rect::new((0.0, 0.0), (f64::from(WIDTH), CENTRE_LINE)).to_polygon();
    let mut halves: [f64; 2] = [0.0; 2];
    for piece in map.pieces.iter().filter(|piece| counts(piece.kind)) {
        let area: Polygon = polygon(&piece.outline);
        let in_top: f64 = match piece.outline.iter().filter(|[_, y]| *y < DEPTH / 2).count() {
            0 => 0.0,
            all if all == piece.outline.len() => area.unsigned_area(),
            _ => area.intersection(&top_half).unsigned_area(),
        };
        halves[0] += in_top;
        halves[1] += area.unsigned_area() - in_top;
    }
    halves
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}
