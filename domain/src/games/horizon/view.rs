//! A Command Horizon force as the priced view. Every stated fact shows in some detail, because
//! versions are compared by their views.

use super::{Base, Force, Formation, Mount, Role, Weapon, allowances};
use crate::lists::priced::details;
use crate::lists::{Points, PricedFormation, PricedList, PricedStand, Rules};
use crate::typed::named;
use crate::words::{counted, told_apart};

pub(super) fn list(rules: &Rules, force: &Force, centaur: bool) -> PricedList {
    let role = |formation: &Formation| match formation.role {
        Role::BrigadeHq if centaur => "Leader",
        role => role.name(),
    };
    let names: Vec<String> =
        force.formations.iter().map(|formation| named(&formation.name, role(formation))).collect();
    let priced = |(formation, (name, title)): (&Formation, (&String, String))| {
        let stands: Vec<PricedStand> = formation.bases.iter().map(stand).collect();
        let sum: Points = stands.iter().map(|stand| stand.cost).sum();
        PricedFormation {
            title,
            name: name.clone(),
            details: details([
                Some(role(formation).to_owned()),
                formation.caste.map(|caste| caste.name().to_owned()),
                Some(format!("CH {}", formation.rating())),
            ]),
            size: None,
            strength: formation.bases.iter().map(|base| base.count).sum(),
            multiplier: formation.multiplier(),
            cost: (sum * formation.multiplier()).rounded_half_up(),
            stands,
        }
    };
    let formations: Vec<PricedFormation> =
        force.formations.iter().zip(names.iter().zip(told_apart(&names))).map(priced).collect();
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
    facts.extend(profile.weapon.iter().chain(&base.weapons).map(|weapon| {
        let dice = weapon.dice();
        Some(format!("{} ({dice} {})", weapon.words(), if dice == 1 { "die" } else { "dice" }))
    }));
    facts.extend(
        base.countermeasures.iter().map(|fitted| Some(format!("{} × {}", fitted.count, fitted.kind.name()))),
    );
    facts.extend(base.stores.iter().map(|fitted| Some(format!("{} × {}", fitted.count, fitted.kind.name()))));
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

impl Weapon {
    /// Such as "3 × twin light gun", as it is shown and as it is written in a spreadsheet.
    pub(super) fn words(&self) -> String {
        let mount = if self.mount == Mount::Single { String::new() } else { format!("{} ", self.mount.id()) };
        let cost = self.cost.map(|cost| format!(" at {cost}")).unwrap_or_default();
        format!("{} × {mount}{} {}{cost}", self.count, self.class.id(), self.kind.id())
    }
}
