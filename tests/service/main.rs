//! Tests of the real program, from outside: each starts it on a database of its own.

#![cfg(test)]
#![cfg(unix)]

mod accounts;
mod archives;
mod backups;
mod browser_flows;
mod club;
mod command_line;
mod desk;
mod draws;
mod entries;
mod entry_terms;
mod erasure;
mod events;
mod faults;
mod formats;
mod games;
mod hall;
mod imports;
mod layers;
mod limits;
mod lists;
mod mail;
mod missions;
mod odds;
mod offline;
mod openapi;
mod openapi_snapshot;
mod permissions;
mod players;
mod prizes;
mod projector;
mod publishing;
mod races;
mod released;
mod repairs;
mod repeats;
mod results;
mod rounds;
mod safety;
mod scenarios;
mod secrets;
mod side_effects;
mod simulation;
mod spectators;
mod staff;
mod standings;
mod support;
mod team_files;
mod teams;
mod terrain;
mod totals;
mod waiting;
