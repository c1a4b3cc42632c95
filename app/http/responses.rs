//! What every response goes through.

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use serde_json::json;

use crate::error::{Error, Kind};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; \
     connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
/// For the pages that any site may frame. They are the same for everyone, and can do nothing.
const EMBEDDED_POLICY: &str = "default-src 'none'; style-src 'self'; form-action 'none'; base-uri 'none'";
const EMBEDDED: [&str; 2] = ["/e/{slug}/embed", "/s/{slug}/embed"];

/// The one place where an error becomes HTTP. The pages dress the same status and detail in HTML.
impl ResponseError for Error {
    fn status_code(&self) -> StatusCode {
        match self.kind {
            Kind::NotSignedIn => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::Conflict | Kind::Stale | Kind::Unconfirmed | Kind::Repeated => StatusCode::CONFLICT,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Kind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Kind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        if let Some(cause) = &self.cause {
            tracing::error!("{cause:#}");
        }
        let status = self.status_code();
        let detail = match self.kind {
            Kind::Unconfirmed => format!("{self} To go ahead, send it again with ?force=true."),
            _ => self.detail.clone(),
        };
        let mut problem =
            json!({"title": status.canonical_reason(), "status": status.as_u16(), "detail": detail});
        if let Some(field) = &self.field {
            problem["field"] = field.as_str().into();
        }
        let mut response = HttpResponse::build(status);
        match self.kind {
            Kind::NotSignedIn => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            Kind::TooFast | Kind::Unavailable => response.insert_header((header::RETRY_AFTER, "5")),
            _ => &mut response,
        };
        response.content_type("application/problem+json").body(problem.to_string())
    }
}

/// Answers `HEAD` as `GET`, adds the safety headers, compresses, and logs the route. The path itself may hold a private link, so it is never logged.
pub async fn finish_response(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    // The connection remembers what was asked, and sends no body.
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
    }
    let mut response = next.call(request).await?;
    if is_head && response.response().body().size() == BodySize::Stream {
        response = response.map_body(|_, _endless| BoxBody::new(()));
    }
    tracing::info!(
        "{} {} {}",
        response.request().method(),
        response.request().match_pattern().unwrap_or_default(),
        response.status().as_u16()
    );
    let is_embedded: bool = response.status().is_success()
        && response.request().match_pattern().is_some_and(|route| EMBEDDED.contains(&route.as_str()));
    let is_public_read: bool = is_public_read(response.request());
    let headers = response.headers_mut();
    if is_public_read {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    if is_embedded {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(EMBEDDED_POLICY));
    } else if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/pdf") {
        // A browser's own PDF viewer does not run under the policy.
        headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    } else {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
    }
    // A stored page would come back with Back: after its reader has signed out, or with its clock stopped.
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    Ok(super::gzip::compress(response))
}

/// The API reads no cookies, so without a token it gives only what is public.
fn is_public_read(request: &HttpRequest) -> bool {
    request.method() == Method::GET
        && request.path().starts_with("/api/v1/")
        && !request.headers().contains_key(header::AUTHORIZATION)
}
