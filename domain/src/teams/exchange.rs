//! The captains' exchange, by which two teams settle who plays whom.
//!
//! Each names a defender. Each offers two attackers against the other's defender. Each picks which of the two
//! their own defender plays. That fixes two games, and it repeats for as long as three or more a side are left
//! over. Otherwise the two refused attackers play each other, and so do the last two players.
//!
//! Both captains choose at once, so a choice is sealed until the other is in.

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};
use crate::scoring::Seat;

/// With fewer there is nothing to choose between, and the games are just entered.
pub const FEWEST_TO_EXCHANGE: usize = 3;

/// Positions in a squad, from 0, in rising order.
pub type Choice = Vec<usize>;

/// Only the choices are kept. All else follows from them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exchange {
    /// Those of seats A and B, at each step that both have taken.
    shown: Vec<[Choice; 2]>,
    sealed: Option<(Seat, Choice)>,
}

/// How far an exchange has got. Each pair of things in it is for seats A and B.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The games that it has fixed, in order.
    pub games: Vec<[usize; 2]>,
    /// Who has no game yet.
    left: [Vec<usize>; 2],
    /// `None` once it is over.
    pub step: Option<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Defender,
    Attackers { defenders: [usize; 2] },
    Pick { defenders: [usize; 2], attackers: [Choice; 2] },
}

impl Exchange {
    /// A choice that does not fit is passed over, with all after it.
    pub fn progress(&self, size: usize) -> Progress {
        let mut progress: Progress = Progress::new(size);
        for choices in &self.shown {
            if !progress.take(choices) {
                break;
            }
        }
        progress
    }

    /// Whether anything has been shown.
    pub fn has_begun(&self) -> bool {
        !self.shown.is_empty()
    }

    pub fn has_sealed(&self, seat: Seat) -> bool {
        self.sealed_by(seat).is_some()
    }

    /// No page or answer may show it.
    pub fn sealed_by(&self, seat: Seat) -> Option<&Choice> {
        self.sealed.as_ref().filter(|(by, _)| *by == seat).map(|(_, choice)| choice)
    }

    /// Whether this is what `seat` chose at the last step to be shown.
    pub fn was_last_choice(&self, seat: Seat, choice: &Choice) -> bool {
        self.shown.last().is_some_and(|last| last[seat.pick(0, 1)] == *choice)
    }

    /// As anyone may see it.
    #[must_use]
    pub fn without_seal(&self) -> Self {
        Self { shown: self.shown.clone(), sealed: None }
    }

    /// Seals a choice, in place of that seat's earlier one. If the other is in, both are shown.
    pub fn choose(&mut self, size: usize, seat: Seat, choice: Choice) -> Result<()> {
        self.progress(size).check(seat, &choice)?;
        match self.sealed.take() {
            Some((by, theirs)) if by != seat => self.shown.push(match seat {
                Seat::A => [choice, theirs],
                Seat::B => [theirs, choice],
            }),
            _ => self.sealed = Some((seat, choice)),
        }
        Ok(())
    }

    /// Takes back the sealed choice, or else the last step. Returns whether there was either.
    pub fn take_back(&mut self) -> bool {
        self.sealed.take().is_some() || self.shown.pop().is_some()
    }

    /// For one that comes from an archive.
    pub(crate) fn is_sound(&self, size: usize) -> bool {
        let mut progress: Progress = Progress::new(size);
        self.shown.iter().all(|choices| progress.take(choices))
            && self.sealed.as_ref().is_none_or(|(seat, choice)| progress.check(*seat, choice).is_ok())
    }
}

impl Step {
    /// How many positions each captain chooses.
    pub fn count(&self) -> usize {
        if matches!(self, Self::Attackers { .. }) { 2 } else { 1 }
    }

    /// Whose squad a captain chooses from.
    pub fn squad_for(&self, seat: Seat) -> Seat {
        if matches!(self, Self::Pick { .. }) { seat.other() } else { seat }
    }

    pub fn defender(&self, seat: Seat) -> Option<usize> {
        match self {
            Self::Defender => None,
            Self::Attackers { defenders } | Self::Pick { defenders, .. } => Some(defenders[seat.pick(0, 1)]),
        }
    }

