//! A Command Horizon force as the priced view. Every stated fact shows in some detail, because
//! versions are compared by their views.

use super::{Base, Force, Formation, Mount, Role, Weapon, allowances};
use crate::lists::priced::details;
use crate::lists::{Points, PricedFormation, PricedList, PricedStand, Rules};
use crate::typed::named;
use crate::words::{counted, told_apart};

pub(super) fn list(rules: &Rules, force: &Force, centaur: bool) -> PricedList {
    let names: Vec<String> = force.formations.iter().map(|formation| label(formation, centaur)).collect();
    let mut formations: Vec<PricedFormation> = Vec::new();
    for (built, title) in force.formations.iter().zip(told_apart(&names)) {
        formations.push(formation(built, title, centaur));
    }
    let title = named(&force.name, "Force");
    PricedList {
        kind: "force",
        name: title.clone(),
        title,
        details: Vec::new(),
        cost: formations.iter().map(|formation| formation.cost).sum(),
        budget: rules.overrides.budgets.get(allowances::FORCE),
        formations,
    }
}

fn formation(formation: &Formation, title: String, centaur: bool) -> PricedFormation {
    let stands: Vec<PricedStand> = formation.bases.iter().map(stand).collect();
    let sum: Points = stands.iter().map(|stand| stand.cost).sum();
    PricedFormation {
        title,
        name: label(formation, centaur),
        details: details([
            Some(role_name(formation.role, centaur).to_owned()),
            formation.caste.map(|caste| caste.name().to_owned()),
            Some(format!("CH {}", formation.rating())),
        ]),
        size: None,
        strength: formation.bases.iter().map(|base| base.count).sum(),
        multiplier: formation.multiplier(),
        cost: (sum * formation.multiplier()).rounded_half_up(),
        stands,
    }
}

fn label(formation: &Formation, centaur: bool) -> String {
    named(&formation.name, role_name(formation.role, centaur))
}

fn role_name(role: Role, centaur: bool) -> &'static str {
    if centaur && role == Role::BrigadeHq { "Leader" } else { role.name() }
}

fn stand(base: &Base) -> PricedStand {
    let (figures, profile) = (base.figures(), base.profile());
    let figure = |name: &str, value: u32| (value > 0).then(|| format!("{name} {value}"));
    let mut facts: Vec<Option<String>> = vec![
        base.hq.then(|| "HQ".to_owned()),
        base.attached.then(|| "Attached".to_owned()),
        (base.model_count() != base.chassis.most_models()).then(|| counted(base.model_count(), "model")),
        figure("Move", figures.movement),
        figure("Defence", figures.defence),
        figure("Small arms", figures.small_arms),
        figure("Dogfight", profile.dogfight),
    ];
    for weapon in profile.weapon.iter().chain(&base.weapons) {
        facts.push(Some(format!("{} ({})", weapon.words(), so_many_dice(weapon.dice()))));
    }
    for fitted in &base.countermeasures {
        facts.push(Some(format!("{} × {}", fitted.count, fitted.kind.name())));
    }
    for fitted in &base.stores {
        facts.push(Some(format!("{} × {}", fitted.count, fitted.kind.name())));
    }
    let cost = Points::from(base.cost());
    PricedStand {
        name: base.chassis.name().to_owned(),
        details: details(facts),
        count: base.count,
        unit_cost: Some(cost),
        cost: cost * base.count.into(),
        multiplied: true,
        loss_boxes: base.count,
    }
}

/// "1 die" or "3 dice".
pub(super) fn so_many_dice(count: u32) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

impl Weapon {
    /// Such as "3 × twin light gun", as it is shown and as it is written in a spreadsheet.
    pub(super) fn words(&self) -> String {
        let mount = if self.mount == Mount::Single { String::new() } else { format!("{} ", self.mount.id()) };
        let cost = self.cost.map(|cost| format!(" at {cost}")).unwrap_or_default();
        format!("{} × {mount}{} {}{cost}", self.count, self.class.id(), self.kind.id())
    }
}
