//! What an event adds to the record of those who played in it.

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Entry;
use super::round::Round;
use super::standings::Standings;
use crate::ids::EntryId;
use crate::scoring::Verdict;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placings {
    /// How many entrants have a place.
    pub field: u32,
    /// Each player of a team or pair has its place.
    pub players: Vec<(EntryId, u32)>,
}

/// One game that was played to a result.
pub struct Meeting<'a> {
    /// Two, in doubles.
    pub opponents: Vec<&'a Entry>,
    pub verdict: Verdict,
    pub faction: Option<&'a str>,
}

impl Tournament {
    pub fn placings(&self) -> Placings {
        let entrants: Vec<(&Entry, u32)> = places_of_those_who_played(&self.standings());
        let mut placings: Placings = Placings { field: entrants.len() as u32, players: Vec::new() };
        for (entrant, place) in entrants {
            placings
                .players
                .extend(self.roster.players_of(entrant).into_iter().map(|player| (player.id, place)));
        }
        placings
    }

    /// A bye or a walkover is not one.
    pub fn meetings_of(&self, player: EntryId) -> Vec<Meeting<'_>> {
        let (seated, mut meetings): (EntryId, Vec<Meeting<'_>>) = (self.roster.seated_as(player), Vec::new());
        for game in self.published().iter().flat_map(Round::games) {
            let Some((seat, outcome)) = game.seat_of(seated).zip(game.reports.outcome()) else { continue };
            let own = self.all_fielded(game, seat).into_iter().find(|(own, _)| own.id == player);
            meetings.push(Meeting {
                opponents: self.all_fielded(game, seat.other()).into_iter().map(|(other, _)| other).collect(),
                verdict: outcome.verdict(seat),
                faction: own.and_then(|(_, army)| Some(self.pack.nation_name(army.nation.as_deref()?))),
            });
        }
        meetings
    }
}

/// Someone who has yet to play may be ahead on a bonus, and takes nobody's award or season points.
pub(super) fn places_of_those_who_played<'a>(standings: &Standings<'a>) -> Vec<(&'a Entry, u32)> {
    let mut places: Vec<(&'a Entry, u32)> = Vec::new();
    let (mut place, mut place_in_standings): (u32, Option<u32>) = (0, None);
    for (player, row) in standings.rows().filter(|(_, row)| row.played() > 0) {
        if place_in_standings != Some(row.place) {
            (place, place_in_standings) = (places.len() as u32 + 1, Some(row.place));
        }
        places.push((player, place));
    }
    places
}
