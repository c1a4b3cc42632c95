//! An event's records at one revision, and what follows from them. Only [`commands`](crate::commands) change them.

pub mod arrangement;
pub mod awards;
pub(crate) mod by_hand;
pub mod correction;
pub mod desk;
pub mod draw;
pub mod edit;
pub mod entry;
pub mod event;
pub mod fees;
mod fixtures;
pub mod forget;
pub mod game;
pub mod hall;
pub mod handouts;
pub mod intake;
pub mod labels;
pub mod league;
pub mod lineup;
pub mod lists;
pub mod maps;
pub mod match_score;
pub(crate) mod match_ups;
pub mod matches;
mod member_results;
pub mod membership;
pub mod messages;
pub mod mission;
pub mod next_step;
pub mod outcome;
pub mod phase;
pub mod places;
pub mod placings;
pub mod prizes;
pub mod questions;
mod request;
mod results;
pub mod results_grid;
pub mod review;
pub mod roster;
pub mod round;
pub mod scenario;
pub mod slug;
pub mod soft_score;
pub mod staff;
mod stage_check;
pub mod stages;
pub mod standings;
pub mod statistics;
pub mod table;
mod table_runs;
mod team_check;
pub mod team_match;
pub mod tree;
mod turnout;
pub mod whole_event;

use std::collections::{BTreeMap, BTreeSet};

use arrangement::Arrangement;
use entry::{Army, Entry};
use event::Event;
use game::Game;
use maps::Maps;
use matches::Match;
use messages::Message;
use places::Places;
use prizes::{Adjustment, OwnAward};
use roster::Roster;
use round::Round;
use scenario::Plan;
use standings::Ranked;
use table::Table;
use team_match::TeamMatch;

use crate::ids::{AdjustmentId, ArrangementId, AwardId, GameId, HoldsIds, IdKind};
use crate::refusal::{Refusal, Result};
use crate::rulesets::Pack;
use crate::scoring::{Scorer, Seat};

#[derive(Clone, Debug)]
pub struct Tournament {
    pub event: Event,
    pub pack: Pack,
    pub roster: Roster,
    /// Round 1 first, with no gaps. Only the last can be a draft.
    pub rounds: Vec<Round>,
    /// By round, with those for no round last.
    pub arrangements: Vec<(ArrangementId, Arrangement)>,
    pub tables: BTreeMap<u32, Table>,
    pub maps: Maps,
    /// By round number.
    pub plans: BTreeMap<u32, Plan>,
    pub adjustments: Vec<(AdjustmentId, Adjustment)>,
    pub own_awards: Vec<(AwardId, OwnAward)>,
    /// Oldest first.
    pub messages: Vec<Message>,
    pub ranked: Ranked,
}

impl Tournament {
    /// With nobody in it yet.
    pub fn new(event: Event, pack: Pack) -> Self {
        Self {
            event,
            pack,
            roster: Roster::default(),
            rounds: Vec::new(),
            arrangements: Vec::new(),
            tables: BTreeMap::new(),
            maps: Maps::new(),
            plans: BTreeMap::new(),
            adjustments: Vec::new(),
            own_awards: Vec::new(),
            messages: Vec::new(),
            ranked: Ranked::default(),
        }
    }

    /// This one, which has just been made, with the missions, tables, maps and logo of its `model`. The missions
    /// start secret and without dates, and the maps with nothing to undo.
    #[must_use]
    pub fn modelled_on(&self, model: &Self) -> Self {
        let mut copy: Self = Self {
            plans: model.plans.clone(),
            tables: model.tables.clone(),
            maps: model.maps.clone(),
            ..self.clone()
        };
        copy.event.handouts.logo.clone_from(&model.event.handouts.logo);
        for plan in copy.plans.values_mut() {
            plan.play_by = None;
            plan.published_ahead = false;
        }
        for laid in copy.maps.values_mut() {
            laid.earlier = None;
            laid.version = 0;
        }
        copy
    }

    pub fn published(&self) -> &[Round] {
        &self.rounds[..self.rounds.partition_point(|round| round.published)]
    }

