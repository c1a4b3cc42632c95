//! The fields of a Spearhead or Modern Spearhead army.

use adjutant_domain::games::spearhead::{
    Aircraft, Army, Catalogue, Formation, Kind, List, Load, Role, Stand, System,
};

use crate::error::Result;
use crate::web::forms::Choice;
use crate::web::lists::builder::{Binding, Line, Panels};
use crate::web::lists::controls::{Binder, Panel};

const ABOUT_HQS: &str =
    "An HQ stand costs the same as an ordinary one of its kind, so add it as that: Rifles, say.";

pub(super) fn panels(binding: Binding<'_>, army: &mut Army) -> Result<Panels> {
    let catalogue = Catalogue::new(binding.rules, army)?;
    let mut panels = Panels { army: whole(binding, army), about_hqs: Some(ABOUT_HQS), ..Panels::default() };
    let Some(list) = army.lists.get_mut(binding.focus.list) else { return Ok(panels) };
    panels.list = list_panel(binding, list)?;
    let Some(formation) = binding.focus.formation.and_then(|at| list.formations.get_mut(at)) else {
        return Ok(panels);
    };
    let mut form = Binder::new(binding.sent, "formation-");
    form.text("name", "Formation’s name", &mut formation.name);
    form.choice("role", "Role", &mut formation.role).choice("morale", "Morale", &mut formation.morale);
    panels.formation = form.finish();
    panels.particulars = particulars(binding, formation)?;
    for (index, stand) in formation.stands.iter_mut().enumerate() {
        panels.lines.push(line(binding, &catalogue, formation.role, index, stand)?);
    }
    Ok(panels)
}

fn is_modern(binding: Binding<'_>) -> bool {
    System::of(binding.rules) == Ok(System::Modern)
}

fn whole(binding: Binding<'_>, army: &mut Army) -> Panel {
    let mut form = Binder::new(binding.sent, "army-");
    let mut nation = Some(army.nation.clone());
    form.select("nation", "Nation", Choice::nations(binding.pack), &mut nation);
    army.nation = nation.unwrap_or_default();
    if let Some(quality) = &mut army.quality {
        form.choice("quality", "Quality", quality);
    }
    let lends = |choice: &Choice| {
        let mut borrower = Army::new(&choice.value);
        borrower.prices_from = Some(choice.value.clone());
        Catalogue::new(binding.rules, &borrower).is_ok()
    };
    let lenders: Vec<Choice> =
        Choice::after_blank("Its usual table", Choice::nations(binding.pack).into_iter().filter(lends));
    army.prices_from =
        army.prices_from.take().map(|lender| binding.pack.resolve_nation(&lender).unwrap_or(lender));
    form.select("prices", "Prices from", lenders, &mut army.prices_from);
    if !is_modern(binding) {
        form.next_row();
        form.tick("german-command", "An ally under German command", &mut army.german_command);
    }
    form.finish()
}

fn list_panel(binding: Binding<'_>, list: &mut List) -> Result<Panel> {
    let mut form = Binder::new(binding.sent, "list-");
    form.text("division", "Division", &mut list.division).hint("As its TO&E names it.");
    form.choice("kind", "Kind of list", &mut list.kind)
        .text("name", "List’s name", &mut list.name)
        .hint("Optional.");
    if list.kind.is_base() {
        list.goes_with.clear();
        form.figure("battalions", "Core battalions", &mut list.brigade_battalions)?
            .hint("In the TO&E, with artillery.");
        form.next_row();
        form.tick("mixed-morale", "The division has troops of other morale too", &mut list.mixed_morale);
        return Ok(form.finish());
    }
    form.next_row();
    for (kind, label) in
        Kind::BASE.into_iter().zip(["Goes with Defend", "Goes with Attack", "Goes with Encounter"])
    {
        let went = list.goes_with.contains(&kind);
        let mut goes = went;
        form.tick(&format!("with-{}", kind.id()), label, &mut goes);
        list.goes_with.retain(|other| *other != kind || goes);
        list.goes_with.extend(Some(kind).filter(|_| goes && !went));
    }
    form.hint("With none ticked, it goes with every list from its division.");
    Ok(form.finish())
}

