//! An event's settings, and deleting it.

use actix_web::HttpResponse;
use adjutant_domain::rulesets::Pack;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::Own;
use crate::actions::{events, rulesets};
use crate::error::{Error, Result};
use crate::http::downloads;
use crate::web::forms::Choice;
use crate::web::forms::settings::{self, SettingsChoices};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/settings.html")]
struct SettingsPage<'a> {
    page: &'a EventPage,
    choices: SettingsChoices,
    theatres: Vec<Choice>,
    intensities: Vec<Choice>,
    is_owner: bool,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    page.fill(|form| {
        if !staff.sees_seed() {
            form.suggest("pairing.seed", "");
        }
        settings::fill(form, &tournament.event.settings);
    });
    let theatres = tournament.pack.theatres().iter().map(|theatre| Choice::new(&theatre.id, &theatre.name));
    page.show(&SettingsPage {
        page: &page,
        choices: SettingsChoices::new(false),
        theatres: [Choice::new("", "Not chosen")].into_iter().chain(theatres).collect(),
        intensities: Choice::list(&[("high", "High"), ("low", "Low")]),
        is_owner: staff.has_duty::<Own>(),
    })
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { events::update(&staff, settings::read(&page.form)?).await }.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk"), "The settings are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// With `download`, the pack is sent as a file and not kept.
pub async fn save_as_game(staff: Staff, page: Page) -> Result<HttpResponse> {
    let name: &str = page.form.text("game_name");
    let answer = if page.form.is_on("download") {
        rulesets::as_played(&staff, name).await.map(|pack| downloads::toml(pack.id(), pack.source()))
    } else {
        let done =
            |pack: Pack| format!("{} is among your games. Choose it when you create an event.", pack.name());
        rulesets::save_as_played(&staff, name)
            .await
            .map(|pack| page.done(&url(&staff, "/desk/settings"), done(pack)))
    };
    match answer {
        Ok(response) => Ok(response),
        Err(error) => show(staff, page.refusing(error.at("game_name"))?).await,
    }
}

pub async fn delete(staff: Staff<Own>, page: Page) -> Result<HttpResponse> {
    let name = &staff.event().settings.name;
    if !staff.event().is_called(page.form.text("event_name")) {
        let refusal =
            Error::invalid(format!("Nothing was deleted. To delete the event, type its name: {name}"));
        return show(staff.staff()?, page.refusing(refusal.at("event_name"))?).await;
    }
    events::delete(&staff).await?;
    Ok(page.done("/", format!("{name} is deleted.")))
}
