//! The standings, with a column for each round.

use adjutant_domain::scoring::{Tiebreak, Verdict};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::standings::{Figures, Standings};

use crate::files::spreadsheet;

/// Columns that only some events have come last, so that the others keep their places.
pub fn standings(standings: &Standings<'_>, figures: Figures) -> Vec<u8> {
    let roster: &Roster = &standings.tournament.roster;
    let counters = standings.other_counters();
    let mut rows: Vec<Vec<String>> = vec![headings(standings)];
    for (entrant, row) in standings.rows() {
        let mut cells: Vec<String> = vec![
            row.place.to_string(),
            entrant.name().to_owned(),
            entrant.club().to_owned(),
            players_or_armies(standings, entrant),
        ];
        for line in &row.lines {
            cells.push(match figures {
                Figures::Points => line.points().to_string(),
                Figures::RawScores => line.raw_score().map(|score| score.to_string()).unwrap_or_default(),
            });
        }
        cells.push(row.points.to_string());
        for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
            cells.push(row.count(verdict).to_string());
        }
        for figure in row.tiebreaks.iter().take(standings.tiebreaks().len()) {
            cells.push(figure.rounded(4).to_string());
        }
        cells.push(row.adjusted.to_string());
        cells.push(entrant.details.status.word().to_owned());
        cells.push(row.played().to_string());
        if has_results(standings) {
            cells.extend([row.stage.to_string(), standings.result(row)]);
        }
        cells.extend(counters.iter().map(|(index, _)| row.counters[*index].to_string()));
        if standings.are_of_members() {
            cells.push(roster.team_of(entrant).map(|team| team.name().to_owned()).unwrap_or_default());
        }
        rows.push(cells);
    }
    spreadsheet::write(rows)
}

fn headings(standings: &Standings<'_>) -> Vec<String> {
    let who: String = standings.entrants().heading();
    let brings: &str = if standings.are_of_teams() { "Players" } else { "Army" };
    let mut headings: Vec<String> = ["Place", &who, "Club", brings].map(str::to_owned).into();
    headings.extend(standings.rounds.iter().map(|round| format!("Round {}", round.number)));
    headings.extend(["Points", "Won", "Drawn", "Lost"].map(str::to_owned));
    headings.extend(standings.tiebreaks().iter().map(|tiebreak| match tiebreak {
        // Spreadsheets look the column up by this name.
        Tiebreak::Vp if standings.scoring().score.name.is_none() => "Raw score".to_owned(),
        _ => standings.title_of(tiebreak),
    }));
    headings.extend(["Bonus and penalty", "Status", "Played"].map(str::to_owned));
    if has_results(standings) {
        headings.extend(["Stage", "Result"].map(str::to_owned));
    }
    headings.extend(standings.other_counters().iter().map(|(_, counter)| counter.name.clone()));
    if standings.are_of_members() {
        headings.push("Team".to_owned());
    }
    headings
}

/// Whether points alone do not explain the places.
fn has_results(standings: &Standings<'_>) -> bool {
    standings.has_groups() || !standings.is_by_points()
}

fn players_or_armies(standings: &Standings<'_>, entrant: &Entry) -> String {
    if standings.are_of_teams() {
        standings
            .tournament
            .roster
            .players_of(entrant)
            .into_iter()
            .map(Entry::name)
            .collect::<Vec<&str>>()
            .join(", ")
    } else {
        standings.tournament.army_names(entrant)
    }
}
