use std::collections::HashMap;

use adjutant_domain::ids::{ArmyId, EventId};
use adjutant_domain::lists::{Approval, Status};
use adjutant_domain::tournament::lists::{ArmyList, Settings};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool};
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::{Json, Word};
use super::prepared::Prepared;
use super::rows::{self, row};
use super::schema::{army_lists, list_files, list_settings};
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = army_lists)]
struct ListRow {
    army_id: i64,
    approval: Json<Approval>,
    status: Word<Status>,
    version: i64,
}

#[derive(PartialEq, Serialize)]
struct SettingsRow {
    settings: Json<Settings>,
    version: i64,
}

row!(ListRow in army_lists by army_id);
row!(SettingsRow in list_settings by event_id);

impl ListRow {
    fn new((army, ArmyList { approval, version }): (ArmyId, ArmyList)) -> Self {
        Self { army_id: army.0, status: Word(approval.status()), approval: Json(approval), version }
    }

    fn read(self) -> (ArmyId, ArmyList) {
        (ArmyId(self.army_id), ArmyList { approval: self.approval.0, version: self.version })
    }
}

/// One state of one list's row: it is different after any write, a review or a restore included.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Queryable)]
pub struct Stamp {
    army: i64,
    transaction: i64,
}

impl Stamp {
    pub fn army(self) -> ArmyId {
        ArmyId(self.army)
    }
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
    let own = list_settings::table.find(event.0).select((list_settings::settings, list_settings::version));
    let row: Option<(Json<Settings>, i64)> = own.get_result(conn).await.optional()?;
    Ok(row.map(|(settings, version)| (settings.0, version)).unwrap_or_default())
}

pub async fn save_settings(conn: &mut Conn, event: EventId, settings: Settings, version: i64) -> Result<()> {
    rows::save(conn, event, &[SettingsRow { settings: Json(settings), version }]).await
}

/// An army with no row has an empty list.
pub async fn get(conn: &mut Conn, event: EventId, army: ArmyId) -> Result<ArmyList> {
    let own = army_lists::table.find(army.0).filter(army_lists::event_id.eq(event.0));
    let row: Option<ListRow> = own.select(ListRow::as_select()).first(conn).await.optional()?;
    Ok(row.map(|row| row.read().1).unwrap_or_default())
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, ArmyList>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event.0));
    let rows: Vec<ListRow> = own.select(ListRow::as_select()).load(conn).await?;
    Ok(rows.into_iter().map(ListRow::read).collect())
}

/// Of each list that has been submitted. It reads no list.
pub async fn stamps(conn: &mut Conn, event: EventId) -> Result<Vec<Stamp>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event.0));
    let submitted = own.filter(army_lists::status.ne_all([Status::Missing, Status::Draft].map(Word)));
    Ok(submitted.select((army_lists::army_id, sql::<BigInt>(LAST_WRITER))).load(conn).await?)
}

pub async fn stamped(conn: &mut Conn, event: EventId, armies: &[ArmyId]) -> Result<Vec<(Stamp, ArmyList)>> {
    let own = army_lists::table
        .filter(army_lists::event_id.eq(event.0))
        .filter(army_lists::army_id.eq_any(numbers(armies)));
    let stamp = (army_lists::army_id, sql::<BigInt>(LAST_WRITER));
    let rows: Vec<(Stamp, ListRow)> = own.select((stamp, ListRow::as_select())).load(conn).await?;
    Ok(rows.into_iter().map(|(stamp, row)| (stamp, row.read().1)).collect())
}

pub async fn pending(conn: &mut Conn, event: EventId, armies: &[ArmyId]) -> Result<HashMap<ArmyId, Pending>> {
    let own = army_lists::table
        .filter(army_lists::event_id.eq(event.0))
        .filter(army_lists::army_id.eq_any(numbers(armies)));
    let flags =
        (sql::<Bool>("approval->>'draft' IS NOT NULL"), sql::<Bool>(r#"approval @> '{"reopened": true}'"#));
    let rows: Vec<(i64, Pending)> = Prepared(own.select((army_lists::army_id, flags))).load(conn).await?;
    Ok(rows.into_iter().map(|(army, pending)| (ArmyId(army), pending)).collect())
}

pub async fn statuses(conn: &mut Conn, event: EventId) -> Result<HashMap<ArmyId, Status>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event.0));
    let rows: Vec<(i64, Word<Status>)> =
        own.select((army_lists::army_id, army_lists::status)).load(conn).await?;
    Ok(rows.into_iter().map(|(army, status)| (ArmyId(army), status.0)).collect())
}

/// The statuses of some armies, and of one whose list has been submitted, if there is one. That is
/// enough to tell whether the event uses lists.
pub async fn some_statuses(
    conn: &mut Conn,
    event: EventId,
    armies: &[ArmyId],
) -> Result<HashMap<ArmyId, Status>> {
    let own = army_lists::table.filter(army_lists::event_id.eq(event.0));
    let own = own.select((army_lists::army_id, army_lists::status));
    let submitted =
        own.filter(army_lists::status.ne_all([Status::Missing, Status::Draft].map(Word))).limit(1);
    let rows: Vec<(i64, Word<Status>)> =
        own.filter(army_lists::army_id.eq_any(numbers(armies))).union(submitted).load(conn).await?;
    Ok(rows.into_iter().map(|(army, status)| (ArmyId(army), status.0)).collect())
}

/// Saves a list, and deletes the files that it no longer refers to.
pub async fn save(conn: &mut Conn, event: EventId, army: ArmyId, list: &ArmyList) -> Result<()> {
    save_many(conn, event, [(army, list.clone())].into()).await?;
    let files =
        list_files::table.filter(list_files::event_id.eq(event.0)).filter(list_files::army_id.eq(army.0));
    diesel::delete(files.filter(list_files::digest.ne_all(list.files()))).execute(conn).await?;
    Ok(())
}

pub async fn save_many(conn: &mut Conn, event: EventId, lists: HashMap<ArmyId, ArmyList>) -> Result<()> {
    let rows: Vec<ListRow> = lists.into_iter().map(ListRow::new).collect();
    rows::save(conn, event, &rows).await
}

pub async fn file(conn: &mut Conn, event: EventId, army: ArmyId, digest: &str) -> Result<Vec<u8>> {
    Ok(list_files::table.find((event.0, army.0, digest)).select(list_files::content).first(conn).await?)
}

/// Returns how many bytes the list's files then come to.
pub async fn add_file(
    conn: &mut Conn,
    event: EventId,
    army: ArmyId,
    digest: &str,
    content: &[u8],
) -> Result<i64> {
    let (in_event, of_army) = (list_files::event_id.eq(event.0), list_files::army_id.eq(army.0));
    let row = (in_event, of_army, list_files::digest.eq(digest), list_files::content.eq(content));
    diesel::insert_into(list_files::table).values(row).on_conflict_do_nothing().execute(conn).await?;
    let files = list_files::table.filter(in_event).filter(of_army);
    Ok(files.select(sql::<BigInt>("sum(octet_length(content))")).first(conn).await?)
}

fn numbers(armies: &[ArmyId]) -> Vec<i64> {
    armies.iter().map(|army| army.0).collect()
}
