//! What an event would lose if an archive took its place.

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::{DateTime, Utc};

use super::WholeEvent;
use crate::history::{Deed, EventDeed};
use crate::ids::EntryId;
use crate::lists::Approval;
use crate::text;
use crate::tournament::entry::Entry;
use crate::tournament::game::Game;
use crate::tournament::round::Round;
use crate::tournament::team_match::TeamMatch;

const MOST_NAMED: usize = 4;

impl WholeEvent {
    /// In whole sentences, or `None` if the archive only carries the event on. A player who is in both has the same id.
    pub fn loss_if_replaced_by(&self, archived: &Self) -> Option<String> {
        let is_same_event: bool = match (self.history.first(), archived.history.first()) {
            (Some(one), Some(other)) => one.made_at == other.made_at,
            _ => false,
        };
        let mut sentences: Vec<String> = Vec::new();
        if !is_same_event {
            sentences.push(format!(
                "This archive is of another event, {}.",
                archived.tournament.event.settings.name
            ));
        }

        let (rounds, results) = lost_games(self, archived);
        match rounds.len() {
            0 => {}
            1 => sentences.push(format!("You would lose the pairings of round {}.", text::list(rounds))),
            _ => sentences.push(format!("You would lose the pairings of rounds {}.", text::list(rounds))),
        }
        if results > 0 {
            sentences.push(format!("You would lose {}.", text::count(results, "result")));
        }

        let roster: &[Entry] = self.tournament.roster.all();
        let here = self.tournament.roster.players();
        let players: Vec<&Entry> =
            here.filter(|player| archived.tournament.roster.get(player.id).is_none()).collect();
        if !players.is_empty() {
            sentences.push(format!(
                "You would lose {}: {}.",
                text::count(players.len(), "player"),
                names(&players)
            ));
        }
        let with_lists: Vec<&Entry> = roster.iter().filter(|one| loses_a_list(one, self, archived)).collect();
        if !with_lists.is_empty() {
            sentences.push(format!(
                "You would lose the army lists, or the latest work on them, of {}.",
                names(&with_lists)
            ));
        }

        let known: HashSet<DateTime<Utc>> = archived.history.iter().map(|logged| logged.made_at).collect();
        // The record of a restore is nobody's work.
        let changes = self.history.iter().filter(|logged| {
            !matches!(logged.act.record.deed, Deed::Event(EventDeed::Restored | EventDeed::Replaced))
        });
        let later: usize = changes.filter(|logged| !known.contains(&logged.made_at)).count();
        if is_same_event && later > 0 {
            sentences
                .push(format!("The archive lacks {} in this event’s history.", text::count(later, "change")));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// The rounds that the archive lacks or pairs differently, and how many results or reports go.
fn lost_games(here: &WholeEvent, archived: &WholeEvent) -> (BTreeSet<u32>, usize) {
    let mut archived_games: HashMap<(u32, EntryId, EntryId), &Game> = HashMap::new();
    for game in archived.tournament.rounds.iter().flat_map(Round::games) {
        archived_games.insert((game.round, game.a, game.b), game);
    }
    let (mut rounds, mut results) = (BTreeSet::new(), 0);
    for round in &here.tournament.rounds {
        if round.number as usize > archived.tournament.rounds.len() {
            rounds.insert(round.number);
        }
        let archived_round: Option<&Round> = archived.tournament.round(round.number).ok();
        let is_kept = |teams: &TeamMatch| {
            archived_round
                .is_some_and(|same| same.team_matches().any(|same| (same.a, same.b) == (teams.a, teams.b)))
        };
        if !round.team_matches().all(is_kept) {
            rounds.insert(round.number);
        }
        for game in round.games() {
            let Some(same) = archived_games.get(&(game.round, game.a, game.b)) else {
                rounds.insert(round.number);
                results += usize::from(game.has_reports());
                continue;
            };
            let is_lost: bool = match game.reports.outcome() {
                Some(outcome) => same.reports.outcome() != Some(outcome),
                None => game.has_reports() && !same.has_reports(),
            };
            results += usize::from(is_lost);
        }
    }
    (rounds, results)
}

fn loses_a_list(player: &Entry, here: &WholeEvent, archived: &WholeEvent) -> bool {
    let same: Option<&Entry> = archived.tournament.roster.get(player.id);
    let mut archived_contents = Vec::new();
    for list in same.map(|same| lists_of(same, archived)).unwrap_or_default() {
        archived_contents.extend(list.versions().iter().map(|version| &version.content));
        archived_contents.extend(list.working_copy());
    }
    let mut latest = lists_of(player, here).into_iter().filter_map(Approval::working_copy);
    latest.any(|content| !archived_contents.contains(&content))
}

fn lists_of<'a>(player: &Entry, whole: &'a WholeEvent) -> Vec<&'a Approval> {
    player.armies().filter_map(|(army, _)| whole.lists.get(&army)).map(|list| &list.approval).collect()
}

fn names(players: &[&Entry]) -> String {
    let mut names: Vec<String> =
        players.iter().take(MOST_NAMED).map(|player| player.name().to_owned()).collect();
    if players.len() > MOST_NAMED {
        names.push(format!("{} more", players.len() - MOST_NAMED));
    }
    text::list(names)
}
