//! A mission's pictures.

use actix_web::HttpResponse;
use actix_web::http::header::{CACHE_CONTROL, HeaderValue};

use super::file;
use crate::actions::access::Visit;
use crate::actions::missions::{self, Jpeg};
use crate::error::Result;
use crate::http::{Number, PictureId};

/// A picture's address names its content, so a phone need not load a public one twice. No proxy may keep it,
/// since it can be made secret again.
const WHILE_PUBLIC: HeaderValue = HeaderValue::from_static("private, max-age=86400");

pub async fn show(visit: Visit, Number(round): Number, PictureId(sha256): PictureId) -> Result<HttpResponse> {
    let Jpeg { content, is_public } = missions::picture(&visit, round, &sha256).await?;
    let disposition: String = format!("inline; filename=\"{}-round-{round}.jpg\"", visit.event().slug);
    let mut response: HttpResponse = file("image/jpeg", disposition, content);
    if is_public {
        response.headers_mut().insert(CACHE_CONTROL, WHILE_PUBLIC);
    }
    Ok(response)
}
