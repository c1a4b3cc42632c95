//! What the pairing rules need to know of a tournament to draw a round, to seat its games, or to explain them.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};

use super::Tournament;
use super::arrangement::Arrangement;
use super::entry::Entry;
use super::round::Round;
use super::standings::Standings;
use crate::formats::Format;
use crate::formats::swiss::PairBy;
use crate::ids::EntryId;
use crate::pairing::{Contender, LaterGame, PastGame, PastRound, Request};
use crate::{EntryNumber, text};

/// What stands in a [basis](Tournament::basis) for the opponent of someone with a bye.
const BYE_IN_BASIS: i64 = 0;

/// How well a [contender](Contender) has done.
struct Merit {
    total: i64,
    path: String,
    place: u32,
}

impl Merit {
    fn by_place_alone(place: u32) -> Self {
        Self { total: 0, path: String::new(), place }
    }
}

impl Tournament {
    pub(super) fn request(&self, round: &Round, players: &[&Entry]) -> Request {
        let settings = &self.event.settings;
        let format: Format = self.format_of(round);
        let mut request: Request = Request {
            round: round.number,
            seed: settings.pairing.seed,
            opposite_sides: round.opposite_sides,
            contenders: self.contenders(round, players),
            ..Request::default()
        };
        if format.is_league() {
            return request;
        }
        let closed = self.tables.iter().filter(|(_, table)| table.closed);
        request.closed_tables = closed.map(|(number, _)| *number).collect();
        request.table_count = settings.pairing.tables;
        // A knockout's games keep to the first tables, whoever has had them.
        if format.knockout().is_none() {
            for earlier in self.published().iter().filter(|earlier| earlier.number < round.number) {
                request.history.push(if earlier.stage == round.stage {
                    self.past(earlier)
                } else {
                    PastRound::default()
                });
            }
        }
        if let Format::Swiss(swiss) = format {
            request.rounds =
                self.rounds.partition_point(|earlier| earlier.stage < round.stage) as u32 + swiss.rounds;
            request.clubs_apart = round.number <= settings.pairing.club_apart_rounds;
            request.first_round = settings.pairing.first_round;
            self.add_arrangements(&mut request);
        }
        request
    }

    fn add_arrangements(&self, request: &mut Request) {
        let later_rounds: RangeInclusive<u32> = request.round + 1..=request.rounds;
        for (_, arrangement) in &self.arrangements {
            match *arrangement {
                Arrangement::Apart { a, b } => request.keep_apart.extend(self.roster.entries(a, b)),
                Arrangement::Game { round: later, a, b, .. } if later_rounds.contains(&later) => {
                    let game = self.roster.entries(a, b).map(|(a, b)| LaterGame { a, b, round: later });
                    request.later_games.extend(game);
                }
                Arrangement::Bye { round: later, player } if later_rounds.contains(&later) => {
                    request.later_byes.extend(self.roster.entry(player));
                }
                _ => {}
            }
        }
    }

    /// The numbers by which a format knows the entrants of a match.
    pub(super) fn entries(&self, [a, b]: [EntryId; 2]) -> Option<(EntryNumber, EntryNumber)> {
        self.roster.entries(a, b)
    }

    pub(super) fn byes(&self, round: &Round) -> Vec<EntryNumber> {
        round.byes().filter_map(|player| self.roster.entry(player)).collect()
    }

    /// A digest of what a round would be drawn from now. `None` if a correction cannot put it out of date.
    pub(crate) fn basis(&self, round: &Round) -> Option<Vec<u8>> {
        match self.format_of(round) {
            _ if round.lineup.is_some() => Some(self.intake(round.stage).basis()),
            Format::Swiss(swiss) => Some(self.swiss_basis(round, swiss.pair_by)),
            _ => None,
        }
    }

