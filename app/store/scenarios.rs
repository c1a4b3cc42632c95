use std::collections::BTreeMap;

use adjutant_domain::ids::{EventId, GameId};
use adjutant_domain::rulesets::{RoundPlan, Sealed, SetUp};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::mission::Picture;
use adjutant_domain::tournament::scenario::{Background, GameSetUp, Plan, SetUps};
use chrono::{NaiveDate, NaiveTime};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::columns::Json;
use super::rows::{self, Diff, row};
use super::schema::{round_plans, set_ups};
use super::{Conn, lists};
use crate::error::Result;

type Plans = BTreeMap<u32, Plan>;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = round_plans)]
struct PlanRow {
    round: i32,
    plan: Json<RoundPlan>,
    finishes_at: Option<NaiveTime>,
    play_by: Option<NaiveDate>,
    pictures: Json<Vec<Picture>>,
    published_ahead: bool,
    version: i64,
}

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = set_ups)]
struct SetUpRow {
    game_id: i64,
    set_up: Json<SetUp>,
    sealed: Json<Vec<Sealed>>,
}

row!(PlanRow in round_plans by event_id, round);
row!(SetUpRow in set_ups by game_id);

impl PlanRow {
    fn new((round, plan): (&u32, &Plan)) -> Self {
        let Plan { scenario, finishes_at, play_by, pictures, published_ahead, version } = plan.clone();
        let (round, plan, pictures) = (round.cast_signed(), Json(scenario), Json(pictures));
        Self { round, plan, finishes_at, play_by, pictures, published_ahead, version }
    }

    fn read(self) -> (u32, Plan) {
        let Self {
            round,
            plan: Json(scenario),
            finishes_at,
            play_by,
            pictures: Json(pictures),
            published_ahead,
            version,
        } = self;
        (round.cast_unsigned(), Plan { scenario, finishes_at, play_by, pictures, published_ahead, version })
    }
}

impl SetUpRow {
    fn new((game, GameSetUp { steps, sealed }): (GameId, GameSetUp)) -> Self {
        Self { game_id: game.0, set_up: Json(steps), sealed: Json(sealed) }
    }

    fn read(self) -> (GameId, GameSetUp) {
        (GameId(self.game_id), GameSetUp { steps: self.set_up.0, sealed: self.sealed.0 })
    }
}

pub(super) async fn plans(conn: &mut Conn, event: EventId) -> Result<Plans> {
    let own = round_plans::table.filter(round_plans::event_id.eq(event.0));
    let rows: Vec<PlanRow> = own.select(PlanRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(PlanRow::read).collect())
}

pub(super) async fn save_plans(conn: &mut Conn, event: EventId, before: &Plans, after: &Plans) -> Result<()> {
    Diff::between(before.iter().map(PlanRow::new), after.iter().map(PlanRow::new)).apply(conn, event).await
}

pub async fn set_ups(conn: &mut Conn, event: EventId) -> Result<SetUps> {
    let own = set_ups::table.filter(set_ups::event_id.eq(event.0));
    let rows: Vec<SetUpRow> = own.select(SetUpRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(SetUpRow::read).collect())
}

pub async fn set_ups_of(conn: &mut Conn, event: EventId, games: &[GameId]) -> Result<SetUps> {
    let ids: Vec<i64> = games.iter().map(|game| game.0).collect();
    let own = set_ups::table.filter(set_ups::event_id.eq(event.0)).filter(set_ups::game_id.eq_any(ids));
    let rows: Vec<SetUpRow> = own.select(SetUpRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(SetUpRow::read).collect())
}

pub async fn set_up(conn: &mut Conn, event: EventId, game: GameId) -> Result<Option<GameSetUp>> {
    Ok(set_ups_of(conn, event, &[game]).await?.remove(&game))
}

pub async fn save_set_ups(conn: &mut Conn, event: EventId, set_ups: SetUps) -> Result<()> {
    let rows: Vec<SetUpRow> = set_ups.into_iter().map(SetUpRow::new).collect();
    rows::save(conn, event, &rows).await
}

pub async fn background(conn: &mut Conn, tournament: &Tournament) -> Result<Background> {
    let mut background: Background =
        Background { set_ups: set_ups(conn, tournament.event.id).await?, ..Background::default() };
    // Lists are large, and only a game with intensities has classes.
    if tournament.pack.has_intensity() {
        for (army, list) in lists::all(conn, tournament.event.id).await? {
            background.classes.extend(list.approval.class().map(|class| (army, class.to_owned())));
        }
    }
    Ok(background)
}
