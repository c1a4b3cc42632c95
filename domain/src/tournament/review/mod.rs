//! Why each game of a round is as it is, and all that the round fails to satisfy.

mod notes;
mod reasons;
mod stranded;

pub use stranded::Stranded;

use super::Tournament;
use super::entry::Entry;
use super::round::Round;
use crate::pairing::{self, Note};
use crate::{EntryNumber, text};

const STALE: &str =
    "Results have changed since this draft was drawn. Draw it again to pair by the new totals.";
const STALE_LINEUP: &str = "The players, or their order, have changed since this draft was drawn. Draw it again to seed them afresh.";
const POSTPONED: &str = "A postponed game has no result yet. Once this round is published, that result cannot \
    change who is in.";
const CUT_SHORT: &str = "There were too many ways to play the later rounds to try them all. This draw has the \
    fewest rematches possible now, but may not be the best by the other rules.";

#[derive(Debug, Default)]
pub struct Review {
    /// One for each match, in the round's order.
    pub matches: Vec<Remarks>,
    /// Players who have dropped but are still expected. A draft with any cannot be published.
    pub stranded: Vec<Stranded>,
    /// Whether the results that it was drawn from have changed since.
    pub stale: bool,
    /// Those that belong to no one game.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// "Table 3", or "Ada v Ben".
    pub game: String,
    pub reasons: Vec<String>,
    pub warnings: Vec<String>,
}

impl Review {
    /// What the organiser should fix before going on.
    pub fn blockers(&self, round: &Round) -> Vec<String> {
        let mut blockers: Vec<String> =
            self.stranded.iter().map(|stranded| stranded.description.clone()).collect();
        if self.stale && !round.published {
            blockers.push(if round.lineup.is_some() { STALE_LINEUP } else { STALE }.to_owned());
        }
        blockers
    }

    /// Everything that is amiss, the gravest first.
    pub fn all_warnings(&self, round: &Round) -> Vec<String> {
        let mut all: Vec<String> = self.blockers(round);
        all.extend_from_slice(&self.warnings);
        for game in &self.matches {
            all.extend(game.warnings.iter().map(|warning| format!("{}: {warning}.", game.game)));
        }
        all
    }
}

impl Tournament {
    /// The whole review for staff; for anyone else, only what the pairings themselves give away.
    pub fn review(&self, round: &Round, for_staff: bool) -> Review {
        let found: pairing::Review = self.notes_on(round);
        let matches: Vec<Remarks> = self.remarks_on(round, &found.games, for_staff);
        if !for_staff {
            return Review { matches, ..Review::default() };
        }

        let is_settled: bool = round.published && round.lineup.is_some();
        let stale: bool = !is_settled && round.basis.is_some() && round.basis != self.basis(round);
        let name = |entry: EntryNumber| self.name_of_number(entry);
        let mut warnings: Vec<String> = found.warnings.iter().map(|note| note.sentence(&name)).collect();
        warnings.extend(self.hindsight(round));
        if !round.published {
            warnings.extend(self.warnings_for_draft(round, stale));
        }
        Review { matches, stranded: self.stranded(round), stale, warnings }
    }

    /// `notes` has those of each match, in the round's order.
    fn remarks_on(&self, round: &Round, notes: &[Vec<Note>], for_staff: bool) -> Vec<Remarks> {
        let shows_totals: bool = for_staff || !self.event.holds_standings();
        let reasons: Vec<Option<String>> = self.reasons(round, shows_totals);
        let name = |entry: EntryNumber| self.name_of_number(entry);
        let mut all: Vec<Remarks> = Vec::new();
        for ((met, notes), reason) in round.matches.iter().zip(notes).zip(reasons) {
            let game: String = match met.place() {
                Some(place) => text::capitalised(&place),
                None => self.roster.name_match(met),
            };
            let mut remarks: Remarks =
                Remarks { game, reasons: Vec::from_iter(reason), warnings: Vec::new() };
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
            all.push(remarks);
        }
        all
    }

    fn warnings_for_draft(&self, draft: &Round, is_stale: bool) -> Vec<String> {
        let mut warnings: Vec<String> = Vec::new();
        if let Some(lineup) = &draft.lineup {
            if !is_stale && !lineup.by_hand {
                warnings.extend(self.intake(draft.stage).notes());
            }
            if self.rounds.iter().flat_map(Round::games).any(|game| game.reports.postponed) {
                warnings.push(POSTPONED.to_owned());
            }
        }
        for (_, arrangement) in &self.arrangements {
            if arrangement.round() == Some(draft.number) && !arrangement.is_met_by(draft) {
                let arranged: String = arrangement.in_words(&self.roster);
                warnings.push(format!("You arranged that {arranged}, but the draft differs."));
            }
        }
        warnings.extend(self.gaps_in_teams());
        for caution in self.cautions() {
            warnings.push(caution.describe(self.entrants().many()));
        }
        if draft.look_ahead_cut_short {
            warnings.push(CUT_SHORT.to_owned());
        }
        warnings
    }

    fn name_of_number(&self, entry: EntryNumber) -> String {
        self.roster.entered_as(entry).map_or("", Entry::name).to_owned()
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
