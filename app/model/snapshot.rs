//! A whole event at one revision.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::OnceLock;

use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::Seat;
use adjutant_domain::standings::Row;

use super::arrangement::Arrangement;
use super::event::Event;
use super::ids::{ArrangementId, AwardId, GameId, PlayerId};
use super::places::Places;
use super::player::{Army, Player};
use super::prizes::{Adjustment, OwnAward};
use super::roster::Roster;
use super::round::{Benched, Game, Place, Round};
use super::scenario::Plan;
use super::table::Table;
use crate::error::{Error, Result};

#[derive(Debug)]
pub struct Snapshot {
    pub event: Event,
    pub pack: Pack,
    pub roster: Roster,
    /// Round 1 first, with no gaps. Only the last can be a draft.
    pub rounds: Vec<Round>,
    pub arrangements: Vec<(ArrangementId, Arrangement)>,
    pub tables: BTreeMap<u32, Table>,
    /// By round number.
    pub plans: BTreeMap<u32, Plan>,
    pub adjustments: Vec<Adjustment>,
    pub own_awards: Vec<(AwardId, OwnAward)>,
    /// The standings after 0, 1, 2… rounds, each worked out when first asked for.
    pub standings: Vec<OnceLock<Vec<Row>>>,
}

impl Snapshot {
    pub fn published(&self) -> &[Round] {
        &self.rounds[..self.rounds.partition_point(|round| round.published)]
    }

    pub fn draft(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.published)
    }

    /// The latest published round, until its results are in.
    pub fn in_play(&self) -> Option<&Round> {
        self.published().last().filter(|round| round.is_in_play())
    }

    pub fn next_round(&self) -> u32 {
        self.rounds.last().map_or(1, |round| round.number + 1)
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
        self.rounds.iter().flat_map(|round| &round.games).find(|game| game.id == id).ok_or_else(no_such_game)
    }

    /// The army that a seat fields.
    pub(super) fn fielded(&self, game: &Game, seat: Seat) -> Option<&Army> {
        let player = self.roster.get(game.player(seat))?;
        player.details.armies.get(player.army_index(game.army(seat)))
    }

    /// The players of the field whom `round` does not account for.
    pub fn unpaired(&self, round: &Round) -> Vec<&Player> {
        let placed = round.placed();
        self.roster.field().filter(|player| !placed.contains(&player.id)).collect()
    }

    /// Those who are not at a table in `round`, each with the reason in a word or two.
    pub fn without_game(&self, round: &Round) -> Vec<(PlayerId, String)> {
        let unpaired = self.unpaired(round).into_iter().map(|player| (player.id, "Unpaired".to_owned()));
        round.bench.iter().map(|(player, why)| (*player, why.label())).chain(unpaired).collect()
    }

    /// Whether any published round accounts for them.
    pub fn has_played(&self, player: PlayerId) -> bool {
        self.published().iter().any(|round| !matches!(round.place_of(player), Place::Unpaired))
    }

    /// Those who have had a game or a bye. Until there is a round, those who are entered.
    pub fn participants(&self) -> HashSet<PlayerId> {
        if self.published().is_empty() {
            return self
                .roster
                .all()
                .iter()
                .filter(|player| player.is_active())
                .map(|player| player.id)
                .collect();
        }
        self.published().iter().flat_map(Round::present).collect()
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

    /// Those who are expected for the coming round and have not checked in. Nobody waits for a player who
    /// has been let off it.
    pub fn absentees(&self) -> Vec<&Player> {
        let coming = self.published().last().map_or(1, |round| round.number + 1);
        let mut excused: BTreeSet<PlayerId> = BTreeSet::new();
        for (_, arrangement) in &self.arrangements {
            if let Arrangement::Bye { round, player } | Arrangement::SitOut { round, player } = *arrangement
                && round == coming
            {
                excused.insert(player);
            }
        }
        for (player, why) in self.draft().iter().flat_map(|draft| &draft.bench) {
            if matches!(why, Benched::AwardedBye | Benched::SitsOut) {
                excused.insert(*player);
            }
        }
        let expected =
            self.roster.all().iter().filter(|player| player.is_active() && !excused.contains(&player.id));
        expected.filter(|player| !player.details.checked_in).collect()
    }

    /// The open tables of the hall, or if its size is not set those that the field needs, and any other that has a use.
    pub fn tables_in_use(&self) -> BTreeSet<u32> {
        let is_open = |number: &u32| self.tables.get(number).is_none_or(|table| !table.closed);
        let needed = (1..).filter(is_open).take(self.roster.field().count().div_ceil(2).max(1));
        let mut tables: BTreeSet<u32> = self
            .event
            .settings
            .pairing
            .tables
            .map_or_else(|| needed.collect(), |count| (1..=count).collect());
        tables.extend(
            self.tables
                .keys()
                .copied()
                .chain(self.roster.field().filter_map(|player| player.details.fixed_table)),
        );
        tables.retain(is_open);
        tables
    }

    pub fn table(&self, number: u32) -> Table {
        self.tables.get(&number).cloned().unwrap_or_default()
    }

    /// "Spearhead · 1944, Western Europe · 6 March 2027".
    pub fn description(&self) -> String {
        let period = self.event.settings.period.as_ref().map(|period| self.pack.period_name(period));
        let game = (self.pack.id() != "generic").then(|| self.pack.name().to_owned());
        let date = Some(self.event.date()).filter(|date| !date.is_empty());
        [game, period, date].into_iter().flatten().collect::<Vec<String>>().join(" · ")
    }
}

pub fn no_such_round(number: u32) -> Error {
    Error::not_found(format!("Round {number} has not been published."))
}

pub fn no_such_game() -> Error {
    Error::not_found(
        "This event has no such game. The round may have been changed: look at its pairings again.",
    )
}
