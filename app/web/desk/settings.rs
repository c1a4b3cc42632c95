//! The short pages of an event's settings, keeping them as a game, and deleting the event.

use actix_web::HttpResponse;
use actix_web::web::{ServiceConfig, get, post};
use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::handouts::Handout;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::Own;
use crate::actions::{events, handouts, rulesets};
use crate::error::{Error, Result};
use crate::http::downloads;
use crate::web::forms::Choice;
use crate::web::forms::settings::{self, Part, SettingsChoices};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/settings/basics.html")]
struct BasicsPage<'a> {
    page: &'a EventPage,
    choices: SettingsChoices,
    theatres: Vec<Choice>,
    intensities: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "desk/settings/part.html")]
struct PartPage<'a> {
    page: &'a EventPage,
    choices: SettingsChoices,
    part: Part,
}

#[derive(Template)]
#[template(path = "desk/settings/own_game.html")]
struct OwnGamePage<'a> {
    page: &'a EventPage,
}

#[derive(Template)]
#[template(path = "desk/settings/ending.html")]
struct EndingPage<'a> {
    page: &'a EventPage,
    is_owner: bool,
}

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/e/{slug}/desk/settings", get().to(|staff, page| show(staff, page, Part::Basics)))
        .route("/e/{slug}/desk/settings", post().to(|staff, page| update(staff, page, Part::Basics)))
        .route("/e/{slug}/desk/settings/page", get().to(|staff, page| show(staff, page, Part::PublicPage)))
        .route("/e/{slug}/desk/settings/page", post().to(|staff, page| update(staff, page, Part::PublicPage)))
        .route("/e/{slug}/desk/settings/draw", get().to(|staff, page| show(staff, page, Part::Draw)))
        .route("/e/{slug}/desk/settings/draw", post().to(|staff, page| update(staff, page, Part::Draw)))
        .route("/e/{slug}/desk/settings/sign-up", get().to(|staff, page| show(staff, page, Part::SignUp)))
        .route("/e/{slug}/desk/settings/sign-up", post().to(|staff, page| update(staff, page, Part::SignUp)))
        .route("/e/{slug}/desk/settings/day", get().to(|staff, page| show(staff, page, Part::Day)))
        .route("/e/{slug}/desk/settings/day", post().to(|staff, page| update(staff, page, Part::Day)))
        .route("/e/{slug}/desk/settings/logo", post().to(set_logo))
        .route("/e/{slug}/desk/settings/players-pack", post().to(set_pack))
        .route("/e/{slug}/desk/settings/game", get().to(offer_as_game))
        .route("/e/{slug}/desk/settings/game", post().to(save_as_game))
        .route("/e/{slug}/desk/delete", get().to(offer_ending))
        .route("/e/{slug}/desk/delete", post().to(delete));
}

async fn show(staff: Staff, page: Page, part: Part) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    page.fill(|form| {
        if part == Part::Draw && !staff.sees_seed() {
            form.suggest("pairing.seed", "");
        }
        part.fill(form, &tournament.event.settings);
    });
    let choices: SettingsChoices = SettingsChoices::new(false);
    if part != Part::Basics {
        return page.show(&PartPage { page: &page, choices, part });
    }
    let theatres = tournament.pack.theatres().iter().map(|theatre| Choice::new(&theatre.id, &theatre.name));
    page.show(&BasicsPage {
        page: &page,
        choices,
        theatres: Choice::after_blank("Not chosen", theatres),
        intensities: Choice::list(&[("high", "High"), ("low", "Low")]),
    })
}

async fn update(staff: Staff, page: Page, part: Part) -> Result<HttpResponse> {
    match async { events::update(&staff, settings::read(&page.form, part)?).await }.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/settings"), "The settings are saved.")),
        Err(error) => show(staff, page.refusing(error)?, part).await,
    }
}

async fn set_logo(staff: Staff, page: Page) -> Result<HttpResponse> {
    set_handout(staff, page, Handout::Logo, "logo").await
}

async fn set_pack(staff: Staff, page: Page) -> Result<HttpResponse> {
    set_handout(staff, page, Handout::PlayersPack, "pack").await
}

/// `field` holds the file, and is also what it is called.
async fn set_handout(staff: Staff, page: Page, handout: Handout, field: &str) -> Result<HttpResponse> {
    let (outcome, done): (Result<()>, &str) = match page.form.file(field) {
        _ if page.form.is_on("remove") => (handouts::remove(&staff, handout).await, "removed"),
        Some(upload) => {
            (handouts::set(&staff, handout, upload.content.to_vec()).await, "on the event’s page")
        }
        None => (Err(Error::invalid("Choose a file first.")), ""),
    };
    match outcome {
        Ok(()) => Ok(page.done(&url(&staff, Part::PublicPage.path()), format!("The {field} is {done}."))),
        Err(error) => show(staff, page.refusing(error.at(field))?, Part::PublicPage).await,
    }
}

async fn offer_as_game(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&OwnGamePage { page: &page })
}

/// With `download`, the pack is sent as a file and not kept.
async fn save_as_game(staff: Staff, page: Page) -> Result<HttpResponse> {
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
        Err(error) => offer_as_game(staff, page.refusing(error.at("game_name"))?).await,
    }
}

async fn offer_ending(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&EndingPage { page: &page, is_owner: staff.has_duty::<Own>() })
}

async fn delete(staff: Staff<Own>, page: Page) -> Result<HttpResponse> {
    let name = &staff.event().settings.name;
    if !staff.event().is_called(page.form.text("event_name")) {
        let refusal =
            Error::invalid(format!("Nothing was deleted. To delete the event, type its name: {name}"));
        return offer_ending(staff.staff()?, page.refusing(refusal.at("event_name"))?).await;
    }
    events::delete(&staff).await?;
    Ok(page.done("/", format!("{name} is deleted.")))
}
