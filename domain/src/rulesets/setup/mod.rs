//! Setting a game up, a step at a time.
//!
//! Only the answers are stored. Everything else comes from playing them again, into a `Procedure`.

mod procedure;
mod prompt;
mod sealed;
mod shared;
mod situation;
mod state;

use std::sync::Arc;

pub(crate) use procedure::Procedure;
pub(super) use procedure::begin;
pub use prompt::{Ask, Choice, Prompt};
pub use sealed::Sealed;
use serde::{Deserialize, Serialize};
pub(crate) use shared::SharedStep;
pub use situation::Situation;
pub(crate) use state::State;

use super::dice::Dice;
use super::{Assignment, Fact, Pack, RoundPlan, Terrain};
use crate::refusal;
use crate::scoring::Seat;
use crate::terrain::{Order, TableMap};
use crate::words::series;

/// For when no sentence will be shown, or the players are not known.
pub(super) const SEAT_NAMES: [&str; 2] = ["Player A", "Player B"];

/// One game's set-up so far. It holds no secret: sealed choices are kept apart, as [`Sealed`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetUp {
    assignment: Assignment,
    turns: Vec<Turn>,
    /// Undone steps stay on record, so that nobody can roll or choose again unnoticed.
    taken_back: Vec<(String, Option<Seat>)>,
}

/// An answer as it is stored, with the id of its step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turn {
    step: String,
    reply: Reply,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    OwnDice(Vec<u8>),
    Rolled(Vec<u8>),
    Choice(String),
    Sealed(Seat),
    OnPaper(Seat),
}

/// What either player's phone may send, for both of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The players' own dice, in the order of [`Ask::Dice`].
    Dice(Vec<u8>),
    /// Roll for them. The event's seed will do, as the round, players and step are mixed in; undoing
    /// a roll then gives the same dice again.
    Roll { seed: u64 },
    /// The id of one of [`Ask::Choice`].
    Choice(String),
    /// This seat has written its reinforcement down, and will not seal it.
    OnPaper(Seat),
}

/// What to show of a set-up. It is the same for both players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// The finished steps, in sentences.
    pub log: Vec<String>,
    /// `None` once the game can start.
    pub next: Option<Prompt>,
    pub situation: Situation,
    /// The ground, season, edges, lists, night and weather, as each becomes known.
    pub facts: Vec<Fact>,
    /// The title of the step that [`SetUp::undo`] would take back.
    pub undo: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetUpError {
    /// The only one that means a wrong state, not a wrong answer.
    #[error("The set-up is not at that step now; the other player may have answered. Look at it again.")]
    Stale,
    #[error("This step needs {}, from 1 to 6. Enter what was rolled.", if *.0 == 1 { "one die" } else { "two dice" })]
    Dice(usize),
    #[error("The dice are tied. Both roll again, and enter the new dice.")]
    Tie,
    #[error("Zone {0} is filled already. Roll again, and enter the new die.")]
    ZoneFilled(i32),
    #[error("That is not one of the choices. Choose {}.", series(.0, "or"))]
    Choice(Vec<String>),
    #[error("Each player chooses a reinforcement in secret. Seal yours, or write it down.")]
    MustSeal,
    #[error("There is no step to take back.")]
    NothingToUndo,
    #[error(
        "The last step is the other player’s sealed choice. Ask them, or the organiser, to take it back."
    )]
    NotYours,
    #[error(
        "The sheet’s {0} is not the one that this game was set up with. Correct it, or ask the organiser to enter the result."
    )]
    Differs(&'static str),
}

/// The stored answers, played again.
struct Replay<'a> {
    procedure: Box<dyn Procedure<'a> + 'a>,
    /// How many turns led to it.
    played: usize,
}

