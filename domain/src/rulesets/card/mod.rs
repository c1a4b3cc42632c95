//! What a game's printed card says.

mod paper;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use paper::{PaperLine, PaperSheet};
use serde::{Deserialize, Serialize};

use super::scenario::bears_on;
use super::setup::{Procedure, SEAT_NAMES, State, begin};
use super::{
    Assignment, Diagram, Fact, FixtureArmy, ModifierOverrides, Pack, Period, RoundPlan, Scenario,
    ScenarioPlan, Section, Situation,
};
use crate::scoring::Seat;
use crate::terrain::TableMap;
use crate::typed::paragraphs;
use crate::words::{series, signed};

/// All that the rules put on a card, in the order in which to show it. Any part may be empty. The
/// event, round, table, players, finishing time, signatures and QR code are the caller's to add.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// The scenario, or the organiser's own title. Never empty.
    pub title: String,
    pub period: Option<String>,
    /// The names of the roles of seats A and B, where they are settled.
    pub roles: [Option<String>; 2],
    /// The organiser's own text, in Markdown.
    pub mission: String,
    /// The scenario's own paragraphs.
    pub briefing: Vec<String>,
    /// What is decided already, in sentences, with any dice that decided it.
    pub settled: Vec<String>,
    /// What is left to do, to be numbered.
    pub steps: Vec<Fact>,
    pub diagram: Option<Diagram>,
    pub map: Option<Arc<TableMap>>,
    /// Each role's list, options and restrictions, the environment, and rules to have at hand.
    pub sections: Vec<Section>,
    pub sheet: PaperSheet,
    pub credit: String,
}

/// A set-up step as a pack words it for paper.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PaperStep {
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub scenarios: Vec<String>,
    decides: Option<Decision>,
}

/// What a step decides. The card leaves it out if that is settled.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    Terrain,
    Scenario,
    Roles,
    Season,
    Attack,
    EdgePicker,
}

impl Pack {
    /// How long a game lasts, if the rules say.
    pub fn minutes(&self) -> Option<u32> {
        self.data.minutes
    }

    /// One game's card. `names` are those of seats A and B.
    pub fn card(&self, assignment: &Assignment, names: [&str; 2]) -> Card {
        let procedure = begin(self, assignment, names);
        let state: &State<'_> = procedure.state();
        let mut card =
            self.compose(assignment, &*procedure, &assignment.environment.iter().collect::<Vec<_>>());
        if let Some(generator) = self.generator()
            && procedure.is_open(Decision::Scenario)
        {
            let modifiers = Seat::BOTH.map(|seat| match state.modifier(seat) {
                Some(modifier) => format!("{} {}", state.name(seat), signed(modifier)),
                None => format!("{} as in {}", state.name(seat), generator.modifiers_section()),
            });
            card.settled.push(format!("Situation modifiers: {}.", modifiers.join("; ")));
        }
        card
    }

    /// The briefing on that card, without the scenarios that the game's set-up has since ruled out.
    pub fn briefing(&self, assignment: &Assignment, situation: &Situation) -> Vec<String> {
        let procedure = begin(self, assignment, SEAT_NAMES);
        let mut possible: Vec<&Scenario> = procedure.state().possible.clone();
        let is_named: bool = are_named(assignment, &possible);
        possible.retain(|scenario| situation.possible.contains(&scenario.id));
        briefing(&possible, is_named)
    }

    /// A card for any game of a round that is not drawn yet. A pre-rolled round's has the dice still to roll.
    pub fn blank_card(
        &self,
        plan: &RoundPlan,
        period: Option<&Period>,
        overrides: &ModifierOverrides,
        map: Option<&Arc<TableMap>>,
    ) -> Card {
        let mut assignment: Assignment = Assignment::blank(plan, period);
        assignment.lay(self, map);
        let procedure = begin(self, &assignment, SEAT_NAMES);
        let mut environments: Vec<_> = plan.environment.iter().collect();
        // With no environment for the round, the tables that are not listed might have any.
        if !environments.is_empty() {
            environments.extend(plan.table_environments.values());
        }
        let mut card = self.compose(&assignment, &*procedure, &environments);
        if let Some(generator) = self.generator()
            && procedure.is_open(Decision::Scenario)
        {
            card.settled.extend(self.modifiers_by_nation(period, overrides, generator.modifiers_section()));
        }
        card
    }

