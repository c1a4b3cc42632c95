//! The rules of sections 3, 5, 7, 8 and 11 that need no judgement.

mod bases;
mod organisation;

use std::ops::RangeInclusive;

use super::{Force, Role};
use crate::lists::finding::{Findings, Place};
use crate::lists::{Code, Finding, Limits, ListError, PricedList, Rules};

fn battalions(limits: &Limits) -> RangeInclusive<u32> {
    limits.fewest_battalions.unwrap_or(3)..=limits.most_battalions.unwrap_or(6)
}

fn bases(limits: &Limits) -> RangeInclusive<u32> {
    limits.fewest_bases.unwrap_or(3)..=limits.most_bases.unwrap_or(5)
}

/// Refuses limits that no force could meet.
pub(in crate::lists) fn check_limits(limits: &Limits) -> Result<(), ListError> {
    for (what, range) in [("battalions", battalions(limits)), ("bases", bases(limits))] {
        if range.is_empty() {
            let (fewest, most) = range.into_inner();
            let text = format!("The fewest {what}, {fewest}, is above the most, {most}. Change one of them.");
            return Err(ListError::Invalid(text));
        }
    }
    Ok(())
}

pub(super) fn run(rules: &Rules, force: &Force, priced: &PricedList, centaur: bool) -> Vec<Finding> {
    let mut findings = Findings::new(&rules.overrides.skipped_checks, |code| match code {
        Code::Environment => Some("8"),
        Code::HandPriced | Code::BaseSize | Code::Mount => Some("10"),
        _ => None,
    });
    let (limits, whole) = (&rules.overrides.limits, Place::only_list());
    priced.check_budget(&Place::list(0, "The force"), &mut findings);
    if !centaur {
        organisation::brigade(limits, force, &whole, &mut findings);
    }
    for (index, (formation, priced)) in force.formations.iter().zip(&priced.formations).enumerate() {
        let place = whole.formation(index, &priced.title);
        organisation::command(formation, centaur, &place, &mut findings);
        organisation::mission(limits, formation, &place, &mut findings);
        if !centaur && matches!(formation.role, Role::Battalion | Role::SkyCavalry) {
            match formation.role {
                Role::SkyCavalry => organisation::sky_cavalry(formation, &place, &mut findings),
                _ => organisation::battalion(limits, formation, &place, &mut findings),
            }
            organisation::attachments(formation, &place, &mut findings);
        }
        bases::check(&rules.environments, formation, centaur, &place, &mut findings);
    }
    findings.sorted()
}

pub(super) fn to_judge(force: &Force, priced: &PricedList) -> Vec<String> {
    let mut points: Vec<String> = vec!["Each weapon and mount is one that its chassis can carry.".into()];
    if force.formations.iter().any(|formation| formation.role == Role::SkyCavalry) {
        points.push("Each base of sky cavalry is one that a lifter can carry.".into());
    }
    if priced.budget.is_none() {
        points
            .push(format!("The event sets no budget, so nothing limits the force's {} points.", priced.cost));
    }
    points
}
