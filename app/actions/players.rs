//! Entering players, editing them, and their private links.

use std::collections::HashSet;
use std::net::IpAddr;

use adjutant_domain::rulesets::Pack;
use chrono::Utc;

use super::access::{Staff, Visit};
use super::change::Change;
use crate::error::{Error, Result, check_fresh};
use crate::model::history::{Record, mention};
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::patch::Patch;
use crate::model::player::{Details, MOST_PLAYERS, Player, PlayerStatus};
use crate::model::text;
use crate::store;

const READ_ONLY: [&str; 3] = ["id", "entry", "token"];
const PUBLIC_FIELDS: [&str; 4] = ["name", "club", "email", "armies"];

/// A new player, with the secret of their private link.
pub struct Entered {
    pub player: Player,
    pub token: String,
    pub pack: Pack,
}

pub async fn sign_up(visit: &Visit, from: IpAddr, patch: Patch) -> Result<Entered> {
    if let Some(field) = patch.field_names().find(|field| !PUBLIC_FIELDS.contains(field)) {
        return Err(Error::invalid(format!(
            "A sign-up takes {}, but not `{field}`.",
            text::list(PUBLIC_FIELDS)
        )));
    }
    let details = patch.apply(&Details::default())?;
    visit.app.limits.check_sign_up(from)?;
    let mut change = Change::by_public(visit).await?;
    if !change.event.takes_sign_ups(Utc::now()) {
        return Err(Error::forbidden("Sign-up for this event is not open. Ask the organiser to add you."));
    }
    let entered = enter_one(visit, &mut change, details).await?;
    change.actor = mention(entered.player.id);
    change.commit(Record::new("Signed up")).await?;
    Ok(entered)
}

pub async fn add(staff: &Staff, patch: Patch) -> Result<Entered> {
    let details = patch.ignoring(&READ_ONLY).apply(&Details::default())?;
    let mut change = Change::by_staff(staff).await?;
    let entered = enter_one(staff, &mut change, details).await?;
    change.commit(Record::new(format!("Added {}", mention(entered.player.id)))).await?;
    Ok(entered)
}

/// Adds them all, or none.
pub async fn add_many(staff: &Staff, new: Vec<Details>) -> Result<Vec<Player>> {
    let mut change = Change::by_staff(staff).await?;
    let pack = change.pack().await?;
    let players = enter(&mut change, &pack, new).await?;
    let names = text::list(players.iter().map(|player| mention(player.id)));
    change.commit(Record::new(format!("Added {names}"))).await?;
    Ok(players)
}

pub async fn update(staff: &Staff, id: PlayerId, patch: Patch) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let (conn, event) = change.store();
    let (before, pack) = (store::players::get(conn, event, id).await?, change.pack().await?);
    check_fresh("This player’s entry", patch.version, before.version)?;
    let mut details = patch.ignoring(&READ_ONLY).apply(&before.details)?.checked(&pack)?;
    details.match_armies(&before.details.armies)?;
    if details == before.details {
        return Ok(());
    }
    check_unique(&mut change, Some(id), std::slice::from_ref(&details)).await?;
    check_armies_kept(&mut change, &before, &details).await?;

    let verb = match (before.details.status, details.status) {
        (PlayerStatus::Active, PlayerStatus::Dropped) => "Dropped",
        (PlayerStatus::Dropped, PlayerStatus::Active) => "Reinstated",
        _ => "Edited",
    };
    let record = Record::new(format!("{verb} {}", mention(id))).comparing(&before.details, &details);
    let (conn, event) = change.store();
    store::players::update(conn, event, &Player { details, ..before }).await?;
    change.commit(record).await
}

/// For an entry made by mistake. Anyone who has been in a round is dropped instead.
pub async fn remove(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let name = snapshot.roster.find(id)?.name();
    if let Some(round) = snapshot.rounds.iter().find(|round| round.placed().contains(&id)) {
        return Err(Error::conflict(format!(
            "{name} is in round {}, so cannot be removed. Drop them instead.",
            round.number
        )));
    }
    let (conn, event) = change.store();
    store::players::delete(conn, event, id).await?;
    change.commit(Record::new("Removed a player").with("name", Some(name.to_owned()), None)).await
}

/// The secret of a player's private link.
pub fn token(staff: &Staff, player: &Player) -> String {
    staff.app.key.player_token(player.id, player.link_generation)
}

/// Revokes a player's link, and with it every phone that it has signed in.
pub async fn renew_link(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let (conn, event) = change.store();
    let mut player = store::players::get(conn, event, id).await?;
    player.link_generation += 1;
    store::players::update(conn, event, &player).await?;
    change.commit(Record::new(format!("Replaced the private link of {}", mention(id)))).await
}

async fn enter_one(visit: &Visit, change: &mut Change, details: Details) -> Result<Entered> {
    let pack = change.pack().await?;
    let saved = enter(change, &pack, vec![details]).await?.pop();
    let player = saved.ok_or_else(|| Error::internal(anyhow::anyhow!("no player was saved")))?;
    Ok(Entered { token: visit.app.key.player_token(player.id, player.link_generation), player, pack })
}

async fn enter(change: &mut Change, pack: &Pack, new: Vec<Details>) -> Result<Vec<Player>> {
    let (conn, event) = change.store();
    let (count, last_entry) = store::players::headcount(conn, event).await?;
    if count + new.len() > MOST_PLAYERS {
        return Err(Error::invalid(format!(
            "An event takes 4,096 players at most, and this one has {count}."
        )));
    }
    let new: Vec<Details> = new.into_iter().map(|details| details.checked(pack)).collect::<Result<_>>()?;
    check_unique(change, None, &new).await?;
    let (conn, event) = change.store();
    store::players::insert(conn, event, last_entry, &new).await
}

/// One entry to an email, and one spare to an event. `editing` is the player whom `new` replaces.
async fn check_unique(change: &mut Change, editing: Option<PlayerId>, new: &[Details]) -> Result<()> {
    let (conn, event) = change.store();
    let keys: Vec<String> = new.iter().filter_map(Details::email_key).collect();
    let holders = store::players::with_emails(conn, event, &keys).await?;
    let mut taken: HashSet<String> =
        holders.into_iter().filter(|(_, id)| Some(*id) != editing).map(|(key, _)| key).collect();
    if let Some(email) = keys.into_iter().find(|key| !taken.insert(key.clone())) {
        return Err(Error::conflict(format!(
            "{email} is already entered in this event. The organiser can show that player’s private link again."
        ))
        .at("email"));
    }
    let spares = new.iter().filter(|details| details.spare && details.status == PlayerStatus::Active).count();
    if spares > 0
        && spares
            + store::players::spares(conn, event).await?.iter().filter(|id| Some(**id) != editing).count()
            > 1
    {
        return Err(
            Error::conflict("An event has one spare player. Unmark or drop the other first.").at("spare")
        );
    }
    Ok(())
}

async fn check_armies_kept(change: &mut Change, before: &Player, after: &Details) -> Result<()> {
    let is_kept = |id: &ArmyId| after.armies.iter().any(|army| army.id == Some(*id));
    let removed: Vec<ArmyId> =
        before.details.armies.iter().filter_map(|army| army.id).filter(|id| !is_kept(id)).collect();
    if removed.is_empty() {
        return Ok(());
    }
    let (conn, event) = change.store();
    match store::games::first_fielded(conn, event, &removed).await? {
        Some(round) => {
            let detail = format!(
                "{} fields that army in round {round}, so it can be changed but not removed.",
                before.name()
            );
            Err(Error::conflict(detail).at("armies"))
        }
        None => Ok(()),
    }
}
