//! Entry fees.
