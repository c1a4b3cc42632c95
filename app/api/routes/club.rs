//! What reaches beyond the day itself: entry terms, messages, publishing, people and seasons.

use super::{CSV, PDF};
use crate::api::parameters::*;
use crate::api::route::Access::*;
use crate::api::route::{Route, route};
use crate::api::{entry_terms, messages, people, seasons};
use crate::http::downloads;

const PNG: &str = "image/png";
const TEXT: &str = "text/plain";

pub(super) fn entry_terms() -> Vec<Route> {
    vec![
        route("PUT", "/events/{slug}/me/answers", entry_terms::answer)
            .by(Player, "Answer the event’s questions"),
        route("GET", "/events/{slug}/answers", entry_terms::answers)
            .by(Organisers, "Count the answers of those who have a place"),
        route("GET", "/events/{slug}/answers.csv", downloads::answers_csv)
            .by(Organisers, "Download the names and answers of those who have a place")
            .gives(CSV),
        route("GET", "/events/{slug}/money", entry_terms::money)
            .by(Organisers, "Show who owes the fee, and the totals"),
        route("GET", "/events/{slug}/logo", downloads::publishing::logo)
            .by(Anyone, "Download the logo")
            .gives("image/jpeg"),
        route("PUT", "/events/{slug}/logo", entry_terms::set_logo).by(Organisers, "Upload a logo"),
        route("DELETE", "/events/{slug}/logo", entry_terms::remove_logo).by(Organisers, "Remove the logo"),
        route("GET", "/events/{slug}/players-pack.pdf", downloads::publishing::players_pack)
            .by(Anyone, "Download the players’ pack")
            .gives(PDF),
        route("PUT", "/events/{slug}/players-pack.pdf", entry_terms::set_pack)
            .by(Organisers, "Upload a players’ pack"),
        route("DELETE", "/events/{slug}/players-pack.pdf", entry_terms::remove_pack)
            .by(Organisers, "Remove the players’ pack"),
        route("GET", "/events/{slug}/calendar.ics", downloads::publishing::calendar)
            .by(Anyone, "Download the event for a calendar")
            .gives("text/calendar"),
    ]
}

pub(super) fn messages() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/messages", messages::list)
            .by(Organisers, "List the messages, with their delivery"),
        route("POST", "/events/{slug}/messages", messages::send).by(Organisers, "Write to players"),
        route("DELETE", "/events/{slug}/messages/{id}", messages::remove).by(Organisers, "Remove a message"),
        route("GET", "/events/{slug}/me/messages", messages::own).by(Player, "Read your messages"),
    ]
}

pub(super) fn publishing() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/results.png", downloads::publishing::picture)
            .by(Anyone, "Download the leaders as a picture")
            .gives(PNG),
        route("GET", "/events/{slug}/standings.txt", downloads::publishing::standings_text)
            .by(Anyone, "Download the standings as text")
            .gives(TEXT),
        route("GET", "/seasons/{slug}/results.png", downloads::seasons::picture)
            .by(Anyone, "Download a season’s leaders as a picture")
            .gives(PNG),
        route("GET", "/seasons/{slug}/standings.txt", downloads::seasons::standings_text)
            .by(Anyone, "Download a season’s table as text")
            .gives(TEXT),
    ]
}

pub(super) fn people() -> Vec<Route> {
    vec![
        route("GET", "/people", people::list).by(Keeper, "List your people").query(&[PERSON_SEARCH]),
        route("GET", "/people/{id}", people::show)
            .by(Keeper, "Show a person’s events, factions and opponents"),
        route("POST", "/people/{id}/merge", people::merge).by(Keeper, "Make another person part of this one"),
        route("POST", "/people/{id}/keep-apart", people::keep_apart)
            .by(Keeper, "Say that they are not whom they `may_be`"),
        route("POST", "/people/{id}/split", people::split)
            .by(Keeper, "Give one of their events to a new person"),
        route("POST", "/people/{id}/erase", people::erase)
            .by(Keeper, "Erase a person from every event and season")
            .query(&[AGREE]),
        route("GET", "/events/{slug}/returning", people::returning)
            .by(Organisers, "List those who have played before, and the players who may have")
            .query(&[NAME_SEARCH]),
        route("POST", "/events/{slug}/returning", people::add_returning)
            .by(Organisers, "Add returning players"),
        route("POST", "/events/{slug}/players/{id}/person", people::settle)
            .by(Organisers, "Say whether a player is someone who has played before"),
    ]
}

pub(super) fn seasons() -> Vec<Route> {
    vec![
        route("GET", "/seasons", seasons::list).by(Account, "List your seasons"),
        route("POST", "/seasons", seasons::create).by(Account, "Create a season").reads(seasons::new_season),
        route("GET", "/seasons/{slug}", seasons::show).by(Anyone, "Show a season and its events"),
        route("PATCH", "/seasons/{slug}", seasons::update)
            .by(SeasonOwner, "Change a season’s name or points"),
        route("DELETE", "/seasons/{slug}", seasons::delete)
            .by(SeasonOwner, "Delete a season")
            .query(&[AGREE]),
        route("PUT", "/seasons/{slug}/events/{event}", seasons::count_event)
            .by(SeasonOrganisers, "Count one of your events"),
        route("POST", "/seasons/{slug}/placings", seasons::import)
            .by(SeasonOrganisers, "Import a table of Place, Name and optionally Email")
            .query(&[PLACED_EVENT, PLACED_DATE, PLACED_WEIGHT, PLACED_FIELD, AGREE]),
        route("PUT", "/seasons/{slug}/counted/{id}/weight", seasons::set_weight)
            .by(SeasonOrganisers, "Weight an event"),
        route("DELETE", "/seasons/{slug}/counted/{id}", seasons::stop_counting)
            .by(SeasonOrganisers, "Stop counting an event")
            .query(&[AGREE]),
        route("GET", "/seasons/{slug}/organisers", seasons::organisers)
            .by(SeasonOwner, "List whom it is shared with"),
        route("POST", "/seasons/{slug}/organisers", seasons::share)
            .by(SeasonOwner, "Share a season with another organiser"),
        route("DELETE", "/seasons/{slug}/organisers/{id}", seasons::stop_sharing)
            .by(SeasonOwner, "Stop sharing a season"),
        route("GET", "/seasons/{slug}/standings", seasons::standings).by(Anyone, "Show a season’s table"),
        route("GET", "/seasons/{slug}/standings.csv", downloads::seasons::csv)
            .by(Anyone, "Download a season’s table")
            .gives(CSV),
        route("GET", "/seasons/{slug}/standings.pdf", downloads::seasons::pdf)
            .by(Anyone, "Print a season’s table")
            .gives(PDF),
    ]
}
