//! What the lines of a table make of one round. They add to it and correct its results, but unseat nobody.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::people::People;
use super::ruling::{self, describe};
use super::{Effect, in_row};
use crate::error::Result;
use crate::files::results::{Line, Person, Placing, State};
use crate::model::draw::Pair;
use crate::model::history::{Difference, mention, opponents};
use crate::model::ids::PlayerId;
use crate::model::player::Player;
use crate::model::round::{Benched, Game, Round};
use crate::model::snapshot::Snapshot;
use crate::model::text;

/// A game, or a player without one, as the file leaves it.
#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct GameChange {
    pub row: usize,
    pub round: u32,
    pub table: Option<u32>,
    pub a: String,
    pub b: Option<String>,
    pub result: String,
    /// What the result replaces, in an update.
    pub was: Option<String>,
}

pub(super) struct Merged {
    /// An empty draft, if the round is new.
    pub before: Round,
    /// Who is where. What came of the games is in `ruled`.
    pub round: Round,
    pub ruled: Vec<Game>,
    pub rows: Vec<(Effect, GameChange)>,
    pub warnings: Vec<String>,
    pub differences: Vec<Difference>,
}

struct NewGame {
    row: usize,
    pair: Pair,
    table: Option<u32>,
    state: State,
}

struct Merger<'a> {
    snapshot: &'a Snapshot,
    /// The importer's own entry, if they also play.
    own: Option<PlayerId>,
    merged: Merged,
}

pub(super) fn merge(
    snapshot: &Snapshot,
    number: u32,
    lines: &[Line],
    own: Option<PlayerId>,
) -> Result<Merged> {
    let before = starting_point(snapshot, number)
        .map_err(|fault| in_row(lines.first().map_or(0, |it| it.row), fault))?;
    let round = Round { published: true, ..before.clone() };
    let (ruled, rows, warnings, differences) = Default::default();
    let merged = Merged { before: before.clone(), round, ruled, rows, warnings, differences };
    let mut merger = Merger { snapshot, own, merged };

    let people = People::new(snapshot.roster.all());
    let seated: HashMap<PlayerId, &Game> =
        before.games.iter().flat_map(|game| [(game.a, game), (game.b, game)]).collect();
    let (placed, mut named, mut new) = (before.placed(), HashSet::new(), Vec::new());
    for &Line { row, ref placing, .. } in lines {
        let mut find = |person: &Person| match people.find(row, person)? {
            id if named.insert(id) => Ok(id),
            id => Err(in_row(
                row,
                format!("{} is in round {number} twice. Correct one of the rows.", snapshot.roster.name(id)),
            )),
        };
        let elsewhere = |id: PlayerId| {
            let name = snapshot.roster.name(id);
            in_row(
                row,
                format!(
                    "Round {number} already has {name} placed differently. Correct the row, or repair or delete the round first."
                ),
            )
        };
        match *placing {
            Placing::Game { table, ref a, ref b, state } => {
                let (a, b) = (find(a)?, find(b)?);
                match seated.get(&a) {
                    Some(game) if game.b == b => merger.rule(row, game, table, state)?,
                    Some(game) if game.a == b => merger.rule(row, game, table, state.swapped())?,
                    _ => match [a, b].into_iter().find(|id| placed.contains(id)) {
                        Some(id) => return Err(elsewhere(id)),
                        None => new.push(NewGame { row, pair: Pair { a, b }, table, state }),
                    },
                }
            }
            Placing::NoGame { ref player, reason } => match find(player)? {
                id if seated.contains_key(&id) => return Err(elsewhere(id)),
                id => merger.bench(row, id, reason),
            },
        }
    }
    // The games that name their tables have first claim on them.
    let (numbered, rest): (Vec<NewGame>, Vec<NewGame>) =
        new.into_iter().partition(|game| game.table.is_some());
    // They need only their armies chosen, so they are seated as in round 1, with no search for fresh tables.
    merger.seat(&numbered, &Round::draft(1, before.opposite_sides))?;
    merger.seat(&rest, &merger.merged.round.clone())?;
    Ok(merger.finish())
}

fn starting_point(snapshot: &Snapshot, number: u32) -> Result<Round, String> {
    let (settings, next) = (&snapshot.event.settings, snapshot.next_round());
    if let Some(draft) = snapshot.draft().filter(|draft| draft.number <= number) {
        Err(format!("Round {} is still a draft. Publish or delete it first.", draft.number))
    } else if number > settings.rounds {
        let planned = text::count(settings.rounds as usize, "round");
        Err(format!("This is round {number}, but the event has {planned}. Add more in its settings first."))
    } else if number > next {
        Err(format!("This is round {number}, but neither the event nor the file has round {next}. Add it."))
    } else {
        Ok(snapshot
            .round(number)
            .cloned()
            .unwrap_or_else(|_| Round::draft(number, settings.pairing.opposite_sides)))
    }
}

