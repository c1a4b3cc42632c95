use serde::{Deserialize, Serialize};

use super::scheme::NARROW_WIN;
use super::{PointsScheme, ScoringError, Tiebreak, within_limit};

/// Everything that decides an event's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(!from, default, deny_unknown_fields))]
#[serde(from = "Stated")]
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

/// [`Scoring`] as it is written, where any part may be left out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the rules of scoring")]
struct Stated {
    #[serde(default)]
    points: PointsScheme,
    #[serde(default)]
    bye: StatedBye,
    #[serde(default)]
    margin_base: i32,
    tiebreaks: Option<Vec<Tiebreak>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "what a bye is worth")]
struct StatedBye {
    points: Option<ByePoints>,
    vp: Option<i32>,
    margin: Option<i32>,
}

impl From<Stated> for Scoring {
    fn from(Stated { points, bye, margin_base, tiebreaks }: Stated) -> Self {
        let usual = Self::under(points);
        let bye = ByeAward {
            points: bye.points.unwrap_or(usual.bye.points),
            vp: bye.vp.unwrap_or(usual.bye.vp),
            margin: bye.margin.unwrap_or(usual.bye.margin),
        };
        Self { points: usual.points, bye, margin_base, tiebreaks: tiebreaks.unwrap_or(usual.tiebreaks) }
    }
}

impl Scoring {
    /// The usual bye and tiebreaks, with this scheme.
    pub fn under(points: PointsScheme) -> Self {
        let bye = ByeAward { points: ByePoints::Fixed(points.usual_bye()), ..ByeAward::default() };
        Self { points, bye, ..Self::default() }
    }

    /// Whether a bye is worth just what its scheme gives, and so should change when the scheme does.
    pub fn has_usual_bye(&self) -> bool {
        self.bye.points == ByePoints::Fixed(self.points.usual_bye())
    }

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
    fn default() -> Self {
        Self { points: ByePoints::Fixed(NARROW_WIN), vp: NARROW_WIN, margin: 0 }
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
