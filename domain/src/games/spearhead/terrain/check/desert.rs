//! What holds only on a desert table.

use geo::{Coord, CoordsIter};

use super::super::NOT_IN_DESERT;
use super::super::edge::Edge;
use super::survey::{TOUCHING, TRACE};
use super::{Findings, Rule, Sited, Survey, names};
use crate::terrain::Kind;
use crate::words::series;

const NOT_DESERT: Rule = Rule("not-in-desert", "§3.1.2.8");
const BUILT_UP: Rule = Rule("desert-settlements", "§3.1.2.8");
const SOFT_ZONES: Rule = Rule("soft-zones", "§3.1.2.8");
const ROAD_ZONES: Rule = Rule("desert-road-zones", "§3.1.2.8");
const ROAD_IN_FILLED_ZONE: Rule = Rule("desert-road-in-filled-zone", "§3.1.2.8");
const ROAD_MISSES_TOWN: Rule = Rule("desert-road-misses-town", "§3.1.2.8");
const NOT_CARRIED_ON: Rule = Rule("desert-road-not-carried-on", "§3.1.2.8");
const TOWN_ROADS: Rule = Rule("desert-town-roads", "§3.2.3");
const STRAY_ROAD: Rule = Rule("stray-road", "§3.2.3");

pub(super) fn check(survey: &Survey<'_>, found: &mut Findings) {
    for piece in survey.all(|piece| NOT_IN_DESERT.contains(&piece.kind)) {
        found.error(NOT_DESERT, &[piece], format!("{piece} does not belong on a desert table. Remove it."));
    }
    let built_up: Vec<&Sited<'_>> = survey.all(|piece| piece.kind.is_settlement());
    if built_up.len() > 2 || survey.of_kind(Kind::SmallTown).len() > 1 {
        let text: String = format!(
            "The table has {}. A desert has 2 at most, of which only one is a town.",
            names(&built_up)
        );
        found.error(BUILT_UP, &built_up, text);
    }
    soft_ground(survey, found);
    let roads: Vec<&Sited<'_>> = survey.of_kind(Kind::DesertRoad);
    let zones: Vec<u32> = survey.zones_of(&roads);
    if zones.len() > 3 {
        let text: String = format!(
            "Zones {} have a desert road: {}. Keep them to 3 zones.",
            series(&zones, "and"),
            names(&roads)
        );
        found.error(ROAD_ZONES, &roads, text);
    }
    for road in &roads {
        order_of_filling(survey, road, &zones, found);
    }
    for network in survey.networks(survey.all(|piece| piece.kind.is_road() || piece.kind.is_town())) {
        town_roads(&network, !roads.is_empty(), found);
    }
}

fn soft_ground(survey: &Survey<'_>, found: &mut Findings) {
    let is_soft =
        |piece: &Sited<'_>| piece.kind == Kind::SoftGround || (piece.kind == Kind::Hill && piece.dune);
    let covered = |zone: &u32| {
        survey.covers(*zone, &survey.all(|piece| is_soft(piece) && piece.is_in(*zone)), 1.0 / 3.0)
    };
    let zones: Vec<u32> = survey.map.zones().filter(covered).collect();
    if !survey.is_shared_well(&zones, |count| count <= 1) {
        let pieces: Vec<&Sited<'_>> =
            survey.all(|piece| is_soft(piece) && zones.iter().any(|zone| piece.is_in(*zone)));
        let text: String = format!(
            "Soft ground covers a third of zones {}: {}. Each player may have only one such zone.",
            series(&zones, "and"),
            names(&pieces)
        );
        found.error(SOFT_ZONES, &pieces, text);
    }
}

/// `with_road` are the zones that have any desert road.
fn order_of_filling(survey: &Survey<'_>, road: &Sited<'_>, with_road: &[u32], found: &mut Findings) {
    for zone in survey.map.zones() {
        let towns: Vec<&Sited<'_>> = survey.all(|piece| piece.zone == zone && piece.kind.is_town());
        if survey.was_filled_before(zone, road.zone) {
            if towns.is_empty() && road.is_in(zone) {
                let text: String = format!(
                    "{road} runs into zone {zone}, which was already filled and has no town. Lead it another way."
                );
                found.error(ROAD_IN_FILLED_ZONE, &[road], text);
            }
            if !towns.is_empty() && are_neighbours(zone, road.zone) && !with_road.contains(&zone) {
                let text: String = format!(
                    "{road} is laid beside zone {zone}, which has {}. Lead it into that zone.",
                    names(&towns)
                );
                found.error(ROAD_MISSES_TOWN, &[road], text);
            }
        }
        if survey.was_filled_before(road.zone, zone)
            && survey.touches_zone(road, zone)
            && !with_road.contains(&zone)
            && !towns.iter().any(|town| town.candidate)
        {
            let text: String = format!(
                "{road} touches zone {zone}, which was still empty. Carry it on, or make a town the candidate there."
            );
            found.error(NOT_CARRIED_ON, &[road], text);
        }
    }
}

fn are_neighbours(one: u32, other: u32) -> bool {
    let (lower, higher): (u32, u32) = (one.min(other), one.max(other));
    higher - lower == 3 || (higher - lower == 1 && lower != 3)
}

/// `network` is some roads and towns that are joined together.
fn town_roads(network: &[&Sited<'_>], has_desert_roads: bool, found: &mut Findings) {
    let of_kind = |kind: Kind| network.iter().filter(move |piece| piece.kind == kind);
    let Some(town) = network.iter().find(|piece| piece.kind.is_town()) else {
        for road in of_kind(Kind::Road) {
            let text: String =
                format!("{road} serves no town. A desert has no other ordinary roads, so remove it.");
            found.error(STRAY_ROAD, &[road], text);
        }
        return;
    };
    if has_desert_roads && of_kind(Kind::DesertRoad).next().is_none() {
        found.warning(
            TOWN_ROADS,
            &[town],
            format!("{town} is not joined to a desert road. Lay a road between them."),
        );
    }
    let centre: Coord = town.exact_centre();
    let least: f64 = Edge::ALL.into_iter().map(|edge| edge.distance_to(centre)).fold(f64::MAX, f64::min);
    let is_nearest_edge = |at: Coord| {
        Edge::ALL
            .into_iter()
            .any(|edge| edge.distance_to(centre) <= least + TRACE && edge.distance_to(at) <= TOUCHING)
    };
    if !network.iter().any(|piece| piece.kind.is_road() && piece.shape.coords_iter().any(is_nearest_edge)) {
        found.error(
            TOWN_ROADS,
            &[town],
            format!("No road leads from {town} to its nearest table edge. Lay one."),
        );
    }
}
