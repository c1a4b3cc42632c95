//! Each army's list, with boxes to mark its losses.

use adjutant_domain::list_files::ReadList;
use adjutant_domain::lists::{
    NOT_CHECKED, Points, PricedArmy, PricedFormation, PricedList, PricedStand, part_title,
};
use adjutant_domain::text::joined;

use super::layout::{Align, Cell, Column, Document, Flow, Grid, Ink, Orientation, Style, Text};
use super::words::BOX;
use super::{Letterhead, PrintError};

const ARMY: Style = Style::bold(12.5);
const LIST: Style = Style::bold(12.0);
const HEADING: Style = Style::bold(8.5);
const STRONG: Style = Style::bold(10.0);
const PLAIN: Style = Style::regular(10.0);
const QUIET: Style = Style::regular(8.5).ink(Ink::MUTED);
const BOXES: Style = Style::regular(12.0);

const BOXES_PER_GROUP: usize = 5;
/// Wide enough for two groups.
const LOSSES_WIDTH: f32 = 112.0;
/// For each space before a line of pasted text.
const INDENT: f32 = 4.0;
const DEEPEST_INDENT: usize = 24;

#[derive(Debug, Clone, Default)]
pub struct ArmyLists {
    /// Each starts a page.
    pub army_lists: Vec<ArmyList>,
}

#[derive(Debug, Clone)]
pub struct ArmyList {
    pub player: String,
    /// May be empty.
    pub army: String,
    /// Such as "Approved".
    pub state: String,
    /// Absent for a list that has not been submitted.
    pub version: Option<u32>,
    /// Most have one.
    pub lists: Vec<List>,
}

#[derive(Debug, Clone)]
pub enum List {
    Priced(PricedArmy),
    /// From a list builder.
    Read(ReadList),
    /// As it was pasted.
    Text(String),
    /// The name of an attached file.
    File(String),
}

/// Makes the army lists as a PDF file.
pub fn render(letterhead: &Letterhead, content: &ArmyLists) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    if content.army_lists.is_empty() {
        document.section("Army lists")?;
        document.paragraph("There are no lists yet.", PLAIN);
    }
    for army_list in &content.army_lists {
        document.section(&army_list.player)?;
        let mut flow = document.flow(1);
        set(&mut flow, army_list);
        document.pour(&flow);
    }
    match content.army_lists.as_slice() {
        [only] => document.finish(&format!("Army list of {}", only.player)),
        _ => document.finish("Army lists"),
    }
}

fn set(flow: &mut Flow, army_list: &ArmyList) {
    let mut army = vec![&army_list.army];
    if let [List::Priced(priced)] = army_list.lists.as_slice() {
        army.extend([&priced.nation].into_iter().chain(&priced.details));
        army.dedup();
    }
    flow.paragraph(&joined(&army), ARMY);
    let version = army_list.version.map(|version| format!("Version {version}")).unwrap_or_default();
    flow.paragraph(&joined(&[&army_list.state, &version]), PLAIN);
    for (index, list) in army_list.lists.iter().enumerate() {
        flow.gap(10.0);
        if army_list.lists.len() > 1 {
            flow.heading(&part_title(index), LIST);
        }
        set_list(flow, list);
    }
}

fn set_list(flow: &mut Flow, list: &List) {
    match list {
        List::Read(read) => read_list(flow, read),
        List::Priced(priced) if priced.lists.is_empty() => flow.paragraph("This list is empty.", PLAIN),
        List::Priced(priced) => priced.lists.iter().for_each(|list| priced_list(flow, list)),
        List::Text(text) => text.trim_end().lines().for_each(|line| pasted_line(flow, line)),
        List::File(name) => {
            flow.paragraph(
                &format!("This list is an attached file, “{name}”. Download it to print it."),
                PLAIN,
            );
        }
    }
}

