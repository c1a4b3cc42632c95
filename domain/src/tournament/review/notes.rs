//! What the pairing rules have to say of a round or of the field, made to suit its format and its teams.

use std::collections::HashSet;

use crate::formats::Format;
use crate::formats::swiss::{PairBy, Swiss};
use crate::ids::EntryId;
use crate::pairing::{self, Caution, Note, Request};
use crate::scoring::Seat;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::matches::Match;
use crate::tournament::round::Round;

impl Tournament {
    /// What will follow from the size and sides of the field. Empty once round 1 is published.
    pub fn cautions(&self) -> Vec<Caution> {
        let is_swiss: bool = self.event.settings.format(1).is_swiss();
        if !is_swiss || !self.published().is_empty() || self.roster.field().count() < 2 {
            return Vec::new();
        }
        let entrants: Vec<&Entry> = self.roster.active().collect();
        let request: Request = self.request(&self.blank_round(1), &entrants);
        let mut cautions: Vec<Caution> = pairing::forecast(&request);
        // The forecast counts one table for each match.
        if let Some(rules) = &self.event.settings.teams {
            let games: usize = self.roster.field().count() / 2 * rules.size as usize;
            cautions.retain(|caution| !matches!(caution, Caution::TooFewTables { .. }));
            if let Some(open) = request.open_table_count().filter(|open| *open < games) {
                cautions.push(Caution::TooFewTables { games, open });
            }
        }
        cautions
    }

    /// Only those that hold in the round's format.
    pub(super) fn notes_on(&self, round: &Round) -> pairing::Review {
        let expected: Vec<&Entry> = self.under_review(round);
        let games: Vec<pairing::Pairing> =
            round.matches.iter().filter_map(|met| self.as_drawn(met)).collect();
        let mut request: Request = self.request(round, &expected);
        let is_of_teams: bool = self.event.settings.teams.is_some();
        if is_of_teams {
            accept_any_table_of_match(&mut request, &expected, round);
        }
        let mut found: pairing::Review = pairing::review(&request, &games, &self.byes(round));
        if is_of_teams {
            found.warnings.retain(|note| !matches!(note, Note::TooFewTables { .. }));
            for (met, notes) in round.matches.iter().zip(&mut found.games) {
                notes.extend(met.tables().iter().skip(1).flat_map(|table| request.notes_on_table(*table)));
            }
        }

        let format: Format = self.format_of(round);
        found.warnings.retain(|note| applies_in(format, note));
        for notes in &mut found.games {
            notes.retain(|note| applies_in(format, note));
        }
        found
    }

    /// Those who have a match, and in the latest round those who should have one. They are in entry order.
    fn under_review(&self, round: &Round) -> Vec<&Entry> {
        let mut wanted: HashSet<EntryId> = round.at_tables().collect();
        if round.number + 1 == self.next_round() {
            wanted.extend(self.unpaired(round).iter().map(|player| player.id));
        }
        self.roster.all().iter().filter(|player| wanted.contains(&player.id)).collect()
    }

    fn as_drawn(&self, met: &Match) -> Option<pairing::Pairing> {
        let (a, b) = (self.roster.get(met.entrant(Seat::A))?, self.roster.get(met.entrant(Seat::B))?);
        let (army_a, army_b): (usize, usize) = match met {
            Match::OneGame(game) => (a.army_index(game.army_a), b.army_index(game.army_b)),
            Match::Teams(_) => (0, 0),
        };
        Some(pairing::Pairing {
            a: a.number,
            b: b.number,
            table: met.table(),
            army_a,
            army_b,
            origin: met.details().origin,
        })
    }
}

/// The pairing rules know only the first table of a match, so that one stands for any of its tables that a team needs.
fn accept_any_table_of_match(request: &mut Request, teams: &[&Entry], round: &Round) {
    for (contender, team) in request.contenders.iter_mut().zip(teams) {
        if let Some(fixed) = contender.fixed_table
            && let Some((met, _)) = round.match_of(team.id)
            && met.tables().contains(&fixed)
        {
            contender.fixed_table = Some(met.table());
        }
    }
}

/// A format with fixtures has no choice of opponents, so only the notes on tables and attendance hold there.
fn applies_in(format: Format, note: &Note) -> bool {
    match note {
        Note::Level { .. } | Note::Totals { .. } => {
            matches!(format, Format::Swiss(Swiss { pair_by: PairBy::Points, .. }))
        }
        Note::Rematch { .. } | Note::SameSide { .. } | Note::SecondBye { .. } | Note::RepeatsTable { .. } => {
            format.is_swiss()
        }
        _ => true,
    }
}
