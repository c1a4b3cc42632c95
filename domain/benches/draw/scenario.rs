//! The events that are measured. Players score 0 to 10 a round, at random.

use std::fmt;

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, Request, draw};

use crate::Outcome;
use crate::simulation::{Dice, newcomer, play};

#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    None,
    Equal,
    /// 60% against 40%.
    Uneven,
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

#[derive(Clone, Copy)]
pub struct Scenario {
    pub players: u32,
    pub sides: Sides,
    pub clubs: Clubs,
}

impl Scenario {
    pub fn round_five(self) -> Outcome<Request> {
        self.play(4, 5, |request| Ok(draw(request)?))
    }

    /// The request after `played` of the event's `rounds`.
    pub fn play(
        self,
        played: u32,
        rounds: u32,
        mut draw: impl FnMut(&Request) -> Outcome<Draw>,
    ) -> Outcome<Request> {
        let mut dice: Dice = Dice::new(self.players.into());
        let mut request: Request = Request {
            round: 1,
            rounds,
            opposite_sides: self.sides != Sides::None,
            clubs_apart: self.clubs != Clubs::None,
            contenders: (1..=self.players).map(|number| self.contender(number, &mut dice)).collect(),
            ..Request::default()
        };
        for _ in 0..played {
            let drawn: Draw = draw(&request)?;
            play(&mut request, &drawn, || dice.below(11) as i64);
        }
        Ok(request)
    }

    fn contender(self, number: u32, dice: &mut Dice) -> Contender {
        let side: Option<&str> = match self.sides {
            Sides::None => None,
            Sides::Equal => Some(if number.is_multiple_of(2) { "Axis" } else { "Allies" }),
            Sides::Uneven => Some(if number % 5 < 3 { "Axis" } else { "Allies" }),
        };
        let club: Option<String> = match self.clubs {
            Clubs::None => None,
            Clubs::Five => Some(format!("Club {}", number % 5)),
            Clubs::OneHuge if number % 5 < 2 => Some("The host club".to_owned()),
            _ => Some(format!("Club {}", dice.below(self.players.div_ceil(6) as usize))),
        };
        Contender { club, sides: vec![side.map(str::to_owned)], ..newcomer(EntryNumber(number)) }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides: &str = match self.sides {
            Sides::None => "none",
            Sides::Equal => "equal",
            Sides::Uneven => "60:40",
        };
        let clubs: &str = match self.clubs {
            Clubs::None => "none",
            Clubs::Ordinary => "ordinary",
            Clubs::Five => "five of 20%",
            Clubs::OneHuge => "one of 40%",
        };
        write!(formatter, "{sides} | {clubs} | {}", self.players)
    }
}
