//! Army lists: what they cost, which rules they break, and how they are approved.
//!
//! [`Rules`] prices and checks a list's [`Content`] for one event, and gives a [`PricedArmy`] that
//! can be shown without knowing the game. A list from elsewhere gives a [`HandedIn`]. An [`Approval`] follows one army from draft to approved.
//! What differs from game to game is in [`games`](crate::games).

mod allowances;
mod approval;
pub(crate) mod bounds;
mod changes;
mod code;
mod content;
mod error;
pub(crate) mod finding;
mod handed_in;
pub(crate) mod keyword;
mod overrides;
pub(crate) mod picks;
mod points;
pub(crate) mod priced;
mod rules;
pub(crate) mod spreadsheet;
pub(crate) mod steps;

pub use allowances::{Allowance, Allowances, Amount, Budgets, Limits};
pub use approval::{
    Approval, ApprovalError, Editor, Policy, Review, Sight, Status, Verdict, Version, Viewer, Waiver,
};
pub use code::Code;
pub use content::{Attachment, ListOption};
pub use error::ListError;
pub use finding::{Finding, Level};
pub use handed_in::{HandedIn, NOT_CHECKED, part_title, wrong_total};
pub use keyword::{Keyword, Named};
pub use picks::{Pick, Search};
pub use points::{Points, PointsError};
pub use priced::{PricedArmy, PricedFormation, PricedList, PricedStand, SizeClass};
pub use rules::Rules;
pub use spreadsheet::{Imported, RowsError};
pub use steps::{Focus, Step};

/// How many lists an event can ask each player for.
pub const MOST_LISTS_EACH: u32 = 4;

pub use crate::games::registry::{Content, Overrides, Prices};
