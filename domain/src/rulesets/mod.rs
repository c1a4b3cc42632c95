//! Games as data.
