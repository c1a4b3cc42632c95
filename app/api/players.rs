use adjutant_domain::commands::many_players::Treatment;
use adjutant_domain::ids::EntryId;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::entry::{Army, Details, Entry, EntryStatus};
use adjutant_domain::tournament::questions::Answers;
use adjutant_domain::tournament::soft_score::SoftScore;
use adjutant_domain::{EntryNumber, Hundredths};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Created, Json, NoContent};
use super::body::{Changes, Partial, Whole};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::players::Entered;
use crate::actions::{erasure, links, players};
use crate::error::Result;
use crate::http::{Address, Id};

#[derive(Serialize, JsonSchema)]
pub struct Players {
    players: Vec<PlayerView>,
}

/// Organisers also see the `email` and the desk’s own fields.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Player")]
pub struct PlayerView {
    id: EntryId,
    #[schemars(description = "1 for the first to join the event, 2 for the next.")]
    entry: EntryNumber,
    version: i64,
    name: String,
    club: Option<String>,
    /// The team or pair that they are in.
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<EntryId>,
    status: EntryStatus,
    /// Plays only to even the field, and takes no place in the standings.
    spare: bool,
    armies: Vec<Army>,
    /// For organisers and the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_in: Option<bool>,
    /// How to reach them. For organisers, the player, and anyone who still has a league game against them.
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<String>,
    /// By the ids of the event’s questions. For organisers and the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Answers>,
    /// What they, or their team, have yet to pay. For organisers and the player, when one player is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    owes: Option<Hundredths>,
    /// The secret in their private link, and their API token. For organisers, and whoever has just signed up.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
    /// What they can type in place of their link. For organisers.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    #[serde(flatten)]
    private: Option<Private>,
}

#[derive(Serialize, JsonSchema)]
struct Private {
    email: Option<String>,
    bye_volunteer: bool,
    seeding: Option<u32>,
    fixed_table: Option<u32>,
    paid: bool,
    /// In place of the event’s.
    #[serde(skip_serializing_if = "Option::is_none")]
    fee: Option<Hundredths>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    painting: Option<SoftScore>,
    sportsmanship: Option<SoftScore>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    /// Such as a phone number. Null shows nothing.
    contact: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Treated {
    players: Vec<EntryId>,
    #[serde(rename = "do")]
    treatment: Treatment,
}

pub async fn list(visit: Visit) -> Result<Json<Players>> {
    let tournament = visit.tournament().await?;
    let all = tournament.roster.players().map(|player| view(player, &tournament.pack, visit.is_organiser()));
    Ok(Json(Players { players: all.collect() }))
}

pub async fn add(
    visit: Visit,
    Address(from): Address,
    body: Partial<Details>,
) -> Result<Created<PlayerView>> {
    let entered = if visit.caller().is_anonymous() {
        players::sign_up(&visit, from, body.patch()?).await?
    } else {
        players::add(&visit.staff()?, body.patch()?).await?
    };
    Ok(welcomed(&visit, entered))
}

/// With their token.
pub(super) fn welcomed(visit: &Visit, Entered { player, token, pack, .. }: Entered) -> Created<PlayerView> {
    Created(PlayerView { token: Some(token), ..view(&player, &pack, visit.is_organiser()) })
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<Json<PlayerView>> {
    let tournament = visit.tournament().await?;
    let player = tournament.roster.player(EntryId(id))?;
    let mut answer = view(player, &tournament.pack, visit.is_organiser());
    if visit.player() == Some(player.id) {
        answer.checked_in = Some(tournament.roster.entrant_of(player).details.checked_in);
        answer.contact = player.details.contact.clone();
        answer.answers = Some(player.details.answers.clone()).filter(|answers| !answers.is_empty());
    } else if let Some(shown) = visit.player().and_then(|viewer| tournament.contact_for(viewer, player.id)) {
        answer.contact = Some(shown.to_owned());
    }
    if visit.player() == Some(player.id) || visit.is_organiser() {
        answer.owes = tournament.owed_for(player).map(|charge| charge.amount);
    }
    if let Ok(staff) = visit.staff() {
        answer.token = Some(links::token(&staff, player));
        answer.code = Some(links::code(&staff, player));
    }
    Ok(Json(answer))
}

pub async fn me(player: Participant) -> Result<Json<PlayerView>> {
    show((*player).clone(), Id(player.id().0)).await
}

pub async fn set_contact(player: Participant, body: Whole<Contact>) -> Result<Json<PlayerView>> {
    players::set_contact(&player, body.read()?.contact).await?;
    me(player).await
}

pub async fn update(staff: Staff, Id(id): Id, body: Changes<Details>) -> Result<Json<PlayerView>> {
    players::update(&staff, EntryId(id), body.patch()?).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn treat(staff: Staff, body: Whole<Treated>) -> Result<Json<Players>> {
    let Treated { players, treatment } = body.read()?;
    players::treat(&staff, &players, treatment).await?;
    list((*staff).clone()).await
}

pub async fn renew_link(staff: Staff, Id(id): Id) -> Result<Json<PlayerView>> {
    staff.tournament().await?.roster.player(EntryId(id))?;
    links::renew(&staff, EntryId(id)).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn erase(staff: Staff, Id(id): Id) -> Result<Json<PlayerView>> {
    erasure::erase(&staff, EntryId(id)).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn remove(staff: Staff, Id(id): Id) -> Result<NoContent> {
    staff.tournament().await?.roster.player(EntryId(id))?;
    erasure::remove(&staff, EntryId(id)).await?;
    Ok(NoContent)
}

fn view(player: &Entry, pack: &Pack, is_organiser: bool) -> PlayerView {
    // Every field is named, so that a new one must be made either public or private.
    let Details {
        name,
        club,
        email,
        contact,
        armies,
        status,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        fee,
        answers,
        note,
        checked_in,
        painting,
        sportsmanship,
    } = player.details.clone();
    let private =
        Private { email, bye_volunteer, seeding, fixed_table, paid, fee, note, painting, sportsmanship };
    PlayerView {
        id: player.id,
        entry: player.number,
        version: player.version,
        team: player.team(),
        name,
        club,
        status,
        spare,
        armies: armies.into_iter().map(|army| Army { side: army.side(pack), ..army }).collect(),
        checked_in: is_organiser.then_some(checked_in),
        contact: contact.filter(|_| is_organiser),
        answers: Some(answers).filter(|answers| is_organiser && !answers.is_empty()),
        owes: None,
        token: None,
        code: None,
        private: is_organiser.then_some(private),
    }
}
