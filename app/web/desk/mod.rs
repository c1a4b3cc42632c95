//! The organiser's pages for one event.

mod game;
mod history;
mod overview;
mod planning;
mod player;
mod players;
mod round;
mod round_edits;
mod settings;

use actix_web::web::{ServiceConfig, get, post};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/e/{slug}/desk", get().to(overview::show))
        .route("/e/{slug}/desk/slip", post().to(overview::enter_slip))
        .route("/e/{slug}/desk/close", post().to(overview::close))
        .route("/e/{slug}/desk/reopen", post().to(overview::reopen))
        .route("/e/{slug}/desk/players", get().to(players::show))
        .route("/e/{slug}/desk/players", post().to(players::add))
        .route("/e/{slug}/desk/players/paste", post().to(players::paste))
        .route("/e/{slug}/desk/players/sign-up", post().to(players::set_sign_up))
        .route("/e/{slug}/desk/players/{id}", get().to(player::show))
        .route("/e/{slug}/desk/players/{id}", post().to(player::update))
        .route("/e/{slug}/desk/players/{id}/status", post().to(player::set_status))
        .route("/e/{slug}/desk/players/{id}/link", post().to(player::renew_link))
        .route("/e/{slug}/desk/players/{id}/credit", post().to(player::credit))
        .route("/e/{slug}/desk/players/{id}/remove", post().to(player::remove))
        .route("/e/{slug}/desk/planning", get().to(planning::show))
        .route("/e/{slug}/desk/planning/tables", post().to(planning::update_table))
        .route("/e/{slug}/desk/planning/arrangements", post().to(planning::arrange))
        .route("/e/{slug}/desk/planning/arrangements/{id}/cancel", post().to(planning::cancel))
        .route("/e/{slug}/desk/rounds/{number}", get().to(round::show))
        .route("/e/{slug}/desk/rounds/{number}", post().to(round::create))
        .route("/e/{slug}/desk/rounds/{number}/redraw", post().to(round::redraw))
        .route("/e/{slug}/desk/rounds/{number}/edits", post().to(round_edits::edit))
        .route("/e/{slug}/desk/rounds/{number}/publish", post().to(round::publish))
        .route("/e/{slug}/desk/rounds/{number}/unpublish", post().to(round::unpublish))
        .route("/e/{slug}/desk/rounds/{number}/delete", post().to(round::delete))
        .route("/e/{slug}/desk/games/{id}", get().to(game::show))
        .route("/e/{slug}/desk/games/{id}/result", post().to(game::enter))
        .route("/e/{slug}/desk/games/{id}/accept", post().to(game::accept))
        .route("/e/{slug}/desk/games/{id}/clear", post().to(game::clear))
        .route("/e/{slug}/desk/games/{id}/postpone", post().to(game::postpone))
        .route("/e/{slug}/desk/settings", get().to(settings::show))
        .route("/e/{slug}/desk/settings", post().to(settings::update))
        .route("/e/{slug}/desk/delete", post().to(settings::delete))
        .route("/e/{slug}/desk/history", get().to(history::show));
}
