//! Decides whom each line of a roster updates.

use std::collections::HashMap;

use super::{Line, RosterError};
use crate::files::table::cell::{abridged, identity, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matching {
    /// For each line, the index of the player whom it updates, or `None` if it adds one.
    pub updates: Vec<Option<usize>>,
    pub warnings: Vec<String>,
}

/// Matches lines to an event's `(name, email)` pairs by email and then by name, ignoring case.
///
/// Namesakes without addresses are matched in order if the file has them all, so give `existing`
/// in the order of the export.
pub fn match_players(existing: &[(&str, Option<&str>)], lines: &[Line]) -> Result<Matching, RosterError> {
    let emails =
        existing.iter().enumerate().filter_map(|(index, (_, email))| Some((identity((*email)?), index)));
    let mut emails: HashMap<String, usize> = emails.collect();
    let mut updates: Vec<Option<usize>> =
        lines.iter().map(|line| emails.remove(&identity(line.email.as_ref()?))).collect();

    let mut names: HashMap<String, Namesakes> = HashMap::new();
    for (index, (name, email)) in existing.iter().enumerate() {
        if email.is_none_or(|email| emails.contains_key(&identity(email))) {
            names.entry(identity(name)).or_default().players.push(index);
        }
    }
    for (index, line) in lines.iter().enumerate().filter(|(index, _)| updates[*index].is_none()) {
        names.entry(identity(&line.name)).or_default().lines.push(index);
    }
    let mut groups: Vec<Namesakes> = names.into_values().filter(|group| !group.players.is_empty()).collect();
    groups.sort_by_key(|group| group.lines.first().copied());

    let mut warnings = Vec::new();
    for group in groups {
        let Some(first) = group.lines.first().map(|index| &lines[*index]) else { continue };
        let (row, name) = (first.row, quoted(&first.name));
        if let (&[line], &[player]) = (&group.lines[..], &group.players[..]) {
            updates[line] = Some(player);
            if let (Some(old), Some(new)) = (existing[player].1, &first.email) {
                let (old, new) = (quoted(old), quoted(new));
                warnings.push(format!(
                    "Row {row} changes the email address of {name} from {old} to {new}. If these are two \
                     people, put both in the file."
                ));
            }
            continue;
        }
        let unaddressed: Vec<usize> =
            group.lines.into_iter().filter(|it| lines[*it].email.is_none()).collect();
        if unaddressed.len() != group.players.len()
            || group.players.iter().any(|it| existing[*it].1.is_some())
        {
            return Err(RosterError::Namesakes { row, name: first.name.clone() });
        }
        if unaddressed.len() > 1 {
            warnings.push(format!(
                "The players called {name} have no email addresses, and were matched in order."
            ));
        }
        unaddressed.into_iter().zip(group.players).for_each(|(line, player)| updates[line] = Some(player));
    }
    Ok(Matching { updates, warnings: abridged(warnings) })
}

/// The players and lines of one name that no email address has matched.
#[derive(Default)]
struct Namesakes {
    players: Vec<usize>,
    lines: Vec<usize>,
}