    pub fn draft(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.published)
    }

    /// The latest published round. In a league, the first that is not yet half played, or else any that has a
    /// game left: one game that is never played must not hold the league back.
    pub fn current_round(&self) -> Option<&Round> {
        let mut in_play = self.league().iter().filter(|round| round.is_in_play());
        let fresh = in_play.clone().find(|round| 2 * round.awaited().count() >= round.matches.len());
        fresh.or(in_play.next_back()).or(self.published().last())
    }

    /// The [current round](Self::current_round), until its results are in.
    pub fn in_play(&self) -> Option<&Round> {
        self.current_round().filter(|round| round.is_in_play())
    }

    pub fn next_round(&self) -> u32 {
        self.rounds.last().map_or(1, |round| round.number + 1)
    }

    /// The first round that is not published, whether or not it has been drawn.
    pub fn coming_round(&self) -> u32 {
        self.published().last().map_or(1, |round| round.number + 1)
    }

    pub fn round(&self, number: u32) -> Result<&Round> {
        self.rounds.iter().find(|round| round.number == number).ok_or_else(|| no_such_round(number))
    }

    /// To anyone but staff, a draft does not exist.
    pub fn visible_round(&self, number: u32, is_staff: bool) -> Result<&Round> {
        self.round(number)
            .ok()
            .filter(|round| round.published || is_staff)
            .ok_or_else(|| no_such_round(number))
    }

    pub fn game(&self, id: GameId) -> Result<&Game> {
        self.rounds.iter().flat_map(Round::games).find(|game| game.id == id).ok_or_else(no_such_game)
    }

    /// To anyone but staff, a draft's matches do not exist.
    pub fn visible_match(&self, id: GameId, is_staff: bool) -> Result<&Match> {
        let rounds = self.rounds.iter().filter(|round| round.published || is_staff);
        rounds.flat_map(|round| &round.matches).find(|met| met.id() == id).ok_or_else(no_such_match)
    }

    /// The same, if it is between two teams.
    pub fn visible_teams(&self, id: GameId, is_staff: bool) -> Result<&TeamMatch> {
        self.visible_match(id, is_staff)?.teams().ok_or_else(no_such_match)
    }

    /// What a list of games shows for a seat: its raw score, or its points in a game that has no raw score.
    pub fn shown_score(&self, game: &Game, seat: Seat) -> Option<i32> {
        let scorer: Scorer<'_> = self.event.settings.scorer();
        if scorer.scoring.score.used {
            Some(game.reports.outcome()?.score(seat).vp)
        } else {
            game.reports.points(scorer, seat)
        }
    }

    /// Those of both seats, with this one's first.
    pub fn scoreline(&self, game: &Game, seat: Seat) -> Option<String> {
        Some(outcome::scoreline(self.shown_score(game, seat)?, self.shown_score(game, seat.other())?))
    }

    /// The army that a seat fields. A pair's is its first partner's.
    pub fn fielded(&self, game: &Game, seat: Seat) -> Option<&Army> {
        self.all_fielded(game, seat).into_iter().next().map(|(_, army)| army)
    }

    /// The same, or both armies of a pair, each with its player.
    pub fn all_fielded(&self, game: &Game, seat: Seat) -> Vec<(&Entry, &Army)> {
        let players =
            self.roster.get(game.player(seat)).map(|entry| self.roster.players_of(entry)).unwrap_or_default();
        players
            .into_iter()
            .filter_map(|player| {
                Some((player, player.details.armies.get(player.army_index(game.army(seat)))?))
            })
            .collect()
    }

    /// Whether armies fight for sides that are meant to meet, so that a player may bring one for each.
    pub fn has_opposite_sides(&self) -> bool {
        self.event.settings.pairing.opposite_sides || self.pack.opposite_sides()
    }

    pub fn places(&self) -> Places<'_> {
        Places::new(&self.event.settings.registration, &self.pack, &self.roster)
    }

    /// Whether anyone is still ticked from a check-in that is over. Before the first, ticks are made at the door.
    pub fn has_old_ticks(&self) -> bool {
        let is_over = !self.event.settings.check_in
            && (self.event.hall.has_had_check_in || !self.published().is_empty());
        is_over && self.roster.all().iter().any(|player| player.details.checked_in)
    }

    /// The open tables of the hall, or if its size is not set those that the field needs, and any other that has a use.
    pub fn tables_in_use(&self) -> BTreeSet<u32> {
        let is_open = |number: &u32| self.tables.get(number).is_none_or(|table| !table.closed);
        let needed: usize =
            self.roster.field().count().div_ceil(2).max(1) * self.event.settings.games_in_a_match();
        let mut tables: BTreeSet<u32> = match self.event.settings.pairing.tables {
            Some(count) => (1..=count).collect(),
            None => (1..).filter(is_open).take(needed).collect(),
        };
        tables.extend(self.tables.keys());
        tables.extend(self.roster.field().filter_map(|entrant| self.fixed_table_of(entrant)));
        tables.retain(is_open);
        tables
    }

    pub fn table(&self, number: u32) -> Table {
        self.tables.get(&number).cloned().unwrap_or_default()
    }

    /// Blank for a league's game.
    pub fn table_of(&self, game: &Game) -> Table {
        game.at_table().map(|number| self.table(number)).unwrap_or_default()
    }

    /// "Spearhead · 1944, Western Europe · 6 March 2027".
    pub fn description(&self) -> String {
        let period = self.event.settings.period.as_ref().map(|period| self.pack.period_name(period));
        let game = (!self.pack.is_generic()).then(|| self.pack.name().to_owned());
        let date = Some(self.event.date()).filter(|date| !date.is_empty());
        [game, period, date].into_iter().flatten().collect::<Vec<String>>().join(" · ")
    }
}

impl PartialEq for Tournament {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            event,
            pack,
            roster,
            rounds,
            arrangements,
            tables,
            maps,
            plans,
            adjustments,
            own_awards,
            messages,
            ranked: _,
        } = self;
        (event, pack.source(), roster, rounds)
            == (&other.event, other.pack.source(), &other.roster, &other.rounds)
            && (arrangements, tables, maps, plans)
                == (&other.arrangements, &other.tables, &other.maps, &other.plans)
            && (adjustments, own_awards, messages) == (&other.adjustments, &other.own_awards, &other.messages)
    }
}

impl HoldsIds for Tournament {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        let Self {
            event: _,
            pack: _,
            tables: _,
            maps: _,
            plans: _,
            ranked: _,
            roster,
            rounds,
            arrangements,
            adjustments,
            own_awards,
            messages,
        } = self;
        roster.for_each_id(visit);
        rounds.for_each_id(visit);
        arrangements.for_each_id(visit);
        adjustments.for_each_id(visit);
        own_awards.for_each_id(visit);
        messages.for_each_id(visit);
    }
}

pub fn no_such_round(number: u32) -> Refusal {
    Refusal::not_found(format!("Round {number} has not been published."))
}

pub fn no_such_game() -> Refusal {
    Refusal::not_found(
        "This event has no such game. The round may have been changed: look at its pairings again.",
    )
}

fn no_such_match() -> Refusal {
    Refusal::not_found(
        "This event has no such match. The round may have been changed: look at its pairings again.",
    )
}
