//! Why each game of a round is as it is, and all that the round fails to satisfy.

use std::collections::HashSet;

use super::Tournament;
use super::game::Game;
use super::player::Player;
use super::round::Round;
use crate::EntryNumber;
use crate::ids::PlayerId;
use crate::pairing::{self, Note};
use crate::scoring::Seat;

const STALE: &str =
    "Results have changed since this draft was drawn. Draw it again to pair by the new totals.";
const CUT_SHORT: &str = "There were too many ways to play the later rounds to try them all. This draw has the \
    fewest rematches possible now, but may not be the best by the other rules.";

#[derive(Debug, Default)]
pub struct Review {
    /// One for each game, in the round's order.
    pub games: Vec<Remarks>,
    /// Players who have dropped but are still expected. A draft with any cannot be published.
    pub stranded: Vec<Stranded>,
    /// Whether the results that it was drawn from have changed since.
    pub stale: bool,
    /// Those that belong to no one game.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub table: u32,
    pub reasons: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct Stranded {
    pub dropped: PlayerId,
    pub description: String,
}

impl Review {
    /// What the organiser should fix before going on.
    pub fn blockers(&self, round: &Round) -> Vec<String> {
        let mut blockers: Vec<String> =
            self.stranded.iter().map(|stranded| stranded.description.clone()).collect();
        if self.stale && !round.published {
            blockers.push(STALE.to_owned());
        }
        blockers
    }

    /// Everything that is amiss, the gravest first.
    pub fn all_warnings(&self, round: &Round) -> Vec<String> {
        let mut all: Vec<String> = self.blockers(round);
        all.extend_from_slice(&self.warnings);
        for game in &self.games {
            all.extend(game.warnings.iter().map(|warning| format!("Table {}: {warning}.", game.table)));
        }
        all
    }
}

impl Tournament {
    /// The whole review for staff; for anyone else, only what the pairings themselves give away.
    pub fn review(&self, round: &Round, for_staff: bool) -> Review {
        let found: pairing::Review = self.notes_on(round);
        let shows_totals: bool = for_staff || !self.event.holds_standings();
        let name = |entry: EntryNumber| self.roster.entered_as(entry).map_or("", Player::name).to_owned();

        let mut review: Review = Review::default();
        for (game, notes) in round.games().zip(&found.games) {
            let mut remarks: Remarks = Remarks { table: game.table, ..Remarks::default() };
            for note in notes {
                let is_shown: bool = match note {
                    Note::Level { .. } | Note::Totals { .. } => shows_totals,
                    _ => for_staff || is_public(note),
                };
                if is_shown && note.is_warning() {
                    remarks.warnings.push(note.describe(&name));
                } else if is_shown {
                    remarks.reasons.push(note.describe(&name));
                }
            }
            review.games.push(remarks);
        }
        if !for_staff {
            return review;
        }

        review.stranded = self.stranded(round);
        review.stale = round.basis.as_ref().is_some_and(|basis| *basis != self.basis(round.number));
        review.warnings = found.warnings.iter().map(|note| note.sentence(&name)).collect();
        if !round.published {
            review.warnings.extend(self.unmet_arrangements(round));
            review.warnings.extend(self.cautions());
            review.warnings.extend(round.look_ahead_cut_short.then(|| CUT_SHORT.to_owned()));
        }
        review
    }

    fn notes_on(&self, round: &Round) -> pairing::Review {
        let is_latest: bool = round.number + 1 == self.next_round();
        let (at_tables, placed): (HashSet<PlayerId>, HashSet<PlayerId>) =
            (round.at_tables().collect(), round.placed());
        let mut expected: Vec<&Player> = Vec::new();
        for player in self.roster.all() {
            let is_left_out: bool = is_latest && player.is_active() && !placed.contains(&player.id);
            if at_tables.contains(&player.id) || is_left_out {
                expected.push(player);
            }
        }
        let games: Vec<pairing::Pairing> = round.games().filter_map(|game| self.as_drawn(game)).collect();
        pairing::review(&self.request(round, &expected), &games, &self.byes(round))
    }

    /// What will follow from the size and sides of the field. Empty once round 1 is published.
    pub fn cautions(&self) -> Vec<String> {
        if !self.published().is_empty() || self.roster.field().count() < 2 {
            return Vec::new();
        }
        let request = self.request(&self.blank_round(1), &self.roster.active().collect::<Vec<&Player>>());
        pairing::forecast(&request).iter().map(ToString::to_string).collect()
    }

    pub fn stranded(&self, round: &Round) -> Vec<Stranded> {
        let has_dropped = |id: PlayerId| self.roster.get(id).is_some_and(|player| !player.is_active());
        let mut stranded: Vec<Stranded> = Vec::new();
        for game in round.games().filter(|game| !game.has_reports()) {
            for seat in Seat::BOTH.into_iter().filter(|seat| has_dropped(game.player(*seat))) {
                let (gone, left) =
                    (self.roster.name(game.player(seat)), self.roster.name(game.player(seat.other())));
                let description =
                    format!("{gone} has dropped, so {left} has no opponent at table {}.", game.table);
                stranded.push(Stranded { dropped: game.player(seat), description });
            }
        }
        for dropped in round.byes().filter(|player| !round.published && has_dropped(*player)) {
            let description = format!("{} has dropped, but still has a bye.", self.roster.name(dropped));
            stranded.push(Stranded { dropped, description });
        }
        stranded
    }

    fn unmet_arrangements(&self, round: &Round) -> Vec<String> {
        let mut unmet: Vec<String> = Vec::new();
        for (_, arrangement) in &self.arrangements {
            if arrangement.round() == Some(round.number) && !arrangement.is_met_by(round) {
                unmet.push(format!(
                    "You arranged that {}, but the draft differs.",
                    arrangement.in_words(&self.roster)
                ));
            }
        }
        unmet
    }

    fn as_drawn(&self, game: &Game) -> Option<pairing::Pairing> {
        let (a, b) = (self.roster.get(game.a)?, self.roster.get(game.b)?);
        Some(pairing::Pairing {
            a: a.entry,
            b: b.entry,
            table: game.table,
            army_a: a.army_index(game.army_a),
            army_b: b.army_index(game.army_b),
            origin: game.details.origin,
        })
    }
}

/// Who is kept apart, who needs a fixed table, and the seeding are the organiser's own business.
fn is_public(note: &Note) -> bool {
    matches!(
        note,
        Note::OppositeSides { .. }
            | Note::LookAhead
            | Note::SparePlays { .. }
            | Note::Rematch { .. }
            | Note::SameSide { .. }
    )
}
