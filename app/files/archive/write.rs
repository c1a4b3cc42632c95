//! From an event to its archive. The same event always gives the same bytes.

use std::io::{self, BufWriter, Write};

use adjutant_domain::tournament::whole_event::WholeEvent;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{format, pack_up};
use crate::error::{Error, Result};

pub enum Piece {
    Text(String),
    /// The file with this SHA-256 goes here, as [`attached`] writes it.
    Attachment(String),
}

/// The archive with its attached files in it, which need then be at hand only one at a time.
pub fn pieces(whole: WholeEvent) -> Result<Vec<Piece>> {
    let archive = pack_up::archive(whole);
    let mut json: String = serde_json::to_string(&archive).map_err(Error::internal)?;
    let (mut pieces, mut rest) = (Vec::new(), json.as_str());
    let armies = archive.players.into_iter().flat_map(|player| player.armies);
    for format::Attachment { sha256, .. } in armies.flat_map(|army| army.attachments).chain(archive.pictures)
    {
        let opening = format!(r#"{{"sha256":"{sha256}""#);
        let lost = || Error::internal(anyhow::anyhow!("an attachment has no place in its archive"));
        let (before, after) = rest.split_once(&opening).ok_or_else(lost)?;
        pieces.extend([Piece::Text(format!("{before}{opening}")), Piece::Attachment(sha256)]);
        rest = after;
    }
    // The rest is nearly all of it, and is not copied.
    json.replace_range(..json.len() - rest.len(), "");
    pieces.push(Piece::Text(json));
    Ok(pieces)
}

pub fn attached(content: &[u8]) -> String {
    format!(r#","base64":"{}""#, STANDARD.encode(content))
}

/// The archive with its attached files only named.
pub fn write(whole: WholeEvent, file: &mut dyn Write) -> io::Result<()> {
    let mut buffered: BufWriter<&mut dyn Write> = BufWriter::new(file);
    serde_json::to_writer(&mut buffered, &pack_up::archive(whole))?;
    buffered.flush()
}
