//! The sheets from which the hall's tables are laid out.

use adjutant_domain::terrain::{self, Finding, TableMap};
use adjutant_domain::tournament::Tournament;

use crate::actions::access::Staff;
use crate::actions::printing::{letterhead, render};
use crate::error::Result;
use crate::print;
use crate::print::terrain::{SetUpSheets, Table};

/// For every open table after the list of what to bring, or for just one table.
pub async fn set_up_sheets(staff: &Staff, only: Option<u32>) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    render(staff, move || Ok(print::terrain::render(&letterhead(&tournament), &sheets(&tournament, only)?)?))
        .await
}

fn sheets(tournament: &Tournament, only: Option<u32>) -> Result<SetUpSheets<'_>> {
    let rules = tournament.terrain_rules()?;
    let maps: Vec<(u32, &TableMap)> = match only {
        Some(number) => vec![(number, &tournament.hall_map(number)?.map)],
        None => tournament.maps_in_use().collect(),
    };
    let mut tables: Vec<Table<'_>> = Vec::new();
    for &(number, map) in &maps {
        let findings: Vec<Finding> = rules.findings(map);
        tables.push(Table { number, name: tournament.table(number).name.unwrap_or_default(), map, findings });
    }
    let all: Vec<&TableMap> = maps.into_iter().map(|(_, map)| map).collect();
    Ok(SetUpSheets {
        totals: if only.is_some() { Vec::new() } else { terrain::totals(&all) },
        owned: &tournament.event.settings.terrain_owned,
        tables,
    })
}
