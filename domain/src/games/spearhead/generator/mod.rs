//! Making a scenario with dice, by §3 to §5.
//!
//! `step` says what is due, `prompt` asks for it, and `effect` applies the answer and puts it into words.
//! `laying` does the last two for players who lay their own terrain.

mod effect;
mod laying;
mod prompt;
pub(super) mod scenarios;
mod step;

use laying::{Laying, Layout};
use scenarios::{DELIBERATE, DESERT_OBJECTIVES, HASTY, OBJECTIVES, POSITIONAL, SCENARIOS, SPOILING};
use step::Step;

use super::Kind;
use super::terrain::Battlefields;
use crate::games::{Generator, TerrainRules};
use crate::rulesets::card::Decision;
use crate::rulesets::setup::{Procedure, State};
use crate::rulesets::{Fact, Pack, Period, Prompt, Scenario, SetUpError, Terrain};
use crate::scoring::Seat;
use crate::terrain::Ground;
use crate::words::series;

pub(crate) struct ScenarioDice;

impl Generator for ScenarioDice {
    fn check_pack(&self, scenarios: &[Scenario], objectives: &[u32]) -> Result<(), String> {
        for (id, roles) in SCENARIOS {
            let found: Option<&Scenario> = scenarios.iter().find(|scenario| scenario.id == id);
            if found.is_some_and(|scenario| scenario.roles.iter().map(|role| &role.id).eq(roles)) {
                continue;
            }
            let wanted: String = if roles.is_empty() {
                "no roles".to_owned()
            } else {
                format!("the roles {}", series(roles, "then"))
            };
            return Err(format!(
                "The generator needs the scenario “{id}”, with {wanted}. Add it, or remove [generator]."
            ));
        }
        if scenarios.len() != SCENARIOS.len() {
            return Err("The generator can give only its own five scenarios. Remove the others, or remove [generator].".into());
        }
        if objectives != DESERT_OBJECTIVES {
            return Err("The generator’s tables have 5, 3 or 1 objectives. Put `objectives = [5, 3, 1]` under [sheet].".into());
        }
        Ok(())
    }

    fn objection_to(&self, Terrain { ground, objectives }: Terrain) -> Option<String> {
        if objectives == OBJECTIVES || (ground == Ground::Desert && DESERT_OBJECTIVES.contains(&objectives)) {
            return None;
        }
        Some(format!(
            "The table cannot have {objectives} objectives. Give it 5 or, in the desert, 1, 3 or 5 (§3.3)."
        ))
    }

    fn modifiers_section(&self) -> &'static str {
        "§4.1"
    }

    fn opening_dice(&self) -> Vec<&'static str> {
        [Step::Situation, Step::Season, Step::EdgeRollOff].map(Step::id).to_vec()
    }

    fn terrain_rules(&self, pack: &Pack, period: Option<&Period>) -> Box<dyn TerrainRules> {
        Box::new(Battlefields::new(pack, period))
    }

    fn procedure<'a>(&self, state: State<'a>) -> Box<dyn Procedure<'a> + 'a> {
        Box::new(Battle {
            state,
            ground: None,
            layout: Layout::Laid,
            laying: Laying::default(),
            ploughed: false,
            edge_picker: None,
            named_top: false,
            top_edge: None,
            bad_weather: false,
            rolled_list: None,
        })
    }
}

/// What is known of one game after some answers.
struct Battle<'a> {
    state: State<'a>,
    ground: Option<Ground>,
    layout: Layout,
    laying: Laying,
    ploughed: bool,
    edge_picker: Option<Seat>,
    /// Whether the defender asked for the edge by zones 1 to 3.
    named_top: bool,
    /// Who has the edge by zones 1 to 3.
    top_edge: Option<Seat>,
    bad_weather: bool,
    /// The lists that a fluid game has rolled for.
    rolled_list: Option<Kind>,
}

