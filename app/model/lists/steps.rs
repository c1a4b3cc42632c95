//! What the builder's buttons do to a list.

use std::str::FromStr;

use adjutant_domain::lists::horizon::{self, Base, Chassis, Force};
use adjutant_domain::lists::spearhead::{self, Army, Kind, List, Quality, Stand};
use adjutant_domain::lists::{Builder, Content, Rules};

use crate::error::{Error, Result};
use crate::model::patch;

pub const MOST_OF_A_LINE: u32 = 99;

/// The list and the formation that are open in the builder, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub list: usize,
    pub formation: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Save,
    OpenList(usize),
    AddList(Kind),
    CopyList,
    RemoveList,
    OpenFormation(usize),
    CloseFormation,
    AddFormation,
    CopyFormation,
    RaiseFormation,
    RemoveFormation,
    AddUnit(String),
    /// By its place among the catalogue's aircraft.
    AddAircraft(usize),
    AddChassis(Chassis),
    More(usize),
    Fewer(usize),
    RemoveLine(usize),
}

/// A button's value: a verb, and perhaps what it acts on.
impl FromStr for Step {
    type Err = Error;

    fn from_str(value: &str) -> Result<Self> {
        let (verb, object) = value.split_once(' ').unwrap_or((value, ""));
        let index = || object.parse().map_err(|_| gone());
        Ok(match verb {
            "" | "save" => Self::Save,
            "open-list" => Self::OpenList(index()?),
            "add-list" => Self::AddList(patch::read(object.into())?),
            "copy-list" => Self::CopyList,
            "remove-list" => Self::RemoveList,
            "open-formation" => Self::OpenFormation(index()?),
            "close-formation" => Self::CloseFormation,
            "add-formation" => Self::AddFormation,
            "copy-formation" => Self::CopyFormation,
            "raise-formation" => Self::RaiseFormation,
            "remove-formation" => Self::RemoveFormation,
            "add-unit" => Self::AddUnit(object.to_owned()),
            "add-aircraft" => Self::AddAircraft(index()?),
            "add-chassis" => Self::AddChassis(patch::read(object.into())?),
            "more" => Self::More(index()?),
            "fewer" => Self::Fewer(index()?),
            "remove-line" => Self::RemoveLine(index()?),
            _ => return Err(gone()),
        })
    }
}

/// A list to start from, which has only an empty brigade HQ.
pub fn blank(builder: Builder, nation: &str, quality: Option<Quality>) -> Content {
    if builder == Builder::CommandHorizon {
        let mut hq = horizon::Formation::default();
        hq.role = horizon::Role::BrigadeHq;
        let mut force = Force::new(nation);
        force.formations.push(hq);
        return Content::CommandHorizon(force);
    }
    let mut army = Army::new(nation);
    army.quality = quality;
    army.lists.push(blank_list(Kind::Defend, String::new()));
    Content::Spearhead(army)
}

/// Whether it is still as [`blank`] made it.
pub fn is_blank(content: &Content) -> bool {
    match content {
        Content::Spearhead(army) => *content == blank(Builder::Spearhead, &army.nation, army.quality),
        Content::CommandHorizon(force) => *content == blank(Builder::CommandHorizon, &force.nation, None),
        _ => false,
    }
}

