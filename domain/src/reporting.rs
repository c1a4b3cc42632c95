//! How a game's result comes to count.

use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;
use crate::rulesets::Report;
use crate::scoring::{Outcome, SCORE_LIMIT, Scorer, Seat};
use crate::text;

const LONGEST_REASON: usize = 200;

/// What one person says happened in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    pub outcome: Outcome,
    /// The score sheet that it adds up from, unless it is bare scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Report>,
}

impl From<Outcome> for Claim {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, sheet: None }
    }
}

/// A result that counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmed {
    pub claim: Claim,
    by: Authority,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_points: Option<SetPoints>,
}

/// The points that staff give the two players of one game, in place of what the rules would.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SetPoints {
    pub a: i32,
    pub b: i32,
    /// Everyone can read it.
    pub reason: String,
}

impl SetPoints {
    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        for points in [self.a, self.b] {
            text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT)?;
        }
        Ok(Self { reason: text::required_line("reason", &self.reason, LONGEST_REASON)?, ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Authority {
    BothPlayers,
    /// The other player can still dispute it.
    OnePlayer,
    Staff,
}

/// How many reports an event needs before a result counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Confirmation {
    #[default]
    BothPlayers,
    OnePlayer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GameStatus"))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Open,
    Postponed,
    Reported,
    Disputed,
    Confirmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This game’s result is confirmed. Ask the organiser to correct it.")]
pub struct AlreadyConfirmed;

/// All that has been said about one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reports {
    pub from_a: Option<Claim>,
    pub from_b: Option<Claim>,
    pub confirmed: Option<Confirmed>,
    pub postponed: bool,
}

impl Reports {
    pub fn status(&self) -> Status {
        match (&self.from_a, &self.from_b) {
            _ if self.confirmed.is_some() => Status::Confirmed,
            _ if self.postponed => Status::Postponed,
            (Some(_), Some(_)) => Status::Disputed,
            (None, None) => Status::Open,
            _ => Status::Reported,
        }
    }

    /// The confirmed outcome.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.confirmed.as_ref().map(|confirmed| &confirmed.claim.outcome)
    }

    pub fn set_points(&self) -> Option<&SetPoints> {
        self.confirmed.as_ref()?.set_points.as_ref()
    }

    /// What the confirmed result gives a seat.
    pub fn points(&self, scorer: Scorer<'_>, seat: Seat) -> Option<i32> {
        let by_rules = || Some(scorer.points(self.outcome()?, seat));
        self.set_points().map(|set| seat.pick(set.a, set.b)).or_else(by_rules)
    }

    /// Where each part of [those points](Self::points) came from. Empty where the scores say it all.
    pub fn explain(&self, scorer: Scorer<'_>, seat: Seat) -> Vec<(String, i64)> {
        match (self.set_points(), self.outcome()) {
            (Some(set), _) => {
                vec![(format!("Set by the organiser: {}", set.reason), seat.pick(set.a, set.b).into())]
            }
            (None, Some(outcome)) if scorer.needs_explaining(outcome) => scorer.explain(outcome, seat),
            _ => Vec::new(),
        }
    }

    pub fn claim(&self, seat: Seat) -> Option<&Claim> {
        seat.pick(&self.from_a, &self.from_b).as_ref()
    }

    /// The result, and then the players' reports.
    pub(crate) fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.confirmed.iter().map(|confirmed| &confirmed.claim).chain(&self.from_a).chain(&self.from_b)
    }

    /// Whether the next round must wait for this game.
    pub fn is_awaited(&self) -> bool {
        self.confirmed.is_none() && !self.postponed
    }

    /// Whether a report from `seat` can still change anything.
    pub fn is_open_to(&self, seat: Seat) -> bool {
        self.confirmed
            .as_ref()
            .is_none_or(|confirmed| confirmed.by == Authority::OnePlayer && self.claim(seat).is_none())
    }

    /// Takes a player's report, in place of their earlier one. Repeating a confirmed result is harmless.
    pub fn report(&mut self, seat: Seat, claim: Claim, needed: Confirmation) -> Result<(), AlreadyConfirmed> {
        if !self.is_open_to(seat) {
            return if self.outcome() == Some(&claim.outcome) { Ok(()) } else { Err(AlreadyConfirmed) };
        }
        self.confirmed = match self.claim(seat.other()) {
            Some(theirs) if theirs.outcome == claim.outcome => {
                let fuller = if theirs.sheet.is_some() { theirs } else { &claim };
                Some(Confirmed { claim: fuller.clone(), by: Authority::BothPlayers, set_points: None })
            }
            None if needed == Confirmation::OnePlayer => {
                Some(Confirmed { claim: claim.clone(), by: Authority::OnePlayer, set_points: None })
            }
            _ => None,
        };
        *seat.pick(&mut self.from_a, &mut self.from_b) = Some(claim);
        self.postponed = false;
        Ok(())
    }

    /// Takes the staff's word, which stands over anything that the players have said. Points that were set by hand
    /// go with the result that they were for.
    pub fn rule(&mut self, claim: Claim) {
        let set_points: Option<SetPoints> =
            self.set_points().filter(|_| self.outcome() == Some(&claim.outcome)).cloned();
        self.confirmed = Some(Confirmed { claim, by: Authority::Staff, set_points });
        self.postponed = false;
    }

    /// Confirms two reports that have come to say the same.
    pub(crate) fn settle_if_agreed(&mut self) {
        if let (Some(a), Some(b), None) = (&self.from_a, &self.from_b, &self.confirmed)
            && a.outcome == b.outcome
        {
            self.confirmed =
                Some(Confirmed { claim: a.clone(), by: Authority::BothPlayers, set_points: None });
            self.postponed = false;
        }
    }

    /// Makes the result the staff's too, so that no late report can take the points away.
    pub(crate) fn override_points(&mut self, points: Option<SetPoints>) {
        if let Some(confirmed) = self.confirmed.as_mut().filter(|confirmed| confirmed.set_points != points) {
            (confirmed.by, confirmed.set_points) = (Authority::Staff, points);
        }
    }

    /// The result, and then the players' reports.
    pub(crate) fn claims_mut(&mut self) -> impl Iterator<Item = &mut Claim> {
        let result = self.confirmed.iter_mut().map(|confirmed| &mut confirmed.claim);
        result.chain(&mut self.from_a).chain(&mut self.from_b)
    }
}

