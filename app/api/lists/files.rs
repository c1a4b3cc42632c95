//! Reading a list builder's file outside any event.

use adjutant_domain::list_files::{Cost, ReadList, Source, Unit};
use adjutant_domain::lists::{NOT_CHECKED, wrong_total};
use schemars::JsonSchema;
use serde::Serialize;

use crate::actions::lists;
use crate::api::answer::Json;
use crate::api::body::Body;
use crate::error::Result;

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "ListFile")]
pub struct ListFileView {
    /// Null if it is not from a list builder that Adjutant knows.
    source: Option<Source>,
    faction: Option<String>,
    /// With their revisions.
    detachment: Option<String>,
    catalogues: Vec<String>,
    /// The sum that Adjutant makes. Null if the list has no points.
    total: Option<Cost>,
    stated_total: Option<Cost>,
    units: Vec<Unit>,
    warnings: Vec<String>,
}

pub async fn read(file: Body) -> Result<Json<ListFileView>> {
    let Some(list) = lists::read_list_file(file.bytes()).await? else {
        let warning: &str = "This is not from a list builder that Adjutant knows, so it stays a plain list.";
        return Ok(Json(ListFileView { warnings: vec![warning.to_owned()], ..ListFileView::default() }));
    };
    let warnings: Vec<String> = wrong_total(&list).into_iter().chain([NOT_CHECKED.to_owned()]).collect();
    let ReadList { source, faction, detachment, catalogues, stated_total, total, units, .. } = list;
    Ok(Json(ListFileView {
        source: Some(source),
        faction,
        detachment,
        catalogues,
        total,
        stated_total,
        units,
        warnings,
    }))
}
