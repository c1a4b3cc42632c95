//! What the field and the number of rounds will force, told before round 1.

use std::collections::BTreeMap;

use super::{Contender, Request};
use crate::words::counted;

/// Trouble that no draw can avoid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caution {
    TooFewPlayers,
    /// Everyone will have met, so every round from `from_round` has rematches.
    TooManyRounds {
        players: usize,
        rounds: u32,
        from_round: u32,
    },
    /// `players` can field only `side`, against `others` who can oppose them.
    UnevenSides {
        side: String,
        players: usize,
        others: usize,
        same_side_games: usize,
    },
    /// The players of `side` will have met all `others`, so there is a same-side game by `by_round`.
    OpponentsRunOut {
        side: String,
        others: usize,
        by_round: u32,
    },
    TooFewTables {
        games: usize,
        open: usize,
    },
}

/// What will follow if these contenders play all the rounds. It takes no account of history.
pub fn forecast(request: &Request) -> Vec<Caution> {
    let mut field: Vec<&Contender> = request.contenders.iter().filter(|contender| !contender.spare).collect();
    if field.len() % 2 == 1 {
        field.extend(
            request.contenders.iter().filter(|contender| contender.spare).min_by_key(|spare| spare.entry),
        );
    }
    let players: usize = field.len();
    if players < 2 {
        return vec![Caution::TooFewPlayers];
    }
    let from_round: u32 = round_after_meeting(players - 1, players);
    let mut cautions: Vec<Caution> = Vec::new();
    if request.rounds >= from_round {
        cautions.push(Caution::TooManyRounds { players, rounds: request.rounds, from_round });
    }
    cautions.extend(sides(request, &field));
    let games: usize = players / 2;
    if let Some(open) = request.open_table_count()
        && open < games
    {
        cautions.push(Caution::TooFewTables { games, open });
    }
    cautions
}

/// The round after a player has met `opponents` opponents and, in an odd field, had their bye.
fn round_after_meeting(opponents: usize, players: usize) -> u32 {
    u32::try_from(opponents + players % 2 + 1).unwrap_or(u32::MAX)
}

fn sides(request: &Request, field: &[&Contender]) -> Option<Caution> {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for side in field.iter().filter_map(|contender| contender.only_side()) {
        *sizes.entry(side).or_default() += 1;
    }
    let (side, players): (&str, usize) = sizes.into_iter().rev().max_by_key(|&(_, size)| size)?;
    if !request.opposite_sides || players < 2 {
        return None;
    }
    let (side, others): (String, usize) = (side.to_owned(), field.len() - players);
    let by_round: u32 = round_after_meeting(others, field.len());
    match players.saturating_sub(others) / 2 {
        0 => (request.rounds >= by_round).then_some(Caution::OpponentsRunOut { side, others, by_round }),
        same_side_games => Some(Caution::UnevenSides { side, players, others, same_side_games }),
    }
}

impl Caution {
    /// `entrants` is the word for several of those who are drawn.
    pub fn describe(&self, entrants: &str) -> String {
        match self {
            Self::TooFewPlayers => format!("A game needs two {entrants}. Add more before drawing."),
            Self::TooManyRounds { players, rounds, from_round } => format!(
                "{rounds} rounds are too many for {players} {entrants}: everyone will have met after {}, so there \
                 will be rematches{} from round {from_round}.",
                counted(from_round.saturating_sub(1), "round"),
                if players % 2 == 1 { " and second byes" } else { "" },
            ),
            Self::UnevenSides { side, players, others, same_side_games } => format!(
                "The sides are uneven: {players} {entrants} can field only {side}, and {others} can oppose them. \
                 Every round will have at least {}, shared out among them.",
                counted(*same_side_games, "same-side game"),
            ),
            Self::OpponentsRunOut { side, others, by_round } => format!(
                "Those who field {side} have only {} from another side. To avoid rematches, there will be \
                 same-side games by round {by_round}.",
                counted(*others, "opponent"),
            ),
            Self::TooFewTables { games, open } => format!(
                "Each round has {} but the hall has {}. The other games will get numbers past the last table.",
                counted(*games, "game"),
                counted(*open, "open table"),
            ),
        }
    }
}
