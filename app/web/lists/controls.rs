//! Form fields bound to a record. One function names a record's fields, and serves both to read
//! them from a form and to show them, so the two cannot drift apart.

use std::fmt::Display;
use std::str::FromStr;

use adjutant_domain::lists::{Keyword, Points};

use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::Choice;

pub struct Control {
    pub name: String,
    pub label: &'static str,
    pub hint: &'static str,
    pub input: Input,
    value: String,
}

pub enum Input {
    Text,
    Whole,
    Decimal,
    Tick,
    Select(Vec<Choice>),
}

/// Rows of controls.
pub type Panel = Vec<Vec<Control>>;

/// Copies each field that `sent` has into the record, and describes it as a control.
pub struct Binder<'a> {
    sent: &'a Fields,
    prefix: String,
    rows: Panel,
}

/// A number that a field can hold.
pub trait Number: FromStr + Display {
    const INPUT: Input;
    const FIX: &str;
}

impl Number for u32 {
    const INPUT: Input = Input::Whole;
    const FIX: &str = "Type a whole number.";
}

impl Number for Points {
    const INPUT: Input = Input::Decimal;
    const FIX: &str = "Type a number of points, such as 12 or 12.5.";
}

fn choices<T: Keyword>() -> Vec<Choice> {
    T::VALUES.iter().map(|value| Choice::new(value.id(), value.name())).collect()
}

/// Puts the controls' values in a page's form, under whatever was typed.
pub fn suggest(form: &mut Fields, panel: &Panel) {
    panel.iter().flatten().for_each(|control| form.suggest(&control.name, &control.value));
}

impl<'a> Binder<'a> {
    /// The name of each field starts with `prefix`.
    pub fn new(sent: &'a Fields, prefix: &str) -> Self {
        Self { sent, prefix: prefix.to_owned(), rows: vec![Vec::new()] }
    }

    pub fn finish(mut self) -> Panel {
        self.rows.retain(|row| !row.is_empty());
        self.rows
    }

    pub fn next_row(&mut self) {
        self.rows.push(Vec::new());
    }

    /// Explains the control just bound.
    pub fn hint(&mut self, hint: &'static str) {
        if let Some(control) = self.rows.last_mut().and_then(|row| row.last_mut()) {
            control.hint = hint;
        }
    }

    pub fn text(&mut self, name: &str, label: &'static str, value: &mut String) -> &mut Self {
        *value = self.bind(name, label, Input::Text, value.clone());
        self
    }

    pub fn tick(&mut self, name: &str, label: &'static str, value: &mut bool) -> &mut Self {
        *value = self.bind(name, label, Input::Tick, value.to_string()) == "true";
        self
    }

    /// Blank is `None`.
    pub fn figure<T: Number>(
        &mut self,
        name: &str,
        label: &'static str,
        value: &mut Option<T>,
    ) -> Result<&mut Self> {
        let typed = self.bind(name, label, T::INPUT, value.as_ref().map(T::to_string).unwrap_or_default());
        let refusal = |_| self.refusal(name, format!("“{typed}” will not do for “{label}”. {}", T::FIX));
        *value = (!typed.is_empty()).then(|| typed.parse().map_err(refusal)).transpose()?;
        Ok(self)
    }

    pub fn whole(&mut self, name: &str, label: &'static str, value: &mut u32) -> Result<&mut Self> {
        let mut typed = Some(*value);
        self.figure(name, label, &mut typed)?;
        *value = typed.ok_or_else(|| self.refusal(name, format!("“{label}” is blank. {}", u32::FIX)))?;
        Ok(self)
    }

    pub fn choice<T: Keyword>(&mut self, name: &str, label: &'static str, value: &mut T) -> &mut Self {
        let id = self.bind(name, label, Input::Select(choices::<T>()), value.id().to_owned());
        *value = T::with_id(&id).unwrap_or(*value);
        self
    }

    /// `blank` is what choosing nothing is called.
    pub fn maybe<T: Keyword>(
        &mut self,
        name: &str,
        label: &'static str,
        blank: &str,
        value: &mut Option<T>,
    ) -> &mut Self {
        let mut id = value.map(|value| value.id().to_owned());
        self.select(name, label, Choice::after_blank(blank, choices::<T>()), &mut id);
        *value = id.and_then(|id| T::with_id(&id));
        self
    }

    /// A choice whose value is empty gives `None`.
    pub fn select(
        &mut self,
        name: &str,
        label: &'static str,
        choices: Vec<Choice>,
        value: &mut Option<String>,
    ) -> &mut Self {
        let id = self.bind(name, label, Input::Select(choices), value.take().unwrap_or_default());
        *value = Some(id).filter(|id| !id.is_empty());
        self
    }

    /// Returns what was sent for the field, or else its `current` value.
    fn bind(&mut self, name: &str, label: &'static str, input: Input, current: String) -> String {
        let name = format!("{}{name}", self.prefix);
        let value = if self.sent.has(&name) { self.sent.text(&name).trim().to_owned() } else { current };
        if let Some(row) = self.rows.last_mut() {
            row.push(Control { name, label, hint: "", input, value: value.clone() });
        }
        value
    }

    fn refusal(&self, name: &str, detail: String) -> Error {
        Error::invalid(detail).at(&format!("{}{name}", self.prefix))
    }
}