impl Merger<'_> {
    fn seat(&mut self, new: &[NewGame], as_in: &Round) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let pairs: Vec<Pair> = new.iter().map(|game| game.pair).collect();
        let taken: HashSet<u32> = self.merged.round.games.iter().map(|game| game.table).collect();
        for (mut game, new) in self.snapshot.seated(as_in, &pairs)?.into_iter().zip(new) {
            game.round = self.merged.round.number;
            game.table = new.table.unwrap_or(game.table);
            if taken.contains(&game.table) {
                let fault = format!(
                    "Table {} already has a game in round {}. Change or clear it.",
                    game.table, game.round
                );
                return Err(in_row(new.row, fault));
            }
            self.rule(new.row, &game, None, new.state)?;
            self.merged.round.games.push(game);
        }
        Ok(())
    }

    fn rule(&mut self, row: usize, before: &Game, table: Option<u32>, state: State) -> Result<()> {
        let (a, b) = (self.snapshot.roster.name(before.a), self.snapshot.roster.name(before.b));
        let mut game = before.clone();
        let scheme = &self.snapshot.event.settings.scoring.points;
        let mut remarks =
            ruling::apply(&mut game.reports, state, scheme, a, b).map_err(|fault| in_row(row, fault))?;
        if table.is_some_and(|table| table != game.table) {
            remarks.push(format!("{a} v {b} stays at table {}.", game.table));
        }
        self.merged.warnings.extend(remarks.iter().map(|remark| format!("Row {row}: {remark}")));

        let is_new = game.id == Game::UNSAVED;
        let effect = match (is_new, game.reports == before.reports) {
            (true, _) => Effect::Added,
            (false, true) => Effect::Unchanged,
            (false, false) => Effect::Updated,
        };
        let (round, table, result) = (game.round, Some(game.table), describe(&game.reports, a, b));
        let was = (effect == Effect::Updated).then(|| describe(&before.reports, a, b));
        let change = GameChange { row, round, table, a: a.to_owned(), b: Some(b.to_owned()), result, was };
        self.merged.rows.push((effect, change));
        if effect != Effect::Unchanged {
            let noted = |game: &Game| describe(&game.reports, &mention(game.a), &mention(game.b));
            self.note(&opponents(&game), (!is_new).then(|| noted(before)), noted(&game));
            game.edited_by_own_player |= self.own.is_some_and(|own| game.seat_of(own).is_some());
            self.merged.ruled.push(game);
        }
        Ok(())
    }

    fn bench(&mut self, row: usize, player: PlayerId, why: Benched) {
        let (round, name) = (self.merged.round.number, self.snapshot.roster.name(player).to_owned());
        let bench = &mut self.merged.round.bench;
        let (effect, was) = match bench.iter_mut().find(|(id, _)| *id == player) {
            // A file does not tell the draw's bye from an awarded one.
            Some((_, Benched::Bye { .. })) if why == Benched::AwardedBye => (Effect::Unchanged, None),
            Some((_, old)) if *old == why => (Effect::Unchanged, None),
            Some((_, old)) => (Effect::Updated, Some(std::mem::replace(old, why).label())),
            None => {
                bench.push((player, why));
                (Effect::Added, None)
            }
        };
        if let Some(was) = &was {
            self.merged
                .warnings
                .push(format!("Row {row}: {name} has \"{was}\" in round {round}, which this replaces."));
        }
        if effect != Effect::Unchanged {
            self.note(&mention(player), was.clone(), why.label());
        }
        let change = GameChange { row, round, table: None, a: name, b: None, result: why.label(), was };
        self.merged.rows.push((effect, change));
    }

    fn note(&mut self, who: &str, from: Option<String>, to: String) {
        let what = format!("round {}, {who}", self.merged.round.number);
        self.merged.differences.push(Difference { what, from, to: Some(to) });
    }

    fn finish(self) -> Merged {
        let mut merged = self.merged;
        merged.round.games.sort_by_key(|game| game.table);
        merged.rows.sort_by_key(|(_, change)| change.row);
        let unpaired = self.snapshot.unpaired(&merged.round);
        if !merged.before.published && !unpaired.is_empty() {
            let names = text::list(unpaired.into_iter().map(Player::name));
            merged.warnings.push(format!("Round {} leaves out {names}.", merged.round.number));
        }
        let (before, now) = (merged.before.placed(), merged.round.placed());
        let players = self.snapshot.roster.all().iter();
        let dropped =
            players.filter(|it| !it.is_active() && now.contains(&it.id) && !before.contains(&it.id));
        let names = text::list(dropped.map(Player::name));
        if !names.is_empty() {
            merged
                .warnings
                .push(format!("Round {} includes players who have dropped: {names}.", merged.round.number));
        }
        merged
    }
}
