//! Marks that several documents share.

/// A box to tick with a pencil.
pub const BOX: &str = "☐";

/// A warning with a sign before it, or nothing if there is none.
pub fn warning(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("⚠ {text}") }
}
