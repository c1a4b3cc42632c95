//! What holds for every team and pair, whether it was typed, joined, imported or restored.

use std::collections::HashMap;

use super::Tournament;
use super::entry::{Entry, EntryStatus};
use super::membership::{Entrants, EntryKind};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;

impl Tournament {
    pub(crate) fn check_teams(&self) -> Result<()> {
        let mut names: HashMap<String, &str> = HashMap::new();
        for entry in self.roster.all() {
            self.check_kind(entry)?;
            if !entry.is_team() {
                continue;
            }
            self.check_team(entry.id)?;
            if let Some(title) = entry.title().filter(|_| entry.details.status != EntryStatus::Withdrawn)
                && let Some(other) = names.insert(text::plain(title), title)
            {
                let one: &str = self.entrants().one();
                let refusal: String =
                    format!("There is already a {one} called {other}. Choose another name.");
                return Err(Refusal::conflict(refusal).at("name"));
            }
        }
        Ok(())
    }

    fn check_kind(&self, entry: &Entry) -> Result<()> {
        let suits: bool = match (&entry.kind, self.entrants()) {
            (EntryKind::Single, Entrants::Players) => true,
            (EntryKind::Team, Entrants::Teams) | (EntryKind::Pair { .. }, Entrants::Pairs) => true,
            (EntryKind::Lone, entrants) => entrants != Entrants::Players,
            (EntryKind::Member(own), entrants) => {
                self.roster.team(own.team).is_ok()
                    && (own.plays || (own.captain && entrants == Entrants::Teams))
            }
            _ => false,
        };
        let (name, many): (&str, &str) = (entry.name(), self.entrants().many());
        if !suits {
            return Err(Refusal::invalid(format!("The entry of {name} does not suit an event of {many}.")));
        }
        if !entry.is_entrant() && entry.is_waiting() {
            let refusal: String = format!("Only {many} wait for a place in this event, so {name} cannot.");
            return Err(Refusal::invalid(refusal).at("status"));
        }
        if !entry.is_entrant() && entry.details.spare {
            let refusal: String =
                format!("Only {many} are drawn in this event, so {name} cannot be the spare.");
            return Err(Refusal::invalid(refusal).at("spare"));
        }
        Ok(())
    }

    pub(crate) fn check_team(&self, id: EntryId) -> Result<()> {
        let team: &Entry = self.roster.team(id)?;
        let name: &str = team.name();
        if self.roster.members(id).filter_map(Entry::membership).filter(|own| own.captain).count() > 1 {
            return Err(
                Refusal::invalid(format!("{name} has more than one captain. Mark only one.")).at("captain")
            );
        }
        let Some(rules) = &self.event.settings.teams else {
            if self.roster.available(team.id).count() > 2 {
                let refusal: &str =
                    "A pair has two players, and this one is full. Take one of them out first.";
                return Err(Refusal::conflict(refusal).at("players"));
            }
            return Ok(());
        };
        if self.roster.available(team.id).count() > rules.most_players() {
            let most: usize = rules.most_players();
            let refusal: String = format!(
                "{name} is full: a team can have {most} players, with its reserves. Take one of them out first."
            );
            return Err(Refusal::conflict(refusal).at("players"));
        }
        if rules.distinct_factions { self.check_factions(team) } else { Ok(()) }
    }

    fn check_factions(&self, team: &Entry) -> Result<()> {
        let mut taken: HashMap<String, &Entry> = HashMap::new();
        for member in self.roster.available(team.id) {
            for nation in member.details.armies.iter().filter_map(|army| army.nation.as_deref()) {
                if let Some(other) =
                    taken.insert(text::plain(nation), member).filter(|other| other.id != member.id)
                {
                    let refusal: String = format!(
                        "{} and {} would both play {} for {}, and no team may have the same one twice. Choose another.",
                        other.name(),
                        member.name(),
                        self.pack.nation_name(nation),
                        team.name()
                    );
                    return Err(Refusal::conflict(refusal).at("nation"));
                }
            }
        }
        Ok(())
    }
}
