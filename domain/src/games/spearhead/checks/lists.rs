//! Which lists an army has, and what each base list must and must not hold.

use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Troops};
use crate::games::spearhead::setting::Setting;
use crate::games::spearhead::{Category, Kind, Role, Source, allowances, book};
use crate::lists::finding::Place;
use crate::words::{counted, quoted, series};

pub(super) fn check(setting: &Setting<'_>, costed_lists: &[CostedList<'_>], findings: &mut Findings<'_>) {
    army(setting, findings);
    for (index, costed) in costed_lists.iter().enumerate() {
        let (kind, place) = (costed.list.kind, &costed.place);
        if !kind.is_base() {
            option(index, costed, costed_lists, findings);
            continue;
        }
        if costed_lists.iter().take(index).any(|earlier| earlier.list.kind == kind) {
            let text = format!("An army has only one {}. Remove this one or change its kind.", kind.name());
            findings.error(Check::DuplicateList, place, text);
        }
        if costed.list.division.trim().is_empty() {
            findings.warning(Check::NoDivision, place, "Name the divisional TO&E that it comes from.".into());
        }
        if !costed.troops.iter().any(Troops::is_brigade_hq) {
            let text =
                "It has no brigade HQ stand, and needs one. Transport, guns and observers do not count.";
            findings.error(Check::NoBrigadeHq, place, text.into());
        }
        barred_works(costed, findings);
        if kind == Kind::Defend {
            light_entrenchments(setting, costed, findings);
        }
    }
}

/// `index` is the option's place among `costed_lists`.
fn option(
    index: usize,
    option: &CostedList<'_>,
    costed_lists: &[CostedList<'_>],
    findings: &mut Findings<'_>,
) {
    let bases: Vec<&CostedList<'_>> =
        costed_lists.iter().filter(|base| base.options.contains(&index)).collect();
    let Some(first) = bases.first() else {
        let text =
            "It goes with no base list. Give it a base list's division, or name the lists it goes with.";
        findings.warning(Check::StrayOption, &option.place, text.into());
        return;
    };
    if option.troops.iter().all(|troops| troops.is_from(Source::Corps)) {
        return;
    }
    let division = option.list.division.trim();
    if division.is_empty() {
        if bases.iter().any(|base| !base.list.shares_division(first.list)) {
            let text = "It names no division, and goes with lists of different ones. Name its own.";
            findings.warning(Check::NoDivision, &option.place, text.into());
        }
        return;
    }
    for base in bases {
        let other = base.list.division.trim();
        if !other.is_empty() && !base.list.shares_division(option.list) {
            let text = format!(
                "It comes from {}, but goes with the {}, from {}. An option is of its base list's division.",
                quoted(division),
                base.title,
                quoted(other)
            );
            findings.error(Check::OptionDivision, &option.place.about(&base.title), text);
        }
    }
}

fn army(setting: &Setting<'_>, findings: &mut Findings<'_>) {
    let whole = Place::default();
    for kind in [Kind::Defend, Kind::Attack] {
        if setting.army.base_list(kind).is_none() {
            findings.error(
                Check::MissingList,
                &whole.about(kind.id()),
                format!("The army has no {}.", kind.name()),
            );
        }
    }
    let divisions = setting.army.divisions();
    if setting.is_modern() && divisions.len() > 1 {
        let divisions = series(divisions.into_iter().map(quoted), "and");
        let text = format!("The base lists come from {divisions}, and must share one divisional TO&E.");
        findings.error(Check::MixedDivisions, &whole, text);
    }
    if let Some(lender) = setting.catalogue.borrowed_from()
        && book::has_table(setting.system, &setting.nation)
    {
        let (own, lender) = (setting.nation_name(), setting.rules.pack.nation_name(lender));
        let text = format!("The army borrows the {lender} prices, though the book has {own} ones.");
        findings.warning(Check::BorrowedTable, &whole, text);
    }
}

fn barred_works(costed: &CostedList<'_>, findings: &mut Findings<'_>) {
    let defending = costed.list.kind == Kind::Defend;
    let barred = |category: Category| match category {
        Category::HeavyEntrenchment | Category::Minefield => true,
        Category::LightEntrenchment => !defending,
        _ => false,
    };
    for troops in costed.troops.iter().filter(|troops| troops.count(barred) > 0) {
        let text =
            format!("{} cannot be in this base list. Buy such works in an option.", troops.names(barred));
        findings.error(Check::FieldWorks, &troops.place, text);
    }
}

/// Only a Defend list may have any.
fn light_entrenchments(setting: &Setting<'_>, costed: &CostedList<'_>, findings: &mut Findings<'_>) {
    let dug: u32 = costed.troops.iter().map(|troops| troops.count_of(Category::LightEntrenchment)).sum();
    let is_infantry = |troops: &&Troops<'_>| {
        let infantry = troops.count(|category| category.is_infantry() || category == Category::Other);
        troops.is(Role::Battalion) && infantry > troops.count(Category::is_armour)
    };
    let largest =
        costed.troops.iter().filter(is_infantry).max_by_key(|troops| troops.count(Category::is_stand));
    let (limit, why) = match (setting.limits().get(allowances::LIGHT_ENTRENCHMENTS), largest) {
        (Some(limit), _) => (limit, format!("this event allows {limit}")),
        _ if setting.is_high_intensity_cold_war_europe() => {
            (0, "none is allowed in high intensity Cold War Europe".to_owned())
        }
        (_, None) => (0, "no infantry battalion to use them".to_owned()),
        (_, Some(troops)) => {
            let stands = troops.count(Category::is_stand);
            (stands, format!("its largest infantry battalion, {}, can use only {stands}", troops.title))
        }
    };
    if dug > limit {
        let text =
            format!("It has {}, and {why}. Buy any more in an option.", counted(dug, "light entrenchment"));
        findings.error(Check::FieldWorks, &costed.place, text);
    }
}
