//! The rulesets that an organiser can choose from, and uploading one.

use actix_web::HttpResponse;
use adjutant_domain::rulesets::{EXAMPLE_PACK, Pack};
use askama::Template;

use super::page::Page;
use crate::actions::access::{Caller, Organiser};
use crate::actions::{App, rulesets};
use crate::error::{Error, Result};
use crate::http::{RulesetId, downloads};

#[derive(Template)]
#[template(path = "rulesets.html")]
struct Rulesets<'a> {
    page: &'a Page,
    packs: Vec<Pack>,
}

pub async fn show(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    page.show(&Rulesets { page: &page, packs: rulesets::available(&app, Some(&organiser)).await? })
}

pub async fn upload(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    let file =
        page.form.file("pack").ok_or_else(|| Error::invalid("Choose the pack’s TOML file first.").at("pack"));
    match async { rulesets::upload(&app, &organiser, file?.content.to_vec()).await }.await {
        Ok(pack) => {
            Ok(page
                .done("/rulesets", format!("{} is ready. Choose it when you create an event.", pack.name())))
        }
        Err(error) => show(app, organiser, page.refusing(error)?).await,
    }
}

pub async fn remove(
    app: App,
    organiser: Organiser,
    RulesetId(id): RulesetId,
    page: Page,
) -> Result<HttpResponse> {
    page.after(
        rulesets::remove(&app, &organiser, &id).await,
        "/rulesets",
        "It is removed. Events that use it keep their copy.",
    )
}

pub async fn source(app: App, caller: Caller, RulesetId(id): RulesetId) -> Result<HttpResponse> {
    let pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    Ok(downloads::toml(pack.id(), pack.source()))
}

pub async fn example() -> HttpResponse {
    downloads::toml("lantern-wars", EXAMPLE_PACK)
}
