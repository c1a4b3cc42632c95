//! Whom a table of results means by each name.

use std::collections::{HashMap, HashSet};

use adjutant_domain::commands::imports::{Placement, ResultRow};
use adjutant_domain::ids::EntryId;
use adjutant_domain::refusal::{Refusal, Result};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::roster::Roster;

use crate::files::export::in_file_order;
use crate::files::results::{Identity, Line, Person, Team};
use crate::files::spreadsheet::{identity, quoted};

/// The entries of each name, in the order in which a file numbers them.
type ByName<'a> = HashMap<String, Vec<&'a Entry>>;

pub(super) struct People<'a> {
    roster: &'a Roster,
    entrants: Entrants,
    players: ByName<'a>,
    /// Or pairs.
    teams: ByName<'a>,
    /// What else a pair may be called: by its title, or by its partners in either order.
    aliases: ByName<'a>,
    by_email: HashMap<String, &'a Entry>,
}

impl<'a> People<'a> {
    pub fn new(roster: &'a Roster, entrants: Entrants) -> Self {
        let (players, teams, aliases, by_email) = Default::default();
        let mut people: Self = Self { roster, entrants, players, teams, aliases, by_email };
        for player in in_file_order(roster) {
            people.players.entry(identity(player.name())).or_default().push(player);
            people.by_email.extend(player.details.email.as_deref().map(|email| (identity(email), player)));
        }
        for team in roster.all().iter().filter(|entry| entry.is_team()) {
            people.teams.entry(identity(team.name())).or_default().push(team);
            let mut aliases: HashSet<String> = team.title().map(identity).into_iter().collect();
            if let ([a, b], Entrants::Pairs) = (&roster.players_of(team)[..], entrants) {
                let both = [(a, b), (b, a)].map(|(first, second)| (first.name(), second.name()));
                for joint in [" & ", " and ", " + ", " / ", "/"] {
                    aliases.extend(both.map(|(first, second)| identity(&format!("{first}{joint}{second}"))));
                }
            }
            aliases.into_iter().for_each(|alias| people.aliases.entry(alias).or_default().push(team));
        }
        people
    }

    /// Everyone whom the event lacks, each with the first row to name them. Namesakes are in their order.
    pub fn strangers<'l>(&self, lines: &'l [Line]) -> Vec<(usize, &'l Person)> {
        let named = lines
            .iter()
            .flat_map(|line| line.placement.players().into_iter().map(|person| (line.row, person)));
        let mut strangers: Vec<(usize, &Person)> =
            named.filter(|(_, person)| self.candidates(person).is_empty()).collect();
        // Someone whose address is given in only some rows is still one person.
        let addressed: HashSet<String> =
            strangers.iter().filter(|(_, it)| it.email.is_some()).map(|(_, it)| identity(&it.name)).collect();
        let mut seen = HashSet::new();
        strangers.retain(|(_, person)| match person.identity() {
            Identity { email: Some(email), .. } => seen.insert((email, None)),
            Identity { name, email: None, namesake: None } if addressed.contains(&name) => false,
            Identity { name, email: None, namesake } => seen.insert((name, Some(namesake.unwrap_or(1)))),
        });
        strangers.sort_by_key(|(_, person)| person.namesake.unwrap_or(1));
        strangers
    }

    pub fn identify(&self, lines: &[Line]) -> Result<Vec<ResultRow>> {
        let mut rows: Vec<ResultRow> = Vec::with_capacity(lines.len());
        for &Line { row, round, ref placement, staging } in lines {
            let placement: Placement<EntryId> = placement.naming(|person| self.find(row, person))?;
            rows.push(ResultRow { row, round, placement, staging });
        }
        Ok(rows)
    }

    fn find(&self, row: usize, person: &Person) -> Result<EntryId> {
        let name = || quoted(&person.name);
        let fault = match (&self.candidates(person)[..], &person.team) {
            ([player], Team::Theirs(team)) if !self.is_in(player, team) => {
                format!(
                    "{} does not play for {}. Correct the row, or the team on the desk.",
                    name(),
                    quoted(team)
                )
            }
            ([player], _) => return Ok(self.roster.seated_as(player.id)),
            ([], _) => {
                format!("This event has no such player as {}. Check their email or namesake number.", name())
            }
            (_, Team::Unsaid) if self.entrants == Entrants::Teams => format!(
                "More than one player is called {}. Add the columns Team A and Team B, or Email A and Email B.",
                name()
            ),
            _ => format!(
                "More than one player is called {}. Add the columns Email A and Email B, or Namesake A and \
                 Namesake B with 1 for the first to have entered and 2 for the second.",
                name()
            ),
        };
        Err(Refusal::in_row(row, fault))
    }

    fn is_in(&self, player: &Entry, team: &str) -> bool {
        identity(self.roster.entrant_of(player).name()) == identity(team)
    }

    /// Two are enough to show that a name is ambiguous.
    fn candidates(&self, person: &Person) -> Vec<&'a Entry> {
        let Identity { name, email, namesake } = person.identity();
        if let Some(player) = email.as_ref().and_then(|email| self.by_email.get(email)) {
            return vec![player];
        }
        // A name is first looked for among those whom such a cell usually holds.
        let order: &[&ByName<'a>] = match (&person.team, self.entrants) {
            (Team::Itself, _) => &[&self.teams],
            (_, Entrants::Pairs) => &[&self.teams, &self.aliases, &self.players],
            _ => &[&self.players, &self.teams],
        };
        let all: &[&'a Entry] =
            order.iter().find_map(|by_name| by_name.get(&name)).map_or(&[], Vec::as_slice);
        // If none of them is in the team that the row gives, that is the fault to report.
        let team: Option<&str> = match &person.team {
            Team::Theirs(team) if all.iter().any(|player| self.is_in(player, team)) => Some(team),
            _ => None,
        };
        let named = all.iter().copied().filter(|player| team.is_none_or(|team| self.is_in(player, team)));
        match namesake {
            Some(number) => named.skip((number as usize).saturating_sub(1)).take(1).collect(),
            None => {
                named.filter(|player| email.is_none() || player.details.email.is_none()).take(2).collect()
            }
        }
    }
}
