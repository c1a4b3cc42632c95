use adjutant_domain::pairing::Origin;
use adjutant_domain::reporting::{Claim, Confirmed, Reports};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Integer, Jsonb, Nullable, Text};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Json, Word, column};
use super::prepared::Prepared;
use super::schema::{games, rounds};
use crate::error::Result;
use crate::model::ids::{ArmyId, EventId, GameId, PlayerId};
use crate::model::round::Game;

/// Who plays where.
#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = games, treat_none_as_null = true)]
pub(super) struct Seating {
    table_number: i32,
    a: PlayerId,
    b: PlayerId,
    army_a: Option<ArmyId>,
    army_b: Option<ArmyId>,
    same_side: bool,
    origin: Word<Origin>,
    pinned: bool,
}

/// What has happened there.
#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = games, treat_none_as_null = true)]
pub(super) struct Progress {
    report_a: Option<Json<Claim>>,
    report_b: Option<Json<Claim>>,
    result: Option<Json<Confirmed>>,
    postponed: bool,
    edited_by_own_player: bool,
    version: i64,
    staff_version: i64,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = games)]
struct Row {
    id: GameId,
    round: i32,
    #[diesel(embed)]
    seating: Seating,
    #[diesel(embed)]
    progress: Progress,
}

impl From<Row> for Game {
    fn from(Row { id, round, seating, progress }: Row) -> Self {
        let Seating { table_number, a, b, army_a, army_b, same_side, origin, pinned } = seating;
        let Progress { report_a, report_b, result, postponed, edited_by_own_player, version, staff_version } =
            progress;
        let reports = Reports {
            from_a: report_a.map(|json| json.0),
            from_b: report_b.map(|json| json.0),
            confirmed: result.map(|json| json.0),
            postponed,
        };
        let (round, table) = (round.cast_unsigned(), table_number.cast_unsigned());
        Self {
            id,
            round,
            table,
            a,
            b,
            army_a,
            army_b,
            same_side,
            origin: origin.0,
            pinned,
            reports,
            edited_by_own_player,
            version,
            staff_version,
        }
    }
}

impl From<&Game> for Seating {
    fn from(&Game { table, a, b, army_a, army_b, same_side, origin, pinned, .. }: &Game) -> Self {
        Self {
            table_number: table.cast_signed(),
            a,
            b,
            army_a,
            army_b,
            same_side,
            origin: Word(origin),
            pinned,
        }
    }
}

impl From<&Game> for Progress {
    fn from(game: &Game) -> Self {
        let Reports { from_a, from_b, confirmed, postponed } = game.reports.clone();
        Self {
            report_a: from_a.map(Json),
            report_b: from_b.map(Json),
            result: confirmed.map(Json),
            postponed,
            edited_by_own_player: game.edited_by_own_player,
            version: game.version,
            staff_version: game.staff_version,
        }
    }
}

/// By round, then table.
pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Game>> {
    let own = games::table.filter(games::event_id.eq(event));
    let mut rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    // Sorted here, so that PostgreSQL can send each row as soon as it finds it.
    rows.sort_by_cached_key(|row| (row.round, row.seating.table_number));
    Ok(rows.into_iter().map(Game::from).collect())
}

pub async fn of_round(conn: &mut Conn, event: EventId, round: u32) -> Result<Vec<Game>> {
    let own = games::table.filter(games::event_id.eq(event)).filter(games::round.eq(round.cast_signed()));
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(Game::from).collect())
}

/// Those of the games that exist, each with whether its round is published.
pub async fn several(conn: &mut Conn, event: EventId, ids: &[GameId]) -> Result<Vec<(Game, bool)>> {
    let found: Vec<(Row, bool)> = games::table
        .inner_join(
            rounds::table.on(rounds::event_id.eq(games::event_id).and(rounds::number.eq(games::round))),
        )
        // Not `=`, which tempts PostgreSQL to go through all the event's games by another index.
        .filter(games::id.eq_any(ids).and(games::event_id.is_not_distinct_from(event)))
        .select((Row::as_select(), rounds::published))
        .load(conn)
        .await?;
    Ok(found.into_iter().map(|(row, published)| (row.into(), published)).collect())
}

