//! Teams and pairs, and who is in them.
//!
//! A team has an entry of its own, and so a name, a status, a seeding and a tick at check-in. Its players' entries
//! point to it. So whatever draws, ranks or benches entrants works for teams just as it does for players.

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::{Army, Entry};
use super::event::Settings;
use crate::ids::{ArmyId, EntryId, HoldsIds, IdKind};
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
