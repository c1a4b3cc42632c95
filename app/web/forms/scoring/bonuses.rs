//! The bonuses that are added to a game's base points.

use adjutant_domain::scoring::{Bonus, BonusKind, MOST_BONUSES, Measure, Scoring, Step, When};

use super::{choice, counters, figures_in, rows_shown};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::{Choice, word};

fn row(number: usize) -> String {
    format!("bonus-{number}")
}

pub fn rows(form: &Fields) -> Vec<String> {
    (1..=rows_shown(form, MOST_BONUSES, |number| format!("{}.kind", row(number)))).map(row).collect()
}

pub fn kinds() -> Vec<Choice> {
    Choice::list(&[
        ("", "None"),
        ("each", "Points for each one"),
        ("condition", "Points on a condition"),
        ("bands", "Points from a table"),
    ])
}

pub fn measures() -> Vec<Choice> {
    Choice::list(&[
        ("own", "The player’s own"),
        ("opponent", "The opponent’s"),
        ("winner", "The winner’s"),
        ("difference", "Own less theirs"),
        ("gap", "The gap, whoever leads"),
        ("ratio", "Own as a % of theirs"),
    ])
}

pub fn results() -> Vec<Choice> {
    Choice::list(&[
        ("always", "Any result"),
        ("win", "A win"),
        ("draw", "A draw"),
        ("loss", "A loss"),
        ("win-or-draw", "A win or a draw"),
        ("draw-or-loss", "A draw or a loss"),
    ])
}

pub(super) fn fill(form: &mut Fields, bonuses: &[Bonus]) {
    for (bonus, row) in bonuses.iter().zip((1..).map(row)) {
        let Bonus { kind, name, of, measure, percent, on, transfer, points, cap, at_least, at_most, bands } =
            bonus;
        let band = |band: &Step| {
            format!("{}{} {}", if band.over.is_some() { "over " } else { "" }, band.threshold(), band.points)
        };
        let number = |figure: Option<i32>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        for (field, text) in [
            ("kind", word(kind)),
            ("name", name.clone().unwrap_or_default()),
            ("of", of.clone()),
            ("measure", word(measure)),
            ("percent", percent.to_string()),
            ("on", word(on)),
            ("transfer", transfer.to_string()),
            ("points", number(Some(*points).filter(|points| *points != 0))),
            ("cap", number(*cap)),
            ("at_least", number(*at_least)),
            ("at_most", number(*at_most)),
            ("bands", bands.iter().map(band).collect::<Vec<String>>().join("\n")),
        ] {
            form.suggest(&format!("{row}.{field}"), text);
        }
    }
}

/// A field that the bonus's kind hides is not read.
pub(super) fn read(form: &Fields, scoring: &Scoring) -> Result<Vec<Bonus>> {
    let mut bonuses: Vec<Bonus> = Vec::new();
    for number in 1..=MOST_BONUSES {
        let field = |name: &str| format!("{}.{name}", row(number));
        let Some(kind) = choice::<BonusKind>(form, &field("kind")) else { continue };
        let figure =
            |name: &str, is_shown: bool| if is_shown { form.number::<i32>(&field(name)) } else { Ok(None) };
        let lines = form
            .text(&field("bands"))
            .lines()
            .filter(|line| kind == BonusKind::Bands && !line.trim().is_empty());
        let mut bonus: Bonus = Bonus {
            kind,
            name: form.filled(&field("name")).map(str::to_owned),
            of: form.text(&field("of")).to_owned(),
            measure: choice::<Measure>(form, &field("measure")).unwrap_or_default(),
            percent: kind != BonusKind::Each && form.is_on(&field("percent")),
            on: choice::<When>(form, &field("on")).unwrap_or_default(),
            transfer: form.is_on(&field("transfer")),
            points: figure("points", kind != BonusKind::Bands)?.unwrap_or(0),
            cap: figure("cap", kind == BonusKind::Each)?,
            at_least: figure("at_least", kind == BonusKind::Condition)?,
            at_most: figure("at_most", kind == BonusKind::Condition)?,
            bands: lines
                .map(|line| band(line).map_err(|error| error.at(&field("bands"))))
                .collect::<Result<_>>()?,
        };
        let is_tick: bool = scoring.is_tick(&bonus.of);
        if kind == BonusKind::Condition && is_tick && bonus.at_most.is_none() {
            bonus.at_least.get_or_insert(1);
        }
        counters::check_kept(scoring, &bonus.of, &format!("Bonus {number}"), &field("of"))?;
        bonus
            .validate()
            .map_err(|fault| Error::invalid(format!("Bonus {number}: {fault}")).at(&field("kind")))?;
        bonuses.push(bonus);
    }
    Ok(bonuses)
}

fn band(line: &str) -> Result<Step> {
    match figures_in(line).as_ref().map(|(is_over, figures)| (*is_over, figures.as_slice())) {
        Some((is_over, &[start, points])) => {
            Ok(Step { from: (!is_over).then_some(start), over: is_over.then_some(start), points })
        }
        _ => Err(Error::invalid(format!(
            "“{line}” is not a band. Give two whole numbers: the figure that it starts from, and the points."
        ))),
    }
}
