//! The organiser's own questions.
