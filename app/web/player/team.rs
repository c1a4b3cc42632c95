//! A player's team or pair, on their own page.

use actix_web::HttpResponse;
use adjutant_domain::commands::teams::TeamDetails;
use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::MatchUps;
use adjutant_domain::time;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::labels::place_label;
use adjutant_domain::tournament::team_match::{Spot, TeamMatch};

use super::Sender;
use crate::actions::access::Captain;
use crate::actions::teams::{self, Arranged};
use crate::error::{Kind, Result};
use crate::web::forms::team::{self as team_form, Member};
use crate::web::invitation::Invitation;
use crate::web::matches::view::MatchView;
use crate::web::page::{EventPage, Page, url};

pub struct OwnTeam<'a> {
    pub entry: &'a Entry,
    pub members: Vec<Member<'a>>,
    /// Whether the player speaks for it.
    pub is_led: bool,
    pub invitation: Option<Invitation>,
    pub matches: Vec<OwnMatch<'a>>,
    /// Place and points.
    pub standing: Option<(String, i64)>,
}

pub struct OwnMatch<'a> {
    pub view: MatchView<'a>,
    pub seat: Seat,
    /// Why the player has no game in it, if they have none.
    pub without_game: Option<&'static str>,
    /// What the captain is asked to do.
    pub task: Option<&'static str>,
    /// In a league.
    pub play_by: Option<String>,
}

impl<'a> OwnTeam<'a> {
    pub fn new(page: &EventPage, tournament: &'a Tournament, player: &Entry) -> Result<Option<Self>> {
        let Some(entry) = tournament.roster.team_with(player.id) else {
            return Ok(None);
        };
        let is_led: bool = tournament.roster.led_by(player.id).is_some();
        let own_match = |(teams, seat): (&'a TeamMatch, Seat)| OwnMatch {
            view: MatchView::new(tournament, teams),
            seat,
            without_game: without_game(teams, player),
            task: task(teams, seat).filter(|_| is_led && tournament.match_ups() == MatchUps::Captains),
            play_by: tournament.plan(teams.round).play_by.map(time::describe_date),
        };
        let row = tournament
            .standings()
            .row(entry)
            .filter(|row| row.played() > 0 && page.has_teams() && page.visit.sees_standings());
        Ok(Some(Self {
            entry,
            members: team_form::members(tournament, entry),
            is_led,
            invitation: if is_led { Invitation::to(page, entry)? } else { None },
            matches: tournament.current_matches_of(entry.id).into_iter().map(own_match).collect(),
            standing: row.map(|row| (place_label(row), row.points)),
        }))
    }
}

fn without_game(teams: &TeamMatch, player: &Entry) -> Option<&'static str> {
    let Some((seat, position)) = teams.position_of(player.id) else {
        return (player.plays() && player.is_active()).then_some("You are a reserve in this match.");
    };
    match (teams.spot(seat, position), teams.board_of(seat, position)) {
        (Spot::Plays(_), None) => {
            Some("Your opponent will appear here when the captains have settled your game.")
        }
        (Spot::Plays(_), Some(board)) => teams
            .pair_at(board)
            .is_none()
            .then_some("You win your game by forfeit, since you have no opponent."),
        (Spot::Missing(_), _) => {
            Some("You are marked as missing, and forfeit your game. If you are here, see the organiser.")
        }
        _ => None,
    }
}

fn task(teams: &TeamMatch, seat: Seat) -> Option<&'static str> {
    match &teams.state.proposal {
        Some(proposal) => (proposal.by != seat).then_some("Check the other captain’s games"),
        None => (!teams.has_all_boards()).then_some("Settle who plays whom"),
    }
}

pub async fn arrange(sender: Sender, page: Page) -> Result<HttpResponse> {
    let captain: Captain = sender.captain().await?;
    let arranged = async {
        let tournament = captain.tournament().await?;
        let team: TeamDetails = team_form::rearranged(
            tournament.team_details(tournament.roster.team(captain.team())?),
            &page.form,
        )?;
        teams::arrange(&captain, Arranged { players: team.players, captain: team.captain }, page.version()?)
            .await
    };
    page.after(arranged.await, &url(&sender, "/me?arrange#team"), "The change is saved.")
}

/// Takes the whole team out of the event, or signs it up again.
pub async fn set_status(sender: Sender, page: Page) -> Result<HttpResponse> {
    let (captain, back): (Captain, String) = (sender.captain().await?, url(&sender, "/me"));
    if !page.form.is_on("again") {
        return page.after(teams::withdraw(&captain).await, &back, "You have all left the event.");
    }
    match teams::rejoin(&captain).await {
        Err(error) if error.kind == Kind::Forbidden => Ok(page.warn(&back, error)),
        outcome => page.after(outcome, &back, "You are signed up again."),
    }
}
