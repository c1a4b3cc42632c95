//! The organiser's pages for one event.

mod announcements;
mod check_in;
mod entry_terms;
mod factions;
mod files;
mod format;
mod game;
mod hall;
mod history;
mod league;
mod mail;
mod map_editor;
mod messages;
mod missions;
mod overview;
mod penalties;
mod places;
mod planning;
mod player;
mod player_choices;
mod players;
mod players_table;
mod prizes;
mod returning;
mod round;
mod round_edits;
mod scenarios;
mod scoring;
mod settings;
mod slip;
mod staff;
mod standings;
mod team;
mod team_rules;
mod teams;
mod terrain;

use actix_web::web::{ServiceConfig, get, post};

use super::matches;
pub use places::places;
pub use player_choices::PlayerChoices;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/e/{slug}/desk", get().to(overview::show))
        .route("/e/{slug}/desk/slip", post().to(slip::enter))
        .route("/e/{slug}/desk/close", post().to(overview::close))
        .route("/e/{slug}/desk/reopen", post().to(overview::reopen))
        .route("/e/{slug}/desk/players", get().to(players::show))
        .route("/e/{slug}/desk/players", post().to(players::add))
        .route("/e/{slug}/desk/players/paste", post().to(players::paste))
        .route("/e/{slug}/desk/players/sign-up", post().to(players::set_sign_up))
        .route("/e/{slug}/desk/players/edits", post().to(players::treat))
        .route("/e/{slug}/desk/players/returning", get().to(returning::show))
        .route("/e/{slug}/desk/players/returning", post().to(returning::add))
        .route("/e/{slug}/desk/players/money", get().to(entry_terms::money))
        .route("/e/{slug}/desk/players/answers", get().to(entry_terms::answers))
        .route("/e/{slug}/desk/players/messages", get().to(messages::show))
        .route("/e/{slug}/desk/players/messages", post().to(messages::send))
        .route("/e/{slug}/desk/players/messages/preview", post().to(messages::preview))
        .route("/e/{slug}/desk/players/messages/{id}/remove", post().to(messages::remove))
        .route("/e/{slug}/desk/players/{id}/person", post().to(returning::settle))
        .route("/e/{slug}/desk/players/{id}", get().to(player::show))
        .route("/e/{slug}/desk/players/{id}", post().to(player::update))
        .route("/e/{slug}/desk/players/{id}/status", post().to(player::set_status))
        .route("/e/{slug}/desk/players/{id}/link", post().to(player::renew_link))
        .route("/e/{slug}/desk/players/{id}/credit", post().to(player::credit))
        .route("/e/{slug}/desk/players/{id}/remove", post().to(player::remove))
        .route("/e/{slug}/desk/players/{id}/erase", post().to(player::erase))
        .route("/e/{slug}/desk/teams", get().to(teams::show))
        .route("/e/{slug}/desk/teams", post().to(teams::add))
        .route("/e/{slug}/desk/teams/{id}", get().to(team::show))
        .route("/e/{slug}/desk/teams/{id}", post().to(team::update))
        .route("/e/{slug}/desk/teams/{id}/players", post().to(team::change_players))
        .route("/e/{slug}/desk/teams/{id}/status", post().to(player::set_status))
        .route("/e/{slug}/desk/teams/{id}/link", post().to(player::renew_link))
        .route("/e/{slug}/desk/teams/{id}/credit", post().to(player::credit))
        .route("/e/{slug}/desk/teams/{id}/remove", post().to(team::remove))
        .route("/e/{slug}/desk/matches/{id}", get().to(matches::show_on_desk))
        .route("/e/{slug}/desk/matches/{id}", post().to(matches::move_as_staff))
        .route("/e/{slug}/desk/settings/teams", get().to(team_rules::show))
        .route("/e/{slug}/desk/settings/teams", post().to(team_rules::update))
        .route("/e/{slug}/desk/check-in", get().to(check_in::show))
        .route("/e/{slug}/desk/check-in/open", post().to(check_in::open))
        .route("/e/{slug}/desk/check-in/close", post().to(check_in::close))
        .route("/e/{slug}/desk/check-in/{id}", post().to(check_in::mark))
        .route("/e/{slug}/desk/hall", get().to(hall::show))
        .route("/e/{slug}/desk/hall/address", post().to(hall::choose_address))
        .route("/e/{slug}/desk/mail", get().to(mail::show))
        .route("/e/{slug}/desk/mail/retry", post().to(mail::retry))
        .route("/e/{slug}/desk/mail/{id}/discard", post().to(mail::discard))
        .route("/e/{slug}/desk/clock", post().to(hall::move_clock))
        .route("/e/{slug}/desk/announcements", get().to(announcements::show))
        .route("/e/{slug}/desk/announcements", post().to(announcements::announce))
        .route("/e/{slug}/desk/announcements/{id}/remove", post().to(announcements::take_down))
        .route("/e/{slug}/desk/staff", get().to(staff::show))
        .route("/e/{slug}/desk/staff", post().to(staff::appoint))
        .route("/e/{slug}/desk/staff/me", post().to(staff::play_as))
        .route("/e/{slug}/desk/staff/{id}/remove", post().to(staff::remove))
        .route("/e/{slug}/desk/penalties", get().to(penalties::show))
        .route("/e/{slug}/desk/penalties", post().to(penalties::give))
        .route("/e/{slug}/desk/penalties/{id}/remove", post().to(penalties::take_back))
        .route("/e/{slug}/desk/standings", get().to(standings::show))
        .route("/e/{slug}/desk/prizes", get().to(prizes::show))
        .route("/e/{slug}/desk/prizes/hold", post().to(prizes::hold_standings))
        .route("/e/{slug}/desk/prizes/leave-season", post().to(prizes::leave_season))
        .route("/e/{slug}/desk/prizes/one-each", post().to(prizes::set_one_each))
        .route("/e/{slug}/desk/prizes/scores", post().to(prizes::set_soft_scores))
        .route("/e/{slug}/desk/prizes/awards", post().to(prizes::give_award))
        .route("/e/{slug}/desk/prizes/awards/{id}/remove", post().to(prizes::remove_award))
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
        .route("/e/{slug}/desk/games/{id}/points", post().to(game::set_points))
        .route("/e/{slug}/desk/games/{id}/postpone", post().to(game::postpone))
        .route("/e/{slug}/desk/games/{id}/take-back", post().to(game::take_back))
        .route("/e/{slug}/desk/scenarios", get().to(scenarios::show))
        .route("/e/{slug}/desk/scenarios/modifiers", post().to(scenarios::set_modifier))
        .route("/e/{slug}/desk/scenarios/{number}", get().to(scenarios::show_plan))
        .route("/e/{slug}/desk/scenarios/{number}", post().to(scenarios::update_plan))
        .route("/e/{slug}/desk/scenarios/{number}/publish", post().to(missions::publish))
        .route("/e/{slug}/desk/scenarios/{number}/unpublish", post().to(missions::withdraw))
        .route("/e/{slug}/desk/scenarios/{number}/pictures", post().to(missions::add_picture))
        .route("/e/{slug}/desk/scenarios/{number}/pictures/{sha256}", post().to(missions::label_picture))
        .route(
            "/e/{slug}/desk/scenarios/{number}/pictures/{sha256}/remove",
            post().to(missions::remove_picture),
        )
        .route("/e/{slug}/desk/terrain", get().to(terrain::show))
        .route("/e/{slug}/desk/terrain", post().to(terrain::roll_all))
        .route("/e/{slug}/desk/terrain/owned", post().to(terrain::set_owned))
        .route("/e/{slug}/desk/terrain/remove", post().to(terrain::remove_all))
        .route("/e/{slug}/desk/terrain/{number}", get().to(map_editor::show))
        .route("/e/{slug}/desk/terrain/{number}", post().to(map_editor::edit))
        .route("/e/{slug}/desk/terrain/{number}/roll", post().to(terrain::roll))
        .route("/e/{slug}/desk/terrain/{number}/keep", post().to(terrain::keep))
        .route("/e/{slug}/desk/terrain/{number}/remove", post().to(terrain::remove))
        .route("/e/{slug}/desk/files", get().to(files::show))
        .route("/e/{slug}/desk/files", post().to(files::import))
        .route("/e/{slug}/desk/settings/scoring", get().to(scoring::show))
        .route("/e/{slug}/desk/settings/scoring", post().to(scoring::update))
        .route("/e/{slug}/desk/settings/factions", get().to(factions::show))
        .route("/e/{slug}/desk/settings/factions", post().to(factions::update))
        .route("/e/{slug}/desk/settings/entry", get().to(entry_terms::show))
        .route("/e/{slug}/desk/settings/entry", post().to(entry_terms::update))
        .route("/e/{slug}/desk/format", get().to(format::show))
        .route("/e/{slug}/desk/format", post().to(format::update))
        .route("/e/{slug}/desk/league", get().to(league::show))
        .route("/e/{slug}/desk/league", post().to(league::set_dates))
        .route("/e/{slug}/desk/history", get().to(history::show))
        .configure(settings::routes);
}
