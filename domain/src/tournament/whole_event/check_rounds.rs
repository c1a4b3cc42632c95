//! What holds for every round, its games and their set-ups.

use std::collections::HashSet;

use super::check::entered;
use super::check_matches;
use crate::formats::MOST_ROUNDS;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result, Within, check_count, require};
use crate::reporting::{Claim, Reports, SetPoints};
use crate::rulesets::{Pack, Scored};
use crate::scoring::{Outcome, Seat};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::game::{Game, GameKind};
use crate::tournament::membership::Entrants;
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::{GameSetUp, SetUps};
use crate::tournament::table::MOST_TABLES;
use crate::tournament::team_match::TeamMatch;

/// A draw numbers on past the closed tables, however many those are, and a match can take twelve.
const LAST_TABLE: u32 = 16 * MOST_TABLES;

/// One round, as far as it has been checked.
struct Seating<'a> {
    tournament: &'a Tournament,
    set_ups: &'a SetUps,
    round: &'a Round,
    placed: HashSet<EntryId>,
    tables: HashSet<u32>,
    /// The tables of its matches between teams.
    of_teams: HashSet<u32>,
}

pub(super) fn check(tournament: &Tournament, set_ups: &SetUps) -> Result<()> {
    check_count("rounds", tournament.rounds.len(), MOST_ROUNDS as usize)?;
    check_stage_numbers(tournament)?;
    for (index, (round, number)) in tournament.rounds.iter().zip(1..).enumerate() {
        let seating: Seating<'_> = Seating {
            tournament,
            set_ups,
            round,
            placed: HashSet::new(),
            tables: HashSet::new(),
            of_teams: HashSet::new(),
        };
        seating.check(number).within(format_args!("rounds[{index}]"))?;
    }
    for first in tournament.rounds.iter().filter(|round| round.lineup.is_some()) {
        tournament.check_stage(first.stage).within(format_args!("rounds[{}]", first.number - 1))?;
    }
    Ok(())
}

/// The rounds go through the stages in order, and each stage has no more than its format gives it.
fn check_stage_numbers(tournament: &Tournament) -> Result<()> {
    let formats = tournament.event.settings.formats();
    let mut last: u32 = 0;
    for (index, round) in tournament.rounds.iter().enumerate() {
        let place: String = format!("rounds[{index}]");
        text::check_range("stage", round.stage, last.max(1)..=(last + 1).min(formats.len() as u32))
            .within(&place)?;
        let needs_lineup: bool = round.stage > last && tournament.needs_lineup(round.stage);
        let rule: &str = "The first round of a stage has a lineup, unless the event begins with it in Swiss.";
        require(round.lineup.is_some() == needs_lineup, "lineup", rule).within(&place)?;
        if let Some(lineup) = &round.lineup {
            tournament.check_lineup(round.stage, lineup).within(format_args!("{place}.lineup"))?;
            lineup
                .gone
                .iter()
                .try_for_each(|id| entered(&tournament.roster, "lineup.gone", *id).map(drop))
                .within(&place)?;
        }
        last = round.stage;
    }
    for (format, stage) in formats.iter().zip(1..).filter(|(format, _)| format.round_robin().is_none()) {
        let entrants: usize = tournament.lineup(stage).map_or(0, |lineup| lineup.seeds.len());
        check_count("rounds", tournament.rounds_of(stage).len(), format.rounds_for(entrants) as usize)?;
    }
    Ok(())
}

impl<'a> Seating<'a> {
    fn check(mut self, number: u32) -> Result<()> {
        let round: &Round = self.round;
        require(round.number == number, "number", format_args!("This is round {number}."))?;
        let is_last: bool = number as usize == self.tournament.rounds.len();
        require(round.published || is_last, "published", "Only the last round can be a draft.")?;
        for (index, teams) in round.team_matches().enumerate() {
            self.check_teams(teams).within(format_args!("matches[{index}]"))?;
        }
        check_matches::check_benched_squads(self.tournament, round)?;
        for (index, game) in round.games().enumerate() {
            self.check_game(game).within(format_args!("games[{index}]"))?;
        }
        for (index, (player, why)) in round.bench.iter().enumerate() {
            let is_fixture: bool = matches!(why, Benched::Walkover { .. } | Benched::Retired);
            let suits: bool = !is_fixture || !self.tournament.format_of(round).is_swiss();
            require(suits, "reason", "A Swiss round has no fixtures to give up.")
                .within(format_args!("bench[{index}]"))?;
            why.check()
                .and(self.place(*player))
                .and(self.tournament.roster.entrant(*player))
                .within(format_args!("bench[{index}]"))?;
        }
        Ok(())
    }

