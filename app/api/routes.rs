//! Every route of the API. The router and the OpenAPI document are both made from this table.
//!
//! A route's body and answer are read off its handler's signature.

use super::lists::{self, check, list};
use super::parameters::*;
use super::route::Access::*;
use super::route::{Route, Section, route};
use super::{
    archives, events, files, games, hall, matches, missions, openapi, planning, players, prizes, rounds,
    rulesets, scenarios, staff, stages, standings, teams,
};
use crate::http::{downloads, live};

const PDF: &str = "application/pdf";
const CSV: &str = "text/csv";

pub fn sections() -> Vec<Section> {
    let section = |title: &'static str, routes: Vec<Route>| Section { title, routes };
    vec![
        section("Events", events()),
        section("Players", players()),
        section("Teams and pairs", teams()),
        section("Army lists", army_lists()),
        section("Planning", planning()),
        section("Missions", missions()),
        section("Rounds", rounds()),
        section("Games", games()),
        section("Standings", standings()),
        section("The hall", hall()),
        section("Staff", staff()),
        section("Files", files()),
        section("Printing", printing()),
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
        route("DELETE", "/events/{slug}", events::delete).by(Owner, "Delete an event and all that is in it"),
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
        route("GET", "/events/{slug}/players/{id}", players::show).by(Anyone, "Show a player"),
        route("PATCH", "/events/{slug}/players/{id}", players::update)
            .by(Organisers, "Edit, drop or reinstate a player")
            .query(&[AGREE]),
        route("DELETE", "/events/{slug}/players/{id}", players::remove)
            .by(Organisers, "Remove a player who has been in no round"),
        route("POST", "/events/{slug}/players/{id}/link", players::renew_link)
            .by(Organisers, "Revoke a player’s token and make another"),
        route("POST", "/events/{slug}/players/{id}/erase", players::erase)
            .by(Organisers, "Forget a player’s name, club and email, and keep their results"),
        route("GET", "/events/{slug}/me", players::me).by(Player, "Show your own entry"),
        route("POST", "/events/{slug}/me/check-in", hall::check_in).by(Player, "Check in"),
        route("PUT", "/events/{slug}/me/contact", players::set_contact)
            .by(Player, "Show your league opponents a way to reach you"),
        route("POST", "/events/{slug}/me/leave", hall::leave).by(Player, "Leave the event"),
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
            .by(Organisers, "Break up a team that has been in no round"),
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
            .by(Captain, "Take your team out of the event"),
        route("GET", "/events/{slug}/matches/{id}", matches::show)
            .by(Anyone, "Show a match, with its running score"),
        route("POST", "/events/{slug}/matches/{id}/moves", matches::make_move)
            .by(CaptainsOrUmpires, "Settle who plays in a match, and whom")
            .query(&[AGREE]),
    ]
}

