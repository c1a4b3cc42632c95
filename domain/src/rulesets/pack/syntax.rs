//! Why a file is not TOML, for an organiser who has never written any.

use super::error::{PackError, line_at};

/// Words in the TOML reader's message, and what to say for them. The first that fits is used.
const CAUSES: [(&[&str], &str); 10] = [
    (
        &["duplicate key", "cannot extend"],
        "This key or [heading] is already given above. Remove one. A heading that repeats has two brackets, as in \
         [[scenarios]].",
    ),
    (
        &["escaped value", "unicode value"],
        "This text has a backslash. Write it twice, as \\\\, or remove it.",
    ),
    (
        &["carriage return"],
        "The lines of this file end in an unusual way. Save it again as plain text, with Windows or Unix line endings.",
    ),
    (
        &["basic string", "literal string"],
        "A text here has no closing quotation mark, or has a hidden character in it. Put one \" at each end, or \
         \"\"\" if the text has several lines.",
    ),
    (
        &["must be quoted", "missing opening quote", "invalid boolean"],
        "This value cannot be read. Put text in quotation marks, as in \"Raid\". Write numbers, true and false \
         without them, in small letters.",
    ),
    (
        &["number", "float", "integer", "leading zero", "numeric sign", "unexpected sign", "date"],
        "This value is not a plain number. Write only its digits, as in 90, or put it in quotation marks if it is text.",
    ),
    (&["missing comma"], "A comma is missing before this item, or a bracket above is not closed. Add it."),
    (&["extra comma"], "There is a comma too many. Remove it."),
    (&["unclosed"], "A bracket that opens here or above is not closed. Add its ] or }."),
    (
        &["unexpected key or value"],
        "There is something after the end of the value. Give each key its own line, put a list in [ ], and write \\\" \
         for a quotation mark inside a text.",
    ),
];

const ANY_OTHER: &str = "This line cannot be read. A pack is plain text, and each line is a key = value, a [heading] \
                         or a # comment. Compare it with the example pack.";

pub(super) fn explain(source: &str, error: &toml::de::Error) -> PackError {
    let line = line_at(source, error.span().map_or(0, |span| span.start));
    let text = source.lines().nth(line - 1).unwrap_or_default();
    // A backslash can be in the middle of a text of several lines, where curly quotation marks are prose.
    let look_alike = look_alike(text).filter(|_| !error.message().contains("escaped value"));
    let cause = look_alike.unwrap_or_else(|| cause(text, error.message()).to_owned());
    PackError { line, cause }
}

fn cause(line: &str, message: &str) -> &'static str {
    if line.trim_end().ends_with('=') {
        return "There is no value after the = sign. Add one, or remove the line.";
    }
    let (description, _) = message.split_once(", expected").unwrap_or((message, ""));
    let known = CAUSES.iter().find(|(marks, _)| marks.iter().any(|mark| description.contains(mark)));
    known.map_or(ANY_OTHER, |(_, cause)| cause)
}

/// Finds what a word processor or a web page puts in place of a plain character. Inside a text or a
/// comment they do no harm.
fn look_alike(line: &str) -> Option<String> {
    let mut open_quote: Option<char> = None;
    let mut letters = line.chars().zip(1_usize..);
    while let Some((letter, place)) = letters.next() {
        match (open_quote, letter) {
            (Some('"'), '\\') => drop(letters.next()),
            (Some(quote), _) if letter == quote => open_quote = None,
            (Some(_), _) => {}
            (None, '#') => return None,
            (None, '"' | '\'') => open_quote = Some(letter),
            (None, _) => {
                if let Some((what, fix)) = substitute(letter) {
                    return Some(format!("Character {place} of this line is {what}. {fix}"));
                }
            }
        }
    }
    let ends_curly = open_quote.is_some() && line.trim_end().ends_with(is_curly_quote);
    ends_curly.then(|| format!("This text ends in a curly quotation mark. {STRAIGHTEN}"))
}

const STRAIGHTEN: &str = "Type a straight one (\") at each end of the text, in a plain text editor.";

fn is_curly_quote(letter: char) -> bool {
    matches!(letter, '“' | '”' | '„' | '‘' | '’' | '‚' | '«' | '»' | '″')
}

/// What a character is, and how to put it right.
fn substitute(letter: char) -> Option<(&'static str, &'static str)> {
    match letter {
        _ if is_curly_quote(letter) => {
            Some(("a curly quotation mark, as a word processor makes", STRAIGHTEN))
        }
        '−' | '–' | '—' | '‐' | '‑' => {
            Some(("a dash that only looks like a minus sign", "Type - in its place."))
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some((
            "an invisible one, which often comes with pasted text",
            "Delete the line and type it again.",
        )),
        _ if letter.is_whitespace() && !letter.is_ascii() => Some((
            "a no-break or other special space, which often comes with pasted text",
            "Delete it and type an ordinary space.",
        )),
        _ => None,
    }
}
