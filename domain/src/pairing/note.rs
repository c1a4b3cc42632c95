//! What there is to say about a game or a round.

use super::TableNumber;
use crate::EntryNumber;
use crate::text::capitalised;
use crate::words::counted;

/// A reason for a game, or a warning about it or its round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    Level {
        total: i64,
    },
    Totals {
        a: i64,
        b: i64,
    },
    /// The players' seedings, in a seeded first round.
    Seeds {
        a: Option<u32>,
        b: Option<u32>,
    },
    OppositeSides {
        a: String,
        b: String,
    },
    /// The draw chose this game with later rounds in mind.
    LookAhead,
    Pinned,
    SparePlays {
        player: EntryNumber,
    },
    AtFixedTable {
        player: EntryNumber,
    },

    /// The two last met in `round`.
    Rematch {
        round: u32,
        cause: RematchCause,
    },
    /// The two are to meet in `round` as well.
    MeetAgain {
        round: u32,
    },
    SameSide {
        side: String,
    },
    ClubMates {
        club: String,
    },
    KeptApart {
        a: EntryNumber,
        b: EntryNumber,
    },
    /// The player last had this table in `round`.
    RepeatsTable {
        player: EntryNumber,
        round: u32,
    },
    AwayFromFixedTable {
        player: EntryNumber,
        table: TableNumber,
    },
    ClosedTable {
        table: TableNumber,
    },
    SharedTable {
        table: TableNumber,
    },
    /// The table's number is beyond those in the hall.
    NoSuchTable {
        table: TableNumber,
        table_count: u32,
    },
    /// The player has a game, but is not among the contenders.
    Unavailable {
        player: EntryNumber,
    },

    Unpaired {
        player: EntryNumber,
    },
    PlacedTwice {
        player: EntryNumber,
    },
    /// The player has a bye, and last had one in `round`.
    SecondBye {
        player: EntryNumber,
        round: u32,
    },
    TooFewTables {
        games: usize,
        open: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RematchCause {
    /// Every draw of the field has a rematch.
    Unavoidable,
    /// Every draw that keeps the organiser's own games has one.
    GamesMadeByHand,
    /// The organiser made this game.
    ByHand,
}

impl Note {
    /// Whether this is something that the organiser would rather not have.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::Level { .. }
                | Self::Totals { .. }
                | Self::Seeds { .. }
                | Self::OppositeSides { .. }
                | Self::LookAhead
                | Self::Pinned
                | Self::SparePlays { .. }
                | Self::AtFixedTable { .. }
        )
    }

    /// The note in plain English, with no capital or full stop of its own, so that several can be
    /// joined: "level on 17; Axis v Allies".
    pub fn describe(&self, name: &dyn Fn(EntryNumber) -> String) -> String {
        match self {
            Self::Level { total } => format!("level on {total}"),
            Self::Totals { a, b } => format!("{a} v {b} points"),
            Self::Seeds { a, b } => format!("{} v {}", seed(*a), seed(*b)),
            Self::OppositeSides { a, b } => format!("{a} v {b}"),
            Self::LookAhead => "chosen to keep later rounds free of rematches".to_owned(),
            Self::Pinned => "pinned by the organiser".to_owned(),
            Self::SparePlays { player } => format!("{} plays as the spare", name(*player)),
            Self::AtFixedTable { player } => format!("at the table fixed for {}", name(*player)),
            Self::Rematch { round, cause } => format!("rematch of round {round}{}", cause.explanation()),
            Self::MeetAgain { round } => format!("these two are also to meet in round {round}"),
            Self::SameSide { side } => format!("same side: both are {side}"),
            Self::ClubMates { club } => format!("club-mates: both are from {club}"),
            Self::KeptApart { a, b } => format!("{} and {} were to be kept apart", name(*a), name(*b)),
            Self::RepeatsTable { player, round } => {
                format!("{} had this table in round {round}", name(*player))
            }
            Self::AwayFromFixedTable { player, table } => {
                format!("{} is not at their fixed table, {table}", name(*player))
            }
            Self::ClosedTable { table } => format!("table {table} is closed"),
            Self::SharedTable { table } => format!("table {table} has more than one game"),
            Self::NoSuchTable { table, table_count } => {
                format!("there is no table {table}: the hall has {}", counted(*table_count, "table"))
            }
            Self::Unavailable { player } => format!("{} is not available this round", name(*player)),
            Self::Unpaired { player } => format!("{} has no game and no bye", name(*player)),
            Self::PlacedTwice { player } => format!("{} is in the round more than once", name(*player)),
            Self::SecondBye { player, round } => {
                format!("{} has another bye, after one in round {round}", name(*player))
            }
            Self::TooFewTables { games, open } => {
                format!(
                    "the round has {} but the hall has {}",
                    counted(*games, "game"),
                    counted(*open, "open table")
                )
            }
        }
    }

    /// For a note on the whole round, which stands alone. A name at its start stays as it was typed.
    pub fn sentence(&self, name: &dyn Fn(EntryNumber) -> String) -> String {
        match self {
            Self::TooFewTables { .. } => format!("{}.", capitalised(&self.describe(name))),
            _ => format!("{}.", self.describe(name)),
        }
    }
}

impl RematchCause {
    fn explanation(self) -> &'static str {
        match self {
            Self::Unavoidable => ": no draw without one exists",
            Self::GamesMadeByHand => ": the games pinned or made by hand leave no draw without one",
            Self::ByHand => "",
        }
    }
}

fn seed(seeding: Option<u32>) -> String {
    seeding.map_or_else(|| "unseeded".to_owned(), |seeding| format!("seed {seeding}"))
}
