//! The entries of players and teams, and the players' armies.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::membership::EntryKind;
use super::questions::Answers;
use super::soft_score::SoftScore;
use super::table::MOST_TABLES;
use crate::ids::{ArmyId, EntryId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result, require};
use crate::rulesets::Pack;
use crate::text::{self, LONGEST_NAME};
use crate::{EntryNumber, Hundredths};

pub const MOST_PLAYERS: usize = 4096;
pub const MOST_ARMIES: usize = 4;
const LONGEST_NOTE: usize = 1000;

/// A registration in one event: a player's, a team's or a pair's.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    pub number: EntryNumber,
    pub kind: EntryKind,
    pub details: Details,
    /// Set once they have left the waiting list without a place. If they come back, it is renewed from the same
    /// series as entry numbers, and orders the list in place of theirs.
    pub queue_number: Option<u32>,
    /// Raising it revokes the player's private link.
    pub link_generation: i32,
    pub version: i64,
}

/// All that can be edited about a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    pub name: String,
    pub club: Option<String>,
    pub email: Option<String>,
    /// A way to reach them, which they have chosen to show to their opponents in a league.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(!skip_serializing_if))]
    pub contact: Option<String>,
    // An archive takes them out, to write them with their lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(!skip_serializing_if))]
    pub armies: Vec<Army>,
    pub status: EntryStatus,
    /// Plays only to even the field, and takes no place in the standings.
    pub spare: bool,
    pub bye_volunteer: bool,
    /// 1 is the strongest.
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub paid: bool,
    /// In place of the event’s, such as a lower one for a junior.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fee: Option<Hundredths>,
    /// By the ids of the event’s questions. A tick is `yes`.
    #[serde(skip_serializing_if = "Answers::is_empty")]
    pub answers: Answers,
    /// For the organisers. The player does not see it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub checked_in: bool,
    /// For awards only, as is `sportsmanship`.
    pub painting: Option<SoftScore>,
    pub sportsmanship: Option<SoftScore>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PlayerStatus"))]
#[serde(rename_all = "lowercase")]
pub enum EntryStatus {
    #[default]
    Active,
    /// Has left, and keeps their games and their place in the standings.
    Dropped,
    /// On the waiting list.
    Waiting,
    /// Left before playing, and is not in the standings.
    Withdrawn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Army {
    /// `None` until it is saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(!skip_serializing_if))]
    pub id: Option<ArmyId>,
    pub nation: Option<String>,
    /// Set only to override the nation's usual side.
    pub side: Option<String>,
    /// The organiser's figure for its situation roll, in place of the book's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modifier: Option<i32>,
}

impl EntryStatus {
    pub fn on_leaving(has_played: bool) -> Self {
        if has_played { Self::Dropped } else { Self::Withdrawn }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Dropped => "dropped",
            Self::Waiting => "waiting",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.details.name
    }

    pub fn club(&self) -> &str {
        self.details.club.as_deref().unwrap_or_default()
    }

    pub fn is_active(&self) -> bool {
        self.details.status == EntryStatus::Active
    }

    pub fn is_waiting(&self) -> bool {
        self.details.status == EntryStatus::Waiting
    }

    /// Keeps [`queue_number`](Self::queue_number) in step. `next_number` is one that no player has.
    pub(crate) fn set_status(&mut self, status: EntryStatus, next_number: u32) {
        if status == self.details.status {
            return;
        }
        let joins_or_leaves_list =
            status == EntryStatus::Waiting || (self.is_waiting() && status != EntryStatus::Active);
        if joins_or_leaves_list {
            self.queue_number = Some(next_number);
        } else if status == EntryStatus::Active {
            self.queue_number = None;
        }
        self.details.status = status;
    }

    /// Whether they went from the waiting list, and so have no place to come back to.
    pub fn has_left_the_list(&self) -> bool {
        self.queue_number.is_some()
            && matches!(self.details.status, EntryStatus::Withdrawn | EntryStatus::Dropped)
    }

    /// Whether they are, or were, in the event proper.
    pub fn takes_part(&self) -> bool {
        matches!(self.details.status, EntryStatus::Active | EntryStatus::Dropped)
    }

    pub fn badge(&self) -> Option<&'static str> {
        self.details.badge()
    }

    /// Whether it is among the `erased`, and nobody has been given it since.
    pub fn is_still_erased(&self, erased: &HashSet<EntryId>) -> bool {
        erased.contains(&self.id) && self.details.name == self.anonymous_name()
    }

    pub(super) fn anonymous_name(&self) -> String {
        format!("Player {}", self.number.0)
    }

    /// Where the army comes among the player's own; 0 if the game names none.
    pub fn army_index(&self, army: Option<ArmyId>) -> usize {
        self.details.armies.iter().position(|own| own.id == army).unwrap_or(0)
    }
}

impl HoldsIds for Entry {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.id.for_each_id(visit);
        self.kind.for_each_id(visit);
        for army in &mut self.details.armies {
            army.id.for_each_id(visit);
        }
    }
}

impl Details {
    /// A team has no army and no email, and a pair's name is made for it.
    pub(crate) fn checked_for(mut self, kind: &EntryKind, pack: &Pack) -> Result<Self> {
        if !kind.is_team() {
            return self.checked(pack);
        }
        let is_bare: bool = self.armies.is_empty() && self.email.is_none() && self.contact.is_none();
        require(is_bare, "armies", "A team has no army or address of its own. Give them to its players.")?;
        if *kind != EntryKind::Team {
            self.name = "Pair".to_owned();
        }
        Ok(Self { armies: Vec::new(), ..self.checked(pack)? })
    }

