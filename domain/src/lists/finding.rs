//! Broken rules, and things for the checker to look at.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Code;
use super::keyword::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Blocks approval unless it is waived.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// Unique within an army, and made of the check and the names of what it is about, such as
    /// `off-table/attack-list/panzers`. Figures, wording and edits elsewhere leave it alone.
    pub id: String,
    code: Code,
    pub level: Level,
    pub message: String,
    /// The list that it is about, counted from 0.
    pub list: Option<usize>,
    /// The formation within that list, counted from 0.
    pub formation: Option<usize>,
}

/// What a finding is about. The default is the whole army.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    list: Option<usize>,
    formation: Option<usize>,
    names: Vec<String>,
    /// Tells apart one check's findings at one place.
    topic: Option<String>,
}

impl Place {
    pub(crate) fn list(index: usize, title: &str) -> Self {
        Self { list: Some(index), names: vec![title.to_owned()], ..Self::default() }
    }

    /// The list of a game whose armies have only one, which messages need not name.
    pub(crate) fn only_list() -> Self {
        Self { list: Some(0), ..Self::default() }
    }

    pub(crate) fn formation(&self, index: usize, title: &str) -> Self {
        let names = [self.names.as_slice(), &[title.to_owned()]].concat();
        Self { formation: Some(index), names, ..self.clone() }
    }

    pub(crate) fn about(&self, topic: &str) -> Self {
        Self { topic: Some(topic.to_owned()), ..self.clone() }
    }
}

/// Collects an army's findings. `C` names one game's checks.
pub(crate) struct Findings<'a, C> {
    found: Vec<Finding>,
    ids: HashSet<String>,
    skipped: &'a [Code],
    /// The section of the book that a check comes from.
    section: fn(C) -> Option<&'static str>,
}

impl<'a, C: Keyword> Findings<'a, C> {
    pub(crate) fn new(skipped: &'a [Code], section: fn(C) -> Option<&'static str>) -> Self {
        Self { found: Vec::new(), ids: HashSet::new(), skipped, section }
    }

    pub(crate) fn error(&mut self, check: C, place: &Place, text: String) {
        self.add(Level::Error, check, place, text);
    }

    pub(crate) fn warning(&mut self, check: C, place: &Place, text: String) {
        self.add(Level::Warning, check, place, text);
    }

    /// `text` is one or more sentences.
    pub(crate) fn add(&mut self, level: Level, check: C, place: &Place, text: String) {
        let code: Code = Code::of(check);
        if self.skipped.contains(&code) {
            return;
        }
        let path: String =
            place.names.iter().chain(&place.topic).map(|name| format!("/{}", slug(name))).collect();
        let mut id = format!("{}{path}", code.id());
        let mut repeat: usize = 1;
        while !self.ids.insert(id.clone()) {
            repeat += 1;
            id = format!("{}{path}~{repeat}", code.id());
        }
        let at = if place.names.is_empty() { String::new() } else { format!("{}: ", place.names.join(", ")) };
        let section = (self.section)(check).map(|section| format!(" (§{section})")).unwrap_or_default();
        let message = format!("{at}{text}{section}");
        self.found.push(Finding { id, code, level, message, list: place.list, formation: place.formation });
    }

    /// Errors first, and each level in the army's order.
    pub(crate) fn sorted(mut self) -> Vec<Finding> {
        self.found.sort_by_key(|finding| (finding.level, finding.list, finding.formation));
        self.found
    }
}

fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
