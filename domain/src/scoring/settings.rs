use serde::{Deserialize, Serialize};

use super::{PointsScheme, ScoringError, within_limit};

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

/// A way to order players who are level on points. More is always better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Tiebreak {
    Wins,
    Vp,
    Secondary,
    Margin,
    SosSum,
    SosAverage,
    SosExtended,
    HeadToHead,
}

impl Tiebreak {
    pub const ALL: [Self; 8] = [
        Self::Wins,
        Self::Vp,
        Self::Secondary,
        Self::Margin,
        Self::SosSum,
        Self::SosAverage,
        Self::SosExtended,
        Self::HeadToHead,
    ];

    /// The name used in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Vp => "vp",
            Self::Secondary => "secondary",
            Self::Margin => "margin",
            Self::SosSum => "sos-sum",
            Self::SosAverage => "sos-average",
            Self::SosExtended => "sos-extended",
            Self::HeadToHead => "head-to-head",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::Vp => "Raw score",
            Self::Secondary => "Secondary score",
            Self::Margin => "Margin",
            Self::SosSum => "Opponents’ points",
            Self::SosAverage => "Strength of schedule",
            Self::SosExtended => "Extended strength of schedule",
            Self::HeadToHead => "Head to head",
        }
    }

    /// Short enough to head a column.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::Vp => "VP",
            Self::Secondary => "Sec.",
            Self::Margin => "Margin",
            Self::SosSum => "Opp.",
            Self::SosAverage => "SoS",
            Self::SosExtended => "Ext. SoS",
            Self::HeadToHead => "H2H",
        }
    }

    /// The formula in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Wins => "games won, byes included",
            Self::Vp => "victory points scored on the table, before any cap; a bye adds its own set score",
            Self::Secondary => "the total of the secondary scores",
            Self::Margin => {
                "own raw score less the opponent’s, over all games; a bye adds its own set margin"
            }
            Self::SosSum => "the sum of the opponents’ points; a bye adds nothing",
            Self::SosAverage => {
                "the mean of the opponents’ points per round played, their byes included; a bye is no opponent"
            }
            Self::SosExtended => "the mean of the opponents’ strength of schedule",
            Self::HeadToHead => "points from games among the players still level, if they have all met",
        }
    }

    /// Whether its values can be fractions.
    pub fn is_fractional(self) -> bool {
        matches!(self, Self::SosAverage | Self::SosExtended)
    }
}
