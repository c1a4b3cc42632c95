//! What anyone can see of an event, and signing up for it.

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use adjutant_domain::time::WallTime;
use adjutant_domain::tournament::entry::{Details, Entry, EntryStatus};
use adjutant_domain::tournament::review::Review;
use adjutant_domain::tournament::round::Round;
use askama::Template;
use chrono::Utc;

use super::forms::player::{self as player_form, ArmyChoices};
use super::matches::view::MatchView;
use super::page::{EventPage, Page, url};
use super::views::GameView;
use super::{markdown, player};
use crate::actions::access::Visit;
use crate::actions::players::Entered;
use crate::actions::seasons::{self, Season};
use crate::actions::{attendance, players, teams};
use crate::error::{Kind, Result};
use crate::http::{Address, Number};

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview<'a> {
    page: &'a EventPage,
    takes_sign_ups: bool,
    is_full: bool,
    sign_up_opens: Option<String>,
    sign_up_closes: Option<String>,
    about: Option<String>,
    timetable: Option<String>,
    how_to_pay: Option<String>,
    seasons: Vec<Season>,
    /// In the order in which they move up.
    waiting: Vec<&'a Entry>,
    lists_due: Option<String>,
    armies: ArmyChoices,
}

#[derive(Template)]
#[template(path = "pairings.html")]
struct Pairings<'a> {
    page: &'a EventPage,
    round: Option<&'a Round>,
    games: Vec<GameView<'a>>,
    matches: Vec<MatchView<'a>>,
    without_game: Vec<(EntryId, String)>,
}

pub async fn overview(visit: Visit, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&visit).await?;
    page.form.suggest("as", "captain");
    let settings = &page.event().settings;
    let describe = |time: WallTime| time.describe(settings.time_zone);
    page.show(&Overview {
        page: &page,
        takes_sign_ups: page.event().takes_sign_ups(Utc::now()),
        is_full: page.tournament.places().status_of_newcomer(&Details::default()) == EntryStatus::Waiting,
        sign_up_opens: (settings.registration.opens_at)
            .filter(|time| settings.registration.open && !time.has_passed(settings.time_zone, Utc::now()))
            .map(describe),
        about: settings.about.as_deref().map(markdown::to_html),
        timetable: settings.timetable.as_deref().map(markdown::to_html),
        how_to_pay: settings
            .fee
            .as_ref()
            .and_then(|fee| fee.how_to_pay.as_deref())
            .map(markdown::with_bare_links),
        seasons: seasons::counting(&visit).await?,
        waiting: page.tournament.roster.waiting(),
        sign_up_closes: settings.registration.closes_at.map(describe),
        lists_due: settings.lists_due_at.map(describe),
        armies: ArmyChoices::new(&page.tournament.pack),
    })
}

pub async fn sign_up(visit: Visit, Address(from): Address, page: Page) -> Result<HttpResponse> {
    if !page.form.has("name")
        && let Ok(participant) = visit.participant()
    {
        return match attendance::rejoin(&participant).await {
            Ok(status) => {
                Ok(page.done(&url(&visit, "/me"), signed_up(status == EntryStatus::Waiting, "again")))
            }
            Err(error) if error.kind == Kind::Forbidden => Ok(page.warn(&url(&visit, "/me"), error)),
            Err(error) => page.turn_back(&url(&visit, "/me"), error),
        };
    }
    let entered = async {
        let (own, team) = (player_form::read(&page.form)?, page.form.filled("team").map(str::to_owned));
        match page.form.text("as") {
            role @ ("captain" | "non-player") => {
                teams::sign_up(&visit, from, team, own, role == "captain").await
            }
            _ => players::sign_up(&visit, from, own).await,
        }
    };
    match entered.await {
        Ok(entered) => Ok(welcome(&page, &visit, &entered)),
        Err(error) if error.kind == Kind::Forbidden => {
            overview(visit, Page { problem: Some(error), ..page }).await
        }
        Err(error) => overview(visit, page.refusing(error)?).await,
    }
}

/// Signs the browser in as a player who has just signed up.
pub fn welcome(page: &Page, visit: &Visit, entered: &Entered) -> HttpResponse {
    let news: String = signed_up(entered.is_waiting, &format!("as {}", entered.player.name()));
    let done: HttpResponse = page.done(&url(visit, "/me"), format!("{news} Save your private link, below."));
    player::admit(page, &visit.event().slug, &entered.token, done)
}

fn signed_up(is_waiting: bool, how: &str) -> String {
    format!("You are {} {how}.", if is_waiting { "on the waiting list" } else { "signed up" })
}

pub async fn latest_round(visit: Visit, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let tournament = page.tournament.clone();
    pairings(page, tournament.current_round()).await
}

pub async fn round(visit: Visit, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let tournament = page.tournament.clone();
    pairings(page, Some(tournament.visible_round(number, false)?)).await
}

async fn pairings(mut page: EventPage, round: Option<&Round>) -> Result<HttpResponse> {
    page.link_lists(None).await?;
    let tournament = &page.tournament;
    let reviewed: Option<(&Round, Review)> = round.map(|round| (round, tournament.review(round, false)));
    let games = reviewed.as_ref().map(|(round, review)| GameView::all(tournament, round, review));
    let matches = reviewed.as_ref().map(|(round, review)| MatchView::all(tournament, round, review));
    let without_game = round.map(|round| tournament.without_game(round));
    page.show(&Pairings {
        page: &page,
        round,
        games: games.unwrap_or_default(),
        matches: matches.unwrap_or_default(),
        without_game: without_game.unwrap_or_default(),
    })
}
