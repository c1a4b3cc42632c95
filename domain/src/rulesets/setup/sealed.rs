//! Reinforcements chosen in secret, and how a set-up reaches the score sheet.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Procedure, Reply, SEAT_NAMES, SetUp, SetUpError, SharedStep, State, begin};
use crate::rulesets::sheet::OPTION_KEY;
use crate::rulesets::{LineValue, Pack, Reinforcement, Report};
use crate::scoring::Seat;

/// One player's secret choice. Store the latest for each seat apart from the [`SetUp`], and never
/// send it anywhere: read it with [`SetUp::reveal`]. One that has been undone is ignored.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sealed {
    seat: Seat,
    option: String,
    /// Which of the player's own reinforcements it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
}

impl Sealed {
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Says which of the player's own reinforcements it is. [`SetUp::reveal`] gives this as its name.
    #[must_use]
    pub fn titled(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }
}

impl fmt::Debug for Sealed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Sealed").field("seat", &self.seat).finish_non_exhaustive()
    }
}

impl SetUp {
    /// Records that `seat` has chosen, and hands back what it chose.
    pub fn seal(&mut self, pack: &Pack, seat: Seat, option: &str) -> Result<Sealed, SetUpError> {
        let step: &str = SharedStep::Reinforcements.id();
        let (is_due, options): (bool, Vec<Reinforcement>) = {
            let procedure: Box<dyn Procedure<'_> + '_> = self.procedure(pack);
            (procedure.prompt_for(step).is_some(), procedure.state().options(seat))
        };
        if is_due && !options.is_empty() && options.iter().all(|each| each.id != option) {
            return Err(SetUpError::Choice(options.iter().map(Reinforcement::label).collect()));
        }
        self.take_turn(pack, step, Reply::Sealed(seat))?;
        Ok(Sealed { seat, option: option.to_owned(), title: None })
    }

    /// Whether this seat's choice is sealed, so that its sheet need not ask for it.
    pub fn is_sealed(&self, pack: &Pack, seat: Seat) -> bool {
        self.procedure(pack).state().sealed.contains(&seat)
    }

    /// The choice, for its owner at any time, and for anyone else once a result has been reported.
    pub fn reveal(
        &self,
        pack: &Pack,
        sealed: &Sealed,
        viewer: Option<Seat>,
        reported: bool,
    ) -> Option<Reinforcement> {
        let procedure: Box<dyn Procedure<'_> + '_> = self.procedure(pack);
        let state: &State<'_> = procedure.state();
        let visible = (reported || viewer == Some(sealed.seat)) && state.sealed.contains(&sealed.seat);
        let option =
            state.options(sealed.seat).into_iter().find(|option| visible && option.id == sealed.option)?;
        Some(Reinforcement { name: sealed.title.clone().unwrap_or(option.name), ..option })
    }

    /// A player's report with the sealed choices written in. Bare scores pass untouched.
    ///
    /// The sheet must agree with what the organiser settled and, once anything is sealed, with the
    /// whole set-up; players who gave up on it sooner are not held to it. The answer shows the
    /// choices in `sealed`, so for a running total pass only the viewer's own.
    pub fn fill(&self, pack: &Pack, mut report: Report, sealed: &[Sealed]) -> Result<Report, SetUpError> {
        if !report.is_itemised() {
            return Ok(report);
        }
        let procedure: Box<dyn Procedure<'_> + '_> = self.procedure(pack);
        let state: &State<'_> = procedure.state();
        let settled = begin(pack, &self.assignment, SEAT_NAMES);
        let binding = if state.sealed.is_empty() { &*settled } else { &*procedure };
        report.objectives = report.objectives.or(state.objectives);
        agree(binding, &report)?;
        for choice in sealed.iter().filter(|choice| state.sealed.contains(&choice.seat)) {
            let sheet = report.seat_mut(choice.seat).sheet.get_or_insert_default();
            sheet.insert(OPTION_KEY.to_owned(), LineValue::Choice(choice.option.clone()));
        }
        Ok(report)
    }
}

fn agree(procedure: &dyn Procedure<'_>, report: &Report) -> Result<(), SetUpError> {
    let state: &State<'_> = procedure.state();
    let narrowed = (1..state.pack.scenarios().len()).contains(&state.possible.len());
    if narrowed && !state.possible.iter().any(|scenario| report.scenario.as_ref() == Some(&scenario.id)) {
        return Err(SetUpError::Differs("scenario"));
    }
    if state.objectives.is_some_and(|count| report.objectives != Some(count)) {
        return Err(SetUpError::Differs("number of objectives"));
    }
    let (Some(leader), Some(scenario)) =
        (state.first_role, report.scenario.as_deref().and_then(|id| state.pack.scenario(id)))
    else {
        return Ok(());
    };
    let swapped: bool = procedure.swaps_roles_for(&scenario.id);
    let first = report.seat(if swapped { leader.other() } else { leader }).role.as_ref();
    if first == scenario.roles.first().map(|role| &role.id) {
        Ok(())
    } else {
        Err(SetUpError::Differs("choice of roles"))
    }
}
