//! What is rolled for, once every number is known.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::{Chance, Dice, Need};

/// One of the ways in which a roll can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// As it is written in JSON.
    pub id: Cow<'static, str>,
    pub name: Cow<'static, str>,
}

impl Outcome {
    pub(crate) const fn new(id: &'static str, name: &'static str) -> Self {
        Self { id: Cow::Borrowed(id), name: Cow::Borrowed(name) }
    }

    /// One of a series, whose ids are such as `loses_2`.
    pub(crate) fn numbered(stem: &str, number: u32, name: String) -> Self {
        Self { id: format!("{stem}_{number}").into(), name: name.into() }
    }
}

pub(crate) trait Trial: Send {
    /// In the order in which they are shown.
    fn outcomes(&self) -> Vec<Outcome>;

    fn roll(&self, dice: &mut Dice) -> Outcome;

    /// One for each outcome. This rolls every sequence of faces, so a trial with more than a few dice
    /// must have a formula instead.
    fn chances(&self) -> Vec<Chance> {
        let outcomes: Vec<Outcome> = self.outcomes();
        let mut chances: Vec<Chance> = vec![Chance::none(); outcomes.len()];
        let mut next: Option<Vec<u32>> = Some(Vec::new());
        while let Some(faces) = next {
            let mut dice: Dice = Dice::showing(&faces);
            let outcome: Outcome = self.roll(&mut dice);
            let sequence: Sequence = Sequence::of(dice);
            if let Some(place) = outcomes.iter().position(|listed| *listed == outcome) {
                chances[place] += sequence.chance();
            }
            next = sequence.following();
        }
        chances
    }
}

/// The face and the sides of every die in one roll.
struct Sequence(Vec<(u32, u32)>);

impl Sequence {
    fn of(dice: Dice) -> Self {
        let mut rolled: Vec<(u32, u32)> = Vec::new();
        for throw in dice.into_throws() {
            rolled.extend(throw.dice.iter().map(|die| (die.face, throw.sides)));
        }
        Self(rolled)
    }

    fn chance(&self) -> Chance {
        Chance::new(1_u32, self.0.iter().map(|(_, sides)| *sides).product::<BigUint>())
    }

    /// How the next sequence starts: as in counting, the last die that can go up by one does so.
    fn following(mut self) -> Option<Vec<u32>> {
        while let Some((face, sides)) = self.0.pop() {
            if face < sides {
                return Some(self.0.iter().map(|(earlier, _)| *earlier).chain([face + 1]).collect());
            }
        }
        None
    }
}

/// Some dice, of which one success is enough.
pub(crate) struct AnyDie {
    pub purpose: &'static str,
    /// With none, it fails.
    pub count: u32,
    pub need: Need,
    pub success: Outcome,
    pub failure: Outcome,
}

impl Trial for AnyDie {
    fn outcomes(&self) -> Vec<Outcome> {
        vec![self.success.clone(), self.failure.clone()]
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        if self.count == 0 {
            return self.failure.clone();
        }
        let successes: u32 = dice.successes(self.purpose, self.count, self.need);
        let outcome: &Outcome = if successes > 0 { &self.success } else { &self.failure };
        dice.say(&outcome.name);
        outcome.clone()
    }

    fn chances(&self) -> Vec<Chance> {
        let failure: Chance = self.need.chance().opposite().every_time(self.count);
        vec![failure.opposite(), failure]
    }
}
