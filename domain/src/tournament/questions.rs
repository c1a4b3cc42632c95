//! The organiser's own questions, and the players' answers.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Entry;
use super::roster::by_name;
use crate::refusal::{Refusal, Result, Within, check_count, require};
use crate::text::{self, LONGEST_NAME};

pub const MOST_QUESTIONS: usize = 20;
/// The answer to a question that is ticked. One that is not has no answer.
pub const TICKED: &str = "yes";
const NOT_TICKED: &str = "no";
const MOST_CHOICES: usize = 30;
const LONGEST_LABEL: usize = 300;
const LONGEST_ANSWER: usize = 300;

/// By their questions' ids.
pub type Answers = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "EntryQuestion"))]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// What answers are kept under. Without one, it is made from the label.
    #[serde(default)]
    pub id: String,
    pub label: String,
    #[serde(default)]
    pub kind: QuestionKind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Of players. Staff can leave it open.
    #[serde(default)]
    pub required: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    #[default]
    Text,
    Choice,
    /// Its answer is `yes`, or there is none.
    Tick,
}

/// Who has said what to one question.
pub struct Replies<'a> {
    pub question: &'a Question,
    /// The choices in their order, and then any other answer, the commonest first.
    pub answers: Vec<(&'a str, Vec<&'a Entry>)>,
    pub unanswered: Vec<&'a Entry>,
}

impl Question {
    /// The name of the input that answers it.
    pub fn field(&self) -> String {
        format!("answers.{}", self.id)
    }

    /// The choice that `typed` is, however it is spelt.
    pub fn choice(&self, typed: &str) -> Option<&String> {
        self.choices.iter().find(|choice| text::fold_case(choice) == text::fold_case(typed))
    }

    fn checked(mut self) -> Result<Self> {
        require(text::is_id(&self.id), "id", text::ID_RULE)?;
        self.label = text::required_line("label", &self.label, LONGEST_LABEL)?;
        check_count("choices", self.choices.len(), MOST_CHOICES)?;
        for typed in std::mem::take(&mut self.choices) {
            let choice: String = text::required_line("choices", &typed, LONGEST_NAME)?;
            require(self.choice(&choice).is_none(), "choices", format_args!("“{choice}” is there twice."))?;
            self.choices.push(choice);
        }
        let label: &str = &self.label;
        if self.kind == QuestionKind::Choice {
            require(self.choices.len() > 1, "choices", format_args!("“{label}” needs two choices or more."))?;
        } else {
            let refusal = format_args!("“{label}” has choices. Make it a choice, or clear them.");
            require(self.choices.is_empty(), "choices", refusal)?;
        }
        Ok(self)
    }

    /// `None` if it says nothing.
    fn cleaned(&self, typed: &str) -> Result<Option<String>> {
        let Some(answer) = text::line("answer", Some(typed), LONGEST_ANSWER)? else { return Ok(None) };
        match (self.kind, answer.as_str()) {
            (QuestionKind::Tick, TICKED) => Ok(Some(answer)),
            (QuestionKind::Tick, NOT_TICKED) => Ok(None),
            (QuestionKind::Tick, _) => {
                Err(Refusal::invalid(format!("“{}” takes {TICKED} or {NOT_TICKED}.", self.label)))
            }
            _ => Ok(Some(self.choice(&answer).cloned().unwrap_or(answer))),
        }
    }
}

/// Gives each question that has no id that of the `earlier` one with its label, or else one that no answer is kept under.
pub(crate) fn give_ids(questions: &mut [Question], earlier: &[Question]) {
    let mut in_use: HashSet<String> = questions.iter().map(|question| question.id.clone()).collect();
    for question in questions.iter_mut().filter(|question| question.id.is_empty()) {
        let same = earlier.iter().find(|old| old.label == question.label.trim() && !in_use.contains(&old.id));
        let is_taken = |id: &str| in_use.contains(id) || earlier.iter().any(|old| old.id == id);
        question.id = same.map_or_else(|| text::id_for(&question.label, "-", is_taken), |old| old.id.clone());
        in_use.insert(question.id.clone());
    }
}

