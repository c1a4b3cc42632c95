//! The grades of morale that a formation may have (§7.3).

use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Troops};
use crate::games::spearhead::setting::Setting;
use crate::games::spearhead::{Category, Morale, Role, Source};
use crate::lists::Level;

pub(super) fn check(setting: &Setting<'_>, costed_lists: &[CostedList<'_>], findings: &mut Findings<'_>) {
    for (index, costed) in costed_lists.iter().enumerate() {
        let division = division_morale(costed_lists, index, costed);
        for troops in &costed.troops {
            random(setting, troops, findings);
            if let Some(rule) = broken_rule(troops, division) {
                let text = format!("It is {}, but {rule}", troops.formation.morale.name());
                findings.error(Check::SupportMorale, &troops.place, text);
            }
        }
    }
}

/// Green or Veteran, if all the fighting troops of the list's division are, in base lists and options.
fn division_morale(costed_lists: &[CostedList<'_>], index: usize, costed: &CostedList<'_>) -> Option<Morale> {
    let mut lists: Vec<&CostedList<'_>> = vec![costed];
    for base in costed_lists.iter().filter(|base| base.list.kind.is_base()) {
        let related = match costed.list.kind.is_base() {
            true => base.list.shares_division(costed.list),
            false => base.options.contains(&index),
        };
        if related {
            lists.push(base);
            lists.extend(base.options.iter().filter_map(|option| costed_lists.get(*option)));
        }
    }
    if lists.iter().any(|costed| costed.list.mixed_morale) {
        return None;
    }
    let troops = lists.iter().flat_map(|costed| &costed.troops);
    let mut grades = troops.filter(|troops| shows_grade(troops)).map(|troops| troops.formation.morale);
    let first = grades.next().filter(|grade| matches!(grade, Morale::Green | Morale::Veteran))?;
    grades.all(|grade| grade == first).then_some(first)
}

/// Whether its morale is evidence of its division's.
fn shows_grade(troops: &Troops<'_>) -> bool {
    if troops.is_from(Source::Corps) || troops.count(Category::is_helicopter) > 0 {
        return false;
    }
    troops.is(Role::Battalion)
        || troops.is(Role::BrigadeHq)
        || troops.is(Role::Support) && troops.fighting_stands() > 0
}

fn random(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    if troops.formation.morale == Morale::Random && !setting.has_random_morale() {
        // Which Spearhead nations have it is inferred.
        let level = if setting.is_modern() { Level::Error } else { Level::Warning };
        let text = "Random morale is only for Spearhead nations whose Regulars are multiplied by 0.9.";
        findings.add(level, Check::RandomMorale, &troops.place, text.into());
    }
}

/// Guns and observers are judged by what they are, in whichever formation they are entered.
fn broken_rule(troops: &Troops<'_>, division: Option<Morale>) -> Option<String> {
    let morale = troops.formation.morale;
    if troops.count(Category::is_helicopter) > 0 && morale != Morale::Regular {
        return Some("helicopters are always Regular.".to_owned());
    }
    let has_guns = troops.is(Role::Artillery) || troops.artillery() > 0;
    let directs_fire = troops.count(Category::directs_fire) > 0 && troops.count(Category::is_helicopter) == 0;
    if !(has_guns || directs_fire) || morale == division.unwrap_or(Morale::Regular) {
        return None;
    }
    let who = if has_guns { "artillery" } else { "an observer or air controller" };
    Some(match division.map(Morale::name) {
        Some(grade) => format!("{who} matches an all-{grade} division. If yours is mixed, mark the list so."),
        None if troops.is(Role::Artillery) => {
            format!("{who} is Regular unless the whole division is Green or Veteran.")
        }
        None => format!("{who} is Regular in a mixed division. Give it a formation of its own."),
    })
}
