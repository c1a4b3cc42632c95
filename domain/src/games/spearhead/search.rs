//! Finding units from part of a name, or a misspelt one.

use strsim::jaro_winkler;

use super::{Catalogue, Unit};
use crate::lists::bounds;
use crate::typed::squashed;
use crate::words::{quoted, series};

const MOST_SUGGESTIONS: usize = 3;
/// The Jaro-Winkler similarity below which a name is no plausible slip.
const NEAR: f64 = 0.8;

/// A part of a catalogue name, and what players call it.
const NICKNAMES: [(&str, &str); 5] = [
    ("pzkpfw", "panzer"),
    ("jgdpz", "jagdpanzer"),
    ("sdkfz25", "halftrack"),
    ("softtransport", "truck lorry"),
    ("m4s", "sherman"),
];

impl Catalogue {
    /// The units that match what has been typed so far, best first. Words may come in any order,
    /// with or without punctuation, and may name a category. If none matches, the nearest names.
    pub fn search(&self, typed: &str) -> Vec<&Unit> {
        let typed: String = typed.chars().take(bounds::NAME).collect();
        let (whole, words) = (squashed(&typed), words(&typed));
        let mut found: Vec<(u8, &Unit)> =
            self.units().iter().filter_map(|unit| Some((rank(unit, &whole, &words)?, unit))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        if found.is_empty() {
            self.nearest(&typed)
        } else {
            found.into_iter().map(|(_, unit)| unit).collect()
        }
    }

    /// Up to three units that a name which is not in the catalogue may have meant, as a phrase.
    pub(super) fn suggestions(&self, name: &str) -> Option<String> {
        let found = if squashed(name).is_empty() { Vec::new() } else { self.search(name) };
        let names = found.iter().take(MOST_SUGGESTIONS).map(|unit| quoted(&unit.name));
        (!found.is_empty()).then(|| series(names, "or"))
    }

    fn nearest(&self, typed: &str) -> Vec<&Unit> {
        let (whole, typed) = (squashed(typed), words(typed));
        let likeness = |unit: &Unit| {
            let name = words(&unit.name);
            let best = |word: &String| name.iter().map(|other| jaro_winkler(word, other)).fold(0.0, f64::max);
            let by_word = typed.iter().map(best).sum::<f64>() / typed.len().max(1) as f64;
            by_word.max(jaro_winkler(&whole, &squashed(&unit.name)))
        };
        let mut near: Vec<(f64, &Unit)> = self.units().iter().map(|unit| (likeness(unit), unit)).collect();
        near.retain(|(likeness, _)| *likeness >= NEAR);
        near.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        near.into_iter().take(MOST_SUGGESTIONS).map(|(_, unit)| unit).collect()
    }
}

fn words(text: &str) -> Vec<String> {
    text.split([' ', '(', ')', ',']).map(squashed).filter(|word| !word.is_empty()).collect()
}

/// Lower is better.
fn rank(unit: &Unit, whole: &str, typed: &[String]) -> Option<u8> {
    let name = squashed(&unit.name);
    let nicknames =
        NICKNAMES.iter().filter(|(part, _)| name.starts_with(part)).flat_map(|(_, also)| words(also));
    let names: Vec<String> = words(&unit.name).into_iter().chain(nicknames).collect();
    let category = squashed(unit.category.name());
    let starts_a_word = |word: &String| names.iter().any(|name| name.starts_with(word));
    let occurs = |word: &String| starts_a_word(word) || name.contains(word);
    let tests = [
        name == whole,
        name.starts_with(whole),
        typed.iter().all(starts_a_word),
        typed.iter().all(occurs),
        typed.iter().all(|word| occurs(word) || category.contains(word)),
    ];
    (0..).zip(tests).find_map(|(rank, passed)| passed.then_some(rank))
}
