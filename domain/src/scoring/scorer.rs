//! Applies the rules of scoring to a game.

use super::{
    Amount, Bonus, ByeAward, ByePoints, Outcome, SCORE_LIMIT, Score, Scoring, Seat, SetScore, Verdict,
    Winner, WinnerBy,
};

/// The rules of scoring, at an event's army size.
#[derive(Clone, Copy, Debug)]
pub struct Scorer<'a> {
    pub scoring: &'a Scoring,
    /// 0 if there is none, in which case no rule needs one.
    pub(super) army_size: u32,
}

/// One term of the sum that makes a player's points.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part<'a> {
    Base,
    Bonus(&'a Bonus),
    /// The opponent's bonus, which is a transfer.
    Transferred(&'a Bonus),
    /// What the floor adds or the ceiling takes off.
    Bound,
    Concession,
}

impl Scoring {
    pub fn at_size(&self, army_size: Option<u32>) -> Scorer<'_> {
        Scorer { scoring: self, army_size: army_size.unwrap_or(0) }
    }
}

impl<'a> Scorer<'a> {
    /// The tournament points that the player in `seat` takes from a game.
    pub fn points(self, outcome: &Outcome, seat: Seat) -> i32 {
        self.add_up(outcome, self.scored_as(outcome), seat, |_, _| {})
    }

    /// The same for a caller who has looked up the `figures` of each bonus already, in their order.
    pub(crate) fn points_from(
        self,
        outcome: &Outcome,
        seat: Seat,
        figures: impl Iterator<Item = [i32; 2]>,
    ) -> i32 {
        self.add_up_from(outcome, self.scored_as(outcome), seat, figures, |_, _| {})
    }

    /// Who has won if nobody says. `None` if somebody must.
    pub fn usual_winner(self, outcome: &Outcome) -> Option<Winner> {
        let winner: Winner = match self.scoring.winner {
            WinnerBy::Declared => return None,
            WinnerBy::Score => self.leader(outcome),
            WinnerBy::Points => {
                let [a, b] =
                    Seat::BOTH.map(|seat| self.add_up(outcome, self.leader(outcome), seat, |_, _| {}));
                Winner::by_score(a, b)
            }
        };
        Some(if winner == Winner::Draw && self.scoring.no_draws { Winner::Neither } else { winner })
    }

    /// Whether the winner is only so because somebody said it.
    pub fn is_declared(self, outcome: &Outcome) -> bool {
        outcome.conceded || self.usual_winner(outcome) != Some(outcome.winner)
    }

    /// What a player is given for a forfeit. The loser has nothing, unless the rules say.
    pub fn forfeit(self, verdict: Verdict) -> Option<ByeAward> {
        let nothing: ByeAward = ByeAward { points: ByePoints::Fixed(0), vp: 0, ..ByeAward::default() };
        let usual: &ByeAward = if verdict == Verdict::Win { &self.scoring.bye } else { &nothing };
        match &self.scoring.forfeit {
            Some(forfeit) => Some(forfeit.of(verdict).over(usual)),
            None => (verdict == Verdict::Win).then(|| usual.clone()),
        }
    }

    /// What a bye is worth, but for one that is an average and has games to go by.
    pub(crate) fn bye_points(self) -> i64 {
        self.points_before_play(&self.scoring.bye).into()
    }

    /// The same for a forfeit.
    pub(crate) fn forfeit_points(self, verdict: Verdict) -> i64 {
        self.forfeit(verdict).map_or(0, |award| self.points_before_play(&award).into())
    }

    /// An average has nothing to go by yet, and is worth a win by its own score to nil.
    pub(crate) fn points_before_play(self, award: &ByeAward) -> i32 {
        if let ByePoints::Fixed(points) = award.points {
            return points;
        }
        self.points(
            &Outcome { a: self.set_score(award), b: Score::default(), winner: Winner::A, conceded: false },
            Seat::A,
        )
    }

    /// The raw score and the counters of a bye or a forfeit.
    pub fn set_score(self, award: &ByeAward) -> Score {
        Score { vp: award.vp, secondary: 0, counters: Amount::all_at(&award.counters, self.army_size) }
    }

    /// What the rules set for a seat, if the game was conceded.
    pub fn concession(self, outcome: &Outcome, seat: Seat) -> Option<&'a SetScore> {
        Some(self.scoring.concession.as_ref().filter(|_| outcome.conceded)?.of(outcome.verdict(seat)))
    }

    /// The winner that the points are worked out for. Where the points name the winner, they cannot also depend on
    /// that, and so go by who leads on the raw score.
    pub(super) fn scored_as(self, outcome: &Outcome) -> Winner {
        if self.scoring.winner == WinnerBy::Points && !self.is_declared(outcome) {
            return self.leader(outcome);
        }
        outcome.winner
    }

    /// Gives each term to `note`.
    pub(super) fn add_up(
        self,
        outcome: &Outcome,
        winner: Winner,
        seat: Seat,
        note: impl FnMut(Part<'a>, i64),
    ) -> i32 {
        let figures = self.scoring.bonuses.iter().map(|bonus| bonus.figures_in(outcome));
        self.add_up_from(outcome, winner, seat, figures, note)
    }

    fn add_up_from(
        self,
        outcome: &Outcome,
        winner: Winner,
        seat: Seat,
        figures: impl Iterator<Item = [i32; 2]>,
        mut note: impl FnMut(Part<'a>, i64),
    ) -> i32 {
        if let Some(points) = self.concession(outcome, seat).and_then(|set| set.points) {
            note(Part::Concession, points.into());
            return points;
        }
        let mut sum: i64 = self.scoring.points.points(outcome, winner, seat).into();
        note(Part::Base, sum);
        for (bonus, figures) in self.scoring.bonuses.iter().zip(figures) {
            let gained: i64 = bonus.earned(figures, winner, seat, self.army_size);
            note(Part::Bonus(bonus), gained);
            sum += gained;
            if bonus.transfer {
                let lost: i64 = bonus.earned(figures, winner, seat.other(), self.army_size);
                note(Part::Transferred(bonus), -lost);
                sum -= lost;
            }
        }
        let (floor, ceiling) =
            (self.scoring.floor.unwrap_or(-SCORE_LIMIT), self.scoring.ceiling.unwrap_or(SCORE_LIMIT));
        let points: i64 = sum.max(floor.into()).min(ceiling.into());
        note(Part::Bound, points - sum);
        points as i32
    }

    fn leader(self, outcome: &Outcome) -> Winner {
        if outcome.a.vp.abs_diff(outcome.b.vp) <= self.scoring.draw_within.unsigned_abs() {
            return Winner::Draw;
        }
        Winner::by_score(outcome.a.vp, outcome.b.vp)
    }
}
