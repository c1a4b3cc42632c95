//! Changing a map by hand. An edit may make a table illegal, but never one that cannot be drawn.

use geo::{AffineTransform, BoundingRect, Coord, Rect};
use serde::Deserialize;

use super::geometry::{across, between, coord, line, point};
use super::measure::sides;
use super::{Kind, Piece, Point, TableMap};
use crate::games::TerrainRules;
use crate::refusal::{Refusal, Result, require};
use crate::text;

/// How far from a settlement its roads bend to follow it.
const PULL: f64 = 260.0;
const SMALLEST_SIDE: i32 = 30;
const MOST_CONTOURS: u32 = 4;
/// In millimetres, so that there is no broad, flat top.
const BROADEST_TOP: f64 = 140.0;

/// `piece` is a piece’s number.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MapEdit"))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Puts its centre there, or as near as the edges allow. Roads follow a village or town.
    Move {
        piece: u32,
        to: Point,
    },
    /// Bends a road, watercourse or hedge so that its first or `last` end is there.
    MoveEnd {
        piece: u32,
        last: bool,
        to: Point,
    },
    /// Clockwise.
    Turn {
        piece: u32,
        degrees: i32,
    },
    Resize {
        piece: u32,
        percent: u32,
    },
    /// What is left out stays. An objective is also a candidate, and a new candidate takes the place of its zone’s old one.
    Set {
        piece: u32,
        candidate: Option<bool>,
        objective: Option<bool>,
        contours: Option<u32>,
        hedged: Option<bool>,
    },
    Add {
        kind: Kind,
        zone: u32,
    },
    Remove {
        piece: u32,
    },
    /// Takes up every road and bridge, and lays new ones to suit the other pieces.
    LayRoads {},
}

impl TableMap {
    /// `seed` shapes whatever is new.
    pub fn edited(&self, edit: &Edit, rules: &dyn TerrainRules, seed: u64) -> Result<Self> {
        let mut map: Self = self.clone();
        match *edit {
            Edit::Move { piece, to } => map.move_piece(self.index_of(piece)?, self.on_table(to)?),
            Edit::MoveEnd { piece, last, to } => {
                map.move_end(self.index_of(piece)?, last, self.on_table(to)?)?
            }
            Edit::Turn { piece, degrees } => map.turn(self.index_of(piece)?, degrees)?,
            Edit::Resize { piece, percent } => map.resize(self.index_of(piece)?, percent)?,
            Edit::Set { piece, candidate, objective, contours, hedged } => {
                let index: usize = self.index_of(piece)?;
                map.set_worth(index, candidate, objective);
                map.set_build(index, contours, hedged)?;
            }
            Edit::Add { kind, zone } => {
                text::check_range("zone", zone, self.zones())?;
                map.add(rules.new_piece(self, kind, zone, seed));
                map.jungle_agreed |= kind == Kind::Jungle;
            }
            Edit::Remove { piece } => {
                map.pieces.remove(self.index_of(piece)?);
            }
            Edit::LayRoads {} => map = rules.lay_roads(self, seed)?,
        }
        map.check_shapes()?;
        Ok(map)
    }

    fn index_of(&self, number: u32) -> Result<usize> {
        let index: Option<usize> = self.pieces.iter().position(|piece| piece.number == number);
        index.ok_or_else(|| {
            Refusal::invalid(format!("The table has no piece {number}. Choose one from its map.")).at("piece")
        })
    }

    fn on_table(&self, [x, y]: Point) -> Result<Coord> {
        text::check_range("across", x, 0..=self.width)?;
        text::check_range("down", y, 0..=self.depth)?;
        Ok(coord([x, y]))
    }

    fn move_piece(&mut self, index: usize, to: Coord) {
        let from: Coord = coord(self.pieces[index].centre());
        self.pieces[index].shift(to - from);
        self.settle(index);
        if self.pieces[index].kind.is_settlement() {
            self.pull_roads(from, coord(self.pieces[index].centre()) - from);
        }
    }

    /// Every road is bent by the same field, so their junctions hold. An exit stays on its edge.
    fn pull_roads(&mut self, from: Coord, by: Coord) {
        let reach: f64 = PULL.max(between(by, Coord::zero()) * 1.5);
        let size: Point = [self.width, self.depth];
        for road in self.pieces.iter_mut().filter(|piece| piece.kind.is_road()) {
            for corner in &mut road.outline {
                let share: f64 = (1.0 - between(coord(*corner), from) / reach).max(0.0);
                let pulled: Point = point(coord(*corner) + by * share);
                for axis in 0..2 {
                    if (1..size[axis]).contains(&corner[axis]) {
                        corner[axis] = pulled[axis].clamp(1, size[axis] - 1);
                    }
                }
            }
        }
    }

