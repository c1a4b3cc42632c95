//! The outlines of pieces. Each is made round the origin, to be moved into place.

use std::f64::consts::{PI, TAU};

use geo::{AffineTransform, Coord, Polygon, Rect, Simplify, unary_union};

use super::luck::Luck;
use crate::terrain::geometry::{between, coord, corners, point, points};
use crate::terrain::{Kind, Piece, Point};

const SECTOR: i32 = 75;
const CORNERS: u32 = 28;
/// Between the points of a road or a watercourse.
const STRIDE: f64 = 32.0;

/// How the sectors of a town may lie, by column and row.
const TOWN_PLANS: [&[Point]; 8] = [
    &[[0, 0]],
    &[[0, 0], [1, 0]],
    &[[0, 0], [1, 0], [0, 1]],
    &[[0, 0], [1, 0], [2, 0]],
    &[[0, 0], [1, 0], [0, 1], [1, 1]],
    &[[0, 0], [1, 0], [2, 0], [1, 1]],
    &[[0, 0], [1, 0], [2, 0], [0, 1], [1, 1]],
    &[[1, 0], [0, 1], [1, 1], [2, 1], [1, 2]],
];

/// What an organiser gets by asking for a kind of piece.
pub(super) fn usual(kind: Kind, luck: &mut Luck) -> Piece {
    match kind {
        Kind::Village => settlement(1, luck),
        Kind::SmallTown => settlement(2, luck),
        Kind::LargeTown => settlement(3, luck),
        Kind::Bridge => bridge(0.0),
        Kind::Hill => hill(280.0, 2, 0.0, luck),
        Kind::Field => field([170.0, 120.0], 0.0, luck),
        Kind::SoftGround => patch(kind, 100.0, luck),
        Kind::Jungle => Piece::new(kind, rectangle([540.0, 540.0])),
        _ if kind.is_line() => {
            Piece::new(kind, winding(coord([-200, 0]), coord([200, 0]), &[15.0, 12.0], luck))
        }
        _ => patch(kind, 180.0, luck),
    }
}

pub(super) fn patch(kind: Kind, length: f64, luck: &mut Luck) -> Piece {
    let mut patch: Piece = Piece::new(kind, blob([length, length * luck.within(0.62..0.88)], luck));
    turn(&mut patch, luck.within(0.0..180.0));
    patch
}

/// The longer it is, the more of a ridge. It runs roughly with the `grain` of the land, which is in degrees.
pub(super) fn hill(length: f64, contours: u32, grain: f64, luck: &mut Luck) -> Piece {
    let width: f64 = (length * luck.within(0.55..0.8)).min(luck.within(200.0..260.0));
    let mut hill: Piece = Piece::new(Kind::Hill, blob([length, width], luck));
    let summit: Coord = Coord { x: luck.either_way(length * 0.16), y: luck.either_way(width * 0.08) };
    hill.raise(contours, summit);
    if contours > 1 {
        for contour in hill.slopes.iter_mut().chain([&mut hill.top]) {
            for (corner, swell) in contour.iter_mut().zip(swells(0.05, luck)) {
                *corner = point(summit + (coord(*corner) - summit) * swell);
            }
        }
    }
    turn(&mut hill, grain + luck.either_way(32.0));
    hill
}

pub(super) fn settlement(sectors: u32, luck: &mut Luck) -> Piece {
    let plans: Vec<&[Point]> = TOWN_PLANS.into_iter().filter(|plan| plan.len() == sectors as usize).collect();
    let mut squares: Vec<Polygon> = Vec::new();
    for [column, row] in luck.pick(&plans).unwrap_or_default() {
        let corner: Coord = coord([column * SECTOR, row * SECTOR]);
        squares.push(Rect::new(corner, corner + coord([SECTOR; 2])).to_polygon());
    }
    let kind: Kind = match sectors {
        1 => Kind::Village,
        2 => Kind::SmallTown,
        _ => Kind::LargeTown,
    };
    let outline: Vec<Point> = unary_union(&squares).simplify(1.0).iter().flat_map(corners).collect();
    let mut settlement: Piece = Piece::new(kind, outline);
    if sectors > 1 {
        settlement.sectors = squares.iter().map(corners).collect();
    }
    settlement.shift(-settlement.exact_centre());
    turn(&mut settlement, f64::from(luck.count(0..=3) * 90) + luck.either_way(28.0));
    settlement
}

