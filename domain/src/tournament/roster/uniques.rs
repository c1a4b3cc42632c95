//! The email addresses and the one spare place, as entries take them.

use std::collections::HashSet;

use super::Roster;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::tournament::entry::Details;

/// What no two of an event's players may share.
#[derive(Default)]
pub(crate) struct Uniques {
    emails: HashSet<String>,
    /// The name of the spare player.
    spare: Option<String>,
}

impl Roster {
    /// What the players have taken, but for those who are about to be edited.
    pub(crate) fn taken_but_for(&self, edited: &HashSet<EntryId>) -> Uniques {
        let mut taken: Uniques = Uniques::default();
        for player in self.players.iter().filter(|player| !edited.contains(&player.id)) {
            taken.emails.extend(player.details.email_key());
            if player.details.is_active_spare() {
                taken.spare = Some(player.name().to_owned());
            }
        }
        taken
    }
}

impl Uniques {
    /// One entry to an email address, and one spare to an event.
    pub(crate) fn take(&mut self, details: &Details) -> Result<()> {
        self.take_email(details)?;
        if details.is_active_spare()
            && let Some(other) = self.spare.replace(details.name.clone())
        {
            let refusal: String =
                format!("An event has one spare player, and {other} is it. Unmark or drop one of them.");
            return Err(Refusal::conflict(refusal).at("spare"));
        }
        Ok(())
    }

    pub(crate) fn take_email(&mut self, details: &Details) -> Result<()> {
        if let Some(email) = details.email_key()
            && !self.emails.insert(email.clone())
        {
            let refusal: String = format!(
                "{email} is already entered in this event. The organiser can show that player’s private link again."
            );
            return Err(Refusal::conflict(refusal).at("email"));
        }
        Ok(())
    }
}
