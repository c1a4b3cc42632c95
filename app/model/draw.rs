//! Puts an event to the domain's draw, and reads the answer back as a round.

use std::collections::{HashMap, HashSet};

use adjutant_domain::pairing::{self, Contender, Draw, LaterGame, Origin, PastGame, PastRound, Pin, Request};
use adjutant_domain::reporting::Reports;
use adjutant_domain::standings::Row;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::arrangement::Arrangement;
use super::ids::PlayerId;
use super::player::{Army, Player};
use super::round::{Benched, Game, Round};
use super::snapshot::Snapshot;
use super::text;
use crate::error::{Error, Result};

/// A game as the organiser names it.
#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub a: PlayerId,
    pub b: PlayerId,
}

/// All that a draw is made from. Two that are equal give the same round, whatever else has changed between them.
#[derive(PartialEq)]
pub struct DrawPlan {
    /// With only what the draw must leave as it is.
    draft: Round,
    request: Request,
}

impl DrawPlan {
    /// This can take many seconds.
    pub fn draw(&self) -> Result<Draw> {
        pairing::draw(&self.request).map_err(Error::conflict)
    }
}

impl Snapshot {
    /// Prepares to draw `draft` afresh around its pinned games, the byes that the organiser gave, and the arrangements.
    pub fn plan_draw(&self, mut draft: Round) -> DrawPlan {
        let is_active = |id: PlayerId| self.roster.get(id).is_some_and(Player::is_active);
        draft.games.retain(|game| game.pinned && is_active(game.a) && is_active(game.b));
        draft.bench.retain(|(player, why)| {
            is_active(*player) && !matches!(why, Benched::Bye { .. } | Benched::ForfeitWin)
        });
        let pins = self.apply_arrangements(&mut draft);
        let benched: HashSet<PlayerId> = draft.bench.iter().map(|(player, _)| *player).collect();
        let available =
            self.roster.all().iter().filter(|player| player.is_active() && !benched.contains(&player.id));
        DrawPlan { request: Request { pinned: pins, ..self.request(&draft, available) }, draft }
    }

    /// The draft that `draw` makes of its plan.
    pub fn drawn(&self, DrawPlan { mut draft, request }: DrawPlan, draw: &Draw) -> Result<Round> {
        let pinned: HashSet<_> = request.pinned.iter().map(|pin| pin.a).collect();
        let earlier = self.draft().into_iter().flat_map(|draft| &draft.games);
        let earlier: HashMap<(PlayerId, PlayerId), &Game> =
            earlier.map(|game| ((game.a, game.b), game)).collect();
        draft.games = self.games(&request, &draw.games)?;
        for game in &mut draft.games {
            game.pinned = [game.a, game.b].iter().any(|player| pinned.contains(&self.roster.entry(*player)));
            // The same two players keep their game, and so whatever hangs from it.
            if let Some(same) = earlier.get(&(game.a, game.b)) {
                *game = same.reseated_as(game);
            }
        }
        if let Some((player, why)) =
            draw.bye.and_then(|entry| self.roster.entered_as(entry)).zip(draw.bye_reason)
        {
            draft.bench.push((player.id, Benched::Bye { why }));
        }
        draft.bench.sort_by_key(|(player, _)| *player);
        draft.look_ahead_cut_short = !draw.exact;
        draft.basis = Some(self.basis(draft.number));
        Ok(draft)
    }

    /// Fills an empty `draft` with the organiser's own games and byes.
    pub fn made_by_hand(&self, mut draft: Round, games: &[Pair], byes: &[PlayerId]) -> Result<Round> {
        let mut named: HashSet<PlayerId> = HashSet::new();
        for id in games.iter().flat_map(|game| [game.a, game.b]).chain(byes.iter().copied()) {
            let name = self.playing(id)?.name();
            if !named.insert(id) {
                return Err(Error::invalid(format!("{name} is in the round twice. Name each player once.")));
            }
        }
        draft.games = self.seated(&draft, games)?;
        draft.games.sort_by_key(|game| game.table);
        draft.bench = byes.iter().map(|player| (*player, Benched::AwardedBye)).collect();
        Ok(draft)
    }

