//! Entering teams and pairs, joining them, and saying who is in them.

use std::net::IpAddr;
use std::sync::Arc;

use adjutant_domain::commands::teams::{TeamDetails, TeamSignUp};
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry, EntryStatus};
use serde::Deserialize;

use super::access::{Captain, Participant, Staff, Visit};
use super::links;
use super::lock::Lock;
use super::players::{self, Entered};
use crate::error::Result;
use crate::patch::Patch;

const READ_ONLY: [&str; 6] = ["id", "entry", "shown_as", "acting_captain", "short_by", "link"];

/// What a captain can change.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arranged {
    /// In their new order. Whoever is left out leaves the team.
    pub players: Vec<EntryId>,
    pub captain: Option<EntryId>,
}

/// `newcomers` are entered in the event, and in the team.
pub async fn add(staff: &Staff, patch: Patch, newcomers: Vec<Details>) -> Result<Entry> {
    let details: TeamDetails = patch.ignoring(&READ_ONLY).apply(&TeamDetails::default())?;
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let team: Entry = lock.create(|change| change.add_team(details, newcomers)).await?;
    lock.commit().await?;
    Ok(team)
}

pub async fn update(staff: &Staff, id: EntryId, patch: Patch, newcomers: Vec<Details>) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let (tournament, version): (Arc<Tournament>, Option<i64>) = (lock.tournament().await?, patch.version);
    let details: TeamDetails =
        patch.ignoring(&READ_ONLY).apply(&tournament.team_details(tournament.roster.team(id)?))?;
    lock.run(|change| change.edit_team(id, details, newcomers, version)).await
}

/// For the fields that a team and a player both have, such as `status` and `paid`.
pub async fn update_entrant(staff: &Staff, id: EntryId, patch: Patch) -> Result<()> {
    if staff.tournament().await?.roster.team(id).is_ok() {
        return update(staff, id, patch, Vec::new()).await;
    }
    players::update(staff, id, patch).await
}

/// `captain` has the details of the player who signs the team up.
pub async fn sign_up(
    visit: &Visit,
    from: IpAddr,
    name: Option<String>,
    captain: Patch,
    captain_plays: bool,
) -> Result<Entered> {
    players::sign_up_by(visit, from, captain, |change, captain| {
        change.sign_up_team(TeamSignUp { name, captain, captain_plays })
    })
    .await
}

/// Someone who is new to the event follows a team's link.
pub async fn sign_up_for(visit: &Visit, from: IpAddr, token: &str, player: Patch) -> Result<Entered> {
    let team: EntryId = links::invited_to(visit, &*visit.tournament().await?, token)?.id;
    players::sign_up_by(visit, from, player, |change, details| change.sign_up_for(team, details)).await
}

/// So does someone who has signed up alone.
pub async fn join(player: &Participant, token: &str) -> Result<()> {
    let team: EntryId = links::invited_to(player, &*player.tournament().await?, token)?.id;
    Lock::by_player(player).await?.run(|change| change.join_team(team, player.id())).await
}

pub async fn arrange(
    captain: &Captain,
    Arranged { players, captain: next }: Arranged,
    seen: Option<i64>,
) -> Result<()> {
    Lock::by_player(captain).await?.run(|change| change.arrange_team(captain.id(), players, next, seen)).await
}

pub async fn withdraw(captain: &Captain) -> Result<()> {
    Lock::by_player(captain)
        .await?
        .run(|change| change.leave(change.before().team_led_by(captain.id())?.id))
        .await
}

pub async fn rejoin(captain: &Captain) -> Result<EntryStatus> {
    Lock::by_player(captain)
        .await?
        .run(|change| change.rejoin(change.before().team_led_by(captain.id())?.id))
        .await
}
