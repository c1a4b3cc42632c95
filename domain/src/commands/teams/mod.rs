//! Entering teams and pairs, and saying who is in them.

mod by_players;

use std::collections::HashSet;

pub use by_players::TeamSignUp;
use serde::{Deserialize, Serialize};

use super::{Change, Mail, News};
use crate::Hundredths;
use crate::history::{Deed, PlayerDeed, Record, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::text::{self, LONGEST_NAME};
use crate::tournament::Tournament;
use crate::tournament::entry::{Details, Entry, EntryStatus};
use crate::tournament::membership::{Entrants, EntryKind, Membership};
use crate::tournament::roster::Uniques;

/// All that can be edited about a team or a pair.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TeamDetails {
    /// A pair needs none, since it goes by its partners’ names.
    pub name: Option<String>,
    pub club: Option<String>,
    /// The first of them play, and the rest are reserves.
    pub players: Vec<EntryId>,
    /// A captain who is not among the `players` does not play. Without one, the first player is the captain.
    pub captain: Option<EntryId>,
    pub status: EntryStatus,
    /// Plays only to even the field, and takes no place in the standings.
    pub spare: bool,
    pub bye_volunteer: bool,
    /// 1 is the strongest.
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub paid: bool,
    /// In place of the event’s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fee: Option<Hundredths>,
    pub checked_in: bool,
}

/// One change to a player's place in a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rearrangement {
    MoveUp,
    MakeCaptain,
    /// A captain who did not play becomes the last of the players.
    Play,
    /// A player becomes a captain who does not play.
    Watch,
    TakeOut,
}

impl TeamDetails {
    /// A captain who did not play, and is replaced, stays in the team as its last player.
    pub fn rearrange(&mut self, player: EntryId, how: Rearrangement) {
        let index: Option<usize> = self.players.iter().position(|own| *own == player);
        let watcher: Option<EntryId> = self.watcher();
        match (how, index) {
            (Rearrangement::MoveUp, Some(index)) => self.players.swap(index, index.saturating_sub(1)),
            (Rearrangement::MakeCaptain, _) => {
                self.players.extend(watcher.filter(|watcher| *watcher != player));
                self.captain = Some(player);
            }
            (Rearrangement::Play, None) => self.players.push(player),
            (Rearrangement::Watch, Some(index)) => {
                self.players.remove(index);
                self.players.extend(watcher);
                self.captain = Some(player);
            }
            (Rearrangement::TakeOut, _) => {
                self.players.retain(|own| *own != player);
                self.captain.take_if(|captain| *captain == player);
            }
            (Rearrangement::MoveUp | Rearrangement::Play | Rearrangement::Watch, _) => {}
        }
    }

    fn of_entry(&self) -> Details {
        let Self {
            name,
            club,
            status,
            spare,
            bye_volunteer,
            seeding,
            fixed_table,
            paid,
            fee,
            checked_in,
            ..
        } = self.clone();
        let name: String = name.unwrap_or_default();
        Details {
            name,
            club,
            status,
            spare,
            bye_volunteer,
            seeding,
            fixed_table,
            paid,
            fee,
            checked_in,
            ..Details::default()
        }
    }

    fn members(&self) -> impl Iterator<Item = EntryId> {
        self.players.iter().copied().chain(self.watcher())
    }

    /// A captain who does not play, and so is in the team only as its captain.
    pub(crate) fn watcher(&self) -> Option<EntryId> {
        self.captain.filter(|captain| !self.players.contains(captain))
    }
}

impl Tournament {
    pub fn team_details(&self, team: &Entry) -> TeamDetails {
        let Details {
            club, status, spare, bye_volunteer, seeding, fixed_table, paid, fee, checked_in, ..
        } = team.details.clone();
        let mut members = self.roster.members(team.id);
        TeamDetails {
            name: team.title().map(str::to_owned),
            club,
            players: members.clone().filter(|member| member.plays()).map(|member| member.id).collect(),
            captain: members
                .find(|member| member.membership().is_some_and(|own| own.captain))
                .map(|captain| captain.id),
            status,
            spare,
            bye_volunteer,
            seeding,
            fixed_table,
            paid,
            fee,
            checked_in,
        }
    }
}

