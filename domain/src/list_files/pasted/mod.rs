//! The text that list builders write. Each shape has a reader, which gives `None` for any other text.

mod app;
mod line;
mod new_recruit;
mod ninth_age;
mod old_world;
mod plus_block;
mod units;

use super::{ReadList, bounds, names};

pub(super) fn read(text: &str) -> Option<ReadList> {
    if text.len() > bounds::LONGEST_TEXT {
        return None;
    }
    // Pasting changes indentation and blank lines, so no reader may depend on them.
    let tidied: Vec<String> = text
        .split(['\n', '\r', '\u{2028}', '\u{2029}'])
        .filter_map(|line| names::filled(line, bounds::LONGEST_TEXT))
        .collect();
    let lines: Vec<&str> = tidied.iter().map(String::as_str).collect();
    plus_block::read(&lines)
        .or_else(|| old_world::read(&lines))
        .or_else(|| new_recruit::read(&lines))
        .or_else(|| app::read(&lines))
        .or_else(|| ninth_age::read(&lines))
}
