//! The table of players on the desk.
