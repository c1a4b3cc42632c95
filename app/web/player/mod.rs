//! A player's own page: their table, the report form, and their games so far.

mod outlook;
mod own_game;
mod record;
mod sender;
pub mod team;

use actix_web::HttpResponse;
use adjutant_domain::ids::{ArmyId, GameId};
use adjutant_domain::reporting::Status;
use adjutant_domain::rulesets::Report;
use adjutant_domain::standings::Line;
use adjutant_domain::tournament::entry::{Entry, EntryStatus};
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::labels::place_label;
use adjutant_domain::tournament::scenario::SetUps;
use askama::Template;
use chrono::Utc;
use own_game::{OwnGame, own_games};
use record::RecordRow;
pub use sender::{Sender, basis};
use team::OwnTeam;

use super::cookies;
use super::forms::entry_terms;
use super::forms::score::{self, ScoreForm};
use super::lists::looks;
use super::page::{EventPage, Page, redirect, url};
use crate::actions::access::{LinkHolder, Participant};
use crate::actions::{App, attendance, links, lists, players, reports, set_up};
use crate::error::{Error, Result};
use crate::http::{Id, Token};

const SIGNED_IN_DAYS: i64 = 365;

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerPage<'a> {
    page: &'a EventPage,
    player: &'a Entry,
    /// Whoever is drawn for them: they, or their team or pair.
    entrant: &'a Entry,
    team: Option<OwnTeam<'a>>,
    /// This round's game, then any earlier one that is still open.
    games: Vec<OwnGame<'a>>,
    /// Those of a league that they can still report, soonest first.
    fixtures: Vec<OwnGame<'a>>,
    /// Why they have no game in the latest round.
    without_game: Option<String>,
    /// Where they stand in a group or a knockout.
    outlook: Option<String>,
    record: Vec<RecordRow>,
    has_played: bool,
    is_in_league: bool,
    can_sign_up_again: bool,
    /// Place and points.
    standing: Option<(String, i64)>,
    link: String,
    lists: Vec<lists::OwnList>,
}

pub async fn open_link(app: App, Token(token): Token, page: Page) -> Result<HttpResponse> {
    let holder = LinkHolder::from_token(&app, &token).await?.ok_or_else(|| {
        Error::not_found(
            "This link is incomplete, or has been replaced. Ask the organiser to show you yours again.",
        )
    })?;
    let slug = holder.event(&app).await?.slug;
    Ok(admit(&page, &slug, &token, redirect(&format!("/e/{slug}/me"))))
}

/// Signs this browser in as the holder of `token`.
pub fn admit(page: &Page, slug: &str, token: &str, mut response: HttpResponse) -> HttpResponse {
    cookies::set(&page.request, &mut response, cookies::PLAYER, token, &format!("/e/{slug}"), SIGNED_IN_DAYS);
    response
}

pub async fn sign_out(sender: Sender, page: Page) -> HttpResponse {
    let home = url(&sender, "");
    let mut response = page.done(&home, "This device is signed out. Your private link signs it in again.");
    cookies::remove(&page.request, &mut response, cookies::PLAYER, &home);
    response
}

