//! Army lists: what they cost, which rules they break, and how they are approved.
//!
//! [`Rules`] prices and checks a list's [`Content`] for one event, and gives a [`PricedArmy`] that
//! can be shown without knowing the game. An [`Approval`] follows one army from draft to approved.

mod approval;
mod bounds;
mod changes;
mod content;
mod defaults;
mod error;
mod finding;
pub mod horizon;
mod keyword;
mod overrides;
mod points;
mod priced;
mod rules;
mod sheet;
pub mod spearhead;

pub use approval::{
    Actor, Approval, ApprovalError, Policy, Review, Sight, Status, Verdict, Version, Viewer, Waiver,
};
pub use content::{Attachment, Content};
pub use error::ListError;
pub use finding::{Code, Finding, Level};
pub use overrides::{Budgets, Limits, Overrides};
pub use points::{Points, PointsError};
pub use priced::{PricedArmy, PricedFormation, PricedList, PricedStand, SizeClass};
pub use rules::{Builder, Rules};
pub use sheet::{Imported, RowsError};
