//! The terrain that an organiser owns, and what maps take of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Kind, Piece, TableMap};

/// What is counted together, since one model will do for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Supply {
    Hills,
    Woods,
    TownSectors,
    Fields,
    SoftGround,
    Bridges,
    Streams,
    Rivers,
    Lakes,
}

/// How many there are of each. There is no limit on one that is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "TerrainStock"))]
pub struct Stock(pub BTreeMap<Supply, u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shortage {
    pub supply: Supply,
    pub needed: u32,
    pub owned: u32,
}

impl Supply {
    pub const ALL: [Self; 9] = [
        Self::Hills,
        Self::Woods,
        Self::TownSectors,
        Self::Fields,
        Self::SoftGround,
        Self::Bridges,
        Self::Streams,
        Self::Rivers,
        Self::Lakes,
    ];

    /// The name used in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Hills => "hills",
            Self::Woods => "woods",
            Self::TownSectors => "town-sectors",
            Self::Fields => "fields",
            Self::SoftGround => "soft-ground",
            Self::Bridges => "bridges",
            Self::Streams => "streams",
            Self::Rivers => "rivers",
            Self::Lakes => "lakes",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Hills => "Hills",
            Self::Woods => "Woods",
            Self::TownSectors => "Town sectors",
            Self::Fields => "Fields",
            Self::SoftGround => "Soft ground and marsh",
            Self::Bridges => "Bridges",
            Self::Streams => "Streams",
            Self::Rivers => "Rivers",
            Self::Lakes => "Lake edges",
        }
    }

    /// `None` for roads and hedges, which are not counted.
    pub fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::LargeTown | Kind::SmallTown | Kind::Village => Self::TownSectors,
            Kind::Bridge => Self::Bridges,
            Kind::Hill => Self::Hills,
            Kind::Wood | Kind::Jungle => Self::Woods,
            Kind::Field => Self::Fields,
            Kind::SoftGround | Kind::Marsh => Self::SoftGround,
            Kind::Coast => Self::Lakes,
            Kind::River | Kind::Canal => Self::Rivers,
            Kind::Stream => Self::Streams,
            Kind::Hedge | Kind::Road | Kind::DesertRoad => return None,
        })
    }

    /// How many of it some pieces take.
    pub fn taken_by<'a>(self, pieces: impl IntoIterator<Item = &'a Piece>) -> u32 {
        let own = pieces.into_iter().filter(|piece| Self::of(piece.kind) == Some(self));
        own.map(|piece| piece.sector_count().max(1) as u32).sum()
    }
}

impl Stock {
    pub fn is_unlimited(&self) -> bool {
        self.0.is_empty()
    }

    pub fn limit(&self, supply: Supply) -> Option<u32> {
        self.0.get(&supply).copied()
    }

    /// Takes away what a table uses, down to nothing.
    pub fn spend(&mut self, map: &TableMap) {
        for (supply, left) in &mut self.0 {
            *left = left.saturating_sub(supply.taken_by(&map.pieces));
        }
    }

    /// What the tables together need more of.
    pub fn shortages(&self, maps: &[&TableMap]) -> Vec<Shortage> {
        let mut shortages: Vec<Shortage> = Vec::new();
        for (&supply, &owned) in &self.0 {
            let needed: u32 = supply.taken_by(maps.iter().flat_map(|map| &map.pieces));
            if needed > owned {
                shortages.push(Shortage { supply, needed, owned });
            }
        }
        shortages
    }
}

impl Shortage {
    pub fn sentence(&self) -> String {
        let Self { supply, needed, owned } = self;
        format!(
            "{}: the tables need {needed} and you own {owned}, so you are {} short.",
            supply.name(),
            needed - owned
        )
    }
}
