use std::collections::HashMap;

use adjutant_domain::EntryNumber;
use diesel::dsl::{count_star, max};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Double, Integer, Nullable, Text};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Word, column};
use super::schema::{armies, players};
use crate::error::Result;
use crate::model::ids::{ArmyId, EventId, PlayerId};
use crate::model::player::{Army, Details, Player, PlayerStatus};
use crate::model::roster::no_such_player;
use crate::model::soft_score::SoftScore;

/// Keeps one statement under PostgreSQL's 65,535 parameters.
const ROWS_AT_ONCE: usize = 2000;

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = players, treat_none_as_null = true)]
pub(super) struct DetailsRow {
    name: String,
    club: Option<String>,
    email: Option<String>,
    email_key: Option<String>,
    status: Word<PlayerStatus>,
    spare: bool,
    bye_volunteer: bool,
    seeding: Option<i32>,
    fixed_table: Option<i32>,
    paid: bool,
    checked_in: bool,
    painting: Option<f64>,
    sportsmanship: Option<f64>,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = players)]
struct Row {
    id: PlayerId,
    entry: i32,
    #[diesel(embed)]
    details: DetailsRow,
    queue_number: Option<i32>,
    link_generation: i32,
    version: i64,
}

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = armies, treat_none_as_null = true)]
pub(super) struct ArmyRow {
    event_id: EventId,
    player_id: PlayerId,
    position: i32,
    nation: Option<String>,
    side: Option<String>,
    modifier: Option<i32>,
}

impl From<&Details> for DetailsRow {
    fn from(details: &Details) -> Self {
        Self {
            name: details.name.clone(),
            club: details.club.clone(),
            email: details.email.clone(),
            email_key: details.email_key(),
            status: Word(details.status),
            spare: details.spare,
            bye_volunteer: details.bye_volunteer,
            paid: details.paid,
            checked_in: details.checked_in,
            painting: details.painting.map(|score| score.0),
            sportsmanship: details.sportsmanship.map(|score| score.0),
            seeding: details.seeding.map(u32::cast_signed),
            fixed_table: details.fixed_table.map(u32::cast_signed),
        }
    }
}

fn assemble(rows: Vec<Row>, army_rows: Vec<(ArmyId, ArmyRow)>) -> Vec<Player> {
    let mut armies: HashMap<PlayerId, Vec<Army>> = HashMap::with_capacity(rows.len());
    for (id, ArmyRow { player_id, nation, side, modifier, .. }) in army_rows {
        armies.entry(player_id).or_default().push(Army { id: Some(id), nation, side, modifier });
    }
    let player = |Row { id, entry, details, queue_number, link_generation, version }: Row| Player {
        id,
        entry: EntryNumber(entry.cast_unsigned()),
        details: Details {
            name: details.name,
            club: details.club,
            email: details.email,
            armies: armies.remove(&id).unwrap_or_default(),
            status: details.status.0,
            spare: details.spare,
            bye_volunteer: details.bye_volunteer,
            paid: details.paid,
            checked_in: details.checked_in,
            painting: details.painting.map(SoftScore),
            sportsmanship: details.sportsmanship.map(SoftScore),
            seeding: details.seeding.map(i32::cast_unsigned),
            fixed_table: details.fixed_table.map(i32::cast_unsigned),
        },
        queue_number: queue_number.map(i32::cast_unsigned),
        link_generation,
        version,
    };
    rows.into_iter().map(player).collect()
}

