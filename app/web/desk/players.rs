//! The list of players, and adding to it.

use actix_web::HttpResponse;
use adjutant_domain::tournament::event::Registration;
use adjutant_domain::tournament::next_step::NextStep;
use askama::Template;
use chrono::Utc;
use serde_json::json;

use super::files;
use crate::actions::access::Staff;
use crate::actions::{events, imports, players};
use crate::error::Result;
use crate::patch::Patch;
use crate::web::forms::player::{self as player_form, ArmyChoices};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/players.html")]
struct Players<'a> {
    page: &'a EventPage,
    armies: ArmyChoices,
    takes_sign_ups: bool,
    sign_up_link: String,
    is_reachable: bool,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    let (sign_up_link, is_reachable) = page.shared_link(&page.url(""))?;
    page.show(&Players {
        page: &page,
        armies: ArmyChoices::new(&page.tournament.pack),
        takes_sign_ups: page.event().takes_sign_ups(Utc::now()),
        sign_up_link,
        is_reachable,
    })
}

pub async fn add(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { players::add(&staff, player_form::read(&page.form)?).await }.await {
        Ok(entered) => {
            Ok(page.done(&url(&staff, "/desk/players"), format!("{} is added.", entered.player.name())))
        }
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn paste(staff: Staff, page: Page) -> Result<HttpResponse> {
    match imports::open(&staff, page.form.text("names").into()).await {
        Ok(file) => files::add_pasted(staff, page, file).await,
        Err(error) => show(staff, page.refusing(error.at("names"))?).await,
    }
}

pub async fn set_sign_up(staff: Staff, page: Page) -> Result<HttpResponse> {
    let open: bool = page.form.is_on("open");
    let Registration { opens_at, closes_at, .. } = staff.event().registration_switched(open, Utc::now());
    let registration = json!({"open": open, "opens_at": opens_at, "closes_at": closes_at});
    let patch: Patch = Patch::new(json!({"version": page.version()?, "registration": registration}))?;
    let done = if open { "Sign-up is open." } else { "Sign-up is closed." };
    page.after(events::update(&staff, patch).await, &url(&staff, "/desk/players"), done)
}
