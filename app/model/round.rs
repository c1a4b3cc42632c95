//! Rounds and their games.

use std::collections::HashSet;

use adjutant_domain::pairing::{ByeReason, Origin};
use adjutant_domain::reporting::Reports;
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::Seat;
use serde::{Deserialize, Serialize};

use super::ids::{ArmyId, GameId, PlayerId};

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub number: u32,
    pub published: bool,
    pub opposite_sides: bool,
    /// A digest of the results that it was drawn from; `None` if it was made by hand.
    pub basis: Option<Vec<u8>>,
    /// Whether the draw's search of later rounds ran out of steps.
    pub look_ahead_cut_short: bool,
    /// The event's revision when who plays where last changed, so a round drawn again never repeats one.
    pub version: i64,
    /// In table order.
    pub games: Vec<Game>,
    pub bench: Vec<(PlayerId, Benched)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RoundStatus {
    Draft,
    Published,
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    pub round: u32,
    pub table: u32,
    pub a: PlayerId,
    pub b: PlayerId,
    pub army_a: Option<ArmyId>,
    pub army_b: Option<ArmyId>,
    pub same_side: bool,
    pub origin: Origin,
    /// Whether it stays when the draft is drawn again.
    pub pinned: bool,
    pub reports: Reports,
    /// Whether one of its players has used their staff powers on it. This is shown in public.
    pub edited_by_own_player: bool,
    pub version: i64,
    /// The version that staff last made.
    pub staff_version: i64,
}

/// Why a player is not at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Benched {
    /// The draw's, in an odd field.
    Bye {
        why: ByeReason,
    },
    AwardedBye,
    /// Their opponent did not come.
    ForfeitWin,
    NoShow,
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
    pub fn draft(number: u32, opposite_sides: bool) -> Self {
        Self {
            number,
            published: false,
            opposite_sides,
            basis: None,
            look_ahead_cut_short: false,
            version: 0,
            games: Vec::new(),
            bench: Vec::new(),
        }
    }

    pub fn status(&self) -> RoundStatus {
        if !self.published {
            RoundStatus::Draft
        } else if self.games.iter().all(|game| game.reports.confirmed.is_some()) {
            RoundStatus::Finished
        } else {
            RoundStatus::Published
        }
    }

    /// The games that the next draw must wait for.
    pub fn awaited(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().filter(|game| game.reports.is_awaited())
    }

    /// Whether any game is [awaited](Self::awaited).
    pub fn is_in_play(&self) -> bool {
        self.awaited().next().is_some()
    }

    /// Whether anyone has reported anything.
    pub fn has_results(&self) -> bool {
        self.games.iter().any(Game::has_reports)
    }

    pub fn byes(&self) -> impl Iterator<Item = PlayerId> {
        self.bench.iter().filter(|(_, why)| why.is_bye()).map(|(player, _)| *player)
    }

    /// Those who have a game or a bye.
    pub fn present(&self) -> impl Iterator<Item = PlayerId> {
        self.games.iter().flat_map(|game| [game.a, game.b]).chain(self.byes())
    }

    pub fn placed(&self) -> HashSet<PlayerId> {
        self.games
            .iter()
            .flat_map(|game| [game.a, game.b])
            .chain(self.bench.iter().map(|(id, _)| *id))
            .collect()
    }

    /// Whether everyone has the same table and opponent in both, or the same reason for having none.
    pub fn has_same_places(&self, other: &Self) -> bool {
        let seats = |game: &Game| (game.table, game.a, game.b, game.army_a, game.army_b);
        let labels =
            |round: &Self| round.bench.iter().map(|(id, why)| (*id, why.label())).collect::<HashSet<_>>();
        self.games.iter().map(seats).eq(other.games.iter().map(seats)) && labels(self) == labels(other)
    }

    /// The games that `after` lacks, or gives to other players.
    pub fn games_undone_by<'a>(&'a self, after: &Self) -> Vec<&'a Game> {
        let kept: HashSet<(GameId, PlayerId, PlayerId)> =
            after.games.iter().map(|game| (game.id, game.a, game.b)).collect();
        self.games.iter().filter(|game| !kept.contains(&(game.id, game.a, game.b))).collect()
    }

    /// Marks each of a player's games, before or after, that differs from how it was in `before`.
    pub fn mark_edits_by(&mut self, player: PlayerId, before: Option<&Self>) {
        let earlier = before.and_then(|round| round.games.iter().find(|game| game.seat_of(player).is_some()));
        for game in &mut self.games {
            let is_own = game.seat_of(player).is_some() || earlier.is_some_and(|own| own.id == game.id);
            if is_own && earlier != Some(&*game) {
                game.edited_by_own_player = true;
            }
        }
    }

    pub fn place_of(&self, player: PlayerId) -> Place<'_> {
        let at_table = self.games.iter().find_map(|game| Some(Place::Table(game, game.seat_of(player)?)));
        let benched = || self.bench.iter().find(|(id, _)| *id == player).map(|(_, why)| Place::Bench(*why));
        at_table.or_else(benched).unwrap_or(Place::Unpaired)
    }
}

impl Game {
    /// The id of a game that the database has yet to number.
    pub const UNSAVED: GameId = GameId(0);

    pub fn player(&self, seat: Seat) -> PlayerId {
        seat.pick(self.a, self.b)
    }

    pub fn army(&self, seat: Seat) -> Option<ArmyId> {
        seat.pick(self.army_a, self.army_b)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.player(*seat) == player)
    }

    pub fn has_reports(&self) -> bool {
        self.reports.confirmed.is_some() || Seat::BOTH.iter().any(|seat| self.reports.claim(*seat).is_some())
    }

    /// The confirmed score sheet, unless the result is bare scores.
    pub fn sheet(&self) -> Option<&Report> {
        self.reports.confirmed.as_ref()?.claim.sheet.as_ref()
    }

    /// This game's id and past, with the players, armies and table of `new`.
    #[must_use]
    pub fn reseated_as(&self, new: &Self) -> Self {
        let Self { id, edited_by_own_player, version, staff_version, .. } = *self;
        Self { id, edited_by_own_player, version, staff_version, ..new.clone() }
    }

    /// Marks a change by staff, which makes every open form for this game stale.
    pub fn changed_by_staff(&mut self) {
        self.version += 1;
        self.staff_version = self.version;
    }
}

impl Benched {
    pub fn is_bye(self) -> bool {
        matches!(self, Self::Bye { .. } | Self::AwardedBye | Self::ForfeitWin)
    }

    pub fn label(self) -> String {
        match self {
            Self::Bye { .. } | Self::AwardedBye => "Bye".to_owned(),
            Self::ForfeitWin => "Wins by forfeit".to_owned(),
            Self::NoShow => "Absent".to_owned(),
            Self::SitsOut => "Sits out".to_owned(),
            Self::Credit { points } => format!("Missed, given {points}"),
        }
    }
}