pub(super) fn army_rows(
    event: EventId,
    player: PlayerId,
    details: &Details,
) -> impl Iterator<Item = (Option<ArmyId>, ArmyRow)> {
    details.armies.iter().zip(0..).map(move |(army, position)| {
        let (nation, side) = (army.nation.clone(), army.side.clone());
        (
            army.id,
            ArmyRow { event_id: event, player_id: player, position, nation, side, modifier: army.modifier },
        )
    })
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Player>> {
    let rows = players::table.filter(players::event_id.eq(event)).select(Row::as_select()).load(conn).await?;
    let own_armies = armies::table.filter(armies::event_id.eq(event)).order(armies::position);
    Ok(assemble(rows, own_armies.select((armies::id, ArmyRow::as_select())).load(conn).await?))
}

pub async fn get(conn: &mut Conn, event: EventId, id: PlayerId) -> Result<Player> {
    let rows = players::table
        .find(id)
        .filter(players::event_id.eq(event))
        .select(Row::as_select())
        .load(conn)
        .await?;
    let own_armies = armies::table.filter(armies::player_id.eq(id)).order(armies::position);
    let found = assemble(rows, own_armies.select((armies::id, ArmyRow::as_select())).load(conn).await?).pop();
    found.ok_or_else(|| no_such_player(id))
}

/// A player's event and link generation. A private link names only its player, so this one query
/// has no event to look within.
pub async fn link_of(conn: &mut Conn, id: PlayerId) -> Result<Option<(EventId, i32)>> {
    Ok(players::table
        .find(id)
        .select((players::event_id, players::link_generation))
        .first(conn)
        .await
        .optional()?)
}

/// How many players there are, and the highest entry number or queue number.
pub async fn headcount(conn: &mut Conn, event: EventId) -> Result<(usize, i32)> {
    let own = players::table.filter(players::event_id.eq(event));
    let (count, last_entry, last_queued): (i64, Option<i32>, Option<i32>) =
        own.select((count_star(), max(players::entry), max(players::queue_number))).first(conn).await?;
    Ok((usize::try_from(count).unwrap_or(usize::MAX), last_entry.max(last_queued).unwrap_or(0)))
}

/// Those of `keys` that players have, and who has each.
pub async fn with_emails(
    conn: &mut Conn,
    event: EventId,
    keys: &[String],
) -> Result<Vec<(String, PlayerId)>> {
    let found = players::table.filter(players::event_id.eq(event)).filter(players::email_key.eq_any(keys));
    Ok(found.select((players::email_key.assume_not_null(), players::id)).load(conn).await?)
}

/// The players marked as the spare who have not dropped.
pub async fn spares(conn: &mut Conn, event: EventId) -> Result<Vec<PlayerId>> {
    let found = players::table.filter(players::event_id.eq(event)).filter(players::spare);
    Ok(found.filter(players::status.eq(Word(PlayerStatus::Active))).select(players::id).load(conn).await?)
}

/// Gives the new players the entry numbers after `last_entry`, in order.
pub async fn insert(
    conn: &mut Conn,
    event: EventId,
    last_entry: i32,
    new: &[Details],
) -> Result<Vec<Player>> {
    let mut rows: Vec<Row> = Vec::with_capacity(new.len());
    let mut entries = last_entry + 1..;
    for chunk in new.chunks(ROWS_AT_ONCE) {
        let numbered = chunk.iter().zip(&mut entries);
        let values: Vec<_> = numbered
            .map(|(details, entry)| {
                (players::event_id.eq(event), players::entry.eq(entry), DetailsRow::from(details))
            })
            .collect();
        let insert = diesel::insert_into(players::table).values(values);
        rows.extend(insert.returning(Row::as_returning()).get_results::<Row>(conn).await?);
    }
    rows.sort_by_key(|row| row.entry);
    let new_armies: Vec<ArmyRow> = rows
        .iter()
        .zip(new)
        .flat_map(|(row, details)| army_rows(event, row.id, details))
        .map(|(_, row)| row)
        .collect();
    let mut saved: Vec<(ArmyId, ArmyRow)> = Vec::with_capacity(new_armies.len());
    for chunk in new_armies.chunks(ROWS_AT_ONCE) {
        let insert = diesel::insert_into(armies::table).values(chunk);
        saved.extend(insert.returning((armies::id, ArmyRow::as_returning())).get_results(conn).await?);
    }
    saved.sort_by_key(|(_, army)| army.position);
    Ok(assemble(rows, saved))
}

/// Saves a player, armies included, as a new version.
pub async fn update(conn: &mut Conn, event: EventId, player: &Player) -> Result<()> {
    diesel::update(players::table.find(player.id).filter(players::event_id.eq(event)))
        .set((
            DetailsRow::from(&player.details),
            players::queue_number.eq(player.queue_number.map(u32::cast_signed)),
            players::link_generation.eq(player.link_generation),
            players::version.eq(players::version + 1),
        ))
        .execute(conn)
        .await?;
    let own = armies::table.filter(armies::player_id.eq(player.id));
    let kept: Vec<ArmyId> = player.details.armies.iter().filter_map(|army| army.id).collect();
    diesel::delete(own.filter(armies::id.ne_all(kept))).execute(conn).await?;
    for (id, row) in army_rows(event, player.id, &player.details).collect::<Vec<_>>() {
        match id {
            Some(id) => diesel::update(own.filter(armies::id.eq(id))).set(row).execute(conn).await?,
            None => diesel::insert_into(armies::table).values(row).execute(conn).await?,
        };
    }
    Ok(())
}

/// Saves each player's status, place on the waiting list, check-in and soft scores as a new version, in one query however many they are.
pub async fn update_marks(conn: &mut Conn, event: EventId, marked: &[Player]) -> Result<()> {
    if marked.is_empty() {
        return Ok(());
    }
    diesel::sql_query(
        "UPDATE players SET status = given.status, checked_in = given.checked_in, \
         painting = given.painting, sportsmanship = given.sportsmanship, queue_number = given.queued, \
         version = players.version + 1 \
         FROM unnest($2, $3, $4, $5, $6, $7) AS given (id, status, checked_in, painting, sportsmanship, queued) \
         WHERE players.event_id = $1 AND players.id = given.id",
    )
    .bind::<BigInt, _>(event)
    .bind::<Array<BigInt>, _>(column(marked, |player| player.id))
    .bind::<Array<Text>, _>(column(marked, |player| Word(player.details.status)))
    .bind::<Array<Bool>, _>(column(marked, |player| player.details.checked_in))
    .bind::<Array<Nullable<Double>>, _>(column(marked, |player| player.details.painting.map(|score| score.0)))
    .bind::<Array<Nullable<Double>>, _>(column(marked, |player| {
        player.details.sportsmanship.map(|score| score.0)
    }))
.bind::<Array<Nullable<Integer>>, _>(column(marked, |player| player.queue_number.map(u32::cast_signed)))
    .execute(conn)
    .await?;
    Ok(())
}

pub async fn delete(conn: &mut Conn, event: EventId, id: PlayerId) -> Result<()> {
    diesel::delete(players::table.find(id).filter(players::event_id.eq(event))).execute(conn).await?;
    Ok(())
}