fn read_list(flow: &mut Flow, list: &ReadList) {
    let total: String = list.total.map(|total| format!("{total} in all")).unwrap_or_default();
    let [faction, detachment] =
        [&list.faction, &list.detachment].map(|name| name.as_deref().unwrap_or_default());
    flow.heading(&joined(&[faction, detachment, &total]), LIST);
    let heading = |text| Text::new(text, HEADING);
    let mut grid: Grid = Grid::compact(vec![
        Column::figures(heading("No."), Align::Right),
        Column::words(heading("Unit"), 400.0),
        Column::figures(heading("Cost"), Align::Right),
    ]);
    for units in list.units.chunk_by(|one, other| one.group == other.group) {
        if let Some(group) = &units[0].group {
            grid.push_group(vec![Cell::default(), Text::new(group, STRONG).into()]);
        }
        for unit in units {
            let cost: String = unit.cost.map(|cost| cost.to_string()).unwrap_or_default();
            grid.push(vec![
                Text::new(&unit.count.to_string(), PLAIN).into(),
                Cell::captioned(Text::new(&unit.name, PLAIN), Text::new(&unit.details.join(", "), QUIET)),
                Text::new(&cost, PLAIN).into(),
            ]);
        }
    }
    grid.set(flow);
    flow.gap(6.0);
    flow.paragraph(&joined(&[list.source.name(), &list.catalogues.join("; ")]), QUIET);
    flow.paragraph(NOT_CHECKED, QUIET);
}

fn pasted_line(flow: &mut Flow, line: &str) {
    let blanks = line.chars().take_while(|character| character.is_whitespace());
    let spaces: usize = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
    flow.indented(line, PLAIN, spaces.min(DEEPEST_INDENT) as f32 * INDENT);
}

fn priced_list(flow: &mut Flow, list: &PricedList) {
    let budget = list.budget.map(|budget| format!(" of {budget}")).unwrap_or_default();
    let mut own = flow.another();
    own.heading(&format!("{}: {}{budget} points", list.title, list.cost), LIST);
    if !list.details.is_empty() {
        own.paragraph(&joined(&list.details), QUIET);
        own.hold();
    }
    let heading = |text| Text::new(text, HEADING);
    let mut grid = Grid::compact(vec![
        Column::figures(heading("No."), Align::Right),
        Column::words(heading("Formation and units"), 260.0),
        Column::figures(heading("Each"), Align::Right),
        Column::figures(heading("Cost"), Align::Right),
        Column::figures(heading("Losses"), Align::Left).wrapping_at(LOSSES_WIDTH),
    ]);
    for formation in &list.formations {
        grid.push_group(formation_row(formation));
        for stand in &formation.stands {
            grid.push(stand_row(stand, formation));
        }
    }
    grid.set(&mut own);
    if own.height() < own.tallest() {
        own.keep_together();
    }
    flow.gap(14.0);
    flow.append(&own);
}

fn formation_row(formation: &PricedFormation) -> Vec<Cell> {
    let size = formation.size.map_or("", |size| size.name());
    let strength = (formation.strength > 0).then(|| format!("Strength {}", formation.strength));
    let details = joined(&[size, &strength.unwrap_or_default(), &joined(&formation.details)]);
    let multiplier =
        if is_multiplied(formation) { format!("× {}", formation.multiplier) } else { String::new() };
    vec![
        Cell::default(),
        Cell::captioned(Text::new(&formation.title, STRONG), Text::new(&details, QUIET)),
        Text::new(&multiplier, PLAIN).into(),
        Text::new(&formation.cost.to_string(), STRONG).into(),
        Cell::default(),
    ]
}

fn stand_row(stand: &PricedStand, formation: &PricedFormation) -> Vec<Cell> {
    let exempt = if is_multiplied(formation) && !stand.multiplied { "Not multiplied" } else { "" };
    let details = joined(&[&joined(&stand.details), exempt]);
    let each = stand.unit_cost.map_or_else(|| "?".to_owned(), |cost| cost.to_string());
    let boxes = vec![BOX; stand.loss_boxes as usize];
    let groups: Vec<String> = boxes.chunks(BOXES_PER_GROUP).map(<[&str]>::concat).collect();
    vec![
        Text::new(&stand.count.to_string(), PLAIN).into(),
        Cell::captioned(Text::new(&stand.name, PLAIN), Text::new(&details, QUIET)),
        Text::new(&each, PLAIN).into(),
        Text::new(&stand.cost.to_string(), PLAIN).into(),
        Text::new(&groups.join(" "), BOXES).into(),
    ]
}

fn is_multiplied(formation: &PricedFormation) -> bool {
    formation.multiplier != Points::from(1)
}
