//! The budgets and limits that an organiser may set for Command Horizon.

use crate::lists::Allowance;

pub(super) const FORCE: Allowance =
    Allowance::new("force", "force", "Points for a force").described("Command Horizon, whose book has none.");

pub(super) const BUDGETS: &[&[Allowance]] = &[&[FORCE]];

pub(super) const FEWEST_BATTALIONS: Allowance =
    Allowance::new("fewest_battalions", "fewest-battalions", "Fewest battalions")
        .described("In a Command Horizon brigade.");
pub(super) const MOST_BATTALIONS: Allowance =
    Allowance::new("most_battalions", "most-battalions", "Most battalions");
pub(super) const FEWEST_BASES: Allowance =
    Allowance::new("fewest_bases", "fewest-bases", "Fewest bases in one")
        .described("In a Command Horizon battalion.");
pub(super) const MOST_BASES: Allowance = Allowance::new("most_bases", "most-bases", "Most bases in one");
pub(super) const MISSION_MODELS: Allowance =
    Allowance::new("mission_models", "mission", "Most models in a mission")
        .described("In a Command Horizon aerospace mission.");

pub(super) const LIMITS: &[&[Allowance]] =
    &[&[FEWEST_BATTALIONS, MOST_BATTALIONS], &[FEWEST_BASES, MOST_BASES], &[MISSION_MODELS]];
