//! Draws: who plays whom, at which table, and why.
//!
//! A draw is the best one by this order, in which a higher rule outweighs everything below it:
//!
//! 1. Everyone available has one game or a bye. The spare plays only to even the field.
//! 2. The fewest rematches.
//! 3. As many rounds as possible, from this one on, need no rematch and no second bye.
//! 4. The bye goes to someone with the fewest byes: a volunteer, else one from the bottom half of the
//!    standings, then from the larger side, then the lowest.
//! 5. The fewest same-side games, then the fewest earlier ones among the players in them.
//! 6. The fewest games between club-mates or players kept apart.
//! 7. The least sum of squared differences in running total. In a seeded first round, the top half
//!    of the seeding meets the bottom half instead, as nearly in order as it can. Then the fewest games
//!    between different win paths, if the contenders have them.
//! 8. A shuffle from the event's seed.
//!
//! [`draw`] makes one, [`seat`] gives tables to games made by hand, [`review`] explains games however
//! they were made, and [`forecast`] warns of trouble before round 1.

mod armies;
mod bye;
mod choice;
mod cost;
mod field;
mod forecast;
mod lineup;
mod look_ahead;
mod matching;
mod note;
mod request;
mod review;
mod round;
mod shuffle;
mod tables;

pub(crate) use armies::choose_armies;
pub use armies::same_side;
pub use bye::ByeReason;
pub use forecast::{Caution, forecast};
pub use note::{Note, RematchCause};
pub use request::{Contender, FirstRound, LaterGame, PastGame, PastRound, Pin, Request, TableNumber};
pub use review::{Review, review};
pub use round::{Draw, DrawError, Origin, Pairing, draw};
pub(crate) use shuffle::shuffle;
pub use tables::seat;
