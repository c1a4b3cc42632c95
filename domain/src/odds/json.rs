//! Answers that come as JSON. A program cannot see which questions matter, so nothing that it sends is passed over.

use serde_json::{Map, Value};

use super::form::cell_name;
use super::{Answers, Calculation, Case, Kind, KnownAtTable, Question, Worksheet};
use crate::refusal::{Refusal, Result};
use crate::words::{quoted, series};

impl Calculation {
    /// All but those that need an army list.
    pub fn json_questions(&self) -> Vec<Question> {
        self.questions().filter(|question| !matches!(question.kind, Kind::Listed)).copied().collect()
    }

    pub fn read_json(&self, fields: &Map<String, Value>) -> Result<Case> {
        let questions: Vec<Question> = self.json_questions();
        let mut answers: Answers = Answers::new();
        for (name, value) in fields {
            read(find(&questions, name, name)?, name, value, &mut answers)?;
        }
        let Worksheet { asked, case } = self.fill_in(&answers, &KnownAtTable::default());
        for asked in asked.iter().filter(|asked| asked.row.is_none()) {
            require(&asked.question, &asked.name, fields)?;
        }
        for (name, value) in fields {
            if *value != false && asked.iter().all(|asked| asked.name != *name) {
                let why: String =
                    format!("`{name}` does not apply with the other fields as they are. Leave it out.");
                return Err(Refusal::invalid(why).at(name));
            }
        }
        case
    }
}

fn find<'a>(questions: &'a [Question], name: &str, path: &str) -> Result<&'a Question> {
    questions.iter().find(|question| question.name == name).ok_or_else(|| {
        let known: String = series(questions.iter().map(|question| question.name), "and");
        Refusal::invalid(format!("The field {} is unknown. The fields here are {known}.", quoted(name)))
            .at(path)
    })
}

fn require(question: &Question, path: &str, fields: &Map<String, Value>) -> Result<()> {
    if question.is_required && !fields.contains_key(question.name) {
        return Err(Refusal::invalid(format!("`{path}` is missing. Give {}.", question.wanted())).at(path));
    }
    Ok(())
}

fn read(question: &Question, path: &str, value: &Value, answers: &mut Answers) -> Result<()> {
    let typed: String = match (question.kind, value) {
        (Kind::Rows { most, columns }, Value::Array(rows)) if (1..=most).contains(&rows.len()) => {
            return read_rows(columns, path, rows, answers);
        }
        (Kind::Tick, Value::Bool(_)) | (Kind::Number { .. } | Kind::Distance { .. }, Value::Number(_)) => {
            value.to_string()
        }
        (Kind::Choice { .. }, Value::String(id)) => id.clone(),
        _ => {
            return Err(
                Refusal::invalid(format!("`{path}` does not fit. Give {}.", question.wanted())).at(path)
            );
        }
    };
    let answer: String =
        question.check(&typed, &format!("`{path}`")).map_err(|why| Refusal::invalid(why).at(path))?;
    answers.insert(path.to_owned(), answer);
    Ok(())
}

fn read_rows(columns: &[Question], path: &str, rows: &[Value], answers: &mut Answers) -> Result<()> {
    for (row, cells) in rows.iter().enumerate() {
        let Value::Object(cells) = cells else {
            return Err(Refusal::invalid(format!("`{path}[{row}]` does not fit. Give an object.")).at(path));
        };
        for (name, value) in cells {
            let cell: String = cell_name(path, row, name);
            read(find(columns, name, &cell)?, &cell, value, answers)?;
        }
        for column in columns {
            require(column, &cell_name(path, row, column.name), cells)?;
        }
    }
    Ok(())
}
