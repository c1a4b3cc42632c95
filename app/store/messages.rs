use adjutant_domain::ids::EventId;
use adjutant_domain::tournament::messages::{Draft, Message};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::Json;
use super::rows::{Diff, row};
use super::schema::messages;
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = messages)]
struct MessageRow {
    id: i64,
    sent_at: DateTime<Utc>,
    content: Json<Draft>,
}

row!(MessageRow in messages by event_id, id);

impl MessageRow {
    fn new(Message { id, sent_at, content }: &Message) -> Self {
        Self { id: *id, sent_at: *sent_at, content: Json(content.clone()) }
    }

    fn read(self) -> Message {
        Message { id: self.id, sent_at: self.sent_at, content: self.content.0 }
    }
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Message>> {
    let own = messages::table.filter(messages::event_id.eq(event.0)).order(messages::id);
    let rows: Vec<MessageRow> = own.select(MessageRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(MessageRow::read).collect())
}

pub async fn get(conn: &mut Conn, event: EventId, id: i64) -> Result<Option<Message>> {
    let own = messages::table.find((event.0, id)).select(MessageRow::as_select());
    Ok(own.first(conn).await.optional()?.map(MessageRow::read))
}

pub(super) async fn save(
    conn: &mut Conn,
    event: EventId,
    before: &[Message],
    after: &[Message],
) -> Result<()> {
    if before == after {
        return Ok(());
    }
    Diff::between(before.iter().map(MessageRow::new), after.iter().map(MessageRow::new))
        .apply(conn, event)
        .await
}
