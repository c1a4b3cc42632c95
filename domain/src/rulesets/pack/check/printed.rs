//! Set-up steps, environments, reference tables and the diagram.

use super::basics::{Checked, all_refer, each, facts, name, named, notes, require, text, within};
use crate::rulesets::diagram::Battlefield;
use crate::rulesets::pack::Data;
use crate::rulesets::{MarkKind, Section};

pub(super) fn check(data: &Data) -> Checked {
    let scenarios: Vec<&str> = data.scenarios.iter().map(|scenario| scenario.id.as_str()).collect();
    each("steps", &data.steps, 40, |path, step| {
        name(&format!("{path}.name"), &step.name)?;
        text(&format!("{path}.text"), &step.text, 1000)?;
        all_refer(&format!("{path}.scenarios"), "scenario", &step.scenarios, &scenarios)
    })?;
    named("environments", &data.environments, 10, |each| (&each.id, &each.name))?;
    each("environments", &data.environments, 10, |path, own| facts(&format!("{path}.facts"), &own.facts))?;
    each("reference", &data.reference, 40, |path, own| section(path, own, &scenarios))?;
    data.table.as_ref().map_or(Ok(()), |own| table(own, &scenarios))
}

fn section(path: &str, section: &Section, scenarios: &[&str]) -> Checked {
    let cells = |path: &str, cells: &[String]| each(path, cells, 12, |path, cell| text(path, cell, 300));
    name(&format!("{path}.name"), &section.name)?;
    require(
        !section.rows.is_empty() || !section.notes.is_empty(),
        path,
        "This section is empty. Give it rows or notes.",
    )?;
    cells(&format!("{path}.columns"), &section.columns)?;
    each(&format!("{path}.rows"), &section.rows, 60, |path, row| {
        let (own, wanted) = (row.len(), section.columns.len());
        let cause = format!(
            "This row has {own} cells, but `columns` has {wanted}. Give each column one cell; \"\" will do."
        );
        require(own == wanted && own > 0, path, cause)?;
        cells(path, row)
    })?;
    notes(&format!("{path}.notes"), &section.notes)?;
    all_refer(&format!("{path}.scenarios"), "scenario", &section.scenarios, scenarios)
}

fn table(table: &Battlefield, scenarios: &[&str]) -> Checked {
    within("table.width", table.width, 1..=100_000)?;
    // Anything thinner cannot be drawn.
    within("table.depth", table.depth, table.width.div_ceil(10)..=table.width * 10)?;
    text("table.unit", &table.unit, 10)?;
    text("table.caption", &table.caption, 300)?;
    table.zones.iter().flatten().try_for_each(|count| within("table.zones", *count, 1..=10))?;
    each("table.marks", &table.marks, 200, |path, mark| {
        let on_table = [mark.from, mark.to].iter().all(|[x, y]| *x <= table.width && *y <= table.depth);
        let cause =
            format!("This mark is off the table. Keep its points within [{}, {}].", table.width, table.depth);
        require(on_table, path, cause)?;
        require(mark.from != mark.to, path, "This mark has no length. Move one of its ends.")?;
        require(
            mark.kind != MarkKind::Area || (mark.from[0] < mark.to[0] && mark.from[1] < mark.to[1]),
            path,
            "An area runs from its top left corner to its bottom right. Correct `from` and `to`.",
        )?;
        text(&format!("{path}.label"), &mark.label, 60)?;
        all_refer(&format!("{path}.scenarios"), "scenario", &mark.scenarios, scenarios)
    })
}
