use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::staff::{Post, Role};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::accounts::Account;
use super::columns::Word;
use super::schema::{organisers, staff};
use crate::error::Result;
use crate::ids::OrganiserId;

pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<(Account, Post)>> {
    let own = staff::table
        .inner_join(organisers::table)
        .filter(staff::event_id.eq(event.0))
        .order(organisers::email_key);
    let rows: Vec<(Account, Word<Role>, Option<i64>)> =
        own.select((Account::as_select(), staff::role, staff::player_id)).load(conn).await?;
    Ok(rows
        .into_iter()
        .map(|(account, role, plays_as)| (account, Post { role: role.0, plays_as: plays_as.map(EntryId) }))
        .collect())
}

/// Adds them to the staff, or changes their role.
pub async fn appoint(conn: &mut Conn, event: EventId, organiser: OrganiserId, role: Role) -> Result<()> {
    diesel::insert_into(staff::table)
        .values((staff::event_id.eq(event.0), staff::organiser_id.eq(organiser), staff::role.eq(Word(role))))
        .on_conflict((staff::event_id, staff::organiser_id))
        .do_update()
        .set(staff::role.eq(Word(role)))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn set_player(
    conn: &mut Conn,
    event: EventId,
    organiser: OrganiserId,
    player: Option<EntryId>,
) -> Result<()> {
    diesel::update(staff::table.find((event.0, organiser)))
        .set(staff::player_id.eq(player.map(|player| player.0)))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn remove(conn: &mut Conn, event: EventId, organiser: OrganiserId) -> Result<()> {
    diesel::delete(staff::table.find((event.0, organiser))).execute(conn).await?;
    Ok(())
}

/// Whether anyone who does not play holds one of these roles.
pub async fn any_impartial(conn: &mut Conn, event: EventId, roles: &[Role]) -> Result<bool> {
    let impartial = staff::table.filter(staff::event_id.eq(event.0)).filter(staff::player_id.is_null());
    let held: Vec<Word<Role>> = impartial.select(staff::role).load(conn).await?;
    Ok(held.iter().any(|role| roles.contains(&role.0)))
}

/// The events in which an account has one of these roles.
pub async fn events_of(conn: &mut Conn, organiser: OrganiserId, roles: &[Role]) -> Result<Vec<EventId>> {
    let posts = staff::table.filter(staff::organiser_id.eq(organiser)).select((staff::event_id, staff::role));
    let posts: Vec<(i64, Word<Role>)> = posts.load(conn).await?;
    let held = posts.into_iter().filter(|(_, Word(role))| roles.contains(role));
    Ok(held.map(|(event, _)| EventId(event)).collect())
}
