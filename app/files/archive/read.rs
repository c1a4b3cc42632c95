//! From bytes to the document's shape, in bounded time and memory.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::error::Category;

use super::format::{Archive, NAME, VERSION};
use super::outline::{Outline, Sender};
use crate::error::{Error, Result};

/// More than all the files of one list can come to.
const LONGEST_BASE64: u64 = 36 << 20;

/// What every version begins with.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

pub fn read(file: &mut (impl Read + Seek), sender: Sender) -> Result<Archive> {
    let mark = "\u{feff}".as_bytes();
    file.rewind().map_err(Error::internal)?;
    let mut file = BufReader::new(file);
    let start = file.fill_buf().map_err(Error::internal)?;
    if start
        .strip_prefix(mark)
        .unwrap_or(start)
        .trim_ascii_start()
        .first()
        .is_some_and(|first| *first != b'{')
    {
        return Err(not_an_archive());
    }
    let outline = Outline::of(file, sender)?;
    let file = outline.json.strip_prefix(mark).unwrap_or(&outline.json);
    if file.trim_ascii().is_empty() {
        return Err(not_an_archive());
    }
    check_heading(file)?;
    // The database takes no null character. Reading only as far as one finds the path to it.
    let unread = outline.first_null_character.map_or(0, |offset| outline.json.len() - offset);
    let readable = &file[..file.len() - unread];
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(readable)).map_err(|error| {
        let cause = match error.inner() {
            cause if cause.is_eof() => "it contains a null character".to_owned(),
            cause => cause.to_string(),
        };
        match error.path().to_string().as_str() {
            "." => Error::invalid(format!("The archive does not fit: {cause}.")),
            place => Error::invalid(format!("The archive’s `{place}` does not fit: {cause}.")).at(place),
        }
    })
}

/// One attached file's content, from its place in the archive.
pub fn read_attachment(file: &mut (impl Read + Seek), place: &Range<u64>) -> Result<Vec<u8>> {
    let (mut quoted, length) = (Vec::new(), place.end.saturating_sub(place.start).min(LONGEST_BASE64));
    let read =
        file.seek(SeekFrom::Start(place.start)).and_then(|_| file.take(length).read_to_end(&mut quoted));
    let text: Option<String> = read.ok().and_then(|_| serde_json::from_slice(&quoted).ok());
    let content = text.and_then(|text| STANDARD.decode(text).ok());
    content.ok_or_else(|| Error::invalid("That is not base64, or is too long for an attached file."))
}

fn check_heading(file: &[u8]) -> Result<()> {
    let heading: Heading = serde_json::from_slice(file).map_err(|error| match error.classify() {
        Category::Data => not_an_archive(),
        Category::Eof => Error::invalid("The archive is cut short. Download or copy it again."),
        _ => Error::invalid(format!("The archive is damaged: {error}. Download or copy it again.")),
    })?;
    match heading.version {
        version if heading.format != NAME || version == 0 => Err(not_an_archive()),
        ..=VERSION => Ok(()),
        version => Err(Error::invalid(format!(
            "This archive comes from a newer Adjutant: it is of version {version}, and this one reads up to \
             version {VERSION}. Upgrade Adjutant here, and restore it again."
        ))
        .at("version")),
    }
}

fn not_an_archive() -> Error {
    Error::invalid("That is not an Adjutant archive. Choose the .json file from an event’s Archive page.")
}
