//! A round's scenario cards and result slips, and all of its paper in one pack.

use adjutant_domain::rulesets::{Assignment, Card};
use adjutant_domain::scoring::Seat;
use adjutant_domain::time;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::{Tournament, no_such_round};

use super::matches::{self, OpenTable, open_tables};
use super::{link_warning, missions, pairings, table_labels};
use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render};
use crate::error::{Error, Result};
use crate::print::cards::MissionSheet;
use crate::print::{cards, round_pack, slips};
use crate::site::Origin;
use crate::store;

#[derive(Clone, Copy, Debug)]
pub enum CardsFor {
    EveryGame,
    Table(u32),
    /// One card with no players, which can be printed before the draw.
    Blank,
}

/// The games that get cards, each with what it is to play, and the tables that have no game yet.
#[derive(Default)]
struct Dealt {
    games: Vec<(Game, Assignment)>,
    open: Vec<OpenTable>,
}

pub async fn cards(visit: &Visit, number: u32, which: CardsFor, origin: Origin) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    let round = tournament.visible_round(number, visit.is_staff());
    let is_planned = tournament.visible_plan(number, visit.is_staff()).is_ok();
    let dealt: Dealt = match (round, which) {
        (Ok(_), CardsFor::Blank) => Dealt::default(),
        (Ok(round), _) => dealt(visit, &tournament, round, which).await?,
        (Err(_), CardsFor::Blank | CardsFor::EveryGame) if is_planned => Dealt::default(),
        (Err(_), _) => return Err(no_such_round(number).into()),
    };
    let table: Option<u32> = if let CardsFor::Table(table) = which { Some(table) } else { None };
    let mission: Option<MissionSheet> = missions::sheet(visit, &tournament, number, table).await?;
    render(visit, move || {
        let sheet: cards::Cards = cards_sheet(&tournament, number, mission, &dealt, &origin);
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

/// Pairings, any match sheets, slips and, if the round has a scenario, its cards or its mission sheet.
pub async fn round_pack(visit: &Visit, number: u32, origin: Origin) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    let round = tournament.visible_round(number, visit.is_staff())?;
    let mut sheet = round_pack::RoundPack {
        pairings: pairings::sheet(&tournament, round)?,
        matches: matches::sheets(&tournament, round).unwrap_or_default(),
        slips: slips_sheet(&tournament, round),
        cards: cards::Cards::default(),
    };
    let dealt: Dealt = if tournament.has_scenario(round) {
        dealt(visit, &tournament, round, CardsFor::EveryGame).await?
    } else {
        Dealt::default()
    };
    let mission: Option<MissionSheet> = missions::sheet(visit, &tournament, number, None).await?;
    render(visit, move || {
        if !dealt.is_empty() {
            sheet.cards = cards_sheet(&tournament, number, mission, &dealt, &origin);
        }
        Ok(round_pack::render(&letterhead(&tournament), &sheet)?)
    })
    .await
}

async fn dealt(visit: &Visit, tournament: &Tournament, round: &Round, which: CardsFor) -> Result<Dealt> {
    if !round.published && visit.plays_as().is_some() && !tournament.has_one_mission_sheet(round.number) {
        return Err(Error::forbidden(
            "You are playing, so a draft’s dice are hidden from you. Publish the round, then print.",
        ));
    }
    let background = store::scenarios::background(&mut *visit.app.pool.get().await?, tournament).await?;
    let mut dealt: Dealt = Dealt {
        games: round.games().cloned().zip(tournament.assignments(round, &background)?).collect(),
        open: open_tables(tournament, round),
    };
    let CardsFor::Table(table) = which else { return Ok(dealt) };
    dealt.games.retain(|(game, _)| game.table == table);
    dealt.open.retain(|open| open.table == table);
    if dealt.is_empty() {
        return Err(Error::not_found(format!("Round {} has no game at table {table}.", round.number)));
    }
    Ok(dealt)
}

impl Dealt {
    fn is_empty(&self) -> bool {
        self.games.is_empty() && self.open.is_empty()
    }
}

fn cards_sheet(
    tournament: &Tournament,
    round: u32,
    mission: Option<MissionSheet>,
    dealt: &Dealt,
    origin: &Origin,
) -> cards::Cards {
    let has_cards: bool = !tournament.has_one_mission_sheet(round);
    cards::Cards {
        round,
        finish: tournament.finishing_time(round).map(time::describe_time).unwrap_or_default(),
        mission,
        games: if has_cards { table_cards(tournament, round, dealt, origin) } else { Vec::new() },
        warning: link_warning(origin),
    }
}

/// With no games, one blank card.
fn table_cards(tournament: &Tournament, round: u32, dealt: &Dealt, origin: &Origin) -> Vec<cards::Game> {
    if dealt.is_empty() {
        let boxes: Vec<String> = tournament.event.settings.scoring.boxes(false);
        return vec![cards::Game { boxes, ..cards::Game::blank(tournament.blank_card(round, None)) }];
    }
    let mut all: Vec<(u32, cards::Game)> = Vec::new();
    for (game, assignment) in &dealt.games {
        let players: [Seated; 2] = seats(tournament, game);
        let text: Card = tournament.pack.card(assignment, [&players[0].name, &players[1].name]);
        let mut card: cards::Game = table_card(tournament, text, game.at_table(), players);
        card.link = Some(origin.link(&format!("/e/{}/games/{}", tournament.event.slug, game.id)));
        all.push((game.table, card));
    }
    for open in &dealt.open {
        let text: Card = tournament.blank_card(round, open.shown);
        all.push((open.table, table_card(tournament, text, open.shown, unnamed(open))));
    }
    in_table_order(all)
}

fn table_card(tournament: &Tournament, card: Card, table: Option<u32>, players: [Seated; 2]) -> cards::Game {
    let [a, b] = players.map(|Seated { name, team, army }| cards::Player { name, team, army });
    let terrain: String = table.and_then(|table| tournament.table(table).terrain).unwrap_or_default();
    let (table, table_name): (String, String) = table_labels(tournament, table);
    let boxes: Vec<String> = tournament.event.settings.scoring.boxes(false);
    cards::Game { card, table, table_name, terrain, a, b, boxes, link: None }
}

fn slips_sheet(tournament: &Tournament, round: &Round) -> slips::ResultSlips {
    let slip = |title: String, table: Option<u32>, players: [Seated; 2]| -> slips::Game {
        let [a, b] = players.map(|Seated { name, team, army }| slips::Player { name, team, army });
        let (table, table_name): (String, String) = table_labels(tournament, table);
        slips::Game { title, table, table_name, a, b }
    };
    let mut all: Vec<(u32, slips::Game)> = Vec::new();
    for game in round.games() {
        all.push((game.table, slip(tournament.game_title(game), game.at_table(), seats(tournament, game))));
    }
    for open in open_tables(tournament, round) {
        all.push((open.table, slip(open.title.clone(), open.shown, unnamed(&open))));
    }
    // Between teams it is the match that needs a winner, and any of its games may be drawn.
    let needs_winner: bool =
        tournament.format_of(round).knockout().is_some() && tournament.entrants() != Entrants::Teams;
    slips::ResultSlips {
        round: tournament.round_title(round.number),
        entrants: tournament.entrants(),
        scores: tournament.event.settings.scoring.boxes(needs_winner),
        games: in_table_order(all),
    }
}

fn in_table_order<T>(mut papers: Vec<(u32, T)>) -> Vec<T> {
    papers.sort_by_key(|(table, _)| *table);
    papers.into_iter().map(|(_, paper)| paper).collect()
}

/// Whoever has one seat of a game. Any of these may be empty.
#[derive(Default)]
struct Seated {
    name: String,
    team: String,
    army: String,
}

fn seats(tournament: &Tournament, game: &Game) -> [Seated; 2] {
    let roster = &tournament.roster;
    Seat::BOTH.map(|seat| {
        let player: Option<&Entry> = roster.get(game.player(seat));
        let army: String = player.map(|own| tournament.army_name(own, game.army(seat))).unwrap_or_default();
        match player.and_then(|own| Some((own, roster.team_of(own)?))) {
            Some((own, team)) => {
                Seated { name: roster.name_beside_club(own), team: team.name().to_owned(), army }
            }
            None => Seated { name: roster.distinct_name(game.player(seat)), team: String::new(), army },
        }
    })
}

fn unnamed(open: &OpenTable) -> [Seated; 2] {
    open.teams.clone().map(|team| Seated { team, ..Seated::default() })
}