    fn check_teams(&mut self, teams: &TeamMatch) -> Result<()> {
        require(
            self.tournament.entrants() == Entrants::Teams,
            "a",
            "Only a team event has matches of several games.",
        )?;
        for seat in Seat::BOTH {
            self.place(teams.team(seat))
                .and(self.tournament.roster.entrant(teams.team(seat)))
                .within(seat.pick("a", "b"))?;
        }
        let kind: GameKind = GameKind::of(self.tournament.format_of(self.round));
        require(
            teams.state.details.kind == kind,
            "kind",
            "This does not suit the format of the round’s stage.",
        )?;
        for &table in &teams.state.tables {
            text::check_range("tables", table, 1..=LAST_TABLE)?;
            require(
                self.of_teams.insert(table),
                "tables",
                "Another match of this round has the same table.",
            )?;
        }
        check_matches::check(self.tournament, teams)
    }

    fn check_game(&mut self, game: &Game) -> Result<()> {
        let pack: &Pack = &self.tournament.pack;
        text::check_range("table", game.table, 1..=LAST_TABLE)?;
        let mut kind: GameKind = GameKind::of(self.tournament.format_of(self.round));
        if self.tournament.entrants() == Entrants::Teams {
            require(self.of_teams.contains(&game.table), "table", "No match of this round has this table.")?;
            kind = kind.of_its_games();
        } else {
            [game.a, game.b]
                .into_iter()
                .filter(|id| self.tournament.roster.get(*id).is_some())
                .try_for_each(|id| self.tournament.roster.entrant(id).map(drop))?;
        }
        require(game.details.kind == kind, "kind", "This does not suit the format of the round’s stage.")?;
        require(self.tables.insert(game.table), "table", "Another game of this round has the same table.")?;
        for seat in Seat::BOTH {
            self.check_seat(game, seat).within(seat.pick("a", "b"))?;
        }
        if let Some(result) = &game.reports.confirmed {
            check_claim(&result.claim, self.tournament).within("result.claim")?;
            result.set_points.clone().map(SetPoints::checked).transpose().within("result.set_points")?;
            require(!game.reports.postponed, "postponed", "A game with a result is not postponed.")?;
        }
        if !self.round.published && game.reports != Reports::default() {
            return Err(Refusal::invalid("The round is a draft, so nothing can have happened in its games."));
        }
        match self.set_ups.get(&game.id) {
            Some(set_up) => check_set_up(set_up, pack).within("set_up"),
            None => Ok(()),
        }
    }

    fn check_seat(&mut self, game: &Game, seat: Seat) -> Result<()> {
        let player: &Entry = self.place(game.player(seat))?;
        let is_own: bool = game.army(seat).is_none_or(|army| player.armies().any(|(own, _)| own == army));
        require(is_own, "army", format_args!("{} has no such army.", player.name()))?;
        match game.reports.claim(seat) {
            Some(claim) => check_claim(claim, self.tournament).within("report"),
            None => Ok(()),
        }
    }

    fn place(&mut self, id: EntryId) -> Result<&'a Entry> {
        let player: &Entry = entered(&self.tournament.roster, "player", id)?;
        require(self.placed.insert(id), "player", format_args!("{} is in this round twice.", player.name()))?;
        Ok(player)
    }
}

fn check_claim(claim: &Claim, tournament: &Tournament) -> Result<()> {
    let Outcome { a, b, winner, .. } = claim.outcome.clone();
    Outcome::new(a, b, Some(winner)).map_err(Refusal::invalid).within("outcome")?;
    tournament
        .event
        .settings
        .scorer()
        .check_stored(&claim.outcome)
        .map_err(Refusal::invalid)
        .within("outcome")?;
    let Some(sheet) = &claim.sheet else { return Ok(()) };
    let scored: Scored = tournament.pack.score(sheet).map_err(Refusal::invalid).within("sheet")?;
    let agrees: bool = Seat::BOTH.iter().all(|seat| scored.total(*seat) == claim.outcome.score(*seat).vp)
        && sheet.winner.is_none_or(|named| named == winner);
    require(agrees, "outcome", "This is not what the score sheet adds up to.")
}

/// Answers and sealed choices need no check: they are played again whenever they are read, and any
/// that does not fit is passed over.
fn check_set_up(GameSetUp { steps, sealed }: &GameSetUp, pack: &Pack) -> Result<()> {
    steps.assignment().check(pack).within("steps.assignment")?;
    let seats: HashSet<Seat> = sealed.iter().map(|choice| choice.seat()).collect();
    require(seats.len() == sealed.len(), "sealed", "A player seals one choice.")
}
