//! Why each game of a round is as it is, and all that the round fails to satisfy.

use std::collections::{HashMap, HashSet};

use super::Tournament;
use super::entry::Entry;
use super::lineup::{Lineup, group_name};
use super::matches::Match;
use super::round::{Benched, Round};
use crate::formats::Format;
use crate::formats::swiss::{PairBy, Swiss};
use crate::ids::EntryId;
use crate::pairing::{self, Caution, Note, Origin, Request};
use crate::scoring::Seat;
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

#[derive(Debug)]
pub struct Stranded {
    pub dropped: EntryId,
    pub description: String,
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
        let shows_totals: bool = for_staff || !self.event.holds_standings();
        let name = |entry: EntryNumber| self.roster.entered_as(entry).map_or("", Entry::name).to_owned();

        let mut review: Review = Review::default();
        let (format, reasons): (Format, Vec<Option<String>>) =
            (self.format_of(round), self.reasons(round, shows_totals));
        for ((met, notes), reason) in round.matches.iter().zip(&found.games).zip(reasons) {
            let mut remarks: Remarks = Remarks {
                game: met
                    .place()
                    .map_or_else(|| self.roster.name_match(met), |place| text::capitalised(&place)),
                reasons: Vec::from_iter(reason),
                warnings: Vec::new(),
            };
            for note in notes.iter().filter(|note| applies_in(format, note)) {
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
            review.matches.push(remarks);
        }
        if !for_staff {
            return review;
        }

        review.stranded = self.stranded(round);
        let is_settled: bool = round.published && round.lineup.is_some();
        review.stale = !is_settled && round.basis.is_some() && round.basis != self.basis(round);
        let warnings = found.warnings.iter().filter(|note| applies_in(format, note));
        review.warnings = warnings.map(|note| note.sentence(&name)).collect();
        review.warnings.extend(self.hindsight(round));
        if !round.published && !review.stale && round.lineup.as_ref().is_some_and(|lineup| !lineup.by_hand) {
            review.warnings.extend(self.intake(round.stage).notes());
        }
        if !round.published
            && round.lineup.is_some()
            && self.rounds.iter().flat_map(Round::games).any(|game| game.reports.postponed)
        {
            review.warnings.push(POSTPONED.to_owned());
        }
        if !round.published {
            review.warnings.extend(self.unmet_arrangements(round));
            review.warnings.extend(self.gaps_in_teams());
            review
                .warnings
                .extend(self.cautions().iter().map(|caution| caution.describe(self.entrants().many())));
            review.warnings.extend(round.look_ahead_cut_short.then(|| CUT_SHORT.to_owned()));
        }
        review
    }

    /// Why each game is played, where the format has its own answer.
    fn reasons(&self, round: &Round, shows_totals: bool) -> Vec<Option<String>> {
        let lineup: Option<&Lineup> = self.lineup(round.stage);
        let mut reasons: Vec<Option<String>> = Vec::new();
        let entrants = round.matches.iter().map(Match::entrants);
        match self.format_of(round) {
            Format::Swiss(Swiss { pair_by: PairBy::WinPath, .. }) if shows_totals => {
                let rows = self.stage_standings(round.stage, round.number - 1).rows();
                let paths: HashMap<EntryId, String> =
                    rows.map(|(player, row)| (player.id, PairBy::WinPath.measure(row).1)).collect();
                let path = |player: EntryId| paths.get(&player).filter(|path| !path.is_empty());
                reasons.extend(entrants.map(|[a, b]| Some(format!("{} v {}", path(a)?, path(b)?))));
            }
            Format::Swiss(Swiss { pair_by: PairBy::Random, .. }) => {
                let is_drawn = |met: &Match| met.details().origin != Origin::ByHand;
                reasons.extend(
                    round.matches.iter().map(|met| is_drawn(met).then(|| "drawn at random".to_owned())),
                );
            }
            Format::RoundRobin(_) | Format::League(_) if lineup.is_some_and(Lineup::has_groups) => {
                let groups: HashMap<EntryId, u32> = lineup.map(Lineup::groups_by_player).unwrap_or_default();
                reasons.extend(entrants.map(|[a, _]| groups.get(&a).copied().map(group_name)));
            }
            Format::Knockout(_) => {
                for [a, b] in entrants {
                    let seeds =
                        lineup.filter(|_| shows_totals).and_then(|own| own.seed_of(a).zip(own.seed_of(b)));
                    reasons.push(match seeds {
                        _ if self.is_for_third_place(round.number, a) => Some("for third place".to_owned()),
                        seeds => seeds.map(|(a, b)| format!("seed {a} v seed {b}")),
                    });
                }
            }
            _ => {}
        }
        reasons.resize(round.matches.len(), None);
        reasons
    }

