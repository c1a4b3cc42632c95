//! Pages that are the same for every spectator, and so are made once for each revision of their event.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::ContentType;
use actix_web::http::{StatusCode, Uri};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};

use super::cookies;
use crate::actions::access::{Caller, Visit};
use crate::http;
use crate::model::ids::EventId;

/// Past either limit the pages are all forgotten, and made again as they are asked for.
const MOST_PAGES: usize = 256;
const MOST_BYTES: usize = 16 * 1024 * 1024;

#[derive(Clone, Default)]
pub struct SharedPages(Arc<Mutex<HashMap<(EventId, Uri), Made>>>);

struct Made {
    /// The page is of this revision, or a later one.
    revision: i64,
    html: Bytes,
}

/// Wraps a page that depends only on its address, its event and who is looking. It must not show the time.
pub async fn share(mut request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    if !request.extract::<Caller>().await?.is_anonymous() || has_notice(request.request()) {
        return next.call(request).await;
    }
    let visit = match request.extract::<Visit>().await {
        Ok(visit) => visit,
        Err(error) => return Ok(request.error_response(error)),
    };
    let (key, revision) = ((visit.event().id, request.uri().clone()), visit.event().revision);
    if let Some(html) = http::shared::<SharedPages>(request.request())?.get(&key, revision) {
        return Ok(request.into_response(HttpResponse::Ok().content_type(ContentType::html()).body(html)));
    }
    let (request, response) = next.call(request).await?.into_parts();
    let (head, body) = response.into_parts();
    let body = match body.try_into_bytes() {
        Ok(html) if head.status() == StatusCode::OK && !has_form(&html) => {
            http::shared::<SharedPages>(&request)?.keep(key, Made { revision, html: html.clone() });
            html.boxed()
        }
        other => other.map_or_else(std::convert::identity, MessageBody::boxed),
    };
    Ok(ServiceResponse::new(request, head.set_body(body)))
}

impl SharedPages {
    fn get(&self, key: &(EventId, Uri), revision: i64) -> Option<Bytes> {
        let pages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pages.get(key).filter(|made| made.revision >= revision).map(|made| made.html.clone())
    }

    fn keep(&self, key: (EventId, Uri), made: Made) {
        let mut pages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if pages.len() >= MOST_PAGES || pages.values().map(|made| made.html.len()).sum::<usize>() > MOST_BYTES
        {
            pages.clear();
        }
        pages.insert(key, made);
    }
}

fn has_notice(request: &HttpRequest) -> bool {
    cookies::read(request, cookies::NOTICE).is_some()
}

/// A form carries its own browser's token, which nobody else may see.
fn has_form(html: &[u8]) -> bool {
    str::from_utf8(html).is_ok_and(|html| html.contains("<form"))
}
