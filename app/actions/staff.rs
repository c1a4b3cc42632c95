//! Who runs an event, and which of them also play.

use chrono::TimeDelta;

use super::access::Staff;
use super::accounts;
use super::change::Change;
use super::duties::{Attend, Own};
use crate::error::{Error, Result};
use crate::model::history::{Record, mention};
use crate::model::ids::{OrganiserId, PlayerId};
use crate::model::staff::{Post, Role};
use crate::store;

const MOST_STAFF: usize = 100;
const INVITATION_LASTS: TimeDelta = TimeDelta::days(14);

pub struct Member {
    pub id: OrganiserId,
    pub email: String,
    pub post: Post,
    /// For the owner to pass on: the path at which someone with no password yet chooses one.
    pub invitation: Option<String>,
}

pub async fn members(staff: &Staff<Attend>) -> Result<Vec<Member>> {
    let all = store::staff::all(&mut *staff.app.pool.get().await?, staff.event().id).await?;
    let member = |(account, post): (store::accounts::Account, Post)| Member {
        invitation: (staff.has_duty::<Own>() && account.is_invited())
            .then(|| accounts::password_path(&staff.app, &account, INVITATION_LASTS)),
        id: account.id,
        email: account.email,
        post,
    };
    Ok(all.into_iter().map(member).collect())
}

/// Adds someone or changes their role. Anyone without an account gets one, with no password yet.
pub async fn appoint(owner: &Staff<Own>, email: &str, role: Role) -> Result<()> {
    let mut change = Change::even_if_closed(owner).await?;
    let (conn, event) = change.store();
    let account = accounts::find_or_invite(conn, email).await?;
    let members = store::staff::all(conn, event).await?;
    let earlier = members.iter().find(|(member, _)| member.id == account.id).map(|(_, post)| post.role);
    if earlier == Some(role) {
        return Ok(());
    }
    check_not_self(owner, account.id)?;
    if earlier.is_none() && members.len() >= MOST_STAFF {
        return Err(Error::invalid(format!("An event can have {MOST_STAFF} staff at most.")));
    }
    store::staff::appoint(conn, event, account.id, role).await?;
    let [from, to] = [earlier, Some(role)].map(|role| role.map(|role| role.title().to_owned()));
    change.tell_only([]);
    change.commit(Record::new("Changed the staff").with(&account.email, from, to)).await?;
    if let (Ok(mailer), true) = (owner.app.mailer(), account.is_invited()) {
        let (event, link) = (
            &owner.event().settings.name,
            mailer.link(&accounts::password_path(&owner.app, &account, INVITATION_LASTS)),
        );
        let body = format!(
            "{} has put you on the staff of {event}. Choose your password here:\n{link}\n",
            owner.organiser().email()
        );
        mailer.send(&account.email, &format!("{event}: you are on the staff"), body);
    }
    Ok(())
}

pub async fn remove(owner: &Staff<Own>, id: OrganiserId) -> Result<()> {
    check_not_self(owner, id)?;
    let mut change = Change::even_if_closed(owner).await?;
    let (conn, event) = change.store();
    let members = store::staff::all(conn, event).await?;
    let (account, post) = members
        .iter()
        .find(|(member, _)| member.id == id)
        .ok_or_else(|| Error::not_found("They are not on the staff."))?;
    if post.role == Role::Owner && members.iter().filter(|(_, other)| other.role == Role::Owner).count() == 1
    {
        return Err(Error::conflict("An event needs an owner. Appoint another first."));
    }
    store::staff::remove(conn, event, id).await?;
    change.tell_only([]);
    change
        .commit(Record::new("Changed the staff").with(
            &account.email,
            Some(post.role.title().to_owned()),
            None,
        ))
        .await
}

/// "This player is me". An organiser can see every private link anyway; other staff must hold the player's.
pub async fn play_as(staff: &Staff<Attend>, player: Option<PlayerId>) -> Result<()> {
    if player.is_some() && !staff.is_organiser() && staff.player() != player {
        return Err(Error::forbidden(
            "Open your own private link in this browser first. An organiser can show it to you.",
        ));
    }
    let mut change = Change::by_staff(staff).await?;
    let (conn, event) = change.store();
    let own = staff.organiser().id();
    if let Some(player) = player {
        let name = store::players::get(conn, event, player).await?.details.name;
        let members = store::staff::all(conn, event).await?;
        if let Some((other, _)) =
            members.iter().find(|(member, post)| member.id != own && post.plays_as == Some(player))
        {
            return Err(Error::conflict(format!("{} has already said that they are {name}.", other.email)));
        }
    }
    store::staff::set_player(conn, event, own, player).await?;
    change.tell_only([]);
    change
        .commit(Record::new("Said which player they are").with(
            "player",
            staff.plays_as().map(mention),
            player.map(mention),
        ))
        .await
}

fn check_not_self(owner: &Staff<Own>, id: OrganiserId) -> Result<()> {
    if owner.organiser().id() == id {
        return Err(Error::conflict(
            "You cannot change your own role. Make someone else an owner, and ask them to.",
        ));
    }
    Ok(())
}
