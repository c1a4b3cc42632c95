use adjutant_domain::rulesets::{Factions, Nation, Pack, Report};
use adjutant_domain::scoring::{self, Scoring};
use adjutant_domain::tournament::scenario::{self, SEAT_NAMES};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Created, Json, NoContent};
use super::body::{Body, Versioned, Whole};
use super::games::OutcomeView;
use crate::actions::access::{Caller, Organiser, Staff, Visit};
use crate::actions::{App, events, rulesets};
use crate::error::Result;
use crate::http::{Query, RulesetId};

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
    /// What the game calls a nation, such as Faction or Race.
    faction_word: String,
    /// What a new event starts with, as is `scoring`.
    army_size: Option<u32>,
    scoring: Scoring,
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

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnGame {
    /// It replaces a ruleset of yours that has the same name.
    name: String,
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
    Query(query): Query,
    body: Whole<Report>,
) -> Result<Json<OutcomeView>> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let army_size: Option<u32> = query.number("army_size")?.or(pack.army_size());
    scoring::check_army_size(army_size)?;
    let scoring: Scoring = pack.scoring();
    let claim = scenario::judge(&pack, scoring.at_size(army_size), &body.read()?, SEAT_NAMES)?;
    Ok(Json(OutcomeView::new(&claim.outcome, scoring.at_size(army_size), None)))
}

pub async fn factions(visit: Visit) -> Result<Json<Factions>> {
    Ok(Json(visit.tournament().await?.pack.factions()))
}

pub async fn set_factions(staff: Staff, body: Versioned<Factions>) -> Result<Json<Factions>> {
    let (factions, version) = body.read()?;
    events::change_factions(&staff, factions, version).await?;
    Ok(Json(staff.tournament().await?.pack.factions()))
}

pub async fn save_own(staff: Staff, body: Whole<OwnGame>) -> Result<Created<RulesetView>> {
    let pack: Pack = rulesets::save_as_played(&staff, &body.read()?.name).await?;
    Ok(Created(RulesetView { source: Some(pack.source().to_owned()), ..view(&pack) }))
}

fn view(pack: &Pack) -> RulesetView {
    let named = |id: &str, name: &str| Named { id: id.to_owned(), name: name.to_owned() };
    let nation = |Nation { id, name, side, .. }: Nation| NationView { id, name, side };
    RulesetView {
        id: pack.id().to_owned(),
        name: pack.name().to_owned(),
        credit: pack.credit().to_owned(),
        built_in: rulesets::is_built_in(pack),
        faction_word: pack.faction_word().to_owned(),
        army_size: pack.army_size(),
        scoring: pack.scoring(),
        sides: pack.sides().iter().map(|side| named(&side.id, &side.name)).collect(),
        nations: pack.nations().iter().cloned().map(nation).collect(),
        scenarios: pack.scenarios().iter().map(|scenario| named(&scenario.id, &scenario.name)).collect(),
        environments: pack.environments().iter().map(|place| named(&place.id, &place.name)).collect(),
        source: None,
    }
}
