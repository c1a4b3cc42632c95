//! Odds and dice, at a game or for a ruleset alone. The form is a query, since it saves nothing.

mod view;

use std::sync::Arc;

use actix_web::{HttpResponse, ResponseError};
use adjutant_domain::ids::GameId;
use adjutant_domain::odds::{Kind, KnownAtTable};
use adjutant_domain::rulesets::Pack;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use askama::Template;
use view::OddsView;

use super::page::{EventPage, Page, redirect};
use super::views::GameView;
use crate::actions::access::{Caller, Visit};
use crate::actions::{App, odds, rulesets};
use crate::error::Result;
use crate::http::{Fields, Id, Query, RulesetId};

const NEW_ROLL: &str = "new";

#[derive(Template)]
#[template(path = "odds/ruleset.html")]
struct RulesetPage<'a> {
    page: &'a Page,
    pack: &'a Pack,
    odds: &'a OddsView,
}

#[derive(Template)]
#[template(path = "odds/game.html")]
struct GamePage<'a> {
    page: &'a EventPage,
    view: GameView<'a>,
    pack: &'a Pack,
    odds: &'a OddsView,
}

pub async fn of_ruleset(
    app: App,
    caller: Caller,
    RulesetId(id): RulesetId,
    Query(query): Query,
    page: Page,
) -> Result<HttpResponse> {
    if query.is("roll", NEW_ROLL) {
        return seed_the_roll(&page, query);
    }
    let pack: Pack = rulesets::find(&app, caller.organiser.as_ref(), &id).await?;
    let odds: OddsView = OddsView::new(&pack, query, KnownAtTable::default()).await?;
    show(&page, &RulesetPage { page: &page, pack: &pack, odds: &odds }, &odds)
}

pub async fn at_game(visit: Visit, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    if query.is("roll", NEW_ROLL) {
        return seed_the_roll(&page, query);
    }
    let page: EventPage = page.within(&visit).await?;
    let tournament: &Arc<Tournament> = &page.tournament;
    let game: &Game = tournament.game(GameId(id))?;
    let table: KnownAtTable = odds::table(&visit, tournament, game).await?;
    let odds: OddsView = OddsView::new(&tournament.pack, query, table).await?;
    let view: GameView<'_> = GameView::new(tournament, game);
    show(&page, &GamePage { page: &page, view, pack: &tournament.pack, odds: &odds }, &odds)
}

/// The seed goes in the address, so a page that is loaded again has the same dice, and each press has new ones.
fn seed_the_roll(page: &Page, mut query: Fields) -> Result<HttpResponse> {
    query.set("roll", odds::fresh_seed()?);
    Ok(redirect(&format!("{}?{}", page.request.path(), query.encode())))
}

/// A refusal takes the place of the result, and not the top of the page, which a phone has scrolled past.
fn show(page: &Page, template: &impl Template, odds: &OddsView) -> Result<HttpResponse> {
    let mut response: HttpResponse = page.show(template)?;
    if let Err(refusal) = &odds.result {
        *response.status_mut() = refusal.status_code();
    }
    Ok(response)
}
