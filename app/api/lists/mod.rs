//! Army lists. The `{id}` of a list is its army's.

mod check;
pub mod downloads;
mod list;
mod settings;

use actix_web::web::{ServiceConfig, delete, get, patch, post, put};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/rulesets/{id}/check", post().to(check::check))
        .route("/events/{slug}/list-settings", get().to(settings::show))
        .route("/events/{slug}/list-settings", patch().to(settings::update))
        .route("/events/{slug}/prices.csv", get().to(downloads::prices))
        .route("/events/{slug}/prices.csv", put().to(settings::import_prices))
        .route("/events/{slug}/rosters.pdf", get().to(downloads::all_rosters))
        .route("/events/{slug}/me/armies", post().to(list::add_army))
        .route("/events/{slug}/me/lists", get().to(list::own))
        .route("/events/{slug}/lists", get().to(list::index))
        .route("/events/{slug}/lists/{id}", get().to(list::show))
        .route("/events/{slug}/lists/{id}/draft", put().to(list::save))
        .route("/events/{slug}/lists/{id}/draft", delete().to(list::discard))
        .route("/events/{slug}/lists/{id}/file", get().to(downloads::attachment))
        .route("/events/{slug}/lists/{id}/file", put().to(list::attach))
        .route("/events/{slug}/lists/{id}/list.csv", get().to(downloads::sheet))
        .route("/events/{slug}/lists/{id}/list.csv", put().to(list::import))
        .route("/events/{slug}/lists/{id}/roster.pdf", get().to(downloads::roster))
        .route("/events/{slug}/lists/{id}/units", get().to(list::units))
        .route("/events/{slug}/lists/{id}/reinforcements", get().to(list::reinforcements))
        .route("/events/{slug}/lists/{id}/submit", post().to(list::submit))
        .route("/events/{slug}/lists/{id}/approve", post().to(list::approve))
        .route("/events/{slug}/lists/{id}/send-back", post().to(list::send_back))
        .route("/events/{slug}/lists/{id}/reopen", post().to(list::reopen));
}