    fn move_end(&mut self, index: usize, last: bool, to: Coord) -> Result<()> {
        let (width, depth): (i32, i32) = (self.width, self.depth);
        let piece: &mut Piece = &mut self.pieces[index];
        require(piece.kind.is_line(), "piece", format_args!("{piece} has no ends. Move all of it."))?;
        let steps: usize = piece.outline.len() - 1;
        let by: Coord = to - coord(piece.outline[if last { steps } else { 0 }]);
        for (step, corner) in piece.outline.iter_mut().enumerate() {
            let along: f64 = step as f64 / steps as f64;
            let [x, y] = point(coord(*corner) + by * if last { along } else { 1.0 - along });
            *corner = [x.clamp(0, width), y.clamp(0, depth)];
        }
        self.settle(index);
        Ok(())
    }

    fn turn(&mut self, index: usize, degrees: i32) -> Result<()> {
        text::check_range("degrees", degrees, -360..=360)?;
        let piece: &mut Piece = &mut self.pieces[index];
        piece.transform(&AffineTransform::rotate(f64::from(degrees), piece.exact_centre()));
        self.settle(index);
        Ok(())
    }

    fn resize(&mut self, index: usize, percent: u32) -> Result<()> {
        text::check_range("percent", percent, 25..=400)?;
        let (piece, factor): (&mut Piece, f64) = (&mut self.pieces[index], f64::from(percent) / 100.0);
        piece.transform(&AffineTransform::scale(factor, factor, piece.exact_centre()));
        let [long, wide]: [i32; 2] = sides(piece);
        // A line has no width to measure.
        let size: i32 = if piece.kind.is_line() { long } else { wide };
        if percent < 100 && size < SMALLEST_SIDE {
            return Err(Refusal::invalid(format!(
                "{piece} would be smaller than {SMALLEST_SIDE} mm. Remove it instead."
            )));
        }
        self.settle(index);
        Ok(())
    }

    /// Brings a piece back on to the table, and into the zone where it now is.
    fn settle(&mut self, index: usize) {
        let Some(bounds) = line(&self.pieces[index].outline).bounding_rect() else { return };
        let table: Rect = Rect::new(Coord::zero(), coord([self.width, self.depth]));
        let (under, over): (Coord, Coord) = (table.min() - bounds.min(), table.max() - bounds.max());
        let back: Coord =
            Coord { x: under.x.max(0.0) + over.x.min(0.0), y: under.y.max(0.0) + over.y.min(0.0) };
        self.pieces[index].shift(back);
        self.pieces[index].zone = self.zone_at(self.pieces[index].centre());
    }

    fn set_worth(&mut self, index: usize, candidate: Option<bool>, objective: Option<bool>) {
        let was: Piece = self.pieces[index].clone();
        let mut is_objective: bool = objective.unwrap_or(was.objective && candidate != Some(false));
        let is_candidate: bool = is_objective || candidate.unwrap_or(was.candidate);
        if is_candidate && !was.candidate {
            for other in self.pieces.iter_mut().filter(|other| other.zone == was.zone) {
                is_objective |= other.objective && objective.is_none();
                (other.candidate, other.objective) = (false, false);
            }
        }
        (self.pieces[index].candidate, self.pieces[index].objective) = (is_candidate, is_objective);
    }

    fn set_build(&mut self, index: usize, contours: Option<u32>, hedged: Option<bool>) -> Result<()> {
        let piece: &mut Piece = &mut self.pieces[index];
        if let Some(hedged) = hedged {
            require(
                piece.kind == Kind::Field,
                "hedged",
                format_args!("{piece} is not a field. Leave this out."),
            )?;
            piece.hedged = hedged;
        }
        if let Some(contours) = contours.filter(|contours| *contours as usize != piece.contours()) {
            require(
                piece.kind == Kind::Hill,
                "contours",
                format_args!("{piece} is not a hill. Leave this out."),
            )?;
            text::check_range("contours", contours, 1..=MOST_CONTOURS)?;
            piece.raise(contours, piece.exact_centre());
        }
        Ok(())
    }
}

impl Piece {
    /// Gives a hill evenly spaced contours, which close in on `summit`.
    pub(crate) fn raise(&mut self, contours: u32, summit: Coord) {
        let top_share: f64 = (BROADEST_TOP / across(&self.outline)).min(0.5);
        self.slopes.clear();
        for level in 1..contours {
            let share: f64 = 1.0 - (1.0 - top_share) * f64::from(level) / f64::from(contours - 1);
            let shrunk = self.outline.iter().map(|corner| point(summit + (coord(*corner) - summit) * share));
            self.slopes.push(shrunk.collect());
        }
        self.top = self.slopes.pop().unwrap_or_else(|| self.outline.clone());
    }
}
