//! The standings on paper.

use std::collections::HashMap;

use adjutant_domain::EntryNumber;
use adjutant_domain::standings::{GroupPlace, Line};
use adjutant_domain::teams::TeamRules;
use adjutant_domain::text::in_sentence;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::labels::{line_label, place_label, record_label};
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::prizes::Adjustment;
use adjutant_domain::tournament::standings::{Figures, Scope, Standings};
use adjutant_domain::tournament::tree::Part;

use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::{Error, Result};
use crate::print::{bracket, crosstable, results_grid, standings};

pub async fn standings(visit: &Visit, scope: Scope, figures: Figures) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    render(visit, move || {
        let sheet = standings_sheet(&tournament.standings_for(scope)?, figures);
        Ok(standings::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

pub async fn crosstable(visit: &Visit) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    render(visit, move || {
        Ok(crosstable::render(&letterhead(&tournament), &crosstable_sheet(&tournament.standings()))?)
    })
    .await
}

pub async fn bracket(visit: &Visit) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    render(visit, move || {
        let parts: Vec<Part> = tournament.tree();
        if parts.is_empty() {
            return Err(Error::not_found("There is no bracket until a knockout is published."));
        }
        let title: String = tournament.event.settings.stage_name(tournament.current_stage());
        Ok(bracket::render(&letterhead(&tournament), &title, tournament.entrants(), &parts)?)
    })
    .await
}

/// Of `stage`, or else of the latest round robin or league.
pub async fn grid(visit: &Visit, stage: Option<u32>) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    render(visit, move || {
        let stages: Vec<Standings<'_>> =
            tournament.standings_for(Scope { after: None, stage, of_players: false })?.stages();
        let latest =
            stages.iter().rev().map(|table| (table, table.grids())).find(|(_, grids)| !grids.is_empty());
        let (table, grids) = latest.ok_or_else(|| {
            Error::not_found("There is no grid until a round robin or a league is published.")
        })?;
        let title: String = format!("Results {}", table.moment());
        Ok(results_grid::render(&letterhead(&tournament), &title, table.entrants(), &grids)?)
    })
    .await
}

/// Places can be shared, so each row has a number as well, which names one opponent.
fn crosstable_sheet(table: &Standings<'_>) -> crosstable::Crosstable {
    let numbers: HashMap<EntryNumber, usize> =
        table.rows().map(|(player, _)| player.number).zip(1..).collect();
    let cell = |line: &Line| {
        let (score, result) = line_label(line, Figures::Points);
        let number = |opponent| {
            numbers.get(&opponent).map_or_else(|| "spare".to_owned(), |number| format!("#{number}"))
        };
        let opponent: String = line.opponent().map(number).unwrap_or_default();
        crosstable::RoundCell { opponent, result: result.to_owned(), score }
    };
    let rows = table.rows().zip(1_usize..).map(|((player, row), number)| crosstable::Row {
        place: place_label(row),
        number,
        name: table.tournament.roster.distinct_name(player.id),
        dropped: !player.is_active(),
        rounds: row.lines.iter().map(cell).collect(),
        total: row.points.to_string(),
    });
    crosstable::Crosstable {
        title: format!("Crosstable {}", table.moment()),
        entrants: table.entrants(),
        rounds: table.after as usize,
        rows: rows.collect(),
        notes: adjustments(table),
    }
}

fn standings_sheet(table: &Standings<'_>, figures: Figures) -> standings::Standings {
    let cell = |line: &Line| {
        let (score, mark) = line_label(line, figures);
        standings::RoundCell { score, mark: mark.to_owned() }
    };
    let counters = table.other_counters();
    let mut rows: Vec<standings::Row> = Vec::new();
    for (player, row) in table.groups().into_iter().flatten() {
        let group: Option<GroupPlace> = row.group().filter(|_| table.has_groups());
        let totals: Vec<String> =
            counters.iter().map(|(index, _)| row.counters[*index].to_string()).collect();
        rows.push(standings::Row {
            group: group.map(|own| group_name(own.group)).unwrap_or_default(),
            place: table.place(row),
            name: table.tournament.roster.name_beside_club(player),
            club: table.tournament.roster.affiliation(player).to_owned(),
            army: table.tournament.army_names(player),
            result: if table.is_by_points() { String::new() } else { table.result(row) },
            dropped: !player.is_active(),
            rounds: row.lines.iter().map(cell).collect(),
            total: row.points.to_string(),
            figures: [vec![row.played().to_string(), record_label(row)], table.cells(row), totals].concat(),
        });
    }
    let scoring = table.scoring();
    let mut headings: Vec<String> = vec!["Played".to_owned(), "W–D–L".to_owned()];
    headings.extend(table.columns().map(|tiebreak| tiebreak.heading(scoring)));
    headings.extend(counters.iter().map(|(_, counter)| counter.heading().to_owned()));
    standings::Standings {
        title: table.title(),
        entrants: table.entrants(),
        are_of_members: table.are_of_members(),
        rounds: table.shown_rounds(figures).iter().map(|round| round.number).collect(),
        figures: headings,
        rows,
        awards: if table.is_final() { awards(table.tournament) } else { Vec::new() },
        notes: notes(table, figures),
    }
}

/// What is printed under the standings, to explain them.
fn notes(table: &Standings<'_>, figures: Figures) -> Vec<String> {
    let mut notes: Vec<String> = vec!["W won, D drawn, L lost.".to_owned()];
    if figures == Figures::RawScores {
        notes.push(
            "Each round shows what was scored in the game, and not the points that it gave.".to_owned(),
        );
    }
    notes.extend(table.rule().map(str::to_owned));
    if table.are_of_teams() {
        notes.extend(table.tournament.event.settings.teams.as_ref().map(TeamRules::describe_matches));
    }
    let mut tiebreaks: Vec<String> = Vec::new();
    for tiebreak in table.tiebreaks() {
        tiebreaks.push(format!("{} ({})", tiebreak.heading(table.scoring()), table.meaning_of(tiebreak)));
    }
    if !tiebreaks.is_empty() {
        notes.push(format!("Ties are broken by {}.", tiebreaks.join(", then ")));
    }
    for (_, counter) in table.other_counters() {
        if counter.short.is_some() {
            notes.push(format!("{} is the total of {}.", counter.heading(), in_sentence(&counter.name)));
        }
    }
    notes.extend(adjustments(table));
    notes
}

fn adjustments(table: &Standings<'_>) -> Vec<String> {
    let line = |one: &Adjustment| {
        format!(
            "{}’s total includes {:+}: {}",
            table.tournament.roster.distinct_name(one.player),
            one.points,
            one.reason
        )
    };
    table.adjustments().into_iter().map(line).collect()
}

fn awards(tournament: &Tournament) -> Vec<String> {
    let line = |award: Award| format!("{}: {}", award.title, tournament.roster.names(&award.players));
    tournament.awards().into_iter().map(line).collect()
}
