//! Each player's rounds, and the tiebreak figures that follow from them.

use std::collections::{HashMap, HashSet};

use num_rational::Ratio;

use super::{Figure, Line, RoundResults};
use crate::Entry;
use crate::scoring::{ByePoints, Outcome, Score, Scoring, Seat, Tiebreak, Verdict, Winner};

type Exact = Ratio<i128>;

pub(super) struct Ledger<'a> {
    scoring: &'a Scoring,
    lines: HashMap<Entry, Vec<Line>>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scoring: &'a Scoring, players: &[Entry], rounds: &[RoundResults]) -> Self {
        let blank = || vec![Line::Blank; rounds.len()];
        let mut lines: HashMap<Entry, Vec<Line>> = players.iter().map(|entry| (*entry, blank())).collect();
        for (index, round) in rounds.iter().enumerate() {
            for game in &round.games {
                for seat in Seat::BOTH {
                    lines.entry(seat.pick(game.a, game.b)).or_insert_with(blank)[index] = Line::Game {
                        opponent: seat.pick(game.b, game.a),
                        own: game.outcome.score(seat),
                        theirs: game.outcome.score(seat.other()),
                        verdict: game.outcome.verdict(seat),
                        points: scoring.points.points(&game.outcome, seat),
                    };
                }
            }
            for (entry, points) in &round.credits {
                lines.entry(*entry).or_insert_with(blank)[index] = Line::Credit { points: *points };
            }
        }
        // Byes come last, since one may be worth the average of later games.
        for (index, round) in rounds.iter().enumerate() {
            for entry in &round.byes {
                let own = lines.entry(*entry).or_insert_with(blank);
                own[index] = Line::Bye { points: bye_points(scoring, own) };
            }
        }
        Self { scoring, lines }
    }

    pub(super) fn lines(&self, player: Entry) -> &[Line] {
        self.lines.get(&player).map_or(&[], Vec::as_slice)
    }

    pub(super) fn points(&self, player: Entry) -> i64 {
        self.sum(player, |line| line.points().into())
    }

    /// The figures of `level`, the players whom nothing has separated yet, in the same order.
    pub(super) fn figures(&self, tiebreak: Tiebreak, level: &[Entry]) -> Vec<Figure> {
        let each =
            |figure: &dyn Fn(Entry) -> Exact| level.iter().map(|player| Figure(figure(*player))).collect();
        let total = |value: &dyn Fn(&Line) -> i64| each(&|player| exact(self.sum(player, value)));
        let Scoring { bye, margin_base, .. } = self.scoring;
        match tiebreak {
            Tiebreak::Wins => total(&|line| (line.verdict() == Some(Verdict::Win)).into()),
            Tiebreak::Vp => total(&|line| match line {
                Line::Game { own, .. } => own.vp.into(),
                Line::Bye { .. } => bye.vp.into(),
                _ => 0,
            }),
            Tiebreak::Secondary => total(&|line| match line {
                Line::Game { own, .. } => own.secondary.into(),
                _ => 0,
            }),
            Tiebreak::Margin => total(&|line| match line {
                Line::Game { own, theirs, .. } => {
                    i64::from(*margin_base) + i64::from(own.vp) - i64::from(theirs.vp)
                }
                Line::Bye { .. } => bye.margin.into(),
                _ => 0,
            }),
            Tiebreak::SosSum => each(&|player| exact(self.opponents(player).map(|o| self.points(o)).sum())),
            Tiebreak::SosAverage => each(&|player| self.strength_of_schedule(player)),
            Tiebreak::SosExtended => {
                each(&|player| mean(self.opponents(player).map(|o| self.strength_of_schedule(o))))
            }
            Tiebreak::HeadToHead => {
                let group: HashSet<Entry> = level.iter().copied().collect();
                let all_met = self.have_all_met(&group);
                total(&|line| match line {
                    Line::Game { opponent, points, .. } if all_met && group.contains(opponent) => {
                        (*points).into()
                    }
                    _ => 0,
                })
            }
        }
    }

    fn sum(&self, player: Entry, value: impl Fn(&Line) -> i64) -> i64 {
        self.lines(player).iter().map(value).sum()
    }

    /// An opponent who was met twice comes twice.
    fn opponents(&self, player: Entry) -> impl Iterator<Item = Entry> {
        self.lines(player).iter().filter_map(|line| match line {
            Line::Game { opponent, .. } => Some(*opponent),
            _ => None,
        })
    }

    fn strength_of_schedule(&self, player: Entry) -> Exact {
        mean(self.opponents(player).map(|opponent| {
            let played = self.sum(opponent, |line| (*line != Line::Blank).into());
            Exact::new(self.points(opponent).into(), played.max(1).into())
        }))
    }

    fn have_all_met(&self, group: &HashSet<Entry>) -> bool {
        group.iter().all(|player| {
            let met: HashSet<Entry> = self.opponents(*player).filter(|o| group.contains(o)).collect();
            met.len() + 1 == group.len()
        })
    }
}

fn bye_points(scoring: &Scoring, lines: &[Line]) -> i32 {
    if let ByePoints::Fixed(points) = scoring.bye.points {
        return points;
    }
    let games = lines.iter().filter(|line| matches!(line, Line::Game { .. }));
    if games.clone().next().is_none() {
        let score = Score { vp: scoring.bye.vp, secondary: 0 };
        return scoring.points.points(&Outcome { a: score, b: Score::default(), winner: Winner::A }, Seat::A);
    }
    let half_up = (mean(games.map(|line| exact(line.points().into()))) + Exact::new(1, 2)).floor();
    i32::try_from(half_up.to_integer()).unwrap_or_default()
}

fn exact(value: i64) -> Exact {
    Exact::from_integer(value.into())
}

/// Zero if there are no values.
fn mean(values: impl Iterator<Item = Exact>) -> Exact {
    let (sum, count) = values.fold((exact(0), 0_i128), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1)
}
