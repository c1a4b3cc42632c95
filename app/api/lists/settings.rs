use adjutant_domain::tournament::lists::Settings;
use schemars::JsonSchema;
use serde::Serialize;

use super::views::Imported;
use crate::actions::access::{Staff, Visit};
use crate::actions::lists::settings;
use crate::api::answer::Json;
use crate::api::body::{Body, Changes};
use crate::error::Result;
use crate::http::Query;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ListSettings")]
pub struct SettingsView {
    #[serde(flatten)]
    settings: Settings,
    version: i64,
}

pub async fn show(visit: Visit) -> Result<Json<SettingsView>> {
    Ok(Json(view(&visit).await?))
}

pub async fn update(staff: Staff, body: Changes<Settings>) -> Result<Json<SettingsView>> {
    settings::patch(&staff, body.patch()?).await?;
    show((*staff).clone()).await
}

pub async fn import_prices(
    staff: Staff,
    Query(query): Query,
    file: Body,
) -> Result<Json<Imported<SettingsView>>> {
    let notes = settings::import_prices(&staff, file.bytes(), query.number("version")?).await?;
    Ok(Json(Imported { result: view(&staff).await?, notes }))
}

async fn view(visit: &Visit) -> Result<SettingsView> {
    let (settings, version) = settings::get(visit).await?;
    Ok(SettingsView { settings, version })
}
