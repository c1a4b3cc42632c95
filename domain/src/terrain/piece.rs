//! One piece of terrain.

use std::fmt;

use geo::{AffineTransform, Centroid, Coord, Geometry};
use serde::{Deserialize, Serialize};

use super::geometry::{coord, line, point, polygon};

/// Across and down.
pub type Point = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PieceKind"))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    LargeTown,
    SmallTown,
    Village,
    Bridge,
    Hill,
    Wood,
    Jungle,
    Field,
    SoftGround,
    Marsh,
    Coast,
    Hedge,
    River,
    Canal,
    Stream,
    Road,
    DesertRoad,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// No two pieces of a table have the same.
    pub number: u32,
    pub kind: Kind,
    /// The zone that it was placed with.
    pub zone: u32,
    /// Points as `[x, y]`. For a road, a watercourse or a hedge, they run along its middle.
    pub outline: Vec<Point>,
    /// A hill’s highest contour. If it has only one, that is its outline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub top: Vec<Point>,
    /// A hill’s contours between its outline and its top.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slopes: Vec<Vec<Point>>,
    /// The parts of a town.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sectors: Vec<Vec<Point>>,
    /// Whether it can be named as an objective.
    #[serde(default)]
    pub candidate: bool,
    #[serde(default)]
    pub objective: bool,
    /// A field with a wall or hedge round it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hedged: bool,
    /// A hill that is soft ground.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dune: bool,
    /// A hill that is made with a straight side, to fit a table edge.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub straight_side: bool,
    /// A village that is only a farm.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub farm: bool,
}

impl Kind {
    pub const ALL: [Self; 17] = [
        Self::LargeTown,
        Self::SmallTown,
        Self::Village,
        Self::Bridge,
        Self::Hill,
        Self::Wood,
        Self::Jungle,
        Self::Field,
        Self::SoftGround,
        Self::Marsh,
        Self::Coast,
        Self::Hedge,
        Self::River,
        Self::Canal,
        Self::Stream,
        Self::Road,
        Self::DesertRoad,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LargeTown => "Large town",
            Self::SmallTown => "Small town",
            Self::Village => "Village",
            Self::Bridge => "Bridge",
            Self::Hill => "Hill",
            Self::Wood => "Wood",
            Self::Jungle => "Jungle",
            Self::Field => "Field",
            Self::SoftGround => "Soft ground",
            Self::Marsh => "Marsh",
            Self::Coast => "Lake or coast",
            Self::Hedge => "Hedge",
            Self::River => "River",
            Self::Canal => "Canal",
            Self::Stream => "Stream",
            Self::Road => "Road",
            Self::DesertRoad => "Desert road",
        }
    }

    pub fn is_line(self) -> bool {
        self.is_watercourse() || self.is_road() || self == Self::Hedge
    }

    pub fn is_watercourse(self) -> bool {
        self.is_river() || self == Self::Stream
    }

    /// Water that is crossed only by a bridge.
    pub fn is_river(self) -> bool {
        matches!(self, Self::River | Self::Canal)
    }

    pub fn is_road(self) -> bool {
        matches!(self, Self::Road | Self::DesertRoad)
    }

    pub fn is_town(self) -> bool {
        matches!(self, Self::SmallTown | Self::LargeTown)
    }

    pub fn is_settlement(self) -> bool {
        self.is_town() || self == Self::Village
    }

    /// Whether it is a place that armies fight for.
    pub fn is_key(self) -> bool {
        self.is_settlement() || matches!(self, Self::Bridge | Self::Hill)
    }
}

impl Piece {
    /// It has no number or zone until a map [takes](super::TableMap::add) it.
    pub fn new(kind: Kind, outline: Vec<Point>) -> Self {
        Self {
            number: 0,
            kind,
            zone: 0,
            top: if kind == Kind::Hill { outline.clone() } else { Vec::new() },
            outline,
            slopes: Vec::new(),
            sectors: Vec::new(),
            candidate: false,
            objective: false,
            hedged: false,
            dune: false,
            straight_side: false,
            farm: false,
        }
    }

    /// A hill's height. Anything else has none.
    pub fn contours(&self) -> usize {
        match self.kind {
            Kind::Hill if self.top == self.outline => 1,
            Kind::Hill => 2 + self.slopes.len(),
            _ => 0,
        }
    }

    pub fn sector_count(&self) -> usize {
        if self.kind.is_settlement() { self.sectors.len().max(1) } else { 0 }
    }

    /// For a hill, the centre of its top.
    pub fn centre(&self) -> Point {
        point(self.exact_centre())
    }

    pub(crate) fn exact_centre(&self) -> Coord {
        let centre: Option<geo::Point> =
            if self.kind == Kind::Hill { polygon(&self.top).centroid() } else { self.shape().centroid() };
        centre.map(Coord::from).unwrap_or_default()
    }

    pub(crate) fn shape(&self) -> Geometry {
        if self.kind.is_line() { line(&self.outline).into() } else { polygon(&self.outline).into() }
    }

    /// Its outline, and all that are drawn inside it.
    pub(super) fn outlines(&self) -> impl Iterator<Item = &Vec<Point>> {
        let top: Option<&Vec<Point>> = (self.kind == Kind::Hill).then_some(&self.top);
        [&self.outline].into_iter().chain(&self.slopes).chain(top).chain(&self.sectors)
    }

    pub(crate) fn transform(&mut self, by: &AffineTransform) {
        let outlines =
            [&mut self.outline, &mut self.top].into_iter().chain(&mut self.slopes).chain(&mut self.sectors);
        for corner in outlines.flatten() {
            *corner = point(by.apply(coord(*corner)));
        }
    }

    /// By whole millimetres, so that it keeps its shape exactly.
    pub(crate) fn shift(&mut self, by: Coord) {
        self.transform(&AffineTransform::translate(by.x.round(), by.y.round()));
    }
}

/// Such as "Village 4".
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.name(), self.number)
    }
}
