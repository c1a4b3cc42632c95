//! The front page, and creating an event.

use actix_web::HttpResponse;
use adjutant_domain::formats::Suggestion;
use adjutant_domain::rulesets::{Pack, built_in};
use adjutant_domain::text::{joined, plain};
use adjutant_domain::tournament::event::{Event, Settings};
use askama::Template;

use super::forms::settings::{self, SettingsChoices};
use super::forms::{Choice, format, team_rules};
use super::page::Page;
use crate::actions::access::{Caller, Organiser};
use crate::actions::events::{self, Slug};
use crate::actions::{App, accounts, rulesets};
use crate::error::{Error, Result};
use crate::http::Query;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    page: &'a Page,
    own: Vec<Event>,
    others: Vec<Event>,
    next_page: Option<u32>,
    awaits_first_account: bool,
    with_odds: Vec<&'static Pack>,
}

#[derive(Template)]
#[template(path = "new_event.html")]
struct NewEvent<'a> {
    page: &'a Page,
    packs: &'a [Pack],
    earlier: Vec<Choice>,
    choices: SettingsChoices,
    suggestions: Vec<(String, Suggestion)>,
}

pub async fn show(app: App, caller: Caller, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let own = match &caller.organiser {
        Some(organiser) => events::run_by(&app, organiser).await?,
        None => Vec::new(),
    };
    let number: u32 = query.number("page")?.unwrap_or(1).max(1);
    let (mut others, has_more) = events::listed(&app, number - 1).await?;
    others.retain(|event| own.iter().all(|own| own.id != event.id));
    let awaits_first_account = accounts::first_run_token(&app).await?.is_some();
    page.show(&Home {
        page: &page,
        own,
        others,
        next_page: has_more.then(|| number + 1),
        awaits_first_account,
        with_odds: built_in().iter().filter(|pack| pack.calculator().is_some()).collect(),
    })
}

pub async fn new_event(app: App, organiser: Organiser, mut page: Page) -> Result<HttpResponse> {
    let packs = &mut rulesets::available(&app, Some(&organiser)).await?;
    packs.sort_by_cached_key(|pack| (pack.id() == "generic", plain(pack.name())));
    for left_to_the_game in ["ruleset", "preset", "pairing.opposite_sides", "pairing.seed"] {
        page.form.suggest(left_to_the_game, "");
    }
    format::fill_new(&mut page.form);
    if let Some(pack) = packs.first() {
        let usual: Settings = Settings { time_zone: settings::local_zone(), ..Settings::defaults(pack, 0) };
        settings::fill(&mut page.form, &usual);
        team_rules::fill(&mut page.form, &usual);
    }
    page.show(&NewEvent {
        page: &page,
        packs,
        earlier: events::run_by(&app, &organiser)
            .await?
            .iter()
            .map(|event| Choice::new(&event.slug, joined(&[&event.settings.name, &event.date()])))
            .collect(),
        choices: SettingsChoices::new(true),
        suggestions: format::suggestions(),
    })
}

pub async fn create_event(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    let created = async {
        let patch = settings::read_new(&page.form, &rulesets::available(&app, Some(&organiser)).await?)?;
        events::create(&app, &organiser, Slug::FromName, patch).await
    };
    match created.await {
        Ok(event) => {
            Ok(page.done(&format!("/e/{}/desk", event.slug), format!("{} is created.", event.settings.name)))
        }
        Err(error) => new_event(app, organiser, page.refusing(error)?).await,
    }
}

pub async fn no_such_page() -> Result<HttpResponse> {
    Err(Error::not_found("There is no page at this address."))
}
