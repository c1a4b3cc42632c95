//! What to bring for the hall's tables, and a sheet from which to lay out each one.

use adjutant_domain::terrain::{Finding, Stock, TableMap, Total};
use adjutant_domain::text::count;

use super::layout::{
    Align, Area, Canvas, Cell, Column, Document, Flow, Grid, Ink, Orientation, Sides, Stroke, Style, Text,
    first_that_fits,
};
use super::map::{self, Frame};
use super::{Letterhead, PrintError};

const TITLE: &str = "Terrain";
const HEADING: Style = Style::bold(8.5);
const NAME: Style = Style::bold(11.5);
const PLAIN: Style = Style::regular(10.5);
const SMALL: Style = Style::regular(7.5);
const SMALL_STRONG: Style = Style::bold(7.5);
const QUIET: Style = Style::regular(7.5).ink(Ink::MUTED);
const ZONE_NUMBER: Style = Style::bold(13.0).ink(Ink::MUTED);

/// Round the map, for its rulers.
const BORDER: f32 = 22.0;
/// The parts of the page's width that the map may take, until its sheet fits one page.
const MAP_WIDTHS: [f32; 4] = [1.0, 0.9, 0.8, 0.7];
/// In millimetres.
const TICK_EVERY: usize = 100;
const FIGURE_EVERY: i32 = 300;
/// Of the column of places, besides an arrow.
const LETTERS_IN_A_LINE: usize = 22;

pub struct SetUpSheets<'a> {
    /// With none, there is no list of what to bring.
    pub totals: Vec<Total>,
    pub owned: &'a Stock,
    pub tables: Vec<Table<'a>>,
}

pub struct Table<'a> {
    pub number: u32,
    /// May be empty.
    pub name: String,
    pub map: &'a TableMap,
    pub findings: Vec<Finding>,
}

/// Makes the sheets as a PDF file.
pub fn render(letterhead: &Letterhead, content: &SetUpSheets<'_>) -> Result<Vec<u8>, PrintError> {
    let mut document: Document = Document::new(letterhead, Orientation::Portrait);
    if content.tables.is_empty() {
        document.section(TITLE)?;
        document.paragraph("No table has a map yet.", PLAIN);
    }
    if !content.totals.is_empty() {
        document.section(&format!("Terrain to bring for {}", count(content.tables.len(), "table")))?;
        totals(content).draw(&mut document)?;
    }
    for table in &content.tables {
        document.append(sheet(&document, table)?);
    }
    document.print_on(Sides::One);
    document.finish(TITLE)
}

fn sheet<'a>(document: &Document<'a>, table: &Table<'_>) -> Result<Document<'a>, PrintError> {
    let name: String = if table.name.is_empty() { String::new() } else { format!(": {}", table.name) };
    let list: Flow = measurements(document.flow(2), table.map);
    first_that_fits(MAP_WIDTHS.map(|width| (width, 1)), 1.0, |width: f32| {
        let mut sheet: Document<'a> = document.another();
        sheet.section(&format!("Setting up table {}{name}", table.number))?;
        sheet.pour(&picture(document.flow(1), table, width));
        sheet.pour(&list);
        Ok(sheet)
    })
}

fn totals(content: &SetUpSheets<'_>) -> Grid {
    let heading = |text: &str| Text::new(text, HEADING);
    let mut columns: Vec<Column> = vec![
        Column::prose(heading("Piece")),
        Column::figures(heading("Needed"), Align::Right),
        Column::words(heading("Which"), 200.0),
    ];
    if !content.owned.is_unlimited() {
        columns.extend([
            Column::figures(heading("Owned"), Align::Right),
            Column::figures(heading("Short"), Align::Right),
        ]);
    }
    let shown: usize = columns.len();
    let mut grid: Grid = Grid::new(columns);
    for total in &content.totals {
        let figure = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        let cells: [Text; 5] = [
            Text::new(total.name, NAME),
            Text::new(&total.count.to_string(), NAME),
            Text::new(&total.detail, PLAIN),
            Text::new(&figure(total.owned(content.owned)), PLAIN),
            Text::new(&figure(Some(total.short(content.owned)).filter(|short| *short > 0)), NAME),
        ];
        grid.push(cells.into_iter().take(shown).map(Cell::from).collect());
    }
    grid
}

