//! Standings as rows of words, for their own page, for a frame on another site, and for a static site.

use adjutant_domain::standings::Row;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::labels::{line_label, record_label};
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::results_grid::ResultsGrid;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::standings::{Figures, Standings};

pub struct StandingsTables<'a> {
    pub standings: &'a Standings<'a>,
    pub is_raw: bool,
    /// Those that get a column.
    pub rounds: &'a [Round],
    /// One for each group.
    pub tables: Vec<Table<'a>>,
    /// The query string for the pages that explain the rows. Without it, no name is a link.
    pub explanation_query: Option<String>,
}

pub struct Table<'a> {
    /// Empty if there are no groups.
    pub title: String,
    pub rows: Vec<RowView<'a>>,
    pub grid: Option<ResultsGrid<'a>>,
}

pub struct RowView<'a> {
    pub player: &'a Entry,
    pub place: String,
    /// What the place rests on; empty if that is the points.
    pub result: String,
    /// Figure, mark and running total.
    pub rounds: Vec<(String, &'static str, i64)>,
    pub points: i64,
    /// Bonus and penalty points with their sign; empty if there are none.
    pub adjusted: String,
    pub played: usize,
    pub record: String,
    pub figures: Vec<String>,
    pub counters: Vec<i64>,
}

impl<'a> StandingsTables<'a> {
    pub fn new(standings: &'a Standings<'a>, figures: Figures, explanation_query: Option<String>) -> Self {
        let rounds: &[Round] = standings.shown_rounds(figures);
        let mut grids = standings.grids().into_iter();
        let mut tables: Vec<Table<'_>> = Vec::new();
        for (group, number) in standings.groups().into_iter().zip(1..).filter(|(group, _)| !group.is_empty())
        {
            let row = |(player, row)| RowView::new(standings, player, row, figures, rounds.len());
            tables.push(Table {
                title: if standings.has_groups() { group_name(number) } else { String::new() },
                rows: group.into_iter().map(row).collect(),
                grid: grids.next(),
            });
        }
        Self { standings, is_raw: figures == Figures::RawScores, rounds, tables, explanation_query }
    }
}

impl<'a> RowView<'a> {
    fn new(standings: &Standings<'_>, player: &'a Entry, row: &Row, figures: Figures, rounds: usize) -> Self {
        let mut cells: Vec<(String, &'static str, i64)> = Vec::with_capacity(rounds);
        for (line, running) in row.lines.iter().zip(row.running()).take(rounds) {
            let (figure, mark) = line_label(line, figures);
            cells.push((figure, mark, running));
        }
        Self {
            player,
            place: standings.place(row),
            result: if standings.is_by_points() { String::new() } else { standings.result(row) },
            rounds: cells,
            points: row.points,
            adjusted: if row.adjusted == 0 { String::new() } else { format!("{:+}", row.adjusted) },
            played: row.played(),
            record: record_label(row),
            figures: standings.cells(row),
            counters: row.counters.clone(),
        }
    }
}
