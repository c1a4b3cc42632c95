//! The words for the domain's codes. Nothing reads them back, so they can change freely.

mod deeds;
mod differences;
mod mail;

use adjutant_domain::history::{Act, Actor, Worded};
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::event::Settings;
pub use differences::difference;
pub use mail::{APPOINTMENT_SUBJECT, RESET, RESET_SUBJECT, appointment, invitation, letter, news};

/// How a player is named.
pub type Naming<'a> = &'a dyn Fn(EntryId) -> String;

pub fn act(act: &Act, settings: &Settings, name: Naming<'_>) -> Worded {
    Worded {
        actor: match &act.actor {
            Actor::Staff(email) => email.clone(),
            Actor::Player(player) => name(*player),
            Actor::Visitor => "A visitor".to_owned(),
            Actor::Backup => "A restored backup".to_owned(),
        },
        summary: deeds::summary(&act.record.deed, name),
        differences: act.record.differences.iter().map(|one| difference(one, settings, name)).collect(),
    }
}
