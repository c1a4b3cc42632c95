use std::collections::BTreeMap;
use std::sync::Arc;

use adjutant_domain::rulesets::{Pack, Period};
use adjutant_domain::terrain::{Density, Edit, Finding, Ground, Order, Shortage, Stock, Supply, TableMap};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::maps::{HallMap, Scope, Style};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Json, NoContent};
use super::body::{Nothing, Versioned, Whole};
use crate::actions::access::{Caller, Staff};
use crate::actions::{App, rulesets, terrain};
use crate::error::{Error, Result};
use crate::http::{Number, RulesetId};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableOrder {
    /// In one release, the same request always gives the same table.
    seed: u64,
    #[serde(default)]
    ground: Ground,
    #[serde(default)]
    density: Density,
    #[serde(default)]
    owned: Stock,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableToCheck {
    map: TableMap,
    /// Its intensity decides whether jungle is allowed.
    period: Option<Period>,
}

#[derive(Serialize, JsonSchema)]
pub struct TerrainFindings {
    findings: Vec<Finding>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HallOrder {
    /// Without it, that of the hall’s maps so far, or else of its rounds.
    ground: Option<Ground>,
    /// Without it, that of the hall’s maps so far.
    density: Option<Density>,
    /// Without it, as many as the event needs.
    tables: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keeping {
    /// Whether the map stays when the whole hall is generated again.
    kept: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct HallTerrain {
    maps: Vec<HallMapView>,
    /// What the open tables take between them.
    needed: BTreeMap<Supply, u32>,
    /// Against the event’s `terrain_owned`.
    shortages: Vec<Shortage>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HallMap")]
pub struct HallMapView {
    table: u32,
    kept: bool,
    version: i64,
    map: Arc<TableMap>,
    findings: Vec<Finding>,
}

pub async fn generate(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
    body: Whole<TableOrder>,
) -> Result<Json<TableMap>> {
    let pack: Pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let TableOrder { seed, ground, density, owned } = body.read()?;
    let order: Order = Order { density, stock: owned, ..Order::new(seed, ground) };
    Ok(Json(terrain::generate(&app, pack.mapped_terrain(None)?, order).await?))
}

pub async fn check(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
    body: Whole<TableToCheck>,
) -> Result<Json<TerrainFindings>> {
    let pack: Pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let TableToCheck { map, period } = body.read()?;
    if let Some(period) = &period {
        pack.check_period(period).map_err(|fault| Error::invalid(fault).at("period"))?;
    }
    Ok(Json(TerrainFindings {
        findings: terrain::check(&app, pack.mapped_terrain(period.as_ref())?, map).await?,
    }))
}

pub async fn list(staff: Staff) -> Result<Json<HallTerrain>> {
    let tournament: Arc<Tournament> = staff.tournament().await?;
    let findings: BTreeMap<u32, Vec<Finding>> = terrain::findings(&tournament).await?;
    let views = findings.into_iter().map(|(table, findings)| view(table, &tournament.maps[&table], findings));
    let needed = |supply: Supply| supply.taken_by(tournament.maps_in_use().flat_map(|(_, map)| &map.pieces));
    Ok(Json(HallTerrain {
        maps: views.collect(),
        needed: Supply::ALL.into_iter().map(|supply| (supply, needed(supply))).collect(),
        shortages: tournament.terrain_shortages(),
    }))
}

pub async fn roll_all(staff: Staff, body: Whole<HallOrder>) -> Result<Json<HallTerrain>> {
    let HallOrder { ground, density, tables } = body.read()?;
    terrain::roll(&staff, Scope::Hall(tables), Style { ground, density }, None).await?;
    list(staff).await
}

pub async fn remove_all(staff: Staff) -> Result<NoContent> {
    terrain::remove_all(&staff).await?;
    Ok(NoContent)
}

pub async fn show(staff: Staff, Number(table): Number) -> Result<Json<HallMapView>> {
    let tournament: Arc<Tournament> = staff.tournament().await?;
    let laid: &HallMap = tournament.hall_map(table)?;
    Ok(Json(view(table, laid, tournament.terrain_rules()?.findings(&laid.map))))
}

pub async fn roll(staff: Staff, Number(table): Number, body: Versioned<Style>) -> Result<Json<HallMapView>> {
    let (style, version) = body.read()?;
    terrain::roll(&staff, Scope::Table(table), style, version).await?;
    show(staff, Number(table)).await
}

pub async fn keep(
    staff: Staff,
    Number(table): Number,
    body: Versioned<Keeping>,
) -> Result<Json<HallMapView>> {
    let (Keeping { kept }, version) = body.read()?;
    if let Some(kept) = kept {
        terrain::keep(&staff, table, kept, version).await?;
    }
    show(staff, Number(table)).await
}

pub async fn edit(staff: Staff, Number(table): Number, body: Versioned<Edit>) -> Result<Json<HallMapView>> {
    let (edit, version) = body.read()?;
    terrain::edit(&staff, table, edit, version).await?;
    show(staff, Number(table)).await
}

pub async fn undo(
    staff: Staff,
    Number(table): Number,
    body: Versioned<Nothing>,
) -> Result<Json<HallMapView>> {
    terrain::undo(&staff, table, body.version()?).await?;
    show(staff, Number(table)).await
}

pub async fn remove(staff: Staff, Number(table): Number, body: Versioned<Nothing>) -> Result<NoContent> {
    terrain::remove(&staff, table, body.version()?).await?;
    Ok(NoContent)
}

fn view(table: u32, laid: &HallMap, findings: Vec<Finding>) -> HallMapView {
    HallMapView { table, kept: laid.kept, version: laid.version, map: laid.map.clone(), findings }
}
