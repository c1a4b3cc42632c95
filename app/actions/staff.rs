//! Who runs an event, and which of them also play.

use adjutant_domain::history::{EventDeed, Record, Subject, Value};
use adjutant_domain::ids::EntryId;
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::roster::no_such_player;
use adjutant_domain::tournament::staff::{Post, Role};

use super::access::Staff;
use super::accounts::links;
use super::duties::{Attend, Own};
use super::linking;
use super::lock::Lock;
use super::secrets::Purpose;
use crate::error::{Error, Result};
use crate::ids::OrganiserId;
use crate::store::accounts::Account;
use crate::store::outbox::Letter;
use crate::store::{self, Conn};

const MOST_STAFF: usize = 100;

pub struct Member {
    pub id: OrganiserId,
    pub email: String,
    pub post: Post,
    /// For the owner to pass on: the path at which someone who is invited accepts.
    pub invitation: Option<String>,
}

pub async fn members(staff: &Staff<Attend>) -> Result<Vec<Member>> {
    let all = store::staff::all(&mut *staff.app.pool.get().await?, staff.event().id).await?;
    let purpose = Purpose::InvitationShownTo(staff.organiser().id());
    let member = |(account, post): (Account, Post)| Member {
        invitation: (staff.has_duty::<Own>() && account.is_invited())
            .then(|| links::path(&staff.app, &account, purpose)),
        id: account.id,
        email: account.email,
        post,
    };
    Ok(all.into_iter().map(member).collect())
}

/// Adds someone or changes their role. Unless their address has a proved account, they are invited.
pub async fn appoint(owner: &Staff<Own>, email: &str, role: Role) -> Result<()> {
    let email = text::required_email(email)?;
    let key = text::fold_case(&email);
    let mut lock = Lock::by_staff(owner).await?;
    let members = lock_members(owner, &mut lock).await?;
    let (conn, event) = lock.store();
    let (account, earlier) = match members.iter().find(|(member, _)| member.email_key == key) {
        Some((_, post)) if post.role == role => return Ok(()),
        Some((member, post)) => (member.clone(), Some(post.role)),
        None if members.len() >= MOST_STAFF => {
            return Err(Error::invalid(format!("An event can have {MOST_STAFF} staff at most.")));
        }
        None => (proved_or_invited(conn, &email, &key).await?, None),
    };
    check_not_self(owner, account.id)?;
    store::staff::appoint(conn, event, account.id, role).await?;
    if earlier.is_none() {
        let letter =
            Letter::Appointment { event, account: account.id, by: owner.organiser().email().to_owned() };
        owner.app.queue_mail(conn, &letter).await?;
    }
    if earlier.is_none() && account.is_invited() {
        lock.tell(if owner.app.mailer().is_ok() {
            "An invitation is on its way to them."
        } else {
            "Send them the link under their address, at which they accept."
        });
    }
    take_over_people(owner, &mut lock, account.id).await?;
    lock.commit_for(&[], record(&account, earlier, Some(role))).await
}

/// Takes someone off the staff, or withdraws their invitation.
pub async fn remove(owner: &Staff<Own>, id: OrganiserId) -> Result<()> {
    check_not_self(owner, id)?;
    let mut lock = Lock::by_staff(owner).await?;
    let members = lock_members(owner, &mut lock).await?;
    let (conn, event) = lock.store();
    let (account, post) = members
        .iter()
        .find(|(member, _)| member.id == id)
        .ok_or_else(|| Error::not_found("They are not on the staff."))?;
    store::outbox::remove_for(conn, id, Some(event)).await?;
    store::staff::remove(conn, event, id).await?;
    take_over_people(owner, &mut lock, id).await?;
    lock.commit_for(&[], record(account, Some(post.role), None)).await
}

/// "This player is me". An organiser can see every private link anyway; other staff must hold the player's.
pub async fn play_as(staff: &Staff<Attend>, player: Option<EntryId>) -> Result<()> {
    if player.is_some() && !staff.is_organiser() && staff.player() != player {
        return Err(Error::forbidden(
            "Open your own private link in this browser first. An organiser can show it to you.",
        ));
    }
    let mut lock = Lock::by_staff(staff).await?;
    lock.event.check_open()?;
    let (conn, event) = lock.store();
    let own = staff.organiser().id();
    if let Some(player) = player {
        let entry: Entry = store::players::get(conn, event, player).await?;
        if entry.is_team() {
            return Err(no_such_player(player).into());
        }
        let name: &str = entry.name();
        let members = store::staff::all(conn, event).await?;
        if let Some((other, _)) =
            members.iter().find(|(member, post)| member.id != own && post.plays_as == Some(player))
        {
            return Err(Error::conflict(format!("{} has already said that they are {name}.", other.email)));
        }
    }
    store::staff::set_player(conn, event, own, player).await?;
    let mut record: Record = Record::new(EventDeed::SaidWhichPlayer);
    let [from, to] = [staff.plays_as(), player].map(|player| Some(Value::Players(vec![player?])));
    record.note(Subject::field("player"), from, to);
    lock.commit_for(&[], record).await
}

/// The staff, which no invitation can join until the change ends. An owner who has just lost that role
/// is refused, so two who remove each other at once leave one.
async fn lock_members(owner: &Staff<Own>, lock: &mut Lock) -> Result<Vec<(Account, Post)>> {
    let (conn, event) = lock.store();
    store::accounts::lock(conn).await?;
    let members = store::staff::all(conn, event).await?;
    if !members.iter().any(|(member, post)| member.id == owner.organiser().id() && post.role == Role::Owner) {
        return Err(Error::conflict("You are no longer an owner of this event, so nothing was changed."));
    }
    Ok(members)
}

/// For someone whose role has changed, and who may have been the event's keeper.
async fn take_over_people(owner: &Staff<Own>, lock: &mut Lock, from: OrganiserId) -> Result<()> {
    let (conn, event) = lock.store();
    if linking::take_over(conn, event, from, owner.organiser().id()).await? {
        lock.tell("The event’s players were among their people, and are now among yours.");
    }
    Ok(())
}

async fn proved_or_invited(conn: &mut Conn, email: &str, key: &str) -> Result<Account> {
    match store::accounts::by_email(conn, key).await?.into_iter().find(|account| account.is_proved) {
        Some(account) => Ok(account),
        None => store::accounts::insert_invited(conn, email, key).await,
    }
}

fn check_not_self(owner: &Staff<Own>, id: OrganiserId) -> Result<()> {
    if owner.organiser().id() == id {
        return Err(Error::conflict(
            "You cannot change your own role. Make someone else an owner, and ask them to.",
        ));
    }
    Ok(())
}

fn record(member: &Account, from: Option<Role>, to: Option<Role>) -> Record {
    let mut record: Record = Record::new(EventDeed::ChangedStaff);
    record.note(Subject::Staff(member.email.clone()), from.map(Value::Role), to.map(Value::Role));
    record
}
