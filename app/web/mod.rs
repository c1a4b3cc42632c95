//! The pages: read the request, call an action, show the answer.

mod account;
mod assets;
mod browser;
mod cookies;
mod desk;
mod forms;
mod home;
mod page;
mod player;
mod public;
mod views;

use actix_web::middleware::from_fn;
use actix_web::web::{self, ServiceConfig, get, post};

use crate::http::downloads;

pub fn routes(config: &mut ServiceConfig) {
    let pages = web::scope("")
        .route("/", get().to(home::show))
        .route("/events/new", get().to(home::new_event))
        .route("/events/new", post().to(home::create_event))
        .route("/setup/{token}", get().to(account::first_run))
        .route("/setup/{token}", post().to(account::create_first))
        .route("/sign-in", get().to(account::sign_in_form))
        .route("/sign-in", post().to(account::sign_in))
        .route("/sign-out", post().to(account::sign_out))
        .route("/account", get().to(account::show))
        .route("/account/password", post().to(account::change_password))
        .route("/demo/organiser", get().to(account::enter_demo))
        .route("/demo/player", get().to(player::enter_demo))
        .route("/p/{token}", get().to(player::open_link))
        .route("/e/{slug}", get().to(public::overview))
        .route("/e/{slug}/sign-up", post().to(public::sign_up))
        .route("/e/{slug}/pairings", get().to(public::latest_round))
        .route("/e/{slug}/rounds/{number}", get().to(public::round))
        .route("/e/{slug}/rounds/{number}/pairings.pdf", get().to(downloads::pairings_pdf))
        .route("/e/{slug}/standings", get().to(public::standings))
        .route("/e/{slug}/standings.csv", get().to(downloads::standings_csv))
        .route("/e/{slug}/standings.pdf", get().to(downloads::standings_pdf))
        .route("/e/{slug}/me", get().to(player::show))
        .route("/e/{slug}/me/sign-out", post().to(player::sign_out))
        .route("/e/{slug}/me/games/{id}/report", post().to(player::report))
        .route("/e/{slug}/me/games/{id}/agree", post().to(player::agree))
        .configure(desk::routes)
        .default_service(web::to(home::no_such_page));
    config.route("/assets/{name}", get().to(assets::serve)).service(pages.wrap(from_fn(browser::attend)));
}