/// A fact that does not suit the role is offered only while it is set, so that it can be cleared.
fn particulars(binding: Binding<'_>, formation: &mut Formation) -> Result<Panel> {
    let mut form = Binder::new(binding.sent, "formation-");
    let is_battalion = formation.role == Role::Battalion;
    form.maybe("source", "Comes from", "The usual for its role", &mut formation.source);
    if is_battalion || formation.full_strength.is_some() {
        form.figure("strength", "Full strength", &mut formation.full_strength)?
            .hint("Fighting stands in the TO&E.");
    }
    form.next_row();
    form.tick("off-table", "Off table", &mut formation.off_table);
    if is_battalion || formation.recon {
        form.tick("recon", "Reconnaissance", &mut formation.recon);
    }
    if formation.role == Role::Artillery || formation.pre_planned {
        form.tick("pre-planned", "Counter-battery or pre-planned fire", &mut formation.pre_planned);
    }
    Ok(form.finish())
}

fn line(
    binding: Binding<'_>,
    catalogue: &Catalogue,
    role: Role,
    index: usize,
    stand: &mut Stand,
) -> Result<Line> {
    binding.count(index, &mut stand.count)?;
    let mut form = Binder::new(binding.sent, &format!("line-{index}-"));
    let is_unlisted = stand.aircraft.is_none() && catalogue.find(&stand.unit).is_none();
    if let Some(aircraft) = &mut stand.aircraft {
        form.text("unit", "Type of aircraft", &mut stand.unit);
        arm(&mut form, aircraft, is_modern(binding))?;
    } else if is_unlisted {
        form.text("unit", "Unit", &mut stand.unit);
    }
    if is_unlisted || stand.aircraft.is_some() || stand.cost.is_some() || stand.category.is_some() {
        form.figure("cost", "Your price for one", &mut stand.cost)?.hint("If the book has none.");
        form.maybe("category", "Category", "Not stated", &mut stand.category);
    }
    if role == Role::Battalion || stand.support.is_some() {
        let choices = Choice::list(&[
            ("", "As its category"),
            ("false", "A fighting stand"),
            ("true", "A support stand"),
        ]);
        let mut support = stand.support.map(|support| support.to_string());
        form.select("support", "Counts as", choices, &mut support);
        stand.support = support.map(|support| support == "true");
    }
    Ok(Line { count: stand.count, panel: form.finish(), is_open: is_unlisted && stand.cost.is_none() })
}

fn arm(form: &mut Binder<'_>, aircraft: &mut Aircraft, is_modern: bool) -> Result<()> {
    form.whole("defence", "Defence", &mut aircraft.defence)?.next_row();
    form.choice("weapon", "Weapon", &mut aircraft.weapon).whole("attack", "Attack", &mut aircraft.attack)?;
    let offered = is_modern.then_some(None);
    let slots: Vec<Option<Load>> = aircraft.other_weapons.drain(..).map(Some).chain(offered).collect();
    for (slot, load) in slots.into_iter().enumerate() {
        form.next_row();
        let (mut weapon, mut attack) =
            (load.map(|load| load.weapon), load.map_or(aircraft.attack, |load| load.attack));
        form.maybe(&format!("other-{slot}"), "Another weapon", "None", &mut weapon);
        if let Some(weapon) = weapon {
            form.whole(&format!("other-{slot}-attack"), "Attack", &mut attack)?;
            aircraft.other_weapons.push(Load { weapon, attack });
        }
    }
    form.next_row();
    if is_modern || aircraft.ground_attack {
        form.tick("ground-attack", "A specialised ground-attack type", &mut aircraft.ground_attack)
            .next_row();
    }
    Ok(())
}
