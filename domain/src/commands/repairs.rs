//! Editing a draft or repairing a published round, and saying what that has done.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::Change;
use super::rounds::Target;
use crate::history::{Deed, Record, RoundDeed, Subject, Value};
use crate::ids::EntryId;
use crate::refusal::Result;
use crate::scoring::Seat;
use crate::tournament::edit::Edit;
use crate::tournament::entry::EntryStatus;
use crate::tournament::game::Game;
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
        if record.differences.is_empty() && round.has_same_seeds(before) {
            return Ok(());
        }

        self.note_losses(&before.games_undone_by(&round), &background.set_ups);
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
    match edit {
        Edit::Swap { a, b } | Edit::Pair { a, b } => vec![a, b],
        Edit::Move { game, .. } | Edit::Pin { game, .. } => {
            round.games().filter(|one| one.id == game).flat_map(|one| [one.a, one.b]).collect()
        }
        Edit::NoShow { player, substitute, .. } => [player].into_iter().chain(substitute).collect(),
        Edit::Bye { player }
        | Edit::Regroup { player, .. }
        | Edit::SitOut { player }
        | Edit::Credit { player, .. }
        | Edit::Unpair { player }
        | Edit::Forfeit { player, .. } => vec![player],
    }
}

fn whereabouts(round: &Round) -> BTreeMap<EntryId, Whereabouts> {
    let mut places: BTreeMap<EntryId, Whereabouts> = BTreeMap::new();
    for game in round.games() {
        places.extend([game.a, game.b].map(|player| (player, Whereabouts::Table(game.at_table()))));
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
    let has_tables: bool = before.games().chain(after.games()).all(|game| game.at_table().is_some());
    for table in tables {
        let subject: Subject = if has_tables { Subject::Table(table) } else { Subject::field("game") };
        record.note(subject, was.remove(&table), is.remove(&table));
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
    let pairing = |game: &Game| Value::Pairing { a: game.a, b: game.b, pinned: game.details.pinned };
    round.games().map(|game| (game.table, pairing(game))).collect()
}
