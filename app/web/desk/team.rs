//! One team or pair, as the organiser sees it.

use actix_web::HttpResponse;
use adjutant_domain::commands::teams::TeamDetails;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::round::Round;
use askama::Template;
use serde_json::json;

use super::player::fill_missed;
use crate::actions::access::Staff;
use crate::actions::{erasure, teams};
use crate::error::Result;
use crate::http::{Fields, Id};
use crate::patch::Patch;
use crate::web::forms::team::{self as team_form, Member};
use crate::web::invitation::Invitation;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/team.html")]
struct TeamPage<'a> {
    page: &'a EventPage,
    team: &'a Entry,
    members: Vec<Member<'a>>,
    invitation: Option<Invitation>,
    /// The published rounds in which it had neither a match nor a bye.
    missed: Vec<&'a Round>,
    can_be_removed: bool,
}

pub async fn show(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament = &page.tournament.clone();
    let team: &Entry = tournament.roster.team(EntryId(id))?;
    page.fill(|form| fill(form, tournament.team_details(team)));
    let missed: Vec<&Round> = fill_missed(&mut page.form, tournament, team);
    page.show(&TeamPage {
        page: &page,
        team,
        members: team_form::members(tournament, team),
        invitation: Invitation::to(&page, team)?,
        missed,
        can_be_removed: tournament.check_can_remove(team.id).is_ok(),
    })
}

pub async fn update(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    match async { teams::update(&staff, EntryId(id), read(&page.form)?, Vec::new()).await }.await {
        Ok(()) => Ok(page.done(
            &url(&staff, "/desk/teams"),
            format!("{} is saved.", staff.tournament().await?.roster.name(EntryId(id))),
        )),
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

/// For the buttons beside its players, and the form that adds some.
pub async fn change_players(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let changed = async {
        let tournament = staff.tournament().await?;
        let mut team: TeamDetails = tournament.team_details(tournament.roster.team(EntryId(id))?);
        if page.form.has("player") {
            team = team_form::rearranged(team, &page.form)?;
        }
        team.players.extend(team_form::ticked(&tournament, &page.form));
        let patch: Patch = Patch::new(
            json!({"version": page.version()?, "players": team.players, "captain": team.captain}),
        )?;
        teams::update(&staff, EntryId(id), patch, team_form::newcomers(&tournament, &page.form)?).await
    };
    match changed.await {
        Ok(()) => Ok(page.done(&url(&staff, &format!("/desk/teams/{id}")), "Its players are saved.")),
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

pub async fn remove(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let name: String = staff.tournament().await?.roster.team(EntryId(id))?.name().to_owned();
    page.after(
        erasure::remove(&staff, EntryId(id)).await,
        &url(&staff, "/desk/teams"),
        format!("{name} is removed."),
    )
}

/// Its players, its status and check-in have forms of their own.
fn fill(form: &mut Fields, team: TeamDetails) {
    let TeamDetails {
        name,
        club,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        fee,
        players: _,
        captain: _,
        status: _,
        checked_in: _,
    } = team;
    form.suggest_if_any("name", name);
    form.suggest_if_any("club", club);
    form.suggest("spare", spare);
    form.suggest("bye_volunteer", bye_volunteer);
    form.suggest_if_any("seeding", seeding);
    form.suggest_if_any("fixed_table", fixed_table);
    form.suggest("paid", paid);
    form.suggest_if_any("fee", fee);
}

fn read(form: &Fields) -> Result<Patch> {
    Patch::new(json!({
        "version": form.required::<i64>("version")?,
        "name": form.filled("name"),
        "club": form.filled("club"),
        "spare": form.is_on("spare"),
        "bye_volunteer": form.is_on("bye_volunteer"),
        "seeding": form.number::<u32>("seeding")?,
        "fixed_table": form.number::<u32>("fixed_table")?,
        "paid": form.is_on("paid"),
        "fee": form.hundredths("fee")?,
    }))
}
