//! Requests that only read take turns, and let a rush of reports go first.
//!
//! One that waits here holds little but its connection. So a whole hall can ask at once, and the memory for making
//! pages is needed only a few hundred times.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::ErrorInternalServerError;
use actix_web::http::Method;
use actix_web::middleware::Next;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::Instant;

use crate::actions::App;

const MOST_AT_ONCE: usize = 256;
/// A slower request, such as a PDF or any in an outage, goes on without its turn.
const LONGEST_TURN: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Readers(Arc<Semaphore>);

impl Default for Readers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MOST_AT_ONCE)))
    }
}

pub async fn take_turn(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    if request.method() != Method::GET {
        return next.call(request).await;
    }
    let (readers, came): (Readers, Instant) =
        (super::shared::<Readers>(request.request())?.clone(), Instant::now());
    let turn: SemaphorePermit<'_> = readers.0.acquire().await.map_err(ErrorInternalServerError)?;
    super::shared::<App>(request.request())?.give_way_to_reports(came).await;

    let mut answer = pin!(next.call(request));
    if let Ok(response) = tokio::time::timeout(LONGEST_TURN, &mut answer).await {
        return response;
    }
    drop(turn);
    answer.await
}
