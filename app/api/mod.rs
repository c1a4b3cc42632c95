//! The JSON API: read the request, call an action, show the answer. [`routes`] lists what it offers.

mod answer;
mod archives;
mod body;
mod entry_terms;
mod events;
mod files;
mod games;
mod hall;
mod lists;
mod matches;
mod messages;
mod missions;
mod odds;
mod openapi;
mod parameters;
mod people;
mod planning;
mod players;
mod prizes;
mod rounds;
mod route;
mod routes;
mod rulesets;
mod scenarios;
mod seasons;
mod staff;
mod stages;
mod standings;
mod teams;
mod terrain;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::AUTHORIZATION;
use actix_web::middleware::{Next, from_fn};
use actix_web::web::{self, ServiceConfig};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
pub use openapi::outline::{Field, Outline};

use crate::actions::access::{Caller, LinkHolder, Organiser};
use crate::actions::accounts;
use crate::actions::state::intent::{Consent, Intent};
use crate::error::{Error, Result};
use crate::http::{self, Fields};

pub const ROOT: &str = "/api/v1";

pub fn routes(config: &mut ServiceConfig) {
    let all = routes::sections().into_iter().flat_map(|section| section.routes);
    let api = all.fold(web::scope(ROOT), |api, route| api.route(route.path, route.handler));
    config.service(api.default_service(web::to(no_such_route)).wrap(from_fn(identify)));
}

/// The API never reads cookies, so no other site can make a browser call it.
async fn identify(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    match bearer(request.request()).await {
        Ok(caller) => {
            request.extensions_mut().insert(caller);
            if Fields::decode(request.query_string().as_bytes()).is_on("force") {
                request.extensions_mut().insert(Intent::new(None, Consent::Any));
            }
            next.call(request).await
        }
        Err(error) => Ok(request.error_response(error)),
    }
}

async fn bearer(request: &HttpRequest) -> Result<Caller> {
    let Some(header) = request.headers().get(AUTHORIZATION) else { return Ok(Caller::default()) };
    let parts = header.to_str().ok().and_then(|header| header.split_once(' '));
    let token = parts
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map_or("", |(_, token)| token.trim());
    let app = http::shared(request)?;
    let caller = if accounts::is_organiser_token(token) {
        Caller { organiser: Organiser::from_token(app, token).await?, player: None }
    } else {
        Caller { organiser: None, player: LinkHolder::from_token(app, token).await? }
    };
    if caller.is_anonymous() {
        return Err(Error::not_signed_in(
            "That token is not valid, or has been revoked. Send `Authorization: Bearer TOKEN`.",
        ));
    }
    Ok(caller)
}

async fn no_such_route() -> Result<HttpResponse> {
    Err(Error::not_found("The API has no such route. Check the path and the method."))
}
