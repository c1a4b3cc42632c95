//! Pricing and checking an army outside any event.

use actix_web::HttpResponse;
use actix_web::web::Path;
use adjutant_domain::lists::horizon::Force;
use adjutant_domain::lists::spearhead::Army;
use adjutant_domain::lists::{Builder, Content, Overrides, Rules};
use adjutant_domain::rulesets::{self, Pack, Period};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::actions::off_thread;
use crate::api::body::Body;
use crate::error::{Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request<T> {
    period: Option<Period>,
    army: T,
    #[serde(default)]
    overrides: Overrides,
    #[serde(default)]
    environments: Vec<String>,
}

pub async fn check(id: Path<String>, body: Body) -> Result<HttpResponse> {
    let pack = rulesets::built_in().iter().find(|pack| pack.id() == *id);
    let pack = pack.ok_or_else(|| Error::not_found("There is no such ruleset. Check its id."))?;
    let priced = off_thread(move || {
        let (rules, content) = match Builder::of(pack) {
            Some(Builder::CommandHorizon) => read::<Force>(pack, &body, Content::CommandHorizon)?,
            Some(_) => read::<Army>(pack, &body, Content::Spearhead)?,
            None => {
                return Err(Error::invalid(format!(
                    "{} has no list rules, so a person must check its lists.",
                    pack.name()
                )));
            }
        };
        Ok(rules.check(&content)?)
    });
    Ok(HttpResponse::Ok().json(priced.await?))
}

fn read<T: DeserializeOwned>(
    pack: &Pack,
    body: &Body,
    content: fn(T) -> Content,
) -> Result<(Rules, Content)> {
    let request: Request<T> = body.read()?;
    let rules = Rules::new(pack, request.period.as_ref(), &request.overrides)?;
    Ok((rules.with_environments(request.environments)?, content(request.army)))
}
