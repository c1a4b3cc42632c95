//! A hill, a village or a town for each zone that is to have a candidate.

use geo::{Coord, Rect};

use super::super::{Battlefields, CENTRE_INSET, DEPTH, WIDTH};
use super::draft::Draft;
use super::objectives::LEAST_APART;
use super::shapes;
use crate::terrain::geometry::between;
use crate::terrain::{Piece, Supply};

const TRIES: u32 = 14;
/// One place is this near to the centre line, for the odd objective.
const NEAR_CENTRE: f64 = 110.0;

#[derive(Clone, Copy)]
enum Place {
    Hill,
    Settlement { sectors: u32 },
}

impl Draft<'_> {
    pub(super) fn lay_places(&mut self, rules: Battlefields, objectives: Option<u32>) -> Option<()> {
        let count: u32 = self.count_places(objectives);
        let settlements: Vec<u32> = self.choose_settlements(rules, count);
        let mut places: Vec<Place> =
            settlements.into_iter().map(|sectors| Place::Settlement { sectors }).collect();
        places.resize(count as usize, Place::Hill);
        // The halves take turns, so that each has its share of the settlements.
        let mut halves: [[u32; 3]; 2] = [[1, 2, 3], [4, 5, 6]];
        self.luck.shuffle(&mut halves);
        halves.iter_mut().for_each(|half| self.luck.shuffle(half));
        let contested: u32 = self.luck.count(0..=count - 1);
        for (turn, place) in places.into_iter().enumerate() {
            self.lay_place(halves[turn % 2][turn / 2], place, turn == contested as usize)?;
        }
        Some(())
    }

    fn count_places(&mut self, objectives: Option<u32>) -> u32 {
        if !self.is_desert() {
            return 6;
        }
        let affordable: u32 = self.left(Supply::Hills).saturating_add(self.left(Supply::TownSectors).min(2));
        match objectives {
            Some(count) => (count + self.luck.count(1..=2)).clamp(2, 6),
            None => self.luck.count(4..=6).min(affordable).max(2),
        }
    }

    /// The number of sectors in each. There are enough for the places that cannot have a hill.
    fn choose_settlements(&mut self, rules: Battlefields, places: u32) -> Vec<u32> {
        let (usual, most): (u32, u32) =
            if self.is_desert() { (self.luck.count(1..=2), 2) } else { (self.luck.count(3..=4), places) };
        let sectors: u32 = self.left(Supply::TownSectors);
        let count: u32 = usual.max(places.saturating_sub(self.left(Supply::Hills))).min(sectors).min(most);
        let towns: Vec<u32> = match (self.is_desert(), rules.is_modern) {
            (true, _) => vec![self.luck.count(1..=2)],
            (false, false) => vec![self.luck.pick(&[1, 2, 2, 2, 3, 3, 3]).unwrap_or(1)],
            (false, true) => vec![self.luck.count(2..=5), 2, self.luck.count(1..=2)],
        };
        let mut settlements: Vec<u32> = vec![1; count as usize];
        let mut spare: u32 = sectors - count;
        for (settlement, town) in settlements.iter_mut().zip(towns) {
            *settlement = town.min(spare.saturating_add(1));
            spare -= *settlement - 1;
        }
        settlements
    }

    fn lay_place(&mut self, zone: u32, place: Place, is_contested: bool) -> Option<()> {
        let part: Rect = self.key_part(zone, is_contested);
        for attempt in 0..TRIES {
            let mut piece: Piece = match place {
                Place::Settlement { sectors } => shapes::settlement(sectors, self.luck),
                Place::Hill => {
                    let longest: f64 = 450.0 - 16.0 * f64::from(attempt);
                    let length: f64 = self.luck.within(longest * 0.6..longest).max(200.0);
                    let contours: u32 = if length > 300.0 && self.luck.chance(0.6) { 3 } else { 2 };
                    shapes::hill(length, contours, self.grain, self.luck)
                }
            };
            if self.fit_within(&mut piece, zone, part).is_some() && self.is_well_apart(piece.exact_centre()) {
                self.put(piece);
                return Some(());
            }
        }
        None
    }

    /// Where in a zone a candidate's centre may be.
    fn key_part(&self, zone: u32, is_contested: bool) -> Rect {
        let (area, inset): (Rect, f64) = (self.map.zone_area(zone), CENTRE_INSET + 5.0);
        let from_long_edge: f64 = if is_contested { f64::from(DEPTH) / 2.0 - NEAR_CENTRE } else { inset };
        Rect::new(
            ((area.min().x + 30.0).max(inset), (area.min().y + 15.0).max(from_long_edge)),
            (
                (area.max().x - 30.0).min(f64::from(WIDTH) - inset),
                (area.max().y - 15.0).min(f64::from(DEPTH) - from_long_edge),
            ),
        )
    }

    fn is_well_apart(&self, centre: Coord) -> bool {
        let mut places = self.map.pieces.iter().filter(|piece| piece.kind.is_key());
        places.all(|place| between(place.exact_centre(), centre) >= LEAST_APART)
    }
}
