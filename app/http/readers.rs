//! Requests that only read wait for their turn before any other work is done for them.

use std::pin::pin;
use std::time::Duration;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::{ConnectionType, Method};
use actix_web::middleware::Next;

use crate::actions::App;
use crate::actions::state::rush::ReadersTurn;

/// A slower request, such as a PDF or any in an outage, goes on without its turn.
const LONGEST_TURN: Duration = Duration::from_millis(250);

pub async fn take_turn(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let is_light: bool = request.path() == "/health" || request.path().starts_with("/assets/");
    if request.method() != Method::GET || is_light {
        return next.call(request).await;
    }
    let app: App = super::shared::<App>(request.request())?.clone();
    let turn: ReadersTurn<'_> = app.wait_to_read().await;
    let was_crowded: bool = turn.was_crowded;

    let mut answer = pin!(next.call(request));
    let prompt = tokio::time::timeout(LONGEST_TURN, &mut answer).await;
    drop(turn);
    let mut response: ServiceResponse = match prompt {
        Ok(response) => response?,
        Err(_) => answer.await?,
    };
    // Idle connections are most of what a hall costs in memory.
    if was_crowded {
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    Ok(response)
}
