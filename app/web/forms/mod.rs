//! Forms that more than one page has: each is filled from a record, and read back.

pub mod player;
pub mod score;
pub mod scoring;
pub mod settings;

use crate::model::player::Player;

/// One option of a `<select>`, or one radio button.
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string() }
    }

    pub fn list(pairs: &[(&str, &str)]) -> Vec<Self> {
        pairs.iter().map(|(value, label)| Self::new(value, label)).collect()
    }

    /// Two people may share a name, so the club is shown too.
    pub fn player(player: &Player, remark: &str) -> Self {
        Self::new(player.id, super::views::joined(&[player.name(), player.club(), remark]))
    }
}
