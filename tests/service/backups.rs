//! Backing an installation up, and restoring it.
