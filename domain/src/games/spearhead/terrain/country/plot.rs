//! A coarse grid of what lies where, so that a thousand places can be tried in a moment.

use geo::{BoundingRect, Contains, Coord, Densify, Euclidean, LineString, Polygon, Vector2DOps};

use super::super::{DEPTH, WIDTH};
use crate::terrain::geometry::{coord, line, polygon};
use crate::terrain::{Kind, Piece};

const CELL: f64 = 15.0;
const COLUMNS: usize = WIDTH as usize / CELL as usize;
const ROWS: usize = DEPTH as usize / CELL as usize;
/// Between any two pieces, and from the middle of a river to any piece.
const GAP: f64 = 22.0;
const RIVER_GAP: f64 = 40.0;
/// A road that stays nearer than this to another, or to water, is running beside it.
const BESIDE: f64 = 58.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// No new piece may lie here.
    pub taken: bool,
    /// By something that a road should go round.
    pub blocked: bool,
    pub by_road: bool,
    pub by_water: bool,
}

pub(super) struct Plot(Vec<Cell>);

impl Plot {
    pub(super) fn new() -> Self {
        Self(vec![Cell::default(); COLUMNS * ROWS])
    }

    pub(super) fn at(&self, place: Coord) -> Cell {
        self.0[index(place.y, ROWS) * COLUMNS + index(place.x, COLUMNS)]
    }

    pub(super) fn mark(&mut self, piece: &Piece) {
        if !piece.kind.is_line() {
            return self.mark_area(&polygon(&piece.outline));
        }
        let gap: f64 = if piece.kind.is_river() { RIVER_GAP } else { GAP + 4.0 };
        for place in Euclidean.densify(&line(&piece.outline), CELL) {
            self.round(place, BESIDE, |cell, distance| {
                cell.taken |= distance <= gap;
                cell.by_road |= piece.kind.is_road();
                cell.by_water |= piece.kind.is_watercourse();
                cell.blocked |= piece.kind == Kind::Hedge && distance <= gap;
            });
        }
    }

    /// Whether an area would be clear of everything, if it were moved `by` so much.
    pub(super) fn has_room(&self, outline: &LineString, middle: Coord, by: Coord) -> bool {
        [1.0, 0.7, 0.35].into_iter().all(|share| {
            outline.coords().all(|corner| !self.at(middle + (*corner - middle) * share + by).taken)
        })
    }

    fn mark_area(&mut self, area: &Polygon) {
        let fill = |cell: &mut Cell| (cell.taken, cell.blocked) = (true, true);
        for place in Euclidean.densify(area.exterior(), CELL) {
            self.round(place, GAP, |cell, _| fill(cell));
        }
        let Some(bounds) = area.bounding_rect() else { return };
        for row in index(bounds.min().y, ROWS)..=index(bounds.max().y, ROWS) {
            for column in index(bounds.min().x, COLUMNS)..=index(bounds.max().x, COLUMNS) {
                let cell: &mut Cell = &mut self.0[row * COLUMNS + column];
                if !cell.blocked && area.contains(&middle_of(column, row)) {
                    fill(cell);
                }
            }
        }
    }

    /// Visits each cell within `radius` of a place, with its distance.
    fn round(&mut self, place: Coord, radius: f64, mut visit: impl FnMut(&mut Cell, f64)) {
        for row in index(place.y - radius, ROWS)..=index(place.y + radius, ROWS) {
            for column in index(place.x - radius, COLUMNS)..=index(place.x + radius, COLUMNS) {
                let distance: f64 = (middle_of(column, row) - place).magnitude_squared().sqrt();
                if distance <= radius {
                    visit(&mut self.0[row * COLUMNS + column], distance);
                }
            }
        }
    }
}

fn index(millimetres: f64, count: usize) -> usize {
    ((millimetres / CELL) as usize).min(count - 1)
}

fn middle_of(column: usize, row: usize) -> Coord {
    (coord([column as i32, row as i32]) + Coord { x: 0.5, y: 0.5 }) * CELL
}
