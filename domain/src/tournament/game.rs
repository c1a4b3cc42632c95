//! A game: what is played at one table.

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use crate::formats::Format;
use crate::ids::{ArmyId, EntryId, GameId, HoldsIds, IdKind};
use crate::pairing::{Origin, Pairing};
use crate::refusal::{Refusal, Result};
use crate::reporting::Reports;
use crate::rulesets::Report;
use crate::scoring::{Outcome, Seat, Winner};

/// What is played at one table.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    pub round: u32,
    /// In a league it only numbers the games of a round.
    pub table: u32,
    pub a: EntryId,
    pub b: EntryId,
    pub army_a: Option<ArmyId>,
    pub army_b: Option<ArmyId>,
    pub details: GameDetails,
    pub reports: Reports,
    pub version: i64,
    /// The version that staff last made.
    pub staff_version: i64,
}

/// A game's plain fields. An archive has them in this shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameDetails {
    #[serde(default, skip_serializing_if = "GameKind::is_usual")]
    pub kind: GameKind,
    pub same_side: bool,
    pub origin: Origin,
    /// Whether it stays when the draft is drawn again.
    pub pinned: bool,
    /// Whether one of its players has used their staff powers on it. This is shown in public.
    pub edited_by_own_player: bool,
}

/// What its stage's format means for a game. The game keeps it, since a report loads nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    #[default]
    Usual,
    /// It has no table.
    League,
    /// It needs a winner.
    Knockout,
    /// One game of a knockout match between teams. It can be drawn, but later rounds may rest on it.
    InKnockoutMatch,
}

impl GameKind {
    pub fn of(format: Format) -> Self {
        match format {
            Format::Swiss(_) | Format::RoundRobin(_) => Self::Usual,
            Format::League(_) => Self::League,
            Format::Knockout(_) => Self::Knockout,
        }
    }

    /// For the kind of a match between teams.
    pub(crate) fn of_its_games(self) -> Self {
        if self == Self::Knockout { Self::InKnockoutMatch } else { self }
    }

    pub fn has_table(self) -> bool {
        self != Self::League
    }

    pub fn is_in_knockout(self) -> bool {
        matches!(self, Self::Knockout | Self::InKnockoutMatch)
    }

    pub fn check_outcome(self, outcome: &Outcome) -> Result<()> {
        if self == Self::Knockout && matches!(outcome.winner, Winner::Draw | Winner::Neither) {
            return Err(Refusal::invalid("A knockout game needs a winner. Say who won.").at("winner"));
        }
        Ok(())
    }

    fn is_usual(&self) -> bool {
        *self == Self::Usual
    }
}

impl GameDetails {
    pub(crate) fn new(kind: GameKind, origin: Origin, same_side: bool) -> Self {
        Self { kind, same_side, origin, pinned: false, edited_by_own_player: false }
    }
}

impl Game {
    /// With nothing reported.
    pub(crate) fn new(
        id: GameId,
        round: u32,
        [a, b]: [&Entry; 2],
        drawn: &Pairing,
        details: GameDetails,
    ) -> Self {
        Self {
            id,
            round,
            table: drawn.table,
            a: a.id,
            b: b.id,
            army_a: a.details.armies.get(drawn.army_a).and_then(|army| army.id),
            army_b: b.details.armies.get(drawn.army_b).and_then(|army| army.id),
            details,
            reports: Reports::default(),
            version: 1,
            staff_version: 1,
        }
    }

    pub fn player(&self, seat: Seat) -> EntryId {
        seat.pick(self.a, self.b)
    }

    pub fn army(&self, seat: Seat) -> Option<ArmyId> {
        seat.pick(self.army_a, self.army_b)
    }

    pub fn seat_of(&self, player: EntryId) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.player(*seat) == player)
    }

    /// `None` in a league.
    pub fn at_table(&self) -> Option<u32> {
        self.details.kind.has_table().then_some(self.table)
    }

    pub fn needs_winner(&self) -> bool {
        self.details.kind == GameKind::Knockout
    }

    /// By the confirmed result.
    pub fn winner(&self) -> Option<Seat> {
        self.reports.outcome()?.winner.seat()
    }

    pub fn has_reports(&self) -> bool {
        self.reports.confirmed.is_some() || Seat::BOTH.iter().any(|seat| self.reports.claim(*seat).is_some())
    }

    /// Whether `outcome` differs from the result, or if there is none from all that has been reported.
    pub fn is_contradicted_by(&self, outcome: &Outcome) -> bool {
        let mut claims = Seat::BOTH.into_iter().filter_map(|seat| self.reports.claim(seat));
        match self.reports.outcome() {
            Some(confirmed) => confirmed != outcome,
            None => self.has_reports() && claims.all(|claim| claim.outcome != *outcome),
        }
    }

    /// The confirmed score sheet, unless the result is bare scores.
    pub fn sheet(&self) -> Option<&Report> {
        self.reports.confirmed.as_ref()?.claim.sheet.as_ref()
    }

    /// Makes a game that has just been seated stand for `earlier`, with its id and its past.
    pub(crate) fn succeed(&mut self, earlier: &Self) {
        self.id = earlier.id;
        self.version = earlier.version;
        self.staff_version = earlier.staff_version;
        self.details.edited_by_own_player = earlier.details.edited_by_own_player;
    }

    /// Marks a change by staff, which makes every open form for this game stale.
    pub(crate) fn changed_by_staff(&mut self) {
        self.version += 1;
        self.staff_version = self.version;
    }

    /// Marks the game if the member of staff who is changing it plays in it.
    pub(crate) fn mark_edit_by(&mut self, own_entry: Option<EntryId>) {
        if own_entry.is_some_and(|own| self.seat_of(own).is_some()) {
            self.details.edited_by_own_player = true;
        }
    }
}

impl HoldsIds for Game {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.id.for_each_id(visit);
        self.a.for_each_id(visit);
        self.b.for_each_id(visit);
        self.army_a.for_each_id(visit);
        self.army_b.for_each_id(visit);
    }
}
