//! Reading answers, and keeping a list of the questions that were asked.

use std::collections::BTreeMap;

use super::{Distance, Kind, Question};
use crate::lists::{Content, Keyword};
use crate::refusal::Refusal;
use crate::text::capitalised;

/// As they were typed, by name. One in a row has a name such as `attacks[0].dice`.
pub type Answers = BTreeMap<String, String>;

/// What is known of the game that is being played. Outside an event, that is nothing.
#[derive(Clone, Debug, Default)]
pub struct KnownAtTable {
    /// Its id.
    pub environment: Option<String>,
    /// The viewer's own come first.
    pub lists: Vec<VisibleList>,
}

/// An army list that the viewer may see in full.
#[derive(Clone, Debug)]
pub struct VisibleList {
    /// It stays the same when another list comes into view.
    pub key: String,
    /// Its player's name.
    pub owner: String,
    pub content: Content,
}

/// A question that matters, with its answer.
#[derive(Clone, Debug)]
pub struct Asked {
    pub question: Question,
    /// Its key in [`Answers`].
    pub name: String,
    /// The name of the rows that it is in, and its place among them.
    pub row: Option<(&'static str, usize)>,
    /// As it was typed, even if it was refused.
    pub answer: String,
    /// Empty unless there is a choice.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub id: String,
    pub name: String,
    /// Shared with its neighbours. May be empty.
    pub heading: String,
}

/// A faulty answer reads as the usual one, and is refused at the end. So every question still gets asked.
pub(crate) struct Form<'a> {
    pub table: &'a KnownAtTable,
    answers: Answers,
    row: Option<(&'static str, usize)>,
    asked: Vec<Asked>,
    fault: Option<Refusal>,
}

pub(super) fn cell_name(rows: &str, row: usize, column: &str) -> String {
    format!("{rows}[{row}].{column}")
}

impl<'a> Form<'a> {
    pub(super) fn new(answers: &Answers, table: &'a KnownAtTable) -> Self {
        Self { table, answers: answers.clone(), row: None, asked: Vec::new(), fault: None }
    }

    pub(super) fn finish(self) -> (Vec<Asked>, Option<Refusal>) {
        (self.asked, self.fault)
    }

    /// Answers a question, unless it has an answer already.
    pub(crate) fn suggest(&mut self, question: Question, answer: &str) {
        self.answers.entry(self.name_of(question)).or_insert_with(|| answer.to_owned());
    }

    pub(crate) fn tick(&mut self, question: Question) -> bool {
        self.ask(question) == "true"
    }

    pub(crate) fn number(&mut self, question: Question) -> u32 {
        self.ask(question).parse().unwrap_or_default()
    }

    pub(crate) fn distance(&mut self, question: Question) -> Distance {
        Distance::read(&self.ask(question)).unwrap_or_default()
    }

    pub(crate) fn choice<K: Keyword + Default>(&mut self, question: Question) -> K {
        K::with_id(&self.ask(question)).unwrap_or_default()
    }

    /// `None` if the player would rather describe it, or if there is nothing to pick.
    pub(crate) fn pick<T>(&mut self, question: Question, listed: Vec<(Offer, T)>) -> Option<T> {
        if listed.is_empty() {
            return None;
        }
        let answer: String = self.answers.get(question.name).cloned().unwrap_or_default();
        let mut offers: Vec<Offer> = vec![Offer::plain("", "Not from a list")];
        let mut picked: Option<T> = None;
        for (offer, thing) in listed {
            if offer.id == answer {
                picked = Some(thing);
            }
            offers.push(offer);
        }
        if picked.is_none() && !answer.is_empty() {
            self.refuse(
                question,
                format!("“{}” is not in a list that you can see. Choose again.", question.label),
            );
        }
        self.record(question, answer, offers);
        picked
    }

    /// Reads each row that is in use, and a spare one after them.
    pub(crate) fn rows<T>(
        &mut self,
        question: Question,
        mut read: impl FnMut(&mut Self, usize) -> T,
    ) -> Vec<T> {
        let Kind::Rows { most, columns: [first, ..] } = question.kind else { return Vec::new() };
        self.record(question, String::new(), Vec::new());
        let mut rows: Vec<T> = Vec::new();
        for row in 0..most {
            self.row = Some((question.name, row));
            rows.push(read(self, row));
            if !(row..most).any(|later| self.is_in_use(&cell_name(question.name, later, first.name))) {
                break;
            }
        }
        self.row = None;
        rows
    }

    fn is_in_use(&self, name: &str) -> bool {
        self.answers.get(name).is_some_and(|answer| !matches!(answer.trim(), "" | "0"))
    }

    fn ask(&mut self, question: Question) -> String {
        let typed: String =
            self.answers.get(&self.name_of(question)).cloned().unwrap_or_else(|| question.usual());
        let checked: Result<String, String> = question.check(&typed, &format!("“{}”", question.label));
        let mut offers: Vec<Offer> = Vec::new();
        if let Kind::Choice { options, .. } = question.kind {
            offers.extend(options().iter().map(|option| Offer::plain(option.id, option.name)));
        }
        self.record(question, typed, offers);
        checked.unwrap_or_else(|why| {
            self.refuse(question, why);
            question.usual()
        })
    }

    fn name_of(&self, question: Question) -> String {
        match self.row {
            Some((rows, row)) => cell_name(rows, row, question.name),
            None => question.name.to_owned(),
        }
    }

    fn record(&mut self, question: Question, answer: String, offers: Vec<Offer>) {
        self.asked.push(Asked { question, name: self.name_of(question), row: self.row, answer, offers });
    }

    fn refuse(&mut self, question: Question, why: String) {
        if self.fault.is_none() {
            self.fault = Some(Refusal::invalid(why).at(&self.name_of(question)));
        }
    }
}

impl Offer {
    fn plain(id: &str, name: &str) -> Self {
        Self { id: id.to_owned(), name: capitalised(name), heading: String::new() }
    }
}
