//! Hills, woods, jungle and soft ground, and what may lie across a zone's boundary.

use geo::Intersects;

use super::survey::TRACE;
use super::{Findings, Rule, Sited, Survey, names};
use crate::terrain::geometry::{across, line};
use crate::terrain::{Ground, Kind};
use crate::words::series;

const OUTSIDE_ZONE: Rule = Rule("outside-zone", "§3.1.2.3");
const HILL_IN_FILLED_ZONE: Rule = Rule("hill-in-filled-zone", "§3.1.2.3");
const LEFT_ZONE: Rule = Rule("left-zone", "§3.2.2");
const EDGE_HILL: Rule = Rule("edge-hill", "§3.2.2");
const WOODED_ZONES: Rule = Rule("wooded-zones", "§3.1.2.4");
const HILL_IN_WOOD: Rule = Rule("hill-in-wood", "§3.1.2.4");
const SINGLE_WOOD: Rule = Rule("single-wood", "§3.1.2.4");
const JUNGLE_NOT_ALLOWED: Rule = Rule("jungle-not-allowed", "§3.1.2.4");
const JUNGLE_ZONES: Rule = Rule("jungle-zones", "§3.1.2.4");
const SOFT_GROUND: Rule = Rule("soft-ground", "§3.1.2.6");

const WIDEST_SOFT_GROUND: f64 = 125.0;
const TWO_THIRDS: f64 = 2.0 / 3.0;

pub(super) fn check(survey: &Survey<'_>, found: &mut Findings) {
    for piece in &survey.pieces {
        boundaries(survey, piece, found);
        if piece.kind == Kind::Hill && piece.straight_side {
            edge_hill(survey, piece, found);
        }
    }
    if survey.map.ground != Ground::Desert {
        woods(survey, found);
        jungle(survey, found);
        soft_ground(survey, found);
    }
}

fn boundaries(survey: &Survey<'_>, piece: &Sited<'_>, found: &mut Findings) {
    if piece.kind.is_watercourse() || piece.kind.is_road() {
        return;
    }
    if !survey.touches_zone(piece, piece.zone) && !piece.kind.is_line() {
        let text: String =
            format!("{piece} belongs to zone {}, and is wholly outside it. Move it back.", piece.zone);
        return found.error(LEFT_ZONE, &[piece], text);
    }
    let mut others: Vec<u32> = survey.zones_of(&[piece]);
    others.retain(|zone| *zone != piece.zone);
    if piece.kind == Kind::Hill {
        if let Some(zone) = others.iter().find(|zone| survey.was_filled_before(**zone, piece.zone)) {
            let text: String =
                format!("{piece} spreads into zone {zone}, which was already filled. Move it back.");
            found.error(HILL_IN_FILLED_ZONE, &[piece], text);
        }
    } else if let Some(zone) = others.first() {
        let text: String =
            format!("{piece} reaches from zone {} into zone {zone}. Keep it inside one zone.", piece.zone);
        found.warning(OUTSIDE_ZONE, &[piece], text);
    }
}

fn edge_hill(survey: &Survey<'_>, hill: &Sited<'_>, found: &mut Findings) {
    let mut outline = line(&hill.outline);
    outline.close();
    let is_on_own_edge = |side: geo::Line| {
        let middle: geo::Coord = (side.start + side.end) / 2.0;
        survey.map.inset(middle) < TRACE && survey.map.zone_area(hill.zone).intersects(&side)
    };
    if !outline.lines().any(is_on_own_edge) {
        let text: String =
            format!("{hill} has a straight side. Put that side on a table edge of zone {}.", hill.zone);
        found.error(EDGE_HILL, &[hill], text);
    }
}

fn woods(survey: &Survey<'_>, found: &mut Findings) {
    let mut great: Vec<&Sited<'_>> = Vec::new();
    for zone in survey.map.zones() {
        let woods: Vec<&Sited<'_>> = survey.placed_in(zone, Kind::Wood);
        let Some(wood) = woods.iter().find(|wood| survey.covers(zone, &[wood], TWO_THIRDS)) else {
            if let [only] = woods[..] {
                let text: String =
                    format!("{only} is the only wood in zone {zone}. Use 2 or more pieces there.");
                found.warning(SINGLE_WOOD, &[only], text);
            }
            continue;
        };
        great.push(wood);
        for hill in survey.candidates_of(zone).into_iter().filter(|piece| piece.kind == Kind::Hill) {
            let text: String = format!(
                "{wood} covers two thirds of zone {zone}, so {hill} cannot be the candidate. Choose a village, town or bridge."
            );
            found.error(HILL_IN_WOOD, &[hill, wood], text);
        }
    }
    let zones: Vec<u32> = great.iter().map(|wood| wood.zone).collect();
    if !survey.is_shared_well(&zones, |count| count <= 2) {
        let text: String = format!(
            "{} each cover two thirds of a zone. Each player may have 2 such zones at most.",
            names(&great)
        );
        found.error(WOODED_ZONES, &great, text);
    }
}

fn jungle(survey: &Survey<'_>, found: &mut Findings) {
    let jungle: Vec<&Sited<'_>> = survey.of_kind(Kind::Jungle);
    if jungle.is_empty() {
        return;
    }
    if !survey.rules.allows_jungle() {
        let text: String =
            format!("Jungle is only for a game of low intensity. Replace {} with woods.", names(&jungle));
        found.error(JUNGLE_NOT_ALLOWED, &jungle, text);
    } else if !survey.map.jungle_agreed {
        let text: String =
            format!("The players have not agreed to jungle. Replace {} with woods.", names(&jungle));
        found.error(JUNGLE_NOT_ALLOWED, &jungle, text);
    }
    let zones: Vec<u32> = survey.zones_of(&jungle);
    if zones.len() > 2 {
        let text: String =
            format!("Zones {} have jungle: {}. Keep it to 2 zones.", series(&zones, "and"), names(&jungle));
        found.error(JUNGLE_ZONES, &jungle, text);
    }
    for zone in zones {
        let here: Vec<&Sited<'_>> = survey.all(|piece| piece.kind == Kind::Jungle && piece.is_in(zone));
        if !survey.covers(zone, &here, TWO_THIRDS) {
            let text: String = format!(
                "Jungle must cover two thirds of zone {zone}, or none of it. Enlarge or move {}.",
                names(&here)
            );
            found.error(JUNGLE_ZONES, &here, text);
        }
    }
}

fn soft_ground(survey: &Survey<'_>, found: &mut Findings) {
    for zone in survey.map.zones() {
        let patches: Vec<&Sited<'_>> = survey.placed_in(zone, Kind::SoftGround);
        if patches.len() > 2 {
            let text: String =
                format!("Zone {zone} has {}. It may have 2 such patches at most.", names(&patches));
            found.error(SOFT_GROUND, &patches, text);
        }
        for patch in patches {
            let width: f64 = across(&patch.outline);
            if width > WIDEST_SOFT_GROUND {
                let text: String = format!(
                    "{patch} is {} mm across. Make it {WIDEST_SOFT_GROUND} mm or less.",
                    width.ceil()
                );
                found.error(SOFT_GROUND, &[patch], text);
            }
        }
    }
}
