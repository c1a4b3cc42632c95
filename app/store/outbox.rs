//! Mail that is yet to be sent. Its times are by the database's clock, which every process shares.

use std::time::Duration;

use adjutant_domain::commands::Mail;
use adjutant_domain::ids::{EntryId, EventId};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Double, Nullable, Text};
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};

use super::Conn;
use super::columns::Json;
use super::schema::outbox;
use crate::error::Result;
use crate::ids::OrganiserId;
use crate::wording;

/// Whom a message is for, and what it tells. The address and the link are looked up as it is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Letter {
    News { event: EventId, player: EntryId, subject: String, news: String },
    Message { event: EventId, player: EntryId, message: i64 },
    Appointment { event: EventId, account: OrganiserId, by: String },
    PasswordReset { account: OrganiserId },
}

pub struct Queued {
    pub id: i64,
    pub letter: Letter,
    pub message_id: String,
    pub queued_at: DateTime<Utc>,
    pub tries: i32,
    /// `None` once it has been given up.
    pub due_at: Option<DateTime<Utc>>,
    pub failure: Option<String>,
}

#[derive(Queryable, QueryableByName, Selectable)]
#[diesel(table_name = outbox)]
struct Row {
    id: i64,
    letter: Json<Letter>,
    message_id: String,
    queued_at: DateTime<Utc>,
    tries: i32,
    due_at: Option<DateTime<Utc>>,
    failure: Option<String>,
}

impl From<Row> for Queued {
    fn from(Row { id, letter, message_id, queued_at, tries, due_at, failure }: Row) -> Self {
        Self { id, letter: letter.0, message_id, queued_at, tries, due_at, failure }
    }
}

impl Letter {
    pub fn to_player(event: EventId, player: EntryId, mail: Mail) -> Self {
        match mail {
            Mail::Message(message) => Self::Message { event, player, message },
            Mail::News(news) => {
                let (subject, news) = wording::news(news);
                Self::News { event, player, subject: subject.to_owned(), news: news.to_owned() }
            }
        }
    }

    pub fn event(&self) -> Option<EventId> {
        match *self {
            Self::News { event, .. } | Self::Message { event, .. } | Self::Appointment { event, .. } => {
                Some(event)
            }
            Self::PasswordReset { .. } => None,
        }
    }
}

pub async fn add(conn: &mut Conn, letter: &Letter) -> Result<()> {
    let (player, account) = match *letter {
        Letter::News { player, .. } | Letter::Message { player, .. } => (Some(player.0), None),
        Letter::Appointment { account, .. } | Letter::PasswordReset { account } => (None, Some(account)),
    };
    diesel::insert_into(outbox::table)
        .values((
            outbox::event_id.eq(letter.event().map(|event| event.0)),
            outbox::player_id.eq(player),
            outbox::organiser_id.eq(account),
            outbox::letter.eq(Json(letter)),
        ))
        .execute(conn)
        .await?;
    Ok(())
}

/// Takes a message that is due, and keeps other processes from it for `lease`. New ones come first, and a link that
/// someone is waiting for comes before an organiser's message to a whole event.
pub async fn lease(conn: &mut Conn, lease: Duration) -> Result<Option<Queued>> {
    let statement = diesel::sql_query(
        "UPDATE outbox SET tries = tries + 1, claimed_until = now() + make_interval(secs => $1) \
         WHERE id = (SELECT id FROM outbox \
                     WHERE due_at <= now() AND (claimed_until IS NULL OR claimed_until < now()) \
                     ORDER BY tries, letter->>'kind' = 'message', id LIMIT 1 FOR UPDATE SKIP LOCKED) \
         RETURNING *",
    );
    let row: Option<Row> =
        statement.bind::<Double, _>(lease.as_secs_f64()).get_result(conn).await.optional()?;
    Ok(row.map(Queued::from))
}

/// With no `pause` before the next try, the message is given up.
pub async fn note_failure(conn: &mut Conn, id: i64, reason: &str, pause: Option<Duration>) -> Result<()> {
    diesel::sql_query(
        "UPDATE outbox SET failure = $2, due_at = now() + make_interval(secs => $3), claimed_until = NULL \
         WHERE id = $1",
    )
    .bind::<BigInt, _>(id)
    .bind::<Text, _>(reason)
    .bind::<Nullable<Double>, _>(pause.map(|pause| pause.as_secs_f64()))
    .execute(conn)
    .await?;
    Ok(())
}

pub async fn remove(conn: &mut Conn, id: i64) -> Result<()> {
    diesel::delete(outbox::table.find(id)).execute(conn).await?;
    Ok(())
}

/// Drops an account's mail about one event or, with `None`, about its password.
pub async fn remove_for(conn: &mut Conn, account: OrganiserId, event: Option<EventId>) -> Result<()> {
    let own = outbox::table.filter(outbox::organiser_id.eq(account));
    diesel::delete(own.filter(outbox::event_id.is_not_distinct_from(event.map(|event| event.0))))
        .execute(conn)
        .await?;
    Ok(())
}

/// Oldest first.
pub async fn of_event(conn: &mut Conn, event: EventId) -> Result<Vec<Queued>> {
    let own = outbox::table.filter(outbox::event_id.eq(event.0)).order(outbox::id);
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(Queued::from).collect())
}

pub async fn count_failed(conn: &mut Conn, event: EventId) -> Result<usize> {
    let failed = outbox::table.filter(outbox::event_id.eq(event.0)).filter(outbox::failure.is_not_null());
    let count: i64 = failed.count().get_result(conn).await?;
    Ok(count.try_into().unwrap_or_default())
}

/// Makes the event's failed mail due at once. A lease stays, so what is being sent is not sent twice.
pub async fn retry_failed(conn: &mut Conn, event: EventId) -> Result<()> {
    diesel::sql_query(
        "UPDATE outbox SET due_at = now(), tries = 0, failure = NULL WHERE event_id = $1 AND failure IS NOT NULL",
    )
    .bind::<BigInt, _>(event.0)
    .execute(conn)
    .await?;
    Ok(())
}

pub async fn discard(conn: &mut Conn, event: EventId, id: i64) -> Result<()> {
    diesel::delete(outbox::table.find(id).filter(outbox::event_id.eq(event.0))).execute(conn).await?;
    Ok(())
}
