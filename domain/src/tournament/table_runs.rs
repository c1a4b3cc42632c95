//! Neighbouring tables for the games of a team match.
//!
//! The hall's open tables are cut into runs, with one run for each match. A draw sees only the first table of each.

use std::collections::HashSet;

use super::Tournament;
use super::arrangement::Arrangement;
use super::entry::Entry;
use super::matches::Match;
use super::round::Round;
use crate::pairing::Request;

pub(super) struct TableRuns(Vec<Vec<u32>>);

impl Tournament {
    /// More than any round can use. `None` if every match is one game.
    pub(super) fn table_runs(&self, round: &Round) -> Option<TableRuns> {
        let size: usize = self.event.settings.teams.as_ref()?.size as usize;
        let in_hall: usize = self.event.settings.pairing.tables.unwrap_or(0) as usize;
        let fixed = self.roster.all().iter().filter_map(|entry| entry.details.fixed_table);
        let arranged = self.arrangements.iter().filter_map(|(_, arrangement)| match arrangement {
            Arrangement::Game { table, .. } => *table,
            _ => None,
        });
        let pinned = round.matches.iter().map(Match::table);
        let last_wanted: usize = fixed.chain(arranged).chain(pinned).max().unwrap_or(0) as usize;
        let in_use: usize = round.matches.len() * size;
        // Each table that is in use may spoil a run of its own.
        let count: usize =
            self.roster.entrants().count() + in_use + in_hall.max(last_wanted).div_ceil(size) + 1;
        let is_league: bool = self.format_of(round).is_league();
        let is_open = |number: &u32| is_league || self.tables.get(number).is_none_or(|table| !table.closed);
        let open: Vec<u32> = (1..).filter(is_open).take(count * size).collect();
        Some(TableRuns(open.chunks(size).map(<[u32]>::to_vec).collect()))
    }

    /// The table that an entrant needs, or that one of a team's players does.
    pub(super) fn fixed_table_of(&self, entrant: &Entry) -> Option<u32> {
        let of_player = || self.roster.available(entrant.id).find_map(|member| member.details.fixed_table);
        entrant.details.fixed_table.or_else(of_player)
    }
}

impl TableRuns {
    /// Makes a request for games into one for matches. Any table that it has closed is taken.
    pub(super) fn narrow(&self, request: &mut Request) {
        request.closed_tables.sort_unstable();
        let is_free =
            |run: &&Vec<u32>| run.iter().all(|table| request.closed_tables.binary_search(table).is_err());
        let firsts: Vec<u32> = self.0.iter().filter(is_free).map(|run| run[0]).collect();
        let last: u32 = self.0.iter().flatten().copied().next_back().unwrap_or(0);
        request.closed_tables = (1..=last).filter(|table| firsts.binary_search(table).is_err()).collect();
        request.table_count = request.table_count.map(|count| {
            self.0.iter().filter_map(|run| run.last().copied()).rfind(|last| *last <= count).unwrap_or(0)
        });
        let fixed = request.contenders.iter_mut().map(|contender| &mut contender.fixed_table);
        for table in fixed.chain(request.pinned.iter_mut().map(|pin| &mut pin.table)) {
            *table = table.and_then(|table| self.with(table)).map(|run| run[0]);
        }
        // Two tables that are pinned may lie in one run.
        let mut pinned: HashSet<u32> = HashSet::new();
        for pin in &mut request.pinned {
            pin.table.take_if(|table| !pinned.insert(*table));
        }
    }

    /// The run that has this table.
    pub(super) fn with(&self, table: u32) -> Option<&[u32]> {
        let after: usize = self.0.partition_point(|run| run[0] <= table);
        self.0.get(after.checked_sub(1)?).filter(|run| run.contains(&table)).map(Vec::as_slice)
    }
}
