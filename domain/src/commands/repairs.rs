//! Editing a draft or repairing a published round, and saying what that has done.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::Change;
use super::rounds::Target;
use crate::history::{Deed, Record, RoundDeed, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::Result;
use crate::scoring::Seat;
use crate::tournament::edit::Edit;
use crate::tournament::entry::EntryStatus;
use crate::tournament::matches::Match;
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::Background;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whereabouts {
    /// A league's game has none.
    Table(Option<u32>),
    Bench(Benched),
    Unpaired,
}

impl Change<'_> {
    pub fn edit_round(&mut self, target: Target, edit: Edit, background: &Background) -> Result<()> {
        self.before.event.check_open()?;
        let before: &Round = target.find(self.before)?;
        let mut round: Round = edit.apply(self.before, before, &mut self.ids)?;
        if let Some(own) = self.context.plays_as {
            round.mark_edits_by(own, before);
        }
        let mut record: Record = record(before, &round);
        if let Some(absentee) = edit.drops().filter(|player| self.before.roster.is_active(*player)) {
            self.set_status(absentee, EntryStatus::Dropped);
            let [from, to] = [EntryStatus::Active, EntryStatus::Dropped].map(Value::Status);
            record.note(Subject::Player(absentee), Some(from), Some(to));
        }

        if record.differences.is_empty() && round.has_same_places(before) {
            return Ok(());
        }

        self.note_losses(&before.games_undone_by(&round), &background.set_ups);
        self.note_lost_exchanges(before, &round);
        if before.lineup == round.lineup || round.published {
            self.tell_who_else_moved(&named_by(edit, before), before, &round);
        } else {
            self.tell("The draft’s games follow the new seeds and groups.");
        }
        if !round.published {
            self.tell_only(&[]);
        }
        self.hand_out_to_changed(before, &round, background)?;
        self.put_round(round);
        self.after.check_stage(before.stage)?;
        self.record = Some(record);
        Ok(())
    }

    fn tell_who_else_moved(&mut self, named: &[EntryId], before: &Round, after: &Round) {
        let now: BTreeMap<EntryId, Whereabouts> = whereabouts(after);
        for (player, was) in whereabouts(before) {
            let is: Whereabouts = now.get(&player).copied().unwrap_or(Whereabouts::Unpaired);
            if is != was && !named.contains(&player) {
                self.tell(format!("{} was {was}, and is now {is}.", self.before.roster.name(player)));
            }
        }
    }
}

/// The players whom the organiser has chosen, and so needs no telling about.
fn named_by(edit: Edit, round: &Round) -> Vec<EntryId> {
    let (Edit::Move { game, .. } | Edit::Pin { game, .. }) = edit else { return edit.entrants() };
    let met: Option<&Match> = round.match_with(game).or(round.matches.iter().find(|met| met.id() == game));
    met.into_iter().flat_map(Match::entrants).collect()
}

fn whereabouts(round: &Round) -> BTreeMap<EntryId, Whereabouts> {
    let mut places: BTreeMap<EntryId, Whereabouts> = BTreeMap::new();
    for met in &round.matches {
        let table: Option<u32> = met.details().kind.has_table().then(|| met.table());
        places.extend(met.entrants().map(|entrant| (entrant, Whereabouts::Table(table))));
    }
    for (player, why) in &round.bench {
        places.insert(*player, Whereabouts::Bench(why.plain()));
    }
    places
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Table(Some(table)) => write!(f, "at table {table}"),
            Self::Table(None) => f.write_str("in a game"),
            Self::Bench(why) => write!(f, "marked “{}”", why.label()),
            Self::Unpaired => f.write_str("unpaired"),
        }
    }
}

/// Every table, discarded report and benched player that differs.
fn record(before: &Round, after: &Round) -> Record {
    let did: RoundDeed = if before.published { RoundDeed::Repaired } else { RoundDeed::EditedDraft };
    let mut record: Record = Record::new(Deed::Round { number: before.number, did });

    let (mut was, mut is) = (pairings(before), pairings(after));
    let tables: BTreeSet<u32> = was.keys().chain(is.keys()).copied().collect();
    let has_tables: bool =
        before.matches.iter().chain(&after.matches).all(|met| met.details().kind.has_table());
    for table in tables {
        let subject: Subject = if has_tables { Subject::Table(table) } else { Subject::field("game") };
        record.note(subject, was.remove(&table), is.remove(&table));
    }
    // A game of a team match can change table while the match stays where it is.
    let tables: HashMap<GameId, u32> =
        before.team_matches().flat_map(|teams| &teams.games).map(|game| (game.id, game.table)).collect();
    for game in after.games() {
        if let Some(earlier) = tables.get(&game.id) {
            record.note(
                Subject::Game { a: game.a, b: game.b },
                Some(Value::AtTable(*earlier)),
                Some(Value::AtTable(game.table)),
            );
        }
    }
    if let Some(lineup) = &after.lineup {
        record.compare_lineups(before.lineup.as_ref(), lineup);
    }
    for game in before.games_undone_by(after).into_iter().filter(|game| game.reports.confirmed.is_none()) {
        for seat in Seat::BOTH {
            let report: Option<Value> =
                game.reports.claim(seat).map(|claim| Value::outcome(game, &claim.outcome));
            record.note(Subject::ReportFrom(game.player(seat)), report, None);
        }
    }
    let benched: BTreeSet<EntryId> =
        before.bench.iter().chain(&after.bench).map(|(player, _)| *player).collect();
    for player in benched {
        let [from, to] =
            [before, after].map(|round| round.benched(player).map(|why| Value::Bench(why.plain())));
        record.note(Subject::Player(player), from, to);
    }
    record
}

/// By table.
fn pairings(round: &Round) -> BTreeMap<u32, Value> {
    let pairing = |[a, b]: [EntryId; 2], pinned: bool| Value::Pairing { a, b, pinned };
    round.matches.iter().map(|met| (met.table(), pairing(met.entrants(), met.details().pinned))).collect()
}
