//! Odds and dice at the table, for any game.
//!
//! A pack names a [`Calculator`](crate::games::Calculator), which has some [`Calculation`]s. Each declares its
//! [`Question`]s as data, and asks only those that matter. Its answers make a [`Case`], which gives the
//! exact chance of each outcome, or is rolled with [`Dice`].

mod case;
mod chance;
mod dice;
mod form;
mod json;
mod question;
mod trial;

pub(crate) use case::Notes;
pub use case::{Assumption, Basis, Case, Roll};
pub use chance::Chance;
pub(crate) use dice::Need;
pub use dice::{Dice, Die, Throw};
pub(crate) use form::Form;
pub use form::{Answers, Asked, KnownAtTable, Offer, VisibleList};
pub(crate) use question::Distance;
pub use question::{Group, Kind, Question};
pub use trial::Outcome;
pub(crate) use trial::{AnyDie, Trial};

use crate::games::Calculator;
use crate::refusal::{Refusal, Result};
use crate::words::{quoted, series};

/// One thing that players roll for, such as a shot.
pub struct Calculation {
    pub id: &'static str,
    pub name: &'static str,
    /// Every question that it may ask, in the order in which they are shown.
    pub groups: &'static [Group],
    /// It asks all its questions before it refuses anything, so that a page can still show them.
    pub(crate) work: fn(&mut Form<'_>, &mut Notes) -> Result<Box<dyn Trial>>,
}

/// A calculation with some answers.
pub struct Worksheet {
    /// The questions that matter, given those answers.
    pub asked: Vec<Asked>,
    pub case: Result<Case>,
}

impl Calculation {
    /// With no `id`, the calculator's [implied](Calculator::implied) one.
    pub fn find(calculator: &dyn Calculator, id: Option<&str>) -> Result<&'static Self> {
        let all: &'static [Self] = calculator.calculations();
        let id: Option<&str> = id.or(calculator.implied());
        all.iter().find(|calculation| Some(calculation.id) == id).ok_or_else(|| {
            let cause: String = match id {
                Some(id) => format!("There is no calculation {}.", quoted(id)),
                None => "The calculation is missing.".to_owned(),
            };
            let ids: String = series(all.iter().map(|calculation| calculation.id), "or");
            Refusal::invalid(format!("{cause} Use {ids}.")).at("calculation")
        })
    }

    /// A question that has no answer takes its usual one, and an answer that is not asked for is passed over.
    pub fn fill_in(&self, answers: &Answers, table: &KnownAtTable) -> Worksheet {
        let mut form: Form<'_> = Form::new(answers, table);
        let mut notes: Notes = Notes::default();
        let trial: Result<Box<dyn Trial>> = (self.work)(&mut form, &mut notes);
        let (asked, fault): (Vec<Asked>, Option<Refusal>) = form.finish();
        let case: Result<Case> = match fault {
            Some(fault) => Err(fault),
            None => trial.map(|trial| Case::new(notes, trial)),
        };
        Worksheet { asked, case }
    }

    pub fn questions(&self) -> impl Iterator<Item = &'static Question> + use<> {
        self.groups.iter().flat_map(|group| group.questions)
    }

    /// Whether it may ask for an answer of this name, such as `range` or `attacks[0].dice`.
    pub fn may_ask(&self, name: &str) -> bool {
        let question: &str = name.split('[').next().unwrap_or(name);
        self.questions().any(|declared| declared.name == question)
    }
}
