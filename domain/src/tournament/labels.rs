//! The parts of a row of the standings, as pages and paper show them.

use super::standings::Figures;
use crate::formats::knockout::round_name;
use crate::scoring::{Tiebreak, Verdict};
use crate::standings::{Fate, Figure, Line, Row, Run};

/// "Winner", or "Lost in the semi-finals".
pub fn run_label(run: Run) -> String {
    match run.fate {
        Fate::StillIn if run.last_of == 1 => "Winner".to_owned(),
        Fate::StillIn => format!("In the {}", round_name(run.last_of).to_lowercase()),
        Fate::WonThirdPlace => "Won the game for third place".to_owned(),
        Fate::PlaysForThirdPlace => "Plays for third place".to_owned(),
        Fate::Out => format!("Lost in the {}", round_name(run.last_of).to_lowercase()),
    }
}

/// "3–1–2": wins, draws and losses.
pub fn record_label(row: &Row) -> String {
    format!("{}–{}–{}", row.count(Verdict::Win), row.count(Verdict::Draw), row.count(Verdict::Loss))
}

/// As [`place_label`], but within their group if they are in one.
pub fn group_place_label(row: &Row) -> String {
    match row.group() {
        Some(own) => format!("{}{}", if own.shares_place { "=" } else { "" }, own.place),
        None => place_label(row),
    }
}

/// "3", or "=3" if it is shared.
pub fn place_label(row: &Row) -> String {
    format!("{}{}", if row.shares_place { "=" } else { "" }, row.place)
}

/// One round's figure, and a mark for how it came.
pub fn line_label(line: &Line, figures: Figures) -> (String, &'static str) {
    let mark = match (line, line.verdict()) {
        (Line::Blank, _) => return ("–".to_owned(), ""),
        (Line::Bye { .. }, _) => "bye",
        (Line::Walkover { verdict: Verdict::Win, .. }, _) => "w/o",
        (_, verdict) => verdict.map_or("", Verdict::letter),
    };
    match figures {
        Figures::Points => (line.points().to_string(), mark),
        Figures::RawScores => {
            (line.raw_score().map_or_else(|| "–".to_owned(), |score| score.to_string()), mark)
        }
    }
}

pub fn figure_label(tiebreak: &Tiebreak, figure: Figure) -> String {
    if tiebreak.is_fractional() { format!("{:.2}", figure.rounded(2)) } else { figure.to_string() }
}
