//! The content of missions' pictures and of handouts, by SHA-256. The tournament says which there are.

use std::collections::BTreeSet;

use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::Tournament;
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::mission_pictures::{self, content, digest, event_id};
use crate::error::Result;

/// `None` if it has been removed since its tournament was loaded.
pub async fn get(conn: &mut Conn, event: EventId, sha256: &str) -> Result<Option<Vec<u8>>> {
    Ok(mission_pictures::table.find((event.0, sha256)).select(content).first(conn).await.optional()?)
}

pub async fn add(conn: &mut Conn, event: EventId, sha256: &str, file: &[u8]) -> Result<()> {
    let row = (event_id.eq(event.0), digest.eq(sha256), content.eq(file));
    diesel::insert_into(mission_pictures::table).values(row).on_conflict_do_nothing().execute(conn).await?;
    Ok(())
}

/// Gives a `copy` its files, from the event that it is a copy of. Returns whether they were all still there.
pub async fn copy(conn: &mut Conn, model: EventId, copy: &Tournament) -> Result<bool> {
    let (wanted, to): (BTreeSet<&str>, EventId) = (copy.files(), copy.event.id);
    let own = mission_pictures::table.filter(event_id.eq(model.0)).filter(digest.eq_any(&wanted));
    let copied: usize = diesel::insert_into(mission_pictures::table)
        .values(own.select((to.0.into_sql::<BigInt>(), digest, content)))
        .into_columns((event_id, digest, content))
        .execute(conn)
        .await?;
    Ok(copied == wanted.len())
}

/// Deletes those that only `before` has.
pub(super) async fn delete_unused(conn: &mut Conn, before: &Tournament, after: &Tournament) -> Result<()> {
    let unused: BTreeSet<&str> = &before.files() - &after.files();
    if !unused.is_empty() {
        let own = mission_pictures::table.filter(event_id.eq(after.event.id.0));
        diesel::delete(own.filter(digest.eq_any(unused))).execute(conn).await?;
    }
    Ok(())
}
