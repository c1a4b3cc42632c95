//! Organisers' accounts, sign-ins and API tokens.

use std::net::IpAddr;

use chrono::{TimeDelta, Utc};

use super::access::Organiser;
use super::secrets::{self, same_secret};
use super::{App, passwords};
use crate::error::{Error, Result};
use crate::model::ids::OrganiserId;
use crate::model::text;
use crate::store::accounts::{self, Account};
use crate::store::{Conn, Transaction};

pub const SIGN_IN_DAYS: i64 = 30;
const TOKEN_PREFIX: &str = "adj_";

/// The secret in the link that makes the first account, until there is one.
pub async fn first_run_token(app: &App) -> Result<Option<String>> {
    let taken = accounts::any(&mut *app.pool.get().await?).await?;
    Ok((!taken).then(|| app.key.first_run_token()))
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
    let mut transaction = Transaction::begin(&app.pool).await?;
    accounts::lock_installation(transaction.conn()).await?;
    if accounts::any(transaction.conn()).await? {
        return Err(first_account_exists());
    }
    let organiser = insert(transaction.conn(), &email, &hash).await?;
    transaction.commit().await?;
    Ok(organiser)
}

/// For the command line, where access to the database is the proof.
pub async fn create(app: &App, email: &str, password: &str) -> Result<Organiser> {
    let (email, hash) = (text::required_email(email)?, passwords::hash(password).await?);
    insert(&mut *app.pool.get().await?, &email, &hash).await
}

/// For the command line, where access to the database is the proof.
pub async fn impersonate(app: &App, email: &str) -> Result<Organiser> {
    let unknown = || {
        Error::not_found(format!("No organiser has the email {email}. `adjutant organiser add` makes one."))
    };
    find(app, email).await?.map(Organiser::vouched_for).ok_or_else(unknown)
}

pub async fn check_password(app: &App, from: IpAddr, email: &str, password: &str) -> Result<Organiser> {
    let target = text::email_key(email)?;
    let account = find(app, email).await?;
    let mut guesses = app.limits.guesses.lock().await;
    guesses.check(from, &target)?;
    let is_right = passwords::matches(
        password,
        account.as_ref().filter(|found| !found.is_invited()).map(|found| found.password_hash.clone()),
    )
    .await?;
    account.filter(|_| is_right).map(Organiser::vouched_for).ok_or_else(|| {
        guesses.count_failure(from, &target);
        Error::invalid("That email and password do not match. Check both and try again.")
    })
}

/// Signs the organiser out of every browser.
pub async fn set_password(app: &App, organiser: &Organiser, password: &str) -> Result<()> {
    let hash = passwords::hash(password).await?;
    let mut transaction = Transaction::begin(&app.pool).await?;
    accounts::set_password(transaction.conn(), organiser.id(), &hash).await?;
    transaction.commit().await
}

/// Says nothing of whether the address has an account.
pub async fn mail_reset_link(app: &App, from: IpAddr, email: &str) -> Result<()> {
    let mailer = app.mailer()?;
    app.limits.check_mail(from, &text::email_key(email)?)?;
    if let Some(account) = find(app, email).await? {
        let link = mailer.link(&password_path(app, &account, TimeDelta::hours(1)));
        let body = format!(
            "Choose a new password here, within the hour:\n{link}\n\nIf you did not ask for this, ignore it.\n"
        );
        mailer.send(&account.email, "Adjutant: your password", body);
    }
    Ok(())
}

/// The organiser whose invitation or reset link this is.
pub async fn check_password_link(app: &App, token: &str) -> Result<Organiser> {
    let spent = || Error::not_found("This link has been used, or has expired. Ask for another.");
    let mut figures = token.split('-').map_while(|part| part.parse::<i64>().ok());
    let (id, expires) = figures.next().zip(figures.next()).ok_or_else(spent)?;
    let account = accounts::by_id(&mut *app.pool.get().await?, OrganiserId(id)).await?;
    let is_good = |account: &Account| {
        expires > Utc::now().timestamp() && same_secret(token, &app.key.password_token(account, expires))
    };
    account.filter(is_good).map(Organiser::vouched_for).ok_or_else(spent)
}

pub(super) fn password_path(app: &App, account: &Account, lasts: TimeDelta) -> String {
    format!("/password/{}", app.key.password_token(account, (Utc::now() + lasts).timestamp()))
}

/// The account with this email. If there is none it is made, with no password.
pub(super) async fn find_or_invite(conn: &mut Conn, email: &str) -> Result<Account> {
    let email = text::required_email(email)?;
    accounts::insert(conn, &email, &text::fold_case(&email), "").await?;
    accounts::by_email(conn, &text::fold_case(&email))
        .await?
        .ok_or_else(|| Error::internal(anyhow::anyhow!("no account was made")))
}

/// Returns the secret for the browser's cookie.
pub async fn sign_in(app: &App, organiser: &Organiser) -> Result<String> {
    issue(app, organiser, Some(TimeDelta::days(SIGN_IN_DAYS))).await
}

pub async fn sign_out(app: &App, secret: &str) -> Result<()> {
    accounts::remove_credential(&mut *app.pool.get().await?, &secrets::digest(secret)).await
}

pub async fn new_api_token(app: &App, organiser: &Organiser) -> Result<String> {
    issue(app, organiser, None).await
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

async fn find(app: &App, email: &str) -> Result<Option<Account>> {
    accounts::by_email(&mut *app.pool.get().await?, &text::email_key(email)?).await
}

async fn insert(conn: &mut Conn, email: &str, password_hash: &str) -> Result<Organiser> {
    let account = accounts::insert(conn, email, &text::fold_case(email), password_hash).await?;
    account.map(Organiser::vouched_for).ok_or_else(|| {
        Error::conflict(format!(
            "{email} already has an account. `adjutant organiser password` resets its password."
        ))
    })
}

fn first_account_exists() -> Error {
    Error::not_found("This link has done its job: the first account exists. Sign in with it.")
}
