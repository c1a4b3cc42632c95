//! Who is really here: the waiting list, checking in, and leaving.

use super::{Change, Mail, News};
use crate::history::{Deed, EventDeed, PlayerDeed, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::entry::{Details, Entry, EntryStatus};
use crate::tournament::event::Event;
use crate::tournament::membership::EntryKind;
use crate::tournament::round::Place;

impl Entry {
    /// `None` if they have done so already.
    pub fn check_in(&mut self, event: &Event) -> Result<Option<Record>> {
        event.check_open()?;
        if self.details.checked_in {
            return Ok(None);
        }
        if !event.settings.check_in || !self.is_active() || !self.is_entrant() {
            return Err(Refusal::conflict("You cannot check yourself in just now. See the organiser."));
        }
        self.details.checked_in = true;
        self.version += 1;
        Ok(Some(Record::new(Deed::Player { player: self.id, did: PlayerDeed::CheckedIn })))
    }
}

impl Change<'_> {
    /// A player withdraws before the event, or drops between its rounds.
    pub fn leave(&mut self, id: EntryId) -> Result<()> {
        self.before.event.check_open()?;
        if matches!(
            self.before.roster.find(id)?.details.status,
            EntryStatus::Dropped | EntryStatus::Withdrawn
        ) {
            return Ok(());
        }
        let own: Option<Place<'_>> =
            self.before.published().last().map(|round| round.place_of(self.before.roster.seated_as(id)));
        let refusal: Option<&str> = match own {
            Some(Place::Table(game, _))
                if game.at_table().is_some() && game.reports.is_awaited() && !game.has_reports() =>
            {
                Some("You have a game in this round. Report its result first, or see the organiser.")
            }
            Some(Place::Match(teams, _)) if teams.state.details.kind.has_table() && !teams.is_over() => {
                Some("Your team has a match in this round. Finish it first, or see the organiser.")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Refusal::conflict(refusal));
        }
        let has_played: bool = self.before.has_played(id);
        self.set_status(id, EntryStatus::on_leaving(has_played));
        let did: PlayerDeed = match has_played {
            _ if self.before.roster.team(id).is_ok() => PlayerDeed::WithdrewTeam,
            true => PlayerDeed::LeftAfterPlaying,
            false => PlayerDeed::Withdrew,
        };
        let mut record: Record = Record::new(Deed::Player { player: id, did });
        self.withdraw_deserted_team_of(id, &mut record);
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// Once its last player has gone, nobody could take a team out, and it would keep its place.
    pub(super) fn withdraw_deserted_team_of(&mut self, player: EntryId, record: &mut Record) {
        let Some(team) = self.before.roster.team_with(player) else {
            return;
        };
        if (team.is_active() || team.is_waiting()) && self.after.roster.captain(team.id).is_none() {
            self.drop_or_withdraw(team, record);
        }
    }

    /// Whoever has played is dropped, and anyone else is withdrawn.
    pub(super) fn drop_or_withdraw(&mut self, entry: &Entry, record: &mut Record) {
        let status: EntryStatus = EntryStatus::on_leaving(self.before.has_played(entry.id));
        self.set_status(entry.id, status);
        let [from, to] = [entry.details.status, status].map(|status| Some(Value::Status(status)));
        record.note(Subject::Player(entry.id), from, to);
    }

    /// Someone who withdrew signs up again, behind everyone who is waiting.
    pub fn rejoin(&mut self, id: EntryId) -> Result<EntryStatus> {
        self.before.event.check_open()?;
        let player: &Entry = self.before.roster.find(id)?;
        if player.details.status != EntryStatus::Withdrawn {
            return Err(Refusal::conflict(format!("You are already entered, as {}.", player.name())));
        }
        self.before.event.check_takes_sign_ups(self.context.now)?;
        if player.details.spare {
            return Err(Refusal::conflict("You were the spare player. Ask the organiser to reinstate you."));
        }
        if !player.is_team() && player.details.email.is_none() && self.before.roster.has_name(player.name()) {
            return Err(Refusal::conflict(format!(
                "{} has been entered since you withdrew. If that is you, open the newer link. If not, see the organiser.",
                player.name()
            )));
        }
        let status: EntryStatus = self.status_of_newcomer(&player.kind, &player.details);
        self.set_status(id, status);
        self.record = Some(Record::new(Deed::Player { player: id, did: PlayerDeed::SignedUpAgain }));
        Ok(status)
    }

    /// Ends check-in. Whoever has not come is withdrawn, or if `assume_present` is checked in all the same.
    /// The waiting list stays as it is: only the organiser knows who on it is in the hall.
    pub fn settle_absentees(&mut self, assume_present: bool) -> Result<()> {
        self.before.event.check_open()?;
        // A page that was left open, or a request that is sent again, must not take out those who have entered since.
        if !self.before.event.settings.check_in {
            return Ok(());
        }
        let absentees: Vec<&Entry> = self.before.absentees();
        for mut player in absentees.iter().copied().cloned() {
            if assume_present {
                player.details.checked_in = true;
            } else {
                player.details.status = EntryStatus::on_leaving(self.before.has_played(player.id));
                player.queue_number = None;
            }
            self.after.roster.put(player);
        }
        self.after.event.settings.check_in = false;
        if !assume_present && !absentees.is_empty() {
            self.tell(format!(
                "Out of the draw: {}.",
                text::list(absentees.iter().map(|player| player.name()))
            ));
        }
        let mut record: Record = Record::new(EventDeed::ClosedCheckIn);
        let ids: Vec<EntryId> = absentees.iter().map(|player| player.id).collect();
        record.note_players(if assume_present { Subject::TakenToBeHere } else { Subject::Absent }, &ids);
        self.record = Some(record);
        Ok(())
    }

    /// For a check-in that is being opened: the ticks of an earlier one go.
    pub(super) fn start_check_in_afresh(&mut self, record: &mut Record) {
        self.after.event.hall.has_had_check_in = true;
        if !self.before.has_old_ticks() {
            return;
        }
        // The same change may have broken up the teams.
        let mut entries: Vec<Entry> = self.after.roster.all().to_vec();
        entries.retain(|entry| entry.details.checked_in);
        let ticked: Vec<EntryId> = entries.iter().map(|entry| entry.id).collect();
        for mut entry in entries {
            entry.details.checked_in = false;
            self.after.roster.put(entry);
        }
        self.tell("The ticks of the last check-in are cleared.");
        record.note_players(Subject::ToCheckInAgain, &ticked);
    }

    /// Publishing a round ends check-in. The first also closes sign-up, so that nobody joins a started event unnoticed.
    pub(super) fn close_doors(&mut self, record: &mut Record) {
        if self.before.published().is_empty() && self.after.event.settings.registration.open {
            self.after.event.settings.registration.open = false;
            record.note(Subject::SignUp, Some(Value::Open), Some(Value::Closed));
            self.tell("Sign-up is closed.");
        }
        if self.after.event.settings.check_in {
            self.after.event.settings.check_in = false;
            record.note(Subject::CheckIn, Some(Value::Open), Some(Value::Closed));
            self.tell("Check-in is closed.");
        }
    }

    /// Until play begins, gives the places that this change has freed to whoever has waited longest.
    pub(super) fn move_up(&mut self, record: &mut Record) {
        if !self.before.published().is_empty() || self.before.roster.waiting().is_empty() {
            return;
        }
        let moved: Vec<Entry> =
            self.after.places().freed_since(self.before.places()).into_iter().cloned().collect();
        for player in &moved {
            self.set_status(player.id, EntryStatus::Active);
            self.mail(player.id, Mail::News(News::HasPlace));
            record.note(
                Subject::Player(player.id),
                Some(Value::Status(EntryStatus::Waiting)),
                Some(Value::HasPlace),
            );
        }
        if !moved.is_empty() {
            let names: String = text::list(moved.iter().map(Entry::name));
            self.tell(format!("A place has gone to {names}, from the waiting list."));
        }
    }

    /// Only those who are drawn can have to wait for a place.
    pub(super) fn status_of_newcomer(&self, kind: &EntryKind, details: &Details) -> EntryStatus {
        if kind.is_single() || kind.is_team() {
            self.before.places().status_of_newcomer(details)
        } else {
            EntryStatus::Active
        }
    }

    pub(super) fn set_status(&mut self, id: EntryId, status: EntryStatus) {
        if let Some(mut player) =
            self.after.roster.get(id).filter(|player| player.details.status != status).cloned()
        {
            player.set_status(status, self.after.roster.next_number());
            self.after.roster.put(player);
        }
    }
}
