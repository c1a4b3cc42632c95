//! The same attack on several elements, counting how many are knocked out.

use super::knocking_out::KNOCKED_OUT;
use crate::odds::{Chance, Dice, Notes, Outcome, Trial};

pub(super) const MOST_ELEMENTS: u32 = 12;

struct Several<T> {
    each: T,
    count: u32,
    /// What one of them is called.
    noun: &'static str,
    /// That one of them knocks its element out.
    chance: Chance,
}

/// A single attack keeps its own outcomes.
pub(super) fn repeated(
    each: impl Trial + 'static,
    count: u32,
    noun: &'static str,
    notes: &mut Notes,
) -> Box<dyn Trial> {
    if count == 1 {
        return Box::new(each);
    }
    let mut chance: Chance = Chance::none();
    let mut summary: Vec<String> = Vec::new();
    for (outcome, its_chance) in each.outcomes().into_iter().zip(each.chances()) {
        summary.push(format!("{} {}.", outcome.name, its_chance.percentage()));
        if outcome == KNOCKED_OUT {
            chance = its_chance;
        }
    }
    notes.need(format!("Each {}", noun.to_lowercase()), summary.join(" "));
    Box::new(Several { each, count, noun, chance })
}

fn knocked_out(count: u32) -> Outcome {
    let name: String =
        if count == 0 { "None knocked out".to_owned() } else { format!("{count} knocked out") };
    Outcome::numbered("knocked_out", count, name)
}

impl<T: Trial> Trial for Several<T> {
    fn outcomes(&self) -> Vec<Outcome> {
        (0..=self.count).map(knocked_out).collect()
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let mut total: u32 = 0;
        for number in 1..=self.count {
            dice.begin_part(format!("{} {number}", self.noun));
            total += u32::from(self.each.roll(dice) == KNOCKED_OUT);
        }
        knocked_out(total)
    }

    fn chances(&self) -> Vec<Chance> {
        (0..=self.count).map(|times| self.chance.exactly(times, self.count)).collect()
    }
}