pub(crate) fn checked(questions: Vec<Question>) -> Result<Vec<Question>> {
    let limit = format_args!("An event can ask {MOST_QUESTIONS} questions at most.");
    require(questions.len() <= MOST_QUESTIONS, "questions", limit)?;
    let mut all: Vec<Question> = Vec::new();
    for (index, question) in questions.into_iter().enumerate() {
        let place: String = format!("questions[{index}]");
        let question: Question = question.checked().within(&place)?;
        let label: String = text::fold_case(&question.label);
        let is_new: bool =
            all.iter().all(|other| other.id != question.id && text::fold_case(&other.label) != label);
        require(is_new, "label", format_args!("“{}” is asked twice.", question.label)).within(&place)?;
        all.push(question);
    }
    Ok(all)
}

/// An answer that is no longer one of the choices stays as it was given.
pub fn cleaned(answers: &Answers, questions: &[Question]) -> Result<Answers> {
    let mut all: Answers = Answers::new();
    for (id, typed) in answers {
        let Some(question) = questions.iter().find(|question| question.id == *id) else {
            return Err(Refusal::invalid(format!("This event does not ask a question `{id}`.")).at("answers"));
        };
        let answer: Option<String> = question.cleaned(typed).map_err(|fault| fault.at(&question.field()))?;
        all.extend(answer.map(|answer| (id.clone(), answer)));
    }
    Ok(all)
}

/// Refuses a new answer that is not one of its question's choices.
pub(crate) fn check_choices(answers: &Answers, before: &Answers, questions: &[Question]) -> Result<()> {
    for question in questions.iter().filter(|question| question.kind == QuestionKind::Choice) {
        let new: Option<&String> =
            answers.get(&question.id).filter(|new| before.get(&question.id) != Some(new));
        if let Some(answer) =
            new.filter(|answer| !answer.trim().is_empty() && question.choice(answer).is_none())
        {
            let (label, choices) = (&question.label, question.choices.join(", "));
            let refusal: String = format!("“{answer}” does not answer “{label}”. Choose one of: {choices}.");
            return Err(Refusal::invalid(refusal).at(&question.field()));
        }
    }
    Ok(())
}

pub fn first_missing<'a>(answers: &Answers, questions: &'a [Question]) -> Option<&'a Question> {
    questions.iter().find(|question| question.required && !answers.contains_key(&question.id))
}

/// For what a player says themself.
pub(crate) fn complete(answers: &Answers, before: &Answers, questions: &[Question]) -> Result<Answers> {
    check_choices(answers, before, questions)?;
    let answers: Answers = cleaned(answers, questions)?;
    let Some(question) = first_missing(&answers, questions) else { return Ok(answers) };
    let needs: &str = if question.kind == QuestionKind::Tick { "a tick" } else { "an answer" };
    Err(Refusal::invalid(format!("“{}” needs {needs}.", question.label)).at(&question.field()))
}

impl Tournament {
    /// Whether they have a place and have not left, whether or not they play.
    pub fn is_guest(&self, player: &Entry) -> bool {
        player.is_active() && self.roster.entrant_of(player).is_active()
    }

    pub fn guests(&self) -> Vec<&Entry> {
        by_name(self.roster.players().filter(|player| self.is_guest(player)).collect())
    }

    /// Of the [guests](Self::guests), for each question.
    pub fn replies(&self) -> Vec<Replies<'_>> {
        let guests: Vec<&Entry> = self.guests();
        self.event.settings.questions.iter().map(|question| Replies::new(question, &guests)).collect()
    }
}

impl<'a> Replies<'a> {
    fn new(question: &'a Question, guests: &[&'a Entry]) -> Self {
        let mut said: BTreeMap<String, (&'a str, Vec<&'a Entry>)> = BTreeMap::new();
        let mut unanswered: Vec<&'a Entry> = Vec::new();
        for guest in guests {
            match guest.details.answers.get(&question.id) {
                Some(answer) => {
                    said.entry(text::fold_case(answer)).or_insert((answer, Vec::new())).1.push(guest)
                }
                None => unanswered.push(guest),
            }
        }
        let mut answers: Vec<(&'a str, Vec<&'a Entry>)> = Vec::new();
        for choice in &question.choices {
            answers.push((choice, said.remove(&text::fold_case(choice)).unwrap_or_default().1));
        }
        let mut others: Vec<(&'a str, Vec<&'a Entry>)> = said.into_values().collect();
        others.sort_by_key(|(_, players)| std::cmp::Reverse(players.len()));
        answers.extend(others);
        Self { question, answers, unanswered }
    }
}
