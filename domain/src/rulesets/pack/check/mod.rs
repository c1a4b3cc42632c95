//! What a pack must hold to, beyond being TOML of the right shape.

mod basics;
mod generator;
mod printed;
mod scenarios;

use basics::{Checked, each, id, name, named, refers, require, text, within};

use super::error::Fault;
use super::{Data, FORMAT};
use crate::games::registry;
use crate::scoring::Scoring;
use crate::words::{quoted, series};

pub(super) fn format(format: Option<i64>) -> Result<(), Fault> {
    let Some(format) = format else {
        return require(
            false,
            "format",
            format!("The pack has no format. Start it with `format = {FORMAT}`."),
        );
    };
    let cause = format!(
        "This version of Adjutant reads packs of format {FORMAT}, not {format}. Correct it, or upgrade Adjutant."
    );
    require((1..=FORMAT).contains(&format), "format", cause)
}

pub(super) fn pack(data: &Data) -> Result<(), Fault> {
    id("id", &data.id)?;
    name("name", &data.name)?;
    text("credit", &data.credit, 500)?;
    if let Some(Err(error)) = data.scoring.as_ref().map(Scoring::validate) {
        require(false, "scoring", error.to_string())?;
    }
    armies(data)?;
    period(data)?;
    builder(data)?;
    data.minutes.map_or(Ok(()), |minutes| within("minutes", minutes, 1..=1440))?;
    scenarios::check(data)?;
    printed::check(data)?;
    generator::check(data)
}

fn armies(data: &Data) -> Checked {
    let sides = named("sides", &data.sides, 20, |side| (&side.id, &side.name))?;
    named("nations", &data.nations, 200, |nation| (&nation.id, &nation.name))?;
    each("nations", &data.nations, 200, |path, nation| {
        nation.side.iter().try_for_each(|side| refers(&format!("{path}.side"), "side", side, &sides))
    })
}

fn builder(data: &Data) -> Checked {
    let Some(key) = &data.builder else { return Ok(()) };
    let Some(builder) = registry::builder(key) else {
        let keys: String = series(registry::BUILDERS.map(|builder| builder.key()), "or");
        let cause: String =
            format!("There is no builder {}. Use {keys}, or leave `builder` out.", quoted(key));
        return require(false, "builder", cause);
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

fn period(data: &Data) -> Checked {
    let Some(period) = &data.period else { return Ok(()) };
    within("period.first_year", period.first_year, -9999..=99_999)?;
    within("period.last_year", period.last_year, period.first_year..=99_999)?;
    require(!period.theatres.is_empty(), "period.theatres", "A period needs a theatre. Add one.")?;
    named("period.theatres", &period.theatres, 50, |theatre| (&theatre.id, &theatre.name)).map(drop)
}
