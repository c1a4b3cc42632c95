use serde::{Deserialize, Serialize};

use super::{PointsScheme, ScoringError, Tiebreak, within_limit};

/// Everything that decides an event's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    pub points: PointsScheme,
    pub bye: ByeAward,
    /// Added to each game's margin, for systems that count margin of victory from 100 or 200.
    pub margin_base: i32,
    /// In the order in which they apply.
    pub tiebreaks: Vec<Tiebreak>,
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            points: PointsScheme::default(),
            bye: ByeAward::default(),
            margin_base: 0,
            tiebreaks: vec![Tiebreak::Wins, Tiebreak::SosAverage, Tiebreak::Margin],
        }
    }
}

impl Scoring {
    pub fn validate(&self) -> Result<(), ScoringError> {
        self.points.validate()?;
        if let ByePoints::Fixed(points) = self.bye.points {
            within_limit("A bye's points", points)?;
        }
        within_limit("A bye's score", self.bye.vp)?;
        within_limit("A bye's margin", self.bye.margin)?;
        within_limit("The margin base", self.margin_base)?;
        let mut listed = self.tiebreaks.iter().enumerate();
        match listed.find(|(index, tiebreak)| self.tiebreaks[..*index].contains(tiebreak)) {
            Some((_, repeated)) => Err(ScoringError::RepeatedTiebreak(*repeated)),
            None => Ok(()),
        }
    }
}

/// What a bye is worth. It always counts as a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ByeAward {
    pub points: ByePoints,
    pub vp: i32,
    pub margin: i32,
}

impl Default for ByeAward {
    /// Three objectives of five: the narrowest Spearhead win.
    fn default() -> Self {
        Self { points: ByePoints::Fixed(6), vp: 6, margin: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", expecting = "a bye's points must be a whole number or \"average\"")]
pub enum ByePoints {
    /// The mean of the player's own games, rounded half up. Until they have played one, the bye is
    /// worth what a win by the bye's raw score to nil would be.
    Average,
    #[serde(untagged)]
    Fixed(i32),
}
