//! Finding one player's names and addresses in any text, and hiding them.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::history::{Act, Deed, Personal, Subject, Value};
use crate::tournament::entry::Entry;

/// As long as the shortest word that is hidden, so that no text grows past its limit.
const HIDDEN: &str = "[…]";
const SHORTEST_HIDDEN: usize = 3;

/// Every name and email address that one player has had in an event, in capitals and longest first.
#[derive(Default)]
pub(super) struct Traces(Vec<String>);

impl Traces {
    /// `own` is their part of the history. The names of those who are `staying` are left in place,
    /// and so is any part of one.
    pub(super) fn of<'a>(player: &Entry, own: impl Iterator<Item = &'a Act>, staying: &[String]) -> Self {
        let mut traces: Self = Self::default();
        traces.add(player.name());
        traces.add(player.details.email.as_deref().unwrap_or_default());
        traces.add(player.details.contact.as_deref().unwrap_or_default());
        for act in own {
            traces.add_earlier(act);
        }
        for name in staying {
            traces.spare(name);
        }
        traces
    }

    fn add(&mut self, word: &str) {
        let is_long_enough: bool = word.chars().count() >= SHORTEST_HIDDEN || !word.is_ascii();
        if is_long_enough && word.chars().any(char::is_alphabetic) {
            self.0.push(word.chars().flat_map(capitals).collect());
            // An address may have the name in it.
            self.0.sort_by_key(|word| std::cmp::Reverse(word.len()));
        }
    }

    fn add_earlier(&mut self, act: &Act) {
        for difference in &act.record.differences {
            if !matches!(difference.subject, Subject::Personal(Personal::Name | Personal::Email)) {
                continue;
            }
            for value in difference.from.iter().chain(&difference.to) {
                if let Value::Text(word) = value {
                    self.add(word);
                }
            }
        }
    }

    fn spare(&mut self, name: &str) {
        self.0.retain(|word| places(name, word).is_empty());
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        self.0.iter().any(|word| !places(text, word).is_empty())
    }

    pub(super) fn hide_in(&self, text: &mut String) {
        for word in &self.0 {
            for place in places(text, word).into_iter().rev() {
                let is_short: bool = text[place.clone()].chars().count() < SHORTEST_HIDDEN;
                text.replace_range(place, if is_short { "…" } else { HIDDEN });
            }
        }
    }

    pub(super) fn hide_in_all<'a>(&self, texts: impl IntoIterator<Item = &'a mut String>) {
        for text in texts {
            self.hide_in(text);
        }
    }

    pub(super) fn hide_in_own(&self, act: &mut Act) {
        act.record.differences.retain(|difference| !matches!(difference.subject, Subject::Personal(_)));
        match &mut act.record.deed {
            Deed::List { army, .. } => self.hide_in(army),
            Deed::Earlier(prose) => self.hide_in_all(prose.words_mut()),
            _ => {}
        }
    }

    pub(super) fn hide_in_values(&self, act: &mut Act) {
        for difference in &mut act.record.differences {
            for value in difference.from.iter_mut().chain(&mut difference.to) {
                match value {
                    Value::Text(text) => self.hide_in(text),
                    Value::Earlier(prose) => self.hide_in_all(prose.words_mut()),
                    _ => {}
                }
            }
        }
    }
}

/// Greek capitals drop their accents, and a Turkish "i" may keep its dot.
fn capitals(letter: char) -> impl Iterator<Item = char> {
    let loses_mark: bool = matches!(letter, 'Ά'..='ώ' | 'İ');
    letter.nfd().next().filter(|_| loses_mark).unwrap_or(letter).to_uppercase()
}

/// Where `word`, which is in capitals, is in `text`, other than inside a longer word. Scripts with no capitals have no
/// spaces either.
fn places(text: &str, word: &str) -> Vec<Range<usize>> {
    // For each byte of the text in capitals, where its letter begins in `text`.
    let (mut shouted, mut origins): (String, Vec<usize>) = (String::new(), Vec::new());
    for (origin, letter) in text.char_indices() {
        shouted.extend(capitals(letter));
        origins.resize(shouted.len(), origin);
    }
    origins.push(text.len());

    let continues = |letter: char| letter.is_lowercase() || letter.is_uppercase() || letter.is_ascii_digit();
    let mut found: Vec<Range<usize>> = Vec::new();
    for (start, _) in shouted.match_indices(word) {
        let end: usize = start + word.len();
        if !shouted[..start].ends_with(continues) && !shouted[end..].starts_with(continues) {
            found.push(origins[start]..origins[end]);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_hidden_and_not_those_of_people_who_stay() {
        let mut traces = Traces::default();
        for word in ["Ada", "ada@example.org", "山田", "A", "Bo Ling", "123"] {
            traces.add(word);
        }
        traces.spare("bo ling two");
        let mut text = "ADA (ada@example.org) of Canada, Adaś, 山田さん, A Bo Ling 123".to_owned();
        traces.hide_in(&mut text);
        assert_eq!(text, "[…] ([…]) of Canada, Adaś, …さん, A Bo Ling 123");
    }

    #[test]
    fn a_name_is_hidden_in_capitals_of_any_script() {
        let mut traces = Traces::default();
        for word in ["Łukasz", "Νίκος", "Иван", "Ali Yılmaz", "Strauß"] {
            traces.add(word);
        }
        let mut text = "ß ŁUKASZ, ΝΙΚΟΣ, ИВАН, ALİ YILMAZ, STRAUSS, strauß".to_owned();
        traces.hide_in(&mut text);
        assert_eq!(text, "ß […], […], […], […], […], […]");
    }
}
