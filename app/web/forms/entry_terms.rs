//! An event's fee and questions, and a player's answers.

use adjutant_domain::Hundredths;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::fees::Fee;
use adjutant_domain::tournament::questions::{Answers, MOST_QUESTIONS, Question, QuestionKind};
use serde_json::json;

use super::{Choice, word};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::patch::Patch;

const ANSWER: &str = "answers.";

pub fn fill_answers(form: &mut Fields, answers: &Answers) {
    answers.iter().for_each(|(id, answer)| form.suggest(&format!("{ANSWER}{id}"), answer));
}

/// With those that were left blank.
pub fn read_answers(form: &Fields) -> Answers {
    form.pairs()
        .filter_map(|(name, answer)| Some((name.strip_prefix(ANSWER)?.to_owned(), answer.clone())))
        .collect()
}

/// An answer that is no longer a choice is still offered to whoever gave it.
pub fn choices(question: &Question, form: &Fields, is_required: bool) -> Vec<Choice> {
    let given: Option<&str> = form.filled(&question.field()).filter(|given| question.choice(given).is_none());
    let all =
        question.choices.iter().map(String::as_str).chain(given).map(|choice| Choice::new(choice, choice));
    if is_required { all.collect() } else { Choice::after_blank("Not chosen", all) }
}

pub fn kinds() -> Vec<Choice> {
    Choice::list(&[("text", "Text"), ("choice", "One of some choices"), ("tick", "A tick")])
}

/// The name of a field in a question's row, which is also how a refusal names it.
pub fn field(index: usize, part: &str) -> String {
    format!("questions[{index}].{part}")
}

/// Those that are written, and one more.
pub fn rows(form: &Fields) -> usize {
    let is_used = |index: &usize| {
        ["id", "label", "choices"].iter().any(|part| form.filled(&field(*index, part)).is_some())
    };
    (0..MOST_QUESTIONS).rfind(is_used).map_or(1, |last| (last + 2).min(MOST_QUESTIONS))
}

pub fn fill(form: &mut Fields, settings: &Settings) {
    if let Some(Fee { amount, currency, per_team, how_to_pay }) = &settings.fee {
        form.suggest("fee.amount", amount);
        form.suggest("fee.currency", currency);
        form.suggest("fee.per_team", per_team);
        form.suggest_if_any("fee.how_to_pay", how_to_pay.as_ref());
    }
    for (index, Question { id, label, kind, choices, required }) in settings.questions.iter().enumerate() {
        form.suggest(&field(index, "id"), id);
        form.suggest(&field(index, "label"), label);
        form.suggest(&field(index, "kind"), word(kind));
        form.suggest(&field(index, "choices"), choices.join("\n"));
        form.suggest(&field(index, "required"), required);
    }
}

/// A question whose label has been cleared is removed.
pub fn read(form: &Fields) -> Result<Patch> {
    let mut questions: Vec<Question> = Vec::new();
    for index in 0..MOST_QUESTIONS {
        let text = |part: &str| form.filled(&field(index, part));
        let Some(label) = text("label") else {
            if text("id").is_none() && text("choices").is_some() {
                return Err(Error::invalid("The new question has choices, but no words. Write it.")
                    .at(&field(index, "label")));
            }
            continue;
        };
        let kind: QuestionKind = form.choice(&field(index, "kind"))?.unwrap_or_default();
        let choices = text("choices").filter(|_| kind == QuestionKind::Choice).unwrap_or_default().lines();
        questions.push(Question {
            id: text("id").unwrap_or_default().to_owned(),
            label: label.to_owned(),
            kind,
            choices: choices.filter(|choice| !choice.trim().is_empty()).map(str::to_owned).collect(),
            required: form.is_on(&field(index, "required")),
        });
    }
    Patch::new(json!({"version": form.number::<i64>("version")?, "fee": fee(form)?, "questions": questions}))
}

fn fee(form: &Fields) -> Result<Option<Fee>> {
    let amount: Option<Hundredths> = form.hundredths("fee.amount")?;
    if amount.is_none() && form.filled("fee.how_to_pay").is_some() {
        return Err(Error::invalid("There is a way to pay, but no fee. Give the fee, or clear both.")
            .at("fee.amount"));
    }
    Ok(amount.map(|amount| Fee {
        amount,
        currency: form.text("fee.currency").to_owned(),
        per_team: form.is_on("fee.per_team"),
        how_to_pay: form.filled("fee.how_to_pay").map(str::to_owned),
    }))
}
