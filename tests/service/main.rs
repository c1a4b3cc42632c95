//! Tests of the real program, from outside: each starts it on a database of its own.

#![cfg(all(test, unix))]

mod accounts;
mod browser_flows;
mod command_line;
mod desk;
mod draws;
mod events;
mod players;
mod races;
mod repairs;
mod results;
mod rounds;
mod safety;
mod standings;
mod support;
