//! What the mail server has taken: for the daily limits, and for the delivery of each message.

use adjutant_domain::ids::{EntryId, EventId};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool, Nullable};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::outbox::Letter;
use super::schema::sent_mail;
use crate::error::Result;

/// How many emails there have been in the last 24 hours.
#[derive(Clone, Copy, QueryableByName)]
pub struct Volume {
    #[diesel(sql_type = BigInt)]
    pub event: i64,
    /// In all the events of its keeper.
    #[diesel(sql_type = BigInt)]
    pub account: i64,
    #[diesel(sql_type = BigInt)]
    pub installation: i64,
}

/// It also forgets whatever neither a limit nor a message needs any longer.
pub async fn add(conn: &mut Conn, letter: &Letter) -> Result<()> {
    let Some(event) = letter.event() else { return Ok(()) };
    let (player, message): (Option<i64>, Option<i64>) = match *letter {
        Letter::Message { player, message, .. } => (Some(player.0), Some(message)),
        _ => (None, None),
    };
    diesel::sql_query(
        "WITH old AS (DELETE FROM sent_mail \
                      WHERE sent_at < now() - interval '1 day' AND (event_id IS NULL OR message_id IS NULL)) \
         INSERT INTO sent_mail (event_id, keeper_id, player_id, message_id) \
         SELECT id, keeper_id, $2, $3 FROM events WHERE id = $1",
    )
    .bind::<BigInt, _>(event.0)
    .bind::<Nullable<BigInt>, _>(player)
    .bind::<Nullable<BigInt>, _>(message)
    .execute(conn)
    .await?;
    Ok(())
}

/// `with_queued` also counts what is on its way.
pub async fn volume(conn: &mut Conn, event: EventId, with_queued: bool) -> Result<Volume> {
    let query = diesel::sql_query(
        "SELECT count(*) FILTER (WHERE event_id = $1) AS event, \
                count(*) FILTER (WHERE keeper_id = (SELECT keeper_id FROM events WHERE id = $1)) AS account, \
                count(*) AS installation \
         FROM (SELECT event_id, keeper_id FROM sent_mail WHERE sent_at > now() - interval '1 day' \
               UNION ALL \
               SELECT event_id, keeper_id FROM outbox JOIN events ON events.id = event_id \
               WHERE $2 AND due_at IS NOT NULL) AS mail",
    );
    Ok(query.bind::<BigInt, _>(event.0).bind::<Bool, _>(with_queued).get_result(conn).await?)
}

/// Each message's id, with each player whom it has been mailed to.
pub async fn of_messages(conn: &mut Conn, event: EventId) -> Result<Vec<(i64, EntryId)>> {
    let own = sent_mail::table.filter(sent_mail::event_id.eq(event.0));
    let rows: Vec<(Option<i64>, Option<i64>)> =
        own.select((sent_mail::message_id, sent_mail::player_id)).load(conn).await?;
    Ok(rows.into_iter().filter_map(|(message, player)| Some((message?, EntryId(player?)))).collect())
}
