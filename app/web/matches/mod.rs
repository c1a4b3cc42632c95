//! One match between two teams: its page for everyone and its captains, and its page on the desk.

mod exchange;
mod form;
pub mod view;

use actix_web::HttpResponse;
use adjutant_domain::commands::matches::MatchMove;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::draw::Pair;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::team_match::TeamMatch;
use askama::Template;
use exchange::ExchangeView;
use form::{GamesForm, SeatForm};
use view::MatchView;

use super::desk::PlayerChoices;
use super::forms::Choice;
use super::page::{EventPage, Page, redirect, url};
use super::player::Sender;
use super::views::remarks_for_staff;
use crate::actions::access::{Captain, Staff, Visit};
use crate::actions::duties::Referee;
use crate::actions::matches;
use crate::error::{Kind, Result};
use crate::http::Id;

#[derive(Template)]
#[template(path = "matches/page.html")]
struct MatchPage<'a> {
    page: &'a EventPage,
    view: MatchView<'a>,
    exchange: Option<ExchangeView>,
    captain: Option<CaptainsForms>,
}

struct CaptainsForms {
    seat: Seat,
    /// Absent once it is too late, or if the captains do not settle the games.
    games: Option<GamesForm>,
    /// Absent once the match has begun.
    seats: Option<SeatForm>,
}

#[derive(Template)]
#[template(path = "matches/desk.html")]
struct DeskPage<'a> {
    page: &'a EventPage,
    round: &'a Round,
    view: MatchView<'a>,
    exchange: Option<ExchangeView>,
    games: GamesForm,
    seats: [SeatForm; 2],
    own_teams: Vec<Choice>,
    remedies: Vec<Choice>,
    is_level: bool,
}

pub async fn show(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&visit).await?;
    page.link_lists(None).await?;
    let tournament = &page.tournament.clone();
    let view: MatchView<'_> = MatchView::new(tournament, tournament.visible_teams(GameId(id), false)?);
    let own: Option<Seat> =
        matches::own_seat(&visit, tournament, view.teams).filter(|_| !tournament.event.closed);
    let captain: Option<CaptainsForms> = own.map(|seat| CaptainsForms {
        seat,
        games: (view.is_for_captains() && !view.teams.has_reports())
            .then(|| GamesForm::new(&mut page.form, &view, seat)),
        seats: (!view.teams.has_begun() && !view.teams.is_over())
            .then(|| SeatForm::new(tournament, &view, seat)),
    });
    page.show(&MatchPage { page: &page, exchange: ExchangeView::new(&page, &view, own), view, captain })
}

pub async fn move_as_captain(sender: Sender, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (captain, back): (Captain, String) =
        (sender.captain().await?, url(&sender, &format!("/matches/{id}")));
    let moved = async {
        matches::move_as_captain(&captain, GameId(id), form::read(&page.form)?, page.version()?).await
    };
    match moved.await {
        // The page says how the exchange stands, and a notice would stay there when it moves on.
        Ok(()) if page.form.is("do", "choose") => Ok(redirect(&back)),
        Ok(()) => Ok(page.done(&back, outcome(&page, &*sender.tournament().await?, GameId(id))?)),
        Err(error) if error.kind == Kind::Invalid => {
            show(Visit::clone(&sender), Id(id), page.refusing(error)?).await
        }
        Err(error) if error.kind == Kind::Forbidden => Ok(page.warn(&back, error)),
        Err(error) => page.turn_back(&back, error),
    }
}

pub async fn show_on_desk(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament: &Tournament = &page.tournament.clone();
    let teams: &TeamMatch = tournament.visible_teams(GameId(id), true)?;
    let round: &Round = tournament.round(teams.round)?;
    let mut view: MatchView<'_> = MatchView::new(tournament, teams);
    view.remarks = remarks_for_staff(tournament, round, teams.id);
    let games: GamesForm = GamesForm::new(&mut page.form, &view, Seat::A);
    page.show(&DeskPage {
        page: &page,
        round,
        exchange: ExchangeView::new(&page, &view, None).filter(|_| round.published),
        games,
        seats: Seat::BOTH.map(|seat| SeatForm::new(tournament, &view, seat)),
        own_teams: view.sides.iter().map(|side| Choice::new(side.id, side.name)).collect(),
        remedies: PlayerChoices::new(tournament, round).remedies(tournament, round),
        is_level: tournament.match_score(teams).is_some_and(|score| score.is_level_knockout),
        view,
    })
}

pub async fn move_as_staff(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let moved = async {
        let chosen: MatchMove = form::read(&page.form)?;
        matches::move_as_staff(&staff, GameId(id), chosen, page.version()?).await
    };
    match moved.await {
        Ok(()) => Ok(page.done(
            &url(&staff, &format!("/desk/matches/{id}")),
            outcome(&page, &*staff.tournament().await?, GameId(id))?,
        )),
        Err(error) if error.kind == Kind::Invalid => show_on_desk(staff, Id(id), page.refusing(error)?).await,
        Err(error) => page.turn_back(&url(&staff, &format!("/desk/matches/{id}")), error),
    }
}

/// What the form that has just been taken has done.
fn outcome(page: &Page, tournament: &Tournament, id: GameId) -> Result<String> {
    let is_proposed: bool = tournament.visible_teams(id, true)?.state.proposal.is_some();
    let name = |player: EntryId| tournament.roster.name(player);
    Ok(match form::read(&page.form)? {
        MatchMove::Games { .. } if is_proposed => "Your games are sent to the other captain.".to_owned(),
        MatchMove::Games { .. } | MatchMove::Choose { .. } => "The games are settled.".to_owned(),
        MatchMove::Field { player, seat } => format!("{} has seat {seat}.", name(player)),
        MatchMove::Missing { player } => {
            format!("{} is marked as missing, and forfeits their game.", name(player))
        }
        MatchMove::Back => "That is taken back. Tell the captains to choose again.".to_owned(),
        MatchMove::Winner { team } => format!("{} is named as the winner.", name(team)),
    })
}

impl MatchView<'_> {
    /// The games that one captain has entered, each with its field for the other's agreement and its names.
    fn proposed(&self, tournament: &Tournament) -> Vec<(String, Pair, String)> {
        let positions = self.teams.state.proposal.iter().flat_map(|own| self.teams.pairs_for(&own.positions));
        let names =
            |pair: Pair| format!("{} v {}", tournament.roster.name(pair.a), tournament.roster.name(pair.b));
        positions.map(|pair| (form::opponent_field(self.teams, pair.a), pair, names(pair))).collect()
    }
}
