//! The rules of an event, through its commands and with no database.

#![cfg(test)]

mod arrangements;
mod closed;
mod counters;
mod desk;
mod draws;
mod entries;
mod entry_terms;
mod erasure;
mod eventful;
mod factions;
mod groups;
mod history;
mod ids;
mod imports;
mod in_memory;
mod knockout;
mod league;
mod maps;
mod messages;
mod missions;
mod phases;
mod places;
mod prizes;
mod repairs;
mod results;
mod rounds;
mod scenarios;
mod settings;
mod simulation;
mod stages;
mod stored_acts;
mod support;
mod teams;
mod versions;
mod whole_event;
