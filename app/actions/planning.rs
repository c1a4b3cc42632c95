//! What shapes later draws: the hall's tables, and arrangements for particular players.

use super::access::Staff;
use super::change::Change;
use crate::error::{Error, Result};
use crate::model::arrangement::Arrangement;
use crate::model::history::{Record, mention};
use crate::model::ids::ArrangementId;
use crate::model::patch::Patch;
use crate::model::snapshot::Snapshot;
use crate::model::table::{self, Table};
use crate::model::text;
use crate::store;

/// Enough for every player of the largest event to have one.
pub(super) const MOST_ARRANGEMENTS: usize = 4096;

pub async fn arrange(staff: &Staff, arrangement: Arrangement) -> Result<ArrangementId> {
    let mut change = Change::by_staff(staff).await?;
    check(&*change.snapshot().await?, &arrangement)?;
    let (conn, event) = change.store();
    let id = store::arrangements::insert(conn, event, arrangement).await?;
    change.commit(Record::new(format!("Arranged that {}", arrangement.describe(mention)))).await?;
    Ok(id)
}

pub async fn cancel(staff: &Staff, id: ArrangementId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let (conn, event) = change.store();
    let cancelled = store::arrangements::delete(conn, event, id).await?;
    let cancelled =
        cancelled.ok_or_else(|| Error::not_found("That arrangement has already been cancelled."))?;
    if let Some(before) = snapshot.rounds.last()
        && let Some(mut round) = cancelled.taken_out_of(before)
    {
        round.version = change.event.revision;
        store::rounds::save(change.store().0, event, Some(before), &round).await?;
        if !round.published {
            change.tell(format!("The draft of round {} no longer holds to it. Draw it again.", round.number));
        }
    }
    change
        .commit(Record::new(format!("Cancelled the arrangement that {}", cancelled.describe(mention))))
        .await
}

pub async fn update_table(staff: &Staff, number: u32, patch: Patch) -> Result<Table> {
    table::check_number(number)?;
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let before = snapshot.table(number);
    let table = patch.ignoring(&["number"]).apply(&before)?.checked()?;
    if table.closed && !before.closed {
        check_tables_unclaimed(&snapshot, |table| table == number, "close the table")?;
    }
    if table != before {
        let (conn, event) = change.store();
        store::tables::save(conn, event, number, &table).await?;
        change.commit(Record::new(format!("Changed table {number}")).comparing(&before, &table)).await?;
    }
    Ok(table)
}

/// Refuses to take away a table that a coming game is arranged for. `aim` ends the refusal.
pub(super) fn check_tables_unclaimed(
    snapshot: &Snapshot,
    goes: impl Fn(u32) -> bool,
    aim: &str,
) -> Result<()> {
    for (_, arrangement) in &snapshot.arrangements {
        if let Arrangement::Game { round, table: Some(table), .. } = *arrangement
            && goes(table)
            && round as usize > snapshot.published().len()
        {
            let arranged = arrangement.in_words(&snapshot.roster);
            return Err(Error::conflict(format!("It is arranged that {arranged}. Cancel that to {aim}.")));
        }
    }
    Ok(())
}

fn check(snapshot: &Snapshot, arrangement: &Arrangement) -> Result<()> {
    let players = arrangement.players();
    for player in &players {
        match arrangement {
            Arrangement::Apart { .. } => snapshot.roster.named(*player)?,
            _ => snapshot.roster.with_place(*player)?,
        };
    }
    if matches!(players[..], [a, b] if a == b) {
        return Err(Error::invalid("Choose two different players."));
    }
    if let Arrangement::Game { table: Some(table), .. } = arrangement {
        table::check_number(*table)?;
        if snapshot.table(*table).closed {
            return Err(Error::invalid(format!(
                "Table {table} is closed. Choose another, or open it first."
            )));
        }
        if let Some(count) = snapshot.event.settings.pairing.tables.filter(|count| count < table) {
            return Err(Error::invalid(format!(
                "There is no table {table}: the hall has {count}. Choose one of them."
            )));
        }
    }
    if let Some(round) = arrangement.round() {
        text::check_range("round", round, 1..=snapshot.event.settings.rounds)?;
        if round as usize <= snapshot.published().len() {
            return Err(Error::conflict(format!(
                "Round {round} is already published. Repair it from its own page."
            )));
        }
    }
    if let Some((_, earlier)) =
        snapshot.arrangements.iter().find(|(_, earlier)| earlier.clashes_with(arrangement))
    {
        let earlier = earlier.in_words(&snapshot.roster);
        return Err(Error::conflict(format!("It is already arranged that {earlier}. Cancel that first.")));
    }
    if snapshot.arrangements.len() >= MOST_ARRANGEMENTS {
        return Err(Error::invalid("An event takes 4,096 arrangements at most. Cancel some first."));
    }
    Ok(())
}