/// The first round in which any of `armies` has a game.
pub async fn first_fielded(conn: &mut Conn, event: EventId, armies: &[ArmyId]) -> Result<Option<i32>> {
    let fielded = games::army_a.eq_any(armies).or(games::army_b.eq_any(armies));
    let found = games::table.filter(games::event_id.eq(event)).filter(fielded);
    Ok(found.select(diesel::dsl::min(games::round)).first(conn).await?)
}

/// Saves the games' reports and results, leaving their seating alone. It finds them as [`several`] does.
pub async fn save_progress(conn: &mut Conn, event: EventId, games: &[&Game]) -> Result<()> {
    type Jsons = Array<Nullable<Jsonb>>;
    let update = diesel::sql_query(
        "UPDATE games SET (report_a, report_b, result, postponed, edited_by_own_player, version, staff_version) \
         = (new.a, new.b, new.result, new.postponed, new.edited, new.version, new.staff_version) \
         FROM unnest($2, $3, $4, $5, $6, $7, $8, $9) \
         AS new (id, a, b, result, postponed, edited, version, staff_version) \
         WHERE games.id = new.id AND games.id = ANY($2) AND games.event_id IS NOT DISTINCT FROM $1",
    )
    .bind::<BigInt, _>(event)
    .bind::<Array<BigInt>, _>(column(games, |game| game.id))
    .bind::<Jsons, _>(column(games, |game| game.reports.from_a.as_ref().map(Json)))
    .bind::<Jsons, _>(column(games, |game| game.reports.from_b.as_ref().map(Json)))
    .bind::<Jsons, _>(column(games, |game| game.reports.confirmed.as_ref().map(Json)))
    .bind::<Array<Bool>, _>(column(games, |game| game.reports.postponed))
    .bind::<Array<Bool>, _>(column(games, |game| game.edited_by_own_player))
    .bind::<Array<BigInt>, _>(column(games, |game| game.version))
    .bind::<Array<BigInt>, _>(column(games, |game| game.staff_version));
    Prepared(update).execute(conn).await?;
    Ok(())
}

pub(super) async fn save(conn: &mut Conn, event: EventId, game: &Game) -> Result<()> {
    let row = games::table.find(game.id).filter(games::event_id.eq(event));
    diesel::update(row).set((Seating::from(game), Progress::from(game))).execute(conn).await?;
    Ok(())
}

pub(super) async fn delete(conn: &mut Conn, event: EventId, ids: &[GameId]) -> Result<()> {
    diesel::delete(games::table.filter(games::event_id.eq(event)).filter(games::id.eq_any(ids)))
        .execute(conn)
        .await?;
    Ok(())
}

/// Inserts unplayed games. An array to a column is far quicker to parse than a parameter to a value.
pub(super) async fn insert(conn: &mut Conn, event: EventId, round: u32, new: &[&Game]) -> Result<()> {
    diesel::sql_query(
        "INSERT INTO games (event_id, round, table_number, a, b, army_a, army_b, same_side, origin, pinned, \
         edited_by_own_player) SELECT $1, $2, * FROM unnest($3, $4, $5, $6, $7, $8, $9, $10, $11)",
    )
    .bind::<BigInt, _>(event)
    .bind::<Integer, _>(round.cast_signed())
    .bind::<Array<Integer>, _>(column(new, |game| game.table.cast_signed()))
    .bind::<Array<BigInt>, _>(column(new, |game| game.a))
    .bind::<Array<BigInt>, _>(column(new, |game| game.b))
    .bind::<Array<Nullable<BigInt>>, _>(column(new, |game| game.army_a))
    .bind::<Array<Nullable<BigInt>>, _>(column(new, |game| game.army_b))
    .bind::<Array<Bool>, _>(column(new, |game| game.same_side))
    .bind::<Array<Text>, _>(column(new, |game| Word(game.origin)))
    .bind::<Array<Bool>, _>(column(new, |game| game.pinned))
    .bind::<Array<Bool>, _>(column(new, |game| game.edited_by_own_player))
    .execute(conn)
    .await?;
    Ok(())
}
