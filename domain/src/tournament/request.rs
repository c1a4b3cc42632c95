//! What a format needs to know of a tournament to draw a round, or to explain one.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::Tournament;
use super::arrangement::Arrangement;
use super::game::Entrant;
use super::player::Player;
use super::round::Round;
use super::standings::Standings;
use crate::ids::PlayerId;
use crate::pairing::{Contender, LaterGame, PastGame, PastRound, Request};
use crate::{EntryNumber, text};

/// What stands in a [basis](Tournament::basis) for the opponent of someone with a bye.
const BYE_IN_BASIS: i64 = 0;

impl Tournament {
    pub(super) fn request(&self, round: &Round, players: &[&Player]) -> Request {
        let settings = &self.event.settings;
        let closed = self.tables.iter().filter(|(_, table)| table.closed);
        let mut request: Request = Request {
            round: round.number,
            rounds: settings.stage_of(round.number).last_round,
            seed: settings.pairing.seed,
            opposite_sides: round.opposite_sides,
            clubs_apart: round.number <= settings.pairing.club_apart_rounds,
            first_round: settings.pairing.first_round,
            contenders: self.contenders(round.number, players),
            history: self.rounds_before(round.number).map(|earlier| self.past(earlier)).collect(),
            later_games: Vec::new(),
            later_byes: Vec::new(),
            keep_apart: Vec::new(),
            pinned: Vec::new(),
            closed_tables: closed.map(|(number, _)| *number).collect(),
            table_count: settings.pairing.tables,
        };
        for (_, arrangement) in &self.arrangements {
            match *arrangement {
                Arrangement::Apart { a, b } => request.keep_apart.extend(self.roster.entries(a, b)),
                Arrangement::Game { round: later, a, b, .. } if later > round.number => {
                    let game = self.roster.entries(a, b).map(|(a, b)| LaterGame { a, b, round: later });
                    request.later_games.extend(game);
                }
                Arrangement::Bye { round: later, player } if later > round.number => {
                    request.later_byes.extend(self.roster.entry(player));
                }
                _ => {}
            }
        }
        request
    }

    /// The numbers by which a format knows the entrants of a match.
    pub(super) fn entries(&self, entrants: [Entrant; 2]) -> Option<(EntryNumber, EntryNumber)> {
        let [Entrant::Player(a), Entrant::Player(b)] = entrants;
        self.roster.entries(a, b)
    }

    pub(super) fn byes(&self, round: &Round) -> Vec<EntryNumber> {
        round.byes().filter_map(|player| self.roster.entry(player)).collect()
    }

    /// A digest of what the rounds before `number` mean for its draw: totals, opponents and byes.
    pub(super) fn basis(&self, number: u32) -> Vec<u8> {
        let standings: Standings<'_> = self.standings_within(number - 1);
        // Those of a deleted round count only until there is such a round again, so they are left out.
        let mut from_later: HashMap<PlayerId, i64> = HashMap::new();
        for adjustment in standings.adjustments().into_iter().filter(|one| one.round >= number) {
            *from_later.entry(adjustment.player).or_default() += i64::from(adjustment.points);
        }
        let mut totals: Vec<[i64; 2]> = Vec::new();
        for (player, row) in standings.rows() {
            let total: i64 = row.points - from_later.get(&player.id).copied().unwrap_or(0);
            if total != 0 {
                totals.push([player.entry.0.into(), total]);
            }
        }
        totals.sort_unstable();

        let mut met: Vec<[i64; 2]> = Vec::new();
        for round in self.rounds_before(number) {
            let PastRound { games, byes } = self.past(round);
            met.extend(games.iter().map(|game| [game.a.0.into(), game.b.0.into()]));
            met.extend(byes.iter().map(|entry| [entry.0.into(), BYE_IN_BASIS]));
        }
        met.sort_unstable();

        let mut digest: Sha256 = Sha256::new();
        for figure in totals.iter().chain(&met).flatten() {
            digest.update(figure.to_be_bytes());
        }
        digest.finalize().to_vec()
    }

    fn rounds_before(&self, number: u32) -> impl Iterator<Item = &Round> {
        self.published().iter().filter(move |round| round.number < number)
    }

    fn past(&self, round: &Round) -> PastRound {
        let mut games: Vec<PastGame> = Vec::with_capacity(round.matches.len());
        for met in &round.matches {
            let Some((a, b)) = self.entries(met.entrants()) else { continue };
            let same_side: bool = met.games().iter().any(|game| game.details.same_side);
            games.push(PastGame { a, b, table: met.table(), same_side });
        }
        PastRound { games, byes: self.byes(round) }
    }

    fn contenders(&self, round: u32, players: &[&Player]) -> Vec<Contender> {
        let mut positions: HashMap<PlayerId, (i64, u32)> = HashMap::new();
        for (player, row) in self.standings_within(round - 1).rows() {
            // Round 1 is random or seeded, whatever bonuses have been given.
            positions.insert(player.id, if round == 1 { (0, 1) } else { (row.points, row.place) });
        }
        // Where sides are free text, "red" and "Red" are one side, under the spelling that came first.
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut contenders: Vec<Contender> = Vec::with_capacity(players.len());
        for player in players {
            let mut sides: Vec<Option<String>> = Vec::new();
            for army in &player.details.armies {
                sides.push(army.side(&self.pack).map(|side| {
                    let spelling = spellings.entry(text::fold_case(&side));
                    spelling.or_insert_with(|| self.pack.side_name(&side).to_owned()).clone()
                }));
            }
            let (total, place) = positions.get(&player.id).copied().unwrap_or((0, u32::MAX));
            contenders.push(Contender {
                entry: player.entry,
                total,
                place,
                seeding: player.details.seeding,
                club: player.details.club.clone(),
                sides,
                bye_volunteer: player.details.bye_volunteer,
                spare: player.details.spare,
                fixed_table: player.details.fixed_table,
            });
        }
        contenders
    }
}
