//! Lists that were made elsewhere: what can be read from their texts and files, and the few checks that suit any game.

use serde::Serialize;

use super::finding::{Findings, Place};
use super::keyword::keywords;
use super::{Content, Finding, ListError, Rules};
use crate::list_files::{self, Cost, ReadList, Source};
use crate::rulesets::Pack;
use crate::text::plain;
use crate::typed::squashed;
use crate::words::{counted, quoted};

/// Said wherever a list that was read is shown.
pub const NOT_CHECKED: &str =
    "Adjutant has added up the costs that the list gives. It has not checked that the list is legal.";

keywords! {
    pub(super) enum Check {
        Number = "number-of-lists", "The number of lists";
        Size = "army-size", "The army size";
        Total = "stated-total", "The total that a list states";
        Faction = "faction", "The faction";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HandedIn {
    /// One for each text or file, or null where it is not from a list builder that Adjutant knows.
    pub lists: Vec<Option<ReadList>>,
    pub findings: Vec<Finding>,
}

impl HandedIn {
    /// Whether every list has been added up, and nothing was found. A text must state its total, since only that
    /// shows that no line of it was missed.
    pub fn is_clean(&self) -> bool {
        let is_added_up = |list: &ReadList| {
            list.total.is_some() && (list.source == Source::RosterFile || list.stated_total.is_some())
        };
        self.findings.is_empty() && self.lists.iter().all(|list| list.as_ref().is_some_and(is_added_up))
    }
}

impl Rules {
    /// `None` for a list that was built here.
    pub fn handed_in(&self, content: &Content) -> Option<HandedIn> {
        if content.built().is_some() {
            return None;
        }
        let lists: Vec<Option<ReadList>> = content.parts().iter().map(read).collect();
        let mut findings: Findings<'_, Check> = Findings::new(&self.overrides.skipped_checks, |_| None);
        if lists.len() != self.lists_each as usize {
            let (wanted, given) = (counted(self.lists_each, "list"), lists.len());
            findings.error(
                Check::Number,
                &Place::default(),
                format!("The event asks for {wanted}, and this has {given}."),
            );
        }
        for (index, list) in lists.iter().enumerate() {
            let place: Place =
                if lists.len() == 1 { Place::only_list() } else { Place::list(index, &part_title(index)) };
            if let Some(list) = list {
                self.check_read(list, &place, &mut findings);
            }
        }
        Some(HandedIn { lists, findings: findings.sorted() })
    }

    /// `current` with `part` as its list of this `number`, from 1. The others stay, as far as the event asks for them.
    pub fn with_part(
        &self,
        current: Option<&Content>,
        number: u32,
        part: Content,
    ) -> Result<Content, ListError> {
        super::bounds::within("number of the list", number, 1..=self.lists_each)?;
        let kept =
            current.filter(|content| content.built().is_none()).map(Content::parts).unwrap_or_default();
        let mut parts: Vec<Content> = kept.iter().take(self.lists_each as usize).cloned().collect();
        match parts.get_mut(number as usize - 1) {
            Some(earlier) => *earlier = part,
            None if number as usize == kept.len() + 1 => parts.push(part),
            None => {
                return Err(ListError::Invalid(format!(
                    "{} is missing. Send that first.",
                    part_title(kept.len())
                )));
            }
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Content::Several(parts) })
    }

    fn check_read(&self, list: &ReadList, place: &Place, findings: &mut Findings<'_, Check>) {
        if let (Some(total), Some(size)) = (list.total, self.army_size)
            && total > Cost::from(size)
        {
            findings.error(
                Check::Size,
                place,
                format!("It adds up to {total}, and the army size is {size}."),
            );
        }
        if let Some(text) = wrong_total(list) {
            findings.warning(Check::Total, place, text);
        }
        if let Some((named, own)) = list.faction.as_deref().zip(self.nation.as_deref())
            && !is_same_faction(&self.pack, list.source, named, own)
        {
            let (named, own) = (quoted(named), self.pack.nation_name(own));
            findings.warning(
                Check::Faction,
                place,
                format!("It is for {named}, but the army is entered as {own}."),
            );
        }
    }
}

/// "List 2", for a place counted from 0.
pub fn part_title(index: usize) -> String {
    format!("List {}", index + 1)
}

/// A sentence, if the list states another total than its sum.
pub fn wrong_total(list: &ReadList) -> Option<String> {
    let (stated, total) = list.stated_total.zip(list.total).filter(|(stated, total)| stated != total)?;
    Some(format!("It states a total of {stated}, but its units add up to {total}."))
}

/// A text that looks like a damaged roster is still a text.
pub(super) fn read(part: &Content) -> Option<ReadList> {
    match part {
        Content::Text(text) => list_files::read(text).ok().flatten(),
        Content::File(file) => file.read.as_deref().cloned(),
        _ => None,
    }
}

/// Builders name a faction from the general to the particular, as in "Imperium - Adeptus Astartes - Blood Angels".
fn is_same_faction(pack: &Pack, source: Source, named: &str, own: &str) -> bool {
    let parts = named.split(" - ").flat_map(|part| part.split(':'));
    let most_particular: Option<String> = parts.filter_map(|part| pack.resolve_nation(part).ok()).last();
    if let Some(nation) = most_particular
        && pack.nation(own).is_some()
    {
        return nation == own;
    }
    // The heading of such a list may be anything, such as the player's name.
    if source == Source::NinthAge {
        return true;
    }
    let mut spellings: Vec<&str> = vec![pack.nation_name(own)];
    if let Some(nation) = pack.nation(own) {
        spellings.extend(nation.also.iter().map(String::as_str));
    }
    spellings.into_iter().any(|spelling| one_holds_the_other(named, spelling))
}

/// Only their letters and digits are compared.
fn one_holds_the_other(one: &str, other: &str) -> bool {
    let (one, other): (String, String) = (squashed(&plain(one)), squashed(&plain(other)));
    one.contains(&other) || other.contains(&one)
}
