//! An event's list settings and prices. They are no secret, since players build to them.

use adjutant_domain::lists::Prices;
use adjutant_domain::refusal::check_fresh;
use adjutant_domain::tournament::lists::Settings;

use crate::actions::access::{Staff, Visit};
use crate::actions::lock::Lock;
use crate::actions::{off_thread, spreadsheets};
use crate::error::Result;
use crate::files::spreadsheet;
use crate::patch::Patch;
use crate::store;

/// The settings and their version.
pub async fn get(visit: &Visit) -> Result<(Settings, i64)> {
    store::lists::settings(&mut *visit.app.pool.get().await?, visit.event().id).await
}

pub async fn update(
    staff: &Staff,
    seen: Option<i64>,
    edit: impl FnOnce(&mut Settings) -> Result<()>,
) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let (conn, event) = lock.store();
    let (before, version) = store::lists::settings(conn, event).await?;
    check_fresh(seen, version, "The page of list settings has changed since you loaded it.")?;
    let mut after: Settings = before.clone();
    edit(&mut after)?;
    lock.run(|change| change.change_list_settings(&before, after)).await
}

pub async fn patch(staff: &Staff, patch: Patch) -> Result<()> {
    update(staff, patch.version, |settings| patch.apply(settings).map(|patched| *settings = patched)).await
}

/// Replaces the event's own prices with a spreadsheet's. Returns what had to be guessed or passed over.
pub async fn import_prices(staff: &Staff, bytes: Vec<u8>, seen: Option<i64>) -> Result<Vec<String>> {
    let rules = Settings::default().rules(&*staff.tournament().await?)?;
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
