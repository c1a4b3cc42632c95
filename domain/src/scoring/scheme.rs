use std::fmt;

use serde::{Deserialize, Serialize};

use super::preset::describe_twenty_nil;
use super::{Outcome, Preset, ScoringError, Seat, Verdict, Winner, within_limit};
use crate::words::{counted, series};

pub(super) const MAX_BANDS: usize = 101;
/// In victory points. It is three objectives of five in Spearhead.
pub(super) const NARROW_WIN: i32 = 6;

/// A game’s base points, to which any bonuses are added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "scheme", rename_all = "kebab-case", deny_unknown_fields)]
pub enum PointsScheme {
    /// The raw score, held within the bounds that are set.
    VictoryPoints { min: Option<i32>, max: Option<i32> },
    /// Fixed points, whatever the scores.
    WinDrawLoss { win: i32, draw: i32, loss: i32 },
    /// Points by the gap between the raw scores.
    GapTable { bands: Vec<Band> },
}

/// The points for a gap of `from` or more, up to the next band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub from: i32,
    pub winner: i32,
    pub loser: i32,
}

impl Default for PointsScheme {
    fn default() -> Self {
        Self::VictoryPoints { min: Some(0), max: Some(10) }
    }
}

/// A preset's title, or else the figures in one line.
impl fmt::Display for PointsScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(preset) = Preset::common().iter().find(|preset| preset.points == *self) {
            return f.write_str(&preset.name);
        }
        match self {
            Self::VictoryPoints { min, max } => {
                f.write_str("victory points")?;
                min.map_or(Ok(()), |min| write!(f, ", at least {min}"))?;
                max.map_or(Ok(()), |max| write!(f, ", at most {max}"))
            }
            Self::WinDrawLoss { win, draw, loss } => {
                write!(f, "{win} for a win, {draw} for a draw, {loss} for a loss")
            }
            Self::GapTable { bands } => {
                let band =
                    |band: &Band| format!("{}–{} from a gap of {}", band.winner, band.loser, band.from);
                f.write_str(&bands.iter().map(band).collect::<Vec<String>>().join(", "))
            }
        }
    }
}

impl PointsScheme {
    /// Whether a score is so far past the most that counts that it was probably mistyped.
    pub fn is_very_high(&self, outcome: &Outcome) -> bool {
        let highest: i32 = outcome.a.vp.max(outcome.b.vp);
        matches!(*self, Self::VictoryPoints { max: Some(most), .. } if highest > most.max(1) * 3)
    }

    /// What the player in `seat` takes from a game, if `winner` counts as having won it.
    pub(super) fn points(&self, outcome: &Outcome, winner: Winner, seat: Seat) -> i32 {
        match self {
            Self::VictoryPoints { min, max } => held_within(outcome.score(seat).vp, *min, *max),
            Self::WinDrawLoss { win, draw, loss } => match winner.verdict(seat) {
                Verdict::Win => *win,
                Verdict::Draw => *draw,
                Verdict::Loss => *loss,
            },
            Self::GapTable { bands } => gap_points(bands, outcome, winner, seat),
        }
    }

    /// The points, if they are the same for every result. Bonuses then do the work.
    pub(super) fn flat(&self) -> Option<i32> {
        match *self {
            Self::WinDrawLoss { win, draw, loss } if win == draw && draw == loss => Some(win),
            _ => None,
        }
    }

    /// In sentences, with `score` for the name of the raw score. `None` if it gives nothing.
    pub(super) fn describe(&self, score: &str) -> Option<String> {
        if let Some(points) = self.flat() {
            return (points != 0).then(|| format!("Each player starts from {}.", counted(points, "point")));
        }
        Some(match self {
            Self::VictoryPoints { min: None, max: None } => {
                format!("Players keep their {score}, however high or low.")
            }
            Self::VictoryPoints { min, max } => {
                let limits =
                    [min.map(|min| format!("less than {min}")), max.map(|max| format!("more than {max}"))];
                format!(
                    "Players keep their {score}, but never {}.",
                    series(limits.into_iter().flatten(), "or")
                )
            }
            Self::WinDrawLoss { win, draw, loss } => {
                format!("A win gives {}, a draw {draw} and a loss {loss}.", counted(*win, "point"))
            }
            Self::GapTable { bands } => {
                describe_twenty_nil(self).map_or_else(|| describe_bands(bands), str::to_owned)
            }
        })
    }

