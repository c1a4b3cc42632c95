//! An event's list settings and prices. They are no secret, since players build to them.

use adjutant_domain::lists::Prices;

use crate::actions::access::{Staff, Visit};
use crate::actions::change::Change;
use crate::actions::off_thread;
use crate::actions::spreadsheets;
use crate::error::{Error, Result, check_fresh};
use crate::files::spreadsheet;
use crate::model::history::Record;
use crate::model::lists::Settings;
use crate::model::patch::Patch;
use crate::model::text;
use crate::store;

/// The settings and their version.
pub async fn get(visit: &Visit) -> Result<(Settings, i64)> {
    store::lists::settings(&mut *visit.app.pool.get().await?, visit.event().id).await
}

/// Works in a closed event too, since lists are often revealed once it is over.
pub async fn update(
    staff: &Staff,
    seen: Option<i64>,
    edit: impl FnOnce(&mut Settings) -> Result<()>,
) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let snapshot = change.snapshot().await?;
    let (conn, event) = change.store();
    let (before, version) = store::lists::settings(conn, event).await?;
    check_fresh("The page of list settings", seen, version)?;
    let mut after = before.clone();
    edit(&mut after)?;
    after.rules(&snapshot)?;
    if after == before {
        return Ok(());
    }
    let only_reveals = Settings { revealed: before.revealed, ..after.clone() } == before;
    if snapshot.event.closed && !only_reveals {
        return Err(Error::conflict(
            "The event is closed. Reopen it to change anything but who sees the lists.",
        ));
    }
    store::lists::save_settings(conn, event, &after, version + 1).await?;
    let record = match (only_reveals, after.revealed) {
        (true, true) => Record::new("Revealed the lists"),
        (true, false) => Record::new("Made the lists secret"),
        _ => differences(before, after),
    };
    change.commit(record).await
}

pub async fn patch(staff: &Staff, patch: Patch) -> Result<()> {
    update(staff, patch.version, |settings| patch.apply(settings).map(|patched| *settings = patched)).await
}

/// Replaces the event's own prices with a spreadsheet's. Returns what had to be guessed or passed over.
pub async fn import_prices(staff: &Staff, bytes: Vec<u8>, seen: Option<i64>) -> Result<Vec<String>> {
    let rules = Settings::default().rules(&*staff.snapshot().await?)?;
    let loaded = spreadsheets::read(bytes).await?;
    let (prices, notes) = off_thread(move || {
        let spreadsheet = &loaded.spreadsheet;
        let read = rules.read_prices(&spreadsheet.rows)?;
        Ok((read.value, [spreadsheet.notes.clone(), read.notes].concat()))
    })
    .await?;
    set_prices(staff, prices, seen).await.map(|()| notes)
}

pub async fn set_prices(staff: &Staff, prices: Prices, seen: Option<i64>) -> Result<()> {
    update(staff, seen, |settings| {
        settings.overrides.prices = prices;
        Ok(())
    })
    .await
}

/// The event's own prices as CSV, which imports again unchanged.
pub async fn price_spreadsheet(visit: &Visit) -> Result<Vec<u8>> {
    Ok(spreadsheet::write(get(visit).await?.0.overrides.price_rows()))
}

/// There may be thousands of prices, so they are only counted.
fn differences(mut before: Settings, mut after: Settings) -> Record {
    let [old, new] = [&mut before, &mut after].map(|settings| std::mem::take(&mut settings.overrides.prices));
    let record = Record::new("Changed the list settings").comparing(&before, &after);
    if old == new {
        return record;
    }
    record.with("prices", Some(text::count(old.len(), "price")), Some(text::count(new.len(), "new price")))
}