    fn compose(
        &self,
        assignment: &Assignment,
        procedure: &dyn Procedure<'_>,
        environments: &[&String],
    ) -> Card {
        let state: &State<'_> = procedure.state();
        let possible = state.possible.as_slice();
        // A scenario of the organiser's own has its own table, set-up and scoring.
        let own = assignment.scenario == ScenarioPlan::Own;
        let steps = self.data.steps.iter().filter(|step| {
            !own && bears_on(&step.scenarios, possible)
                && step.decides.is_none_or(|decision| procedure.is_open(decision))
        });
        let environment = if let [only] = environments { self.environment(only) } else { None };
        let environment = environment.map(|environment| format!("Environment: {}.", environment.name));
        let tables = [self.roles_table(possible), self.environments_table(environments)];
        // The rules that a generator puts on a card are those of its own scenarios.
        let rules = self.card_sections(possible).filter(|_| !(own && self.has_generator()));
        Card {
            title: title(assignment, state),
            period: assignment.period.as_ref().map(|period| self.period_name(period)),
            roles: Seat::BOTH.map(|seat| role(state, seat)),
            mission: assignment.text.clone(),
            briefing: briefing(possible, are_named(assignment, possible)),
            settled: environment.into_iter().chain(state.log.iter().cloned()).collect(),
            steps: steps.map(|step| Fact::new(&step.name, &step.text)).collect(),
            diagram: self.diagram(possible).filter(|_| !own),
            map: assignment.map.clone(),
            sections: tables.into_iter().flatten().chain(rules).collect(),
            sheet: if own { PaperSheet::default() } else { self.paper_sheet(state) },
            credit: self.credit().to_owned(),
        }
    }

    /// Such as "Situation modifiers: +1 for American and British; …".
    fn modifiers_by_nation(
        &self,
        period: Option<&Period>,
        overrides: &ModifierOverrides,
        section: &str,
    ) -> Option<String> {
        let mut groups = BTreeMap::<i32, Vec<&str>>::new();
        for nation in self.nations() {
            let force = FixtureArmy { nation: Some(&nation.id), ..FixtureArmy::default() };
            let modifier = self.situation_modifier(period, overrides, force, FixtureArmy::default());
            if let Some(modifier) =
                modifier.filter(|value| *value != 0 || overrides.0.contains_key(&nation.id))
            {
                groups.entry(modifier).or_default().push(&nation.name);
            }
        }
        if groups.is_empty() {
            return None;
        }
        let mut listed: Vec<String> = Vec::new();
        for (value, names) in groups.iter().rev() {
            listed.push(format!("{} for {}", signed(*value), series(names, "and")));
        }
        let mut rules = self.data.generator.iter().flat_map(|generator| &generator.modifiers);
        let conditional = rules.any(|rule| !rule.opponents.is_empty() || !rule.classes.is_empty());
        let rest = match (period, conditional) {
            (Some(_), false) => "0 for all others".to_owned(),
            (Some(_), true) => format!("see {section} for others, and for those that depend on the opponent"),
            (None, _) => format!("others as in {section}"),
        };
        Some(format!("Situation modifiers: {}; {rest}.", listed.join("; ")))
    }
}

fn title(assignment: &Assignment, state: &State) -> String {
    match state.possible.as_slice() {
        _ if !assignment.title.is_empty() => assignment.title.clone(),
        [] => "Game card".to_owned(),
        [only] => only.name.clone(),
        _ if state.first_role.is_some() => "Attack and defence".to_owned(),
        _ => "Scenario decided at the table".to_owned(),
    }
}

/// A briefing names its scenario, unless that gives the card its title.
fn are_named(assignment: &Assignment, possible: &[&Scenario]) -> bool {
    possible.len() > 1 || !assignment.title.is_empty()
}

/// The paragraphs of every scenario that is still possible.
fn briefing(possible: &[&Scenario], is_named: bool) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for scenario in possible.iter().filter(|scenario| !scenario.briefing.is_empty()) {
        let text: String = if is_named { scenario.named_briefing() } else { scenario.briefing.clone() };
        all.extend(paragraphs(&text));
    }
    all
}

/// The name of a seat's role, if it is the same in every scenario that is still possible.
fn role(state: &State, seat: Seat) -> Option<String> {
    let place = usize::from(state.first_role? != seat);
    let mut names = state.possible.iter().map(|scenario| Some(&scenario.roles.get(place)?.name));
    let name = names.next()??;
    names.all(|other| other == Some(name)).then(|| name.clone())
}
