//! A player's details, for signing up and for the desk.

use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::entry::{Details, Entry, MOST_ARMIES};
use serde_json::{Value, json};

use super::{Choice, entry_terms};
use crate::error::Result;
use crate::http::Fields;
use crate::patch::Patch;

/// The choice that asks for a faction which the game does not list.
const NOT_LISTED: &str = "?";

/// The choices for an army. Where a list is empty, the field takes any text.
pub struct ArmyChoices {
    pub nations: Vec<Choice>,
    pub sides: Vec<Choice>,
}

impl ArmyChoices {
    pub fn new(pack: &Pack) -> Self {
        let mut choices: Self = Self { nations: Vec::new(), sides: Vec::new() };
        if !pack.nations().is_empty() {
            choices.nations = Choice::after_blank("Not chosen", Choice::nations(pack));
            choices.nations.push(Choice::new(NOT_LISTED, "Another, which is not listed"));
        }
        if !pack.sides().is_empty() {
            choices.sides = Choice::after_blank("Its usual side", Choice::sides(pack));
        }
        choices
    }
}

pub fn fill(form: &mut Fields, player: &Entry, pack: &Pack) {
    // Check-in, the status and the judges' scores have forms of their own.
    let Details {
        name,
        club,
        email,
        contact,
        armies,
        spare,
        bye_volunteer,
        seeding,
        fixed_table,
        paid,
        fee,
        answers,
        note,
        status: _,
        checked_in: _,
        painting: _,
        sportsmanship: _,
    } = player.details.clone();
    form.suggest("name", name);
    form.suggest_if_any("club", club);
    form.suggest_if_any("email", email);
    form.suggest_if_any("contact", contact);
    for (army, number) in armies.iter().zip(1_usize..) {
        form.suggest_if_any(&format!("army-{number}"), army.id);
        if let Some(typed) = army.nation.as_ref().filter(|nation| pack.is_unlisted(nation)) {
            form.suggest(&format!("nation-{number}"), NOT_LISTED);
            form.suggest(&format!("other-nation-{number}"), typed);
        }
        form.suggest_if_any(&format!("nation-{number}"), army.nation.as_ref());
        form.suggest_if_any(&format!("side-{number}"), army.side.as_ref());
        form.suggest_if_any(&format!("modifier-{number}"), army.modifier);
    }
    form.suggest("paid", paid);
    form.suggest_if_any("fee", fee);
    form.suggest_if_any("note", note);
    entry_terms::fill_answers(form, &answers);
    form.suggest("spare", spare);
    form.suggest("bye_volunteer", bye_volunteer);
    form.suggest_if_any("seeding", seeding);
    form.suggest_if_any("fixed_table", fixed_table);
}

/// What was chosen from the list, or else what was typed beside it.
pub fn chosen_nation<'a>(form: &'a Fields, field: &str) -> Option<&'a str> {
    if form.is(field, NOT_LISTED) { form.filled(&format!("other-{field}")) } else { form.filled(field) }
}

/// Changes only what the form has fields for.
pub fn read(form: &Fields) -> Result<Patch> {
    let mut armies: Vec<Value> = Vec::new();
    for number in 1..=MOST_ARMIES {
        let (nation, side) =
            (chosen_nation(form, &format!("nation-{number}")), form.filled(&format!("side-{number}")));
        if number == 1 || nation.or(side).is_some() {
            let id: Option<i64> = form.number(&format!("army-{number}"))?;
            let modifier: Option<i32> = form.number(&format!("modifier-{number}"))?;
            armies.push(json!({"id": id, "nation": nation, "side": side, "modifier": modifier}));
        }
    }
    let mut patch = json!({
        "name": form.text("name"),
        "club": form.filled("club"),
        "email": form.filled("email"),
        "armies": armies,
        "version": form.number::<i64>("version")?,
    });
    for text in ["contact", "note"].into_iter().filter(|text| form.has(text)) {
        patch[text] = json!(form.filled(text));
    }
    if form.has("fee") {
        patch["fee"] = json!(form.hundredths("fee")?);
    }
    for (id, answer) in entry_terms::read_answers(form) {
        patch["answers"][id] = json!(Some(answer).filter(|answer| !answer.trim().is_empty()));
    }
    for switch in ["paid", "spare", "bye_volunteer"].into_iter().filter(|switch| form.has(switch)) {
        patch[switch] = json!(form.is_on(switch));
    }
    for number in ["seeding", "fixed_table"].into_iter().filter(|number| form.has(number)) {
        patch[number] = json!(form.number::<u32>(number)?);
    }
    Patch::new(patch)
}