impl SetUp {
    pub fn new(assignment: Assignment) -> Self {
        Self { assignment, turns: Vec::new(), taken_back: Vec::new() }
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// Takes the plan's title and briefing, on which no step depends.
    pub fn reword(&mut self, plan: &RoundPlan) {
        plan.title.trim().clone_into(&mut self.assignment.title);
        plan.text.trim().clone_into(&mut self.assignment.text);
    }

    /// Takes the map of an assignment that is otherwise for the same game. One that the players asked for stays.
    pub(crate) fn take_map(&mut self, of: &Assignment) {
        if of.terrain.is_some() {
            self.assignment.map.clone_from(&of.map);
        }
    }

    /// Makes the table that the players have just asked for, or forgets one that they have taken back. It is
    /// stored, since a later release may make another from the same seed. Asking again gives the same one.
    pub fn follow_request_for_table(&mut self, pack: &Pack, seed: u64) -> refusal::Result<()> {
        let Assignment { round, entries: Some(entries), terrain: None, .. } = self.assignment else {
            return Ok(());
        };
        let asked_for: Option<Terrain> = self.procedure(pack).table_asked_for();
        let Some(Terrain { ground, objectives }) = asked_for else {
            self.assignment.map = None;
            return Ok(());
        };
        if self.assignment.map.is_none() {
            let own_seed: u64 = Dice::new(seed, round, entries, "table").seed();
            let order: Order = Order { objectives: Some(objectives), ..Order::new(own_seed, ground) };
            let map: TableMap = pack.mapped_terrain(self.assignment.period.as_ref())?.generate(&order)?;
            self.assignment.map = Some(Arc::new(map));
        }
        Ok(())
    }

    /// Whether the players have answered anything.
    pub fn is_started(&self) -> bool {
        !self.turns.is_empty()
    }

    /// How many answers stand.
    pub fn steps_done(&self) -> usize {
        self.turns.len()
    }

    /// `names` are those of seats A and B.
    pub fn progress(&self, pack: &Pack, names: [&str; 2]) -> Progress {
        let Replay { procedure, played } = self.replay(pack, names);
        let state: &State<'_> = procedure.state();
        let last: Option<&Turn> = self.turns.iter().take(played).next_back();
        let mut taken_back: Vec<String> = Vec::new();
        for (step, seat) in &self.taken_back {
            let Some(title) = procedure.title(step) else { continue };
            taken_back.push(match seat {
                Some(seat) => format!("{title} ({})", state.name(*seat)),
                None => title.to_owned(),
            });
        }
        let mut log: Vec<String> = state.log.clone();
        if !taken_back.is_empty() {
            log.push(format!("Taken back along the way: {}.", taken_back.join("; ")));
        }
        Progress {
            log,
            next: procedure.prompt(),
            situation: state.situation(),
            facts: state.facts.clone(),
            undo: last.and_then(|turn| procedure.title(&turn.step)),
        }
    }

    pub fn situation(&self, pack: &Pack) -> Situation {
        self.procedure(pack).state().situation()
    }

    /// The kind of list that a seat fields, once that is known.
    pub fn list(&self, pack: &Pack, seat: Seat) -> Option<&'static str> {
        self.procedure(pack).list(seat)
    }

    /// Answers the step whose [`Prompt::step`] was shown. A refused answer changes nothing.
    pub fn answer(&mut self, pack: &Pack, step: &str, answer: Answer) -> Result<(), SetUpError> {
        let reply: Reply = match answer {
            Answer::Dice(faces) => Reply::OwnDice(faces),
            Answer::Roll { seed } => Reply::Rolled(self.procedure(pack).roll(step, seed)),
            Answer::Choice(id) => Reply::Choice(id),
            Answer::OnPaper(seat) => Reply::OnPaper(seat),
        };
        self.take_turn(pack, step, reply)
    }

    /// Takes back the last answer. `by` is the player who asks, or `None` for staff. What the
    /// organiser settled cannot be undone.
    pub fn undo(&mut self, pack: &Pack, by: Option<Seat>) -> Result<(), SetUpError> {
        let last = self.replay(pack, SEAT_NAMES).played.checked_sub(1).ok_or(SetUpError::NothingToUndo)?;
        let turn = self.turns.get(last).ok_or(SetUpError::NothingToUndo)?;
        let whose = match turn.reply {
            Reply::Sealed(seat) if by == Some(seat.other()) => return Err(SetUpError::NotYours),
            Reply::Sealed(seat) | Reply::OnPaper(seat) => Some(seat),
            _ => None,
        };
        let record = (turn.step.clone(), whose);
        if !self.taken_back.contains(&record) {
            self.taken_back.push(record);
        }
        self.turns.truncate(last);
        Ok(())
    }

    fn take_turn(&mut self, pack: &Pack, step: &str, reply: Reply) -> Result<(), SetUpError> {
        let turn: Turn = Turn { step: step.to_owned(), reply };
        let played: usize = {
            let Replay { mut procedure, played } = self.replay(pack, SEAT_NAMES);
            procedure.play(&turn)?;
            played
        };
        self.turns.truncate(played);
        self.turns.push(turn);
        Ok(())
    }

    /// The set-up so far, for a caller that shows none of its sentences.
    fn procedure<'a>(&'a self, pack: &'a Pack) -> Box<dyn Procedure<'a> + 'a> {
        self.replay(pack, SEAT_NAMES).procedure
    }

    /// If the pack has been replaced, turns that no longer fit it are left to be answered again.
    fn replay<'a>(&'a self, pack: &'a Pack, names: [&'a str; 2]) -> Replay<'a> {
        let mut procedure = begin(pack, &self.assignment, names);
        let played: usize = self.turns.iter().take_while(|turn| procedure.play_stored(turn).is_ok()).count();
        Replay { procedure, played }
    }
}

/// Rolls the dice that come before the players' first choice. To roll any later one would show it early.
pub(super) fn pre_roll(pack: &Pack, assignment: &Assignment, seed: u64) -> Vec<Turn> {
    let Some(generator) = pack.generator() else { return Vec::new() };
    let mut procedure = begin(pack, assignment, SEAT_NAMES);
    let mut turns: Vec<Turn> = Vec::new();
    for step in generator.opening_dice() {
        let turn: Turn = Turn { step: step.to_owned(), reply: Reply::Rolled(procedure.roll(step, seed)) };
        if procedure.play(&turn).is_ok() {
            turns.push(turn);
        }
    }
    turns
}
