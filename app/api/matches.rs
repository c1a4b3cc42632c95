use adjutant_domain::commands::matches::MatchMove;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::scoring::{Seat, Winner};
use adjutant_domain::teams::{MatchUps, Progress, Step};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::draw::Pair;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::team_match::{Spot, TeamMatch};
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Json;
use super::body::Versioned;
use super::games::BySeat;
use crate::actions::access::Visit;
use crate::actions::matches;
use crate::error::Result;
use crate::http::Id;

/// In doubles a match is one game, and has that game’s id.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Match")]
pub struct MatchView {
    id: GameId,
    round: u32,
    a: EntryId,
    b: EntryId,
    /// None in a league.
    tables: Vec<u32>,
    games: Vec<GameId>,
    /// Null until the match counts.
    result: Option<MatchResult>,
    #[serde(flatten)]
    of_teams: Option<OfTeams>,
}

#[derive(Serialize, JsonSchema)]
struct MatchResult {
    a: Earned,
    b: Earned,
    winner: Winner,
}

#[derive(Serialize, JsonSchema)]
struct Earned {
    /// What the match was decided by.
    score: i64,
    /// For the standings.
    points: i32,
}

#[derive(Serialize, JsonSchema)]
struct OfTeams {
    version: i64,
    /// So far.
    score: BySeat<i64>,
    /// Who has won, or what each team still needs, in sentences.
    outlook: Vec<String>,
    /// Who has each of a team’s seats, from seat 1.
    squads: BySeat<Vec<SpotView>>,
    /// Null if the captains have no step to take.
    exchange: Option<ExchangeView>,
    /// The games that one captain has entered. The other agrees by sending the same.
    proposal: Option<ProposalView>,
    edited_by_own_player: bool,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SquadSeat")]
struct SpotView {
    /// Null if the team is short.
    player: Option<EntryId>,
    /// If not, their game is a forfeit.
    present: bool,
}

/// Players are given by their seats in their own squads.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Exchange")]
struct ExchangeView {
    /// `defender`, `attackers` or `pick`.
    step: &'static str,
    defenders: BySeat<Option<usize>>,
    attackers: BySeat<Vec<usize>>,
    /// What each captain can choose from.
    options: BySeat<Vec<usize>>,
    /// A sealed choice is given to nobody, since an organiser can use any player’s link.
    has_chosen: BySeat<bool>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Proposal")]
struct ProposalView {
    by: Seat,
    games: Vec<Pair>,
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<Json<MatchView>> {
    let tournament = visit.tournament().await?;
    let met: &Match = tournament.visible_match(GameId(id), visit.is_staff())?;
    Ok(Json(MatchView::new(&tournament, met)))
}

/// Staff who are also one of the captains choose as that captain, and do all else as staff.
pub async fn make_move(visit: Visit, Id(id): Id, body: Versioned<MatchMove>) -> Result<Json<MatchView>> {
    let is_choice: bool = matches!(body.read(), Ok((MatchMove::Choose { .. }, _)));
    match visit.staff() {
        Ok(staff) if !is_choice || visit.player().is_none() => {
            let (chosen, version) = body.read()?;
            matches::move_as_staff(&staff, GameId(id), chosen, version).await?;
        }
        _ => {
            let captain = visit.participant()?.captain().await?;
            let (chosen, version) = body.read()?;
            matches::move_as_captain(&captain, GameId(id), chosen, version).await?;
        }
    }
    show(visit, Id(id)).await
}

impl MatchView {
    pub fn new(tournament: &Tournament, met: &Match) -> Self {
        let earned = |seat: Seat| {
            Some(Earned { score: tournament.score_in(met, seat)?, points: tournament.points_in(met, seat)? })
        };
        let result = || {
            Some(MatchResult { a: earned(Seat::A)?, b: earned(Seat::B)?, winner: tournament.winner_of(met)? })
        };
        Self {
            id: met.id(),
            round: met.round(),
            a: met.entrant(Seat::A),
            b: met.entrant(Seat::B),
            tables: if met.details().kind.has_table() { met.tables().to_vec() } else { Vec::new() },
            games: met.games().iter().map(|game| game.id).collect(),
            result: result(),
            of_teams: met.teams().map(|teams| OfTeams::new(tournament, teams)),
        }
    }
}

impl OfTeams {
    fn new(tournament: &Tournament, teams: &TeamMatch) -> Self {
        let spot = |spot: &Spot| SpotView { player: spot.player(), present: spot.present().is_some() };
        Self {
            version: teams.version,
            score: BySeat::each(|seat| tournament.running_score(teams, seat).unwrap_or(0)),
            outlook: tournament.describe_match(teams),
            squads: BySeat::each(|seat| teams.squad(seat).iter().map(spot).collect()),
            exchange: exchange(tournament, teams),
            proposal: teams
                .state
                .proposal
                .as_ref()
                .map(|own| ProposalView { by: own.by, games: teams.pairs_for(&own.positions) }),
            edited_by_own_player: teams.state.details.edited_by_own_player,
        }
    }
}

fn exchange(tournament: &Tournament, teams: &TeamMatch) -> Option<ExchangeView> {
    let progress: Progress = teams.progress();
    let step: &Step = progress.step.as_ref().filter(|_| tournament.match_ups() == MatchUps::Captains)?;
    let seats =
        |positions: &[usize]| -> Vec<usize> { positions.iter().map(|position| position + 1).collect() };
    Some(ExchangeView {
        step: match step {
            Step::Defender => "defender",
            Step::Attackers { .. } => "attackers",
            Step::Pick { .. } => "pick",
        },
        defenders: BySeat::each(|seat| step.defender(seat).map(|position| position + 1)),
        attackers: BySeat::each(|seat| seats(step.attackers(seat))),
        options: BySeat::each(|seat| seats(&progress.options(seat))),
        has_chosen: BySeat::each(|seat| teams.state.exchange.has_sealed(seat)),
    })
}
