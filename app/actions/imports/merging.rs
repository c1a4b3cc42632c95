//! What a line of a roster makes of a player.

use adjutant_domain::refusal::{Refusal, Result};
use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::entry::{Army, Details};

use super::{ArmyPart, Choices};
use crate::files::roster::{Extras, Line};
use crate::files::spreadsheet::{identity, quoted, tidy};

/// Puts the organiser's choices in place of the nations and sides that the game does not know.
pub(super) fn apply_meanings(line: &mut Line, choices: &Choices, pack: &Pack) -> Result<()> {
    for (nation, side) in &mut line.armies {
        for (part, text) in ArmyPart::BOTH.into_iter().zip([&mut *nation, &mut *side]) {
            if let Some(meaning) = text.as_deref().and_then(|typed| choices.meanings.get(part, typed)) {
                text.clone_from(meaning);
            }
        }
        if let Some(unknown) = side.as_deref().filter(|text| ArmyPart::Side.is_unknown(pack, text)) {
            return Err(Refusal::invalid(format!(
                "{} has no side {}. Choose what it stands for in the preview (in the API, ?sides=TEXT:ID).",
                pack.name(),
                quoted(unknown)
            )));
        }
    }
    Ok(())
}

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
        let is_new = |nation: &String| {
            Some(pack.resolve_nation(nation).unwrap_or_else(|_| nation.clone())) != army.nation
        };
        let keeps_side = nation.as_ref().is_none_or(|nation| !is_export && !is_new(nation));
        army.side = text(side, &army.side, if keeps_side { &army.side } else { &None });
        army.nation = text(nation, &army.nation, &army.nation);
    }
    let mut details = Details {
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
    merge_extras(&mut details, line.extras.clone(), is_export);
    details.checked(pack)
}

fn merge_extras(details: &mut Details, Extras { note, fee, answers }: Extras, is_export: bool) {
    if let Some(note) = note.filter(|note| is_export || note.is_some()) {
        details.note = note.map(|note| respelt(details.note.as_deref(), &note));
    }
    if let Some(fee) = fee.filter(|fee| is_export || fee.is_some()) {
        details.fee = fee;
    }
    for (id, answer) in answers.into_iter().filter(|(_, answer)| is_export || answer.is_some()) {
        let old: Option<String> = details.answers.remove(&id);
        details.answers.extend(answer.map(|answer| (id, respelt(old.as_deref(), &answer))));
    }
}

/// A warning if the entry may be passing to another person.
pub(super) fn change_of_identity(before: &Details, after: &Details) -> Option<String> {
    let (old, new) = (quoted(&before.name), quoted(&after.name));
    if identity(&before.name) != identity(&after.name) {
        return Some(format!(
            "{old} will be renamed {new}, because they have the same email address. The entry keeps its games, \
             lists and private link. If these are two people, give {new} another address, or none."
        ));
    }
    let (from, to) = before.email.as_ref().zip(after.email.as_ref())?;
    (identity(from) != identity(to)).then(|| {
        let (from, to) = (quoted(from), quoted(to));
        format!(
            "The email address of {old} will change from {from} to {to}. If these are two people, put both in the file."
        )
    })
}

/// A table carries no invisible characters, and their loss is not a change.
fn respelt(old: Option<&str>, new: &str) -> String {
    old.filter(|old| tidy(old) == new).unwrap_or(new).to_owned()
}
