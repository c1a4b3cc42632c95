//! Writing rows that can be read again.

use super::Column;

/// The cells of one row. Those left out are blank.
pub(crate) type Record = Vec<(Column, String)>;

/// A header and a row for each record. A column that no record fills is left out, unless it is `required`.
pub(crate) fn write(columns: &[Column], required: &[Column], records: &[Record]) -> Vec<Vec<String>> {
    let cell = |record: &Record, column: &Column| -> String {
        record.iter().find(|(known, _)| known == column).map(|(_, cell)| cell.clone()).unwrap_or_default()
    };
    let used = |column: &&Column| {
        required.contains(column) || records.iter().any(|record| !cell(record, column).is_empty())
    };
    let columns: Vec<&Column> = columns.iter().filter(used).collect();
    let header: Vec<String> = columns.iter().map(|column| column.heading.to_owned()).collect();
    let body = records.iter().map(|record| columns.iter().map(|column| cell(record, column)).collect());
    std::iter::once(header).chain(body).collect()
}

pub(crate) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(crate) fn flag(value: bool) -> String {
    optional(value.then_some("yes"))
}

/// Each child's cells with its parent's, or the parent's alone if it has no children.
pub(crate) fn under(parent: Record, children: Vec<Record>) -> Vec<Record> {
    if children.is_empty() {
        return vec![parent];
    }
    children.into_iter().map(|child| [parent.clone(), child].concat()).collect()
}
