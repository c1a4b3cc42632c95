//! Puts a tournament to its format's draw, and reads the answer back as a round.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::arrangement::Arrangement;
use super::entry::Entry;
use super::game::{Game, GameDetails, GameKind};
use super::lineup::Lineup;
use super::match_ups::MatchMaker;
use super::matches::Match;
use super::round::{Benched, Round};
use super::table_runs::TableRuns;
use crate::EntryNumber;
use crate::ids::{EntryId, GameId, NewIds};
use crate::pairing::{self, Contender, Draw, Pairing, Pin, Request};
use crate::refusal::{Refusal, Result};
use crate::scoring::Seat;

/// A game as the organiser names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub a: EntryId,
    pub b: EntryId,
}

/// All that a draw is made from. Two that are equal give the same round, whatever else has changed between them.
#[derive(PartialEq)]
pub(crate) struct DrawPlan {
    /// With only what the draw must leave as it is.
    draft: Round,
    /// Only a Swiss round has anything to work out.
    request: Option<Request>,
}

impl DrawPlan {
    /// This can take many seconds.
    pub(crate) fn draw(&self) -> Result<Option<Draw>> {
        self.request.as_ref().map(pairing::draw).transpose().map_err(Refusal::conflict)
    }
}

impl Tournament {
    /// A draft with nobody in it.
    pub fn blank_round(&self, number: u32) -> Round {
        Round::blank(number, self.stage_of(number).number, self.event.settings.pairing.opposite_sides)
    }

    /// Whether `round` is, or would be, the first of a stage that needs a lineup.
    pub(crate) fn settles_lineup(&self, round: &Round) -> bool {
        let is_first: bool =
            self.rounds_of(round.stage).first().is_none_or(|first| first.number == round.number);
        is_first && self.needs_lineup(round.stage)
    }

    /// Prepares to draw `draft` afresh. The first round of a stage takes its lineup afresh too.
    pub(crate) fn plan_draw(&self, mut draft: Round) -> Result<DrawPlan> {
        if self.settles_lineup(&draft) {
            let lineup: Lineup = self.intake(draft.stage).lineup();
            self.check_lineup(draft.stage, &lineup)?;
            draft.lineup = Some(lineup);
        }
        Ok(if self.format_of(&draft).is_swiss() {
            self.plan_swiss(draft)
        } else {
            DrawPlan { draft, request: None }
        })
    }

    /// The draft that `draw` makes of its plan.
    pub(crate) fn drawn(&self, plan: DrawPlan, draw: Option<Draw>, ids: &mut NewIds) -> Round {
        let mut draft: Round = match plan.request.zip(draw) {
            Some((request, draw)) => self.with_draw(plan.draft, &request, &draw, ids),
            None => self.with_fixtures(plan.draft, ids),
        };
        draft.basis = self.basis(&draft);
        draft
    }

    /// The draw goes around the pinned games, the byes that the organiser gave, and the arrangements.
    fn plan_swiss(&self, mut draft: Round) -> DrawPlan {
        let mut available: Vec<&Entry> =
            self.active_in(draft.stage, draft.lineup.as_ref().or(self.lineup(draft.stage)));
        let here: HashSet<EntryId> = available.iter().map(|player| player.id).collect();
        draft.matches.retain(|met| {
            met.details().pinned && met.entrants().iter().all(|entrant| here.contains(entrant))
        });
        draft.bench.retain(|(player, why)| {
            here.contains(player) && !matches!(why, Benched::Bye { .. } | Benched::ForfeitWin)
        });
        let pinned: Vec<Pin> = self.apply_arrangements(&mut draft, &here);
        let benched: HashSet<EntryId> = draft.bench.iter().map(|(player, _)| *player).collect();
        available.retain(|player| !benched.contains(&player.id));
        DrawPlan {
            request: Some(self.narrowed(&draft, Request { pinned, ..self.request(&draft, &available) })),
            draft,
        }
    }

    fn with_draw(&self, mut draft: Round, request: &Request, draw: &Draw, ids: &mut NewIds) -> Round {
        let pinned: HashSet<EntryId> = request
            .pinned
            .iter()
            .filter_map(|pin| self.roster.entered_as(pin.a))
            .map(|player| player.id)
            .collect();
        draft.matches = self.new_matches(&draft, request, &draw.games, ids);
        for met in &mut draft.matches {
            met.details_mut().pinned = met.entrants().iter().any(|entrant| pinned.contains(entrant));
        }
        self.keep_draft_matches(&mut draft);
        if let Some(player) = draw.bye.and_then(|entry| self.roster.entered_as(entry))
            && let Some(why) = draw.bye_reason
        {
            draft.bench.push((player.id, Benched::Bye { why }));
        }
        draft.bench.sort_by_key(|(player, _)| *player);
        draft.look_ahead_cut_short = !draw.exact;
        draft
    }