/// `degrees` is the direction of its road.
pub(super) fn bridge(degrees: f64) -> Piece {
    let mut bridge: Piece = Piece::new(Kind::Bridge, rectangle([60.0, 40.0]));
    turn(&mut bridge, degrees);
    bridge
}

pub(super) fn field(sides: [f64; 2], degrees: f64, luck: &mut Luck) -> Piece {
    let mut outline: Vec<Point> = rectangle(sides);
    for corner in &mut outline[2..] {
        corner[1] -= luck.within(0.0..sides[1] * 0.16) as i32;
    }
    if luck.chance(0.5) {
        outline.rotate_left(1);
    }
    let mut field: Piece = Piece { hedged: luck.chance(0.35), ..Piece::new(Kind::Field, outline) };
    turn(&mut field, degrees);
    field
}

/// A line between two places that swings to either side: in one long bend by up to the first of `swings`, in
/// two by up to the second, and so on.
pub(super) fn winding(from: Coord, to: Coord, swings: &[f64], luck: &mut Luck) -> Vec<Point> {
    let length: f64 = between(from, to).max(1.0);
    let sideways: Coord = Coord { x: from.y - to.y, y: to.x - from.x } / length;
    let swings: Vec<f64> = swings.iter().map(|most| luck.either_way(*most)).collect();
    let steps: u32 = (length / STRIDE).ceil() as u32;
    let mut line: Vec<Coord> = Vec::new();
    for step in 0..=steps {
        let along: f64 = f64::from(step) / f64::from(steps);
        let aside: f64 =
            swings.iter().zip(1..).map(|(swing, bends)| swing * (PI * f64::from(bends) * along).sin()).sum();
        line.push(from + (to - from) * along + sideways * aside);
    }
    points(line)
}

fn turn(piece: &mut Piece, degrees: f64) {
    piece.transform(&AffineTransform::rotate(degrees, Coord::zero()));
}

fn rectangle([long, wide]: [f64; 2]) -> Vec<Point> {
    points(
        [(-long, -wide), (long, -wide), (long, wide), (-long, wide)].map(|corner| Coord::from(corner) / 2.0),
    )
}

/// An oval with a few bays and headlands.
fn blob([long, wide]: [f64; 2], luck: &mut Luck) -> Vec<Point> {
    let mut outline: Vec<Coord> = Vec::new();
    for (corner, swell) in (0..CORNERS).zip(swells(0.11, luck)) {
        let (sine, cosine): (f64, f64) = (TAU * f64::from(corner) / f64::from(CORNERS)).sin_cos();
        outline.push(Coord { x: cosine * long, y: sine * wide } * swell / 2.0);
    }
    points(outline)
}

/// For each corner of a blob, a factor near 1 that changes smoothly on the way round.
fn swells(roughness: f64, luck: &mut Luck) -> Vec<f64> {
    let mut factors: Vec<f64> = vec![1.0; CORNERS as usize];
    for (waves, share) in [(2.0, 0.6), (3.0, 1.2), (4.0, 0.6), (5.0, 0.45)] {
        let (height, phase): (f64, f64) = (luck.within(0.25..1.0) * roughness * share, luck.within(0.0..TAU));
        for (corner, factor) in (0..CORNERS).zip(&mut factors) {
            *factor += height * (waves * TAU * f64::from(corner) / f64::from(CORNERS) + phase).sin();
        }
    }
    factors
}
