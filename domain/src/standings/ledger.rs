//! Each player's rounds, and the tiebreak figures that follow from them.

use std::collections::{HashMap, HashSet};

use num_rational::Ratio;

use super::{Figure, Line, RoundResults, Term};
use crate::EntryNumber;
use crate::scoring::{
    ByeAward, ByePoints, Outcome, Score, Scorer, Seat, Tiebreak, Total, TotalKind, VP, Verdict, Winner,
};

type Exact = Ratio<i128>;

pub(super) struct Ledger<'a> {
    pub scorer: Scorer<'a>,
    accounts: HashMap<EntryNumber, Vec<Played<'a>>>,
    bye: Set,
    /// For the winner and the loser.
    forfeit: [Option<Set>; 2],
}

/// One player's round, with where its figures come from.
#[derive(Clone, Copy)]
struct Played<'a> {
    line: Line,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Nothing,
    Game(&'a Outcome, Seat),
    Bye,
    Forfeit(Verdict),
}

/// What the rules give in place of a game.
struct Set {
    points: ByePoints,
    score: Score,
    margin: i32,
}

impl Set {
    fn new(scorer: Scorer<'_>, award: &ByeAward) -> Self {
        Self { points: award.points, score: scorer.set_score(award), margin: award.margin }
    }
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scorer: Scorer<'a>, players: &[EntryNumber], rounds: &'a [RoundResults]) -> Self {
        let blank: Vec<Played<'_>> =
            vec![Played { line: Line::Blank, source: Source::Nothing }; rounds.len()];
        let mut ledger: Self = Self {
            scorer,
            accounts: players.iter().map(|entry| (*entry, blank.clone())).collect(),
            bye: Set::new(scorer, &scorer.scoring.bye),
            forfeit: [Verdict::Win, Verdict::Loss]
                .map(|verdict| Some(Set::new(scorer, &scorer.forfeit(verdict)?))),
        };
        let put = |ledger: &mut Self, entry: EntryNumber, index: usize, line: Line, source: Source<'a>| {
            ledger.accounts.entry(entry).or_insert_with(|| blank.clone())[index] = Played { line, source };
        };
        for (index, round) in rounds.iter().enumerate() {
            for (game, seat) in round.games.iter().flat_map(|game| Seat::BOTH.map(|seat| (game, seat))) {
                let set: Option<i32> = game.set_points.map(|[a, b]| seat.pick(a, b));
                let line: Line = Line::Game {
                    opponent: seat.pick(game.b, game.a),
                    vp: game.outcome.score(seat).vp,
                    verdict: game.outcome.verdict(seat),
                    points: set.unwrap_or_else(|| scorer.points(&game.outcome, seat)),
                };
                put(&mut ledger, seat.pick(game.a, game.b), index, line, Source::Game(&game.outcome, seat));
            }
            for &(entry, points) in &round.credits {
                put(&mut ledger, entry, index, Line::Credit { points }, Source::Nothing);
            }
        }
        // Byes come last, since one may be worth the average of later games.
        let (won, lost) = (Source::Forfeit(Verdict::Win), Source::Forfeit(Verdict::Loss));
        for (index, round) in rounds.iter().enumerate() {
            for &entry in &round.byes {
                let source: Source<'_> = if round.forfeit_wins.contains(&entry) { won } else { Source::Bye };
                let points: i32 = ledger.set_points(entry, source);
                put(&mut ledger, entry, index, Line::Bye { points }, source);
            }
            for &entry in round.absent.iter().filter(|_| scorer.scoring.forfeit.is_some()) {
                let points: i32 = ledger.set_points(entry, lost);
                put(&mut ledger, entry, index, Line::Forfeit { points }, lost);
            }
            for &(winner, loser) in &round.walkovers {
                for (entry, opponent, verdict) in
                    [(winner, loser, Verdict::Win), (loser, winner, Verdict::Loss)]
                {
                    let points: i32 = ledger.set_points(entry, Source::Forfeit(verdict));
                    put(
                        &mut ledger,
                        entry,
                        index,
                        Line::Walkover { opponent, verdict, points },
                        Source::Forfeit(verdict),
                    );
                }
            }
        }
        ledger
    }

    pub(super) fn lines(&self, player: EntryNumber) -> impl Iterator<Item = &Line> + Clone {
        self.account(player).iter().map(|played| &played.line)
    }

    /// Without bonuses and penalties.
    pub(super) fn points(&self, player: EntryNumber) -> i64 {
        self.lines(player).map(|line| i64::from(line.points())).sum()
    }

    pub(super) fn wins(&self, player: EntryNumber) -> i64 {
        self.lines(player).filter(|line| line.verdict() == Some(Verdict::Win)).count() as i64
    }

    /// The player's total of each counter.
    pub(super) fn counters(&self, player: EntryNumber) -> Vec<i64> {
        let counters = &self.scorer.scoring.counters;
        let mut totals: Vec<i64> = vec![0; counters.len()];
        for score in self.account(player).iter().filter_map(|played| self.score(played.source)) {
            for (total, counter) in totals.iter_mut().zip(counters) {
                *total += i64::from(score.counters.get(&counter.id));
            }
        }
        totals
    }

    /// The figures of `level`, the players whom nothing has separated yet, in the same order.
    pub(super) fn figures(&self, tiebreak: &Tiebreak, level: &[EntryNumber]) -> Vec<Figure> {
        let rivals = self.rivals(tiebreak, level);
        let figure = |player: &EntryNumber| {
            let values =
                self.account(*player).iter().filter_map(|played| self.value(tiebreak, played, &rivals));
            Figure(if tiebreak.is_fractional() {
                mean(values)
            } else {
                exact(values.map(|whole| *whole.numer()).sum::<i128>())
            })
        };
        level.iter().map(figure).collect()
    }

    pub(super) fn terms(&self, tiebreak: &Tiebreak, player: EntryNumber, level: &[EntryNumber]) -> Vec<Term> {
        let rivals = self.rivals(tiebreak, level);
        let term = |(played, round): (&Played<'_>, usize)| {
            Some(Term {
                round,
                value: Figure(self.value(tiebreak, played, &rivals)?),
                working: self.working(tiebreak, played),
            })
        };
        self.account(player).iter().zip(1..).filter_map(term).collect()
    }

    /// What one round adds to a tiebreak; `None` if it has no part in it.
    fn value(
        &self,
        tiebreak: &Tiebreak,
        played: &Played<'_>,
        rivals: &HashSet<EntryNumber>,
    ) -> Option<Exact> {
        let Played { line, source } = *played;
        Some(exact::<i64>(match tiebreak {
            Tiebreak::Points if line != Line::Blank => line.points().into(),
            Tiebreak::Wins => (line.verdict()? == Verdict::Win).into(),
            Tiebreak::Vp => self.score(source)?.vp.into(),
            Tiebreak::Secondary if matches!(source, Source::Game(..)) => self.score(source)?.secondary.into(),
            Tiebreak::Margin => self.margin(source)?,
            Tiebreak::SosSum => self.points(line.opponent()?),
            Tiebreak::SosAverage => return Some(self.points_per_round(line.opponent()?)),
            Tiebreak::SosExtended => {
                return Some(mean(
                    self.opponents(line.opponent()?).map(|theirs| self.points_per_round(theirs)),
                ));
            }
            Tiebreak::OpponentsWins => self.wins(line.opponent()?),
            Tiebreak::HeadToHead if rivals.contains(&line.opponent()?) => line.points().into(),
            Tiebreak::Total(total) if total.kind == TotalKind::Opponents => {
                let theirs =
                    self.account(line.opponent()?).iter().filter_map(|played| self.score(played.source));
                theirs.map(|score| total.capped(score.figure(&total.of).into())).sum()
            }
            Tiebreak::Total(total) => total.capped(self.uncapped(total, source)?),
            _ => return None,
        }))
    }

    fn margin(&self, source: Source<'_>) -> Option<i64> {
        let Source::Game(outcome, seat) = source else { return Some(self.set(source)?.margin.into()) };
        let lead: i64 = i64::from(outcome.score(seat).vp) - i64::from(outcome.score(seat.other()).vp);
        let set: Option<i32> = self.scorer.concession(outcome, seat).and_then(|set| set.margin);
        Some(set.map_or(i64::from(self.scorer.scoring.margin_base) + lead, i64::from))
    }

    /// A bye or a forfeit has nothing against it. Its set margin is its difference in the raw score.
    fn uncapped(&self, Total { kind, of, .. }: &Total, source: Source<'_>) -> Option<i64> {
        let own: i64 = self.score(source)?.figure(of).into();
        let theirs: Option<i64> = match source {
            Source::Game(outcome, seat) => Some(outcome.score(seat.other()).figure(of).into()),
            _ => None,
        };
        match (kind, theirs) {
            (TotalKind::Against, _) => theirs,
            (TotalKind::Difference, Some(theirs)) => Some(own - theirs),
            (TotalKind::Difference, None) if of == VP => self.margin(source),
            _ => Some(own),
        }
    }

    fn working(&self, tiebreak: &Tiebreak, played: &Played<'_>) -> Option<String> {
        let (Source::Game(outcome, seat), Some(opponent)) = (played.source, played.line.opponent()) else {
            return None;
        };
        let difference = |of: &str| {
            format!("{} − {}", outcome.score(seat).figure(of), outcome.score(seat.other()).figure(of))
        };
        match (tiebreak, self.scorer.scoring.margin_base) {
            (Tiebreak::Margin, _)
                if self.scorer.concession(outcome, seat).is_some_and(|set| set.margin.is_some()) =>
            {
                None
            }
            (Tiebreak::Margin, 0) => Some(difference(VP)),
            (Tiebreak::Margin, base) => Some(format!("{base} + {}", difference(VP))),
            (Tiebreak::SosAverage, _) => {
                Some(format!("{} ÷ {}", self.points(opponent), self.rounds_played(opponent)))
            }
            (Tiebreak::Total(total), _) if total.kind != TotalKind::Opponents => {
                let value: i64 = self.uncapped(total, played.source)?;
                let is_difference: bool = total.kind == TotalKind::Difference;
                let sum: String = if is_difference { difference(&total.of) } else { value.to_string() };
                if total.capped(value) == value {
                    is_difference.then_some(sum)
                } else {
                    Some(format!("{sum}, capped"))
                }
            }
            _ => None,
        }
    }

    fn account(&self, player: EntryNumber) -> &[Played<'a>] {
        self.accounts.get(&player).map_or(&[], Vec::as_slice)
    }

    fn set(&self, source: Source<'_>) -> Option<&Set> {
        match source {
            Source::Bye => Some(&self.bye),
            Source::Forfeit(verdict) => self.forfeit[usize::from(verdict != Verdict::Win)].as_ref(),
            Source::Game(..) | Source::Nothing => None,
        }
    }

    fn score<'s>(&'s self, source: Source<'s>) -> Option<&'s Score> {
        match source {
            Source::Game(outcome, seat) => Some(outcome.score(seat)),
            _ => Some(&self.set(source)?.score),
        }
    }

    fn set_points(&self, player: EntryNumber, source: Source<'_>) -> i32 {
        let Some(set) = self.set(source) else { return 0 };
        if let ByePoints::Fixed(points) = set.points {
            return points;
        }
        let games = self.lines(player).filter(|line| matches!(line, Line::Game { .. }));
        if games.clone().next().is_none() {
            let win: Outcome =
                Outcome { a: set.score.clone(), b: Score::default(), winner: Winner::A, conceded: false };
            return self.scorer.points(&win, Seat::A);
        }
        let half_up = (mean(games.map(|line| exact(line.points()))) + Exact::new(1, 2)).floor();
        i32::try_from(half_up.to_integer()).unwrap_or_default()
    }

    /// Those whose games with each other count for head to head: all of `level` if they have all met, else none.
    fn rivals(&self, tiebreak: &Tiebreak, level: &[EntryNumber]) -> HashSet<EntryNumber> {
        let group = (*tiebreak == Tiebreak::HeadToHead).then(|| level.iter().copied().collect());
        group.filter(|group| self.have_all_met(group)).unwrap_or_default()
    }

    /// An opponent who was met twice comes twice.
    fn opponents(&self, player: EntryNumber) -> impl Iterator<Item = EntryNumber> {
        self.lines(player).filter_map(Line::opponent)
    }

    fn rounds_played(&self, player: EntryNumber) -> usize {
        self.lines(player).filter(|line| **line != Line::Blank).count()
    }

    fn points_per_round(&self, player: EntryNumber) -> Exact {
        Exact::new(self.points(player).into(), self.rounds_played(player).max(1) as i128)
    }

    fn have_all_met(&self, group: &HashSet<EntryNumber>) -> bool {
        group.iter().all(|player| {
            let met: HashSet<EntryNumber> = self.opponents(*player).filter(|o| group.contains(o)).collect();
            met.len() + 1 == group.len()
        })
    }
}

fn exact<N: Into<i128>>(value: N) -> Exact {
    Exact::from_integer(value.into())
}

/// Zero if there are no values.
fn mean(values: impl Iterator<Item = Exact>) -> Exact {
    let (sum, count) = values.fold((exact(0), 0_i128), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1)
}
