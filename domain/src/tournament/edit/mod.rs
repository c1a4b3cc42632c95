//! Changes to one round that touch only the games concerned: editing a draft, and repairs on the day.

mod editor;
mod in_stage;
mod offers;

use editor::Editor;
use serde::Deserialize;

use super::Tournament;
use super::round::{Benched, Round};
use crate::ids::{EntryId, GameId, NewIds};
use crate::refusal::Result;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Two players change places. A confirmed result stays with its table. In the draft that begins a stage,
    /// they change seeds and groups.
    Swap {
        a: EntryId,
        b: EntryId,
    },
    /// In the draft that begins a round robin, the player goes to another group, from 1.
    Regroup {
        player: EntryId,
        group: u32,
    },
    /// A new game between two players who have none. A bye that either had is gone.
    Pair {
        a: EntryId,
        b: EntryId,
    },
    /// A game changes table, with the game that is there if there is one. A team match moves with all its games.
    Move {
        game: GameId,
        table: u32,
    },
    Pin {
        game: GameId,
        pinned: bool,
    },
    Bye {
        player: EntryId,
    },
    SitOut {
        player: EntryId,
    },
    /// Points for a round that the player missed.
    Credit {
        player: EntryId,
        points: i32,
    },
    /// Leaves the player, and any opponent, unpaired. A walkover becomes a game again.
    Unpair {
        player: EntryId,
    },
    /// The player did not come, and the opponent wins as by a bye.
    Forfeit {
        player: EntryId,
        #[serde(default)]
        drop: bool,
    },
    /// The player did not come. The substitute takes the seat; with none, the opponent is left unpaired.
    NoShow {
        player: EntryId,
        substitute: Option<EntryId>,
        #[serde(default)]
        drop: bool,
    },
}

impl Edit {
    /// The entrants that it names.
    pub(crate) fn entrants(self) -> Vec<EntryId> {
        match self {
            Self::Swap { a, b } | Self::Pair { a, b } => vec![a, b],
            Self::Move { .. } | Self::Pin { .. } => Vec::new(),
            Self::NoShow { player, substitute, .. } => [player].into_iter().chain(substitute).collect(),
            Self::Bye { player }
            | Self::Regroup { player, .. }
            | Self::SitOut { player }
            | Self::Credit { player, .. }
            | Self::Unpair { player }
            | Self::Forfeit { player, .. } => vec![player],
        }
    }

    /// The absentee who is to leave the event as well.
    pub fn drops(&self) -> Option<EntryId> {
        match *self {
            Self::Forfeit { player, drop: true } | Self::NoShow { player, drop: true, .. } => Some(player),
            _ => None,
        }
    }

    pub(crate) fn apply(self, tournament: &Tournament, round: &Round, ids: &mut NewIds) -> Result<Round> {
        self.entrants().into_iter().try_for_each(|id| tournament.roster.entrant(id).map(drop))?;
        self.check_suits(tournament, round)?;
        if let Some(lineup) = self.applied_to_lineup(tournament, round)? {
            return Ok(tournament.with_fixtures(Round { lineup: Some(lineup), ..round.clone() }, ids));
        }
        let mut edited: Round = self.applied_to_games(tournament, round, ids)?;
        self.admit_outsiders(tournament, &mut edited)?;
        Ok(edited)
    }

    pub(crate) fn applied_to_games(
        self,
        tournament: &Tournament,
        round: &Round,
        ids: &mut NewIds,
    ) -> Result<Round> {
        let mut editor: Editor<'_> = Editor { tournament, round: round.clone(), ids };
        match self {
            Self::Swap { a, b } => editor.swap(a, b)?,
            Self::Regroup { .. } => {}
            Self::Pair { a, b } => editor.pair(a, b)?,
            Self::Move { game, table } => editor.move_game(game, table)?,
            Self::Pin { game, pinned } => editor.pin(game, pinned)?,
            Self::Bye { player } => editor.bench(player, Benched::AwardedBye)?,
            Self::SitOut { player } => editor.bench(player, Benched::SitsOut)?,
            Self::Credit { player, points } => {
                Benched::Credit { points }.check()?;
                editor.require_free(player)?;
                editor.bench(player, Benched::Credit { points })?;
            }
            Self::Unpair { player } => editor.unpair(player)?,
            Self::Forfeit { player, .. } => editor.forfeit(player)?,
            Self::NoShow { player, substitute, .. } => {
                if let Some(substitute) = substitute {
                    editor.substitute(player, substitute)?;
                }
                editor.absent(player)?;
            }
        }
        editor.round.sort_by_table();
        Ok(editor.round)
    }
}
