//! A round: its matches, and the players who have none.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::game::{Game, Match};
use super::lineup::Lineup;
use crate::ids::{ArmyId, EntryId, GameId, HoldsIds, IdKind};
use crate::pairing::ByeReason;
use crate::refusal::Result;
use crate::scoring::{SCORE_LIMIT, Seat};
use crate::text;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RoundStatus {
    Draft,
    Published,
    Finished,
}

/// Why a player is not at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Benched {
    /// The draw's, in an odd field.
    Bye {
        why: ByeReason,
    },
    AwardedBye,
    /// Their opponent did not come.
    ForfeitWin,
    /// The same in a round robin or a knockout, where the two do not meet again.
    Walkover {
        over: EntryId,
    },
    NoShow,
    /// They have dropped, and so given up this fixture.
    Retired,
    SitsOut,
    /// Points for a round that they missed.
    Credit {
        points: i32,
    },
}

/// Where a player is in a round.
#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    Table(&'a Game, Seat),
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
        }
    }

    /// In table order.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Game> + Clone {
        self.matches.iter().flat_map(Match::games)
    }

    pub fn games_mut(&mut self) -> impl Iterator<Item = &mut Game> {
        self.matches.iter_mut().flat_map(Match::games_mut)
    }

    pub fn status(&self) -> RoundStatus {
        if !self.published {
            RoundStatus::Draft
        } else if self.games().all(|game| game.reports.confirmed.is_some()) {
            RoundStatus::Finished
        } else {
            RoundStatus::Published
        }
    }

    /// The games that the next draw must wait for.
    pub fn awaited(&self) -> impl Iterator<Item = &Game> {
        self.games().filter(|game| game.reports.is_awaited())
    }

    /// Whether any game is [awaited](Self::awaited).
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

    /// Each with the winner first.
    pub fn walkovers(&self) -> impl Iterator<Item = (EntryId, EntryId)> {
        self.bench.iter().filter_map(|&(player, why)| match why {
            Benched::Walkover { over } => Some((player, over)),
            _ => None,
        })
    }

    pub fn at_tables(&self) -> impl Iterator<Item = EntryId> {
        self.games().flat_map(|game| [game.a, game.b])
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
        self.benched(player).map_or(Place::Unpaired, Place::Bench)
    }

    pub(crate) fn has_same_seeds(&self, other: &Self) -> bool {
        self.lineup.as_ref().map(|own| &own.seeds) == other.lineup.as_ref().map(|own| &own.seeds)
    }

    pub fn benched(&self, player: EntryId) -> Option<Benched> {
        self.bench.iter().find(|(benched, _)| *benched == player).map(|(_, why)| *why)
    }

    /// Whether everyone has the same table and opponent in both, or the same reason for having none.
    pub fn has_same_places(&self, other: &Self) -> bool {
        self.games().map(seats).eq(other.games().map(seats))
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

    /// Adds each game as a match of its own.
    pub fn add_singles(&mut self, games: impl IntoIterator<Item = Game>) {
        self.matches.extend(games.into_iter().map(Match::Singles));
    }

    pub(crate) fn sort_by_table(&mut self) {
        self.matches.sort_by_key(Match::table);
    }
}

fn seats(game: &Game) -> (u32, [EntryId; 2], [Option<ArmyId>; 2]) {
    (game.table, [game.a, game.b], [game.army_a, game.army_b])
}

impl HoldsIds for Round {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        for game in self.games_mut() {
            game.for_each_id(visit);
        }
        self.bench.for_each_id(visit);
        self.lineup.for_each_id(visit);
    }
}

impl HoldsIds for Benched {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Self::Walkover { over } = self {
            over.for_each_id(visit);
        }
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

impl Benched {
    pub fn is_bye(self) -> bool {
        matches!(self, Self::Bye { .. } | Self::AwardedBye | Self::ForfeitWin | Self::Walkover { .. })
    }

    pub fn is_absence(self) -> bool {
        matches!(self, Self::NoShow | Self::Retired)
    }

    /// As its player sees it, to whom the draw's bye is like any other.
    pub(crate) fn plain(self) -> Self {
        match self {
            Self::Bye { .. } => Self::AwardedBye,
            other => other,
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::Credit { points } => text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT),
            _ => Ok(()),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Bye { .. } | Self::AwardedBye => "Bye".to_owned(),
            Self::ForfeitWin => "Wins by forfeit".to_owned(),
            Self::Walkover { .. } => "Wins by walkover".to_owned(),
            Self::NoShow => "Absent".to_owned(),
            Self::Retired => "Dropped".to_owned(),
            Self::SitsOut => "Sits out".to_owned(),
            Self::Credit { points } => format!("Missed, given {points}"),
        }
    }
}
