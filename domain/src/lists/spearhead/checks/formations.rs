//! Rules about one formation.

use crate::lists::finding::Findings;
use crate::lists::spearhead::roster::{Roster, Troops};
use crate::lists::spearhead::setting::Setting;
use crate::lists::spearhead::{Category, Morale, Quality, Role, Source};
use crate::lists::{Code, Level};
use crate::words::counted;

pub(super) fn check(setting: &Setting<'_>, rosters: &[Roster<'_>], findings: &mut Findings<'_>) {
    for (index, roster) in rosters.iter().enumerate() {
        let division = division_morale(rosters, index, roster);
        for troops in &roster.troops {
            strength(troops, findings);
            morale(setting, troops, division, findings);
            off_table(setting, troops, findings);
            corps_observer(setting, troops, findings);
            specialists(setting, troops, findings);
        }
    }
}

/// Green or Veteran, if every HQ and battalion in the base lists of the roster's division is.
fn division_morale(rosters: &[Roster<'_>], index: usize, roster: &Roster<'_>) -> Option<Morale> {
    let related = |base: &&Roster<'_>| match roster.list.kind.is_base() {
        true => base.list.kind.is_base() && base.list.shares_division(roster.list),
        false => base.options.contains(&index),
    };
    let bases: Vec<&Roster<'_>> = rosters.iter().filter(related).collect();
    if roster.list.mixed_morale || bases.iter().any(|base| base.list.mixed_morale) {
        return None;
    }
    let troops = bases.iter().flat_map(|base| &base.troops).filter(|troops| !troops.is_from(Source::Corps));
    let fighting = troops.filter(|troops| troops.is(Role::Battalion) || troops.is(Role::BrigadeHq));
    let mut grades = fighting
        .filter(|troops| troops.count(Category::is_helicopter) == 0)
        .map(|troops| troops.formation.morale);
    let first = grades.next().filter(|grade| matches!(grade, Morale::Green | Morale::Veteran))?;
    grades.all(|grade| grade == first).then_some(first)
}

fn strength(troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let Some(full) = troops.formation.full_strength.filter(|_| troops.is(Role::Battalion)) else { return };
    let (kept, needed) = (troops.fighting_stands(), full - full / 3);
    if kept < needed {
        let text =
            format!("It has {kept} of its {}, and must keep {needed}.", counted(full, "fighting stand"));
        findings.error(Code::UnderStrength, &troops.place, text);
    }
}

fn morale(setting: &Setting<'_>, troops: &Troops<'_>, division: Option<Morale>, findings: &mut Findings<'_>) {
    let morale = troops.formation.morale;
    if morale == Morale::Random && !setting.has_random_morale() {
        // Which Spearhead nations have it is inferred.
        let level = if setting.is_modern() { Level::Error } else { Level::Warning };
        let text = "Random morale is only for Spearhead nations whose Regulars are multiplied by 0.9.";
        findings.add(level, Code::RandomMorale, &troops.place, text.into());
    }

    let is_artillery = troops.is(Role::Artillery) || troops.is(Role::Support) && troops.artillery() > 0;
    let directs_fire =
        troops.count(|category| category.is_observer() || category == Category::AirController) > 0;
    let rule = if troops.count(Category::is_helicopter) > 0 {
        (morale != Morale::Regular).then(|| "helicopters are always Regular.".to_owned())
    } else if !(is_artillery || directs_fire) || morale == division.unwrap_or(Morale::Regular) {
        None
    } else {
        let who = if is_artillery { "artillery" } else { "an observer or air controller" };
        Some(match division.map(Morale::name) {
            Some(grade) => {
                format!("{who} matches an all-{grade} division. If yours is mixed, mark the list so.")
            }
            None if is_artillery => {
                format!("{who} is Regular unless the whole division is Green or Veteran.")
            }
            None => format!("{who} is Regular in a mixed division. Give it a formation of its own."),
        })
    };
    if let Some(rule) = rule {
        findings.error(Code::SupportMorale, &troops.place, format!("It is {}, but {rule}", morale.name()));
    }
}

fn off_table(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    if troops.formation.off_table && !troops.may_be_off_table(setting) {
        let allowed = match setting.is_modern() {
            true => "artillery, heavy mortars and divisional or higher SAMs",
            false => "artillery and heavy mortars",
        };
        let held = troops.names(|_| true);
        let text =
            format!("Only {allowed} are bought off table, and it has {held}. It is priced as on table.");
        findings.error(Code::OffTable, &troops.place, text);
    }
}

fn corps_observer(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let observers = troops.count_of(Category::Observer);
    if observers > 0 && troops.is_from(Source::Corps) {
        let text =
            format!("It has {}, but artillery from above division has none.", counted(observers, "observer"));
        match setting.is_modern() {
            true => findings.error(Code::CorpsObserver, &troops.place, text),
            false => findings.warning(Code::CorpsAssets, &troops.place, text),
        }
    }
}

fn specialists(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let year = setting.period.year;
    let bar = match setting.army.quality {
        Some(Quality::ThirdWorld) => Some("Third World forces have none"),
        Some(_) => None,
        None if (setting.is_british() || setting.nation == "american") && year >= 1944 => None,
        None => Some("only British and American forces of 1944–45 have them"),
    };
    let controllers = troops.count_of(Category::AirController);
    if let Some(bar) = bar.filter(|_| controllers > 0) {
        let text = format!("It has {}, but {bar}.", counted(controllers, "air controller"));
        findings.error(Code::AirController, &troops.place, text);
    }

    let missions = troops.count_of(Category::ElectronicWarfare);
    if missions > 0 && year < 1960 {
        let text = format!(
            "It has {}, but there are none in {year}.",
            counted(missions, "electronic warfare mission")
        );
        findings.error(Code::ElectronicWarfare, &troops.place, text);
    }
}
