use chrono::{DateTime, Utc};
use diesel::dsl::now;
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{credentials, installation, organisers, staff};
use crate::error::Result;
use crate::ids::OrganiserId;

/// What else an account holds, by table and column. Only a proved account is shared a season, and none is merged away.
const ACCOUNT_COLUMNS: [(&str, &str); 5] = [
    ("events", "keeper_id"),
    ("people", "keeper_id"),
    ("seasons", "owner_id"),
    ("season_events", "added_by"),
    ("sent_mail", "keeper_id"),
];

#[derive(Clone, PartialEq, Eq, Queryable, Selectable)]
#[diesel(table_name = organisers)]
pub struct Account {
    pub id: OrganiserId,
    pub email: String,
    pub email_key: String,
    pub password_hash: String,
    /// Whether it is known to belong to the holder of its address.
    pub is_proved: bool,
}

impl Account {
    pub fn has_password(&self) -> bool {
        !self.password_hash.is_empty()
    }

    /// Whether it only holds a place on one event's staff. The database deletes it with that place.
    pub fn is_invited(&self) -> bool {
        !self.has_password() && !self.is_proved
    }
}

/// The installation's key, which becomes `candidate` if there is none yet.
pub async fn link_key(conn: &mut Conn, candidate: &[u8]) -> Result<Vec<u8>> {
    diesel::insert_into(installation::table)
        .values(installation::link_key.eq(candidate))
        .on_conflict_do_nothing()
        .execute(conn)
        .await?;
    Ok(installation::table.select(installation::link_key).first(conn).await?)
}

/// Held until the transaction ends, by whatever makes, joins or removes accounts or changes a password.
pub async fn lock(conn: &mut Conn) -> Result<()> {
    installation::table.select(installation::only_row).for_update().execute(conn).await?;
    Ok(())
}

/// The account of whoever set this installation up.
pub async fn first(conn: &mut Conn) -> Result<Option<OrganiserId>> {
    Ok(organisers::table.select(organisers::id).order(organisers::id).first(conn).await.optional()?)
}

pub async fn all(conn: &mut Conn) -> Result<Vec<Account>> {
    Ok(organisers::table.select(Account::as_select()).order(organisers::id).load(conn).await?)
}

pub async fn insert_proved(conn: &mut Conn, email: &str, email_key: &str, hash: &str) -> Result<Account> {
    insert(conn, email, email_key, hash, true).await
}

pub async fn insert_invited(conn: &mut Conn, email: &str, email_key: &str) -> Result<Account> {
    insert(conn, email, email_key, "", false).await
}

async fn insert(
    conn: &mut Conn,
    email: &str,
    email_key: &str,
    hash: &str,
    is_proved: bool,
) -> Result<Account> {
    Ok(diesel::insert_into(organisers::table)
        .values((
            organisers::email.eq(email),
            organisers::email_key.eq(email_key),
            organisers::password_hash.eq(hash),
            organisers::is_proved.eq(is_proved),
        ))
        .returning(Account::as_returning())
        .get_result(conn)
        .await?)
}

/// The proved account first, if there is one, and then the oldest.
pub async fn by_email(conn: &mut Conn, email_key: &str) -> Result<Vec<Account>> {
    let found = organisers::table.filter(organisers::email_key.eq(email_key));
    let ordered = found.order((organisers::is_proved.desc(), organisers::id));
    Ok(ordered.select(Account::as_select()).load(conn).await?)
}

pub async fn mark_proved(conn: &mut Conn, id: OrganiserId) -> Result<()> {
    diesel::update(organisers::table.find(id)).set(organisers::is_proved.eq(true)).execute(conn).await?;
    Ok(())
}

/// Moves one account's events, people, seasons and rulesets to another with its address, and deletes it with its sign-ins
/// and tokens. Of two rulesets with one id, that of the account which stays is kept.
pub async fn merge(conn: &mut Conn, from: OrganiserId, into: OrganiserId) -> Result<()> {
    let posts = staff::table.filter(staff::organiser_id.eq(from));
    diesel::update(posts).set(staff::organiser_id.eq(into)).execute(conn).await?;
    diesel::sql_query(
        "UPDATE packs SET organiser_id = $2 \
         WHERE organiser_id = $1 AND id NOT IN (SELECT id FROM packs WHERE organiser_id = $2)",
    )
    .bind::<BigInt, _>(from)
    .bind::<BigInt, _>(into)
    .execute(conn)
    .await?;
    for (table, column) in ACCOUNT_COLUMNS {
        let statement = diesel::sql_query(format!("UPDATE {table} SET {column} = $2 WHERE {column} = $1"));
        statement.bind::<BigInt, _>(from).bind::<BigInt, _>(into).execute(conn).await?;
    }
    diesel::delete(organisers::table.find(from)).execute(conn).await?;
    Ok(())
}

pub async fn by_id(conn: &mut Conn, id: OrganiserId) -> Result<Option<Account>> {
    Ok(organisers::table.find(id).select(Account::as_select()).first(conn).await.optional()?)
}

pub async fn by_credential(conn: &mut Conn, secret_hash: &[u8]) -> Result<Option<Account>> {
    Ok(credentials::table
        .inner_join(organisers::table)
        .filter(credentials::secret_hash.eq(secret_hash))
        .filter(credentials::expires_at.is_null().or(credentials::expires_at.gt(now)))
        .select(Account::as_select())
        .first(conn)
        .await
        .optional()?)
}

/// Also signs the organiser out of every browser.
pub async fn set_password(conn: &mut Conn, id: OrganiserId, password_hash: &str) -> Result<()> {
    diesel::update(organisers::table.find(id))
        .set(organisers::password_hash.eq(password_hash))
        .execute(conn)
        .await?;
    let own = credentials::table.filter(credentials::organiser_id.eq(id));
    diesel::delete(own.filter(credentials::expires_at.is_not_null())).execute(conn).await?;
    Ok(())
}

pub async fn add_credential(
    conn: &mut Conn,
    organiser: OrganiserId,
    secret_hash: &[u8],
    expires_at: Option<DateTime<Utc>>,
) -> Result<()> {
    diesel::delete(credentials::table.filter(credentials::expires_at.lt(now))).execute(conn).await?;
    diesel::insert_into(credentials::table)
        .values((
            credentials::organiser_id.eq(organiser),
            credentials::secret_hash.eq(secret_hash),
            credentials::expires_at.eq(expires_at),
        ))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn remove_credential(conn: &mut Conn, secret_hash: &[u8]) -> Result<()> {
    diesel::delete(credentials::table.filter(credentials::secret_hash.eq(secret_hash))).execute(conn).await?;
    Ok(())
}
