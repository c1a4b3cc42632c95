//! Every route of the API. The router and the OpenAPI document are both made from this table.
//!
//! A route's body and answer are read off its handler's signature.

mod club;
mod documents;
mod preparation;

use super::lists::{self, check};
use super::parameters::*;
use super::route::Access::*;
use super::route::{Route, Section, route};
use super::{
    events, games, hall, matches, odds, openapi, players, prizes, rounds, rulesets, scenarios, staff, stages,
    standings, teams,
};
use crate::http::{downloads, live};

const PDF: &str = "application/pdf";
const CSV: &str = "text/csv";

pub fn sections() -> Vec<Section> {
    let section = |title: &'static str, routes: Vec<Route>| Section { title, routes };
    vec![
        section("Events", events()),
        section("Players", players()),
        section("Fees, questions and handouts", club::entry_terms()),
        section("Teams and pairs", teams()),
        section("Army lists", preparation::army_lists()),
        section("Planning", preparation::planning()),
        section("Missions", preparation::missions()),
        section("Terrain", preparation::terrain()),
        section("Rounds", rounds()),
        section("Games", games()),
        section("Standings", standings()),
        section("The hall", hall()),
        section("Staff", staff()),
        section("Files", documents::files()),
        section("Printing", documents::printing()),
        section("Messages", club::messages()),
        section("Publishing", club::publishing()),
        section("People", club::people()),
        section("Seasons", club::seasons()),
        section("Rulesets", rulesets()),
        section("Reference", reference()),
    ]
}

fn events() -> Vec<Route> {
    vec![
        route("GET", "/events", events::list).by(Account, "List your events"),
        route("POST", "/events", events::create).by(Account, "Create an event").reads(events::new_event),
        route("GET", "/events/{slug}", events::show).by(Anyone, "Show an event"),
        route("PATCH", "/events/{slug}", events::update)
            .by(Organisers, "Change an event’s settings")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}", events::delete)
            .by(Owner, "Delete an event and all that is in it")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/close", events::close)
            .by(Organisers, "Close an event to changes")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/reopen", events::reopen).by(Organisers, "Reopen a closed event"),
        route("GET", "/events/{slug}/history", events::history)
            .by(Organisers, "Read who changed what, newest first")
            .query(&[BEFORE]),
        route("GET", "/events/{slug}/live", live::stream)
            .by(Anyone, "Hear of each change, as server-sent events")
            .query(&[OWN, SEEN])
            .gives("text/event-stream"),
    ]
}

fn players() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/players", players::list).by(Anyone, "List the players"),
        route("POST", "/events/{slug}/players", players::add)
            .by(SignUpOrOrganisers, "Add a player, or sign up"),
        route("POST", "/events/{slug}/players/edits", players::treat)
            .by(Organisers, "Tick or drop many players at once")
            .query(&[AGREE]),
        route("GET", "/events/{slug}/players/{id}", players::show).by(Anyone, "Show a player"),
        route("PATCH", "/events/{slug}/players/{id}", players::update)
            .by(Organisers, "Edit, drop or reinstate a player")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/players/{id}", players::remove)
            .by(Organisers, "Remove a player who has been in no round")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/players/{id}/link", players::renew_link)
            .by(Organisers, "Revoke a player’s token and make another"),
        route("POST", "/events/{slug}/players/{id}/erase", players::erase)
            .by(Organisers, "Forget a player’s name, club, email and answers, and keep their results"),
        route("GET", "/events/{slug}/me", players::me).by(Player, "Show your own entry"),
        route("POST", "/events/{slug}/me/check-in", hall::check_in).by(Player, "Check in"),
        route("PUT", "/events/{slug}/me/contact", players::set_contact)
            .by(Player, "Show your league opponents a way to reach you"),
        route("POST", "/events/{slug}/me/leave", hall::leave).by(Player, "Leave the event").query(&[AGREE]),
    ]
}

