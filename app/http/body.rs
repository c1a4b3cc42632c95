//! Reading a request's body, within its limit, in good time, and with only so much in memory at once.

use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use futures_util::StreamExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout, timeout_at};

use super::extract::caller;
use super::limits::{self, KILOBYTE, MEGABYTE, SMALL};
use crate::actions::access::Caller;
use crate::error::{Error, Kind, Result};

/// A crowded hall's wifi can go quiet for many seconds in the middle of a request.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// A body gets that long to begin with, and another second for each of these that has arrived.
const BYTES_A_SECOND: usize = 2 * KILOBYTE;

/// Room for the large bodies that are arriving. Staff, players and strangers cannot use up each other's.
static STAFF_ROOM: Semaphore = Semaphore::const_new(32 * MEGABYTE);
static PLAYERS_ROOM: Semaphore = Semaphore::const_new(64 * MEGABYTE);
static STRANGERS_ROOM: Semaphore = Semaphore::const_new(16 * MEGABYTE);
/// Turns for the large bodies that have arrived, since reading one takes many times its size.
static AT_WORK: Semaphore = Semaphore::const_new(3);

/// The room and the turn that a large body has. They are given back when the request ends.
struct Held(#[expect(dead_code, reason = "held until it is dropped")] [SemaphorePermit<'static>; 2]);

/// Reads a body under its route's limit.
pub async fn read_body(request: &HttpRequest, payload: Payload) -> Result<Bytes> {
    // Finding the route costs more than reading most bodies.
    let is_small = stated_length(request).is_some_and(|length| length <= SMALL);
    let limit = if is_small { SMALL } else { limits::of(request, &caller(request)) };
    check_length(request, limit as u64)
        .map_err(|too_large| limits::lapsed_sign_in(request, &caller(request)).unwrap_or(too_large))?;
    let expected = stated_length(request).unwrap_or(limit);
    if expected <= SMALL || matches!(payload, Payload::None) {
        return receive(payload, 0, limit).await;
    }
    let room = match caller(request) {
        Caller { organiser: Some(_), .. } => &STAFF_ROOM,
        Caller { player: Some(_), .. } => &PLAYERS_ROOM,
        _ => &STRANGERS_ROOM,
    };
    let room = wait_for(room, expected).await?;
    let body = receive(payload, expected, limit).await?;
    let turn = wait_for(&AT_WORK, 1).await?;
    request.extensions_mut().insert(Held([room, turn]));
    Ok(body)
}

/// Refuses a body that says that it is too large, without waiting for it.
pub fn check_length(request: &HttpRequest, limit: u64) -> Result<()> {
    let limit = usize::try_from(limit).unwrap_or(usize::MAX);
    if stated_length(request).is_some_and(|length| length > limit) {
        return Err(limits::too_large(limit));
    }
    Ok(())
}

async fn receive(mut payload: Payload, capacity: usize, limit: usize) -> Result<Bytes> {
    let too_slow = |_| {
        Error::new(
            Kind::TooSlow,
            "The request took too long to arrive, and nothing was saved. Send it again.",
        )
    };
    let (began, mut body) = (Instant::now(), Vec::<u8>::with_capacity(capacity));
    loop {
        let earned = Duration::from_secs((body.len() / BYTES_A_SECOND) as u64);
        let deadline = (began + earned).min(Instant::now()) + LONGEST_SILENCE;
        let Some(chunk) = timeout_at(deadline, payload.next()).await.map_err(too_slow)? else {
            return Ok(body.into());
        };
        let chunk = chunk.map_err(|_| Error::invalid("The request was cut short. Send it again."))?;
        if body.len() + chunk.len() > limit {
            return Err(limits::too_large(limit));
        }
        body.extend_from_slice(&chunk);
    }
}

async fn wait_for(semaphore: &'static Semaphore, permits: usize) -> Result<SemaphorePermit<'static>> {
    let permits = u32::try_from(permits).map_err(Error::internal)?;
    match timeout(LONGEST_SILENCE, semaphore.acquire_many(permits)).await {
        Ok(acquired) => acquired.map_err(Error::internal),
        Err(_) => Err(Error::new(
            Kind::TooFast,
            "Many large requests are arriving. Wait a moment and send it again.",
        )),
    }
}

fn stated_length(request: &HttpRequest) -> Option<usize> {
    request.headers().get(CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}
