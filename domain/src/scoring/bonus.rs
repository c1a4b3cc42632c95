//! What is added to a game's base points.

use serde::{Deserialize, Serialize};

use super::scheme::MAX_BANDS;
use super::{Outcome, ScoringError, Seat, VP, Verdict, Winner, require, within_limit};
use crate::defaults::is_default;

/// Points that depend on one figure of a game. They may be negative.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub kind: BonusKind,
    /// What players see it called. With none, it is named after its figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// `vp`, `secondary` or a counter’s id.
    #[serde(default = "raw_score")]
    pub of: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub measure: Measure,
    /// Whether its thresholds are percentages of the army size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub percent: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: When,
    /// Whether the opponent loses what the player gains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transfer: bool,
    /// For `each` and `condition`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: i32,
    /// For `each`: how many count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Option<i32>,
    /// For `condition`, as is `at_most`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_least: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_most: Option<i32>,
    /// For `bands`: the last that the figure reaches gives the points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bands: Vec<Step>,
}

fn raw_score() -> String {
    VP.to_owned()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum BonusKind {
    Each,
    Condition,
    Bands,
}

/// Whose figure a bonus looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    #[default]
    Own,
    Opponent,
    /// A game with no winner gives nothing.
    Winner,
    /// The player’s less the opponent’s.
    Difference,
    /// The same, but never negative.
    Gap,
    /// The player’s as a percentage of the opponent’s.
    Ratio,
}

/// The results on which a bonus is given. When both players lose, each has a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum When {
    #[default]
    Always,
    Win,
    Draw,
    Loss,
    WinOrDraw,
    DrawOrLoss,
}

/// One band of a bonus. It starts either `from` a figure, or just `over` it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BonusBand"))]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub over: Option<i32>,
    pub points: i32,
}

/// A figure as a bonus sees it. It is a fraction, so that a percentage meets its threshold exactly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub above: i64,
    /// 0 for a ratio to nothing, which passes every threshold.
    pub below: i64,
}

impl Reading {
    fn reaches(self, threshold: i32) -> bool {
        self.above >= i64::from(threshold) * self.below
    }

    fn passes(self, threshold: i32) -> bool {
        self.above > i64::from(threshold) * self.below
    }
}

impl When {
    fn allows(self, verdict: Verdict) -> bool {
        match self {
            Self::Always => true,
            Self::Win => verdict == Verdict::Win,
            Self::Draw => verdict == Verdict::Draw,
            Self::Loss => verdict == Verdict::Loss,
            Self::WinOrDraw => verdict != Verdict::Loss,
            Self::DrawOrLoss => verdict != Verdict::Win,
        }
    }
}

impl Step {
    pub fn threshold(self) -> i32 {
        self.from.or(self.over).unwrap_or(0)
    }

    fn is_reached_by(self, reading: Reading) -> bool {
        self.over.map_or_else(|| reading.reaches(self.threshold()), |over| reading.passes(over))
    }
}

impl Bonus {
    /// The figure that it looks at, for seats A and B.
    pub(super) fn figures_in(&self, outcome: &Outcome) -> [i32; 2] {
        Seat::BOTH.map(|seat| outcome.score(seat).figure(&self.of))
    }

    /// What it gives the player in `seat`, if `winner` counts as having won.
    pub(super) fn earned(&self, figures: [i32; 2], winner: Winner, seat: Seat, army_size: u32) -> i64 {
        if !self.on.allows(winner.verdict(seat)) {
            return 0;
        }
        let Some(reading) = self.reading(figures, winner, seat, army_size) else { return 0 };
        match self.kind {
            BonusKind::Each => self.counted(reading) * i64::from(self.points),
            BonusKind::Condition => {
                let is_met: bool = self.at_least.is_none_or(|least| reading.reaches(least))
                    && self.at_most.is_none_or(|most| !reading.passes(most));
                if is_met { self.points.into() } else { 0 }
            }
            BonusKind::Bands => self
                .bands
                .iter()
                .rfind(|band| band.is_reached_by(reading))
                .map_or(0, |band| band.points.into()),
        }
    }

