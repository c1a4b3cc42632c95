//! Importing rounds and their results.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::people::People;
use super::round::{self, GameChange, Merged};
use super::{File, Imported, Saving, in_row};
use crate::actions::access::Staff;
use crate::actions::change::Change;
use crate::actions::players::enter;
use crate::actions::rounds::close_doors;
use crate::actions::{off_thread, scenarios};
use crate::error::{Error, Result};
use crate::files::results::{self, Line, Results, Role};
use crate::files::table::{abridged, quoted};
use crate::model::player::{Details, Player};
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::store;

/// What to do about a name that is not in the event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strangers {
    Refuse,
    Add,
}

/// `roles` says what each column holds, in place of the reader's guesses.
pub async fn import_games(
    staff: &Staff,
    file: &File,
    roles: Option<Vec<Role>>,
    strangers: Strangers,
    saving: Saving,
) -> Result<Imported<GameChange>> {
    let table = Arc::clone(&file.table);
    let Results { lines, mut warnings } =
        off_thread(move || Ok(results::read(&table, roles.as_deref())?)).await?;
    let mut change = Change::by_staff(staff).await?;
    let mut snapshot = change.snapshot().await?;
    let had_started = !snapshot.published().is_empty();

    let known = Arc::clone(&snapshot);
    let (new, lines) = off_thread(move || Ok((newcomers(&known, &lines, strangers)?, lines))).await?;
    let added = enter(&mut change, &snapshot.pack, new).await?;
    let mut is_stale = !added.is_empty();
    if is_stale {
        warnings.push(format!("New to the event: {}.", text::list(added.iter().map(Player::name))));
    }

    let mut rounds: BTreeMap<u32, Vec<Line>> = BTreeMap::new();
    lines.into_iter().for_each(|line| rounds.entry(line.round).or_default().push(line));
    let (mut rows, mut remarks, mut differences) = (Vec::new(), Vec::new(), Vec::new());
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
        remarks.append(&mut merged.warnings);
        differences.append(&mut merged.differences);
    }
    warnings.extend(abridged(remarks));

    let imported = Imported { rows, warnings };
    if imported.is_to_be_saved(saving) {
        let mut record = imported.record("results", &added);
        record.differences.extend(differences);
        if !had_started {
            record = close_doors(&mut change, true, record).await?;
        }
        change.commit(record).await?;
    }
    Ok(imported)
}

fn newcomers(snapshot: &Snapshot, lines: &[Line], strangers: Strangers) -> Result<Vec<Details>> {
    let found = People::new(snapshot.roster.all()).strangers(lines);
    if strangers == Strangers::Refuse && !found.is_empty() {
        let names =
            text::list(found.iter().map(|(row, person)| format!("{} (row {row})", quoted(&person.name))));
        return Err(Error::invalid(format!(
            "Not in this event: {names}. Correct the file, or choose to add new players (in the API, ?add_players=true)."
        )));
    }
    let details = found.into_iter().map(|(row, person)| {
        let details =
            Details { name: person.name.clone(), email: person.email.clone(), ..Details::default() };
        details.checked(&snapshot.pack).map_err(|error| in_row(row, error))
    });
    details.collect()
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
