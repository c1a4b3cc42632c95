//! Erasing a player.
