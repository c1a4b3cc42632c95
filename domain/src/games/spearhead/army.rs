//! An army as its player describes it.

use serde::{Deserialize, Serialize};

use super::Category;
use crate::defaults::{is_default, one};
use crate::lists::keyword::keywords;
use crate::lists::{ListError, Points, bounds};
use crate::words::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SpearheadArmy"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Army {
    pub nation: String,
    /// Modern Spearhead needs it, and Spearhead has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<Quality>,
    /// The nation whose price table it borrows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prices_from: Option<String>,
    /// A Spearhead ally under German command pays the British multipliers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub german_command: bool,
    #[serde(default)]
    pub lists: Vec<List>,
}

/// A base list or a reinforcement option.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SpearheadList"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct List {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The divisional TO&E that it comes from.
    #[serde(default)]
    pub division: String,
    /// The base lists that an option goes with. If none is named, all from its division.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goes_with: Vec<Kind>,
    /// How many battalions the core brigade has in the TO&E, artillery included.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brigade_battalions: Option<u32>,
    /// The division has other grades of morale, though the troops chosen are all Green or all Veteran.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mixed_morale: bool,
    #[serde(default)]
    pub formations: Vec<Formation>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SpearheadFormation"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Formation {
    #[serde(default)]
    pub name: String,
    pub role: Role,
    #[serde(default)]
    pub morale: Morale,
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_table: bool,
    /// By default HQs and battalions are of the core brigade, and the rest are divisional.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Source>,
    /// A battalion's fighting stands in the TO&E.
    #[serde(default, skip_serializing_if = "is_default")]
    pub full_strength: Option<u32>,
    /// It is a reconnaissance battalion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recon: bool,
    /// It is artillery kept for counter-battery or pre-planned fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pre_planned: bool,
    #[serde(default)]
    pub stands: Vec<Stand>,
}

/// Some identical stands, aircraft or other purchases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stand {
    /// A catalogue name in any letter case. For an aircraft it is only a label, and may be blank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aircraft: Option<Aircraft>,
    #[serde(default = "one")]
    pub count: u32,
    /// The player's price for one, used if the catalogue has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<Points>,
    /// What it is, used if the catalogue does not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub category: Option<Category>,
    /// Whether it is a support stand and not a fighting one. By default its category decides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub support: Option<bool>,
}

/// A fixed-wing aircraft.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Aircraft {
    pub defence: u32,
    pub weapon: Weapon,
    pub attack: u32,
    /// It is a specialised ground-attack type, as is any with `other_weapons`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground_attack: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_weapons: Vec<Load>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Load {
    pub weapon: Weapon,
    pub attack: u32,
}

keywords! {
    #[derive(Default, PartialOrd, Ord)]
    pub enum Kind {
        #[default]
        Defend = "defend", "Defend list" | "defence" | "defense";
        Attack = "attack", "Attack list";
        Encounter = "encounter", "Encounter list";
        OptionA = "option-a", "Option A" | "a";
        OptionB = "option-b", "Option B" | "b";
    }
}

keywords! {
    #[derive(Default)]
    pub enum Role {
        BrigadeHq = "brigade-hq", "Brigade HQ" | "hq" | "regiment hq";
        #[default]
        Battalion = "battalion", "Battalion" | "bn";
        Artillery = "artillery", "Artillery";
        Support = "support", "Support" | "company";
        Air = "air", "Air" | "aircraft";
        Works = "works", "Field works";
    }
}

keywords! {
    #[derive(Default)]
    pub enum Morale {
        Veteran = "veteran", "Veteran" | "vet";
        #[default]
        Regular = "regular", "Regular" | "reg";
        Green = "green", "Green";
        Random = "random", "Random";
    }
}

keywords! {
    pub enum Quality {
        Nato1 = "nato-1", "NATO 1";
        Nato2 = "nato-2", "NATO 2";
        Warpac1 = "warpac-1", "WARPAC 1";
        Warpac2 = "warpac-2", "WARPAC 2";
        ThirdWorld = "third-world", "Third World";
    }
}

keywords! {
    /// Where in the order of battle a formation comes from.
    pub enum Source {
        Brigade = "brigade", "Core brigade";
        OtherBrigade = "other-brigade", "Another brigade";
        Division = "division", "Divisional";
        Corps = "corps", "Corps or army" | "army";
    }
}

