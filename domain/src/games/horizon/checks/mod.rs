//! The rules of sections 3, 5, 7, 8 and 11 that need no judgement.

mod bases;
mod organisation;

use std::ops::RangeInclusive;

use super::code::{Check, Findings};
use super::{Environment, Force, Role, allowances};
use crate::lists::finding::Place;
use crate::lists::{Finding, Keyword, Limits, ListError, PricedList, Rules};

fn battalions(limits: &Limits) -> RangeInclusive<u32> {
    limits.get(allowances::FEWEST_BATTALIONS).unwrap_or(3)
        ..=limits.get(allowances::MOST_BATTALIONS).unwrap_or(6)
}

fn bases(limits: &Limits) -> RangeInclusive<u32> {
    limits.get(allowances::FEWEST_BASES).unwrap_or(3)..=limits.get(allowances::MOST_BASES).unwrap_or(5)
}

/// Refuses limits that no force could meet.
pub(super) fn check_limits(limits: &Limits) -> Result<(), ListError> {
    for (what, range) in [("battalions", battalions(limits)), ("bases", bases(limits))] {
        if range.is_empty() {
            let (fewest, most) = range.into_inner();
            let text = format!("The fewest {what}, {fewest}, is above the most, {most}. Change one of them.");
            return Err(ListError::Invalid(text));
        }
    }
    Ok(())
}

/// In the book's order. Any that a pack has added bars no chassis.
fn environments(rules: &Rules) -> Vec<Environment> {
    let mut used: Vec<Environment> = Vec::new();
    for environment in Environment::ALL {
        if rules.environments.iter().any(|id| Environment::from_words(id) == Some(*environment)) {
            used.push(*environment);
        }
    }
    used
}

pub(super) fn run(rules: &Rules, force: &Force, priced: &PricedList, centaur: bool) -> Vec<Finding> {
    let mut findings = Findings::new(&rules.overrides.skipped_checks, |code| match code {
        Check::Environment => Some("8"),
        Check::HandPriced | Check::BaseSize | Check::Mount => Some("10"),
        _ => None,
    });
    let (limits, whole) = (&rules.overrides.limits, Place::only_list());
    priced.check_budget(Check::OverBudget, &Place::list(0, "The force"), &mut findings);
    let environments: Vec<Environment> = environments(rules);
    if !centaur {
        organisation::brigade(limits, force, &whole, &mut findings);
    }
    for (index, (formation, priced)) in force.formations.iter().zip(&priced.formations).enumerate() {
        let place = whole.formation(index, &priced.title);
        organisation::command(formation, centaur, &place, &mut findings);
        organisation::mission(limits, formation, &place, &mut findings);
        if !centaur && formation.role.is_battalion() {
            match formation.role {
                Role::SkyCavalry => organisation::sky_cavalry(formation, &place, &mut findings),
                _ => organisation::battalion(limits, formation, &place, &mut findings),
            }
            organisation::attachments(formation, &place, &mut findings);
        }
        bases::check(&environments, formation, centaur, &place, &mut findings);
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
