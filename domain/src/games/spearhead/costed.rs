//! An army with each stand looked up, which the checks and the priced view both read.

use super::catalogue::Traits;
use super::setting::Setting;
use super::{Army, Category, Formation, Kind, List, Role, Source, Stand, Unit};
use crate::lists::finding::Place;
use crate::lists::{Points, SizeClass};
use crate::typed::named;
use crate::words::{series, told_apart};

pub(super) struct Line<'a> {
    pub stand: &'a Stand,
    pub name: String,
    pub category: Category,
    pub unit: Option<&'a Unit>,
    /// The book's or the organiser's price for one.
    pub listed_cost: Option<Points>,
    /// How many of them are rightly bought off table, and get the discount.
    pub discounted: u32,
}

pub(super) struct Troops<'a> {
    pub formation: &'a Formation,
    /// As stated, except that a battalion of guns is artillery.
    role: Role,
    pub title: String,
    pub place: Place,
    pub lines: Vec<Line<'a>>,
}

pub(super) struct CostedList<'a> {
    pub list: &'a List,
    pub title: String,
    pub place: Place,
    pub troops: Vec<Troops<'a>>,
    /// For a base list, the places in the army of the options that go with it.
    pub options: Vec<usize>,
}

pub(super) fn costed_lists<'a>(setting: &'a Setting<'_>, army: &'a Army) -> Vec<CostedList<'a>> {
    let mut costed: Vec<CostedList<'a>> = Vec::new();
    for (index, (list, title)) in army.lists.iter().zip(army.titles()).enumerate() {
        let place: Place = Place::list(index, &title);
        let troops: Vec<Troops<'a>> = troops_of(setting, list, &place);
        costed.push(CostedList { list, title, place, troops, options: options(army, list) });
    }
    costed
}

fn troops_of<'a>(setting: &'a Setting<'_>, list: &'a List, place: &Place) -> Vec<Troops<'a>> {
    let names: Vec<String> = list.formations.iter().map(Formation::label).collect();
    let mut troops: Vec<Troops<'a>> = Vec::new();
    for (index, (formation, title)) in list.formations.iter().zip(told_apart(&names)).enumerate() {
        troops.push(Troops::new(setting, formation, place.formation(index, &title), title));
    }
    troops
}

fn options(army: &Army, list: &List) -> Vec<usize> {
    let played_as = |kind: &Kind| army.base_list(*kind).is_some_and(|base| std::ptr::eq(base, list));
    let options = Kind::BASE.into_iter().filter(played_as).flat_map(|kind| army.reinforcements(kind));
    options.map(|option| option.index).collect()
}

impl Formation {
    pub(super) fn label(&self) -> String {
        named(&self.name, self.role.name())
    }
}

impl<'a> Line<'a> {
    fn new(setting: &'a Setting<'_>, stand: &'a Stand) -> Self {
        if let Some(aircraft) = &stand.aircraft {
            let (name, listed_cost) =
                (named(&stand.unit, "Aircraft"), setting.catalogue.aircraft_cost(aircraft));
            return Self {
                stand,
                name,
                category: Category::Aircraft,
                unit: None,
                listed_cost,
                discounted: 0,
            };
        }
        let unit = setting.catalogue.find(&stand.unit);
        let listed = unit.map(|unit| unit.category).filter(|category| *category != Category::Other);
        Self {
            stand,
            name: unit.map_or(stand.unit.trim(), |unit| &unit.name).to_owned(),
            category: listed.or(stand.category).unwrap_or(Category::Other),
            unit,
            listed_cost: unit.map(|unit| unit.cost),
            discounted: 0,
        }
    }

    pub(super) fn unit_cost(&self) -> Option<Points> {
        self.listed_cost.or(self.stand.cost)
    }

    pub(super) fn cost(&self) -> Points {
        self.unit_cost().unwrap_or_default() * self.stand.count.into()
    }

    pub(super) fn has(&self, wanted: impl Fn(&Traits) -> bool) -> bool {
        self.unit.is_some_and(|unit| wanted(&unit.traits))
    }

