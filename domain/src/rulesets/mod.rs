//! Games as data.
//!
//! A [`Pack`] describes one game. Callers need know nothing of any game, and only show what the
//! pack gives them, in the order of the day:
//!
//! 1. The organiser makes a [`RoundPlan`], and [`Pack::assign`] turns it into an [`Assignment`] for
//!    each game.
//! 2. [`Pack::card`] gives what to print for an assignment, and a [`SetUp`] walks the players through
//!    the rest.
//! 3. [`Pack::form`] describes the score sheet, and [`Pack::score`] judges the [`Report`] made from it.

mod army;
mod assignment;
pub(crate) mod card;
mod diagram;
mod dice;
mod generator;
mod modifier;
mod pack;
mod period;
mod plan;
mod reference;
mod scenario;
pub(crate) mod setup;
mod sheet;

pub use army::{NameError, Nation, Side};
pub use assignment::{Assignment, Fixture, FixturePlayer};
pub use card::{Card, PaperLine, PaperSheet};
pub use diagram::{Diagram, Mark, MarkKind, Zone};
pub use modifier::{FixtureArmy, ModifierError, ModifierOverrides};
pub use pack::{EXAMPLE_PACK, Factions, Pack, PackError, built_in};
pub use period::{Intensity, Period, PeriodError, Theatre};
pub use plan::{PlanError, RoundPlan, ScenarioPlan, Terrain};
pub use reference::{Environment, Fact, Section};
pub use scenario::{Reinforcement, Role, Scenario};
pub use setup::{Answer, Ask, Choice, Progress, Prompt, Sealed, SetUp, SetUpError, Situation};
pub use sheet::{Field, FieldKind, LineValue, Report, Scored, SeatReport, Sheet, SheetError, TallyLine};