    fn notes_on(&self, round: &Round) -> pairing::Review {
        let is_latest: bool = round.number + 1 == self.next_round();
        let mut wanted: HashSet<EntryId> = round.at_tables().collect();
        wanted.extend(self.unpaired(round).iter().filter(|_| is_latest).map(|player| player.id));
        let expected: Vec<&Entry> =
            self.roster.all().iter().filter(|player| wanted.contains(&player.id)).collect();
        let games: Vec<pairing::Pairing> =
            round.matches.iter().filter_map(|met| self.as_drawn(met)).collect();
        let mut request: Request = self.request(round, &expected);
        if self.event.settings.teams.is_none() {
            return pairing::review(&request, &games, &self.byes(round));
        }
        // The review knows only the first table of each match.
        let fixed = request
            .contenders
            .iter_mut()
            .zip(&expected)
            .filter(|(contender, _)| contender.fixed_table.is_some());
        for (contender, team) in fixed {
            let own = round
                .match_of(team.id)
                .filter(|(met, _)| met.tables().iter().any(|table| contender.fixed_table == Some(*table)));
            contender.fixed_table = own.map(|(met, _)| met.table()).or(contender.fixed_table);
        }
        let mut found: pairing::Review = pairing::review(&request, &games, &self.byes(round));
        found.warnings.retain(|note| !matches!(note, Note::TooFewTables { .. }));
        for (met, notes) in round.matches.iter().zip(&mut found.games) {
            notes.extend(met.tables().iter().skip(1).flat_map(|table| request.notes_on_table(*table)));
        }
        found
    }

    /// What will follow from the size and sides of the field. Empty once round 1 is published.
    pub fn cautions(&self) -> Vec<Caution> {
        let is_swiss: bool = self.event.settings.format(1).is_swiss();
        if !is_swiss || !self.published().is_empty() || self.roster.field().count() < 2 {
            return Vec::new();
        }
        let request = self.request(&self.blank_round(1), &self.roster.active().collect::<Vec<&Entry>>());
        let mut cautions: Vec<Caution> = pairing::forecast(&request);
        if let Some(rules) = &self.event.settings.teams {
            let games: usize = self.roster.field().count() / 2 * rules.size as usize;
            cautions.retain(|caution| !matches!(caution, Caution::TooFewTables { .. }));
            cautions.extend(
                request
                    .open_table_count()
                    .filter(|open| *open < games)
                    .map(|open| Caution::TooFewTables { games, open }),
            );
        }
        cautions
    }

    pub fn stranded(&self, round: &Round) -> Vec<Stranded> {
        let has_dropped = |id: EntryId| self.roster.get(id).is_some_and(|player| !player.is_active());
        let mut stranded: Vec<Stranded> = Vec::new();
        for met in round.matches.iter().filter(|met| !met.has_reports()) {
            for seat in Seat::BOTH.into_iter().filter(|seat| has_dropped(met.entrant(*seat))) {
                let (gone, left) =
                    (self.roster.name(met.entrant(seat)), self.roster.name(met.entrant(seat.other())));
                let place: String = met.place().map(|place| format!(" at {place}")).unwrap_or_default();
                let description: String = format!("{gone} has dropped, so {left} has no opponent{place}.");
                stranded.push(Stranded { dropped: met.entrant(seat), description });
            }
        }
        for dropped in round.byes().filter(|player| !round.published && has_dropped(*player)) {
            let description = format!("{} has dropped, but still has a bye.", self.roster.name(dropped));
            stranded.push(Stranded { dropped, description });
        }
        for dropped in round.lineup.iter().filter(|_| !round.published).flat_map(Lineup::players) {
            let fault: &str = match self.roster.get(dropped) {
                _ if stranded.iter().any(|earlier| earlier.dropped == dropped) => continue,
                Some(player) if !player.is_active() => "has dropped, but is still in the stage",
                Some(player) if player.details.spare => "is now the spare, but is still in the stage",
                _ if round.benched(dropped) == Some(Benched::Retired) => "has come back, but has no game",
                _ => continue,
            };
            stranded
                .push(Stranded { dropped, description: format!("{} {fault}.", self.roster.name(dropped)) });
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

/// A format with fixtures has no choice of opponents, so only the notes on tables and attendance hold there.
fn applies_in(format: Format, note: &Note) -> bool {
    match note {
        Note::Level { .. } | Note::Totals { .. } => {
            matches!(format, Format::Swiss(Swiss { pair_by: PairBy::Points, .. }))
        }
        Note::Rematch { .. } | Note::SameSide { .. } | Note::SecondBye { .. } => format.is_swiss(),
        Note::RepeatsTable { .. } => format.is_swiss(),
        _ => true,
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
