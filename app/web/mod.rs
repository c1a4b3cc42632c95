//! The pages: read the request, call an action, show the answer.

mod account;
mod api_reference;
mod archives;
mod assets;
mod bracket;
mod browser;
mod chart;
mod computer;
mod cookies;
mod demo;
mod desk;
mod explanation;
mod forms;
mod game;
mod home;
mod invitation;
mod join;
mod lists;
mod map_view;
mod markdown;
mod matches;
mod mission_slides;
mod missions;
mod odds;
mod page;
mod passwords;
mod people;
mod player;
mod projector;
mod public;
mod publishing;
mod repeats;
mod results;
mod rulesets;
mod seasons;
mod spectators;
mod standings_tables;
mod views;

use actix_web::Scope;
use actix_web::middleware::from_fn;
use actix_web::web::{self, ServiceConfig, get, post};
pub use repeats::Answers;
pub use spectators::SharedPages;

use crate::computer::Computer;
use crate::http::{downloads, live};

/// Without a `computer`, its pages do not exist.
pub fn routes(config: &mut ServiceConfig, computer: Option<&Computer>) {
    let shared = || from_fn(spectators::share);
    let shared_with_players = || from_fn(spectators::share_with_players);
    // Routes are tried in order, so those that a whole hall asks for at once come first.
    let pages = web::scope("")
        .route("/e/{slug}/standings", get().to(results::standings).wrap(shared_with_players()))
        .route("/e/{slug}/me", get().to(player::show))
        .route("/e/{slug}/live", get().to(live::stream))
        .route("/e/{slug}/pairings", get().to(public::latest_round).wrap(shared()))
        .route("/e/{slug}/me/games/{id}/report", post().to(player::report))
        .route("/", get().to(home::show))
        .route("/events/new", get().to(home::new_event))
        .route("/events/new", post().to(home::create_event))
        .route("/setup/{token}", get().to(account::first_run))
        .route("/setup/{token}", post().to(account::create_first))
        .route("/sign-in", get().to(account::sign_in_form))
        .route("/sign-in", post().to(account::sign_in))
        .route("/sign-out", post().to(account::sign_out))
        .route("/sign-in/forgotten", post().to(passwords::mail_reset_link))
        .route("/password/{token}", get().to(passwords::show))
        .route("/password/{token}", post().to(passwords::choose))
        .route("/account", get().to(account::show))
        .route("/account/password", post().to(account::change_password))
        .route("/account/tokens", post().to(account::make_token))
        .route("/account/tokens/{id}/revoke", post().to(account::revoke_token))
        .route("/api", get().to(api_reference::show))
        .route("/rulesets", get().to(rulesets::show))
        .route("/rulesets", post().to(rulesets::upload))
        .route("/rulesets/example.toml", get().to(rulesets::example))
        .route("/rulesets/{id}/odds", get().to(odds::of_ruleset))
        .route("/rulesets/{id}/pack.toml", get().to(rulesets::source))
        .route("/rulesets/{id}/reference.pdf", get().to(downloads::ruleset_reference_pdf))
        .route("/rulesets/{id}/remove", post().to(rulesets::remove))
        .route("/demo/organiser", get().to(demo::enter_as_organiser))
        .route("/demo/player", get().to(demo::enter_as_player))
        .route("/demo/captain", get().to(demo::enter_as_captain))
        .route("/p/{token}", get().to(player::open_link))
        .route("/e/{slug}", get().to(public::overview))
        .route("/e/{slug}/sign-up", post().to(public::sign_up))
        .route("/e/{slug}/sign-up/{token}", get().to(invitation::show))
        .route("/e/{slug}/sign-up/{token}", post().to(invitation::accept))
        .route("/e/{slug}/matches/{id}", get().to(matches::show).wrap(shared()))
        .route("/e/{slug}/team-standings", get().to(results::team_standings).wrap(shared_with_players()))
        .route("/e/{slug}/team-standings.csv", get().to(downloads::team_standings_csv))
        .route("/e/{slug}/team-standings.pdf", get().to(downloads::team_standings_pdf))
        .route("/e/{slug}/rounds/{number}", get().to(public::round).wrap(shared()))
        .route("/e/{slug}/rounds/{number}/pairings.pdf", get().to(downloads::pairings_pdf))
        .route("/e/{slug}/rounds/{number}/cards.pdf", get().to(downloads::cards_pdf))
        .route("/e/{slug}/rounds/{number}/slips.pdf", get().to(downloads::slips_pdf))
        .route("/e/{slug}/rounds/{number}/matches.pdf", get().to(downloads::match_sheets_pdf))
        .route("/e/{slug}/rounds/{number}/pack.pdf", get().to(downloads::round_pack_pdf))
        .route("/e/{slug}/missions/{number}", get().to(missions::show).wrap(shared()))
        .route("/e/{slug}/missions/{number}/pictures/{sha256}", get().to(downloads::pictures::show))
        .route("/e/{slug}/reference.pdf", get().to(downloads::reference_pdf))
        .route("/e/{slug}/games/{id}", get().to(game::set_up::show))
        .route("/e/{slug}/games/{id}/odds", get().to(odds::at_game))
        .route("/e/{slug}/standings.csv", get().to(downloads::standings_csv))
        .route("/e/{slug}/players.csv", get().to(downloads::players_csv))
        .route("/e/{slug}/answers.csv", get().to(downloads::answers_csv))
        .route("/e/{slug}/games.csv", get().to(downloads::games_csv))
        .route("/e/{slug}/standings.pdf", get().to(downloads::standings_pdf))
        .route("/e/{slug}/standings/{id}", get().to(explanation::show))
        .route("/e/{slug}/statistics", get().to(results::statistics).wrap(shared()))
        .route("/e/{slug}/crosstable.pdf", get().to(downloads::crosstable_pdf))
        .route("/e/{slug}/bracket", get().to(bracket::show).wrap(shared()))
        .route("/e/{slug}/bracket.pdf", get().to(downloads::bracket_pdf))
        .route("/e/{slug}/grid.pdf", get().to(downloads::grid_pdf))
        .route("/e/{slug}/links.pdf", get().to(downloads::links_pdf))
        .route("/e/{slug}/wall.pdf", get().to(downloads::wall_pdf))
        .route("/e/{slug}/signs.pdf", get().to(downloads::signs_pdf))
        .route("/e/{slug}/terrain.pdf", get().to(downloads::terrain_pdf))
        .route("/e/{slug}/check-in.pdf", get().to(downloads::check_in_pdf))
        .route("/e/{slug}/projector", get().to(projector::show))
        .route("/e/{slug}/join", get().to(join::show))
        .route("/e/{slug}/join", post().to(join::redeem))
        .route("/e/{slug}/join/mail", post().to(join::mail_link))
        .route("/e/{slug}/me/check-in", post().to(player::check_in))
        .route("/e/{slug}/me/leave", post().to(player::leave))
        .route("/e/{slug}/me/contact", post().to(player::set_contact))
        .route("/e/{slug}/me/answers", post().to(player::answer))
        .route("/e/{slug}/me/team", post().to(player::team::arrange))
        .route("/e/{slug}/me/team/status", post().to(player::team::set_status))
        .route("/e/{slug}/me/matches/{id}", post().to(matches::move_as_captain))
        // A phone keeps one unsent form for each address.
        .route("/e/{slug}/me/matches/{id}/seats", post().to(matches::move_as_captain))
        .route("/e/{slug}/me/sign-out", post().to(player::sign_out))
        .route("/e/{slug}/me/games/{id}/agree", post().to(player::agree))
        .route("/e/{slug}/me/games/{id}/set-up", post().to(game::set_up::play))
        .route("/e/{slug}/me/games/{id}/sheet", get().to(game::sheet::show))
        .route("/e/{slug}/me/games/{id}/sheet", post().to(game::sheet::send))
        .configure(archives::routes)
        .configure(desk::routes)
        .configure(lists::routes)
        .configure(people::routes)
        .configure(publishing::routes)
        .configure(seasons::routes)
        .default_service(web::to(home::no_such_page));
    match computer {
        Some(computer) => mount(config.app_data(computer.clone()), pages.configure(computer::routes)),
        None => mount(config, pages),
    }
}

/// The pages that need no database.
pub fn lobby_routes(config: &mut ServiceConfig, computer: &Computer) {
    let pages: Scope =
        web::scope("").configure(computer::lobby_routes).default_service(web::to(computer::lobby::show));
    mount(config.app_data(computer.clone()), pages);
}

fn mount(config: &mut ServiceConfig, pages: Scope) {
    config.route("/assets/{name}", get().to(assets::serve)).service(pages.wrap(from_fn(browser::attend)));
}
