//! Draws, held against their rules.
#![cfg(test)]

mod arrangements;
mod brute_force;
mod byes;
mod events;
mod faults;
mod forecasts;
mod proof;
mod requests;
mod reviews;
mod rules;
mod sides;
mod simulation;
mod small;
mod tables;
