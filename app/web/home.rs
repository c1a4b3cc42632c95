//! The front page, and creating an event.

use actix_web::HttpResponse;
use askama::Template;

use super::forms::Choice;
use super::forms::settings::{self, SettingsChoices};
use super::page::Page;
use crate::actions::access::{Caller, Organiser};
use crate::actions::events::{self, Slug};
use crate::actions::{App, accounts, rulesets};
use crate::error::{Error, Result};
use crate::model::event::{Event, Settings};
use crate::model::text::joined;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    page: &'a Page,
    own: Vec<Event>,
    others: Vec<Event>,
    awaits_first_account: bool,
}

#[derive(Template)]
#[template(path = "new_event.html")]
struct NewEvent<'a> {
    page: &'a Page,
    games: Vec<Choice>,
    earlier: Vec<Choice>,
    choices: SettingsChoices,
}

pub async fn show(app: App, caller: Caller, page: Page) -> Result<HttpResponse> {
    let own = match &caller.organiser {
        Some(organiser) => events::run_by(&app, organiser).await?,
        None => Vec::new(),
    };
    let mut others = events::latest(&app).await?;
    others.retain(|event| own.iter().all(|own| own.id != event.id));
    let awaits_first_account = accounts::first_run_token(&app).await?.is_some();
    page.show(&Home { page: &page, own, others, awaits_first_account })
}

pub async fn new_event(app: App, organiser: Organiser, mut page: Page) -> Result<HttpResponse> {
    let packs = &rulesets::available(&app, Some(&organiser)).await?;
    for left_to_the_game in ["ruleset", "preset", "pairing.opposite_sides", "pairing.seed"] {
        page.form.suggest(left_to_the_game, "");
    }
    if let Some(pack) = packs.first() {
        settings::fill(
            &mut page.form,
            &Settings { time_zone: settings::local_zone(), ..Settings::defaults(pack, 0) },
        );
    }
    page.show(&NewEvent {
        page: &page,
        games: settings::games(packs),
        earlier: events::run_by(&app, &organiser)
            .await?
            .iter()
            .map(|event| Choice::new(&event.slug, joined(&[&event.settings.name, &event.date()])))
            .collect(),
        choices: SettingsChoices::new(&page.form, true),
    })
}

pub async fn create_event(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    match async { events::create(&app, &organiser, Slug::FromName, settings::read_new(&page.form)?).await }
        .await
    {
        Ok(event) => {
            Ok(page.done(&format!("/e/{}/desk", event.slug), format!("{} is created.", event.settings.name)))
        }
        Err(error) => new_event(app, organiser, page.refusing(error)?).await,
    }
}

pub async fn no_such_page() -> Result<HttpResponse> {
    Err(Error::not_found("There is no page at this address."))
}
