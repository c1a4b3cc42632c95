//! Scenarios, options and the score sheet.

use std::collections::BTreeMap;

use super::basics::{Checked, all_refer, each, facts, named, notes, refers, require, text, within};
use crate::rulesets::Scenario;
use crate::rulesets::pack::Data;
use crate::rulesets::scenario::NO_OPTION;
use crate::rulesets::sheet::{Line, OPTION_KEY};

const MOST_POINTS: i32 = 1000;

pub(super) fn check(data: &Data) -> Checked {
    let options = named("options", &data.options, 10, |option| (&option.id, &option.name))?;
    each("options", &data.options, 10, |path, option| {
        let cause = "Every player has the option “none” already. Remove it, or give this one another id.";
        require(option.id != NO_OPTION, path, cause)?;
        require(!data.sheet.lines.is_empty(), path, "Options are scored on a sheet. Add [[sheet.lines]].")
    })?;
    named("scenarios", &data.scenarios, 40, |scenario| (&scenario.id, &scenario.name))?;
    each("scenarios", &data.scenarios, 40, |path, own| scenario(path, own, data, &options))?;
    sheet(data)
}

fn scenario(path: &str, scenario: &Scenario, data: &Data, options: &[&str]) -> Checked {
    text(&format!("{path}.briefing"), &scenario.briefing, 2000)?;
    facts(&format!("{path}.facts"), &scenario.facts)?;
    costs(path, &scenario.options, options)?;
    require(
        !scenario.all_objectives_held || data.sheet.lines.iter().any(|line| line.counts_objectives),
        &format!("{path}.all_objectives_held"),
        "No line of the sheet counts objectives. Give one `counts_objectives = true`, or remove this.",
    )?;
    let roles = format!("{path}.roles");
    require(
        matches!(scenario.roles.len(), 0 | 2),
        &roles,
        "A scenario has two roles or none. Add or remove one.",
    )?;
    named(&roles, &scenario.roles, 2, |role| (&role.id, &role.name))?;
    each(&roles, &scenario.roles, 2, |path, role| {
        facts(&format!("{path}.facts"), &role.facts)?;
        costs(path, &role.options, options)
    })
}

fn costs(path: &str, costs: &BTreeMap<String, i32>, options: &[&str]) -> Checked {
    costs.iter().try_for_each(|(id, points)| {
        let path = format!("{path}.options.{id}");
        refers(&path, "option", id, options)?;
        within(&path, *points, -MOST_POINTS..=MOST_POINTS)
    })
}

fn sheet(data: &Data) -> Checked {
    let sheet = &data.sheet;
    each("sheet.objectives", &sheet.objectives, 20, |path, count| within(path, *count, 1..=99))?;
    notes("sheet.notes", &sheet.notes)?;
    let ids = named("sheet.lines", &sheet.lines, 30, |line| (&line.id, &line.name))?;
    let targets: Vec<String> = (data.scenarios.iter())
        .flat_map(|scenario| {
            let roles = scenario.roles.iter().map(|role| format!("{}.{}", scenario.id, role.id));
            std::iter::once(scenario.id.clone()).chain(roles)
        })
        .collect();
    let targets: Vec<&str> = targets.iter().map(String::as_str).collect();
    each("sheet.lines", &sheet.lines, 30, |path, own| {
        line(path, own, &ids)?;
        all_refer(&format!("{path}.claimed_by"), "scenario or role", &own.claimed_by, &targets)?;
        require(
            !own.counts_objectives || !sheet.objectives.is_empty(),
            &format!("{path}.counts_objectives"),
            "The pack does not say how many objectives a table has. Put `objectives = [3]`, say, under [sheet].",
        )
    })
}

fn line(path: &str, line: &Line, ids: &[&str]) -> Checked {
    let cause = "The id “option” is kept for reinforcements. Choose another.";
    require(line.id != OPTION_KEY, &format!("{path}.id"), cause)?;
    text(&format!("{path}.help"), &line.help, 300)?;
    within(&format!("{path}.points"), line.points, -MOST_POINTS..=MOST_POINTS)?;
    line.max.map_or(Ok(()), |max| within(&format!("{path}.max"), max, 1..=10_000))?;
    let others: Vec<&str> = ids.iter().copied().filter(|id| *id != line.id).collect();
    [("at_most", &line.at_most), ("not_with", &line.not_with)].into_iter().try_for_each(|(key, other)| {
        other.iter().try_for_each(|id| refers(&format!("{path}.{key}"), "other line", id, &others))
    })
}
