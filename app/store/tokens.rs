//! API tokens: the credentials that never expire.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::credentials;
use crate::error::Result;
use crate::ids::{OrganiserId, TokenId};

#[derive(Queryable, Selectable)]
#[diesel(table_name = credentials)]
pub struct Token {
    pub id: TokenId,
    /// `None` if it came from the command line.
    pub label: Option<String>,
    pub created_at: DateTime<Utc>,
}

/// Newest first.
pub async fn all(conn: &mut Conn, organiser: OrganiserId) -> Result<Vec<Token>> {
    Ok(credentials::table
        .filter(credentials::organiser_id.eq(organiser))
        .filter(credentials::expires_at.is_null())
        .order(credentials::id.desc())
        .select(Token::as_select())
        .load(conn)
        .await?)
}

pub async fn insert(conn: &mut Conn, organiser: OrganiserId, secret_hash: &[u8], label: &str) -> Result<()> {
    diesel::insert_into(credentials::table)
        .values((
            credentials::organiser_id.eq(organiser),
            credentials::secret_hash.eq(secret_hash),
            credentials::label.eq(label),
        ))
        .execute(conn)
        .await?;
    Ok(())
}

/// Whether the organiser had such a token.
pub async fn remove(conn: &mut Conn, organiser: OrganiserId, id: TokenId) -> Result<bool> {
    let own = credentials::table.find(id).filter(credentials::organiser_id.eq(organiser));
    Ok(diesel::delete(own.filter(credentials::expires_at.is_null())).execute(conn).await? > 0)
}

/// Returns how many there were.
pub async fn remove_all(conn: &mut Conn, organiser: OrganiserId) -> Result<usize> {
    let own = credentials::table.filter(credentials::organiser_id.eq(organiser));
    Ok(diesel::delete(own.filter(credentials::expires_at.is_null())).execute(conn).await?)
}
