//! The rest of the country. Each piece goes to the half of the table that has less of its sort.

use std::ops::RangeInclusive;

use geo::{Coord, Densify, Distance, Euclidean, Rect, Vector2DOps};

use super::super::DEPTH;
use super::draft::Draft;
use super::fairness::{by_half, imbalance, is_cover, is_high_ground};
use super::shapes;
use crate::terrain::geometry::{between, coord, line, polygon};
use crate::terrain::{Density, Ground, Kind, Piece, Point, Supply};

const TRIES: u32 = 8;
/// How many pieces more may be laid to even the halves.
const TO_EVEN_UP: u32 = 3;

/// How many of each sort a kind of country has, beside its candidates.
struct Character {
    hills: RangeInclusive<u32>,
    woods: RangeInclusive<u32>,
    fields: RangeInclusive<u32>,
    soft_ground: RangeInclusive<u32>,
}

const FARMLAND: Character = Character { hills: 1..=2, woods: 5..=7, fields: 9..=12, soft_ground: 0..=2 };
const WOODLAND: Character = Character { hills: 1..=3, woods: 11..=14, fields: 3..=5, soft_ground: 0..=2 };
const UPLAND: Character = Character { hills: 4..=6, woods: 5..=8, fields: 3..=5, soft_ground: 0..=2 };
const MIXED: Character = Character { hills: 2..=4, woods: 7..=10, fields: 5..=8, soft_ground: 1..=3 };
const RIDGES: Character = Character { hills: 4..=6, woods: 0..=0, fields: 0..=2, soft_ground: 1..=3 };
const SAND_SEA: Character = Character { hills: 2..=3, woods: 0..=0, fields: 0..=2, soft_ground: 4..=6 };