    /// Matches for `pairs`, in the same order, at tables that `round` leaves free.
    pub(crate) fn seated(&self, round: &Round, pairs: &[Pair], ids: &mut NewIds) -> Vec<Match> {
        let players: Vec<&Entry> =
            pairs.iter().flat_map(|pair| [pair.a, pair.b]).filter_map(|id| self.roster.get(id)).collect();
        let mut request: Request = self.request(round, &players);
        request.closed_tables.extend(round.matches.iter().flat_map(Match::tables));
        let request: Request = self.narrowed(round, request);
        let entries: Vec<(EntryNumber, EntryNumber)> =
            pairs.iter().filter_map(|pair| self.roster.entries(pair.a, pair.b)).collect();
        self.new_matches(round, &request, &pairing::seat(&request, &entries), ids)
    }

    /// Between teams, a table stands for the run of tables that it begins.
    fn narrowed(&self, round: &Round, mut request: Request) -> Request {
        if let Some(runs) = self.table_runs(round) {
            runs.narrow(&mut request);
        }
        request
    }

    /// Benches those arranged to miss `draft`, and returns every game that the draw must keep. What is
    /// already in the draft comes first; the review names any arrangement that loses to it.
    fn apply_arrangements(&self, draft: &mut Round, here: &HashSet<EntryId>) -> Vec<Pin> {
        let mut pins: Vec<Pin> = draft
            .matches
            .iter()
            .filter_map(|met| self.pin(met.entrant(Seat::A), met.entrant(Seat::B), Some(met.table())))
            .collect();
        let placed: HashSet<EntryId> = draft.placed();
        for (_, arrangement) in &self.arrangements {
            let are_free: bool =
                arrangement.players().iter().all(|player| !placed.contains(player) && here.contains(player));
            if arrangement.round() != Some(draft.number) || !are_free {
                continue;
            }
            match *arrangement {
                Arrangement::Bye { player, .. } => draft.bench.push((player, Benched::AwardedBye)),
                Arrangement::SitOut { player, .. } => draft.bench.push((player, Benched::SitsOut)),
                Arrangement::Game { a, b, table, .. } => {
                    let free_table: Option<u32> =
                        table.filter(|table| pins.iter().all(|pin| pin.table != Some(*table)));
                    pins.extend(self.pin(a, b, free_table));
                }
                Arrangement::Apart { .. } => {}
            }
        }
        pins
    }

    fn pin(&self, a: EntryId, b: EntryId, table: Option<u32>) -> Option<Pin> {
        let (a, b) = self.roster.entries(a, b)?;
        Some(Pin { a, b, table })
    }

    fn new_matches(
        &self,
        round: &Round,
        request: &Request,
        pairings: &[Pairing],
        ids: &mut NewIds,
    ) -> Vec<Match> {
        let mut known: HashMap<EntryNumber, (&Contender, &Entry)> = HashMap::new();
        for contender in &request.contenders {
            known.extend(
                self.roster.entered_as(contender.entry).map(|player| (player.number, (contender, player))),
            );
        }
        let (runs, maker): (Option<TableRuns>, MatchMaker<'_>) =
            (self.table_runs(round), self.match_maker(round));
        let mut matches: Vec<Match> = Vec::with_capacity(pairings.len());
        for drawn in pairings {
            let (Some((first, a)), Some((second, b))) = (known.get(&drawn.a), known.get(&drawn.b)) else {
                continue;
            };
            let same_side: bool = pairing::same_side(first, second, (drawn.army_a, drawn.army_b));
            let details: GameDetails =
                GameDetails::new(GameKind::of(self.format_of(round)), drawn.origin, same_side);
            matches.push(match runs.as_ref().and_then(|runs| runs.with(drawn.table)) {
                Some(tables) => {
                    Match::Teams(maker.new_match(Pair { a: a.id, b: b.id }, tables, details, ids))
                }
                None => Match::OneGame(Game::new(GameId(ids.take()), request.round, [a, b], drawn, details)),
            });
        }
        matches
    }
}
