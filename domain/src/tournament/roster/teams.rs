//! Who is in each team or pair, and who stands for whom.

use super::Roster;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::tournament::entry::{Entry, EntryStatus};
use crate::tournament::membership::EntryKind;

impl Roster {
    /// In the team's own order, with any who have left.
    pub fn members(&self, team: EntryId) -> impl Iterator<Item = &Entry> + Clone {
        self.by_team.get(&team).into_iter().flatten().filter_map(|id| self.get(*id))
    }

    /// Those of a team who can be given a game, in its order.
    pub fn available(&self, team: EntryId) -> impl Iterator<Item = &Entry> + Clone {
        self.members(team).filter(|member| member.is_active() && member.plays())
    }

    /// The player themself, or the players of a team or pair. A partner who has dropped is one until they are replaced.
    pub fn players_of<'a>(&'a self, entrant: &'a Entry) -> Vec<&'a Entry> {
        if !entrant.is_team() {
            return vec![entrant];
        }
        let is_in_it = |member: &&Entry| member.plays() && member.details.status != EntryStatus::Withdrawn;
        let mut players: Vec<&Entry> = self.members(entrant.id).filter(is_in_it).collect();
        while entrant.kind != EntryKind::Team && players.len() > 2 {
            players.remove(players.iter().position(|partner| !partner.is_active()).unwrap_or(2));
        }
        players
    }

    pub fn team_of(&self, player: &Entry) -> Option<&Entry> {
        self.get(player.team()?)
    }

    /// The same, by the player's id.
    pub fn team_with(&self, player: EntryId) -> Option<&Entry> {
        self.team_of(self.get(player)?)
    }

    /// Whoever is drawn for a player: they, or their team or pair.
    pub fn entrant_of<'a>(&'a self, player: &'a Entry) -> &'a Entry {
        self.team_of(player).unwrap_or(player)
    }

    /// The same, by ids.
    pub fn drawn_as(&self, player: EntryId) -> EntryId {
        self.get(player).and_then(Entry::team).unwrap_or(player)
    }

    /// Whom a player's games name: they, or in doubles their pair.
    pub fn seated_as(&self, player: EntryId) -> EntryId {
        let own: Option<&Entry> = self.get(player).filter(|own| own.details.status != EntryStatus::Withdrawn);
        let team: Option<&Entry> = own.and_then(|own| self.team_of(own));
        team.filter(|team| team.kind != EntryKind::Team).map_or(player, |pair| pair.id)
    }

    /// The same for games that are still to be played, in which a partner who has left has no part.
    pub fn acts_as(&self, player: EntryId) -> EntryId {
        if self.is_active(player) { self.seated_as(player) } else { player }
    }

    /// The one who is named, or if they have left or there is none, the first player.
    pub fn captain(&self, team: EntryId) -> Option<&Entry> {
        let mut here = self.members(team).filter(|member| member.is_active());
        here.clone().find(|member| member.membership().is_some_and(|own| own.captain)).or(here.next())
    }

    /// The team that a player speaks for. Either partner speaks for a pair.
    pub fn led_by(&self, player: EntryId) -> Option<&Entry> {
        let own: &Entry = self.get(player).filter(|own| own.is_active())?;
        let team: &Entry = self.team_of(own)?;
        (team.kind != EntryKind::Team || self.captain(team.id)?.id == player).then_some(team)
    }

    /// The players who are expected to play: they are here, and so is any team of theirs.
    pub fn active_players(&self) -> impl Iterator<Item = &Entry> {
        self.players().filter(|player| self.is_expected_to_play(player))
    }

    pub(crate) fn is_expected_to_play(&self, player: &Entry) -> bool {
        player.plays() && player.is_active() && self.entrant_of(player).is_active()
    }

    /// Those who are here and in no team.
    pub fn lone(&self) -> impl Iterator<Item = &Entry> {
        self.all().iter().filter(|player| player.kind == EntryKind::Lone && player.is_active())
    }

    /// What stands beside a name: a player's team, or else the club.
    pub fn affiliation<'a>(&'a self, entry: &'a Entry) -> &'a str {
        self.team_of(entry).map_or(entry.club(), Entry::name)
    }

    /// For an id that came in a request's address.
    pub fn team(&self, id: EntryId) -> Result<&Entry> {
        let found: Option<&Entry> = self.get(id).filter(|entry| entry.is_team());
        found.ok_or_else(|| Refusal::not_found(format!("This event has no team {id}.")))
    }

    /// Gives each pair the name that follows from its partners.
    pub(crate) fn name_pairs(&mut self) {
        let teams: Vec<EntryId> =
            self.all().iter().filter(|entry| entry.is_team()).map(|team| team.id).collect();
        teams.into_iter().for_each(|team| self.name_pair(team));
    }

    /// The same for one. It leaves a team as it is.
    pub(crate) fn name_pair(&mut self, id: EntryId) {
        let Some(pair) = self.get(id).filter(|entry| matches!(entry.kind, EntryKind::Pair { .. })) else {
            return;
        };
        let names: Vec<&str> = self.players_of(pair).into_iter().map(Entry::name).collect();
        let name: String = match (pair.title(), names.join(" & ")) {
            (None, partners) if partners.is_empty() => format!("Pair {}", pair.number.0),
            (None, partners) => partners,
            (Some(title), partners) if partners.is_empty() => title.to_owned(),
            (Some(title), partners) => format!("{title} ({partners})"),
        };
        if name != pair.name() {
            let mut pair: Entry = pair.clone();
            pair.details.name = name;
            self.put(pair);
        }
    }
}
