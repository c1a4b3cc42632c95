//! The events that are measured.

use std::fmt;

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, FirstRound, Request};

use crate::Outcome;
use crate::simulation::{Dice, newcomer, play, rank};

#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    None,
    Equal,
    /// 60% against 40%.
    Uneven,
    /// 55% against 35%, and 10% with an army on each side.
    TwoArmies,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clubs {
    None,
    /// Of six players on average.
    Ordinary,
    /// Five of equal size.
    Five,
    /// One has 40% of the field, and the rest are ordinary.
    OneHuge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    /// Each player scores from 0 to this in each round, at random.
    UpTo(usize),
    /// Each game has a random winner, and the draw goes by win path.
    WinPath,
    /// As from 0 to 10, after a seeded round 1.
    Seeded,
}

#[derive(Clone, Copy)]
pub struct Scenario {
    pub players: u32,
    pub sides: Sides,
    pub clubs: Clubs,
    pub scores: Scores,
}

impl Scenario {
    /// Plays the event, with each round as `draw` makes it.
    pub fn play(self, rounds: u32, mut draw: impl FnMut(&Request) -> Outcome<Draw>) -> Outcome {
        let mut dice: Dice = Dice::new(self.players.into());
        let mut request: Request = Request {
            round: 1,
            rounds,
            opposite_sides: self.sides != Sides::None,
            clubs_apart: self.clubs != Clubs::None,
            first_round: if self.scores == Scores::Seeded { FirstRound::Seeded } else { FirstRound::Random },
            contenders: (1..=self.players).map(|number| self.contender(number, &mut dice)).collect(),
            ..Request::default()
        };
        for _ in 0..rounds {
            let drawn: Draw = draw(&request)?;
            match self.scores {
                Scores::UpTo(most) => play(&mut request, &drawn, || dice.below(most + 1) as i64),
                Scores::Seeded => play(&mut request, &drawn, || dice.below(11) as i64),
                Scores::WinPath => play_for_wins(&mut request, &drawn, &mut dice),
            }
        }
        Ok(())
    }

    fn contender(self, number: u32, dice: &mut Dice) -> Contender {
        let sides: &[&str] = match (self.sides, number % 20) {
            (Sides::None, _) => &[],
            (Sides::Equal, place) if place.is_multiple_of(2) => &["Axis"],
            (Sides::Uneven, ..12) | (Sides::TwoArmies, ..11) => &["Axis"],
            (Sides::TwoArmies, ..13) => &["Axis", "Allies"],
            _ => &["Allies"],
        };
        let club: Option<String> = match self.clubs {
            Clubs::None => None,
            Clubs::Five => Some(format!("Club {}", number % 5)),
            Clubs::OneHuge if number % 5 < 2 => Some("The host club".to_owned()),
            _ => Some(format!("Club {}", dice.below(self.players.div_ceil(6) as usize))),
        };
        let (sides, seeding) =
            (sides.iter().map(|&side| Some(side.to_owned())).collect(), dice.below(1 << 30) as u32);
        Contender { club, sides, seeding: Some(seeding), ..newcomer(EntryNumber(number)) }
    }
}

fn play_for_wins(request: &mut Request, drawn: &Draw, dice: &mut Dice) {
    play(request, drawn, || 0);
    for game in &drawn.games {
        let (winner, loser) = if dice.below(2) == 0 { (game.a, game.b) } else { (game.b, game.a) };
        for (entry, points, letter) in [(winner, 2, 'W'), (loser, 0, 'L')] {
            let contender: &mut Contender = &mut request.contenders[entry.0 as usize - 1];
            contender.total += points;
            contender.path.push(letter);
        }
    }
    rank(&mut request.contenders);
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides: &str = match self.sides {
            Sides::None => "none",
            Sides::Equal => "equal",
            Sides::Uneven => "60:40",
            Sides::TwoArmies => "55:35, 10% both",
        };
        let clubs: &str = match self.clubs {
            Clubs::None => "none",
            Clubs::Ordinary => "ordinary",
            Clubs::Five => "five of 20%",
            Clubs::OneHuge => "one of 40%",
        };
        let scores: String = match self.scores {
            Scores::UpTo(most) => format!("0–{most}"),
            Scores::WinPath => "win path".to_owned(),
            Scores::Seeded => "seeded, 0–10".to_owned(),
        };
        write!(formatter, "{sides} | {clubs} | {scores}")
    }
}
