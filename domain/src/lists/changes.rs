//! What changed between two versions of a list, in sentences.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::handed_in::{self, part_title};
use super::{Content, ListError, PricedArmy, PricedFormation, PricedList, Rules};
use crate::list_files::{ReadList, Unit};
use crate::words::{quoted, series};

const MOST_SENTENCES: usize = 200;

pub(super) fn describe(rules: &Rules, old: &Content, new: &Content) -> Result<Vec<String>, ListError> {
    if old == new {
        return Ok(Vec::new());
    }
    let mut said: Vec<String> = match (rules.check(old)?, rules.check(new)?) {
        (Some(old), Some(new)) => armies(&old, &new),
        (None, None) if old.parts().len().max(new.parts().len()) > 1 => several(old.parts(), new.parts()),
        _ => part(old, new),
    };
    if said.is_empty() {
        said.push("Only the order, spacing or spelling changed.".to_owned());
    }
    if said.len() > MOST_SENTENCES {
        let unsaid = said.split_off(MOST_SENTENCES - 1).len();
        said.push(format!("There are {unsaid} more changes."));
    }
    Ok(said)
}

fn several(old: &[Content], new: &[Content]) -> Vec<String> {
    let mut said: Vec<String> = Vec::new();
    for index in 0..old.len().max(new.len()) {
        let title: String = part_title(index);
        match (old.get(index), new.get(index)) {
            (Some(old), Some(new)) if old == new => {}
            (Some(old), Some(new)) => {
                said.extend(part(old, new).iter().map(|change| format!("{title}: {change}")))
            }
            (Some(_), None) => said.push(format!("Removed {title}.")),
            (None, _) => said.push(format!("Added {title}.")),
        }
    }
    said
}

fn part(old: &Content, new: &Content) -> Vec<String> {
    let read: Option<(ReadList, ReadList)> = handed_in::read(old).zip(handed_in::read(new));
    let mut said: Vec<String> = match (old, new) {
        // A text says more than its units do.
        (Content::Text(old), Content::Text(new)) => texts(old, new),
        (Content::File(old), Content::File(new)) if old.sha256 == new.sha256 => {
            vec![format!("The file {} was renamed {}.", quoted(&old.name), quoted(&new.name))]
        }
        _ => {
            let mut said: Vec<String> =
                vec![format!("Replaced {} with {}.", form(old, "the"), form(new, "a new"))];
            if let Some((old, new)) = &read {
                said.extend(units(old, new));
            }
            said
        }
    };
    if let Some((old, new)) = &read
        && let (Some(was), Some(is)) = (old.total, new.total)
        && was != is
    {
        said.push(format!("It now adds up to {is}, not {was}."));
    }
    said
}

fn units(old: &ReadList, new: &ReadList) -> Vec<String> {
    let named = |unit: &Unit| unit.cost.map_or(unit.name.clone(), |cost| format!("{} ({cost})", unit.name));
    let mut said: Vec<String> = Vec::new();
    for pair in paired(&old.units, &new.units, &[|old, new| old == new, |old, new| old.name == new.name]) {
        match pair {
            Pair::Kept(old, new) => {
                if old.cost != new.cost {
                    said.push(format!("Changed {} to {}.", named(old), named(new)));
                }
                if old.count != new.count {
                    said.push(format!("{} went from {} to {}.", new.name, old.count, new.count));
                }
                said.extend(facts(&new.name, &old.details, &new.details));
            }
            Pair::Removed(unit) => said.push(format!("Removed {}.", named(unit))),
            Pair::Added(unit) => said.push(format!("Added {}.", named(unit))),
        }
    }
    said
}

fn form(content: &Content, article: &str) -> String {
    match content {
        Content::Text(_) => format!("{article} pasted text"),
        Content::File(file) => format!("{article} file {}", quoted(&file.name)),
        Content::Several(_) => format!("{article} set of lists"),
        _ => format!("{article} built list"),
    }
}

fn texts(old: &str, new: &str) -> Vec<String> {
    let lines = |text: &str| -> Vec<String> {
        let tidied =
            text.split(['\n', '\r']).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        tidied.filter(|line| !line.is_empty()).collect()
    };
    let (old, new) = (lines(old), lines(new));
    let mut said: Vec<String> = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, gone, come) = step.as_tag_tuple();
        // Lines are quoted whole, as the change may be at the end of a long one.
        match (tag, old.get(gone).unwrap_or_default(), new.get(come).unwrap_or_default()) {
            (DiffTag::Equal, ..) => {}
            (_, gone, come) if gone.len() == come.len() => {
                said.extend(gone.iter().zip(come).map(|(old, new)| format!("Changed “{old}” to “{new}”.")));
            }
            (_, gone, come) => {
                said.extend(gone.iter().map(|line| format!("Removed “{line}”.")));
                said.extend(come.iter().map(|line| format!("Added “{line}”.")));
            }
        }
    }
    said
}

