//! Why good TOML is not a pack: a key that is unknown or missing, or a value of the wrong kind.

use toml::de::{DeTable, DeValue};

use super::error::{PackError, line_at};
use crate::words::quoted;

/// The headings that a pack has once, in single brackets.
const SINGLE_HEADINGS: [&str; 5] = ["scoring", "sheet", "table", "period", "generator"];

pub(super) fn explain(source: &str, root: &DeTable<'_>, error: &toml::de::Error) -> PackError {
    for heading in SINGLE_HEADINGS {
        if let Some(value) = root.get(heading).filter(|value| value.get_ref().is_array()) {
            let cause = format!(
                "A pack has only one `{heading}`. Write its heading in single brackets: [{heading}]."
            );
            return PackError { line: line_at(source, value.span().start), cause };
        }
    }
    let offset = error.span().map_or(0, |span| span.start);
    let key = key_at(root, offset).unwrap_or("value");
    PackError { line: line_at(source, offset), cause: cause(key, error.message().trim()) }
}

/// The innermost key whose value, or an item in whose list, starts at `offset`.
fn key_at<'a>(table: &'a DeTable<'_>, offset: usize) -> Option<&'a str> {
    for (key, value) in table {
        let mut values = vec![value];
        while let Some(value) = values.pop() {
            match value.get_ref() {
                DeValue::Array(items) => values.extend(items.iter()),
                DeValue::Table(inner) => {
                    if let Some(inner_key) = key_at(inner, offset) {
                        return Some(inner_key);
                    }
                }
                _ => {}
            }
            if value.span().start == offset {
                return Some(key.get_ref());
            }
        }
    }
    None
}

/// `message` is in serde's standard words, which name Rust's types.
fn cause(key: &str, message: &str) -> String {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let choices = expected.trim_start_matches("one of ");
    if let Some(unknown) = found.strip_prefix("unknown field ") {
        let known = if choices.is_empty() { String::new() } else { format!(" The keys here are {choices}.") };
        return format!(
            "Unknown key {unknown}. Check its spelling, and that it is under the right [heading].{known}"
        );
    }
    if let Some(missing) = found.strip_prefix("missing field ") {
        return format!("The key {missing} is missing from the part that starts here. Add it.");
    }
    if let Some(unknown) = found.strip_prefix("unknown variant ") {
        return format!(
            "`{key}` cannot have {}. The choices are {choices}.",
            quoted(unknown.trim_matches('`'))
        );
    }
    if found.starts_with("invalid length ") && expected.starts_with("an array") {
        return format!("`{key}` needs two numbers. Write them as in [3, 2].");
    }
    match found.strip_prefix("invalid type: ").or_else(|| found.strip_prefix("invalid value: ")) {
        Some(found) => wrong_kind(key, found, expected),
        None if message.starts_with("wanted ") => {
            format!("`{key}` takes one of a few fixed words. Write the word in quotation marks.")
        }
        None if message.contains(" is no tiebreak") || message.contains("a percentage such as") => {
            format!("{}.", crate::text::capitalised(message))
        }
        None if message.starts_with("a bye's points") => {
            "A bye's `points` are a whole number without quotation marks, or \"average\". Correct them."
                .to_owned()
        }
        None => format!("`{key}` has a value that it cannot take. Compare it with the example pack."),
    }
}

fn wrong_kind(key: &str, found: &str, expected: &str) -> String {
    let text = found.strip_prefix("string \"").and_then(|text| text.strip_suffix('"'));
    let is_quoted_number = text.is_some_and(|text| text.trim().parse::<i64>().is_ok());
    let (wanted, fix): (&str, String) = match expected {
        "i64" | "i32" | "u32" if is_quoted_number => ("a number", "Remove the quotation marks.".into()),
        "i64" | "i32" | "u32" if found.starts_with("integer") => {
            let too_low = found.contains('-') && expected == "u32";
            let fix = if too_low { "Make it 0 or more." } else { "Use a number with fewer digits." };
            return format!("`{key}` cannot have {}. {fix}", in_words(found, text));
        }
        "i64" | "i32" | "u32" => ("a whole number", "Write only its digits, as in 3.".into()),
        "a boolean" => ("true or false", "Write one of these, without quotation marks.".into()),
        "a string" | "variant identifier" => ("a text", "Write one, in quotation marks.".into()),
        "a sequence" if found == "map" => (
            "a list",
            format!("Put it in [ ], or give its heading two brackets on each side, as in [[{key}]]."),
        ),
        "a sequence" => ("a list", "Put it in square brackets, even if it has only one item.".into()),
        _ if expected.starts_with("an array") => ("two numbers", "Write them as in [3, 2].".into()),
        _ => ("keys with values", "Write them in { }, as the example pack does.".into()),
    };
    format!("`{key}` has {}, where it needs {wanted}. {fix}", in_words(found, text))
}

/// `text` is the value, if it is a string.
fn in_words(found: &str, text: Option<&str>) -> String {
    if let Some(text) = text {
        return format!("the text {}", quoted(text));
    }
    match (found, found.split('`').nth(1)) {
        ("sequence", _) => "a list".to_owned(),
        (_, Some(value)) if found.starts_with("boolean") => value.to_owned(),
        (_, Some(value)) => format!("the number {value}"),
        _ => "another kind of value".to_owned(),
    }
}
