//! An archive's text without its attached files, which stay where they are until each is wanted.

use std::io::{BufRead, Read, Write};

use crate::error::{Error, Kind, Result};

const DEEPEST: usize = 32;
/// The archive, its players, one player, their armies, one army, its attachments, and one of those.
const ATTACHMENT_DEPTH: usize = 7;
/// The archive, its pictures, and one of those.
const PICTURE_DEPTH: usize = 3;
const LONGEST_TEXT: usize = 100 << 20;
/// A value takes far more memory than its text. These are rough costs in bytes, and the most in all.
const VALUE_COST: usize = 32;
const LIST_COST: usize = 100;
const LISTED_OBJECT_COST: usize = 200;
const MOST_MEMORY: usize = 250 << 20;
/// In one player, round or the like. Some are held twice over while they are parsed.
const MOST_VALUES_EACH: usize = 600_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Sender {
    /// What they send must not take the memory that everyone else's events need.
    Organiser,
    Operator,
}

#[derive(Default)]
pub(super) struct Outline {
    /// Each attachment's `base64` has become `[start, end]`, its place in the file.
    pub json: Vec<u8>,
    pub first_null_character: Option<usize>,
    /// The marks that opened the lists and objects around this point.
    open: Vec<u8>,
    is_in_history: bool,
    is_in_pictures: bool,
    memory: usize,
    values_in_record: usize,
}

impl Outline {
    pub fn of(mut file: impl BufRead, sender: Sender) -> Result<Self> {
        let (mut outline, mut position) = (Self::default(), 0);
        let (mut in_string, mut escape) = (false, None);
        while let Some(byte) = file.by_ref().bytes().next().transpose().map_err(Error::internal)? {
            let offset = outline.json.len();
            position += 1;
            match byte {
                _ if escape.is_some_and(|escape| escape + 1 == offset) => {}
                b'"' if !in_string && outline.is_at_attachment() => {
                    let end = position + file.skip_until(b'"').map_err(Error::internal)?;
                    write!(outline.json, "[{},{end}]", position - 1).map_err(Error::internal)?;
                    position = end;
                    continue;
                }
                b'"' => in_string = !in_string,
                b'\\' if in_string => escape = Some(offset),
                b'0' if escape.is_some_and(|escape| outline.json[escape..] == *br"\u000") => {
                    outline.first_null_character = outline.first_null_character.or(escape);
                }
                b'{' | b'[' | b'}' | b']' | b',' if !in_string => outline.count(byte)?,
                _ => {}
            }
            outline.json.push(byte);
            if sender == Sender::Organiser && outline.is_too_large() {
                let detail = "Apart from its attached files, that holds more than an upload may: 100 MB of text, \
                              or about a million entries. Restore it with `adjutant archive restore`.";
                return Err(Error::new(Kind::TooLarge, detail));
            }
        }
        Ok(outline)
    }

    fn is_at_attachment(&self) -> bool {
        let key = self.json.trim_ascii_end().strip_suffix(b":").unwrap_or_default();
        let depth: usize = if self.is_in_pictures { PICTURE_DEPTH } else { ATTACHMENT_DEPTH };
        self.open.len() == depth && key.trim_ascii_end().ends_with(br#""base64""#)
    }

    fn count(&mut self, mark: u8) -> Result<()> {
        if self.open.len() == 1 {
            self.is_in_history = self.json.trim_ascii_end().ends_with(br#""history":"#);
            self.is_in_pictures = self.json.trim_ascii_end().ends_with(br#""pictures":"#);
        }
        self.values_in_record += usize::from(!matches!(mark, b'}' | b']'));
        match mark {
            b'{' if !self.json.trim_ascii_end().ends_with(b":") => {
                self.memory += LISTED_OBJECT_COST;
                if self.open.len() == 2 {
                    self.values_in_record = 0;
                }
            }
            b'[' => self.memory += LIST_COST,
            // The history has no maps, and a field of a struct takes no memory of its own.
            b',' if self.is_in_history && self.open.last() == Some(&b'{') => {}
            b',' => self.memory += VALUE_COST,
            _ => {}
        }
        match mark {
            b'{' | b'[' if self.open.len() == DEEPEST => {
                let detail =
                    format!("That file nests more than {DEEPEST} levels deep, which no archive does.");
                return Err(Error::invalid(detail));
            }
            b'{' | b'[' => self.open.push(mark),
            b'}' | b']' => drop(self.open.pop()),
            _ => {}
        }
        Ok(())
    }

    fn is_too_large(&self) -> bool {
        self.json.len() > LONGEST_TEXT
            || self.memory + 2 * self.json.len() > MOST_MEMORY
            || self.values_in_record > MOST_VALUES_EACH
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_inside_a_string_is_only_text() {
        let text = format!(r#"{{"a": "\" {} \\u0000 \\", "base64": "\u0000"}}"#, "[".repeat(100));
        let outline = Outline::of(text.as_bytes(), Sender::Organiser).unwrap();
        assert_eq!(
            (outline.first_null_character, &outline.json[..]),
            (text.rfind(r"\u0000"), text.as_bytes())
        );
    }

    #[test]
    fn only_the_fields_of_the_history_are_free() {
        let memory = |text: &str| Outline::of(text.as_bytes(), Sender::Organiser).unwrap().memory;
        let (one, more) = (r#"[{"a": [1]}]"#, r#"[{"a": [1, 2], "b": 3}]"#);
        for (list, commas) in [("history", 1), ("players", 2)] {
            let [one, more] =
                [one, more].map(|items| memory(&format!(r#"{{"history": [], "{list}": {items}}}"#)));
            assert_eq!(more - one, commas * VALUE_COST, "{list}");
        }
    }
}
