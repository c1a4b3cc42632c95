//! What anyone can see of an event, and signing up for it.

use actix_web::HttpResponse;
use adjutant_domain::standings::{Line, Row};
use askama::Template;
use chrono::Utc;

use super::forms::player::{self as player_form, ArmyChoices};
use super::page::{EventPage, Page, url};
use super::player;
use super::views::GameView;
use crate::actions::access::Visit;
use crate::actions::{documents, players};
use crate::error::{Kind, Result};
use crate::http::{Address, Number, Query};
use crate::model::ids::PlayerId;
use crate::model::player::Player;
use crate::model::round::Round;
use crate::model::standings::{Standings, line_label, place_label};
use crate::model::time::WallTime;

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview<'a> {
    page: &'a EventPage,
    takes_sign_ups: bool,
    sign_up_closes: Option<String>,
    lists_due: Option<String>,
    armies: ArmyChoices,
}

#[derive(Template)]
#[template(path = "pairings.html")]
struct Pairings<'a> {
    page: &'a EventPage,
    round: Option<&'a Round>,
    games: Vec<GameView<'a>>,
    without_game: Vec<(PlayerId, String)>,
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage<'a> {
    page: &'a EventPage,
    standings: &'a Standings<'a>,
    rows: Vec<RowView<'a>>,
    unprintable: Vec<&'a str>,
}

struct RowView<'a> {
    player: &'a Player,
    place: String,
    /// Points, mark and running total.
    rounds: Vec<(String, &'static str, i64)>,
    points: i64,
    figures: Vec<String>,
}

pub async fn overview(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let settings = &page.event().settings;
    let describe = |time: WallTime| time.describe(settings.time_zone);
    page.show(&Overview {
        page: &page,
        takes_sign_ups: page.event().takes_sign_ups(Utc::now()),
        sign_up_closes: settings.registration.closes_at.map(describe),
        lists_due: settings.lists_due_at.map(describe),
        armies: ArmyChoices::new(&page.snapshot.pack),
    })
}

pub async fn sign_up(visit: Visit, Address(from): Address, page: Page) -> Result<HttpResponse> {
    match async { players::sign_up(&visit, from, player_form::read(&page.form)?).await }.await {
        Ok(entered) => {
            let done = page.done(&url(&visit, "/me"), "You are signed up. Save your private link, below.");
            Ok(player::admit(&page, &visit.event().slug, &entered.token, done))
        }
        Err(error) if error.kind == Kind::Forbidden => {
            overview(visit, Page { problem: Some(error), ..page }).await
        }
        Err(error) => overview(visit, page.refusing(error)?).await,
    }
}

pub async fn latest_round(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    pairings(&page, page.snapshot.published().last())
}

pub async fn round(visit: Visit, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    pairings(&page, Some(page.snapshot.visible_round(number, false)?))
}

pub async fn standings(visit: Visit, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let standings = page.snapshot.standings_after(query.number("after")?)?;
    let row = |(player, row)| RowView::new(&standings, player, row);
    page.show(&StandingsPage {
        page: &page,
        standings: &standings,
        rows: standings.rows().map(row).collect(),
        unprintable: if visit.is_staff() { documents::unprintable_names(&page.snapshot) } else { Vec::new() },
    })
}

fn pairings(page: &EventPage, round: Option<&Round>) -> Result<HttpResponse> {
    let snapshot = &page.snapshot;
    let games = round.map(|round| GameView::all(snapshot, round, &snapshot.review(round, false)));
    let without_game = round.map(|round| snapshot.without_game(round));
    page.show(&Pairings {
        page,
        round,
        games: games.unwrap_or_default(),
        without_game: without_game.unwrap_or_default(),
    })
}

impl<'a> RowView<'a> {
    fn new(standings: &Standings<'_>, player: &'a Player, row: &Row) -> Self {
        let round = |(line, running): (&Line, i64)| {
            let (points, mark) = line_label(line);
            (points, mark, running)
        };
        Self {
            player,
            place: place_label(row),
            rounds: row.lines.iter().zip(row.running()).map(round).collect(),
            points: row.points,
            figures: standings.figures(row),
        }
    }
}
