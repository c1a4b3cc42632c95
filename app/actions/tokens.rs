//! An organiser's API tokens.

use adjutant_domain::text;

use super::access::Organiser;
use super::{App, accounts, secrets};
use crate::error::{Error, Result};
use crate::ids::TokenId;
use crate::store::tokens;
pub use crate::store::tokens::Token;

pub async fn list(app: &App, organiser: &Organiser) -> Result<Vec<Token>> {
    tokens::all(&mut *app.pool.get().await?, organiser.id()).await
}

/// Returns the secret. Only its digest is kept, so it cannot be shown again.
pub async fn make(app: &App, organiser: &Organiser, label: &str) -> Result<String> {
    let (label, secret) = (text::name("label", label)?, accounts::new_secret()?);
    let mut transaction = app.transaction().await?;
    tokens::insert(transaction.conn(), organiser.id(), &secrets::digest(&secret), &label).await?;
    app.commit(transaction).await?;
    Ok(secret)
}

pub async fn revoke(app: &App, organiser: &Organiser, id: TokenId) -> Result<()> {
    let mut transaction = app.transaction().await?;
    if !tokens::remove(transaction.conn(), organiser.id(), id).await? {
        return Err(Error::conflict("You have no such token. It may have been revoked already."));
    }
    app.commit(transaction).await
}
