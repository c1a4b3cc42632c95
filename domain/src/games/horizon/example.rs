//! The book's own brigade.

use super::Class::{Heavy, Light, Medium};
use super::Mount::{Gatling, Single, Twin};
use super::WeaponKind::{AntiAerospace, Artillery, Beam, Gun, Launcher};
use super::{
    Base, Chassis, Class, Countermeasure, Fitted, Force, Formation, Mount, Role, Weapon, WeaponKind,
};

impl Force {
    /// The Unity 3rd Heavy Assault Brigade, of 1282 points, to start a force from.
    pub fn example() -> Self {
        let headquarters = Base {
            hq: true,
            weapons: vec![
                Weapon::new(1, Single, Light, Launcher),
                Weapon::new(1, Single, Light, Beam),
                Weapon::new(4, Gatling, Light, AntiAerospace),
            ],
            countermeasures: vec![Fitted { kind: Countermeasure::MediumEcm, count: 1 }],
            ..Base::new(Chassis::CommandVehicle, 1)
        };
        let guns = armed(Chassis::ArtilleryVehicle, 1, Single, Heavy, Artillery);
        let bases = vec![headquarters, Base::new(Chassis::SkimFighter, 3), guns];
        let jammers = Base {
            countermeasures: vec![Fitted { kind: Countermeasure::LightEcm, count: 3 }],
            ..Base::new(Chassis::MechanisedInfantry, 1)
        };
        let tanks =
            |name: &str, rating: u32, chassis: Chassis, guns: u32, (mount, class), launcher: Class| {
                let launchers = armed(chassis, 4 - guns, Single, launcher, Launcher);
                battalion(name, rating, armed(chassis, guns, mount, class, Gun), launchers)
            };
        let formations = vec![
            Formation {
                name: "Brigade HQ".into(),
                role: Role::BrigadeHq,
                command_rating: Some(4),
                caste: None,
                bases,
            },
            tanks("Medium tanks", 4, Chassis::MediumTank, 2, (Single, Medium), Medium),
            tanks("Heavy tanks", 2, Chassis::HeavyTank, 3, (Single, Heavy), Heavy),
            tanks("Light tanks", 2, Chassis::LightTank, 3, (Twin, Light), Medium),
            battalion(
                "Mechanised infantry",
                3,
                armed(Chassis::MechanisedInfantry, 3, Single, Light, Launcher),
                jammers,
            ),
        ];
        Self { nation: "human".into(), name: "Unity 3rd Heavy Assault Brigade".into(), formations }
    }
}

/// Bases of three models with one weapon each.
fn armed(chassis: Chassis, count: u32, mount: Mount, class: Class, kind: WeaponKind) -> Base {
    Base { weapons: vec![Weapon::new(3, mount, class, kind)], ..Base::new(chassis, count) }
}

/// One of the `main` bases is its HQ.
fn battalion(name: &str, rating: u32, main: Base, others: Base) -> Formation {
    let hq = Base { hq: true, count: 1, ..main.clone() };
    let bases = vec![hq, Base { count: main.count - 1, ..main }, others];
    Formation { name: name.into(), role: Role::Battalion, command_rating: Some(rating), caste: None, bases }
}
