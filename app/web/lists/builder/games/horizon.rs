//! The fields of a Command Horizon force. Each kind of fitting ends in a blank choice that adds
//! one, and choosing "None" takes one off.

use adjutant_domain::games::horizon::{Base, Class, Fitted, Force, Mount, Weapon, WeaponKind};
use adjutant_domain::lists::Keyword;

use crate::error::Result;
use crate::web::forms::Choice;
use crate::web::lists::builder::{Binding, Line, Panels};
use crate::web::lists::controls::Binder;

pub(super) fn panels(binding: Binding<'_>, force: &mut Force) -> Result<Panels> {
    let mut form = Binder::new(binding.sent, "army-");
    let mut nation = Some(force.nation.clone());
    form.select("nation", "Nation", Choice::nations(binding.pack), &mut nation).text(
        "name",
        "Force’s name",
        &mut force.name,
    );
    force.nation = nation.unwrap_or_default();
    let mut panels = Panels { army: form.finish(), ..Panels::default() };
    let Some(formation) = binding.focus.formation.and_then(|at| force.formations.get_mut(at)) else {
        return Ok(panels);
    };
    let mut form = Binder::new(binding.sent, "formation-");
    form.text("name", "Formation’s name", &mut formation.name).choice("role", "Role", &mut formation.role);
    if force.nation == "centaur" || formation.caste.is_some() {
        form.maybe("caste", "Caste", "None", &mut formation.caste);
    }
    form.figure("rating", "CH", &mut formation.command_rating)?.hint("Blank for the usual.");
    panels.formation = form.finish();
    let last = formation.bases.len().saturating_sub(1);
    for (index, base) in formation.bases.iter_mut().enumerate() {
        binding.count(index, &mut base.count)?;
        let mut form = Binder::new(binding.sent, &format!("line-{index}-"));
        equip(&mut form, base)?;
        panels.lines.push(Line {
            count: base.count,
            panel: form.finish(),
            is_open: index == last && base.weapons.is_empty(),
        });
    }
    Ok(panels)
}

fn equip(form: &mut Binder<'_>, base: &mut Base) -> Result<()> {
    form.tick("hq", "HQ base", &mut base.hq).tick("attached", "Attached company", &mut base.attached);
    arm(form, &mut base.weapons)?;
    if !base.chassis.is_aerospace() || !base.countermeasures.is_empty() {
        fit(
            form,
            "countermeasure",
            ["Countermeasure", "Add a countermeasure"],
            1,
            &mut base.countermeasures,
        )?;
    }
    if base.chassis.is_aerospace() || !base.stores.is_empty() {
        fit(form, "store", ["Store", "Add a pair of stores"], 2, &mut base.stores)?;
    }
    form.next_row();
    form.figure("models", "Models", &mut base.models)?.hint("Blank for the usual.");
    form.figure("small-arms", "Small arms", &mut base.small_arms)?;
    form.figure("movement", "Move", &mut base.movement)?.figure("defence", "Defence", &mut base.defence)?;
    Ok(())
}

fn arm(form: &mut Binder<'_>, weapons: &mut Vec<Weapon>) -> Result<()> {
    let slots: Vec<Option<Weapon>> = weapons.drain(..).map(Some).chain([None]).collect();
    for (slot, fitted) in slots.into_iter().enumerate() {
        let name = |part: &str| format!("weapon-{slot}-{part}");
        let mut class = fitted.map(|weapon| weapon.class);
        form.next_row();
        form.maybe(
            &name("class"),
            if fitted.is_some() { "Weapon" } else { "Add a weapon" },
            "None",
            &mut class,
        );
        let Some(class) = class else { continue };
        let mut weapon = fitted.unwrap_or(Weapon::new(1, Mount::Single, class, WeaponKind::Gun));
        weapon.class = class;
        form.choice(&name("kind"), "Kind", &mut weapon.kind).choice(
            &name("mount"),
            "Mount",
            &mut weapon.mount,
        );
        form.whole(&name("count"), "On the base", &mut weapon.count)?;
        if class == Class::Super || weapon.cost.is_some() {
            form.figure(&name("cost"), "Price of one", &mut weapon.cost)?;
        }
        weapons.push(weapon);
    }
    Ok(())
}

/// `labels` are those of a fitted one and of the blank, which adds `first_count`.
fn fit<T: Keyword>(
    form: &mut Binder<'_>,
    name: &str,
    labels: [&'static str; 2],
    first_count: u32,
    fittings: &mut Vec<Fitted<T>>,
) -> Result<()> {
    let slots: Vec<Option<Fitted<T>>> = fittings.drain(..).map(Some).chain([None]).collect();
    for (slot, fitted) in slots.into_iter().enumerate() {
        let (mut kind, mut count) =
            (fitted.map(|fitted| fitted.kind), fitted.map_or(first_count, |fitted| fitted.count));
        form.next_row();
        form.maybe(&format!("{name}-{slot}"), labels[usize::from(fitted.is_none())], "None", &mut kind);
        if let Some(kind) = kind {
            form.whole(&format!("{name}-{slot}-count"), "On the base", &mut count)?;
            fittings.push(Fitted { kind, count });
        }
    }
    Ok(())
}
