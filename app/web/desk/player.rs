//! One player, as the organiser sees them.

use actix_web::HttpResponse;
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::edit::Edit;
use adjutant_domain::tournament::entry::{Entry, EntryStatus, MOST_ARMIES};
use adjutant_domain::tournament::round::Round;
use askama::Template;
use serde_json::json;

use super::team;
use crate::actions::access::Staff;
use crate::actions::people::{Person, returning};
use crate::actions::{erasure, links, players, rounds, teams};
use crate::error::Result;
use crate::http::{Fields, Id};
use crate::patch::Patch;
use crate::web::forms::player::{self as player_form, ArmyChoices};
use crate::web::page::{EventPage, Page, url};
use crate::web::views::qr_code;

#[derive(Template)]
#[template(path = "desk/player.html")]
struct PlayerPage<'a> {
    page: &'a EventPage,
    player: &'a Entry,
    armies: ArmyChoices,
    army_slots: usize,
    link: String,
    qr_code: String,
    code: String,
    is_reachable: bool,
    /// The published rounds in which they had neither a game nor a bye.
    missed: Vec<&'a Round>,
    can_be_removed: bool,
    /// Only the event's keeper sees whose entry it is.
    person: Option<Person>,
}

pub async fn show(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let player = tournament.roster.player(EntryId(id))?;
    page.fill(|form| player_form::fill(form, player, &tournament.pack));
    let missed: Vec<&Round> = fill_missed(&mut page.form, &tournament, player);
    let (link, is_reachable) = page.shared_link(&format!("/p/{}", links::token(&staff, player)))?;
    page.show(&PlayerPage {
        page: &page,
        player,
        armies: ArmyChoices::new(&tournament.pack),
        army_slots: (player.details.armies.len() + 1).min(MOST_ARMIES),
        qr_code: qr_code(&link)?,
        code: links::code(&staff, player),
        link,
        is_reachable,
        missed,
        person: returning::person_of(&staff, player.id).await?,
        can_be_removed: tournament.check_can_remove(player.id).is_ok(),
    })
}

pub async fn update(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    match async { players::update(&staff, EntryId(id), player_form::read(&page.form)?).await }.await {
        Ok(()) => {
            Ok(page
                .done(&url(&staff, "/desk/players"), format!("{} is saved.", page.form.text("name").trim())))
        }
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

/// Goes on to the round if the player leaves an opponent stranded in it.
pub async fn set_status(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let patch = Patch::new(json!({"version": page.version()?, "status": page.form.text("status")}))?;
    let updated = teams::update_entrant(&staff, EntryId(id), patch).await;
    let tournament = staff.tournament().await?;
    let player = tournament.roster.find(EntryId(id))?;
    let stranding = tournament
        .rounds
        .last()
        .filter(|round| tournament.stranded(round).iter().any(|one| one.dropped == player.id));
    let next = stranding
        .map_or_else(|| list_path(player).to_owned(), |round| format!("/desk/rounds/{}", round.number));
    let name: &str = player.name();
    let done: String = match player.details.status {
        EntryStatus::Active => format!("{name} is in."),
        EntryStatus::Dropped => format!("{name} has dropped."),
        EntryStatus::Waiting => format!("{name} is at the back of the waiting list."),
        EntryStatus::Withdrawn => format!("{name} has withdrawn."),
    };
    page.after(updated, &url(&staff, &next), done)
}

pub async fn renew_link(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let renewed = links::renew(&staff, EntryId(id)).await;
    page.after(renewed, &own_url(&staff, id).await?, "The old link no longer works. Here is the new one.")
}

/// Blank points take an earlier credit away.
pub async fn credit(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let credit = async {
        let (number, player): (u32, EntryId) = (page.form.required("round")?, EntryId(id));
        let points = page.form.number(&format!("points-{number}"))?;
        let edit = points.map_or(Edit::Unpair { player }, |points| Edit::Credit { player, points });
        rounds::edit(&staff, Target { number, version: page.version()? }, edit).await
    };
    match credit.await {
        Ok(()) => Ok(page.done(&own_url(&staff, id).await?, "The points are saved.")),
        Err(error) if staff.tournament().await?.roster.team(EntryId(id)).is_ok() => {
            team::show(staff, Id(id), page.refusing(error)?).await
        }
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

pub async fn erase(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let erased = erasure::erase(&staff, EntryId(id)).await;
    page.after(
        erased,
        &url(&staff, "/desk/players"),
        "Their name, club and email are gone. Their results stay.",
    )
}

pub async fn remove(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(
        erasure::remove(&staff, EntryId(id)).await,
        &url(&staff, "/desk/players"),
        "The player is removed.",
    )
}

/// The rounds for which an entrant can be given points.
pub(super) fn fill_missed<'a>(
    form: &mut Fields,
    tournament: &'a Tournament,
    entrant: &Entry,
) -> Vec<&'a Round> {
    let mut missed: Vec<&Round> = Vec::new();
    for (round, points) in tournament.rounds_missed_by(entrant) {
        form.suggest_if_any(&format!("points-{}", round.number), points);
        missed.push(round);
    }
    missed
}

fn list_path(entry: &Entry) -> &'static str {
    if entry.is_team() { "/desk/teams" } else { "/desk/players" }
}

/// A team's page shares some of these forms.
async fn own_url(staff: &Staff, id: i64) -> Result<String> {
    Ok(url(staff, &format!("{}/{id}", list_path(staff.tournament().await?.roster.find(EntryId(id))?))))
}
