//! What a round's paper says of team matches.

use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::{Compare, MatchUps, TeamRules};
use adjutant_domain::text::capitalised;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::team_match::{Board, Spot, TeamMatch};

use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::{Error, Result};
use crate::print::match_sheets::{self, MatchSheets, Squad};

/// A table of a match at which the captains have yet to put anyone.
pub(super) struct OpenTable {
    pub table: u32,
    /// The same, except in a league.
    pub shown: Option<u32>,
    pub title: String,
    pub teams: [String; 2],
}

pub async fn match_sheets(visit: &Visit, number: u32) -> Result<Vec<u8>> {
    let (tournament, is_staff) = (visit.tournament().await?, visit.is_staff());
    render(visit, move || {
        let sheets: MatchSheets = sheets(&tournament, tournament.visible_round(number, is_staff)?)
            .ok_or_else(|| Error::not_found("Only a team event has match sheets. Print the result slips."))?;
        Ok(match_sheets::render(&letterhead(&tournament), &sheets)?)
    })
    .await
}

/// `None` in an event without teams.
pub(super) fn sheets(tournament: &Tournament, round: &Round) -> Option<MatchSheets> {
    let rules: &TeamRules = tournament.event.settings.teams.as_ref()?;
    let score = &tournament.event.settings.scoring.score;
    let mut boxes: Vec<String> = Vec::new();
    boxes.extend(score.used.then(|| score.short.as_deref().unwrap_or("Score").to_owned()));
    boxes.push(if rules.compare == Compare::GamesWon { "Tick if won" } else { "Points" }.to_owned());
    Some(MatchSheets {
        round: tournament.round_title(round.number),
        draft: !round.published,
        has_exchange: rules.match_ups == MatchUps::Captains,
        boxes,
        total: rules.compare.name().to_owned(),
        rule: rules.describe_matches(),
        matches: round.matches.iter().filter_map(|met| sheet(tournament, met)).collect(),
    })
}

fn sheet(tournament: &Tournament, met: &Match) -> Option<match_sheets::Match> {
    let teams: &TeamMatch = met.teams()?;
    let board = |table: &u32| match_sheets::Board {
        table: shown_table(teams, *table).map(|table| table.to_string()).unwrap_or_default(),
        players: board_at(teams, *table)
            .map(|board| teams.spots_at(board).map(|spot| spot_name(tournament, spot)))
            .unwrap_or_default(),
    };
    Some(match_sheets::Match {
        title: title(tournament, teams),
        place: met.place().map(|place| capitalised(&place)).unwrap_or_default(),
        squads: Seat::BOTH.map(|seat| squad(tournament, teams, seat)),
        boards: met.tables().iter().map(board).collect(),
    })
}

fn squad(tournament: &Tournament, teams: &TeamMatch, seat: Seat) -> Squad {
    let roster = &tournament.roster;
    let player = |spot: &Spot| -> (String, String) {
        let entry: Option<&Entry> = spot.player().and_then(|id| roster.get(id));
        (spot_name(tournament, *spot), entry.map(|own| tournament.army_names(own)).unwrap_or_default())
    };
    let mut reserves: Vec<String> = Vec::new();
    for reserve in roster.available(teams.team(seat)).filter(|own| teams.position_of(own.id).is_none()) {
        let (name, army): (String, String) =
            (roster.name_beside_club(reserve), tournament.army_names(reserve));
        reserves.push(if army.is_empty() { name } else { format!("{name} ({army})") });
    }
    let mut others: Vec<String> = Vec::new();
    others.extend(roster.captain(teams.team(seat)).map(|captain| format!("Captain: {}.", captain.name())));
    if !reserves.is_empty() {
        others.push(format!("In reserve: {}.", reserves.join(", ")));
    }
    Squad {
        team: roster.distinct_name(teams.team(seat)),
        players: teams.squad(seat).iter().map(player).collect(),
        others: others.join(" "),
    }
}

/// For wherever their team is shown too.
pub(super) fn spot_name(tournament: &Tournament, spot: Spot) -> String {
    let Some(player) = spot.player().and_then(|id| tournament.roster.get(id)) else {
        return "No player".to_owned();
    };
    tournament.roster.name_beside_club(player) + spot.mark()
}

pub(super) fn open_tables(tournament: &Tournament, round: &Round) -> Vec<OpenTable> {
    let mut open: Vec<OpenTable> = Vec::new();
    for teams in round.team_matches() {
        for &table in teams.state.tables.iter().filter(|table| board_at(teams, **table).is_none()) {
            open.push(OpenTable {
                table,
                shown: shown_table(teams, table),
                title: title(tournament, teams),
                teams: [teams.a, teams.b].map(|team| tournament.roster.distinct_name(team)),
            });
        }
    }
    open
}

pub(super) fn board_at(teams: &TeamMatch, table: u32) -> Option<Board> {
    teams.state.boards.iter().copied().find(|board| board.table == table)
}

/// A league's tables only number its games.
pub(super) fn shown_table(teams: &TeamMatch, table: u32) -> Option<u32> {
    teams.state.details.kind.has_table().then_some(table)
}

fn title(tournament: &Tournament, teams: &TeamMatch) -> String {
    if tournament.is_for_third_place(teams.round, teams.a) {
        "Third place".to_owned()
    } else {
        tournament.round_title(teams.round)
    }
}