impl<'a> Battle<'a> {
    /// Their names.
    fn attacker_and_defender(&self) -> (&'a str, &'a str) {
        let attacker: Seat = self.state.leader();
        (self.state.name(attacker), self.state.name(attacker.other()))
    }
}

impl<'a> Procedure<'a> for Battle<'a> {
    fn state(&self) -> &State<'a> {
        &self.state
    }

    fn state_mut(&mut self) -> &mut State<'a> {
        &mut self.state
    }

    fn prompt(&self) -> Option<Prompt> {
        let step: Step = self.due()?;
        Some(Prompt {
            step: step.id(),
            title: step.title(),
            text: self.instruction(step),
            ask: self.ask(step),
        })
    }

    fn title(&self, step: &str) -> Option<&'static str> {
        Step::with_id(step).map(Step::title)
    }

    fn is_open(&self, decision: Decision) -> bool {
        match decision {
            Decision::Terrain => self.needs(Step::Ground),
            Decision::Scenario => self.needs(Step::Situation),
            Decision::Roles => self.state.is_open(decision),
            Decision::Season => self.needs(Step::Season),
            Decision::Attack => self.needs(Step::Attack),
            Decision::EdgePicker => self.needs(Step::EdgeRollOff),
        }
    }

    fn chose(&mut self, step: &str, id: &str) -> String {
        Step::with_id(step).map(|step| self.apply_choice(step, id)).unwrap_or_default()
    }

    fn rolled(&mut self, step: &str, dice: [i32; 2]) -> String {
        Step::with_id(step).map(|step| self.apply_dice(step, dice)).unwrap_or_default()
    }

    fn rolls_again(&self, step: &str, [first, second]: [i32; 2]) -> Option<SetUpError> {
        match Step::with_id(step)? {
            Step::FirstTerrain | Step::FirstObjective | Step::EdgeRollOff if first == second => {
                Some(SetUpError::Tie)
            }
            Step::Zone(_) if self.laying.filled.contains(&first) => Some(SetUpError::ZoneFilled(first)),
            _ => None,
        }
    }

    fn table_asked_for(&self) -> Option<Terrain> {
        let terrain: Terrain = Terrain { ground: self.ground?, objectives: self.state.objectives? };
        (self.layout == Layout::Generated).then_some(terrain)
    }

    fn implied_by(&self, step: &str) -> Vec<&'static str> {
        let implied: &[Step] = match Step::with_id(step) {
            Some(Step::Reinforcements) => &[Step::LowScorerHq],
            Some(Step::Orders) => &[Step::LowScorerHq, Step::Minefields, Step::Reconnaissance],
            _ => &[],
        };
        let guides =
            Step::with_id(step).into_iter().flat_map(Step::earlier).filter(|earlier| earlier.only_guides());
        guides.chain(implied.iter().copied()).map(Step::id).collect()
    }

    fn set_ground(&mut self, ground: Ground) -> String {
        self.ground = Some(ground);
        let text: &str = match ground {
            Ground::Temperate => "The ground is temperate.",
            Ground::Snow => "There is snow, so there is no season roll and fields count as ploughed.",
            Ground::Desert => "It is desert, so there is no season roll.",
        };
        self.state.facts.push(Fact::new("Ground", text));
        text.to_owned()
    }

    fn list(&self, seat: Seat) -> Option<&'static str> {
        if !POSITIONAL.iter().any(|id| self.state.is(id)) {
            return self.rolled_list.map(Kind::id);
        }
        let attacks: bool =
            self.state.first_role == Some(seat) && (self.state.is(HASTY) || self.state.is(DELIBERATE));
        Some(if attacks { Kind::Attack } else { Kind::Defend }.id())
    }

    /// While the kind of attack is open, the defender may still spoil it.
    fn swaps_roles_for(&self, scenario: &str) -> bool {
        self.state.scenario().is_none() && scenario == SPOILING
    }
}
