//! Legal tables, by §3: a checker, and a generator whose tables pass it.

mod check;
mod country;
mod edge;

use super::generator::scenarios::{DESERT_OBJECTIVES, OBJECTIVES, desert_objectives};
use crate::games::TerrainRules;
use crate::refusal::{Result, require};
use crate::rulesets::{Intensity, Pack, Period, Terrain};
use crate::terrain::{Finding, Ground, Kind, Order, Piece, TableMap};

const WIDTH: i32 = 1800;
const DEPTH: i32 = 1200;
const ZONE_SIDE: i32 = 600;
/// How far a key feature's centre must be from every edge, and how far all of it.
const CENTRE_INSET: f64 = 250.0;
const WHOLE_INSET: f64 = 150.0;

/// What a desert table never has.
const NOT_IN_DESERT: [Kind; 8] = [
    Kind::Wood,
    Kind::Jungle,
    Kind::Stream,
    Kind::River,
    Kind::Canal,
    Kind::Marsh,
    Kind::Bridge,
    Kind::LargeTown,
];

#[derive(Clone, Copy)]
pub(super) struct Battlefields {
    is_modern: bool,
    is_low_intensity: bool,
}

impl Battlefields {
    pub(super) fn new(pack: &Pack, period: Option<&Period>) -> Self {
        let intensity: Option<Intensity> = period.and_then(|period| period.intensity);
        Self { is_modern: pack.has_intensity(), is_low_intensity: intensity == Some(Intensity::Low) }
    }

    /// Spearhead has no intensity, so there the players' agreement is enough.
    fn allows_jungle(self) -> bool {
        !self.is_modern || self.is_low_intensity
    }
}

impl TerrainRules for Battlefields {
    fn generate(&self, order: &Order) -> Result<TableMap> {
        country::generate(*self, order)
    }

    fn admit(&self, map: &TableMap) -> Result<()> {
        require(
            (map.width, map.depth, map.zone_side) == (WIDTH, DEPTH, ZONE_SIDE),
            "width",
            format_args!(
                "A table is {WIDTH} mm wide and {DEPTH} mm deep, in zones of {ZONE_SIDE} mm (§3.1.1). Give those sizes."
            ),
        )?;
        map.check_shapes()
    }

    fn findings(&self, map: &TableMap) -> Vec<Finding> {
        check::findings(*self, map)
    }

    fn to_judge(&self, map: &TableMap) -> Vec<&'static str> {
        let mut rules: Vec<&'static str> = vec![
            "The table should look like the region where the game is set (§3.1.2).",
            "A hill with a broad, flat top needs one or more small spot heights on it (§3.1.2.3).",
        ];
        if map.ground == Ground::Snow {
            rules.push("Snow needs a game set in winter, and the agreement of both players (§3.1.2.7).");
        }
        if map.pieces.iter().any(|piece| piece.kind == Kind::Jungle) {
            rules.push("Jungle needs a suitable region, and players who agreed to it before choosing their lists (§3.1.2.4).");
        }
        rules
    }

    fn terrain(&self, map: &TableMap) -> Terrain {
        let named: u32 = map.objectives().count() as u32;
        let objectives: u32 = match map.ground {
            Ground::Desert if DESERT_OBJECTIVES.contains(&named) => named,
            _ => objectives_due(map),
        };
        Terrain { ground: map.ground, objectives }
    }

    fn kinds(&self, ground: Ground) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = Kind::ALL.to_vec();
        match ground {
            Ground::Desert => kinds.retain(|kind| !NOT_IN_DESERT.contains(kind)),
            _ => kinds
                .retain(|kind| *kind != Kind::DesertRoad && (*kind != Kind::Jungle || self.allows_jungle())),
        }
        kinds
    }

    fn new_piece(&self, map: &TableMap, kind: Kind, zone: u32, seed: u64) -> Piece {
        country::new_piece(map, kind, zone, seed)
    }

    fn lay_roads(&self, map: &TableMap, seed: u64) -> Result<TableMap> {
        country::lay_roads_again(*self, map, seed)
    }
}

/// How many objectives the table's candidates give (§3.3).
fn objectives_due(map: &TableMap) -> u32 {
    let candidates: u32 = map.pieces.iter().filter(|piece| piece.candidate).count() as u32;
    if map.ground == Ground::Desert { desert_objectives(candidates).min(OBJECTIVES) } else { OBJECTIVES }
}

fn is_central(zone: u32) -> bool {
    zone % 3 == 2
}
