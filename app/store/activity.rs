//! Whether anyone is playing, across all events.

use chrono::{DateTime, Utc};
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{events, games, history, rounds};
use crate::error::Result;

/// Whether a published game awaits its result, in an open event that has changed since then.
pub async fn has_game_in_play(conn: &mut Conn, since: DateTime<Utc>) -> Result<bool> {
    let last_change = history::event_id.eq(events::id).and(history::revision.eq(events::revision));
    let lively = events::table.inner_join(history::table.on(last_change));
    let lively = lively.filter(events::closed.eq(false).and(history::made_at.gt(since)));
    let lively: Vec<i64> = lively.select(events::id).load(conn).await?;

    let its_round = rounds::event_id.eq(games::event_id).and(rounds::number.eq(games::round));
    let published = games::table.inner_join(rounds::table.on(its_round)).filter(rounds::published);
    let awaited = games::result.is_null().and(games::postponed.eq(false));
    Ok(diesel::select(exists(published.filter(games::event_id.eq_any(lively).and(awaited))))
        .get_result(conn)
        .await?)
}
