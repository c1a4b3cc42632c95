//! The rules that reach across events.

#![cfg(test)]

mod people;
mod seasons;