fn teams() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/teams", teams::list).by(Anyone, "List the teams or pairs"),
        route("POST", "/events/{slug}/teams", teams::add)
            .by(Organisers, "Make a team or pair of some players"),
        route("GET", "/events/{slug}/teams/{id}", teams::show).by(Anyone, "Show a team"),
        route("PATCH", "/events/{slug}/teams/{id}", teams::update)
            .by(Organisers, "Edit, drop or reinstate a team")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/teams/{id}", teams::remove)
            .by(Organisers, "Break up a team that has been in no round")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/teams/{id}/link", teams::renew_link)
            .by(Organisers, "Revoke the link by which players join a team, and make another"),
        route("POST", "/events/{slug}/team-sign-ups", teams::sign_up)
            .by(SignUp, "Sign a team up, with its captain"),
        route("POST", "/events/{slug}/team-links/{token}", teams::join)
            .by(Invited, "Join a team, as a new player or as one who has signed up alone"),
        route("PUT", "/events/{slug}/me/team", teams::arrange)
            .by(Captain, "Put your team in order, take players out, or hand it over")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/me/team/leave", teams::withdraw)
            .by(Captain, "Take your team out of the event")
            .query(&[AGREE]),
        route("GET", "/events/{slug}/matches/{id}", matches::show)
            .by(Anyone, "Show a match, with its running score"),
        route("POST", "/events/{slug}/matches/{id}/moves", matches::make_move)
            .by(CaptainsOrUmpires, "Settle who plays in a match, and whom")
            .query(&[AGREE]),
    ]
}

fn rounds() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/rounds/{number}", rounds::show)
            .by(Anyone, "Show a round; a draft is for staff only"),
        route("POST", "/events/{slug}/rounds/{number}", rounds::create)
            .by(Organisers, "Draw a round as a draft, or make it by hand")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/rounds/{number}", rounds::delete)
            .by(Organisers, "Delete the latest round, or a whole league by its first round")
            .query(&[FORCE]),
        route("POST", "/events/{slug}/rounds/{number}/redraw", rounds::redraw)
            .by(Organisers, "Draw a draft again, keeping its pinned games")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/rounds/{number}/edits", rounds::edit)
            .by(Organisers, "Make one change to a round’s pairings")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/rounds/{number}/publish", rounds::publish)
            .by(Organisers, "Publish a draft"),
        route("POST", "/events/{slug}/rounds/{number}/unpublish", rounds::unpublish)
            .by(Organisers, "Make a published round a draft again")
            .query(&[AGREE]),
        route("GET", "/events/{slug}/stages", stages::list)
            .by(Anyone, "List the stages, with their rounds and entrants"),
        route("POST", "/events/{slug}/play-by", stages::set_play_by)
            .by(Organisers, "Set the dates by which a league’s rounds are to be played"),
    ]
}

fn games() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/games/{id}", games::show).by(Anyone, "Show a game"),
        route("GET", "/events/{slug}/games/{id}/set-up", scenarios::set_up)
            .by(Anyone, "Show how far a game’s set-up has got"),
        route("POST", "/events/{slug}/games/{id}/set-up", scenarios::play)
            .by(PlayersOrUmpires, "Take the next step of a set-up; staff can only undo one"),
        route("POST", "/events/{slug}/games/{id}/reports", games::report)
            .by(PlayersOrUmpires, "Report a result; one from staff is confirmed at once")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/games/{id}/reports", games::clear)
            .by(Umpires, "Clear a game’s result and reports"),
        route("POST", "/events/{slug}/games/{id}/agree", games::agree)
            .by(Player, "Agree with your opponent’s report"),
        route("POST", "/events/{slug}/games/{id}/accept", games::accept)
            .by(Umpires, "Confirm a player’s report")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/games/{id}/preview", games::preview)
            .by(Umpires, "See how a result would move the standings, and save nothing"),
        route("PUT", "/events/{slug}/games/{id}/points", games::set_points)
            .by(Umpires, "Set a game’s points by hand, with a reason")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/games/{id}/points", games::unset_points)
            .by(Umpires, "Score the game by the rules again")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/games/{id}/postpone", games::postpone)
            .by(Umpires, "Let the next round be drawn without this result"),
        route("POST", "/events/{slug}/games/{id}/resume", games::resume).by(Umpires, "End a postponement"),
    ]
}

