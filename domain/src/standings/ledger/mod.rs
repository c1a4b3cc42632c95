//! Each player's rounds, with their points and figures.

mod figures;
mod fractions;
mod tiebreaks;

use std::collections::HashMap;

use self::figures::{Figures, Position};
use self::fractions::{Exact, exact, mean};
use super::{Line, PlayedGame, RoundResults};
use crate::EntryNumber;
use crate::scoring::{ByeAward, ByePoints, Outcome, Score, Scorer, Seat, Verdict};

pub(super) struct Ledger<'a> {
    pub scorer: Scorer<'a>,
    rounds: &'a [RoundResults],
    accounts: HashMap<EntryNumber, Vec<Played<'a>>>,
    /// Those of seats A and B in each game.
    games: Vec<[Figures; 2]>,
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

impl Played<'_> {
    const BLANK: Self = Self { line: Line::Blank, source: Source::Nothing };
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Nothing,
    /// With its place among the ledger's games.
    Game(&'a Outcome, Seat, usize),
    Bye,
    Forfeit(Verdict),
}

/// What the rules give in place of a game.
struct Set {
    points: ByePoints,
    /// What an average is worth until there is a game to go by.
    before_play: i32,
    figures: Figures,
    margin: i32,
}

impl Set {
    fn new(scorer: Scorer<'_>, award: &ByeAward) -> Self {
        let score: Score = scorer.set_score(award);
        Self {
            points: award.points,
            figures: Figures::of(scorer.scoring, &score),
            before_play: scorer.points_before_play(award),
            margin: award.margin,
        }
    }
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scorer: Scorer<'a>, players: &[EntryNumber], rounds: &'a [RoundResults]) -> Self {
        let mut ledger: Self = Self {
            scorer,
            rounds,
            accounts: players.iter().map(|entry| (*entry, vec![Played::BLANK; rounds.len()])).collect(),
            games: Vec::new(),
            bye: Set::new(scorer, &scorer.scoring.bye),
            forfeit: [Verdict::Win, Verdict::Loss]
                .map(|verdict| Some(Set::new(scorer, &scorer.forfeit(verdict)?))),
        };
        let of_bonuses: Vec<Position> =
            scorer.scoring.bonuses.iter().map(|bonus| Position::of(scorer.scoring, &bonus.of)).collect();
        for (index, round) in rounds.iter().enumerate() {
            for game in &round.games {
                ledger.enter_game(index, game, &of_bonuses);
            }
            for &(entry, points) in &round.credits {
                ledger.enter(entry, index, Line::Credit { points }, Source::Nothing);
            }
        }
        // Byes come last, since one may be worth the average of later games.
        for (index, round) in rounds.iter().enumerate() {
            ledger.enter_unplayed(index, round);
        }
        ledger
    }

    /// `index` is that of the round, and `of_bonuses` has the position of each bonus's figure.
    fn enter_game(&mut self, index: usize, game: &'a PlayedGame, of_bonuses: &[Position]) {
        let scorer: Scorer<'a> = self.scorer;
        let [a, b] = Seat::BOTH.map(|seat| Figures::of(scorer.scoring, game.outcome.score(seat)));
        for seat in Seat::BOTH {
            let set: Option<i32> = game.set_points.map(|[a, b]| seat.pick(a, b));
            let figures = of_bonuses.iter().map(|position| [a.at(*position), b.at(*position)]);
            let line: Line = Line::Game {
                opponent: seat.pick(game.b, game.a),
                vp: game.outcome.score(seat).vp,
                verdict: game.outcome.verdict(seat),
                points: set.unwrap_or_else(|| scorer.points_from(&game.outcome, seat, figures)),
            };
            let source: Source<'a> = Source::Game(&game.outcome, seat, self.games.len());
            self.enter(seat.pick(game.a, game.b), index, line, source);
        }
        self.games.push([a, b]);
    }

    /// Enters a round's byes, forfeits and walkovers.
    fn enter_unplayed(&mut self, index: usize, round: &RoundResults) {
        for &entry in &round.byes {
            let source: Source<'a> =
                if round.forfeit_wins.contains(&entry) { Source::Forfeit(Verdict::Win) } else { Source::Bye };
            let points: i32 = self.set_points(entry, source);
            self.enter(entry, index, Line::Bye { points }, source);
        }
        if self.scorer.scoring.forfeit.is_some() {
            for &entry in &round.absent {
                let source: Source<'a> = Source::Forfeit(Verdict::Loss);
                let points: i32 = self.set_points(entry, source);
                self.enter(entry, index, Line::Forfeit { points }, source);
            }
        }
        for &(winner, loser) in &round.walkovers {
            for (entry, opponent, verdict) in [(winner, loser, Verdict::Win), (loser, winner, Verdict::Loss)]
            {
                let source: Source<'a> = Source::Forfeit(verdict);
                let points: i32 = self.set_points(entry, source);
                self.enter(entry, index, Line::Walkover { opponent, verdict, points }, source);
            }
        }
    }

    fn enter(&mut self, entry: EntryNumber, index: usize, line: Line, source: Source<'a>) {
        let rounds: usize = self.rounds.len();
        self.accounts.entry(entry).or_insert_with(|| vec![Played::BLANK; rounds])[index] =
            Played { line, source };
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
        let mut totals: Vec<i64> = vec![0; self.scorer.scoring.counters.len()];
        for own in self.own_figures(player) {
            for (total, value) in totals.iter_mut().zip(own.counters()) {
                *total += i64::from(*value);
            }
        }
        totals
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

    fn own_figures(&self, player: EntryNumber) -> impl Iterator<Item = &Figures> {
        self.account(player).iter().filter_map(|played| self.figures_from(played.source))
    }

    fn figures_from(&self, source: Source<'_>) -> Option<&Figures> {
        match source {
            Source::Game(_, seat, game) => Some(self.seat_figures(game, seat)),
            _ => Some(&self.set(source)?.figures),
        }
    }

    fn seat_figures(&self, game: usize, seat: Seat) -> &Figures {
        &self.games[game][seat.pick(0, 1)]
    }

    fn set_points(&self, player: EntryNumber, source: Source<'_>) -> i32 {
        let Some(set) = self.set(source) else { return 0 };
        if let ByePoints::Fixed(points) = set.points {
            return points;
        }
        let games = self.lines(player).filter(|line| matches!(line, Line::Game { .. }));
        if games.clone().next().is_none() {
            return set.before_play;
        }
        let half_up = (mean(games.map(|line| exact(line.points()))) + Exact::new(1, 2)).floor();
        i32::try_from(half_up.to_integer()).unwrap_or_default()
    }
}
