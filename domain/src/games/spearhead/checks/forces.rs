//! Limits on a whole force, which is a base list with the one option that adds the most.

use super::corps;
use super::force::{Force, Forces};
use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Troops};
use crate::games::spearhead::setting::{AircraftLimit, Setting};
use crate::games::spearhead::{Category, Role, Source, allowances};
use crate::lists::Level;
use crate::words::counted;

pub(super) fn check(setting: &Setting<'_>, costed_lists: &[CostedList<'_>], findings: &mut Findings<'_>) {
    for base in costed_lists.iter().filter(|costed| costed.list.kind.is_base()) {
        let forces = Forces::new(base, costed_lists);
        brigade(setting, base, &forces, findings);
        aircraft(setting, &forces, findings);
        corps::limits(setting, &forces, findings);
        corps::observers(setting, &forces, findings);
        if setting.is_modern() {
            corps::gunships_or_flak(&forces, findings);
        } else {
            corps::tanks(base, costed_lists, &forces, findings);
        }
        if !setting.is_modern() && setting.is_british() {
            british_observers(&forces, findings);
        }
    }
}

/// 1 for a formation that has stands and meets the condition. Transport alone makes no battalion.
fn one_if(troops: &Troops<'_>, condition: bool) -> u32 {
    u32::from(condition && troops.count(Category::is_stand) > 0)
}

fn brigade(setting: &Setting<'_>, base: &CostedList<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let outside = |troops: &Troops<'_>| {
        one_if(troops, troops.is(Role::Battalion) && troops.is_from(Source::OtherBrigade))
    };
    let core = |troops: &Troops<'_>| {
        one_if(
            troops,
            (troops.is(Role::Battalion) || troops.is(Role::Artillery)) && troops.is_from(Source::Brigade),
        )
    };
    let borrowing = |force: &Force<'_>| format!("{} from another brigade", force.has(outside, "battalion"));

    if let Some(full) = base.list.brigade_battalions {
        let needed = (2 * full).div_ceil(3);
        let shortfall =
            |force: &Force<'_>| force.total(outside).min(1) * needed.saturating_sub(force.total(core));
        if let Some(force) = forces.worst(shortfall) {
            let (has, kept) = (borrowing(force), force.total(core));
            let text = format!("{has}, so it needs {needed} of the core brigade's {full}. It has {kept}.");
            findings.error(Check::ThinBrigade, &base.place, text);
        }
    } else if let Some(force) = forces.over(0, outside) {
        let has = borrowing(force);
        let text =
            format!("{has}, so it needs two thirds of the core brigade's. State how many that brigade has.");
        findings.warning(Check::ThinBrigade, &base.place, text);
    }

    let limit = setting.limits().get(allowances::OUTSIDE_BATTALIONS).unwrap_or(2);
    let hqs = |troops: &Troops<'_>| u32::from(troops.is_brigade_hq());
    let unled =
        |force: &Force<'_>| if force.total(hqs) < 2 { force.total(outside).saturating_sub(limit) } else { 0 };
    if let Some(force) = forces.worst(unled) {
        let text = format!("{}. More than {limit} need a second brigade HQ.", borrowing(force));
        findings.warning(Check::ExtraBrigadeHq, &base.place, text);
    }
}

fn aircraft(setting: &Setting<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let (limit, level, why) = match setting.aircraft_limit() {
        AircraftLimit::Unlisted => (0, Level::Warning, "the book lists none".to_owned()),
        AircraftLimit::AtMost(limit, Level::Warning) => {
            (limit, Level::Warning, format!("the limit seems to be {limit}"))
        }
        AircraftLimit::AtMost(limit, level) => (limit, level, format!("the limit is {limit}")),
    };
    let aircraft = |troops: &Troops<'_>| troops.count_of(Category::Aircraft);
    if let Some(force) = forces.over(limit, aircraft) {
        let (nation, period) = (setting.nation_name(), setting.rules.pack.period_name(setting.period));
        let text = format!("{}, and {why} for {nation} forces in {period}.", force.has(aircraft, "aircraft"));
        findings.add(level, Check::TooManyAircraft, &force.base.place, text);
    }
}

fn british_observers(forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let guns = |troops: &Troops<'_>| {
        if troops.is_from(Source::Division) && !troops.formation.pre_planned { troops.artillery() } else { 0 }
    };
    let observers = |troops: &Troops<'_>| troops.count_of(Category::Observer);
    let needed = |force: &Force<'_>| force.total(guns).div_ceil(2);
    if let Some(force) = forces.worst(|force| needed(force).saturating_sub(force.total(observers))) {
        let text = format!(
            "{} and {}. It needs {}, unless the guns are kept for counter-battery or pre-planned fire.",
            force.has(guns, "divisional artillery stand"),
            counted(force.total(observers), "observer"),
            needed(force),
        );
        findings.warning(Check::BritishObservers, &force.base.place, text);
    }
}
