//! The tiebreak figures that follow from each player's rounds.

use std::collections::HashSet;

use super::figures::Position;
use super::fractions::{Exact, exact, mean};
use super::{Ledger, Played, Source};
use crate::EntryNumber;
use crate::scoring::{Tiebreak, Total, TotalKind, VP, Verdict};
use crate::standings::{Figure, Line, Term};

impl Ledger<'_> {
    /// The figures of `level`, the players whom nothing has separated yet, in the same order.
    pub(in crate::standings) fn figures(&self, tiebreak: &Tiebreak, level: &[EntryNumber]) -> Vec<Figure> {
        let rivals = self.rivals(tiebreak, level);
        let figure = |player: &EntryNumber| {
            let values = self.values(tiebreak, *player, &rivals).map(|(_, value)| value);
            Figure(if tiebreak.is_fractional() {
                mean(values)
            } else {
                exact(values.map(|whole| *whole.numer()).sum::<i128>())
            })
        };
        level.iter().map(figure).collect()
    }

    pub(in crate::standings) fn terms(
        &self,
        tiebreak: &Tiebreak,
        player: EntryNumber,
        level: &[EntryNumber],
    ) -> Vec<Term> {
        let rivals = self.rivals(tiebreak, level);
        let term = |(index, value): (usize, Exact)| {
            let is_own: bool = self.rounds[index].sums.iter().all(|(summed, _)| summed != tiebreak);
            let working: Option<String> =
                self.working(tiebreak, &self.account(player)[index]).filter(|_| is_own);
            Term { round: index + 1, value: Figure(value), working }
        };
        self.values(tiebreak, player, &rivals).map(term).collect()
    }

    /// What each round adds to a tiebreak, with the round's index. A team's match adds nothing until it counts.
    pub(in crate::standings) fn values(
        &self,
        tiebreak: &Tiebreak,
        entrant: EntryNumber,
        rivals: &HashSet<EntryNumber>,
    ) -> impl Iterator<Item = (usize, Exact)> {
        self.account(entrant).iter().zip(self.rounds).enumerate().filter_map(
            move |(index, (played, round))| {
                let value: Exact = match round.sums.iter().find(|(summed, _)| summed == tiebreak) {
                    Some((_, sums)) => exact(*sums.get(&entrant).filter(|_| played.line != Line::Blank)?),
                    None => self.value(tiebreak, played, rivals)?,
                };
                Some((index, value))
            },
        )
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
            Tiebreak::Vp => self.figures_from(source)?.at(Position::VP).into(),
            Tiebreak::Secondary if matches!(source, Source::Game(..)) => {
                self.figures_from(source)?.at(Position::SECONDARY).into()
            }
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
                let position: Position = Position::of(self.scorer.scoring, &total.of);
                self.own_figures(line.opponent()?)
                    .map(|theirs| total.capped(theirs.at(position).into()))
                    .sum()
            }
            Tiebreak::Total(total) => total.capped(self.uncapped(total, source)?),
            _ => return None,
        }))
    }

    fn margin(&self, source: Source<'_>) -> Option<i64> {
        let Source::Game(outcome, seat, _) = source else { return Some(self.set(source)?.margin.into()) };
        let lead: i64 = i64::from(outcome.score(seat).vp) - i64::from(outcome.score(seat.other()).vp);
        let set: Option<i32> = self.scorer.concession(outcome, seat).and_then(|set| set.margin);
        Some(set.map_or(i64::from(self.scorer.scoring.margin_base) + lead, i64::from))
    }

    /// A bye or a forfeit has nothing against it. Its set margin is its difference in the raw score.
    fn uncapped(&self, Total { kind, of, .. }: &Total, source: Source<'_>) -> Option<i64> {
        let position: Position = Position::of(self.scorer.scoring, of);
        let own: i64 = self.figures_from(source)?.at(position).into();
        let theirs: Option<i64> = match source {
            Source::Game(_, seat, game) => Some(self.seat_figures(game, seat.other()).at(position).into()),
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
        let (Source::Game(outcome, seat, _), Some(opponent)) = (played.source, played.line.opponent()) else {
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