fn armies(old: &PricedArmy, new: &PricedArmy) -> Vec<String> {
    let mut said: Vec<String> = Vec::new();
    if old.nation != new.nation {
        said.push(format!("The nation changed from {} to {}.", old.nation, new.nation));
    }
    said.extend(facts("The army", &old.details, &new.details));
    let alike: [Likeness<PricedList>; 3] = [
        |old, new| old.kind == new.kind && old.formations == new.formations,
        |old, new| old.name == new.name,
        |old, new| old.kind == new.kind,
    ];
    for pair in paired(&old.lists, &new.lists, &alike) {
        match pair {
            Pair::Kept(old, new) => lists(old, new, &mut said),
            Pair::Removed(list) => said.push(format!("Removed {} ({} points).", list.title, list.cost)),
            Pair::Added(list) => {
                said.push(format!("Added {} ({} points).", list.title, list.cost));
                said.extend(list.formations.iter().map(|formation| whole(list, "added", formation)));
            }
        }
    }
    said
}

fn lists(old: &PricedList, new: &PricedList, said: &mut Vec<String>) {
    if old.name != new.name {
        said.push(format!("{} was renamed {}.", old.title, new.title));
    }
    said.extend(facts(&new.title, &old.details, &new.details));
    let alike: [Likeness<PricedFormation>; 4] = [
        |old, new| old.name == new.name && old.stands == new.stands && old.details == new.details,
        |old, new| old.name == new.name && old.stands == new.stands,
        |old, new| old.name == new.name,
        |old, new| old.stands == new.stands,
    ];
    for pair in paired(&old.formations, &new.formations, &alike) {
        match pair {
            Pair::Kept(was, is) => formations(&new.title, was, is, said),
            Pair::Removed(formation) => said.push(whole(new, "removed", formation)),
            Pair::Added(formation) => said.push(whole(new, "added", formation)),
        }
    }
    if old.cost != new.cost {
        said.push(format!("{} now costs {} points, not {}.", new.title, new.cost, old.cost));
    }
}

fn formations(list: &str, old: &PricedFormation, new: &PricedFormation, said: &mut Vec<String>) {
    if old.name != new.name {
        said.push(format!("{list}: {} was renamed {}.", old.title, new.title));
    }
    let at = format!("{list}, {}", new.title);
    said.extend(facts(&at, &old.details, &new.details));
    for pair in paired(&tally(old), &tally(new), &[|old, new| old.0 == new.0]) {
        match pair {
            Pair::Kept((_, was), (_, is)) if was == is => {}
            Pair::Kept((name, was), (_, is)) => said.push(format!("{at}: {name} went from {was} to {is}.")),
            Pair::Removed((name, count)) => said.push(format!("{at}: removed {count} × {name}.")),
            Pair::Added((name, count)) => said.push(format!("{at}: added {count} × {name}.")),
        }
    }
}

fn whole(list: &PricedList, verb: &str, formation: &PricedFormation) -> String {
    let stands = series(tally(formation).iter().map(|(name, count)| format!("{count} × {name}")), "and");
    let with = if stands.is_empty() { String::new() } else { format!(", with {stands}") };
    format!("{}: {verb} {} ({}){with}.", list.title, formation.title, formation.details.join(", "))
}

/// How many there are of each different stand.
fn tally(formation: &PricedFormation) -> Vec<(String, u32)> {
    let mut tally: Vec<(String, u32)> = Vec::new();
    for stand in &formation.stands {
        let name = match stand.details.as_slice() {
            [] => stand.name.clone(),
            details => format!("{} ({})", stand.name, details.join(", ")),
        };
        match tally.iter_mut().find(|(other, _)| *other == name) {
            Some((_, count)) => *count += stand.count,
            None => tally.push((name, stand.count)),
        }
    }
    tally
}

fn facts(subject: &str, old: &[String], new: &[String]) -> Option<String> {
    let only = |these: &[String], those: &[String]| {
        series(these.iter().filter(|fact| !those.contains(fact)).map(|fact| format!("“{fact}”")), "and")
    };
    match (only(old, new).as_str(), only(new, old).as_str()) {
        ("", "") => None,
        ("", come) => Some(format!("{subject} is now marked {come}.")),
        (gone, "") => Some(format!("{subject} is no longer marked {gone}.")),
        (gone, come) => Some(format!("{subject} changed from {gone} to {come}.")),
    }
}

type Likeness<T> = fn(&T, &T) -> bool;

enum Pair<'a, T> {
    Kept(&'a T, &'a T),
    Removed(&'a T),
    Added(&'a T),
}

/// Matches old with new by each likeness in turn, so that the closest are matched first.
fn paired<'a, T>(old: &'a [T], new: &'a [T], likenesses: &[Likeness<T>]) -> Vec<Pair<'a, T>> {
    let mut unmatched: Vec<&T> = old.iter().collect();
    let mut pairs: Vec<Pair<'a, T>> = new.iter().map(Pair::Added).collect();
    for alike in likenesses {
        for pair in &mut pairs {
            if let Pair::Added(new) = *pair
                && let Some(found) = unmatched.iter().position(|old| alike(old, new))
            {
                *pair = Pair::Kept(unmatched.remove(found), new);
            }
        }
    }
    unmatched.into_iter().map(Pair::Removed).chain(pairs).collect()
}
