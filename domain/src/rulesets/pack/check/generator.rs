//! A pack that names a generator must have what its dice can give.

use super::basics::{Checked, all_refer, each, refuse, require, within};
use crate::rulesets::modifier::MODIFIERS;
use crate::rulesets::pack::Data;

pub(super) fn check(data: &Data) -> Checked {
    let Some(generator) = &data.generator else { return Ok(()) };
    if let Err(cause) = generator.system.generator().check_pack(&data.scenarios, &data.sheet.objectives) {
        return refuse("generator", cause);
    }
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
