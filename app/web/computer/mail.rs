//! The mail server that this computer sends through.

use actix_web::HttpResponse;
use adjutant_domain::text;
use askama::Template;
use url::Host;

use super::AtComputer;
use crate::computer::Computer;
use crate::computer::preferences::MailServer;
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::page::Page;

const USUAL_PORT: u16 = 587;

#[derive(Template)]
#[template(path = "computer/mail.html")]
struct MailPage<'a> {
    page: &'a Page,
    computer: &'a Computer,
    is_on: bool,
}

pub async fn show(computer: AtComputer, mut page: Page) -> Result<HttpResponse> {
    let saved: Option<MailServer> = computer.state().preferences.mail;
    if let Some(server) = &saved {
        page.form.suggest("from", &server.from);
        page.form.suggest("host", &server.host);
        page.form.suggest("port", server.port);
        page.form.suggest("user", &server.user);
    }
    page.form.suggest("port", USUAL_PORT);
    page.show(&MailPage { page: &page, computer: &computer, is_on: saved.is_some() })
}

/// With `test`, the settings are saved only if a message can be sent with them.
pub async fn save(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let saved = async {
        let server: MailServer = read(&page.form, computer.state().preferences.mail)?;
        server.mailer(computer.site())?;
        let mut done: String = "The mail settings are saved.".to_owned();
        if page.form.is_on("test") {
            let unsent = |error: Error| {
                Error::invalid(format!(
                    "The test failed, so nothing was saved. Check the server, its port, the password and that this computer has the internet. {error}"
                ))
            };
            server.send_test(computer.site()).await.map_err(unsent)?;
            done = format!("{done} A test message is on its way to {}.", server.from);
        }
        computer.prefer(|preferences| preferences.mail = Some(server)).await.map(|()| done)
    };
    match saved.await {
        Ok(done) => Ok(page.done("/computer/mail", done)),
        Err(error) => show(computer, page.refusing(error)?).await,
    }
}

pub async fn turn_off(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let off: Result<()> = computer.prefer(|preferences| preferences.mail = None).await;
    page.after(off, "/computer/mail", "Mail is off, and its password is forgotten.")
}

fn read(form: &Fields, saved: Option<MailServer>) -> Result<MailServer> {
    let from: String =
        text::required_email(form.text("from")).map_err(|refusal| Error::from(refusal).at("from"))?;
    let no_host = |_| Error::invalid("Type only the server’s name, such as smtp.example.org.").at("host");
    let host: String = Host::parse(form.text("host").trim()).map_err(no_host)?.to_string();
    let no_port = || Error::invalid("Type the server’s port, such as 587 or 465.").at("port");
    let port: u16 = form.text("port").trim().parse().ok().filter(|port| *port > 0).ok_or_else(no_port)?;
    let user: String = form.text("user").trim().to_owned();
    // A saved password is never sent to another server.
    let kept: Option<String> =
        saved.filter(|saved| saved.host == host && saved.user == user).map(|saved| saved.password);
    let password: String =
        Some(form.text("password").to_owned()).filter(|typed| !typed.is_empty()).or(kept).unwrap_or_default();
    match (user.is_empty(), password.is_empty()) {
        (false, true) => Err(Error::invalid("Type the password for that user name.").at("password")),
        (true, false) => Err(Error::invalid("Type the user name that the password is for.").at("user")),
        _ => Ok(MailServer { host, port, user, password, from }),
    }
}
