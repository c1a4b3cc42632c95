//! What a pack must hold to, beyond being TOML of the right shape.

mod basics;
mod generator;
mod printed;
mod scenarios;

use basics::{Checked, each, id, name, named, refers, refuse, require, text, within};

use super::error::Fault;
use super::{Data, FORMAT};
use crate::games::registry;
use crate::lists::MOST_LISTS_EACH;
use crate::scoring::{self, Scoring};
use crate::words::{quoted, series};

pub(super) const LONGEST_WORD: usize = 30;

pub(super) fn format(format: Option<i64>) -> Result<(), Fault> {
    let Some(format) = format else {
        return refuse("format", format!("The pack has no format. Start it with `format = {FORMAT}`."));
    };
    let cause = format!(
        "This version of Adjutant reads packs up to format {FORMAT}, not {format}. Correct it, or upgrade Adjutant."
    );
    require((1..=FORMAT).contains(&format), "format", cause)
}

pub(super) fn pack(data: &Data) -> Result<(), Fault> {
    id("id", &data.id)?;
    name("name", &data.name)?;
    text("credit", &data.credit, 500)?;
    scoring(data)?;
    armies(data)?;
    period(data)?;
    builder(data)?;
    odds(data)?;
    data.minutes.map_or(Ok(()), |minutes| within("minutes", minutes, 1..=1440))?;
    scenarios::check(data)?;
    printed::check(data)?;
    generator::check(data)
}

fn scoring(data: &Data) -> Checked {
    let sound = |path: &str, scoring: &Scoring| match scoring.validate(data.army_size) {
        Ok(()) => Ok(()),
        Err(error) => refuse(path, error.to_string()),
    };
    if let Err(error) = scoring::check_army_size(data.army_size) {
        return refuse("army_size", error.to_string());
    }
    let usual: Scoring = data.scoring.clone().unwrap_or_default();
    sound("scoring", &usual)?;
    text("scoring_note", &data.scoring_note, 500)?;
    named("presets", &data.presets, 10, |preset| (&preset.id, &preset.name))?;
    each("presets", &data.presets, 10, |path, preset| {
        require(
            preset.id != super::USUAL_PRESET,
            path,
            "The id “usual” stands for [scoring]. Choose another.",
        )?;
        sound(path, &preset.applied_to(&usual))
    })
}

fn armies(data: &Data) -> Checked {
    if let Some(word) = &data.faction_word {
        name("faction_word", word)?;
        text("faction_word", word, LONGEST_WORD)?;
    }
    text("nations_note", &data.nations_note, 500)?;
    within("lists_each", data.lists_each.unwrap_or(1), 1..=MOST_LISTS_EACH)?;
    let sides = named("sides", &data.sides, 20, |side| (&side.id, &side.name))?;
    named("nations", &data.nations, 200, |nation| (&nation.id, &nation.name))?;
    each("nations", &data.nations, 200, |path, nation| {
        nation.group.iter().try_for_each(|group| name(&format!("{path}.group"), group))?;
        nation.side.iter().try_for_each(|side| refers(&format!("{path}.side"), "side", side, &sides))
    })
}

fn builder(data: &Data) -> Checked {
    let Some(key) = data.builder_key() else { return Ok(()) };
    let Some(builder) = registry::builder(key) else {
        let keys: String = series(registry::BUILDERS.map(|builder| builder.key()), "or");
        let cause: String =
            format!("There is no builder {}. Use {keys}, or leave `builder` out.", quoted(key));
        return refuse("builder", cause);
    };
    require(
        !data.nations.is_empty(),
        "builder",
        "A builder asks for each army’s nation. Add `nations`, or leave `builder` out.",
    )?;
    require(
        data.period.is_some() || !builder.needs_period(),
        "builder",
        "This builder prices lists by year and theatre. Add [period], or leave `builder` out.",
    )
}

fn odds(data: &Data) -> Checked {
    let Some(key) = data.odds_key() else { return Ok(()) };
    let keys: String = series(registry::CALCULATORS.map(|calculator| calculator.key()), "or");
    let cause: String = format!("There are no odds for {}. Use {keys}, or leave `odds` out.", quoted(key));
    require(registry::calculator(key).is_some(), "odds", cause)
}

fn period(data: &Data) -> Checked {
    let Some(period) = &data.period else { return Ok(()) };
    within("period.first_year", period.first_year, -9999..=99_999)?;
    within("period.last_year", period.last_year, period.first_year..=99_999)?;
    require(!period.theatres.is_empty(), "period.theatres", "A period needs a theatre. Add one.")?;
    named("period.theatres", &period.theatres, 50, |theatre| (&theatre.id, &theatre.name)).map(drop)
}
