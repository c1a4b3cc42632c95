//! The Adjutant program. Its interface is the command line, the pages and the JSON API;
//! `docs/architecture.md` shows how the modules fit together.

mod actions;
mod api;
mod cli;
mod computer;
mod database;
mod demo;
mod disk;
mod error;
mod files;
mod http;
mod ids;
mod launcher;
mod mail;
mod mission_text;
mod patch;
mod print;
mod server;
mod site;
mod startup;
mod store;
mod web;
mod wording;
mod zones;

pub use cli::run;
