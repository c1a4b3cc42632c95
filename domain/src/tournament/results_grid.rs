//! Everyone against everyone: the results of a group, as a grid.

use std::collections::HashMap;

use super::entry::Entry;
use super::lineup::group_name;
use super::standings::Standings;
use crate::ids::{EntryId, GameId};
use crate::scoring::{Seat, Verdict};

pub struct ResultsGrid<'a> {
    /// Empty if the stage has one group.
    pub title: String,
    /// In the order of the standings, which is also that of the columns.
    pub rows: Vec<GridRow<'a>>,
}

pub struct GridRow<'a> {
    pub player: &'a Entry,
    pub name: String,
    /// For each column, their meetings with that player. `None` in their own.
    pub cells: Vec<Option<Vec<Meeting>>>,
}

#[derive(Clone, Debug)]
pub struct Meeting {
    /// With the row's own score first. Empty until there is a result.
    pub score: String,
    pub verdict: Option<Verdict>,
    /// That of its match. A walkover has none.
    pub game: Option<GameId>,
}

impl Meeting {
    /// "W", "D", "L", or nothing.
    pub fn mark(&self) -> &'static str {
        self.verdict.map_or("", Verdict::letter)
    }
}

impl<'a> Standings<'a> {
    /// One for each group. None unless these are the standings of a round robin or a league that has begun.
    pub fn grids(&self) -> Vec<ResultsGrid<'a>> {
        if self.rounds.is_empty() || self.format().is_none_or(|format| format.round_robin().is_none()) {
            return Vec::new();
        }
        let mut meetings: HashMap<(EntryId, EntryId), Vec<Meeting>> = self.meetings();
        let mut grids: Vec<ResultsGrid<'a>> = Vec::new();
        for (group, number) in self.groups().into_iter().zip(1..) {
            let mut rows: Vec<GridRow<'a>> = Vec::new();
            for &(player, _) in &group {
                let mut cells: Vec<Option<Vec<Meeting>>> = Vec::new();
                for (opponent, _) in &group {
                    let theirs: Vec<Meeting> = meetings.remove(&(player.id, opponent.id)).unwrap_or_default();
                    cells.push((opponent.id != player.id).then_some(theirs));
                }
                rows.push(GridRow { player, name: self.tournament.roster.distinct_name(player.id), cells });
            }
            grids.push(ResultsGrid {
                title: if self.has_groups() { group_name(number) } else { String::new() },
                rows,
            });
        }
        grids
    }

    /// By player and opponent, in the order of the rounds.
    fn meetings(&self) -> HashMap<(EntryId, EntryId), Vec<Meeting>> {
        let mut meetings: HashMap<(EntryId, EntryId), Vec<Meeting>> = HashMap::new();
        for round in self.rounds {
            for (met, seat) in round.matches.iter().flat_map(|met| Seat::BOTH.map(|seat| (met, seat))) {
                meetings.entry((met.entrant(seat), met.entrant(seat.other()))).or_default().push(Meeting {
                    score: self
                        .tournament
                        .winner_of(met)
                        .and(self.tournament.scoreline_in(met, seat))
                        .unwrap_or_default(),
                    verdict: self.tournament.verdict_in(met, seat),
                    game: Some(met.id()),
                });
            }
            for (winner, loser) in round.walkovers() {
                for (pair, verdict) in [((winner, loser), Verdict::Win), ((loser, winner), Verdict::Loss)] {
                    let meeting: Meeting =
                        Meeting { score: "w/o".to_owned(), verdict: Some(verdict), game: None };
                    meetings.entry(pair).or_default().push(meeting);
                }
            }
        }
        meetings
    }
}
