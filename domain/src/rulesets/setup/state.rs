//! What is known after some answers, in any game.

use super::SetUpError;
use crate::rulesets::scenario::Part;
use crate::rulesets::{Assignment, Fact, Pack, Reinforcement, Scenario, ScenarioPlan};
use crate::scoring::Seat;
use crate::words::{counted, series};

pub(crate) struct State<'a> {
    pub pack: &'a Pack,
    pub assignment: &'a Assignment,
    pub names: [&'a str; 2],
    /// The ids of the steps that are answered.
    pub(super) done: Vec<&'static str>,
    pub log: Vec<String>,
    pub facts: Vec<Fact>,
    pub possible: Vec<&'a Scenario>,
    /// Who has the first of the scenario's roles.
    pub first_role: Option<Seat>,
    pub objectives: Option<u32>,
    pub modifiers: [Option<i32>; 2],
    pub(super) sealed: Vec<Seat>,
    on_paper: Vec<Seat>,
}

impl<'a> State<'a> {
    pub(super) fn new(pack: &'a Pack, assignment: &'a Assignment, names: [&'a str; 2]) -> Self {
        let possible = pack.scenarios().iter().filter(|scenario| match &assignment.scenario {
            ScenarioPlan::Fixed(id) => scenario.id == *id,
            ScenarioPlan::Own => false,
            ScenarioPlan::AtTable | ScenarioPlan::PreRolled => true,
        });
        Self {
            pack,
            assignment,
            names,
            done: Vec::new(),
            log: Vec::new(),
            facts: Vec::new(),
            possible: possible.collect(),
            first_role: assignment.first_role,
            objectives: if let [only] = pack.objective_counts() { Some(*only) } else { None },
            modifiers: assignment.modifiers,
            sealed: Vec::new(),
            on_paper: Vec::new(),
        }
    }

    /// Whether a step is unanswered, in a game that has any steps.
    pub(crate) fn may_need(&self, step: &str) -> bool {
        !self.possible.is_empty() && !self.done.contains(&step)
    }

    /// Whether the pack has several scenarios, and none is ruled out yet.
    pub(crate) fn is_any_scenario_possible(&self) -> bool {
        self.possible.len() == self.pack.scenarios().len() && self.possible.len() > 1
    }

    pub(crate) fn narrow(&mut self, ids: &[&str]) {
        self.possible.retain(|scenario| ids.contains(&scenario.id.as_str()));
    }

    pub(super) fn note_option(&mut self, seat: Seat, sealed: bool) -> Result<(), SetUpError> {
        if !self.yet_to_choose().contains(&seat) {
            return Err(SetUpError::Stale);
        }
        let (seats, how) =
            if sealed { (&mut self.sealed, "sealed") } else { (&mut self.on_paper, "written down") };
        seats.push(seat);
        self.log.push(format!("{} has {how} a choice of reinforcement.", self.name(seat)));
        Ok(())
    }

    pub(crate) fn name(&self, seat: Seat) -> &'a str {
        seat.pick(self.names[0], self.names[1])
    }

    pub(crate) fn modifier(&self, seat: Seat) -> Option<i32> {
        seat.pick(self.modifiers[0], self.modifiers[1])
    }

    pub(crate) fn scenario(&self) -> Option<&'a Scenario> {
        if let [only] = *self.possible.as_slice() { Some(only) } else { None }
    }

    pub(crate) fn is(&self, id: &str) -> bool {
        self.scenario().is_some_and(|scenario| scenario.id == id)
    }

    /// What a seat plays, once that is known.
    pub(in crate::rulesets) fn part(&self, seat: Seat) -> Option<Part<'a>> {
        let scenario = self.scenario()?;
        let role = match scenario.roles.as_slice() {
            [first, second] => Some(if self.first_role? == seat { first } else { second }),
            _ => None,
        };
        Some(Part { scenario, role })
    }

    /// Who has the first role. Only steps that follow the settling of roles ask.
    pub(crate) fn leader(&self) -> Seat {
        self.first_role.unwrap_or(Seat::A)
    }

    pub(super) fn options(&self, seat: Seat) -> Vec<Reinforcement> {
        self.part(seat).map(|part| self.pack.reinforcements(part)).unwrap_or_default()
    }

    pub(super) fn yet_to_choose(&self) -> Vec<Seat> {
        let waiting = |seat: &Seat| !self.sealed.contains(seat) && !self.on_paper.contains(seat);
        Seat::BOTH.into_iter().filter(|seat| waiting(seat) && !self.options(*seat).is_empty()).collect()
    }

    /// "Ann is the attacker and Bob is the defender.", if there are roles yet.
    pub(super) fn roles_in_words(&self) -> Option<String> {
        let roles = [self.leader(), self.leader().other()].into_iter().filter_map(|seat| {
            Some(format!("{} is the {}", self.name(seat), self.part(seat)?.role?.name.to_lowercase()))
        });
        let roles = series(roles, "and");
        (!roles.is_empty()).then(|| format!("{roles}."))
    }

    /// The `sentence`, and then who has which role.
    pub(crate) fn followed_by_roles(&self, sentence: &str) -> String {
        match self.roles_in_words() {
            Some(roles) => format!("{sentence} {roles}"),
            None => sentence.to_owned(),
        }
    }

    pub(crate) fn objectives_in_words(&self) -> String {
        counted(self.objectives.unwrap_or(0), "objective")
    }
}
