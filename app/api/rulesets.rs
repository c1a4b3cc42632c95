use adjutant_domain::rulesets::{Nation, Pack, Report};
use adjutant_domain::tournament::scenario::{self, SEAT_NAMES};
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::{Created, Json, NoContent};
use super::body::{Body, Whole};
use super::games::OutcomeView;
use crate::actions::access::{Caller, Organiser};
use crate::actions::{App, rulesets};
use crate::error::Result;
use crate::http::RulesetId;

#[derive(Serialize, JsonSchema)]
pub struct Rulesets {
    rulesets: Vec<RulesetView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Ruleset")]
pub struct RulesetView {
    id: String,
    name: String,
    credit: String,
    built_in: bool,
    sides: Vec<Named>,
    nations: Vec<NationView>,
    scenarios: Vec<Named>,
    environments: Vec<Named>,
    /// The pack’s TOML, when one ruleset is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Named {
    id: String,
    name: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Nation")]
struct NationView {
    id: String,
    name: String,
    /// The side that it usually fights on.
    side: Option<String>,
}

pub async fn list(app: App, caller: Caller) -> Result<Json<Rulesets>> {
    let packs = rulesets::available(&app, caller.organiser.as_ref()).await?;
    Ok(Json(Rulesets { rulesets: packs.iter().map(view).collect() }))
}

pub async fn show(app: App, caller: Caller, RulesetId(id): RulesetId) -> Result<Json<RulesetView>> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    Ok(Json(RulesetView { source: Some(pack.source().to_owned()), ..view(&pack) }))
}

pub async fn upload(app: App, organiser: Organiser, body: Body) -> Result<Created<RulesetView>> {
    Ok(Created(view(&rulesets::upload(&app, &organiser, body.bytes()).await?)))
}

pub async fn remove(app: App, organiser: Organiser, RulesetId(id): RulesetId) -> Result<NoContent> {
    rulesets::remove(&app, &organiser, &id).await?;
    Ok(NoContent)
}

pub async fn score(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
    body: Whole<Report>,
) -> Result<Json<OutcomeView>> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let claim = scenario::judge(&pack, &body.read()?, SEAT_NAMES)?;
    Ok(Json(OutcomeView::new(&claim.outcome, &pack.scoring().points)))
}

fn view(pack: &Pack) -> RulesetView {
    let named = |id: &str, name: &str| Named { id: id.to_owned(), name: name.to_owned() };
    let nation = |Nation { id, name, side, .. }: Nation| NationView { id, name, side };
    RulesetView {
        id: pack.id().to_owned(),
        name: pack.name().to_owned(),
        credit: pack.credit().to_owned(),
        built_in: rulesets::is_built_in(pack),
        sides: pack.sides().iter().map(|side| named(&side.id, &side.name)).collect(),
        nations: pack.nations().iter().cloned().map(nation).collect(),
        scenarios: pack.scenarios().iter().map(|scenario| named(&scenario.id, &scenario.name)).collect(),
        environments: pack.environments().iter().map(|place| named(&place.id, &place.name)).collect(),
        source: None,
    }
}
