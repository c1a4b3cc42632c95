//! Between a map's whole millimetres and the geometry library's shapes.

use geo::line_intersection::line_intersection;
use geo::{Coord, Distance, Euclidean, Line, LineIntersection, LineString, Polygon};

use super::Point;

/// No real table has nearly so many for one pair of lines, and two zigzags could have 10,000.
const MOST_CROSSINGS: usize = 20;

pub(crate) fn coord([x, y]: Point) -> Coord {
    Coord { x: x.into(), y: y.into() }
}

pub(crate) fn point(at: Coord) -> Point {
    [at.x.round() as i32, at.y.round() as i32]
}

pub(crate) fn points(coords: impl IntoIterator<Item = Coord>) -> Vec<Point> {
    coords.into_iter().map(point).collect()
}

pub(crate) fn line(points: &[Point]) -> LineString {
    points.iter().copied().map(coord).collect()
}

pub(crate) fn polygon(points: &[Point]) -> Polygon {
    Polygon::new(line(points), Vec::new())
}

/// The corners of a polygon, each once.
pub(crate) fn corners(area: &Polygon) -> Vec<Point> {
    points(area.exterior().coords().skip(1).copied())
}

pub(crate) fn between(one: Coord, other: Coord) -> f64 {
    Euclidean.distance(one, other)
}

/// The greatest distance between two of the points.
pub(crate) fn across(points: &[Point]) -> f64 {
    let mut greatest: f64 = 0.0;
    for (index, one) in points.iter().enumerate() {
        for other in &points[..index] {
            greatest = greatest.max(between(coord(*one), coord(*other)));
        }
    }
    greatest
}

/// Where one line meets another, with the stretch of each that does so.
pub(crate) struct Crossing {
    pub at: Coord,
    pub stretches: [Line; 2],
}

pub(crate) fn crossings(one: &[Point], other: &[Point]) -> Vec<Crossing> {
    let (one, other): (LineString, LineString) = (line(one), line(other));
    let mut crossings: Vec<Crossing> = Vec::new();
    for first in one.lines() {
        for second in other.lines() {
            let at: Coord = match line_intersection(first, second) {
                Some(LineIntersection::SinglePoint { intersection, .. }) => intersection,
                Some(LineIntersection::Collinear { intersection }) => intersection.start,
                None => continue,
            };
            // Where two stretches join, both find the same place.
            if crossings.iter().all(|earlier| between(earlier.at, at) > 1.0) {
                crossings.push(Crossing { at, stretches: [first, second] });
            }
            if crossings.len() == MOST_CROSSINGS {
                return crossings;
            }
        }
    }
    crossings
}
