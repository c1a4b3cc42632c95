//! Invitations: accounts with no password yet, each on the staff of one event.

use adjutant_domain::ids::EventId;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::staff;
use crate::error::Result;
use crate::ids::OrganiserId;

pub async fn event_of(conn: &mut Conn, invitation: OrganiserId) -> Result<Option<EventId>> {
    let own = staff::table.filter(staff::organiser_id.eq(invitation));
    Ok(own.select(staff::event_id).first(conn).await.optional()?.map(EventId))
}
