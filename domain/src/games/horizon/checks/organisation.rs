//! How a force and its formations are made up.

use crate::games::horizon::code::{Check, Findings};
use crate::games::horizon::{Base, Caste, Chassis, Force, Formation, Role, allowances};
use crate::lists::Limits;
use crate::lists::finding::Place;
use crate::typed::distinct;
use crate::words::{counted, series};

fn count(formation: &Formation, wanted: impl Fn(&Base) -> bool) -> u32 {
    formation.bases.iter().filter(|base| wanted(base)).map(|base| base.count).sum()
}

pub(super) fn brigade(limits: &Limits, force: &Force, place: &Place, findings: &mut Findings<'_>) {
    let (mut hqs, mut battalions): (u32, u32) = (0, 0);
    for formation in &force.formations {
        if formation.role == Role::BrigadeHq {
            hqs += count(formation, |base| base.hq);
        } else if formation.role.is_battalion() {
            battalions += 1;
        }
    }
    if hqs != 1 {
        let text = format!("The brigade has {}, and needs exactly one.", counted(hqs, "brigade HQ base"));
        findings.error(Check::NoBrigadeHq, place, text);
    }
    let allowed = super::battalions(limits);
    if !allowed.contains(&battalions) {
        let (fewest, most) = allowed.into_inner();
        let text =
            format!("The brigade has {}, and needs {fewest} to {most}.", counted(battalions, "battalion"));
        findings.error(Check::BrigadeSize, place, text);
    }
}

pub(super) fn battalion(limits: &Limits, formation: &Formation, place: &Place, findings: &mut Findings<'_>) {
    let (bases, allowed) = (count(formation, |base| !base.attached), super::bases(limits));
    if !allowed.contains(&bases) {
        let (fewest, most) = allowed.into_inner();
        let text = format!("It has {} of its own, and needs {fewest} to {most}.", counted(bases, "base"));
        findings.error(Check::BattalionSize, place, text);
    }
    let hqs = count(formation, |base| base.hq && !base.attached);
    if hqs != 1 {
        let text = format!("It has {}, and needs exactly one.", counted(hqs, "HQ base"));
        findings.error(Check::BattalionSize, &place.about("HQ"), text);
    }
    let vehicles = formation.bases.iter().filter(|base| !base.attached && !base.chassis.is_on_foot());
    let types = distinct(vehicles.map(|base| base.kind().name()));
    if types.len() > 1 {
        let text = format!(
            "It mixes {}, but a battalion's vehicles are of one type.",
            series(types, "and").to_lowercase()
        );
        findings.error(Check::MixedBattalion, place, text);
    }
}

/// Typically 3 skim fighters and 3 lifters, each carrying a base.
pub(super) fn sky_cavalry(formation: &Formation, place: &Place, findings: &mut Findings<'_>) {
    let craft = count(formation, |base| base.chassis.is_aerospace() && !base.attached);
    let lifters = count(formation, |base| base.chassis == Chassis::Lifter);
    let carried = count(formation, |base| !base.chassis.is_aerospace() && !base.attached);
    if carried > lifters {
        let (carried, lifters) = (counted(carried, "ground base"), counted(lifters, "lifter"));
        let text = format!("It has {carried} and {lifters}, but sky cavalry has a lifter for each base.");
        findings.error(Check::BattalionSize, &place.about("lifters"), text);
    } else if !(3..=6).contains(&craft) {
        let craft = counted(craft, "aerospace model");
        let text = format!("It has {craft}, but sky cavalry typically has 3 skim fighters and 3 lifters.");
        findings.warning(Check::BattalionSize, place, text);
    }
}

/// Attached bases escape the size and type checks, so there must be no more of them than a company.
pub(super) fn attachments(formation: &Formation, place: &Place, findings: &mut Findings<'_>) {
    let (attached, own) = (count(formation, |base| base.attached), count(formation, |base| !base.attached));
    if attached > own {
        let attached = counted(attached, "attached base");
        let text =
            format!("It has {attached} and only {own} of its own. That seems more than a support company.");
        findings.warning(Check::BattalionSize, &place.about("attached"), text);
    }
}

pub(super) fn command(formation: &Formation, centaur: bool, place: &Place, findings: &mut Findings<'_>) {
    let rating = formation.rating();
    let mut fault =
        |topic: &str, text: String| findings.error(Check::CommandRating, &place.about(topic), text);
    if !(1..=5).contains(&rating) {
        fault("range", format!("Its CH is {rating}, and must be 1 to 5."));
    }
    if !centaur {
        if formation.caste.is_some() || formation.role == Role::Group {
            fault("caste", "Only Centaurs have castes and groups. Give it a Human role and no caste.".into());
        }
        return;
    }
    if formation.role.is_battalion() {
        fault("role", "Centaurs have no battalions. Make it a group.".into());
    }
    match formation.caste {
        None => fault("caste", "Its CH comes from its caste. Choose Warriors, Pilots or Harvesters.".into()),
        Some(caste) if caste.command_rating() != rating => {
            fault(
                "caste",
                format!("Its CH is {rating}, but that of {} is {}.", caste.name(), caste.command_rating()),
            );
        }
        Some(caste)
            if caste != Caste::Harvesters && count(formation, |base| base.chassis.is_on_foot()) > 0 =>
        {
            fault("caste", format!("It is of {}, but Centaur infantry are Harvesters.", caste.name()));
        }
        Some(_) => {}
    }
}

pub(super) fn mission(limits: &Limits, formation: &Formation, place: &Place, findings: &mut Findings<'_>) {
    let is_mission = formation.role == Role::Mission;
    // Craft of the Sky Combat Zone fly missions, whichever formation lists them.
    let models = count(formation, |base| is_mission || base.profile().sky_combat);
    let limit = limits.get(allowances::MISSION_MODELS).unwrap_or(3);
    if models > limit {
        let text =
            format!("It has {}, and an aerospace mission has at most {limit}.", counted(models, "model"));
        findings.error(Check::MissionSize, place, text);
    }
    if models > 0 && formation.role.is_battalion() {
        let text = "Fighters and fighter bombers fly missions, and join no battalion. Make them an aerospace mission.";
        findings.error(Check::MissionSize, &place.about("battalion"), text.into());
    }
    let grounded = count(formation, |base| !base.chassis.is_aerospace());
    if is_mission && grounded > 0 {
        let text =
            format!("It has {}, and a mission has only aerospace models.", counted(grounded, "ground base"));
        findings.error(Check::MissionSize, &place.about("ground"), text);
    }
}
