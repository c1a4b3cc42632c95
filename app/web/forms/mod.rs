//! Forms that more than one page has: each is filled from a record, and read back.

pub mod entry_terms;
pub mod factions;
pub mod format;
pub mod player;
pub mod score;
pub mod scoring;
pub mod season;
pub mod settings;
pub mod team;
pub mod team_rules;

use adjutant_domain::rulesets::Pack;
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::roster::Roster;
use serde::Serialize;
use serde_json::json;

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

    /// The `others`, after a choice with no value whose label is `blank`.
    pub fn after_blank(blank: &str, others: impl IntoIterator<Item = Self>) -> Vec<Self> {
        [Self::new("", blank)].into_iter().chain(others).collect()
    }

    pub fn event(event: &Event) -> Self {
        Self::new(&event.slug, text::joined(&[&event.settings.name, &event.date()]))
    }

    pub fn meetings() -> Vec<Self> {
        Self::list(&[("1", "Once"), ("2", "Twice")])
    }

    pub fn schemes() -> Vec<Self> {
        Self::list(&[
            ("victory-points", "The score, within limits"),
            ("win-draw-loss", "Win, draw or loss"),
            ("gap-table", "The gap between the scores"),
        ])
    }

    /// In alphabetical order.
    pub fn nations(pack: &Pack) -> Vec<Self> {
        let mut nations: Vec<Self> =
            pack.nations().iter().map(|nation| Self::new(&nation.id, &nation.name)).collect();
        nations.sort_by_cached_key(|nation| text::plain(&nation.label));
        nations
    }

    pub fn sides(pack: &Pack) -> Vec<Self> {
        pack.sides().iter().map(|side| Self::new(&side.id, &side.name)).collect()
    }

    /// Two people may share a name, so the club is shown too.
    pub fn player(roster: &Roster, player: &Entry, remark: &str) -> Self {
        Self::new(
            player.id,
            text::joined(&[&roster.name_beside_club(player), roster.affiliation(player), remark]),
        )
    }
}

/// The value that a form has for one of a few choices, which is its name in JSON.
pub fn word(choice: &impl Serialize) -> String {
    json!(choice).as_str().unwrap_or_default().to_owned()
}