/// The map with its rulers and numbers, its key, and what is wrong with it.
fn picture(mut flow: Flow, table: &Table<'_>, share_of_width: f32) -> Flow {
    let map: &TableMap = table.map;
    let width: f32 = flow.width() * share_of_width - 2.0 * BORDER;
    let height: f32 = width * map.depth as f32 / map.width as f32 + BORDER;
    let area: Area = Area::sized(flow.width(), height).inset((flow.width() - width) / 2.0, BORDER / 2.0);
    let frame: Frame = Frame::new(area, [map.width, map.depth]);
    let mut canvas: Canvas = Canvas::default();
    map::draw(&mut canvas, map, frame, ZONE_NUMBER);
    rulers(&mut canvas, map, frame);
    for piece in &map.pieces {
        number(&mut canvas, piece.number, frame.at(map.label_point(piece)));
    }
    flow.push(canvas, height + 4.0);
    map::key(&mut flow, map, SMALL);
    flow.gap(3.0);
    let guide: String = format!(
        "{} ground, with {}. Sizes are in millimetres, and a model of about the same size will do. A place is measured from the \
         two nearest edges to the centre of the piece, or of a hill’s top. The top edge is the one by zones 1 to 3.",
        map.ground.title(),
        count(map.objectives().count(), "objective")
    );
    flow.paragraph(&guide, SMALL);
    for finding in table.findings.iter().filter(|finding| finding.is_error()) {
        flow.paragraph(&format!("Against {}: {}", finding.section, finding.message), SMALL_STRONG);
    }
    flow
}

/// They count inwards from each corner, as the places do.
fn rulers(canvas: &mut Canvas, map: &TableMap, frame: Frame) {
    let mut tick = |along: i32, length: i32, (x, y): (f32, f32), (out_x, out_y): (f32, f32)| {
        canvas.line((x, y), (x + out_x * 2.5, y + out_y * 2.5), Stroke::LIGHT);
        if along % FIGURE_EVERY == 0 {
            let text: Text = Text::new(&along.min(length - along).to_string(), QUIET);
            let (left, top): (f32, f32) =
                (x + out_x * 11.0 - BORDER / 2.0, y + out_y * 7.5 - text.height() / 2.0);
            canvas.write([text], Area { left, top, width: BORDER, height: 0.0 }, Align::Centre);
        }
    };
    for x in (0..map.width).step_by(TICK_EVERY).skip(1) {
        tick(x, map.width, frame.at([x, 0]), (0.0, -1.0));
        tick(x, map.width, frame.at([x, map.depth]), (0.0, 1.0));
    }
    for y in (0..map.depth).step_by(TICK_EVERY).skip(1) {
        tick(y, map.depth, frame.at([0, y]), (-1.0, 0.0));
        tick(y, map.depth, frame.at([map.width, y]), (1.0, 0.0));
    }
}

fn number(canvas: &mut Canvas, number: u32, (x, y): (f32, f32)) {
    let text: Text = Text::new(&number.to_string(), SMALL_STRONG);
    let (width, height): (f32, f32) = (text.width + 3.5, text.height());
    let label: Area = Area { left: x - width / 2.0, top: y - height / 2.0, width, height };
    canvas.fill(label, Ink::WHITE);
    canvas.outline(label, Stroke::LIGHT);
    canvas.write([text], label, Align::Centre);
}

fn measurements(mut flow: Flow, map: &TableMap) -> Flow {
    let heading = |text: &str| Text::new(text, SMALL_STRONG);
    let mut grid: Grid = Grid::compact(vec![
        Column::figures(heading("No."), Align::Right),
        Column::figures(heading("Piece"), Align::Left),
        Column::figures(heading("Size"), Align::Left),
        Column::words(heading("Place"), 85.0),
    ]);
    for piece in map.measurements() {
        let what: String = format!("{}{}", piece.what, if piece.objective { " ★" } else { "" });
        grid.push(vec![
            Text::new(&piece.number.to_string(), SMALL_STRONG).into(),
            Text::new(&what, if piece.objective { SMALL_STRONG } else { SMALL }).into(),
            Text::new(&piece.size, SMALL).into(),
            route(&piece.places).iter().map(|line| Text::new(line, SMALL)).collect(),
        ]);
    }
    flow.gap(4.0);
    grid.set(&mut flow);
    flow
}

/// In lines that each end with a whole place.
fn route(places: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for place in places {
        match lines.last_mut() {
            Some(line) if line.len() + place.len() <= LETTERS_IN_A_LINE => *line += &format!(" → {place}"),
            Some(_) => lines.push(format!("→ {place}")),
            None => lines.push(place.clone()),
        }
    }
    lines
}
