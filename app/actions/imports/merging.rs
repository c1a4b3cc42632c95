//! What a line of a roster makes of a player.

use adjutant_domain::rulesets::Pack;

use crate::error::Result;
use crate::files::roster::Line;
use crate::files::table::tidy;
use crate::model::player::{Army, Details};

/// A blank cell changes nothing, unless the file `is_export`, where someone must have cleared it.
pub(super) fn merged(before: &Details, line: &Line, is_export: bool, pack: &Pack) -> Result<Details> {
    let blank = Details::default();
    let if_blank = if is_export { &blank } else { before };
    let text = |new: &Option<String>, old: &Option<String>, if_blank: &Option<String>| {
        new.as_deref().map(|new| respelt(old.as_deref(), new)).or_else(|| if_blank.clone())
    };
    let mut armies = before.armies.clone();
    armies.resize(armies.len().max(line.armies.len()), Army::default());
    for (army, (nation, side)) in armies.iter_mut().zip(&line.armies) {
        let is_new = |nation: &String| pack.resolve_nation(nation).ok() != army.nation;
        let keeps_side = nation.as_ref().is_none_or(|nation| !is_export && !is_new(nation));
        army.side = text(side, &army.side, if keeps_side { &army.side } else { &None });
        army.nation = text(nation, &army.nation, &army.nation);
    }
    let details = Details {
        name: respelt(Some(&before.name), &line.name),
        club: text(&line.club, &before.club, &if_blank.club),
        email: text(&line.email, &before.email, &if_blank.email),
        armies,
        status: line.status.unwrap_or(before.status),
        spare: line.spare.unwrap_or(if_blank.spare),
        paid: line.paid.unwrap_or(if_blank.paid),
        bye_volunteer: line.bye_volunteer.unwrap_or(if_blank.bye_volunteer),
        seeding: line.seeding.or(if_blank.seeding),
        fixed_table: line.fixed_table.or(if_blank.fixed_table),
        ..before.clone()
    };
    details.checked(pack)
}

/// A table carries no invisible characters, and their loss is not a change.
fn respelt(old: Option<&str>, new: &str) -> String {
    old.filter(|old| tidy(old) == new).unwrap_or(new).to_owned()
}
