//! An event's entries, and finding one by its id or its entry number.

mod names;
mod teams;
mod uniques;

use std::collections::HashMap;
use std::sync::OnceLock;

pub use names::by_name;
pub(crate) use uniques::Uniques;

use super::entry::Entry;
use super::membership::Membership;
use crate::EntryNumber;
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result};

/// An event's players and teams, in entry order.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    players: Vec<Entry>,
    by_id: HashMap<EntryId, usize>,
    by_plain_name: OnceLock<HashMap<String, Vec<EntryId>>>,
    /// In each team's own order.
    by_team: HashMap<EntryId, Vec<EntryId>>,
}

impl Roster {
    pub fn new(mut players: Vec<Entry>) -> Self {
        players.sort_by_key(|player| player.number);
        let by_id = players.iter().enumerate().map(|(index, player)| (player.id, index)).collect();
        let mut members: Vec<&Entry> = players.iter().collect();
        members.sort_by_key(|member| member.membership().map(|own| own.order));
        let mut by_team: HashMap<EntryId, Vec<EntryId>> = HashMap::new();
        for (team, member) in members.into_iter().filter_map(|member| Some((member.team()?, member.id))) {
            by_team.entry(team).or_default().push(member);
        }
        Self { players, by_id, by_plain_name: OnceLock::new(), by_team }
    }

    pub fn all(&self) -> &[Entry] {
        &self.players
    }

    /// Everyone, but no team or pair.
    pub fn players(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.players.iter().filter(|entry| !entry.is_team())
    }

    /// Those who are drawn and ranked: the players of a singles event, and otherwise the teams or pairs.
    pub fn entrants(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.players.iter().filter(|entry| entry.is_entrant())
    }

    /// Adds a player, or replaces the one with the same id. A new player's entry number must be the highest.
    pub fn put(&mut self, player: Entry) {
        self.by_plain_name.take();
        let (id, membership): (EntryId, Option<Membership>) = (player.id, player.membership());
        let earlier: Option<Membership> = self.get(id).and_then(Entry::membership);
        match self.by_id.get(&player.id).and_then(|index| self.players.get_mut(*index)) {
            Some(earlier) => *earlier = player,
            None => {
                self.by_id.insert(player.id, self.players.len());
                self.players.push(player);
            }
        }
        if membership != earlier {
            self.index_member(id, earlier, membership);
        }
    }

    fn index_member(&mut self, id: EntryId, from: Option<Membership>, to: Option<Membership>) {
        if let Some(members) = from.and_then(|own| self.by_team.get_mut(&own.team)) {
            members.retain(|member| *member != id);
        }
        if let Some(Membership { team, .. }) = to {
            let mut members: Vec<EntryId> = self.by_team.remove(&team).unwrap_or_default();
            members.push(id);
            members.sort_by_key(|member| {
                self.get(*member).map(|own| (own.membership().map(|own| own.order), own.number))
            });
            self.by_team.insert(team, members);
        }
    }

    pub(crate) fn remove(&mut self, id: EntryId) {
        self.players.retain(|player| player.id != id);
        *self = Self::new(std::mem::take(&mut self.players));
    }

    /// The entrants who are here.
    pub fn active(&self) -> impl Iterator<Item = &Entry> {
        self.entrants().filter(|player| player.is_active())
    }

    /// The players whom `other` lacks, or has otherwise.
    pub fn differing_from(&self, other: &Self) -> Vec<Entry> {
        self.players.iter().filter(|player| other.get(player.id) != Some(player)).cloned().collect()
    }

    pub fn is_active(&self, id: EntryId) -> bool {
        self.get(id).is_some_and(Entry::is_active)
    }

    /// The entrants whom a draw must place: neither dropped nor the spare.
    pub fn field(&self) -> impl Iterator<Item = &Entry> {
        self.active().filter(|player| !player.details.spare)
    }

    /// The first after every entry number and queue number.
    pub fn next_number(&self) -> u32 {
        let numbers = self.players.iter().map(|player| player.number.0.max(player.queue_number.unwrap_or(0)));
        numbers.max().unwrap_or(0) + 1
    }

    /// In the order in which they move up.
    pub fn waiting(&self) -> Vec<&Entry> {
        let mut waiting: Vec<&Entry> = self.players.iter().filter(|player| player.is_waiting()).collect();
        waiting.sort_by_key(|player| player.queue_number.unwrap_or(player.number.0));
        waiting
    }

    pub fn get(&self, id: EntryId) -> Option<&Entry> {
        self.players.get(*self.by_id.get(&id)?)
    }

    pub fn find(&self, id: EntryId) -> Result<&Entry> {
        self.get(id).ok_or_else(|| no_such_player(id))
    }

    /// Like [`find`](Self::find), for what no team can be.
    pub fn player(&self, id: EntryId) -> Result<&Entry> {
        self.get(id).filter(|entry| !entry.is_team()).ok_or_else(|| no_such_player(id))
    }

    /// Like [`find`](Self::find), for an id that came in a request's body.
    pub fn named(&self, id: EntryId) -> Result<&Entry> {
        self.get(id)
            .ok_or_else(|| Refusal::invalid(format!("This event has no player {id}. Choose one of its own.")))
    }

    /// Like [`named`](Self::named), for what no team can be.
    pub fn named_player(&self, id: EntryId) -> Result<&Entry> {
        match self.named(id)? {
            team if team.is_team() => {
                Err(Refusal::invalid(format!("{} is not one player. Choose a player.", team.name())))
            }
            player => Ok(player),
        }
    }

    /// Like [`named`](Self::named), for what only those can be who are drawn.
    pub(crate) fn entrant(&self, id: EntryId) -> Result<&Entry> {
        match self.named(id)? {
            entrant if entrant.is_entrant() => Ok(entrant),
            player => Err(Refusal::invalid(format!(
                "{} is not drawn alone in this event. Name their team or pair instead.",
                player.name()
            ))),
        }
    }

    /// Like [`named`](Self::named), for what nobody can be given who is waiting or has withdrawn.
    pub fn with_place(&self, id: EntryId) -> Result<&Entry> {
        let player = self.named(id)?;
        if !player.takes_part() {
            let name = player.name();
            return Err(Refusal::invalid(format!(
                "{name} has no place in the event. Give them one first, on their page."
            )));
        }
        Ok(player)
    }

    /// Like [`named`](Self::named), for someone who is to be given a game.
    pub(crate) fn playing(&self, id: EntryId) -> Result<&Entry> {
        let player: &Entry = self.entrant(id)?;
        if !player.is_active() {
            let name: &str = player.name();
            return Err(Refusal::invalid(format!(
                "{name} has dropped or has no place. Reinstate them first."
            )));
        }
        Ok(player)
    }

    pub fn entered_as(&self, entry: EntryNumber) -> Option<&Entry> {
        self.players.get(self.players.binary_search_by_key(&entry, |player| player.number).ok()?)
    }

    pub fn entry(&self, id: EntryId) -> Option<EntryNumber> {
        Some(self.get(id)?.number)
    }

    pub(super) fn entries(&self, a: EntryId, b: EntryId) -> Option<(EntryNumber, EntryNumber)> {
        self.entry(a).zip(self.entry(b))
    }
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.players == other.players
    }
}

impl HoldsIds for Roster {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.players.for_each_id(visit);
        *self = Self::new(std::mem::take(&mut self.players));
    }
}

pub fn no_such_player(id: EntryId) -> Refusal {
    Refusal::not_found(format!("This event has no player {id}."))
}
