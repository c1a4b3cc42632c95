//! Spreadsheets, archives and paper.

use super::{CSV, PDF};
use crate::api::parameters::*;
use crate::api::route::Access::*;
use crate::api::route::{Route, route};
use crate::api::{archives, files};
use crate::http::downloads;

pub fn files() -> Vec<Route> {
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
            .query(&[DRY_RUN, HEADING_ROW, COLUMNS, NATIONS, SIDES, KEEP_TICKS, AGREE]),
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

pub fn printing() -> Vec<Route> {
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
        route("GET", "/events/{slug}/terrain.pdf", downloads::terrain_pdf)
            .by(Organisers, "The terrain to bring, and a set-up sheet for each table")
            .query(&[TABLE]),
        route("GET", "/events/{slug}/check-in.pdf", downloads::check_in_pdf)
            .by(Organisers, "A sheet for ticking players off at the door"),
    ];
    routes.into_iter().map(|route| route.gives(PDF)).collect()
}
