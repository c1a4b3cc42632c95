//! A round: its matches, and the players who have none.

mod bench;

use std::collections::{HashMap, HashSet};

pub use bench::Benched;
use serde::Serialize;

use super::game::Game;
use super::lineup::Lineup;
use super::matches::Match;
use super::team_match::TeamMatch;
use crate::ids::{ArmyId, EntryId, GameId, HoldsIds, IdKind};
use crate::scoring::Seat;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Counted through the whole event.
    pub number: u32,
    /// The number of its stage.
    pub stage: u32,
    /// Only the first round of a stage can have one.
    pub lineup: Option<Lineup>,
    pub published: bool,
    pub opposite_sides: bool,
    /// A digest of the results that it was drawn from; `None` if it was made by hand.
    pub basis: Option<Vec<u8>>,
    /// Whether the draw's search of later rounds ran out of steps.
    pub look_ahead_cut_short: bool,
    /// The event's revision when who plays where last changed, so a round drawn again never repeats one.
    pub version: i64,
    /// In table order.
    pub matches: Vec<Match>,
    pub bench: Vec<(EntryId, Benched)>,
    /// The players who stand for each team of the bench, if its place there [scores them](Benched::scores_players).
    pub benched_squads: Vec<(EntryId, Vec<EntryId>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RoundStatus {
    Draft,
    Published,
    Finished,
}

/// Where a player is in a round.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    Table(&'a Game, Seat),
    /// A team's.
    Match(&'a TeamMatch, Seat),
    Bench(Benched),
    Unpaired,
}

impl Round {
    /// A draft with nobody in it.
    pub(crate) fn blank(number: u32, stage: u32, opposite_sides: bool) -> Self {
        Self {
            number,
            stage,
            lineup: None,
            published: false,
            opposite_sides,
            basis: None,
            look_ahead_cut_short: false,
            version: 0,
            matches: Vec::new(),
            bench: Vec::new(),
            benched_squads: Vec::new(),
        }
    }

    /// In table order.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Game> + Clone {
        self.matches.iter().flat_map(Match::games)
    }

    pub fn games_mut(&mut self) -> impl Iterator<Item = &mut Game> {
        self.matches.iter_mut().flat_map(Match::games_mut)
    }

    pub fn team_matches(&self) -> impl Iterator<Item = &TeamMatch> {
        self.matches.iter().filter_map(Match::teams)
    }

    pub(crate) fn team_matches_mut(&mut self) -> impl Iterator<Item = &mut TeamMatch> {
        self.matches.iter_mut().filter_map(|met| match met {
            Match::OneGame(_) => None,
            Match::Teams(teams) => Some(teams),
        })
    }

    pub fn match_of(&self, entrant: EntryId) -> Option<(&Match, Seat)> {
        self.matches.iter().find_map(|met| Some((met, met.seat_of(entrant)?)))
    }

    /// The match that a game is, or is one of.
    pub fn match_with(&self, game: GameId) -> Option<&Match> {
        self.matches.iter().find(|met| met.games().iter().any(|own| own.id == game))
    }

    /// The players in the squads of its teams.
    pub fn fielded(&self) -> impl Iterator<Item = EntryId> {
        let benched = self.benched_squads.iter().flat_map(|(_, squad)| squad).copied();
        self.team_matches().flat_map(TeamMatch::players).chain(benched)
    }

    pub fn status(&self) -> RoundStatus {
        if !self.published {
            RoundStatus::Draft
        } else if self.matches.iter().all(Match::is_over) {
            RoundStatus::Finished
        } else {
            RoundStatus::Published
        }
    }

    /// The matches that the next draw must wait for.
    pub fn awaited(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().filter(|met| met.is_awaited())
    }

    /// Where those are, but for any game of theirs that is over.
    pub fn awaited_tables(&self) -> Vec<u32> {
        let mut tables: Vec<u32> = Vec::new();
        for met in self.awaited() {
            for &table in met.tables() {
                let is_awaited: bool = match met.games().iter().find(|game| game.table == table) {
                    Some(game) => game.reports.is_awaited(),
                    None => met.lacks_match_ups(),
                };
                if is_awaited {
                    tables.push(table);
                }
            }
        }
        tables
    }

    /// Whether any match is [awaited](Self::awaited).
    pub fn is_in_play(&self) -> bool {
        self.awaited().next().is_some()
    }

    /// Whether anyone has reported anything.
    pub fn has_results(&self) -> bool {
        self.games().any(Game::has_reports)
    }

    pub fn byes(&self) -> impl Iterator<Item = EntryId> {
        self.bench.iter().filter(|(_, why)| why.is_bye()).map(|(player, _)| *player)
    }

    /// The same, but with the squad of a team in its place.
    pub fn byes_of_players(&self) -> Vec<EntryId> {
        let squad = |entrant: EntryId| self.benched_squads.iter().find(|(team, _)| *team == entrant);
        self.byes()
            .flat_map(|entrant| squad(entrant).map_or_else(|| vec![entrant], |(_, squad)| squad.clone()))
            .collect()
    }

    /// Each with the winner first.
    pub fn walkovers(&self) -> impl Iterator<Item = (EntryId, EntryId)> {
        self.bench.iter().filter_map(|&(player, why)| match why {
            Benched::Walkover { over } => Some((player, over)),
            _ => None,
        })
    }

    /// The entrants who have a match.
    pub fn at_tables(&self) -> impl Iterator<Item = EntryId> {
        self.matches.iter().flat_map(Match::entrants)
    }

    /// Those who have a game or a bye.
    pub fn present(&self) -> impl Iterator<Item = EntryId> {
        self.at_tables().chain(self.byes())
    }

    pub fn placed(&self) -> HashSet<EntryId> {
        self.at_tables().chain(self.bench.iter().map(|(player, _)| *player)).collect()
    }

    pub fn place_of(&self, player: EntryId) -> Place<'_> {
        for game in self.games() {
            if let Some(seat) = game.seat_of(player) {
                return Place::Table(game, seat);
            }
        }
        for teams in self.team_matches() {
            if let Some(seat) = teams.seat_of(player) {
                return Place::Match(teams, seat);
            }
        }
        self.benched(player).map_or(Place::Unpaired, Place::Bench)
    }

    fn has_same_seeds(&self, other: &Self) -> bool {
        self.lineup.as_ref().map(|own| &own.seeds) == other.lineup.as_ref().map(|own| &own.seeds)
    }

    pub fn benched(&self, player: EntryId) -> Option<Benched> {
        self.bench.iter().find(|(benched, _)| *benched == player).map(|(_, why)| *why)
    }

    /// Whether everyone has the same table and opponent in both, or the same reason for having none.
    pub fn has_same_places(&self, other: &Self) -> bool {
        self.games().map(seats).eq(other.games().map(seats))
            && self.team_matches().map(sides).eq(other.team_matches().map(sides))
            && self.has_same_seeds(other)
            && self.bench.len() == other.bench.len()
            && self
                .bench
                .iter()
                .all(|(player, why)| other.benched(*player).map(Benched::plain) == Some(why.plain()))
    }

    /// The games that `after` lacks, or gives to other players.
    pub(crate) fn games_undone_by(&self, after: &Self) -> Vec<&Game> {
        let kept: HashSet<(GameId, EntryId, EntryId)> =
            after.games().map(|game| (game.id, game.a, game.b)).collect();
        self.games().filter(|game| !kept.contains(&(game.id, game.a, game.b))).collect()
    }

    /// Marks each of a player's games, before or after, that differs from how it was in `before`.
    pub(crate) fn mark_edits_by(&mut self, player: EntryId, before: &Self) {
        let earlier: Option<&Game> = before.games().find(|game| game.seat_of(player).is_some());
        for game in self.games_mut() {
            let is_own: bool = game.seat_of(player).is_some() || earlier.is_some_and(|own| own.id == game.id);
            if is_own && earlier != Some(&*game) {
                game.details.edited_by_own_player = true;
            }
        }
    }

    /// For a round that is being loaded. A game at a table of one of the `teams` is theirs, and any other is a match.
    pub fn assemble(&mut self, mut teams: Vec<TeamMatch>, games: impl IntoIterator<Item = Game>) {
        let mut by_table: HashMap<u32, usize> = HashMap::new();
        for (index, own) in teams.iter().enumerate() {
            by_table.extend(own.state.tables.iter().map(|table| (*table, index)));
        }
        for game in games {
            match by_table.get(&game.table) {
                Some(index) => teams[*index].games.push(game),
                None => self.matches.push(Match::OneGame(game)),
            }
        }
        teams.iter_mut().for_each(|own| own.games.sort_by_key(|game| game.table));
        teams.sort_by_key(|own| own.state.tables.first().copied());
        self.matches.extend(teams.into_iter().map(Match::Teams));
    }

    /// `moves` are from one table to another. No two may end at the same.
    pub(crate) fn swap_tables(&mut self, moves: &HashMap<u32, u32>) {
        for met in &mut self.matches {
            met.renumber_tables(|table| moves.get(&table).copied().unwrap_or(table));
        }
    }

    pub(crate) fn sort_by_table(&mut self) {
        self.matches.sort_by_key(Match::table);
    }
}

fn sides(teams: &TeamMatch) -> (&[u32], [EntryId; 2]) {
    (&teams.state.tables, [teams.a, teams.b])
}

fn seats(game: &Game) -> (u32, [EntryId; 2], [Option<ArmyId>; 2]) {
    (game.table, [game.a, game.b], [game.army_a, game.army_b])
}

impl HoldsIds for Round {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.matches.for_each_id(visit);
        self.bench.for_each_id(visit);
        self.benched_squads.for_each_id(visit);
        self.lineup.for_each_id(visit);
    }
}

impl RoundStatus {
    pub fn word(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Published => "playing",
            Self::Finished => "finished",
        }
    }
}
