//! What players do for themselves: signing a team up, joining it by its link, and arranging it.

use chrono::{DateTime, Utc};

use super::TeamDetails;
use crate::commands::Change;
use crate::history::{Deed, PlayerDeed, Record, Subject};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::teams::TeamRules;
use crate::tournament::Tournament;
use crate::tournament::entry::{Details, Entry, EntryStatus};
use crate::tournament::membership::EntryKind;
use crate::tournament::roster::Uniques;

/// What a captain gives to sign a team up.
#[derive(Clone, Debug)]
pub struct TeamSignUp {
    pub name: Option<String>,
    pub captain: Details,
    pub captain_plays: bool,
}

impl Tournament {
    pub fn team_led_by(&self, player: EntryId) -> Result<&Entry> {
        self.roster.led_by(player).ok_or_else(|| Refusal::forbidden("Only a team’s captain can do that."))
    }

    /// The link of a team works for as long as anyone may sign up, and in any case until play begins.
    pub fn check_can_join(&self, team: &Entry, now: DateTime<Utc>) -> Result<()> {
        self.event.check_open()?;
        let name: &str = team.name();
        if !team.is_active() && !team.is_waiting() {
            return Err(Refusal::conflict(format!(
                "{name} has left the event, so nobody can join. See the organiser."
            )));
        }
        let most: usize = self.event.settings.teams.as_ref().map_or(2, TeamRules::most_players);
        if self.roster.available(team.id).count() >= most {
            return Err(Refusal::conflict(format!(
                "{name} is full, so nobody else can join. Ask whoever sent you the link."
            )));
        }
        if !self.published().is_empty() && !self.event.takes_sign_ups(now) {
            return Err(Refusal::forbidden(format!(
                "Play has begun. Ask the organiser to add you to {name}."
            )));
        }
        Ok(())
    }
}

impl Change<'_> {
    /// Returns the captain. The team takes their club.
    pub fn sign_up_team(&mut self, TeamSignUp { name, captain, captain_plays }: TeamSignUp) -> Result<Entry> {
        self.before.event.check_open()?;
        self.before.event.check_takes_sign_ups(self.context.now)?;
        let status: EntryStatus = self.before.places().status_of_newcomer(&Details::default());
        let mut details: TeamDetails =
            TeamDetails { name, club: captain.club.clone(), status, ..TeamDetails::default() };
        let team: EntryId = self.enter_team(&details, &mut Uniques::default()).map_err(|refusal| {
            match refusal.field.as_deref() {
                Some("name") => refusal.at("team"),
                _ => refusal,
            }
        })?;
        self.after.check_teams().map_err(|refusal| refusal.at("team"))?;
        let captain: EntryId = self.take_sign_up(captain, Some(team))?.id;
        details.players.extend(captain_plays.then_some(captain));
        details.captain = Some(captain);
        self.set_members(team, &details)?;
        self.after.roster.find(captain).cloned()
    }

    /// Someone who is new to the event joins by a team's link.
    pub fn sign_up_for(&mut self, team: EntryId, details: Details) -> Result<Entry> {
        self.before.check_can_join(self.before.roster.team(team)?, self.context.now)?;
        let player: EntryId = self.take_sign_up(details, Some(team))?.id;
        self.append(team, player)?;
        self.after.roster.find(player).cloned()
    }

    /// The same for someone who has signed up alone.
    pub fn join_team(&mut self, team: EntryId, player: EntryId) -> Result<()> {
        let before: &Entry = self.before.roster.find(player)?;
        if before.team() == Some(team) {
            return Ok(());
        }
        self.before.check_can_join(self.before.roster.team(team)?, self.context.now)?;
        if before.details.status == EntryStatus::Dropped {
            return Err(Refusal::conflict(
                "You have been dropped from the event, so you cannot join. See the organiser.",
            ));
        }
        let has_withdrawn = |entry: &Entry| entry.details.status == EntryStatus::Withdrawn;
        if has_withdrawn(before) || self.before.roster.team_of(before).is_some_and(has_withdrawn) {
            self.after.roster.put(Entry { kind: EntryKind::Lone, ..before.clone() });
        }
        self.append(team, player)?;
        self.set_status(player, EntryStatus::Active);
        let mut record: Record = Record::new(Deed::Player { player, did: PlayerDeed::Joined });
        record.note_players(Subject::Team, &[team]);
        self.record = Some(record);
        Ok(())
    }

    /// A captain puts their players in order, takes some out, or hands the team over.
    pub fn arrange_team(
        &mut self,
        by: EntryId,
        players: Vec<EntryId>,
        captain: Option<EntryId>,
        seen: Option<i64>,
    ) -> Result<()> {
        let team: &Entry = self.before.team_led_by(by)?;
        let details: TeamDetails = TeamDetails { players, captain, ..self.before.team_details(team) };
        let is_member =
            |id: EntryId| self.before.roster.get(id).is_some_and(|player| player.team() == Some(team.id));
        if !details.members().all(is_member) {
            let refusal: &str = "You can name only your own players. Send anyone else the link to join by.";
            return Err(Refusal::forbidden(refusal).at("players"));
        }
        if details.members().all(|member| member != by) {
            let refusal: &str =
                "You cannot take yourself out. Ask a team-mate or the organiser, or leave the event.";
            return Err(Refusal::forbidden(refusal).at("players"));
        }
        if let Some(watcher) =
            details.watcher().and_then(|id| self.before.roster.get(id)).filter(|own| own.plays())
        {
            self.check_can_change_team(watcher)?;
        }
        self.edit_team(team.id, details, Vec::new(), seen)
    }

    fn append(&mut self, team: EntryId, player: EntryId) -> Result<()> {
        let mut details: TeamDetails = self.after.team_details(self.after.roster.team(team)?);
        details.players.push(player);
        self.set_members(team, &details)
    }
}
