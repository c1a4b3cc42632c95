//! An event's own record, and whether it is open.

mod settings;

use chrono::{DateTime, Utc};
pub use settings::{LARGEST_SEED, PairingSettings, Paper, Registration, Settings};

use super::hall::Hall;
use super::handouts::Handouts;
use crate::ids::EventId;
use crate::refusal::{Refusal, Result};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub slug: String,
    pub settings: Settings,
    pub closed: bool,
    pub hall: Hall,
    pub handouts: Handouts,
    pub version: i64,
    /// Rises with every change to anything in the event.
    pub revision: i64,
}

impl Event {
    pub fn takes_sign_ups(&self, now: DateTime<Utc>) -> bool {
        let Settings { registration, time_zone, .. } = &self.settings;
        !self.closed
            && registration.open
            && registration.opens_at.is_none_or(|start| start.has_passed(*time_zone, now))
            && !registration.closes_at.is_some_and(|end| end.has_passed(*time_zone, now))
    }

    /// With sign-up switched on or off. Switching it on also clears any time that would keep it shut.
    pub fn registration_switched(&self, open: bool, now: DateTime<Utc>) -> Registration {
        let mut registration: Registration = Registration { open, ..self.settings.registration };
        if open {
            registration.opens_at = None;
            registration.closes_at.take_if(|end| end.has_passed(self.settings.time_zone, now));
        }
        registration
    }

    pub fn check_open(&self) -> Result<()> {
        if self.closed {
            return Err(Refusal::conflict(
                "The event is closed. The organiser can reopen it to make changes.",
            ));
        }
        Ok(())
    }

    pub fn check_takes_sign_ups(&self, now: DateTime<Utc>) -> Result<()> {
        if self.takes_sign_ups(now) {
            return Ok(());
        }
        Err(Refusal::forbidden("Sign-up for this event is not open. Ask the organiser to add you."))
    }

    /// For the forms that have the name typed before they destroy anything.
    pub fn is_called(&self, typed: &str) -> bool {
        text::fold_case(typed) == text::fold_case(&self.settings.name)
    }

    pub fn holds_standings(&self) -> bool {
        self.settings.standings_held && !self.closed
    }
}
