//! Who plays in an event: as one question when it is created, and in full on the desk.

use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::{MOST_TIEBREAKS, Preset, Scoring, Tiebreak, Total, TotalKind};
use adjutant_domain::teams::{Compare, Earns, MatchUps, TeamPreset, TeamRules};
use adjutant_domain::text;
use adjutant_domain::tournament::event::Settings;
use serde_json::{Value, json};

use super::Choice;
use super::scoring::tiebreaks::{self, has_figures};
use crate::error::{Error, Result};
use crate::http::Fields;

const OWN_RULES: &str = "own";
const FEWEST_TIEBREAK_ROWS: usize = 3;

/// Each preset's id, name and rules in words.
pub fn presets() -> Vec<(&'static str, &'static str, String)> {
    let describe = |preset: TeamPreset| {
        match preset {
        TeamPreset::GamesWorkshop => {
            "Games are scored 20–0, and a match needs a lead that grows with the size of the teams. A win gives the \
             team 3 points, a draw 2 and a loss 1."
                .to_owned()
        }
        _ => preset.applied_to(&TeamRules::default()).describe_matches(),
    }
    };
    TeamPreset::ALL.map(|preset| (preset.id(), preset.name(), describe(preset))).into()
}

pub fn fill(form: &mut Fields, settings: &Settings) {
    let rules: TeamRules = settings.teams.clone().unwrap_or_default();
    form.suggest("entrants", settings.entrants().many());
    form.suggest_if_any("partner_army_size", settings.partner_army_size);
    form.suggest("teams.size", rules.size);
    form.suggest("teams.match_ups", rules.match_ups.id());
    form.suggest("teams.distinct_factions", rules.distinct_factions);
    form.suggest("teams.preset", TeamPreset::of(&rules).map_or(OWN_RULES, TeamPreset::id));
    form.suggest("teams.compare", if rules.compare == Compare::Points { "points" } else { "games-won" });
    form.suggest("teams.lead", rules.lead);
    let (kind, [win, draw, loss], [min, max]) = match rules.earns {
        Earns::WinDrawLoss { win, draw, loss } => ("fixed", [win, draw, loss], [None, None]),
        Earns::Total { min, max } => ("total", [2, 1, 0], [min, max]),
    };
    form.suggest("teams.earns", kind);
    for (field, points) in
        [("win", Some(win)), ("draw", Some(draw)), ("loss", Some(loss)), ("least", min), ("most", max)]
    {
        form.suggest_if_any(&format!("teams.{field}"), points);
    }
    for index in 0..MOST_TIEBREAKS {
        form.suggest_if_any(&tiebreak_field(index), rules.tiebreaks.get(index));
    }
}

/// Each field, with its label and choices. There is always one to spare.
pub fn tiebreak_rows(form: &Fields, games: &Scoring) -> Vec<(String, String, Vec<Choice>)> {
    let mut offered: Vec<Tiebreak> =
        Tiebreak::OF_TEAMS.into_iter().chain(Tiebreak::PLAIN).map(|(tiebreak, _)| tiebreak).collect();
    offered.retain(|tiebreak| *tiebreak != Tiebreak::Points && has_figures(tiebreak, games));
    for counter in &games.counters {
        let kinds = [TotalKind::For, TotalKind::Against, TotalKind::Difference];
        offered.extend(kinds.map(|kind| Tiebreak::Total(Total { kind, of: counter.id.clone(), cap: None })));
    }
    let used: usize = (0..MOST_TIEBREAKS)
        .rposition(|index| form.filled(&tiebreak_field(index)).is_some())
        .map_or(0, |last| last + 1);
    let mut rows: Vec<(String, String, Vec<Choice>)> = Vec::new();
    for index in 0..(used + 1).clamp(FEWEST_TIEBREAK_ROWS, MOST_TIEBREAKS) {
        let chosen: Option<Tiebreak> = form.text(&tiebreak_field(index)).parse().ok();
        let choices: Vec<Choice> =
            tiebreaks::choices(&offered, chosen.as_ref(), |one| one.title_for_teams(games));
        rows.push((tiebreak_field(index), format!("Tiebreak {}", index + 1), choices));
    }
    rows
}

/// The settings that the form changes, as a patch. `games` are the event's rules for one game.
pub fn read(form: &Fields, games: &Scoring) -> Result<Value> {
    let mut patch: Value =
        json!({"teams": null, "doubles": form.is("entrants", "pairs"), "partner_army_size": null});
    if form.is("entrants", "pairs") {
        patch["partner_army_size"] = json!(form.number::<u32>("partner_army_size")?);
    }
    if form.is("entrants", "teams") {
        let mut rules: TeamRules = read_rules(form)?;
        if preset(form).is_some() {
            rules.tiebreaks.retain(|tiebreak| has_figures(tiebreak, games));
        }
        patch["teams"] = json!(rules);
    }
    Ok(patch)
}

/// The points for one game that the chosen preset needs: the game's own version of them, if it has one.
pub fn points_needed(form: &Fields, pack: &Pack) -> Option<Preset> {
    let chosen: TeamPreset = preset(form).filter(|_| form.is("entrants", "teams"))?;
    chosen.points_needed(&pack.presets()).cloned()
}

fn preset(form: &Fields) -> Option<TeamPreset> {
    TeamPreset::ALL.into_iter().find(|preset| form.is("teams.preset", preset.id()))
}

fn read_rules(form: &Fields) -> Result<TeamRules> {
    let size: u32 = form.required("teams.size")?;
    let match_ups: MatchUps = MatchUps::ALL
        .into_iter()
        .find(|way| form.is("teams.match_ups", way.id()))
        .unwrap_or(MatchUps::Captains);
    let distinct_factions: bool = form.is_on("teams.distinct_factions");
    if let Some(preset) = preset(form) {
        return Ok(TeamRules { match_ups, distinct_factions, ..preset.rules(size) });
    }
    let earns: Earns = if form.is("teams.earns", "total") {
        Earns::Total { min: form.number("teams.least")?, max: form.number("teams.most")? }
    } else {
        Earns::WinDrawLoss {
            win: form.required("teams.win")?,
            draw: form.required("teams.draw")?,
            loss: form.required("teams.loss")?,
        }
    };
    let mut tiebreaks: Vec<Tiebreak> = Vec::new();
    for field in (0..MOST_TIEBREAKS).map(tiebreak_field) {
        let chosen = form.filled(&field).map(str::parse).transpose();
        tiebreaks.extend(
            chosen.map_err(|fault: String| Error::invalid(text::capitalised(&fault) + ".").at(&field))?,
        );
    }
    let compare: Compare =
        if form.is("teams.compare", "points") { Compare::Points } else { Compare::GamesWon };
    Ok(TeamRules {
        size,
        compare,
        lead: form.required("teams.lead")?,
        match_ups,
        earns,
        tiebreaks,
        distinct_factions,
    })
}

fn tiebreak_field(index: usize) -> String {
    format!("teams.tiebreak-{}", index + 1)
}
