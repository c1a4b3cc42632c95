//! The roads of any table but a desert one.

use geo::Coord;

use super::super::edge::Edge;
use super::survey::TOUCHING;
use super::{Findings, Rule, Sited, Survey, names};
use crate::lists::Level;
use crate::terrain::Kind;
use crate::terrain::geometry::{between, crossings};
use crate::words::counted;

const NOT_JOINED: Rule = Rule("not-joined-by-road", "§3.2.3");
const OFF_MODELLED_ROAD: Rule = Rule("off-modelled-road", "§3.2.4");
const LONG_EDGE_EXITS: Rule = Rule("long-edge-exits", "§3.2.3");
const SHORT_EDGE_EXITS: Rule = Rule("short-edge-exits", "§3.2.3");
const NO_BRIDGE: Rule = Rule("no-bridge", "§3.2.3");
const DESERT_ROAD: Rule = Rule("desert-road-outside-desert", "§3.1.2.8");

pub(super) fn check(survey: &Survey<'_>, found: &mut Findings) {
    for road in survey.of_kind(Kind::DesertRoad) {
        found.error(
            DESERT_ROAD,
            &[road],
            format!("{road} belongs only on a desert table. Use an ordinary road."),
        );
    }
    let roads: Vec<&Sited<'_>> = survey.all(|piece| piece.kind.is_road());
    one_network(survey, found);
    exits(&roads, found);
    river_crossings(survey, &roads, found);
}

fn one_network(survey: &Survey<'_>, found: &mut Findings) {
    let needs_road = |piece: &Sited<'_>| {
        piece.kind == Kind::Bridge || (piece.kind.is_settlement() && !(survey.map.boards && piece.farm))
    };
    let mut networks: Vec<Vec<&Sited<'_>>> =
        survey.networks(survey.all(|piece| piece.kind.is_road() || needs_road(piece)));
    networks.sort_by_key(|network| network.iter().filter(|piece| piece.kind.is_road()).count());
    networks.pop_if(|main| main.iter().any(|piece| piece.kind.is_road()));
    for network in networks {
        match network[..] {
            [place] if survey.map.boards && place.kind.is_settlement() => {
                let text: String = format!(
                    "{place} must stand on a road of the boards. Move it on to one, or make it a farm."
                );
                found.error(OFF_MODELLED_ROAD, &network, text);
            }
            [place] if !place.kind.is_road() => {
                found.error(
                    NOT_JOINED,
                    &network,
                    format!("{place} is not on a road. Move it on to one, or lay one to it."),
                );
            }
            _ => {
                let text: String =
                    format!("No road leads from {} to the other roads. Join them together.", names(&network));
                let has_places: bool = network.iter().any(|piece| !piece.kind.is_road());
                found.add(if has_places { Level::Error } else { Level::Warning }, NOT_JOINED, &network, text);
            }
        }
    }
}

fn exits(roads: &[&Sited<'_>], found: &mut Findings) {
    for edge in Edge::ALL {
        let (name, fewest): (&str, usize) = (edge.name(), edge.fewest_exits() as usize);
        let rule: Rule = if edge.is_long() { LONG_EDGE_EXITS } else { SHORT_EDGE_EXITS };
        let (mut places, mut leaving): (Vec<Coord>, Vec<&Sited<'_>>) = Default::default();
        for road in roads {
            for end in road.ends().filter(|end| edge.distance_to(*end) <= TOUCHING) {
                leaving.push(road);
                if !places.iter().any(|place| between(*place, end) <= 2.0 * TOUCHING) {
                    places.push(end);
                }
            }
        }
        if !(fewest..=fewest + 1).contains(&places.len()) {
            leaving.dedup_by_key(|road| road.number);
            let listed: String =
                if leaving.is_empty() { String::new() } else { format!(": {}", names(&leaving)) };
            let text: String = format!(
                "The {name} edge has {}{listed}. It needs {fewest} or {}.",
                counted(places.len(), "road exit"),
                fewest + 1
            );
            found.error(rule, &leaving, text);
        }
    }
}

/// A stream may be crossed anywhere.
fn river_crossings(survey: &Survey<'_>, roads: &[&Sited<'_>], found: &mut Findings) {
    let bridges: Vec<&Sited<'_>> = survey.of_kind(Kind::Bridge);
    for river in survey.all(|piece| piece.kind.is_river()) {
        for road in roads {
            let places = crossings(&road.outline, &river.outline);
            if places.iter().any(|crossing| !bridges.iter().any(|bridge| bridge.reaches(crossing.at))) {
                let text: String = format!("{road} crosses {river} with no bridge. Put one there.");
                found.warning(NO_BRIDGE, &[road, river], text);
            }
        }
    }
}
