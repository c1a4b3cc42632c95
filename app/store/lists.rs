use std::collections::HashMap;

use adjutant_domain::lists::{Approval, Status};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::columns::{Json, Word};
use super::schema::{army_lists, list_files, list_settings};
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

/// One state of one list's row: it is different after any write, a review or a restore included.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Queryable)]
pub struct Stamp {
    pub army: ArmyId,
    transaction: i64,
}

/// The transaction that last wrote a row, which PostgreSQL records.
const LAST_WRITER: &str = "army_lists.xmin::text::bigint";

/// What a list's status leaves out.
#[derive(Clone, Copy, Default, Queryable)]
pub struct Pending {
    pub has_draft: bool,
    pub is_reopened: bool,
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

/// Of each list that has been submitted. It reads no list.
pub async fn stamps(conn: &mut Conn, event: EventId) -> Result<Vec<Stamp>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event));
    let submitted = own.filter(army_lists::status.ne_all([Status::Missing, Status::Draft].map(Word)));
    Ok(submitted.select((army_lists::army_id, sql::<BigInt>(LAST_WRITER))).load(conn).await?)
}

pub async fn stamped(conn: &mut Conn, event: EventId, armies: &[ArmyId]) -> Result<Vec<(Stamp, ArmyList)>> {
    let own =
        army_lists::table.filter(army_lists::event_id.eq(event)).filter(army_lists::army_id.eq_any(armies));
    let stamp = (army_lists::army_id, sql::<BigInt>(LAST_WRITER));
    let rows: Vec<(Stamp, Row)> = own.select((stamp, army_lists::all_columns)).load(conn).await?;
    Ok(rows.into_iter().map(|(stamp, row)| (stamp, row.into())).collect())
}

pub async fn pending(conn: &mut Conn, event: EventId, armies: &[ArmyId]) -> Result<HashMap<ArmyId, Pending>> {
    let own =
        army_lists::table.filter(army_lists::event_id.eq(event)).filter(army_lists::army_id.eq_any(armies));
    let flags =
        (sql::<Bool>("approval->>'draft' IS NOT NULL"), sql::<Bool>(r#"approval @> '{"reopened": true}'"#));
    let rows: Vec<(ArmyId, Pending)> = own.select((army_lists::army_id, flags)).load(conn).await?;
    Ok(rows.into_iter().collect())
}

pub async fn statuses(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, Status>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event));
    let rows: Vec<(ArmyId, Word<Status>)> =
        own.select((army_lists::army_id, army_lists::status)).load(conn).await?;
    Ok(rows.into_iter().map(|(army, status)| (army, status.0)).collect())
}

/// The statuses of some armies, and of one whose list has been submitted, if there is one. That is
/// enough to tell whether the event uses lists.
pub async fn some_statuses(
    conn: &mut Conn,
    event: EventId,
    armies: &[ArmyId],
) -> Result<HashMap<ArmyId, Status>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event));
    let own = own.select((army_lists::army_id, army_lists::status));
    let submitted =
        own.filter(army_lists::status.ne_all([Status::Missing, Status::Draft].map(Word))).limit(1);
    let rows: Vec<(ArmyId, Word<Status>)> =
        own.filter(army_lists::army_id.eq_any(armies)).union(submitted).load(conn).await?;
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
