//! Dates and times in an event's own zone.

mod zone;

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone, Utc};
use serde::{Deserialize, Serialize};
pub use zone::{Zone, ZoneOffset};

use crate::refusal::{Refusal, Result};
use crate::text;

/// A time on the hall's wall clock. It becomes an instant only with the event's zone, under the
/// offset in force on that day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(
    feature = "schema",
    schemars(description = "A date and time in the event’s zone, such as `2027-07-01T23:55`.")
)]
pub struct WallTime(NaiveDateTime);

impl WallTime {
    /// When the clocks go back and the time comes twice, this is the second. A time that a change of the rules
    /// has made the clocks skip is taken an hour later, so that a deadline never vanishes.
    pub fn instant(self, zone: Zone) -> Option<DateTime<Zone>> {
        let an_hour_later = || zone.from_local_datetime(&(self.0 + TimeDelta::hours(1))).latest();
        zone.from_local_datetime(&self.0).latest().or_else(an_hour_later)
    }

    pub fn has_passed(self, zone: Zone, now: DateTime<Utc>) -> bool {
        self.instant(zone).is_some_and(|instant| now > instant)
    }

    pub fn describe(self, zone: Zone) -> String {
        self.instant(zone).map(describe_instant).unwrap_or_default()
    }

    pub fn check(self, field: &str) -> Result<()> {
        check_date(field, self.0.date())
    }

    pub fn check_exists(self, field: &str, zone: Zone) -> Result<()> {
        if zone.from_local_datetime(&self.0).latest().is_some() {
            return Ok(());
        }
        let skipped =
            format!("{} does not exist in {zone}: the clocks skip it. Choose an hour later.", self.0);
        Err(Refusal::invalid(skipped).at(field))
    }
}

impl TryFrom<String> for WallTime {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let text = typed.trim().replacen(' ', "T", 1);
        ["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:00"]
            .iter()
            .find_map(|format| NaiveDateTime::parse_from_str(&text, format).ok())
            .map(Self)
            .ok_or_else(|| {
                format!("“{typed}” is not a date and time in the event’s zone, such as 2027-07-01T23:55")
            })
    }
}

impl From<WallTime> for String {
    fn from(time: WallTime) -> Self {
        time.0.format("%Y-%m-%dT%H:%M").to_string()
    }
}

pub fn check_date(field: &str, date: NaiveDate) -> Result<()> {
    text::check_range("year", date.year(), 1970..=2999).map_err(|error| error.at(field))
}

pub fn time_of_day(field: &str, typed: Option<&str>) -> Result<Option<NaiveTime>> {
    let parse = |typed: &str| {
        let refusal = format!("“{typed}” is not a time of day such as 14:30.");
        NaiveTime::parse_from_str(typed, "%H:%M").map_err(|_| Refusal::invalid(refusal).at(field))
    };
    typed.map(parse).transpose()
}

/// As [`time_of_day`] reads it.
pub fn describe_time(time: NaiveTime) -> String {
    time.format("%H:%M").to_string()
}

pub fn describe_date(date: NaiveDate) -> String {
    date.format("%-d %B %Y").to_string()
}

/// "1 July 2027, 23:55 CEST (Europe/Berlin)".
pub fn describe_instant(instant: DateTime<Zone>) -> String {
    let time = instant.format("%-d %B %Y, %H:%M %Z");
    match instant.timezone() {
        Zone::UTC => time.to_string(),
        zone => format!("{time} ({zone})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn berlin() -> Zone {
        "Europe/Berlin".parse().unwrap()
    }

    fn wall(text: &str) -> WallTime {
        text.to_owned().try_into().unwrap()
    }

    #[test]
    fn a_summer_deadline_keeps_summer_time_whenever_it_was_set() {
        let deadline = wall("2027-07-01T23:55");
        let utc = |text: &str| text.parse().unwrap();
        assert!(!deadline.has_passed(berlin(), utc("2027-07-01T21:30:00Z")), "23:30 in Berlin is in time");
        assert!(deadline.has_passed(berlin(), utc("2027-07-01T21:56:00Z")), "23:56 in Berlin is late");
        assert_eq!(deadline.describe(berlin()), "1 July 2027, 23:55 CEST (Europe/Berlin)");
    }

    #[test]
    fn zones_follow_the_changes_of_2026() {
        for (zone, in_utc) in
            [("America/Vancouver", "19:00"), ("America/Edmonton", "18:00"), ("Africa/Casablanca", "12:00")]
        {
            let noon = wall("2027-01-15T12:00").instant(zone.parse().unwrap()).unwrap();
            assert_eq!(describe_time(noon.to_utc().time()), in_utc, "{zone}");
        }
    }

    #[test]
    fn a_time_that_the_clocks_skip_is_refused() {
        assert!(
            wall("2027-03-28T02:30")
                .check_exists("due", berlin())
                .unwrap_err()
                .detail
                .contains("clocks skip")
        );
        assert!(wall("2027-10-31 02:30").check_exists("due", berlin()).is_ok());
    }
}
