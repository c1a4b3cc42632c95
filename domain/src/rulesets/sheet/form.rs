use super::{LineValue, OPTION_KEY, OPTION_LABEL, SheetError};
use crate::rulesets::{Pack, Reinforcement};

/// One line of a player's score sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its key in a [`Sheet`](super::Sheet).
    pub key: String,
    pub label: String,
    /// May be empty.
    pub help: String,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// From 0 to `max`, at `points` each.
    Count {
        max: u32,
        points: i32,
    },
    Tick {
        points: i32,
    },
    /// The reinforcement taken. The first is "none".
    Choice {
        options: Vec<Reinforcement>,
    },
}

impl Field {
    /// The claim made by what was typed into a form, if any. Text that makes no sense is kept, for
    /// [`Pack::score`] to refuse by name.
    pub fn read(&self, typed: &str) -> Option<LineValue> {
        let typed = typed.trim();
        let text = || LineValue::Choice(typed.to_owned());
        (!typed.is_empty()).then(|| match (&self.kind, typed) {
            (FieldKind::Count { .. }, _) => typed.parse().map_or_else(|_| text(), LineValue::Count),
            (FieldKind::Tick { .. }, "true" | "on" | "1") => LineValue::Tick(true),
            (FieldKind::Tick { .. }, "false" | "off" | "0") => LineValue::Tick(false),
            _ => text(),
        })
    }
}

impl Pack {
    /// The lines that one player may fill in, and no others.
    pub fn form(
        &self,
        scenario: Option<&str>,
        role: Option<&str>,
        objectives: Option<u32>,
    ) -> Result<Vec<Field>, SheetError> {
        let part = self.part(self.reported_scenario(scenario)?, role)?;
        let objectives = self.reported_objectives(objectives)?;
        let rules = &self.data.sheet;
        let lines = rules.lines.iter().filter(|line| line.is_open_to(part)).map(|line| Field {
            key: line.id.clone(),
            label: line.name.clone(),
            help: line.help.clone(),
            kind: if line.is_tick() {
                FieldKind::Tick { points: line.points }
            } else {
                FieldKind::Count { max: rules.most(line, objectives), points: line.points }
            },
        });
        let options = part.map(|part| self.reinforcements(part)).filter(|options| !options.is_empty());
        let option = options.map(|options| Field {
            key: OPTION_KEY.to_owned(),
            label: OPTION_LABEL.to_owned(),
            help: "The one chosen in secret before the game.".to_owned(),
            kind: FieldKind::Choice { options },
        });
        Ok(lines.chain(option).collect())
    }
}
