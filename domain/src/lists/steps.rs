//! What the builder's buttons do to a list, as far as it is the same in every game.

use std::str::FromStr;

use super::{Content, ListError, Rules, bounds};

/// The list and the formation that are open in the builder, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    pub list: usize,
    pub formation: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Save,
    OpenList(usize),
    /// By the id of its kind.
    AddList(String),
    CopyList,
    RemoveList,
    OpenFormation(usize),
    CloseFormation,
    AddFormation,
    CopyFormation,
    RaiseFormation,
    RemoveFormation,
    /// What a [`Pick`](super::Pick) adds. Each game has its own sorts, such as `unit`.
    AddLine {
        sort: String,
        id: String,
    },
    More(usize),
    Fewer(usize),
    RemoveLine(usize),
}

/// A button's value: a verb, and perhaps what it acts on.
impl FromStr for Step {
    type Err = ListError;

    fn from_str(value: &str) -> Result<Self, ListError> {
        let (verb, object) = value.split_once(' ').unwrap_or((value, ""));
        Ok(match verb {
            "" | "save" => Self::Save,
            "open-list" => Self::OpenList(read_index(object)?),
            "add-list" => Self::AddList(object.to_owned()),
            "copy-list" => Self::CopyList,
            "remove-list" => Self::RemoveList,
            "open-formation" => Self::OpenFormation(read_index(object)?),
            "close-formation" => Self::CloseFormation,
            "add-formation" => Self::AddFormation,
            "copy-formation" => Self::CopyFormation,
            "raise-formation" => Self::RaiseFormation,
            "remove-formation" => Self::RemoveFormation,
            "more" => Self::More(read_index(object)?),
            "fewer" => Self::Fewer(read_index(object)?),
            "remove-line" => Self::RemoveLine(read_index(object)?),
            _ => {
                let sort: &str = verb.strip_prefix("add-").ok_or(ListError::Gone)?;
                Self::AddLine { sort: sort.to_owned(), id: object.to_owned() }
            }
        })
    }
}

impl Step {
    /// What it would remove, if that is a whole list or formation with units in it.
    pub fn loss(&self, content: &Content, focus: Focus) -> Option<&'static str> {
        let list = content.built()?;
        match self {
            Self::RemoveList if list.has_units(Focus { formation: None, ..focus }) => {
                Some("This list would be removed, with every formation and unit in it.")
            }
            Self::RemoveFormation if focus.formation.is_some() && list.has_units(focus) => {
                Some("This formation would be removed, with every unit in it.")
            }
            _ => None,
        }
    }

    /// Returns what is open afterwards. `count` is how many to add, for a step that adds units.
    pub fn take(
        &self,
        rules: &Rules,
        content: &mut Content,
        focus: Focus,
        count: u32,
    ) -> Result<Focus, ListError> {
        content.built_mut().ok_or(ListError::Gone)?.take_step(rules, self, focus, count)
    }

    /// Takes a step within one list's formations, but for adding a line. `new` is the formation to add.
    pub(crate) fn edit<F: Lines>(
        &self,
        formations: &mut Vec<F>,
        focus: Focus,
        new: F,
    ) -> Result<Focus, ListError> {
        let mut open: Option<usize> = focus.formation;
        match *self {
            Self::OpenFormation(index) => open = Some(index),
            Self::CloseFormation => open = None,
            Self::AddFormation => {
                open = Some(formations.len());
                formations.push(new);
            }
            Self::CopyFormation => {
                let at: usize = open_index(formations, focus)?;
                formations.insert(at + 1, formations[at].clone());
                open = Some(at + 1);
            }
            Self::RaiseFormation => {
                let at: usize = open_index(formations, focus)?;
                let above: usize = at.saturating_sub(1);
                formations.swap(at, above);
                open = Some(above);
            }
            Self::RemoveFormation => {
                formations.remove(open_index(formations, focus)?);
                open = None;
            }
            Self::More(line) => change_count(open_lines(formations, focus)?, line, 1)?,
            Self::Fewer(line) => change_count(open_lines(formations, focus)?, line, -1)?,
            Self::RemoveLine(line) => remove(open_lines(formations, focus)?, line)?,
            _ => return Err(ListError::Gone),
        }
        Ok(Focus { formation: open, ..focus })
    }
}

/// A formation, as the lines that it holds.
pub(crate) trait Lines: Clone {
    type Line: Line;

    fn lines(&self) -> &[Self::Line];

    fn lines_mut(&mut self) -> &mut Vec<Self::Line>;
}

/// Some identical units.
pub(crate) trait Line: Clone + PartialEq {
    fn count_mut(&mut self) -> &mut u32;
}

/// Whether the open formation has any units or, if none is open, whether any has.
pub(crate) fn has_units<F: Lines>(formations: &[F], focus: Focus) -> bool {
    match focus.formation {
        Some(at) => formations.get(at).is_some_and(|formation| !formation.lines().is_empty()),
        None => formations.iter().any(|formation| !formation.lines().is_empty()),
    }
}

/// Adds to the open formation. It joins a line that differs only in its count, if there is one with room.
pub(crate) fn add_line<F: Lines>(
    formations: &mut [F],
    focus: Focus,
    mut new: F::Line,
) -> Result<(), ListError> {
    let lines: &mut Vec<F::Line> = open_lines(formations, focus)?;
    let added: u32 = *new.count_mut();
    for line in lines.iter_mut() {
        let count: u32 = *line.count_mut();
        let sum: u32 = count.saturating_add(added);
        let mut alike: F::Line = new.clone();
        *alike.count_mut() = count;
        if alike == *line && sum <= bounds::COUNT {
            *line.count_mut() = sum;
            return Ok(());
        }
    }
    lines.push(new);
    Ok(())
}

pub(crate) fn remove<T>(items: &mut Vec<T>, index: usize) -> Result<(), ListError> {
    if index >= items.len() {
        return Err(ListError::Gone);
    }
    items.remove(index);
    Ok(())
}

pub(crate) fn read_index(text: &str) -> Result<usize, ListError> {
    text.parse().map_err(|_| ListError::Gone)
}

fn change_count(lines: &mut [impl Line], line: usize, by: i32) -> Result<(), ListError> {
    let count: &mut u32 = lines.get_mut(line).ok_or(ListError::Gone)?.count_mut();
    *count = count.saturating_add_signed(by).clamp(1, bounds::COUNT);
    Ok(())
}

fn open_index<F>(formations: &[F], focus: Focus) -> Result<usize, ListError> {
    match focus.formation {
        Some(at) if at < formations.len() => Ok(at),
        _ => Err(ListError::Gone),
    }
}

fn open_lines<F: Lines>(formations: &mut [F], focus: Focus) -> Result<&mut Vec<F::Line>, ListError> {
    let at: usize = open_index(formations, focus)?;
    Ok(formations[at].lines_mut())
}
