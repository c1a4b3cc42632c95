//! Maps of tables: their pieces, and how those are edited, counted, measured and drawn.
//!
//! Lengths are in millimetres, from the corner of zone 1. What makes a table legal is for a game's
//! [`TerrainRules`](crate::games::TerrainRules) to say.

pub mod drawing;
mod edit;
pub(crate) mod geometry;
mod map;
mod measure;
mod piece;
mod stock;

pub use edit::Edit;
pub use map::{Ground, TableMap};
pub use measure::{Measurement, Total, totals};
pub use piece::{Kind, Piece, Point};
use serde::{Deserialize, Serialize};
pub use stock::{Shortage, Stock, Supply};

use crate::lists::Level;

/// What is asked of a generated table.
#[derive(Clone, Debug)]
pub struct Order {
    /// The same order always gives the same table.
    pub seed: u64,
    pub ground: Ground,
    pub density: Density,
    /// Without it, the game's rules decide.
    pub objectives: Option<u32>,
    /// What may be used, by this table and those that share it. A legal table comes first, and may take more.
    pub stock: Stock,
    pub shared_by: u32,
}

impl Order {
    /// With as much of everything as it likes.
    pub fn new(seed: u64, ground: Ground) -> Self {
        Self {
            seed,
            ground,
            density: Density::Usual,
            objectives: None,
            stock: Stock::default(),
            shared_by: 1,
        }
    }
}

/// How much terrain a generated table has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Density {
    Open,
    #[default]
    Usual,
    Dense,
}

impl Density {
    pub const ALL: [Self; 3] = [Self::Open, Self::Usual, Self::Dense];

    /// The name used in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Usual => "usual",
            Self::Dense => "dense",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Usual => "Usual",
            Self::Dense => "Dense",
        }
    }
}

/// A way in which a table breaks its game's rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "TerrainFinding"))]
pub struct Finding {
    pub code: &'static str,
    pub level: Level,
    /// Where the game’s book has the rule.
    pub section: &'static str,
    /// The numbers of the pieces that it is about.
    pub pieces: Vec<u32>,
    pub message: String,
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}
