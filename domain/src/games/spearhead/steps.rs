//! What the builder's buttons do to an army.

use super::{Army, Catalogue, Formation, Kind, List, Quality, Role, Stand};
use crate::lists::steps::{self, Line, Lines};
use crate::lists::{Focus, Keyword, ListError, Rules, Step};

impl Lines for Formation {
    type Line = Stand;

    fn lines(&self) -> &[Stand] {
        &self.stands
    }

    fn lines_mut(&mut self) -> &mut Vec<Stand> {
        &mut self.stands
    }
}

impl Line for Stand {
    fn count_mut(&mut self) -> &mut u32 {
        &mut self.count
    }
}

/// A Defend list with only an empty brigade HQ.
pub(super) fn blank_army(nation: &str, quality: Option<Quality>) -> Army {
    Army { quality, lists: vec![blank_list(Kind::Defend, String::new())], ..Army::new(nation) }
}

pub(super) fn take(
    army: &mut Army,
    rules: &Rules,
    step: &Step,
    focus: Focus,
    count: u32,
) -> Result<Focus, ListError> {
    match step {
        Step::Save => Ok(focus),
        Step::OpenList(list) => Ok(Focus { list: *list, formation: None }),
        Step::AddList(kind) => {
            let kind: Kind = Kind::with_id(kind).ok_or(ListError::Gone)?;
            let division: String =
                army.lists.get(focus.list).map(|list| list.division.clone()).unwrap_or_default();
            Ok(Focus { list: insert_list(army, blank_list(kind, division)), formation: Some(0) })
        }
        Step::CopyList => {
            let mut copy: List = army.lists.get(focus.list).ok_or(ListError::Gone)?.clone();
            // An army has one base list of each kind.
            if copy.kind.is_base()
                && let Some(unused) = Kind::BASE.into_iter().find(|kind| !army.has_list(*kind))
            {
                copy.kind = unused;
            }
            Ok(Focus { list: insert_list(army, copy), formation: None })
        }
        Step::RemoveList => {
            steps::remove(&mut army.lists, focus.list)?;
            Ok(Focus::default())
        }
        Step::AddLine { sort, id } => {
            let stand: Stand = new_stand(army, rules, sort, id, count)?;
            steps::add_line(open_formations(army, focus)?, focus, stand)?;
            Ok(focus)
        }
        _ => step.edit(open_formations(army, focus)?, focus, Formation::default()),
    }
}

/// A unit is known by its name, and an aircraft by its place among the catalogue's aircraft.
fn new_stand(army: &Army, rules: &Rules, sort: &str, id: &str, count: u32) -> Result<Stand, ListError> {
    match sort {
        "unit" => Ok(Stand::new(id, count)),
        "aircraft" => {
            let index: usize = steps::read_index(id)?;
            let catalogue: Catalogue = Catalogue::new(rules, army)?;
            let (aircraft, _) = catalogue.aircraft().into_iter().nth(index).ok_or(ListError::Gone)?;
            Ok(Stand { aircraft: Some(aircraft), ..Stand::new("", count) })
        }
        _ => Err(ListError::Gone),
    }
}

fn open_formations(army: &mut Army, focus: Focus) -> Result<&mut Vec<Formation>, ListError> {
    Ok(&mut army.lists.get_mut(focus.list).ok_or(ListError::Gone)?.formations)
}

fn blank_list(kind: Kind, division: String) -> List {
    let role: Role = if kind.is_base() { Role::BrigadeHq } else { Role::Support };
    List { kind, division, formations: vec![Formation { role, ..Formation::default() }], ..List::default() }
}

/// Keeps base lists ahead of options, and each kind together. Returns the new list's place.
fn insert_list(army: &mut Army, new: List) -> usize {
    let mut place: usize = 0;
    for (index, list) in army.lists.iter().enumerate() {
        if list.kind <= new.kind {
            place = index + 1;
        }
    }
    army.lists.insert(place, new);
    place
}
