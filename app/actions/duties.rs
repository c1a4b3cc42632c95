//! What staff do, and which roles may do it.

use crate::model::staff::Role::{self, Checker, Organiser, Owner, Umpire};

pub trait Duty: 'static {
    const ROLES: &[Role];
    /// Finishes "Only this event’s … can do that."
    const WHO: &str;
}

macro_rules! duties {
    ($($(#[$doc:meta])* $name:ident: $roles:expr, $who:literal;)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Duty for $name {
            const ROLES: &[Role] = &$roles;
            const WHO: &str = $who;
        }
    )*};
}

duties! {
    /// Appointing staff, and deleting the event.
    Own: [Owner], "owner";
    /// Settings, players and rounds.
    Organise: [Owner, Organiser], "organisers";
    /// Results.
    Referee: [Owner, Organiser, Umpire], "organisers and umpires";
    /// Army lists.
    CheckLists: [Owner, Organiser, Checker], "organisers and list checkers";
    /// Looking at the desk and at drafts.
    Attend: [Owner, Organiser, Umpire, Checker], "own staff";
}
