//! The scoring part of an event's settings.

use adjutant_domain::scoring::{Band, ByePoints, PointsScheme, Preset, Scoring, Tiebreak};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::http::Fields;

pub fn fill(form: &mut Fields, scoring: &Scoring) {
    let preset = Preset::matching(&scoring.points);
    form.suggest("preset", preset.map_or("custom", Preset::id));
    let scheme = json!(scoring.points);
    form.suggest("scheme", scheme["scheme"].as_str().unwrap_or_default());
    for figure in ["min", "max", "win", "draw", "loss"] {
        form.suggest_if_any(figure, scheme[figure].as_i64());
    }
    if let PointsScheme::GapTable { bands } = &scoring.points {
        let lines: Vec<String> =
            bands.iter().map(|band| format!("{} {} {}", band.from, band.winner, band.loser)).collect();
        form.suggest("bands", lines.join("\n"));
    }
    // Left blank, a bye's points follow the scheme, and so change with it.
    match scoring.bye.points {
        ByePoints::Fixed(points) if !scoring.has_usual_bye() => form.suggest("bye_points", points),
        ByePoints::Fixed(_) => {}
        ByePoints::Average => form.suggest("bye_average", true),
    }
    form.suggest("bye_score", scoring.bye.vp);
    form.suggest("bye_margin", scoring.bye.margin);
    form.suggest("margin_base", scoring.margin_base);
    for (tiebreak, number) in scoring.tiebreaks.iter().zip(1_usize..) {
        form.suggest(&format!("tiebreak-{number}"), tiebreak.id());
    }
}

/// The `scoring` of a patch.
pub fn read(form: &Fields) -> Result<Value> {
    let points = match Preset::ALL.into_iter().find(|preset| form.is("preset", preset.id())) {
        Some(preset) => preset.scoring().points,
        None => custom_scheme(form)?,
    };
    let bye_points = match form.number("bye_points")? {
        _ if form.is_on("bye_average") => ByePoints::Average,
        typed => ByePoints::Fixed(typed.unwrap_or(points.usual_bye())),
    };
    let tiebreaks = (1..=Tiebreak::ALL.len()).filter_map(|number| form.filled(&format!("tiebreak-{number}")));
    Ok(json!({
        "points": points,
        "bye": {
            "points": bye_points,
            "vp": form.number::<i32>("bye_score")?.unwrap_or(0),
            "margin": form.number::<i32>("bye_margin")?.unwrap_or(0),
        },
        "margin_base": form.number::<i32>("margin_base")?.unwrap_or(0),
        "tiebreaks": tiebreaks.collect::<Vec<&str>>(),
    }))
}

fn custom_scheme(form: &Fields) -> Result<PointsScheme> {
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
    let figures = line.split([' ', '\t', ',', ';']).filter(|figure| !figure.is_empty()).map(str::parse);
    match figures.collect::<Result<Vec<i32>, _>>().as_deref() {
        Ok(&[from, winner, loser]) => Ok(Band { from, winner, loser }),
        _ => Err(Error::invalid(format!(
            "“{line}” is not a band. Give three numbers: the gap that it starts from, the winner’s points and the loser’s."
        ))
        .at("bands")),
    }
}
