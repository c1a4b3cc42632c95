//! What a calculation asks, as data for a page or an API.

use std::fmt;

use rust_decimal::Decimal;

use crate::lists::{Keyword, Named};
use crate::words::{quoted, series};

/// In a distance. The parser takes a frame of the stack for each.
const MOST_DIGITS: usize = 40;

/// Some questions under a title.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub title: &'static str,
    pub questions: &'static [Question],
}

/// Within a game, questions of one name are the same question, so an answer can go from one calculation to another.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub name: &'static str,
    pub label: &'static str,
    /// May be empty.
    pub hint: &'static str,
    pub kind: Kind,
    /// Whether JSON must answer it when it is asked. A page starts from its usual answer.
    pub is_required: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Usually `false`.
    Tick,
    Number {
        least: u32,
        most: u32,
        usual: u32,
    },
    /// From 0 to [`Question::LONGEST_DISTANCE`], with any decimals.
    Distance {
        usual: u32,
    },
    Choice {
        options: fn() -> Vec<Named>,
        usual: fn() -> Named,
    },
    /// Something from an army list, so it is asked only at a table.
    Listed,
    /// A row whose first column is 0 is not in use.
    Rows {
        most: usize,
        columns: &'static [Question],
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Distance(Decimal);

impl Question {
    pub const LONGEST_DISTANCE: u32 = 999;

    pub(crate) const fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { name, label, hint: "", kind, is_required: false }
    }

    pub(crate) const fn tick(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Kind::Tick)
    }

    /// It is usually its least.
    pub(crate) const fn number(name: &'static str, label: &'static str, least: u32, most: u32) -> Self {
        Self::new(name, label, Kind::Number { least, most, usual: least })
    }

    pub(crate) const fn choice<K: Keyword + Default>(name: &'static str, label: &'static str) -> Self {
        let options: fn() -> Vec<Named> = || K::VALUES.iter().copied().map(Named::of).collect();
        Self::new(name, label, Kind::Choice { options, usual: || Named::of(K::default()) })
    }

    /// For a number.
    pub(crate) const fn usually(mut self, number: u32) -> Self {
        if let Kind::Number { usual, .. } = &mut self.kind {
            *usual = number;
        }
        self
    }

    pub(crate) const fn hinted(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(super) fn usual(&self) -> String {
        match self.kind {
            Kind::Tick => "false".to_owned(),
            Kind::Number { usual, .. } | Kind::Distance { usual } => usual.to_string(),
            Kind::Choice { usual, .. } => usual().id.to_owned(),
            Kind::Listed | Kind::Rows { .. } => String::new(),
        }
    }

    /// Gives the answer as it is kept, or else the cause and the fix. `called` is how those name the question.
    pub(super) fn check(&self, typed: &str, called: &str) -> Result<String, String> {
        let typed: &str = typed.trim();
        self.understand(typed).ok_or_else(|| match typed {
            "" => format!("{called} is empty. Give {}.", self.wanted()),
            _ => format!("{called} cannot be {}. Give {}.", quoted(typed), self.wanted()),
        })
    }

    fn understand(&self, typed: &str) -> Option<String> {
        match self.kind {
            Kind::Tick => typed.parse::<bool>().ok().map(|ticked| ticked.to_string()),
            Kind::Number { usual: 0, .. } if typed.is_empty() => Some(self.usual()),
            Kind::Number { least, most, .. } => {
                let number: u32 = typed.parse().ok()?;
                (least..=most).contains(&number).then(|| number.to_string())
            }
            Kind::Distance { .. } => Distance::read(typed).map(|distance| distance.to_string()),
            Kind::Choice { options, .. } => {
                options().iter().any(|option| option.id == typed).then(|| typed.to_owned())
            }
            Kind::Listed | Kind::Rows { .. } => None,
        }
    }

    /// What an answer must be.
    pub(super) fn wanted(&self) -> String {
        match self.kind {
            Kind::Tick => "true or false".to_owned(),
            Kind::Number { least, most, .. } => {
                format!("a whole number from {least} up to the limit of {most}")
            }
            Kind::Distance { .. } => {
                format!("a number from 0 to {}, such as 8 or 7.5", Self::LONGEST_DISTANCE)
            }
            Kind::Choice { options, .. } => series(options().iter().map(|option| option.id), "or"),
            Kind::Listed => "one of those on offer".to_owned(),
            Kind::Rows { most, .. } => format!("a list of objects, from 1 up to the limit of {most}"),
        }
    }
}

impl Distance {
    /// Many keyboards have a decimal comma, but "1,000" might mean either thing.
    pub(super) fn read(typed: &str) -> Option<Self> {
        let may_be_thousands: bool = typed.split_once(',').is_some_and(|(_, rest)| rest.len() == 3);
        if typed.len() > MOST_DIGITS || may_be_thousands {
            return None;
        }
        let number: Decimal = typed.replace(',', ".").parse().ok()?;
        let is_allowed: bool = number >= Decimal::ZERO && number <= Decimal::from(Question::LONGEST_DISTANCE);
        is_allowed.then_some(Self(number))
    }

    pub(crate) fn is_within(self, limit: u32) -> bool {
        self.0 <= Decimal::from(limit)
    }

    pub(crate) fn is_within_half(self, limit: u32) -> bool {
        self.0 <= Decimal::from(limit) / Decimal::TWO
    }

    pub(crate) fn is_at_least(self, limit: u32) -> bool {
        self.0 >= Decimal::from(limit)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
