//! The forms that have been saved lately.

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::whole_event::Digest;
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{Array, Bytea};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::prepared::Prepared;
use super::schema::receipts;
use crate::error::Result;

/// Returns how many were new. It waits for any transaction that has added the same one.
pub async fn add(conn: &mut Conn, digests: &[Digest]) -> Result<usize> {
    if digests.is_empty() {
        return Ok(0);
    }
    let insert = diesel::sql_query("INSERT INTO receipts (digest) SELECT unnest($1) ON CONFLICT DO NOTHING");
    Ok(Prepared(insert.bind::<Array<Bytea>, _>(slices(digests))).execute(conn).await?)
}

pub async fn known(conn: &mut Conn, digests: &[Digest]) -> Result<Vec<Vec<u8>>> {
    if digests.is_empty() {
        return Ok(Vec::new());
    }
    let found = receipts::table.filter(receipts::digest.eq_any(slices(digests)));
    Ok(found.select(receipts::digest).load(conn).await?)
}

pub async fn note_entered(conn: &mut Conn, digest: Digest, player: EntryId) -> Result<()> {
    diesel::update(receipts::table.find(digest.as_slice()))
        .set(receipts::entered.eq(player.0))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn entered(conn: &mut Conn, digest: Digest) -> Result<Option<EntryId>> {
    let found = receipts::table.find(digest.as_slice()).select(receipts::entered);
    Ok(found.first::<Option<i64>>(conn).await.optional()?.flatten().map(EntryId))
}

pub async fn forget_before(conn: &mut Conn, time: DateTime<Utc>) -> Result<()> {
    diesel::delete(receipts::table.filter(receipts::made_at.lt(time))).execute(conn).await?;
    Ok(())
}

fn slices(digests: &[Digest]) -> Vec<&[u8]> {
    digests.iter().map(Digest::as_slice).collect()
}