impl Draft<'_> {
    pub(super) fn lay_scenery(&mut self) {
        let characters: &[&Character] =
            if self.is_desert() { &[&RIDGES, &SAND_SEA] } else { &[&FARMLAND, &WOODLAND, &UPLAND, &MIXED] };
        let Some(Character { hills, woods, fields, soft_ground }) = self.luck.pick(characters) else {
            return;
        };
        let tenths: u32 = match self.map.density {
            Density::Open => 5,
            Density::Usual => 10,
            Density::Dense => 15,
        };
        let [hills, woods, fields, soft_ground] = [hills, woods, fields, soft_ground]
            .map(|range| (self.luck.count(range.clone()) * tenths).div_ceil(10));
        self.spread(hills, is_high_ground, Self::lay_hill);
        // Fields need room beside the roads, so they come before the woods.
        self.spread(fields, |kind| kind == Kind::Field, Self::lay_fields);
        self.spread(woods, is_cover, Self::lay_woods);
        self.spread(soft_ground, |kind| kind == Kind::SoftGround, Self::lay_soft_ground);
        if self.map.ground == Ground::Temperate {
            for _ in 0..self.luck.count(0..=2).min(self.left(Supply::SoftGround)) {
                self.lay_marsh();
            }
        }
    }

    /// Calls `lay` with a zone until there are `count` more pieces, and the halves are even in what `counts`.
    fn spread(&mut self, count: u32, counts: fn(Kind) -> bool, lay: fn(&mut Self, u32)) {
        let before: usize = self.map.pieces.len();
        for _ in 0..count * 2 {
            let (laid, halves): (u32, [f64; 2]) =
                ((self.map.pieces.len() - before) as u32, by_half(&self.map, counts));
            let must_be_even: bool = counts(Kind::Hill) || counts(Kind::Wood);
            if laid >= count + TO_EVEN_UP || (laid >= count && !(must_be_even && imbalance(halves) > 1.0)) {
                return;
            }
            let zone: u32 = self.emptier_zone(if halves[0] < halves[1] { [1, 2, 3] } else { [4, 5, 6] });
            lay(self, zone);
        }
    }

    fn emptier_zone(&mut self, zones: [u32; 3]) -> u32 {
        let count_in = |zone: u32| {
            self.map.pieces.iter().filter(|piece| piece.zone == zone && !piece.kind.is_line()).count() as u32
        };
        let crowds: [(u32, u32); 3] = zones.map(|zone| (count_in(zone), zone));
        crowds
            .map(|(crowd, zone)| (crowd + self.luck.count(0..=2), zone))
            .into_iter()
            .min()
            .map_or(1, |(_, zone)| zone)
    }

    /// It is lower than a candidate, or as low.
    fn lay_hill(&mut self, zone: u32) {
        if self.left(Supply::Hills) == 0 {
            return;
        }
        for attempt in 0..TRIES {
            let length: f64 = self.luck.within(200.0..420.0 - 26.0 * f64::from(attempt));
            let contours: u32 = if length > 250.0 { 2 } else { self.luck.count(1..=2) };
            let mut hill: Piece = shapes::hill(length, contours, self.grain, self.luck);
            hill.dune = self.is_desert() && contours == 1;
            if self.fit(&mut hill, zone).is_some() {
                return self.put(hill);
            }
        }
    }

    /// A zone has no wood, or two or more. They stand together where there is room.
    fn lay_woods(&mut self, zone: u32) {
        let neighbour: Option<Piece> =
            self.map.pieces.iter().rfind(|piece| piece.kind == Kind::Wood && piece.zone == zone).cloned();
        let needed: u32 = if neighbour.is_some() { 1 } else { 2 };
        if self.left(Supply::Woods) < needed {
            return;
        }
        let Some(first) = neighbour.or_else(|| self.find_wood(zone, None)) else { return };
        let Some(second) = self.find_wood(zone, Some(&first)) else { return };
        if needed == 2 {
            self.put(first);
        }
        self.put(second);
    }

    fn find_wood(&mut self, zone: u32, beside: Option<&Piece>) -> Option<Piece> {
        for attempt in (0..TRIES).map(f64::from) {
            let mut wood: Piece = shapes::patch(
                Kind::Wood,
                self.luck.within(150.0 - 6.0 * attempt..250.0 - 14.0 * attempt),
                self.luck,
            );
            let reach: Coord = Coord { x: 1.0, y: 1.0 } * (190.0 + 25.0 * attempt);
            let part: Rect = beside.map_or(self.map.zone_area(zone), |other| {
                Rect::new(other.exact_centre() - reach, other.exact_centre() + reach)
            });
            if self.fit_within(&mut wood, zone, part).is_some()
                && beside.is_none_or(|other| {
                    Euclidean.distance(&polygon(&other.outline), &polygon(&wood.outline)) > 16.0
                })
            {
                return Some(wood);
            }
        }
        None
    }

    /// A block of up to four, square to a road and near a settlement if there is one.
    fn lay_fields(&mut self, zone: u32) {
        let mut verges: Vec<[Point; 2]> = Vec::new();
        for road in self.map.pieces.iter().filter(|piece| piece.kind.is_road()) {
            let stretches = road.outline.windows(3).map(|three| [three[0], three[2]]);
            verges.extend(stretches.filter(|[start, _]| self.is_farmed(*start, zone)));
        }
        for _ in 0..TRIES * 2 {
            let Some([start, end]) = self.luck.pick(&verges) else { return };
            let forward: f64 = if self.luck.chance(0.5) { 1.0 } else { -1.0 };
            let Some(along) = ((coord(end) - coord(start)) * forward).try_normalize() else { continue };
            let block: Vec<Piece> = self.block_of_fields((coord(start) + coord(end)) / 2.0, along);
            if !block.is_empty() {
                return block
                    .into_iter()
                    .take(self.left(Supply::Fields) as usize)
                    .for_each(|field| self.put(field));
            }
        }
    }

    /// In the desert, only land beside a settlement is watered.
    fn is_farmed(&self, place: Point, zone: u32) -> bool {
        let is_near =
            |piece: &Piece| piece.kind.is_settlement() && between(piece.exact_centre(), coord(place)) < 150.0;
        if self.is_desert() {
            return self.map.pieces.iter().any(is_near);
        }
        self.map.zone_at(place) == zone
    }

    /// Those that have room, on one side of a road. There are none unless the first has.
    fn block_of_fields(&mut self, verge: Coord, along: Coord) -> Vec<Piece> {
        let (away, degrees): (Coord, f64) =
            (Coord { x: -along.y, y: along.x }, along.y.atan2(along.x).to_degrees());
        let frontages: [f64; 2] = [(); 2].map(|()| self.luck.within(105.0..190.0));
        let depths: [f64; 2] = [(); 2].map(|()| self.luck.within(100.0..140.0));
        let mut block: Vec<Piece> = Vec::new();
        for (column, row) in
            [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().take(if self.is_desert() { 2 } else { 4 })
        {
            let mut field: Piece = shapes::field([frontages[column], depths[row]], degrees, self.luck);
            let aside: f64 = [0.0, (frontages[0] + frontages[1]) / 2.0 + 14.0][column];
            let back: f64 = 42.0 + [depths[0] / 2.0, depths[0] + 14.0 + depths[1] / 2.0][row];
            field.shift(verge + along * aside + away * back);
            let outline = Euclidean.densify(polygon(&field.outline).exterior(), 40.0);
            if self.is_in_one_zone(&field)
                && self.plot.has_room(&outline, field.exact_centre(), Coord::zero())
            {
                block.push(field);
            } else if block.is_empty() {
                break;
            }
        }
        block
    }

    fn lay_soft_ground(&mut self, zone: u32) {
        if self.left(Supply::SoftGround) == 0 {
            return;
        }
        for attempt in 0..TRIES {
            let lengths =
                if self.is_desert() { 170.0..380.0 - 24.0 * f64::from(attempt) } else { 88.0..100.0 };
            let mut patch: Piece = shapes::patch(Kind::SoftGround, self.luck.within(lengths), self.luck);
            if self.fit(&mut patch, zone).is_some() {
                return self.put(patch);
            }
        }
    }

    /// On a stream, and well away from both players' edges.
    fn lay_marsh(&mut self) {
        let streams = self.map.pieces.iter().filter(|piece| piece.kind == Kind::Stream);
        let mut banks: Vec<Point> = streams.flat_map(|stream| stream.outline.clone()).collect();
        banks.retain(|[_, y]| (300..DEPTH - 300).contains(y));
        for _ in 0..TRIES {
            let Some(bank) = self.luck.pick(&banks) else { return };
            let mut marsh: Piece = shapes::patch(Kind::Marsh, self.luck.within(160.0..230.0), self.luck);
            marsh.shift(coord(bank));
            let is_clear = |corner: Coord| !self.plot.at(corner).blocked && !self.plot.at(corner).by_road;
            if self.is_in_one_zone(&marsh)
                && line(&marsh.outline).into_iter().chain([coord(bank)]).all(is_clear)
            {
                return self.put(marsh);
            }
        }
    }
}
