//! Which reinforcements go with which base list.

use super::{Army, Kind, List};
use crate::lists::{Approval, Content};
use crate::typed::{distinct, folded};
use crate::words::told_apart;

/// An Option A or B that a player may take.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reinforcement<'a> {
    /// Its place in the army's lists, and in the priced ones, counted from 0.
    pub index: usize,
    pub title: String,
    pub list: &'a List,
}

impl Army {
    /// The base list to play where a scenario calls for `kind`. The Attack list stands in for a
    /// missing Encounter list.
    pub(super) fn base_list(&self, kind: Kind) -> Option<&List> {
        let of = |kind: Kind| self.lists.iter().find(|list| list.kind == kind && kind.is_base());
        of(kind).or_else(|| of(Kind::Attack).filter(|_| kind == Kind::Encounter))
    }

    /// The options that may be taken where a scenario calls for the base list `kind`.
    pub(super) fn reinforcements(&self, kind: Kind) -> Vec<Reinforcement<'_>> {
        let Some(base) = self.base_list(kind) else { return Vec::new() };
        let goes = |option: &List| match option.goes_with.as_slice() {
            [] => option.division.trim().is_empty() || option.shares_division(base),
            named => named.contains(&kind) || named.contains(&base.kind),
        };
        let lists = self.lists.iter().zip(self.titles()).enumerate();
        let options = lists.filter(|(_, (list, _))| !list.kind.is_base() && goes(list));
        options.map(|(index, (list, title))| Reinforcement { index, title, list }).collect()
    }

    /// The base lists' divisions, each once and in alphabetical order.
    pub fn divisions(&self) -> Vec<&str> {
        let named = self.lists.iter().filter(|list| list.kind.is_base()).map(|list| list.division.trim());
        let mut divisions = distinct(named.filter(|division| !division.is_empty()));
        divisions.sort_by_key(|division| folded(division));
        divisions
    }

    pub(super) fn titles(&self) -> Vec<String> {
        told_apart(&self.lists.iter().map(List::label).collect::<Vec<_>>())
    }
}

impl List {
    pub(super) fn label(&self) -> String {
        match self.name.trim() {
            "" => self.kind.name().to_owned(),
            name => format!("{} “{name}”", self.kind.name()),
        }
    }

    pub(super) fn shares_division(&self, other: &Self) -> bool {
        folded(&self.division) == folded(&other.division)
    }
}

impl Approval {
    /// The approved options that go with the base list `kind`. `None` unless the approved list is a
    /// built Spearhead army.
    pub fn reinforcements(&self, kind: Kind) -> Option<Vec<Reinforcement<'_>>> {
        match &self.approved()?.content {
            Content::Spearhead(army) => Some(army.reinforcements(kind)),
            _ => None,
        }
    }
}
