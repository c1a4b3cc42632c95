//! What each chassis comes with (section 10), and where it can operate (section 8).

use super::{Base, Class, Mount, Weapon, WeaponKind};
use crate::lists::keyword::keywords;

keywords! {
    pub enum Chassis {
        Infantry = "infantry", "Infantry";
        InfantrySupport = "infantry-support", "Infantry support";
        Scout = "scout", "Scout";
        LightTank = "light-tank", "Light tank";
        CommandVehicle = "command-vehicle", "Command vehicle";
        ArtilleryVehicle = "artillery-vehicle", "Artillery support vehicle";
        ScoutMechanisedInfantry = "scout-mechanised-infantry", "Scout mechanised infantry" | "scout mechanized infantry";
        MechanisedInfantry = "mechanised-infantry", "Light mechanised infantry" | "mechanized infantry";
        MediumMechanisedInfantry = "medium-mechanised-infantry", "Medium mechanised infantry" | "medium mechanized infantry";
        MediumTank = "medium-tank", "Medium tank";
        HeavyTank = "heavy-tank", "Heavy tank";
        LightWalker = "light-walker", "Light walker";
        SkimFighter = "skim-fighter", "Skim fighter";
        Lifter = "lifter", "Lifter";
        Gunship = "gunship", "Gunship";
        Fighter = "fighter", "Fighter";
        FighterBomber = "fighter-bomber", "Fighter bomber";
    }
}

keywords! {
    #[derive(Default)]
    pub(super) enum Environment {
        #[default]
        Terran = "terran", "Terran";
        HighGravityAir = "high-g", "high G, with air";
        HighGravityAirless = "high-g-airless", "high G, airless";
        MidGravityAirless = "mid-g-airless", "mid G, airless";
        LowGravityAirless = "low-g-airless", "low G, airless";
    }
}

impl Environment {
    pub(super) fn has_water(self) -> bool {
        matches!(self, Self::Terran | Self::HighGravityAir)
    }
}

#[derive(Default)]
pub(super) struct Profile {
    pub movement: u32,
    pub defence: u32,
    /// The dice that it has unless the player says otherwise.
    pub small_arms: u32,
    pub weapon: Option<Weapon>,
    pub dogfight: u32,
    pub hardpoints: u32,
    pub lift: u32,
    pub sky_combat: bool,
}

impl Chassis {
    pub fn is_aerospace(self) -> bool {
        matches!(self, Self::SkimFighter | Self::Lifter | Self::Gunship | Self::Fighter | Self::FighterBomber)
    }

    /// How many models fit on a base.
    pub(super) fn most_models(self) -> u32 {
        match self {
            Self::Infantry => 4,
            _ if self.is_aerospace() => 1,
            _ => 3,
        }
    }

    pub(super) fn is_on_foot(self) -> bool {
        matches!(self, Self::Infantry | Self::InfantrySupport)
    }

    /// On foot, or in its carriers.
    pub(super) fn has_infantry(self) -> bool {
        self.is_on_foot() || self.carried_strips() > 0
    }

    /// How many strips of infantry go with its carriers.
    fn carried_strips(self) -> u32 {
        match self {
            Self::ScoutMechanisedInfantry => 1,
            Self::MechanisedInfantry => 2,
            Self::MediumMechanisedInfantry => 3,
            _ => 0,
        }
    }

    /// Whether its figures, movement aside, are only assumed.
    pub(super) fn is_unlisted(self) -> bool {
        matches!(self, Self::Lifter | Self::Gunship)
    }

    pub(super) fn operates_in(self, environment: Environment) -> bool {
        use Environment::{HighGravityAir, HighGravityAirless, LowGravityAirless, Terran};
        match self {
            _ if self.has_infantry() => !matches!(environment, HighGravityAir | HighGravityAirless),
            Self::HeavyTank => environment != LowGravityAirless,
            Self::SkimFighter | Self::Lifter | Self::Gunship => {
                matches!(environment, Terran | HighGravityAir)
            }
            _ => true,
        }
    }
}

impl Base {
    pub(super) fn model_count(&self) -> u32 {
        self.models.unwrap_or(self.chassis.most_models())
    }

    /// Its chassis. Mechanised infantry that are given the defence of the scout or medium kind are that kind.
    pub(super) fn kind(&self) -> Chassis {
        match (self.chassis, self.defence) {
            (Chassis::MechanisedInfantry, Some(2)) => Chassis::ScoutMechanisedInfantry,
            (Chassis::MechanisedInfantry, Some(4)) => Chassis::MediumMechanisedInfantry,
            (chassis, _) => chassis,
        }
    }

    /// A die for each model and each carried strip. Walkers have none.
    pub(super) fn most_small_arms(&self) -> u32 {
        match self.kind() {
            Chassis::LightWalker => 0,
            kind => self.model_count() + kind.carried_strips(),
        }
    }

    /// The chassis's own figures, with this many models.
    pub(super) fn profile(&self) -> Profile {
        self.profile_as(self.chassis)
    }

    pub(super) fn profile_as(&self, chassis: Chassis) -> Profile {
        let models = self.model_count();
        let moving = |movement: u32, defence: u32, small_arms: u32| Profile {
            movement,
            defence,
            small_arms,
            ..Profile::default()
        };
        let armed = |count: u32, mount: Mount, class: Class, dogfight: u32, hardpoints: u32| {
            let weapon = Some(Weapon::new(count, mount, class, WeaponKind::Beam));
            Profile { weapon, dogfight, hardpoints, sky_combat: true, ..Profile::default() }
        };
        let strips = chassis.carried_strips();
        match chassis {
            Chassis::Infantry => moving(1, models, models),
            Chassis::InfantrySupport => moving(1, models, 0),
            Chassis::Scout => moving(5, 1, models),
            Chassis::LightTank | Chassis::CommandVehicle | Chassis::ArtilleryVehicle => moving(4, 1, models),
            Chassis::ScoutMechanisedInfantry => moving(5, 1 + strips, models + strips),
            Chassis::MechanisedInfantry => moving(4, 1 + strips, models + strips),
            Chassis::MediumMechanisedInfantry => moving(3, 1 + strips, models + strips),
            Chassis::MediumTank => moving(3, 2, models),
            Chassis::HeavyTank => moving(2, 3, models),
            Chassis::LightWalker => moving(3, 2, 0),
            Chassis::SkimFighter => Profile {
                movement: 8,
                defence: 1,
                sky_combat: false,
                ..armed(1, Mount::Twin, Class::Light, 5, 2)
            },
            Chassis::Lifter => Profile { lift: 1, ..moving(6, 1, 0) },
            Chassis::Gunship => moving(6, 1, 0),
            Chassis::Fighter => armed(3, Mount::Single, Class::Light, 4, 4),
            Chassis::FighterBomber => armed(1, Mount::Single, Class::Medium, 3, 6),
        }
    }
}
