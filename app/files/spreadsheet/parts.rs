//! A spreadsheet's titles, headings and body.

use super::cell::{column_letters, quoted, shortened};

/// How far down a spreadsheet its headings are looked for.
pub const MOST_TITLE_ROWS: usize = 30;

/// How a spreadsheet is read unless the organiser says otherwise.
pub struct Outline {
    /// The last row before the data, or 0 if there is none.
    pub heading_row: usize,
    pub columns: Vec<Column>,
}

pub struct Column {
    /// "B: Club", or "Column B".
    pub label: String,
    pub samples: Vec<String>,
    /// The id of what it seems to hold.
    pub role: String,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    pub number: usize,
    pub cells: &'a [String],
}

pub struct Parts<'a> {
    pub titles: Vec<Row<'a>>,
    /// Row 0, with no cells, if the spreadsheet has no headings.
    pub header: Row<'a>,
    pub body: Vec<Row<'a>>,
}

impl<'a> Row<'a> {
    pub fn cell(self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn first(self) -> &'a str {
        self.filled().next().unwrap_or_default()
    }
}

impl<'a> Parts<'a> {
    pub fn new(mut rows: Vec<Row<'a>>, heading_row: usize) -> Self {
        let body = rows.split_off(rows.partition_point(|row| row.number <= heading_row));
        let header = rows.pop().unwrap_or_default();
        Self { titles: rows, header, body }
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.body.iter().map(move |row| row.cell(column)).filter(|value| !value.is_empty())
    }

    pub fn outline(&self, roles: impl Iterator<Item = String>) -> Outline {
        const SAMPLES: usize = 3;
        let column = |(index, role)| {
            let label = match self.header.cell(index) {
                "" => format!("Column {}", column_letters(index)),
                heading => format!("{}: {}", column_letters(index), shortened(heading)),
            };
            Column { label, samples: self.values(index).take(SAMPLES).map(shortened).collect(), role }
        };
        Outline { heading_row: self.header.number, columns: roles.enumerate().map(column).collect() }
    }

    /// A column as the subject of a sentence, or `None` if it is empty.
    pub fn describe(&self, column: usize) -> Option<String> {
        let (letters, value) = (column_letters(column), self.values(column).next()?);
        Some(match self.header.cell(column) {
            "" => format!("Column {letters}, which has no heading and begins with {},", quoted(value)),
            heading => format!("Column {letters}, {},", quoted(heading)),
        })
    }
}
