//! Changing a password, and resetting one by mail or at the command line.

use std::net::IpAddr;

use adjutant_domain::text;

use super::links::{self, PasswordLink};
use super::{holder_of, namesakes, no_such_organiser};
use crate::actions::access::Organiser;
use crate::actions::{App, passwords};
use crate::error::{Error, Result};
use crate::store::accounts::{self, Account};
use crate::store::outbox::Letter;
use crate::store::{self, Conn, tokens};

/// What becomes of an account's API tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tokens {
    Revoke,
    Keep,
}

/// A new password has been saved, and every browser signed out.
pub struct Saved {
    pub organiser: Organiser,
    revoked: usize,
    kept: usize,
}

/// The API tokens that a reset would affect.
#[derive(Default)]
pub struct TokensAtStake {
    pub may_be_kept: usize,
    /// Of accounts that are not proved, which someone else may have made.
    pub must_go: usize,
}

impl Saved {
    /// `done`, and then what became of the API tokens if there were any.
    pub fn describe(&self, done: &str) -> String {
        let mut sentences = vec![done.to_owned()];
        if self.revoked > 0 {
            sentences.push(format!("That revoked {}.", text::count(self.revoked, "API token")));
        }
        if self.kept > 0 {
            sentences.push(format!("That left {} working.", text::count(self.kept, "API token")));
        }
        sentences.join(" ")
    }
}

pub async fn change(
    app: &App,
    organiser: &Organiser,
    from: IpAddr,
    current: &str,
    password: &str,
    fate: Tokens,
) -> Result<Saved> {
    let all = namesakes(app, organiser.email()).await?;
    let (own, mut others): (Vec<Account>, Vec<Account>) =
        all.into_iter().partition(|account| account.id == organiser.id());
    let Some(account) = holder_of(app, from, organiser.email(), own, current).await? else {
        return Err(Error::invalid("That is not your current password. Type it again.").at("current"));
    };
    let hash = passwords::hash(password).await?;
    // Signing in tells an address's accounts apart by their passwords.
    others.retain(Account::has_password);
    if !others.is_empty() && holder_of(app, from, organiser.email(), others, password).await?.is_some() {
        let detail = "A second account with your address has that password. Choose another.";
        return Err(Error::invalid(detail).at("password"));
    }
    let mut transaction = app.transaction().await?;
    accounts::lock(transaction.conn()).await?;
    let now = accounts::by_id(transaction.conn(), account.id).await?;
    if now.is_none_or(|now| now.password_hash != account.password_hash) {
        return Err(Error::conflict("Your password has just been changed. Sign in with the new one."));
    }
    let saved = save(transaction.conn(), account, &hash, fate).await?;
    app.commit(transaction).await?;
    Ok(saved)
}

/// Says nothing of whether the address has an account.
pub async fn mail_reset_link(app: &App, from: IpAddr, email: &str) -> Result<()> {
    app.mailer()?;
    let key = text::email_key(email)?;
    app.limits.check_mail(from, &key)?;
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    accounts::lock(conn).await?;
    if let Some(account) = accounts::by_email(conn, &key).await?.first() {
        store::outbox::remove_for(conn, account.id, None).await?;
        app.queue_mail(conn, &Letter::PasswordReset { account: account.id }).await?;
    }
    app.commit(transaction).await
}

pub async fn tokens_at_stake(app: &App, link: &PasswordLink) -> Result<TokensAtStake> {
    let conn = &mut *app.pool.get().await?;
    let mut at_stake = TokensAtStake::default();
    for account in accounts::by_email(conn, &link.account.email_key).await? {
        let count = tokens::all(conn, account.id).await?.len();
        if account.is_proved {
            at_stake.may_be_kept += count;
        } else {
            at_stake.must_go += count;
        }
    }
    Ok(at_stake)
}

pub async fn reset_by_link(app: &App, link: &PasswordLink, password: &str, fate: Tokens) -> Result<Saved> {
    if !link.is_reset() {
        return Err(links::spent());
    }
    let hash = passwords::hash(password).await?;
    let mut transaction = app.transaction().await?;
    link.hold(app, transaction.conn()).await?;
    let saved = prove_address(transaction.conn(), link.email(), &hash, fate).await?;
    app.commit(transaction).await?;
    Ok(saved)
}

/// For whoever is at the computer, where access to the data is the proof.
pub async fn reset(app: &App, email: &str, password: &str, fate: Tokens) -> Result<Saved> {
    let (key, hash) = (text::email_key(email)?, passwords::hash(password).await?);
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    accounts::lock(conn).await?;
    let known = accounts::by_email(conn, &key).await?;
    let account = known.first().ok_or_else(|| no_such_organiser(email))?;
    let saved = prove_address(conn, &account.email, &hash, fate).await?;
    app.commit(transaction).await?;
    Ok(saved)
}

/// Gives all that belongs to an address to its one proved account, and shuts out whoever held the others.
/// The caller has locked the accounts.
pub(super) async fn prove_address(conn: &mut Conn, email: &str, hash: &str, fate: Tokens) -> Result<Saved> {
    let key = text::fold_case(email);
    let (mut proved, others): (Vec<Account>, Vec<Account>) =
        accounts::by_email(conn, &key).await?.into_iter().partition(|account| account.is_proved);
    let account = match proved.pop() {
        Some(account) => account,
        // A new one, so that no sign-in to another that is under way can end up in it.
        None => accounts::insert_proved(conn, email, &key, hash).await?,
    };
    let mut revoked = 0;
    for other in others {
        revoked += tokens::remove_all(conn, other.id).await?;
        accounts::merge(conn, other.id, account.id).await?;
    }
    let saved = save(conn, account, hash, fate).await?;
    Ok(Saved { revoked: saved.revoked + revoked, ..saved })
}

async fn save(conn: &mut Conn, account: Account, hash: &str, fate: Tokens) -> Result<Saved> {
    accounts::set_password(conn, account.id, hash).await?;
    store::outbox::remove_for(conn, account.id, None).await?;
    let (revoked, kept) = match fate {
        Tokens::Revoke => (tokens::remove_all(conn, account.id).await?, 0),
        Tokens::Keep => (0, tokens::all(conn, account.id).await?.len()),
    };
    Ok(Saved { organiser: Organiser::vouched_for(account), revoked, kept })
}
