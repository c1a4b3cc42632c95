//! Each player's rounds, and the tiebreak figures that follow from them.

use std::collections::{HashMap, HashSet};

use num_rational::Ratio;

use super::{Figure, Line, RoundResults, Term};
use crate::EntryNumber;
use crate::scoring::{ByePoints, Outcome, Score, Scoring, Seat, Tiebreak, Verdict, Winner};

type Exact = Ratio<i128>;

pub(super) struct Ledger<'a> {
    scoring: &'a Scoring,
    lines: HashMap<EntryNumber, Vec<Line>>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scoring: &'a Scoring, players: &[EntryNumber], rounds: &[RoundResults]) -> Self {
        let blank = || vec![Line::Blank; rounds.len()];
        let mut lines: HashMap<EntryNumber, Vec<Line>> =
            players.iter().map(|entry| (*entry, blank())).collect();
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
            for &(winner, loser) in &round.walkovers {
                let own = lines.entry(winner).or_insert_with(blank);
                own[index] = Line::Walkover {
                    opponent: loser,
                    verdict: Verdict::Win,
                    points: bye_points(scoring, own),
                };
                lines.entry(loser).or_insert_with(blank)[index] =
                    Line::Walkover { opponent: winner, verdict: Verdict::Loss, points: 0 };
            }
        }
        Self { scoring, lines }
    }

    pub(super) fn lines(&self, player: EntryNumber) -> &[Line] {
        self.lines.get(&player).map_or(&[], Vec::as_slice)
    }

    /// Without bonuses and penalties.
    pub(super) fn points(&self, player: EntryNumber) -> i64 {
        self.sum(player, |line| line.points().into())
    }

    /// The figures of `level`, the players whom nothing has separated yet, in the same order.
    pub(super) fn figures(&self, tiebreak: Tiebreak, level: &[EntryNumber]) -> Vec<Figure> {
        let rivals = self.rivals(tiebreak, level);
        let figure = |player: &EntryNumber| {
            let values = self.lines(*player).iter().filter_map(|line| self.value(tiebreak, line, &rivals));
            Figure(if tiebreak.is_fractional() { mean(values) } else { values.sum() })
        };
        level.iter().map(figure).collect()
    }

    pub(super) fn terms(&self, tiebreak: Tiebreak, player: EntryNumber, level: &[EntryNumber]) -> Vec<Term> {
        let rivals = self.rivals(tiebreak, level);
        let term = |(line, round): (&Line, usize)| {
            Some(Term {
                round,
                value: Figure(self.value(tiebreak, line, &rivals)?),
                working: self.working(tiebreak, line),
            })
        };
        self.lines(player).iter().zip(1..).filter_map(term).collect()
    }

    /// What one round adds to a tiebreak; `None` if it has no part in it.
    fn value(&self, tiebreak: Tiebreak, line: &Line, rivals: &HashSet<EntryNumber>) -> Option<Exact> {
        let Scoring { bye, margin_base, .. } = self.scoring;
        Some(exact(match (tiebreak, line) {
            (Tiebreak::Wins, _) => (line.verdict()? == Verdict::Win).into(),
            (Tiebreak::Vp, Line::Game { own, .. }) => own.vp.into(),
            (Tiebreak::Vp, Line::Bye { .. } | Line::Walkover { verdict: Verdict::Win, .. }) => bye.vp.into(),
            (Tiebreak::Secondary, Line::Game { own, .. }) => own.secondary.into(),
            (Tiebreak::Margin, Line::Game { own, theirs, .. }) => {
                i64::from(*margin_base) + i64::from(own.vp) - i64::from(theirs.vp)
            }
            (Tiebreak::Margin, Line::Bye { .. } | Line::Walkover { verdict: Verdict::Win, .. }) => {
                bye.margin.into()
            }
            (Tiebreak::SosSum, _) => self.points(line.opponent()?),
            (Tiebreak::SosAverage, _) => return Some(self.points_per_round(line.opponent()?)),
            (Tiebreak::SosExtended, _) => {
                return Some(mean(
                    self.opponents(line.opponent()?).map(|theirs| self.points_per_round(theirs)),
                ));
            }
            (Tiebreak::HeadToHead, _) if rivals.contains(&line.opponent()?) => line.points().into(),
            _ => return None,
        }))
    }

    fn working(&self, tiebreak: Tiebreak, line: &Line) -> Option<String> {
        let Line::Game { opponent, own, theirs, .. } = line else { return None };
        match (tiebreak, self.scoring.margin_base) {
            (Tiebreak::Margin, 0) => Some(format!("{} − {}", own.vp, theirs.vp)),
            (Tiebreak::Margin, base) => Some(format!("{base} + {} − {}", own.vp, theirs.vp)),
            (Tiebreak::SosAverage, _) => {
                Some(format!("{} ÷ {}", self.points(*opponent), self.rounds_played(*opponent)))
            }
            _ => None,
        }
    }

    /// Those whose games with each other count for head to head: all of `level` if they have all met, else none.
    fn rivals(&self, tiebreak: Tiebreak, level: &[EntryNumber]) -> HashSet<EntryNumber> {
        let group = (tiebreak == Tiebreak::HeadToHead).then(|| level.iter().copied().collect());
        group.filter(|group| self.have_all_met(group)).unwrap_or_default()
    }

    fn sum(&self, player: EntryNumber, value: impl Fn(&Line) -> i64) -> i64 {
        self.lines(player).iter().map(value).sum()
    }

    /// An opponent who was met twice comes twice.
    fn opponents(&self, player: EntryNumber) -> impl Iterator<Item = EntryNumber> {
        self.lines(player).iter().filter_map(Line::opponent)
    }

    fn rounds_played(&self, player: EntryNumber) -> i64 {
        self.sum(player, |line| (*line != Line::Blank).into())
    }

    fn points_per_round(&self, player: EntryNumber) -> Exact {
        Exact::new(self.points(player).into(), self.rounds_played(player).max(1).into())
    }

    fn have_all_met(&self, group: &HashSet<EntryNumber>) -> bool {
        group.iter().all(|player| {
            let met: HashSet<EntryNumber> = self.opponents(*player).filter(|o| group.contains(o)).collect();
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
