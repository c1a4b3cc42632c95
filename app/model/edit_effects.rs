//! What an edit of a round has done, for the history and for whoever made it.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_domain::scoring::Seat;

use super::edit::Edit;
use super::history::{Record, mention, opponents};
use super::ids::PlayerId;
use super::outcome::describe_outcome;
use super::roster::Roster;
use super::round::Round;

impl Edit {
    /// What the edit has done to other players, in sentences.
    pub fn side_effects(&self, roster: &Roster, before: &Round, after: &Round) -> Vec<String> {
        let (named, was, is) = (self.named(before), whereabouts(before), whereabouts(after));
        let mut news: Vec<String> = Vec::new();
        for (player, place) in &was {
            if !named.contains(player) && is.get(player) != Some(place) {
                let now = is.get(player).map_or("unpaired", String::as_str);
                news.push(format!("{} was {place}, and is now {now}.", roster.name(*player)));
            }
        }
        news
    }

    /// The players whom the organiser has chosen, and so needs no telling about.
    fn named(&self, round: &Round) -> Vec<PlayerId> {
        match *self {
            Self::Swap { a, b } | Self::Pair { a, b } => vec![a, b],
            Self::Move { game, .. } | Self::Pin { game, .. } => {
                round.games.iter().filter(|one| one.id == game).flat_map(|one| [one.a, one.b]).collect()
            }
            Self::NoShow { player, substitute, .. } => [player].into_iter().chain(substitute).collect(),
            Self::Bye { player }
            | Self::SitOut { player }
            | Self::Credit { player, .. }
            | Self::Unpair { player }
            | Self::Forfeit { player, .. } => vec![player],
        }
    }
}

fn whereabouts(round: &Round) -> BTreeMap<PlayerId, String> {
    let mut places: BTreeMap<PlayerId, String> = BTreeMap::new();
    for game in &round.games {
        places.extend([game.a, game.b].map(|player| (player, format!("at table {}", game.table))));
    }
    for (player, why) in &round.bench {
        places.insert(*player, format!("marked “{}”", why.label()));
    }
    places
}

/// The history of an edit: every table and benched player that differs.
pub fn record(summary: String, before: &Round, after: &Round) -> Record {
    let game_at = |round: &Round, table: u32| {
        let game = round.games.get(round.games.binary_search_by_key(&table, |game| game.table).ok()?)?;
        Some(format!("{}{}", opponents(game), if game.pinned { " (pinned)" } else { "" }))
    };
    let benched = |round: &Round, player: PlayerId| {
        round.bench.iter().find(|(id, _)| *id == player).map(|(_, why)| why.label().to_lowercase())
    };
    let both = || [before, after].into_iter();
    let tables: BTreeSet<u32> = both().flat_map(|round| &round.games).map(|game| game.table).collect();
    let players: BTreeSet<PlayerId> = both().flat_map(|round| &round.bench).map(|(id, _)| *id).collect();
    let mut record = Record::new(summary);
    for table in tables {
        record = record.with(format!("table {table}"), game_at(before, table), game_at(after, table));
    }
    for game in before.games_undone_by(after).into_iter().filter(|game| game.reports.confirmed.is_none()) {
        let (a, b) = (mention(game.a), mention(game.b));
        for seat in Seat::BOTH {
            let report = game.reports.claim(seat).map(|claim| describe_outcome(&claim.outcome, &a, &b));
            record = record.with(format!("report from {}", seat.pick(&a, &b)), report, None);
        }
    }
    for player in players {
        record = record.with(mention(player), benched(before, player), benched(after, player));
    }
    record
}
