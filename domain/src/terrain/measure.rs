//! Where each piece goes, in words for someone with a tape measure, and what to bring.

use std::collections::BTreeMap;

use geo::{Euclidean, Intersects, Length, LineString, MinimumRotatedRect, Simplify};

use super::geometry::{coord, line, point, polygon};
use super::{Kind, Piece, Point, Stock, Supply, TableMap};
use crate::words::counted;

/// Nobody places a model more exactly. The books' distances are all multiples of it, so no legal place is
/// rounded to an illegal one.
const STEP: i32 = 10;
/// A bend smaller than this is left to the eye.
const SLIGHT_BEND: f64 = 45.0;
/// The lengths up to which a piece is small, and medium.
const SIZES: [i32; 2] = [200, 320];

/// One line of a set-up sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub number: u32,
    /// Such as "Hill, 2 contours".
    pub what: String,
    pub objective: bool,
    /// Such as "300 × 200", or "1250 long".
    pub size: String,
    /// Its centre, a road's ends, or any other line's ends and main bends.
    pub places: Vec<String>,
}

/// How many to bring of one sort of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    pub name: &'static str,
    supply: Option<Supply>,
    pub count: u32,
    /// Their sizes or their length. It may be empty.
    pub detail: String,
}

impl TableMap {
    pub fn measurements(&self) -> Vec<Measurement> {
        let mut measurements: Vec<Measurement> = Vec::new();
        for piece in &self.pieces {
            let (size, places): (String, Vec<String>) = if piece.kind.is_line() {
                (format!("{} long", length(piece)), self.course_in_words(piece))
            } else {
                let [long, wide] = sides(piece);
                (format!("{long} × {wide}"), vec![self.place_in_words(piece.centre())])
            };
            measurements.push(Measurement {
                number: piece.number,
                what: what(piece),
                objective: piece.objective,
                size,
                places,
            });
        }
        measurements
    }

    /// Roads are laid last, round what is there, so they need only their ends.
    fn course_in_words(&self, piece: &Piece) -> Vec<String> {
        let course: LineString = line(&piece.outline);
        if !piece.kind.is_road() {
            return course
                .simplify(SLIGHT_BEND)
                .into_iter()
                .map(|bend| self.place_in_words(point(bend)))
                .collect();
        }
        let end_in_words = |end: &Point| {
            let is_there =
                |place: &&Piece| place.kind.is_settlement() && place.shape().intersects(&coord(*end));
            let place: Option<&Piece> = self.pieces.iter().find(is_there);
            place.map_or_else(|| self.place_in_words(*end), |place| format!("no. {}", place.number))
        };
        piece.outline.first().into_iter().chain(piece.outline.last()).map(end_in_words).collect()
    }

    /// From the two nearest edges, such as "left 340, top 250".
    fn place_in_words(&self, [x, y]: Point) -> String {
        let (across, x) = if 2 * x <= self.width { ("left", x) } else { ("right", self.width - x) };
        let (down, y) = if 2 * y <= self.depth { ("top", y) } else { ("bottom", self.depth - y) };
        format!("{across} {}, {down} {}", rounded(x.into()), rounded(y.into()))
    }
}

impl Total {
    pub fn owned(&self, stock: &Stock) -> Option<u32> {
        stock.limit(self.supply?)
    }

    /// How many more are needed than are owned.
    pub fn short(&self, stock: &Stock) -> u32 {
        self.owned(stock).map_or(0, |owned| self.count.saturating_sub(owned))
    }
}

/// All that some tables need. What none of them has is left out.
pub fn totals(maps: &[&TableMap]) -> Vec<Total> {
    let pieces: Vec<&Piece> = maps.iter().flat_map(|map| &map.pieces).collect();
    let mut totals: Vec<Total> = Vec::new();
    for supply in Supply::ALL {
        let own: Vec<&Piece> =
            pieces.iter().copied().filter(|piece| Supply::of(piece.kind) == Some(supply)).collect();
        let detail: String = match supply {
            Supply::TownSectors => by_kind(&own),
            Supply::Bridges => String::new(),
            Supply::Streams | Supply::Rivers => total_length(&own),
            _ => by_size(&own),
        };
        totals.push(Total { name: supply.name(), supply: Some(supply), count: supply.taken_by(own), detail });
    }
    for (kind, name) in [(Kind::Road, "Roads"), (Kind::DesertRoad, "Desert roads"), (Kind::Hedge, "Hedges")] {
        let own: Vec<&Piece> = pieces.iter().copied().filter(|piece| piece.kind == kind).collect();
        totals.push(Total { name, supply: None, count: own.len() as u32, detail: total_length(&own) });
    }
    totals.retain(|total| total.count > 0);
    totals
}

fn what(piece: &Piece) -> String {
    let name: &str = piece.kind.name();
    match piece.kind {
        Kind::Hill if piece.dune => format!("Dune, {}", counted(piece.contours(), "contour")),
        Kind::Hill => format!("{name}, {}", counted(piece.contours(), "contour")),
        Kind::SmallTown | Kind::LargeTown => format!("{name}, {}", counted(piece.sector_count(), "sector")),
        Kind::Field if piece.hedged => "Hedged field".to_owned(),
        _ => name.to_owned(),
    }
}

fn by_kind(pieces: &[&Piece]) -> String {
    let mut counts: BTreeMap<Kind, u32> = BTreeMap::new();
    for piece in pieces {
        *counts.entry(piece.kind).or_default() += 1;
    }
    let parts = counts.into_iter().rev().map(|(kind, count)| counted(count, &kind.name().to_lowercase()));
    parts.collect::<Vec<String>>().join(", ")
}

fn by_size(pieces: &[&Piece]) -> String {
    let [small, medium] = SIZES;
    let mut counts: [u32; 3] = [0; 3];
    for piece in pieces {
        counts[SIZES.partition_point(|most| *most < sides(piece)[0])] += 1;
    }
    let names: [String; 3] =
        [format!("small (to {small} mm)"), format!("medium (to {medium} mm)"), "large".to_owned()];
    let parts = counts.into_iter().zip(names).filter(|(count, _)| *count > 0);
    parts.map(|(count, name)| format!("{count} {name}")).collect::<Vec<String>>().join(", ")
}

fn total_length(pieces: &[&Piece]) -> String {
    let millimetres: f64 = pieces.iter().map(|piece| f64::from(length(piece))).sum();
    format!("{:.1} m in all", (millimetres / 100.0).ceil() / 10.0)
}

fn length(piece: &Piece) -> i32 {
    rounded(Euclidean.length(&line(&piece.outline)))
}

/// Of the least rectangle that holds it, with the longer first.
pub(super) fn sides(piece: &Piece) -> [i32; 2] {
    let Some(frame) = polygon(&piece.outline).minimum_rotated_rect() else { return [0; 2] };
    let mut lengths = frame.exterior().lines().map(|side| (Euclidean.length(&side) / 5.0).round() as i32 * 5);
    let (one, other): (i32, i32) = (lengths.next().unwrap_or(0), lengths.next().unwrap_or(0));
    [one.max(other), one.min(other)]
}

fn rounded(millimetres: f64) -> i32 {
    (millimetres / f64::from(STEP)).round() as i32 * STEP
}
