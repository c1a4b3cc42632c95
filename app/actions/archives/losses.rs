//! What an event would lose if an archive took its place.

use std::collections::{BTreeSet, HashMap, HashSet};

use adjutant_domain::EntryNumber;
use adjutant_domain::lists::Approval;

use crate::model::ids::PlayerId;
use crate::model::player::Player;
use crate::model::round::{Game, Round};
use crate::model::text;
use crate::model::whole_event::WholeEvent;

const MOST_NAMED: usize = 4;

/// In whole sentences, or `None` if the archive only carries the event on. `kept` are the players in both.
pub(super) fn describe(here: &WholeEvent, archived: &WholeEvent, kept: &[PlayerId]) -> Option<String> {
    let is_same_event = match (here.history.first(), archived.history.first()) {
        (Some(one), Some(other)) => one.made_at == other.made_at,
        _ => false,
    };
    let kept: HashSet<PlayerId> = kept.iter().copied().collect();
    let mut sentences: Vec<String> = Vec::new();
    if !is_same_event {
        sentences
            .push(format!("This archive is of another event, {}.", archived.snapshot.event.settings.name));
    }
    let (rounds, results) = lost_games(here, archived, &kept);
    let roster = here.snapshot.roster.all();
    let players: Vec<&Player> = roster.iter().filter(|player| !kept.contains(&player.id)).collect();
    let with_lists: Vec<&Player> =
        roster.iter().filter(|one| loses_a_list(one, here, archived, &kept)).collect();

    if !rounds.is_empty() {
        let word = if rounds.len() == 1 { "round" } else { "rounds" };
        sentences.push(format!("You would lose the pairings of {word} {}.", text::list(rounds)));
    }
    if results > 0 {
        sentences.push(format!("You would lose {}.", text::count(results, "result")));
    }
    if !players.is_empty() {
        sentences.push(format!(
            "You would lose {}: {}.",
            text::count(players.len(), "player"),
            names(&players)
        ));
    }
    if !with_lists.is_empty() {
        sentences.push(format!(
            "You would lose the army lists, or the latest work on them, of {}.",
            names(&with_lists)
        ));
    }
    let known: HashSet<_> = archived.history.iter().map(|entry| entry.made_at).collect();
    let later = here.history.iter().filter(|entry| !known.contains(&entry.made_at)).count();
    if is_same_event && later > 0 {
        sentences
            .push(format!("The archive lacks {} in this event’s history.", text::count(later, "change")));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// The rounds that the archive lacks or pairs differently, and how many results or reports go.
fn lost_games(here: &WholeEvent, archived: &WholeEvent, kept: &HashSet<PlayerId>) -> (BTreeSet<u32>, usize) {
    let mut archived_games: HashMap<(u32, EntryNumber, EntryNumber), &Game> = HashMap::new();
    for round in &archived.snapshot.rounds {
        archived_games.extend(round.games.iter().map(|game| (key(archived, round, game), game)));
    }
    let (mut rounds, mut results) = (BTreeSet::new(), 0);
    for round in &here.snapshot.rounds {
        if round.number as usize > archived.snapshot.rounds.len() {
            rounds.insert(round.number);
        }
        for game in &round.games {
            let has_both = kept.contains(&game.a) && kept.contains(&game.b);
            let same = archived_games.get(&key(here, round, game)).filter(|_| has_both);
            if same.is_none() {
                rounds.insert(round.number);
            }
            let survives = same.is_some_and(|same| match game.reports.outcome() {
                Some(outcome) => same.reports.outcome() == Some(outcome),
                None => same.has_reports(),
            });
            results += usize::from(game.has_reports() && !survives);
        }
    }
    (rounds, results)
}

fn key(whole: &WholeEvent, round: &Round, game: &Game) -> (u32, EntryNumber, EntryNumber) {
    (round.number, whole.snapshot.roster.entry(game.a), whole.snapshot.roster.entry(game.b))
}

fn loses_a_list(player: &Player, here: &WholeEvent, archived: &WholeEvent, kept: &HashSet<PlayerId>) -> bool {
    let same = archived.snapshot.roster.entered_as(player.entry).filter(|_| kept.contains(&player.id));
    let mut archived_contents = Vec::new();
    for list in same.map(|same| lists_of(same, archived)).unwrap_or_default() {
        archived_contents.extend(list.versions().iter().map(|version| &version.content));
        archived_contents.extend(list.working_copy());
    }
    let mut latest = lists_of(player, here).into_iter().filter_map(Approval::working_copy);
    latest.any(|content| !archived_contents.contains(&content))
}

fn lists_of<'a>(player: &Player, whole: &'a WholeEvent) -> Vec<&'a Approval> {
    player.armies().filter_map(|(army, _)| whole.lists.get(&army)).map(|list| &list.approval).collect()
}

fn names(players: &[&Player]) -> String {
    let mut names: Vec<String> =
        players.iter().take(MOST_NAMED).map(|player| player.name().to_owned()).collect();
    if players.len() > MOST_NAMED {
        names.push(format!("{} more", players.len() - MOST_NAMED));
    }
    text::list(names)
}
