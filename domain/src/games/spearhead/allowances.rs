//! The budgets and limits that an organiser may set for Spearhead.

use crate::lists::Allowance;

pub(super) const DEFEND: Allowance = Allowance::new("defend", "defend", "Defend");
pub(super) const ATTACK: Allowance = Allowance::new("attack", "attack", "Attack");
pub(super) const ENCOUNTER: Allowance =
    Allowance::new("encounter", "encounter", "Encounter").described("Follows `attack` unless it is set.");
pub(super) const OPTION_A: Allowance = Allowance::new("option_a", "option-a", "Option A");
pub(super) const OPTION_B: Allowance = Allowance::new("option_b", "option-b", "Option B");

pub(super) const BUDGETS: &[&[Allowance]] = &[&[DEFEND, ATTACK, ENCOUNTER, OPTION_A, OPTION_B]];

pub(super) const AIRCRAFT: Allowance =
    Allowance::new("aircraft", "aircraft", "Aircraft").described("Fixed-wing aircraft in a Spearhead force.");
pub(super) const LIGHT_ENTRENCHMENTS: Allowance =
    Allowance::new("light_entrenchments", "entrenchments", "Light entrenchments")
        .described("Light entrenchments in a Defend list.");
pub(super) const OUTSIDE_BATTALIONS: Allowance =
    Allowance::new("outside_battalions", "outside", "Battalions of other brigades, without a second HQ")
        .described("Battalions from other brigades that need no second brigade HQ.");
pub(super) const CORPS_ARTILLERY: Allowance =
    Allowance::new("corps_artillery", "corps-artillery", "Corps artillery");
pub(super) const CORPS_AIRCRAFT: Allowance =
    Allowance::new("corps_aircraft", "corps-aircraft", "Corps aircraft");
pub(super) const CORPS_TANK_BATTALIONS: Allowance =
    Allowance::new("corps_tank_battalions", "corps-tanks", "Corps tank battalions");
pub(super) const CORPS_ATTACK_HELICOPTERS: Allowance =
    Allowance::new("corps_attack_helicopters", "corps-helicopters", "Corps helicopters");
pub(super) const CORPS_ANTI_AIRCRAFT: Allowance =
    Allowance::new("corps_anti_aircraft", "corps-anti-aircraft", "Corps anti-aircraft");

pub(super) const LIMITS: &[&[Allowance]] = &[
    &[AIRCRAFT, LIGHT_ENTRENCHMENTS],
    &[OUTSIDE_BATTALIONS],
    &[CORPS_ARTILLERY, CORPS_AIRCRAFT],
    &[CORPS_TANK_BATTALIONS],
];

pub(super) const MODERN_LIMITS: &[&[Allowance]] = &[
    &[AIRCRAFT, LIGHT_ENTRENCHMENTS],
    &[OUTSIDE_BATTALIONS],
    &[CORPS_ARTILLERY, CORPS_AIRCRAFT],
    &[CORPS_ATTACK_HELICOPTERS, CORPS_ANTI_AIRCRAFT],
];
