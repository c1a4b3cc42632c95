//! From the lines of a roster to the details that each gives its player.

use adjutant_domain::commands::imports::RosterRow;
use adjutant_domain::refusal::{Refusal, Result};
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Details;

use super::Choices;
use super::matching::{Lookalikes, match_players};
use super::merging::{apply_meanings, change_of_identity, merged};
use crate::files::export::in_file_order;
use crate::files::roster::{Extras, PlayerLines};

#[derive(Default)]
pub(super) struct RosterRows {
    pub rows: Vec<RosterRow>,
    pub warnings: Vec<String>,
    /// About one row each, with its number.
    pub remarks: Vec<(usize, String)>,
}

pub(super) fn read(tournament: &Tournament, lines: PlayerLines, choices: &Choices) -> Result<RosterRows> {
    let (pack, is_export) = (&tournament.pack, lines.is_export);
    let mut read: RosterRows = RosterRows::default();
    let mut lookalikes: Lookalikes = Lookalikes::among(tournament.roster.players());
    let matches = match_players(&in_file_order(&tournament.roster), &lines.players, &mut read.warnings)?;
    for (mut line, player) in lines.players.into_iter().zip(matches) {
        let row: usize = line.row;
        if player.is_none() && line.has_cancelled {
            read.remarks.push((row, format!("{} is not coming, and was left out.", line.name)));
            continue;
        }
        if player.is_none() && is_export && !choices.keep_ticks {
            (line.status, line.paid, line.spare, line.bye_volunteer) = (None, None, None, None);
            line.extras = Extras::default();
        }
        apply_meanings(&mut line, choices, pack).map_err(|fault| Refusal::in_row(row, fault))?;
        let before: Details = player.map(|player| player.details.clone()).unwrap_or_default();
        let details: Details =
            merged(&before, &line, is_export, pack).map_err(|fault| Refusal::in_row(row, fault))?;
        let remark: Option<String> = match player {
            Some(_) => change_of_identity(&before, &details),
            None => lookalikes.hint(&details.name),
        };
        read.remarks.extend(remark.map(|remark| (row, remark)));
        let new_armies = details.armies.iter().filter(|army| !before.armies.contains(army));
        for nation in
            new_armies.filter_map(|army| army.nation.as_deref()).filter(|nation| pack.is_unlisted(nation))
        {
            read.remarks.push((row, format!("“{nation}” is not in the game’s list, and is kept as typed.")));
        }
        read.rows.push(RosterRow { row, player: player.map(|player| player.id), details, team: line.team });
    }
    read.warnings.splice(..0, ticks_warning(&read.rows, is_export && !choices.keep_ticks));
    read.warnings.extend(teamless_warning(&read.rows, tournament.entrants().one()));
    Ok(read)
}

/// Some spreadsheets name a team only beside its first player.
fn teamless_warning(rows: &[RosterRow], one: &str) -> Option<String> {
    let teamless = rows.iter().filter(|row| row.player.is_none() && row.team.is_none());
    let names: String = text::list(teamless.map(|row| &row.details.name));
    (!names.is_empty() && rows.iter().any(|row| row.team.is_some()))
        .then(|| format!("No {one} is given for {names}. If they have one, name it in each of their rows."))
}

/// Paid ticks may belong to another event, and nothing in a file says which.
fn ticks_warning(rows: &[RosterRow], were_cleared: bool) -> Option<String> {
    let new: Vec<&Details> = rows.iter().filter(|row| row.player.is_none()).map(|row| &row.details).collect();
    if were_cleared && !new.is_empty() {
        return Some(
            "This roster may be from another event, so its new players start as active and unpaid, with no answers, staff note or own fee."
                .to_owned(),
        );
    }
    let names: String = text::list(new.iter().filter(|details| details.paid).map(|details| &details.name));
    (!names.is_empty()).then(|| {
        format!("The file marks these new players as paid: {names}. Check that it is for this event.")
    })
}
