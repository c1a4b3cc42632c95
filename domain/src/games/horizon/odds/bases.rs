//! Picking a base from the lists at the table.

use super::assumptions;
use crate::games::horizon::builder::CENTAUR;
use crate::games::horizon::{Base, Chassis, Class, Mount, Store, Weapon, WeaponKind};
use crate::lists::Content;
use crate::odds::{Form, Kind, KnownAtTable, Notes, Offer, Question};
use crate::typed::named;

pub(super) const FIRING: Question = Question::number("bases", "Bases that fire", 1, 20);

#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    pub base: &'a Base,
    /// Its formation's CH.
    pub rating: u32,
    is_centaur: bool,
}

/// Offers the bases that `suit`.
pub(super) fn pick<'a>(
    form: &mut Form<'a>,
    question: Question,
    suits: fn(&Base) -> bool,
) -> Option<Listed<'a>> {
    let listed: Vec<(Offer, Listed<'_>)> = listed(form.table, suits);
    form.pick(question, listed)
}

/// The same, starting from the first of them.
pub(super) fn pick_firer<'a>(
    form: &mut Form<'a>,
    question: Question,
    suits: fn(&Base) -> bool,
) -> Option<Listed<'a>> {
    if let Some((first, _)) = listed(form.table, suits).first() {
        form.suggest(question, &first.id);
    }
    pick(form, question, suits)
}

fn listed(table: &KnownAtTable, suits: fn(&Base) -> bool) -> Vec<(Offer, Listed<'_>)> {
    let mut listed: Vec<(Offer, Listed<'_>)> = Vec::new();
    for list in &table.lists {
        let Content::CommandHorizon(force) = &list.content else { continue };
        for (place, formation) in force.formations.iter().enumerate() {
            let heading: String =
                format!("{}: {}", list.owner, named(&formation.name, formation.role.name()));
            for (line, base) in formation.bases.iter().enumerate().filter(|(_, base)| suits(base)) {
                let id: String = format!("{}-{place}-{line}", list.key);
                let picked: Listed<'_> =
                    Listed { base, rating: formation.rating(), is_centaur: force.nation == CENTAUR };
                listed.push((Offer { id, name: base.summary(), heading: heading.clone() }, picked));
            }
        }
    }
    listed
}

impl Listed<'_> {
    /// With the one that its chassis comes with.
    pub(super) fn weapons(self, notes: &mut Notes) -> Vec<Weapon> {
        let mut built_in: Option<Weapon> = self.base.profile().weapon;
        if self.is_centaur && self.base.chassis == Chassis::Fighter {
            notes.assume(assumptions::CENTAUR_GUN);
            built_in = Some(Weapon::new(1, Mount::Twin, Class::Light, WeaponKind::Gun));
        }
        built_in.into_iter().chain(self.base.weapons.iter().copied()).collect()
    }
}

impl Base {
    /// Asks how many of a store it fires, if it has any.
    pub(super) fn fired(&self, form: &mut Form<'_>, store: Store, question: Question) -> u32 {
        match self.carried(store) {
            0 => 0,
            most => form.number(Question { kind: Kind::Number { least: 0, most, usual: 0 }, ..question }),
        }
    }

    fn summary(&self) -> String {
        let mut parts: Vec<String> =
            vec![format!("{}{}", self.chassis.name(), if self.hq { " HQ" } else { "" })];
        parts.extend(self.weapons.iter().map(|weapon| Weapon { cost: None, ..*weapon }.words()));
        parts.join(", ")
    }
}
