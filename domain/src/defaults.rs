//! What a stored value leaves unsaid.

/// For `skip_serializing_if`, so that stored values hold only what was stated.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The default of a count.
pub(crate) fn one() -> u32 {
    1
}
