use actix_web::HttpResponse;
use adjutant_domain::rulesets::{Pack, Report};
use serde_json::{Value, json};

use super::body::Body;
use super::games::OutcomeView;
use crate::actions::access::{Caller, Organiser};
use crate::actions::{App, rulesets};
use crate::error::Result;
use crate::http::RulesetId;
use crate::model::scenario::{self, SEAT_NAMES};

pub async fn list(app: App, caller: Caller) -> Result<HttpResponse> {
    let packs = rulesets::available(&app, caller.organiser.as_ref()).await?;
    Ok(HttpResponse::Ok().json(json!({"rulesets": packs.iter().map(view).collect::<Vec<Value>>()})))
}

pub async fn show(app: App, caller: Caller, RulesetId(id): RulesetId) -> Result<HttpResponse> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let mut answer = view(&pack);
    answer["source"] = json!(pack.source());
    Ok(HttpResponse::Ok().json(answer))
}

pub async fn upload(app: App, organiser: Organiser, body: Body) -> Result<HttpResponse> {
    Ok(HttpResponse::Created().json(view(&rulesets::upload(&app, &organiser, body.bytes()).await?)))
}

pub async fn remove(app: App, organiser: Organiser, RulesetId(id): RulesetId) -> Result<HttpResponse> {
    rulesets::remove(&app, &organiser, &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn score(app: App, caller: Caller, RulesetId(id): RulesetId, body: Body) -> Result<HttpResponse> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let claim = scenario::judge(&pack, &body.read::<Report>()?, SEAT_NAMES)?;
    Ok(HttpResponse::Ok().json(OutcomeView::new(&claim.outcome, &pack.scoring().points)))
}

fn view(pack: &Pack) -> Value {
    let named = |id: &str, name: &str| json!({"id": id, "name": name});
    json!({
        "id": pack.id(),
        "name": pack.name(),
        "credit": pack.credit(),
        "built_in": rulesets::is_built_in(pack),
        "sides": pack.sides().iter().map(|side| named(&side.id, &side.name)).collect::<Value>(),
        "nations": pack.nations().iter().map(|nation| json!({"id": nation.id, "name": nation.name, "side": nation.side})).collect::<Value>(),
        "scenarios": pack.scenarios().iter().map(|scenario| named(&scenario.id, &scenario.name)).collect::<Value>(),
        "environments": pack.environments().iter().map(|place| named(&place.id, &place.name)).collect::<Value>(),
    })
}
