//! All that the simulation asks of the program.

use serde_json::Value;

use super::model::{Id, Scores};

/// One event in the program. A driver panics at any refusal that its method has no way to return.
pub trait Driver {
    fn enter_player(&mut self, name: &str, status: &str) -> Entered;
    /// Returns the status that the player is given.
    fn set_status(&mut self, player: Id, status: &str) -> Value;
    fn write_list(&mut self, army: Id, text: &str);
    fn submit_list(&mut self, army: Id);
    fn adjust(&mut self, player: Id, points: i64);

    fn set_venue(&mut self, venue: &str);
    fn name_table(&mut self, table: u32, name: &str);
    fn set_briefing(&mut self, round: usize, text: &str);
    /// Takes and returns it as the API does, so the answer has an `id`.
    fn arrange(&mut self, arrangement: Value) -> Value;
    fn cancel_arrangement(&mut self, id: Id);

    fn draw(&mut self, round: usize) -> Result<Pairings, Refused>;
    fn redraw(&mut self, round: usize) -> Pairings;
    fn publish(&mut self, round: usize) -> Result<(), Refused>;
    fn unpublish(&mut self, round: usize);
    /// With its results.
    fn delete_round(&mut self, round: usize);
    /// `edit` is as the API takes it. `force` agrees to whatever it discards.
    fn edit(&mut self, round: usize, edit: &Value, force: bool) -> Result<Pairings, Refused>;

    /// What a set-up asks next, as the API shows it. Null once it is done.
    fn next_of_set_up(&self, game: Id, player: Id) -> Value;
    /// Rolls the dice that `next` asks for, or takes its first choice.
    fn answer_set_up(&mut self, game: Id, player: Id, next: &Value);
    /// Returns the game's status.
    fn report(&mut self, game: Id, player: Id, scores: Scores) -> Result<Value, Refused>;
    fn enter_result(&mut self, game: Id, scores: Scores) -> Result<(), Refused>;
    fn clear_result(&mut self, game: Id) -> Result<(), Refused>;
    fn postpone(&mut self, game: Id);

    fn pairings(&self, round: usize) -> Pairings;
    /// A stage's players, each with their group, the top seed first.
    fn entrants(&self, stage: usize) -> Vec<(Id, u32)>;
    /// The rows of a stage or of the event, as the API shows them to the public.
    fn standings(&self, stage: Option<usize>) -> Value;
    /// All of the event, laid out as its archive is.
    fn whole(&self) -> Value;
}

/// What an event is created with.
pub struct NewEvent {
    pub seed: u64,
    pub ruleset: &'static str,
    pub stages: Value,
    pub cap: usize,
    pub scoring: Value,
}

pub struct Entered {
    pub id: Id,
    pub entry: i64,
    pub army: Id,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pairings {
    pub games: Vec<Pairing>,
    pub byes: Vec<Id>,
    /// Outside Swiss, each with its winner first.
    pub walkovers: Vec<[Id; 2]>,
    pub unpaired: Vec<Id>,
}

impl Pairings {
    pub fn meetings(&self) -> impl Iterator<Item = [Id; 2]> {
        self.games.iter().map(|game| game.seats).chain(self.walkovers.iter().copied())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairing {
    pub id: Id,
    /// 0 in a league.
    pub table: i64,
    pub seats: [Id; 2],
}

#[derive(Debug, PartialEq)]
pub enum Refused {
    /// The event is in the wrong state for it.
    Conflict,
    Invalid,
    /// It would discard something, and the caller has not agreed to that.
    Unconfirmed,
}
