//! Organisers' accounts, sign-ins and API tokens.
//!
//! An account is *proved* if it is known to belong to the holder of its address: it is the first, it
//! was made or reset at the command line, or its owner opened a link that was mailed to them. An address
//! has one such account at most. It can have others, made by invitations, and a
//! sign-in tells them apart by their passwords.

pub mod links;
pub mod new_password;

use std::collections::HashSet;
use std::net::IpAddr;

use adjutant_domain::text;
use chrono::{TimeDelta, Utc};
use new_password::Tokens;

use super::access::Organiser;
use super::secrets::{self, same_secret};
use super::{App, passwords};
use crate::error::{Error, Result};
use crate::store::accounts::{self, Account};

pub const SIGN_IN_DAYS: i64 = 30;
const TOKEN_PREFIX: &str = "adj_";

/// The secret in the link that makes the first account, until there is one.
pub async fn first_run_token(app: &App) -> Result<Option<String>> {
    let first = accounts::first(&mut *app.pool.get().await?).await?;
    Ok(first.is_none().then(|| app.key.first_run_token()))
}

pub async fn check_first_run_token(app: &App, token: &str) -> Result<()> {
    match first_run_token(app).await? {
        Some(genuine) if same_secret(token, &genuine) => Ok(()),
        Some(_) => Err(Error::not_found(
            "This is not the link that Adjutant printed when it started. Copy it whole.",
        )),
        None => Err(first_account_exists()),
    }
}

pub async fn create_first(app: &App, token: &str, email: &str, password: &str) -> Result<Organiser> {
    check_first_run_token(app, token).await?;
    let (email, hash) = (text::required_email(email)?, passwords::hash(password).await?);
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    accounts::lock(conn).await?;
    if accounts::first(conn).await?.is_some() {
        return Err(first_account_exists());
    }
    let account = accounts::insert_proved(conn, &email, &text::fold_case(&email), &hash).await?;
    app.commit(transaction).await?;
    Ok(Organiser::vouched_for(account))
}

/// For the command line, where access to the database is the proof. It takes up the address's invitations.
pub async fn create(app: &App, email: &str, password: &str) -> Result<Organiser> {
    let (email, hash) = (text::required_email(email)?, passwords::hash(password).await?);
    let mut transaction = app.transaction().await?;
    let conn = transaction.conn();
    accounts::lock(conn).await?;
    if !accounts::by_email(conn, &text::fold_case(&email)).await?.iter().all(Account::is_invited) {
        return Err(Error::conflict(format!(
            "{email} already has an account. `adjutant organiser password` resets its password."
        )));
    }
    let saved = new_password::prove_address(conn, &email, &hash, Tokens::Revoke).await?;
    app.commit(transaction).await?;
    Ok(saved.organiser)
}

/// For the command line: the account that is known to be this address's, and so may be given an event.
pub async fn impersonate(app: &App, email: &str) -> Result<Organiser> {
    match namesakes(app, email).await?.into_iter().next() {
        Some(account) if account.is_proved => Ok(Organiser::vouched_for(account)),
        Some(_) => Err(not_proved(email)),
        None => Err(no_such_organiser(email)),
    }
}

/// For the command line: a token for the address's proved account, or else for its only one.
pub async fn new_api_token(app: &App, email: &str) -> Result<String> {
    let mut known = namesakes(app, email).await?;
    known.retain(|account| !account.is_invited());
    let organiser = match known.as_slice() {
        [only] => Organiser::vouched_for(only.clone()),
        _ => impersonate(app, email).await?,
    };
    issue(app, &organiser, None).await
}

/// For whoever is at the computer: each address that can sign in, oldest first.
pub async fn addresses(app: &App) -> Result<Vec<String>> {
    let mut seen: HashSet<String> = HashSet::new();
    let mut all: Vec<Account> = accounts::all(&mut *app.pool.get().await?).await?;
    all.retain(|account| account.has_password() && seen.insert(account.email_key.clone()));
    Ok(all.into_iter().map(|account| account.email).collect())
}

pub async fn check_password(app: &App, from: IpAddr, email: &str, password: &str) -> Result<Organiser> {
    let holder = holder_of(app, from, email, namesakes(app, email).await?, password).await?;
    holder
        .map(Organiser::vouched_for)
        .ok_or_else(|| Error::invalid("That email and password do not match. Check both and try again."))
}

/// Which of an address's accounts has this password. If none has, that counts as a wrong guess.
pub(super) async fn holder_of(
    app: &App,
    from: IpAddr,
    email: &str,
    mut candidates: Vec<Account>,
    password: &str,
) -> Result<Option<Account>> {
    let target = text::email_key(email)?;
    let mut guesses = app.limits.guesses.lock().await;
    guesses.check(from, &target)?;
    candidates.retain(Account::has_password);
    if candidates.is_empty() {
        passwords::matches(password, None).await?;
    }
    for account in candidates {
        if passwords::matches(password, Some(account.password_hash.clone())).await? {
            return Ok(Some(account));
        }
    }
    guesses.count_failure(from, &target);
    Ok(None)
}

/// Returns the secret for the browser's cookie.
pub async fn sign_in(app: &App, organiser: &Organiser) -> Result<String> {
    issue(app, organiser, Some(TimeDelta::days(SIGN_IN_DAYS))).await
}

pub async fn sign_out(app: &App, secret: &str) -> Result<()> {
    accounts::remove_credential(&mut *app.pool.get().await?, &secrets::digest(secret)).await
}

pub fn is_organiser_token(token: &str) -> bool {
    token.starts_with(TOKEN_PREFIX)
}

pub(super) fn new_secret() -> Result<String> {
    Ok(format!("{TOKEN_PREFIX}{}", secrets::random_token()?))
}

async fn issue(app: &App, organiser: &Organiser, lifetime: Option<TimeDelta>) -> Result<String> {
    let secret = new_secret()?;
    let expires_at = lifetime.map(|lifetime| Utc::now() + lifetime);
    accounts::add_credential(
        &mut *app.pool.get().await?,
        organiser.id(),
        &secrets::digest(&secret),
        expires_at,
    )
    .await?;
    Ok(secret)
}

/// Every account with this address, the proved one first.
pub(super) async fn namesakes(app: &App, email: &str) -> Result<Vec<Account>> {
    accounts::by_email(&mut *app.pool.get().await?, &text::email_key(email)?).await
}

fn no_such_organiser(email: &str) -> Error {
    Error::not_found(format!("No organiser has the email {email}. `adjutant organiser add` makes one."))
}

fn not_proved(email: &str) -> Error {
    Error::conflict(format!(
        "{email} is known only from an invitation, which someone else may have opened. \
         Set its password first, with `adjutant organiser password`."
    ))
}

fn first_account_exists() -> Error {
    Error::not_found("This link has done its job: the first account exists. Sign in with it.")
}
