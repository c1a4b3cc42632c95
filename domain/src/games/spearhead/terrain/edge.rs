//! The four edges of the table.

use geo::Coord;

use super::{DEPTH, WIDTH};

pub(super) const RIGHT: f64 = WIDTH as f64;
pub(super) const BOTTOM: f64 = DEPTH as f64;

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Edge {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }

    pub(super) fn is_long(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }

    pub(super) fn length(self) -> f64 {
        if self.is_long() { RIGHT } else { BOTTOM }
    }

    /// How many roads must leave by it (§3.2.3). One more may.
    pub(super) fn fewest_exits(self) -> u32 {
        if self.is_long() { 2 } else { 1 }
    }

    /// The place that is so far from its left or top end.
    pub(super) fn at(self, along: f64) -> Coord {
        match self {
            Self::Left => Coord { x: 0.0, y: along },
            Self::Right => Coord { x: RIGHT, y: along },
            Self::Top => Coord { x: along, y: 0.0 },
            Self::Bottom => Coord { x: along, y: BOTTOM },
        }
    }

    pub(super) fn distance_to(self, place: Coord) -> f64 {
        match self {
            Self::Left => place.x,
            Self::Right => RIGHT - place.x,
            Self::Top => place.y,
            Self::Bottom => BOTTOM - place.y,
        }
    }
}
