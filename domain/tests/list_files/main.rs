#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod generated;
mod mutations;
mod pasting;
mod refusals;
mod rosters;
mod samples;
mod shapes;
mod stored;

use adjutant_domain::list_files::{Cost, ReadList, read};

fn list(text: &str) -> ReadList {
    read(text).unwrap().unwrap_or_else(|| panic!("not recognised:\n{text}"))
}

fn cost(text: &str) -> Option<Cost> {
    Some(text.parse().unwrap())
}

/// Each unit as "group | count | name | cost | details".
fn rows(list: &ReadList) -> Vec<String> {
    let mut rows = Vec::new();
    for unit in &list.units {
        let group = unit.group.as_deref().unwrap_or("-");
        let cost = unit.cost.map_or("-".to_owned(), String::from);
        let row = format!("{group} | {} | {} | {cost} | {}", unit.count, unit.name, unit.details.join("; "));
        rows.push(row.trim_end_matches([' ', '|']).to_owned());
    }
    rows
}

/// A roster of one force, which holds `inside`.
fn roster(inside: &str) -> String {
    format!(r#"<roster><forces><force name="Host" catalogueName="Fen">{inside}</force></forces></roster>"#)
}

fn points(value: &str) -> String {
    format!(r#"<costs><cost name="pts" typeId="p" value="{value}"/></costs>"#)
}

fn selection(name: &str, inside: &str) -> String {
    format!(
        r#"<selections><selection name="{name}" number="1" type="unit">{inside}</selection></selections>"#
    )
}
