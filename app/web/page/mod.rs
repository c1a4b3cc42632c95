//! What every template needs, and the two ways in which a handler answers: a page or a redirect.

mod in_event;

use std::collections::HashSet;
use std::future::{Ready, ready};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::http::StatusCode;
use actix_web::http::header::{ContentType, LOCATION};
use actix_web::{FromRequest, HttpMessage, HttpRequest, HttpResponse, ResponseError};
use adjutant_domain::ids::ArmyId;
use adjutant_domain::tournament::Tournament;
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::actions::access::{Caller, Organiser, Visit};
use crate::actions::random_token;
use crate::actions::state::intent::Intent;
use crate::error::{Error, Kind, Result};
use crate::http::{self, Fields};
use crate::site::Site;
use crate::web::browser::Submitted;
use crate::web::spectators::WithGaps;
use crate::web::{assets, computer, cookies};

const FORM_TOKEN_DAYS: i64 = 365;

/// A cookie holds about 4,000 bytes.
const LONGEST_NOTICE: usize = 600;

pub struct Page {
    pub request: HttpRequest,
    /// What was sent, and after it what the page suggests for the rest of its fields.
    pub form: Fields,
    /// Why the form was refused.
    pub problem: Option<Error>,
    /// What the previous request did.
    pub notice: Option<Notice>,
    /// The browser's secret, a dot, and a word that no other page has.
    pub form_token: String,
    pub is_signed_in: bool,
    pub is_demo: bool,
    /// Whether this browser may open "This computer".
    pub is_at_computer: bool,
}

/// A page within an event.
pub struct EventPage {
    page: Page,
    pub tournament: Arc<Tournament>,
    pub visit: Visit,
    /// The armies whose lists the page links to.
    revealed: HashSet<ArmyId>,
    /// Whether it is a file of a static site, whose lists are files beside it.
    pub is_static: bool,
    /// Whether it is to be shared among players.
    has_gaps: bool,
}

pub struct Notice {
    pub is_warning: bool,
    pub text: String,
}

impl Page {
    pub fn new(request: &HttpRequest) -> Result<Self> {
        let Submitted(form) = request.extensions_mut().remove().unwrap_or_default();
        let is_signed_in = signed_in(request).is_some();
        // A page that is refreshing itself must not use up the notice meant for the next one.
        let notice =
            cookies::read(request, cookies::NOTICE).filter(|_| !request.headers().contains_key("x-refresh"));
        let secret = cookies::read(request, cookies::FORM_TOKEN).map_or_else(random_token, Ok)?;
        Ok(Self {
            request: request.clone(),
            form,
            problem: None,
            notice: notice.and_then(|cookie| Notice::decode(&cookie)),
            form_token: format!("{secret}.{}", random_token()?),
            is_signed_in,
            is_demo: http::shared::<Site>(request)?.is_demo,
            is_at_computer: computer::held_by(request).is_some(),
        })
    }

    pub async fn within(self, visit: &Visit) -> Result<EventPage> {
        let has_gaps: bool = self.request.extensions().contains::<WithGaps>();
        Ok(EventPage {
            has_gaps,
            tournament: visit.tournament().await?,
            visit: visit.clone(),
            revealed: HashSet::new(),
            is_static: false,
            page: self,
        })
    }

    /// Keeps an error that the person can mend, to show it above what they typed. Any other ends the request.
    pub fn refusing(self, error: Error) -> Result<Self> {
        Ok(Self { problem: Some(mendable(error)?), ..self })
    }

    /// Fills a form from its record. After a refusal the person's own changes stay and the rest is as it now
    /// is, so that sending it again does not undo what someone else has saved meanwhile.
    pub fn fill(&mut self, from_record: impl FnOnce(&mut Fields)) {
        let mut current = Fields::default();
        from_record(&mut current);
        if self.form.has("shown") {
            let shown = Fields::decode(self.form.text("shown").as_bytes());
            self.form.keep_only_changes(&shown);
        }
        current.pairs().for_each(|(name, value)| self.form.suggest(name, value));
        self.form.set("shown", current.encode());
    }

    /// For a form whose rows come and go, and which is sent back just as it was typed. It keeps the version that it was
    /// made from, until its sender has been told that the record has changed.
    pub fn renew_version(&mut self, current: i64) {
        if !self.form.has("version")
            || self.problem.as_ref().is_some_and(|problem| problem.kind == Kind::Stale)
        {
            self.form.set("version", current);
        }
    }

