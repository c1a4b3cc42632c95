//! What is recorded of a game: its raw score and its counters.

use std::collections::HashMap;

use adjutant_domain::scoring::{Counter, MOST_COUNTERS, RawScore, SECONDARY, Scoring, VP, WinnerBy};
use adjutant_domain::text;

use super::{choice, rows_shown};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::Choice;

pub(super) fn row(number: usize) -> String {
    format!("counter-{number}")
}

pub fn rows(form: &Fields) -> Vec<String> {
    (1..=rows_shown(form, MOST_COUNTERS, |number| format!("{}.name", row(number)))).map(row).collect()
}

pub(super) fn fill(form: &mut Fields, scoring: &Scoring) {
    let RawScore { used, name: _, short, min, max } = &scoring.score;
    form.suggest("score.used", used);
    form.suggest("score.name", scoring.score.name());
    form.suggest_if_any("score.short", short.as_ref());
    form.suggest_if_any("score.min", *min);
    form.suggest_if_any("score.max", *max);
    for Counter { id: row, name, short, tick, max, one_player, award } in &scoring.counters {
        form.suggest(&format!("{row}.name"), name);
        form.suggest_if_any(&format!("{row}.short"), short.as_ref());
        form.suggest_if_any(&format!("{row}.max"), *max);
        for (switch, is_on) in [("tick", tick), ("one_player", one_player), ("award", award)] {
            form.suggest(&format!("{row}.{switch}"), is_on);
        }
    }
}

/// Enough of the rules to label a form, even while other fields make no sense.
pub fn outline(form: &Fields) -> Scoring {
    let typed = |field: &str| form.filled(field).map(str::to_owned);
    let name: Option<String> = typed("score.name").filter(|name| name != RawScore::default().name());
    let mut scoring: Scoring = Scoring {
        score: RawScore {
            used: form.is_on("score.used"),
            name,
            short: typed("score.short"),
            min: None,
            max: None,
        },
        winner: choice::<WinnerBy>(form, "winner").unwrap_or_default(),
        no_draws: form.is_on("no_draws"),
        concession: form.is_on("concession").then(Default::default),
        tiebreaks: Vec::new(),
        ..Scoring::default()
    };
    for id in (1..=MOST_COUNTERS).map(row) {
        let Some(name) = typed(&format!("{id}.name")) else { continue };
        let [tick, one_player, award] =
            ["tick", "one_player", "award"].map(|switch| form.is_on(&format!("{id}.{switch}")));
        scoring.counters.push(Counter {
            short: typed(&format!("{id}.short")),
            id,
            name,
            tick,
            max: None,
            one_player,
            award,
        });
    }
    scoring
}

/// The [`outline`], with its limits.
pub(super) fn read(form: &Fields) -> Result<Scoring> {
    let mut scoring: Scoring = outline(form);
    (scoring.score.min, scoring.score.max) = (form.number("score.min")?, form.number("score.max")?);
    if !scoring.score.used {
        scoring.score = RawScore { used: false, ..RawScore::default() };
    }
    for counter in scoring.counters.iter_mut().filter(|counter| !counter.tick) {
        counter.max = form.number(&format!("{}.max", counter.id))?;
    }
    Ok(scoring)
}

/// The id of each row's counter: the one that it has, or else one that suits its name.
pub(super) fn ids(form: &Fields) -> HashMap<String, String> {
    let stored = |row: &str| form.filled(&format!("{row}.id"));
    let mut taken: Vec<String> = vec![VP.to_owned(), SECONDARY.to_owned()];
    taken.extend((1..=MOST_COUNTERS).filter_map(|number| stored(&row(number))).map(str::to_owned));
    let mut ids: HashMap<String, String> = HashMap::new();
    for Counter { id: row, name, .. } in outline(form).counters {
        let fresh = || text::id_for(&name, "_", |id| taken.iter().any(|other| other == id));
        let id: String = stored(&row).map_or_else(fresh, str::to_owned);
        taken.push(id.clone());
        ids.insert(row, id);
    }
    ids
}

/// The figures that a bonus can go by. One that is `chosen` and has gone stays, so that no other takes its place unseen.
pub fn figures(outline: &Scoring, chosen: &str) -> Vec<Choice> {
    let mut choices: Vec<Choice> =
        Vec::from_iter(outline.score.used.then(|| Choice::new(VP, outline.score.name())));
    choices.extend(outline.counters.iter().map(|counter| Choice::new(&counter.id, &counter.name)));
    if chosen == SECONDARY {
        choices.push(Choice::new(SECONDARY, outline.name_of(SECONDARY)));
    } else if !chosen.is_empty() && !outline.has_figure(chosen) {
        choices.push(Choice::new(chosen, GONE));
    }
    choices
}

pub(super) const GONE: &str = "A figure that has been removed";

/// `what` is the bonus or tiebreak that goes by the figure.
pub(super) fn check_kept(scoring: &Scoring, figure: &str, what: &str, field: &str) -> Result<()> {
    if scoring.has_figure(figure) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "{what} goes by a figure that has been removed. Choose another, or remove it too."
    ))
    .at(field))
}
