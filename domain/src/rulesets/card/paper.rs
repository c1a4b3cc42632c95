//! The score sheet, for a pencil.

use serde::Serialize;

use crate::rulesets::Pack;
use crate::rulesets::scenario::Part;
use crate::rulesets::setup::State;
use crate::rulesets::sheet::{Line, OPTION_LABEL, SheetRules};
use crate::scoring::Seat;
use crate::words::{each_once, series, signed};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PaperSheet {
    /// Labels for spaces to write in above the lines, for what is not settled yet.
    pub blanks: Vec<String>,
    /// Each wants a box for each player, and a total goes under them. A game that is scored directly
    /// has none, and wants only the total.
    pub lines: Vec<PaperLine>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PaperLine {
    pub label: String,
    /// What counts, for small print. May be empty.
    pub help: String,
    /// Such as "+2 each".
    pub points: String,
    /// Such as "At most 2. Not for Defender.". May be empty.
    pub limits: String,
    /// Whether seats A and B can claim it. Strike out the box of one who cannot.
    pub open: [bool; 2],
}

impl Pack {
    pub(super) fn paper_sheet(&self, state: &State) -> PaperSheet {
        let parts: Vec<Part> = state.possible.iter().flat_map(|scenario| scenario.parts()).collect();
        let mut lines: Vec<PaperLine> = Vec::new();
        for line in self.data.sheet.lines.iter().filter(|line| is_claimable(line, &parts)) {
            lines.push(PaperLine {
                label: line.name.clone(),
                help: line.help.clone(),
                points: format!("{}{}", signed(line.points), if line.is_tick() { "" } else { " each" }),
                limits: self.limits(line, &parts),
                open: Seat::BOTH.map(|seat| state.part(seat).is_none_or(|part| line.is_open_to(Some(part)))),
            });
        }
        let has_options = |part: Part| !self.reinforcements(part).is_empty();
        if parts.iter().any(|part| has_options(*part)) {
            lines.push(PaperLine {
                label: OPTION_LABEL.to_owned(),
                help: "Show what you wrote down before the game.".to_owned(),
                points: "See “Forces”".to_owned(),
                limits: String::new(),
                open: Seat::BOTH.map(|seat| state.part(seat).is_none_or(has_options)),
            });
        }
        PaperSheet { blanks: self.blanks(state, &parts), lines, notes: self.data.sheet.notes.clone() }
    }

    /// What restricts a line, in sentences.
    fn limits(&self, line: &Line, parts: &[Part]) -> String {
        let rules: &SheetRules = &self.data.sheet;
        let mut limits: Vec<String> = Vec::from_iter(who_may_claim(line, parts));
        if let Some(max) = line.max.filter(|max| *max > 1) {
            limits.push(format!("At most {max}."));
        }
        if let Some(ceiling) = rules.ceiling_of(line) {
            limits.push(format!("No more than “{}”.", ceiling.name));
        }
        if let Some(rival) = rules.rival_of(line).filter(|rival| is_claimable(rival, parts)) {
            limits.push(format!("Not with “{}”.", rival.name));
        }
        if line.leader_only {
            limits.push("Only for a player who is ahead without it.".to_owned());
        }
        limits.join(" ")
    }

    fn blanks(&self, state: &State, parts: &[Part]) -> Vec<String> {
        let mut blanks = Vec::new();
        if state.possible.len() > 1 {
            blanks.push("Scenario".to_owned());
        }
        if state.part(Seat::A).is_none() && parts.iter().any(|part| part.role.is_some()) {
            let first_roles =
                state.possible.iter().filter_map(|scenario| Some(scenario.roles.first()?.name.clone()));
            blanks.push(series(each_once(first_roles), "or"));
        }
        if state.objectives.is_none() && !self.objective_counts().is_empty() {
            blanks.push("Objectives on the table".to_owned());
        }
        blanks
    }
}

/// `parts` is empty in a pack with no scenarios.
fn is_claimable(line: &Line, parts: &[Part]) -> bool {
    parts.is_empty() || parts.iter().any(|part| line.is_open_to(Some(*part)))
}

/// Names the roles that may claim a line, or those that may not if they are fewer.
fn who_may_claim(line: &Line, parts: &[Part]) -> Option<String> {
    let (open, shut): (Vec<Part>, Vec<Part>) = parts.iter().partition(|part| line.is_open_to(Some(**part)));
    if shut.is_empty() {
        return None;
    }
    let role_decides = open.iter().all(|one| shut.iter().all(|other| one.short_name() != other.short_name()));
    let name = |part: Part| if role_decides { part.short_name().to_owned() } else { part.full_name() };
    let (open, shut) = (each_once(open.into_iter().map(name)), each_once(shut.into_iter().map(name)));
    Some(if shut.len() < open.len() {
        format!("Not for {}.", series(shut, "or"))
    } else {
        format!("{} only.", series(open, "or"))
    })
}
