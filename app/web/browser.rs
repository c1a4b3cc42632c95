//! What every page request goes through: who is asking, whether a form is really ours, and how an
//! error looks.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{HeaderValue, REFERER, REFRESH};
use actix_web::http::uri::PathAndQuery;
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, ResponseError};
use askama::Template;
use url::Url;

use super::page::{Page, redirect};
use super::{archives, computer, cookies, repeats};
use crate::actions::access::{Caller, LinkHolder, Organiser};
use crate::actions::state::intent::{self, Consent, Intent};
use crate::actions::{App, same_secret};
use crate::error::{Error, Kind, Result};
use crate::http::{self, Fields};

const SECONDS_BETWEEN_TRIES: u16 = 5;

/// The form that a request carried, already checked for forgery.
#[derive(Clone, Default)]
pub struct Submitted(pub Fields);

impl Submitted {
    /// A page cannot hold a file, and should not hold a password.
    fn can_be_shown_again(&self) -> bool {
        !self.0.has_files() && !self.0.pairs().any(|(name, _)| name.contains("password"))
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    page: &'a Page,
    heading: &'a str,
    detail: &'a str,
    /// The form to send again, once the database is back.
    unsent: Option<&'a Fields>,
    /// The page that a refused form was on.
    back: Option<String>,
}

#[derive(Template)]
#[template(path = "confirm.html")]
struct ConfirmPage<'a> {
    page: &'a Page,
    loss: &'a str,
    form: &'a Fields,
    back: String,
}

pub async fn attend(mut request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    // Boxed, so that a request which then has to wait keeps no room for it.
    let admitted: Result<()> = Box::pin(admit(&mut request)).await;
    let sent = request.extensions().get::<Submitted>().filter(|form| form.can_be_shown_again()).cloned();
    let response = match admitted {
        Ok(()) => repeats::answer_once(request, next).await?,
        Err(error) => request.error_response(error),
    };
    let error = response.response().error().and_then(|error| error.as_error::<Error>());
    Ok(match error.map(|error| error_page(response.request(), error, sent)).transpose()? {
        Some(page) => response.into_response(page),
        None => response,
    })
}

/// Reads the form even if the database cannot say who sent it, so that they can be offered it again.
async fn admit(request: &mut ServiceRequest) -> Result<()> {
    let caller = identify(request.request()).await;
    if let Ok(caller) = &caller {
        request.extensions_mut().insert(caller.clone());
    }
    let is_organiser = caller.as_ref().is_ok_and(|caller| caller.organiser.is_some());
    let read = read_form(request, is_organiser).await;
    caller.and(read)
}

async fn identify(request: &HttpRequest) -> Result<Caller> {
    let mut caller = Caller::default();
    // The launcher's lobby has no database.
    let Some(app) = request.app_data::<App>() else { return Ok(caller) };
    if let Some(token) = cookies::read(request, cookies::SIGN_IN) {
        caller.organiser = Organiser::from_token(app, &token).await?;
    }
    if let Some(token) = cookies::read(request, cookies::PLAYER) {
        caller.player = LinkHolder::from_token(app, &token).await?;
    }
    Ok(caller)
}

async fn read_form(request: &mut ServiceRequest, is_organiser: bool) -> Result<()> {
    if request.method() != Method::POST {
        return Ok(());
    }
    let payload = request.take_payload();
    let form = if is_organiser && archives::form::carries_archive(request.request()) {
        let app: &App = http::shared(request.request())?;
        archives::form::read_form(request.request(), payload, || app.spool()).await?
    } else if let Some(computer) = computer::backups::receiver(request.request()) {
        archives::form::read_form(request.request(), payload, || computer.spool()).await?
    } else {
        Fields::read(request.request(), payload).await?
    };
    check_not_forged(request.request(), &form)?;
    let receipt = form.text("form_token").contains('.').then(|| repeats::receipt(request.request(), &form));
    request.extensions_mut().insert(Intent::new(receipt, consent(&form)));
    request.extensions_mut().insert(Submitted(form));
    Ok(())
}

