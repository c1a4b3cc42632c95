//! A season's name and points.

use adjutant_domain::seasons::{Scheme, Settings};
use serde_json::json;

use crate::error::{Error, Result};
use crate::http::Fields;
use crate::patch::Patch;

/// The other schemes' fields get figures to start from.
pub fn fill(form: &mut Fields, Settings { name, best, points }: &Settings) {
    form.suggest("name", name);
    form.suggest_if_any("best", *best);
    form.suggest_if_any("scheme", json!(points)["scheme"].as_str());
    match points {
        Scheme::ByPlace { first, step } => {
            form.suggest("points.first", first);
            form.suggest("points.step", step);
        }
        Scheme::ShareOfField { first } => form.suggest("points.first", first),
        Scheme::Table { places, others } => {
            form.suggest(
                "points.places",
                places.iter().map(u32::to_string).collect::<Vec<String>>().join(", "),
            );
            form.suggest("points.others", others);
        }
    }
    for (field, usual) in
        [("first", "30"), ("step", "1"), ("places", "25, 18, 15, 12, 10, 8"), ("others", "0")]
    {
        form.suggest(&format!("points.{field}"), usual);
    }
}

pub fn read(form: &Fields) -> Result<Patch> {
    let points: Scheme = match form.text("scheme") {
        "by-place" => {
            Scheme::ByPlace { first: form.required("points.first")?, step: form.required("points.step")? }
        }
        "share-of-field" => Scheme::ShareOfField { first: form.required("points.first")? },
        "table" => {
            Scheme::Table { places: places(form)?, others: form.number("points.others")?.unwrap_or(0) }
        }
        _ => return Err(Error::invalid("Choose what an event gives.").at("scheme")),
    };
    let settings: Settings =
        Settings { name: form.text("name").to_owned(), best: form.number("best")?, points };
    let mut patch: Patch = Patch::new(json!(settings))?;
    patch.version = form.number("version")?;
    Ok(patch)
}

fn places(form: &Fields) -> Result<Vec<u32>> {
    let words = form.text("points.places").split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    let refusal = |word: &str| {
        Error::invalid(format!("“{word}” is not a whole number. Type points such as 25, 18, 15."))
    };
    words.map(|word| word.parse().map_err(|_| refusal(word).at("points.places"))).collect()
}