    /// Those whom `seat` has offered.
    pub fn attackers(&self, seat: Seat) -> &[usize] {
        match self {
            Self::Pick { attackers, .. } => &attackers[seat.pick(0, 1)],
            _ => &[],
        }
    }
}

impl Progress {
    fn new(size: usize) -> Self {
        let squad: Vec<usize> = (0..size).collect();
        Self {
            games: Vec::new(),
            left: [squad.clone(), squad],
            step: (size >= FEWEST_TO_EXCHANGE).then_some(Step::Defender),
        }
    }

    /// What a captain can choose from, in [that squad](Step::squad_for).
    pub fn options(&self, seat: Seat) -> Vec<usize> {
        match &self.step {
            None => Vec::new(),
            Some(step @ Step::Pick { .. }) => step.attackers(seat.other()).to_vec(),
            Some(step) => self.left_but(seat, step.defender(seat)),
        }
    }

    fn left_but(&self, seat: Seat, taken: Option<usize>) -> Vec<usize> {
        self.left[seat.pick(0, 1)].iter().copied().filter(|position| Some(*position) != taken).collect()
    }

    fn check(&self, seat: Seat, choice: &Choice) -> Result<()> {
        let Some(step) = &self.step else {
            return Err(Refusal::conflict("This match has no exchange to play. Enter its games instead."));
        };
        let options: Vec<usize> = self.options(seat);
        let is_in_order: bool = choice.is_sorted_by(|one, next| one < next);
        if choice.len() == step.count() && is_in_order && choice.iter().all(|one| options.contains(one)) {
            return Ok(());
        }
        Err(Refusal::invalid(match step {
            Step::Defender => "Choose one defender, from your players who have no game yet.",
            Step::Attackers { .. } => {
                "Choose two attackers, from your players who have no game yet. Your defender cannot be one."
            }
            Step::Pick { .. } => "Choose one of the two attackers that the other captain has offered.",
        }))
    }

    /// Returns whether the choices fit.
    fn take(&mut self, [of_a, of_b]: &[Choice; 2]) -> bool {
        if self.check(Seat::A, of_a).and(self.check(Seat::B, of_b)).is_err() {
            return false;
        }
        match self.step.take() {
            Some(Step::Defender) => self.defend([of_a[0], of_b[0]]),
            Some(Step::Attackers { defenders }) => {
                self.step = Some(Step::Pick { defenders, attackers: [of_a.clone(), of_b.clone()] });
            }
            Some(Step::Pick { defenders, attackers }) => self.pick(defenders, &attackers, [of_a[0], of_b[0]]),
            None => {}
        }
        true
    }

    /// With three a side left, the attackers are the other two.
    fn defend(&mut self, defenders: [usize; 2]) {
        self.step = Some(if self.left[0].len() == FEWEST_TO_EXCHANGE {
            let attackers: [Choice; 2] =
                [self.left_but(Seat::A, Some(defenders[0])), self.left_but(Seat::B, Some(defenders[1]))];
            Step::Pick { defenders, attackers }
        } else {
            Step::Attackers { defenders }
        });
    }

    fn pick(&mut self, defenders: [usize; 2], attackers: &[Choice; 2], [by_a, by_b]: [usize; 2]) {
        self.fix([defenders[0], by_a]);
        self.fix([by_b, defenders[1]]);
        if self.left[0].len() >= FEWEST_TO_EXCHANGE {
            self.step = Some(Step::Defender);
            return;
        }
        let refused =
            |offered: &Choice, taken: usize| if offered[0] == taken { offered[1] } else { offered[0] };
        self.fix([refused(&attackers[0], by_b), refused(&attackers[1], by_a)]);
        if let (Some(&a), Some(&b)) = (self.left[0].first(), self.left[1].first()) {
            self.fix([a, b]);
        }
    }

    fn fix(&mut self, game: [usize; 2]) {
        for (left, position) in self.left.iter_mut().zip(game) {
            left.retain(|other| *other != position);
        }
        self.games.push(game);
    }
}
