//! The weapons that fire directly, with their rows and dice.

use super::assumptions;
use crate::lists::keyword::keywords;
use crate::odds::Assumption;

keywords! {
    #[derive(Default)]
    pub(super) enum Weapon {
        #[default]
        Nato120 = "nato-120", "NATO 120 mm";
        Nato105 = "nato-105", "NATO 105 mm";
        Nato90 = "nato-76-90", "NATO 76–90 mm";
        Soviet125 = "soviet-115-125", "Soviet 115–125 mm";
        Soviet100 = "soviet-100", "Soviet 100 mm or less";
        Bmp73 = "bmp-73", "The BMP-1’s 73 mm";
        Recoilless = "recoilless", "Recoilless rifle on a jeep";
        Autocannon = "autocannon", "Autocannon";
        AircraftCannon = "aircraft-cannon", "Cannon of a plane or helicopter";
        HeavyMachineGun = "heavy-machine-gun", "12.7–14.5 mm machine gun";
        GrenadeLauncher = "grenade-launcher", "Automatic grenade launcher";
        LightMachineGun = "light-machine-gun", "Light machine gun";
        Rifles = "rifles", "Rifles";
        Hellfire = "hellfire", "Hellfire";
        HeavyMissile = "heavy-missile", "Heavy guided missile";
        LightMissile = "light-missile", "Light guided missile";
        Law = "law", "LAW";
    }
}

/// Weapons that share their rows in both tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    TankGun,
    Autocannon,
    SmallArms,
    HeavyMissile,
    LightMissile,
    Law,
}

impl Weapon {
    pub(super) fn family(self) -> Family {
        match self {
            Self::Nato120 | Self::Nato105 | Self::Nato90 => Family::TankGun,
            Self::Soviet125 | Self::Soviet100 | Self::Bmp73 | Self::Recoilless => Family::TankGun,
            Self::Autocannon | Self::AircraftCannon => Family::Autocannon,
            Self::HeavyMachineGun | Self::GrenadeLauncher => Family::Autocannon,
            Self::LightMachineGun | Self::Rifles => Family::SmallArms,
            Self::Hellfire | Self::HeavyMissile => Family::HeavyMissile,
            Self::LightMissile => Family::LightMissile,
            Self::Law => Family::Law,
        }
    }

    /// For a weapon that the sheet gives no row.
    pub(super) fn row_assumption(self) -> Option<Assumption> {
        match self {
            Self::Bmp73 | Self::Recoilless => Some(assumptions::AS_TANK_GUN),
            Self::Hellfire => Some(assumptions::HELLFIRE),
            Self::AircraftCannon => Some(assumptions::AIRCRAFT_CANNON),
            _ => None,
        }
    }

    pub(super) fn is_missile(self) -> bool {
        matches!(self.family(), Family::HeavyMissile | Family::LightMissile)
    }

    /// Whether its die to hit depends on its fire control.
    pub(super) fn is_in_turret(self) -> bool {
        self.family() == Family::TankGun && self != Self::Recoilless
    }

    /// Infantry either move or fire.
    pub(super) fn can_fire_on_the_move(self) -> bool {
        !matches!(self, Self::Rifles | Self::Law)
    }

    /// For one that is not in a turret.
    pub(super) fn die_to_hit(self) -> u32 {
        match self {
            Self::LightMachineGun | Self::GrenadeLauncher => 12,
            Self::HeavyMachineGun => 8,
            _ => 10,
        }
    }

    pub(super) fn die_to_knock_out(self) -> u32 {
        match self {
            Self::Nato120 | Self::Hellfire | Self::AircraftCannon => 12,
            Self::Nato90 | Self::Soviet100 | Self::HeavyMachineGun | Self::Recoilless => 8,
            Self::Bmp73 => 6,
            _ => 10,
        }
    }
}
