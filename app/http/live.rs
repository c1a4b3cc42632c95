//! The stream of server-sent events that tells an open page to look again.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};

use super::Query;
use crate::actions::access::Visit;
use crate::actions::live::{Heard, Watcher};
use crate::error::Result;

const OPENING: &str = "retry: 2000\n\n";
const CHANGED: &str = "data: changed\n\n";
/// Lets a page tell a quiet event from a dead connection.
const HEARTBEAT: &str = "data: here\n\n";
const HEARTBEAT_AFTER: Duration = Duration::from_secs(20);
/// However fast a hall reports, a stream speaks no more often than this.
const LEAST_GAP: Duration = Duration::from_millis(250);

/// The stream says only that something changed, so anyone may listen. `?own=true` narrows it to
/// what matters to the player who asks, and `?seen=` is the revision that their page shows.
pub async fn stream(visit: Visit, Query(query): Query) -> Result<HttpResponse> {
    let only = visit.player().filter(|_| query.is_on("own"));
    let (watcher, is_behind) = Watcher::start(&visit, only, query.number("seen")?).await?;
    let first = stream::iter([OPENING].into_iter().chain(is_behind.then_some(CHANGED)));
    let later = stream::unfold(watcher, async |mut watcher| {
        tokio::time::sleep(LEAST_GAP).await;
        match watcher.listen(HEARTBEAT_AFTER).await {
            Heard::Change => Some((CHANGED, watcher)),
            Heard::Nothing => Some((HEARTBEAT, watcher)),
            Heard::Stop => None,
        }
    });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((CACHE_CONTROL, "no-store"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(first.chain(later).map(|message| Ok::<Bytes, Infallible>(message.into()))))
}
