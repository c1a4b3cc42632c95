//! Odds and dice for Command Horizon. Every die is a D6, and distances are in base widths.

mod artillery;
mod assumptions;
mod bases;
mod command;
mod countermeasures;
mod own_dice;
mod quick_method;
mod ranges;
mod shooting;
mod sky;
mod target;
mod volley;

use super::Environment;
use super::view::so_many_dice;
use crate::games::Calculator;
use crate::lists::Keyword;
use crate::odds::{Calculation, Form, Kind, Question};

const RANGE: Question = Question::new("range", "Range in BW", Kind::Distance { usual: 3 }).required();
const ENVIRONMENT: Question = Question::choice::<Environment>("environment", "Environment");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds;

impl Calculator for Odds {
    fn key(&self) -> &'static str {
        "command-horizon"
    }

    fn calculations(&self) -> &'static [Calculation] {
        &[
            shooting::SHOOT,
            artillery::ARTILLERY,
            own_dice::SAVES,
            own_dice::OWN_DICE,
            sky::SKY_ORDER,
            sky::SKY_COMBAT,
            command::UNZIP,
            command::STATUS,
        ]
    }

    fn implied(&self) -> Option<&'static str> {
        Some(own_dice::OWN_DICE.id)
    }
}

/// It starts as the table's.
fn read_environment(form: &mut Form<'_>) -> Environment {
    if let Some(at_table) = form.table.environment.as_deref().and_then(Environment::with_id) {
        form.suggest(ENVIRONMENT, at_table.id());
    }
    form.choice(ENVIRONMENT)
}
