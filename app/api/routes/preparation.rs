//! What is settled before the rounds: army lists, plans, missions and terrain.

use super::CSV;
use crate::api::lists::{self, list};
use crate::api::parameters::*;
use crate::api::route::Access::*;
use crate::api::route::{Route, route};
use crate::api::{missions, planning, scenarios, terrain};
use crate::http::downloads;

pub fn army_lists() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/list-settings", lists::settings::show)
            .by(Anyone, "Show the event’s rules for lists"),
        route("PATCH", "/events/{slug}/list-settings", lists::settings::update)
            .by(Organisers, "Change the rules for lists, or reveal the lists"),
        route("GET", "/events/{slug}/prices.csv", downloads::lists::prices)
            .by(Anyone, "The event’s own prices, for a spreadsheet")
            .gives(CSV),
        route("PUT", "/events/{slug}/prices.csv", lists::settings::import_prices)
            .by(Organisers, "Set the event’s own prices from a spreadsheet")
            .query(&[VERSION]),
        route("POST", "/events/{slug}/me/armies", list::add_army)
            .by(Player, "Enter an army for the other side"),
        route("GET", "/events/{slug}/me/lists", list::own).by(Player, "See how far your own lists have got"),
        route("GET", "/events/{slug}/lists", list::index)
            .by(Anyone, "List the armies whose status you may know"),
        route("GET", "/events/{slug}/lists/{id}", list::show)
            .by(ListReaders, "Show a list; an opponent sees its outline")
            .query(&[SHOW]),
        route("PUT", "/events/{slug}/lists/{id}/draft", list::save).by(PlayerOrCheckers, "Save a draft"),
        route("DELETE", "/events/{slug}/lists/{id}/draft", list::discard)
            .by(PlayerOrCheckers, "Discard the draft"),
        route("GET", "/events/{slug}/lists/{id}/file", downloads::lists::attachment)
            .by(ListReaders, "A list’s attached file")
            .query(&[SHOW, LIST])
            .gives("application/octet-stream"),
        route("PUT", "/events/{slug}/lists/{id}/file", list::attach)
            .by(PlayerOrCheckers, "Attach a file as the draft")
            .query(&[FILE_NAME, VERSION, LIST]),
        route("GET", "/events/{slug}/lists/{id}/list.csv", downloads::lists::spreadsheet)
            .by(ListReaders, "A list, for a spreadsheet")
            .query(&[SHOW])
            .gives(CSV),
        route("PUT", "/events/{slug}/lists/{id}/list.csv", list::import)
            .by(PlayerOrCheckers, "Make the draft from a spreadsheet")
            .query(&[VERSION]),
        route("GET", "/events/{slug}/lists/{id}/units", lists::games::units)
            .by(ListReaders, "Search the catalogue of a list’s nation")
            .query(&[SEARCH]),
        route("GET", "/events/{slug}/lists/{id}/reinforcements", lists::games::reinforcements)
            .by(PlayerOrStaff, "List the approved options for a base list")
            .query(&[lists::games::BASE]),
        route("POST", "/events/{slug}/lists/{id}/submit", list::submit)
            .by(PlayerOrCheckers, "Submit the draft"),
        route("POST", "/events/{slug}/lists/{id}/approve", list::approve)
            .by(Checkers, "Approve a submission, waiving any errors"),
        route("POST", "/events/{slug}/approve-clean-lists", list::approve_clean)
            .by(Checkers, "Approve each waiting list in which nothing was found"),
        route("POST", "/list-files", lists::files::read)
            .by(Anyone, "Read a list builder’s file or text, and save nothing"),
        route("POST", "/events/{slug}/lists/{id}/send-back", list::send_back)
            .by(Checkers, "Ask for changes to a submission"),
        route("POST", "/events/{slug}/lists/{id}/reopen", list::reopen)
            .by(Checkers, "Let a list be edited past the deadline"),
    ]
}

