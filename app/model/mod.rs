//! An event's records, and what follows from them. Nothing here does I/O.

pub mod arrangement;
pub mod draw;
pub mod edit;
pub mod event;
pub mod hall;
pub mod history;
pub mod ids;
pub mod lists;
pub mod next_step;
pub mod outcome;
pub mod patch;
pub mod places;
pub mod player;
pub mod prizes;
pub mod review;
pub mod roster;
pub mod round;
pub mod scenario;
pub mod snapshot;
pub mod staff;
pub mod standings;
pub mod statistics;
pub mod table;
pub mod text;
pub mod time;
pub mod whole_event;
