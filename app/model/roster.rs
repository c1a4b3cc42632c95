//! Finding an event's players by id, by entry number and by name.

use std::collections::HashMap;
use std::sync::OnceLock;

use adjutant_domain::EntryNumber;

use super::ids::PlayerId;
use super::player::Player;
use super::text;
use crate::error::{Error, Result};

/// An event's players, in entry order.
#[derive(Debug)]
pub struct Roster {
    players: Vec<Player>,
    by_id: HashMap<PlayerId, usize>,
    by_plain_name: OnceLock<HashMap<String, Vec<PlayerId>>>,
}

impl Roster {
    pub fn new(mut players: Vec<Player>) -> Self {
        players.sort_by_key(|player| player.entry);
        let by_id = players.iter().enumerate().map(|(index, player)| (player.id, index)).collect();
        Self { players, by_id, by_plain_name: OnceLock::new() }
    }

    pub fn all(&self) -> &[Player] {
        &self.players
    }

    pub fn by_name(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.iter().collect();
        players.sort_by_cached_key(|player| text::plain(player.name()));
        players
    }

    /// The players whom a draw must place: neither dropped nor the spare.
    pub fn field(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.is_active() && !player.details.spare)
    }

    /// The first after every entry number and queue number.
    pub fn next_number(&self) -> u32 {
        let numbers = self.players.iter().map(|player| player.entry.0.max(player.queue_number.unwrap_or(0)));
        numbers.max().unwrap_or(0) + 1
    }

    /// In the order in which they move up.
    pub fn waiting(&self) -> Vec<&Player> {
        let mut waiting: Vec<&Player> = self.players.iter().filter(|player| player.is_waiting()).collect();
        waiting.sort_by_key(|player| player.queue_number.unwrap_or(player.entry.0));
        waiting
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(*self.by_id.get(&id)?)
    }

    pub fn find(&self, id: PlayerId) -> Result<&Player> {
        self.get(id).ok_or_else(|| no_such_player(id))
    }

    /// Like [`find`](Self::find), for an id that came in a request's body.
    pub fn named(&self, id: PlayerId) -> Result<&Player> {
        self.get(id)
            .ok_or_else(|| Error::invalid(format!("This event has no player {id}. Choose one of its own.")))
    }

    /// Like [`named`](Self::named), for what nobody can be given who is waiting or has withdrawn.
    pub fn with_place(&self, id: PlayerId) -> Result<&Player> {
        let player = self.named(id)?;
        if !player.takes_part() {
            let name = player.name();
            return Err(Error::invalid(format!(
                "{name} has no place in the event. Give them one first, on their page."
            )));
        }
        Ok(player)
    }

    pub fn entered_as(&self, entry: EntryNumber) -> Option<&Player> {
        self.players.get(self.players.binary_search_by_key(&entry, |player| player.entry).ok()?)
    }

    /// No player has entry number 0, which stands for an id that is not in the event.
    pub fn entry(&self, id: PlayerId) -> EntryNumber {
        self.get(id).map_or(EntryNumber(0), |player| player.entry)
    }

    pub fn name(&self, id: PlayerId) -> &str {
        self.get(id).map_or("a removed player", Player::name)
    }

    /// The name, and if another player has it too, the club or else the entry number.
    pub fn distinct_name(&self, id: PlayerId) -> String {
        let Some(player) = self.get(id) else { return self.name(id).to_owned() };
        let name = self.name_beside_club(player);
        if name == player.name() && !player.club().is_empty() && self.namesakes(player).next().is_some() {
            return format!("{name} ({})", player.club());
        }
        name
    }

    /// For wherever the club is shown too: the name, and the entry number if name and club are not enough.
    pub fn name_beside_club(&self, player: &Player) -> String {
        let is_alike = |other: &Player| text::plain(other.club()) == text::plain(player.club());
        if self.namesakes(player).any(is_alike) {
            return format!("{} (entry {})", player.name(), player.entry.0);
        }
        player.name().to_owned()
    }

    fn namesakes(&self, player: &Player) -> impl Iterator<Item = &Player> {
        let by_name = self.by_plain_name.get_or_init(|| self.index_names());
        let same_name = by_name.get(&text::plain(player.name())).into_iter().flatten();
        same_name.filter(|other| **other != player.id).filter_map(|other| self.get(*other))
    }

    fn index_names(&self) -> HashMap<String, Vec<PlayerId>> {
        let mut index: HashMap<String, Vec<PlayerId>> = HashMap::new();
        for player in self.players.iter().filter(|player| player.takes_part() || player.is_waiting()) {
            index.entry(text::plain(player.name())).or_default().push(player.id);
        }
        index
    }

    /// "Ada, Ben and Cat".
    pub fn names(&self, ids: &[PlayerId]) -> String {
        text::list(ids.iter().map(|id| self.distinct_name(*id)))
    }
}

pub fn no_such_player(id: PlayerId) -> Error {
    Error::not_found(format!("This event has no player {id}."))
}
