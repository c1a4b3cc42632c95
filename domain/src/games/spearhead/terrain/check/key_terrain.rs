//! Candidates, settlements and objectives.

use super::super::{CENTRE_INSET, WHOLE_INSET, is_central, objectives_due};
use super::survey::TRACE;
use super::{Findings, NUMBER_OF_OBJECTIVES, Rule, Sited, Survey, names};
use crate::lists::Level;
use crate::terrain::geometry::coord;
use crate::terrain::{Ground, Kind, Point};
use crate::words::counted;

const KEY_TERRAIN: &str = "§3.1.2.1–2";
const NOT_KEY: Rule = Rule("not-key-terrain", KEY_TERRAIN);
const CANDIDATES: Rule = Rule("candidates-in-zone", KEY_TERRAIN);
const EACH_PLAYER: Rule = Rule("candidates-by-player", KEY_TERRAIN);
const CENTRE_NEAR_EDGE: Rule = Rule("centre-near-edge", KEY_TERRAIN);
const PART_NEAR_EDGE: Rule = Rule("part-near-edge", KEY_TERRAIN);
const NOT_HIGHEST: Rule = Rule("not-highest-hill", KEY_TERRAIN);
const CENTRAL_BRIDGE: Rule = Rule("central-bridge", KEY_TERRAIN);
const SECTORS: Rule = Rule("sectors", "§3.1.2.2");
const VILLAGES: Rule = Rule("villages-in-zone", "§3.1.2.2");
const LARGE_TOWN_ALONE: Rule = Rule("large-town-alone", "§3.1.2.2");
const TOWNS: Rule = Rule("towns", "§3.1.2.2");
const NOT_CANDIDATE: Rule = Rule("objective-not-candidate", "§3.3");
const OBJECTIVES: Rule = Rule(NUMBER_OF_OBJECTIVES, "§3.3");

pub(super) fn check(survey: &Survey<'_>, found: &mut Findings) {
    for piece in &survey.pieces {
        distance_from_edges(survey, piece, found);
        sectors(survey, piece, found);
        if piece.candidate {
            candidate(survey, piece, found);
        }
    }
    for zone in survey.map.zones() {
        candidates_in(survey, zone, found);
        settlements_in(survey, zone, found);
    }
    towns(survey, found);
    objectives(survey, found);
}

/// The book holds only candidates to these when pieces are moved, so other places get a warning and other hills nothing.
fn distance_from_edges(survey: &Survey<'_>, piece: &Sited<'_>, found: &mut Findings) {
    if !piece.kind.is_key() || (piece.kind == Kind::Hill && !piece.candidate) {
        return;
    }
    let level: Level = if piece.candidate { Level::Error } else { Level::Warning };
    let (subject, outline): (String, &[Point]) = match piece.kind {
        Kind::Hill => (format!("The top of {piece}"), &piece.top),
        _ => (piece.to_string(), &piece.outline),
    };
    let centre: f64 = survey.map.inset(piece.exact_centre()) + TRACE;
    if centre < CENTRE_INSET {
        let text: String = format!(
            "{subject} has its centre {} mm from an edge. Move it in until that is {CENTRE_INSET} mm or more.",
            centre.floor()
        );
        found.add(level, CENTRE_NEAR_EDGE, &[piece], text);
    }
    let nearest: f64 = outline.iter().map(|corner| survey.map.inset(coord(*corner))).fold(f64::MAX, f64::min);
    if nearest < WHOLE_INSET {
        let text: String = format!(
            "{subject} comes within {nearest} mm of an edge. Keep all of it {WHOLE_INSET} mm or more away."
        );
        found.add(level, PART_NEAR_EDGE, &[piece], text);
    }
}

fn candidate(survey: &Survey<'_>, piece: &Sited<'_>, found: &mut Findings) {
    let zone: u32 = piece.zone;
    if !piece.kind.is_key() {
        let text: String = format!(
            "{piece} cannot be a candidate. Choose a village, a town, a bridge or the zone’s highest hill."
        );
        found.error(NOT_KEY, &[piece], text);
    }
    if piece.kind == Kind::Hill
        && let Some(higher) =
            survey.placed_in(zone, Kind::Hill).into_iter().find(|hill| hill.contours() > piece.contours())
    {
        let text: String = format!(
            "{piece} is a candidate, but {higher} in the same zone is higher. Make that the candidate, or change their contours."
        );
        found.error(NOT_HIGHEST, &[piece, higher], text);
    }
    if piece.kind != Kind::Bridge {
        return;
    }
    if survey.all(|water| water.kind.is_watercourse() && water.touches(piece)).is_empty() {
        let text: String =
            format!("{piece} is a candidate, but it crosses no stream or river. Move it on to one.");
        found.error(NOT_KEY, &[piece], text);
    } else if is_central(zone) && !survey.all(|water| water.kind.is_river() && water.is_in(zone)).is_empty() {
        let text: String = format!(
            "{piece} cannot be the candidate of zone {zone}, which is central and has a river or canal. Choose another."
        );
        found.error(CENTRAL_BRIDGE, &[piece], text);
    }
}