pub async fn show(participant: Participant, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&participant).await?;
    let tournament = page.tournament.clone();
    let player = tournament.roster.find(participant.id())?;
    let entrant: &Entry = tournament.roster.entrant_of(player);
    // Whose games and place these are.
    let seated: &Entry = tournament.roster.find(participant.seat_holder())?;
    let mut games = own_games(&tournament, player, tournament.current_games_of(player.id));
    let mut fixtures = own_games(&tournament, player, tournament.league_games_of(player.id));
    let mut set_ups: SetUps = SetUps::new();
    if tournament.pack.has_sheet() {
        let ids: Vec<GameId> = games.iter().chain(&fixtures).map(|own| own.view.game.id).collect();
        set_ups = set_up::of_own_games(&participant, &ids).await?;
    }
    for own in games.iter_mut().chain(&mut fixtures) {
        let game = own.view.game;
        if let Some(claim) = game.reports.claim(own.seat) {
            own.view.form().fill(&mut page.form, &claim.outcome);
        }
        if let Some(set_up) = set_ups.get(&game.id) {
            own.has_sheet = set_up.has_sheet(&tournament.pack);
            own.is_setting_up = !game.has_reports()
                && set_up.steps.progress(&tournament.pack, own.view.names()).next.is_some();
        }
    }
    let opposed: Vec<ArmyId> =
        games.iter().chain(&fixtures).flat_map(|own| &own.opponent().armies).map(|(_, army)| *army).collect();
    if !opposed.is_empty() {
        page.link_lists(Some(&opposed)).await?;
    }
    page.form.suggest_if_any("contact", player.details.contact.as_ref());
    entry_terms::fill_answers(&mut page.form, &player.details.answers);
    let token = links::own_token(&participant, player).unwrap_or_default();
    let row = tournament
        .standings_with(seated)
        .row(seated)
        .filter(|row| row.lines.iter().any(|line| *line != Line::Blank) && participant.sees_standings());
    page.show(&PlayerPage {
        page: &page,
        player,
        entrant,
        team: OwnTeam::new(&page, &tournament, player)?,
        games,
        fixtures,
        without_game: outlook::without_game(&tournament, entrant),
        outlook: outlook::in_stage(&tournament, entrant, participant.sees_standings()),
        lists: lists::own(&participant).await?,
        record: record::rows(&tournament, seated),
        is_in_league: tournament
            .league()
            .first()
            .and_then(|first| first.lineup.as_ref())
            .is_some_and(|own| own.has(entrant.id)),
        has_played: tournament.has_played(player.id),
        can_sign_up_again: player.details.status == EntryStatus::Withdrawn
            && tournament.event.takes_sign_ups(Utc::now()),
        standing: row.map(|row| (place_label(row), row.points)),
        link: page.shared_link(&format!("/p/{token}"))?.0,
    })
}

pub async fn check_in(sender: Sender, page: Page) -> Result<HttpResponse> {
    page.after(attendance::check_in(&sender).await, &url(&sender, "/me"), "You are checked in.")
}

pub async fn leave(sender: Sender, page: Page) -> Result<HttpResponse> {
    page.after(attendance::leave(&sender).await, &url(&sender, "/me"), "You have left the event.")
}

pub async fn answer(sender: Sender, page: Page) -> Result<HttpResponse> {
    match players::answer(&sender, &entry_terms::read_answers(&page.form), page.version()?).await {
        Ok(()) => Ok(page.done(&url(&sender, "/me"), "Your answers are saved.")),
        Err(error) => show(sender.player, page.refusing(error)?).await,
    }
}

pub async fn set_contact(sender: Sender, page: Page) -> Result<HttpResponse> {
    let contact: Option<String> = page.form.filled("contact").map(str::to_owned);
    let done: &str =
        if contact.is_some() { "Your opponents can now see it." } else { "Your opponents see nothing." };
    match players::set_contact(&sender, contact).await {
        Ok(()) => Ok(page.done(&url(&sender, "/me"), done)),
        Err(error) => show(sender.player, page.refusing(error)?).await,
    }
}

pub async fn report(sender: Sender, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let report = async {
        let form: ScoreForm<'_> = ScoreForm::new(sender.event().settings.scorer(), id, ["", ""]);
        let report: Report = Report::default().with(form.given(&page.form)?);
        reports::report(&sender, GameId(id), report, sender.seen(GameId(id), page.version()?).await?).await
    };
    match report.await {
        Ok(game) => Ok(reported(&page, &sender, &game)),
        // Boxed, so that a hall's waiting reports keep no room for it.
        Err(error) => Box::pin(show(sender.player, page.refusing(score::at_own_field(error, id))?)).await,
    }
}

pub async fn agree(sender: Sender, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let agreed = reports::agree(&sender, GameId(id), page.version()?).await;
    page.after(agreed, &url(&sender, "/me"), "The result is confirmed.")
}

pub fn reported(page: &Page, participant: &Participant, game: &Game) -> HttpResponse {
    let own = url(participant, "/me");
    match game.reports.status() {
        Status::Confirmed => page.done(&own, "The result is confirmed."),
        Status::Disputed => page.warn(&own, "Your report is saved, but it differs from your opponent’s."),
        _ => page.done(&own, "Your report is saved."),
    }
}

impl PlayerPage<'_> {
    fn leads_team(&self) -> bool {
        self.team.as_ref().is_some_and(|team| team.is_led)
    }

    fn has_matches(&self) -> bool {
        self.team.as_ref().is_some_and(|team| !team.matches.is_empty())
    }

    fn can_sign_team_up_again(&self) -> bool {
        self.leads_team()
            && self.entrant.details.status == EntryStatus::Withdrawn
            && self.page.event().takes_sign_ups(Utc::now())
    }
}
