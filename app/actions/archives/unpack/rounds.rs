use std::collections::{HashMap, HashSet};

use adjutant_domain::EntryNumber;
use adjutant_domain::reporting::{Claim, Reports};
use adjutant_domain::rulesets::{Pack, Period, RoundPlan, ScenarioPlan, SetUp, Terrain};
use adjutant_domain::scoring::{Outcome, SCORE_LIMIT};
use serde::Deserialize;

use super::planning::check_plan;
use super::{Within, digest, each, entrant, require};
use crate::error::{Error, Result};
use crate::files::archive::format;
use crate::model::event::Settings;
use crate::model::ids::{ArmyId, GameId, PlayerId};
use crate::model::player::{MOST_PLAYERS, Player};
use crate::model::roster::Roster;
use crate::model::round::{Benched, Game, Round};
use crate::model::scenario::{self, GameSetUp, SEAT_NAMES};
use crate::model::table::MOST_TABLES;
use crate::model::{patch, text};

/// Far beyond any book's, and far from overflowing.
const LARGEST_MODIFIER: i32 = 1000;
/// A draw numbers on past the closed tables, however many those are.
const LAST_TABLE: u32 = 2 * MOST_TABLES;

/// One round, as far as it has been unpacked.
struct Seating<'a> {
    pack: &'a Pack,
    roster: &'a Roster,
    number: u32,
    published: bool,
    placed: HashSet<PlayerId>,
    tables: HashSet<u32>,
}

/// What a set-up took from its round's plan and its event when it was handed out.
#[derive(Deserialize)]
struct HandedOut {
    period: Option<Period>,
    scenario: ScenarioPlan,
    title: String,
    text: String,
    terrain: Option<Terrain>,
    environment: Option<String>,
    modifiers: [Option<i32>; 2],
}

pub(super) fn unpack(
    archived: Vec<format::Round>,
    settings: &Settings,
    pack: &Pack,
    roster: &Roster,
    set_ups: &mut HashMap<GameId, GameSetUp>,
) -> Result<Vec<Round>> {
    let (count, mut number) = (archived.len(), 0);
    each("rounds", archived, settings.rounds as usize, |round| {
        number += 1;
        let format::Round { published, opposite_sides, look_ahead_cut_short, .. } = round;
        require(round.number == number, "number", format_args!("This is round {number}."))?;
        require(published || number as usize == count, "published", "Only the last round can be a draft.")?;
        let basis = round.basis.map(|hex| digest(&hex).map(Vec::from)).transpose().within("basis")?;
        let (placed, tables) = Default::default();
        let mut seating = Seating { pack, roster, number, published, placed, tables };
        let mut games = each("games", round.games, MOST_PLAYERS / 2, |mut archived| {
            let set_up = archived.set_up.take().map(|one| set_up(one, pack).within("set_up")).transpose()?;
            let game = seating.game(archived)?;
            set_ups.extend(set_up.map(|set_up| (game.id, set_up)));
            Ok(game)
        })?;
        games.sort_by_key(|game| game.table);
        let bench = each("bench", round.bench, MOST_PLAYERS, |format::BenchPlace { player, why }| {
            if let Benched::Credit { points } = why {
                text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT)?;
            }
            Ok((seating.place(player)?.id, why))
        })?;
        Ok(Round { number, published, opposite_sides, basis, look_ahead_cut_short, version: 0, games, bench })
    })
}

impl<'a> Seating<'a> {
    fn game(&mut self, game: format::Game) -> Result<Game> {
        text::check_range("table", game.table, 1..=LAST_TABLE)?;
        require(self.tables.insert(game.table), "table", "Another game of this round has the same table.")?;
        let ((a, army_a), (b, army_b)) = (self.seat(&game.a).within("a")?, self.seat(&game.b).within("b")?);
        if let Some(result) = &game.result {
            check_claim(&result.claim, self.pack).within("result.claim")?;
            require(!game.postponed, "postponed", "A game with a result is not postponed.")?;
        }
        let (from_a, from_b) = (game.a.report, game.b.report);
        let reports = Reports { from_a, from_b, confirmed: game.result, postponed: game.postponed };
        if !self.published && reports != Reports::default() {
            return Err(Error::invalid("The round is a draft, so nothing can have happened in its games."));
        }
        Ok(Game {
            id: GameId((self.number * LAST_TABLE + game.table).into()),
            round: self.number,
            table: game.table,
            a,
            b,
            army_a,
            army_b,
            same_side: game.same_side,
            origin: game.origin,
            pinned: game.pinned,
            reports,
            edited_by_own_player: game.edited_by_own_player,
            version: 1,
            staff_version: 1,
        })
    }

    fn seat(&mut self, seat: &format::Seat) -> Result<(PlayerId, Option<ArmyId>)> {
        let player = self.place(seat.player)?;
        let armies = &player.details.armies;
        seat.army.map(|position| text::check_range("army", position, 1..=armies.len())).transpose()?;
        seat.report.as_ref().map(|claim| check_claim(claim, self.pack).within("report")).transpose()?;
        Ok((player.id, seat.army.and_then(|position| armies.get(position - 1)?.id)))
    }

    fn place(&mut self, entry: EntryNumber) -> Result<&'a Player> {
        let player = entrant(self.roster, "player", entry)?;
        require(
            self.placed.insert(player.id),
            "player",
            format_args!("{} is in this round twice.", player.name()),
        )?;
        Ok(player)
    }
}

fn check_claim(claim: &Claim, pack: &Pack) -> Result<()> {
    let Outcome { a, b, winner } = claim.outcome;
    Outcome::new(a, b, Some(winner)).map_err(Error::invalid).within("outcome")?;
    let Some(sheet) = &claim.sheet else { return Ok(()) };
    let judged = scenario::judge(pack, sheet, SEAT_NAMES).within("sheet")?;
    require(judged.outcome == claim.outcome, "outcome", "This is not what the score sheet adds up to.")
}

/// Answers and sealed choices need no check: they are played again whenever they are read, and any
/// that does not fit is passed over.
fn set_up(format::GameSetUp { steps, sealed }: format::GameSetUp, pack: &Pack) -> Result<GameSetUp> {
    check_assignment(&steps, pack).within("steps.assignment")?;
    let seats: HashSet<_> = sealed.iter().map(|choice| choice.seat()).collect();
    require(seats.len() == sealed.len(), "sealed", "A player seals one choice.")?;
    Ok(GameSetUp { steps, sealed })
}

fn check_assignment(steps: &SetUp, pack: &Pack) -> Result<()> {
    let HandedOut { period, scenario, title, text, terrain, environment, modifiers } =
        patch::read(serde_json::to_value(steps.assignment()).map_err(Error::internal)?)?;
    for modifier in modifiers.into_iter().flatten() {
        text::check_range("modifiers", modifier, -LARGEST_MODIFIER..=LARGEST_MODIFIER)?;
    }
    period.map(|period| pack.check_period(&period).map_err(Error::invalid)).transpose().within("period")?;
    check_plan(&RoundPlan { scenario, title, text, terrain, environment, ..RoundPlan::default() }, pack)
}
