//! Importing rounds and their results.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::matching::Lookalikes;
use super::people::People;
use super::round::{self, GameChange, Merged};
use super::{Choices, File, Imported, Saving, in_row};
use crate::actions::access::Staff;
use crate::actions::change::Change;
use crate::actions::players::enter;
use crate::actions::rounds::close_doors;
use crate::actions::{off_thread, scenarios};
use crate::error::{Error, Result};
use crate::files::results::{self, Line, Results, Role};
use crate::files::spreadsheet::{Spreadsheet, one_line, quoted};
use crate::model::event::MOST_ROUNDS;
use crate::model::player::{Details, Player};
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::store;

pub async fn import_games(
    staff: &Staff,
    file: &File,
    choices: Choices,
    saving: Saving,
) -> Result<Imported<GameChange>> {
    let (loaded, add_players) = (Arc::clone(&file.loaded), choices.add_players);
    let Results { lines, warnings: notes } = off_thread(move || read(&loaded.spreadsheet, &choices)).await?;
    let mut change = Change::by_staff(staff).await?;
    let mut snapshot = change.snapshot().await?;
    let had_started = !snapshot.published().is_empty();

    let known = Arc::clone(&snapshot);
    let ((new, mut warnings), lines) =
        off_thread(move || Ok((newcomers(&known, &lines, add_players)?, lines))).await?;
    let added = enter(&mut change, &snapshot.pack, new).await?;
    let mut is_stale = !added.is_empty();
    if is_stale {
        warnings.insert(0, format!("New to the event: {}.", text::list(added.iter().map(Player::name))));
    }
    if !had_started && change.event.settings.registration.open {
        warnings.push("This import publishes round 1, and so closes sign-up.".to_owned());
    }

    let mut rounds: BTreeMap<u32, Vec<Line>> = BTreeMap::new();
    lines.into_iter().for_each(|line| rounds.entry(line.round).or_default().push(line));
    let (mut rows, mut differences) = (Vec::new(), Vec::new());
    for (number, lines) in rounds {
        // A round's tables and roles depend on the rounds before it.
        if is_stale {
            let event = change.event.clone();
            snapshot = Arc::new(store::snapshots::load(change.store().0, event).await?);
        }
        let (so_far, own) = (Arc::clone(&snapshot), staff.plays_as());
        let mut merged = off_thread(move || round::merge(&so_far, number, &lines, own)).await?;
        is_stale = save(&mut change, &snapshot, &mut merged).await?;
        rows.append(&mut merged.rows);
        warnings.append(&mut merged.warnings);
        differences.append(&mut merged.differences);
    }

    let imported = Imported::new(rows, warnings, notes, &saving);
    if imported.is_to_be_saved() {
        let mut record = imported.record("results", &added);
        record.differences.extend(differences);
        if !had_started {
            record = close_doors(&mut change, true, record).await?;
        }
        change.commit(record).await?;
    }
    Ok(imported)
}

fn read(spreadsheet: &Spreadsheet, choices: &Choices) -> Result<Results> {
    if let Some(round) = choices.round {
        text::check_range("round", round, 1..=MOST_ROUNDS)?;
    }
    let known: Vec<(String, Role)> = Role::ALL.iter().map(|role| (role.id.to_owned(), *role)).collect();
    let roles = choices.roles(spreadsheet.width(), &known)?;
    Ok(results::read(spreadsheet, choices.heading_row, roles.as_deref(), choices.round)?)
}

/// Those whom the event lacks, and a hint for each who may be someone else misspelt.
fn newcomers(snapshot: &Snapshot, lines: &[Line], add_players: bool) -> Result<(Vec<Details>, Vec<String>)> {
    let found = People::new(snapshot.roster.all()).strangers(lines);
    let mut lookalikes = Lookalikes::among(snapshot.roster.all());
    let hints: Vec<String> = found.iter().filter_map(|(_, person)| lookalikes.hint(&person.name)).collect();
    if !add_players && !found.is_empty() {
        let names =
            text::list(found.iter().map(|(row, person)| format!("{} (row {row})", quoted(&person.name))));
        let fault = format!(
            "Not in this event: {names}. Correct the file, or choose to add new players (in the API, ?add_players=true)."
        );
        return Err(Error::invalid(hints.first().map_or(fault.clone(), |hint| format!("{fault} {hint}"))));
    }
    let mut new = Vec::new();
    for (row, person) in found {
        let details =
            Details { name: one_line(&person.name), email: person.email.clone(), ..Details::default() };
        let checked =
            text::check_visible("name", &details.name).and_then(|()| details.checked(&snapshot.pack));
        new.push(checked.map_err(|error| in_row(row, error))?);
    }
    Ok((new, hints))
}

/// Says whether there was anything to save.
async fn save(change: &mut Change, snapshot: &Snapshot, merged: &mut Merged) -> Result<bool> {
    let is_reseated = merged.round != merged.before;
    if is_reseated {
        merged.round.version = change.event.revision;
        let (conn, event) = change.store();
        store::rounds::save(conn, event, Some(&merged.before).filter(|it| it.published), &merged.round)
            .await?;
        scenarios::follow(change, snapshot, &merged.before).await?;
    }
    let (conn, event) = change.store();
    store::imports::save_results(conn, event, &merged.ruled).await?;
    Ok(is_reseated || !merged.ruled.is_empty())
}
