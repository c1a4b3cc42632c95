//! The steps of one game's set-up, and how answers are played into them.

use super::{Ask, Prompt, Reply, SetUpError, State, Turn};
use crate::rulesets::card::Decision;
use crate::rulesets::dice::Dice;
use crate::rulesets::{Assignment, Pack, ScenarioPlan, Terrain};
use crate::scoring::Seat;
use crate::terrain::Ground;

/// A set-up under way. A pack's [`Generator`](crate::games::Generator) has its own steps, and any other
/// pack has only the [shared ones](super::SharedStep). Steps are named by their ids.
pub(crate) trait Procedure<'a> {
    fn state(&self) -> &State<'a>;

    fn state_mut(&mut self) -> &mut State<'a>;

    /// `None` once the game can start.
    fn prompt(&self) -> Option<Prompt>;

    fn title(&self, step: &str) -> Option<&'static str>;

    /// Whether a card must still explain how to decide this.
    fn is_open(&self, decision: Decision) -> bool;

    /// Applies a choice that was on offer, and returns the sentence that records it.
    fn chose(&mut self, step: &str, id: &str) -> String;

    /// As [`Self::chose`]. The second die is 0 in a step that has only one.
    fn rolled(&mut self, _step: &str, _dice: [i32; 2]) -> String {
        String::new()
    }

    /// Why these dice must be rolled again, such as for a tie. Some dice must be good enough.
    fn rolls_again(&self, _step: &str, _dice: [i32; 2]) -> Option<SetUpError> {
        None
    }

    /// The table that the players have asked to be given, if they have.
    fn table_asked_for(&self) -> Option<Terrain> {
        None
    }

    /// The steps just before it that a stored set-up may have no answer for. Nothing depends on theirs.
    fn implied_by(&self, _step: &str) -> Vec<&'static str> {
        Vec::new()
    }

    /// Returns the sentence that records it.
    fn set_ground(&mut self, _ground: Ground) -> String {
        String::new()
    }

    /// The kind of list that a seat fields, once that is known.
    fn list(&self, _seat: Seat) -> Option<&'static str> {
        None
    }

    /// Whether the players would swap roles on the way to this scenario.
    fn swaps_roles_for(&self, _scenario: &str) -> bool {
        false
    }
}

/// The set-up as the organiser hands it over.
pub(in crate::rulesets) fn begin<'a>(
    pack: &'a Pack,
    assignment: &'a Assignment,
    names: [&'a str; 2],
) -> Box<dyn Procedure<'a> + 'a> {
    let state: State<'a> = State::new(pack, assignment, names);
    let mut procedure: Box<dyn Procedure<'a> + 'a> = match pack.generator() {
        Some(generator) => generator.procedure(state),
        None => Box::new(state),
    };
    procedure.hand_over();
    procedure
}

impl<'a> dyn Procedure<'a> + 'a {
    fn hand_over(&mut self) {
        let State { pack, assignment, .. } = *self.state();
        let planned: Option<u32> =
            assignment.objectives.filter(|count| pack.objective_counts().contains(count));
        let ground: Option<String> = assignment.terrain.map(|terrain| self.set_ground(terrain.ground));
        let state: &mut State<'a> = self.state_mut();
        if let Some((terrain, ground)) = assignment.terrain.zip(ground) {
            state.objectives = Some(planned.unwrap_or(terrain.objectives));
            let laid: String = format!(
                "The terrain is {}, with {}. {ground}",
                if assignment.map.is_some() { "as on the map" } else { "laid already" },
                state.objectives_in_words()
            );
            state.log.push(laid.trim_end().to_owned());
            let marked: Option<usize> = assignment.map.as_ref().map(|map| map.objectives().count());
            if let Some(marked) = marked.filter(|marked| *marked != terrain.objectives as usize) {
                state
                    .log
                    .push(format!("The map marks {marked}, so agree on the objectives before you go on."));
            }
        } else if planned.is_some() {
            state.objectives = planned;
            state.log.push(format!("The organiser has set {} for this table.", state.objectives_in_words()));
        }
        if let (ScenarioPlan::Fixed(_), Some(scenario)) = (&assignment.scenario, state.scenario()) {
            state.log.push(
                state.followed_by_roles(&format!("The organiser has set the scenario: {}.", scenario.name)),
            );
        }
        for turn in &assignment.rolled {
            if self.play(turn).is_err() {
                break;
            }
        }
    }

    /// `None` unless this is the step that is due.
    pub(super) fn prompt_for(&self, step: &str) -> Option<Prompt> {
        self.prompt().filter(|prompt| prompt.step == step)
    }

    /// As [`Self::play`], but takes as done any step that the turn [implies](Procedure::implied_by).
    pub(super) fn play_stored(&mut self, turn: &Turn) -> Result<(), SetUpError> {
        for implied in self.implied_by(&turn.step) {
            if self.prompt_for(implied).is_some() {
                self.state_mut().done.push(implied);
            }
        }
        self.play(turn)
    }

    /// Applies a turn, if it answers the step that is due.
    pub(super) fn play(&mut self, turn: &Turn) -> Result<(), SetUpError> {
        let Prompt { step, ask, .. } = self.prompt_for(&turn.step).ok_or(SetUpError::Stale)?;
        let sentence: String = match (ask, &turn.reply) {
            (Ask::Dice { labels }, Reply::OwnDice(faces) | Reply::Rolled(faces)) => {
                let dice: [u8; 2] = match *faces.as_slice() {
                    [only @ 1..=6] if labels.len() == 1 => [only, 0],
                    [a @ 1..=6, b @ 1..=6] if labels.len() == 2 => [a, b],
                    _ => return Err(SetUpError::Dice(labels.len())),
                };
                if let Some(reason) = self.rolls_again(step, dice.map(i32::from)) {
                    return Err(reason);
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
            (Ask::Seal { .. }, Reply::Sealed(seat)) => return self.state_mut().note_option(*seat, true),
            (Ask::Seal { .. }, Reply::OnPaper(seat)) => return self.state_mut().note_option(*seat, false),
            (Ask::Seal { .. }, _) => return Err(SetUpError::MustSeal),
        };
        let state: &mut State<'a> = self.state_mut();
        state.done.push(step);
        state.log.push(sentence);
        Ok(())
    }

    /// Dice for the step that is due. Each player gets the same die whichever seat they have.
    pub(super) fn roll(&self, step: &str, seed: u64) -> Vec<u8> {
        let Some(Prompt { ask: Ask::Dice { labels }, .. }) = self.prompt_for(step) else { return Vec::new() };
        let assignment: &Assignment = self.state().assignment;
        let Some([a, b]) = assignment.entries else { return Vec::new() };
        let mut dice: Dice = Dice::new(seed, assignment.round, [a, b], step);
        loop {
            let mut faces: Vec<u8> = labels.iter().map(|_| dice.d6()).collect();
            if a > b {
                faces.reverse();
            }
            if self
                .rolls_again(step, [0, 1].map(|die| faces.get(die).copied().map_or(0, i32::from)))
                .is_none()
            {
                return faces;
            }
        }
    }
}
