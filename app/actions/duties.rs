//! What staff do, and which roles may do it.

use adjutant_domain::tournament::staff::Role::{self, Checker, Organiser, Owner, Umpire};

pub trait Duty: 'static {
    const ROLES: &[Role];
    /// What anyone else is told.
    const REFUSAL: &str;
}

macro_rules! duties {
    ($($(#[$doc:meta])* $name:ident: $roles:expr, $refusal:literal;)*) => {$(
        $(#[$doc])*
        pub enum $name {}

        impl Duty for $name {
            const ROLES: &[Role] = &$roles;
            const REFUSAL: &str = $refusal;
        }
    )*};
}

duties! {
    /// Appointing staff, and deleting the event.
    Own: [Owner], "Only this event’s owner can do that.";
    /// Settings, players and rounds.
    Organise: [Owner, Organiser], "Only this event’s organisers can do that.";
    /// Results.
    Referee: [Owner, Organiser, Umpire], "Only this event’s organisers and umpires can do that.";
    /// Army lists.
    CheckLists: [Owner, Organiser, Checker], "Only this event’s organisers and list checkers can do that.";
    /// Looking at the desk and at drafts.
    Attend: [Owner, Organiser, Umpire, Checker], "Only this event’s own staff can do that.";
}
