//! Changing many rows at once. Each statement takes its rows as one JSON array, keyed by column.

use adjutant_domain::reporting::Confirmed;
use diesel::sql_types::{BigInt, Jsonb};
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use crate::error::{Error, Result};
use crate::model::ids::{EventId, PlayerId};
use crate::model::player::{Army, Details, Player};
use crate::model::round::Game;

#[derive(Serialize)]
struct PlayerRow<'a> {
    id: PlayerId,
    email_key: Option<String>,
    queue_number: Option<u32>,
    #[serde(flatten)]
    details: &'a Details,
}

#[derive(Serialize)]
struct ArmyRow<'a> {
    player_id: PlayerId,
    position: i32,
    #[serde(flatten)]
    army: &'a Army,
}

#[derive(Serialize)]
struct ResultRow<'a> {
    round: u32,
    table_number: u32,
    result: Option<&'a Confirmed>,
    postponed: bool,
    edited_by_own_player: bool,
}

/// Saves what a roster can say of each player, as a new version. No army is removed.
pub async fn update_players(conn: &mut Conn, event: EventId, players: &[Player]) -> Result<()> {
    const PLAYERS: &str = "UPDATE players SET name = given.name, club = given.club, email = given.email, \
        email_key = given.email_key, status = given.status, spare = given.spare, paid = given.paid, \
        bye_volunteer = given.bye_volunteer, seeding = given.seeding, fixed_table = given.fixed_table, \
        queue_number = given.queue_number, version = players.version + 1 \
        FROM jsonb_populate_recordset(NULL::players, $2) AS given \
        WHERE players.event_id = $1 AND players.id = given.id";
    const ARMIES: &str = "WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::armies, $2)), \
        kept AS (UPDATE armies SET position = given.position, nation = given.nation, side = given.side \
            FROM given WHERE armies.event_id = $1 AND armies.id = given.id) \
        INSERT INTO armies (event_id, player_id, position, nation, side) \
        SELECT $1, player_id, position, nation, side FROM given WHERE id IS NULL";
    let rows = players.iter().map(|&Player { id, queue_number, ref details, .. }| PlayerRow {
        id,
        email_key: details.email_key(),
        queue_number,
        details,
    });
    execute(conn, PLAYERS, event, rows.collect()).await?;
    let armies = players.iter().flat_map(|&Player { id: player_id, ref details, .. }| {
        details.armies.iter().zip(0..).map(move |(army, position)| ArmyRow { player_id, position, army })
    });
    execute(conn, ARMIES, event, armies.collect()).await
}

/// Saves the staff's word on each game. Games are found by their tables, since new ones have no id yet.
pub async fn save_results(conn: &mut Conn, event: EventId, games: &[Game]) -> Result<()> {
    const GAMES: &str = "UPDATE games SET result = given.result, postponed = given.postponed, \
        edited_by_own_player = given.edited_by_own_player, \
        version = games.version + 1, staff_version = games.version + 1 \
        FROM jsonb_populate_recordset(NULL::games, $2) AS given \
        WHERE games.event_id = $1 AND games.round = given.round AND games.table_number = given.table_number";
    let rows = games.iter().map(|game| ResultRow {
        round: game.round,
        table_number: game.table,
        result: game.reports.confirmed.as_ref(),
        postponed: game.reports.postponed,
        edited_by_own_player: game.edited_by_own_player,
    });
    execute(conn, GAMES, event, rows.collect()).await
}

async fn execute(conn: &mut Conn, sql: &str, event: EventId, rows: Vec<impl Serialize>) -> Result<()> {
    if !rows.is_empty() {
        let rows = serde_json::to_value(rows).map_err(Error::internal)?;
        diesel::sql_query(sql).bind::<BigInt, _>(event).bind::<Jsonb, _>(rows).execute(conn).await?;
    }
    Ok(())
}
