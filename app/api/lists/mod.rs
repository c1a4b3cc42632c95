//! Army lists. The `{id}` of a list is its army's.

pub(super) mod check;
pub(super) mod files;
pub(super) mod games;
pub(super) mod list;
pub(super) mod settings;
mod views;
