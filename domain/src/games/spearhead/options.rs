//! Which reinforcements go with which base list.

use super::{Army, Kind, List};
use crate::lists::ListOption;
use crate::typed::{distinct, folded};
use crate::words::told_apart;

impl Army {
    /// The base list to play where a scenario calls for `kind`. The Attack list stands in for a
    /// missing Encounter list.
    pub(super) fn base_list(&self, kind: Kind) -> Option<&List> {
        let of = |kind: Kind| self.lists.iter().find(|list| list.kind == kind && kind.is_base());
        of(kind).or_else(|| of(Kind::Attack).filter(|_| kind == Kind::Encounter))
    }

    /// The options that may be taken where a scenario calls for the base list `kind`.
    pub(super) fn reinforcements(&self, kind: Kind) -> Vec<ListOption> {
        let Some(base) = self.base_list(kind) else { return Vec::new() };
        let mut options: Vec<ListOption> = Vec::new();
        for (index, (list, title)) in self.lists.iter().zip(self.titles()).enumerate() {
            let Some(option) = list.kind.option() else { continue };
            let goes_with_base: bool = match list.goes_with.as_slice() {
                [] => list.division.trim().is_empty() || list.shares_division(base),
                named => named.contains(&kind) || named.contains(&base.kind),
            };
            if goes_with_base {
                options.push(ListOption { index, kind: list.kind.id(), option, title });
            }
        }
        options
    }

    /// The base lists' divisions, each once. They are in alphabetical order, so as not to tell which list has which.
    pub(super) fn divisions(&self) -> Vec<&str> {
        let named = self.lists.iter().filter(|list| list.kind.is_base()).map(|list| list.division.trim());
        let mut divisions = distinct(named.filter(|division| !division.is_empty()));
        divisions.sort_by_key(|division| folded(division));
        divisions
    }

    pub(super) fn titles(&self) -> Vec<String> {
        told_apart(&self.lists.iter().map(List::label).collect::<Vec<_>>())
    }
}

impl Kind {
    /// The id of the pack's option that a list of this kind is taken as.
    pub(super) fn option(self) -> Option<&'static str> {
        match self {
            Self::OptionA => Some("a"),
            Self::OptionB => Some("b"),
            Self::Defend | Self::Attack | Self::Encounter => None,
        }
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
