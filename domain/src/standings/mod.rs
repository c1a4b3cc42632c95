//! Standings, computed from confirmed games.

mod ledger;
mod overall;
mod ranking;

use std::collections::{HashMap, HashSet};
use std::fmt;

use num_rational::Ratio;
pub use overall::overall;

use crate::EntryNumber;
use crate::scoring::{Outcome, Scorer, Tiebreak, Verdict};

/// What has happened in one round.
#[derive(Clone, Debug, Default)]
pub struct RoundResults {
    pub games: Vec<PlayedGame>,
    /// Games whose result does not count yet.
    pub pending: Vec<(EntryNumber, EntryNumber)>,
    /// A win by forfeit in a Swiss round is a bye too, since the two can still meet.
    pub byes: Vec<EntryNumber>,
    /// Those of the `byes` that are wins by forfeit.
    pub forfeit_wins: Vec<EntryNumber>,
    /// Fixtures that were given up, with the winner first.
    pub walkovers: Vec<(EntryNumber, EntryNumber)>,
    /// Those who did not come, whether or not anyone won by it.
    pub absent: Vec<EntryNumber>,
    /// Points given for a round that was missed. They are neither a win nor a loss.
    pub credits: Vec<(EntryNumber, i32)>,
    /// For teams: the tiebreaks that are [added up](add_up_teams) over their players, with each team's figure.
    pub sums: Vec<(Tiebreak, HashMap<EntryNumber, i128>)>,
}

impl RoundResults {
    pub fn add_forfeit_win(&mut self, winner: EntryNumber) {
        self.byes.push(winner);
        self.forfeit_wins.push(winner);
    }

    /// Every two who were drawn together, whatever came of it.
    pub fn meetings(&self) -> impl Iterator<Item = (EntryNumber, EntryNumber)> {
        let played = self.games.iter().map(|game| (game.a, game.b));
        played.chain(self.pending.iter().chain(&self.walkovers).copied())
    }
}

/// Bonus or penalty points. They count in a player's own total, and in no tiebreak.
#[derive(Clone, Copy, Debug)]
pub struct Adjustment {
    pub entry: EntryNumber,
    /// From 1. It shows in the running total from this round on, or from the last if there are fewer.
    pub round: u32,
    pub points: i32,
}

#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub a: EntryNumber,
    pub b: EntryNumber,
    pub outcome: Outcome,
    /// What staff have given A and B, in place of what the rules would.
    pub set_points: Option<[i32; 2]>,
}

/// One player's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    Game {
        opponent: EntryNumber,
        vp: i32,
        verdict: Verdict,
        points: i32,
    },
    Bye {
        points: i32,
    },
    /// A fixture that was given up. It is scored as a forfeit.
    Walkover {
        opponent: EntryNumber,
        verdict: Verdict,
        points: i32,
    },
    /// They did not come to a Swiss game, in an event that has a rule for forfeits. It is a loss.
    Forfeit {
        points: i32,
    },
    Credit {
        points: i32,
    },
    /// The player missed the round, or their result is not confirmed yet.
    Blank,
}

impl Line {
    pub fn points(&self) -> i32 {
        match self {
            Self::Game { points, .. } | Self::Walkover { points, .. } => *points,
            Self::Bye { points } | Self::Forfeit { points } | Self::Credit { points } => *points,
            Self::Blank => 0,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Game { verdict, .. } | Self::Walkover { verdict, .. } => Some(*verdict),
            Self::Bye { .. } => Some(Verdict::Win),
            Self::Forfeit { .. } => Some(Verdict::Loss),
            Self::Credit { .. } | Self::Blank => None,
        }
    }

    pub fn opponent(&self) -> Option<EntryNumber> {
        match self {
            Self::Game { opponent, .. } | Self::Walkover { opponent, .. } => Some(*opponent),
            _ => None,
        }
    }

    /// What they scored on the table, if they played.
    pub fn raw_score(&self) -> Option<i32> {
        match self {
            Self::Game { vp, .. } => Some(*vp),
            _ => None,
        }
    }
}

/// A tiebreak's value: an exact fraction, rounded only for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Figure(Ratio<i128>);

impl Figure {
    /// Turned so that more is better.
    #[must_use]
    pub(crate) fn merit(self, tiebreak: &Tiebreak) -> Self {
        if tiebreak.is_less_better() { Self(-self.0) } else { self }
    }

    /// The value, if it is a whole number.
    pub fn whole(self) -> Option<i64> {
        self.0.is_integer().then(|| i64::try_from(*self.0.numer()).ok()).flatten()
    }

    /// The nearest number with that many decimal places.
    pub fn rounded(self, places: u8) -> f64 {
        let scale = 10_f64.powi(i32::from(places));
        // Adding zero turns -0 into 0.
        (*self.0.numer() as f64 * scale / *self.0.denom() as f64).round() / scale + 0.0
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    pub entry: EntryNumber,
    /// Two players who share place 2 are followed by place 4.
    pub place: u32,
    pub shares_place: bool,
    pub points: i64,
    /// What it is ranked by before any tiebreak: its points, or its wins.
    lead: i64,
    /// Its total of each of the event's counters, in their order.
    pub counters: Vec<i64>,
    /// One for each round.
    pub lines: Vec<Line>,
    /// The part of `points` that is bonuses and penalties.
    pub adjusted: i64,
    running: Vec<i64>,
    /// One for each of its stage's tiebreaks, in their order.
    pub tiebreaks: Vec<Figure>,
    /// The stage that gives it its place, from 1.
    pub stage: u32,
    pub placed_by: PlacedBy,
}

/// What a place rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacedBy {
    Points,
    Group(GroupPlace),
    Knockout(Run),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupPlace {
    /// From 1.
    pub group: u32,
    pub place: u32,
    pub shares_place: bool,
}

/// How far someone has come in a knockout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u32,
    /// How many places the furthest round that they have reached has: 2 for the final, and 1 for the winner.
    pub last_of: u32,
    pub fate: Fate,
}

