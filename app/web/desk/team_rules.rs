//! Whether an event is for singles, doubles or teams, and how a match is won.

use actix_web::HttpResponse;
use adjutant_domain::scoring::{Preset, Scoring};
use adjutant_domain::tournament::event::Settings;
use askama::Template;
use serde_json::{Value, json};

use crate::actions::access::Staff;
use crate::actions::events;
use crate::error::Result;
use crate::patch::Patch;
use crate::web::forms::{Choice, scoring, team_rules};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/team_rules.html")]
struct RulesPage<'a> {
    page: &'a EventPage,
    /// Each field, with its label and choices.
    tiebreaks: Vec<(String, String, Vec<Choice>)>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let settings: &Settings = &page.tournament.clone().event.settings;
    page.fill(|form| team_rules::fill(form, settings));
    page.show(&RulesPage { page: &page, tiebreaks: team_rules::tiebreak_rows(&page.form, &settings.scoring) })
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    let tournament = staff.tournament().await?;
    let games: &Scoring = &tournament.event.settings.scoring;
    let needed: Option<Preset> = team_rules::points_needed(&page.form, &tournament.pack)
        .filter(|preset| games.points != preset.points);
    let saved = async {
        let mut patch: Value = team_rules::read(&page.form, games)?;
        patch["version"] = json!(page.version()?);
        if let Some(preset) = &needed {
            staff.confirm_loss(&format!("This preset adds up games that are scored {}, so it replaces the event’s points and bonuses for a game.", preset.name))?;
            patch["scoring"] = scoring::points_of(preset, games, None);
        }
        events::update(&staff, Patch::new(patch)?).await
    };
    match saved.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/settings/teams"), "The settings are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}
