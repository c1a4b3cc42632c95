//! Making a table: water first, then the places worth fighting for, the roads between them, and the rest.
//!
//! The book gives no sizes or numbers of pieces, so those here are ours. A draft that breaks a rule is thrown away.

mod draft;
mod fairness;
mod luck;
mod objectives;
mod places;
mod plot;
mod roads;
mod route;
mod scenery;
mod shapes;
mod water;

use draft::Draft;
use geo::Coord;
use luck::Luck;

use super::{Battlefields, ZONE_SIDE, check};
use crate::refusal::{Refusal, Result};
use crate::terrain::geometry::coord;
use crate::terrain::{Finding, Kind, Order, Piece, TableMap};

const MOST_DRAFTS: u32 = 2000;
/// With little terrain, the halves of a table may never come out even. Then the fairest of this many is taken.
const ENOUGH_TO_CHOOSE_FROM: u32 = 12;
const TRIES_AT_ROADS: u32 = 40;

pub(super) fn generate(rules: Battlefields, order: &Order) -> Result<TableMap> {
    let mut luck: Luck = Luck::new(order.seed);
    let mut legal: Vec<(f64, TableMap)> = Vec::new();
    for _ in 0..MOST_DRAFTS {
        let Some(map) = draft(rules, order, &mut luck) else { continue };
        let unfairness: f64 = fairness::unfairness(&map);
        if (unfairness > 1.0 && order.stock.is_unlimited())
            || map.check_shapes().is_err()
            || check::findings(rules, &map).iter().any(|finding| !is_asked_for(finding, order))
        {
            continue;
        }
        legal.push((unfairness, map));
        if unfairness <= 1.0 || legal.len() as u32 == ENOUGH_TO_CHOOSE_FROM {
            break;
        }
    }
    let fairest: Option<(f64, TableMap)> = legal.into_iter().min_by(|one, other| one.0.total_cmp(&other.0));
    fairest
        .map(|(_, map)| map)
        .ok_or_else(|| Refusal::invalid("No legal table was found. Try again, or allow more terrain."))
}

/// An organiser may set another number of objectives than the book's.
fn is_asked_for(finding: &Finding, order: &Order) -> bool {
    finding.code == check::NUMBER_OF_OBJECTIVES && order.objectives.is_some()
}

fn draft(rules: Battlefields, order: &Order, luck: &mut Luck) -> Option<TableMap> {
    let mut draft: Draft<'_> = Draft::new(order, luck);
    draft.lay_water();
    draft.lay_places(rules, order.objectives)?;
    if draft.lay_roads()? > 0 {
        return None;
    }
    draft.name_objectives(order.objectives)?;
    if fairness::unfairness_of_places(&draft.map) > 1.0 {
        return None;
    }
    draft.lay_scenery();
    Some(draft.finish())
}

/// Of several networks, the one with the fewest findings, and then with the least road over other pieces.
pub(super) fn lay_roads_again(rules: Battlefields, map: &TableMap, seed: u64) -> Result<TableMap> {
    let mut luck: Luck = Luck::new(seed);
    let mut bare: TableMap = map.clone();
    let bridges: Vec<Piece> = bare.pieces.extract_if(.., |piece| piece.kind == Kind::Bridge).collect();
    bare.pieces.retain(|piece| !piece.kind.is_road());
    let mut best: Option<((usize, u32), TableMap)> = None;
    for _ in 0..TRIES_AT_ROADS {
        let mut draft: Draft<'_> = Draft::on(bare.clone(), &mut luck);
        let Some(trespass) = draft.lay_roads() else { continue };
        for bridge in bridges.iter().filter(|bridge| bridge.candidate) {
            draft.find_heir(bridge);
        }
        if draft.map.check_shapes().is_err() {
            continue;
        }
        let faults: (usize, u32) = (check::findings(rules, &draft.map).len(), trespass);
        if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
            best = Some((faults, draft.map));
        }
    }
    best.map(|(_, map)| map).ok_or_else(|| {
        Refusal::invalid("No way was found for the roads. Move any river to 250 mm or more from the edges, remove some pieces, or add the roads yourself.")
    })
}

/// In a clear part of the zone, if it has one.
pub(super) fn new_piece(map: &TableMap, kind: Kind, zone: u32, seed: u64) -> Piece {
    let mut luck: Luck = Luck::new(seed);
    let mut draft: Draft<'_> = Draft::on(map.clone(), &mut luck);
    if kind == Kind::Coast {
        return draft.lake(zone);
    }
    let mut piece: Piece = shapes::usual(kind, draft.luck);
    if kind.is_line() || draft.fit(&mut piece, zone).is_none() {
        let middle: Coord = coord(map.zone_corner(zone)) + coord([ZONE_SIDE / 2; 2]);
        piece.shift(middle - piece.exact_centre());
    }
    piece
}
