//! A pack with what an organiser has chosen in the forms. It is written as TOML again, and so checked like any other.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{FORMAT, Pack};
use crate::refusal::{Refusal, Result};
use crate::rulesets::army::spelling;
use crate::rulesets::{Nation, Side};
use crate::text::{self, LONGEST_NAME};
use crate::tournament::event::Settings;
use crate::tournament::lists;
use crate::words::quoted;

/// The part of a pack that says what players can field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Factions {
    /// What the game calls one, such as Faction or Race.
    pub word: String,
    #[serde(default)]
    pub sides: Vec<Side>,
    #[serde(default)]
    pub nations: Vec<Nation>,
}

impl Pack {
    pub fn factions(&self) -> Factions {
        Factions {
            word: self.faction_word().to_owned(),
            sides: self.sides().to_vec(),
            nations: self.nations().to_vec(),
        }
    }

    /// Whether code of the game's own goes by the ids of its nations and sides.
    pub fn needs_its_factions(&self) -> bool {
        self.builder().is_some() || self.has_generator()
    }

    pub(crate) fn with_factions(&self, factions: Factions) -> Result<Self> {
        let Factions { word, sides, nations } = factions.cleaned()?;
        let lost_nations = self.nations().iter().filter(|old| nations.iter().all(|new| new.id != old.id));
        let lost_sides = self.sides().iter().filter(|old| sides.iter().all(|new| new.id != old.id));
        let mut lost = lost_nations.map(|nation| &nation.name).chain(lost_sides.map(|side| &side.name));
        if let Some(name) = lost.next().filter(|_| self.needs_its_factions()) {
            let (game, name) = (self.name(), quoted(name));
            return Err(Refusal::invalid(format!(
                "The prices and scenarios of {game} need {name}. Keep it."
            )));
        }
        self.with([("faction_word", value(word)?), ("sides", value(sides)?), ("nations", value(nations)?)])
    }

    /// A game of the organiser's own, whose new events start as this one is.
    pub fn as_played(
        &self,
        id: &str,
        name: &str,
        settings: &Settings,
        lists: &lists::Settings,
    ) -> Result<Self> {
        let (name, scoring) = (text::name("name", name)?, &settings.scoring);
        let suits = |preset: &Value| {
            let preset: Option<crate::scoring::Preset> = preset.clone().try_into().ok();
            preset.is_some_and(|preset| preset.applied_to(scoring).validate(settings.army_size).is_ok())
        };
        let mut presets: Vec<Value> =
            self.table()?.remove("presets").and_then(|all| all.try_into().ok()).unwrap_or_default();
        presets.retain(suits);
        let note: Option<&str> = Some(self.scoring_note()).filter(|_| *scoring == self.scoring());
        self.with([
            ("id", value(id)?),
            ("name", value(name)?),
            ("builder", self.builder().map(|builder| builder.key().into())),
            ("odds", self.calculator().map(|calculator| calculator.key().into())),
            ("army_size", settings.army_size.map(Value::from)),
            ("lists_each", lists.each.or(self.data.lists_each).map(Value::from)),
            ("opposite_sides", value(settings.pairing.opposite_sides)?),
            ("pair_by", value(settings.pair_by())?),
            ("scoring", value(scoring)?),
            ("scoring_note", note.map(Value::from)),
            ("presets", value(presets)?),
        ])
    }

    fn with<const N: usize>(&self, keys: [(&str, Option<Value>); N]) -> Result<Self> {
        let mut table: Table = self.table()?;
        table.insert("format".to_owned(), FORMAT.into());
        for (key, value) in keys {
            match value.filter(|value| value.as_array().is_none_or(|items| !items.is_empty())) {
                Some(value) => table.insert(key.to_owned(), value),
                None => table.remove(key),
            };
        }
        Self::parse(&table.to_string()).map_err(|fault| Refusal::invalid(fault.cause))
    }

    fn table(&self) -> Result<Table> {
        self.source.trim_start_matches('\u{feff}').parse().map_err(Refusal::invalid)
    }
}

fn value(value: impl Serialize) -> Result<Option<Value>> {
    Value::try_from(value).map(Some).map_err(Refusal::invalid)
}

impl Factions {
    fn cleaned(mut self) -> Result<Self> {
        self.word = text::required_line("word", &self.word, super::check::LONGEST_WORD)?;
        clean_names(self.sides.iter_mut().map(|side| (&mut side.name, &mut side.also)))?;
        clean_names(self.nations.iter_mut().map(|nation| (&mut nation.name, &mut nation.also)))?;
        for nation in &mut self.nations {
            nation.group = text::line("group", nation.group.as_deref(), LONGEST_NAME)?;
        }
        Ok(self)
    }
}

/// Refuses a spelling that would stand for two of them.
fn clean_names<'a>(all: impl Iterator<Item = (&'a mut String, &'a mut Vec<String>)>) -> Result<()> {
    let mut owners: HashMap<String, usize> = HashMap::new();
    for (index, (name, also)) in all.enumerate() {
        for typed in [name].into_iter().chain(also) {
            *typed = text::name("name", typed)?;
            text::check_visible("name", typed)?;
            if *owners.entry(spelling(typed)).or_insert(index) != index {
                return Err(Refusal::invalid(format!(
                    "{} is in the list twice. Keep it in one place.",
                    quoted(typed)
                )));
            }
        }
    }
    Ok(())
}
