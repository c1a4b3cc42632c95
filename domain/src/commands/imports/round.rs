//! What the rows of a file make of one round.

use std::collections::{HashMap, HashSet};

use super::ruling::{self, State};
use super::{Applied, Effect, GameChange, Placement, ResultRow, placed_differently, table_taken};
use crate::history::{Difference, Subject, Value};
use crate::ids::{EntryId, GameId, NewIds};
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::game::Game;
use crate::tournament::matches::Match;
use crate::tournament::round::{Benched, Round};

pub(super) struct Merger<'a> {
    tournament: &'a Tournament,
    before: &'a Round,
    /// The importer's own entry, if they also play.
    own_entry: Option<EntryId>,
    imported: &'a mut Applied<GameChange>,
    round: Round,
    /// Games of `before`, with the results that the rows give them.
    ruled: HashMap<GameId, Game>,
    /// The games of `before` that the file itself has made.
    new_boards: HashSet<GameId>,
    rows: Vec<(Effect, GameChange)>,
    differences: Vec<Difference>,
}

struct NewGame {
    row: usize,
    pair: Pair,
    table: Option<u32>,
    state: State,
}

impl<'a> Merger<'a> {
    pub(super) fn new(
        tournament: &'a Tournament,
        before: &'a Round,
        own_entry: Option<EntryId>,
        imported: &'a mut Applied<GameChange>,
    ) -> Self {
        let round: Round = Round { published: true, ..before.clone() };
        let (ruled, rows, differences) = Default::default();
        let mut new_boards: HashSet<GameId> = before.games().map(|game| game.id).collect();
        for game in tournament.round(before.number).into_iter().flat_map(Round::games) {
            new_boards.remove(&game.id);
        }
        Self { tournament, before, own_entry, imported, round, ruled, new_boards, rows, differences }
    }

    /// The round as the rows leave it, and how it differs.
    pub(super) fn merge(mut self, rows: &[ResultRow], ids: &mut NewIds) -> Result<(Round, Vec<Difference>)> {
        self.check_players(rows)?;
        let new: Vec<NewGame> = self.take_rows(rows)?;
        // The games that name their tables have first claim on them.
        let (numbered, rest): (Vec<NewGame>, Vec<NewGame>) =
            new.into_iter().partition(|game| game.table.is_some());
        // They need only their armies chosen, so they are seated as in round 1, with no search for fresh tables.
        let first: Round = Round::blank(1, self.before.stage, self.before.opposite_sides);
        self.seat(&numbered, &first, ids)?;
        self.seat(&rest, &self.round.clone(), ids)?;

        for game in self.round.games_mut() {
            if let Some(ruled) = self.ruled.remove(&game.id) {
                *game = ruled;
            }
        }
        self.round.sort_by_table();
        if !self.before.published {
            self.tournament.add_bracket_byes(&mut self.round);
        }
        self.warn_of_who_is_in_it();
        self.imported.rows.append(&mut self.rows);
        Ok((self.round, self.differences))
    }

