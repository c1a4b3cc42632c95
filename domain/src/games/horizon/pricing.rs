//! The formula of section 10.

use super::{Base, Caste, Class, Countermeasure, Formation, Mount, Store, Weapon, WeaponKind};
use crate::lists::Points;

impl Caste {
    pub(super) fn command_rating(self) -> u32 {
        match self {
            Self::Harvesters => 3,
            Self::Warriors => 4,
            Self::Pilots => 5,
        }
    }
}

impl Formation {
    pub(super) fn rating(&self) -> u32 {
        self.command_rating.or(self.caste.map(Caste::command_rating)).unwrap_or(3)
    }

    pub(super) fn multiplier(&self) -> Points {
        Points::hundredths(25 * (self.rating().clamp(1, 5) + 1))
    }
}

impl Weapon {
    pub(super) fn dice(&self) -> u32 {
        let barrel = match self.class {
            Class::InfantrySupport | Class::Light => 1,
            Class::Medium => 2,
            Class::Heavy => 3,
            Class::Super => 4,
        };
        self.count * barrel * if self.mount == Mount::Single { 1 } else { 2 }
    }

    /// Of the whole line, if the book has a price.
    pub(super) fn book_cost(&self, aerospace: bool) -> Option<u32> {
        let die = match (self.class, aerospace) {
            (Class::Super, _) | (Class::InfantrySupport, true) => return None,
            (Class::Light, true) => 1,
            (Class::Medium, true) => 2,
            (Class::Heavy, true) | (Class::Light, false) => 3,
            (Class::Medium | Class::InfantrySupport, false) => 4,
            (Class::Heavy, false) => 5,
        };
        let plain = die * self.dice();
        Some(match self.kind {
            WeaponKind::Gun | WeaponKind::Beam => plain,
            WeaponKind::Launcher | WeaponKind::Artillery | WeaponKind::AntiAerospace => {
                (3 * plain).div_ceil(2)
            }
        })
    }
}

impl Countermeasure {
    fn cost(self) -> u32 {
        match self {
            Self::LightEcm | Self::LightFfg => 5,
            Self::MediumEcm | Self::MediumFfg => 20,
            Self::HeavyFfg => 50,
        }
    }
}

impl Store {
    fn cost(self) -> u32 {
        match self {
            Self::SurfaceMissile | Self::Laam => 5,
            Self::Maam => 10,
        }
    }
}

/// The figures that a base plays with.
pub(super) struct Figures {
    pub movement: u32,
    pub defence: u32,
    pub small_arms: u32,
}

impl Base {
    pub(super) fn figures(&self) -> Figures {
        let profile = self.profile();
        Figures {
            movement: self.movement.unwrap_or(profile.movement),
            defence: self.defence.unwrap_or(profile.defence),
            small_arms: self.small_arms.unwrap_or(profile.small_arms),
        }
    }

    /// Of one base.
    pub(super) fn cost(&self) -> u32 {
        let (profile, aerospace) = (self.profile(), self.chassis.is_aerospace());
        let Figures { movement, defence, small_arms } = self.figures();
        let hull = if aerospace {
            movement + 3 * defence + small_arms
        } else {
            2 * movement + 10 * defence + 2 * small_arms
        };
        let flight = 2 * profile.dogfight + 10 * profile.lift + 10 * u32::from(profile.sky_combat);
        let line =
            |weapon: &Weapon| weapon.book_cost(aerospace).unwrap_or(weapon.cost.unwrap_or(0) * weapon.count);
        let weapons: u32 = profile.weapon.iter().chain(&self.weapons).map(line).sum();
        let systems: u32 = self.countermeasures.iter().map(|fitted| fitted.kind.cost() * fitted.count).sum();
        let stores: u32 = self.stores.iter().map(|fitted| fitted.kind.cost() * fitted.count).sum();
        hull + flight + weapons + systems + stores
    }
}
