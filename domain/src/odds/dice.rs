//! Dice that remember every throw.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Serialize;

use super::Chance;

pub struct Dice {
    source: Source,
    part: Option<String>,
    throws: Vec<Throw>,
}

enum Source {
    Seeded(Box<ChaCha20Rng>),
    Given(VecDeque<u32>),
}

/// Some dice of one size that were rolled together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Throw {
    pub purpose: String,
    pub sides: u32,
    pub dice: Vec<Die>,
    /// What came of it, in words.
    pub result: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Die {
    pub face: u32,
    /// Whether it is one of the faces that the throw was looking for.
    pub counts: bool,
}

/// The least face that succeeds on one die. It may be more than the die has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Need {
    pub least: u32,
    pub sides: u32,
}

impl Dice {
    /// One seed always gives the same faces.
    pub fn seeded(seed: u64) -> Self {
        Self::from(Source::Seeded(Box::new(ChaCha20Rng::seed_from_u64(seed))))
    }

    /// They show these faces in turn, and after that 1.
    pub fn showing(faces: &[u32]) -> Self {
        Self::from(Source::Given(faces.iter().copied().collect()))
    }

    fn from(source: Source) -> Self {
        Self { source, part: None, throws: Vec::new() }
    }

    /// Gives the faces. Those in `sought` are marked.
    pub(crate) fn throw(
        &mut self,
        purpose: &str,
        count: u32,
        sides: u32,
        sought: RangeInclusive<u32>,
    ) -> Vec<u32> {
        let faces: Vec<u32> = (0..count).map(|_| self.source.face(sides)).collect();
        let dice: Vec<Die> = faces.iter().map(|&face| Die { face, counts: sought.contains(&face) }).collect();
        let purpose: String = match &self.part {
            Some(part) => format!("{part}: {}", purpose.to_lowercase()),
            None => purpose.to_owned(),
        };
        self.throws.push(Throw { purpose, sides, dice, result: String::new() });
        faces
    }

    /// Gives the face of one die.
    pub(crate) fn one(&mut self, purpose: &str, need: Need) -> u32 {
        self.throw(purpose, 1, need.sides, need.least..=need.sides).into_iter().sum()
    }

    /// Gives how many succeed.
    pub(crate) fn successes(&mut self, purpose: &str, count: u32, need: Need) -> u32 {
        let faces: Vec<u32> = self.throw(purpose, count, need.sides, need.least..=need.sides);
        faces.into_iter().map(|face| u32::from(face >= need.least)).sum()
    }

    /// Rolls one die, and says one thing if it succeeds and the other if it does not.
    pub(crate) fn passes(&mut self, purpose: &str, need: Need, [success, failure]: [&str; 2]) -> bool {
        let has_passed: bool = self.one(purpose, need) >= need.least;
        self.say(if has_passed { success } else { failure });
        has_passed
    }

    /// Says what came of the latest throw.
    pub(crate) fn say(&mut self, result: impl ToString) {
        if let Some(throw) = self.throws.last_mut() {
            throw.result = result.to_string();
        }
    }

    /// Puts a name such as "Shot 2" before the purpose of the throws that follow.
    pub(crate) fn begin_part(&mut self, name: String) {
        self.part = Some(name);
    }

    pub(super) fn into_throws(self) -> Vec<Throw> {
        self.throws
    }
}

impl Source {
    fn face(&mut self, sides: u32) -> u32 {
        match self {
            Self::Given(faces) => faces.pop_front().unwrap_or(1).min(sides).max(1),
            // Taking whole bits, and passing over what is too high, favours no face.
            Self::Seeded(random) => loop {
                let drawn: u32 = random.next_u32() % sides.next_power_of_two();
                if drawn < sides {
                    return drawn + 1;
                }
            },
        }
    }
}

impl Need {
    pub(crate) const fn new(least: u32, sides: u32) -> Self {
        Self { least, sides }
    }

    pub(crate) fn is_possible(self) -> bool {
        self.least <= self.sides
    }

    /// How many faces succeed.
    pub(crate) fn faces(self) -> u32 {
        (self.sides + 1).saturating_sub(self.least.max(1))
    }

    pub(crate) fn chance(self) -> Chance {
        Chance::new(self.faces(), self.sides)
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, sides } = self;
        match self.faces() {
            0 => write!(f, "{least}, which a D{sides} cannot roll"),
            1 => write!(f, "{least} on a D{sides}"),
            _ => write!(f, "{least}+ on a D{sides}"),
        }
    }
}
