//! Rules about one formation.

use super::corps;
use crate::games::spearhead::code::{Check, Findings};
use crate::games::spearhead::costed::{CostedList, Troops};
use crate::games::spearhead::setting::Setting;
use crate::games::spearhead::{Category, Quality, Role};
use crate::lists::Level;
use crate::words::{counted, series};

pub(super) fn check(setting: &Setting<'_>, costed_lists: &[CostedList<'_>], findings: &mut Findings<'_>) {
    for troops in costed_lists.iter().flat_map(|costed| &costed.troops) {
        strength(troops, findings);
        role(troops, findings);
        hq_vehicles(troops, findings);
        off_table(setting, troops, findings);
        tows(troops, findings);
        corps::formation(setting, troops, findings);
        specialists(setting, troops, findings);
    }
}

fn strength(troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let Some(full) = troops.formation.full_strength.filter(|_| troops.is(Role::Battalion)) else { return };
    let (kept, needed) = (troops.fighting_stands(), full - full / 3);
    if kept < needed {
        let text =
            format!("It has {kept} of its {}, and must keep {needed}.", counted(full, "fighting stand"));
        findings.error(Check::UnderStrength, &troops.place, text);
    }
}

/// Other checks go by the role, so a battalion must not be entered as something else.
fn role(troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let fights = |category: Category| category.is_armour() || category.is_infantry();
    let has_too_many: bool = match troops.formation.role {
        Role::Battalion => false,
        Role::BrigadeHq | Role::Support => troops.count(fights) > 9,
        // One such stand may be its HQ.
        Role::Artillery => troops.count(fights) > 1,
        Role::Air | Role::Works => troops.count(fights) > 0,
    };
    let has_no_stands = troops.count(Category::is_stand) == 0;
    let is_unmanned_battalion = troops.is(Role::Battalion) && !troops.lines.is_empty();
    // Off table, such stands are errors already.
    let text = if has_too_many && !troops.formation.off_table {
        let (held, role) = (troops.names(fights), troops.formation.role.name());
        format!("It has {held}, but its role is “{role}”. Enter them as a battalion.")
    } else if has_no_stands && (is_unmanned_battalion || troops.count_of(Category::Upgrade) > 0) {
        format!("It has {}, but no stand to use them. Add its troops.", troops.names(|_| true))
    } else {
        return;
    };
    findings.warning(Check::WrongRole, &troops.place, text);
}

fn hq_vehicles(troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let lines = troops.lines.iter().filter(|line| line.has(|traits| traits.hq_only));
    let vehicles: u32 = lines.map(|line| line.stand.count).sum();
    let has_nothing_else = troops.is(Role::Battalion) && vehicles == troops.count(Category::is_stand);
    let rule = match vehicles {
        0 => return,
        1 if !has_nothing_else => return,
        1 => "and no troops for it to command",
        _ => "but a formation has one HQ stand",
    };
    // The book does not say how large a brigade's HQ may be.
    let level = if troops.is(Role::BrigadeHq) { Level::Warning } else { Level::Error };
    let text = format!("It has {}, {rule}.", counted(vehicles, "“HQ only” vehicle"));
    findings.add(level, Check::HqOnly, &troops.place, text);
}

fn off_table(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let mut wrong: Vec<String> = Vec::new();
    for line in &troops.lines {
        let count = troops.wrongly_off_table(line);
        if count > 0 {
            wrong.push(format!("{count} × {}", line.name));
        }
    }
    if wrong.is_empty() {
        return;
    }
    let allowed = match setting.is_modern() {
        true => "artillery, heavy mortars and divisional or higher SAMs",
        false => "artillery, heavy mortars and counter-battery observers",
    };
    let text = format!(
        "There is no off-table discount for {}. Only {allowed} are bought off table, with one tow each. \
         Put all others in a formation on the table.",
        series(wrong, "and")
    );
    findings.error(Check::OffTable, &troops.place, text);
}

/// On the table a gun may be left without a tow, and then cannot move.
fn tows(troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let guns = troops.lines.iter().filter(|line| line.has(|traits| traits.towed));
    let towed: u32 = guns.map(|line| line.discounted).sum();
    let tows = troops.count_of(Category::Transport);
    if tows < towed {
        let (towed, tows) = (counted(towed, "towed stand"), counted(tows, "tow"));
        let text = format!("It has {towed} and {tows}. Buy a tow for each, even off table.");
        findings.warning(Check::Tows, &troops.place, text);
    }
}

fn specialists(setting: &Setting<'_>, troops: &Troops<'_>, findings: &mut Findings<'_>) {
    let year = setting.period.year;
    let bar = match setting.army.quality {
        Some(Quality::ThirdWorld) => Some("Third World forces have none"),
        Some(_) => None,
        None if (setting.is_british() || setting.nation == "american") && year >= 1944 => None,
        None => Some("only British and American forces of 1944–45 have them"),
    };
    let controllers = troops.count_of(Category::AirController);
    if let Some(bar) = bar.filter(|_| controllers > 0) {
        let text = format!("It has {}, but {bar}.", counted(controllers, "air controller"));
        findings.error(Check::AirController, &troops.place, text);
    }

    let missions = troops.count_of(Category::ElectronicWarfare);
    if missions > 0 && year < 1960 {
        let text = format!(
            "It has {}, but there are none in {year}.",
            counted(missions, "electronic warfare mission")
        );
        findings.error(Check::ElectronicWarfare, &troops.place, text);
    }
}
