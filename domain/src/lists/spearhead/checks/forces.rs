//! Limits on a whole force, which is a base list with the one option that adds the most.

use crate::lists::finding::Findings;
use crate::lists::spearhead::roster::{Roster, Troops};
use crate::lists::spearhead::setting::{AircraftLimit, Setting};
use crate::lists::spearhead::{Category, Role, Source};
use crate::lists::{Code, Level};
use crate::words::{counted, series};

#[derive(Clone, Copy)]
struct Force<'a> {
    base: &'a Roster<'a>,
    option: Option<&'a Roster<'a>>,
}

/// How much of something one formation has.
trait Measure: Fn(&Troops<'_>) -> u32 + Copy {}

impl<F: Fn(&Troops<'_>) -> u32 + Copy> Measure for F {}

impl Force<'_> {
    fn troops(&self) -> impl Iterator<Item = &Troops<'_>> {
        self.base.troops.iter().chain(self.option.iter().flat_map(|option| &option.troops))
    }

    fn total(&self, measure: impl Measure) -> u32 {
        self.troops().map(measure).sum()
    }

    /// "With Option A, it has 2 aircraft (Stukas and Air)".
    fn has(&self, measure: impl Measure, noun: &str) -> String {
        let subject = self.option.map_or("It".to_owned(), |option| format!("With {}, it", option.title));
        let holders = self.troops().filter(|troops| measure(troops) > 0).map(|troops| &troops.title);
        format!("{subject} has {} ({})", counted(self.total(measure), noun), series(holders, "and"))
    }
}

/// A base list alone, then with each of its options.
struct Forces<'a>(Vec<Force<'a>>);

impl<'a> Forces<'a> {
    /// The first of the forces that are furthest over a limit, if any is.
    fn worst(&self, excess: impl Fn(&Force<'a>) -> u32) -> Option<&Force<'a>> {
        self.0.iter().rev().filter(|force| excess(force) > 0).max_by_key(|force| excess(force))
    }

    fn over(&self, limit: u32, measure: impl Measure) -> Option<&Force<'a>> {
        self.worst(|force| force.total(measure).saturating_sub(limit))
    }
}

pub(super) fn check(setting: &Setting<'_>, rosters: &[Roster<'_>], findings: &mut Findings<'_>) {
    for base in rosters.iter().filter(|roster| roster.list.kind.is_base()) {
        let options = base.options.iter().map(|index| rosters.get(*index));
        let forces = Forces([None].into_iter().chain(options).map(|option| Force { base, option }).collect());
        brigade(setting, base, &forces, findings);
        aircraft(setting, &forces, findings);
        corps_assets(setting, &forces, findings);
        if !setting.is_modern() && setting.is_british() {
            british_observers(&forces, findings);
        }
    }
}

/// 1 for a formation that has stands and meets the condition.
fn one_if(troops: &Troops<'_>, condition: bool) -> u32 {
    u32::from(condition && !troops.lines.is_empty())
}

fn brigade(setting: &Setting<'_>, base: &Roster<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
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
            findings.error(Code::ThinBrigade, &base.place, text);
        }
    } else if let Some(force) = forces.over(0, outside) {
        let has = borrowing(force);
        let text =
            format!("{has}, so it needs two thirds of the core brigade's. State how many that brigade has.");
        findings.warning(Code::ThinBrigade, &base.place, text);
    }

    let limit = setting.limits().outside_battalions.unwrap_or(2);
    let hqs = |troops: &Troops<'_>| one_if(troops, troops.is(Role::BrigadeHq));
    let unled =
        |force: &Force<'_>| if force.total(hqs) < 2 { force.total(outside).saturating_sub(limit) } else { 0 };
    if let Some(force) = forces.worst(unled) {
        let text = format!("{}. More than {limit} need a second brigade HQ.", borrowing(force));
        findings.warning(Code::ExtraBrigadeHq, &base.place, text);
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
        findings.add(level, Code::TooManyAircraft, &force.base.place, text);
    }
}

fn corps_assets(setting: &Setting<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
    type Count = fn(&Troops<'_>) -> u32;
    let from_corps = |count: Count| {
        move |troops: &Troops<'_>| if troops.is_from(Source::Corps) { count(troops) } else { 0 }
    };
    let gunships: Count = |troops| troops.count_of(Category::AttackHelicopter);
    let flak: Count = |troops| troops.count(Category::is_anti_aircraft);
    let tanks: Count = |troops| u32::from(troops.count_of(Category::Tank) > 0);

    let set = setting.limits();
    let mut limits: Vec<(&str, u32, Count)> = vec![
        ("artillery stand", set.corps_artillery.unwrap_or(6), |troops| troops.artillery()),
        ("aircraft", set.corps_aircraft.unwrap_or(3), |troops| troops.count_of(Category::Aircraft)),
    ];
    if setting.is_modern() {
        limits.push(("attack helicopter", set.corps_attack_helicopters.unwrap_or(2), gunships));
        limits.push(("anti-aircraft stand", set.corps_anti_aircraft.unwrap_or(3), flak));
    } else {
        limits.push(("tank battalion", set.corps_tank_battalions.unwrap_or(1), tanks));
    }
    let mut warn = |force: &Force<'_>, noun: &str, count: Count, topic: &str, rule: &str| {
        let text = format!("{} from corps or army, {rule}.", force.has(from_corps(count), noun));
        findings.warning(Code::CorpsAssets, &force.base.place.about(topic), text);
    };
    for (noun, limit, count) in limits {
        if let Some(force) = forces.over(limit, from_corps(count)) {
            warn(force, noun, count, noun, &format!("and the limit is {limit}"));
        }
    }

    if setting.is_modern() {
        if let Some(force) =
            forces.worst(|force| force.total(from_corps(gunships)).min(force.total(from_corps(flak))))
        {
            warn(
                force,
                "attack helicopter",
                gunships,
                "both",
                "and anti-aircraft stands too. Take one or the other",
            );
        }
    } else {
        let own = |troops: &Troops<'_>| {
            if troops.is_from(Source::Corps) { 0 } else { troops.count_of(Category::Tank) }
        };
        if let Some(force) = forces.worst(|force| force.total(from_corps(tanks)).min(force.total(own))) {
            warn(
                force,
                "tank battalion",
                tanks,
                "armour",
                "which is only for a division with no tanks of its own",
            );
        }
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
        findings.warning(Code::BritishObservers, &force.base.place, text);
    }
}