keywords! {
    #[derive(Default)]
    pub enum Weapon {
        #[default]
        Bomb = "bomb", "Bombs";
        Rocket = "rocket", "Rockets";
        AtCannon = "at-cannon", "Anti-tank cannon";
        Cannon = "cannon", "Cannon";
        RocketIcm = "rocket-icm", "Rockets or ICM";
        SbArm = "sb-arm", "SB or ARM";
        Napalm = "napalm", "Napalm";
    }
}

impl Kind {
    pub const BASE: [Self; 3] = [Self::Defend, Self::Attack, Self::Encounter];

    pub fn is_base(self) -> bool {
        Self::BASE.contains(&self)
    }
}

impl Army {
    /// An army with no lists yet.
    pub fn new(nation: &str) -> Self {
        Self { nation: nation.to_owned(), ..Self::default() }
    }

    pub(super) fn has_list(&self, kind: Kind) -> bool {
        self.lists.iter().any(|list| list.kind == kind)
    }

    pub(super) fn validate(&self) -> Result<(), ListError> {
        bounds::name("nation", &self.nation)?;
        bounds::name("nation whose prices are borrowed", self.prices_from.as_deref().unwrap_or_default())?;
        bounds::at_most("lists and options", self.lists.len(), bounds::LISTS)?;
        let formations = || self.lists.iter().flat_map(|list| &list.formations);
        let stands = || formations().flat_map(|formation| &formation.stands);
        bounds::at_most("lines of stands", stands().count(), bounds::LINES)?;
        self.lists.iter().try_for_each(List::validate)?;
        formations().try_for_each(Formation::validate)?;
        stands().try_for_each(Stand::validate)
    }
}

impl List {
    pub(super) fn validate(&self) -> Result<(), ListError> {
        bounds::name("name of a list", &self.name)?;
        bounds::name("name of a division", &self.division)?;
        bounds::at_most("formations in one list", self.formations.len(), bounds::FORMATIONS)?;
        bounds::at_most("lists that an option goes with", self.goes_with.len(), Kind::BASE.len())?;
        if !self.goes_with.iter().all(|kind| kind.is_base()) {
            return Err(ListError::Invalid("An option can go only with defend, attack or encounter.".into()));
        }
        bounds::within("number of battalions in the core brigade", self.brigade_battalions, 1..=bounds::COUNT)
    }
}

impl Formation {
    pub(super) fn validate(&self) -> Result<(), ListError> {
        bounds::name("name of a formation", &self.name)?;
        bounds::within(
            &format!("full strength of {}", quoted(&self.name)),
            self.full_strength,
            1..=bounds::COUNT,
        )
    }

    pub(super) fn source_or_default(&self) -> Source {
        let of_brigade = matches!(self.role, Role::BrigadeHq | Role::Battalion);
        self.source.unwrap_or(if of_brigade { Source::Brigade } else { Source::Division })
    }
}

impl Stand {
    pub fn new(unit: &str, count: u32) -> Self {
        Self { unit: unit.to_owned(), aircraft: None, count, cost: None, category: None, support: None }
    }

    pub(super) fn validate(&self) -> Result<(), ListError> {
        bounds::name("name of a unit", &self.unit)?;
        let Some(aircraft) = &self.aircraft else {
            bounds::filled("unit of a stand", &self.unit)?;
            return bounds::within(
                &format!("count of {}", quoted(&self.unit)),
                self.count,
                1..=bounds::COUNT,
            );
        };
        bounds::within("count of an aircraft", self.count, 1..=bounds::COUNT)?;
        bounds::at_most("weapons on one aircraft", aircraft.loads().count(), bounds::FITTINGS)?;
        bounds::within("defence of an aircraft", aircraft.defence, 0..=bounds::COUNT)?;
        aircraft
            .loads()
            .try_for_each(|load| bounds::within("attack of an aircraft", load.attack, 0..=bounds::COUNT))
    }
}

impl Aircraft {
    pub(super) fn loads(&self) -> impl Iterator<Item = Load> {
        std::iter::once(Load { weapon: self.weapon, attack: self.attack })
            .chain(self.other_weapons.iter().copied())
    }
}
