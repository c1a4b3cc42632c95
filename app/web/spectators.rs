//! Pages that are the same for every spectator, and so are made once for each revision of their event.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::ContentType;
use actix_web::http::{StatusCode, Uri};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use adjutant_domain::ids::EventId;

use super::{computer, cookies};
use crate::actions::access::{Caller, Visit};
use crate::error::Error;
use crate::http;

/// Past either limit the pages are all forgotten, and made again as they are asked for.
const MOST_PAGES: usize = 256;
const MOST_BYTES: usize = 16 * 1024 * 1024;

#[derive(Clone, Default)]
pub struct SharedPages {
    made: Arc<Mutex<HashMap<Key, Made>>>,
    /// Held while a page is made, so that the rest of its crowd waits for it.
    turn: Arc<tokio::sync::Mutex<()>>,
}

type Key = (EventId, Uri);

struct Made {
    /// The page is of this revision, or a later one.
    revision: i64,
    html: Bytes,
}

/// Wraps a page that depends only on its address, its event and who is looking. It must not show the time.
pub async fn share(mut request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    if !request.extract::<Caller>().await?.is_anonymous() || is_personal(request.request()) {
        return next.call(request).await;
    }
    let (asked_at, visit) = match look_up(&mut request).await {
        Ok(found) => found,
        Err(error) => return Ok(request.error_response(error)),
    };
    let pages = http::shared::<SharedPages>(request.request())?.clone();
    let (key, revision) = ((visit.event().id, request.uri().clone()), visit.event().revision);
    if let Some(html) = pages.get(&key, asked_at) {
        return Ok(answer(request, html));
    }
    let _turn = pages.turn.lock().await;
    // Another spectator may have made the page while this one waited.
    if let Some(html) = pages.get(&key, asked_at) {
        return Ok(answer(request, html));
    }
    request.extensions_mut().insert(visit);
    let response = next.call(request).await?;
    Ok(response.map_body(|head, body| match body.try_into_bytes() {
        Ok(html) => {
            if head.status == StatusCode::OK && !has_form(&html) {
                pages.keep(key, Made { revision, html: html.clone() });
            }
            html.boxed()
        }
        Err(stream) => stream,
    }))
}

/// The event's revision when the request came, and the visit once it has caught up.
async fn look_up(request: &mut ServiceRequest) -> Result<(i64, Visit), Error> {
    let visit = request.extract::<Visit>().await?;
    let asked_at = visit.event().revision;
    Ok((asked_at, visit.caught_up().await?))
}

fn answer(request: ServiceRequest, html: Bytes) -> ServiceResponse {
    request.into_response(HttpResponse::Ok().content_type(ContentType::html()).body(html))
}

impl SharedPages {
    /// The page as of `revision` or later.
    fn get(&self, key: &Key, revision: i64) -> Option<Bytes> {
        let pages = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let made = pages.get(key)?;
        (made.revision >= revision).then(|| made.html.clone())
    }

    fn keep(&self, key: Key, made: Made) {
        let mut pages = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if pages.len() >= MOST_PAGES || pages.values().map(|made| made.html.len()).sum::<usize>() > MOST_BYTES
        {
            pages.clear();
        }
        pages.insert(key, made);
    }
}

/// Whether the page will have a notice, or the link to "This computer".
fn is_personal(request: &HttpRequest) -> bool {
    cookies::read(request, cookies::NOTICE).is_some() || computer::held_by(request).is_some()
}

/// A form carries its own browser's token, which nobody else may see.
fn has_form(html: &[u8]) -> bool {
    str::from_utf8(html).is_ok_and(|html| html.contains("<form"))
}
