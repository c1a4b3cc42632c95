//! What a row of a file makes of one game's result.

use crate::refusal::{Refusal, Result};
use crate::reporting::Reports;
use crate::scoring::{Outcome, PointsScheme, Score, Seat, Winner};
use crate::tournament::outcome::describe_outcome;

/// How a row says that a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Open,
    Postponed,
    /// `winner` is given only if the file names one, and overrides the scores.
    Played {
        a: GivenScore,
        b: GivenScore,
        winner: Option<Winner>,
    },
    /// The file says who won, but gives no scores.
    Unscored(Winner),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GivenScore {
    pub vp: i32,
    pub secondary: Option<i32>,
}

impl State {
    /// The same game, seen from the other seat.
    pub fn swapped(self) -> Self {
        let swap = |winner| match winner {
            Winner::A => Winner::B,
            Winner::B => Winner::A,
            level => level,
        };
        match self {
            Self::Played { a, b, winner } => Self::Played { a: b, b: a, winner: winner.map(swap) },
            Self::Unscored(winner) => Self::Unscored(swap(winner)),
            unplayed => unplayed,
        }
    }
}

/// Gives a sentence for each thing that someone entered, and that the row replaces or leaves in place.
pub(super) fn apply(
    reports: &mut Reports,
    state: State,
    scheme: &PointsScheme,
    a: &str,
    b: &str,
) -> Result<Vec<String>> {
    let earlier = reports.outcome().copied();
    let outcome = match state {
        State::Played { a, b, winner } => outcome(a, b, winner, earlier)?,
        State::Unscored(winner) => unscored(winner, earlier, scheme)?,
        _ if earlier.is_some() => {
            let result = describe(reports, a, b);
            return Ok(vec![format!("{a} v {b} has no result in the file, and keeps its {result}.")]);
        }
        State::Open | State::Postponed => {
            let is_resumed = reports.postponed && state == State::Open;
            reports.postponed = state == State::Postponed;
            return Ok(Vec::from_iter(is_resumed.then(|| format!("{a} v {b} will no longer be postponed."))));
        }
    };
    if earlier == Some(outcome) {
        return Ok(Vec::new());
    }
    let losses = losses(reports, &outcome, a, b);
    reports.rule(outcome.into());
    Ok(losses)
}

pub(super) fn describe(reports: &Reports, a: &str, b: &str) -> String {
    match reports.outcome() {
        Some(outcome) => describe_outcome(outcome, a, b),
        None if reports.postponed => "Postponed".to_owned(),
        None => "No result yet".to_owned(),
    }
}

fn losses(reports: &Reports, outcome: &Outcome, a: &str, b: &str) -> Vec<String> {
    if let Some(confirmed) = &reports.confirmed {
        let result = describe(reports, a, b);
        return vec![match confirmed.claim.sheet {
            Some(_) => format!("{a} v {b} has the result {result} and a score sheet, which this replaces."),
            None => format!("{a} v {b} has the result {result}, which this replaces."),
        }];
    }
    let mut losses = Vec::new();
    for seat in Seat::BOTH {
        if let Some(claim) = reports.claim(seat).filter(|claim| claim.outcome != *outcome) {
            let (name, result) = (seat.pick(a, b), describe_outcome(&claim.outcome, a, b));
            losses.push(format!("{name} reported {result} for {a} v {b}, which this overrules."));
        }
    }
    losses
}

/// A file without secondary scores leaves the `earlier` ones alone.
fn outcome(
    a: GivenScore,
    b: GivenScore,
    winner: Option<Winner>,
    earlier: Option<Outcome>,
) -> Result<Outcome> {
    let [a, b] = Seat::BOTH.map(|seat| {
        let given = seat.pick(a, b);
        let kept = earlier.map(|outcome| outcome.score(seat).secondary);
        Score { vp: given.vp, secondary: given.secondary.or(kept).unwrap_or(0) }
    });
    Outcome::new(a, b, winner).map_err(Refusal::invalid)
}

/// A winner alone is enough if the game has that winner already, or if points do not come from scores.
fn unscored(winner: Winner, earlier: Option<Outcome>, scheme: &PointsScheme) -> Result<Outcome> {
    match earlier {
        Some(earlier) if earlier.winner == winner => Ok(earlier),
        _ if matches!(scheme, PointsScheme::WinDrawLoss { .. }) => {
            outcome(GivenScore::default(), GivenScore::default(), Some(winner), earlier)
        }
        _ => Err(Refusal::invalid(
            "The game has an outcome but no scores, and this event takes its points from the scores. Add the \
             scores, or change the event’s scoring to points for a win, draw and loss.",
        )),
    }
}
