//! The rules of scoring, as a form.
//!
//! A counter has no id until it is saved, and its name can change. So within the form each is known by its row, as
//! `counter-2`, and gets its own id only when the form is [saved](Draft::to_saved).

pub mod bonuses;
pub mod counters;
mod scheme;
pub mod tiebreaks;
mod unplayed;

use std::collections::HashMap;

use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::{self, Amount, ByePoints, Preset, RankBy, Scoring, Tiebreak, WinnerBy};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::word;
use crate::error::{Error, Result};
use crate::http::Fields;

/// What a form says, checked, with its counters still known by their rows.
pub struct Draft {
    pub scoring: Scoring,
    pub army_size: Option<u32>,
    /// The id that each row's counter is saved under.
    ids: HashMap<String, String>,
}

/// Fills the whole form from an event's rules.
pub fn fill(form: &mut Fields, scoring: &Scoring, army_size: Option<u32>) {
    let mut rows: HashMap<String, String> = HashMap::new();
    for (counter, number) in scoring.counters.iter().zip(1_usize..) {
        form.suggest(&format!("{}.id", counters::row(number)), &counter.id);
        rows.insert(counter.id.clone(), counters::row(number));
    }
    let scoring: Scoring = renamed(scoring.clone(), &rows);
    form.suggest_if_any("army_size", army_size);
    form.suggest("winner", word(&scoring.winner));
    form.suggest("no_draws", scoring.no_draws);
    form.suggest("rank_by", word(&scoring.rank_by));
    form.suggest("margin_base", scoring.margin_base);
    form.suggest("faction_awards", scoring.faction_awards);
    counters::fill(form, &scoring);
    fill_points(form, &scoring);
    unplayed::fill(form, &scoring);
    tiebreaks::fill(form, &scoring.tiebreaks);
}

/// Puts a preset in place of what the form says about points. The rest stays as it was typed.
pub fn apply_preset(form: &mut Fields, preset: &Preset) {
    let rows: HashMap<String, String> = counters::ids(form).into_iter().map(|(row, id)| (id, row)).collect();
    let mut applied: Fields = Fields::default();
    fill_points(&mut applied, &renamed(preset.applied_to(&Scoring::default()), &rows));
    form.remove_all("bonus-");
    applied.pairs().for_each(|(name, value)| form.set(name, value));
}

fn fill_points(form: &mut Fields, scoring: &Scoring) {
    scheme::fill(form, &scoring.points);
    bonuses::fill(form, &scoring.bonuses);
    form.suggest_if_any("draw_within", Some(scoring.draw_within).filter(|gap| *gap > 0));
    form.suggest_if_any("floor", scoring.floor);
    form.suggest_if_any("ceiling", scoring.ceiling);
    // Left blank, a bye's points follow the scheme, and so change with it.
    let stated: Option<i32> = match scoring.bye.points {
        ByePoints::Fixed(points) if !scoring.has_usual_bye() => Some(points),
        _ => None,
    };
    form.suggest_if_any("bye_points", stated);
    form.suggest("bye_average", scoring.bye.points == ByePoints::Average);
}

pub fn read(form: &Fields) -> Result<Draft> {
    let mut scoring: Scoring = Scoring { points: scheme::read(form)?, ..counters::read(form)? };
    scoring.draw_within =
        form.number("draw_within")?.filter(|_| scoring.winner != WinnerBy::Declared).unwrap_or(0);
    scoring.bonuses = bonuses::read(form, &scoring)?;
    (scoring.floor, scoring.ceiling) = (form.number("floor")?, form.number("ceiling")?);
    unplayed::read(form, &mut scoring)?;
    scoring.margin_base = form.number("margin_base")?.unwrap_or(0);
    scoring.rank_by = choice::<RankBy>(form, "rank_by").unwrap_or_default();
    scoring.tiebreaks = tiebreaks::read(form, &scoring)?;
    scoring.faction_awards = form.is_on("faction_awards");
    let army_size: Option<u32> = form.number("army_size")?;
    scoring::check_army_size(army_size)?;
    scoring.validate(army_size).map_err(Error::invalid)?;
    Ok(Draft { scoring, army_size, ids: counters::ids(form) })
}

impl Draft {
    pub fn to_saved(&self) -> Scoring {
        renamed(self.scoring.clone(), &self.ids)
    }
}

/// For a new event: the part of a patch that a preset or a scheme of one's own gives. The rest is the game's.
pub fn read_new(form: &Fields, pack: &Pack) -> Result<Value> {
    // The game's own version of a common preset comes first.
    let preset: Preset =
        match pack.presets().iter().chain(Preset::common()).find(|preset| form.is("preset", &preset.id)) {
            Some(preset) => preset.clone(),
            None => Preset::of("", "", &Scoring::under(scheme::read(form)?)),
        };
    Ok(points_of(&preset, &pack.scoring(), unplayed::bye_points(form)?))
}

/// A patch that gives `scoring` the points of a preset, with its own `bye` if there is one.
pub fn points_of(preset: &Preset, scoring: &Scoring, own_bye: Option<ByePoints>) -> Value {
    let Scoring { points, bye, bonuses, draw_within, floor, ceiling, .. } = preset.applied_to(scoring);
    let bye: ByePoints = own_bye.unwrap_or(bye.points);
    json!({"points": points, "bye": {"points": bye}, "bonuses": bonuses, "draw_within": draw_within, "floor": floor, "ceiling": ceiling})
}

/// With another id for each counter, wherever it is named.
fn renamed(mut scoring: Scoring, ids: &HashMap<String, String>) -> Scoring {
    let rename = |id: &mut String| *id = ids.get(id).unwrap_or(id).clone();
    scoring.counters.iter_mut().for_each(|counter| rename(&mut counter.id));
    scoring.bonuses.iter_mut().for_each(|bonus| rename(&mut bonus.of));
    for tiebreak in &mut scoring.tiebreaks {
        if let Tiebreak::Total(total) = tiebreak {
            rename(&mut total.of);
        }
    }
    let results = scoring.forfeit.iter_mut().chain(&mut scoring.concession);
    let others = results.flat_map(|set| [&mut set.winner.counters, &mut set.loser.counters]);
    for counters in others.chain([&mut scoring.bye.counters]) {
        let mut amounts: Vec<(String, Amount)> = std::mem::take(counters).into_iter().collect();
        amounts.iter_mut().for_each(|(id, _)| rename(id));
        counters.extend(amounts);
    }
    scoring
}

/// How many rows to show: those in use, and one more.
fn rows_shown(form: &Fields, most: usize, field: impl Fn(usize) -> String) -> usize {
    let last_used: Option<usize> = (1..=most).rfind(|number| form.filled(&field(*number)).is_some());
    (last_used.unwrap_or(0) + 1).min(most)
}

fn choice<T: DeserializeOwned>(form: &Fields, field: &str) -> Option<T> {
    serde_json::from_value(json!(form.text(field))).ok()
}

/// The whole numbers on one line of a table, and whether it starts with a word for "more than".
fn figures_in(line: &str) -> Option<(bool, Vec<i32>)> {
    let line: String = line.trim().to_lowercase().replace('−', "-");
    let over: Option<&str> = line.strip_prefix("over").or(line.strip_prefix('>'));
    let figures =
        over.unwrap_or(&line).split([' ', '\t', ',', ';', ':', '%']).filter(|figure| !figure.is_empty());
    Some((over.is_some(), figures.map(|figure| figure.parse().ok()).collect::<Option<Vec<i32>>>()?))
}
