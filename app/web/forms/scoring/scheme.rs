//! A game's base points.

use adjutant_domain::scoring::{Band, PointsScheme};
use serde_json::{Value, json};

use super::figures_in;
use crate::error::{Error, Result};
use crate::http::Fields;

pub(super) fn fill(form: &mut Fields, points: &PointsScheme) {
    let scheme: Value = json!(points);
    form.suggest("scheme", scheme["scheme"].as_str().unwrap_or_default());
    for figure in ["min", "max", "win", "draw", "loss"] {
        form.suggest_if_any(figure, scheme[figure].as_i64());
    }
    if let PointsScheme::GapTable { bands } = points {
        let lines: Vec<String> =
            bands.iter().map(|band| format!("{} {} {}", band.from, band.winner, band.loser)).collect();
        form.suggest("bands", lines.join("\n"));
    }
}

pub(super) fn read(form: &Fields) -> Result<PointsScheme> {
    Ok(match form.text("scheme") {
        "win-draw-loss" => PointsScheme::WinDrawLoss {
            win: form.required("win")?,
            draw: form.required("draw")?,
            loss: form.required("loss")?,
        },
        "gap-table" => {
            let lines = form.text("bands").lines().filter(|line| !line.trim().is_empty());
            PointsScheme::GapTable { bands: lines.map(band).collect::<Result<_>>()? }
        }
        _ => PointsScheme::VictoryPoints { min: form.number("min")?, max: form.number("max")? },
    })
}

fn band(line: &str) -> Result<Band> {
    match figures_in(line).as_ref().map(|(is_over, figures)| (is_over, figures.as_slice())) {
        Some((false, &[from, winner, loser])) => Ok(Band { from, winner, loser }),
        _ => Err(Error::invalid(format!(
            "“{line}” is not a band. Give three numbers: the gap that it starts from, the winner’s points and the loser’s."
        ))
        .at("bands")),
    }
}
