//! A form that is sent twice gets the same answer twice.
//!
//! It is the database's receipts that make it count once. This only remembers what was answered, since the
//! first answer may be what the wifi lost.

use std::sync::Arc;
use std::time::Duration;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use adjutant_domain::tournament::whole_event::Digest;
use moka::future::Cache;
use sha2::{Digest as _, Sha256};
use tokio::sync::Mutex;

use crate::actions::state::intent::Intent;
use crate::http::{self, Fields};

const MOST_KEPT: u64 = 4096;
const KEPT_FOR: Duration = Duration::from_secs(3600);
const LONGEST_KEPT_BODY: usize = 16 * 1024;
/// A live page renews these by itself, so they can differ between two presses of one button.
const NOT_TYPED: [&str; 2] = ["version", "shown"];

/// By receipt. Each is locked while its form is at work, so that a second copy waits for the answer.
#[derive(Clone)]
pub struct Answers(Cache<Digest, Arc<Mutex<Option<Answer>>>>);

struct Answer {
    status: StatusCode,
    headers: Vec<(HeaderName, HeaderValue)>,
    body: Bytes,
}

impl Default for Answers {
    fn default() -> Self {
        Self(Cache::builder().max_capacity(MOST_KEPT).time_to_live(KEPT_FOR).build())
    }
}

/// What every sending of one form has in common. Its `form_token` differs each time that its page is made.
pub fn receipt(request: &HttpRequest, form: &Fields) -> Digest {
    let mut parts: Vec<(&str, &[u8])> = vec![("", request.path().as_bytes())];
    // The script marks a form that must count once even if it was corrected between two tries.
    let counts =
        |name: &str| if form.is_on("once") { name == "form_token" } else { !NOT_TYPED.contains(&name) };
    for (name, text) in form.pairs().filter(|(name, _)| counts(name)) {
        parts.push((name, text.as_bytes()));
    }
    for (name, file) in form.files() {
        parts.push((name, &file.content));
    }
    parts.sort_unstable();
    let mut digest = Sha256::new();
    for (name, content) in parts {
        digest.update(format!("{name:?} {} ", content.len()));
        digest.update(content);
    }
    digest.finalize().into()
}

pub async fn answer_once(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let intent: Intent = request.extensions().get().cloned().unwrap_or_default();
    let Some(receipt) = intent.receipt() else { return next.call(request).await };
    let answers = http::shared::<Answers>(request.request())?.clone();
    let mut kept = answers.0.get_with(receipt, async { Arc::default() }).await.lock_owned().await;
    if let Some(answer) = &*kept {
        return Ok(request.into_response(answer.again()));
    }
    let response = next.call(request).await?;
    if !intent.is_saved() {
        answers.0.invalidate(&receipt).await;
        return Ok(response);
    }
    Ok(response.map_body(|head, body| match body.try_into_bytes() {
        Ok(body) => {
            if body.len() <= LONGEST_KEPT_BODY && head.status.as_u16() < 400 {
                let headers = head.headers.clone().into_iter().collect();
                *kept = Some(Answer { status: head.status, headers, body: body.clone() });
            }
            body.boxed()
        }
        Err(stream) => stream,
    }))
}

impl Answer {
    fn again(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status);
        for header in &self.headers {
            response.append_header(header.clone());
        }
        response.body(self.body.clone())
    }
}