    /// Whether it can be an HQ stand, as transport, guns and observers cannot.
    fn can_command(&self) -> bool {
        self.category.is_armour()
            || self.category.is_infantry()
            || self.category.is_helicopter()
            || matches!(self.category, Category::Recon | Category::SupportVehicle | Category::Other)
            || self.has(|traits| traits.combat_team)
    }
}

impl<'a> Troops<'a> {
    fn new(setting: &'a Setting<'_>, formation: &'a Formation, place: Place, title: String) -> Self {
        let lines = formation.stands.iter().map(|stand| Line::new(setting, stand)).collect();
        let mut troops = Self { formation, role: formation.role, title, place, lines };
        let manned = troops.count(|category| category.is_stand() && !category.directs_fire());
        if troops.is(Role::Battalion) && 2 * troops.count(Category::fires_indirectly) > manned {
            troops.role = Role::Artillery;
        }
        if formation.off_table {
            troops.grant_discounts(setting);
        }
        troops
    }

    pub(super) fn is_brigade_hq(&self) -> bool {
        self.is(Role::BrigadeHq) && self.lines.iter().any(Line::can_command)
    }

    pub(super) fn count(&self, wanted: impl Fn(Category) -> bool) -> u32 {
        self.lines.iter().filter(|line| wanted(line.category)).map(|line| line.stand.count).sum()
    }

    pub(super) fn count_of(&self, wanted: Category) -> u32 {
        self.count(|category| category == wanted)
    }

    /// The names of the wanted lines, as a phrase.
    pub(super) fn names(&self, wanted: impl Fn(Category) -> bool) -> String {
        let lines = self.lines.iter().filter(|line| wanted(line.category));
        series(lines.map(|line| format!("{} × {}", line.stand.count, line.name)), "and")
    }

    pub(super) fn is(&self, role: Role) -> bool {
        self.role == role
    }

    pub(super) fn is_from(&self, source: Source) -> bool {
        self.formation.source_or_default() == source
    }

    /// Its guns and rocket launchers. In an artillery formation, mortars and unclassified stands too.
    pub(super) fn artillery(&self) -> u32 {
        self.count(|category| match category {
            Category::Artillery => true,
            Category::Mortar | Category::HeavyMortar | Category::Other => self.is(Role::Artillery),
            _ => false,
        })
    }

    /// §7.2.1.
    pub(super) fn fighting_stands(&self) -> u32 {
        let fights = |category: Category| match category {
            Category::Recon => self.formation.recon,
            Category::Other => true,
            _ => category.is_armour() || category.is_infantry() || category.is_helicopter(),
        };
        let counts = |line: &&Line<'_>| match line.stand.support {
            Some(support) => !support && line.category.is_stand(),
            None => fights(line.category),
        };
        self.lines.iter().filter(counts).map(|line| line.stand.count).sum()
    }

    /// §7.2.1. HQs, and companies that will be attached to a battalion, have no class.
    pub(super) fn size(&self) -> Option<SizeClass> {
        let stands = self.count(Category::is_stand);
        let gunships =
            self.count_of(Category::AttackHelicopter) > 0 && self.count(Category::is_helicopter) == stands;
        match self.role {
            _ if stands == 0 => None,
            Role::Artillery => Some(SizeClass::SmallSupport),
            _ if gunships => Some(SizeClass::SmallSupport),
            Role::Battalion if self.formation.recon && stands <= 5 => Some(SizeClass::SmallSupport),
            Role::Battalion if stands >= 10 => Some(SizeClass::Normal),
            Role::Battalion => Some(SizeClass::Small),
            _ => None,
        }
    }

    /// That of its off-table stands, if it has any.
    pub(super) fn multiplier(&self, setting: &Setting<'_>) -> Points {
        setting.multiplier(self.formation.morale, self.lines.iter().any(|line| line.discounted > 0))
    }

    pub(super) fn cost(&self, setting: &Setting<'_>) -> Points {
        let on_table = setting.multiplier(self.formation.morale, false);
        let off_table = setting.multiplier(self.formation.morale, true);
        let cost = |line: &Line<'_>| {
            if !line.category.is_multiplied() {
                return line.cost();
            }
            let each = line.unit_cost().unwrap_or_default();
            each * line.discounted.into() * off_table + each * line.undiscounted().into() * on_table
        };
        self.lines.iter().map(cost).sum()
    }
}
