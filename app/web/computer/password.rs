//! A new password for an account whose own is forgotten.

use actix_web::HttpResponse;
use askama::Template;

use super::AtComputer;
use crate::actions::accounts::new_password::{self, Tokens};
use crate::actions::{App, accounts};
use crate::computer::Computer;
use crate::error::{Error, Result};
use crate::web::account;
use crate::web::forms::Choice;
use crate::web::page::Page;

#[derive(Template)]
#[template(path = "computer/password.html")]
struct PasswordPage<'a> {
    page: &'a Page,
    computer: &'a Computer,
    accounts: Vec<Choice>,
}

pub async fn show(app: App, computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let accounts: Vec<Choice> =
        accounts::addresses(&app).await?.iter().map(|email| Choice::new(email, email)).collect();
    page.show(&PasswordPage { page: &page, computer: &computer, accounts })
}

pub async fn reset(app: App, computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let email: &str = page.form.text("email");
    let saved = async {
        if !accounts::addresses(&app).await?.iter().any(|known| known == email) {
            return Err(Error::invalid("Choose one of the accounts.").at("email"));
        }
        new_password::reset(&app, email, account::typed_twice(&page.form)?, Tokens::Revoke).await
    };
    match saved.await {
        Ok(saved) => {
            let done: String =
                saved.describe(&format!("{email} has a new password, and can sign in with it."));
            Ok(page.done("/sign-in", done))
        }
        Err(error) => show(app, computer, page.refusing(error)?).await,
    }
}