    fn check_players(&self, rows: &[ResultRow]) -> Result<()> {
        let mut named: HashSet<EntryId> = HashSet::new();
        for ResultRow { row, round, placement, .. } in rows {
            for &id in placement.players() {
                let name: &str = self
                    .tournament
                    .roster
                    .with_place(id)
                    .map_err(|fault| Refusal::in_row(*row, fault))?
                    .name();
                if !named.insert(id) {
                    return Err(Refusal::in_row(
                        *row,
                        format!("{name} is in round {round} twice. Correct one of the rows."),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Returns the games that the round lacks.
    fn take_rows(&mut self, rows: &[ResultRow]) -> Result<Vec<NewGame>> {
        let seated: HashMap<EntryId, &Game> =
            self.before.games().flat_map(|game| [(game.a, game), (game.b, game)]).collect();
        let placed: HashSet<EntryId> = self.before.placed();
        let at_tables: HashSet<EntryId> = self.before.at_tables().collect();
        let mut new: Vec<NewGame> = Vec::new();
        for &ResultRow { row, ref placement, .. } in rows {
            match placement.clone() {
                Placement::Game { table, a, b, state } => match seated.get(&a) {
                    Some(game) if game.b == b => self.correct(row, game, table, state)?,
                    Some(game) if game.a == b => self.correct(row, game, table, state.swapped())?,
                    _ if placed.contains(&a) => return Err(self.placed_elsewhere(row, a)),
                    _ if placed.contains(&b) => return Err(self.placed_elsewhere(row, b)),
                    _ => {
                        let drawn = [a, b]
                            .into_iter()
                            .try_for_each(|id| self.tournament.roster.entrant(id).map(drop));
                        drawn.map_err(|fault| Refusal::in_row(row, fault))?;
                        new.push(NewGame { row, pair: Pair { a, b }, table, state });
                    }
                },
                Placement::NoGame { player, .. } if at_tables.contains(&player) => {
                    return Err(self.placed_elsewhere(row, player));
                }
                Placement::NoGame { player, reason } => self.bench(row, player, reason)?,
                Placement::Walkover { .. } | Placement::Rest { .. } => {}
            }
        }
        Ok(new)
    }

    fn placed_elsewhere(&self, row: usize, player: EntryId) -> Refusal {
        Refusal::in_row(row, placed_differently(self.round.number, self.tournament.roster.name(player)))
    }

    fn correct(&mut self, row: usize, before: &Game, table: Option<u32>, state: State) -> Result<()> {
        let mut game: Game = before.clone();
        self.rule(row, &mut game, state)?;
        let [a, b] = self.names(&game);
        if table.is_some() && game.at_table().is_some() && table != game.at_table() {
            self.imported.remarks.push((row, format!("{a} v {b} stays at table {}.", game.table)));
        }
        // Between teams, a new game has been put on its board already.
        if self.new_boards.contains(&game.id) {
            self.rows.push((Effect::Added, self.describe(row, &game)));
            self.note_game(&mut game, None);
            self.ruled.insert(game.id, game);
            return Ok(());
        }
        if game.reports == before.reports {
            self.rows.push((Effect::Unchanged, self.describe(row, &game)));
            return Ok(());
        }
        let was: Option<String> =
            Some(ruling::describe(&before.reports, &self.tournament.event.settings.scoring, a, b));
        self.rows.push((Effect::Updated, GameChange { was, ..self.describe(row, &game) }));
        self.note_game(&mut game, Some(before));
        self.ruled.insert(game.id, game);
        Ok(())
    }

    fn seat(&mut self, new: &[NewGame], as_in: &Round, ids: &mut NewIds) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let pairs: Vec<Pair> = new.iter().map(|game| game.pair).collect();
        let mut taken: HashSet<u32> = self.round.games().map(|game| game.table).collect();
        for (met, new) in self.tournament.seated(as_in, &pairs, ids).into_iter().zip(new) {
            let Match::OneGame(mut game) = met else { continue };
            game.round = self.round.number;
            game.table = new.table.unwrap_or(game.table);
            if !taken.insert(game.table) {
                return Err(Refusal::in_row(new.row, table_taken(game.round, game.table)));
            }
            self.rule(new.row, &mut game, new.state.clone())?;
            self.rows.push((Effect::Added, self.describe(new.row, &game)));
            self.note_game(&mut game, None);
            self.round.matches.push(Match::OneGame(game));
        }
        Ok(())
    }

    fn rule(&mut self, row: usize, game: &mut Game, state: State) -> Result<()> {
        let (names, scorer) = (self.names(game), self.tournament.event.settings.scorer());
        let remarks: Vec<String> = ruling::apply(&mut game.reports, state, scorer, names)
            .map_err(|fault| Refusal::in_row(row, fault))?;
        let outcome = game.reports.outcome().map(|outcome| game.details.kind.check_outcome(outcome));
        outcome.transpose().map_err(|fault| Refusal::in_row(row, fault))?;
        self.imported.remarks.extend(remarks.into_iter().map(|remark| (row, remark)));
        Ok(())
    }

    fn note_game(&mut self, game: &mut Game, before: Option<&Game>) {
        game.mark_edit_by(self.own_entry);
        let subject: Subject = Subject::GameInRound { a: game.a, b: game.b, round: game.round };
        self.differences.push(Difference { subject, from: before.map(result), to: Some(result(game)) });
        let (from, to) = (before.and_then(Value::set_points), Value::set_points(game));
        self.differences.extend((from != to).then_some(Difference { subject: Subject::Points, from, to }));
    }

    fn bench(&mut self, row: usize, player: EntryId, why: Benched) -> Result<()> {
        why.check()
            .and(self.tournament.roster.entrant(player))
            .map_err(|fault| Refusal::in_row(row, fault))?;
        let (round, name) = (self.round.number, self.tournament.roster.name(player));
        let mut change: GameChange = GameChange {
            row,
            round,
            table: None,
            a: name.to_owned(),
            b: None,
            result: why.label(),
            was: None,
        };
        let earlier: Option<Benched> = self.round.benched(player);
        // A file does not tell the draw's bye from an awarded one.
        if earlier.map(Benched::plain) == Some(why.plain()) {
            self.rows.push((Effect::Unchanged, change));
            return Ok(());
        }
        self.round.bench.retain(|(benched, _)| *benched != player);
        self.round.bench.push((player, why));
        change.was = earlier.map(Benched::label);
        if let Some(was) = &change.was {
            self.imported
                .remarks
                .push((row, format!("{name} has \"{was}\" in round {round}, which this replaces.")));
        }
        self.rows.push((if earlier.is_some() { Effect::Updated } else { Effect::Added }, change));
        let subject: Subject = Subject::PlayerInRound { player, round };
        self.differences.push(Difference {
            subject,
            from: earlier.map(Value::Bench),
            to: Some(Value::Bench(why)),
        });
        Ok(())
    }

    fn warn_of_who_is_in_it(&mut self) {
        let (number, unpaired) = (self.round.number, self.tournament.unpaired(&self.round));
        // A stage's own players are known only once its first round is in place.
        if !self.before.published && self.round.lineup.is_none() && !unpaired.is_empty() {
            let names: String = text::list(unpaired.into_iter().map(Entry::name));
            self.imported.warnings.push(format!("Round {number} leaves out {names}."));
        }
        let joining: HashSet<EntryId> = &self.round.placed() - &self.before.placed();
        let dropped = self
            .tournament
            .roster
            .all()
            .iter()
            .filter(|player| !player.is_active() && joining.contains(&player.id));
        let names: String = text::list(dropped.map(Entry::name));
        if !names.is_empty() {
            let many: &str = self.tournament.entrants().many();
            self.imported.warnings.push(format!("Round {number} includes {many} who have dropped: {names}."));
        }
    }

    fn describe(&self, row: usize, game: &Game) -> GameChange {
        let [a, b] = self.names(game);
        let result: String = ruling::describe(&game.reports, &self.tournament.event.settings.scoring, a, b);
        GameChange {
            row,
            round: game.round,
            table: game.at_table(),
            a: a.to_owned(),
            b: Some(b.to_owned()),
            result,
            was: None,
        }
    }

    fn names(&self, game: &Game) -> [&'a str; 2] {
        [game.a, game.b].map(|player| self.tournament.roster.name(player))
    }
}

fn result(game: &Game) -> Value {
    match game.reports.outcome() {
        Some(outcome) => Value::outcome(game, outcome),
        None if game.reports.postponed => Value::Postponed,
        None => Value::NoResult,
    }
}
