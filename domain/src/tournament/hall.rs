//! What is going on in the hall: the round clock and announcements.

use chrono::{DateTime, NaiveTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::Tournament;
use super::round::Round;
use crate::refusal::{Refusal, Result};
use crate::text;

const LONGEST_ROUND_MINUTES: i64 = 24 * 60;
pub(crate) const LONGEST_ANNOUNCEMENT: usize = 300;
pub(crate) const MOST_ANNOUNCEMENTS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hall {
    pub clock: Option<Clock>,
    /// Newest first.
    pub announcements: Vec<Announcement>,
    /// The address in the links that were last printed.
    pub printed_origin: Option<String>,
    /// Whether check-in has ever been opened, after which opening it starts afresh.
    pub has_had_check_in: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Announcement {
    /// The revision that made it.
    pub id: i64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub round: u32,
    /// While it is paused, when it would have ended.
    pub ends_at: DateTime<Utc>,
    pub paused_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum ClockMove {
    Start {
        minutes: i64,
    },
    Pause,
    Resume,
    /// Fewer than none shortens the round.
    Extend {
        minutes: i64,
    },
    Stop,
}

impl Clock {
    /// Zero once time is up.
    pub fn seconds_left(&self, now: DateTime<Utc>) -> i64 {
        (self.ends_at - self.paused_at.unwrap_or(now)).num_seconds().max(0)
    }
}

impl ClockMove {
    /// The clock after this move.
    pub(crate) fn apply(self, clock: Option<Clock>, round: u32, now: DateTime<Utc>) -> Result<Option<Clock>> {
        match (self, clock) {
            (Self::Stop, _) => Ok(None),
            (Self::Start { minutes }, _) => {
                text::check_range("minutes", minutes, 1..=LONGEST_ROUND_MINUTES)?;
                Ok(Some(Clock { round, ends_at: now + TimeDelta::minutes(minutes), paused_at: None }))
            }
            (_, None) => Err(Refusal::conflict("The clock has not been started for this round.")),
            (Self::Pause, Some(clock)) => {
                Ok(Some(Clock { paused_at: clock.paused_at.or(Some(now)), ..clock }))
            }
            (Self::Resume, Some(clock)) => {
                let pause: TimeDelta = now - clock.paused_at.unwrap_or(now);
                Ok(Some(Clock { round, ends_at: clock.ends_at + pause, paused_at: None }))
            }
            (Self::Extend { minutes }, Some(clock)) => {
                text::check_range("minutes", minutes, -LONGEST_ROUND_MINUTES..=LONGEST_ROUND_MINUTES)?;
                // Time added after the end counts from now.
                let from: DateTime<Utc> = clock.ends_at.max(clock.paused_at.unwrap_or(now));
                Ok(Some(Clock { ends_at: from + TimeDelta::minutes(minutes), ..clock }))
            }
        }
    }
}

impl Tournament {
    /// The clock, if it is for the round being played.
    pub fn clock(&self) -> Option<Clock> {
        let current = self.in_play()?;
        // A league's evening has games of several rounds.
        let first: &Round = self.league().first().unwrap_or(current);
        self.event.hall.clock.filter(|clock| clock.round >= first.number)
    }

    /// By the clock if that is running for `round`, and else as planned.
    pub fn finishing_time(&self, round: u32) -> Option<NaiveTime> {
        let running = self.clock().filter(|clock| clock.round == round && clock.paused_at.is_none());
        let by_clock =
            running.map(|clock| clock.ends_at.with_timezone(&self.event.settings.time_zone).time());
        by_clock.or(self.plan(round).finishes_at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_loses_no_time_and_an_extension_after_the_end_counts_from_now() {
        let at = |minute| DateTime::UNIX_EPOCH + TimeDelta::minutes(minute);
        let mut clock = None;
        for (minute, step, minutes_left) in [
            (0, ClockMove::Start { minutes: 60 }, 60),
            (10, ClockMove::Pause, 50),
            (20, ClockMove::Pause, 50),
            (25, ClockMove::Extend { minutes: 5 }, 55),
            (30, ClockMove::Resume, 55),
            (100, ClockMove::Resume, 0),
            (100, ClockMove::Extend { minutes: 10 }, 10),
        ] {
            clock = step.apply(clock, 1, at(minute)).unwrap();
            assert_eq!(clock.unwrap().seconds_left(at(minute)), minutes_left * 60, "{step:?} at {minute}");
        }
    }
}
