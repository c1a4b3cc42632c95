//! What a row says of its stage, group and seeds.
//!
//! Other programs fill such columns with anything, such as "Swiss" or "Veterans". So a cell that cannot be read
//! says nothing, and is no fault.

use adjutant_domain::commands::imports::Staging;
use adjutant_domain::formats::round_robin::group_number;
use adjutant_domain::scoring::Seat;

use super::header::Header;
use super::heading::{Field, GROUP_WORDS, STAGE_WORDS};
use crate::files::spreadsheet::{Row, cell};

pub(super) fn read(header: &Header<'_>, row: Row<'_>) -> Staging {
    let group: String = without_label(header.cell(row, Field::Group, Seat::A), GROUP_WORDS);
    Staging {
        stage: number(&without_label(header.cell(row, Field::Stage, Seat::A), STAGE_WORDS)),
        group: number(&group).or_else(|| group_number(&group)),
        seeds: Seat::BOTH.map(|seat| number(header.cell(row, Field::Seed, seat))),
    }
}

/// "a" for "Group A".
fn without_label(text: &str, labels: &str) -> String {
    let words: String = cell::words(text);
    match words.split_once(' ') {
        Some((label, rest)) if cell::is_in(labels, label) => rest.to_owned(),
        _ => words,
    }
}

fn number(text: &str) -> Option<u32> {
    u32::try_from(cell::whole_number(text)?).ok().filter(|number| *number > 0)
}
