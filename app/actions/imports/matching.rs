//! Whom each line of a roster updates.

use std::collections::HashMap;

use adjutant_domain::refusal::{Refusal, Result};
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;

use crate::files::roster::Line;
use crate::files::spreadsheet::{identity, quoted};

/// The players and lines of one name that no email address has matched.
#[derive(Default)]
struct Namesakes<'a> {
    players: Vec<&'a Entry>,
    lines: Vec<usize>,
}

/// For each line, the player whom it updates, found by email and then by name. Namesakes without
/// addresses are matched in order if the file has them all.
pub(super) fn match_players<'a>(
    players: &[&'a Entry],
    lines: &[Line],
    warnings: &mut Vec<String>,
) -> Result<Vec<Option<&'a Entry>>> {
    let address = |player: &Entry| player.details.email.as_deref().map(identity);
    let mut unclaimed: HashMap<String, &Entry> =
        players.iter().filter_map(|&player| Some((address(player)?, player))).collect();
    let mut matches: Vec<Option<&Entry>> =
        lines.iter().map(|line| unclaimed.remove(&identity(line.email.as_ref()?))).collect();

    let mut names: HashMap<String, Namesakes<'_>> = HashMap::new();
    for &player in
        players.iter().filter(|player| address(player).is_none_or(|it| unclaimed.contains_key(&it)))
    {
        names.entry(identity(player.name())).or_default().players.push(player);
    }
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| matches[*index].is_none()) {
        names.entry(identity(&line.name)).or_default().lines.push(index);
    }
    let mut groups: Vec<Namesakes<'_>> =
        names.into_values().filter(|group| !group.players.is_empty()).collect();
    groups.sort_by_key(|group| group.lines.first().copied());

    for group in groups {
        let Some(first) = group.lines.first().map(|index| &lines[*index]) else { continue };
        if let (&[line], &[player]) = (&group.lines[..], &group.players[..]) {
            matches[line] = Some(player);
            continue;
        }
        let name = quoted(&first.name);
        let unaddressed: Vec<usize> =
            group.lines.into_iter().filter(|it| lines[*it].email.is_none()).collect();
        if unaddressed.len() != group.players.len() || group.players.iter().any(|it| address(it).is_some()) {
            let fault = format!(
                "More than one player or row is called {name}, so it is unclear who is meant. Give each their \
                 email address, both in the file and in the event."
            );
            return Err(Refusal::in_row(first.row, fault));
        }
        if unaddressed.len() > 1 {
            warnings.push(format!(
                "The players called {name} have no email addresses, and were matched in order."
            ));
        }
        for (line, player) in unaddressed.into_iter().zip(group.players) {
            matches[line] = Some(player);
        }
    }
    Ok(matches)
}

/// Finds names that differ only in accents, punctuation or the order of their words.
pub(super) struct Lookalikes(HashMap<Vec<String>, String>);

impl Lookalikes {
    pub fn among<'a>(players: impl Iterator<Item = &'a Entry>) -> Self {
        Self(players.map(|player| (bare_words(player.name()), player.name().to_owned())).collect())
    }

    /// Takes in a new name, and gives a sentence about it if another is much like it.
    pub fn hint(&mut self, name: &str) -> Option<String> {
        let other = self.0.entry(bare_words(name)).or_insert_with(|| name.to_owned());
        (identity(other) != identity(name)).then(|| {
            let (name, other) = (quoted(name), quoted(other));
            format!("{name} is much like {other}. If they are one person, spell the name the same way.")
        })
    }
}

fn bare_words(name: &str) -> Vec<String> {
    let plain = text::plain(name).replace(['\'', '’'], "");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<String> = words.map(str::to_owned).collect();
    words.sort();
    words
}
