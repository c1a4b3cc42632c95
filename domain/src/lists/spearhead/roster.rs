//! An army with each stand looked up, which the checks and the priced view both read.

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
}

pub(super) struct Troops<'a> {
    pub formation: &'a Formation,
    pub title: String,
    pub place: Place,
    pub lines: Vec<Line<'a>>,
}

pub(super) struct Roster<'a> {
    pub list: &'a List,
    pub title: String,
    pub place: Place,
    pub troops: Vec<Troops<'a>>,
    /// For a base list, the places in the army of the options that go with it.
    pub options: Vec<usize>,
}

pub(super) fn rosters<'a>(setting: &'a Setting<'_>, army: &'a Army) -> Vec<Roster<'a>> {
    let roster = |(index, (list, title)): (usize, (&'a List, String))| {
        let place = Place::list(index, &title);
        let names: Vec<String> = list.formations.iter().map(Formation::label).collect();
        let formations = list.formations.iter().zip(told_apart(&names)).enumerate();
        let troops = formations.map(|(index, (formation, title))| Troops {
            formation,
            place: place.formation(index, &title),
            title,
            lines: formation.stands.iter().map(|stand| Line::new(setting, stand)).collect(),
        });
        Roster { list, title, troops: troops.collect(), place, options: options(army, list) }
    };
    army.lists.iter().zip(army.titles()).enumerate().map(roster).collect()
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
            return Self { stand, name, category: Category::Aircraft, unit: None, listed_cost };
        }
        let unit = setting.catalogue.find(&stand.unit);
        let listed = unit.map(|unit| unit.category).filter(|category| *category != Category::Other);
        Self {
            stand,
            name: unit.map_or(stand.unit.trim(), |unit| &unit.name).to_owned(),
            category: listed.or(stand.category).unwrap_or(Category::Other),
            unit,
            listed_cost: unit.map(|unit| unit.cost),
        }
    }

    pub(super) fn unit_cost(&self) -> Option<Points> {
        self.listed_cost.or(self.stand.cost)
    }

    pub(super) fn cost(&self) -> Points {
        self.unit_cost().unwrap_or_default() * self.stand.count.into()
    }
}

impl Troops<'_> {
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
        self.formation.role == role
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
        match self.formation.role {
            _ if stands == 0 => None,
            Role::Artillery => Some(SizeClass::SmallSupport),
            _ if gunships => Some(SizeClass::SmallSupport),
            Role::Battalion if self.formation.recon && stands <= 5 => Some(SizeClass::SmallSupport),
            Role::Battalion if stands >= 10 => Some(SizeClass::Normal),
            Role::Battalion => Some(SizeClass::Small),
            _ => None,
        }
    }

    /// Whether it is a formation that may be bought off table (§8.2.1.1, §9.2.8). An artillery
    /// formation is judged by its guns, whatever goes with them; any other must hold nothing else.
    pub(super) fn may_be_off_table(&self, setting: &Setting<'_>) -> bool {
        let above_brigade = self.is_from(Source::Division) || self.is_from(Source::Corps);
        let eligible = self.count(|category| match category {
            Category::Artillery | Category::HeavyMortar | Category::CounterBatteryObserver => true,
            Category::Sam => setting.is_modern() && above_brigade,
            Category::Other => self.is(Role::Artillery),
            _ => false,
        });
        let stands = self.count(|category| category.is_stand() && category != Category::Observer);
        self.lines.is_empty() || eligible > 0 && (self.is(Role::Artillery) || eligible == stands)
    }

    pub(super) fn multiplier(&self, setting: &Setting<'_>) -> Points {
        setting.multiplier(self.formation.morale, self.formation.off_table && self.may_be_off_table(setting))
    }

    pub(super) fn cost(&self, setting: &Setting<'_>) -> Points {
        let multiplier = self.multiplier(setting);
        let cost = |line: &Line<'_>| {
            if line.category.is_multiplied() { line.cost() * multiplier } else { line.cost() }
        };
        self.lines.iter().map(cost).sum()
    }
}
