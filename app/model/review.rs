//! Why each game of a round is as it is, and all that the round fails to satisfy.

use std::collections::HashSet;

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{self, Note};
use adjutant_domain::scoring::Seat;

use super::ids::PlayerId;
use super::player::Player;
use super::round::{Game, Round};
use super::snapshot::Snapshot;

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
    /// What the organiser should see to before going on.
    pub fn blockers(&self, round: &Round) -> impl Iterator<Item = String> {
        let stale = (self.stale && !round.published).then(|| {
            "Results have changed since this draft was drawn. Draw it again to pair by the new totals."
                .to_owned()
        });
        self.stranded.iter().map(|stranded| stranded.description.clone()).chain(stale)
    }

    /// Everything that is amiss, the gravest first.
    pub fn all_warnings(&self, round: &Round) -> Vec<String> {
        let at_tables = self.games.iter().flat_map(|game| {
            game.warnings.iter().map(move |warning| format!("Table {}: {warning}.", game.table))
        });
        self.blockers(round).chain(self.warnings.iter().cloned()).chain(at_tables).collect()
    }
}

impl Snapshot {
    /// The whole review for staff; for anyone else, only what the pairings themselves give away.
    pub fn review(&self, round: &Round, for_staff: bool) -> Review {
        let is_latest = round.number + 1 == self.next_round();
        let at_tables: HashSet<PlayerId> = round.games.iter().flat_map(|game| [game.a, game.b]).collect();
        let placed = round.placed();
        let expected = |player: &&Player| {
            at_tables.contains(&player.id)
                || (is_latest && player.is_active() && !placed.contains(&player.id))
        };
        let request = self.request(round, self.roster.all().iter().filter(expected));
        let games: Vec<pairing::Pairing> = round.games.iter().map(|game| self.as_drawn(game)).collect();
        let byes: Vec<EntryNumber> = round.byes().map(|player| self.roster.entry(player)).collect();
        let found = pairing::review(&request, &games, &byes);

        let shows_totals = for_staff || !self.event.holds_standings();
        let is_shown = |note: &Note| match note {
            Note::Level { .. } | Note::Totals { .. } => shows_totals,
            other => for_staff || is_public(other),
        };
        let name = |entry: EntryNumber| self.roster.entered_as(entry).map_or("", Player::name).to_owned();
        let words = |notes: &[Note], warning: bool| -> Vec<String> {
            let shown = notes.iter().filter(|note| note.is_warning() == warning && is_shown(note));
            shown.map(|note| note.describe(&name)).collect()
        };
        let remarks = |(game, notes): (&Game, &Vec<Note>)| Remarks {
            table: game.table,
            reasons: words(notes, false),
            warnings: words(notes, true),
        };
        let mut review = Review {
            games: round.games.iter().zip(&found.games).map(remarks).collect(),
            ..Review::default()
        };
        if for_staff {
            review.stranded = self.stranded(round);
            review.stale = round.basis.as_ref().is_some_and(|basis| *basis != self.basis(round.number));
            review.warnings = words(&found.warnings, true).into_iter().map(sentence).collect();
            if !round.published {
                review.warnings.extend(self.unmet_arrangements(round));
                review.warnings.extend(self.cautions());
                review.warnings.extend(round.look_ahead_cut_short.then(|| CUT_SHORT.to_owned()));
            }
        }
        review
    }

    /// What will follow from the size and sides of the field. Empty once round 1 is published.
    pub fn cautions(&self) -> Vec<String> {
        if !self.published().is_empty() || self.roster.field().count() < 2 {
            return Vec::new();
        }
        let first = Round::draft(1, self.event.settings.pairing.opposite_sides);
        let request = self.request(&first, self.roster.all().iter().filter(|player| player.is_active()));
        pairing::forecast(&request).iter().map(ToString::to_string).collect()
    }

    pub fn stranded(&self, round: &Round) -> Vec<Stranded> {
        let has_dropped = |id: PlayerId| self.roster.get(id).is_some_and(|player| !player.is_active());
        let mut stranded: Vec<Stranded> = Vec::new();
        for game in round.games.iter().filter(|game| !game.has_reports()) {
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

    fn as_drawn(&self, game: &Game) -> pairing::Pairing {
        let army = |seat: Seat| {
            self.roster.get(game.player(seat)).map_or(0, |player| player.army_index(game.army(seat)))
        };
        pairing::Pairing {
            a: self.roster.entry(game.a),
            b: self.roster.entry(game.b),
            table: game.table,
            army_a: army(Seat::A),
            army_b: army(Seat::B),
            origin: game.origin,
        }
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

/// A note that stands alone. Those that start with a name keep it as it was typed.
fn sentence(note: String) -> String {
    note.strip_prefix("the round ").map_or_else(|| format!("{note}."), |rest| format!("The round {rest}."))
}
