//! A handler's arguments. One that takes [`Staff`] or [`Participant`] never runs for anyone else.

use std::future::{Ready, ready};
use std::net::IpAddr;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::Fields;
use crate::actions::App;
use crate::actions::access::{Caller, Captain, Organiser, Participant, Staff, Visit};
use crate::actions::duties::Duty;
use crate::actions::seasons::{SeasonOwner, Steward};
use crate::actions::state::intent::Intent;
use crate::error::{Error, Result};
use crate::site::{Origin, Site};

/// The `{id}` in the route.
pub struct Id(pub i64);
/// The `{number}` in the route.
pub struct Number(pub u32);
/// The `{id}` in a route under `/rulesets`.
pub struct RulesetId(pub String);
/// The `{sha256}` in the route.
pub struct PictureId(pub String);
/// The `{token}` in the route.
pub struct Token(pub String);
/// The `{slug}` in a season's route.
pub struct SeasonSlug(pub String);
/// The `{event}` in a season's route.
pub struct EventSlug(pub String);

pub struct Query(pub Fields);
/// Where the request came from.
pub struct Address(pub IpAddr);

macro_rules! extractors {
    ($($extracted:ty: |$request:ident| $body:expr;)*) => {$(
        impl FromRequest for $extracted {
            type Error = Error;
            type Future = Ready<Result<Self>>;

            fn from_request($request: &HttpRequest, _: &mut Payload) -> Self::Future {
                ready($body)
            }
        }
    )*};
}

macro_rules! event_extractors {
    ($(<$($duty:ident)?> $extracted:ty: $narrow:expr;)*) => {$(
        impl<$($duty: Duty)?> FromRequest for $extracted {
            type Error = Error;
            type Future = LocalBoxFuture<'static, Result<Self>>;

            fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
                let request = request.clone();
                Box::pin(async move { visit(&request).await.and_then($narrow) })
            }
        }
    )*};
}

extractors! {
    App: |request| app(request);
    Caller: |request| Ok(caller(request));
    Organiser: |request| caller(request).require_organiser();
    Id: |request| segment(request, "id").map(Id);
    Number: |request| segment(request, "number").map(Number);
    RulesetId: |request| Ok(RulesetId(request.match_info().query("id").to_owned()));
    PictureId: |request| Ok(PictureId(request.match_info().query("sha256").to_owned()));
    Token: |request| Ok(Token(request.match_info().query("token").to_owned()));
    SeasonSlug: |request| Ok(SeasonSlug(request.match_info().query("slug").to_owned()));
    EventSlug: |request| Ok(EventSlug(request.match_info().query("event").to_owned()));
    Origin: |request| shared::<Site>(request).map(|site| site.shared_origin(request));
    Query: |request| Ok(Query(Fields::decode(request.query_string().as_bytes())));
    Address: |request| shared::<Site>(request).map(|site| Address(site.visitor(request)));
}

event_extractors! {
    <> Visit: Ok;
    <D> Staff<D>: |visit| visit.staff();
    <> Participant: |visit| visit.participant();
}

impl FromRequest for Captain {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { visit(&request).await?.participant()?.captain().await })
    }
}

impl FromRequest for SeasonOwner {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let steward = Steward::from_request(request, payload);
        Box::pin(async move { steward.await?.into_owner() })
    }
}

impl FromRequest for Steward {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            Self::of(
                &app(&request)?,
                caller(&request).require_organiser()?,
                request.match_info().query("slug"),
            )
            .await
        })
    }
}

/// One of the values that the server was started with.
pub fn shared<T: 'static>(request: &HttpRequest) -> Result<&T> {
    request
        .app_data()
        .ok_or_else(|| Error::internal(anyhow::anyhow!("no {} is set", std::any::type_name::<T>())))
}

fn app(request: &HttpRequest) -> Result<App> {
    let intent: Intent = request.extensions().get().cloned().unwrap_or_default();
    Ok(shared::<App>(request)?.clone().with_intent(intent))
}

/// The API and the pages each identify the caller in their own middleware.
pub(super) fn caller(request: &HttpRequest) -> Caller {
    request.extensions().get().cloned().unwrap_or_default()
}

/// Middleware that has already looked the event up leaves its visit in the request.
async fn visit(request: &HttpRequest) -> Result<Visit> {
    if let Some(visit) = request.extensions_mut().remove() {
        return Ok(visit);
    }
    caller(request).visit(&app(request)?, request.match_info().query("slug")).await
}

fn segment<T: std::str::FromStr>(request: &HttpRequest, name: &str) -> Result<T> {
    let found = request.match_info().query(name).parse();
    found.map_err(|_| {
        Error::not_found(format!("There is nothing at this address: its {name} should be a whole number."))
    })
}
