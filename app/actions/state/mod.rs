//! What a process, or one request, keeps in memory. Nothing here knows of any action.

pub(super) mod archivist;
pub(super) mod hub;
pub mod intent;
pub(super) mod limits;
pub(super) mod open_events;
pub mod rush;
mod shared_read;
pub(super) mod waiting;
