//! The pages that a mailed or passed-on link opens: an invitation, and a new password.

use actix_web::HttpResponse;
use askama::Template;

use super::account::{admit, fate_of_tokens, typed_twice};
use super::page::{Page, signed_in};
use crate::actions::App;
use crate::actions::accounts::links::PasswordLink;
use crate::actions::accounts::new_password::{self, TokensAtStake};
use crate::actions::invitations::{self, EarlierAccount, Invitation};
use crate::error::Result;
use crate::http::{Address, Token};

#[derive(Template)]
#[template(path = "account/password.html")]
struct ResetPage<'a> {
    page: &'a Page,
    email: &'a str,
    tokens: TokensAtStake,
}

#[derive(Template)]
#[template(path = "account/invitation.html")]
struct InvitationPage<'a> {
    page: &'a Page,
    email: &'a str,
    invitation: Invitation,
}

pub async fn mail_reset_link(app: App, Address(from): Address, page: Page) -> Result<HttpResponse> {
    let sent = new_password::mail_reset_link(&app, from, page.form.text("reset_email")).await;
    page.after(sent, "/sign-in", "If that address has an account, a link is on its way.")
}

pub async fn show(app: App, Token(token): Token, mut page: Page) -> Result<HttpResponse> {
    let link = PasswordLink::open(&app, &token).await?;
    if link.is_reset() {
        page.form.suggest("revoke_tokens", true);
        let tokens = new_password::tokens_at_stake(&app, &link).await?;
        return page.show(&ResetPage { page: &page, email: link.email(), tokens });
    }
    let invitation = invitations::describe(&app, &link).await?;
    page.show(&InvitationPage { page: &page, email: link.email(), invitation })
}

pub async fn choose(app: App, from: Address, Token(token): Token, page: Page) -> Result<HttpResponse> {
    let link = PasswordLink::open(&app, &token).await?;
    let answer = if link.is_reset() {
        reset(&app, &link, &page).await
    } else {
        accept(&app, from, &link, &page).await
    };
    match answer {
        Ok(response) => Ok(response),
        Err(error) => show(app, Token(token), page.refusing(error)?).await,
    }
}

async fn reset(app: &App, link: &PasswordLink, page: &Page) -> Result<HttpResponse> {
    let password = typed_twice(&page.form)?;
    let saved = new_password::reset_by_link(app, link, password, fate_of_tokens(&page.form)).await?;
    admit(app, page, &saved.organiser, page.done("/", saved.describe("Your password is set."))).await
}

async fn accept(app: &App, Address(from): Address, link: &PasswordLink, page: &Page) -> Result<HttpResponse> {
    let Invitation { event, earlier } = invitations::describe(app, link).await?;
    let password =
        if earlier == EarlierAccount::Proved { page.form.text("password") } else { typed_twice(&page.form)? };
    let organiser = invitations::accept(app, from, link, password, signed_in(&page.request)).await?;
    admit(app, page, &organiser, page.done("/", format!("You are on the staff of {event}."))).await
}
