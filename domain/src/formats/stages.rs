//! Which lists of stages make sense, and which suit a field.

use super::Format;
use super::knockout::{self, LARGEST_KNOCKOUT};
use super::round_robin::{LARGEST_GROUP, RoundRobin};
use super::swiss::MOST_SWISS_ROUNDS;
use crate::refusal::{Refusal, Result};

pub const MOST_STAGES: usize = 4;
/// In all of an event's stages together.
pub const MOST_ROUNDS: u32 = 100;
const LARGEST_STAGE: u32 = 4096;

/// What usually suits a field of some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// Enough to leave one player at most unbeaten.
    pub swiss_rounds: u32,
    pub cut: u32,
    /// Of about four.
    pub groups: u32,
    /// The first two of each group.
    pub from_groups: u32,
}

impl Suggestion {
    pub fn for_field(players: usize) -> Self {
        let groups: u32 = (players as u32 / 4).clamp(1, LARGEST_KNOCKOUT / 2);
        let cut: u32 = match players {
            0..=8 => 2,
            9..=16 => 4,
            17..=64 => 8,
            _ => 16,
        };
        Self { swiss_rounds: knockout::rounds_for(players), cut, groups, from_groups: 2 * groups }
    }
}

pub fn check_stages(stages: &[Format]) -> Result<()> {
    if stages.len() > MOST_STAGES {
        return Err(Refusal::invalid(format!("An event takes {MOST_STAGES} stages at most.")).at("stages"));
    }
    let mut room: Option<u32> = None;
    for (index, format) in stages.iter().enumerate() {
        let place = Place { number: index + 1, is_last: index + 1 == stages.len(), room };
        if let Some((field, fault)) = fault_of(*format).or_else(|| place.fault_of(*format)) {
            let refusal: String = format!("Stage {}: {fault}", place.number);
            return Err(Refusal::invalid(refusal).at(&format!("stages[{index}].{field}")));
        }
        room = format.size().or(room);
    }
    let rounds: u32 =
        stages.iter().map(|format| format.rounds_for(format.size().unwrap_or(2) as usize)).sum();
    if rounds > MOST_ROUNDS {
        return Err(Refusal::invalid(format!(
            "These stages have {rounds} rounds together, and an event takes {MOST_ROUNDS}. Shorten one of them."
        ))
        .at("stages"));
    }
    Ok(())
}

/// A field of a stage, and what is wrong with it.
type Fault = (&'static str, String);

/// Where a stage comes in its event.
struct Place {
    number: usize,
    is_last: bool,
    /// How many entrants the stages before it can pass on, if they are limited.
    room: Option<u32>,
}

impl Place {
    fn fault_of(&self, format: Format) -> Option<Fault> {
        let is_knockout: bool = format.knockout().is_some();
        if is_knockout && !self.is_last {
            return Some(("format", "a knockout ends with one winner, so it must be the last stage.".into()));
        }
        let size: u32 = format.size()?;
        if self.number == 1 && !is_knockout {
            return Some(("size", "everyone plays in the first stage, so leave its size out.".into()));
        }
        let room: u32 = self.room.filter(|room| size > *room)?;
        Some(("size", format!("it cannot take {size} players from a stage of {room}. Make it smaller.")))
    }
}

fn fault_of(format: Format) -> Option<Fault> {
    let largest: u32 = if format.knockout().is_some() { LARGEST_KNOCKOUT } else { LARGEST_STAGE };
    if let Some(size) = format.size().filter(|size| !(2..=largest).contains(size)) {
        return Some((
            "size",
            format!("it takes from 2 to {largest} players, and not {size}. Change its size."),
        ));
    }
    match format {
        Format::Swiss(swiss) if !(1..=MOST_SWISS_ROUNDS).contains(&swiss.rounds) => {
            Some(("rounds", format!("Swiss takes from 1 to {MOST_SWISS_ROUNDS} rounds.")))
        }
        Format::RoundRobin(round_robin) | Format::League(round_robin) => fault_of_groups(round_robin),
        _ => None,
    }
}

fn fault_of_groups(RoundRobin { groups, meetings, size, .. }: RoundRobin) -> Option<Fault> {
    if !(1..=2).contains(&meetings) {
        return Some(("meetings", "the players of a group meet once or twice.".into()));
    }
    let most: u32 = size.unwrap_or(LARGEST_STAGE) / 2;
    if !(1..=most).contains(&groups) {
        return Some((
            "groups",
            format!("it can have from 1 to {most} groups, since each needs two players."),
        ));
    }
    let size: u32 = size.filter(|size| size.div_ceil(groups) as usize > LARGEST_GROUP)?;
    let needed: u32 = size.div_ceil(LARGEST_GROUP as u32);
    Some((
        "groups",
        format!("a group takes {LARGEST_GROUP} players at most, so {size} need {needed} groups."),
    ))
}