    pub fn show(&self, template: &impl Template) -> Result<HttpResponse> {
        let status = self.problem.as_ref().map_or(StatusCode::OK, Error::status_code);
        let html = template.render().map_err(Error::internal)?;
        let mut response = HttpResponse::build(status).content_type(ContentType::html()).body(html);
        if cookies::read(&self.request, cookies::FORM_TOKEN).is_none() {
            let secret = self.form_token.split('.').next().unwrap_or_default();
            cookies::set(&self.request, &mut response, cookies::FORM_TOKEN, secret, "/", FORM_TOKEN_DAYS);
        }
        if self.notice.is_some() {
            cookies::remove(&self.request, &mut response, cookies::NOTICE, "/");
        }
        Ok(response)
    }

    /// Goes to `url`, which says what was done.
    pub fn done(&self, url: &str, text: impl ToString) -> HttpResponse {
        self.redirect_with(url, Notice { is_warning: false, text: text.to_string() })
    }

    pub fn warn(&self, url: &str, text: impl ToString) -> HttpResponse {
        self.redirect_with(url, Notice { is_warning: true, text: text.to_string() })
    }

    /// For a button, which has nothing typed to keep: goes to `url` and says how it went.
    pub fn after<T>(&self, outcome: Result<T>, url: &str, success: impl ToString) -> Result<HttpResponse> {
        match outcome {
            Ok(_) => Ok(self.done(url, success)),
            Err(error) => self.turn_back(url, error),
        }
    }

    /// Goes to `url` with an error that the person can mend. Any other ends the request.
    pub fn turn_back(&self, url: &str, error: Error) -> Result<HttpResponse> {
        Ok(self.warn(url, mendable(error)?))
    }

    /// The version of the record that the form was made from.
    pub fn version(&self) -> Result<Option<i64>> {
        self.form.required("version").map(Some)
    }

    pub fn is_faulty(&self, field: &str) -> bool {
        self.problem.as_ref().is_some_and(|problem| problem.field.as_deref() == Some(field))
    }

    pub fn asset(&self, name: &str) -> String {
        format!("/assets/{name}?{}", *assets::FINGERPRINT)
    }

    /// If a double click started Adjutant, the address that it opened.
    pub fn launcher_origin(&self) -> Option<&str> {
        self.request.app_data::<Site>()?.launcher_origin.as_deref()
    }

    /// Why the daily backup has failed, for a browser that can mend that.
    pub fn backup_failure(&self) -> Option<String> {
        computer::held_by(&self.request)?.state().daily_failure
    }

    /// A whole URL to give to someone else, and whether anyone else can reach it.
    pub fn shared_link(&self, path: &str) -> Result<(String, bool)> {
        let origin = http::shared::<Site>(&self.request)?.shared_origin(&self.request);
        Ok((origin.link(path), origin.is_reachable))
    }

    /// For a link preview. Pages are shared between spectators, so it never goes by the address that one has asked for.
    pub fn public_link(&self, path: &str) -> String {
        let origin: Option<&String> =
            self.request.app_data::<Site>().and_then(|site| site.public_origin.as_ref());
        format!("{}{path}", origin.map_or("", String::as_str))
    }

    fn redirect_with(&self, url: &str, mut notice: Notice) -> HttpResponse {
        for news in self.request.extensions().get().map(Intent::news).unwrap_or_default() {
            notice.text = format!("{} {news}", notice.text);
        }
        let mut response = redirect(url);
        cookies::set(&self.request, &mut response, cookies::NOTICE, &notice.encode(), "/", 1);
        response
    }
}

impl Notice {
    fn encode(&self) -> String {
        let text: String = self.text.chars().take(LONGEST_NOTICE).collect();
        URL_SAFE_NO_PAD.encode(format!("{}{text}", if self.is_warning { '!' } else { '+' }))
    }

    fn decode(cookie: &str) -> Option<Self> {
        let decoded = String::from_utf8(URL_SAFE_NO_PAD.decode(cookie).ok()?).ok()?;
        let (mark, text) = decoded.split_at_checked(1)?;
        Some(Self { is_warning: mark == "!", text: text.to_owned() })
    }
}

/// The address of one of an event's pages.
pub fn url(visit: &Visit, path: &str) -> String {
    format!("/e/{}{path}", visit.event().slug)
}

pub fn redirect(url: &str) -> HttpResponse {
    HttpResponse::SeeOther().insert_header((LOCATION, url)).finish()
}

fn mendable(error: Error) -> Result<Error> {
    match error.kind {
        Kind::Invalid | Kind::Conflict | Kind::Stale | Kind::TooFast | Kind::TooLarge => Ok(error),
        _ => Err(error),
    }
}

pub fn signed_in(request: &HttpRequest) -> Option<Organiser> {
    request.extensions().get::<Caller>()?.organiser.clone()
}

impl FromRequest for Page {
    type Error = Error;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Self::new(request))
    }
}

impl Deref for EventPage {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl DerefMut for EventPage {
    fn deref_mut(&mut self) -> &mut Page {
        &mut self.page
    }
}
