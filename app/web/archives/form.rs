//! Reading a form that carries an archive or a backup, which may be too large to hold in memory.

use actix_web::dev::Payload;
use actix_web::{HttpMessage, HttpRequest};
use adjutant_domain::text;
use futures_util::TryStreamExt;
use multer::{Constraints, Multipart, SizeLimit};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::files::archive::Spool;
use crate::http::{self, Fields};

const LONGEST_FIELD: usize = 4096;
const MOST_FIELDS: usize = 16;

pub fn carries_archive(request: &HttpRequest) -> bool {
    matches!(request.match_pattern().as_deref(), Some("/events/restore" | "/e/{slug}/desk/archive"))
}

/// Leaves the archive, if one was chosen, in the request.
pub async fn read_form(request: &HttpRequest, payload: Payload, spool: impl Fn() -> Spool) -> Result<Fields> {
    let Some(boundary) = http::boundary(request) else { return Fields::read(request, payload).await };
    http::check_length(request, Spool::LARGEST)?;
    let (_, chunks) = spool().receive(payload).await?.into_chunks()?;
    let limits = SizeLimit::new().per_field(LONGEST_FIELD as u64).for_field("archive", u64::MAX);
    let mut parts =
        Multipart::with_constraints(http::paced(chunks), boundary, Constraints::new().size_limit(limits));
    let damaged = |_| Error::invalid("The form arrived damaged. Send it again.");
    let mut fields = Fields::default();
    while let Some(part) =
        parts.next_field().await.map_err(damaged)?.filter(|part| part.index() < MOST_FIELDS)
    {
        let name = part.name().unwrap_or_default().to_owned();
        if name != "archive" {
            fields.set(&name, String::from_utf8_lossy(&part.bytes().await.map_err(damaged)?));
        } else if part.file_name().is_some_and(|file| !file.is_empty()) {
            let mut digest = Sha256::new();
            let archive = spool().receive(part.inspect_ok(|chunk| digest.update(chunk))).await?;
            request.extensions_mut().insert(archive);
            // So that the same form with another file is no repeat.
            fields.set("archive_sha256", text::hex(&digest.finalize()));
        }
    }
    Ok(fields)
}
