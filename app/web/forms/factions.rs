//! A game's factions and sides, as a form with a row for each.

use std::collections::HashSet;

use adjutant_domain::rulesets::{Factions, Nation, Side};
use adjutant_domain::text;

use crate::http::Fields;

/// The answer that makes a typed faction one of the list's own.
pub const AS_NEW: &str = "+";
/// A pack refuses this many, and says so.
const MOST_NEW: usize = 201;

/// A faction or a side, as the form has it.
struct Named {
    /// Empty if it is new.
    row: String,
    id: String,
    name: String,
    /// Its other spellings.
    also: Vec<String>,
}

pub fn fill(form: &mut Fields, factions: &Factions) {
    form.suggest("word", &factions.word);
    for (Side { id, name, also }, number) in factions.sides.iter().zip(1_usize..) {
        fill_names(form, &format!("side-{number}"), id, name, also);
    }
    for (Nation { id, name, side, group, also }, number) in factions.nations.iter().zip(1_usize..) {
        let row: String = format!("nation-{number}");
        fill_names(form, &row, id, name, also);
        form.suggest_if_any(&format!("{row}.side"), side.as_ref());
        form.suggest_if_any(&format!("{row}.group"), group.as_ref());
    }
}

fn fill_names(form: &mut Fields, row: &str, id: &str, name: &str, also: &[String]) {
    form.suggest(&format!("{row}.id"), id);
    form.suggest(&format!("{row}.name"), name);
    form.suggest(&format!("{row}.also"), also.join(", "));
}

/// The rows of one `kind` that the form has.
pub fn rows(form: &Fields, kind: &str) -> Vec<String> {
    (1_usize..)
        .map(|number| format!("{kind}-{number}"))
        .take_while(|row| form.has(&format!("{row}.id")))
        .collect()
}

/// A row whose name is cleared is removed.
pub fn read(form: &Fields) -> Factions {
    let sides: Vec<Side> = named(form, "side", Vec::new())
        .into_iter()
        .map(|Named { id, name, also, .. }| Side { id, name, also })
        .collect();
    let answers: Vec<(&str, &str)> = rows(form, "typed")
        .iter()
        .map(|row| (form.text(&format!("{row}.id")), form.text(&format!("{row}.as"))))
        .collect();
    let new: Vec<&str> =
        answers.iter().filter(|(_, answer)| *answer == AS_NEW).map(|(typed, _)| *typed).collect();
    let mut nations: Vec<Nation> = Vec::new();
    for Named { row, id, name, mut also } in named(form, "nation", new) {
        also.extend(answers.iter().filter(|(_, answer)| *answer == id).map(|(typed, _)| (*typed).to_owned()));
        let side =
            form.filled(&format!("{row}.side")).filter(|side| sides.iter().any(|kept| kept.id == *side));
        let group: Option<String> = form.filled(&format!("{row}.group")).map(str::to_owned);
        nations.push(Nation { id, name, side: side.map(str::to_owned), group, also });
    }
    Factions { word: form.text("word").to_owned(), sides, nations }
}

/// All of one `kind`: those with rows, those typed as new, and then `more`.
fn named(form: &Fields, kind: &str, more: Vec<&str>) -> Vec<Named> {
    let mut taken: HashSet<String> = HashSet::new();
    let mut all: Vec<Named> = Vec::new();
    for row in rows(form, kind) {
        let id: String = form.text(&format!("{row}.id")).to_owned();
        taken.insert(id.clone());
        let Some(name) = form.filled(&format!("{row}.name")) else { continue };
        let also =
            form.text(&format!("{row}.also")).split(',').map(str::trim).filter(|name| !name.is_empty());
        all.push(Named { row, id, name: name.to_owned(), also: also.map(str::to_owned).collect() });
    }
    let typed = form.text(&format!("new-{kind}s")).lines().map(str::trim).filter(|name| !name.is_empty());
    for name in typed.chain(more).take(MOST_NEW) {
        let id: String = text::id_for(name, "-", |id| taken.contains(id));
        taken.insert(id.clone());
        all.push(Named { row: String::new(), id, name: name.to_owned(), also: Vec::new() });
    }
    all
}
