//! What a draw is made from.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::note::Note;
use crate::EntryNumber;
use crate::typed::folded;

/// A table's number, from 1.
pub type TableNumber = u32;

/// Everything that decides a round's draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// The round to draw, from 1.
    pub round: u32,
    /// How many rounds the event has.
    pub rounds: u32,
    pub seed: u64,
    pub opposite_sides: bool,
    /// Whether club-mates are kept apart in this round.
    pub clubs_apart: bool,
    pub first_round: FirstRound,
    /// Those available, in any order: pinned players, but nobody who has dropped, sits out or has
    /// been awarded a bye.
    pub contenders: Vec<Contender>,
    /// The earlier rounds, from round 1. They may name players who are no longer contenders.
    pub history: Vec<PastRound>,
    /// What is arranged for later rounds. The draw counts it as if it had happened.
    pub later_games: Vec<LaterGame>,
    pub later_byes: Vec<EntryNumber>,
    pub keep_apart: Vec<(EntryNumber, EntryNumber)>,
    pub pinned: Vec<Pin>,
    pub closed_tables: Vec<TableNumber>,
    /// How many tables the hall has, closed ones included. If it is not known, no more are used
    /// than the games need.
    pub table_count: Option<u32>,
}

/// How round 1 is drawn, once the rules on sides and clubs have had their say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FirstRound {
    #[default]
    Random,
    /// The top half of the seeding meets the bottom half, in order. Unseeded players come after the
    /// seeded, shuffled.
    Seeded,
}

/// A player who is available for the round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contender {
    pub entry: EntryNumber,
    /// What opponents should be close in: usually their running total of tournament points.
    pub total: i64,
    /// Their wins and losses in order, such as "WWL", if the draw goes by win path. Otherwise it is empty.
    pub path: String,
    /// Their place in the standings. Players who share a place have the same.
    pub place: u32,
    /// The organiser's seeding: 1 is the best.
    pub seeding: Option<u32>,
    /// As typed: case, spacing and the style of quotes and dashes are ignored. A blank club is no club.
    pub club: Option<String>,
    /// The side of each of their armies, in order. No armies, or one with no side, fits anyone.
    pub sides: Vec<Option<String>>,
    pub bye_volunteer: bool,
    /// The spare plays only to even the field, and never takes a bye.
    pub spare: bool,
    pub fixed_table: Option<TableNumber>,
}

/// An earlier round. A forfeit is a bye for the one who came, and no game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PastRound {
    pub games: Vec<PastGame>,
    pub byes: Vec<EntryNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub table: TableNumber,
    pub same_side: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaterGame {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub round: u32,
}

/// A game that the draw must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    pub a: EntryNumber,
    pub b: EntryNumber,
    /// The table that it keeps, unless that is closed.
    pub table: Option<TableNumber>,
}

impl Contender {
    /// One of whom only the entry is known: they have no points, club, side or special needs.
    pub fn stranger(entry: EntryNumber) -> Self {
        Self {
            entry,
            total: 0,
            path: String::new(),
            place: 1,
            seeding: None,
            club: None,
            sides: Vec::new(),
            bye_volunteer: false,
            spare: false,
            fixed_table: None,
        }
    }

    /// The club, in the form in which clubs are compared.
    pub(super) fn club_key(&self) -> Option<String> {
        let club: &str = self.club.as_deref()?.trim();
        // Through upper case, so that "ß" and "SS" fold alike.
        (!club.is_empty()).then(|| folded(&club.to_uppercase()))
    }

    /// The side that they must field, or `None` if they fit any opponent.
    pub(super) fn only_side(&self) -> Option<&str> {
        let first: &str = self.sides.first()?.as_deref()?;
        self.sides.iter().all(|side| side.as_deref() == Some(first)).then_some(first)
    }
}

impl Request {
    pub(super) fn is_seeded(&self) -> bool {
        self.round <= 1 && self.first_round == FirstRound::Seeded
    }

    pub(super) fn contenders_by_entry(&self) -> HashMap<EntryNumber, &Contender> {
        self.contenders.iter().map(|contender| (contender.entry, contender)).collect()
    }

    /// How many of the hall's tables are open, if its size is known.
    pub(crate) fn open_table_count(&self) -> Option<usize> {
        let count: u32 = self.table_count?;
        let closed: HashSet<&TableNumber> =
            self.closed_tables.iter().filter(|table| (1..=count).contains(table)).collect();
        Some(count as usize - closed.len())
    }

    /// What speaks against any game at this table.
    pub(crate) fn notes_on_table(&self, table: TableNumber) -> impl Iterator<Item = Note> + use<> {
        let too_few: Option<u32> = self.table_count.filter(|&count| table > count);
        let closed: Option<Note> = self.closed_tables.contains(&table).then_some(Note::ClosedTable { table });
        closed.into_iter().chain(too_few.map(|table_count| Note::NoSuchTable { table, table_count }))
    }

    /// Every earlier game, oldest first, with the number of its round.
    pub(super) fn past_games(&self) -> impl Iterator<Item = (u32, &PastGame)> {
        (1..)
            .zip(&self.history)
            .flat_map(|(number, round)| round.games.iter().map(move |game| (number, game)))
    }
}

/// Two players in a fixed order, so that a pair is the same whichever is named first.
pub(super) fn unordered<T: Ord + Copy>(a: T, b: T) -> (T, T) {
    (a.min(b), a.max(b))
}
