//! What entries are called, and telling namesakes apart.

use std::collections::{HashMap, HashSet};

use super::Roster;
use crate::ids::EntryId;
use crate::text;
use crate::tournament::entry::{Entry, EntryStatus};
use crate::tournament::game::Game;
use crate::tournament::matches::Match;

impl Roster {
    /// Whether anyone who has not withdrawn is called this.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        let name: String = text::plain(name);
        self.plain_names().any(|entered| entered == name)
    }

    /// The first of some new players' names that is entered already, or is among them twice.
    pub fn first_repeated<'n>(&self, names: &[&'n str]) -> Option<&'n str> {
        let mut taken: HashSet<String> = self.plain_names().collect();
        names.iter().copied().find(|name| !taken.insert(text::plain(name)))
    }

    /// Those of everyone who has not withdrawn, as they are compared.
    fn plain_names(&self) -> impl Iterator<Item = String> {
        let entered = self.players().filter(|player| player.details.status != EntryStatus::Withdrawn);
        entered.map(|player| text::plain(player.name()))
    }

    pub fn players_by_name(&self) -> Vec<&Entry> {
        by_name(self.players().collect())
    }

    pub fn entrants_by_name(&self) -> Vec<&Entry> {
        by_name(self.entrants().collect())
    }

    pub fn name(&self, id: EntryId) -> &str {
        self.get(id).map_or("a removed player", Entry::name)
    }

    /// The name, and if another player has it too, the club or else the entry number.
    pub fn distinct_name(&self, id: EntryId) -> String {
        let Some(player) = self.get(id) else { return self.name(id).to_owned() };
        let name = self.name_beside_club(player);
        if name == player.name()
            && !self.affiliation(player).is_empty()
            && self.namesakes(player).next().is_some()
        {
            return format!("{name} ({})", self.affiliation(player));
        }
        name
    }

    /// For wherever the club is shown too: the name, and the entry number if name and club are not enough.
    pub fn name_beside_club(&self, player: &Entry) -> String {
        let is_alike =
            |other: &Entry| text::plain(self.affiliation(other)) == text::plain(self.affiliation(player));
        if self.namesakes(player).any(is_alike) {
            return format!("{} (entry {})", player.name(), player.number.0);
        }
        player.name().to_owned()
    }

    fn namesakes(&self, player: &Entry) -> impl Iterator<Item = &Entry> {
        let by_name = self.by_plain_name.get_or_init(|| self.index_names());
        let same_name = by_name.get(&text::plain(player.name())).into_iter().flatten();
        let others = same_name.filter(|other| **other != player.id).filter_map(|other| self.get(*other));
        others.filter(|other| other.is_team() == player.is_team())
    }

    fn index_names(&self) -> HashMap<String, Vec<EntryId>> {
        let mut index: HashMap<String, Vec<EntryId>> = HashMap::new();
        for player in self.players.iter().filter(|player| player.takes_part() || player.is_waiting()) {
            index.entry(text::plain(player.name())).or_default().push(player.id);
        }
        index
    }

    /// "table 3", or for a game with no table "Ada v Ben".
    pub fn name_game(&self, game: &Game) -> String {
        match game.at_table() {
            Some(table) => format!("table {table}"),
            None => format!("{} v {}", self.name(game.a), self.name(game.b)),
        }
    }

    /// "Ada v Ben".
    pub fn name_match(&self, met: &Match) -> String {
        met.entrants().map(|entrant| self.name(entrant)).join(" v ")
    }

    /// "Ada, Ben and Cat".
    pub fn names(&self, ids: &[EntryId]) -> String {
        text::list(ids.iter().map(|id| self.distinct_name(*id)))
    }
}

pub fn by_name(mut entries: Vec<&Entry>) -> Vec<&Entry> {
    entries.sort_by_cached_key(|entry| text::plain(entry.name()));
    entries
}
