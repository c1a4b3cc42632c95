//! What a row of a file makes of one game's result.

use crate::refusal::{Refusal, Result};
use crate::reporting::{Reports, SetPoints};
use crate::scoring::{Given, GivenScore, Outcome, PointsScheme, Scorer, Scoring, Seat, VP};
use crate::tournament::outcome::{describe_outcome, scoreline};

/// How a row says that a game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Open,
    Postponed,
    /// The raw scores are left out if the file gives none, and so is any figure that it has no column for.
    Played(Given, Option<SetPoints>),
}

impl State {
    /// The same game, seen from the other seat.
    #[must_use]
    pub fn swapped(self) -> Self {
        match self {
            Self::Played(given, points) => {
                Self::Played(given.swapped(), points.map(|set| SetPoints { a: set.b, b: set.a, ..set }))
            }
            unplayed => unplayed,
        }
    }
}

/// Gives a sentence for each thing that someone entered, and that the row replaces or leaves in place.
pub(super) fn apply(
    reports: &mut Reports,
    state: State,
    scorer: Scorer<'_>,
    [a, b]: [&str; 2],
) -> Result<Vec<String>> {
    let State::Played(given, points) = state else {
        if reports.outcome().is_some() {
            let result: String = describe(reports, scorer.scoring, a, b);
            return Ok(vec![format!("{a} v {b} has no result in the file, and keeps its {result}.")]);
        }
        let is_resumed: bool = reports.postponed && state == State::Open;
        reports.postponed = state == State::Postponed;
        return Ok(Vec::from_iter(is_resumed.then(|| format!("{a} v {b} will no longer be postponed."))));
    };
    let outcome: Outcome = outcome(given, reports.outcome(), scorer, [a, b])?;
    let mut remarks: Vec<String> = Vec::new();
    if reports.outcome() != Some(&outcome) {
        remarks = losses(reports, &outcome, scorer.scoring, a, b);
        reports.rule(outcome.into());
    }
    if let Some(points) = points {
        reports.override_points(Some(points.checked()?));
    }
    Ok(remarks)
}

pub(super) fn describe(reports: &Reports, scoring: &Scoring, a: &str, b: &str) -> String {
    let points =
        reports.set_points().map(|set| format!(", with the points set to {}", scoreline(set.a, set.b)));
    match reports.outcome() {
        Some(outcome) => describe_outcome(outcome, scoring, a, b) + &points.unwrap_or_default(),
        None if reports.postponed => "Postponed".to_owned(),
        None => "No result yet".to_owned(),
    }
}

fn losses(reports: &Reports, outcome: &Outcome, scoring: &Scoring, a: &str, b: &str) -> Vec<String> {
    if let Some(confirmed) = &reports.confirmed {
        let result = describe(reports, scoring, a, b);
        return vec![match confirmed.claim.sheet {
            Some(_) => format!("{a} v {b} has the result {result} and a score sheet, which this replaces."),
            None => format!("{a} v {b} has the result {result}, which this replaces."),
        }];
    }
    let mut losses = Vec::new();
    for seat in Seat::BOTH {
        if let Some(claim) = reports.claim(seat).filter(|claim| claim.outcome != *outcome) {
            let (name, result) = (seat.pick(a, b), describe_outcome(&claim.outcome, scoring, a, b));
            losses.push(format!("{name} reported {result} for {a} v {b}, which this overrules."));
        }
    }
    losses
}

/// A figure that the file leaves out stays as it was in the `earlier` result.
fn outcome(
    mut given: Given,
    earlier: Option<&Outcome>,
    scorer: Scorer<'_>,
    names: [&str; 2],
) -> Result<Outcome> {
    let is_unscored: bool = scorer.scoring.score.used && given.a.vp.is_none();
    let has_same_winner: bool = earlier.is_some_and(|earlier| given.winner == Some(earlier.winner));
    if is_unscored && !has_same_winner && given.conceded.is_none() && needs_scores(scorer.scoring) {
        return Err(Refusal::invalid(
            "The game has an outcome but no scores, and this event takes its points from the scores. Add the \
             scores, or change the event’s scoring to points for a win, draw and loss.",
        ));
    }
    for seat in Seat::BOTH {
        let own: &mut GivenScore = seat.pick(&mut given.a, &mut given.b);
        if let Some(kept) = earlier.map(|outcome| outcome.score(seat)) {
            own.vp = own.vp.or((is_unscored && has_same_winner).then_some(kept.vp));
            own.secondary = own.secondary.or(Some(kept.secondary));
            own.counters = kept.counters.to_map().into_iter().chain(own.counters.clone()).collect();
        }
        own.vp = own.vp.or((!needs_scores(scorer.scoring)).then_some(0));
    }
    if let Some(earlier) = earlier.filter(|earlier| is_as_recorded(&given, earlier, scorer)) {
        return Ok(earlier.clone());
    }
    scorer.judge(&given).map_err(|fault| Refusal::invalid(fault.naming(names)))
}

/// A result that is sent round unchanged stands, even if a limit has been lowered since it was played.
fn is_as_recorded(given: &Given, earlier: &Outcome, scorer: Scorer<'_>) -> bool {
    let has_same_figures = |seat: &Seat| {
        let (own, kept) = (given.seat(*seat), earlier.score(*seat));
        (own.vp.unwrap_or(0), own.secondary.unwrap_or(0)) == (kept.vp, kept.secondary)
            && kept.counters == own.counters.clone().into()
    };
    Seat::BOTH.iter().all(has_same_figures)
        && given.winner.or(scorer.usual_winner(earlier)) == Some(earlier.winner)
        && given.conceded.is_none_or(|seat| earlier.conceded_by() == Some(seat))
}

fn needs_scores(scoring: &Scoring) -> bool {
    !matches!(scoring.points, PointsScheme::WinDrawLoss { .. })
        || scoring.bonuses.iter().any(|bonus| bonus.of == VP)
}
