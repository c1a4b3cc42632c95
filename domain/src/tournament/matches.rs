//! A match: two entrants' meeting in a round.

use super::game::{Game, GameDetails};
use super::team_match::TeamMatch;
use crate::ids::{EntryId, GameId, HoldsIds, IdKind};
use crate::scoring::Seat;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "the large one is by far the commonest")]
pub enum Match {
    /// Between two players, or two pairs.
    OneGame(Game),
    Teams(TeamMatch),
}

impl Match {
    pub fn id(&self) -> GameId {
        match self {
            Self::OneGame(game) => game.id,
            Self::Teams(teams) => teams.id,
        }
    }

    pub fn round(&self) -> u32 {
        match self {
            Self::OneGame(game) => game.round,
            Self::Teams(teams) => teams.round,
        }
    }

    /// Those of seats A and B.
    pub fn entrants(&self) -> [EntryId; 2] {
        match self {
            Self::OneGame(game) => [game.a, game.b],
            Self::Teams(teams) => [teams.a, teams.b],
        }
    }

    pub fn entrant(&self, seat: Seat) -> EntryId {
        self.entrants()[seat.pick(0, 1)]
    }

    pub fn seat_of(&self, entrant: EntryId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.entrant(*seat) == entrant)
    }

    pub fn has(&self, entrant: EntryId) -> bool {
        self.entrants().contains(&entrant)
    }

    pub fn details(&self) -> &GameDetails {
        match self {
            Self::OneGame(game) => &game.details,
            Self::Teams(teams) => &teams.state.details,
        }
    }

    pub(crate) fn details_mut(&mut self) -> &mut GameDetails {
        match self {
            Self::OneGame(game) => &mut game.details,
            Self::Teams(teams) => &mut teams.state.details,
        }
    }

    pub fn teams(&self) -> Option<&TeamMatch> {
        match self {
            Self::OneGame(_) => None,
            Self::Teams(teams) => Some(teams),
        }
    }

    /// In rising order. In a league they only number the games of a round.
    pub fn tables(&self) -> &[u32] {
        match self {
            Self::OneGame(game) => std::slice::from_ref(&game.table),
            Self::Teams(teams) => &teams.state.tables,
        }
    }

    /// The first of them.
    pub fn table(&self) -> u32 {
        self.tables().first().copied().unwrap_or_default()
    }

    /// "3", or "11–15". `None` in a league.
    pub fn table_numbers(&self) -> Option<String> {
        self.details().kind.has_table().then(|| super::table::ranges(self.tables()))
    }

    /// "table 3", or "tables 11–15". `None` in a league.
    pub fn place(&self) -> Option<String> {
        let word: &str = if self.tables().len() == 1 { "table" } else { "tables" };
        Some(format!("{word} {}", self.table_numbers()?))
    }

    pub fn games(&self) -> &[Game] {
        match self {
            Self::OneGame(game) => std::slice::from_ref(game),
            Self::Teams(teams) => &teams.games,
        }
    }

    pub fn games_mut(&mut self) -> &mut [Game] {
        match self {
            Self::OneGame(game) => std::slice::from_mut(game),
            Self::Teams(teams) => &mut teams.games,
        }
    }

    pub fn has_reports(&self) -> bool {
        self.games().iter().any(Game::has_reports)
    }

    /// Whether every game has a result that counts.
    pub fn is_over(&self) -> bool {
        match self {
            Self::OneGame(game) => game.reports.confirmed.is_some(),
            Self::Teams(teams) => teams.is_over(),
        }
    }

    /// Whether the next round must wait for it.
    pub fn is_awaited(&self) -> bool {
        self.lacks_match_ups() || self.games().iter().any(|game| game.reports.is_awaited())
    }

    /// Whether two teams have yet to settle who plays whom.
    pub fn lacks_match_ups(&self) -> bool {
        self.teams().is_some_and(|teams| !teams.has_all_boards())
    }

    pub(crate) fn renumber_tables(&mut self, new: impl Fn(u32) -> u32) {
        match self {
            Self::OneGame(game) => game.table = new(game.table),
            Self::Teams(teams) => teams.renumber_tables(new),
        }
    }

    /// There must be as many as it has.
    pub(crate) fn move_to(&mut self, tables: &[u32]) {
        match self {
            Self::OneGame(game) => game.table = tables[0],
            Self::Teams(teams) => teams.move_to(tables),
        }
    }

    /// Makes a match that has just been seated stand for `earlier`, with its id and its past.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        match (self, earlier) {
            (Self::OneGame(game), Self::OneGame(earlier)) => game.succeed(earlier),
            (Self::Teams(teams), Self::Teams(earlier)) => {
                (teams.id, teams.version) = (earlier.id, earlier.version);
                teams.state.details.edited_by_own_player = earlier.state.details.edited_by_own_player;
                for game in &mut teams.games {
                    if let Some(same) = earlier.games.iter().find(|same| (same.a, same.b) == (game.a, game.b))
                    {
                        game.succeed(same);
                    }
                }
            }
            _ => {}
        }
    }
}

impl HoldsIds for Match {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        match self {
            Self::OneGame(game) => game.for_each_id(visit),
            Self::Teams(teams) => teams.for_each_id(visit),
        }
    }
}
