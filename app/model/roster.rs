//! Finding an event's players by id, by entry number and by name.

use std::collections::HashMap;

use adjutant_domain::Entry;

use super::ids::PlayerId;
use super::player::Player;
use super::text;
use crate::error::{Error, Result};

/// An event's players, in entry order.
#[derive(Debug)]
pub struct Roster {
    players: Vec<Player>,
    by_id: HashMap<PlayerId, usize>,
}

impl Roster {
    pub fn new(mut players: Vec<Player>) -> Self {
        players.sort_by_key(|player| player.entry);
        let by_id = players.iter().enumerate().map(|(index, player)| (player.id, index)).collect();
        Self { players, by_id }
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

    pub fn entered_as(&self, entry: Entry) -> Option<&Player> {
        self.players.get(self.players.binary_search_by_key(&entry, |player| player.entry).ok()?)
    }

    /// No player has entry number 0, which stands for an id that is not in the event.
    pub fn entry(&self, id: PlayerId) -> Entry {
        self.get(id).map_or(Entry(0), |player| player.entry)
    }

    pub fn name(&self, id: PlayerId) -> &str {
        self.get(id).map_or("a removed player", Player::name)
    }

    /// "Ada, Ben and Cat".
    pub fn names(&self, ids: &[PlayerId]) -> String {
        text::list(ids.iter().map(|id| self.name(*id)))
    }
}

pub fn no_such_player(id: PlayerId) -> Error {
    Error::not_found(format!("This event has no player {id}."))
}
