//! The maps of the hall's tables, and single tables with no event.

use std::collections::BTreeMap;
use std::sync::Arc;

use adjutant_domain::games::TerrainRules;
use adjutant_domain::terrain::{Edit, Finding, Order, Stock, TableMap};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::maps::{Maps, Rolled, Scope, Style};
use adjutant_domain::tournament::scenario::Background;

use super::access::Staff;
use super::lock::Lock;
use super::printing::render_on;
use super::{App, off_thread, secrets};
use crate::error::Result;

/// `seen` is the version of the map, if one table is rolled.
pub async fn roll(staff: &Staff, scope: Scope, style: Style, seen: Option<i64>) -> Result<()> {
    let (tournament, seed): (Arc<Tournament>, u64) = (staff.tournament().await?, secrets::random_seed()?);
    let rolled: Rolled = off_thread(move || Ok(tournament.roll_maps(scope, style, seed)?)).await?;
    let (lock, background) = lock_with_set_ups(staff).await?;
    lock.run(|change| change.lay_maps(rolled, seen, &background)).await
}

pub async fn edit(staff: &Staff, table: u32, edit: Edit, seen: Option<i64>) -> Result<()> {
    let seed: u64 = secrets::random_seed()?;
    let (lock, background) = lock_with_set_ups(staff).await?;
    lock.run_off_thread(move |change| change.edit_map(table, &edit, seen, seed, &background)).await
}

pub async fn undo(staff: &Staff, table: u32, seen: Option<i64>) -> Result<()> {
    let (lock, background) = lock_with_set_ups(staff).await?;
    lock.run(|change| change.undo_map_edit(table, seen, &background)).await
}

pub async fn keep(staff: &Staff, table: u32, kept: bool, seen: Option<i64>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.keep_map(table, kept, seen)).await
}

pub async fn remove(staff: &Staff, table: u32, seen: Option<i64>) -> Result<()> {
    let (lock, background) = lock_with_set_ups(staff).await?;
    lock.run(|change| change.remove_map(table, seen, &background)).await
}

pub async fn remove_all(staff: &Staff) -> Result<()> {
    let (lock, background) = lock_with_set_ups(staff).await?;
    lock.run(|change| change.remove_all_maps(&background)).await
}

pub async fn set_owned(staff: &Staff, terrain_owned: Stock, seen: Option<i64>) -> Result<()> {
    let lock: Lock = Lock::by_staff(staff).await?;
    let settings: Settings = Settings { terrain_owned, ..lock.event.settings.clone() };
    lock.run(|change| change.change_settings(settings, seen, None)).await
}

/// Anyone can ask for one, so it takes its turn with the documents.
pub async fn generate(app: &App, rules: Box<dyn TerrainRules>, order: Order) -> Result<TableMap> {
    render_on(app, move || Ok(rules.generate(&order)?)).await
}

/// The same holds for a check.
pub async fn check(app: &App, rules: Box<dyn TerrainRules>, map: TableMap) -> Result<Vec<Finding>> {
    render_on(app, move || {
        rules.admit(&map)?;
        Ok(rules.findings(&map))
    })
    .await
}

/// Those of each of the hall's maps, by table.
pub async fn findings(tournament: &Tournament) -> Result<BTreeMap<u32, Vec<Finding>>> {
    let (rules, maps): (Box<dyn TerrainRules>, Maps) = (tournament.terrain_rules()?, tournament.maps.clone());
    off_thread(move || Ok(maps.iter().map(|(table, laid)| (*table, rules.findings(&laid.map))).collect()))
        .await
}

async fn lock_with_set_ups(staff: &Staff) -> Result<(Lock, Arc<Background>)> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let background: Arc<Background> = lock.background().await?;
    Ok((lock, background))
}
