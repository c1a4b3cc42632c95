//! An organiser's own pages: the first account, signing in, the password and API tokens.

use actix_web::HttpResponse;
use actix_web::http::header::{CACHE_CONTROL, HeaderValue};
use askama::Template;

use super::cookies;
use super::page::{Page, redirect};
use crate::actions::access::Organiser;
use crate::actions::accounts::new_password::{self, Tokens};
use crate::actions::tokens::{self, Token};
use crate::actions::{App, accounts};
use crate::error::{Error, Result};
use crate::http::{self, Address, Fields, Id, Query};
use crate::ids::TokenId;

#[derive(Template)]
#[template(path = "account/first_run.html")]
struct FirstRun<'a> {
    page: &'a Page,
}

#[derive(Template)]
#[template(path = "account/sign_in.html")]
struct SignIn<'a> {
    page: &'a Page,
    has_mail: bool,
}

#[derive(Template)]
#[template(path = "account/account.html")]
struct Account<'a> {
    page: &'a Page,
    email: &'a str,
    tokens: Vec<Token>,
    new_token: Option<&'a str>,
}

pub async fn first_run(app: App, http::Token(token): http::Token, page: Page) -> Result<HttpResponse> {
    accounts::check_first_run_token(&app, &token).await?;
    page.show(&FirstRun { page: &page })
}

pub async fn create_first(app: App, http::Token(token): http::Token, page: Page) -> Result<HttpResponse> {
    match async {
        accounts::create_first(&app, &token, page.form.text("email"), typed_twice(&page.form)?).await
    }
    .await
    {
        Ok(organiser) => {
            admit(&app, &page, &organiser, page.done("/events/new", "Your account is ready.")).await
        }
        Err(error) => first_run(app, http::Token(token), page.refusing(error)?).await,
    }
}

pub async fn sign_in_form(app: App, Query(query): Query, mut page: Page) -> Result<HttpResponse> {
    if page.launcher_origin().is_some() && accounts::first_run_token(&app).await?.is_some() {
        return Ok(redirect("/"));
    }
    page.form.suggest("next", query.text("next"));
    page.show(&SignIn { page: &page, has_mail: app.mailer().is_ok() })
}

pub async fn sign_in(app: App, Address(from): Address, query: Query, page: Page) -> Result<HttpResponse> {
    match accounts::check_password(&app, from, page.form.text("email"), page.form.text("password")).await {
        Ok(organiser) => admit(&app, &page, &organiser, redirect(own_path(page.form.text("next")))).await,
        Err(error) => sign_in_form(app, query, page.refusing(error)?).await,
    }
}

pub async fn sign_out(app: App, page: Page) -> Result<HttpResponse> {
    if let Some(secret) = cookies::read(&page.request, cookies::SIGN_IN) {
        accounts::sign_out(&app, &secret).await?;
    }
    let mut response = page.done("/", "You are signed out.");
    cookies::remove(&page.request, &mut response, cookies::SIGN_IN, "/");
    Ok(response)
}

pub async fn show(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    account(&app, &organiser, page, None).await
}

/// Answers with a page and not a redirect, so that the secret is in no cookie, address or cache.
pub async fn make_token(app: App, organiser: Organiser, mut page: Page) -> Result<HttpResponse> {
    let secret = match tokens::make(&app, &organiser, page.form.text("label")).await {
        Ok(secret) => secret,
        Err(error) => return show(app, organiser, page.refusing(error)?).await,
    };
    page.form.set("label", "");
    let mut response = account(&app, &organiser, page, Some(&secret)).await?;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}

pub async fn revoke_token(app: App, organiser: Organiser, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(tokens::revoke(&app, &organiser, TokenId(id)).await, "/account", "The token is revoked.")
}

pub async fn change_password(
    app: App,
    organiser: Organiser,
    Address(from): Address,
    page: Page,
) -> Result<HttpResponse> {
    let (current, fate) = (page.form.text("current"), fate_of_tokens(&page.form));
    match async {
        new_password::change(&app, &organiser, from, current, typed_twice(&page.form)?, fate).await
    }
    .await
    {
        Ok(saved) => {
            let done = saved.describe("Your password is changed, and your other browsers are signed out.");
            admit(&app, &page, &organiser, page.done("/account", done)).await
        }
        Err(error) => show(app, organiser, page.refusing(error)?).await,
    }
}

async fn account(
    app: &App,
    organiser: &Organiser,
    mut page: Page,
    new_token: Option<&str>,
) -> Result<HttpResponse> {
    let tokens = tokens::list(app, organiser).await?;
    page.form.suggest("revoke_tokens", true);
    page.show(&Account { page: &page, email: organiser.email(), tokens, new_token })
}

/// Signs this browser in as `organiser`.
pub async fn admit(
    app: &App,
    page: &Page,
    organiser: &Organiser,
    mut response: HttpResponse,
) -> Result<HttpResponse> {
    let secret = accounts::sign_in(app, organiser).await?;
    cookies::set(&page.request, &mut response, cookies::SIGN_IN, &secret, "/", accounts::SIGN_IN_DAYS);
    Ok(response)
}

/// Only a box that was shown and unticked keeps them.
pub fn fate_of_tokens(form: &Fields) -> Tokens {
    if form.is("revoke_tokens", "false") { Tokens::Keep } else { Tokens::Revoke }
}

pub fn typed_twice(form: &Fields) -> Result<&str> {
    if form.text("password") != form.text("again") {
        return Err(Error::invalid("The two passwords differ. Type the same one in both fields.").at("again"));
    }
    Ok(form.text("password"))
}

/// Signing in never leads to another site.
fn own_path(next: &str) -> &str {
    let (path, query): (&str, &str) = next.split_once('?').unwrap_or((next, ""));
    let is_plain: bool = path.bytes().all(|c| c.is_ascii_alphanumeric() || b"/-.".contains(&c))
        && query.bytes().all(|c| c.is_ascii_graphic());
    if is_plain && next.starts_with('/') && !next.starts_with("//") { next } else { "/" }
}