    /// A player who can be given a game.
    pub(super) fn playing(&self, id: PlayerId) -> Result<&Player> {
        match self.roster.named(id)? {
            player if player.is_active() => Ok(player),
            player => Err(Error::invalid(format!(
                "{} has dropped or has no place. Reinstate them first.",
                player.name()
            ))),
        }
    }

    /// Games for `pairs`, at tables that `round` leaves free.
    pub fn seated(&self, round: &Round, pairs: &[Pair]) -> Result<Vec<Game>> {
        let players = pairs.iter().flat_map(|pair| [pair.a, pair.b]).filter_map(|id| self.roster.get(id));
        let mut request = self.request(round, players);
        request.closed_tables.extend(round.games.iter().map(|game| game.table));
        let entries: Vec<_> =
            pairs.iter().map(|pair| (self.roster.entry(pair.a), self.roster.entry(pair.b))).collect();
        let mut games = self.games(&request, &pairing::seat(&request, &entries))?;
        games.iter_mut().for_each(|game| game.origin = Origin::ByHand);
        Ok(games)
    }

    /// What the domain needs to draw or explain `round` for `players`.
    pub(super) fn request<'a>(&self, round: &Round, players: impl Iterator<Item = &'a Player>) -> Request {
        let settings = &self.event.settings;
        let entry = |id: PlayerId| self.roster.entry(id);
        let past = |earlier: &Round| PastRound {
            games: (earlier.games.iter())
                .map(|game| PastGame {
                    a: entry(game.a),
                    b: entry(game.b),
                    table: game.table,
                    same_side: game.same_side,
                })
                .collect(),
            byes: earlier.byes().map(entry).collect(),
        };
        let (mut keep_apart, mut later_games, mut later_byes) = (Vec::new(), Vec::new(), Vec::new());
        for (_, arrangement) in &self.arrangements {
            match *arrangement {
                Arrangement::Apart { a, b } => keep_apart.push((entry(a), entry(b))),
                Arrangement::Game { round: later, a, b, .. } if later > round.number => {
                    later_games.push(LaterGame { a: entry(a), b: entry(b), round: later });
                }
                Arrangement::Bye { round: later, player } if later > round.number => {
                    later_byes.push(entry(player))
                }
                _ => {}
            }
        }
        Request {
            round: round.number,
            rounds: settings.rounds,
            seed: settings.pairing.seed,
            opposite_sides: round.opposite_sides,
            clubs_apart: round.number <= settings.pairing.club_apart_rounds,
            first_round: settings.pairing.first_round,
            contenders: self.contenders(round.number, players),
            history: self.rounds_before(round.number).map(past).collect(),
            later_games,
            later_byes,
            keep_apart,
            pinned: Vec::new(),
            closed_tables: self
                .tables
                .iter()
                .filter(|(_, table)| table.closed)
                .map(|(number, _)| *number)
                .collect(),
            table_count: settings.pairing.tables,
        }
    }

    /// A digest of what the rounds before `number` mean for its draw: totals, opponents and byes.
    pub(super) fn basis(&self, number: u32) -> Vec<u8> {
        let entry = |id: PlayerId| i64::from(self.roster.entry(id).0);
        let standings = self.standings_within(number - 1);
        // Those of a deleted round count only until there is such a round again, so they are left out.
        let mut from_later: HashMap<PlayerId, i64> = HashMap::new();
        for adjustment in standings.adjustments().into_iter().filter(|one| one.round >= number) {
            *from_later.entry(adjustment.player).or_default() += i64::from(adjustment.points);
        }
        let mut totals: Vec<[i64; 2]> = Vec::new();
        for (player, row) in standings.rows() {
            let total = row.points - from_later.get(&player.id).copied().unwrap_or(0);
            totals.extend((total != 0).then(|| [entry(player.id), total]));
        }
        totals.sort_unstable();
        let mut met: Vec<[i64; 2]> = Vec::new();
        for round in self.rounds_before(number) {
            met.extend(round.games.iter().map(|game| [entry(game.a), entry(game.b)]));
            met.extend(round.byes().map(|player| [entry(player), 0]));
        }
        met.sort_unstable();
        let bytes: Vec<u8> =
            totals.iter().chain(&met).flatten().flat_map(|figure| figure.to_be_bytes()).collect();
        Sha256::digest(bytes).to_vec()
    }

    fn rounds_before(&self, number: u32) -> impl Iterator<Item = &Round> {
        self.published().iter().filter(move |round| round.number < number)
    }

    fn contenders<'a>(&self, round: u32, players: impl Iterator<Item = &'a Player>) -> Vec<Contender> {
        let standings = self.standings_within(round - 1);
        // Round 1 is random or seeded, whatever bonuses have been given.
        let position = |row: &Row| if round == 1 { (0, 1) } else { (row.points, row.place) };
        let positions: HashMap<PlayerId, (i64, u32)> =
            standings.rows().map(|(player, row)| (player.id, position(row))).collect();
        // Where sides are free text, "red" and "Red" are one side, under the spelling that came first.
        let mut spellings: HashMap<String, String> = HashMap::new();
        let mut side = |army: &Army| {
            let side = army.side(&self.pack)?;
            Some(
                spellings
                    .entry(text::fold_case(&side))
                    .or_insert_with(|| self.pack.side_name(&side).to_owned())
                    .clone(),
            )
        };
        let contender = |player: &Player| {
            let (total, place) = positions.get(&player.id).copied().unwrap_or((0, u32::MAX));
            Contender {
                entry: player.entry,
                total,
                place,
                seeding: player.details.seeding,
                club: player.details.club.clone(),
                sides: player.details.armies.iter().map(&mut side).collect(),
                bye_volunteer: player.details.bye_volunteer,
                spare: player.details.spare,
                fixed_table: player.details.fixed_table,
            }
        };
        players.map(contender).collect()
    }

    /// Benches those arranged to miss `draft`, and returns every game that the draw must keep. What is
    /// already in the draft comes first; the review names any arrangement that loses to it.
    fn apply_arrangements(&self, draft: &mut Round) -> Vec<Pin> {
        let pin = |a: PlayerId, b: PlayerId, table: Option<u32>| Pin {
            a: self.roster.entry(a),
            b: self.roster.entry(b),
            table,
        };
        let mut pins: Vec<Pin> =
            draft.games.iter().map(|game| pin(game.a, game.b, Some(game.table))).collect();
        let placed = draft.placed();
        let is_free =
            |id: &PlayerId| !placed.contains(id) && self.roster.get(*id).is_some_and(Player::is_active);
        for (_, arrangement) in &self.arrangements {
            if arrangement.round() != Some(draft.number) || !arrangement.players().iter().all(is_free) {
                continue;
            }
            match *arrangement {
                Arrangement::Bye { player, .. } => draft.bench.push((player, Benched::AwardedBye)),
                Arrangement::SitOut { player, .. } => draft.bench.push((player, Benched::SitsOut)),
                Arrangement::Game { a, b, table, .. } => {
                    let table = table.filter(|table| pins.iter().all(|pin| pin.table != Some(*table)));
                    pins.push(pin(a, b, table));
                }
                Arrangement::Apart { .. } => {}
            }
        }
        pins
    }

    fn games(&self, request: &Request, drawn: &[pairing::Pairing]) -> Result<Vec<Game>> {
        let contenders: HashMap<_, &Contender> =
            request.contenders.iter().map(|contender| (contender.entry, contender)).collect();
        let game = |drawn: &pairing::Pairing| {
            let (a, b) = (self.roster.entered_as(drawn.a)?, self.roster.entered_as(drawn.b)?);
            let armies = (drawn.army_a, drawn.army_b);
            Some(Game {
                id: Game::UNSAVED,
                round: request.round,
                table: drawn.table,
                a: a.id,
                b: b.id,
                army_a: a.details.armies.get(drawn.army_a).and_then(|army| army.id),
                army_b: b.details.armies.get(drawn.army_b).and_then(|army| army.id),
                same_side: pairing::same_side(contenders.get(&drawn.a)?, contenders.get(&drawn.b)?, armies),
                origin: drawn.origin,
                pinned: false,
                reports: Reports::default(),
                edited_by_own_player: false,
                version: 1,
                staff_version: 1,
            })
        };
        let games: Option<Vec<Game>> = drawn.iter().map(game).collect();
        games.ok_or_else(|| {
            Error::internal(anyhow::anyhow!("the draw named a player who is not in the event"))
        })
    }
}
