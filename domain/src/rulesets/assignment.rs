//! A round's plan, applied to one game.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::setup::{self, Turn};
use super::{
    FixtureArmy, ModifierOverrides, Pack, Period, PlanError, Role, RoundPlan, ScenarioPlan, Terrain,
};
use crate::refusal::{self, Refusal, Within};
use crate::scoring::Seat;
use crate::terrain::TableMap;
use crate::{EntryNumber, text};

/// Far beyond any book's, and far from overflowing.
const LARGEST_MODIFIER: i32 = 1000;

/// A game of a drawn round.
#[derive(Clone, Copy, Debug)]
pub struct Fixture<'a> {
    /// The event's.
    pub seed: u64,
    pub period: Option<&'a Period>,
    pub overrides: &'a ModifierOverrides,
    pub round: u32,
    pub table: u32,
    pub map: Option<&'a Arc<TableMap>>,
    pub a: FixturePlayer<'a>,
    pub b: FixturePlayer<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct FixturePlayer<'a> {
    pub entry: EntryNumber,
    pub force: FixtureArmy<'a>,
    /// The ids of the roles that they had in earlier rounds, oldest first.
    pub earlier_roles: &'a [String],
}

/// All that is settled about a game before its players reach the table.
///
/// It holds no seed and no weather, so it may be shown once its round is published. Store it: made
/// again after a result is corrected, it might share the roles out differently from the printed card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub(super) round: u32,
    /// `None` for a blank card.
    pub(super) entries: Option<[EntryNumber; 2]>,
    pub(crate) period: Option<Period>,
    pub(super) scenario: ScenarioPlan,
    pub(super) title: String,
    pub(super) text: String,
    pub(crate) terrain: Option<Terrain>,
    /// The table as the organiser laid it or, if there is no `terrain`, as the players asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) map: Option<Arc<TableMap>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) objectives: Option<u32>,
    pub(super) environment: Option<String>,
    pub(super) modifiers: [Option<i32>; 2],
    /// Who has the first of a fixed scenario's roles.
    pub(super) first_role: Option<Seat>,
    pub(super) rolled: Vec<Turn>,
}

impl Assignment {
    /// For one that comes from outside: whether a plan and an event could have handed it out.
    pub(crate) fn check(&self, pack: &Pack) -> refusal::Result<()> {
        refusal::require(self.entries.is_some(), "entries", "A game has two players.")?;
        for modifier in self.modifiers.into_iter().flatten() {
            text::check_range("modifiers", modifier, -LARGEST_MODIFIER..=LARGEST_MODIFIER)?;
        }
        if let Some(period) = &self.period {
            pack.check_period(period).map_err(|fault| Refusal::invalid(fault).at("period"))?;
        }
        if let Some(map) = &self.map {
            pack.mapped_terrain(self.period.as_ref())?.admit(map).within("map")?;
        }
        let Self { scenario, title, text, terrain, environment, .. } = self.clone();
        RoundPlan { scenario, title, text, terrain, environment, ..RoundPlan::default() }
            .checked(pack)
            .map(drop)
    }

    pub fn map(&self) -> Option<&Arc<TableMap>> {
        self.map.as_ref()
    }

    /// Whether both give the same two players the same thing to play.
    pub fn is_same_game(&self, other: &Self) -> bool {
        (self.entries, &self.scenario, self.terrain, self.objectives)
            == (other.entries, &other.scenario, other.terrain, other.objectives)
    }

    /// A map decides the ground and the objectives, whatever the plan says. A scenario of the organiser's own has its own table.
    pub(super) fn lay(&mut self, pack: &Pack, map: Option<&Arc<TableMap>>) {
        if let Some((map, rules)) = map.zip(pack.terrain_rules(self.period.as_ref()))
            && self.scenario != ScenarioPlan::Own
        {
            (self.terrain, self.objectives, self.map) = (Some(rules.terrain(map)), None, Some(map.clone()));
        }
    }

    /// A game whose players are not known yet.
    pub(super) fn blank(plan: &RoundPlan, period: Option<&Period>) -> Self {
        Self {
            round: 0,
            entries: None,
            period: period.cloned(),
            scenario: plan.scenario.clone(),
            title: plan.title.trim().to_owned(),
            text: plan.text.trim().to_owned(),
            terrain: plan.terrain.or((plan.scenario == ScenarioPlan::PreRolled).then(Terrain::default)),
            map: None,
            objectives: plan.objectives,
            environment: plan.environment.clone(),
            modifiers: [None; 2],
            first_role: None,
            rolled: Vec::new(),
        }
    }
}

impl Pack {
    /// The same plan and fixture always give the same assignment.
    pub fn assign(&self, plan: &RoundPlan, fixture: &Fixture) -> Result<Assignment, PlanError> {
        self.check_plan(plan)?;
        let Fixture { period, overrides, a, b, .. } = *fixture;
        let mut assignment = Assignment {
            round: fixture.round,
            entries: Some([a.entry, b.entry]),
            environment: plan.environment_at(fixture.table).cloned(),
            modifiers: [(a, b), (b, a)]
                .map(|(own, other)| self.situation_modifier(period, overrides, own.force, other.force)),
            ..Assignment::blank(plan, period)
        };
        assignment.lay(self, fixture.map);
        match &plan.scenario {
            ScenarioPlan::Fixed(id) => {
                if let Some([first, second]) = self.scenario(id).map(|scenario| scenario.roles.as_slice()) {
                    assignment.first_role = Some(due_first_role(first, second, fixture));
                }
            }
            ScenarioPlan::PreRolled => {
                // Nobody is there to ask for a modifier that cannot be told.
                assignment.modifiers = assignment.modifiers.map(|modifier| modifier.or(Some(0)));
                assignment.rolled = setup::pre_roll(self, &assignment, fixture.seed);
            }
            ScenarioPlan::AtTable | ScenarioPlan::Own => {}
        }
        Ok(assignment)
    }
}

/// The first role goes to whoever has had it less, set against the second; then to whoever had the
/// second at the latest point where they differed; and then by the seed.
fn due_first_role(first: &Role, second: &Role, fixture: &Fixture) -> Seat {
    let a: Vec<i32> = roles_had(first, second, fixture.a);
    let b: Vec<i32> = roles_had(first, second, fixture.b);
    let mut order: Ordering = a.iter().sum::<i32>().cmp(&b.iter().sum::<i32>());
    for index in 0..a.len().max(b.len()) {
        let of_a: i32 = a.get(index).copied().unwrap_or(0);
        let of_b: i32 = b.get(index).copied().unwrap_or(0);
        order = order.then(of_a.cmp(&of_b));
    }
    match order {
        Ordering::Less => Seat::A,
        Ordering::Greater => Seat::B,
        Ordering::Equal => {
            let entries: [EntryNumber; 2] = [fixture.a.entry, fixture.b.entry];
            let earlier_entry: bool = Dice::new(fixture.seed, fixture.round, entries, "roles").d6() > 3;
            if earlier_entry == (fixture.a.entry < fixture.b.entry) { Seat::A } else { Seat::B }
        }
    }
}

/// 1 for each time that the player had the first role and -1 for the second, with the latest first.
fn roles_had(first: &Role, second: &Role, player: FixturePlayer) -> Vec<i32> {
    let mut had: Vec<i32> = Vec::new();
    for id in player.earlier_roles.iter().rev() {
        if *id == first.id {
            had.push(1);
        } else if *id == second.id {
            had.push(-1);
        }
    }
    had
}
