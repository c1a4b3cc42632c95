//! A Spearhead army as the priced view. Every stated fact shows in some detail, because versions
//! are compared by their views.

use super::costed::{CostedList, Line, Troops};
use super::setting::Setting;
use super::{Category, Role};
use crate::lists::priced::details;
use crate::lists::{PricedFormation, PricedList, PricedStand};
use crate::words::{counted, series};

pub(super) fn army_details(setting: &Setting<'_>) -> Vec<String> {
    let lender = setting.catalogue.borrowed_from().map(|id| setting.rules.pack.nation_name(id));
    details([
        setting.army.quality.map(|quality| quality.name().to_owned()),
        lender.map(|lender| format!("{lender} prices")),
        setting.army.german_command.then(|| "Under German command".to_owned()),
    ])
}

pub(super) fn list(setting: &Setting<'_>, costed: &CostedList<'_>) -> PricedList {
    let list = costed.list;
    let formations: Vec<PricedFormation> =
        costed.troops.iter().map(|troops| formation(setting, troops)).collect();
    let bases = series(list.goes_with.iter().map(|kind| kind.name()), "or");
    PricedList {
        kind: list.kind.id(),
        title: costed.title.clone(),
        name: list.label(),
        details: details([
            Some(list.division.trim().to_owned()).filter(|division| !division.is_empty()),
            (!bases.is_empty() && !list.kind.is_base()).then(|| format!("Goes with the {bases}")),
            list.brigade_battalions.map(|count| format!("Core brigade of {}", counted(count, "battalion"))),
            list.mixed_morale.then(|| "Division of mixed morale".to_owned()),
        ]),
        cost: formations.iter().map(|formation| formation.cost).sum(),
        budget: Some(setting.budget(list.kind)),
        formations,
    }
}

fn formation(setting: &Setting<'_>, troops: &Troops<'_>) -> PricedFormation {
    let formation = troops.formation;
    let has_morale =
        !matches!(formation.role, Role::Air | Role::Works) || troops.count(Category::is_multiplied) > 0;
    PricedFormation {
        title: troops.title.clone(),
        name: formation.label(),
        details: details([
            Some(formation.role.name().to_owned()),
            has_morale.then(|| formation.morale.name().to_owned()),
            formation.recon.then(|| "Reconnaissance".to_owned()),
            formation.off_table.then(|| "Off table".to_owned()),
            formation.source.map(|source| source.name().to_owned()),
            formation.full_strength.map(|stands| format!("Full strength {stands}")),
            formation.pre_planned.then(|| "Counter-battery or pre-planned fire".to_owned()),
        ]),
        size: troops.size(),
        strength: troops.count(Category::is_stand),
        multiplier: troops.multiplier(setting),
        cost: troops.cost(setting),
        stands: troops.lines.iter().map(|line| stand(setting, troops, line)).collect(),
    }
}

fn stand(setting: &Setting<'_>, troops: &Troops<'_>, line: &Line<'_>) -> PricedStand {
    let stand = line.stand;
    let mut facts: Vec<Option<String>> = Vec::new();
    if let Some(aircraft) = &stand.aircraft {
        facts.push(Some(format!("Defence {}", aircraft.defence)));
        facts.extend(aircraft.loads().map(|load| Some(format!("{} {}", load.weapon.name(), load.attack))));
        facts.push(aircraft.ground_attack.then(|| "Ground-attack type".to_owned()));
    }
    facts.extend([
        stand.category.filter(|stated| *stated == line.category).map(|category| category.name().to_owned()),
        stand.cost.filter(|_| line.listed_cost.is_none()).map(|cost| format!("Priced by hand at {cost}")),
        stand.support.map(|support| if support { "Support stand" } else { "Fighting stand" }.to_owned()),
    ]);
    let (dearer, on_table) =
        (troops.wrongly_off_table(line), setting.multiplier(troops.formation.morale, false));
    if dearer > 0 && on_table != troops.multiplier(setting) {
        let which = if line.discounted > 0 { format!(" for {dearer} of them") } else { String::new() };
        facts.push(Some(format!("No off-table discount{which}: × {on_table}")));
    }
    PricedStand {
        name: line.name.clone(),
        details: details(facts),
        count: stand.count,
        unit_cost: line.unit_cost(),
        cost: line.cost(),
        multiplied: line.category.is_multiplied(),
        loss_boxes: if line.category.is_model() { stand.count } else { 0 },
    }
}
