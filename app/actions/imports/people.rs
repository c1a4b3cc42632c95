//! Whom a table of results means by each name.

use std::collections::{HashMap, HashSet};

use super::in_row;
use crate::error::Result;
use crate::files::export::namesakes;
use crate::files::results::{Line, Person, Placing};
use crate::files::spreadsheet::{identity, quoted};
use crate::model::ids::PlayerId;
use crate::model::player::Player;

pub(super) struct People<'a> {
    by_name: HashMap<String, Vec<&'a Player>>,
    by_email: HashMap<String, &'a Player>,
}

impl<'a> People<'a> {
    pub fn new(players: &'a [Player]) -> Self {
        let addressed = |player: &'a Player| Some((identity(player.details.email.as_deref()?), player));
        Self { by_name: namesakes(players), by_email: players.iter().filter_map(addressed).collect() }
    }

    /// Everyone whom the event lacks, each with the first row to name them. Namesakes are in their order.
    pub fn strangers<'l>(&self, lines: &'l [Line]) -> Vec<(usize, &'l Person)> {
        let named = lines.iter().flat_map(|line| {
            let people = match &line.placing {
                Placing::Game { a, b, .. } => vec![a, b],
                Placing::NoGame { player, .. } => vec![player],
            };
            people.into_iter().map(|person| (line.row, person))
        });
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

    pub fn find(&self, row: usize, person: &Person) -> Result<PlayerId> {
        let name = || quoted(&person.name);
        let fault = match self.candidates(person)[..] {
            [player] if player.takes_part() => return Ok(player.id),
            [_] => format!("{} is waiting or has withdrawn. Give them a place first.", name()),
            [] => {
                format!("This event has no such player as {}. Check their email or namesake number.", name())
            }
            _ => format!(
                "More than one player is called {}. Add the columns Email A and Email B, or Namesake A and \
                 Namesake B with 1 for the first to have entered and 2 for the second.",
                name()
            ),
        };
        Err(in_row(row, fault))
    }

    /// Two are enough to show that a name is ambiguous.
    fn candidates(&self, person: &Person) -> Vec<&'a Player> {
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
