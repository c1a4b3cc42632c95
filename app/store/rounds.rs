use std::collections::HashMap;

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::columns::Json;
use super::schema::{bench, rounds};
use super::{Conn, games};
use crate::error::Result;
use crate::model::ids::{EventId, GameId, PlayerId};
use crate::model::round::{Benched, Game, Round};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = rounds, primary_key(event_id, number), treat_none_as_null = true)]
struct Row {
    event_id: EventId,
    number: i32,
    published: bool,
    opposite_sides: bool,
    basis: Option<Vec<u8>>,
    look_ahead_cut_short: bool,
    version: i64,
}

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = bench)]
struct BenchRow {
    event_id: EventId,
    round: i32,
    player_id: PlayerId,
    reason: Json<Benched>,
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Round>> {
    let own = rounds::table.filter(rounds::event_id.eq(event)).order(rounds::number);
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    let own = bench::table.filter(bench::event_id.eq(event)).order((bench::round, bench::player_id));
    let mut benched = own.select(BenchRow::as_select()).load::<BenchRow>(conn).await?.into_iter().peekable();
    let mut games = games::all(conn, event).await?.into_iter().peekable();

    let round = |row: Row| Round {
        number: row.number.cast_unsigned(),
        published: row.published,
        opposite_sides: row.opposite_sides,
        basis: row.basis,
        look_ahead_cut_short: row.look_ahead_cut_short,
        version: row.version,
        games: std::iter::from_fn(|| games.next_if(|game| game.round.cast_signed() == row.number)).collect(),
        bench: std::iter::from_fn(|| benched.next_if(|seat| seat.round == row.number))
            .map(|seat| (seat.player_id, seat.reason.0))
            .collect(),
    };
    Ok(rows.into_iter().map(round).collect())
}

/// Saves whatever makes `round` differ from `before`, which is `None` for a new round.
pub async fn save(conn: &mut Conn, event: EventId, before: Option<&Round>, round: &Round) -> Result<()> {
    let number = round.number.cast_signed();
    let row = Row {
        event_id: event,
        number,
        published: round.published,
        opposite_sides: round.opposite_sides,
        basis: round.basis.clone(),
        look_ahead_cut_short: round.look_ahead_cut_short,
        version: round.version,
    };
    match before {
        Some(_) => diesel::update(rounds::table.find((event, number))).set(row).execute(conn).await?,
        None => diesel::insert_into(rounds::table).values(row).execute(conn).await?,
    };
    save_games(conn, event, before.map_or(&[], |before| &before.games), round).await?;

    if before.map_or(&[][..], |before| &before.bench) != round.bench {
        let own = bench::table.filter(bench::event_id.eq(event)).filter(bench::round.eq(number));
        diesel::delete(own).execute(conn).await?;
        let seat = |&(player_id, why): &(PlayerId, Benched)| BenchRow {
            event_id: event,
            round: number,
            player_id,
            reason: Json(why),
        };
        let rows: Vec<BenchRow> = round.bench.iter().map(seat).collect();
        diesel::insert_into(bench::table).values(rows).execute(conn).await?;
    }
    Ok(())
}

async fn save_games(conn: &mut Conn, event: EventId, before: &[Game], round: &Round) -> Result<()> {
    let mut gone: HashMap<GameId, &Game> = before.iter().map(|game| (game.id, game)).collect();
    let mut new: Vec<&Game> = Vec::new();
    for game in &round.games {
        match gone.remove(&game.id) {
            Some(old) if old == game => {}
            Some(_) => {
                let mut changed = game.clone();
                changed.changed_by_staff();
                games::save(conn, event, &changed).await?;
            }
            None => new.push(game),
        }
    }
    if !gone.is_empty() {
        games::delete(conn, event, &gone.into_keys().collect::<Vec<GameId>>()).await?;
    }
    if !new.is_empty() {
        games::insert(conn, event, round.number, &new).await?;
    }
    Ok(())
}

pub async fn delete(conn: &mut Conn, event: EventId, number: u32) -> Result<()> {
    diesel::delete(rounds::table.find((event, number.cast_signed()))).execute(conn).await?;
    Ok(())
}
