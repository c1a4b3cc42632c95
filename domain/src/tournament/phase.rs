//! When an event is.

use chrono::{DateTime, Datelike, NaiveDate, Utc};

use super::event::{Event, Settings};
use crate::refusal::{Result, require};
use crate::time;

/// In the order in which a club's front page shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    OnNow,
    OpenForEntry,
    ComingUp,
    Past,
}

impl Settings {
    pub(super) fn check_dates(&self) -> Result<()> {
        self.starts_on.map(|date| time::check_date("starts_on", date)).transpose()?;
        let Some(last) = self.ends_on else { return Ok(()) };
        time::check_date("ends_on", last)?;
        require(self.starts_on.is_some(), "starts_on", "The event has a last day. Give its first day too.")?;
        require(
            self.starts_on <= Some(last),
            "ends_on",
            "The last day is before the first. Change one of them.",
        )
    }

    /// The first and the last, which may be the same.
    pub fn days(&self) -> Option<(NaiveDate, NaiveDate)> {
        self.starts_on.map(|first| (first, self.ends_on.unwrap_or(first)))
    }
}

impl Event {
    /// "6 March 2027", "6–7 March 2027", or nothing.
    pub fn date(&self) -> String {
        let Some((first, last)) = self.settings.days() else { return String::new() };
        let start: String = if first == last {
            String::new()
        } else if first.year() != last.year() {
            format!("{} – ", time::describe_date(first))
        } else if first.month() != last.month() {
            first.format("%-d %B – ").to_string()
        } else {
            format!("{}–", first.day())
        };
        start + &time::describe_date(last)
    }

    /// One that nobody has closed is past once its days are, unless it is a league with no last day.
    pub fn phase(&self, has_begun: bool, now: DateTime<Utc>) -> Phase {
        let today: NaiveDate = now.with_timezone(&self.settings.time_zone).date_naive();
        let is_endless: bool = self.settings.has_league() && self.settings.ends_on.is_none();
        let days: Option<(NaiveDate, NaiveDate)> = self.settings.days();
        if self.closed || (!is_endless && days.is_some_and(|(_, last)| last < today)) {
            Phase::Past
        } else if has_begun || days.is_some_and(|(first, last)| (first..=last).contains(&today)) {
            Phase::OnNow
        } else if self.takes_sign_ups(now) {
            Phase::OpenForEntry
        } else {
            Phase::ComingUp
        }
    }
}
