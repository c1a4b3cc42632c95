//! What takes the field: a base list, with one of its options or none.

use crate::games::spearhead::costed::{CostedList, Troops};
use crate::words::{counted, series};

#[derive(Clone, Copy)]
pub(super) struct Force<'a> {
    pub base: &'a CostedList<'a>,
    option: Option<&'a CostedList<'a>>,
}

/// How much of something one formation has.
pub(super) trait Measure: Fn(&Troops<'_>) -> u32 + Copy {}

impl<F: Fn(&Troops<'_>) -> u32 + Copy> Measure for F {}

impl Force<'_> {
    fn troops(&self) -> impl Iterator<Item = &Troops<'_>> {
        self.base.troops.iter().chain(self.option.iter().flat_map(|option| &option.troops))
    }

    pub(super) fn total(&self, measure: impl Measure) -> u32 {
        self.troops().map(measure).sum()
    }

    /// "With Option A, it has 2 aircraft (Stukas and Air)".
    pub(super) fn has(&self, measure: impl Measure, noun: &str) -> String {
        let subject = self.option.map_or("It".to_owned(), |option| format!("With {}, it", option.title));
        let holders = self.troops().filter(|troops| measure(troops) > 0).map(|troops| &troops.title);
        format!("{subject} has {} ({})", counted(self.total(measure), noun), series(holders, "and"))
    }
}

/// A base list alone, then with each of its options.
pub(super) struct Forces<'a>(Vec<Force<'a>>);

impl<'a> Forces<'a> {
    pub(super) fn new(base: &'a CostedList<'a>, costed_lists: &'a [CostedList<'a>]) -> Self {
        let options = base.options.iter().map(|index| costed_lists.get(*index));
        Self([None].into_iter().chain(options).map(|option| Force { base, option }).collect())
    }

    /// The first of the forces that are furthest over a limit, if any is.
    pub(super) fn worst(&self, excess: impl Fn(&Force<'a>) -> u32) -> Option<&Force<'a>> {
        self.0.iter().rev().filter(|force| excess(force) > 0).max_by_key(|force| excess(force))
    }

    pub(super) fn over(&self, limit: u32, measure: impl Measure) -> Option<&Force<'a>> {
        self.worst(|force| force.total(measure).saturating_sub(limit))
    }
}