    /// How many count for `each`.
    pub(super) fn counted(&self, reading: Reading) -> i64 {
        super::capped(reading.above, self.cap)
    }

    pub(super) fn reading(
        &self,
        [a, b]: [i32; 2],
        winner: Winner,
        seat: Seat,
        army_size: u32,
    ) -> Option<Reading> {
        let [own, theirs]: [i64; 2] = [seat.pick(a, b).into(), seat.pick(b, a).into()];
        let figure: i64 = match self.measure {
            Measure::Own => own,
            Measure::Opponent => theirs,
            Measure::Winner => winner.seat()?.pick(a, b).into(),
            Measure::Difference => own - theirs,
            Measure::Gap => (own - theirs).abs(),
            Measure::Ratio if own <= 0 && theirs <= 0 => 100,
            Measure::Ratio => return Some(Reading { above: 100 * own, below: theirs.max(0) }),
        };
        if self.percent {
            return Some(Reading { above: 100 * figure, below: army_size.into() });
        }
        Some(Reading { above: figure, below: 1 })
    }

    pub fn validate(&self) -> Result<(), ScoringError> {
        let figures = [Some(self.points), self.cap, self.at_least, self.at_most];
        figures.into_iter().flatten().try_for_each(|figure| within_limit("A figure of a bonus", figure))?;
        let has_threshold: bool = self.at_least.or(self.at_most).is_some();
        require(
            !(self.percent && self.measure == Measure::Ratio),
            "A ratio cannot also be a percentage of the army size. Choose one.",
        )?;
        require(self.kind == BonusKind::Each || self.cap.is_none(), "Only `each` has a cap. Remove it.")?;
        require(
            self.kind == BonusKind::Condition || !has_threshold,
            "Only a condition has `at_least` and `at_most`. Remove them.",
        )?;
        require(
            self.kind == BonusKind::Bands || self.bands.is_empty(),
            "Only a table has bands. Remove them.",
        )?;
        require(self.kind == BonusKind::Bands || self.points != 0, "It gives no points. Say how many.")?;
        match self.kind {
            BonusKind::Each => {
                require(
                    self.cap.is_none_or(|cap| cap > 0),
                    "Its cap must be 1 or more. Correct it, or leave it out.",
                )?;
                require(
                    !self.percent && self.measure != Measure::Ratio,
                    "Points for each cannot go by a percentage or a ratio. Use a condition or a table.",
                )
            }
            BonusKind::Condition => {
                require(has_threshold, "It has no condition. Give the least or the most that earns it.")?;
                let is_possible: bool =
                    self.at_least.zip(self.at_most).is_none_or(|(least, most)| least <= most);
                require(is_possible, "Its least is above its most, so nobody can earn it. Swap them.")
            }
            BonusKind::Bands => self.validate_bands(),
        }
    }

    fn validate_bands(&self) -> Result<(), ScoringError> {
        require(!self.bands.is_empty(), "Its table has no bands. Add one.")?;
        require(self.points == 0, "A table takes its points from its bands. Remove `points`.")?;
        if self.bands.len() > MAX_BANDS {
            return Err(ScoringError::TooManyBands);
        }
        for band in &self.bands {
            require(
                band.from.is_some() != band.over.is_some(),
                "Each band has either `from` or `over`. Give one.",
            )?;
            within_limit("A figure of a band", band.threshold())?;
            within_limit("A figure of a band", band.points)?;
        }
        let start = |band: &Step| (band.threshold(), band.over.is_some());
        match self.bands.windows(2).find(|pair| start(&pair[0]) >= start(&pair[1])) {
            Some([previous, next]) => {
                Err(ScoringError::BandsOutOfOrder { previous: previous.threshold(), next: next.threshold() })
            }
            _ => Ok(()),
        }
    }
}
