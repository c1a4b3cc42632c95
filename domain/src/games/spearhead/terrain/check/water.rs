//! Coasts, watercourses and marsh.

use geo::{Coord, CoordsIter, Polygon};

use super::super::edge::Edge;
use super::super::is_central;
use super::survey::{TOUCHING, TRACE, part_within};
use super::{Findings, Rule, Sited, Survey, names};
use crate::terrain::geometry::polygon;
use crate::terrain::{Ground, Kind};
use crate::words::series;

const COASTS: Rule = Rule("coasts", "§3.1.2.5");
const CENTRAL_COAST: Rule = Rule("central-coast", "§3.1.2.5");
const COAST_DEPTH: Rule = Rule("coast-depth", "§3.1.2.5");
const RIVER_ZONES: Rule = Rule("river-zones", "§3.1.2.5");
const BEHIND_RIVER: Rule = Rule("candidate-behind-river", "§3.1.2.5");
const WATER_IN_FILLED_ZONE: Rule = Rule("water-in-filled-zone", "§3.1.2.5");
const NOT_CARRIED_ON: Rule = Rule("water-not-carried-on", "§3.1.2.5");
const WATER_STOPS: Rule = Rule("water-stops", "§3.1.2.5");
const DRY_MARSH: Rule = Rule("dry-marsh", "§3.1.2.6");
const MARSH_ZONES: Rule = Rule("marsh-zones", "§3.1.2.6");
const MARSH_NEEDS_WATER: Rule = Rule("marsh-needs-water", "§3.1.2.6");

const DEEPEST_COAST: f64 = 150.0;

pub(super) fn check(survey: &Survey<'_>, found: &mut Findings) {
    coasts(survey, found);
    if survey.map.ground == Ground::Desert {
        return;
    }
    rivers(survey, found);
    for water in survey.all(|piece| piece.kind.is_watercourse()) {
        order_of_filling(survey, water, found);
        ends(survey, water, found);
    }
    marsh(survey, found);
}

fn coasts(survey: &Survey<'_>, found: &mut Findings) {
    let coasts: Vec<&Sited<'_>> = survey.of_kind(Kind::Coast);
    let zones: Vec<u32> = coasts.iter().map(|coast| coast.zone).collect();
    if !survey.is_shared_well(&zones, |count| count <= 1) {
        let text: String =
            format!("The table has {}. Each player’s three zones may have only one.", names(&coasts));
        found.error(COASTS, &coasts, text);
    }
    for coast in coasts {
        if let Some(zone) = survey.zones_of(&[coast]).into_iter().find(|zone| is_central(*zone)) {
            found.error(
                CENTRAL_COAST,
                &[coast],
                format!("{coast} is in zone {zone}, which is central. Move it to a flank."),
            );
        }
        let Some(edge) = edge_of(coast) else {
            found.error(COAST_DEPTH, &[coast], format!("{coast} is not on a table edge. Move it to one."));
            continue;
        };
        let depth: f64 = coast.shape.coords_iter().map(|corner| edge.distance_to(corner)).fold(0.0, f64::max);
        if depth > DEEPEST_COAST {
            let text: String =
                format!("{coast} reaches {depth} mm in from its edge. Keep it to {DEEPEST_COAST} mm.");
            found.error(COAST_DEPTH, &[coast], text);
        }
    }
}

/// The edge along which a coast runs furthest, if it runs along any.
fn edge_of(coast: &Sited<'_>) -> Option<Edge> {
    let area: Polygon = polygon(&coast.outline);
    let (mut best, mut longest): (Option<Edge>, f64) = (None, TRACE);
    for edge in Edge::ALL {
        let mut frontage: f64 = 0.0;
        for side in area.exterior().lines() {
            let middle: Coord = (side.start + side.end) / 2.0;
            if edge.distance_to(middle) < TOUCHING {
                frontage += if edge.is_long() { side.dx().abs() } else { side.dy().abs() };
            }
        }
        if frontage >= longest {
            (best, longest) = (Some(edge), frontage);
        }
    }
    best
}

