//! What a force may take from corps or army (§7.2.3).

use super::force::{Force, Forces};
use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Troops};
use crate::games::spearhead::setting::Setting;
use crate::games::spearhead::{Category, Role, Source, allowances};
use crate::lists::finding::Place;
use crate::words::counted;

/// A kind of troops that corps or army lends.
#[derive(Clone, Copy)]
enum Asset {
    Artillery,
    Aircraft,
    AttackHelicopters,
    AntiAircraft,
    TankBattalions,
}

impl Asset {
    fn noun(self) -> &'static str {
        match self {
            Self::Artillery => "artillery stand",
            Self::Aircraft => "aircraft",
            Self::AttackHelicopters => "attack helicopter",
            Self::AntiAircraft => "anti-aircraft stand",
            Self::TankBattalions => "tank battalion",
        }
    }

    fn limit(self, setting: &Setting<'_>) -> u32 {
        let set = setting.limits();
        match self {
            Self::Artillery => set.get(allowances::CORPS_ARTILLERY).unwrap_or(6),
            Self::Aircraft => set.get(allowances::CORPS_AIRCRAFT).unwrap_or(3),
            Self::AttackHelicopters => set.get(allowances::CORPS_ATTACK_HELICOPTERS).unwrap_or(2),
            Self::AntiAircraft => set.get(allowances::CORPS_ANTI_AIRCRAFT).unwrap_or(3),
            Self::TankBattalions => set.get(allowances::CORPS_TANK_BATTALIONS).unwrap_or(1),
        }
    }

    /// How many of it a formation brings from corps or army.
    fn lent(self, troops: &Troops<'_>) -> u32 {
        match self {
            _ if !troops.is_from(Source::Corps) => 0,
            Self::Artillery if is_tank_battalion(troops) => troops.artillery(),
            Self::Artillery => indirect_fire(troops),
            Self::Aircraft => troops.count_of(Category::Aircraft),
            Self::AttackHelicopters => troops.count_of(Category::AttackHelicopter),
            Self::AntiAircraft => troops.count(Category::is_anti_aircraft),
            Self::TankBattalions => u32::from(troops.count_of(Category::Tank) > 0),
        }
    }

    fn total(self, force: &Force<'_>) -> u32 {
        force.total(|troops: &Troops<'_>| self.lent(troops))
    }

    /// `rule` ends the sentence that says how many the force has.
    fn warn(self, force: &Force<'_>, topic: &str, rule: &str, findings: &mut Findings<'_>) {
        let has = force.has(|troops: &Troops<'_>| self.lent(troops), self.noun());
        let text = format!("{has} from corps or army, {rule}.");
        findings.warning(Check::CorpsAssets, &force.base.place.about(topic), text);
    }
}

fn is_tank_battalion(troops: &Troops<'_>) -> bool {
    2 * troops.count_of(Category::Tank) > troops.count(Category::is_stand)
}

/// Its guns, rocket launchers and mortars.
fn indirect_fire(troops: &Troops<'_>) -> u32 {
    if troops.is(Role::Artillery) { troops.artillery() } else { troops.count(Category::fires_indirectly) }
}

pub(super) fn limits(setting: &Setting<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let assets: &[Asset] = match setting.is_modern() {
        true => &[Asset::Artillery, Asset::Aircraft, Asset::AttackHelicopters, Asset::AntiAircraft],
        false => &[Asset::Artillery, Asset::Aircraft, Asset::TankBattalions],
    };
    for asset in assets {
        let limit = asset.limit(setting);
        if let Some(force) = forces.worst(|force| asset.total(force).saturating_sub(limit)) {
            asset.warn(force, asset.noun(), &format!("and the limit is {limit}"), findings);
        }
    }
}

pub(super) fn gunships_or_flak(forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let (gunships, flak) = (Asset::AttackHelicopters, Asset::AntiAircraft);
    if let Some(force) = forces.worst(|force| gunships.total(force).min(flak.total(force))) {
        gunships.warn(force, "both", "and anti-aircraft stands too. Take one or the other", findings);
    }
}

/// The division has armour if the force has any, or if another of its base lists has tanks.
pub(super) fn tanks(
    base: &CostedList<'_>,
    costed_lists: &[CostedList<'_>],
    forces: &Forces<'_>,
    findings: &mut Findings<'_>,
) {
    let has_tanks = costed_lists
        .iter()
        .filter(|other| other.list.kind.is_base() && other.list.shares_division(base.list))
        .flat_map(|other| &other.troops)
        .any(|troops| !troops.is_from(Source::Corps) && troops.count_of(Category::Tank) > 0);
    let has_armour = |force: &Force<'_>| has_tanks || force.total(own_armour) > 0;
    let lent = Asset::TankBattalions;
    if let Some(force) = forces.worst(|force| u32::from(lent.total(force) > 0 && has_armour(force))) {
        lent.warn(force, "armour", "which is only for a division with no armour of its own", findings);
    }
}

fn own_armour(troops: &Troops<'_>) -> u32 {
    if troops.is_from(Source::Corps) { 0 } else { troops.count(Category::is_armour) }
}

/// An observer in another formation serves the corps's guns, if the force has no others.
pub(super) fn observers(setting: &Setting<'_>, forces: &Forces<'_>, findings: &mut Findings<'_>) {
    let only_corps_guns = |force: &Force<'_>| {
        let lent = Asset::Artillery.total(force);
        lent > 0 && lent == force.total(indirect_fire)
    };
    let serving = |force: &Force<'_>| if only_corps_guns(force) { force.total(own_observers) } else { 0 };
    if let Some(force) = forces.worst(serving) {
        let has = force.has(own_observers, "observer");
        let text = format!("{has}, but all its artillery is from above division, and that has no observer.");
        report_observer(setting, &force.base.place.about("observer"), text, findings);
    }
}

fn own_observers(troops: &Troops<'_>) -> u32 {
    if troops.is_from(Source::Corps) { 0 } else { troops.count_of(Category::Observer) }
}

fn report_observer(setting: &Setting<'_>, place: &Place, text: String, findings: &mut Findings<'_>) {
    match setting.is_modern() {
        true => findings.error(Check::CorpsObserver, place, text),
        false => findings.warning(Check::CorpsAssets, place, text),
    }
}

/// Checks that a formation from corps or army holds only what they lend.
pub(super) fn formation(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    if !troops.is_from(Source::Corps) {
        return;
    }
    let observers = troops.count_of(Category::Observer);
    if observers > 0 {
        let text =
            format!("It has {}, but artillery from above division has none.", counted(observers, "observer"));
        report_observer(setting, &troops.place, text, findings);
    }
    let strangers = troops.names(|category| !is_lent(setting, troops, category));
    if !strangers.is_empty() {
        let lent = match setting.is_modern() {
            true => "artillery, aircraft, attack helicopters and anti-aircraft stands",
            false => "artillery, aircraft and a tank battalion",
        };
        let text = format!("It has {strangers}, but corps and army lend only {lent}.");
        findings.warning(Check::CorpsAssets, &troops.place.about("kind"), text);
    }
}

fn is_lent(setting: &Setting<'_>, troops: &Troops<'_>, category: Category) -> bool {
    if !category.is_stand() || category.fires_indirectly() || category.directs_fire() {
        return true;
    }
    match category {
        Category::Other => troops.is(Role::Artillery),
        _ if setting.is_modern() => category == Category::AttackHelicopter || category.is_anti_aircraft(),
        Category::Tank => true,
        // A tank battalion brings the platoons of its own HQ company.
        Category::Recon | Category::AntiAircraft | Category::AssaultGun | Category::SupportVehicle => {
            is_tank_battalion(troops)
        }
        _ => false,
    }
}
