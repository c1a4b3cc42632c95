//! Compressing answers, for a hall's slow wifi.
//!
//! The web server's own middleware gives each answer a thread and keeps its state until the answer is sent. When a
//! whole hall asks at once, that takes hundreds of megabytes.

use std::io::{self, Write};

use actix_web::HttpRequest;
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ResponseHead, ServiceResponse};
use actix_web::http::header::{
    ACCEPT_ENCODING, AcceptEncoding, CONTENT_ENCODING, CONTENT_TYPE, Encoding, Header, HeaderValue, VARY,
};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// A shorter answer fits in one packet as it is.
const SHORTEST: usize = 1024;
const TEXTS: [&str; 4] = ["text/", "application/json", "application/problem+json", "image/svg+xml"];
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];

/// Part of a text, compressed so that it can stand before or after any other.
pub struct Piece {
    deflated: Vec<u8>,
    checksum: Crc,
}

impl Piece {
    pub fn new(text: &[u8], effort: Compression) -> io::Result<Self> {
        let (mut encoder, mut checksum) = (DeflateEncoder::new(Vec::new(), effort), Crc::new());
        encoder.write_all(text)?;
        encoder.flush()?;
        checksum.update(text);
        Ok(Self { deflated: std::mem::take(encoder.get_mut()), checksum })
    }
}

/// The pieces as one gzip file.
pub fn join<'a>(pieces: impl Iterator<Item = &'a Piece> + Clone) -> Vec<u8> {
    let length: usize = pieces.clone().map(|piece| piece.deflated.len()).sum();
    let (mut file, mut checksum): (Vec<u8>, Crc) = (Vec::with_capacity(length + 20), Crc::new());
    file.extend(GZIP_HEADER);
    for piece in pieces {
        file.extend_from_slice(&piece.deflated);
        checksum.combine(&piece.checksum);
    }
    file.extend(EMPTY_LAST_BLOCK);
    file.extend([checksum.sum(), checksum.amount()].into_iter().flat_map(u32::to_le_bytes));
    file
}

pub fn whole(text: &[u8], effort: Compression) -> io::Result<Vec<u8>> {
    Ok(join([Piece::new(text, effort)?].iter()))
}

pub fn is_accepted(request: &HttpRequest) -> bool {
    let offered: [Encoding; 2] = [Encoding::gzip(), Encoding::identity()];
    request.headers().contains_key(ACCEPT_ENCODING)
        && AcceptEncoding::parse(request)
            .is_ok_and(|accepted| accepted.negotiate(offered.iter()) == Some(Encoding::gzip()))
}

/// Says that the body is compressed.
pub fn declare(head: &mut ResponseHead) {
    head.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers.insert(VARY, HeaderValue::from_static("accept-encoding"));
}

/// Leaves alone a stream, anything but text, and what is compressed already.
pub(super) fn compress(response: ServiceResponse) -> ServiceResponse {
    let kind: &str =
        response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
    let is_plain_text: bool =
        TEXTS.iter().any(|text| kind.starts_with(text)) && !response.headers().contains_key(CONTENT_ENCODING);
    // Another site could learn a page's secrets from the compressed lengths of searches that it chose.
    let is_foreign: bool =
        response.request().headers().get("sec-fetch-site").is_some_and(|from| from == "cross-site");
    if !is_plain_text || is_foreign || !is_accepted(response.request()) {
        return response;
    }
    response.map_body(|head, body: BoxBody| match body.try_into_bytes() {
        Ok(text) if text.len() >= SHORTEST => match whole(&text, Compression::fast()) {
            Ok(file) => {
                declare(head);
                file.boxed()
            }
            Err(_) => text.boxed(),
        },
        Ok(text) => text.boxed(),
        Err(stream) => stream,
    })
}