pub fn planning() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/tables", planning::tables)
            .by(Anyone, "List the tables that have details"),
        route("PATCH", "/events/{slug}/tables/{number}", planning::update_table)
            .by(Organisers, "Name, describe or close a table"),
        route("GET", "/events/{slug}/arrangements", planning::arrangements)
            .by(Organisers, "List what is arranged for the draws"),
        route("POST", "/events/{slug}/arrangements", planning::arrange)
            .by(Organisers, "Arrange a bye, a rest or a game, or keep two players apart"),
        route("DELETE", "/events/{slug}/arrangements/{id}", planning::cancel)
            .by(Organisers, "Cancel an arrangement"),
        route("GET", "/events/{slug}/rounds/{number}/scenario", scenarios::plan)
            .by(Anyone, "Show a round’s scenario or mission, once it is published"),
        route("PATCH", "/events/{slug}/rounds/{number}/scenario", scenarios::update_plan)
            .by(Organisers, "Plan a round’s scenario")
            .query(&[AGREE]),
    ]
}

pub fn missions() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/missions", missions::list).by(Anyone, "List the published missions"),
        route("POST", "/events/{slug}/rounds/{number}/scenario/publish", missions::publish)
            .by(Organisers, "Publish a mission ahead of its round"),
        route("POST", "/events/{slug}/rounds/{number}/scenario/unpublish", missions::withdraw)
            .by(Organisers, "Make a mission secret again, until its round is published"),
        route("POST", "/events/{slug}/rounds/{number}/scenario/pictures", missions::add_picture)
            .by(Organisers, "Add a PNG, JPEG or WebP picture to a mission")
            .query(&[CAPTION, TABLES]),
        route("GET", "/events/{slug}/rounds/{number}/scenario/pictures/{sha256}", downloads::pictures::show)
            .by(Anyone, "A mission’s picture, once that is published")
            .gives("image/jpeg"),
        route("PATCH", "/events/{slug}/rounds/{number}/scenario/pictures/{sha256}", missions::label_picture)
            .by(Organisers, "Change a picture’s caption or tables"),
        route(
            "DELETE",
            "/events/{slug}/rounds/{number}/scenario/pictures/{sha256}",
            missions::remove_picture,
        )
        .by(Organisers, "Remove a picture from a mission"),
    ]
}

pub fn terrain() -> Vec<Route> {
    vec![
        route("POST", "/rulesets/{id}/terrain", terrain::generate)
            .by(Anyone, "Generate a legal table, and save nothing"),
        route("POST", "/rulesets/{id}/terrain/check", terrain::check)
            .by(Anyone, "Check a table against the rules, and save nothing"),
        route("GET", "/events/{slug}/maps", terrain::list)
            .by(Organisers, "List the tables’ maps, and the terrain that they need"),
        route("POST", "/events/{slug}/maps", terrain::roll_all)
            .by(Organisers, "Generate the hall’s maps, in place of all that are not kept")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/maps", terrain::remove_all)
            .by(Organisers, "Remove all the maps")
            .query(&[AGREE]),
        route("GET", "/events/{slug}/maps/{number}", terrain::show)
            .by(Organisers, "Show a table’s map, with its findings"),
        route("POST", "/events/{slug}/maps/{number}", terrain::roll)
            .by(Organisers, "Generate a map for one table")
            .query(&[AGREE]),
        route("PATCH", "/events/{slug}/maps/{number}", terrain::keep)
            .by(Organisers, "Keep a map, or let it go"),
        route("POST", "/events/{slug}/maps/{number}/edits", terrain::edit)
            .by(Organisers, "Move, add, change or remove a piece"),
        route("POST", "/events/{slug}/maps/{number}/undo", terrain::undo)
            .by(Organisers, "Undo the last edit of a map"),
        route("DELETE", "/events/{slug}/maps/{number}", terrain::remove)
            .by(Organisers, "Remove a table’s map")
            .query(&[AGREE]),
    ]
}
