//! A whole event at one revision.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;

use adjutant_domain::Entry;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::standings::Row;

use super::arrangement::Arrangement;
use super::event::Event;
use super::ids::{ArrangementId, AwardId, GameId, PlayerId};
use super::player::Player;
use super::prizes::{Adjustment, OwnAward};
use super::round::{Game, Place, Round};
use super::scenario::Plan;
use super::table::Table;
use super::text;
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

/// An event's players, in entry order.
#[derive(Debug)]
pub struct Roster {
    players: Vec<Player>,
    by_id: HashMap<PlayerId, usize>,
}

impl Roster {
    pub fn new(mut players: Vec<Player>) -> Self {
        players.sort_by_key(|player| player.entry);
        let by_id = players.iter().enumerate().map(|(index, player)| (player.id, index)).collect();
        Self { players, by_id }
    }

    pub fn all(&self) -> &[Player] {
        &self.players
    }

    pub fn by_name(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.iter().collect();
        players.sort_by_cached_key(|player| text::plain(player.name()));
        players
    }

    /// The players whom a draw must place: neither dropped nor the spare.
    pub fn field(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.is_active() && !player.details.spare)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(*self.by_id.get(&id)?)
    }

    pub fn find(&self, id: PlayerId) -> Result<&Player> {
        self.get(id).ok_or_else(|| Error::not_found(format!("This event has no player {id}.")))
    }

    /// Like [`find`](Self::find), for an id that came in a request's body.
    pub fn named(&self, id: PlayerId) -> Result<&Player> {
        self.get(id)
            .ok_or_else(|| Error::invalid(format!("This event has no player {id}. Choose one of its own.")))
    }

    pub fn entered_as(&self, entry: Entry) -> Option<&Player> {
        self.players.get(self.players.binary_search_by_key(&entry, |player| player.entry).ok()?)
    }

    /// No player has entry number 0, which stands for an id that is not in the event.
    pub fn entry(&self, id: PlayerId) -> Entry {
        self.get(id).map_or(Entry(0), |player| player.entry)
    }

    pub fn name(&self, id: PlayerId) -> &str {
        self.get(id).map_or("a removed player", Player::name)
    }
}

impl Snapshot {
    pub fn published(&self) -> &[Round] {
        &self.rounds[..self.rounds.partition_point(|round| round.published)]
    }

    pub fn draft(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| !round.published)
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

    /// Those who are expected and have not checked in.
    pub fn absentees(&self) -> Vec<&Player> {
        self.roster.all().iter().filter(|player| player.is_active() && !player.details.checked_in).collect()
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
