//! Entering players, editing them, and removing them or their details.

use std::collections::HashSet;
use std::net::IpAddr;

use adjutant_domain::rulesets::Pack;
use chrono::Utc;

use super::access::{Staff, Visit};
use super::change::Change;
use super::{attendance, links};
use crate::error::{Error, Kind, Result, check_fresh};
use crate::model::history::{Record, mention, mentions};
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::patch::Patch;
use crate::model::places::Places;
use crate::model::player::{Details, MOST_PLAYERS, Player, PlayerStatus};
use crate::model::roster::Roster;
use crate::model::text;
use crate::store;

const READ_ONLY: [&str; 4] = ["id", "entry", "token", "code"];
pub(super) const PERSONAL_FIELDS: [&str; 3] = ["name", "club", "email"];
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
    let mut details = patch.apply(&Details::default())?;
    if details.armies.iter().any(|army| army.modifier.is_some()) {
        return Err(Error::invalid("Only the organiser can set an army’s `modifier`."));
    }
    visit.app.limits.check_sign_up(from)?;
    let mut change = match Change::by_public(visit).await {
        Err(error) if error.kind == Kind::Repeated => return entered_earlier(visit).await?.ok_or(error),
        change => change?,
    };
    change.event.check_takes_sign_ups(Utc::now())?;
    let (registration, pack) = (change.event.settings.registration.clone(), change.pack().await?);
    let (conn, event) = change.store();
    let roster = Roster::new(store::players::all(conn, event).await?);
    details = details.checked(&pack)?;
    details.status = Places::new(&registration, &pack, &roster).status_of_newcomer(&details);
    if details.email.is_none() && has_namesake(&roster, &details.name) {
        return Err(Error::conflict(format!(
            "{} is already entered. If that is you, open your private link. If you are someone else, give your \
             email or add an initial.",
            details.name
        ))
        .at("name"));
    }
    let mut record = Record::new("Signed up");
    // Anyone can type an address, so it does not open the entry that was withdrawn. That one only gives it up.
    let shares_email =
        |player: &&Player| details.email.is_some() && player.details.email_key() == details.email_key();
    if let Some(earlier) = roster.all().iter().find(shares_email)
        && earlier.details.status == PlayerStatus::Withdrawn
    {
        let details = Details { email: None, ..earlier.details.clone() };
        store::players::update(conn, event, &Player { details, ..earlier.clone() }).await?;
        record = record.with("with the email of the withdrawn entry of", None, Some(mention(earlier.id)));
    }
    let entered = enter_one(visit, &mut change, details).await?;
    if let Some(receipt) = visit.app.intent.receipt() {
        store::receipts::note_entered(change.store().0, receipt, entered.player.id).await?;
    }
    change.actor = mention(entered.player.id);
    change.tell_only([]);
    welcome(&mut change, &entered.player).await?;
    change.commit(record).await?;
    Ok(entered)
}

/// Whom this very form has entered already, unless their link has been replaced since.
async fn entered_earlier(visit: &Visit) -> Result<Option<Entered>> {
    let Some(receipt) = visit.app.intent.receipt() else { return Ok(None) };
    let id = store::receipts::entered(&mut *visit.app.pool.get().await?, receipt).await?;
    let snapshot = visit.clone().caught_up().await?.snapshot().await?;
    let player = id.and_then(|id| snapshot.roster.get(id)).filter(|player| player.link_generation == 1);
    Ok(player.map(|player| Entered {
        token: links::token_of(visit, player),
        player: player.clone(),
        pack: snapshot.pack.clone(),
    }))
}

pub async fn add(staff: &Staff, patch: Patch) -> Result<Entered> {
    let details = patch.ignoring(&READ_ONLY).apply(&Details::default())?;
    let mut change = Change::by_staff(staff).await?;
    let entered = enter_one(staff, &mut change, details).await?;
    change.tell_only([]);
    welcome(&mut change, &entered.player).await?;
    change.commit(Record::new(format!("Added {}", mention(entered.player.id)))).await?;
    Ok(entered)
}

/// Adds them all, or none.
pub async fn add_many(staff: &Staff, new: Vec<Details>) -> Result<Vec<Player>> {
    let mut change = Change::by_staff(staff).await?;
    let pack = change.pack().await?;
    let players = enter(&mut change, &pack, new).await?;
    change.commit(Record::new(format!("Added {}", mentions(&players)))).await?;
    Ok(players)
}

