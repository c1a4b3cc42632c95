//! What is known after some answers.

use super::{Ask, Reply, SetUpError, Step, Turn};
use crate::lists::spearhead::Kind;
use crate::rulesets::dice::Dice;
use crate::rulesets::scenario::Part;
use crate::rulesets::spearhead::{DELIBERATE, HASTY, POSITIONAL};
use crate::rulesets::{Assignment, Fact, Ground, Pack, Reinforcement, Scenario, ScenarioPlan};
use crate::scoring::Seat;
use crate::words::{counted, series};

pub(in crate::rulesets) struct State<'a> {
    pub(super) pack: &'a Pack,
    pub(super) assignment: &'a Assignment,
    pub(super) names: [&'a str; 2],
    pub(super) done: Vec<Step>,
    pub log: Vec<String>,
    pub(super) facts: Vec<Fact>,
    pub possible: Vec<&'a Scenario>,
    /// The attacker, or the high scorer.
    pub first_role: Option<Seat>,
    pub objectives: Option<u32>,
    pub(super) ground: Option<Ground>,
    /// Whether the players are laying the terrain themselves.
    pub(super) laying: bool,
    pub(super) modifiers: [Option<i32>; 2],
    pub(super) ploughed: bool,
    pub(super) edge_picker: Option<Seat>,
    /// Whether the defender asked for the edge by zones 1 to 3.
    pub(super) named_top: bool,
    /// Who has the edge by zones 1 to 3.
    pub(super) top_edge: Option<Seat>,
    pub(super) sealed: Vec<Seat>,
    pub(super) on_paper: Vec<Seat>,
    pub(super) bad_weather: bool,
    /// The lists that a fluid game has rolled for.
    pub(super) rolled_list: Option<Kind>,
}

