use adjutant_domain::commands::results::{Followed, LoneGame};
use adjutant_domain::ids::{ArmyId, EntryId, EventId, GameId};
use adjutant_domain::pairing::Origin;
use adjutant_domain::reporting::{Claim, Confirmed, Reports};
use adjutant_domain::tournament::game::{Game, GameDetails, GameKind};
use adjutant_domain::tournament::no_such_game;
use diesel::dsl::max;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::{Json, Word};
use super::rows::{self, row};
use super::schema::{games, rounds};
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = games)]
pub(super) struct GameRow {
    id: i64,
    round: i32,
    table_number: i32,
    a: i64,
    b: i64,
    army_a: Option<i64>,
    army_b: Option<i64>,
    kind: Word<GameKind>,
    same_side: bool,
    origin: Word<Origin>,
    pinned: bool,
    edited_by_own_player: bool,
    report_a: Option<Json<Claim>>,
    report_b: Option<Json<Claim>>,
    result: Option<Json<Confirmed>>,
    postponed: bool,
    version: i64,
    staff_version: i64,
}

row!(GameRow in games by id);

impl GameRow {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            id: game.id.0,
            round: game.round.cast_signed(),
            table_number: game.table.cast_signed(),
            a: game.a.0,
            b: game.b.0,
            army_a: game.army_a.map(|army| army.0),
            army_b: game.army_b.map(|army| army.0),
            kind: Word(game.details.kind),
            same_side: game.details.same_side,
            origin: Word(game.details.origin),
            pinned: game.details.pinned,
            edited_by_own_player: game.details.edited_by_own_player,
            report_a: game.reports.from_a.clone().map(Json),
            report_b: game.reports.from_b.clone().map(Json),
            result: game.reports.confirmed.clone().map(Json),
            postponed: game.reports.postponed,
            version: game.version,
            staff_version: game.staff_version,
        }
    }

    fn read(self) -> Game {
        Game {
            id: GameId(self.id),
            round: self.round.cast_unsigned(),
            table: self.table_number.cast_unsigned(),
            a: EntryId(self.a),
            b: EntryId(self.b),
            army_a: self.army_a.map(ArmyId),
            army_b: self.army_b.map(ArmyId),
            details: GameDetails {
                kind: self.kind.0,
                same_side: self.same_side,
                origin: self.origin.0,
                pinned: self.pinned,
                edited_by_own_player: self.edited_by_own_player,
            },
            reports: Reports {
                from_a: self.report_a.map(|json| json.0),
                from_b: self.report_b.map(|json| json.0),
                confirmed: self.result.map(|json| json.0),
                postponed: self.postponed,
            },
            version: self.version,
            staff_version: self.staff_version,
        }
    }
}

/// By round, then table.
pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Game>> {
    let own = games::table.filter(games::event_id.eq(event.0));
    let mut rows: Vec<GameRow> = own.select(GameRow::as_select()).load(conn).await?;
    // Sorted here, so that PostgreSQL can send each row as soon as it finds it.
    rows.sort_by_cached_key(|row| (row.round, row.table_number));
    Ok(rows.into_iter().map(GameRow::read).collect())
}

pub async fn get(conn: &mut Conn, event: EventId, id: GameId) -> Result<LoneGame> {
    Ok(several(conn, event, &[id]).await?.pop().ok_or_else(no_such_game)?)
}

/// Those of the games that exist.
pub async fn several(conn: &mut Conn, event: EventId, ids: &[GameId]) -> Result<Vec<LoneGame>> {
    let ids: Vec<i64> = ids.iter().map(|id| id.0).collect();
    let found: Vec<(GameRow, bool, i32)> = games::table
        .inner_join(
            rounds::table.on(rounds::event_id.eq(games::event_id).and(rounds::number.eq(games::round))),
        )
        // Not `=`, which tempts PostgreSQL to go through all the event's games by another index.
        .filter(games::id.eq_any(ids).and(games::event_id.is_not_distinct_from(event.0)))
        .select((GameRow::as_select(), rounds::published, rounds::stage))
        .load(conn)
        .await?;
    let (mut last_round, mut last_stage): (Option<i32>, Option<i32>) = (None, None);
    if found.iter().any(|(row, ..)| row.kind.0 != GameKind::Usual) {
        let own = rounds::table.filter(rounds::event_id.eq(event.0));
        (last_round, last_stage) = own.select((max(rounds::number), max(rounds::stage))).first(conn).await?;
    }
    let mut lone: Vec<LoneGame> = Vec::with_capacity(found.len());
    for (row, is_published, stage) in found {
        let followed: Followed =
            Followed { by_round: Some(row.round) < last_round, by_stage: Some(stage) < last_stage };
        lone.push(LoneGame::new(row.read(), is_published, followed));
    }
    Ok(lone)
}

pub async fn save(conn: &mut Conn, event: EventId, games: &[&Game]) -> Result<()> {
    let rows: Vec<GameRow> = games.iter().map(|game| GameRow::new(game)).collect();
    rows::save(conn, event, &rows).await
}