pub async fn update(staff: &Staff, id: PlayerId, patch: Patch) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let (conn, event) = change.store();
    let (before, pack) = (store::players::get(conn, event, id).await?, change.pack().await?);
    let version = patch.version;
    let mut details = patch.ignoring(&READ_ONLY).apply(&before.details)?.checked(&pack)?;
    details.match_armies(&before.details.armies)?;
    if details == before.details {
        return Ok(());
    }
    check_fresh("This player’s entry", version, before.version)?;
    details.check_visible(&before.details)?;
    check_unique(&mut change, Some(id), std::slice::from_ref(&details)).await?;
    check_armies_kept(&mut change, &before, &details).await?;
    let status = std::mem::replace(&mut details.status, before.details.status);
    let mut after = Player { details, ..before.clone() };
    let bears_on_places = status != before.details.status
        || after.details.armies != before.details.armies
        || after.details.spare != before.details.spare;
    if bears_on_places {
        set_status(&mut change, &mut after, status).await?;
    }
    let verb = match (before.details.status, after.details.status) {
        (PlayerStatus::Active, PlayerStatus::Dropped) => "Dropped",
        (PlayerStatus::Dropped | PlayerStatus::Withdrawn, PlayerStatus::Active) => "Reinstated",
        _ => "Edited",
    };
    let record = Record::new(format!("{verb} {}", mention(id))).comparing(&before.details, &after.details);
    let (conn, event) = change.store();
    store::players::update(conn, event, &after).await?;
    if before.is_waiting() && after.is_active() {
        attendance::mail_place(&mut change, &after).await?;
    }
    if bears_on_places {
        return attendance::commit_moving_up(change, record).await;
    }
    change.tell_only([id]);
    change.commit(record).await
}

async fn set_status(change: &mut Change, player: &mut Player, mut status: PlayerStatus) -> Result<()> {
    let snapshot = change.snapshot().await?;
    let has_played = snapshot.has_played(player.id);
    if matches!(status, PlayerStatus::Waiting | PlayerStatus::Withdrawn) && has_played {
        let name = player.name();
        return Err(Error::conflict(format!(
            "{name} has been in a round, and so keeps a place. Drop them instead."
        )));
    }
    if status == PlayerStatus::Active && player.has_left_the_list() && !has_played && !player.details.spare {
        status = snapshot.places().status_of_newcomer(&player.details);
    }
    player.set_status(status, snapshot.roster.next_number());
    Ok(())
}

pub(super) fn has_namesake(roster: &Roster, name: &str) -> bool {
    let name = text::plain(name);
    let mut entered = roster.all().iter().filter(|player| player.details.status != PlayerStatus::Withdrawn);
    entered.any(|player| text::plain(player.name()) == name)
}

async fn welcome(change: &mut Change, player: &Player) -> Result<()> {
    let news = if player.is_active() {
        "You are entered."
    } else {
        "The event is full, so you are on the waiting list."
    };
    links::mail(change, player, "Your private link", news).await
}

async fn enter_one(visit: &Visit, change: &mut Change, details: Details) -> Result<Entered> {
    let pack = change.pack().await?;
    let saved = enter(change, &pack, vec![details]).await?.pop();
    let player = saved.ok_or_else(|| Error::internal(anyhow::anyhow!("no player was saved")))?;
    Ok(Entered { token: links::token_of(visit, &player), player, pack })
}

pub(super) async fn enter(change: &mut Change, pack: &Pack, new: Vec<Details>) -> Result<Vec<Player>> {
    let (conn, event) = change.store();
    let (count, last_entry) = store::players::headcount(conn, event).await?;
    if count + new.len() > MOST_PLAYERS {
        return Err(Error::invalid(format!(
            "An event takes 4,096 players at most, and this one has {count}."
        )));
    }
    let new: Vec<Details> = new.into_iter().map(|details| details.checked(pack)).collect::<Result<_>>()?;
    for details in &new {
        details.check_visible(&Details::default())?;
    }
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
    let spares = new.iter().filter(|details| details.is_active_spare()).count();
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
    let name = before.name();
    if let Some(round) = store::games::first_fielded(conn, event, &removed).await? {
        let detail =
            format!("{name} fields that army in round {round}, so it can be changed but not removed.");
        return Err(Error::conflict(detail).at("armies"));
    }
    let mut has_list = false;
    for army in removed {
        has_list |= store::lists::get(conn, event, army).await?.approval.working_copy().is_some();
    }
    if has_list {
        change
            .visit
            .confirm_loss(&format!("This removes an army of {name}, and its army list goes with it."))?;
    }
    Ok(())
}
