//! The rules of §2.3, §2.4, §7 and §10 that need no judgement.

mod corps;
mod force;
mod forces;
mod formations;
mod lists;
mod morale;
mod stands;

use super::code::{Check, Findings};
use super::costed::CostedList;
use super::setting::Setting;
use super::{Role, System};
use crate::lists::{Finding, PricedList};
use crate::rulesets::Intensity;
use crate::typed::distinct;
use crate::words::series;

pub(super) fn run(
    setting: &Setting<'_>,
    costed_lists: &[CostedList<'_>],
    priced: &[PricedList],
) -> Vec<Finding> {
    let section = match setting.system {
        System::Spearhead => spearhead_section,
        System::Modern => modern_section,
    };
    let mut findings = Findings::new(&setting.rules.overrides.skipped_checks, section);
    for (costed, priced) in costed_lists.iter().zip(priced) {
        priced.check_budget(Check::OverBudget, &costed.place, &mut findings);
    }
    lists::check(setting, costed_lists, &mut findings);
    forces::check(setting, costed_lists, &mut findings);
    formations::check(setting, costed_lists, &mut findings);
    morale::check(setting, costed_lists, &mut findings);
    stands::check(setting, costed_lists, &mut findings);
    findings.sorted()
}

fn spearhead_section(code: Check) -> Option<&'static str> {
    Some(match code {
        Check::OverBudget => "2.4",
        Check::MissingList | Check::DuplicateList | Check::StrayOption => "2.3",
        Check::FieldWorks => "2.3.3",
        Check::MixedDivisions | Check::NoDivision => "7.1",
        Check::UnderStrength | Check::WrongRole => "7.2.1",
        Check::NoBrigadeHq | Check::ThinBrigade | Check::ExtraBrigadeHq => "7.2.2",
        Check::CorpsAssets => "7.2.3",
        Check::SupportMorale => "7.3",
        Check::OptionDivision => "7.4",
        Check::OffTable => "8.2.1.1",
        Check::BritishObservers => "8.2.1.2",
        Check::AirController => "8.2.2",
        Check::TooManyAircraft => "8.2.9",
        Check::UnknownUnit | Check::DoubtfulPrice | Check::BorrowedTable | Check::RandomMorale => "10",
        Check::Tows => "10.1",
        Check::OtherNation => "10.2.2",
        Check::HqOnly => "10.3.4",
        _ => return None,
    })
}

fn modern_section(code: Check) -> Option<&'static str> {
    match code {
        Check::CorpsObserver => Some("9.2.1"),
        Check::AirController | Check::TooManyAircraft => Some("9.2.2"),
        Check::ElectronicWarfare => Some("9.2.7"),
        Check::OffTable => Some("9.2.8"),
        _ => spearhead_section(code),
    }
}

pub(super) fn to_judge(setting: &Setting<'_>, costed_lists: &[CostedList<'_>]) -> Vec<String> {
    let mut points: Vec<String> = vec![
        format!("The equipment suits {}.", setting.rules.pack.period_name(setting.period)),
        "Formations, their stated strengths and sources, and their morale grades match the TO&E.".into(),
        "Attachments are of their battalion's grade or better (§7.3).".into(),
    ];
    if let Some(quality) = setting.army.quality {
        points.extend([
            format!("{} is the right class for this {} army.", quality.name(), setting.nation_name()),
            "Options add troops and do not upgrade them, ammunition and aircraft loads aside (§7.4).".into(),
            "Transport for a helicopter or amphibious drop comes only from an option (§9.1).".into(),
            "There are no parachute or glider drops, ballistic missiles or weapons of mass destruction (§9.1).".into(),
        ]);
    } else {
        points.extend([
            "Options add troops and do not upgrade them (§7.4).".into(),
            "There are no parachute or glider drops (§8.1).".into(),
        ]);
    }
    let battalions =
        costed_lists.iter().flat_map(|costed| &costed.troops).filter(|troops| troops.is(Role::Battalion));
    let unstated = battalions.filter(|troops| troops.formation.full_strength.is_none());
    let unstated = series(distinct(unstated.map(|troops| troops.title.as_str())), "and");
    if !unstated.is_empty() {
        points.push(format!(
            "No full strength is stated for {unstated}: a battalion keeps two thirds of its fighting stands (§7.2.1)."
        ));
    }
    if setting.period.intensity == Some(Intensity::Low)
        && setting.rules.overrides.budgets == Default::default()
    {
        points
            .push("The budgets are the high intensity ones, as the event sets no lower ones (§2.4).".into());
    }
    points
}
