//! A round's mission: the title, Markdown text and pictures of its plan, and who may see them.

mod picture;
mod table_set;

use std::collections::BTreeSet;

pub use picture::{LARGEST_SIDE, Label, MOST_PICTURES_EACH, MOST_PICTURES_IN_ALL, Picture, no_such_picture};
pub use table_set::TableSet;

use super::event::Settings;
use super::scenario::Plan;
use super::{Tournament, no_such_round};
use crate::refusal::Result;
use crate::rulesets::{Card, RoundPlan, ScenarioPlan};

impl Plan {
    /// Whether the organiser has written or uploaded anything for it.
    fn has_mission(&self) -> bool {
        !(self.scenario.title.is_empty() && self.scenario.text.is_empty() && self.pictures.is_empty())
    }

    /// Whether it says nothing about what the round's games are about.
    pub fn is_blank(&self) -> bool {
        self.scenario == RoundPlan::default() && self.pictures.is_empty()
    }

    pub fn picture(&self, sha256: &str) -> Result<&Picture> {
        self.pictures.iter().find(|picture| picture.sha256 == sha256).ok_or_else(no_such_picture)
    }

    /// The pictures for everyone, and the layouts of this table. A league's game has no table.
    pub fn pictures_at(&self, table: Option<u32>) -> Vec<&Picture> {
        self.pictures.iter().filter(|picture| picture.label.is_for(table)).collect()
    }
}

impl Tournament {
    /// What pages call a round's plan.
    pub fn mission_word(&self) -> &'static str {
        if self.pack.scenarios().is_empty() { "Mission" } else { "Scenario" }
    }

    /// A plan outlasts its round, so one for a round that the event no longer has is not public.
    pub fn is_mission_public(&self, round: u32) -> bool {
        let is_ahead: bool = self.plans.get(&round).is_some_and(|plan| plan.published_ahead);
        self.visible_round(round, false).is_ok() || (is_ahead && round <= self.planned_rounds())
    }

    /// The refusal is the same whether or not there is a secret to keep.
    pub fn visible_plan(&self, round: u32, is_staff: bool) -> Result<Plan> {
        if self.is_mission_public(round) || (is_staff && (1..=self.planned_rounds()).contains(&round)) {
            return Ok(self.plan(round));
        }
        Err(no_such_round(round))
    }

    /// The rounds whose missions anyone may read, in order.
    pub fn public_missions(&self) -> Vec<u32> {
        let mut rounds: Vec<u32> = Vec::new();
        for (&round, plan) in &self.plans {
            let has_news: bool = plan.has_mission() || (plan.published_ahead && !plan.is_blank());
            if has_news && self.is_mission_public(round) {
                rounds.push(round);
            }
        }
        rounds
    }

    /// The round whose mission the hall wants: the one being played, or between rounds the next.
    pub fn mission_for_the_hall(&self) -> Option<u32> {
        let round: u32 = self.in_play().map_or(self.coming_round(), |round| round.number);
        (!self.event.closed && self.public_missions().contains(&round)).then_some(round)
    }

    /// The card for any game of a round at `table`, or else anywhere in the hall.
    pub fn blank_card(&self, round: u32, table: Option<u32>) -> Card {
        let (settings, plan): (&Settings, RoundPlan) = (&self.event.settings, self.plan(round).scenario);
        let card_on = |map| self.pack.blank_card(&plan, settings.period.as_ref(), &settings.modifiers, map);
        if table.is_some() || self.maps.is_empty() || plan.scenario == ScenarioPlan::Own {
            return card_on(self.map_at(table));
        }
        let has_bare_table: bool = self.tables_in_use().iter().any(|number| !self.maps.contains_key(number));
        let mut card: Card = card_on(self.usual_map().filter(|_| !has_bare_table));
        // The first sentence is about that one map, and the others may differ.
        let about_one_map: usize = usize::from(card.map.is_some());
        let all: &str = "A table that has a map takes its ground and its objectives from it.";
        card.settled.splice(..about_one_map, [all.to_owned()]);
        card.map = None;
        card
    }

    /// The organiser's title, or else the scenario that everyone plays. It may be empty.
    pub fn mission_title(&self, round: u32) -> String {
        let plan: RoundPlan = self.plan(round).scenario;
        match &plan.scenario {
            ScenarioPlan::Fixed(id) if plan.title.is_empty() => {
                self.pack.scenario(id).map(|scenario| scenario.name.clone()).unwrap_or_default()
            }
            _ => plan.title,
        }
    }

    /// "Round 2: Take and Hold", or with no title "Round 2: Mission".
    pub fn mission_heading(&self, round: u32) -> String {
        let title: String = self.mission_title(round);
        format!(
            "{}: {}",
            self.round_title(round),
            if title.is_empty() { self.mission_word() } else { &title }
        )
    }

    /// Whether a round has a mission, and its cards would differ only in their names.
    pub fn has_one_mission_sheet(&self, round: u32) -> bool {
        let plan: Plan = self.plan(round);
        let is_settled_without_roles: bool = match &plan.scenario.scenario {
            ScenarioPlan::Own => true,
            ScenarioPlan::Fixed(id) => self.pack.scenario(id).is_some_and(|own| own.roles.is_empty()),
            ScenarioPlan::AtTable | ScenarioPlan::PreRolled => self.pack.scenarios().is_empty(),
        };
        if !plan.has_mission() || !is_settled_without_roles || !plan.scenario.table_environments.is_empty() {
            return false;
        }
        let card: Card = self.blank_card(round, None);
        card.steps.is_empty() && card.sheet.lines.is_empty() && card.sheet.blanks.is_empty()
    }

    /// The SHA-256 of every picture. Several rounds can share one.
    pub fn picture_files(&self) -> BTreeSet<&str> {
        self.plans.values().flat_map(|plan| &plan.pictures).map(|picture| picture.sha256.as_str()).collect()
    }
}
