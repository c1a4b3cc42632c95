//! Entering players, and editing them.

use std::collections::HashSet;

use super::{Change, Mail, News};
use crate::EntryNumber;
use crate::history::{Deed, PlayerDeed, Record, Subject};
use crate::ids::{ArmyId, EntryId};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::tournament::entry::{Details, Entry, EntryStatus, MOST_PLAYERS};
use crate::tournament::membership::EntryKind;
use crate::tournament::questions::{self, Answers, Question};
use crate::tournament::roster::{Roster, Uniques};
use crate::tournament::round::Round;
use crate::words::with_commas;

impl Change<'_> {
    /// Only the name, club, email, armies and answers are the player's to give.
    pub fn sign_up(&mut self, details: Details) -> Result<Entry> {
        self.before.event.check_open()?;
        self.before.event.check_takes_sign_ups(self.context.now)?;
        self.take_sign_up(details, None)
    }

    /// The caller puts them in the `team` that they sign up for.
    pub(super) fn take_sign_up(&mut self, details: Details, team: Option<EntryId>) -> Result<Entry> {
        if details.armies.iter().any(|army| army.modifier.is_some()) {
            return Err(Refusal::invalid("Only the organiser can set an army’s `modifier`."));
        }
        let Details { name, club, email, armies, answers, .. } = details;
        let mut details: Details =
            Details { name, club, email, armies, ..Details::default() }.checked(&self.before.pack)?;
        details.answers = questions::complete(&answers, &Answers::new(), self.questions())?;
        details.status = self.status_of_newcomer(&self.before.entrants().newcomer(), &details);
        if details.email.is_none() && self.before.roster.has_name(&details.name) {
            return Err(Refusal::conflict(format!(
                "{} is already entered. If that is you, open your private link. If you are someone else, give your \
                 email or add an initial.",
                details.name
            ))
            .at("name"));
        }
        let withdrawn: Option<EntryId> = self.release_email(&details);
        let player: Entry = self.welcome(details, team)?;
        let mut record: Record = Record::new(Deed::Player { player: player.id, did: PlayerDeed::SignedUp });
        record.note_players(Subject::EmailTakenFrom, withdrawn.as_slice());
        record.note_players(Subject::Team, team.as_slice());
        self.record = Some(record);
        Ok(player)
    }

    pub fn add_player(&mut self, details: Details) -> Result<Entry> {
        self.before.event.check_open()?;
        questions::check_choices(&details.answers, &Answers::new(), self.questions())?;
        let player: Entry = self.welcome(details, None)?;
        self.record = Some(Record::new(Deed::Player { player: player.id, did: PlayerDeed::Added }));
        Ok(player)
    }

    /// Adds them all, or none.
    pub fn add_players(&mut self, new: Vec<Details>) -> Result<Vec<Entry>> {
        self.before.event.check_open()?;
        let mut taken: Uniques = self.after.roster.taken_but_for(&HashSet::new());
        let mut players: Vec<Entry> = Vec::new();
        for details in new {
            players.push(self.enter(details, &mut taken)?);
        }
        self.record = Some(Record::new(Deed::AddedPlayers(players.iter().map(|player| player.id).collect())));
        Ok(players)
    }

    /// `seen` is the version of the player that `details` were made from. `with_lists` are those of their
    /// armies for which a list has been written.
    pub fn edit_player(
        &mut self,
        id: EntryId,
        details: Details,
        seen: Option<i64>,
        with_lists: &[ArmyId],
    ) -> Result<()> {
        self.before.event.check_open()?;
        let before: &Entry = self.before.roster.player(id)?;
        let mut details: Details = details.checked(&self.before.pack)?;
        details.match_armies(&before.details.armies)?;
        details.answers = questions::cleaned(&details.answers, self.questions())?;
        questions::check_choices(&details.answers, &before.details.answers, self.questions())?;
        if details == before.details {
            return Ok(());
        }
        check_fresh(seen, before.version, "This player’s entry has changed since you loaded it.")?;
        details.status = self.status_granted(before, &details);
        let bears_on_places: bool = details.status != before.details.status
            || details.armies != before.details.armies
            || details.spare != before.details.spare;
        self.check_armies_kept(before, &details, with_lists)?;

        let did: PlayerDeed = PlayerDeed::edit(before.details.status, details.status);
        let mut record: Record = Record::new(Deed::Player { player: id, did });
        record.compare_details(&before.details, &details);
        self.update(before, details, &mut self.before.roster.taken_but_for(&HashSet::from([id])))?;
        if bears_on_places {
            self.move_up(&mut record);
        } else {
            self.tell_only(&Vec::from_iter(before.team().into_iter().chain([id])));
        }
        self.record = Some(record);
        Ok(())
    }

    /// Enters a player, who is in no team yet.
    pub(super) fn enter(&mut self, details: Details, taken: &mut Uniques) -> Result<Entry> {
        self.enter_as(self.before.entrants().newcomer(), details, taken)
    }

    /// The one way into the roster.
    pub(super) fn enter_as(
        &mut self,
        kind: EntryKind,
        details: Details,
        taken: &mut Uniques,
    ) -> Result<Entry> {
        let alike =
            |roster: &Roster| roster.all().iter().filter(|entry| entry.is_team() == kind.is_team()).count();
        if self.after.roster.all().len() >= MOST_PLAYERS && alike(&self.after.roster) >= MOST_PLAYERS {
            let many: &str = if kind.is_team() { self.before.entrants().many() } else { "players" };
            let count: usize = alike(&self.before.roster);
            return Err(Refusal::invalid(format!(
                "An event takes {} {many} at most, and this one has {count}.",
                with_commas(MOST_PLAYERS)
            )));
        }
        let mut details: Details = details.checked_for(&kind, &self.after.pack)?;
        details.answers = questions::cleaned(&details.answers, self.questions())?;
        details.check_visible(&Details::default())?;
        taken.take(&details)?;
        let id: EntryId = EntryId(self.ids.take());
        for army in &mut details.armies {
            army.id = Some(ArmyId(self.ids.take()));
        }
        let number: EntryNumber = EntryNumber(self.after.roster.next_number());
        let player: Entry =
            Entry { id, number, kind, details, queue_number: None, link_generation: 1, version: 1 };
        self.after.roster.put(player.clone());
        Ok(player)
    }

    /// The one way to give a player other details, which must have been [checked](Details::checked).
    pub(super) fn update(&mut self, before: &Entry, mut details: Details, taken: &mut Uniques) -> Result<()> {
        details.check_visible(&before.details)?;
        taken.take(&details)?;
        let loses_place: bool = matches!(details.status, EntryStatus::Waiting | EntryStatus::Withdrawn);
        if details.status != before.details.status && loses_place && self.before.has_played(before.id) {
            let name: &str = before.name();
            return Err(Refusal::conflict(format!(
                "{name} has been in a round, and so keeps a place. Drop them instead."
            )));
        }
        for army in details.armies.iter_mut().filter(|army| army.id.is_none()) {
            army.id = Some(ArmyId(self.ids.take()));
        }
        self.set_status(before.id, details.status);
        let player: Entry = Entry { details, ..self.after.roster.find(before.id)?.clone() };
        let gains_place: bool = before.is_waiting() && player.is_active();
        self.after.roster.put(player);
        if gains_place {
            self.mail(before.id, Mail::News(News::HasPlace));
        }
        Ok(())
    }

    /// Someone who has left the waiting list has no place to be given back, and comes back as a newcomer does.
    pub(super) fn status_granted(&self, player: &Entry, wanted: &Details) -> EntryStatus {
        let is_coming_back: bool = wanted.status == EntryStatus::Active && player.has_left_the_list();
        if is_coming_back && !wanted.spare && !self.before.has_played(player.id) {
            return self.status_of_newcomer(&player.kind, wanted);
        }
        wanted.status
    }

    pub(super) fn questions(&self) -> &[Question] {
        &self.before.event.settings.questions
    }

    fn welcome(&mut self, details: Details, team: Option<EntryId>) -> Result<Entry> {
        let player: Entry = self.enter(details, &mut self.after.roster.taken_but_for(&HashSet::new()))?;
        let has_place: bool = self.after.roster.is_active(team.unwrap_or(player.id));
        self.mail(player.id, Mail::News(if has_place { News::Entered } else { News::Waiting }));
        self.tell_only(team.as_slice());
        Ok(player)
    }

    /// Anyone can type an address, so it does not open an entry that was withdrawn. That one only gives it up.
    fn release_email(&mut self, newcomer: &Details) -> Option<EntryId> {
        let email: String = newcomer.email_key()?;
        let mut players = self.before.roster.all().iter();
        let mut holder: Entry =
            players.find(|player| player.details.email_key().as_ref() == Some(&email))?.clone();
        if holder.details.status != EntryStatus::Withdrawn {
            return None;
        }
        let id: EntryId = holder.id;
        holder.details.email = None;
        self.after.roster.put(holder);
        Some(id)
    }

    pub(super) fn check_armies_kept(
        &mut self,
        before: &Entry,
        after: &Details,
        with_lists: &[ArmyId],
    ) -> Result<()> {
        let mut removed: Vec<ArmyId> = before.armies().map(|(id, _)| id).collect();
        removed.retain(|id| after.armies.iter().all(|army| army.id != Some(*id)));
        if removed.is_empty() {
            return Ok(());
        }
        let name: &str = before.name();
        for game in self.before.rounds.iter().flat_map(Round::games) {
            if game.army_a.iter().chain(&game.army_b).any(|army| removed.contains(army)) {
                let refusal: String = format!(
                    "{name} fields that army in round {}, so it can be changed but not removed.",
                    game.round
                );
                return Err(Refusal::conflict(refusal).at("armies"));
            }
        }
        if removed.iter().any(|army| with_lists.contains(army)) {
            self.effects
                .losses
                .push(format!("This removes an army of {name}, and its army list goes with it."));
        }
        Ok(())
    }
}

impl Entry {
    /// Revokes their link and code, and with them every phone that they have signed in. Works in a closed
    /// event too.
    pub fn renew_link(&mut self) -> Record {
        self.link_generation += 1;
        self.version += 1;
        Record::new(Deed::Player { player: self.id, did: PlayerDeed::ReplacedLink })
    }
}
