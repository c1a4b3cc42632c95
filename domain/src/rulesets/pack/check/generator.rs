//! A pack that uses the Spearhead dice must have what they can give.

use super::basics::{Checked, all_refer, each, require, within};
use crate::rulesets::modifier::MODIFIERS;
use crate::rulesets::pack::Data;
use crate::rulesets::spearhead::{DESERT_OBJECTIVES, SCENARIOS};
use crate::words::series;

pub(super) fn check(data: &Data) -> Checked {
    let Some(generator) = &data.generator else { return Ok(()) };
    for (id, roles) in SCENARIOS {
        let found = data.scenarios.iter().find(|scenario| scenario.id == id);
        let wanted = if roles.is_empty() {
            "no roles".to_owned()
        } else {
            format!("the roles {}", series(roles, "then"))
        };
        require(
            found.is_some_and(|scenario| scenario.roles.iter().map(|role| &role.id).eq(roles)),
            "generator",
            format!("The generator needs the scenario “{id}”, with {wanted}. Add it, or remove [generator]."),
        )?;
    }
    require(
        data.scenarios.len() == SCENARIOS.len(),
        "generator",
        "The generator can give only its own five scenarios. Remove the others, or remove [generator].",
    )?;
    require(
        data.sheet.objectives == DESERT_OBJECTIVES,
        "generator",
        "The generator’s tables have 5, 3 or 1 objectives. Put `objectives = [5, 3, 1]` under [sheet].",
    )?;
    let nations: Vec<&str> = data.nations.iter().map(|nation| nation.id.as_str()).collect();
    let sides: Vec<&str> = data.sides.iter().map(|side| side.id.as_str()).collect();
    let theatres = data.period.iter().flat_map(|period| &period.theatres);
    let theatres: Vec<&str> = theatres.map(|theatre| theatre.id.as_str()).collect();
    each("generator.modifiers", &generator.modifiers, 200, |path, rule| {
        within(&format!("{path}.value"), rule.value, MODIFIERS)?;
        let in_order = rule.years.is_none_or(|[first, last]| first <= last);
        require(in_order, &format!("{path}.years"), "The first year is after the last. Swap them.")?;
        all_refer(&format!("{path}.nations"), "nation", &rule.nations, &nations)?;
        all_refer(&format!("{path}.opponents"), "nation", &rule.opponents, &nations)?;
        all_refer(&format!("{path}.sides"), "side", &rule.sides, &sides)?;
        all_refer(&format!("{path}.theatres"), "theatre", &rule.theatres, &theatres)
    })
}
