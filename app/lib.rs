//! The Adjutant program. Its interface is the command line, the pages and the JSON API;
//! `docs/architecture.md` shows how the modules fit together.

mod actions;
mod api;
mod cli;
mod database;
mod demo;
mod error;
mod files;
mod http;
mod mail;
mod model;
mod print;
mod server;
mod site;
mod store;
mod web;

pub use cli::run;
