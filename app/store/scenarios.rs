use std::collections::{BTreeMap, HashMap};

use adjutant_domain::rulesets::{RoundPlan, Sealed, SetUp};
use chrono::NaiveTime;
use diesel::prelude::*;
use diesel::upsert::excluded;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::Json;
use super::schema::{round_plans, set_ups};
use crate::error::Result;
use crate::model::ids::{EventId, GameId};
use crate::model::scenario::{GameSetUp, Plan};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = round_plans, primary_key(event_id, round), treat_none_as_null = true)]
struct PlanRow {
    event_id: EventId,
    round: i32,
    plan: Json<RoundPlan>,
    finishes_at: Option<NaiveTime>,
    version: i64,
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = set_ups)]
struct SetUpRow {
    game_id: GameId,
    event_id: EventId,
    set_up: Json<SetUp>,
    sealed: Json<Vec<Sealed>>,
}

impl From<SetUpRow> for GameSetUp {
    fn from(row: SetUpRow) -> Self {
        Self { steps: row.set_up.0, sealed: row.sealed.0 }
    }
}

pub(super) async fn plans(conn: &mut Conn, event: EventId) -> Result<BTreeMap<u32, Plan>> {
    let own = round_plans::table.filter(round_plans::event_id.eq(event));
    let rows: Vec<PlanRow> = own.select(PlanRow::as_select()).load(conn).await?;
    let plan = |PlanRow { round, plan, finishes_at, version, .. }: PlanRow| {
        (round.cast_unsigned(), Plan { scenario: plan.0, finishes_at, version })
    };
    Ok(rows.into_iter().map(plan).collect())
}

pub async fn save_plan(conn: &mut Conn, event: EventId, round: u32, plan: Plan) -> Result<()> {
    let Plan { scenario, finishes_at, version } = plan;
    let row =
        PlanRow { event_id: event, round: round.cast_signed(), plan: Json(scenario), finishes_at, version };
    let insert = diesel::insert_into(round_plans::table).values(&row);
    insert
        .on_conflict((round_plans::event_id, round_plans::round))
        .do_update()
        .set(&row)
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn set_ups(conn: &mut Conn, event: EventId) -> Result<HashMap<GameId, GameSetUp>> {
    let own = set_ups::table.filter(set_ups::event_id.eq(event));
    let rows: Vec<SetUpRow> = own.select(SetUpRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(|row| (row.game_id, row.into())).collect())
}

pub async fn set_ups_of(
    conn: &mut Conn,
    event: EventId,
    games: &[GameId],
) -> Result<HashMap<GameId, GameSetUp>> {
    let own = set_ups::table.filter(set_ups::event_id.eq(event)).filter(set_ups::game_id.eq_any(games));
    let rows: Vec<SetUpRow> = own.select(SetUpRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(|row| (row.game_id, row.into())).collect())
}

pub async fn set_up(conn: &mut Conn, event: EventId, game: GameId) -> Result<Option<GameSetUp>> {
    Ok(set_ups_of(conn, event, &[game]).await?.remove(&game))
}

pub async fn save_set_ups(conn: &mut Conn, event: EventId, new: Vec<(GameId, GameSetUp)>) -> Result<()> {
    let row = |(game_id, GameSetUp { steps, sealed }): (GameId, GameSetUp)| SetUpRow {
        game_id,
        event_id: event,
        set_up: Json(steps),
        sealed: Json(sealed),
    };
    diesel::insert_into(set_ups::table)
        .values(new.into_iter().map(row).collect::<Vec<SetUpRow>>())
        .on_conflict(set_ups::game_id)
        .do_update()
        .set((set_ups::set_up.eq(excluded(set_ups::set_up)), set_ups::sealed.eq(excluded(set_ups::sealed))))
        .execute(conn)
        .await?;
    Ok(())
}