#[cfg(test)]
mod tests {
    use super::Confirmation::{BothPlayers, OnePlayer};
    use super::*;
    use crate::scoring::Score;

    fn claim(a: i32, b: i32) -> Claim {
        Outcome::new(Score::bare(a), Score::bare(b), None).unwrap().into()
    }

    #[test]
    fn differing_reports_are_a_dispute_until_one_is_replaced() {
        let mut game = Reports::default();
        game.report(Seat::A, claim(7, 2), BothPlayers).unwrap();
        assert_eq!(game.status(), Status::Reported);
        game.report(Seat::B, claim(2, 7), BothPlayers).unwrap();
        assert_eq!((game.status(), game.outcome()), (Status::Disputed, None));
        game.report(Seat::B, claim(7, 2), BothPlayers).unwrap();
        assert_eq!(game.outcome(), Some(&claim(7, 2).outcome));
    }

    #[test]
    fn a_player_may_repeat_a_confirmed_result_but_not_change_it() {
        let mut game = Reports::default();
        game.rule(claim(7, 2));
        let before = game.clone();
        assert_eq!(game.report(Seat::A, claim(7, 2), BothPlayers), Ok(()));
        assert_eq!(game.report(Seat::A, claim(8, 2), BothPlayers), Err(AlreadyConfirmed));
        assert_eq!(game, before);
    }

    #[test]
    fn a_lone_report_can_count_until_the_opponent_disputes_it() {
        let mut game = Reports::default();
        game.report(Seat::A, claim(7, 2), OnePlayer).unwrap();
        assert_eq!(game.status(), Status::Confirmed);
        assert_eq!(game.report(Seat::A, claim(9, 2), OnePlayer), Err(AlreadyConfirmed));
        game.report(Seat::B, claim(5, 5), OnePlayer).unwrap();
        assert_eq!((game.status(), game.outcome()), (Status::Disputed, None));
    }

    #[test]
    fn a_postponed_game_is_awaited_again_once_it_is_reported() {
        let mut game = Reports { postponed: true, ..Reports::default() };
        assert!(!game.is_awaited());
        game.report(Seat::B, claim(1, 2), BothPlayers).unwrap();
        assert_eq!((game.status(), game.is_awaited()), (Status::Reported, true));
    }
}
