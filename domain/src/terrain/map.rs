//! One table, seen from above.

use geo::{Area, Coord, Rect, Validation};
use serde::{Deserialize, Serialize};

use super::geometry::{coord, line, polygon};
use super::{Density, Kind, Piece, Point};
use crate::refusal::{Refusal, Result, check_count, require};
use crate::text;

const MOST_PIECES: usize = 100;
const MOST_POINTS: usize = 100;
/// Contours of one hill, or sectors of one town.
const MOST_PARTS: usize = 9;
const HIGHEST_NUMBER: u32 = 9999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    #[default]
    Temperate,
    Snow,
    Desert,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TableMap {
    pub width: i32,
    pub depth: i32,
    /// Zones are squares, numbered across and then down.
    pub zone_side: i32,
    pub ground: Ground,
    /// What it was generated with, and so what the next map for its table has.
    #[serde(default)]
    pub density: Density,
    pub pieces: Vec<Piece>,
    /// If two players laid it, the zones in the order in which they took turns to fill them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filled: Vec<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub jungle_agreed: bool,
    /// Whether it is made of boards on which the roads are modelled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub boards: bool,
}

impl Ground {
    pub const ALL: [Self; 3] = [Self::Temperate, Self::Snow, Self::Desert];

    /// The name used in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Temperate => "temperate",
            Self::Snow => "snow",
            Self::Desert => "desert",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Temperate => "Temperate",
            Self::Snow => "Snow",
            Self::Desert => "Desert",
        }
    }
}

impl TableMap {
    pub fn zones(&self) -> std::ops::RangeInclusive<u32> {
        1..=(self.zones_across() * (self.depth / self.zone_side)).cast_unsigned()
    }

    /// Its corner that is nearest to zone 1.
    pub fn zone_corner(&self, zone: u32) -> Point {
        let index: i32 = zone.cast_signed() - 1;
        [index % self.zones_across() * self.zone_side, index / self.zones_across() * self.zone_side]
    }

    pub fn zone_at(&self, [x, y]: Point) -> u32 {
        let column: i32 = x.clamp(0, self.width - 1) / self.zone_side;
        let row: i32 = y.clamp(0, self.depth - 1) / self.zone_side;
        (row * self.zones_across() + column + 1).cast_unsigned()
    }

    pub fn piece(&self, number: u32) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.number == number)
    }

    pub fn objectives(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.objective)
    }

    /// Gives the piece the next number, and the zone of its centre.
    pub fn add(&mut self, piece: Piece) {
        let number: u32 = self.pieces.iter().map(|piece| piece.number).max().unwrap_or(0) + 1;
        self.pieces.push(Piece { number, zone: self.zone_at(piece.centre()), ..piece });
    }

    pub(crate) fn zone_area(&self, zone: u32) -> Rect {
        let corner: Coord = coord(self.zone_corner(zone));
        Rect::new(corner, corner + coord([self.zone_side; 2]))
    }

    /// How far a place is from the nearest edge.
    pub(crate) fn inset(&self, at: Coord) -> f64 {
        at.x.min(at.y).min(f64::from(self.width) - at.x).min(f64::from(self.depth) - at.y)
    }

    /// Whether it can be measured and drawn at all. It must already be known to be of a real size.
    pub(crate) fn check_shapes(&self) -> Result<()> {
        check_count("pieces", self.pieces.len(), MOST_PIECES)?;
        let mut filled: Vec<u32> = self.filled.clone();
        filled.sort_unstable();
        require(
            filled.is_empty() || filled.into_iter().eq(self.zones()),
            "filled",
            "The order of filling must name each zone once. Correct it, or leave it out.",
        )?;
        for (index, piece) in self.pieces.iter().enumerate() {
            text::check_range("number", piece.number, 1..=HIGHEST_NUMBER)?;
            text::check_range("zone", piece.zone, self.zones())?;
            if self.pieces[..index].iter().any(|earlier| earlier.number == piece.number) {
                let fault: String =
                    format!("Two pieces have the number {}. Give each its own.", piece.number);
                return Err(Refusal::invalid(fault).at("pieces"));
            }
            if let Some(fault) = self.fault_of(piece) {
                return Err(Refusal::invalid(format!("{piece} {fault}")).at("pieces"));
            }
        }
        Ok(())
    }

    /// The rest of a sentence that begins with the piece's name.
    fn fault_of(&self, piece: &Piece) -> Option<String> {
        let is_hill: bool = piece.kind == Kind::Hill;
        if is_hill == piece.top.is_empty() || !(is_hill || piece.slopes.is_empty()) {
            return Some("has the wrong contours. Give every hill a top, and nothing else.".to_owned());
        }
        if piece.slopes.len() + piece.sectors.len() > MOST_PARTS {
            return Some(format!("has more than {MOST_PARTS} slopes or sectors. Take some away."));
        }
        for outline in piece.outlines() {
            if outline.len() > MOST_POINTS {
                return Some(format!("has an outline of more than {MOST_POINTS} points. Use fewer."));
            }
            if outline.iter().any(|corner| self.inset(coord(*corner)) < 0.0) {
                return Some("would reach over the edge of the table. Move it further in.".to_owned());
            }
            if piece.kind.is_line() && (outline.is_empty() || !line(outline).is_valid()) {
                return Some("would have no length. Keep its ends apart.".to_owned());
            }
            let is_an_area = || polygon(outline).unsigned_area() > 0.0 && polygon(outline).is_valid();
            if !piece.kind.is_line() && !is_an_area() {
                return Some(
                    "would have no area, or an outline that crosses itself. Make it larger.".to_owned(),
                );
            }
        }
        None
    }

    fn zones_across(&self) -> i32 {
        self.width / self.zone_side
    }
}