fn army_lists() -> Vec<Route> {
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

fn planning() -> Vec<Route> {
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

fn missions() -> Vec<Route> {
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
            .by(PlayersOrUmpires, "Report a result; one from staff is confirmed at once"),
        route("DELETE", "/events/{slug}/games/{id}/reports", games::clear)
            .by(Umpires, "Clear a game’s result and reports"),
        route("POST", "/events/{slug}/games/{id}/agree", games::agree)
            .by(Player, "Agree with your opponent’s report"),
        route("POST", "/events/{slug}/games/{id}/accept", games::accept)
            .by(Umpires, "Confirm a player’s report"),
        route("POST", "/events/{slug}/games/{id}/preview", games::preview)
            .by(Umpires, "See how a result would move the standings, and save nothing"),
        route("PUT", "/events/{slug}/games/{id}/points", games::set_points)
            .by(Umpires, "Set a game’s points by hand, with a reason"),
        route("DELETE", "/events/{slug}/games/{id}/points", games::unset_points)
            .by(Umpires, "Score the game by the rules again"),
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
            .by(Organisers, "Close check-in, and settle the absentees"),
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

fn files() -> Vec<Route> {
    vec![
        route("GET", "/events/{slug}/archive", downloads::archive)
            .by(Organisers, "The whole event, as one JSON document")
            .gives("application/json"),
        route("PUT", "/events/{slug}/archive", archives::replace)
            .by(Owner, "Restore an archive over this event")
            .query(&[AGREE]),
        route("POST", "/archives", archives::restore)
            .by(Account, "Restore an archive as a new event")
            .query(&[NEW_SLUG]),
        route("POST", "/events/{slug}/players/import", files::import_players)
            .by(Organisers, "Add and update players from a spreadsheet or text")
            .query(&[DRY_RUN, HEADING_ROW, COLUMNS, NATIONS, SIDES, KEEP_TICKS]),
        route("GET", "/events/{slug}/players.csv", downloads::players_csv)
            .by(Organisers, "The roster, which imports again unchanged")
            .gives(CSV),
        route("POST", "/events/{slug}/games/import", files::import_games)
            .by(Organisers, "Add rounds and results from a spreadsheet or text")
            .query(&[DRY_RUN, ADD_PLAYERS, HEADING_ROW, COLUMNS, ROUND]),
        route("GET", "/events/{slug}/games.csv", downloads::games_csv)
            .by(Anyone, "The games, which import again unchanged")
            .gives(CSV),
    ]
}

fn printing() -> Vec<Route> {
    let routes = [
        route("GET", "/events/{slug}/rounds/{number}/pairings.pdf", downloads::pairings_pdf)
            .by(Anyone, "A round’s pairings, by name and by table"),
        route("GET", "/events/{slug}/rounds/{number}/cards.pdf", downloads::cards_pdf)
            .by(Anyone, "A scenario card for each game, or one mission sheet for all")
            .query(&[TABLE, BLANK]),
        route("GET", "/events/{slug}/rounds/{number}/slips.pdf", downloads::slips_pdf)
            .by(Anyone, "A result slip for each game"),
        route("GET", "/events/{slug}/rounds/{number}/matches.pdf", downloads::match_sheets_pdf)
            .by(Anyone, "A sheet for each match of a team event"),
        route("GET", "/events/{slug}/rounds/{number}/pack.pdf", downloads::round_pack_pdf)
            .by(Anyone, "All of a round’s papers in one file"),
        route("GET", "/events/{slug}/standings.pdf", downloads::standings_pdf)
            .by(Anyone, "The standings")
            .query(&[AFTER, STAGE, RAW]),
        route("GET", "/events/{slug}/team-standings.pdf", downloads::team_standings_pdf)
            .by(Anyone, "The standings of the teams or pairs")
            .query(&[AFTER, STAGE, RAW]),
        route("GET", "/events/{slug}/crosstable.pdf", downloads::crosstable_pdf)
            .by(Anyone, "Every player’s opponents and results"),
        route("GET", "/events/{slug}/bracket.pdf", downloads::bracket_pdf)
            .by(Anyone, "The knockout’s bracket"),
        route("GET", "/events/{slug}/grid.pdf", downloads::grid_pdf)
            .by(Anyone, "The results grid of each group or league")
            .query(&[STAGE]),
        route("GET", "/events/{slug}/reference.pdf", downloads::reference_pdf)
            .by(Anyone, "The event’s reference sheet"),
        route("GET", "/events/{slug}/lists/{id}/roster.pdf", downloads::lists::roster)
            .by(ListReaders, "An army’s roster sheet")
            .query(&[SHOW]),
        route("GET", "/events/{slug}/rosters.pdf", downloads::lists::all_rosters)
            .by(AllStaff, "Every army’s roster sheet"),
        route("GET", "/events/{slug}/links.pdf", downloads::links_pdf)
            .by(Organisers, "A slip for each player, with their private link")
            .query(&[PLAYER]),
        route("GET", "/events/{slug}/wall.pdf", downloads::wall_pdf)
            .by(Organisers, "A poster with the event’s address"),
        route("GET", "/events/{slug}/signs.pdf", downloads::signs_pdf)
            .by(Organisers, "A sign for each table"),
        route("GET", "/events/{slug}/check-in.pdf", downloads::check_in_pdf)
            .by(Organisers, "A sheet for ticking players off at the door"),
    ];
    routes.into_iter().map(|route| route.gives(PDF)).collect()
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
        route("GET", "/events/{slug}/factions", rulesets::factions)
            .by(Anyone, "Show an event’s factions and sides"),
        route("PUT", "/events/{slug}/factions", rulesets::set_factions)
            .by(Organisers, "Replace them, for this event"),
        route("POST", "/events/{slug}/ruleset", rulesets::save_own)
            .by(Organisers, "Save an event’s game, as it is set up, as a ruleset of your own"),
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