fn standings() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/standings", standings::show)
            .by(Anyone, "Show the standings, unless they are held back")
            .query(&[AFTER, STAGE]),
        route("GET", "/events/{slug}/standings.csv", downloads::standings_csv)
            .by(Anyone, "The standings, for a spreadsheet")
            .query(&[AFTER, STAGE, RAW])
            .gives(CSV),
        route("GET", "/events/{slug}/team-standings", standings::of_teams)
            .by(Anyone, "Show the standings of the teams or pairs")
            .query(&[AFTER, STAGE]),
        route("GET", "/events/{slug}/team-standings.csv", downloads::team_standings_csv)
            .by(Anyone, "Their standings, for a spreadsheet")
            .query(&[AFTER, STAGE, RAW])
            .gives(CSV),
        route("GET", "/events/{slug}/statistics", prizes::statistics)
            .by(Anyone, "Show how each side, nation and scenario has fared"),
        route("GET", "/events/{slug}/adjustments", prizes::adjustments)
            .by(Anyone, "List penalties and bonuses"),
        route("POST", "/events/{slug}/adjustments", prizes::adjust).by(Organisers, "Give a penalty or bonus"),
        route("DELETE", "/events/{slug}/adjustments/{id}", prizes::cancel_adjustment)
            .by(Organisers, "Cancel a penalty or bonus"),
        route("GET", "/events/{slug}/awards", prizes::awards)
            .by(Anyone, "List the awards; they are for staff only until the event closes"),
        route("POST", "/events/{slug}/awards", prizes::give_award)
            .by(Organisers, "Give an award of your own"),
        route("DELETE", "/events/{slug}/awards/{id}", prizes::remove_award)
            .by(Organisers, "Take back an award"),
    ]
}

fn hall() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/hall", hall::show).by(Anyone, "Show the clock and the announcements"),
        route("POST", "/events/{slug}/clock", hall::move_clock)
            .by(Umpires, "Start, pause, extend or stop the clock"),
        route("POST", "/events/{slug}/announcements", hall::announce).by(Umpires, "Make an announcement"),
        route("DELETE", "/events/{slug}/announcements/{id}", hall::take_down)
            .by(Umpires, "Take an announcement down"),
        route("POST", "/events/{slug}/check-in/close", hall::close_check_in)
            .by(Organisers, "Close check-in, and settle the absentees")
            .query(&[AGREE]),
    ]
}

fn staff() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/staff", staff::list).by(AllStaff, "List the staff"),
        route("POST", "/events/{slug}/staff", staff::appoint)
            .by(Owner, "Appoint someone, or change their role"),
        route("POST", "/events/{slug}/staff/me", staff::play_as).by(AllStaff, "Say which player you are"),
        route("DELETE", "/events/{slug}/staff/{id}", staff::remove).by(Owner, "Take someone off the staff"),
    ]
}

fn rulesets() -> Vec<Route> {
    vec![
        route("GET", "/rulesets", rulesets::list).by(Anyone, "List the built-in rulesets, and your own"),
        route("POST", "/rulesets", rulesets::upload).by(Account, "Upload a ruleset pack, as a TOML file"),
        route("GET", "/rulesets/{id}", rulesets::show).by(Anyone, "Show a ruleset, with its source"),
        route("DELETE", "/rulesets/{id}", rulesets::remove).by(Account, "Remove a ruleset of your own"),
        route("POST", "/rulesets/{id}/score", rulesets::score)
            .by(Anyone, "Score a report under default scoring, and save nothing")
            .query(&[ARMY_SIZE]),
        route("POST", "/rulesets/{id}/odds", odds::work_out)
            .by(Anyone, "Work out the exact odds of a roll at the table, or roll it")
            .reads(odds::request),
        route("GET", "/events/{slug}/factions", rulesets::factions)
            .by(Anyone, "Show an event’s factions and sides"),
        route("PUT", "/events/{slug}/factions", rulesets::set_factions)
            .by(Organisers, "Replace them, for this event")
            .query(&[AGREE]),
        route("POST", "/events/{slug}/ruleset", rulesets::save_own)
            .by(Organisers, "Save an event’s game, as it is set up, as a ruleset of your own")
            .query(&[AGREE]),
        route("POST", "/rulesets/{id}/check", check::check)
            .by(Anyone, "Price and check an army, and save nothing")
            .reads(lists::games::check_request),
        route("GET", "/rulesets/{id}/reference.pdf", downloads::ruleset_reference_pdf)
            .by(Anyone, "A ruleset’s reference sheet")
            .gives(PDF),
    ]
}

fn reference() -> Vec<Route> {
    vec![route("GET", "/openapi.json", openapi::serve).by(Anyone, "This API, as an OpenAPI 3.1 document")]
}
