//! A table seen from above.

use serde::{Deserialize, Serialize};

use super::scenario::bears_on;
use super::{Pack, Scenario};

/// Points are `[x, y]` in `unit`s from the top left corner, and all lie on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagram {
    pub width: u32,
    pub depth: u32,
    pub unit: String,
    pub zones: Vec<Zone>,
    /// No two are of one kind and in one place. Marks that share a label need it shown only once.
    pub marks: Vec<Mark>,
    pub caption: String,
}

/// A numbered rectangle, by its top left and bottom right corners.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Zone {
    pub number: u32,
    pub from: [u32; 2],
    pub to: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mark {
    pub kind: MarkKind,
    /// May be empty.
    #[serde(default)]
    pub label: String,
    pub from: [u32; 2],
    pub to: [u32; 2],
    #[serde(default, skip_serializing)]
    pub(super) scenarios: Vec<String>,
}

/// Each is a straight line between its two points, but for `Area`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MarkKind {
    /// A player's own edge.
    Edge,
    /// How far troops may deploy.
    Limit,
    /// Where troops may come on from the side.
    Flank,
    /// Likewise, at a penalty.
    DeepFlank,
    /// A rectangle, by its top left and bottom right corners.
    Area,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Battlefield {
    pub width: u32,
    pub depth: u32,
    pub unit: String,
    /// Across and deep.
    pub zones: Option<[u32; 2]>,
    #[serde(default)]
    pub caption: String,
    #[serde(default)]
    pub marks: Vec<Mark>,
}

impl Battlefield {
    fn zones(&self) -> Vec<Zone> {
        let Some([across, deep]) = self.zones else { return Vec::new() };
        let corner = |column: u32, row: u32| [self.width * column / across, self.depth * row / deep];
        let zone = |index: u32| {
            let (column, row) = (index % across, index / across);
            Zone { number: index + 1, from: corner(column, row), to: corner(column + 1, row + 1) }
        };
        (0..across * deep).map(zone).collect()
    }
}

impl Pack {
    /// The table with the marks of every scenario that may yet be played on it.
    pub(super) fn diagram(&self, possible: &[&Scenario]) -> Option<Diagram> {
        let table = self.data.table.as_ref()?;
        let mut marks: Vec<Mark> = Vec::new();
        for mark in table.marks.iter().filter(|mark| bears_on(&mark.scenarios, possible)) {
            match marks.iter_mut().find(|old| (old.kind, old.from, old.to) == (mark.kind, mark.from, mark.to))
            {
                Some(old) if old.label.is_empty() => old.label.clone_from(&mark.label),
                Some(old) if mark.label.is_empty() || mark.label == old.label => {}
                Some(old) => old.label = format!("{} / {}", old.label, mark.label),
                None => marks.push(mark.clone()),
            }
        }
        let (unit, caption) = (table.unit.clone(), table.caption.clone());
        Some(Diagram { width: table.width, depth: table.depth, unit, zones: table.zones(), marks, caption })
    }
}
