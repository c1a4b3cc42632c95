//! The routes that only a Spearhead list answers.

use adjutant_domain::games::spearhead::{Catalogue, Kind, Quality, Unit};
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Content, Keyword, ListOption};
use schemars::JsonSchema;
use serde::Serialize;

use crate::actions::access::Visit;
use crate::actions::lists::{self, Opened, Wanted};
use crate::api::answer::Json;
use crate::api::route::Parameter;
use crate::error::{Error, Result};
use crate::http::{Id, Query};
use crate::patch;

pub const BASE: Parameter = Parameter::of::<Kind>("base", "The base list that will be played.").required();

#[derive(Serialize, JsonSchema)]
pub struct Units {
    units: Vec<Unit>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ListReinforcements")]
pub struct Options {
    /// For Modern Spearhead.
    quality: Option<Quality>,
    /// `None` unless a built Spearhead list is approved.
    reinforcements: Option<Vec<Reinforcement>>,
}

/// An Option A or B that a player may take.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "ListReinforcement")]
pub struct Reinforcement {
    /// Its place among the lists of the approved version, counted from 0.
    index: usize,
    kind: Kind,
    title: String,
}

/// Searches the catalogue of the working copy's nation, at the event's prices.
pub async fn units(visit: Visit, Id(id): Id, Query(query): Query) -> Result<Json<Units>> {
    let opened: Opened = lists::open(&visit, ArmyId(id)).await?;
    let Content::Spearhead(army) = opened.require(Wanted::WorkingCopy).await?.content else {
        return Err(Error::conflict(
            "Only a built Spearhead list has a catalogue. Save one with a nation first.",
        ));
    };
    let catalogue: Catalogue = Catalogue::new(&opened.terms.rules, &army)?;
    Ok(Json(Units { units: catalogue.search(query.text("q")).into_iter().cloned().collect() }))
}

pub async fn reinforcements(visit: Visit, Id(id): Id, Query(query): Query) -> Result<Json<Options>> {
    let base: Kind = patch::read(query.text("base").into()).map_err(|error| error.at("base"))?;
    let options: Option<Vec<ListOption>> = lists::reinforcements(&visit, ArmyId(id), base.id()).await?;
    let quality: Option<Quality> = lists::class(&visit, ArmyId(id)).await?.and_then(Quality::with_id);
    let reinforcements: Option<Vec<Reinforcement>> =
        options.map(|options| options.into_iter().filter_map(reinforcement).collect());
    Ok(Json(Options { quality, reinforcements }))
}

fn reinforcement(option: ListOption) -> Option<Reinforcement> {
    Some(Reinforcement { index: option.index, kind: Kind::with_id(option.kind)?, title: option.title })
}