    /// Cleans the text, and gives the player an unnamed army if they have none.
    pub fn checked(mut self, pack: &Pack) -> Result<Self> {
        self.name = text::name("name", &self.name)?;
        self.club = text::line("club", self.club.as_deref(), LONGEST_NAME)?;
        self.email = text::email(self.email.as_deref())?;
        self.contact = text::line("contact", self.contact.as_deref(), LONGEST_NAME)?;
        self.note = text::paragraphs("note", self.note.as_deref(), LONGEST_NOTE)?;
        if self.armies.len() > MOST_ARMIES {
            return Err(
                Refusal::invalid(format!("A player can bring {MOST_ARMIES} armies at most.")).at("armies")
            );
        }
        if self.armies.is_empty() {
            self.armies.push(Army::default());
        }
        self.armies = self.armies.into_iter().map(|army| army.checked(pack)).collect::<Result<_>>()?;
        if let Some(seeding) = self.seeding {
            text::check_range("seeding", seeding as usize, 1..=MOST_PLAYERS)?;
        }
        if let Some(table) = self.fixed_table {
            text::check_range("fixed_table", table, 1..=MOST_TABLES)?;
        }
        for (field, score) in [("painting", self.painting), ("sportsmanship", self.sportsmanship)] {
            score.map(|score| score.check(field)).transpose()?;
        }
        Ok(self)
    }

    /// Refuses new text that would not show as it was meant to. An entry that already has some can still be edited.
    pub fn check_visible(&self, before: &Self) -> Result<()> {
        if self.name != before.name {
            text::check_visible("name", &self.name)?;
        }
        if let Some(club) = self.club.as_ref().filter(|_| self.club != before.club) {
            text::check_visible("club", club)?;
        }
        if let Some(contact) = self.contact.as_ref().filter(|_| self.contact != before.contact) {
            text::check_visible("contact", contact)?;
        }
        for army in self.armies.iter().filter(|army| !before.armies.contains(army)) {
            army.nation.iter().try_for_each(|nation| text::check_visible("nation", nation))?;
            army.side.iter().try_for_each(|side| text::check_visible("side", side))?;
        }
        Ok(())
    }

    /// A word for anything unusual about the entry.
    pub fn badge(&self) -> Option<&'static str> {
        match self.status {
            EntryStatus::Active => self.spare.then_some("spare"),
            other => Some(other.word()),
        }
    }

    pub fn army_names(&self, pack: &Pack) -> String {
        let names: Vec<String> =
            self.armies.iter().map(|army| army.name(pack)).filter(|name| !name.is_empty()).collect();
        names.join(" / ")
    }

    /// An event can have only one of these.
    pub fn is_active_spare(&self) -> bool {
        self.spare && self.status == EntryStatus::Active
    }

    pub fn email_key(&self) -> Option<String> {
        self.email.as_deref().map(text::fold_case)
    }

    /// Makes each army that came without an id stand for the `earlier` one in its position, so
    /// that games and lists stay with it.
    pub(crate) fn match_armies(&mut self, earlier: &[Army]) -> Result<()> {
        let mut unclaimed: Vec<Option<ArmyId>> = earlier.iter().map(|army| army.id).collect();
        for id in self.armies.iter().filter_map(|army| army.id) {
            let slot = unclaimed.iter_mut().find(|own| **own == Some(id)).ok_or_else(|| {
                Refusal::invalid(format!(
                    "Army {id} is not this player’s, or is listed twice. Leave out its id."
                ))
                .at("armies")
            })?;
            *slot = None;
        }
        for (army, own) in self.armies.iter_mut().zip(unclaimed) {
            army.id = army.id.or(own);
        }
        Ok(())
    }
}

impl Army {
    pub fn side(&self, pack: &Pack) -> Option<String> {
        pack.side_of(self.nation.as_deref(), self.side.as_deref())
    }

    pub fn side_name(&self, pack: &Pack) -> Option<String> {
        Some(pack.side_name(&self.side(pack)?).to_owned())
    }

    /// "German", "Italian (Allies)", "Red", or nothing.
    pub fn name(&self, pack: &Pack) -> String {
        match (self.nation.as_deref(), self.side.as_deref()) {
            (Some(nation), Some(side)) => format!("{} ({})", pack.nation_name(nation), pack.side_name(side)),
            (Some(nation), None) => pack.nation_name(nation).to_owned(),
            (None, Some(side)) => pack.side_name(side).to_owned(),
            (None, None) => String::new(),
        }
    }

    fn checked(self, pack: &Pack) -> Result<Self> {
        let typed: Option<String> = text::line("nation", self.nation.as_deref(), LONGEST_NAME)?;
        // One that the game does not list is kept as it was typed, for the desk to look at.
        let nation: Option<String> = typed.map(|typed| pack.resolve_nation(&typed).unwrap_or(typed));
        let side =
            text::line("side", self.side.as_deref(), LONGEST_NAME)?.map(|text| pack.resolve_side(&text));
        let side = side.transpose().map_err(|error| Refusal::invalid(error).at("side"))?;
        if let Some(modifier) = self.modifier {
            pack.check_modifier(modifier).map_err(|error| Refusal::invalid(error).at("modifier"))?;
        }
        let usual = pack.side_of(nation.as_deref(), None);
        Ok(Self { nation, side: side.filter(|side| Some(side) != usual.as_ref()), ..self })
    }
}
