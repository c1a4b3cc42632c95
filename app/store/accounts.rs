use chrono::{DateTime, Utc};
use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::{credentials, installation, organisers};
use crate::error::Result;
use crate::model::ids::OrganiserId;

#[derive(Clone, Queryable, Selectable)]
#[diesel(table_name = organisers)]
pub struct Account {
    pub id: OrganiserId,
    pub email: String,
    pub password_hash: String,
}

impl Account {
    /// Whether they were put on an event's staff, and have yet to choose a password.
    pub fn is_invited(&self) -> bool {
        self.password_hash.is_empty()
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

/// Held until the transaction ends, so that only one account can be the first.
pub async fn lock_installation(conn: &mut Conn) -> Result<()> {
    installation::table.select(installation::only_row).for_update().execute(conn).await?;
    Ok(())
}

pub async fn any(conn: &mut Conn) -> Result<bool> {
    Ok(diesel::select(exists(organisers::table.select(organisers::id))).get_result(conn).await?)
}

/// `None` if the email is taken.
pub async fn insert(
    conn: &mut Conn,
    email: &str,
    email_key: &str,
    password_hash: &str,
) -> Result<Option<Account>> {
    Ok(diesel::insert_into(organisers::table)
        .values((
            organisers::email.eq(email),
            organisers::email_key.eq(email_key),
            organisers::password_hash.eq(password_hash),
        ))
        .on_conflict_do_nothing()
        .returning(Account::as_returning())
        .get_result(conn)
        .await
        .optional()?)
}

pub async fn by_email(conn: &mut Conn, email_key: &str) -> Result<Option<Account>> {
    let found = organisers::table.filter(organisers::email_key.eq(email_key));
    Ok(found.select(Account::as_select()).first(conn).await.optional()?)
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

/// Also signs the organiser out of every browser. API tokens stay.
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
