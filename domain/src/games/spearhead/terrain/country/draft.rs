//! A table in the making, and its share of the organiser's terrain.

use geo::{BoundingRect, Coord, Densify, Euclidean, LineString, Rect};

use super::super::{DEPTH, WIDTH, ZONE_SIDE};
use super::luck::Luck;
use super::plot::Plot;
use crate::terrain::geometry::{coord, polygon};
use crate::terrain::{Ground, Kind, Order, Piece, Stock, Supply, TableMap};

const TRIES_AT_A_PLACE: u32 = 24;
/// Between a piece and the boundary of its zone.
const MARGIN: f64 = 6.0;
/// A hill whose frame is longer than this, from corner to corner, may spread so far into the next zone.
const LONG_HILL: f64 = 385.0;
const SPREAD: f64 = 110.0;

pub(super) struct Draft<'a> {
    pub map: TableMap,
    pub plot: Plot,
    pub luck: &'a mut Luck,
    /// The direction in which its hills run, in degrees.
    pub grain: f64,
    allowance: Stock,
}

impl<'a> Draft<'a> {
    pub(super) fn new(order: &Order, luck: &'a mut Luck) -> Self {
        let map: TableMap = TableMap {
            width: WIDTH,
            depth: DEPTH,
            zone_side: ZONE_SIDE,
            ground: order.ground,
            pieces: Vec::new(),
            filled: Vec::new(),
            jungle_agreed: false,
            density: order.density,
            boards: false,
        };
        Self {
            map,
            plot: Plot::new(),
            grain: luck.within(0.0..180.0),
            luck,
            allowance: share(&order.stock, order.shared_by.max(1), order.ground),
        }
    }

    pub(super) fn on(map: TableMap, luck: &'a mut Luck) -> Self {
        let mut plot: Plot = Plot::new();
        for piece in &map.pieces {
            plot.mark(piece);
        }
        Self { map, plot, luck, grain: 0.0, allowance: Stock::default() }
    }

    pub(super) fn is_desert(&self) -> bool {
        self.map.ground == Ground::Desert
    }

    pub(super) fn has_river(&self) -> bool {
        self.map.pieces.iter().any(|piece| piece.kind.is_river())
    }

    /// How many more it may use.
    pub(super) fn left(&self, supply: Supply) -> u32 {
        self.allowance.limit(supply).unwrap_or(u32::MAX).saturating_sub(supply.taken_by(&self.map.pieces))
    }

    pub(super) fn put(&mut self, piece: Piece) {
        self.plot.mark(&piece);
        self.map.add(piece);
    }

    /// Moves a piece to a clear place anywhere in a zone.
    pub(super) fn fit(&mut self, piece: &mut Piece, zone: u32) -> Option<()> {
        self.fit_within(piece, zone, self.map.zone_area(zone))
    }

    /// The same, with its centre in `part` of the zone.
    pub(super) fn fit_within(&mut self, piece: &mut Piece, zone: u32, part: Rect) -> Option<()> {
        let outline: LineString = Euclidean.densify(polygon(&piece.outline).exterior(), 40.0);
        let (bounds, centre): (Rect, Coord) = (outline.bounding_rect()?, piece.exact_centre());
        let room: Rect = self.room_for(piece.kind, bounds, zone);
        let (least, most): (Coord, Coord) =
            (room.min() - bounds.min() + centre, room.max() - bounds.max() + centre);
        let across = least.x.max(part.min().x)..most.x.min(part.max().x);
        let down = least.y.max(part.min().y)..most.y.min(part.max().y);
        if across.is_empty() || down.is_empty() {
            return None;
        }
        for _ in 0..TRIES_AT_A_PLACE {
            let by: Coord =
                Coord { x: self.luck.within(across.clone()), y: self.luck.within(down.clone()) } - centre;
            if self.plot.has_room(&outline, centre, by) {
                piece.shift(by);
                return Some(());
            }
        }
        None
    }

    /// Whether a piece lies inside one zone, as it stands.
    pub(super) fn is_in_one_zone(&self, piece: &Piece) -> bool {
        let zone: u32 = self.map.zone_at(piece.centre());
        piece
            .outline
            .iter()
            .all(|corner| self.map.inset(coord(*corner)) > 0.0 && self.map.zone_at(*corner) == zone)
    }

    /// Numbers the pieces in the order in which they are best laid out.
    pub(super) fn finish(mut self) -> TableMap {
        self.map.pieces.sort_by_key(|piece| match piece.kind {
            kind if kind.is_watercourse() => (0, 0, kind),
            kind if kind.is_road() => (2, 0, kind),
            kind => (1, piece.zone, kind),
        });
        for (piece, number) in self.map.pieces.iter_mut().zip(1..) {
            piece.number = number;
        }
        self.map
    }

    fn room_for(&self, kind: Kind, bounds: Rect, zone: u32) -> Rect {
        let is_long_hill: bool = kind == Kind::Hill && bounds.width().hypot(bounds.height()) > LONG_HILL;
        let (area, grown): (Rect, f64) =
            (self.map.zone_area(zone), if is_long_hill { SPREAD } else { -MARGIN });
        let (right, bottom): (f64, f64) = (f64::from(WIDTH) - MARGIN, f64::from(DEPTH) - MARGIN);
        Rect::new(
            ((area.min().x - grown).max(MARGIN), (area.min().y - grown).max(MARGIN)),
            ((area.max().x + grown).min(right), (area.max().y + grown).min(bottom)),
        )
    }
}

/// One table's part of what some tables have between them. What it does not use is left for the rest.
fn share(stock: &Stock, tables: u32, ground: Ground) -> Stock {
    let mut share: Stock = stock.clone();
    for count in share.0.values_mut() {
        *count = count.div_ceil(tables);
    }
    // Every candidate is a hill or a settlement, so rounding both up could leave the last table without.
    if let (Some(hills), Some(sectors)) = (stock.limit(Supply::Hills), stock.limit(Supply::TownSectors)) {
        let fewest: u32 = if ground == Ground::Desert { 2 } else { 6 };
        let together: u32 = (hills.saturating_add(sectors) / tables).max(fewest);
        share.0.insert(Supply::TownSectors, together.saturating_sub(hills.div_ceil(tables)).min(sectors));
    }
    share
}
