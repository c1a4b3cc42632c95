//! Army lists: the builder, a list's page, and the checkers' queue. The `{id}` of a list is its army's.

mod builder;
mod controls;
mod decisions;
mod drafts;
mod index;
mod list;
pub mod looks;
mod queue;
mod settings;
mod slot;

use actix_web::web::{ServiceConfig, get, post};
use adjutant_domain::ids::ArmyId;

use super::page::url;
use crate::actions::access::Visit;
use crate::error::{Error, Result};
use crate::http::{Fields, downloads};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/e/{slug}/lists", get().to(index::show))
        .route("/e/{slug}/lists", post().to(index::add_army))
        .route("/e/{slug}/lists/{id}", get().to(list::show))
        .route("/e/{slug}/lists/{id}/build", get().to(builder::show))
        .route("/e/{slug}/lists/{id}/build", post().to(builder::step))
        .route("/e/{slug}/lists/{id}/start", post().to(drafts::start))
        .route("/e/{slug}/lists/{id}/text", post().to(drafts::paste))
        .route("/e/{slug}/lists/{id}/file", get().to(downloads::lists::attachment))
        .route("/e/{slug}/lists/{id}/file", post().to(drafts::attach))
        .route("/e/{slug}/lists/{id}/import", post().to(drafts::import))
        .route("/e/{slug}/lists/{id}/discard", post().to(drafts::discard))
        .route("/e/{slug}/lists/{id}/submit", post().to(decisions::submit))
        .route("/e/{slug}/lists/{id}/approve", post().to(decisions::approve))
        .route("/e/{slug}/lists/{id}/send-back", post().to(decisions::send_back))
        .route("/e/{slug}/lists/{id}/reopen", post().to(decisions::reopen))
        .route("/e/{slug}/lists/{id}/list.csv", get().to(downloads::lists::spreadsheet))
        .route("/e/{slug}/lists/{id}/roster.pdf", get().to(downloads::lists::roster))
        .route("/e/{slug}/prices.csv", get().to(downloads::lists::prices))
        .route("/e/{slug}/desk/lists", get().to(queue::show))
        .route("/e/{slug}/desk/lists/next", get().to(queue::next))
        .route("/e/{slug}/desk/lists/approve-clean", post().to(queue::approve_clean))
        .route("/e/{slug}/desk/lists/reveal", post().to(queue::reveal))
        .route("/e/{slug}/desk/lists/rosters.pdf", get().to(downloads::lists::all_rosters))
        .route("/e/{slug}/desk/lists/settings", get().to(settings::show))
        .route("/e/{slug}/desk/lists/settings", post().to(settings::update))
        .route("/e/{slug}/desk/lists/prices", post().to(settings::import_prices))
        .route("/e/{slug}/desk/lists/prices/clear", post().to(settings::clear_prices));
}

/// The address of a list's page, or of something under it.
fn address(visit: &Visit, army: ArmyId, rest: &str) -> String {
    url(visit, &format!("/lists/{army}{rest}"))
}

/// The deadline in the event's own zone, if there is one.
fn deadline(visit: &Visit) -> Option<String> {
    let settings = &visit.event().settings;
    settings.lists_due_at.map(|due| due.describe(settings.time_zone))
}

/// The name and the bytes of the file in a field.
fn chosen_file<'a>(form: &'a Fields, field: &str) -> Result<(&'a str, &'a [u8])> {
    let file = form.file(field).ok_or_else(|| Error::invalid("Choose a file first.").at(field))?;
    Ok((&file.name, &file.content))
}
