//! A round's paper: pairings, scenario cards and result slips.

use std::collections::HashMap;

use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::rulesets::Assignment;
use adjutant_domain::scoring::Seat;
use adjutant_domain::time;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::{Tournament, no_such_round};

use super::{link_warning, missions};
use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::{Error, Result};
use crate::print::cards::MissionSheet;
use crate::print::{cards, pairings, round_pack, slips};
use crate::site::Origin;
use crate::store;

#[derive(Clone, Copy, Debug)]
pub enum CardsFor {
    EveryGame,
    Table(u32),
    /// One card with no players, which can be printed before the draw.
    Blank,
}

pub async fn pairings(visit: &Visit, number: u32) -> Result<Vec<u8>> {
    let (tournament, is_staff) = (visit.tournament().await?, visit.is_staff());
    render(visit, move || {
        let sheet = pairings_sheet(&tournament, tournament.visible_round(number, is_staff)?)?;
        Ok(pairings::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

pub async fn cards(visit: &Visit, number: u32, which: CardsFor, origin: Origin) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    let round = tournament.visible_round(number, visit.is_staff());
    let is_planned = tournament.visible_plan(number, visit.is_staff()).is_ok();
    let assignments = match (round, which) {
        (Ok(_), CardsFor::Blank) => Vec::new(),
        (Ok(round), _) => dealt(visit, &tournament, round, which).await?,
        (Err(_), CardsFor::Blank | CardsFor::EveryGame) if is_planned => Vec::new(),
        (Err(_), _) => return Err(no_such_round(number).into()),
    };
    let table: Option<u32> = if let CardsFor::Table(table) = which { Some(table) } else { None };
    let mission: Option<MissionSheet> = missions::sheet(visit, &tournament, number, table).await?;
    render(visit, move || {
        let sheet: cards::Cards = cards_sheet(&tournament, number, mission, &assignments, &origin);
        Ok(cards::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

pub async fn slips(visit: &Visit, number: u32) -> Result<Vec<u8>> {
    let (tournament, is_staff) = (visit.tournament().await?, visit.is_staff());
    render(visit, move || {
        Ok(slips::render(
            &letterhead(&tournament),
            &slips_sheet(&tournament, tournament.visible_round(number, is_staff)?),
        )?)
    })
    .await
}

/// Pairings, slips and, if the round has a scenario, its cards or its mission sheet.
pub async fn round_pack(visit: &Visit, number: u32, origin: Origin) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    let round = tournament.visible_round(number, visit.is_staff())?;
    let mut sheet = round_pack::RoundPack {
        pairings: pairings_sheet(&tournament, round)?,
        slips: slips_sheet(&tournament, round),
        cards: cards::Cards::default(),
    };
    let assignments = if tournament.has_scenario(round) {
        dealt(visit, &tournament, round, CardsFor::EveryGame).await?
    } else {
        Vec::new()
    };
    let mission: Option<MissionSheet> = missions::sheet(visit, &tournament, number, None).await?;
    render(visit, move || {
        if !assignments.is_empty() {
            sheet.cards = cards_sheet(&tournament, number, mission, &assignments, &origin);
        }
        Ok(round_pack::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

/// The games asked for, each with what it is to play.
async fn dealt(
    visit: &Visit,
    tournament: &Tournament,
    round: &Round,
    which: CardsFor,
) -> Result<Vec<(Game, Assignment)>> {
    if !round.published && visit.plays_as().is_some() && !tournament.has_one_mission_sheet(round.number) {
        return Err(Error::forbidden(
            "You are playing, so a draft’s dice are hidden from you. Publish the round, then print.",
        ));
    }
    let background = store::scenarios::background(&mut *visit.app.pool.get().await?, tournament).await?;
    let all = round.games().cloned().zip(tournament.assignments(round, &background)?);
    let CardsFor::Table(table) = which else { return Ok(all.collect()) };
    let one = all.into_iter().find(|(game, _)| game.table == table);
    Ok(vec![
        one.ok_or_else(|| Error::not_found(format!("Round {} has no game at table {table}.", round.number)))?,
    ])
}

/// With no games, one blank card.
fn cards_sheet(
    tournament: &Tournament,
    round: u32,
    mission: Option<MissionSheet>,
    games: &[(Game, Assignment)],
    origin: &Origin,
) -> cards::Cards {
    let boxes: Vec<String> = tournament.event.settings.scoring.boxes(false);
    let card = |(game, assignment): &(Game, Assignment)| {
        let [a, b] = seats(tournament, game).map(|(name, army)| cards::Player { name, army });
        let table = tournament.table_of(game);
        cards::Game {
            card: tournament.pack.card(assignment, [&a.name, &b.name]),
            table: table_number(game),
            table_name: table.name.unwrap_or_default(),
            terrain: table.terrain.unwrap_or_default(),
            boxes: boxes.clone(),
            link: Some(origin.link(&format!("/e/{}/games/{}", tournament.event.slug, game.id))),
            a,
            b,
        }
    };
    let games: Vec<cards::Game> = match games {
        _ if tournament.has_one_mission_sheet(round) => Vec::new(),
        [] => vec![cards::Game { boxes: boxes.clone(), ..cards::Game::blank(tournament.blank_card(round)) }],
        _ => games.iter().map(card).collect(),
    };
    cards::Cards {
        round,
        finish: tournament.finishing_time(round).map(time::describe_time).unwrap_or_default(),
        mission,
        games,
        warning: link_warning(origin),
    }
}

fn slips_sheet(tournament: &Tournament, round: &Round) -> slips::ResultSlips {
    let slip = |game: &Game| {
        let [a, b] = seats(tournament, game).map(|(name, army)| slips::Player { name, army });
        slips::Game {
            title: tournament.game_title(game),
            table: table_number(game),
            table_name: tournament.table_of(game).name.unwrap_or_default(),
            a,
            b,
        }
    };
    let needs_winner: bool = tournament.format_of(round).knockout().is_some();
    slips::ResultSlips {
        round: tournament.round_title(round.number),
        scores: tournament.event.settings.scoring.boxes(needs_winner),
        games: round.games().map(slip).collect(),
    }
}

/// Empty in a league.
fn table_number(game: &Game) -> String {
    game.at_table().map(|table| table.to_string()).unwrap_or_default()
}

/// Each player's name and army.
fn seats(tournament: &Tournament, game: &Game) -> [(String, String); 2] {
    Seat::BOTH.map(|seat| {
        let army = tournament
            .roster
            .get(game.player(seat))
            .map(|player| tournament.army_name(player, game.army(seat)));
        (tournament.roster.distinct_name(game.player(seat)), army.unwrap_or_default())
    })
}

/// It goes on the wall, so it gives no totals that are held back, whoever prints it.
fn pairings_sheet(tournament: &Tournament, round: &Round) -> Result<pairings::Pairings> {
    let totals: HashMap<EntryId, i64> =
        if tournament.event.holds_standings() { HashMap::new() } else { tournament.totals_before(round) };
    let player = |id: EntryId, army: Option<ArmyId>| -> Result<pairings::Player> {
        let player = tournament.roster.find(id)?;
        Ok(pairings::Player {
            name: tournament.roster.name_beside_club(player),
            club: player.club().to_owned(),
            army: tournament.army_name(player, army),
            points: totals.get(&id).map(i64::to_string).unwrap_or_default(),
        })
    };
    let games = round.games().map(|game| {
        let [a, b] = Seat::BOTH.map(|seat| player(game.player(seat), game.army(seat)));
        let table_name = tournament.table_of(game).name.unwrap_or_default();
        Ok(pairings::Game { table: table_number(game), table_name, a: a?, b: b? })
    });
    let without_game =
        tournament.without_game(round).into_iter().map(|(id, why)| Ok((player(id, None)?, why)));
    Ok(pairings::Pairings {
        round: tournament.round_title(round.number),
        draft: !round.published,
        games: games.collect::<Result<_>>()?,
        without_game: without_game.collect::<Result<_>>()?,
    })
}