fn consent(form: &Fields) -> Consent {
    if form.is_on("agreed") {
        return Consent::Any;
    }
    Consent::To(form.text("agreed").split_whitespace().map(str::to_owned).collect())
}

/// Another site can make a browser send our cookie, but cannot read it to copy it into the form.
fn check_not_forged(request: &HttpRequest, form: &Fields) -> Result<()> {
    let sender = request.headers().get("sec-fetch-site");
    let is_foreign = sender.is_some_and(|sender| sender == "cross-site" || sender == "same-site");
    let copied = form.text("form_token").split('.').next().unwrap_or_default();
    match cookies::read(request, cookies::FORM_TOKEN) {
        Some(token) if !is_foreign && same_secret(&token, copied) => Ok(()),
        _ => Err(Error::forbidden(
            "That form has expired or came from another site. Go back, reload the page and send it again. \
             Adjutant needs cookies to be allowed.",
        )),
    }
}

fn error_page(request: &HttpRequest, error: &Error, sent: Option<Submitted>) -> Result<HttpResponse> {
    let page = Page::new(request)?;
    match (error.kind, &sent) {
        (Kind::Repeated, _) => return Ok(page.done(&came_from(request), error)),
        (Kind::TooLarge, _) if request.content_type() == "multipart/form-data" => {
            return Ok(page.warn(&came_from(request), format!("The file was not taken. {error}")));
        }
        (Kind::Unconfirmed, Some(Submitted(form))) => return ask(&page, error, form.clone()),
        _ => {}
    }
    let is_for_players = request.match_pattern().is_some_and(|route| route.starts_with("/e/{slug}/me"));
    let heading = match error.kind {
        Kind::NotSignedIn | Kind::Forbidden if is_for_players => "This page is for players",
        Kind::NotSignedIn if request.method() == Method::GET => {
            let asked: &str = request.uri().path_and_query().map_or("/", PathAndQuery::as_str);
            let next: String = form_urlencoded::byte_serialize(asked.as_bytes()).collect();
            return Ok(redirect(&format!("/sign-in?next={next}")));
        }
        Kind::NotSignedIn | Kind::Forbidden => "Not allowed",
        Kind::NotFound => "Not found",
        Kind::Unavailable => "Back in a moment",
        Kind::Internal => "Something went wrong",
        _ => "That did not work",
    };
    let back = (request.method() == Method::POST).then(|| came_from(request));
    let is_passing = error.kind == Kind::Unavailable;
    let unsent = sent.as_ref().map(|form| &form.0).filter(|_| is_passing);
    let mut response = page.show(&ErrorPage { page: &page, heading, detail: &error.detail, unsent, back })?;
    if is_passing && request.method() == Method::GET {
        response.headers_mut().insert(REFRESH, HeaderValue::from(SECONDS_BETWEEN_TRIES));
    }
    *response.status_mut() = error.status_code();
    Ok(response)
}

/// Says what would be lost, with a button that sends the same form again.
fn ask(page: &Page, loss: &Error, mut form: Fields) -> Result<HttpResponse> {
    form.set("agreed", format!("{} {}", form.text("agreed"), intent::loss_key(&loss.detail)));
    let back = came_from(&page.request);
    let mut response = page.show(&ConfirmPage { page, loss: &loss.detail, form: &form, back })?;
    *response.status_mut() = loss.status_code();
    Ok(response)
}

/// The page that a form was on. If that was itself the answer to a form, or is not known, the nearest one.
fn came_from(request: &HttpRequest) -> String {
    let referrer = request.headers().get(REFERER).and_then(|value| Url::parse(value.to_str().ok()?).ok());
    let path = referrer.as_ref().map(Url::path).filter(|path| !path.starts_with("//"));
    if let Some(path) = path.filter(|path| *path != request.path()) {
        return path.to_owned();
    }
    match request.path().split('/').collect::<Vec<&str>>()[..] {
        ["", "e", slug, part @ ("desk" | "me" | "lists"), ..] => format!("/e/{slug}/{part}"),
        ["", "e", slug, ..] => format!("/e/{slug}"),
        ["", "computer", ..] => "/computer".to_owned(),
        _ => "/".to_owned(),
    }
}
