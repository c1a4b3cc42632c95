//! Teams and pairs, and who is in them.
//!
//! A team has an entry of its own, and so a name, a status, a seeding and a tick at check-in. Its players' entries
//! point to it. So whatever draws, ranks or benches entrants works for teams just as it does for players.

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::{Army, Entry, EntryStatus};
use super::event::Settings;
use super::roster::Roster;
use crate::ids::{ArmyId, EntryId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result};
use crate::text;

/// Who is drawn and ranked in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Entrants {
    #[default]
    Players,
    Pairs,
    Teams,
}

/// What an entry is for. It is stored in this shape.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum EntryKind {
    /// A player who is drawn on their own.
    #[default]
    Single,
    /// A player who has yet to find a team or a partner.
    Lone,
    Member(Membership),
    Team,
    /// Its name is made from its partners' names, and from its own title if it has one.
    Pair {
        title: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Membership {
    /// Or pair.
    pub team: EntryId,
    /// A team's first players play, and the rest are its reserves.
    pub order: u32,
    pub captain: bool,
    /// Only a captain can be in a team and not play.
    pub plays: bool,
}

impl Entrants {
    /// "team".
    pub fn one(self) -> &'static str {
        match self {
            Self::Players => "player",
            Self::Pairs => "pair",
            Self::Teams => "team",
        }
    }

    /// "teams".
    pub fn many(self) -> &'static str {
        match self {
            Self::Players => "players",
            Self::Pairs => "pairs",
            Self::Teams => "teams",
        }
    }

    /// "Team", to head a column.
    pub fn heading(self) -> String {
        text::capitalised(self.one())
    }

    /// What two of them play.
    pub fn meeting(self) -> &'static str {
        if self == Self::Teams { "match" } else { "game" }
    }

    /// What someone is who has just been entered.
    pub(crate) fn newcomer(self) -> EntryKind {
        if self == Self::Players { EntryKind::Single } else { EntryKind::Lone }
    }
}

impl Settings {
    pub fn entrants(&self) -> Entrants {
        match self.teams {
            Some(_) => Entrants::Teams,
            None if self.doubles => Entrants::Pairs,
            None => Entrants::Players,
        }
    }

    pub fn is_singles(&self) -> bool {
        self.entrants() == Entrants::Players
    }

    /// How many players an entrant fields.
    pub fn players_a_side(&self) -> usize {
        if self.doubles { 2 } else { self.games_in_a_match() }
    }

    pub fn games_in_a_match(&self) -> usize {
        self.teams.as_ref().map_or(1, |rules| rules.size as usize)
    }

    /// What one player's list is held to.
    pub fn list_size(&self) -> Option<u32> {
        if self.doubles {
            self.partner_army_size.or(self.army_size.map(|size| size / 2))
        } else {
            self.army_size
        }
    }
}

impl EntryKind {
    pub fn is_single(&self) -> bool {
        *self == Self::Single
    }

    /// A pair is a team of two.
    pub fn is_team(&self) -> bool {
        matches!(self, Self::Team | Self::Pair { .. })
    }
}

impl HoldsIds for EntryKind {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Self::Member(membership) = self {
            membership.team.for_each_id(visit);
        }
    }
}

impl Entry {
    /// Whether it is drawn and ranked.
    pub fn is_entrant(&self) -> bool {
        self.kind.is_single() || self.is_team()
    }

    /// Or a pair.
    pub fn is_team(&self) -> bool {
        self.kind.is_team()
    }

    pub fn membership(&self) -> Option<Membership> {
        match self.kind {
            EntryKind::Member(membership) => Some(membership),
            _ => None,
        }
    }

    /// The team or pair that they are in.
    pub fn team(&self) -> Option<EntryId> {
        Some(self.membership()?.team)
    }

    /// A player who brings an army.
    pub fn plays(&self) -> bool {
        !self.is_team() && self.membership().is_none_or(|own| own.plays)
    }

    /// The name that it was given. A pair need not have one.
    pub fn title(&self) -> Option<&str> {
        match &self.kind {
            EntryKind::Pair { title } => title.as_deref(),
            _ => Some(self.name()),
        }
    }
}

impl Roster {
    /// In the team's own order, with any who have left.
    pub fn members(&self, team: EntryId) -> impl Iterator<Item = &Entry> + Clone {
        self.members_by_team().get(&team).into_iter().flatten().filter_map(|id| self.get(*id))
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

    pub(super) fn is_expected_to_play(&self, player: &Entry) -> bool {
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

impl Tournament {
    pub fn entrants(&self) -> Entrants {
        self.event.settings.entrants()
    }

    /// Whether they are, or were, in the event proper, and so is any team of theirs.
    pub fn keeps_place(&self, entry: &Entry) -> bool {
        entry.takes_part() && self.roster.entrant_of(entry).takes_part()
    }

    /// The armies of a player, or of both partners of a pair. A team has too many to show.
    pub fn army_names(&self, entry: &Entry) -> String {
        self.name_armies(entry, |player| player.details.army_names(&self.pack))
    }

    /// The same for those that a game has them field.
    pub fn army_name(&self, entry: &Entry, army: Option<ArmyId>) -> String {
        self.name_armies(entry, |player| {
            player
                .details
                .armies
                .get(player.army_index(army))
                .map(|army| army.name(&self.pack))
                .unwrap_or_default()
        })
    }

    fn name_armies(&self, entry: &Entry, name: impl Fn(&Entry) -> String) -> String {
        if !matches!(entry.kind, EntryKind::Pair { .. }) {
            return name(entry);
        }
        let names: Vec<String> = self.roster.players_of(entry).into_iter().map(name).collect();
        if names.iter().all(String::is_empty) {
            return String::new();
        }
        names.iter().map(|name| if name.is_empty() { "?" } else { name }).collect::<Vec<&str>>().join(" & ")
    }

    /// The side of each army that an entrant can field. A team or pair has one, if all its players are on it.
    pub(super) fn sides_of(&self, entrant: &Entry) -> Vec<Option<String>> {
        let side = |army: &Army| army.side(&self.pack);
        if !entrant.is_team() {
            return entrant.details.armies.iter().map(side).collect();
        }
        let mut sides =
            self.roster.available(entrant.id).map(|member| member.details.armies.first().and_then(side));
        let first: Option<String> = sides.next().flatten();
        let folded: Option<String> = first.as_deref().map(text::fold_case);
        vec![first.filter(|_| sides.all(|side| side.as_deref().map(text::fold_case) == folded))]
    }

    /// How many more players a team or pair needs.
    pub fn short_by(&self, team: &Entry) -> usize {
        self.event.settings.players_a_side().saturating_sub(self.roster.available(team.id).count())
    }

    /// Those who play a match unless somebody says otherwise.
    pub fn first_choice(&self, team: EntryId) -> Vec<EntryId> {
        self.roster
            .available(team)
            .take(self.event.settings.players_a_side())
            .map(|member| member.id)
            .collect()
    }
}
