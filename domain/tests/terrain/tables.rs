//! Two legal tables, and ways to change them.

use adjutant_domain::games::TerrainRules;
use adjutant_domain::terrain::*;

// The numbers of the temperate table's pieces.
pub const BRIDGE: u32 = 1;
pub const RIVER_IN_1: u32 = 2;
pub const VILLAGE_IN_2: u32 = 3;
pub const RIVER_IN_2: u32 = 4;
pub const HILL_IN_3: u32 = 5;
pub const LOW_HILL: u32 = 6;
pub const TOWN: u32 = 9;
pub const FIELD: u32 = 10;
pub const HILL_IN_5: u32 = 11;
pub const SOFT_GROUND: u32 = 12;
pub const VILLAGE_IN_6: u32 = 13;
pub const GREAT_WOOD: u32 = 14;
pub const R2: u32 = 16;
pub const R3: u32 = 17;
pub const R4: u32 = 18;

// And of the desert's.
pub const DESERT_TOWN: u32 = 1;
pub const DESERT_HILL_IN_3: u32 = 3;
pub const DESERT_VILLAGE: u32 = 4;
pub const DESERT_ROAD: u32 = 5;

/// An odd side has its extra millimetre on the far side of the centre.
pub fn rectangle([x, y]: Point, [wide, deep]: Point) -> Vec<Point> {
    let (left, top) = (x - wide / 2, y - deep / 2);
    vec![[left, top], [left + wide, top], [left + wide, top + deep], [left, top + deep]]
}

pub fn block(kind: Kind, centre: Point, size: Point) -> Piece {
    Piece::new(kind, rectangle(centre, size))
}

pub fn line(kind: Kind, points: &[Point]) -> Piece {
    Piece::new(kind, points.to_vec())
}

pub fn village(centre: Point) -> Piece {
    block(Kind::Village, centre, [75, 75])
}

/// Its sectors are in a row, and 74 deep so that its centre is just where it is put.
pub fn town(kind: Kind, [x, y]: Point, sectors: i32) -> Piece {
    let each = (0..sectors).map(|index| rectangle([x + 75 * index - 75 * (sectors - 1) / 2, y], [74, 74]));
    Piece { sectors: each.collect(), ..block(kind, [x, y], [75 * sectors, 74]) }
}

pub fn hill(centre: Point) -> Piece {
    Piece { top: rectangle(centre, [100, 80]), ..block(Kind::Hill, centre, [300, 200]) }
}

pub fn candidate(piece: Piece) -> Piece {
    Piece { candidate: true, ..piece }
}

pub fn objective(piece: Piece) -> Piece {
    Piece { objective: true, ..candidate(piece) }
}

fn table(ground: Ground, filled: [u32; 6], pieces: Vec<Piece>) -> TableMap {
    let empty = TableMap {
        width: 1800,
        depth: 1200,
        zone_side: 600,
        ground,
        pieces: Vec::new(),
        filled: filled.to_vec(),
        jungle_agreed: false,
        density: Default::default(),
        boards: false,
    };
    pieces.into_iter().fold(empty, Changed::with)
}

pub fn temperate() -> TableMap {
    let circle = (0..24).map(|step| (f64::from(step) * 15.0).to_radians().sin_cos());
    let circle = circle
        .map(|(sine, cosine)| [700 + (60.0 * cosine).round() as i32, 1100 + (60.0 * sine).round() as i32]);
    let pieces = vec![
        objective(block(Kind::Bridge, [300, 300], [40, 60])),
        line(Kind::River, &[[0, 300], [600, 300]]),
        objective(village([900, 450])),
        line(Kind::River, &[[600, 300], [800, 200], [800, 0]]),
        objective(hill([1500, 300])),
        block(Kind::Hill, [1300, 100], [150, 100]),
        block(Kind::Wood, [1700, 100], [120, 120]),
        block(Kind::Wood, [1700, 500], [120, 120]),
        objective(town(Kind::SmallTown, [300, 900], 2)),
        Piece { hedged: true, ..block(Kind::Field, [130, 1080], [200, 150]) },
        objective(hill([900, 900])),
        Piece::new(Kind::SoftGround, circle.collect()),
        candidate(village([1500, 900])),
        block(Kind::Wood, [1500, 900], [500, 500]),
        line(Kind::Road, &[[300, 0], [300, 1200]]),
        line(
            Kind::Road,
            &[[0, 900], [300, 900], [600, 700], [900, 450], [1200, 600], [1500, 900], [1800, 900]],
        ),
        line(Kind::Road, &[[1100, 0], [900, 450]]),
        line(Kind::Road, &[[1500, 900], [1500, 1200]]),
    ];
    table(Ground::Temperate, [1, 5, 2, 6, 3, 4], pieces)
}

pub fn desert() -> TableMap {
    let pieces = vec![
        objective(town(Kind::SmallTown, [300, 300], 2)),
        objective(hill([900, 900])),
        objective(hill([1500, 300])),
        candidate(village([1500, 900])),
        line(Kind::DesertRoad, &[[0, 300], [300, 300], [900, 300], [900, 0]]),
        block(Kind::SoftGround, [300, 900], [400, 300]),
    ];
    table(Ground::Desert, [1, 2, 3, 4, 5, 6], pieces)
}

pub trait Changed: Sized {
    fn with(self, piece: Piece) -> Self;
    fn without(self, number: u32) -> Self;
    fn change(self, number: u32, how: impl FnOnce(&mut Piece)) -> Self;
    /// As an organiser would lay it, with nothing known of who filled which zone.
    fn unordered(self) -> Self;

    /// The new piece keeps the number and the zone.
    fn swap(self, number: u32, new: Piece) -> Self {
        self.change(number, |old| *old = Piece { number, zone: old.zone, ..new })
    }

    fn demote(self, number: u32) -> Self {
        self.change(number, |piece| (piece.candidate, piece.objective) = (false, false))
    }
}

impl Changed for TableMap {
    fn with(mut self, piece: Piece) -> Self {
        self.add(piece);
        self
    }

    fn without(mut self, number: u32) -> Self {
        self.pieces.retain(|piece| piece.number != number);
        self
    }

    fn change(mut self, number: u32, how: impl FnOnce(&mut Piece)) -> Self {
        how(self.pieces.iter_mut().find(|piece| piece.number == number).unwrap());
        self
    }

    fn unordered(self) -> Self {
        Self { filled: Vec::new(), ..self }
    }
}

/// The codes, with a `?` after each warning. Every finding must name its pieces and its section.
pub fn verdict(rules: &dyn TerrainRules, map: &TableMap) -> String {
    rules.admit(map).unwrap();
    let findings = rules.findings(map);
    for finding in &findings {
        assert!(finding.section.starts_with("§3."), "{finding:?}");
        let is_named = |number: &u32| finding.message.contains(&map.piece(*number).unwrap().to_string());
        assert!(finding.pieces.iter().all(is_named), "{finding:?}");
    }
    let code = |finding: &Finding| format!("{}{}", finding.code, if finding.is_error() { "" } else { "?" });
    findings.iter().map(code).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_finds(map: TableMap, expected: &str) {
    assert_eq!(verdict(&*crate::spearhead(), &map), expected);
}
