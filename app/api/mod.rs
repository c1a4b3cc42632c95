//! The JSON API: read the request, call an action, show the answer.

mod archives;
mod body;
mod events;
mod files;
mod games;
mod hall;
pub mod lists;
mod planning;
mod players;
mod prizes;
mod rounds;
mod rulesets;
mod scenarios;
mod staff;
mod standings;

use actix_web::HttpMessage;
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::AUTHORIZATION;
use actix_web::middleware::{Next, from_fn};
use actix_web::web::{self, ServiceConfig, delete, get, patch, post, put};
use actix_web::{HttpRequest, HttpResponse};

use crate::actions::access::{Caller, LinkHolder, Organiser};
use crate::actions::accounts;
use crate::error::{Error, Result};
use crate::http::{self, downloads};

pub fn routes(config: &mut ServiceConfig) {
    let api = web::scope("/api/v1")
        .route("/rulesets", get().to(rulesets::list))
        .route("/rulesets", post().to(rulesets::upload))
        .route("/rulesets/{id}", get().to(rulesets::show))
        .route("/rulesets/{id}", delete().to(rulesets::remove))
        .route("/rulesets/{id}/score", post().to(rulesets::score))
        .route("/rulesets/{id}/reference.pdf", get().to(downloads::ruleset_reference_pdf))
        .route("/events", get().to(events::list))
        .route("/events", post().to(events::create))
        .route("/events/{slug}", get().to(events::show))
        .route("/events/{slug}", patch().to(events::update))
        .route("/events/{slug}", delete().to(events::delete))
        .route("/events/{slug}/close", post().to(events::close))
        .route("/events/{slug}/reopen", post().to(events::reopen))
        .route("/events/{slug}/history", get().to(events::history))
        .route("/events/{slug}/archive", get().to(downloads::archive))
        .route("/events/{slug}/archive", put().to(archives::replace))
        .route("/archives", post().to(archives::restore))
        .route("/events/{slug}/players", get().to(players::list))
        .route("/events/{slug}/players", post().to(players::add))
        .route("/events/{slug}/players/import", post().to(files::import_players))
        .route("/events/{slug}/players.csv", get().to(downloads::players_csv))
        .route("/events/{slug}/games/import", post().to(files::import_games))
        .route("/events/{slug}/games.csv", get().to(downloads::games_csv))
        .route("/events/{slug}/players/{id}", get().to(players::show))
        .route("/events/{slug}/players/{id}", patch().to(players::update))
        .route("/events/{slug}/players/{id}", delete().to(players::remove))
        .route("/events/{slug}/players/{id}/link", post().to(players::renew_link))
        .route("/events/{slug}/me", get().to(players::me))
        .route("/events/{slug}/tables", get().to(planning::tables))
        .route("/events/{slug}/tables/{number}", patch().to(planning::update_table))
        .route("/events/{slug}/arrangements", get().to(planning::arrangements))
        .route("/events/{slug}/arrangements", post().to(planning::arrange))
        .route("/events/{slug}/arrangements/{id}", delete().to(planning::cancel))
        .route("/events/{slug}/rounds/{number}", get().to(rounds::show))
        .route("/events/{slug}/rounds/{number}", post().to(rounds::create))
        .route("/events/{slug}/rounds/{number}", delete().to(rounds::delete))
        .route("/events/{slug}/rounds/{number}/redraw", post().to(rounds::redraw))
        .route("/events/{slug}/rounds/{number}/edits", post().to(rounds::edit))
        .route("/events/{slug}/rounds/{number}/publish", post().to(rounds::publish))
        .route("/events/{slug}/rounds/{number}/unpublish", post().to(rounds::unpublish))
        .route("/events/{slug}/rounds/{number}/pairings.pdf", get().to(downloads::pairings_pdf))
        .route("/events/{slug}/rounds/{number}/cards.pdf", get().to(downloads::cards_pdf))
        .route("/events/{slug}/rounds/{number}/slips.pdf", get().to(downloads::slips_pdf))
        .route("/events/{slug}/rounds/{number}/pack.pdf", get().to(downloads::round_pack_pdf))
        .route("/events/{slug}/rounds/{number}/scenario", get().to(scenarios::plan))
        .route("/events/{slug}/rounds/{number}/scenario", patch().to(scenarios::update_plan))
        .route("/events/{slug}/reference.pdf", get().to(downloads::reference_pdf))
        .route("/events/{slug}/live", get().to(http::live::stream))
        .route("/events/{slug}/games/{id}/set-up", get().to(scenarios::set_up))
        .route("/events/{slug}/games/{id}/set-up", post().to(scenarios::play))
        .route("/events/{slug}/games/{id}", get().to(games::show))
        .route("/events/{slug}/games/{id}/reports", post().to(games::report))
        .route("/events/{slug}/games/{id}/reports", delete().to(games::clear))
        .route("/events/{slug}/games/{id}/agree", post().to(games::agree))
        .route("/events/{slug}/games/{id}/accept", post().to(games::accept))
        .route("/events/{slug}/games/{id}/preview", post().to(games::preview))
        .route("/events/{slug}/games/{id}/postpone", post().to(games::postpone))
        .route("/events/{slug}/games/{id}/resume", post().to(games::resume))
        .route("/events/{slug}/standings", get().to(standings::show))
        .route("/events/{slug}/standings.csv", get().to(downloads::standings_csv))
        .route("/events/{slug}/standings.pdf", get().to(downloads::standings_pdf))
        .route("/events/{slug}/players/{id}/erase", post().to(players::erase))
        .route("/events/{slug}/me/check-in", post().to(hall::check_in))
        .route("/events/{slug}/me/leave", post().to(hall::leave))
        .route("/events/{slug}/check-in/close", post().to(hall::close_check_in))
        .route("/events/{slug}/hall", get().to(hall::show))
        .route("/events/{slug}/clock", post().to(hall::move_clock))
        .route("/events/{slug}/announcements", post().to(hall::announce))
        .route("/events/{slug}/announcements/{id}", delete().to(hall::take_down))
        .route("/events/{slug}/staff", get().to(staff::list))
        .route("/events/{slug}/staff", post().to(staff::appoint))
        .route("/events/{slug}/staff/me", post().to(staff::play_as))
        .route("/events/{slug}/staff/{id}", delete().to(staff::remove))
        .route("/events/{slug}/adjustments", get().to(prizes::adjustments))
        .route("/events/{slug}/adjustments", post().to(prizes::adjust))
        .route("/events/{slug}/adjustments/{id}", delete().to(prizes::cancel_adjustment))
        .route("/events/{slug}/awards", get().to(prizes::awards))
        .route("/events/{slug}/awards", post().to(prizes::give_award))
        .route("/events/{slug}/awards/{id}", delete().to(prizes::remove_award))
        .route("/events/{slug}/statistics", get().to(prizes::statistics))
        .route("/events/{slug}/crosstable.pdf", get().to(downloads::crosstable_pdf))
        .route("/events/{slug}/links.pdf", get().to(downloads::links_pdf))
        .route("/events/{slug}/wall.pdf", get().to(downloads::wall_pdf))
        .route("/events/{slug}/signs.pdf", get().to(downloads::signs_pdf))
        .route("/events/{slug}/check-in.pdf", get().to(downloads::check_in_pdf))
        .configure(lists::routes)
        .default_service(web::to(no_such_route));
    config.service(api.wrap(from_fn(identify)));
}

/// The API never reads cookies, so no other site can make a browser call it.
async fn identify(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    match bearer(request.request()).await {
        Ok(caller) => {
            request.extensions_mut().insert(caller);
            next.call(request).await
        }
        Err(error) => Ok(request.error_response(error)),
    }
}

async fn bearer(request: &HttpRequest) -> Result<Caller> {
    let Some(header) = request.headers().get(AUTHORIZATION) else { return Ok(Caller::default()) };
    let parts = header.to_str().ok().and_then(|header| header.split_once(' '));
    let token = parts
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map_or("", |(_, token)| token.trim());
    let app = http::shared(request)?;
    let caller = if accounts::is_organiser_token(token) {
        Caller { organiser: Organiser::from_token(app, token).await?, player: None }
    } else {
        Caller { organiser: None, player: LinkHolder::from_token(app, token).await? }
    };
    if caller.is_anonymous() {
        return Err(Error::not_signed_in(
            "That token is not valid, or has been revoked. Send `Authorization: Bearer TOKEN`.",
        ));
    }
    Ok(caller)
}

async fn no_such_route() -> Result<HttpResponse> {
    Err(Error::not_found("The API has no such route. Check the path and the method."))
}
