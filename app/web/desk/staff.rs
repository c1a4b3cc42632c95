//! Who runs the event, and "this player is me".

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::staff::Role;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::{Attend, Own};
use crate::actions::staff::{self, Member};
use crate::error::{Error, Result};
use crate::http::Id;
use crate::ids::OrganiserId;
use crate::site::Origin;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/staff.html")]
struct StaffPage<'a> {
    page: &'a EventPage,
    members: Vec<Member>,
    own_id: OrganiserId,
    is_owner: bool,
    origin: Origin,
    roles: Vec<Choice>,
    players: Vec<Choice>,
}

pub async fn show(caller: Staff<Attend>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&caller).await?;
    page.form.suggest_if_any("player", caller.plays_as());
    let players = page
        .tournament
        .roster
        .players_by_name()
        .into_iter()
        .filter(|player| caller.is_organiser() || caller.player() == Some(player.id));
    page.show(&StaffPage {
        page: &page,
        members: staff::members(&caller).await?,
        own_id: caller.organiser().id(),
        is_owner: caller.has_duty::<Own>(),
        origin,
        roles: Role::ALL
            .iter()
            .map(|role| Choice::new(role.title(), format!("{}: {}", role.title(), role.duties())))
            .collect(),
        players: Choice::after_blank(
            "I am not playing",
            players.map(|player| Choice::player(&page.tournament.roster, player, "")),
        ),
    })
}

pub async fn appoint(owner: Staff<Own>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let role = Role::ALL
        .into_iter()
        .find(|role| page.form.is("role", role.title()))
        .ok_or_else(|| Error::invalid("Choose a role."));
    match async { staff::appoint(&owner, page.form.text("email"), role?).await }.await {
        Ok(()) => Ok(page.done(&url(&owner, "/desk/staff"), "The staff is changed.")),
        Err(error) => show(owner.staff()?, origin, page.refusing(error)?).await,
    }
}

pub async fn remove(owner: Staff<Own>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(
        staff::remove(&owner, OrganiserId(id)).await,
        &url(&owner, "/desk/staff"),
        "They are off the staff.",
    )
}

pub async fn play_as(caller: Staff<Attend>, page: Page) -> Result<HttpResponse> {
    let player = page.form.number("player")?.map(EntryId);
    let done = if player.is_some() { "Your own game will show on the desk." } else { "You are not playing." };
    page.after(staff::play_as(&caller, player).await, &url(&caller, "/desk"), done)
}