impl<'a> State<'a> {
    /// The state in which the organiser hands the game over.
    pub(in crate::rulesets) fn new(pack: &'a Pack, assignment: &'a Assignment, names: [&'a str; 2]) -> Self {
        let possible = pack.scenarios().iter().filter(|scenario| match &assignment.scenario {
            ScenarioPlan::Fixed(id) => scenario.id == *id,
            ScenarioPlan::Own => false,
            ScenarioPlan::AtTable | ScenarioPlan::PreRolled => true,
        });
        let mut state = Self {
            pack,
            assignment,
            names,
            done: Vec::new(),
            rolled_list: None,
            log: Vec::new(),
            facts: Vec::new(),
            possible: possible.collect(),
            first_role: assignment.first_role,
            objectives: if let [only] = pack.objective_counts() { Some(*only) } else { None },
            ground: None,
            laying: false,
            modifiers: assignment.modifiers,
            ploughed: false,
            edge_picker: None,
            named_top: false,
            top_edge: None,
            sealed: Vec::new(),
            on_paper: Vec::new(),
            bad_weather: false,
        };
        state.hand_over();
        state
    }

    fn hand_over(&mut self) {
        let assignment = self.assignment;
        let planned = assignment.objectives.filter(|count| self.pack.objective_counts().contains(count));
        if let Some(terrain) = assignment.terrain {
            self.objectives = Some(planned.unwrap_or(terrain.objectives));
            let ground = self.set_ground(terrain.ground);
            self.log
                .push(format!("The terrain is laid already, with {}. {ground}", self.objectives_in_words()));
        } else if planned.is_some() {
            self.objectives = planned;
            self.log.push(format!("The organiser has set {} for this table.", self.objectives_in_words()));
        }
        if let (ScenarioPlan::Fixed(_), Some(scenario)) = (&assignment.scenario, self.scenario()) {
            self.log.push(format!(
                "The organiser has set the scenario: {}.{}",
                scenario.name,
                self.roles_in_words()
            ));
        }
        for turn in &assignment.rolled {
            if self.play(turn).is_err() {
                break;
            }
        }
    }

    /// As [`State::play`], but takes as done any step that the turn [implies](Step::implies).
    pub(super) fn play_stored(&mut self, turn: &Turn) -> Result<(), SetUpError> {
        for implied in Step::with_id(&turn.step).map(Step::implies).unwrap_or_default() {
            if self.due() == Some(*implied) {
                self.done.push(*implied);
            }
        }
        self.play(turn)
    }

    /// Applies a turn, if it answers the step that is due.
    pub(super) fn play(&mut self, turn: &Turn) -> Result<(), SetUpError> {
        let step = self.due().filter(|step| step.id() == turn.step).ok_or(SetUpError::Stale)?;
        let sentence = match (self.ask(step), &turn.reply) {
            (Ask::Dice { labels }, Reply::OwnDice(faces) | Reply::Rolled(faces)) => {
                let dice = match *faces.as_slice() {
                    [only @ 1..=6] if labels.len() == 1 => [only, 0],
                    [a @ 1..=6, b @ 1..=6] if labels.len() == 2 => [a, b],
                    _ => return Err(SetUpError::Dice(labels.len())),
                };
                if step.is_roll_off() && dice[0] == dice[1] {
                    return Err(SetUpError::Tie);
                }
                self.rolled(step, dice.map(i32::from))
            }
            (Ask::Dice { labels }, _) => return Err(SetUpError::Dice(labels.len())),
            (Ask::Choice { choices, .. }, Reply::Choice(id)) if choices.iter().any(|each| each.id == *id) => {
                self.chose(step, id)
            }
            (Ask::Choice { choices, .. }, _) => {
                return Err(SetUpError::Choice(choices.into_iter().map(|choice| choice.label).collect()));
            }
            (Ask::Seal { .. }, Reply::Sealed(seat)) => return self.note_option(*seat, true),
            (Ask::Seal { .. }, Reply::OnPaper(seat)) => return self.note_option(*seat, false),
            (Ask::Seal { .. }, _) => return Err(SetUpError::MustSeal),
        };
        self.done.push(step);
        self.log.push(sentence);
        Ok(())
    }

    fn note_option(&mut self, seat: Seat, sealed: bool) -> Result<(), SetUpError> {
        if !self.yet_to_choose().contains(&seat) {
            return Err(SetUpError::Stale);
        }
        let (seats, how) =
            if sealed { (&mut self.sealed, "sealed") } else { (&mut self.on_paper, "written down") };
        seats.push(seat);
        self.log.push(format!("{} has {how} a choice of reinforcement.", self.name(seat)));
        Ok(())
    }

    /// Dice for a step. Each player gets the same die whichever seat they have.
    pub(super) fn roll(&self, step: Step, seed: u64) -> Vec<u8> {
        let Ask::Dice { labels } = self.ask(step) else { return Vec::new() };
        let [a, b] = self.assignment.entries;
        let mut dice = Dice::new(seed, self.assignment.round, [a, b], step.id());
        loop {
            let mut faces: Vec<u8> = labels.iter().map(|_| dice.d6()).collect();
            if a > b {
                faces.reverse();
            }
            if !(step.is_roll_off() && faces.first() == faces.last()) {
                return faces;
            }
        }
    }

    /// Which of their lists a seat fields.
    pub(super) fn list(&self, seat: Seat) -> Option<Kind> {
        let attacks = self.first_role == Some(seat) && (self.is(HASTY) || self.is(DELIBERATE));
        let is_positional = POSITIONAL.iter().any(|id| self.is(id));
        if is_positional { Some(if attacks { Kind::Attack } else { Kind::Defend }) } else { self.rolled_list }
    }

    pub(in crate::rulesets) fn name(&self, seat: Seat) -> &'a str {
        seat.pick(self.names[0], self.names[1])
    }

    pub(in crate::rulesets) fn modifier(&self, seat: Seat) -> Option<i32> {
        seat.pick(self.modifiers[0], self.modifiers[1])
    }

    pub(in crate::rulesets) fn scenario(&self) -> Option<&'a Scenario> {
        if let [only] = *self.possible.as_slice() { Some(only) } else { None }
    }

    pub(super) fn is(&self, id: &str) -> bool {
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

    /// The attacker or high scorer. Only steps that follow the settling of roles ask.
    pub(super) fn leader(&self) -> Seat {
        self.first_role.unwrap_or(Seat::A)
    }

    pub(super) fn options(&self, seat: Seat) -> Vec<Reinforcement> {
        self.part(seat).map(|part| self.pack.reinforcements(part)).unwrap_or_default()
    }

    pub(super) fn yet_to_choose(&self) -> Vec<Seat> {
        let waiting = |seat: &Seat| !self.sealed.contains(seat) && !self.on_paper.contains(seat);
        Seat::BOTH.into_iter().filter(|seat| waiting(seat) && !self.options(*seat).is_empty()).collect()
    }

    /// " Ann is the attacker and Bob is the defender.", or nothing if there are no roles yet.
    pub(super) fn roles_in_words(&self) -> String {
        let roles = [self.leader(), self.leader().other()].into_iter().filter_map(|seat| {
            Some(format!("{} is the {}", self.name(seat), self.part(seat)?.role?.name.to_lowercase()))
        });
        let roles = series(roles, "and");
        if roles.is_empty() { roles } else { format!(" {roles}.") }
    }

    pub(super) fn objectives_in_words(&self) -> String {
        counted(self.objectives.unwrap_or(0), "objective")
    }
}
