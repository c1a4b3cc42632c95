//! The checks that every part of a pack is built from.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::rulesets::Fact;
use crate::rulesets::pack::error::Fault;
use crate::text::{ID_RULE, LONGEST_NAME, is_id};
use crate::words::{quoted, series};

pub(super) type Checked = Result<(), Fault>;

pub(super) fn refuse(path: &str, cause: impl Into<String>) -> Checked {
    Err(Fault { path: path.to_owned(), cause: cause.into() })
}

pub(super) fn require(holds: bool, path: &str, cause: impl Into<String>) -> Checked {
    if holds { Ok(()) } else { refuse(path, cause) }
}

pub(super) fn id(path: &str, id: &str) -> Checked {
    require(is_id(id), path, format!("{} cannot be an id. {ID_RULE}", quoted(id)))
}

pub(super) fn text(path: &str, text: &str, longest: usize) -> Checked {
    require(
        text.chars().count() <= longest,
        path,
        format!("This text is over {longest} characters. Shorten it."),
    )
}

pub(super) fn name(path: &str, name: &str) -> Checked {
    require(!name.trim().is_empty(), path, "This name is blank. Fill it in.")?;
    text(path, name, LONGEST_NAME)
}

pub(super) fn within<T: PartialOrd + Display>(path: &str, value: T, range: RangeInclusive<T>) -> Checked {
    let key = path.rsplit('.').find(|step| step.parse::<usize>().is_err()).unwrap_or(path);
    let cause = format!("`{key}` is {value}. Make it from {} to {}.", range.start(), range.end());
    require(range.contains(&value), path, cause)
}

/// Checks a list's length, and then each item with its own path.
pub(super) fn each<T>(
    path: &str,
    items: &[T],
    most: usize,
    mut check: impl FnMut(&str, &T) -> Checked,
) -> Checked {
    let key = path.rsplit('.').next().unwrap_or(path);
    let cause = format!("`{key}` has {} entries, but {most} is the most. Remove some.", items.len());
    require(items.len() <= most, &format!("{path}.{most}"), cause)?;
    items.iter().enumerate().try_for_each(|(index, item)| check(&format!("{path}.{index}"), item))
}

/// Checks a list of things with an id and a name, and gives their ids.
pub(super) fn named<'a, T>(
    path: &str,
    items: &'a [T],
    most: usize,
    parts: impl Fn(&T) -> (&String, &String),
) -> Result<Vec<&'a str>, Fault> {
    let mut seen = BTreeSet::new();
    each(path, items, most, |path, item| {
        let (own_id, own_name) = parts(item);
        let id_path = format!("{path}.id");
        id(&id_path, own_id)?;
        let cause = format!("The id {} is used twice. Give each its own.", quoted(own_id));
        require(seen.insert(own_id.clone()), &id_path, cause)?;
        name(&format!("{path}.name"), own_name)
    })?;
    Ok(items.iter().map(|item| parts(item).0.as_str()).collect())
}

/// Checks that `id` is one of the `known` ids of some kind of thing.
pub(super) fn refers(path: &str, what: &str, id: &str, known: &[&str]) -> Checked {
    if known.contains(&id) {
        return Ok(());
    }
    let fix =
        if known.is_empty() { "remove this".to_owned() } else { format!("use {}", series(known, "or")) };
    refuse(path, format!("There is no {what} {}. Add it, or {fix}.", quoted(id)))
}

/// As [`refers`], for a list of ids.
pub(super) fn all_refer(path: &str, what: &str, ids: &[String], known: &[&str]) -> Checked {
    each(path, ids, 200, |path, id| refers(path, what, id, known))
}

pub(super) fn facts(path: &str, facts: &[Fact]) -> Checked {
    let mut seen = BTreeSet::new();
    each(path, facts, 20, |path, fact| {
        name(&format!("{path}.name"), &fact.name)?;
        require(
            seen.insert(fact.name.clone()),
            path,
            format!("{} is here twice. Merge the two.", quoted(&fact.name)),
        )?;
        text(&format!("{path}.text"), &fact.text, 300)
    })
}

pub(super) fn notes(path: &str, notes: &[String]) -> Checked {
    each(path, notes, 20, |path, note| text(path, note, 1000))
}
