//! Whom a table of results means by each name.

use std::collections::{HashMap, HashSet};

use adjutant_domain::commands::imports::{Placing, ResultRow};
use adjutant_domain::ids::EntryId;
use adjutant_domain::refusal::{Refusal, Result};
use adjutant_domain::tournament::entry::Entry;

use crate::files::export::namesakes;
use crate::files::results::{Line, Person};
use crate::files::spreadsheet::{identity, quoted};

pub(super) struct People<'a> {
    by_name: HashMap<String, Vec<&'a Entry>>,
    by_email: HashMap<String, &'a Entry>,
}

impl<'a> People<'a> {
    pub fn new(players: &'a [Entry]) -> Self {
        let addressed = |player: &'a Entry| Some((identity(player.details.email.as_deref()?), player));
        Self { by_name: namesakes(players), by_email: players.iter().filter_map(addressed).collect() }
    }

    /// Everyone whom the event lacks, each with the first row to name them. Namesakes are in their order.
    pub fn strangers<'l>(&self, lines: &'l [Line]) -> Vec<(usize, &'l Person)> {
        let named =
            lines.iter().flat_map(|line| line.placing.players().into_iter().map(|person| (line.row, person)));
        let mut strangers: Vec<(usize, &Person)> =
            named.filter(|(_, person)| self.candidates(person).is_empty()).collect();
        // Someone whose address is given in only some rows is still one person.
        let addressed: HashSet<String> =
            strangers.iter().filter(|(_, it)| it.email.is_some()).map(|(_, it)| identity(&it.name)).collect();
        let mut seen = HashSet::new();
        strangers.retain(|(_, person)| match person.identity() {
            (_, Some(email), _) => seen.insert((email, None)),
            (name, None, None) if addressed.contains(&name) => false,
            (name, None, number) => seen.insert((name, Some(number.unwrap_or(1)))),
        });
        strangers.sort_by_key(|(_, person)| person.namesake.unwrap_or(1));
        strangers
    }

    pub fn identify(&self, lines: &[Line]) -> Result<Vec<ResultRow>> {
        let mut rows: Vec<ResultRow> = Vec::with_capacity(lines.len());
        for &Line { row, round, ref placing, staging } in lines {
            let placing: Placing<EntryId> = placing.naming(|person| self.find(row, person))?;
            rows.push(ResultRow { row, round, placing, staging });
        }
        Ok(rows)
    }

    fn find(&self, row: usize, person: &Person) -> Result<EntryId> {
        let name = || quoted(&person.name);
        let fault = match self.candidates(person)[..] {
            [player] => return Ok(player.id),
            [] => {
                format!("This event has no such player as {}. Check their email or namesake number.", name())
            }
            _ => format!(
                "More than one player is called {}. Add the columns Email A and Email B, or Namesake A and \
                 Namesake B with 1 for the first to have entered and 2 for the second.",
                name()
            ),
        };
        Err(Refusal::in_row(row, fault))
    }

    /// Two are enough to show that a name is ambiguous.
    fn candidates(&self, person: &Person) -> Vec<&'a Entry> {
        let (name, email, number) = person.identity();
        if let Some(player) = email.as_ref().and_then(|email| self.by_email.get(email)) {
            return vec![player];
        }
        let named = self.by_name.get(&name).into_iter().flatten().copied();
        match number {
            Some(number) => named.skip((number as usize).saturating_sub(1)).take(1).collect(),
            None => {
                named.filter(|player| email.is_none() || player.details.email.is_none()).take(2).collect()
            }
        }
    }
}
