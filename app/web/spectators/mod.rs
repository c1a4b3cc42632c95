//! Pages that are the same for every spectator, and so are made once for each revision of their event.

mod stencil;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use actix_web::body::{self, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::ErrorInternalServerError;
use actix_web::http::header::ContentType;
use actix_web::http::{StatusCode, Uri};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::entry::Entry;
use stencil::Stencil;
pub use stencil::{Gap, OWN_ROW};

use super::{computer, cookies};
use crate::actions::access::{Caller, Visit};
use crate::error::Error;
use crate::http::{self, gzip};

/// Past either limit the pages are all forgotten, and made again as they are asked for.
const MOST_PAGES: usize = 256;
const MOST_BYTES: usize = 16 * 1024 * 1024;

#[derive(Clone, Default)]
pub struct SharedPages {
    made: Arc<Mutex<HashMap<Key, Made>>>,
    /// Held while a page is made, so that the rest of its crowd waits for it.
    turn: Arc<tokio::sync::Mutex<()>>,
}

/// In a request whose page is to be shared among players. Its template leaves a [`Gap`] for whatever is the reader's own.
#[derive(Clone, Copy)]
pub struct WithGaps;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    event: EventId,
    address: Uri,
    is_for_players: bool,
}

/// Someone who can be given a shared page.
struct Reader {
    visit: Visit,
    key: Key,
    /// The event's revision when the request came.
    asked_at: i64,
    fillings: Vec<(Gap, String)>,
}

struct Made {
    /// The page is of this revision, or a later one.
    revision: i64,
    stencil: Arc<Stencil>,
}

/// Wraps a page that depends only on its address, its event and who is looking. It must not show the time.
pub async fn share(mut request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    if request.extract::<Caller>().await?.player.is_some() {
        return next.call(request).await;
    }
    share_with_players(request, next).await
}

/// The same, for a page that differs between two players only in its gaps.
pub async fn share_with_players(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let reader: Reader = match Reader::of(&mut request).await {
        Ok(Some(reader)) => reader,
        Ok(None) => return next.call(request).await,
        Err(error) => return Ok(request.error_response(error)),
    };
    let pages: SharedPages = http::shared::<SharedPages>(request.request())?.clone();
    if let Some(stencil) = pages.get(&reader.key, reader.asked_at) {
        return answer(request, &stencil, &reader.fillings);
    }
    let turn = pages.turn.lock().await;
    // Another spectator may have made the page while this one waited.
    if let Some(stencil) = pages.get(&reader.key, reader.asked_at) {
        drop(turn);
        return answer(request, &stencil, &reader.fillings);
    }
    make(request, next, reader, &pages).await
}

/// Has the page's own handler make it, and keeps it for the readers who follow.
async fn make(
    request: ServiceRequest,
    next: Next<BoxBody>,
    reader: Reader,
    pages: &SharedPages,
) -> actix_web::Result<ServiceResponse> {
    // The standings may have been held back or released meanwhile.
    let visit: Visit = match reader.visit.caught_up().await {
        Ok(visit) => visit,
        Err(error) => return Ok(request.error_response(error)),
    };
    if visit.player().is_some() {
        request.extensions_mut().insert(WithGaps);
    }
    let revision: i64 = visit.event().revision;
    request.extensions_mut().insert(visit);
    let (request, response) = next.call(request).await?.into_parts();
    request.extensions_mut().remove::<WithGaps>();
    if response.status() != StatusCode::OK {
        return Ok(ServiceResponse::new(request, response));
    }
    let (response, body) = response.into_parts();
    let html: Bytes = body::to_bytes(body).await.map_err(ErrorInternalServerError)?;
    let html: &str = str::from_utf8(&html).map_err(ErrorInternalServerError)?;
    let stencil: Arc<Stencil> = Arc::new(Stencil::cut(html)?);
    // A form carries its own browser's token, which nobody else may see.
    if !html.contains("<form") {
        pages.keep(reader.key, Made { revision, stencil: stencil.clone() });
    }
    let response: HttpResponse = with_body(response, &request, &stencil, &reader.fillings)?;
    Ok(ServiceResponse::new(request, response))
}

impl Reader {
    /// `None` for someone whose page is theirs alone.
    async fn of(request: &mut ServiceRequest) -> Result<Option<Self>, Error> {
        let caller: Caller = request.extract::<Caller>().await?;
        if caller.organiser.is_some() || is_personal(request.request()) {
            return Ok(None);
        }
        let visit: Visit = request.extract::<Visit>().await?;
        let (asked_at, is_player): (i64, bool) = (visit.event().revision, visit.player().is_some());
        if caller.player.is_some() != is_player {
            return Ok(None);
        }
        let visit: Visit = visit.caught_up().await?;
        let key: Key =
            Key { event: visit.event().id, address: request.uri().clone(), is_for_players: is_player };
        Ok(Some(Self { fillings: fillings(&visit).await?, visit, key, asked_at }))
    }
}

/// What this reader's gaps hold.
async fn fillings(visit: &Visit) -> Result<Vec<(Gap, String)>, Error> {
    let Some(player) = visit.player() else { return Ok(Vec::new()) };
    let mut own: Vec<EntryId> = vec![player];
    if !visit.event().settings.is_singles() {
        own.extend(visit.tournament().await?.roster.get(player).and_then(Entry::team));
    }
    let rows = own.into_iter().map(|entry| (Gap::Row(entry), OWN_ROW.to_owned()));
    Ok(rows.chain([(Gap::Reader, player.to_string())]).collect())
}

fn answer(
    request: ServiceRequest,
    stencil: &Stencil,
    fillings: &[(Gap, String)],
) -> actix_web::Result<ServiceResponse> {
    let head: HttpResponse<()> = HttpResponse::Ok().content_type(ContentType::html()).finish().drop_body();
    let response: HttpResponse = with_body(head, request.request(), stencil, fillings)?;
    Ok(request.into_response(response))
}

fn with_body(
    mut head: HttpResponse<()>,
    request: &HttpRequest,
    stencil: &Stencil,
    fillings: &[(Gap, String)],
) -> io::Result<HttpResponse> {
    let is_compressed: bool = gzip::is_accepted(request);
    if is_compressed {
        gzip::declare(head.head_mut());
    }
    Ok(head.set_body(stencil.fill(fillings, is_compressed)?.boxed()))
}

impl SharedPages {
    /// The page as of `revision` or later.
    fn get(&self, key: &Key, revision: i64) -> Option<Arc<Stencil>> {
        let pages = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let made = pages.get(key)?;
        (made.revision >= revision).then(|| made.stencil.clone())
    }

    fn keep(&self, key: Key, made: Made) {
        let mut pages = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if pages.len() >= MOST_PAGES
            || pages.values().map(|made| made.stencil.len()).sum::<usize>() > MOST_BYTES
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