fn candidates_in(survey: &Survey<'_>, zone: u32, found: &mut Findings) {
    let candidates: Vec<&Sited<'_>> = survey.candidates_of(zone);
    if candidates.len() > 1 {
        let text: String = format!("Zone {zone} has {} as candidates. Keep only one.", names(&candidates));
        found.error(CANDIDATES, &candidates, text);
    }
    if candidates.is_empty() && survey.map.ground != Ground::Desert {
        let text: String = format!(
            "Zone {zone} has no candidate. Make one of a village, a town, a bridge or its highest hill."
        );
        found.error(CANDIDATES, &[], text);
    }
}

fn sectors(survey: &Survey<'_>, piece: &Sited<'_>, found: &mut Findings) {
    let count: usize = piece.sector_count();
    let (allowed, in_words): (bool, &str) = match piece.kind {
        Kind::Village => (count == 1, "1"),
        Kind::SmallTown => (count == 2, "2"),
        Kind::LargeTown if survey.rules.is_modern => ((3..=5).contains(&count), "3 to 5"),
        Kind::LargeTown => (count == 3, "3"),
        _ => return,
    };
    if !allowed {
        // The modern game wants bigger small towns, and gives no figure.
        let is_doubtful: bool = survey.rules.is_modern && piece.kind == Kind::SmallTown && count == 3;
        let text: String = format!("{piece} has {}. Give it {in_words}.", counted(count, "sector"));
        found.add(if is_doubtful { Level::Warning } else { Level::Error }, SECTORS, &[piece], text);
    }
}

fn settlements_in(survey: &Survey<'_>, zone: u32, found: &mut Findings) {
    let all: Vec<&Sited<'_>> = survey.all(|piece| piece.zone == zone && piece.kind.is_settlement());
    let count = |kind: Kind| all.iter().filter(|piece| piece.kind == kind).count();
    if count(Kind::LargeTown) > 0 && all.len() > 1 {
        let text: String = format!(
            "Zone {zone} has {}. A large town shares its zone with no other town or village.",
            names(&all)
        );
        found.error(LARGE_TOWN_ALONE, &all, text);
    } else if count(Kind::Village) > if count(Kind::SmallTown) > 0 { 1 } else { 2 } {
        let text: String = format!(
            "Zone {zone} has {}. It may have 2 villages at most, or 1 beside a small town.",
            names(&all)
        );
        found.error(VILLAGES, &all, text);
    }
}

fn towns(survey: &Survey<'_>, found: &mut Findings) {
    let towns: Vec<&Sited<'_>> = survey.all(|piece| piece.kind.is_town());
    let small: Vec<&Sited<'_>> = survey.of_kind(Kind::SmallTown);
    let (allowed, limit): (bool, &str) = if survey.rules.is_modern {
        let share_a_zone: bool = matches!(small[..], [one, other] if one.zone == other.zone);
        let allowed: bool = small.len() <= 2 && !share_a_zone && towns.len() - small.len() <= 1;
        (allowed, "2 small towns at most, in different zones, and 1 large town")
    } else {
        (towns.len() <= 1, "only one town")
    };
    if !allowed {
        found.error(TOWNS, &towns, format!("The table has {}. It may have {limit}.", names(&towns)));
    }
}

fn objectives(survey: &Survey<'_>, found: &mut Findings) {
    let candidates: Vec<&Sited<'_>> = survey.all(|piece| piece.candidate);
    let zones: Vec<u32> = candidates.iter().map(|piece| piece.zone).collect();
    if survey.map.ground == Ground::Desert && !survey.is_shared_well(&zones, |count| count >= 1) {
        let text: &str =
            "One player’s three zones have no candidate. Make one there, so that the table has 2 or more.";
        found.error(EACH_PLAYER, &[], text.to_owned());
    }
    let named: Vec<&Sited<'_>> = survey.all(|piece| piece.objective);
    for piece in named.iter().filter(|piece| !piece.candidate) {
        found.error(
            NOT_CANDIDATE,
            &[piece],
            format!("{piece} is an objective, so it must be its zone’s candidate."),
        );
    }
    let due: u32 = objectives_due(survey.map);
    if named.len() != due as usize {
        let reason: String = match survey.map.ground {
            Ground::Desert => format!("With {} it needs {due}", counted(candidates.len(), "candidate")),
            _ => format!("It needs {due} of its 6 candidates"),
        };
        let listed: String = if named.is_empty() { String::new() } else { format!(": {}", names(&named)) };
        found.error(
            OBJECTIVES,
            &named,
            format!("The table has {}{listed}. {reason}.", counted(named.len(), "objective")),
        );
    }
}