    /// Totals, opponents and byes.
    fn swiss_basis(&self, round: &Round, pair_by: PairBy) -> Vec<u8> {
        let number: u32 = round.number;
        let standings: Standings<'_> = self.stage_standings_after(round.stage, number - 1);
        // Those of a deleted round count only until there is such a round again, so they are left out.
        let mut from_later: HashMap<EntryId, i64> = HashMap::new();
        for adjustment in standings.adjustments().into_iter().filter(|one| one.round >= number) {
            *from_later.entry(adjustment.player).or_default() += i64::from(adjustment.points);
        }
        let mut totals: Vec<[i64; 2]> = Vec::new();
        let mut paths: Vec<(EntryNumber, String)> = Vec::new();
        for (player, row) in standings.rows() {
            let total: i64 = row.points - from_later.get(&player.id).copied().unwrap_or(0);
            if pair_by == PairBy::WinPath && row.played() > 0 {
                paths.push((player.number, pair_by.measure(row).1));
            } else if pair_by == PairBy::Points && total != 0 {
                totals.push([player.number.0.into(), total]);
            }
        }
        totals.sort_unstable();
        paths.sort_unstable();

        let mut met: Vec<[i64; 2]> = Vec::new();
        for round in standings.rounds {
            let PastRound { games, byes } = self.past(round);
            met.extend(games.iter().map(|game| [game.a.0.into(), game.b.0.into()]));
            met.extend(byes.iter().map(|entry| [entry.0.into(), BYE_IN_BASIS]));
        }
        met.sort_unstable();

        let mut digest: Sha256 = Sha256::new();
        for figure in totals.iter().chain(&met).flatten() {
            digest.update(figure.to_be_bytes());
        }
        paths.iter().for_each(|(_, path)| digest.update(path));
        digest.finalize().to_vec()
    }

    fn past(&self, round: &Round) -> PastRound {
        let mut games: Vec<PastGame> = Vec::with_capacity(round.matches.len());
        for met in &round.matches {
            let Some((a, b)) = self.entries(met.entrants()) else { continue };
            let same_side: bool = met.details().same_side;
            games.push(PastGame { a, b, table: met.table(), same_side });
        }
        PastRound { games, byes: self.byes(round) }
    }

    /// Outside Swiss they are placed in the order given, so that their games get the tables in that order.
    fn merits(&self, round: &Round, players: &[&Entry]) -> HashMap<EntryId, Merit> {
        let Format::Swiss(swiss) = self.format_of(round) else {
            return players
                .iter()
                .zip(1..)
                .map(|(player, place)| (player.id, Merit::by_place_alone(place)))
                .collect();
        };
        let standings: Standings<'_> = self.stage_standings_after(round.stage, round.number - 1);
        let mut merits: HashMap<EntryId, Merit> = HashMap::new();
        for (player, row) in standings.rows() {
            // A first round is random or seeded, whatever bonuses have been given.
            let merit: Merit = if standings.rounds.is_empty() {
                Merit::by_place_alone(1)
            } else {
                let (total, path) = swiss.pair_by.measure(row);
                Merit { total, path, place: row.place }
            };
            merits.insert(player.id, merit);
        }
        merits
    }

    fn contenders(&self, round: &Round, players: &[&Entry]) -> Vec<Contender> {
        let format: Format = self.format_of(round);
        let mut merits: HashMap<EntryId, Merit> = self.merits(round, players);
        // Where sides are free text, "red" and "Red" are one side, under the spelling that came first.
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut contenders: Vec<Contender> = Vec::with_capacity(players.len());
        for player in players {
            let mut sides: Vec<Option<String>> = Vec::new();
            for side in self.sides_of(player) {
                sides.push(side.map(|side| {
                    let spelling = spellings.entry(text::fold_case(&side));
                    spelling.or_insert_with(|| self.pack.side_name(&side).to_owned()).clone()
                }));
            }
            // Anyone who has no place in the standings, such as the spare, comes last.
            let Merit { total, path, place } =
                merits.remove(&player.id).unwrap_or(Merit::by_place_alone(u32::MAX));
            contenders.push(Contender {
                entry: player.number,
                total,
                path,
                place,
                seeding: player.details.seeding,
                club: player.details.club.clone(),
                sides,
                bye_volunteer: player.details.bye_volunteer,
                spare: player.details.spare,
                fixed_table: self.fixed_table_of(player).filter(|_| !format.is_league()),
            });
        }
        contenders
    }
}
