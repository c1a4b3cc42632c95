//! One thing that a change made different.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::Prose;
use crate::formats::Format;
use crate::ids::{EntryId, HoldsIds, IdKind};
use crate::scoring::{Outcome, PointsScheme, Tiebreak};
use crate::tournament::entry::EntryStatus;
use crate::tournament::game::Game;
use crate::tournament::outcome::scoreline;
use crate::tournament::round::Benched;
use crate::tournament::staff::Role;
use crate::tournament::team_match::Spot;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difference {
    pub subject: Subject,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Subject {
    /// Of the player whom the deed is about. Erasing them takes it out.
    Personal(Personal),
    /// Of the record that the deed is about, by its path, such as `pairing.tables`.
    Field(String),
    /// One of several players whom the deed is about.
    Player(EntryId),
    FieldOf {
        player: EntryId,
        field: String,
    },
    PlayerInRound {
        player: EntryId,
        round: u32,
    },
    Game {
        a: EntryId,
        b: EntryId,
    },
    GameInRound {
        a: EntryId,
        b: EntryId,
        round: u32,
    },
    Table(u32),
    ReportFrom(EntryId),
    Result,
    /// Those that staff have set for a game.
    Points,
    SignUp,
    CheckIn,
    FinishingTime,
    /// A member of staff, by their email address.
    Staff(String),
    EmailTakenFrom,
    NewPlayers,
    Absent,
    TakenToBeHere,
    ToCheckInAgain,
    Seeds,
    Group(u32),
    PassedOver,
    /// Players who were level, in the order that the event's seed gave them.
    SettledBySeed,
    /// Those who won because a player dropped.
    WalkoversTo,
    /// Those whose walkovers are games again.
    GamesRestored,
    /// Those who joined a stage that had begun.
    Latecomers,
    /// Of a round's games.
    PlayBy(u32),
    NeverPlayed,
    /// A knockout's later rounds, after a winner was corrected.
    GoesThrough,
    /// The one that a player has joined.
    Team,
    Earlier(Prose),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Personal {
    Name,
    Club,
    Email,
    Contact,
    /// For a bonus or penalty.
    Reason,
    /// The history says only that these two have changed.
    Answers,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Value {
    /// What someone typed or chose.
    Text(String),
    Switch(bool),
    /// In place of a value that the history must not hold.
    Changed,
    Open,
    Closed,
    Players(Vec<EntryId>),
    /// The top seed first.
    Seeds(Vec<EntryId>),
    Stages(Vec<Format>),
    Date(NaiveDate),
    Games(usize),
    Status(EntryStatus),
    HasPlace,
    Bench(Benched),
    Spot(Spot),
    AtTable(u32),
    Pairing {
        a: EntryId,
        b: EntryId,
        pinned: bool,
    },
    Outcome {
        a: EntryId,
        b: EntryId,
        outcome: Outcome,
    },
    Postponed,
    NoResult,
    Scheme(PointsScheme),
    Tiebreaks(Vec<Tiebreak>),
    Role(Role),
    /// There may be thousands, so they are only counted.
    Prices(usize),
    NewPrices(usize),
    Earlier(Prose),
}

impl Subject {
    pub fn field(path: &str) -> Self {
        Self::Field(path.to_owned())
    }
}

impl Personal {
    pub fn field(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Club => "club",
            Self::Email => "email",
            Self::Contact => "contact",
            Self::Reason => "reason",
            Self::Answers => "answers",
            Self::Note => "note",
        }
    }
}

impl Value {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn set_points(game: &Game) -> Option<Self> {
        game.reports.set_points().map(|set| Self::Text(scoreline(set.a, set.b)))
    }

    pub fn outcome(game: &Game, outcome: &Outcome) -> Self {
        Self::Outcome { a: game.a, b: game.b, outcome: outcome.clone() }
    }
}

impl HoldsIds for Difference {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.subject.for_each_id(visit);
        self.from.for_each_id(visit);
        self.to.for_each_id(visit);
    }
}

impl HoldsIds for Subject {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        match self {
            Self::Player(player)
            | Self::FieldOf { player, .. }
            | Self::PlayerInRound { player, .. }
            | Self::ReportFrom(player) => player.for_each_id(visit),
            Self::Game { a, b } | Self::GameInRound { a, b, .. } => {
                a.for_each_id(visit);
                b.for_each_id(visit);
            }
            Self::Earlier(prose) => prose.for_each_id(visit),
            Self::Personal(_)
            | Self::Field(_)
            | Self::Table(_)
            | Self::Result
            | Self::Points
            | Self::Staff(_) => {}
            Self::SignUp | Self::CheckIn | Self::FinishingTime | Self::EmailTakenFrom => {}
            Self::NewPlayers | Self::Absent | Self::TakenToBeHere | Self::ToCheckInAgain => {}
            Self::Seeds | Self::Group(_) | Self::PassedOver | Self::SettledBySeed | Self::WalkoversTo => {}
            Self::GamesRestored
            | Self::Latecomers
            | Self::PlayBy(_)
            | Self::NeverPlayed
            | Self::GoesThrough
            | Self::Team => {}
        }
    }
}

impl HoldsIds for Value {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        match self {
            Self::Players(players) | Self::Seeds(players) => players.for_each_id(visit),
            Self::Bench(why) => why.for_each_id(visit),
            Self::Spot(spot) => spot.for_each_id(visit),
            Self::Pairing { a, b, .. } | Self::Outcome { a, b, .. } => {
                a.for_each_id(visit);
                b.for_each_id(visit);
            }
            Self::Earlier(prose) => prose.for_each_id(visit),
            Self::Text(_) | Self::Switch(_) | Self::Changed | Self::Open | Self::Closed => {}
            Self::Status(_) | Self::HasPlace | Self::Postponed | Self::NoResult => {}
            Self::Stages(_) | Self::Date(_) | Self::Games(_) | Self::AtTable(_) => {}
            Self::Scheme(_) | Self::Tiebreaks(_) | Self::Role(_) | Self::Prices(_) | Self::NewPrices(_) => {}
        }
    }
}
