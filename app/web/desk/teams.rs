//! The list of teams or pairs, and adding to it.

use actix_web::HttpResponse;
use askama::Template;
use serde_json::json;

use super::players::SignUp;
use crate::actions::access::Staff;
use crate::actions::teams;
use crate::error::{Error, Result};
use crate::patch::Patch;
use crate::web::forms::team as team_form;
use crate::web::page::{EventPage, Page, redirect, url};

#[derive(Template)]
#[template(path = "desk/teams.html")]
struct Teams<'a> {
    page: &'a EventPage,
    sign_up: SignUp,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    if staff.event().settings.is_singles() {
        return Ok(redirect(&url(&staff, "/desk/settings/teams")));
    }
    let page: EventPage = page.within(&staff).await?;
    page.show(&Teams { page: &page, sign_up: SignUp::new(&page)? })
}

pub async fn add(staff: Staff, page: Page) -> Result<HttpResponse> {
    let added = async {
        let tournament = staff.tournament().await?;
        let (players, newcomers) =
            (team_form::ticked(&tournament, &page.form), team_form::newcomers(&tournament, &page.form)?);
        if players.is_empty() && newcomers.is_empty() && page.form.filled("name").is_none() {
            return Err(Error::invalid("Give a name, or some players.").at("names"));
        }
        let team =
            json!({"name": page.form.filled("name"), "club": page.form.filled("club"), "players": players});
        teams::add(&staff, Patch::new(team)?, newcomers).await
    };
    match added.await {
        Ok(team) => Ok(page.done(&url(&staff, "/desk/teams"), format!("{} is added.", team.name()))),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}
