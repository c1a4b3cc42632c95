//! Ranking people across events.

mod table;

use serde::{Deserialize, Serialize};
pub use table::{Counted, Row, Score, Table, Tenths};

use crate::refusal::{Result, Within, check_count, require};
use crate::{Hundredths, text};

pub const MOST_EVENTS: usize = 500;
pub const LARGEST_FIELD: u32 = 10_000;
pub const USUAL_WEIGHT: Hundredths = Hundredths::whole(1);
const HEAVIEST: Hundredths = Hundredths::whole(100);
const MOST_POINTS: u32 = 100_000;
const MOST_LISTED_PLACES: usize = 256;

/// What the owner of a season chooses. Stored, and shown by the API, in this shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SeasonSettings"))]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    /// How many of a person’s results count. Without it, they all do.
    pub best: Option<u32>,
    pub points: Scheme,
}

/// What a place in an event is worth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SeasonScheme"))]
#[serde(tag = "scheme", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Scheme {
    /// `first` for first place, and `step` less for each place down, never below 0.
    ByPlace { first: u32, step: u32 },
    /// `first` × (players + 1 − place) ÷ players.
    ShareOfField { first: u32 },
    /// The points for each place from the first, and those for everyone else.
    Table {
        places: Vec<u32>,
        #[serde(default)]
        others: u32,
    },
}

impl Default for Settings {
    fn default() -> Self {
        Self { name: String::new(), best: None, points: Scheme::ByPlace { first: 30, step: 1 } }
    }
}

impl Settings {
    pub fn checked(self) -> Result<Self> {
        let name: String = text::name("name", &self.name)?;
        text::check_visible("name", &name)?;
        text::check_range("best", self.best.unwrap_or(1) as usize, 1..=MOST_EVENTS)?;
        self.points.check().within("points")?;
        Ok(Self { name, ..self })
    }

    /// In whole sentences.
    pub fn describe(&self) -> String {
        let points: String = match &self.points {
            Scheme::ByPlace { first, step } => {
                format!("An event gives {first} for first place, and {step} less for each place down.")
            }
            Scheme::ShareOfField { first } => format!(
                "An event gives {first} for first place. Every other place gets a share of that: \
                 (players + 1 − place) ÷ players."
            ),
            Scheme::Table { places, others } => {
                let listed: Vec<String> = places.iter().map(u32::to_string).collect();
                format!(
                    "From first place down, an event gives {}. Everyone else gets {others}.",
                    listed.join(", ")
                )
            }
        };
        match self.best {
            None => format!("{points} Every result counts."),
            Some(1) => {
                format!("{points} The best result counts, and a tie goes to the total of all results.")
            }
            Some(best) => {
                format!("{points} The best {best} results count, and a tie goes to the total of all results.")
            }
        }
    }
}

impl Scheme {
    fn check(&self) -> Result<()> {
        match self {
            Self::ByPlace { first, step } => {
                text::check_range("first", *first, 1..=MOST_POINTS)?;
                text::check_range("step", *step, 0..=MOST_POINTS)
            }
            Self::ShareOfField { first } => text::check_range("first", *first, 1..=MOST_POINTS),
            Self::Table { places, others } => {
                require(
                    !places.is_empty(),
                    "places",
                    "The table is empty. Give the points for first place at least.",
                )?;
                check_count("places", places.len(), MOST_LISTED_PLACES)?;
                let falls: bool = places.iter().chain([others]).is_sorted_by(|higher, lower| higher >= lower);
                require(
                    falls,
                    "places",
                    "A lower place would get more than a higher one. Begin with first place.",
                )?;
                text::check_range("places", places[0], 1..=MOST_POINTS)
            }
        }
    }

    /// A place's points, multiplied by the [divisor](Self::divisor).
    fn shares(&self, place: u32, field: u32) -> u64 {
        let below_first: u64 = u64::from(place.saturating_sub(1));
        match self {
            Self::ByPlace { first, step } => u64::from(*first).saturating_sub(u64::from(*step) * below_first),
            Self::ShareOfField { first } => u64::from(*first) * u64::from(field).saturating_sub(below_first),
            Self::Table { places, others } => u64::from(*places.get(below_first as usize).unwrap_or(others)),
        }
    }

    fn divisor(&self, field: u32) -> u64 {
        if matches!(self, Self::ShareOfField { .. }) { u64::from(field.max(1)) } else { 1 }
    }
}

pub fn check_weight(weight: Hundredths) -> Result<()> {
    let refusal = format_args!("A weight is more than 0, and {HEAVIEST} at most. A usual event has 1.");
    require(weight > Hundredths::ZERO && weight <= HEAVIEST, "weight", refusal)
}

/// How many took part in an event that was run elsewhere. Without a `stated` number, all who are in its table.
pub fn field_of(places: &[u32], stated: Option<u32>) -> Result<u32> {
    let last: u32 = places.iter().copied().max().unwrap_or(1);
    let field: u32 = stated.unwrap_or(last.max(places.len() as u32));
    text::check_range("players", field, 1..=LARGEST_FIELD)?;
    require(
        field >= last,
        "players",
        format_args!("The table has a place {last}, so more than {field} took part."),
    )?;
    Ok(field)
}