fn rivers(survey: &Survey<'_>, found: &mut Findings) {
    let rivers: Vec<&Sited<'_>> = survey.all(|piece| piece.kind.is_river());
    let zones: Vec<u32> = survey.zones_of(&rivers);
    let central: Vec<u32> = zones.iter().copied().filter(|zone| is_central(*zone)).collect();
    if zones.len() > 2 || central.len() > 1 {
        let text: String = format!(
            "Zones {} have a river or canal: {}. Keep them to 2 zones, of which only one is central, or use a stream.",
            series(&zones, "and"),
            names(&rivers)
        );
        found.error(RIVER_ZONES, &rivers, text);
    }
    for zone in central {
        // The long edge that the zone does not touch.
        let far_edge: Edge = if zone == 2 { Edge::Bottom } else { Edge::Top };
        for river in &rivers {
            let here = part_within(river, survey.map.zone_area(zone));
            let nearest: f64 = here.coords_iter().map(|at| far_edge.distance_to(at)).fold(f64::MAX, f64::min);
            for candidate in survey.candidates_of(zone) {
                if far_edge.distance_to(candidate.exact_centre()) >= nearest - TRACE {
                    let text: String = format!(
                        "{candidate} must be nearer than {river} to the long edge opposite zone {zone}. Move it towards the middle."
                    );
                    found.error(BEHIND_RIVER, &[candidate, river], text);
                }
            }
        }
    }
}

fn order_of_filling(survey: &Survey<'_>, water: &Sited<'_>, found: &mut Findings) {
    for zone in survey.map.zones() {
        if survey.was_filled_before(zone, water.zone) && water.is_in(zone) {
            let text: String =
                format!("{water} runs into zone {zone}, which was already filled. Lead it another way.");
            found.error(WATER_IN_FILLED_ZONE, &[water], text);
        }
        if survey.was_filled_before(water.zone, zone)
            && survey.touches_zone(water, zone)
            && survey
                .all(|other| other.kind == water.kind && other.is_in(zone) && other.touches(water))
                .is_empty()
        {
            let text: String =
                format!("{water} touches zone {zone}, which was still empty. Carry it on into that zone.");
            found.error(NOT_CARRIED_ON, &[water], text);
        }
    }
}

fn ends(survey: &Survey<'_>, water: &Sited<'_>, found: &mut Findings) {
    let outlets: Vec<&Sited<'_>> = survey.all(|other| {
        other.number != water.number
            && (other.kind.is_watercourse() || matches!(other.kind, Kind::Coast | Kind::Marsh))
    });
    for end in water.ends() {
        if survey.map.inset(end) <= TOUCHING || outlets.iter().any(|outlet| outlet.reaches(end)) {
            continue;
        }
        let side: f64 = f64::from(survey.map.zone_side);
        let fix: &str = "Lead it on to a table edge, or to other water or a marsh.";
        if end.x % side == 0.0 || end.y % side == 0.0 {
            found.error(
                WATER_STOPS,
                &[water],
                format!("{water} stops at the boundary between two zones. {fix}"),
            );
        } else {
            found.warning(WATER_STOPS, &[water], format!("{water} stops in open ground. {fix}"));
        }
        return;
    }
}

fn marsh(survey: &Survey<'_>, found: &mut Findings) {
    let marshes: Vec<&Sited<'_>> = survey.of_kind(Kind::Marsh);
    let waters: Vec<&Sited<'_>> = survey.all(|piece| piece.kind.is_watercourse());
    for marsh in marshes.iter().filter(|marsh| !waters.iter().any(|water| water.touches(marsh))) {
        found.warning(DRY_MARSH, &[marsh], format!("{marsh} touches no stream or river. Move it to one."));
    }
    let (mut zones, mut great): (Vec<u32>, Vec<&Sited<'_>>) = Default::default();
    for zone in survey.map.zones() {
        let Some(marsh) = marshes.iter().find(|marsh| survey.covers(zone, &[marsh], 1.0 / 3.0)) else {
            continue;
        };
        zones.push(zone);
        great.push(marsh);
        if !waters.iter().any(|water| water.is_in(zone)) {
            let text: String =
                format!("{marsh} covers a third of zone {zone}, so that zone needs a stream or river.");
            found.error(MARSH_NEEDS_WATER, &[marsh], text);
        }
    }
    if !survey.is_shared_well(&zones, |count| count <= 1) {
        great.dedup_by_key(|marsh| marsh.number);
        let text: String = format!(
            "Marsh covers a third of zones {}: {}. Each player may have only one such zone.",
            series(&zones, "and"),
            names(&great)
        );
        found.error(MARSH_ZONES, &great, text);
    }
}