impl Change<'_> {
    /// `newcomers` are entered, and come after the players whom `details` names.
    pub fn add_team(&mut self, mut details: TeamDetails, newcomers: Vec<Details>) -> Result<Entry> {
        self.before.event.check_open()?;
        let mut taken: Uniques = self.before.roster.taken_but_for(&HashSet::new());
        let team: EntryId = self.enter_team(&details, &mut taken)?;
        self.enter_members(&mut details, newcomers, &mut taken)?;
        self.set_members(team, &details)?;
        let mut record: Record = Record::new(Deed::Player { player: team, did: PlayerDeed::Added });
        note_members(&mut record, &TeamDetails::default(), &details);
        self.record = Some(record);
        self.after.roster.team(team).cloned()
    }

    /// `seen` is the version of the team that `details` were made from.
    pub fn edit_team(
        &mut self,
        id: EntryId,
        mut details: TeamDetails,
        newcomers: Vec<Details>,
        seen: Option<i64>,
    ) -> Result<()> {
        self.before.event.check_open()?;
        let team: &Entry = self.before.roster.team(id)?;
        let before: TeamDetails = self.before.team_details(team);
        let mut own: Details = details.of_entry().checked_for(&team.kind, &self.before.pack)?;
        let shown: Details = Details { name: own.name.clone(), ..team.details.clone() };
        details.name = text::line("name", details.name.as_deref(), LONGEST_NAME)?;
        let has_same_members: bool = (&details.players, details.captain) == (&before.players, before.captain);
        if own == shown && details.name == before.name && has_same_members && newcomers.is_empty() {
            return Ok(());
        }
        let one: &str = self.before.entrants().one();
        check_fresh(seen, team.version, format_args!("This {one} has changed since you loaded it."))?;

        own.status = self.status_granted(team, &own);
        let mut record: Record =
            Record::new(Deed::Player { player: id, did: PlayerDeed::edit(before.status, own.status) });
        record.compare_details(
            &before.of_entry(),
            &Details { name: details.name.clone().unwrap_or_default(), ..own.clone() },
        );
        let mut taken: Uniques = self.before.roster.taken_but_for(&HashSet::from([id]));
        self.update(team, own, &mut taken)?;
        self.set_title(id, details.name.clone())?;
        self.enter_members(&mut details, newcomers, &mut taken)?;
        self.set_members(id, &details)?;
        note_members(&mut record, &before, &details);
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    /// With nobody in it yet.
    pub(super) fn enter_team(&mut self, details: &TeamDetails, taken: &mut Uniques) -> Result<EntryId> {
        let kind: EntryKind = match self.before.entrants() {
            Entrants::Teams => EntryKind::Team,
            Entrants::Pairs => EntryKind::Pair { title: None },
            Entrants::Players => {
                return Err(Refusal::conflict(
                    "This is a singles event. Choose teams or doubles in its settings first.",
                ));
            }
        };
        let id: EntryId = self.enter_as(kind, details.of_entry(), taken)?.id;
        self.set_title(id, details.name.clone())?;
        Ok(id)
    }

    fn set_title(&mut self, id: EntryId, name: Option<String>) -> Result<()> {
        let mut team: Entry = self.after.roster.team(id)?.clone();
        if let EntryKind::Pair { title } = &mut team.kind {
            *title = text::line("name", name.as_deref(), LONGEST_NAME)?;
            title.iter().try_for_each(|title| text::check_visible("name", title))?;
            self.after.roster.put(team);
        }
        Ok(())
    }

    fn enter_members(
        &mut self,
        details: &mut TeamDetails,
        newcomers: Vec<Details>,
        taken: &mut Uniques,
    ) -> Result<()> {
        for newcomer in newcomers {
            let player: EntryId = self.enter(newcomer, taken)?.id;
            self.mail(
                player,
                Mail::News(if details.status == EntryStatus::Waiting {
                    News::Waiting
                } else {
                    News::Entered
                }),
            );
            details.players.push(player);
        }
        Ok(())
    }

    /// The one way into a team, and out of it.
    pub(super) fn set_members(&mut self, team: EntryId, details: &TeamDetails) -> Result<()> {
        let members: Vec<EntryId> = details.members().collect();
        let leaving: Vec<Entry> =
            self.after.roster.members(team).filter(|own| !members.contains(&own.id)).cloned().collect();
        for player in leaving {
            self.check_can_change_team(&player)?;
            self.after.roster.put(Entry { kind: EntryKind::Lone, ..player });
        }
        for (index, &id) in members.iter().enumerate() {
            let player: Entry =
                self.after.roster.named_player(id).map_err(|refusal| refusal.at("players"))?.clone();
            let name: &str = player.name();
            if members[..index].contains(&id) {
                return Err(
                    Refusal::invalid(format!("{name} is named twice. Name each player once.")).at("players")
                );
            }
            if let Some(other) = self.after.roster.team_of(&player).filter(|other| other.id != team) {
                let (other, one): (&str, &str) = (other.name(), self.before.entrants().one());
                let refusal: String = format!(
                    "{name} is already in {other}, and can be in only one {one}. Take them out of that first."
                );
                return Err(Refusal::conflict(refusal).at("players"));
            }
            let (captain, plays): (bool, bool) = (details.captain == Some(id), details.players.contains(&id));
            if !plays && self.before.entrants() == Entrants::Pairs {
                return Err(Refusal::invalid("Both partners of a pair play. Name them as its `players`.")
                    .at("captain"));
            }
            let membership: Membership = Membership { team, order: index as u32, captain, plays };
            self.after.roster.put(Entry { kind: EntryKind::Member(membership), ..player });
        }
        self.after.roster.name_pair(team);
        Ok(())
    }

    pub(super) fn check_can_change_team(&self, player: &Entry) -> Result<()> {
        let Some(team) = self.before.roster.team_of(player).filter(|_| self.before.has_played(player.id))
        else {
            return Ok(());
        };
        let (name, team): (&str, &str) = (player.name(), team.name());
        let refusal: String = format!(
            "{name} has been in a round for {team}, and so stays in it. Drop them if they have left."
        );
        Err(Refusal::conflict(refusal).at("players"))
    }
}

fn note_members(record: &mut Record, before: &TeamDetails, after: &TeamDetails) {
    let [from, to] =
        [before, after].map(|team| (!team.players.is_empty()).then(|| Value::Players(team.players.clone())));
    record.note(Subject::field("players"), from, to);
    let [from, to] = [before, after].map(|team| Some(Value::Players(vec![team.captain?])));
    record.note(Subject::field("captain"), from, to);
}
