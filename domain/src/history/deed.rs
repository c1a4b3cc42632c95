//! The things that can be done to an event.

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::tournament::arrangement::Arrangement;
use crate::tournament::entry::EntryStatus;
use crate::tournament::game::Game;
use crate::tournament::hall::ClockMove;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    Event(EventDeed),
    Player {
        player: EntryId,
        did: PlayerDeed,
    },
    AddedPlayers(Vec<EntryId>),
    Round {
        number: u32,
        did: RoundDeed,
    },
    Game {
        a: EntryId,
        b: EntryId,
        round: u32,
        /// A league's game has none.
        table: Option<u32>,
        did: GameDeed,
    },
    /// Between two teams.
    Match {
        a: EntryId,
        b: EntryId,
        round: u32,
        did: MatchDeed,
    },
    /// Never what is in the list, since staff who play read the history.
    List {
        player: EntryId,
        /// The army's name at the time. It may be empty.
        army: String,
        did: ListDeed,
    },
    Arranged(Arrangement),
    Cancelled(Arrangement),
    /// A sentence that was stored before the history had codes.
    Earlier(Prose),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum EventDeed {
    Created,
    ChangedSettings,
    Closed,
    Reopened,
    Restored,
    Replaced,
    DownloadedWhilePlaying,
    Imported {
        what: Imports,
        added: usize,
        updated: usize,
    },
    RemovedPlayer,
    RemovedTeam,
    ClosedCheckIn,
    ChangedTable(u32),
    /// So many, for the whole hall.
    RolledMaps(usize),
    RemovedMaps,
    // By table.
    RolledMap(u32),
    EditedMap(u32),
    KeptMap(u32),
    FreedMap(u32),
    RemovedMap(u32),
    EnteredSoftScores,
    MovedClock(ClockMove),
    Announced,
    TookDownAnnouncement,
    PrintedLinks,
    ChangedStaff,
    SaidWhichPlayer,
    ChangedListSettings,
    RevealedLists,
    HidLists,
    SetPlayByDates,
    ChangedFactions,
    ApprovedCleanLists(usize),
    EditedPlayers,
    /// To so many players.
    SentMessage(usize),
    RemovedMessage,
    ChangedLogo,
    ChangedPlayersPack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Imports {
    Players,
    Results,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayerDeed {
    // By the player.
    SignedUp,
    SignedUpAgain,
    CheckedIn,
    AddedArmy,
    LeftAfterPlaying,
    Withdrew,
    ChangedContact,
    Answered,
    Joined,
    WithdrewTeam,
    // By staff.
    Added,
    Edited,
    Dropped,
    Reinstated,
    Erased,
    ReplacedLink,
    GavePoints(i32),
    TookBackPoints(i32),
    GaveAward,
    TookAward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoundDeed {
    Planned,
    Drew,
    DrewAgain,
    MadeByHand,
    EditedDraft,
    Published,
    /// With all the rounds after it, as are the next two.
    PublishedLeague,
    UnpublishedLeague,
    DeletedLeague,
    Repaired,
    Unpublished,
    Deleted,
    /// Ahead of its round.
    PublishedMission,
    WithdrewMission,
    AddedPicture,
    LabelledPicture,
    RemovedPicture,
}

/// For a set-up it says that a step was taken, and never what was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDeed {
    AnsweredStep,
    Sealed,
    TookBackStep,
    Reported,
    Entered,
    Corrected,
    SetPoints,
    Accepted,
    Cleared,
    Postponed,
    Resumed,
}

/// It says that a captain has chosen, and never what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MatchDeed {
    Chose,
    Proposed,
    Agreed,
    Entered,
    TookBack,
    Fielded,
    MarkedMissing,
    NamedWinner,
}

/// The numbers are those of submissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ListDeed {
    Edited,
    DiscardedDraft,
    Submitted(u32),
    SubmittedAndApproved(u32),
    Approved(u32),
    SentBack(u32),
    Reopened,
    Closed,
}

impl Deed {
    pub fn to_game(game: &Game, did: GameDeed) -> Self {
        Self::Game { a: game.a, b: game.b, round: game.round, table: game.at_table(), did }
    }
}

impl PlayerDeed {
    /// For an edit by staff, by the status before and after it.
    pub(crate) fn edit(from: EntryStatus, to: EntryStatus) -> Self {
        match (from, to) {
            (EntryStatus::Active, EntryStatus::Dropped) => Self::Dropped,
            (EntryStatus::Dropped | EntryStatus::Withdrawn, EntryStatus::Active) => Self::Reinstated,
            _ => Self::Edited,
        }
    }
}

impl From<EventDeed> for Deed {
    fn from(deed: EventDeed) -> Self {
        Self::Event(deed)
    }
}

impl HoldsIds for Deed {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        match self {
            Self::Event(_) | Self::Round { .. } => {}
            Self::Player { player, .. } | Self::List { player, .. } => player.for_each_id(visit),
            Self::AddedPlayers(players) => players.for_each_id(visit),
            Self::Game { a, b, .. } | Self::Match { a, b, .. } => {
                a.for_each_id(visit);
                b.for_each_id(visit);
            }
            Self::Arranged(arrangement) | Self::Cancelled(arrangement) => arrangement.for_each_id(visit),
            Self::Earlier(prose) => prose.for_each_id(visit),
        }
    }
}
