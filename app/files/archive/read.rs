//! From bytes to the document's shape, in bounded time and memory.

use serde::Deserialize;
use serde_json::error::Category;

use super::format::{Archive, NAME, VERSION};
use crate::error::{Error, Kind, Result};

pub const LARGEST: usize = 100 << 20;
const DEEPEST: usize = 32;
/// More than a real archive of the largest size has. A value takes far more memory than its text.
const MOST_VALUES: usize = 12_000_000;

/// What every version begins with.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

pub fn read(file: &[u8]) -> Result<Archive> {
    if file.len() > LARGEST {
        return Err(Error::new(Kind::TooLarge, "That is more than the limit of 100 MB for an archive."));
    }
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    if !file.trim_ascii_start().starts_with(b"{") {
        return Err(not_an_archive());
    }
    let null_character = survey(file)?;
    check_heading(file)?;
    // The database takes no null character. Reading only as far as one finds the path to it.
    let readable = null_character.and_then(|offset| file.get(..offset)).unwrap_or(file);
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

/// Refuses what would be costly to parse, and finds the first null character in a string.
fn survey(file: &[u8]) -> Result<Option<usize>> {
    let (mut depth, mut values, mut null_character) = (0_usize, 0_usize, None);
    let (mut in_string, mut escaped) = (false, false);
    for (offset, byte) in file.iter().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'"' => in_string = !in_string,
            b'\\' if in_string => {
                escaped = true;
                if file.get(offset..offset + 6) == Some(br"\u0000") {
                    null_character.get_or_insert(offset);
                }
            }
            _ if in_string => {}
            b'{' | b'[' => (depth, values) = (depth + 1, values + 1),
            b'}' | b']' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
        if depth > DEEPEST {
            return Err(Error::invalid(format!(
                "That file nests more than {DEEPEST} levels deep, which no archive does."
            )));
        }
        if values > MOST_VALUES {
            return Err(Error::invalid(
                "That file holds more than 12 million values, which no archive does.",
            ));
        }
    }
    Ok(null_character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_inside_a_string_is_only_text() {
        let text = format!(r#"{{"a": "\" {} \\u0000 \\", "b": "\u0000"}}"#, "[".repeat(100));
        assert_eq!(survey(text.as_bytes()).unwrap(), text.rfind(r"\u0000"));
    }

    #[test]
    fn a_flood_of_tiny_values_is_refused_before_it_is_parsed() {
        let flood = format!("{{\"players\": [{}0]}}", "0,".repeat(MOST_VALUES));
        assert!(read(flood.as_bytes()).err().unwrap().detail.contains("12 million"));
    }
}
