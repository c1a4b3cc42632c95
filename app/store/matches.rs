use adjutant_domain::ids::{EntryId, EventId, GameId};
use adjutant_domain::tournament::team_match::{MatchState, TeamMatch};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::Json;
use super::rows::row;
use super::schema::matches;
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = matches)]
pub(super) struct MatchRow {
    id: i64,
    round: i32,
    a: i64,
    b: i64,
    state: Json<MatchState>,
    version: i64,
}

row!(MatchRow in matches by id);

impl MatchRow {
    pub(super) fn new(teams: &TeamMatch) -> Self {
        let TeamMatch { id, round, a, b, state, games: _, version } = teams;
        Self {
            id: id.0,
            round: round.cast_signed(),
            a: a.0,
            b: b.0,
            state: Json(state.clone()),
            version: *version,
        }
    }

    fn read(self) -> TeamMatch {
        let Self { id, round, a, b, state, version } = self;
        TeamMatch {
            id: GameId(id),
            round: round.cast_unsigned(),
            a: EntryId(a),
            b: EntryId(b),
            state: state.0,
            games: Vec::new(),
            version,
        }
    }
}

/// Without their games.
pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<TeamMatch>> {
    let own = matches::table.filter(matches::event_id.eq(event.0));
    let rows: Vec<MatchRow> = own.select(MatchRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(MatchRow::read).collect())
}
