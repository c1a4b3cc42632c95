use adjutant_domain::commands::teams::TeamDetails;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry, EntryStatus};
use adjutant_domain::{EntryNumber, Hundredths};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answer::{Created, Json, NoContent};
use super::body::{Changes, Partial, Versioned, Whole};
use super::players::{self, PlayerView};
use crate::actions::access::{Captain, Staff, Visit};
use crate::actions::teams::{self, Arranged};
use crate::actions::{erasure, links};
use crate::error::Result;
use crate::http::{Address, Id, Token};
use crate::patch::Patch;

#[derive(Serialize, JsonSchema)]
pub struct Teams {
    teams: Vec<TeamView>,
}

/// A pair is a team of two. Organisers also see the desk’s own fields.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Team")]
pub struct TeamView {
    /// No player has the same.
    id: EntryId,
    entry: EntryNumber,
    version: i64,
    /// A pair need not have one.
    name: Option<String>,
    /// Its name on pages and in the standings. A pair’s has both partners in it.
    shown_as: String,
    club: Option<String>,
    /// The first of them play, and the rest are reserves.
    players: Vec<EntryId>,
    captain: Option<EntryId>,
    /// The captain, or if there is none or they have left, the first player.
    acting_captain: Option<EntryId>,
    /// How many more players it needs.
    short_by: usize,
    status: EntryStatus,
    spare: bool,
    /// The secret by which players join it. For organisers and its captain.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    #[serde(flatten)]
    private: Option<Private>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TeamPrivate")]
struct Private {
    bye_volunteer: bool,
    seeding: Option<u32>,
    fixed_table: Option<u32>,
    paid: bool,
    /// What it pays in place of the event’s fee.
    #[serde(skip_serializing_if = "Option::is_none")]
    fee: Option<Hundredths>,
    checked_in: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TeamSignUp {
    /// The team’s. A pair needs none.
    name: Option<String>,
    /// Their name, club, email and armies. The team takes their club.
    #[schemars(with = "Details")]
    captain: Value,
    /// True unless it is given.
    captain_plays: Option<bool>,
}

pub async fn list(visit: Visit) -> Result<Json<Teams>> {
    let tournament = visit.tournament().await?;
    let all = tournament.roster.entrants().filter(|entrant| entrant.is_team());
    Ok(Json(Teams { teams: all.map(|team| view(&visit, &tournament, team)).collect() }))
}

pub async fn add(staff: Staff, body: Partial<TeamDetails>) -> Result<Created<TeamView>> {
    let team: Entry = teams::add(&staff, body.patch()?, Vec::new()).await?;
    find(&staff, team.id).await.map(Created)
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<Json<TeamView>> {
    find(&visit, EntryId(id)).await.map(Json)
}

pub async fn update(staff: Staff, Id(id): Id, body: Changes<TeamDetails>) -> Result<Json<TeamView>> {
    teams::update(&staff, EntryId(id), body.patch()?, Vec::new()).await?;
    find(&staff, EntryId(id)).await.map(Json)
}

pub async fn remove(staff: Staff, Id(id): Id) -> Result<NoContent> {
    staff.tournament().await?.roster.team(EntryId(id))?;
    erasure::remove(&staff, EntryId(id)).await?;
    Ok(NoContent)
}

pub async fn renew_link(staff: Staff, Id(id): Id) -> Result<Json<TeamView>> {
    staff.tournament().await?.roster.team(EntryId(id))?;
    links::renew(&staff, EntryId(id)).await?;
    find(&staff, EntryId(id)).await.map(Json)
}

pub async fn sign_up(
    visit: Visit,
    Address(from): Address,
    body: Whole<TeamSignUp>,
) -> Result<Created<PlayerView>> {
    let TeamSignUp { name, captain, captain_plays } = body.read()?;
    let entered =
        teams::sign_up(&visit, from, name, Patch::new(captain)?, captain_plays.unwrap_or(true)).await?;
    Ok(players::welcomed(&visit, entered))
}

pub async fn join(
    visit: Visit,
    Address(from): Address,
    Token(token): Token,
    body: Partial<Details>,
) -> Result<Created<PlayerView>> {
    if let Ok(player) = visit.participant() {
        teams::join(&player, &token).await?;
        return players::me(player).await.map(|Json(own)| Created(own));
    }
    Ok(players::welcomed(&visit, teams::sign_up_for(&visit, from, &token, body.patch()?).await?))
}

pub async fn arrange(captain: Captain, body: Versioned<Arranged>) -> Result<Json<TeamView>> {
    let (arranged, version) = body.read()?;
    teams::arrange(&captain, arranged, version).await?;
    find(&captain, captain.team()).await.map(Json)
}

pub async fn withdraw(captain: Captain) -> Result<Json<TeamView>> {
    teams::withdraw(&captain).await?;
    find(&captain, captain.team()).await.map(Json)
}

async fn find(visit: &Visit, id: EntryId) -> Result<TeamView> {
    let tournament = visit.tournament().await?;
    Ok(view(visit, &tournament, tournament.roster.team(id)?))
}

fn view(visit: &Visit, tournament: &Tournament, team: &Entry) -> TeamView {
    // Every field is named, so that a new one must be made either public or private.
    let TeamDetails {
        name,
        club,
        players,
        captain,
        status,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        fee,
        checked_in,
    } = tournament.team_details(team);
    TeamView {
        id: team.id,
        entry: team.number,
        version: team.version,
        name,
        shown_as: team.name().to_owned(),
        club,
        players,
        captain,
        acting_captain: tournament.roster.captain(team.id).map(|captain| captain.id),
        short_by: tournament.short_by(team),
        status,
        spare,
        link: links::team_token(visit, tournament, team),
        private: visit.is_organiser().then_some(Private {
            bye_volunteer,
            seeding,
            fixed_table,
            paid,
            fee,
            checked_in,
        }),
    }
}
