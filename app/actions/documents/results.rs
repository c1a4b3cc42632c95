//! The standings on paper.

use std::collections::HashMap;

use adjutant_domain::EntryNumber;
use adjutant_domain::standings::Line;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::prizes::{Adjustment, Award};
use adjutant_domain::tournament::standings::{Standings, line_label, place_label};

use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::Result;
use crate::print::{crosstable, standings};

pub async fn standings(visit: &Visit, after: Option<u32>) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    render(visit, move || {
        let sheet = standings_sheet(&tournament.standings_after(after)?);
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

/// Places can be shared, so each row has a number as well, which names one opponent.
fn crosstable_sheet(table: &Standings<'_>) -> crosstable::Crosstable {
    let numbers: HashMap<EntryNumber, usize> =
        table.rows().map(|(player, _)| player.entry).zip(1..).collect();
    let cell = |line: &Line| {
        let (score, result) = line_label(line);
        let opponent = match line {
            Line::Game { opponent, .. } => {
                numbers.get(opponent).map_or_else(|| "spare".to_owned(), |number| format!("#{number}"))
            }
            _ => String::new(),
        };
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
        rounds: table.after as usize,
        rows: rows.collect(),
        notes: adjustments(table),
    }
}

fn standings_sheet(table: &Standings<'_>) -> standings::Standings {
    let cell = |line: &Line| {
        let (score, mark) = line_label(line);
        standings::RoundCell { score, mark: mark.to_owned() }
    };
    let rows = table.rows().map(|(player, row)| standings::Row {
        place: place_label(row),
        name: table.tournament.roster.name_beside_club(player),
        club: player.club().to_owned(),
        army: player.army_names(&table.tournament.pack),
        dropped: !player.is_active(),
        rounds: row.lines.iter().map(cell).collect(),
        total: row.points.to_string(),
        tiebreaks: table.figures(row),
    });
    let meanings: Vec<String> = table
        .tiebreaks()
        .iter()
        .map(|tiebreak| format!("{} ({})", tiebreak.heading(), tiebreak.meaning()))
        .collect();
    let order = (!meanings.is_empty()).then(|| format!("Ties are broken by {}.", meanings.join(", then ")));
    standings::Standings {
        title: table.title(),
        rounds: table.after as usize,
        tiebreaks: table.tiebreaks().iter().map(|tiebreak| tiebreak.heading().to_owned()).collect(),
        rows: rows.collect(),
        awards: if table.is_final() { awards(table.tournament) } else { Vec::new() },
        notes: ["W won, D drawn, L lost.".to_owned()]
            .into_iter()
            .chain(order)
            .chain(adjustments(table))
            .collect(),
    }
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
