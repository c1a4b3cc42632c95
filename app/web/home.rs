//! The front page, and creating an event.

use std::collections::BTreeMap;

use actix_web::HttpResponse;
use adjutant_domain::formats::Suggestion;
use adjutant_domain::rulesets::{Pack, built_in};
use adjutant_domain::text::plain;
use adjutant_domain::tournament::event::{Event, Settings};
use adjutant_domain::tournament::phase::Phase;
use askama::Template;

use super::forms::settings::{self, Part, SettingsChoices};
use super::forms::{Choice, format, team_rules};
use super::page::{Page, redirect};
use crate::actions::access::{Caller, Organiser};
use crate::actions::events::{self, Listing, Slug};
use crate::actions::seasons::{self, Season};
use crate::actions::{App, accounts, rulesets};
use crate::error::{Error, Result};
use crate::http::Query;
use crate::ids::OrganiserId;

const SEASONS_SHOWN: u32 = 8;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    page: &'a Page,
    own: Listed,
    others: Listed,
    seasons: Vec<Season>,
    has_more_seasons: bool,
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

/// One page of events, in the order of their phases.
#[derive(Default)]
struct Listed {
    groups: Vec<(&'static str, Vec<Event>)>,
    /// From 1, as in an address.
    page: u32,
    has_more: bool,
}

impl Listed {
    async fn load(app: &App, listing: Listing, page: u32) -> Result<Self> {
        let (events, has_more) = events::listed(app, listing, page).await?;
        let mut by_phase: BTreeMap<Phase, Vec<Event>> = BTreeMap::new();
        events.into_iter().for_each(|(event, phase)| by_phase.entry(phase).or_default().push(event));
        let heading = |phase: Phase| match phase {
            Phase::OnNow => "On now",
            Phase::OpenForEntry => "Open for entry",
            Phase::ComingUp => "Coming up",
            Phase::Past => "Past events",
        };
        let groups = by_phase.into_iter().map(|(phase, events)| (heading(phase), events));
        Ok(Self { groups: groups.collect(), page: page.saturating_add(1), has_more })
    }
}

pub async fn show(app: App, caller: Caller, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let first_run_token: Option<String> = accounts::first_run_token(&app).await?;
    if let Some(token) = first_run_token.as_ref().filter(|_| page.is_at_computer) {
        return Ok(redirect(&format!("/setup/{token}")));
    }
    let organiser: Option<OrganiserId> = caller.organiser.as_ref().map(Organiser::id);
    let own: Listed = match organiser {
        Some(organiser) => Listed::load(&app, Listing::RunBy(organiser), query.page("own")?).await?,
        None => Listed::default(),
    };
    let (seasons, has_more_seasons) = seasons::listed(&app, 0, SEASONS_SHOWN).await?;
    page.show(&Home {
        page: &page,
        own,
        others: Listed::load(&app, Listing::Public(organiser), query.page("page")?).await?,
        seasons,
        has_more_seasons,
        awaits_first_account: first_run_token.is_some(),
        with_odds: built_in().iter().filter(|pack| pack.calculator().is_some()).collect(),
    })
}

pub async fn new_event(app: App, organiser: Organiser, mut page: Page) -> Result<HttpResponse> {
    let packs = &mut rulesets::available(&app, Some(&organiser)).await?;
    packs.sort_by_cached_key(|pack| (pack.is_generic(), plain(pack.name())));
    for left_to_the_game in ["ruleset", "preset", "pairing.opposite_sides", "pairing.seed"] {
        page.form.suggest(left_to_the_game, "");
    }
    format::fill_new(&mut page.form);
    if let Some(pack) = packs.first() {
        let usual: Settings = Settings { time_zone: settings::local_zone(), ..Settings::defaults(pack, 0) };
        Part::ALL.iter().for_each(|part| part.fill(&mut page.form, &usual));
        team_rules::fill(&mut page.form, &usual);
    }
    page.show(&NewEvent {
        page: &page,
        packs,
        earlier: events::run_by(&app, &organiser).await?.iter().map(Choice::event).collect(),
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
