//! When and where an event's games are set.

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::words::{quoted, series};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub year: i32,
    pub theatre: String,
    /// Only for a pack that [has intensities](Pack::has_intensity), where absent means high.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intensity: Option<Intensity>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Intensity {
    #[default]
    High,
    Low,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Theatre {
    pub id: String,
    pub name: String,
}

/// The periods that a pack covers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Periods {
    pub first_year: i32,
    pub last_year: i32,
    pub theatres: Vec<Theatre>,
    #[serde(default)]
    pub intensity: bool,
}

/// Why a period does not suit a pack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeriodError {
    #[error("{game} has no years or theatres. Leave the period out.")]
    NotUsed { game: String },
    #[error("{game} does not cover {year}. Choose a year from {first} to {last}.")]
    Year { game: String, year: i32, first: i32, last: i32 },
    #[error("{game} has no theatre {}. Choose {}.", quoted(.theatre), series(.known, "or"))]
    Theatre { game: String, theatre: String, known: Vec<String> },
    #[error("{game} has no high or low intensity. Leave the intensity out.")]
    Intensity { game: String },
}

impl Pack {
    /// Empty if the pack's events have no period.
    pub fn theatres(&self) -> &[Theatre] {
        self.data.period.as_ref().map_or(&[], |periods| &periods.theatres)
    }

    /// The years that an event may be set in.
    pub fn years(&self) -> Option<std::ops::RangeInclusive<i32>> {
        self.data.period.as_ref().map(|periods| periods.first_year..=periods.last_year)
    }

    /// Whether a period is of high or low intensity.
    pub fn has_intensity(&self) -> bool {
        self.data.period.as_ref().is_some_and(|periods| periods.intensity)
    }

    pub fn check_period(&self, period: &Period) -> Result<(), PeriodError> {
        let game = self.name().to_owned();
        let Some(years) = self.years() else { return Err(PeriodError::NotUsed { game }) };
        if !years.contains(&period.year) {
            let (first, last) = years.into_inner();
            return Err(PeriodError::Year { game, year: period.year, first, last });
        }
        if !self.theatres().iter().any(|theatre| theatre.id == period.theatre) {
            let known = self.theatres().iter().map(|theatre| theatre.id.clone()).collect();
            return Err(PeriodError::Theatre { game, theatre: period.theatre.clone(), known });
        }
        if period.intensity.is_some() && !self.has_intensity() {
            return Err(PeriodError::Intensity { game });
        }
        Ok(())
    }

    /// A period in words, such as "1944, Western Europe".
    pub fn period_name(&self, period: &Period) -> String {
        let theatre = self.theatres().iter().find(|theatre| theatre.id == period.theatre);
        let intensity = match (self.has_intensity(), period.intensity.unwrap_or_default()) {
            (false, _) => "",
            (true, Intensity::High) => ", high intensity",
            (true, Intensity::Low) => ", low intensity",
        };
        format!("{}, {}{intensity}", period.year, theatre.map_or(&period.theatre, |theatre| &theatre.name))
    }
}
