//! The rules of a match between teams, with no event.

#![cfg(test)]

mod exchange;
mod scoring;