/// Among those who have come equally far, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    StillIn,
    WonThirdPlace,
    PlaysForThirdPlace,
    Out,
}

impl Row {
    /// The total after each round.
    pub fn running(&self) -> Vec<i64> {
        self.running.clone()
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.lines.iter().filter(|line| line.verdict() == Some(verdict)).count()
    }

    /// Wins, draws and losses together, so a bye or a walkover counts.
    pub fn played(&self) -> usize {
        self.lines.iter().filter_map(Line::verdict).count()
    }

    /// Its points for each game, or its wins if it is ranked by those. Zero until they have played.
    pub fn lead_per_game(&self) -> Figure {
        Figure(Ratio::new(self.lead.into(), self.played().max(1) as i128))
    }

    pub fn group(&self) -> Option<GroupPlace> {
        match self.placed_by {
            PlacedBy::Group(place) => Some(place),
            _ => None,
        }
    }

    pub fn run(&self) -> Option<Run> {
        match self.placed_by {
            PlacedBy::Knockout(run) => Some(run),
            _ => None,
        }
    }
}

/// What one round adds to a tiebreak.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// From 1.
    pub round: usize,
    /// The arithmetic behind the value, such as "17 ÷ 3", if there is any.
    pub working: Option<String>,
    pub value: Figure,
}

/// The terms of each of `row`'s tiebreaks, where `rows` is what [`rank`] gave for the same rounds. A
/// [fractional](crate::scoring::Tiebreak::is_fractional) tiebreak is the mean of its terms, and any other their sum.
pub fn explain(scorer: Scorer<'_>, rounds: &[RoundResults], rows: &[Row], row: &Row) -> Vec<Vec<Term>> {
    let ledger = ledger::Ledger::new(scorer, &[], rounds);
    let terms = |(index, tiebreak): (usize, &Tiebreak)| {
        let is_level = |other: &&Row| {
            other.group().map(|place| place.group) == row.group().map(|place| place.group)
                && other.lead == row.lead
                && other.tiebreaks.get(..index) == row.tiebreaks.get(..index)
        };
        let level: Vec<EntryNumber> = rows.iter().filter(is_level).map(|other| other.entry).collect();
        ledger.terms(tiebreak, row.entry, &level)
    };
    scorer.scoring.tiebreaks.iter().enumerate().map(terms).collect()
}

/// Ranks `players` over `rounds` and every one of `adjustments`, best first; those who share a place come in entry order.
///
/// Anyone who appears in a round but not in `players`, as the spare does, takes no place but
/// still counts as an opponent. Within [`SCORE_LIMIT`](crate::scoring::SCORE_LIMIT) the fractions cannot overflow
/// in 30 games each, or in 62 without the extended strength of schedule.
pub fn rank(
    scorer: Scorer<'_>,
    players: &[EntryNumber],
    rounds: &[RoundResults],
    adjustments: &[Adjustment],
) -> Vec<Row> {
    ranking::rank(players, adjustments, &ledger::Ledger::new(scorer, players, rounds))
}

/// Ranks each of several groups that play the same `rounds` on its own.
pub fn rank_groups(
    scorer: Scorer<'_>,
    groups: &[Vec<EntryNumber>],
    rounds: &[RoundResults],
    adjustments: &[Adjustment],
) -> Vec<Vec<Row>> {
    let ledger = ledger::Ledger::new(scorer, &groups.concat(), rounds);
    groups.iter().map(|group| ranking::rank(group, adjustments, &ledger)).collect()
}

/// Gives the rounds of `teams` what the `players` of each have done in them, for the tiebreaks that go by that.
pub fn add_up_teams(
    teams: &mut [RoundResults],
    tiebreaks: &[Tiebreak],
    scorer: Scorer<'_>,
    players: &[RoundResults],
    team_of: &HashMap<EntryNumber, EntryNumber>,
) {
    let ledger = ledger::Ledger::new(scorer, &[], players);
    for tiebreak in tiebreaks {
        let Some(of_player) = tiebreak.of_each_player() else { continue };
        let mut sums: Vec<HashMap<EntryNumber, i128>> = vec![HashMap::new(); teams.len()];
        for (player, team) in team_of {
            for (index, value) in ledger.values(&of_player, *player, &HashSet::new()) {
                *sums[index].entry(*team).or_default() += value.to_integer();
            }
        }
        for (round, sums) in teams.iter_mut().zip(sums) {
            round.sums.push((tiebreak.clone(), sums));
        }
    }
}

/// Numbers rows that are in order. Neighbours who `are_level` share a place.
pub(crate) fn give_places(rows: &mut [Row], are_level: impl FnMut(&Row, &Row) -> bool) {
    let mut next_place: u32 = 1;
    for group in rows.chunk_by_mut(are_level) {
        let (place, shared) = (next_place, group.len() > 1);
        for row in group {
            (row.place, row.shares_place) = (place, shared);
            next_place += 1;
        }
    }
}
