//! The players who have been erased.
