//! Pricing and checking an army outside any event.

use adjutant_domain::lists::{Content, Overrides, PricedArmy, Rules};
use adjutant_domain::rulesets::{self, Pack, Period};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::games;
use crate::actions::off_thread;
use crate::api::answer::Json;
use crate::api::body::Body;
use crate::error::{Error, Result};
use crate::http::RulesetId;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Request<T> {
    period: Option<Period>,
    army: T,
    #[serde(default)]
    overrides: Overrides,
    #[serde(default)]
    environments: Vec<String>,
}

pub async fn check(RulesetId(id): RulesetId, body: Body) -> Result<Json<PricedArmy>> {
    let pack = rulesets::built_in().iter().find(|pack| pack.id() == id);
    let pack = pack.ok_or_else(|| Error::not_found("There is no such ruleset. Check its id."))?;
    let priced = off_thread(move || {
        let (rules, content) = games::read_check(pack, &body)?;
        rules.check(&content)?.ok_or_else(|| Error::internal(anyhow::anyhow!("a built list was not priced")))
    });
    Ok(Json(priced.await?))
}

pub(super) fn read<T: DeserializeOwned>(
    pack: &Pack,
    body: &Body,
    content: fn(T) -> Content,
) -> Result<(Rules, Content)> {
    let request: Request<T> = body.read()?;
    let rules = Rules::new(pack, request.period.as_ref(), &request.overrides)?;
    Ok((rules.with_environments(request.environments)?, content(request.army)))
}
