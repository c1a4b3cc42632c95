//! Picking a base from the lists at the table.

use crate::games::horizon::{Base, Store, Weapon};
use crate::lists::Content;
use crate::odds::{Form, Offer, Question, Table};
use crate::typed::named;

pub(super) const FIRING: Question = Question::number("bases", "Bases that fire", 1, 20);

/// Offers the bases that `suit`.
pub(super) fn pick<'a>(
    form: &mut Form<'a>,
    question: Question,
    suits: fn(&Base) -> bool,
) -> Option<&'a Base> {
    let listed: Vec<(Offer, &Base)> = listed(form.table, suits);
    form.pick(question, listed)
}

/// The same, starting from the first of them.
pub(super) fn pick_firer<'a>(
    form: &mut Form<'a>,
    question: Question,
    suits: fn(&Base) -> bool,
) -> Option<&'a Base> {
    if let Some((first, _)) = listed(form.table, suits).first() {
        form.suggest(question, &first.id);
    }
    pick(form, question, suits)
}

fn listed(table: &Table, suits: fn(&Base) -> bool) -> Vec<(Offer, &Base)> {
    let mut listed: Vec<(Offer, &Base)> = Vec::new();
    for list in &table.lists {
        let Content::CommandHorizon(force) = &list.content else { continue };
        for (place, formation) in force.formations.iter().enumerate() {
            let heading: String =
                format!("{}: {}", list.owner, named(&formation.name, formation.role.name()));
            for (line, base) in formation.bases.iter().enumerate().filter(|(_, base)| suits(base)) {
                let id: String = format!("{}-{place}-{line}", list.key);
                listed.push((Offer { id, name: base.summary(), heading: heading.clone() }, base));
            }
        }
    }
    listed
}

impl Base {
    /// With the one that its chassis comes with.
    pub(super) fn all_weapons(&self) -> Vec<Weapon> {
        self.profile().weapon.into_iter().chain(self.weapons.iter().copied()).collect()
    }

    pub(super) fn carries(&self, store: Store) -> bool {
        self.stores.iter().any(|fitted| fitted.kind == store)
    }

    fn summary(&self) -> String {
        let mut parts: Vec<String> =
            vec![format!("{}{}", self.chassis.name(), if self.hq { " HQ" } else { "" })];
        parts.extend(self.weapons.iter().map(|weapon| Weapon { cost: None, ..*weapon }.words()));
        parts.join(", ")
    }
}