    /// Refuses a scheme under which a player would gain by doing worse.
    pub fn check_order(&self) -> Result<(), ScoringError> {
        let is_in_order = match self {
            Self::VictoryPoints { .. } => true,
            Self::WinDrawLoss { win, draw, loss } => win >= draw && draw >= loss,
            Self::GapTable { bands } => bands.iter().all(|band| band.winner >= band.loser),
        };
        if is_in_order { Ok(()) } else { Err(ScoringError::WorseIsWorthMore) }
    }

    /// What a bye is worth where nobody has said: a narrow win.
    pub fn usual_bye(&self) -> i32 {
        match self {
            Self::VictoryPoints { min, max } => held_within(NARROW_WIN, *min, *max),
            Self::WinDrawLoss { win, .. } => *win,
            Self::GapTable { bands } => bands.get(bands.len() / 3).map_or(0, |band| band.winner),
        }
    }

    pub(super) fn validate(&self) -> Result<(), ScoringError> {
        match self {
            Self::VictoryPoints { min, max } => {
                min.iter().chain(max).try_for_each(|bound| within_limit("A bound on points", *bound))?;
                match (*min, *max) {
                    (Some(min), Some(max)) if min > max => Err(ScoringError::MinAboveMax { min, max }),
                    _ => Ok(()),
                }
            }
            Self::WinDrawLoss { win, draw, loss } => {
                [win, draw, loss].into_iter().try_for_each(|value| within_limit("A points value", *value))
            }
            Self::GapTable { bands } => validate_bands(bands),
        }
    }
}

fn held_within(score: i32, min: Option<i32>, max: Option<i32>) -> i32 {
    score.max(min.unwrap_or(i32::MIN)).min(max.unwrap_or(i32::MAX))
}

/// A declared winner who is not ahead on score wins by a gap of 0. When both lose, both take the
/// least that any loser can.
fn gap_points(bands: &[Band], outcome: &Outcome, winner: Winner, seat: Seat) -> i32 {
    let lead = i64::from(outcome.a.vp) - i64::from(outcome.b.vp);
    let gap = match winner {
        Winner::A => lead.max(0),
        Winner::B => (-lead).max(0),
        Winner::Draw => 0,
        Winner::Neither => return bands.iter().map(|band| band.loser).min().unwrap_or(0),
    };
    let Some(band) = bands.iter().rev().find(|band| i64::from(band.from) <= gap) else { return 0 };
    match winner.verdict(seat) {
        Verdict::Win => band.winner,
        Verdict::Draw => band.winner.midpoint(band.loser),
        Verdict::Loss => band.loser,
    }
}

fn describe_bands(bands: &[Band]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let gap: String = match bands.get(index + 1) {
            Some(next) => format!("up to {}", next.from - 1),
            None => format!("from {}", band.from),
        };
        parts.push(format!(
            "{}–{} {}{gap}",
            band.winner,
            band.loser,
            if index == 0 { "for a gap of " } else { "" }
        ));
    }
    let uneven = bands.first().filter(|first| first.winner != first.loser);
    let draw = uneven.map(|first| format!(" A draw gives {} each.", first.winner.midpoint(first.loser)));
    format!("The points are {}.{}", series(parts, "and"), draw.unwrap_or_default())
}

fn validate_bands(bands: &[Band]) -> Result<(), ScoringError> {
    if bands.len() > MAX_BANDS {
        return Err(ScoringError::TooManyBands);
    }
    if bands.first().is_none_or(|band| band.from != 0) {
        return Err(ScoringError::FirstBandNotZero);
    }
    if let Some([previous, next]) = bands.windows(2).find(|pair| pair[0].from >= pair[1].from) {
        return Err(ScoringError::BandsOutOfOrder { previous: previous.from, next: next.from });
    }
    bands
        .iter()
        .flat_map(|band| [band.from, band.winner, band.loser])
        .try_for_each(|value| within_limit("A figure in the gap table", value))
}
