//! The kinds of purchase that the prices and checks tell apart.

use crate::lists::keyword::keywords;

keywords! {
    pub enum Category {
        Tank = "tank", "Tank";
        AssaultGun = "assault-gun", "Assault gun";
        TankDestroyer = "tank-destroyer", "Tank destroyer";
        Infantry = "infantry", "Infantry";
        CombatTeam = "combat-team", "Combat team";
        Engineer = "engineer", "Engineer";
        Cavalry = "cavalry", "Cavalry";
        Recon = "recon", "Reconnaissance";
        AntiTank = "anti-tank", "Anti-tank";
        SupportVehicle = "support-vehicle", "Support vehicle";
        Mortar = "mortar", "Mortar";
        HeavyMortar = "heavy-mortar", "Heavy mortar";
        Artillery = "artillery", "Artillery";
        AntiAircraft = "anti-aircraft", "Anti-aircraft";
        Sam = "sam", "Anti-aircraft missile";
        Helicopter = "helicopter", "Helicopter";
        AttackHelicopter = "attack-helicopter", "Attack helicopter";
        Aircraft = "aircraft", "Fixed-wing aircraft";
        Transport = "transport", "Transport";
        Observer = "observer", "Observer";
        CounterBatteryObserver = "counter-battery-observer", "Counter-battery observer";
        AirController = "air-controller", "Air controller";
        Ammunition = "ammunition", "Ammunition";
        Upgrade = "upgrade", "Upgrade" | "command";
        ElectronicWarfare = "electronic-warfare", "Electronic warfare";
        LightEntrenchment = "light-entrenchment", "Light entrenchment";
        HeavyEntrenchment = "heavy-entrenchment", "Heavy entrenchment";
        Camouflage = "camouflage", "Camouflage" | "field-defence";
        Minefield = "minefield", "Minefield";
        Other = "other", "Other";
    }
}

/// What marks the name of a mortar of more than 100 mm.
const HEAVY_MORTARS: [&str; 6] = ["106", "107", "120", "160", "4.2", "2B11"];

impl Category {
    /// Narrows one of the catalogue's broad categories by the unit's name and `;`-separated tags.
    pub(super) fn narrowed(self, name: &str, tags: &str) -> Self {
        let tagged = |wanted: &str| tags.split(';').any(|tag| tag.trim().eq_ignore_ascii_case(wanted));
        match self {
            Self::Infantry | Self::SupportVehicle if tagged("mortar") => {
                let heavy = HEAVY_MORTARS.iter().any(|mark| name.contains(mark));
                if heavy { Self::HeavyMortar } else { Self::Mortar }
            }
            _ if tagged("infantry-bought-separately") && !tagged("hq-only") => Self::Transport,
            Self::AntiAircraft if tagged("sam") => Self::Sam,
            Self::Helicopter if tagged("attack-helicopter") => Self::AttackHelicopter,
            Self::Observer if name.starts_with("Counter-battery") => Self::CounterBatteryObserver,
            Self::Observer if name.starts_with("Air controller") => Self::AirController,
            Self::Camouflage if name.starts_with("Light entrenchment") => Self::LightEntrenchment,
            Self::Camouflage if name.starts_with("Heavy entrenchment") => Self::HeavyEntrenchment,
            broad => broad,
        }
    }

    /// Whether a formation's quality multiplier applies to it.
    pub(super) fn is_multiplied(self) -> bool {
        self != Self::Aircraft && !self.is_works()
    }

    fn is_works(self) -> bool {
        matches!(self, Self::LightEntrenchment | Self::HeavyEntrenchment | Self::Camouflage | Self::Minefield)
    }

    /// Whether it is a model that can be lost.
    pub(super) fn is_model(self) -> bool {
        !self.is_works() && !matches!(self, Self::Ammunition | Self::Upgrade | Self::ElectronicWarfare)
    }

    /// Whether it counts towards a battalion's size.
    pub(super) fn is_stand(self) -> bool {
        self.is_model() && !matches!(self, Self::Transport | Self::Aircraft)
    }

    pub(super) fn is_infantry(self) -> bool {
        matches!(self, Self::Infantry | Self::CombatTeam | Self::Engineer | Self::Cavalry)
    }

    pub(super) fn is_armour(self) -> bool {
        matches!(self, Self::Tank | Self::AssaultGun | Self::TankDestroyer)
    }

    /// Whether it is a gun, rocket launcher or mortar.
    pub(super) fn fires_indirectly(self) -> bool {
        matches!(self, Self::Artillery | Self::Mortar | Self::HeavyMortar)
    }

    /// Whether it is an observer or an air controller.
    pub(super) fn directs_fire(self) -> bool {
        matches!(self, Self::Observer | Self::CounterBatteryObserver | Self::AirController)
    }

    pub(super) fn is_helicopter(self) -> bool {
        matches!(self, Self::Helicopter | Self::AttackHelicopter)
    }

    pub(super) fn is_anti_aircraft(self) -> bool {
        matches!(self, Self::AntiAircraft | Self::Sam)
    }
}
