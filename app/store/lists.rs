use std::collections::HashMap;

use adjutant_domain::lists::{Approval, Status};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Json, Word};
use super::schema::{army_lists, history, list_files, list_settings};
use crate::error::Result;
use crate::model::ids::{ArmyId, EventId};
use crate::model::lists::{ArmyList, Settings};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = army_lists)]
struct Row {
    army_id: ArmyId,
    event_id: EventId,
    approval: Json<Approval>,
    status: Word<Status>,
    version: i64,
}

impl From<Row> for ArmyList {
    fn from(row: Row) -> Self {
        Self { approval: row.approval.0, version: row.version }
    }
}

/// The settings and their version.
pub async fn settings(conn: &mut Conn, event: EventId) -> Result<(Settings, i64)> {
    let own = list_settings::table.find(event).select((list_settings::settings, list_settings::version));
    let row: Option<(Json<Settings>, i64)> = own.first(conn).await.optional()?;
    Ok(row.map(|(settings, version)| (settings.0, version)).unwrap_or_default())
}

pub async fn save_settings(conn: &mut Conn, event: EventId, settings: &Settings, version: i64) -> Result<()> {
    let columns = || (list_settings::settings.eq(Json(settings.clone())), list_settings::version.eq(version));
    let insert =
        diesel::insert_into(list_settings::table).values((list_settings::event_id.eq(event), columns()));
    insert.on_conflict(list_settings::event_id).do_update().set(columns()).execute(conn).await?;
    Ok(())
}

/// An army with no row has an empty list.
pub async fn get(conn: &mut Conn, event: EventId, army: ArmyId) -> Result<ArmyList> {
    let own = army_lists::table.find(army).filter(army_lists::event_id.eq(event));
    let row: Option<Row> = own.select(Row::as_select()).first(conn).await.optional()?;
    Ok(row.map(ArmyList::from).unwrap_or_default())
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, ArmyList>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event));
    let rows: Vec<Row> = own.select(Row::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(|row| (row.army_id, row.into())).collect())
}

pub async fn statuses(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, Status>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event));
    let rows: Vec<(ArmyId, Word<Status>)> =
        own.select((army_lists::army_id, army_lists::status)).load(conn).await?;
    Ok(rows.into_iter().map(|(army, status)| (army, status.0)).collect())
}

/// Saves a list, and deletes the files that it no longer refers to.
pub async fn save(conn: &mut Conn, event: EventId, army: ArmyId, list: &ArmyList) -> Result<()> {
    let (approval, status) = (Json(list.approval.clone()), Word(list.approval.status()));
    let row = Row { army_id: army, event_id: event, approval, status, version: list.version };
    let insert = diesel::insert_into(army_lists::table).values(&row);
    insert.on_conflict(army_lists::army_id).do_update().set(&row).execute(conn).await?;
    let files = list_files::table.filter(list_files::event_id.eq(event)).filter(list_files::army_id.eq(army));
    diesel::delete(files.filter(list_files::digest.ne_all(list.files()))).execute(conn).await?;
    Ok(())
}

pub async fn file(conn: &mut Conn, event: EventId, army: ArmyId, digest: &str) -> Result<Vec<u8>> {
    Ok(list_files::table.find((event, army, digest)).select(list_files::content).first(conn).await?)
}

/// Returns how many bytes the list's files then come to.
pub async fn add_file(
    conn: &mut Conn,
    event: EventId,
    army: ArmyId,
    digest: &str,
    content: &[u8],
) -> Result<i64> {
    let (in_event, of_army) = (list_files::event_id.eq(event), list_files::army_id.eq(army));
    let row = (in_event, of_army, list_files::digest.eq(digest), list_files::content.eq(content));
    diesel::insert_into(list_files::table).values(row).on_conflict_do_nothing().execute(conn).await?;
    let files = list_files::table.filter(in_event).filter(of_army);
    Ok(files.select(sql::<BigInt>("sum(octet_length(content))")).first(conn).await?)
}

/// Deletes the history's entry for `revision`, if a new one is about to say exactly the same.
pub async fn forget_repeat(
    conn: &mut Conn,
    event: EventId,
    revision: i64,
    actor: &str,
    summary: &str,
) -> Result<()> {
    let entry = history::table.find((event, revision));
    diesel::delete(entry.filter(history::actor.eq(actor)).filter(history::summary.eq(summary)))
        .execute(conn)
        .await?;
    Ok(())
}
