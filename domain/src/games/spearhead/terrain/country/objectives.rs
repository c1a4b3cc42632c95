//! Choosing each zone's candidate, and which of them are the objectives.

use geo::Coord;

use super::super::{is_central, objectives_due};
use super::draft::Draft;
use super::fairness;
use crate::terrain::geometry::between;
use crate::terrain::{Kind, Piece};

/// Between the centres of two candidates, so that one force cannot hold both.
pub(super) const LEAST_APART: f64 = 300.0;

impl Draft<'_> {
    /// So far each zone has one hill or settlement at most.
    pub(super) fn name_objectives(&mut self, wanted: Option<u32>) -> Option<()> {
        for piece in &mut self.map.pieces {
            piece.candidate = piece.kind.is_key() && piece.kind != Kind::Bridge;
        }
        for bridge in 0..self.map.pieces.len() {
            if self.map.pieces[bridge].kind == Kind::Bridge && self.luck.chance(0.6) {
                self.prefer_bridge(bridge);
            }
        }
        let mut candidates: Vec<usize> =
            (0..self.map.pieces.len()).filter(|index| self.map.pieces[*index].candidate).collect();
        self.luck.shuffle(&mut candidates);
        let centres: Vec<Coord> =
            candidates.iter().map(|index| self.map.pieces[*index].exact_centre()).collect();
        let count: u32 = wanted.unwrap_or(objectives_due(&self.map));
        for place in fairest_choice(&centres, count)? {
            self.map.pieces[candidates[place]].objective = true;
        }
        Some(())
    }

    /// Passes what a bridge was worth to the nearest key feature of its zone, and to a new bridge if there is one.
    pub(super) fn find_heir(&mut self, bridge: &Piece) {
        let claim = |piece: &Piece| {
            let distance: f64 = between(piece.exact_centre(), bridge.exact_centre());
            (
                piece.kind != Kind::Bridge,
                std::cmp::Reverse(if piece.kind == Kind::Hill { piece.contours() } else { usize::MAX }),
                distance as i32,
            )
        };
        let heirs =
            self.map.pieces.iter_mut().filter(|piece| piece.zone == bridge.zone && piece.kind.is_key());
        if let Some(heir) = heirs.min_by_key(|piece| claim(piece)) {
            (heir.candidate, heir.objective) = (true, bridge.objective);
        }
    }

    /// Makes a bridge its zone's candidate in place of a hill or village, where that is allowed.
    fn prefer_bridge(&mut self, bridge: usize) {
        let (zone, at): (u32, Coord) = (self.map.pieces[bridge].zone, self.map.pieces[bridge].exact_centre());
        let stands_in_the_way = |piece: &Piece| match piece.zone == zone {
            true => piece.kind.is_town(),
            false => piece.candidate && between(piece.exact_centre(), at) < LEAST_APART,
        };
        if (is_central(zone) && self.has_river()) || self.map.pieces.iter().any(stands_in_the_way) {
            return;
        }
        for (index, piece) in self.map.pieces.iter_mut().enumerate().filter(|(_, piece)| piece.zone == zone) {
            piece.candidate = index == bridge;
        }
    }
}

/// Which `count` of the centres favour neither edge, by their places. Of several fair choices, it gives the first.
fn fairest_choice(centres: &[Coord], count: u32) -> Option<Vec<usize>> {
    let mut fairest: Option<(f64, Vec<usize>)> = None;
    // Each bit says whether one of the centres is chosen.
    for bits in 0_u32..(1_u32 << centres.len()) {
        if bits.count_ones() != count {
            continue;
        }
        let places: Vec<usize> = (0..centres.len()).filter(|place| (bits >> *place) & 1 == 1).collect();
        let chosen: Vec<Coord> = places.iter().map(|place| centres[*place]).collect();
        let tilt: f64 = fairness::tilt(&chosen).max(1.0);
        if fairest.as_ref().is_none_or(|(least, _)| tilt < *least) {
            fairest = Some((tilt, places));
        }
    }
    fairest.map(|(_, places)| places)
}
