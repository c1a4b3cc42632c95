//! What a search in the builder offers to add.

use super::{Content, Focus, ListError, Rules, bounds};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    pub name: String,
    pub remark: String,
    /// Of one, before any multiplier. Empty if it is not yet known.
    pub cost: String,
    /// The [step](super::Step) that adds it.
    pub step: String,
}

/// These name a vehicle's wheels, and are no count.
const DRIVES: [&str; 3] = ["4x4", "6x6", "8x8"];

/// What was typed in the builder's search box, such as "10x rifles".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search<'a> {
    /// How many to add.
    pub count: u32,
    pub words: &'a str,
}

impl<'a> Search<'a> {
    /// A count needs its "x", since many names start with a bare number.
    pub fn read(typed: &'a str) -> Self {
        if let Some((count, words)) = typed.split_once(['x', 'X', '×'])
            && let Ok(count) = count.trim().parse::<u32>()
            && (1..=bounds::COUNT).contains(&count)
            && !typed.split_whitespace().next().is_some_and(|first| DRIVES.contains(&first))
        {
            return Self { count, words: words.trim() };
        }
        Self { count: 1, words: typed.trim() }
    }

    /// Best first. With nothing typed, everything.
    pub fn picks(self, rules: &Rules, content: &Content, focus: Focus) -> Result<Vec<Pick>, ListError> {
        match content.built() {
            Some(list) => list.search(rules, focus, self.words),
            None => Ok(Vec::new()),
        }
    }
}

/// Whether each of the words starts a word of the name, whatever their case and accents.
pub(crate) fn mentions(name: &str, words: &str) -> bool {
    let name: String = text::plain(name);
    for word in text::plain(words).split_whitespace() {
        if !name.split_whitespace().any(|own| own.starts_with(word)) {
            return false;
        }
    }
    true
}
