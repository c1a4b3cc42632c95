//! What a row says of a game beside its scores and its winner: counters, a concession, and points set by hand.

use adjutant_domain::reporting::SetPoints;
use adjutant_domain::scoring::{Given, Seat};

use super::header::Header;
use super::heading::Field;
use super::words::read_winner;
use super::{Person, ResultsError, score};
use crate::files::spreadsheet::{Row, cell};

const TICKED: &str = "yes|y|x|true|ja|oui|si";
const UNTICKED: &str = "no|n|false|nein|non";

/// A blank cell is 0. A counter that has no column is left out.
pub(super) fn add_counters(header: &Header<'_>, row: Row<'_>, given: &mut Given) -> Result<(), ResultsError> {
    for (index, counter) in header.scoring.counters.iter().enumerate() {
        let field: Field = Field::Counter(index);
        let [a, b] = Seat::BOTH.map(|seat| header.cell(row, field, seat));
        let values: (i32, i32) = match (header.has(field, Seat::A), header.has(field, Seat::B)) {
            (false, false) => continue,
            (true, false) if !cell::is_placeholder(a) => score::pair(row.number, a)?,
            _ => (count(row.number, a, counter.tick)?, count(row.number, b, counter.tick)?),
        };
        given.a.counters.insert(counter.id.clone(), values.0);
        given.b.counters.insert(counter.id.clone(), values.1);
    }
    Ok(())
}

fn count(row: usize, text: &str, is_tick: bool) -> Result<i32, ResultsError> {
    if is_tick && (cell::is_in(TICKED, &cell::words(text)) || text.starts_with(['✓', '✔'])) {
        return Ok(1);
    }
    if is_tick && cell::is_in(UNTICKED, &cell::words(text)) {
        return Ok(0);
    }
    Ok(score::single(row, text)?.unwrap_or(0))
}

pub(super) fn conceded(
    header: &Header<'_>,
    row: Row<'_>,
    a: &Person,
    b: &Person,
) -> Result<Option<Seat>, ResultsError> {
    let text: &str = header.cell(row, Field::Conceded, Seat::A);
    if cell::is_placeholder(text) || cell::is_in(UNTICKED, &cell::words(text)) {
        return Ok(None);
    }
    let seat: Option<Seat> = read_winner(text, a, b).and_then(|named| named.seat());
    seat.map(Some).ok_or_else(|| {
        ResultsError::bad_value(
            row.number,
            "who conceded",
            text,
            "the name of one of its players, or nothing",
        )
    })
}

pub(super) fn set_points(header: &Header<'_>, row: Row<'_>) -> Result<Option<SetPoints>, ResultsError> {
    let [a, b] = Seat::BOTH.map(|seat| score::single(row.number, header.cell(row, Field::SetPoints, seat)));
    match (a?, b?) {
        (Some(a), Some(b)) => {
            Ok(Some(SetPoints { a, b, reason: header.cell(row, Field::PointsReason, Seat::A).to_owned() }))
        }
        (None, None) => Ok(None),
        _ => Err(ResultsError::bad_value(row.number, "one player’s set points", "", "both, or neither")),
    }
}
