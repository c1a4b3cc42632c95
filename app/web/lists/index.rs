//! A player's own lists, their opponent's outline, and everyone's once they are revealed.

use actix_web::HttpResponse;
use adjutant_domain::tournament::entry::{Army, Entry};
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::round::Round;
use askama::Template;
use chrono::Utc;

use super::{address, deadline, looks};
use crate::actions::access::Visit;
use crate::actions::lists::{self, ListedArmy, Outline, OwnList};
use crate::error::Result;
use crate::web::forms::player::{ArmyChoices, chosen_nation};
use crate::web::page::{EventPage, Page};
use crate::web::player::Sender;

#[derive(Template)]
#[template(path = "lists/index.html")]
struct Index<'a> {
    page: &'a EventPage,
    own: Vec<OwnList>,
    /// `None` while lists are secret.
    revealed: Option<Vec<ListedArmy>>,
    opponents: Vec<(String, Outline)>,
    /// Present if the player has no army for some side.
    another: Option<ArmyChoices>,
    deadline: Option<String>,
}

pub async fn show(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let (states, known) = lists::index(&visit).await?;
    let own = match visit.participant() {
        Ok(player) => lists::all_own(&player).await?,
        Err(_) => Vec::new(),
    };
    let finished = known.into_iter().filter(|listed| listed.status.is_handed_in());
    let player: Option<&Entry> =
        visit.participant().ok().and_then(|player| page.tournament.roster.get(player.id()));
    let has_room: bool = player.is_some_and(|player| page.tournament.has_room_for_army(player, Utc::now()));
    page.show(&Index {
        page: &page,
        own,
        revealed: states.revealed.then(|| finished.collect()),
        opponents: opponents(&page).await?,
        another: has_room.then(|| ArmyChoices::new(&page.tournament.pack)),
        deadline: deadline(&visit),
    })
}

pub async fn add_army(player: Sender, page: Page) -> Result<HttpResponse> {
    let [nation, side] =
        [chosen_nation(&page.form, "nation"), page.form.filled("side")].map(|text| text.map(str::to_owned));
    match lists::add_army(&player, Army { nation, side, ..Army::default() }).await {
        Ok(army) => {
            Ok(page.done(&address(&player, army, ""), "The army is added. It needs a list of its own."))
        }
        Err(error) => show(Visit::clone(&player), page.refusing(error)?).await,
    }
}

/// The visitor's opponents in the latest round, or their next in a league, and what they may know of their armies.
async fn opponents(page: &EventPage) -> Result<Vec<(String, Outline)>> {
    let mut games: Vec<&Game> = page.tournament.left_to_play().into_iter().flat_map(Match::games).collect();
    games.extend(page.tournament.current_round().into_iter().flat_map(Round::games));
    let own = games.into_iter().find_map(|game| Some((game, game.seat_of(page.visit.seated_as()?)?)));
    let Some((game, seat)) = own else { return Ok(Vec::new()) };
    let mut outlines: Vec<(String, Outline)> = Vec::new();
    for (opponent, army) in page.tournament.all_fielded(game, seat.other()) {
        let Some(army) = army.id else { continue };
        outlines.extend(
            lists::outline(&page.visit, army).await?.map(|outline| (opponent.name().to_owned(), outline)),
        );
    }
    Ok(outlines)
}