impl Step {
    /// What it would remove, if that is a whole list or formation with units in it.
    pub fn loss(&self, content: &Content, spot: Spot) -> Option<&'static str> {
        let has_units: Vec<bool> = match content {
            Content::Spearhead(army) => {
                army.lists.get(spot.list)?.formations.iter().map(|one| !one.stands.is_empty()).collect()
            }
            Content::CommandHorizon(force) => {
                force.formations.iter().map(|one| !one.bases.is_empty()).collect()
            }
            _ => return None,
        };
        match self {
            Self::RemoveList if has_units.contains(&true) => {
                Some("This list would be removed, with every formation and unit in it.")
            }
            Self::RemoveFormation if *has_units.get(spot.formation?)? => {
                Some("This formation would be removed, with every unit in it.")
            }
            _ => None,
        }
    }

    /// Returns what is open afterwards. `count` is how many to add, for a step that adds stands.
    pub fn take(self, rules: &Rules, content: &mut Content, spot: Spot, count: u32) -> Result<Spot> {
        match content {
            Content::Spearhead(army) => self.on_army(rules, army, spot, count),
            Content::CommandHorizon(force) => self.on_force(force, spot, count),
            _ => Err(gone()),
        }
    }

    fn on_army(self, rules: &Rules, army: &mut Army, spot: Spot, count: u32) -> Result<Spot> {
        let mut stand = Stand::new("", count);
        match self {
            Self::Save => return Ok(spot),
            Self::OpenList(list) => return Ok(Spot { list, formation: None }),
            Self::AddList(kind) => {
                let division = army.lists.get(spot.list).map(|list| list.division.clone());
                return Ok(insert_list(army, blank_list(kind, division.unwrap_or_default()), Some(0)));
            }
            Self::CopyList => {
                let mut copy = army.lists.get(spot.list).ok_or_else(gone)?.clone();
                let unused =
                    Kind::BASE.into_iter().find(|kind| army.lists.iter().all(|list| list.kind != *kind));
                copy.kind = unused.filter(|_| copy.kind.is_base()).unwrap_or(copy.kind);
                return Ok(insert_list(army, copy, None));
            }
            Self::RemoveList => return remove(&mut army.lists, spot.list).map(|()| Spot::default()),
            Self::AddUnit(ref unit) => stand.unit.clone_from(unit),
            Self::AddAircraft(index) => {
                stand.aircraft =
                    Some(rules.catalogue(army)?.aircraft().get(index).ok_or_else(gone)?.0.clone());
            }
            _ => {}
        }
        let formations = &mut army.lists.get_mut(spot.list).ok_or_else(gone)?.formations;
        match self {
            Self::AddUnit(_) | Self::AddAircraft(_) => add(&mut open(formations, spot)?.stands, stand),
            Self::More(_) | Self::Fewer(_) | Self::RemoveLine(_) => {
                self.on_lines(&mut open(formations, spot)?.stands)?
            }
            _ => return self.on_formations(formations, spot, spearhead::Formation::default()),
        }
        Ok(spot)
    }

    fn on_force(self, force: &mut Force, spot: Spot, count: u32) -> Result<Spot> {
        let formations = &mut force.formations;
        match self {
            Self::Save => {}
            Self::AddChassis(chassis) => add(&mut open(formations, spot)?.bases, Base::new(chassis, count)),
            Self::More(_) | Self::Fewer(_) | Self::RemoveLine(_) => {
                self.on_lines(&mut open(formations, spot)?.bases)?
            }
            _ => {
                let mut new = horizon::Formation::default();
                if force.nation == "centaur" {
                    (new.role, new.caste) = (horizon::Role::Group, Some(horizon::Caste::Warriors));
                }
                return self.on_formations(formations, spot, new);
            }
        }
        Ok(spot)
    }

    fn on_formations<T: Clone>(self, formations: &mut Vec<T>, spot: Spot, new: T) -> Result<Spot> {
        let at = spot.formation.filter(|at| *at < formations.len()).ok_or_else(gone);
        let formation = match self {
            Self::OpenFormation(index) => Some(index),
            Self::CloseFormation => None,
            Self::AddFormation => {
                formations.push(new);
                Some(formations.len() - 1)
            }
            Self::CopyFormation => {
                let (at, copy) = (at?, open(formations, spot)?.clone());
                formations.insert(at + 1, copy);
                Some(at + 1)
            }
            Self::RaiseFormation => {
                let at = at?;
                formations.swap(at, at.saturating_sub(1));
                Some(at.saturating_sub(1))
            }
            Self::RemoveFormation => remove(formations, at?).map(|()| None)?,
            _ => return Err(gone()),
        };
        Ok(Spot { formation, ..spot })
    }

    fn on_lines(self, lines: &mut Vec<impl Line>) -> Result<()> {
        let (index, by) = match self {
            Self::More(index) => (index, 1),
            Self::Fewer(index) => (index, -1),
            Self::RemoveLine(index) => return remove(lines, index),
            _ => return Err(gone()),
        };
        let count = lines.get_mut(index).ok_or_else(gone)?.count();
        *count = count.saturating_add_signed(by).clamp(1, MOST_OF_A_LINE);
        Ok(())
    }
}

/// Some identical stands or bases.
trait Line: Clone + PartialEq {
    fn count(&mut self) -> &mut u32;
}

impl Line for Stand {
    fn count(&mut self) -> &mut u32 {
        &mut self.count
    }
}

impl Line for Base {
    fn count(&mut self) -> &mut u32 {
        &mut self.count
    }
}

/// Joins a line that differs only in its count, if there is one with room.
fn add<T: Line>(lines: &mut Vec<T>, mut new: T) {
    let count = *new.count();
    for line in lines.iter_mut() {
        let (mut alike, sum) = (new.clone(), line.count().saturating_add(count));
        *alike.count() = *line.count();
        if alike == *line && sum <= MOST_OF_A_LINE {
            *line.count() = sum;
            return;
        }
    }
    lines.push(new);
}

fn blank_list(kind: Kind, division: String) -> List {
    let mut first = spearhead::Formation::default();
    first.role = if kind.is_base() { spearhead::Role::BrigadeHq } else { spearhead::Role::Support };
    let mut list = List::default();
    (list.kind, list.division, list.formations) = (kind, division, vec![first]);
    list
}

/// Keeps base lists ahead of options, and each kind together.
fn insert_list(army: &mut Army, new: List, formation: Option<usize>) -> Spot {
    let rank = |list: &List| Kind::ALL.iter().position(|kind| *kind == list.kind);
    let list = army.lists.iter().rposition(|list| rank(list) <= rank(&new)).map_or(0, |before| before + 1);
    army.lists.insert(list, new);
    Spot { list, formation }
}

fn open<T>(formations: &mut [T], spot: Spot) -> Result<&mut T> {
    spot.formation.and_then(|at| formations.get_mut(at)).ok_or_else(gone)
}

fn remove<T>(items: &mut Vec<T>, index: usize) -> Result<()> {
    (index < items.len()).then(|| drop(items.remove(index))).ok_or_else(gone)
}

fn gone() -> Error {
    Error::invalid("That part of the list is not there any more. Reload the page and try again.")
}
