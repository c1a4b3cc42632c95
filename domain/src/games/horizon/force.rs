//! A force as its player describes it.

use serde::{Deserialize, Serialize};

use super::Chassis;
use crate::defaults::{is_default, one};
use crate::lists::keyword::keywords;
use crate::lists::{ListError, bounds};

const DEAREST_WEAPON: u32 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "HorizonForce"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Force {
    /// `human` or `centaur`.
    pub nation: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default)]
    pub formations: Vec<Formation>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "HorizonFormation"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Formation {
    #[serde(default)]
    pub name: String,
    pub role: Role,
    /// Its CH. By default its caste's, or 3.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command_rating: Option<u32>,
    /// Centaurs only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caste: Option<Caste>,
    #[serde(default)]
    pub bases: Vec<Base>,
}

/// Some identical bases, or aerospace models.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Base {
    pub chassis: Chassis,
    #[serde(default = "one")]
    pub count: u32,
    /// It is its formation's HQ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hq: bool,
    /// It is a support company attached to a battalion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attached: bool,
    /// Vehicles, strips or support weapons on the base. By default as many as fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub models: Option<u32>,
    /// Small arms dice. By default every ground model that can have them does, except infantry support.
    #[serde(default, skip_serializing_if = "is_default")]
    pub small_arms: Option<u32>,
    /// In base widths, where it is not the chassis's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub movement: Option<u32>,
    /// Defence dice, where they are not the chassis's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Option<u32>,
    /// Besides any that the chassis comes with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<Weapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub countermeasures: Vec<Fitted<Countermeasure>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stores: Vec<Fitted<Store>>,
}

/// One weapon line, priced and rounded as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "HorizonWeapon"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    pub class: Class,
    #[serde(default)]
    pub kind: WeaponKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Mount,
    /// How many of them the whole base has.
    #[serde(default = "one")]
    pub count: u32,
    /// The player's price for one, used if the book has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Fitted{T}"))]
#[serde(deny_unknown_fields)]
pub struct Fitted<T> {
    pub kind: T,
    /// How many of them the whole base has.
    #[serde(default = "one")]
    pub count: u32,
}

keywords! {
    #[derive(Default)]
    pub enum Role {
        /// With its supports. For Centaurs, the Leader.
        BrigadeHq = "brigade-hq", "Brigade HQ" | "hq" | "leader";
        #[default]
        Battalion = "battalion", "Battalion";
        SkyCavalry = "sky-cavalry", "Sky cavalry";
        Mission = "mission", "Aerospace mission";
        /// Centaur bases of one caste.
        Group = "group", "Group";
    }
}

keywords! {
    pub enum Caste {
        Warriors = "warriors", "Warriors" | "warrior";
        Pilots = "pilots", "Pilots" | "pilot";
        Harvesters = "harvesters", "Harvesters" | "harvester";
    }
}

keywords! {
    pub enum Class {
        InfantrySupport = "infantry-support", "Infantry support";
        Light = "light", "Light";
        Medium = "medium", "Medium";
        Heavy = "heavy", "Heavy";
        Super = "super", "Super";
    }
}

keywords! {
    #[derive(Default)]
    pub enum WeaponKind {
        #[default]
        Gun = "gun", "Gun" | "guns";
        Beam = "beam", "Beam" | "beams";
        Launcher = "launcher", "Launcher" | "launchers";
        Artillery = "artillery", "Artillery" | "howitzer" | "howitzers" | "bombard" | "bombards";
        AntiAerospace = "anti-aerospace", "Anti-aerospace" | "aa";
    }
}

keywords! {
    #[derive(Default)]
    pub enum Mount {
        #[default]
        Single = "single", "Single";
        Twin = "twin", "Twin";
        Gatling = "gatling", "Gatling";
    }
}

keywords! {
    pub enum Countermeasure {
        LightEcm = "light-ecm", "Light ECM";
        MediumEcm = "medium-ecm", "Medium ECM";
        LightFfg = "light-ffg", "Light FFG";
        MediumFfg = "medium-ffg", "Medium FFG";
        HeavyFfg = "heavy-ffg", "Heavy FFG";
    }
}

keywords! {
    /// What hangs on a hardpoint.
    pub enum Store {
        SurfaceMissile = "surface-missile", "Surface missile" | "surface missiles";
        Laam = "laam", "LAAM";
        Maam = "maam", "MAAM";
    }
}

impl Role {
    /// Whether it counts as one of a brigade's battalions.
    pub(super) fn is_battalion(self) -> bool {
        matches!(self, Self::Battalion | Self::SkyCavalry)
    }
}

impl Force {
    /// A force with no formations yet.
    pub fn new(nation: &str) -> Self {
        Self { nation: nation.to_owned(), ..Self::default() }
    }

    pub(super) fn validate(&self) -> Result<(), ListError> {
        bounds::name("nation", &self.nation)?;
        bounds::name("name of the force", &self.name)?;
        bounds::at_most("formations", self.formations.len(), bounds::FORMATIONS)?;
        let bases = || self.formations.iter().flat_map(|formation| &formation.bases);
        bounds::at_most("lines of bases", bases().count(), bounds::LINES)?;
        self.formations
            .iter()
            .try_for_each(|formation| bounds::name("name of a formation", &formation.name))?;
        bases().try_for_each(Base::validate)
    }
}

pub(super) fn total<T: Copy>(fitted: &[Fitted<T>], wanted: impl Fn(T) -> bool) -> u32 {
    fitted.iter().filter(|fitted| wanted(fitted.kind)).map(|fitted| fitted.count).sum()
}

impl Base {
    pub fn new(chassis: Chassis, count: u32) -> Self {
        Self {
            chassis,
            count,
            hq: false,
            attached: false,
            models: None,
            small_arms: None,
            movement: None,
            defence: None,
            weapons: Vec::new(),
            countermeasures: Vec::new(),
            stores: Vec::new(),
        }
    }

    pub(super) fn carried(&self, store: Store) -> u32 {
        total(&self.stores, |kind| kind == store)
    }

    pub(super) fn validate(&self) -> Result<(), ListError> {
        let figure = |what: &str, value: Option<u32>, least: u32| {
            bounds::within(&format!("{what} for “{}”", self.chassis.name()), value, least..=bounds::COUNT)
        };
        figure("count", Some(self.count), 1)?;
        figure("number of models", self.models, 1)?;
        figure("number of small arms dice", self.small_arms, 0)?;
        figure("movement", self.movement, 0)?;
        figure("number of defence dice", self.defence, 0)?;
        bounds::at_most("weapon lines on one base", self.weapons.len(), bounds::FITTINGS)?;
        bounds::at_most("countermeasure lines on one base", self.countermeasures.len(), bounds::FITTINGS)?;
        bounds::at_most("lines of stores on one model", self.stores.len(), bounds::FITTINGS)?;
        for weapon in &self.weapons {
            figure("count of a weapon", Some(weapon.count), 1)?;
            bounds::within("price of a weapon", weapon.cost, 0..=DEAREST_WEAPON)?;
        }
        self.countermeasures
            .iter()
            .try_for_each(|fitted| figure("count of a system", Some(fitted.count), 1))?;
        self.stores.iter().try_for_each(|fitted| figure("count of a store", Some(fitted.count), 1))
    }
}

impl Weapon {
    pub fn new(count: u32, mount: Mount, class: Class, kind: WeaponKind) -> Self {
        Self { class, kind, mount, count, cost: None }
    }
}
